//! Does what a key or a button asks for.

use std::time::{Duration, Instant};

use super::help::help_page;
use super::input_line::InputLine;
use super::item::{Pane, ScreenAction, ScreenItem};
use super::picker::Picker;
use super::state::Screen;
use crate::frontend::client::SelectionBuilder;
use crate::protocol::{Aid, ClientMessage};

/// This is longer than the gap between the repeats of a key that is held down.
const KEY_REPEAT_GAP: Duration = Duration::from_millis(100);
/// How long a replay that plays by itself shows each frame.
const REPLAY_FRAME_TIME: Duration = Duration::from_millis(600);

impl Screen<'_> {
    pub(super) fn run_action(&mut self, action: ScreenAction, now: Instant) {
        if action != ScreenAction::Quit {
            self.is_confirming_quit = false;
        }
        match action {
            ScreenAction::Confirm | ScreenAction::Decline | ScreenAction::Ready
                if self.is_too_soon(now) =>
            {
                self.reject_early_answer(now);
            }
            ScreenAction::Confirm => self.confirm(),
            ScreenAction::Decline => self.client.decline(),
            ScreenAction::Ready => self.client.ready(),
            ScreenAction::Back => self.go_back(),
            ScreenAction::SkipPauses => self.skips_pauses = true,
            ScreenAction::Hint => self.client.ask_for_hint(),
            ScreenAction::Quit => self.quit(),
            ScreenAction::OpenHelp => self.open_page(help_page(self.client, self.lang)),
            ScreenAction::OpenRules => self.open_page(self.current_rules()),
            ScreenAction::OpenTable => self.open_page(self.table_page()),
            ScreenAction::OpenLog => {
                self.open_page(self.log_page());
                // The page opens at its end, where the newest lines are.
                self.scroll.set(Pane::Page, usize::MAX);
            }
            ScreenAction::ClosePage => self.page = None,
            ScreenAction::Scroll(pane, rows) => {
                if pane == Pane::Question {
                    self.scrolls_to_focus = false;
                }
                self.scroll.scroll_down(pane, rows);
            }
            ScreenAction::StartTyping(purpose) => self.input_line = Some(InputLine::new(purpose)),
            ScreenAction::Rewind => self.client.send(ClientMessage::Aid(Aid::Rewind)),
            ScreenAction::FillBots => self.client.send(ClientMessage::FillBots),
            ScreenAction::Start => self.client.send(ClientMessage::Start),
            ScreenAction::ToggleAutoPlay => {
                self.next_replay_step = match self.next_replay_step {
                    Some(_) => None,
                    None => Some(now),
                };
            }
            ScreenAction::Step(_)
            | ScreenAction::NextTurn
            | ScreenAction::PreviousTurn
            | ScreenAction::ViewFrom(_) => self.seek(action),
        }
    }

    fn confirm(&mut self) {
        if self.is_answer_complete() {
            self.client.confirm();
        } else if self.has_question() {
            self.show_status(
                "Pick something in [brackets] first.",
                "请先选择带 [方括号] 的项。",
            );
        }
    }

    /// Takes back the last pick, and returns the log to its newest line.
    fn go_back(&mut self) {
        self.scroll.set(Pane::Log, 0);
        if let Some(ScreenItem::Button(_)) = self.focus {
            self.focus = None;
        }
        self.edit_answer(|picker, builder| picker.undo(builder));
    }

    /// Leaving a game unfinished takes two presses.
    fn quit(&mut self) {
        if self.is_confirming_quit || self.is_too_small || !self.is_playing() {
            self.should_exit = true;
        } else {
            self.is_confirming_quit = true;
            self.show_status("Press q again to leave the game.", "再按一次 q 离开游戏。");
        }
    }

    /// Asks for another frame of the replay, or for the same from another viewpoint.
    fn seek(&mut self, action: ScreenAction) {
        let Some(replay) = &self.client.replay else {
            return;
        };
        let last_frame = replay.total.saturating_sub(1);
        let mut turns = replay.turns.iter().copied();
        let frame = match action {
            ScreenAction::Step(steps) => replay.from.saturating_add_signed(steps).min(last_frame),
            ScreenAction::NextTurn => turns.find(|turn| *turn > replay.from).unwrap_or(last_frame),
            ScreenAction::PreviousTurn => turns.rfind(|turn| *turn < replay.from).unwrap_or(0),
            _ => replay.from,
        };
        let viewpoint = match action {
            ScreenAction::ViewFrom(viewpoint) => viewpoint,
            _ => replay.viewpoint,
        };
        if frame == last_frame {
            self.next_replay_step = None;
        }
        self.client.seek(frame, viewpoint);
    }

    /// Takes the next step of a replay that plays by itself, if it is due.
    pub(super) fn auto_play(&mut self, now: Instant) {
        if self.next_replay_step.is_some_and(|due| due <= now) {
            self.next_replay_step = Some(now + REPLAY_FRAME_TIME);
            self.seek(ScreenAction::Step(1));
        }
    }

    /// An answer that comes too soon after a question was meant for the one before.
    pub(super) fn is_too_soon(&self, now: Instant) -> bool {
        now < self.ignore_answers_until
    }

    pub(super) fn reject_early_answer(&mut self, now: Instant) {
        // If the key is being held down, its repeats are no answers either.
        self.delay_answers(now + KEY_REPEAT_GAP);
        self.show_status(
            "This has only just appeared: press again.",
            "画面刚刚变化，请再按一次。",
        );
    }

    /// `change` returns whether it has changed anything.
    pub(super) fn edit_answer(
        &mut self,
        change: impl FnOnce(&mut Picker, &mut SelectionBuilder) -> bool,
    ) {
        let has_changed = self
            .client
            .edit(|builder| change(&mut self.picker, builder));
        if has_changed == Some(true) {
            self.advance_answer();
        }
    }

    /// Fills in the forced picks, and moves the focus on to what the answer still needs.
    pub(super) fn advance_answer(&mut self) {
        self.has_moved_focus = false;
        self.picker.make_automatic_picks(self.client);
        if !self.client.is_selection_pending() {
            self.focus_what_is_needed();
        }
    }
}
