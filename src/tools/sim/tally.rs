//! The counts of a run. Adding games and merging tallies give the same result in any order.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::runner::PlayerResult;
use super::skill_uses::SkillUses;
use super::{GameResult, SimProblems};
use crate::base::Name;
use crate::engine::bot::BotKind;
use crate::engine::rules::{GameSetup, Rulebook, Usage};
use crate::engine::state::Ending;
use crate::tools::report::{RunDigest, WinCount};

/// Ids are written as the output shows them, which is without the pack wherever that is unique.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub games: u64,
    pub turns: u64,
    pub draws: u64,
    pub errors: u64,
    pub digest: RunDigest,
    /// How many games each side won.
    pub sides: BTreeMap<Name, u64>,
    /// A general counts for each player who fielded it, as main, deputy or substitute.
    pub generals: BTreeMap<Name, WinCount>,
    pub bots: BTreeMap<BotKind, WinCount>,
    pub skills: BTreeMap<Name, SkillUses>,
    pub cards: BTreeMap<Name, CardUses>,
    pub roles: BTreeMap<Name, WinCount>,
    /// In turn order, from the player who starts.
    pub seats: Vec<WinCount>,
    /// Shortest first.
    pub lengths: Vec<Length>,
    pub endings: BTreeMap<Ending, u64>,
    pub problems: SimProblems,
}

/// How many games lasted this many rounds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Length {
    pub rounds: u32,
    pub games: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CardUses {
    pub used: u64,
}

impl CardUses {
    fn merge(&mut self, other: CardUses) {
        add_count(&mut self.used, other.used);
    }
}

/// It saturates, because a saved file may hold any number.
pub(super) fn add_count(total: &mut u64, more: u64) {
    *total = total.saturating_add(more);
}

pub(super) fn merge_maps<K: Ord, V: Default>(
    totals: &mut BTreeMap<K, V>,
    more: BTreeMap<K, V>,
    merge: fn(&mut V, V),
) {
    for (key, value) in more {
        merge(totals.entry(key).or_default(), value);
    }
}

pub(super) fn merge_seats(totals: &mut Vec<WinCount>, more: Vec<WinCount>) {
    if totals.len() < more.len() {
        totals.resize(more.len(), WinCount::default());
    }
    for (total, count) in totals.iter_mut().zip(more) {
        total.merge(count);
    }
}

impl Tally {
    /// Starts with a zero for everything in play, so that what never happens is listed too.
    pub fn new(setup: &GameSetup, book: &Rulebook) -> Tally {
        let mut tally = Tally {
            seats: vec![WinCount::default(); setup.seats.len()],
            ..Tally::default()
        };
        tally.list_roles(setup, book);
        tally.list_kingdoms(setup, book);
        tally.list_generals(setup, book);
        tally.list_cards(setup, book);
        tally
    }

    fn list_roles(&mut self, setup: &GameSetup, book: &Rulebook) {
        let mode = book.mode(setup.mode);
        let Some(role_ids) = mode.tables.get(&setup.seats.len()) else {
            return;
        };
        for role in role_ids.iter().filter_map(|id| mode.role(*id)) {
            self.sides.insert(role.side, 0);
            self.roles.insert(role.id, WinCount::default());
        }
    }

    /// Those that are sides in this mode.
    fn list_kingdoms(&mut self, setup: &GameSetup, book: &Rulebook) {
        let mode = book.mode(setup.mode);
        if !mode.kingdom_sides {
            return;
        }
        let content = &book.content;
        let generals = setup.general_pool.iter();
        for general in generals.filter_map(|id| content.generals.get(*id)) {
            for kingdom in content.kingdom_choices(&general.kingdoms) {
                self.sides.insert(kingdom, 0);
            }
        }
        for &kingdom in &mode.lone_kingdoms {
            self.sides.insert(kingdom, 0);
        }
    }

    fn list_generals(&mut self, setup: &GameSetup, book: &Rulebook) {
        for &general in &setup.general_pool {
            let id = book.content.generals.short_id(general);
            self.generals.insert(id, WinCount::default());
            for skill in book.working_skills_of(general) {
                if !setup.banned_skills.contains(&skill) {
                    self.list_skill(skill, book);
                }
            }
        }
    }

    fn list_cards(&mut self, setup: &GameSetup, book: &Rulebook) {
        for face in &setup.cards {
            let id = book.content.cards.short_id(face.kind);
            self.cards.insert(id, CardUses::default());
            // A piece of equipment may have a skill, which has the card's id.
            if book.skills.get(face.kind).is_some() && !book.is_standalone_skill(face.kind) {
                self.list_skill(face.kind, book);
            }
        }
    }

    fn list_skill(&mut self, skill: Name, book: &Rulebook) {
        let id = book.skills.short_id(skill);
        self.skills.insert(id, SkillUses::default());
    }

    pub fn add_game(&mut self, seed: u64, result: GameResult, mode: Name, book: &Rulebook) {
        self.games += 1;
        self.turns += u64::from(result.turns);
        self.errors += result.problems.len() as u64;
        self.problems.merge(result.problems);
        self.digest.add_game(seed, result.digest);
        if !result.players.iter().any(|player| player.won) {
            self.draws += 1;
        }
        if let Some(ending) = result.ending {
            *self.endings.entry(ending).or_default() += 1;
            self.add_length(Length {
                rounds: result.rounds,
                games: 1,
            });
        }
        self.add_players(&result.players, mode, book);
    }

    fn add_players(&mut self, players: &[PlayerResult], mode: Name, book: &Rulebook) {
        let mut winning_sides = Vec::new();
        for player in players {
            for general in player.lineup.generals() {
                let id = book.content.generals.short_id(general);
                self.generals.entry(id).or_default().add(player.won);
            }
            if let Some(role) = book.role(mode, player.role) {
                self.roles.entry(role.id).or_default().add(player.won);
            }
            if let Some(side) = player.side {
                self.sides.entry(side).or_default();
                if player.won && !winning_sides.contains(&side) {
                    winning_sides.push(side);
                }
            }
            self.bots.entry(player.bot).or_default().add(player.won);
            self.seats[player.lineup.position].add(player.won);
        }
        for side in winning_sides {
            *self.sides.entry(side).or_default() += 1;
        }
    }

    fn add_length(&mut self, length: Length) {
        let lengths = &mut self.lengths;
        match lengths.binary_search_by_key(&length.rounds, |known| known.rounds) {
            Ok(index) => add_count(&mut lengths[index].games, length.games),
            Err(index) => lengths.insert(index, length),
        }
    }

    /// Adds the uses of skills and cards. A skill that isn't listed yet is left out if it never
    /// came up.
    pub fn add_usage(&mut self, usage: &Usage, book: &Rulebook) {
        for (id, script) in book.skills.iter() {
            let id = book.skills.short_id(id);
            let uses = SkillUses::new(*script, usage, book);
            if !uses.is_zero() || self.skills.contains_key(&id) {
                self.skills.entry(id).or_default().merge(uses);
            }
        }
        let cards = &book.content.cards;
        for ((id, _), &used) in cards.iter().zip(&usage.cards) {
            if used > 0 {
                self.cards.entry(cards.short_id(id)).or_default().used += used;
            }
        }
    }

    pub fn merge(&mut self, other: Tally) {
        add_count(&mut self.games, other.games);
        add_count(&mut self.turns, other.turns);
        add_count(&mut self.draws, other.draws);
        add_count(&mut self.errors, other.errors);
        self.digest.merge(other.digest);
        merge_maps(&mut self.sides, other.sides, add_count);
        merge_maps(&mut self.generals, other.generals, WinCount::merge);
        merge_maps(&mut self.bots, other.bots, WinCount::merge);
        merge_maps(&mut self.skills, other.skills, SkillUses::merge);
        merge_maps(&mut self.cards, other.cards, CardUses::merge);
        merge_maps(&mut self.roles, other.roles, WinCount::merge);
        merge_seats(&mut self.seats, other.seats);
        for length in other.lengths {
            self.add_length(length);
        }
        merge_maps(&mut self.endings, other.endings, add_count);
        self.problems.merge(other.problems.0);
    }

    /// Whether a run could have counted this, which a file that was edited may fail.
    pub fn is_possible(&self) -> bool {
        let mut win_counts = self
            .generals
            .values()
            .chain(self.bots.values())
            .chain(self.roles.values())
            .chain(&self.seats);
        let mut game_counts = self.sides.values().chain(self.endings.values());
        let finished_games: u128 = self
            .lengths
            .iter()
            .map(|length| u128::from(length.games))
            .sum();

        win_counts.all(|count| count.is_possible())
            && game_counts.all(|games| *games <= self.games)
            && self.draws <= self.games
            && self.lengths.is_sorted_by(|a, b| a.rounds < b.rounds)
            && finished_games <= u128::from(self.games)
    }
}
