//! The counts of a run. Adding games and merging tallies give the same result in any order.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{GameResult, SimProblems};
use crate::base::Name;
use crate::engine::bot::BotKind;
use crate::engine::rules::{GameSetup, Rulebook, Usage};
use crate::engine::state::Ending;
use crate::tools::report::{RunDigest, WinCount};

/// Ids are as output shows them: bare wherever that is unique.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub games: u64,
    pub turns: u64,
    pub draws: u64,
    pub errors: u64,
    pub digest: RunDigest,
    /// The games that each side won.
    pub sides: BTreeMap<Name, u64>,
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
pub struct SkillUses {
    pub offered: u64,
    pub used: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CardUses {
    pub used: u64,
}

/// Saturates, because saved files may hold any number.
fn add(total: &mut u64, more: u64) {
    *total = total.saturating_add(more);
}

pub(super) fn merge_maps<K: Ord, V: Default>(
    into: &mut BTreeMap<K, V>,
    from: BTreeMap<K, V>,
    merge: fn(&mut V, V),
) {
    from.into_iter()
        .for_each(|(key, value)| merge(into.entry(key).or_default(), value));
}

pub(super) fn merge_seats(into: &mut Vec<WinCount>, from: Vec<WinCount>) {
    into.resize(into.len().max(from.len()), WinCount::default());
    into.iter_mut()
        .zip(from)
        .for_each(|(seat, record)| seat.merge(record));
}

impl Tally {
    /// Zeros for everything in play, so that what never happens shows too.
    pub fn new(setup: &GameSetup, book: &Rulebook) -> Tally {
        let (content, mode) = (&book.content, book.mode(setup.mode));
        let roles = || {
            mode.tables
                .get(&setup.seats.len())
                .into_iter()
                .flatten()
                .filter_map(|role| mode.role(*role))
        };
        let kinds = || setup.cards.iter().map(|face| face.kind);
        let skills = setup
            .general_pool
            .iter()
            .flat_map(|general| book.skills_of(*general))
            .copied();
        let skills = skills.filter(|skill| !setup.banned_skills.contains(skill));
        let skills = skills.chain(kinds().filter(|kind| book.skills.get(*kind).is_some()));
        Tally {
            sides: roles().map(|role| (role.side, 0)).collect(),
            roles: roles().map(|role| (role.id, WinCount::default())).collect(),
            generals: setup
                .general_pool
                .iter()
                .map(|id| (content.generals.short_id(*id), WinCount::default()))
                .collect(),
            skills: skills
                .map(|id| (book.skills.short_id(id), SkillUses::default()))
                .collect(),
            cards: kinds()
                .map(|id| (content.cards.short_id(id), CardUses::default()))
                .collect(),
            seats: vec![WinCount::default(); setup.seats.len()],
            ..Tally::default()
        }
    }

    pub fn add_game(&mut self, seed: u64, played: GameResult, mode: Name, book: &Rulebook) {
        self.games += 1;
        self.turns += u64::from(played.turns);
        self.errors += played.problems.len() as u64;
        self.problems.merge(played.problems);
        self.digest.add_game(seed, played.digest);
        self.draws += u64::from(!played.players.iter().any(|player| player.won));
        if let Some(ending) = played.ending {
            *self.endings.entry(ending).or_default() += 1;
            self.add_length(Length {
                rounds: played.rounds,
                games: 1,
            });
        }
        let mut sides = Vec::new();
        for player in &played.players {
            if let Some(general) = player.general {
                self.generals
                    .entry(book.content.generals.short_id(general))
                    .or_default()
                    .add(player.won);
            }
            if let Some(role) = book.role(mode, player.role) {
                self.roles.entry(role.id).or_default().add(player.won);
                if player.won && !sides.contains(&role.side) {
                    sides.push(role.side);
                    *self.sides.entry(role.side).or_default() += 1;
                }
            }
            self.bots.entry(player.bot).or_default().add(player.won);
            self.seats[player.position].add(player.won);
        }
    }

    fn add_length(&mut self, length: Length) {
        match self
            .lengths
            .binary_search_by_key(&length.rounds, |known| known.rounds)
        {
            Ok(index) => add(&mut self.lengths[index].games, length.games),
            Err(index) => self.lengths.insert(index, length),
        }
    }

    /// A skill's delayed effects are part of the use that armed them, so they aren't counted again.
    pub fn add_usage(&mut self, usage: &Usage, book: &Rulebook) {
        for (id, script) in book.skills.iter() {
            let (offered, used) = (
                usage.offered[script.0 as usize],
                usage.used[script.0 as usize],
            );
            if offered + used > 0 {
                let uses = self.skills.entry(book.skills.short_id(id)).or_default();
                *uses = SkillUses {
                    offered: uses.offered + offered,
                    used: uses.used + used,
                };
            }
        }
        let cards = &book.content.cards;
        for ((id, _), used) in cards
            .iter()
            .zip(&usage.cards)
            .filter(|(_, used)| **used > 0)
        {
            self.cards.entry(cards.short_id(id)).or_default().used += used;
        }
    }

    pub fn merge(&mut self, other: Tally) {
        add(&mut self.games, other.games);
        add(&mut self.turns, other.turns);
        add(&mut self.draws, other.draws);
        add(&mut self.errors, other.errors);
        self.digest.merge(other.digest);
        merge_maps(&mut self.sides, other.sides, add);
        merge_maps(&mut self.generals, other.generals, WinCount::merge);
        merge_maps(&mut self.bots, other.bots, WinCount::merge);
        merge_maps(&mut self.skills, other.skills, |uses, more| {
            add(&mut uses.offered, more.offered);
            add(&mut uses.used, more.used);
        });
        merge_maps(&mut self.cards, other.cards, |uses, more| {
            add(&mut uses.used, more.used)
        });
        merge_maps(&mut self.roles, other.roles, WinCount::merge);
        merge_seats(&mut self.seats, other.seats);
        other
            .lengths
            .into_iter()
            .for_each(|length| self.add_length(length));
        merge_maps(&mut self.endings, other.endings, add);
        self.problems.merge(other.problems.0);
    }

    /// Whether a run could have counted this.
    pub fn is_possible(&self) -> bool {
        let mut records = self
            .generals
            .values()
            .chain(self.bots.values())
            .chain(self.roles.values())
            .chain(&self.seats);
        let mut game_counts = self
            .sides
            .values()
            .chain(self.endings.values())
            .chain([&self.draws]);
        records.all(|record| record.is_possible())
            && game_counts.all(|games| *games <= self.games)
            && self.lengths.is_sorted_by(|a, b| a.rounds < b.rounds)
            && self
                .lengths
                .iter()
                .map(|length| u128::from(length.games))
                .sum::<u128>()
                <= self.games.into()
    }
}
