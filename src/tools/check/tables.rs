//! The tables at which a mod is tried, so that each of its generals, skills, cards, decks, modes
//! and options is played.

use rustc_hash::FxHashSet;

use super::mod_check::ModCheck;
use crate::base::{Keyword, Name};
use crate::engine::bot::BotKind;
use crate::engine::content::{DefinitionKind, Face, OptionKind, OptionValue, Suit, TableOption};
use crate::engine::options::{GameOptions, SimOptions, TableRequest};
use crate::engine::rules::{GameSetup, Rulebook, ScriptId, ScriptKind};
use crate::engine::state::Opening;

const DEFAULT_PLAYERS: usize = 5;
/// Few enough that each of them gets to be used in a short game.
const SKILLS_PER_TABLE: usize = 4;
const CARDS_PER_TABLE: usize = 8;
/// At a mixed table, one seat in this many is kept for a general of the base pack.
const SEATS_PER_BASE_GENERAL: usize = 3;
/// The base pack's generals are taken this far apart, so that a table gets a spread of them.
const BASE_GENERAL_STRIDE: usize = 7;
const RANKS: usize = 13;
/// The ranks of added cards are this far apart. It shares no factor with [`RANKS`], so every rank
/// comes up.
const RANK_STRIDE: usize = 3;

/// A table that is played once in each lap. A lap is one pass through all the tables.
#[derive(Clone)]
pub(super) struct TrialTable {
    pub options: SimOptions,
    /// Skills that are dealt round the seats, in place of their generals' own.
    skills: Vec<Name>,
    /// Kinds of card that are added to the deck, one in each suit.
    cards: Vec<Name>,
    /// The skills, cards, modes and options that the table is there to try, by title.
    pub subjects: Vec<Name>,
}

impl TrialTable {
    fn new(game_options: GameOptions) -> TrialTable {
        TrialTable {
            options: SimOptions {
                table: game_options,
                ..SimOptions::default()
            },
            skills: Vec::new(),
            cards: Vec::new(),
            subjects: Vec::new(),
        }
    }

    /// Whether the options of `sgs sim` can describe it.
    pub fn is_plain(&self) -> bool {
        self.skills.is_empty() && self.cards.is_empty()
    }

    /// The table as it is in one lap. In odd laps, a mod's generals meet those of the base pack.
    pub fn in_lap(&self, book: &Rulebook, lap: usize) -> TrialTable {
        let mut table = self.clone();
        let game_options = &mut table.options.table;
        if lap % 2 == 1 && !game_options.generals.is_empty() {
            mix_in_base_generals(game_options, book, lap);
        }
        table
    }

    /// The setup of a game at this table, or nothing if its options are refused.
    pub fn setup(&self, book: &Rulebook, lap: usize) -> Option<GameSetup> {
        let mut setup = self.options.table.resolve(book).ok()?;
        for (seat, skill) in setup.seats.iter_mut().zip(self.skills.iter().cycle()) {
            seat.skills = Some(vec![*skill]);
        }
        let mut rank_offset = lap * RANK_STRIDE;
        for &kind in &self.cards {
            for &suit in Suit::ALL {
                setup.cards.push(Face {
                    kind,
                    suit: Some(suit),
                    rank: Some((rank_offset % RANKS + 1) as u8),
                });
                rank_offset += RANK_STRIDE;
            }
        }
        // Odd laps have the bots pick a mode's generals, as they do at a real table.
        if lap % 2 == 1 && self.subjects.contains(&setup.mode) {
            setup.opening = Opening::Chosen;
        }
        Some(setup)
    }
}

/// Gives some seats to generals of the base pack. Who leaves and who comes changes with the lap.
fn mix_in_base_generals(options: &mut GameOptions, book: &Rulebook, lap: usize) {
    let players = options.players;
    let generals = &mut options.generals;
    let rotation = lap / 2 % generals.len();
    generals.rotate_left(rotation);
    generals.truncate(players - players / SEATS_PER_BASE_GENERAL);

    let catalog = &book.content.generals;
    let base_pack = book.content.packs.first().map(|pack| pack.id);
    let base_generals: Vec<Name> = catalog
        .iter()
        .filter(|(id, general)| id.pack() == base_pack && !general.hidden)
        .map(|(id, _)| catalog.short_id(id))
        .collect();
    if base_generals.is_empty() {
        return;
    }
    let mut index = lap * players;
    while generals.len() < players {
        generals.push(base_generals[index % base_generals.len()].to_string());
        index += BASE_GENERAL_STRIDE;
    }
}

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
        tables
    }

    /// Whether the examined packs define something, or change it with their data or their script.
    fn touches(&self, kind: DefinitionKind, id: Name, script: Option<ScriptId>) -> bool {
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

    /// For each mode its own table, and that table with each value of each option that it offers.
    fn mode_tables(&self, defaults: &GameOptions) -> Vec<TrialTable> {
        let book = &self.program.book;
        let mut tables = Vec::new();
        for (mode, rules) in book.modes.iter() {
            if !self.touches(DefinitionKind::Mode, mode, Some(rules.script)) {
                continue;
            }
            tables.push(self.table_of_mode(mode, None, defaults));
            for option in book.content.options_of(mode) {
                // An option that every mode offers is tried with this one only if it is the mod's.
                if option.modes.is_some() || self.touches_option(option) {
                    for value in values_to_try(option) {
                        tables.push(self.table_of_mode(mode, Some((option.id, value)), defaults));
                    }
                }
            }
        }
        tables
    }

    /// Tables for the options, in the first mode that offers each and has no tables yet.
    fn option_tables(&self, defaults: &GameOptions) -> Vec<TrialTable> {
        let book = &self.program.book;
        let mut tables = Vec::new();
        for (id, option) in book.content.options.iter() {
            let mut modes = book.modes.iter();
            let untried = modes.find(|(mode, rules)| {
                option.is_offered_by(*mode)
                    && !self.touches(DefinitionKind::Mode, *mode, Some(rules.script))
            });
            if self.touches_option(option)
                && let Some((mode, _)) = untried
            {
                let mut values = values_to_try(option);
                if option.default.is_on() {
                    values.push(option.default);
                }
                for value in values {
                    tables.push(self.table_of_mode(mode, Some((id, value)), defaults));
                }
            }
        }
        tables
    }

    fn touches_option(&self, option: &TableOption) -> bool {
        let rules = self.program.book.options.get(option.id);
        self.touches(
            DefinitionKind::TableOption,
            option.id,
            rules.map(|rules| rules.script),
        )
    }

    /// It has the mode's own size unless another was asked for, and then the nearest that is allowed.
    fn table_of_mode(
        &self,
        mode: Name,
        option: Option<(Name, OptionValue)>,
        defaults: &GameOptions,
    ) -> TrialTable {
        let book = &self.program.book;
        let info = book.mode(mode);
        let wanted_size = self
            .players
            .or(info.table.players)
            .unwrap_or(defaults.players);
        let sizes = info.tables.keys().copied();
        let nearest_size = sizes.min_by_key(|size| size.abs_diff(wanted_size));
        let mut request = TableRequest {
            table: GameOptions {
                players: nearest_size.unwrap_or(wanted_size),
                mode: book.modes.short_id(mode).to_string(),
                ..defaults.clone()
            },
            gives_players: true,
            gives_deck: false,
        };
        let mut subjects = vec![mode];
        if let Some((id, value)) = option {
            request
                .table
                .options
                .insert(id.to_string(), value.to_json());
            subjects.push(id);
        }
        let mut table = TrialTable::new(request.complete(book).unwrap_or(request.table));
        table.subjects = subjects;
        table
    }
}

/// Each value but the default. Of a range, only its ends.
fn values_to_try(option: &TableOption) -> Vec<OptionValue> {
    let mut values = match &option.kind {
        OptionKind::Flag => vec![OptionValue::Flag(false), OptionValue::Flag(true)],
        OptionKind::Number { min, max } => {
            vec![OptionValue::Number(*min), OptionValue::Number(*max)]
        }
        OptionKind::Choice(choices) => choices
            .iter()
            .map(|choice| OptionValue::Choice(choice.id))
            .collect(),
    };
    values.retain(|value| *value != option.default);
    values
}
