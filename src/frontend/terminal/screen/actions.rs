//! Doing what a key or a button asks for.

use std::time::{Duration, Instant};

use super::Screen;
use super::item::{Button, Pane, ScreenItem};
use super::picker::{PickState, Picker};
use super::reading::{Paragraph, ReadingPage};
use super::typing::Typing;
use crate::frontend::client::{Pick, SelectionBuilder};
use crate::protocol::{Aid, ClientMessage};

/// Longer than the gap between the repeats of a key that is held down.
const KEY_REPEAT: Duration = Duration::from_millis(100);
const REPLAY_PACE: Duration = Duration::from_millis(600);

impl Screen<'_> {
    pub(super) fn act(&mut self, action: Button, now: Instant) {
        let lang = self.lang;
        let was_quitting = std::mem::take(&mut self.is_quitting);
        let is_complete = self
            .client
            .draft
            .as_ref()
            .map(SelectionBuilder::is_complete);
        match action {
            Button::Confirm | Button::Decline | Button::Ready if !self.may_answer(now) => {}
            Button::Confirm if is_complete == Some(true) => self.client.confirm(),
            Button::Confirm if is_complete.is_none() => {}
            Button::Confirm => {
                self.notice = Some(
                    lang.pick(
                        "Pick something in [brackets] first.",
                        "请先选择带 [方括号] 的项。",
                    )
                    .into(),
                )
            }
            Button::Decline => self.client.decline(),
            Button::Ready => self.client.ready(),
            Button::Back => {
                self.scrolls.set(Pane::Log, 0);
                self.focus
                    .take_if(|focus| matches!(focus, ScreenItem::Button(_)));
                self.edit(|picker, draft| picker.back(draft));
            }
            Button::Hurry => self.is_hurried = true,
            Button::Hint => self.client.ask_for_hint(),
            Button::Quit if was_quitting || self.is_too_small || !self.is_playing() => {
                self.wants_out = true
            }
            Button::Quit => {
                self.is_quitting = true;
                self.notice = Some(
                    lang.pick("Press q again to leave the game.", "再按一次 q 离开游戏。")
                        .into(),
                );
            }
            Button::Help => self.open(self.help()),
            Button::Read => self.open(self.explanation()),
            Button::Table => self.open(self.table_in_full()),
            Button::Log => {
                self.open(
                    self.client
                        .log
                        .iter()
                        .map(|event| self.log_paragraph(event))
                        .collect(),
                );
                self.scrolls.set(Pane::Page, usize::MAX);
            }
            Button::Close => self.page = None,
            Button::Scroll(pane, rows) => {
                self.shows_focus &= pane != Pane::Choices;
                self.scrolls.down(pane, rows);
            }
            Button::Type(purpose) => self.typing = Some(Typing::new(purpose)),
            Button::Rewind => self.client.send(ClientMessage::Aid(Aid::Rewind)),
            Button::FillBots => self.client.send(ClientMessage::FillBots),
            Button::Start => self.client.send(ClientMessage::Start),
            Button::AutoPlay => self.next_step = self.next_step.is_none().then_some(now),
            Button::Step(_) | Button::NextTurn | Button::PreviousTurn | Button::ViewFrom(_) => {
                self.seek(action)
            }
        }
    }

    fn seek(&mut self, action: Button) {
        let Some(replay) = &self.client.replay else {
            return;
        };
        let (last, mut turns) = (replay.total.saturating_sub(1), replay.turns.iter().copied());
        let frame = match action {
            Button::Step(steps) => replay.from.saturating_add_signed(steps).min(last),
            Button::NextTurn => turns.find(|turn| *turn > replay.from).unwrap_or(last),
            Button::PreviousTurn => turns.rfind(|turn| *turn < replay.from).unwrap_or(0),
            _ => replay.from,
        };
        let viewpoint = if let Button::ViewFrom(viewpoint) = action {
            viewpoint
        } else {
            replay.viewpoint
        };
        self.next_step.take_if(|_| frame == last);
        self.client.seek(frame, viewpoint);
    }

    /// Takes the next step of a replay that plays by itself, if it is due.
    pub(super) fn auto_play(&mut self, now: Instant) {
        if self.next_step.is_some_and(|due| due <= now) {
            self.next_step = Some(now + REPLAY_PACE);
            self.seek(Button::Step(1));
        }
    }

    /// A key that comes too soon after a question was meant for the one before, and so are its repeats.
    pub(super) fn may_answer(&mut self, now: Instant) -> bool {
        let is_too_soon = now < self.deaf_until;
        if is_too_soon {
            self.deaf_until = self.deaf_until.max(now + KEY_REPEAT);
            let words = self.lang.pick(
                "This has only just appeared: press again.",
                "画面刚刚变化，请再按一次。",
            );
            self.notice = Some(words.into());
        }
        !is_too_soon
    }

    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Picker, &mut SelectionBuilder) -> bool) {
        if self.client.edit(|draft| change(&mut self.picker, draft)) == Some(true) {
            self.follow();
        }
    }

    /// Fills in the forced picks, and moves the focus on to what the answer still needs.
    pub(super) fn follow(&mut self) {
        self.has_moved = false;
        if !self.picker.follow(self.client) {
            return;
        }
        let is_complete = self
            .client
            .draft
            .as_ref()
            .is_none_or(SelectionBuilder::is_complete);
        let standing = self.focus.as_ref().map(|focus| self.standing(focus));
        if standing.is_none() || !(is_complete || standing == Some(PickState::Lit)) {
            let (lit, stops) = (self.lit(), &self.map.stops);
            let is_card = |item: &&ScreenItem| matches!(item, ScreenItem::Pick(Pick::Card(_)));
            let later = stops
                .iter()
                .skip_while(|stop| Some(*stop) != self.focus.as_ref());
            let next = later
                .filter(is_card)
                .find(|stop| lit.contains(stop))
                .or(lit.first());
            self.set_focus(next.or(self.focus.as_ref()).cloned());
        }
    }

    pub(super) fn set_focus(&mut self, item: Option<ScreenItem>) {
        self.scrolls.set(Pane::Rules, 0);
        (self.focus, self.shows_focus) = (item, true);
    }

    pub(super) fn open(&mut self, paragraphs: Vec<Paragraph>) {
        self.scrolls.set(Pane::Page, 0);
        self.page = Some(ReadingPage {
            paragraphs,
            is_problem: false,
        });
    }
}
