//! Sets up a balance experiment, runs it, and turns its counts into findings.

use std::collections::BTreeMap;
use std::io;

use super::arm::{Arm, ArmKind, BASE_PROGRAM, seat_of};
use super::counts::{ArmCounts, ExperimentCounts};
use super::findings::{BalanceFindings, Comparison, Ranking};
use super::partners::Partners;
use super::win_rate::WinRate;
use super::worker::ExperimentWorker;
use crate::base::Name;
use crate::base::source::Diagnostic;
use crate::engine::lua::Program;
use crate::engine::rules::{GameSetup, SeatSetup, Usage};
use crate::tools::report::{Batch, SeedRange};
use crate::tools::sim::display_names::DisplayNames;
use crate::tools::sim::saved::SavedResults;
use crate::tools::sim::{GameRunner, SimRun, Tally};

/// The rest of the pool fills at most this many seats for each seed, which bounds the cost of a
/// large pool.
const MAX_FIELD_SEATS: usize = 32;
/// An arm plays one game for each seed, so it can't differ from the general by more wins than that.
const GAMES_PER_ARM: usize = 1;

pub struct Experiment<'a> {
    pub simulation: SimRun<'a>,
    /// The general that is measured.
    pub general: Name,
    /// Generals to put in the same seat, for a direct comparison.
    pub rivals: Vec<Name>,
    pub variants: Vec<Variant>,
}

/// The content with one more value set.
pub struct Variant {
    /// The value that is set, as `KEY=VALUE`.
    pub assignment: String,
    pub program: Program,
    pub setup: GameSetup,
}

impl Experiment<'_> {
    /// Fails if there is nobody for the general to play against.
    pub fn check(&self) -> Result<(), Diagnostic> {
        if !self.other_generals().is_empty() {
            return Ok(());
        }
        let general = self.general.bare();
        let message = text!(
            "no general but `{general}` is in play",
            "除 `{general}` 外没有其他武将"
        );
        let help = text!(
            "add some with --generals or --packs",
            "请用 --generals 或 --packs 添加"
        );
        Err(Diagnostic::error(message).help(help))
    }

    /// A general is seated even if the mode would never deal it, but its numbers may then mean
    /// something else.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let SimRun { program, setup, .. } = self.simulation;
        let content = &program.book.content;
        let mode = setup.mode.bare();
        let entrants = program.book.mode(setup.mode).table.entrants.as_ref();
        let mut warnings = Vec::new();
        for &general in self.rivals.iter().chain([&self.general]) {
            let id = general.bare();
            let pack = general.pack().unwrap_or(general);
            if let Some(entrants) = entrants
                && !entrants.generals.contains_key(&general)
            {
                let key = &entrants.key;
                warnings.push(Diagnostic::warning(text!(
                    "`{id}` has no `{key}`, so the mode `{mode}` would never deal it",
                    "`{id}` 没有 `{key}`，模式 `{mode}` 实际不会发放该武将"
                )));
            } else if let Some(owner) = content.mode_that_withholds(pack, setup.mode) {
                let owner = owner.bare();
                let message = text!(
                    "`{id}` is made for the mode `{owner}`, and not for `{mode}`",
                    "`{id}` 是为模式 `{owner}` 设计的，而不是 `{mode}`"
                );
                let help = text!("use `--mode {owner}`", "请使用 `--mode {owner}`");
                warnings.push(Diagnostic::warning(message).help(help));
            }
        }
        warnings
    }

    pub fn run(&self, batch: &Batch) -> io::Result<BalanceFindings> {
        let arms = self.arms();
        let other_generals = self.other_generals();
        let drafted_pool = self.drafted_pool();
        let players = self.simulation.setup.seats.len();
        let (seeds, thread_counts) = batch.run(|| ExperimentWorker {
            simulation: &self.simulation,
            general: self.general,
            arms: &arms,
            other_generals: &other_generals,
            drafted_pool: drafted_pool.as_deref(),
            field_tables: self.field_tables(),
            runners: self.runners(),
            own_usage: Usage::new(&self.simulation.program.book),
            counts: ExperimentCounts::new(arms.len(), players),
        })?;
        let mut counts = ExperimentCounts::new(arms.len(), players);
        for more in thread_counts {
            counts.merge(more);
        }
        Ok(self.findings(counts, &arms, seeds))
    }

    fn other_generals(&self) -> Vec<Name> {
        let mut generals = self.simulation.setup.general_pool.clone();
        generals.retain(|general| *general != self.general);
        generals
    }

    /// `None` if the mode deals evenly, so that the experiment fills every seat itself. The rivals
    /// are left out, or each would change the draft of the games in which it is seated.
    fn drafted_pool(&self) -> Option<Vec<Name>> {
        let SimRun { program, setup, .. } = self.simulation;
        if setup.deals_evenly(&program.book) {
            return None;
        }
        let mut pool = self.other_generals();
        if pool.iter().any(|general| !self.rivals.contains(general)) {
            pool.retain(|general| !self.rivals.contains(general));
        }
        Some(pool)
    }

    /// How many tables the other generals fill for each seed.
    fn field_tables(&self) -> usize {
        let players = self.simulation.setup.seats.len();
        let tables_for_all = self.other_generals().len().div_ceil(players);
        tables_for_all.min(MAX_FIELD_SEATS / players)
    }

    /// A runner for the unchanged content, and then one for each variant.
    fn runners(&self) -> Vec<GameRunner<'_>> {
        let mut runners = vec![self.simulation.runner_for(self.simulation.program)];
        for variant in &self.variants {
            runners.push(self.simulation.runner_for(&variant.program));
        }
        runners
    }

    fn arms(&self) -> Vec<Arm<'_>> {
        let book = &self.simulation.program.book;
        let setup = self.simulation.setup;
        let mut arms = Vec::new();

        let mut skills = book.working_skills_of(self.general);
        skills.retain(|skill| !setup.banned_skills.contains(skill));
        for &skill in &skills {
            let mut other_skills = skills.clone();
            other_skills.retain(|other| *other != skill);
            arms.push(Arm {
                kind: ArmKind::WithoutSkill,
                id: book.skills.short_id(skill).to_string(),
                seat: SeatSetup {
                    general: Some(self.general),
                    skills: Some(other_skills),
                },
                program_index: BASE_PROGRAM,
                setup,
            });
        }
        for &rival in &self.rivals {
            arms.push(Arm {
                kind: ArmKind::Rival,
                id: book.content.generals.short_id(rival).to_string(),
                seat: seat_of(rival),
                program_index: BASE_PROGRAM,
                setup,
            });
        }
        for (index, variant) in self.variants.iter().enumerate() {
            arms.push(Arm {
                kind: ArmKind::Variant,
                id: variant.assignment.clone(),
                seat: seat_of(self.general),
                program_index: BASE_PROGRAM + 1 + index,
                setup: &variant.setup,
            });
        }
        arms
    }

    fn findings(
        &self,
        counts: ExperimentCounts,
        arms: &[Arm],
        seeds: SeedRange,
    ) -> BalanceFindings {
        let catalog = &self.simulation.program.book.content.generals;
        let general = catalog.short_id(self.general);
        let own = counts.own;
        let seed_count = own.wins.games;

        let mut generals = BTreeMap::new();
        for (&id, &wins) in &counts.generals {
            generals.insert(catalog.short_id(id), WinRate::over_seeds(wins, seed_count));
        }
        generals.insert(general, own.wins.into());
        let partners = counts.partners.iter();
        let partners = partners.map(|(id, wins)| (catalog.short_id(*id), *wins));
        let partners = Partners::new(partners.collect());
        let names = self.display_names(&counts);
        let roles = counts.roles.into_iter().map(|(id, wins)| (id, wins.into()));
        let mut skills = comparisons(ArmKind::WithoutSkill, arms, &counts.arms);
        for skill in &mut skills {
            if let Some(uses) = counts.skills.get(&Name::new(&skill.id)) {
                skill.effects.clone_from(&uses.effects);
            }
        }

        BalanceFindings {
            general,
            result: own.wins.into(),
            turns: own.turns,
            rank: Ranking::among(own.wins, counts.generals.values()),
            field: WinRate::over_seeds(counts.stand_ins, seed_count),
            advantage: own.lead.mean(self.field_tables()).into(),
            skills,
            against: comparisons(ArmKind::Rival, arms, &counts.arms),
            sweep: comparisons(ArmKind::Variant, arms, &counts.arms),
            generals,
            partners,
            roles: roles.collect(),
            seats: counts.seats.into_iter().map(WinRate::from).collect(),
            total_games: counts.games,
            errors: counts.errors,
            problems: counts.problems,
            provenance: self.simulation.provenance(BalanceFindings::FORMAT, seeds),
            names,
        }
    }

    /// The names of everything in play. The general and the rivals needn't be in the pool, and an
    /// opening may bring other generals and roles.
    fn display_names(&self, counts: &ExperimentCounts) -> DisplayNames {
        let book = &self.simulation.program.book;
        let mut setup = self.simulation.setup.clone();
        setup.general_pool.extend_from_slice(&self.rivals);
        setup.general_pool.push(self.general);
        setup.general_pool.extend(counts.generals.keys());
        setup.general_pool.extend(counts.partners.keys());
        let mut tally = Tally::new(&setup, book);
        tally.roles.extend(&counts.roles);
        DisplayNames::new(&tally, setup.mode, book)
    }
}

/// Compares the general with each arm of one kind.
fn comparisons(kind: ArmKind, arms: &[Arm], arm_counts: &[ArmCounts]) -> Vec<Comparison> {
    arms.iter()
        .zip(arm_counts)
        .filter(|(arm, _)| arm.kind == kind)
        .map(|(arm, counts)| comparison(arm, counts))
        .collect()
}

fn comparison(arm: &Arm, counts: &ArmCounts) -> Comparison {
    let lead = counts.lead.mean(GAMES_PER_ARM);
    let difference = match arm.kind {
        ArmKind::WithoutSkill | ArmKind::Rival => lead,
        // For a variant the question is what the new value gains over the present one.
        ArmKind::Variant => lead.negated(),
    };
    Comparison {
        id: arm.id.clone(),
        result: counts.wins.into(),
        turns: counts.turns,
        changed: counts.changed,
        difference: difference.into(),
        effects: Vec::new(),
    }
}
