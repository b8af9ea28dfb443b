//! How strong one general is. Every comparison replays the same seed with one thing changed in that general's seat.

mod findings;
mod summary;
mod worker;

use std::io;

use super::results::DisplayNames;
use super::saved::{Provenance, Saved};
use super::{GameRunner, Simulation, Tally};
use crate::base::Name;
use crate::base::source::Diagnostic;
use crate::engine::lua::Program;
use crate::engine::options::SimOptions;
use crate::engine::rules::{GameSetup, SeatSetup};
use crate::tools::report::{Batch, WinCount};
pub use findings::BalanceFindings;
use findings::{Comparison, Ranking, WinRate};
use worker::{ArmCounts, Counts, Trials};

/// The rest of the pool fills this many seats for each seed at most, which bounds the cost of a large pool.
const FIELD_SEATS: usize = 32;

pub struct Experiment<'a> {
    pub simulation: Simulation<'a>,
    pub general: Name,
    /// Generals to put in the same seat, for a direct comparison.
    pub rivals: Vec<Name>,
    pub variants: Vec<Variant>,
}

/// The content with one more value set.
pub struct Variant {
    /// `KEY=VALUE`.
    pub assignment: String,
    pub program: Program,
    pub setup: GameSetup,
}

/// One way to fill the general's seat.
struct Arm<'a> {
    kind: ArmKind,
    id: String,
    seat: SeatSetup,
    /// The content to play with: 0, or 1 more than a variant's index.
    content: usize,
    setup: &'a GameSetup,
}

#[derive(Clone, Copy, PartialEq)]
enum ArmKind {
    WithoutSkill,
    Rival,
    Variant,
}

impl Experiment<'_> {
    pub fn check(&self) -> Result<(), Diagnostic> {
        if !self.others().is_empty() {
            return Ok(());
        }
        let general = self.general.bare();
        let message = text!(
            "no general but `{general}` is in play",
            "除 `{general}` 外没有其他武将"
        );
        Err(Diagnostic::error(message).help(text!(
            "add some with --generals or --packs",
            "请用 --generals 或 --packs 添加"
        )))
    }

    pub fn run(&self, batch: &Batch) -> io::Result<BalanceFindings> {
        let Simulation {
            program,
            options,
            setup,
            verify,
            transcript,
            ..
        } = &self.simulation;
        let (arms, others) = (self.arms(), self.others());
        let players = setup.seats.len();
        let tables = others.len().div_ceil(players).min(FIELD_SEATS / players);
        let programs = || {
            std::iter::once(*program).chain(self.variants.iter().map(|variant| &variant.program))
        };
        let no_counts = || Counts {
            arms: vec![ArmCounts::default(); arms.len()],
            seats: vec![WinCount::default(); players],
            ..Counts::default()
        };
        let (seeds, shares) = batch.run(|| Trials {
            experiment: self,
            arms: &arms,
            others: &others,
            tables,
            runners: programs()
                .map(|program| GameRunner::new(program, options, *verify, transcript.clone()))
                .collect(),
            counts: no_counts(),
        })?;
        let counts = shares.into_iter().fold(no_counts(), Counts::merge);
        Ok(self.conclude(
            counts,
            &arms,
            tables,
            self.simulation.provenance(BalanceFindings::FORMAT, seeds),
        ))
    }

    fn others(&self) -> Vec<Name> {
        self.simulation
            .setup
            .general_pool
            .iter()
            .copied()
            .filter(|general| *general != self.general)
            .collect()
    }

    fn arms(&self) -> Vec<Arm<'_>> {
        let (book, setup) = (&self.simulation.program.book, self.simulation.setup);
        let seat = |general, skills| SeatSetup {
            general: Some(general),
            skills,
        };
        let skills = || {
            book.skills_of(self.general)
                .iter()
                .copied()
                .filter(|id| !setup.banned_skills.contains(id))
        };
        let without = skills().map(|skill| {
            let seat = seat(
                self.general,
                Some(skills().filter(|other| *other != skill).collect()),
            );
            Arm {
                kind: ArmKind::WithoutSkill,
                id: book.skills.short_id(skill).to_string(),
                seat,
                content: 0,
                setup,
            }
        });
        let rivals = self.rivals.iter().map(|&rival| {
            let id = book.content.generals.short_id(rival).to_string();
            Arm {
                kind: ArmKind::Rival,
                id,
                seat: seat(rival, None),
                content: 0,
                setup,
            }
        });
        let variants = (1..).zip(&self.variants).map(
            |(
                content,
                Variant {
                    assignment, setup, ..
                },
            )| Arm {
                kind: ArmKind::Variant,
                id: assignment.clone(),
                seat: seat(self.general, None),
                content,
                setup,
            },
        );
        without.chain(rivals).chain(variants).collect()
    }

    fn conclude(
        &self,
        mut counts: Counts,
        arms: &[Arm],
        tables: usize,
        run: Provenance<SimOptions>,
    ) -> BalanceFindings {
        let (book, setup) = (&self.simulation.program.book, self.simulation.setup);
        let compare = |kind: ArmKind| {
            let comparison = |(arm, counts): (&Arm, &ArmCounts)| {
                let (
                    ArmCounts {
                        record,
                        turns,
                        changed,
                        ..
                    },
                    lead,
                ) = (*counts, counts.lead.mean(1));
                let difference = if kind == ArmKind::Variant {
                    lead.negated()
                } else {
                    lead
                }
                .into();
                Comparison {
                    id: arm.id.clone(),
                    result: record.into(),
                    turns,
                    changed,
                    difference,
                }
            };
            arms.iter()
                .zip(&counts.arms)
                .filter(|(arm, _)| arm.kind == kind)
                .map(comparison)
                .collect()
        };
        let rank = Ranking::among(counts.own.record, counts.field.values());
        counts.field.insert(self.general, counts.own.record);
        let (generals, seeds) = (&book.content.generals, counts.own.record.games);
        let standing = |record: WinCount| WinRate {
            record,
            win_rate: record.rate_over(seeds),
        };
        let general_pool = [&setup.general_pool[..], &self.rivals, &[self.general]].concat();
        let in_play = Tally::new(
            &GameSetup {
                general_pool,
                ..setup.clone()
            },
            book,
        );
        BalanceFindings {
            general: generals.short_id(self.general),
            result: counts.own.record.into(),
            turns: counts.own.turns,
            rank,
            field: standing(counts.stand_ins),
            advantage: counts.own.lead.mean(tables).into(),
            skills: compare(ArmKind::WithoutSkill),
            against: compare(ArmKind::Rival),
            sweep: compare(ArmKind::Variant),
            generals: counts
                .field
                .into_iter()
                .map(|(id, record)| (generals.short_id(id), standing(record)))
                .collect(),
            roles: counts
                .roles
                .into_iter()
                .map(|(id, record)| (id, record.into()))
                .collect(),
            seats: counts.seats.into_iter().map(WinRate::from).collect(),
            total_games: counts.games,
            errors: counts.errors,
            problems: counts.problems,
            run,
            names: DisplayNames::new(&in_play, setup.mode, book),
        }
    }
}
