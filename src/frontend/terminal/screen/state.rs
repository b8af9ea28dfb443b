//! What the full-screen table remembers from one frame to the next.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::Event;

use super::canvas::HitMap;
use super::input_line::InputLine;
use super::item::{Pane, ScreenItem, ScrollOffsets};
use super::paragraph::{Paragraph, ReadingPage};
use super::picker::Picker;
use crate::base::{Lang, Text};
use crate::frontend::client::{Client, SelectionBuilder};
use crate::protocol::LobbyStage;

/// How long a new question ignores answers, since nobody can have read it sooner.
pub const ANSWER_DELAY: Duration = Duration::from_millis(200);
/// The same after a question was taken away, which the player may still be about to answer.
pub const LONG_ANSWER_DELAY: Duration = Duration::from_millis(800);
const MILLIS_PER_SECOND: u128 = 1000;

pub struct Screen<'a> {
    pub client: &'a mut Client,
    pub lang: Lang,
    pub has_color: bool,

    // The answer to the open question.
    pub picker: Picker,
    /// Input that came while the table had yet to say what may be picked next.
    pub queued_input: VecDeque<Event>,
    /// Answers are ignored until then, because they were meant for what was shown before.
    pub ignore_answers_until: Instant,
    /// The last question closed without an answer from the player.
    pub has_lost_question: bool,

    // What the player points at.
    /// The item that the keyboard is on.
    pub focus: Option<ScreenItem>,
    /// The player has moved the focus since the last pick, so Enter picks what it is on.
    pub has_moved_focus: bool,
    /// Whether the question panel scrolls to the focus. It stops once the player scrolls it.
    pub scrolls_to_focus: bool,
    /// The item that the mouse is over.
    pub hover: Option<ScreenItem>,

    // What is shown.
    pub scroll: ScrollOffsets,
    pub hit_map: HitMap,
    /// A page that covers the table.
    pub page: Option<ReadingPage>,
    /// The line that the player is typing.
    pub input_line: Option<InputLine>,
    /// It is shown in place of the key help, until the next key.
    pub status_message: Option<String>,
    pub is_too_small: bool,
    /// Several people take turns at this screen.
    pub is_shared: bool,

    // The pace of the game.
    /// When a replay that plays by itself takes its next step.
    pub next_replay_step: Option<Instant>,
    /// A local table doesn't pause by itself, so its next message is left unread until then.
    pub paused_until: Instant,
    /// The pauses are skipped until the next question.
    pub skips_pauses: bool,

    // Leaving.
    /// Quit has been pressed once, and must be pressed again.
    pub is_confirming_quit: bool,
    pub should_exit: bool,
    /// The table has stopped, or the connection to it is lost.
    pub has_ended: bool,
    pub is_disconnected: bool,
}

impl<'a> Screen<'a> {
    pub fn new(client: &'a mut Client, lang: Lang, has_color: bool) -> Screen<'a> {
        Screen {
            client,
            lang,
            has_color,
            picker: Picker::default(),
            queued_input: VecDeque::new(),
            ignore_answers_until: Instant::now(),
            has_lost_question: false,
            focus: None,
            has_moved_focus: false,
            scrolls_to_focus: true,
            hover: None,
            scroll: ScrollOffsets::default(),
            hit_map: HitMap::default(),
            page: None,
            input_line: None,
            status_message: None,
            is_too_small: false,
            is_shared: false,
            next_replay_step: None,
            paused_until: Instant::now(),
            skips_pauses: false,
            is_confirming_quit: false,
            should_exit: false,
            has_ended: false,
            is_disconnected: false,
        }
    }

    pub fn has_question(&self) -> bool {
        self.client.builder.is_some()
    }

    pub fn question_takes_text(&self) -> bool {
        self.client
            .question()
            .is_some_and(|question| question.takes_text)
    }

    /// Whether there is a question, and what is picked for it can be sent.
    pub fn is_answer_complete(&self) -> bool {
        let builder = self.client.builder.as_ref();
        builder.is_some_and(SelectionBuilder::is_complete)
    }

    pub fn is_over(&self) -> bool {
        self.has_ended || self.client.has_result()
    }

    /// Whether quitting would leave a game unfinished.
    pub fn is_playing(&self) -> bool {
        // A local table has no lobby, and begins at once.
        let has_begun = matches!(self.client.lobby_stage(), None | Some(LobbyStage::Playing));
        let is_player = self.client.seat.is_some() && self.client.replay.is_none();
        has_begun && is_player && !self.is_over()
    }

    /// The time until the deadline, rounded up.
    pub fn seconds_left(&self, now: Instant) -> Option<u64> {
        let time_left = self.client.deadline?.saturating_duration_since(now);
        Some(time_left.as_millis().div_ceil(MILLIS_PER_SECOND) as u64)
    }

    /// Ignores answers until `time`, unless they are ignored for longer already.
    pub fn delay_answers(&mut self, time: Instant) {
        self.ignore_answers_until = self.ignore_answers_until.max(time);
    }

    pub fn show_status(&mut self, en: &str, zh: &str) {
        self.status_message = Some(self.lang.pick(en, zh).into());
    }

    pub fn show_error(&mut self, message: &Text, help: &[Text]) {
        let mut parts = vec![message.get(self.lang)];
        for line in help {
            parts.push(line.get(self.lang));
        }
        self.status_message = Some(parts.join("  "));
    }

    pub fn open_page(&mut self, paragraphs: Vec<Paragraph>) {
        self.scroll.set(Pane::Page, 0);
        self.page = Some(ReadingPage {
            paragraphs,
            is_problem: false,
        });
    }
}
