//! What the mouse does.

use std::time::Instant;

use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::item::{Pane, SCROLL_STEP, ScreenAction, ScreenItem};
use super::state::Screen;

impl Screen<'_> {
    pub(super) fn handle_mouse(&mut self, mouse: MouseEvent, now: Instant) {
        let position = Position::new(mouse.column, mouse.row);
        self.update_hover(position);
        // Outside the panes the wheel scrolls the rules, which are those of what the mouse is over.
        let pane = self.hit_map.pane_at(position).unwrap_or(Pane::Rules);
        match mouse.kind {
            MouseEventKind::ScrollUp => {
                self.run_action(ScreenAction::Scroll(pane, -SCROLL_STEP), now);
            }
            MouseEventKind::ScrollDown => {
                self.run_action(ScreenAction::Scroll(pane, SCROLL_STEP), now);
            }
            MouseEventKind::Down(MouseButton::Left) => self.click(position, now),
            MouseEventKind::Down(MouseButton::Right) if self.page.is_some() => {
                self.run_action(ScreenAction::ClosePage, now);
            }
            MouseEventKind::Down(MouseButton::Right) if self.client.hand_over.is_none() => {
                self.run_action(ScreenAction::OpenRules, now);
            }
            _ => {}
        }
    }

    fn update_hover(&mut self, position: Position) {
        let item = self.hit_map.innermost_item_at(position).cloned();
        // Pointing at an arrow must not replace the text that it is about to scroll.
        let is_arrow = matches!(item, Some(ScreenItem::Button(ScreenAction::Scroll(..))));
        if item != self.hover && !is_arrow {
            self.scroll.set(Pane::Rules, 0);
            self.hover = item;
        }
    }

    /// A click on anything within a seat is a click on the seat.
    fn click(&mut self, position: Position, now: Instant) {
        self.status_message = None;
        self.input_line = None;
        if let Some(item) = self.hit_map.outermost_item_at(position) {
            self.activate(item.clone(), now);
        }
    }
}
