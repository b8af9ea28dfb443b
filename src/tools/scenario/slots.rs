//! A player's key `slots`, which says how many cards fit in each equipment slot.

use itertools::Itertools;

use super::planner::Planner;
use crate::base::{Keyword, Seat};
use crate::engine::content::{CardType, Node, TomlEntry};
use crate::engine::state::{Player, State};

impl Planner<'_> {
    pub(super) fn set_slots(&mut self, state: &mut State, seat: Seat, written: &Node) {
        for entry in written.table("slots") {
            if let Some((slot, count)) = self.slot_and_count(entry) {
                state.player_mut(seat).slots[slot] = count;
            }
        }
    }

    /// Reads an entry of `slots`: the index of the slot, and its count.
    pub(super) fn slot_and_count(&mut self, entry: &TomlEntry) -> Option<(usize, u8)> {
        let Some(slot) = CardType::parse(&entry.key).and_then(CardType::slot) else {
            let key = &entry.key;
            let slots = CardType::SLOTS.map(CardType::word).join(", ");
            let message = text!("unknown slot `{key}`", "未知的装备栏 `{key}`");
            let help = text!("the slots are {slots}", "装备栏有 {slots}");
            self.mistakes.push(entry.error(message).help(help));
            return None;
        };
        let count = u8::try_from(entry.node.as_integer()?).ok()?;
        Some((slot, count))
    }
}

/// The value of the key for a scenario that is exported, unless no slot has changed.
pub(super) fn write_slots(player: &Player) -> Option<String> {
    let usual = Player::default().slots;
    let mut changed = Vec::new();
    for (index, slot) in CardType::SLOTS.into_iter().enumerate() {
        if player.slots[index] != usual[index] {
            changed.push(format!("{} = {}", slot.word(), player.slots[index]));
        }
    }
    (!changed.is_empty()).then(|| format!("{{ {} }}", changed.iter().join(", ")))
}
