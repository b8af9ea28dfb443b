//! A player's keys for switches, missions, charge and concealment: setting them up, and writing
//! them for a scenario that is exported.

use itertools::Itertools;

use super::describe::quote;
use super::names::NameResolver;
use super::planner::Planner;
use super::slots::write_slots;
use super::values::ValueWriter;
use crate::base::{Keyword, Name, Seat};
use crate::engine::content::{Node, TomlEntry};
use crate::engine::state::{
    ConcealedGeneral, GeneralPileKey, Lasts, Phase, SkillState, Stage, State,
};

impl Planner<'_> {
    /// Conceals the general that the player has been given, with its skills, if the scenario says
    /// so or a real game would.
    pub(super) fn set_concealment(&mut self, state: &mut State, seat: Seat, written: &Node) {
        let book = self.names.book;
        let skills = book.permanent_skills(state.player(seat));
        let is_concealed = match written.get("concealed") {
            Some(node) => node.as_bool().unwrap_or(true),
            None => book.conceals(&skills) && !must_have_entered(state, seat, written),
        };
        let player = state.player_mut(seat);
        if is_concealed
            && player.hidden.is_empty()
            && let Some(general) = player.general
        {
            let bonus = written
                .get("concealed")
                .and_then(|node| node.integer("hp_bonus"));
            player.skills.retain(|grant| grant.lasts != Lasts::Game);
            player.shield = 0;
            player.conceal(ConcealedGeneral {
                general,
                deputy: player.deputy,
                skills,
                hp_bonus: bonus.unwrap_or(0),
            });
        }
    }

    /// Gives the player the charge that their skills start with, or else what is written.
    pub(super) fn set_charge(&mut self, state: &mut State, seat: Seat, written: &Node) {
        let book = self.names.book;
        if let Some(max) = written.integer::<i32>("max_charge") {
            state.player_mut(seat).extra_max_charge = max - book.charge(state, seat).max;
        }
        state.player_mut(seat).charge = 0;
        book.settle_skills(state, seat, &[]);

        let Some(points) = written.integer("charge") else {
            return;
        };
        book.put_charge(state, seat, points);
        let max = book.charge(state, seat).max;
        if points > max
            && let Some(node) = written.get("charge")
        {
            let message = text!(
                "charge is {points}, but its maximum is {max}",
                "蓄力点为 {points}，但其上限为 {max}"
            );
            let help = text!(
                "give the player a charge skill, or raise `max_charge`",
                "请让该角色拥有蓄力技，或提高 `max_charge`"
            );
            self.mistakes.push(node.error(message).help(help));
        }
    }

    pub(super) fn set_skill_states(&mut self, state: &mut State, seat: Seat, written: &Node) {
        for entry in written.table("skill_states") {
            let Some((skill, skill_state)) = self.skill_and_state(entry) else {
                continue;
            };
            let player = state.player_mut(seat);
            if player.has_skill(skill) {
                self.names.book.put_skill_state(player, skill, skill_state);
            } else {
                let id = skill.bare();
                let message = text!("this player doesn't have `{id}`", "该角色没有 `{id}`");
                self.mistakes.push(entry.error(message));
            }
        }
    }

    /// Reads an entry of `skill_states`.
    pub(super) fn skill_and_state(&mut self, entry: &TomlEntry) -> Option<(Name, SkillState)> {
        let skill = self.resolve_entry(entry, NameResolver::skill)?;
        let state = SkillState::parse(entry.node.as_str()?)?;
        if self.names.book.tags_of(skill).states().contains(&state) {
            return Some((skill, state));
        }
        let id = skill.bare();
        let word = state.word();
        let message = text!("`{id}` has no state `{word}`", "`{id}` 没有 `{word}` 状态");
        let help = text!(
            "a switch is `yang` or `yin`, and a mission `open`, `succeeded` or `failed`",
            "转换技的状态为 `yang` 或 `yin`，使命技为 `open`、`succeeded` 或 `failed`"
        );
        self.mistakes.push(entry.error(message).help(help));
        None
    }
}

/// Whether the player's turn has started, or their keys describe a general that is in play.
fn must_have_entered(state: &State, seat: Seat, written: &Node) -> bool {
    let has_turn_started = matches!(state.stage, Stage::Prepared(phase) if phase != Phase::Start);
    let keys = ["hp", "max_hp", "charge", "skill_states"];
    (has_turn_started && state.turn.player == seat)
        || keys.iter().any(|key| written.get(key).is_some())
}

impl ValueWriter<'_> {
    /// Each of these keys that the player needs, with its value.
    pub fn kind_keys(&self, seat: Seat) -> Vec<(&'static str, String)> {
        let player = self.state.player(seat);
        let mut keys = self.pair_keys(seat);
        match &player.concealed {
            Some(ConcealedGeneral { hp_bonus: 0, .. }) => keys.push(("concealed", "true".into())),
            Some(ConcealedGeneral { hp_bonus, .. }) => {
                keys.push(("concealed", format!("{{ hp_bonus = {hp_bonus} }}")));
            }
            None if self.book.conceals(&self.book.permanent_skills(player)) => {
                keys.push(("concealed", "false".into()));
            }
            None => {}
        }
        let reserves = self.state.generals_in(GeneralPileKey::reserves(seat));
        if !reserves.is_empty() {
            let catalog = &self.book.content.generals;
            let mut ids = reserves.iter().map(|id| quote(catalog.short_id(*id)));
            keys.push(("reserves", format!("[{}]", ids.join(", "))));
        }
        keys.extend(write_slots(player).map(|slots| ("slots", slots)));
        let charge = self.book.charge(self.state, seat);
        if charge.max > 0 {
            keys.push(("charge", charge.points.to_string()));
        }
        if player.extra_max_charge != 0 {
            keys.push(("max_charge", charge.max.to_string()));
        }
        let mut states = Vec::new();
        for &(skill, state) in &player.skill_states {
            if self.book.tags_of(skill).states().contains(&state) {
                let id = self.book.skills.short_id(skill);
                states.push(format!("{} = {}", quote(id), quote(state.word())));
            }
        }
        if !states.is_empty() {
            keys.push((
                "skill_states",
                format!("{{ {} }}", states.iter().join(", ")),
            ));
        }
        keys
    }
}
