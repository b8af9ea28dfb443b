//! Moves the keyboard's focus from item to item.

use ratatui::layout::Rect;

use super::item::{Pane, ScreenItem};
use super::picker::PickState;
use super::state::Screen;
use crate::frontend::client::Pick;

/// Forward is the order of reading: to the right, and down.
#[derive(Clone, Copy, PartialEq)]
pub enum FocusDirection {
    Forward,
    Backward,
}

impl FocusDirection {
    fn arrange(self, mut items: Vec<ScreenItem>) -> Vec<ScreenItem> {
        if self == FocusDirection::Backward {
            items.reverse();
        }
        items
    }
}

impl Screen<'_> {
    pub(super) fn set_focus(&mut self, item: Option<ScreenItem>) {
        self.scroll.set(Pane::Rules, 0);
        self.focus = item;
        self.scrolls_to_focus = true;
    }

    pub(super) fn has_focus(&self, item: &ScreenItem) -> bool {
        self.focus.as_ref() == Some(item)
    }

    /// Moves to the next item of any kind.
    pub(super) fn focus_neighbor(&mut self, direction: FocusDirection) {
        let items = direction.arrange(self.hit_map.focus_order.clone());
        self.focus_next_of(&items);
    }

    /// Moves to the next thing that can be picked, or button. With no question, any item will do.
    pub(super) fn focus_next_available(&mut self, direction: FocusDirection) {
        if !self.has_question() {
            self.focus_neighbor(direction);
            return;
        }
        let mut items = self.available_items();
        for button in self.buttons() {
            items.push(ScreenItem::Button(button.action));
        }
        self.focus_next_of(&direction.arrange(items));
    }

    /// Moves to the item after the focused one, or else to the first.
    fn focus_next_of(&mut self, items: &[ScreenItem]) {
        let next = self.items_from_focus(items).get(1).or(items.first());
        self.set_focus(next.cloned());
        self.has_moved_focus = true;
    }

    /// The focused item and those after it. It is empty if the focus is on none of them.
    fn items_from_focus<'i>(&self, items: &'i [ScreenItem]) -> &'i [ScreenItem] {
        match items.iter().position(|item| self.has_focus(item)) {
            Some(index) => &items[index..],
            None => &[],
        }
    }

    /// Moves to the nearest item in the next row. If that row is scrolled out of sight, the next
    /// frame scrolls to it.
    pub(super) fn focus_next_row(&mut self, direction: FocusDirection) {
        let focus = self.focus.as_ref();
        let Some(from) = focus.and_then(|item| self.hit_map.area_of(item)) else {
            self.focus_neighbor(direction);
            return;
        };
        let items = direction.arrange(self.hit_map.focus_order.clone());
        let onward = self.items_from_focus(&items);
        if let Some(nearest) = self.nearest_in_next_row(onward, from) {
            self.set_focus(Some(nearest.clone()));
            self.has_moved_focus = true;
        }
    }

    fn nearest_in_next_row<'i>(
        &self,
        items: &'i [ScreenItem],
        from: Rect,
    ) -> Option<&'i ScreenItem> {
        let row_of = |item| self.hit_map.area_of(item).map(|area| area.y);
        let row_start = items.iter().position(|item| row_of(item) != Some(from.y))?;
        let first = &items[row_start];
        let Some(row) = row_of(first) else {
            // An item that is out of sight has no column to compare.
            return Some(first);
        };
        let distance_to = |item| {
            self.hit_map
                .area_of(item)
                .map(|area| area.x.abs_diff(from.x))
        };
        items[row_start..]
            .iter()
            .take_while(|item| row_of(item) == Some(row))
            .min_by_key(|item| distance_to(item))
    }

    /// After a pick, moves the focus on to what the answer still needs.
    pub(super) fn focus_what_is_needed(&mut self) {
        if let Some(focus) = &self.focus {
            let needs_nothing = !self.has_question() || self.is_answer_complete();
            if needs_nothing || self.pick_state(focus) == PickState::Available {
                return;
            }
        }
        let available = self.available_items();
        let onward = self.items_from_focus(&self.hit_map.focus_order);
        let next_card = onward.iter().find(|item| {
            matches!(item, ScreenItem::Pick(Pick::Card(_))) && available.contains(item)
        });
        let next = next_card.or(available.first()).or(self.focus.as_ref());
        self.set_focus(next.cloned());
    }
}
