//! Setting up what scripts would have kept by the time a scenario starts: marks, notes, lent
//! skills, armed effects and uses.

use super::names::{NameResolver, Resolved};
use super::planner::Planner;
use crate::base::{Name, Seat, Seats};
use crate::engine::content::Node;
use crate::engine::rules::{Effect, Script, limits};
use crate::engine::state::{Holder, Lasts, Note, NoteKey, State, Value, Window};

impl Planner<'_> {
    /// Reads the `marks` and `notes` of a player, or of the scenario. Every card must have been
    /// made, since notes may refer to them.
    pub(super) fn give_marks_and_notes(
        &mut self,
        state: &mut State,
        holder: Holder,
        written: &Node,
        likely_packs: &[Name],
    ) -> Resolved<()> {
        let plain_key = |name, is_mark| NoteKey {
            holder,
            name,
            about: None,
            is_mark,
        };
        for mark in written.table("marks") {
            if let Some(name) = self.mark_name(mark, likely_packs)
                && let Some(count) = mark.node.as_integer()
            {
                state.add_mark(plain_key(name, true), count as i32, Lasts::Game);
            }
            check_note_limit(state, written)?;
        }
        for note in written.table("notes") {
            if let Some(name) = self.mark_name(note, likely_packs) {
                let note = Note {
                    key: plain_key(name, false),
                    value: self.value(state, Some(&note.node)),
                    lasts: Lasts::Game,
                    seen_by: Seats::NONE,
                };
                state.remember(note);
            }
            check_note_limit(state, written)?;
        }
        for mark in written.list("marks") {
            if let Some(key) = self.note_key(state, holder, mark, likely_packs) {
                let count = mark.integer("count").unwrap_or(1);
                let key = NoteKey {
                    is_mark: true,
                    ..key
                };
                state.add_mark(key, count, self.lasts(mark, holder));
            }
            check_note_limit(state, written)?;
        }
        for note in written.list("notes") {
            if let Some(key) = self.note_key(state, holder, note, likely_packs) {
                let note = Note {
                    key,
                    value: self.value(state, note.get("value")),
                    lasts: self.lasts(note, holder),
                    seen_by: self.viewers(note),
                };
                state.remember(note);
            }
            check_note_limit(state, written)?;
        }
        Ok(())
    }

    /// The key of a note that is written as a table. With `card`, the note is on that card.
    fn note_key(
        &mut self,
        state: &State,
        mut holder: Holder,
        written: &Node,
        likely_packs: &[Name],
    ) -> Option<NoteKey> {
        if written.get("card").is_some() {
            let card = self.written_card(written)?.find(state);
            holder = Holder::Card(self.report(card)?);
        }
        Some(NoteKey {
            holder,
            name: self.resolve_key(written, "name", |names, id| names.mark(id, likely_packs))?,
            about: self.resolve_key(written, "about", NameResolver::player),
            is_mark: false,
        })
    }

    /// Nil if nothing is written, or after a mistake.
    fn value(&mut self, state: &State, node: Option<&Node>) -> Value {
        let Some(written) = node.and_then(|node| self.written_value(node)) else {
            return Value::Nil;
        };
        self.report(written.to_value(state)).unwrap_or_default()
    }

    fn viewers(&mut self, note: &Node) -> Seats {
        if note.flag("visible") == Some(true) {
            return Seats::ALL;
        }
        Seats::from_iter(self.resolve_all(note.list("visible"), NameResolver::player))
    }

    /// Reads the key `lasts`.
    fn lasts(&mut self, written: &Node, holder: Holder) -> Lasts {
        let Some(node) = written.get("lasts") else {
            return Lasts::Game;
        };
        let owner = match holder {
            Holder::Player(seat) => Some(seat),
            _ => None,
        };
        let player = self.resolve_key(node, "player", NameResolver::player);
        let skill = self.resolve_key(node, "skill", NameResolver::script);
        let next_turn = self.resolve_key(node, "next_turn", NameResolver::player);
        let lasts = match node.as_str() {
            Some("phase") => Some(Lasts::Phase),
            Some("turn") => Some(Lasts::Turn),
            Some("round") => Some(Lasts::Round),
            Some("next_turn") => owner.map(Lasts::NextTurn),
            Some("role") => owner.map(Lasts::Role),
            Some(_) => Some(Lasts::Game),
            None => match (skill, next_turn) {
                (Some(skill), None) => player.or(owner).map(|seat| Lasts::Skill(seat, skill)),
                (None, Some(seat)) if player.is_none() => Some(Lasts::NextTurn(seat)),
                _ => None,
            },
        };
        if lasts.is_none() {
            let message = text!(
                "`lasts` must name one player's next turn, or one player's skill",
                "`lasts` 须指明某一角色的下个回合，或某一角色的技能"
            );
            let help = text!(
                r#"write `{{ next_turn = "ID" }}` or `{{ skill = "SKILL", player = "ID" }}`"#,
                r#"请写成 `{{ next_turn = "ID" }}` 或 `{{ skill = "SKILL", player = "ID" }}`"#
            );
            self.mistakes.push(node.error(message).help(help));
        }
        lasts.unwrap_or(Lasts::Game)
    }

    /// Gives the player `skills` beside the general's, after taking away the `lost_skills`.
    pub(super) fn give_skills(&mut self, state: &mut State, seat: Seat, written: &Node) {
        for node in written.list("lost_skills") {
            let Some(skill) = self.resolve(node, NameResolver::skill) else {
                continue;
            };
            let player = state.player_mut(seat);
            if !player.has_skill(skill) {
                let skill = skill.bare();
                self.mistakes.push(node.error(text!(
                    "this player's general has no `{skill}` to lose",
                    "该角色的武将没有 `{skill}`，无从失去"
                )));
            }
            player.skills.retain(|grant| grant.skill != skill);
        }
        for node in written.list("skills") {
            let Some(skill) = self.resolve(name_of(node), NameResolver::skill) else {
                continue;
            };
            let lasts = self.lasts(node, Holder::Player(seat));
            let mut grants = state.player(seat).skills.iter();
            if !grants.any(|grant| grant.skill == skill && grant.lasts == lasts) {
                let giver = self.resolve_key(node, "giver", NameResolver::player);
                let grant = state.grant(seat, skill);
                grant.lasts = lasts;
                grant.giver = giver;
            }
        }
    }

    /// Every card must have been made, since an effect's data may refer to them.
    pub(super) fn arm_effects(&mut self, state: &mut State, seat: Seat, written: &Node) {
        for node in written.list("effects") {
            let limit = limits::SKILLS_PER_PLAYER;
            if state.player(seat).skills.len() >= limit {
                self.mistakes.push(node.error(text!(
                    "a player may hold {limit} skills and armed effects",
                    "一名角色最多持有 {limit} 个技能和效果"
                )));
                return;
            }
            let Some(effect) = self.resolve(name_of(node), NameResolver::named_effect) else {
                continue;
            };
            let data = self.value(state, node.get("data"));
            let giver = self.resolve_key(node, "giver", NameResolver::player);
            let grant = state.grant(seat, effect);
            grant.lasts = self.lasts(node, Holder::Player(seat));
            grant.giver = giver.or(Some(seat));
            grant.data = data;
        }
    }

    /// Counts the player's `used` skills as used earlier in this turn.
    pub(super) fn count_uses(&mut self, state: &mut State, seat: Seat, written: &Node) {
        for node in written.list("used") {
            let Some(skill) = self.resolve(name_of(node), NameResolver::skill_or_effect) else {
                continue;
            };
            let target = self.resolve_key(node, "target", NameResolver::player);
            let effects = self.used_effects(skill, node, target);
            let count = node.integer("count").unwrap_or(1);
            let starts = state.history.starts();
            for effect in self.report(effects).unwrap_or_default() {
                let player = state.player_mut(seat);
                player.count_use_on(skill, Some(effect), target, count, starts);
            }
        }
    }

    /// The indices of the effects that an item of `used` is about.
    fn used_effects(
        &self,
        skill: Name,
        written: &Node,
        target: Option<Seat>,
    ) -> Resolved<Vec<u16>> {
        let script = self.names.book.scripts.iter().find(|its| its.id == skill);
        let number: Option<u16> = written.integer("effect");
        let mut indices = Vec::new();
        if let Some(script) = script {
            for (index, effect) in (0..).zip(&script.effects) {
                let is_meant = number.is_none_or(|number| number == index + 1);
                let window = limit_window(script, effect, target);
                if is_meant && window.is_some_and(is_longer_than_phase) {
                    indices.push(index);
                }
            }
        }
        if indices.is_empty() {
            let skill = skill.bare();
            let message = text!(
                "this names no effect of `{skill}` that is limited in a turn, a round or the game",
                "这里没有指向 `{skill}` 中按回合、轮或整局限次的效果"
            );
            let help = text!(
                "a scenario starts before its phase: to use up a phase's limit, write steps",
                "场景从阶段开始前起算：要用完每阶段的次数，请写成步骤"
            );
            return Err(written.error(message).help(help));
        }
        Ok(indices)
    }
}

fn is_longer_than_phase(window: Window) -> bool {
    window > Window::Phase
}

/// The name in an item that is either a name or a table with one.
fn name_of(item: &Node) -> &Node {
    item.get("name").unwrap_or(item)
}

fn check_note_limit(state: &State, written: &Node) -> Resolved<()> {
    let limit = limits::NOTES;
    if state.notes.len() > limit {
        return Err(written.error(text!(
            "a game may hold {limit} marks and remembered values",
            "一局游戏最多保存 {limit} 个标记和记录值"
        )));
    }
    Ok(())
}

/// The span in which an effect's uses count towards a limit, if it has one. With a `target`, that
/// is its limit for each target.
pub(super) fn limit_window(
    script: &Script,
    effect: &Effect,
    target: Option<Seat>,
) -> Option<Window> {
    if target.is_some() {
        return effect.target_limit.map(|for_each| for_each.limit.per);
    }
    let is_once_a_game = script.tags.limited || script.tags.awakening;
    if is_once_a_game && !effect.silent && !script.is_armable() {
        return Some(Window::Game);
    }
    effect.limit.map(|limit| limit.per)
}
