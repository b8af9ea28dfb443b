//! The games that a balance experiment plays for each seed.

use super::arm::{Arm, BASE_PROGRAM, seat_of};
use super::counts::{ArmCounts, ExperimentCounts};
use crate::base::{Name, Random, Seat};
use crate::engine::options::{DEAL_STREAM, LINEUP_STREAM};
use crate::engine::rules::{GameSetup, SeatSetup, Usage};
use crate::tools::report::Worker;
use crate::tools::sim::skill_uses::SkillUses;
use crate::tools::sim::{GameResult, GameRunner, SimRun};

/// Plays and counts one thread's games.
pub(super) struct ExperimentWorker<'a> {
    pub simulation: &'a SimRun<'a>,
    pub general: Name,
    pub arms: &'a [Arm<'a>],
    /// The pool without the general.
    pub other_generals: &'a [Name],
    /// The generals that the mode's opening may deal, if that fills the other seats.
    pub drafted_pool: Option<&'a [Name]>,
    /// How many tables the other generals fill for each seed.
    pub field_tables: usize,
    /// One for each of the experiment's programs.
    pub runners: Vec<GameRunner<'a>>,
    pub counts: ExperimentCounts,
    /// What ran in the general's own games.
    pub own_usage: Usage,
}

/// Who sits where in the games of one seed.
struct SeedSeating {
    seed: u64,
    players: usize,
    /// The index of the seat that is measured.
    seat: usize,
    /// The other generals, in the order in which they fill the tables.
    generals: Vec<Name>,
    /// Only the measured seat is filled, and the mode's opening fills the others.
    is_drafted: bool,
}

impl SeedSeating {
    /// One of the tables that the other generals fill. They come round again if there are too few.
    fn field_table(&self, index: usize) -> Vec<SeatSetup> {
        if self.is_drafted {
            let mut seats = vec![SeatSetup::default(); self.players];
            seats[self.seat] = seat_of(self.generals[index % self.generals.len()]);
            return seats;
        }
        self.generals
            .iter()
            .cycle()
            .skip(index * self.players)
            .take(self.players)
            .map(|general| seat_of(*general))
            .collect()
    }

    /// The first of those tables, with another occupant in the measured seat.
    fn first_table_with(&self, occupant: SeatSetup) -> Vec<SeatSetup> {
        let mut seats = self.field_table(0);
        seats[self.seat] = occupant;
        seats
    }

    /// Whether the measured seat won.
    fn won(&self, game: &GameResult) -> bool {
        game.players.get(self.seat).is_some_and(|player| player.won)
    }

    /// The measured seat's wins in `own_game` less those in `other_game`.
    fn lead(&self, own_game: &GameResult, other_game: &GameResult) -> i64 {
        match (self.won(own_game), self.won(other_game)) {
            (true, false) => 1,
            (false, true) => -1,
            _ => 0,
        }
    }

    fn count_game(&self, counts: &mut ArmCounts, game: &GameResult, lead: i64) {
        counts.wins.add(self.won(game));
        counts.turns += u64::from(game.turns);
        counts.lead.add(lead);
    }
}

impl Worker for ExperimentWorker<'_> {
    type Counts = ExperimentCounts;

    fn play(&mut self, seed: u64) {
        let seating = self.seating_for(seed);
        let own_game = self.play_own_game(&seating);
        self.play_arms(&seating, &own_game);
        let lead = self.play_field(&seating, &own_game);
        seating.count_game(&mut self.counts.own, &own_game, lead);
    }

    fn finish(mut self) -> ExperimentCounts {
        let book = &self.simulation.program.book;
        for &skill in book.skills_of(self.general) {
            if let Some(&script) = book.skills.get(skill) {
                let uses = SkillUses::new(script, &self.own_usage, book);
                self.counts.skills.insert(book.skills.short_id(skill), uses);
            }
        }
        self.counts
    }
}

impl ExperimentWorker<'_> {
    fn seating_for(&self, seed: u64) -> SeedSeating {
        let mut generals = self.other_generals.to_vec();
        Random::new(seed, LINEUP_STREAM).shuffle(&mut generals);
        SeedSeating {
            seed,
            players: self.simulation.setup.seats.len(),
            seat: self.measured_seat(seed).index(),
            generals,
            is_drafted: self.drafted_pool.is_some(),
        }
    }

    /// Consecutive seeds go through the table's roles in turn, so that the general has each role
    /// exactly as often as it is dealt.
    fn measured_seat(&self, seed: u64) -> Seat {
        let SimRun { program, setup, .. } = self.simulation;
        let state = setup.deal(&program.book, Random::new(seed, DEAL_STREAM));
        let mut seats_by_role: Vec<Seat> = state.seats().collect();
        seats_by_role.sort_by_key(|seat| state.player(*seat).role);
        // The bots rotate with the seed too. One extra step for each lap keeps the roles from
        // rotating in step with them.
        let players = seats_by_role.len() as u64;
        let laps = seed / players;
        seats_by_role[((seed % players + laps) % players) as usize]
    }

    fn play_own_game(&mut self, seating: &SeedSeating) -> GameResult {
        let seats = seating.first_table_with(seat_of(self.general));
        // What ran in the other games of the last seed is thrown away.
        self.runners[BASE_PROGRAM].game.take_usage();
        let game = self.play_game(BASE_PROGRAM, self.simulation.setup, seats, seating.seed);
        let usage = self.runners[BASE_PROGRAM].game.take_usage();
        self.own_usage.add(&usage, |_| false);
        if let Some(player) = game.players.get(seating.seat) {
            if let Some(role) = player.role {
                self.counts.roles.entry(role).or_default().add(player.won);
            }
            if let Some(deputy) = player.lineup.deputy {
                self.counts
                    .partners
                    .entry(deputy)
                    .or_default()
                    .add(player.won);
            }
            self.counts.seats[player.lineup.position].add(player.won);
        }
        game
    }

    fn play_arms(&mut self, seating: &SeedSeating, own_game: &GameResult) {
        for (index, arm) in self.arms.iter().enumerate() {
            let seats = seating.first_table_with(arm.seat.clone());
            let game = self.play_game(arm.program_index, arm.setup, seats, seating.seed);
            let counts = &mut self.counts.arms[index];
            seating.count_game(counts, &game, seating.lead(own_game, &game));
            if game.digest != own_game.digest {
                counts.changed += 1;
            }
        }
    }

    /// Plays the tables of the other generals, and returns the sum of the general's leads over
    /// those who had its seat.
    fn play_field(&mut self, seating: &SeedSeating, own_game: &GameResult) -> i64 {
        let mut total_lead = 0;
        for index in 0..self.field_tables {
            let seats = seating.field_table(index);
            let game = self.play_game(BASE_PROGRAM, self.simulation.setup, seats, seating.seed);
            total_lead += seating.lead(own_game, &game);
            self.counts.stand_ins.add(seating.won(&game));
            for player in &game.players {
                // Deputies and substitutes win at other rates, so they would upset the rank.
                if let Some(id) = player.lineup.main
                    && id != self.general
                {
                    self.counts.generals.entry(id).or_default().add(player.won);
                }
            }
        }
        total_lead
    }

    /// Plays one game, and moves its problems to the counts.
    fn play_game(
        &mut self,
        program_index: usize,
        setup: &GameSetup,
        seats: Vec<SeatSetup>,
        seed: u64,
    ) -> GameResult {
        let mut setup = GameSetup {
            seats,
            ..setup.clone()
        };
        if let Some(pool) = self.drafted_pool {
            setup.general_pool = pool.to_vec();
        }
        let mut game = self.runners[program_index].play(&setup, seed);
        self.counts.games += 1;
        self.counts.errors += game.problems.len() as u64;
        self.counts.problems.merge(game.problems.drain(..));
        game
    }
}
