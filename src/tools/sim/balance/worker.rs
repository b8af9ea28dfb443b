//! The games that a balance experiment plays for each seed, and what it counts in them.

use std::collections::BTreeMap;

use super::{Arm, Experiment};
use crate::base::{Name, Random, Seat};
use crate::engine::options::{CAST_STREAM, DEAL_STREAM};
use crate::engine::rules::{GameSetup, SeatSetup};
use crate::tools::report::{Paired, WinCount, Worker};
use crate::tools::sim::tally::{merge_maps, merge_seats};
use crate::tools::sim::{GameResult, GameRunner, SimProblems, Simulation};

#[derive(Clone, Copy, Default)]
pub(super) struct ArmCounts {
    pub record: WinCount,
    pub turns: u64,
    pub changed: u64,
    /// The general's result less this arm's.
    pub lead: Paired,
}

#[derive(Default)]
pub(super) struct Counts {
    pub own: ArmCounts,
    pub roles: BTreeMap<Name, WinCount>,
    pub seats: Vec<WinCount>,
    pub arms: Vec<ArmCounts>,
    /// Other generals in the general's seat, and in any seat.
    pub stand_ins: WinCount,
    pub field: BTreeMap<Name, WinCount>,
    pub games: u64,
    pub errors: u64,
    pub problems: SimProblems,
}

impl ArmCounts {
    fn merge(&mut self, other: ArmCounts) {
        self.record.merge(other.record);
        self.lead.merge(other.lead);
        self.turns += other.turns;
        self.changed += other.changed;
    }
}

impl Counts {
    pub fn merge(mut self, other: Counts) -> Counts {
        self.own.merge(other.own);
        merge_maps(&mut self.roles, other.roles, WinCount::merge);
        merge_seats(&mut self.seats, other.seats);
        self.arms
            .iter_mut()
            .zip(other.arms)
            .for_each(|(arm, more)| arm.merge(more));
        self.stand_ins.merge(other.stand_ins);
        merge_maps(&mut self.field, other.field, WinCount::merge);
        self.games += other.games;
        self.errors += other.errors;
        self.problems.merge(other.problems.0);
        self
    }
}

/// One thread's games.
pub(super) struct Trials<'a> {
    pub experiment: &'a Experiment<'a>,
    pub arms: &'a [Arm<'a>],
    pub others: &'a [Name],
    /// How many tables the other generals fill for each seed.
    pub tables: usize,
    pub runners: Vec<GameRunner<'a>>,
    pub counts: Counts,
}

impl Trials<'_> {
    /// Goes through the table's roles in turn, so that each comes up exactly as often as it is dealt.
    fn seat_for(&self, seed: u64) -> usize {
        let Simulation { program, setup, .. } = self.experiment.simulation;
        let state = setup.deal(&program.book, Random::new(seed, DEAL_STREAM));
        let mut seats: Vec<Seat> = state.seats().collect();
        seats.sort_by_key(|seat| state.player(*seat).role);
        // The bots turn with the seed too, and the extra step each lap keeps the two from turning together.
        let players = seats.len() as u64;
        seats[((seed % players + seed / players) % players) as usize].index()
    }

    fn play_table(
        &mut self,
        content: usize,
        setup: &GameSetup,
        seats: Vec<SeatSetup>,
        seed: u64,
    ) -> GameResult {
        let mut played = self.runners[content].play(
            &GameSetup {
                seats,
                ..setup.clone()
            },
            seed,
        );
        self.counts.games += 1;
        self.counts.errors += played.problems.len() as u64;
        self.counts.problems.merge(played.problems.drain(..));
        played
    }
}

impl Worker for Trials<'_> {
    type Counts = Counts;

    fn play(&mut self, seed: u64) {
        let (general, setup, seat) = (
            self.experiment.general,
            self.experiment.simulation.setup,
            self.seat_for(seed),
        );
        let mut others = self.others.to_vec();
        Random::new(seed, CAST_STREAM).shuffle(&mut others);
        let table = |number: usize| -> Vec<SeatSetup> {
            let generals = others
                .iter()
                .cycle()
                .skip(number * setup.seats.len())
                .take(setup.seats.len());
            generals
                .map(|general| SeatSetup {
                    general: Some(*general),
                    skills: None,
                })
                .collect()
        };
        let first_table_with = |sitter: &SeatSetup| {
            let mut seats = table(0);
            seats[seat] = sitter.clone();
            seats
        };
        let won = |played: &GameResult| played.players.get(seat).is_some_and(|player| player.won);

        let own = self.play_table(
            0,
            setup,
            first_table_with(&SeatSetup {
                general: Some(general),
                skills: None,
            }),
            seed,
        );
        if let Some(player) = own.players.get(seat) {
            player
                .role
                .into_iter()
                .for_each(|role| self.counts.roles.entry(role).or_default().add(player.won));
            self.counts.seats[player.position].add(player.won);
        }
        let count = |counts: &mut ArmCounts, played: &GameResult, lead: i64| {
            counts.record.add(won(played));
            counts.turns += u64::from(played.turns);
            counts.changed += u64::from(played.digest != own.digest);
            counts.lead.add(lead);
        };
        let lead_over = |played: &GameResult| i64::from(won(&own)) - i64::from(won(played));
        for (index, arm) in self.arms.iter().enumerate() {
            let played = self.play_table(arm.content, arm.setup, first_table_with(&arm.seat), seed);
            count(&mut self.counts.arms[index], &played, lead_over(&played));
        }
        let mut lead = 0;
        for number in 0..self.tables {
            let played = self.play_table(0, setup, table(number), seed);
            lead += lead_over(&played);
            self.counts.stand_ins.add(won(&played));
            for player in &played.players {
                player
                    .general
                    .into_iter()
                    .for_each(|id| self.counts.field.entry(id).or_default().add(player.won));
            }
        }
        count(&mut self.counts.own, &own, lead);
    }

    fn finish(self) -> Counts {
        self.counts
    }
}
