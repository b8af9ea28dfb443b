//! A player's keys for a deputy and for hidden generals: setting them up, and writing them for a
//! scenario that is exported.

use itertools::Itertools;

use super::describe::quote;
use super::names::NameResolver;
use super::planner::Planner;
use super::values::ValueWriter;
use crate::base::{Keyword, Seat};
use crate::engine::content::Node;
use crate::engine::state::{GeneralPosition, Lasts, State};

impl Planner<'_> {
    /// Gives the player their deputy, if one is written. They must have their main general.
    pub(super) fn seat_deputy(&mut self, state: &mut State, seat: Seat, written: &Node) {
        let Some(deputy) = self.resolve_key(written, "deputy", NameResolver::general) else {
            return;
        };
        for grant in &mut state.player_mut(seat).skills {
            grant.position = Some(GeneralPosition::Main);
        }
        self.names.book.seat_deputy(state, seat, deputy);
    }

    /// Hides the generals that `hidden` lists, and takes the skills of those that `struck` does.
    pub(super) fn set_positions(&mut self, state: &mut State, seat: Seat, written: &Node) {
        let book = self.names.book;
        let hidden = self.positions(state, seat, written, "hidden");
        if hidden.contains(&GeneralPosition::Main) {
            self.count_extra_skills_as_mains(state, seat, written);
        }
        for position in self.positions(state, seat, written, "struck") {
            book.take_skills_at(state, seat, position);
            state.player_mut(seat).struck.push(position);
        }
        // Death shows a player's generals.
        if written.flag("alive") == Some(false) {
            return;
        }
        for position in hidden {
            book.put_face_down(state, seat, position);
        }
    }

    /// So that a skill can be tested as a hidden one without a general of its own. One that is
    /// written as a table is left as the player's own.
    fn count_extra_skills_as_mains(&self, state: &mut State, seat: Seat, written: &Node) {
        for (text, _) in written.strings("skills") {
            let Ok(skill) = self.names.skill(text) else {
                continue;
            };
            for grant in &mut state.player_mut(seat).skills {
                if grant.skill == skill && grant.lasts == Lasts::Game {
                    grant.position.get_or_insert(GeneralPosition::Main);
                }
            }
        }
    }

    /// The positions that `key` lists, each of which must have a general.
    fn positions(
        &mut self,
        state: &State,
        seat: Seat,
        written: &Node,
        key: &str,
    ) -> Vec<GeneralPosition> {
        let mut positions = Vec::new();
        for (word, node) in written.strings(key) {
            let Some(position) = GeneralPosition::parse(word) else {
                continue;
            };
            if state.player(seat).shown_general(position).is_none() {
                self.mistakes.push(node.error(text!(
                    "`{key}` lists a deputy, but the player has no `deputy`",
                    "`{key}` 中列有副将，但该角色没有 `deputy`"
                )));
            } else if !positions.contains(&position) {
                positions.push(position);
            }
        }
        positions
    }
}

impl ValueWriter<'_> {
    /// Each of these keys that the player needs, with its value.
    pub fn pair_keys(&self, seat: Seat) -> Vec<(&'static str, String)> {
        let player = self.state.player(seat);
        let mut keys = Vec::new();
        if let Some(deputy) = player.true_general_at(GeneralPosition::Deputy) {
            keys.push(("deputy", quote(self.book.content.generals.short_id(deputy))));
        }
        let hidden = player.hidden.iter().map(|general| general.position);
        for (key, positions) in [
            ("hidden", hidden.collect()),
            ("struck", player.struck.clone()),
        ] {
            if !positions.is_empty() {
                let mut words = positions.iter().map(|position| quote(position.word()));
                keys.push((key, format!("[{}]", words.join(", "))));
            }
        }
        keys
    }
}
