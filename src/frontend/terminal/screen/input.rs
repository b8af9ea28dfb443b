//! What keys and the mouse mean.

use std::time::Instant;

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use super::Screen;
use super::item::{Button, Pane, ScreenItem, TypingPurpose};
use super::picker::PickState;
use crate::base::Seat;
use crate::frontend::client::{Pick, SelectionBuilder};
use crate::protocol::Viewpoint;

const WHEEL_ROWS: isize = 2;
const LOG_ROWS: isize = 4;
const PAGE_ROWS: isize = 15;

impl Screen<'_> {
    /// Input that comes while the table is judging a pick waits for it, so that fast typing loses nothing.
    pub(super) fn handle(&mut self, event: Event, now: Instant) {
        let is_judging = self
            .client
            .draft
            .as_ref()
            .is_some_and(|draft| draft.unjudged().is_some());
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => {}
            Event::Key(key)
                if key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char('c') =>
            {
                self.wants_out = true;
            }
            Event::Key(key) if is_judging && key.code != KeyCode::Char('q') => {
                self.typed_ahead.push_back(event)
            }
            Event::Mouse(MouseEvent {
                kind: MouseEventKind::Down(_),
                ..
            }) if is_judging => {
                self.typed_ahead.push_back(event);
            }
            Event::Key(key) => self.press(key, now),
            Event::Mouse(mouse) => self.point(mouse, now),
            Event::Paste(words) => self.typing.iter_mut().for_each(|typing| typing.add(&words)),
            _ => {}
        }
    }

    fn press(&mut self, key: KeyEvent, now: Instant) {
        self.notice = None;
        if self.typing.is_some() {
            return self.type_key(key, now);
        }
        // Windows reports AltGr, with which many keyboards type `[` and `]`, as both at once.
        let is_alt_gr = key
            .modifiers
            .contains(KeyModifiers::CONTROL | KeyModifiers::ALT)
            && matches!(key.code, KeyCode::Char(sign) if sign.is_ascii_punctuation());
        if key
            .modifiers
            .intersects(KeyModifiers::CONTROL | KeyModifiers::ALT)
            && !is_alt_gr
        {
            return;
        }
        // A Chinese input method sends the wide forms of punctuation.
        let code = match key.code {
            KeyCode::Char(wide @ '！'..='～') => {
                KeyCode::Char(char::from((u32::from(wide) - 0xfee0) as u8))
            }
            code => code,
        };
        match self.action_of(code) {
            Some(action) => self.act(action, now),
            None if self.is_too_small || self.client.hand_over.is_some() || self.page.is_some() => {
            }
            None => {
                (self.hover, self.is_quitting) = (None, false);
                self.press_at_table(code, now);
            }
        }
    }

    fn action_of(&self, code: KeyCode) -> Option<Button> {
        use KeyCode::*;
        let is_replay = self.client.replay.is_some();
        Some(match code {
            Char('q') if self.page.is_none() || self.is_too_small => Button::Quit,
            _ if self.is_too_small => return None,
            Enter | Char(' ') if self.client.hand_over.is_some() => Button::Ready,
            _ if self.client.hand_over.is_some() => return None,
            _ if self.page.is_some() => match code {
                Up => Button::Scroll(Pane::Page, -1),
                Down => Button::Scroll(Pane::Page, 1),
                PageUp => Button::Scroll(Pane::Page, -PAGE_ROWS),
                PageDown | Char(' ') => Button::Scroll(Pane::Page, PAGE_ROWS),
                Home => Button::Scroll(Pane::Page, isize::MIN),
                End => Button::Scroll(Pane::Page, isize::MAX),
                Esc | Enter | Backspace | Char('q' | '?' | 'I' | 'L' | 'T') => Button::Close,
                _ => return None,
            },
            Char('?') | F(1) => Button::Help,
            Char('H') => Button::Hint,
            Char('I') => Button::Read,
            Char('L') => Button::Log,
            Char('T') => Button::Table,
            Char('R') => Button::Rewind,
            Char('C') if self.client.lobby.is_some() => Button::Type(TypingPurpose::Chat),
            Char(':') => Button::Type(TypingPurpose::Command),
            Char('/') => Button::Type(TypingPurpose::LookUp),
            Char('=') if self.client.draft.as_ref()?.question.takes_text => {
                Button::Type(TypingPurpose::Answer)
            }
            Char('[' | '【') => Button::Scroll(Pane::Rules, -WHEEL_ROWS),
            Char(']' | '】') => Button::Scroll(Pane::Rules, WHEEL_ROWS),
            PageUp => Button::Scroll(Pane::Log, -LOG_ROWS),
            PageDown => Button::Scroll(Pane::Log, LOG_ROWS),
            Left if is_replay => Button::Step(-1),
            Right | Enter if is_replay => Button::Step(1),
            Up if is_replay => Button::PreviousTurn,
            Down if is_replay => Button::NextTurn,
            Home if is_replay => Button::Step(isize::MIN),
            End if is_replay => Button::Step(isize::MAX),
            Char(' ') if is_replay => Button::AutoPlay,
            Char('o') if is_replay => Button::ViewFrom(Viewpoint::Open),
            Char('s') if is_replay => Button::ViewFrom(Viewpoint::Spectator),
            Char(' ') if self.client.draft.is_none() => Button::Hurry,
            Esc | Backspace => Button::Back,
            Char('y') => Button::Confirm,
            Char(letter) => {
                self.buttons()
                    .into_iter()
                    .find(|(key, ..)| *key == letter.to_string())?
                    .2
            }
            _ => return None,
        })
    }

    fn press_at_table(&mut self, code: KeyCode, now: Instant) {
        let takes_text = self
            .client
            .draft
            .as_ref()
            .is_some_and(|draft| draft.question.takes_text);
        let item = match code {
            // No seat is picked in such a question, so these keys are free to begin its answer.
            KeyCode::Char(first @ ('0'..='9' | 'A'..='Z' | '\u{80}'..)) if takes_text => {
                self.act(Button::Type(TypingPurpose::Answer), now);
                return self
                    .typing
                    .iter_mut()
                    .for_each(|typing| typing.add(&first.to_string()));
            }
            KeyCode::Left | KeyCode::Right => {
                return self.walk(self.map.stops.clone(), code == KeyCode::Right);
            }
            KeyCode::Up | KeyCode::Down => return self.climb(code == KeyCode::Down),
            KeyCode::Tab | KeyCode::BackTab => {
                let buttons = self
                    .buttons()
                    .into_iter()
                    .map(|(.., action)| ScreenItem::Button(action));
                let lit = self.lit().into_iter().chain(buttons).collect();
                let stops = if self.client.draft.is_some() {
                    lit
                } else {
                    self.map.stops.clone()
                };
                return self.walk(stops, code == KeyCode::Tab);
            }
            KeyCode::Enter => {
                let is_complete = self
                    .client
                    .draft
                    .as_ref()
                    .is_some_and(SelectionBuilder::is_complete);
                let is_meant = |item: &ScreenItem| match self.standing(item) {
                    PickState::Lit | PickState::Instead => self.has_moved || !is_complete,
                    PickState::Picked | PickState::Idle => matches!(item, ScreenItem::Button(_)),
                };
                Some(
                    self.focus
                        .clone()
                        .filter(is_meant)
                        .unwrap_or(ScreenItem::Button(Button::Confirm)),
                )
            }
            KeyCode::Char(' ') => self.focus.clone(),
            KeyCode::Char(digit @ '0'..='9') => {
                let seat = Seat((digit as u8 - b'0' + 9) % 10);
                self.client
                    .view
                    .as_ref()
                    .and_then(|view| view.seat(seat))
                    .map(|_| ScreenItem::seat(seat))
            }
            KeyCode::Char(letter) => self
                .letters()
                .iter()
                .find(|it| it.0 == letter)
                .map(|it| ScreenItem::Pick(it.1)),
            _ => None,
        };
        item.into_iter().for_each(|item| self.activate(item, now));
    }

    fn walk(&mut self, mut stops: Vec<ScreenItem>, is_forward: bool) {
        if !is_forward {
            stops.reverse();
        }
        let next = stops
            .iter()
            .position(|stop| Some(stop) == self.focus.as_ref())
            .map_or(0, |at| at + 1);
        self.set_focus(stops.get(next).or(stops.first()).cloned());
        self.has_moved = true;
    }

    /// Moves to the nearest stop in the next row, and scrolls the choices if that row is out of sight.
    fn climb(&mut self, is_down: bool) {
        let (stops, map) = (&self.map.stops, &self.map);
        let Some((focus, from)) = self
            .focus
            .as_ref()
            .and_then(|it| Some((it, map.area_of(it)?)))
        else {
            return self.walk(stops.clone(), is_down);
        };
        let mut onward: Vec<&ScreenItem> = stops.iter().collect();
        if !is_down {
            onward.reverse();
        }
        let mut onward = onward
            .into_iter()
            .skip_while(|stop| *stop != focus)
            .map(|stop| (stop, map.area_of(stop)));
        let Some((first, area)) = onward.find(|(_, area)| area.is_none_or(|area| area.y != from.y))
        else {
            return;
        };
        let in_row = onward.take_while(|(_, other)| {
            other
                .zip(area)
                .is_some_and(|(other, area)| other.y == area.y)
        });
        let distance =
            |(_, area): &(&ScreenItem, Option<Rect>)| area.map(|area| area.x.abs_diff(from.x));
        let nearest = [(first, area)]
            .into_iter()
            .chain(in_row)
            .min_by_key(distance)
            .map(|(stop, _)| stop.clone());
        self.set_focus(nearest);
        self.has_moved = true;
    }

    fn point(&mut self, mouse: MouseEvent, now: Instant) {
        let position = Position::new(mouse.column, mouse.row);
        let inner = self.map.items_at(position).next_back().cloned();
        if inner != self.hover && !matches!(inner, Some(ScreenItem::Button(Button::Scroll(..)))) {
            self.scrolls.set(Pane::Rules, 0);
            self.hover = inner;
        }
        let pane = self
            .map
            .panes
            .iter()
            .find(|(area, _)| area.contains(position))
            .map(|(_, pane)| *pane);
        // Over anything with rules, the wheel scrolls those.
        let pane = pane.unwrap_or(Pane::Rules);
        match mouse.kind {
            MouseEventKind::ScrollUp => self.act(Button::Scroll(pane, -WHEEL_ROWS), now),
            MouseEventKind::ScrollDown => self.act(Button::Scroll(pane, WHEEL_ROWS), now),
            MouseEventKind::Down(MouseButton::Right) if self.page.is_some() => {
                self.act(Button::Close, now)
            }
            MouseEventKind::Down(MouseButton::Right) if self.client.hand_over.is_none() => {
                self.act(Button::Read, now)
            }
            MouseEventKind::Down(MouseButton::Left) => {
                let outer = self.map.items_at(position).next().cloned();
                (self.notice, self.typing) = (None, None);
                outer.into_iter().for_each(|item| self.activate(item, now));
            }
            _ => {}
        }
    }

    fn activate(&mut self, item: ScreenItem, now: Instant) {
        match item {
            ScreenItem::Button(action) => self.act(action, now),
            ScreenItem::Pick(Pick::Target(seat)) if self.client.replay.is_some() => {
                self.set_focus(Some(item));
                self.act(Button::ViewFrom(Viewpoint::Seat(seat)), now);
            }
            ScreenItem::Pick(pick) if self.standing(&item) != PickState::Idle => {
                if self.may_answer(now) {
                    self.set_focus(Some(item));
                    self.edit(|picker, draft| picker.toggle(draft, pick));
                }
            }
            ScreenItem::Pick(Pick::Card(_)) | ScreenItem::Card(_)
                if self.client.draft.is_some() =>
            {
                self.notice = Some(
                    self.lang
                        .pick("That card can't be picked now.", "现在不能选择这张牌。")
                        .into(),
                );
                self.set_focus(Some(item));
            }
            _ => self.set_focus(Some(item)),
        }
    }
}
