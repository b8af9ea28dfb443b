//! The tables at which a mod is tried, so that each of its generals, skills, cards, decks, modes
//! and options is played.

use rustc_hash::FxHashSet;

use super::mod_check::ModCheck;
use super::trial_table::TrialTable;
use crate::base::Name;
use crate::engine::bot::BotKind;
use crate::engine::content::DefinitionKind;
use crate::engine::options::GameOptions;
use crate::engine::rules::{GameSetup, ScriptId, ScriptKind};

const DEFAULT_PLAYERS: usize = 5;
/// Few enough that each of them gets to be used in a short game.
const SKILLS_PER_TABLE: usize = 4;
const CARDS_PER_TABLE: usize = 8;

impl ModCheck {
    /// Every table. Their order decides the seeds of their games.
    pub(super) fn tables(&self) -> Vec<TrialTable> {
        let defaults = GameOptions {
            players: self.players.unwrap_or(DEFAULT_PLAYERS),
            bots: vec![BotKind::Eager],
            ..GameOptions::default()
        };
        let generals = self.examined_generals();
        let mut tables = self.general_tables(&generals, &defaults);
        tables.extend(self.skill_tables(&generals, &defaults));
        tables.extend(self.deck_tables(&defaults));
        tables.extend(self.card_tables(&defaults));
        tables.extend(self.mode_tables(&defaults));
        tables.extend(self.option_tables(&defaults));
        tables.extend(self.entrant_tables(&generals, &defaults));
        tables
    }

    /// Whether the examined packs define something, or change it with their data or their script.
    pub(super) fn touches(&self, kind: DefinitionKind, id: Name, script: Option<ScriptId>) -> bool {
        let content = &self.program.book.content;
        content.is_written_by(&self.packs, kind, id)
            || script.is_some_and(|script| self.examines(script))
    }

    fn touches_skill(&self, id: Name) -> bool {
        let script = self.program.book.skills.get(id).copied();
        self.touches(DefinitionKind::Skill, id, script)
    }

    /// The generals that the examined packs touch, or that have a skill that they touch.
    fn examined_generals(&self) -> Vec<Name> {
        let book = &self.program.book;
        let mut generals = Vec::new();
        for (id, _) in book.content.generals.iter() {
            let mut skills = book.skills_of(id).iter();
            if self.touches(DefinitionKind::General, id, None)
                || skills.any(|skill| self.touches_skill(*skill))
            {
                generals.push(id);
            }
        }
        generals
    }

    fn general_tables(&self, generals: &[Name], defaults: &GameOptions) -> Vec<TrialTable> {
        let book = &self.program.book;
        let mut tables = Vec::new();
        for group in generals.chunks(defaults.players) {
            let short_ids = group.iter().map(|id| book.content.generals.short_id(*id));
            let mut table = TrialTable::new(GameOptions {
                generals: short_ids.map(|id| id.to_string()).collect(),
                ..defaults.clone()
            });
            for general in group {
                table.subjects.extend(book.skills_of(*general));
            }
            tables.push(table);
        }
        tables
    }

    /// Tables for the skills that none of `generals` has.
    fn skill_tables(&self, generals: &[Name], defaults: &GameOptions) -> Vec<TrialTable> {
        let book = &self.program.book;
        let mut of_generals: FxHashSet<Name> = FxHashSet::default();
        for general in generals {
            of_generals.extend(book.skills_of(*general));
        }
        let mut skills = Vec::new();
        for (id, script) in book.skills.iter() {
            let is_skill = book.script(*script).kind == ScriptKind::Skill;
            let can_run = is_skill && !book.is_draft(id);
            if can_run && !of_generals.contains(&id) && self.touches_skill(id) {
                skills.push(id);
            }
        }
        let mut tables = Vec::new();
        for group in skills.chunks(SKILLS_PER_TABLE.min(defaults.players)) {
            let mut table = TrialTable::new(defaults.clone());
            table.skills = group.to_vec();
            table.subjects = group.to_vec();
            tables.push(table);
        }
        tables
    }

    /// A table for each deck, with fewer players if the deck is small.
    fn deck_tables(&self, defaults: &GameOptions) -> Vec<TrialTable> {
        let decks = &self.program.book.content.decks;
        let mut tables = Vec::new();
        for (id, deck) in decks.iter() {
            if !self.touches(DefinitionKind::Deck, id, None) {
                continue;
            }
            let has_enough_cards =
                |players: &usize| GameSetup::cards_needed(*players) <= deck.cards.len();
            if let Some(players) = (2..=defaults.players).rfind(has_enough_cards) {
                tables.push(TrialTable::new(GameOptions {
                    players,
                    deck: decks.short_id(id).to_string(),
                    ..defaults.clone()
                }));
            }
        }
        tables
    }

    fn card_tables(&self, defaults: &GameOptions) -> Vec<TrialTable> {
        let book = &self.program.book;
        let mut cards = Vec::new();
        for (id, _) in book.content.cards.iter() {
            let script = book.skills.get(id).copied().or(book.card_rules(id).script);
            if self.touches(DefinitionKind::Card, id, script) {
                cards.push(id);
            }
        }
        let mut tables = Vec::new();
        for group in cards.chunks(CARDS_PER_TABLE) {
            let mut table = TrialTable::new(defaults.clone());
            table.cards = group.to_vec();
            table.subjects = group.to_vec();
            tables.push(table);
        }
        tables
    }
}
