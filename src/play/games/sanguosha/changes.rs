//! What new content means for a game in progress.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{Name, Text};
use crate::engine::content::Content;
use crate::engine::options::GameOptions;
use crate::engine::rules::{Position, Rulebook, Step};
use crate::engine::state::{Lasts, State};

pub(super) struct ContentChange<'a> {
    pub old: &'a Rulebook,
    pub new: &'a Rulebook,
}

impl ContentChange<'_> {
    /// Brings a position up to date, and says what that did to it.
    pub fn adapt(&self, position: &mut Position) -> Vec<Text> {
        position
            .steps
            .retain(|step| !matches!(step, Step::Broke(_)));
        let state = &mut position.checkpoint;
        let another_chance = |script: Name| {
            let Text { en, zh } = self.old.title(script);
            text!(
                "{en} had failed, and is on again.",
                "【{zh}】曾出错，现已重新启用。"
            )
        };
        let mut lines: Vec<Text> = state.broken.drain(..).map(another_chance).collect();
        self.update_generals(state, &mut lines);
        lines
    }

    /// Only what the edit changes is touched, so that what play has changed stays.
    fn update_generals(&self, state: &mut State, lines: &mut Vec<Text>) {
        for seat in state.seats() {
            let Some(id) = state.player(seat).general else {
                continue;
            };
            let (Some(old), Some(new)) = (
                self.old.content.generals.get(id),
                self.new.content.generals.get(id),
            ) else {
                continue;
            };
            let (had, has, number) = (
                self.old.skills_of(id),
                self.new.skills_of(id),
                seat.index() + 1,
            );
            let player = state.player_mut(seat);
            if player.kingdom == old.kingdom {
                player.kingdom = new.kingdom;
            }
            if player.gender == old.gender {
                player.gender = new.gender;
            }
            let dropped = |skill: &Name| had.contains(skill) && !has.contains(skill);
            for held in player
                .skills
                .extract_if(.., |held| held.lasts == Lasts::Game && dropped(&held.skill))
            {
                let Text { en, zh } = self.old.title(held.skill);
                lines.push(text!(
                    "Seat {number} loses the skill {en}.",
                    "{number}号位失去技能【{zh}】。"
                ));
            }
            for &skill in has.iter().filter(|skill| !had.contains(skill)) {
                if !state.player(seat).holds(skill) && !state.banned_skills.contains(&skill) {
                    state.grant(seat, skill);
                    let Text { en, zh } = self.new.title(skill);
                    lines.push(text!(
                        "Seat {number} gains the skill {en}.",
                        "{number}号位获得技能【{zh}】。"
                    ));
                }
            }
        }
    }

    /// The names of what the game uses and only the old content has.
    fn deleted_in_use(&self, state: &State) -> Vec<Text> {
        let has = |book: &Rulebook, id| {
            [
                book.content.cards.get(id).is_some(),
                book.holdable(id).is_some(),
                book.modes.get(id).is_some(),
            ]
        };
        let held = state
            .players
            .iter()
            .flat_map(|player| &player.skills)
            .map(|held| held.skill);
        let used: BTreeSet<Name> = held
            .chain(state.cards.iter().map(|card| card.face.kind))
            .chain([state.mode])
            .collect();
        let is_deleted = |id: &Name| {
            has(self.old, *id)
                .into_iter()
                .zip(has(self.new, *id))
                .any(|(had, has)| had && !has)
        };
        let generals = seated_generals(state)
            .into_iter()
            .filter(|id| self.new.content.generals.get(*id).is_none());
        let generals =
            generals.filter_map(|id| Some(self.old.content.generals.get(id)?.name.clone()));
        used.into_iter()
            .filter(is_deleted)
            .map(|id| self.old.title(id))
            .chain(generals)
            .collect()
    }

    /// Any deleted card counts, because the history may hold one that a skill made.
    pub fn needs_old_definitions(&self, state: &State) -> bool {
        self.old
            .content
            .cards
            .iter()
            .any(|(id, _)| self.new.content.cards.get(id).is_none())
            || !self.deleted_in_use(state).is_empty()
    }

    pub fn kept(&self, state: &State) -> Vec<Text> {
        let line = |Text { en, zh }| {
            text!(
                "{en} is deleted but in use: its old definition stays until this game ends.",
                "“{zh}”已被删除但仍在使用：旧的定义保留到本局结束。"
            )
        };
        self.deleted_in_use(state).into_iter().map(line).collect()
    }

    /// The edits that a game already dealt can't take up.
    pub fn deferred(&self, options: &GameOptions, state: &State) -> Vec<Text> {
        let mut parts = Vec::new();
        let (old, new) = (
            options.resolve(self.old).ok(),
            options.resolve(self.new).ok(),
        );
        if let Some((old, new)) = old.zip(new) {
            let (deck, players) = (&options.deck, state.players.len());
            let roles = |book: &Rulebook| {
                book.content
                    .modes
                    .get(state.mode)?
                    .tables
                    .get(&players)
                    .cloned()
            };
            parts.extend(
                (old.cards != new.cards).then(|| text!("the deck `{deck}`", "牌堆 `{deck}`")),
            );
            parts.extend(
                (old.general_pool != new.general_pool)
                    .then(|| text!("the generals on offer", "可选的武将")),
            );
            parts.extend(
                (roles(self.old) != roles(self.new))
                    .then(|| text!("the roles dealt", "身份的分配")),
            );
        }
        for id in seated_generals(state) {
            if let (Some(old), Some(new)) = (
                self.old.content.generals.get(id),
                self.new.content.generals.get(id),
            ) && old.hp != new.hp
            {
                let Text { en, zh } = &new.name;
                parts.push(text!("the hp of {en}", "{zh}的体力上限"));
            }
        }
        let line = |Text { en, zh }| text!("Waits for a new game: {en}.", "新开一局才生效：{zh}。");
        parts.into_iter().map(line).collect()
    }
}

fn seated_generals(state: &State) -> BTreeSet<Name> {
    state
        .players
        .iter()
        .filter_map(|player| player.general)
        .collect()
}

/// The paths of the files that were edited, added or deleted.
pub(super) fn changed_files(old: &Content, new: &Content) -> Vec<String> {
    fn texts(content: &Content) -> BTreeMap<&str, &str> {
        let files = content.packs.iter().flat_map(|pack| {
            pack.data_files
                .iter()
                .chain(pack.scripts.iter().map(|script| &script.file))
        });
        files
            .map(|file| (file.path.as_str(), file.text.as_str()))
            .collect()
    }
    let (old, new) = (texts(old), texts(new));
    let paths: BTreeSet<&str> = old.keys().chain(new.keys()).copied().collect();
    paths
        .into_iter()
        .filter(|path| old.get(path) != new.get(path))
        .map(String::from)
        .collect()
}
