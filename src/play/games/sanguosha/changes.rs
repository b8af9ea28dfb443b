//! What new content means for a game in progress.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{Keyword, Name, Seat, Text};
use crate::engine::content::{Content, General};
use crate::engine::options::GameOptions;
use crate::engine::rules::{Position, Rulebook, Step};
use crate::engine::state::{GeneralPosition, Lasts, Player, State};

pub(super) struct ContentChange<'a> {
    pub old: &'a Rulebook,
    pub new: &'a Rulebook,
}

impl ContentChange<'_> {
    /// Brings a position up to date, and says what that did to it.
    pub fn adapt(&self, position: &mut Position) -> Vec<Text> {
        // The edit may have mended the scripts that failed, so they get another chance.
        position
            .steps
            .retain(|step| !matches!(step, Step::Broke(_)));
        let state = &mut position.checkpoint;
        let mut lines = Vec::new();
        for script in state.broken_scripts.drain(..) {
            let Text { en, zh } = self.old.title(script);
            lines.push(text!(
                "{en} had failed, and is on again.",
                "【{zh}】曾出错，现已重新启用。"
            ));
        }
        for seat in state.seats() {
            let skills_before = self.new.held_skills(state.player(seat));
            self.update_general(state.player_mut(seat));
            for &position in GeneralPosition::ALL {
                self.update_skills(state, seat, position, &mut lines);
                self.update_secret_skills(state, seat, position);
            }
            self.new.settle_skills(state, seat, &skills_before);
        }
        lines
    }

    /// The old and the new definition, if both exist.
    fn general(&self, id: Name) -> Option<(&General, &General)> {
        let old = self.old.content.generals.get(id)?;
        let new = self.new.content.generals.get(id)?;
        Some((old, new))
    }

    /// Only what the edit changes is touched, so that what play has changed stays.
    fn update_general(&self, player: &mut Player) {
        let Some(id) = player.general else { return };
        let Some((old, new)) = self.general(id) else {
            return;
        };
        let is_kingdom_edited = match player.kingdom {
            Some(kingdom) => old.kingdoms.contains(&kingdom) && !new.kingdoms.contains(&kingdom),
            None => old.kingdoms.is_empty(),
        };
        if is_kingdom_edited {
            player.kingdom = new.kingdom();
        }
        if player.gender == old.gender {
            player.gender = new.gender;
        }
    }

    /// The same for the skills of a general that is shown.
    fn update_skills(
        &self,
        state: &mut State,
        seat: Seat,
        position: GeneralPosition,
        lines: &mut Vec<Text>,
    ) {
        let player = state.player_mut(seat);
        let Some(id) = player.shown_general(position) else {
            return;
        };
        if self.general(id).is_none() || player.struck.contains(&position) {
            return;
        }
        let granted_by = player.has_deputy_or_hidden().then_some(position);
        let number = seat.index() + 1;
        let old_skills = self.old.skills_of(id);
        let new_skills = self.new.skills_of(id);
        let is_removed = |skill: Name| old_skills.contains(&skill) && !new_skills.contains(&skill);
        let lost = player.skills.extract_if(.., |grant| {
            let is_its_own = grant.position.is_none_or(|giver| giver == position);
            grant.lasts == Lasts::Game && is_its_own && is_removed(grant.skill)
        });
        for grant in lost {
            let Text { en, zh } = self.old.skill_title(grant.skill);
            lines.push(text!(
                "Seat {number} loses the skill {en}.",
                "{number}号位失去技能【{zh}】。"
            ));
        }
        for &skill in new_skills {
            let is_added = !old_skills.contains(&skill);
            if is_added
                && !state.player(seat).has_skill(skill)
                && !state.banned_skills.contains(&skill)
            {
                state.grant(seat, skill).position = granted_by;
                let Text { en, zh } = self.new.skill_title(skill);
                lines.push(text!(
                    "Seat {number} gains the skill {en}.",
                    "{number}号位获得技能【{zh}】。"
                ));
            }
        }
    }

    /// No line says what changes, since the whole table reads those.
    fn update_secret_skills(&self, state: &mut State, seat: Seat, position: GeneralPosition) {
        let banned_skills = state.banned_skills.clone();
        let player = state.player_mut(seat);
        let Some(id) = player.true_general_at(position) else {
            return;
        };
        if self.general(id).is_none() || player.struck.contains(&position) {
            return;
        }
        let skills = if let Some(concealed) = &mut player.concealed {
            &mut concealed.skills
        } else if let Some(hidden) = player.hidden_at_mut(position) {
            &mut hidden.skills
        } else {
            return;
        };
        let old_skills = self.old.skills_of(id);
        let new_skills = self.new.skills_of(id);
        skills.retain(|skill| new_skills.contains(skill) || !old_skills.contains(skill));
        for skill in new_skills {
            let is_added = !old_skills.contains(skill);
            if is_added && !skills.contains(skill) && !banned_skills.contains(skill) {
                skills.push(*skill);
            }
        }
    }

    /// Whether any general of a player's is deleted, or a skill of one that is a secret.
    fn is_anything_deleted_of(&self, player: &Player) -> bool {
        let concealed = player.concealed.iter().flat_map(|general| &general.skills);
        let hidden = player.hidden.iter().flat_map(|general| &general.skills);
        let mut generals = player.true_generals();
        generals.any(|id| self.new.content.generals.get(id).is_none())
            || concealed.chain(hidden).any(|skill| self.is_deleted(*skill))
    }

    /// Whether a card, a skill, a mode or an option with this id is only in the old content.
    fn is_deleted(&self, id: Name) -> bool {
        let is_lost = |has: fn(&Rulebook, Name) -> bool| has(self.old, id) && !has(self.new, id);
        is_lost(|book, id| book.content.cards.get(id).is_some())
            || is_lost(|book, id| book.skill_or_named_effect(id).is_some())
            || is_lost(|book, id| book.modes.get(id).is_some())
            || is_lost(|book, id| book.content.options.get(id).is_some())
    }

    /// The names of what the game uses and only the old content has.
    fn deleted_in_use(&self, state: &State) -> Vec<Text> {
        let mut used = BTreeSet::from([state.mode]);
        used.extend(state.options.iter().map(|(id, _)| *id));
        used.extend(state.cards.iter().map(|card| card.face.kind));
        for player in &state.players {
            used.extend(player.skills.iter().map(|grant| grant.skill));
        }
        let deleted = used.into_iter().filter(|id| self.is_deleted(*id));
        let mut names: Vec<Text> = deleted.map(|id| self.old.title(id)).collect();
        for id in seated_generals(state) {
            if self.new.content.generals.get(id).is_none()
                && let Some(general) = self.old.content.generals.get(id)
            {
                names.push(general.name.clone());
            }
        }
        names
    }

    /// Any deleted card counts, because the history may hold one that a skill made.
    pub fn needs_old_definitions(&self, state: &State) -> bool {
        let mut old_cards = self.old.content.cards.iter();
        let lacks_a_card = old_cards.any(|(id, _)| self.new.content.cards.get(id).is_none());
        let mut players = state.players.iter();
        let lacks_a_secret = players.any(|player| self.is_anything_deleted_of(player));
        lacks_a_card || lacks_a_secret || !self.deleted_in_use(state).is_empty()
    }

    /// A line for each deleted definition that this game keeps.
    pub fn kept(&self, state: &State) -> Vec<Text> {
        let line = |Text { en, zh }| {
            text!(
                "{en} is deleted but in use: its old definition stays until this game ends.",
                "“{zh}”已被删除但仍在使用：旧的定义保留到本局结束。"
            )
        };
        self.deleted_in_use(state).into_iter().map(line).collect()
    }

    /// A line for each edit that a game already dealt can't take up.
    pub fn deferred(&self, options: &GameOptions, state: &State) -> Vec<Text> {
        let mut edits = self.edits_to_the_deal(options, state);
        for id in seated_generals(state) {
            let Some((old, new)) = self.general(id) else {
                continue;
            };
            let Text { en, zh } = &new.name;
            if old.max_hp != new.max_hp {
                edits.push(text!("the hp of {en}", "{zh}的体力上限"));
            } else if old.hp != new.hp {
                edits.push(text!("the starting hp of {en}", "{zh}的初始体力"));
            }
            if old.shield != new.shield {
                edits.push(text!("the starting shield of {en}", "{zh}的初始护甲"));
            }
        }
        let line = |Text { en, zh }| text!("Waits for a new game: {en}.", "新开一局才生效：{zh}。");
        edits.into_iter().map(line).collect()
    }

    fn edits_to_the_deal(&self, options: &GameOptions, state: &State) -> Vec<Text> {
        let mut edits = Vec::new();
        let Ok(old) = options.resolve(self.old) else {
            return edits;
        };
        let Ok(new) = options.resolve(self.new) else {
            return edits;
        };
        if old.cards != new.cards {
            let deck = &options.deck;
            edits.push(text!("the deck `{deck}`", "牌堆 `{deck}`"));
        }
        if old.general_pool != new.general_pool {
            edits.push(text!("the generals on offer", "可选的武将"));
        }
        let roles = |book: &Rulebook| {
            let mode = book.content.modes.get(state.mode)?;
            mode.tables.get(&state.players.len()).cloned()
        };
        if roles(self.old) != roles(self.new) {
            edits.push(text!("the roles dealt", "身份的分配"));
        }
        edits
    }
}

fn seated_generals(state: &State) -> BTreeSet<Name> {
    state
        .players
        .iter()
        .flat_map(Player::shown_generals)
        .collect()
}

/// The paths of the files that were edited, added or deleted.
pub(super) fn changed_files(old: &Content, new: &Content) -> Vec<String> {
    let old = texts_by_path(old);
    let new = texts_by_path(new);
    let paths: BTreeSet<&str> = old.keys().chain(new.keys()).copied().collect();
    let changed = paths
        .into_iter()
        .filter(|path| old.get(path) != new.get(path));
    changed.map(String::from).collect()
}

fn texts_by_path(content: &Content) -> BTreeMap<&str, &str> {
    let mut texts = BTreeMap::new();
    for pack in &content.packs {
        let scripts = pack.scripts.iter().map(|script| &script.file);
        for file in pack.data_files.iter().chain(scripts) {
            texts.insert(file.path.as_str(), file.text.as_str());
        }
    }
    texts
}
