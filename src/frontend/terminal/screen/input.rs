//! Where input from the terminal comes in, and what it does to the item that it lands on.

use std::time::Instant;

use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, MouseEventKind};

use super::burst::is_ctrl_c;
use super::item::{ScreenAction, ScreenItem};
use super::picker::PickState;
use super::state::Screen;
use crate::frontend::client::Pick;
use crate::protocol::Viewpoint;

impl Screen<'_> {
    pub(super) fn handle_input(&mut self, event: Event, now: Instant) {
        match event {
            // Windows reports releases as well as presses.
            Event::Key(key) if key.kind == KeyEventKind::Release => {}
            Event::Key(key) if is_ctrl_c(key) => self.should_exit = true,
            // A pick waits for the table's reply to the last one, so fast typing loses nothing.
            _ if self.client.is_selection_pending() && may_be_pick(&event) => {
                self.queued_input.push_back(event);
            }
            Event::Key(key) => self.handle_key(key, now),
            Event::Mouse(mouse) => self.handle_mouse(mouse, now),
            Event::Paste(text) => self.paste(&text),
            _ => {}
        }
    }

    /// Does what a click on an item, or the item's key, asks for.
    pub(super) fn activate(&mut self, item: ScreenItem, now: Instant) {
        match item {
            ScreenItem::Button(action) => self.run_action(action, now),
            ScreenItem::Pick(Pick::Target(seat)) if self.client.replay.is_some() => {
                self.set_focus(Some(item));
                self.run_action(ScreenAction::ViewFrom(Viewpoint::Seat(seat)), now);
            }
            ScreenItem::Pick(pick) if self.pick_state(&item) != PickState::Unavailable => {
                if self.is_too_soon(now) {
                    self.reject_early_answer(now);
                    return;
                }
                self.set_focus(Some(item));
                self.edit_answer(|picker, builder| picker.toggle(builder, pick));
            }
            ScreenItem::Pick(Pick::Card(_)) | ScreenItem::Card(_) if self.has_question() => {
                self.show_status("That card can't be picked now.", "现在不能选择这张牌。");
                self.set_focus(Some(item));
            }
            _ => self.set_focus(Some(item)),
        }
    }
}

/// Any click may be one, and any key but `q`, so that the player can always quit.
fn may_be_pick(event: &Event) -> bool {
    match event {
        Event::Key(key) => key.code != KeyCode::Char('q'),
        Event::Mouse(mouse) => matches!(mouse.kind, MouseEventKind::Down(_)),
        _ => false,
    }
}
