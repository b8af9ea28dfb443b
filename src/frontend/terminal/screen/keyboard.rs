//! What each key means.

use std::time::Instant;

use ratatui::crossterm::event::KeyCode::{
    BackTab, Backspace, Char, Down, End, Enter, Esc, F, Home, Left, PageDown, PageUp, Right, Tab,
    Up,
};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::focus::FocusDirection::{Backward, Forward};
use super::input_line::InputLine;
use super::item::{Pane, SCROLL_STEP, ScreenAction, ScreenItem, TypingPurpose};
use super::picker::PickState;
use super::state::Screen;
use crate::base::Seat;
use crate::protocol::Viewpoint;

/// How far PageUp and PageDown scroll the log, which may have only a few rows.
const LOG_SCROLL_ROWS: isize = 4;
/// How far they scroll a page, which is a little less than the smallest screen shows.
const PAGE_SCROLL_ROWS: isize = 15;
/// How far Unicode's full-width forms are from the ASCII characters that they stand for.
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
/// The key of each seat, in order.
const SEAT_KEYS: &str = "1234567890";

impl Screen<'_> {
    pub(super) fn handle_key(&mut self, key: KeyEvent, now: Instant) {
        self.status_message = None;
        if self.input_line.is_some() {
            self.type_key(key, now);
            return;
        }
        if is_shortcut(key) {
            return;
        }
        let code = narrow(key.code);
        let is_table_hidden =
            self.is_too_small || self.client.hand_over.is_some() || self.page.is_some();
        if let Some(action) = self.action_for(code) {
            self.run_action(action, now);
        } else if !is_table_hidden {
            self.hover = None;
            self.is_confirming_quit = false;
            self.move_or_pick(code, now);
        }
    }

    fn action_for(&self, code: KeyCode) -> Option<ScreenAction> {
        let is_page_shown = self.page.is_some() && !self.is_too_small;
        if code == Char('q') && !is_page_shown {
            return Some(ScreenAction::Quit);
        }
        if self.is_too_small {
            return None;
        }
        if self.client.hand_over.is_some() {
            return matches!(code, Enter | Char(' ')).then_some(ScreenAction::Ready);
        }
        if is_page_shown {
            return page_action(code);
        }
        if self.client.replay.is_some()
            && let Some(action) = replay_action(code)
        {
            return Some(action);
        }
        self.table_action(code)
    }

    fn table_action(&self, code: KeyCode) -> Option<ScreenAction> {
        let is_served = self.client.lobby.is_some();
        let takes_text = self.question_takes_text();
        let action = match code {
            Char('?') | F(1) => ScreenAction::OpenHelp,
            Char('H') => ScreenAction::Hint,
            Char('I') => ScreenAction::OpenRules,
            Char('L') => ScreenAction::OpenLog,
            Char('T') => ScreenAction::OpenTable,
            Char('R') => ScreenAction::Rewind,
            Char('C') if is_served => ScreenAction::StartTyping(TypingPurpose::Chat),
            Char(':') => ScreenAction::StartTyping(TypingPurpose::Command),
            Char('/') => ScreenAction::StartTyping(TypingPurpose::LookUp),
            Char('=') if takes_text => ScreenAction::StartTyping(TypingPurpose::Answer),
            Char('[' | '【') => ScreenAction::Scroll(Pane::Rules, -SCROLL_STEP),
            Char(']' | '】') => ScreenAction::Scroll(Pane::Rules, SCROLL_STEP),
            PageUp => ScreenAction::Scroll(Pane::Log, -LOG_SCROLL_ROWS),
            PageDown => ScreenAction::Scroll(Pane::Log, LOG_SCROLL_ROWS),
            Char(' ') if !self.has_question() => ScreenAction::SkipPauses,
            Esc | Backspace => ScreenAction::Back,
            Char('y') => ScreenAction::Confirm,
            Char(letter) => return self.button_action(letter),
            _ => return None,
        };
        Some(action)
    }

    /// The action of the button that is shown with this key.
    fn button_action(&self, letter: char) -> Option<ScreenAction> {
        let key = letter.to_string();
        let buttons = self.buttons();
        let button = buttons.iter().find(|button| button.key == key)?;
        Some(button.action)
    }

    /// Handles the keys that move the focus, pick an item, or begin a typed answer.
    fn move_or_pick(&mut self, code: KeyCode, now: Instant) {
        match code {
            // No seat is picked in such a question, so the digits are free to begin its answer.
            Char(first) if self.question_takes_text() && can_begin_answer(first) => {
                let mut line = InputLine::new(TypingPurpose::Answer);
                line.push(first);
                self.input_line = Some(line);
            }
            Left => self.focus_neighbor(Backward),
            Right => self.focus_neighbor(Forward),
            Up => self.focus_next_row(Backward),
            Down => self.focus_next_row(Forward),
            BackTab => self.focus_next_available(Backward),
            Tab => self.focus_next_available(Forward),
            _ => {
                if let Some(item) = self.item_for(code) {
                    self.activate(item, now);
                }
            }
        }
    }

    fn item_for(&self, code: KeyCode) -> Option<ScreenItem> {
        match code {
            Enter => Some(self.item_for_enter()),
            Char(' ') => self.focus.clone(),
            Char(digit @ '0'..='9') => {
                let seat = Seat(SEAT_KEYS.find(digit)? as u8);
                let is_at_table = self.client.view.as_ref()?.seat(seat).is_some();
                is_at_table.then_some(ScreenItem::seat(seat))
            }
            Char(letter) => self.pick_letters().pick(letter).map(ScreenItem::Pick),
            _ => None,
        }
    }

    /// Enter confirms, unless the focus is on a button or on something that the player means to
    /// pick.
    fn item_for_enter(&self) -> ScreenItem {
        let confirm = ScreenItem::Button(ScreenAction::Confirm);
        let Some(focus) = &self.focus else {
            return confirm;
        };
        let means_focus = match self.pick_state(focus) {
            PickState::Available | PickState::Alternative => {
                self.has_moved_focus || !self.is_answer_complete()
            }
            PickState::Picked | PickState::Unavailable => matches!(focus, ScreenItem::Button(_)),
        };
        if means_focus { focus.clone() } else { confirm }
    }
}

fn page_action(code: KeyCode) -> Option<ScreenAction> {
    let rows = match code {
        Up => -1,
        Down => 1,
        PageUp => -PAGE_SCROLL_ROWS,
        PageDown | Char(' ') => PAGE_SCROLL_ROWS,
        Home => isize::MIN,
        End => isize::MAX,
        Esc | Enter | Backspace | Char('q' | '?' | 'I' | 'L' | 'T') => {
            return Some(ScreenAction::ClosePage);
        }
        _ => return None,
    };
    Some(ScreenAction::Scroll(Pane::Page, rows))
}

fn replay_action(code: KeyCode) -> Option<ScreenAction> {
    let action = match code {
        Left => ScreenAction::Step(-1),
        Right | Enter => ScreenAction::Step(1),
        Up => ScreenAction::PreviousTurn,
        Down => ScreenAction::NextTurn,
        Home => ScreenAction::Step(isize::MIN),
        End => ScreenAction::Step(isize::MAX),
        Char(' ') => ScreenAction::ToggleAutoPlay,
        Char('o') => ScreenAction::ViewFrom(Viewpoint::Open),
        Char('s') => ScreenAction::ViewFrom(Viewpoint::Spectator),
        _ => return None,
    };
    Some(action)
}

/// Whether the key is held with Ctrl or Alt, which the table gives no meaning.
fn is_shortcut(key: KeyEvent) -> bool {
    let ctrl_and_alt = KeyModifiers::CONTROL | KeyModifiers::ALT;
    // Windows reports AltGr, with which many keyboards type `[` and `]`, as both at once.
    let is_punctuation = matches!(key.code, Char(sign) if sign.is_ascii_punctuation());
    let is_alt_gr = is_punctuation && key.modifiers.contains(ctrl_and_alt);
    key.modifiers.intersects(ctrl_and_alt) && !is_alt_gr
}

/// Turns the full-width punctuation that a Chinese input method sends into ASCII.
fn narrow(code: KeyCode) -> KeyCode {
    match code {
        Char(wide @ '！'..='～') => {
            let ascii = u32::from(wide) - FULL_WIDTH_OFFSET;
            Char(char::from(ascii as u8))
        }
        code => code,
    }
}

/// Lower-case letters can't, since they pick cards.
fn can_begin_answer(first: char) -> bool {
    first.is_ascii_digit() || first.is_ascii_uppercase() || !first.is_ascii()
}
