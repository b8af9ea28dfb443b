//! Writing what scripts have kept in a real game as the keys of a scenario.

use itertools::Itertools;

use super::describe::quote;
use super::kept::limit_window;
use super::values::ValueWriter;
use crate::base::{Name, Seat, Seats};
use crate::engine::state::{
    GeneralPosition, Holder, Lasts, Note, SkillGrant, UseCount, Value, Window,
};

/// A TOML table on one line.
fn inline_table(keys: &[String]) -> String {
    format!("{{ {} }}", keys.join(", "))
}

/// A method that returns `None` for a thing says that a scenario can't hold it.
impl ValueWriter<'_> {
    /// An item of the list `marks` or `notes`.
    pub fn note_item(&self, note: &Note) -> Option<String> {
        let key = note.key;
        // Only the engine's own notes have no pack, and a scenario can't name those.
        key.name.pack()?;
        let is_withheld_mark = key.is_mark && note.seen_by != Seats::ALL;
        if is_withheld_mark {
            return None;
        }
        let mut keys = vec![format!("name = {}", quote(key.name))];
        let value_key = if key.is_mark { "count" } else { "value" };
        keys.push(format!("{value_key} = {}", self.value(&note.value)?));
        match key.holder {
            Holder::Game | Holder::Player(_) => {}
            Holder::Card(id) => keys.push(self.card_keys(id)?),
            Holder::Event(_) => return None,
        }
        if let Some(other) = key.about {
            keys.push(format!("about = {}", self.player(other)));
        }
        if note.lasts != Lasts::Game {
            keys.push(format!("lasts = {}", self.lasts(note.lasts)?));
        }
        if !key.is_mark && note.seen_by != Seats::NONE {
            keys.push(format!("visible = {}", self.viewers(note.seen_by)));
        }
        Some(inline_table(&keys))
    }

    fn viewers(&self, viewers: Seats) -> String {
        if viewers == Seats::ALL {
            return true.to_string();
        }
        let seats = self.state.seats().filter(|seat| viewers.contains(*seat));
        format!("[{}]", seats.map(|seat| self.player(seat)).join(", "))
    }

    fn lasts(&self, lasts: Lasts) -> Option<String> {
        let turn = &self.state.turn;
        let text = match lasts {
            Lasts::Phase => quote("phase"),
            Lasts::Turn => quote("turn"),
            Lasts::Round => quote("round"),
            Lasts::Game => quote("game"),
            Lasts::Role(_) => quote("role"),
            Lasts::Event(id) if turn.phase_event == Some(id) => quote("phase"),
            Lasts::Event(id) if turn.event == Some(id) => quote("turn"),
            Lasts::Event(_) => return None,
            Lasts::NextTurn(seat) => format!("{{ next_turn = {} }}", self.player(seat)),
            Lasts::Skill(seat, skill) => {
                let player = self.player(seat);
                format!("{{ skill = {}, player = {player} }}", quote(skill))
            }
        };
        Some(text)
    }

    /// An item of the list `skills` or `effects` of the player in `seat`.
    pub fn grant_item(&self, seat: Seat, grant: &SkillGrant) -> Option<String> {
        let name = quote(self.short_id(grant.skill)?);
        let mut keys = Vec::new();
        // A skill that is written as a bare name would be hidden with the main general.
        let is_main_hidden = self
            .state
            .player(seat)
            .hidden_at(GeneralPosition::Main)
            .is_some();
        if grant.lasts != Lasts::Game || is_main_hidden {
            keys.push(format!("lasts = {}", self.lasts(grant.lasts)?));
        }
        if let Some(giver) = grant.giver
            && giver != seat
        {
            keys.push(format!("giver = {}", self.player(giver)));
        }
        if grant.data != Value::Nil {
            keys.push(format!("data = {}", self.value(&grant.data)?));
        }
        if keys.is_empty() {
            return Some(name);
        }
        keys.insert(0, format!("name = {name}"));
        Some(inline_table(&keys))
    }

    /// Of a skill or a named effect that is loaded.
    fn short_id(&self, id: Name) -> Option<Name> {
        let catalogs = [&self.book.skills, &self.book.armable];
        let catalog = catalogs.iter().find(|catalog| catalog.get(id).is_some())?;
        Some(catalog.short_id(id))
    }

    /// The span in which these uses count towards a limit, and how many count, if any do.
    pub fn limited_uses(&self, uses: &UseCount) -> Option<(Window, i32)> {
        let window = match uses.effect {
            Some(index) => {
                let mut scripts = self.book.scripts.iter();
                let script = scripts.find(|script| script.id == uses.name)?;
                limit_window(script, script.effects.get(usize::from(index))?, uses.target)?
            }
            // Cards are limited in each phase.
            None => Window::Phase,
        };
        let count = uses.within(window, &self.state.history);
        (count > 0).then_some((window, count))
    }

    /// The items of the player's list `used`.
    pub fn used_items(&self, seat: Seat) -> Vec<String> {
        let mut items = Vec::new();
        for uses in &self.state.player(seat).use_counts {
            if let Some((window, count)) = self.limited_uses(uses)
                && let Some(index) = uses.effect
                && window != Window::Phase
            {
                let mut keys = vec![
                    format!("name = {}", quote(uses.name)),
                    format!("effect = {}", index + 1),
                    format!("count = {count}"),
                ];
                if let Some(target) = uses.target {
                    keys.push(format!("target = {}", self.player(target)));
                }
                items.push(inline_table(&keys));
            }
        }
        items
    }
}
