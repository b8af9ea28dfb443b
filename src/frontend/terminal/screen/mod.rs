//! The full-screen table. It knows only the protocol, so it serves any game: local, served or replayed.

mod actions;
mod canvas;
mod draw;
mod fit;
mod input;
mod item;
mod picker;
mod question_panel;
mod reading;
mod seats;
#[cfg(test)]
mod tests;
mod tty;
mod typing;
mod waiting_room;

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use ratatui::crossterm::event;

use crate::base::{Lang, Text};
use crate::frontend::client::{Client, Disconnected, SelectionBuilder};
use crate::protocol::{
    Closing, Event, LobbyStage, News, NewsKind, RefusalCode, ServerMessage, Severity,
};
use canvas::{Map, PLAIN, RED};
use item::{Button, ScreenItem, Scrolls};
use picker::Picker;
use reading::{ReadingPage, rule_paragraphs};
use tty::Tty;
use typing::Typing;

const TICK: Duration = Duration::from_millis(20);
/// However fast the table talks, the keyboard is heard after this many messages.
const MESSAGES_PER_TICK: usize = 200;
/// Nobody has read a new question sooner than this.
const GLANCE: Duration = Duration::from_millis(200);
/// The same after a question was taken away, when the player's hand may still be on its way to it.
const SECOND_LOOK: Duration = Duration::from_millis(800);
/// How long each deed of another player stays the newest on the screen.
const PACE: Duration = Duration::from_millis(500);

struct Screen<'a> {
    client: &'a mut Client,
    lang: Lang,
    has_color: bool,
    picker: Picker,
    /// Where the keyboard is.
    focus: Option<ScreenItem>,
    /// The player has moved the focus since the last pick, so Enter means what it is on.
    has_moved: bool,
    /// Whether the choices scroll to the focus; not once the player has scrolled them.
    shows_focus: bool,
    hover: Option<ScreenItem>,
    scrolls: Scrolls,
    map: Map,
    page: Option<ReadingPage>,
    typing: Option<Typing>,
    /// Stands in place of the key help until the next key.
    notice: Option<String>,
    typed_ahead: VecDeque<event::Event>,
    deaf_until: Instant,
    has_lost_question: bool,
    /// When a replay that plays by itself goes on.
    next_step: Option<Instant>,
    /// A local table doesn't pause, so its next message is left unread until then.
    paused_until: Instant,
    /// The pauses are skipped until the next question.
    is_hurried: bool,
    is_shared: bool,
    is_too_small: bool,
    /// Quit has been pressed once.
    is_quitting: bool,
    wants_out: bool,
    has_ended: bool,
    is_disconnected: bool,
}

/// Runs until the player quits. `overhear` gets every message from the table.
pub fn run(
    client: &mut Client,
    lang: Lang,
    has_color: bool,
    overhear: &mut dyn FnMut(&ServerMessage),
) -> io::Result<()> {
    let mut tty = Tty::take()?;
    let mut screen = Screen::new(client, lang, has_color);
    let (mut is_stale, mut clock) = (true, None);
    while !screen.wants_out && tty.is_taken() {
        let now = Instant::now();
        is_stale |= screen.catch_up(now, overhear);
        is_stale |= std::mem::replace(&mut clock, screen.seconds_left(now)) != clock;
        if is_stale && !event::poll(Duration::ZERO)? {
            tty.terminal.draw(|frame| screen.draw(frame, now))?;
            is_stale = false;
        }
        if event::poll(TICK)? {
            screen.handle(event::read()?, Instant::now());
            is_stale = true;
        }
    }
    // What the pauses have held back may be the result.
    while let Ok(Some(message)) = screen.client.poll(Duration::ZERO) {
        overhear(&message);
    }
    Ok(())
}

impl<'a> Screen<'a> {
    fn new(client: &'a mut Client, lang: Lang, has_color: bool) -> Screen<'a> {
        Screen {
            client,
            lang,
            has_color,
            picker: Picker::default(),
            focus: None,
            has_moved: false,
            shows_focus: true,
            hover: None,
            scrolls: Scrolls::default(),
            map: Map::default(),
            page: None,
            typing: None,
            notice: None,
            typed_ahead: VecDeque::new(),
            deaf_until: Instant::now(),
            has_lost_question: false,
            next_step: None,
            paused_until: Instant::now(),
            is_hurried: false,
            is_shared: false,
            is_too_small: false,
            is_quitting: false,
            wants_out: false,
            has_ended: false,
            is_disconnected: false,
        }
    }

    /// Takes in what the table has sent. False if there was nothing.
    fn catch_up(&mut self, now: Instant, overhear: &mut dyn FnMut(&ServerMessage)) -> bool {
        self.auto_play(now);
        for count in 0..MESSAGES_PER_TICK {
            if now < self.paused_until && !self.is_hurried {
                return count > 0;
            }
            match self.client.poll(Duration::ZERO) {
                Ok(Some(message)) => {
                    overhear(&message);
                    self.hear(message, now);
                }
                Err(Disconnected) if !self.is_disconnected => self.disconnect(),
                _ => return count > 0,
            }
        }
        true
    }

    fn disconnect(&mut self) {
        (
            self.is_disconnected,
            self.client.draft,
            self.client.deadline,
        ) = (true, None, None);
        if !std::mem::replace(&mut self.has_ended, true) {
            self.notice = Some(
                self.lang
                    .pick(
                        "The connection to the table is lost.",
                        "与牌桌的连接已断开。",
                    )
                    .into(),
            );
        }
    }

    fn hear(&mut self, message: ServerMessage, now: Instant) {
        let lang = self.lang;
        match message {
            ServerMessage::Attached { .. } => {
                self.forget_question();
                (self.has_ended, self.has_lost_question) = (false, self.client.lobby.is_some());
            }
            ServerMessage::HandOver { .. } => {
                self.forget_question();
                (self.page, self.typing, self.notice, self.scrolls) = Default::default();
                (self.is_shared, self.deaf_until) = (true, now + SECOND_LOOK);
            }
            ServerMessage::Update {
                recap: false,
                frame,
            } if self.client.lobby.is_none() && self.client.draft.is_none() => {
                let is_deed = |event: &Event| {
                    matches!(
                        &*event.kind,
                        "turn" | "use" | "response" | "play" | "skill" | "judgement" | "death"
                    )
                };
                let is_own =
                    |event: &Event| event.source.is_some() && event.source == frame.view.viewer;
                if frame
                    .events
                    .iter()
                    .any(|event| is_deed(event) && !is_own(event))
                {
                    self.paused_until = now + PACE;
                }
            }
            ServerMessage::Question(_) => {
                (self.is_hurried, self.paused_until) = (false, now);
                self.forget_question();
                self.deaf_until = now
                    + if std::mem::take(&mut self.has_lost_question) {
                        SECOND_LOOK
                    } else {
                        GLANCE
                    };
                self.follow();
            }
            ServerMessage::Closed { reason, .. } if self.client.draft.is_none() => {
                self.forget_question();
                self.has_lost_question = reason != Closing::Answered;
                if reason == Closing::Timeout {
                    self.notice = Some(
                        lang.pick(
                            "Time ran out, so a bot answered for you.",
                            "已超时，由电脑代为回答。",
                        )
                        .into(),
                    );
                }
            }
            ServerMessage::Next { .. } => self.resume(now),
            ServerMessage::Hint {
                question,
                selection,
            } => {
                let Some(draft) = self
                    .client
                    .draft
                    .as_ref()
                    .filter(|it| it.question.id == question)
                else {
                    return;
                };
                self.picker = Picker::default();
                if selection.is_some() {
                    self.picker
                        .remember(&SelectionBuilder::new((*draft.question).clone()));
                }
                self.follow();
                self.set_focus(Some(ScreenItem::Button(if selection.is_some() {
                    Button::Confirm
                } else {
                    Button::Decline
                })));
            }
            ServerMessage::Refused(refusal) => {
                self.complain(&refusal.message, &refusal.help);
                self.has_lost_question |= refusal.code == RefusalCode::Late;
                self.typed_ahead.clear();
            }
            ServerMessage::Found { rules } => self.open(
                rules
                    .iter()
                    .flat_map(|it| rule_paragraphs(it, lang))
                    .collect(),
            ),
            ServerMessage::News(news) => self.show_news(&news),
            ServerMessage::Trace { lines } => self
                .client
                .log
                .extend(lines.into_iter().map(|it| Event::new("trace", it))),
            ServerMessage::Ended { error } => {
                self.has_ended = true;
                error
                    .into_iter()
                    .for_each(|error| self.open(vec![(error.get(lang).into(), RED)]));
            }
            ServerMessage::Left => self.wants_out = true,
            _ => {}
        }
    }

    /// Goes on with an answer now that the table has said what may follow.
    fn resume(&mut self, now: Instant) {
        self.follow();
        std::mem::take(&mut self.typed_ahead)
            .into_iter()
            .for_each(|event| self.handle(event, now));
    }

    fn show_news(&mut self, news: &News) {
        let words = |text: &Text| text.get(self.lang).to_string();
        match (news.kind, &news.problem) {
            (NewsKind::Problem | NewsKind::Fault, Some(problem))
                if problem.severity == Severity::Error =>
            {
                let earlier = self
                    .page
                    .take()
                    .filter(|page| page.is_problem)
                    .map(|page| page.paragraphs);
                let mut paragraphs = earlier.unwrap_or_default();
                paragraphs.retain(|(report, _)| *report != words(&problem.report));
                paragraphs.insert(0, (words(&problem.report), PLAIN));
                self.open(paragraphs);
                self.page.iter_mut().for_each(|page| page.is_problem = true);
            }
            (kind, _) => {
                self.page.take_if(|page| {
                    page.is_problem && matches!(kind, NewsKind::Reloaded | NewsKind::Unchanged)
                });
                self.notice = news.lines.first().map(words);
            }
        }
    }

    fn forget_question(&mut self) {
        (self.picker, self.focus, self.hover, self.typed_ahead) = Default::default();
        self.scrolls.set(item::Pane::Choices, 0);
        self.typing
            .take_if(|typing| typing.purpose == item::TypingPurpose::Answer);
    }

    fn is_over(&self) -> bool {
        self.has_ended
            || self
                .client
                .view
                .as_ref()
                .is_some_and(|view| view.result.is_some())
    }

    /// Whether quitting would leave a game unfinished.
    fn is_playing(&self) -> bool {
        let has_begun = self
            .client
            .lobby
            .as_ref()
            .is_none_or(|lobby| lobby.stage == LobbyStage::Playing);
        has_begun && self.client.seat.is_some() && self.client.replay.is_none() && !self.is_over()
    }
}
