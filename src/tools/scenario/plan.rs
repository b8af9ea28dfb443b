//! A scenario with every name resolved, ready to run.

use super::expect::{Assertion, Counted, Expectation};
use super::expect_step::{begins_with_expect, parse_expect_step};
use super::format::OFFERED;
use super::names::{NameResolver, Resolved};
use super::planner::Planner;
use super::step::ScenarioStep;
use super::step_parser::parse_step;
use super::suite::ScenarioSource;
use crate::base::source::{Diagnostic, Location, normalize};
use crate::base::{MAX_SEATS, Name};
use crate::engine::content::Node;
use crate::engine::rules::Rulebook;
use crate::engine::state::{State, Timing};

pub(super) struct ScenarioPlan {
    pub location: Location,
    /// The players' ids, by seat.
    pub players: Vec<String>,
    /// The table at the start.
    pub state: State,
    /// The run goes on until this turn, counting from 1.
    pub last_turn: u32,
    /// The steps, apart from those that begin with `expect`.
    pub steps: Vec<ScenarioStep>,
    pub expect_steps: Vec<ExpectStep>,
    pub final_checks: Checks,
}

/// The checks that are made at one point of a run.
pub(super) struct Checks {
    pub offer_counts: Vec<OfferCount>,
    pub expectations: Vec<Expectation>,
}

/// A step such as `expect a.hp = 3`.
pub(super) struct ExpectStep {
    pub text: String,
    pub location: Location,
    /// How many of the plan's `steps` come before it.
    pub steps_before: usize,
    pub checks: Checks,
}

impl Checks {
    fn is_empty(&self) -> bool {
        self.offer_counts.is_empty() && self.expectations.is_empty()
    }
}

/// A step of `never` or `expect.offered`, and how many questions must offer it.
pub(super) struct OfferCount {
    pub step: ScenarioStep,
    pub expected: usize,
    /// How many have offered it so far.
    pub found: usize,
}

impl ScenarioPlan {
    /// The plan, or every mistake in the scenario.
    pub fn new(book: &Rulebook, case: &ScenarioSource) -> Result<ScenarioPlan, Vec<Diagnostic>> {
        let scenario = case.body.as_ref().map_err(Vec::clone)?;
        let mut planner = Planner {
            names: NameResolver::new(book, case),
            mistakes: Vec::new(),
        };
        let result = planner.plan(scenario);
        if let Some(plan) = planner.report(result)
            && planner.mistakes.is_empty()
        {
            return Ok(plan);
        }
        Diagnostic::sort(&mut planner.mistakes);
        Err(planner.mistakes)
    }

    /// The timings whose events some check counts.
    pub fn counted_timings(&self) -> Vec<Timing> {
        let between_steps = self.expect_steps.iter().map(|step| &step.checks);
        let mut timings = Vec::new();
        for checks in between_steps.chain([&self.final_checks]) {
            for expectation in &checks.expectations {
                if let Assertion::Count(Counted::Events(filter), _) = &expectation.assertion {
                    timings.push(filter.timing);
                }
            }
        }
        timings
    }

    fn checks_something(&self) -> bool {
        !self.final_checks.is_empty()
            || !self.expect_steps.is_empty()
            || self.steps.iter().any(ScenarioStep::is_cannot)
    }
}

impl Planner<'_> {
    /// Returns a mistake after which planning can't go on. The others are in `self.mistakes`.
    fn plan(&mut self, scenario: &Node) -> Resolved<ScenarioPlan> {
        self.read_player_ids(scenario)?;
        let state = self.lay_table(scenario)?;
        let (steps, expect_steps) = self.steps(scenario, state.mode);
        let final_checks = self.checks(scenario, state.mode);
        let plan = ScenarioPlan {
            location: scenario.location.clone(),
            players: self.names.players.clone(),
            state,
            last_turn: scenario.integer("turns").unwrap_or(1),
            steps,
            expect_steps,
            final_checks,
        };
        if !plan.checks_something() && self.mistakes.is_empty() {
            let message = text!("this scenario checks nothing", "此场景没有检查任何内容");
            let help = text!(
                "add `expect`, `never` or a `cannot` step",
                "请加上 `expect`、`never` 或 `cannot` 步骤"
            );
            return Err(scenario.error(message).help(help));
        }
        Ok(plan)
    }

    fn read_player_ids(&mut self, scenario: &Node) -> Resolved<()> {
        let players = scenario.list("players");
        let count = players.len();
        if !(2..=MAX_SEATS).contains(&count) {
            let node = scenario.get("players").unwrap_or(scenario);
            return Err(node.error(text!(
                "a table has 2 to {MAX_SEATS} players, not {count}",
                "一桌须有 2 至 {MAX_SEATS} 名玩家，而不是 {count} 名"
            )));
        }
        for (player, letter) in players.iter().zip('a'..) {
            let id = player.string("id").map_or(letter.to_string(), normalize);
            self.check_player_id(&id, player.get("id").unwrap_or(player))?;
            self.names.players.push(id);
        }
        Ok(())
    }

    fn check_player_id(&self, id: &str, node: &Node) -> Resolved<()> {
        if id.is_empty() || id.contains([' ', ',', '>']) {
            return Err(node.error(text!(
                "a player's id must be one word",
                "角色的 id 必须是一个词"
            )));
        }
        if id == OFFERED {
            return Err(node.error(text!(
                "`{id}` can't be a player's id, because it is a key of `expect`",
                "`{id}` 是 `expect` 的键，不能用作角色的 id"
            )));
        }
        if self.names.player(id).is_ok() {
            return Err(node.error(text!(
                "two players have the id `{id}`",
                "两名角色的 id 都是 `{id}`"
            )));
        }
        Ok(())
    }

    fn steps(&mut self, scenario: &Node, mode: Name) -> (Vec<ScenarioStep>, Vec<ExpectStep>) {
        let mut steps = Vec::new();
        let mut expect_steps = Vec::new();
        for (text, node) in scenario.strings("steps") {
            if !self.is_expect_step(text, &node.location) {
                steps.extend(self.step(text, &node.location));
            } else if let Some(checks) = self.checks_of_step(text, node, mode) {
                expect_steps.push(ExpectStep {
                    text: normalize(text),
                    location: node.location.clone(),
                    steps_before: steps.len(),
                    checks,
                });
            }
        }
        (steps, expect_steps)
    }

    /// A player's id may begin with `expect`, so a step that can be read as a player's is theirs.
    fn is_expect_step(&self, text: &str, location: &Location) -> bool {
        let is_by_player = self.names.player("expect").is_ok() && !normalize(text).contains('=');
        begins_with_expect(text)
            && !is_by_player
            && parse_step(text, location, &self.names).is_err()
    }

    fn checks_of_step(&mut self, text: &str, node: &Node, mode: Name) -> Option<Checks> {
        let table = match parse_expect_step(text, &node.location) {
            Ok(table) => table,
            Err(mistakes) => {
                self.mistakes.extend(mistakes);
                return None;
            }
        };
        let mistakes_before = self.mistakes.len();
        let checks = self.checks(&table, mode);
        if checks.is_empty() && self.mistakes.len() == mistakes_before {
            let message = text!("this step checks nothing", "此步骤没有检查任何内容");
            self.mistakes.push(node.error(message));
        }
        Some(checks)
    }

    /// Reads the `never` and the `expect` of a table.
    fn checks(&mut self, table: &Node, mode: Name) -> Checks {
        Checks {
            offer_counts: self.offer_counts(table),
            expectations: self.expectations(table, mode),
        }
    }

    fn step(&mut self, text: &str, location: &Location) -> Option<ScenarioStep> {
        let step = parse_step(text, location, &self.names);
        self.report(step)
    }

    fn offer_counts(&mut self, scenario: &Node) -> Vec<OfferCount> {
        let mut counts = Vec::new();
        for (text, node) in scenario.strings("never") {
            if let Some(count) = self.offer_count(text, &node.location, 0) {
                counts.push(count);
            }
        }
        let Some(expect) = scenario.get("expect") else {
            return counts;
        };
        for entry in expect.table(OFFERED) {
            let expected = entry.node.as_integer().unwrap_or(0) as usize;
            if let Some(count) = self.offer_count(&entry.key, &entry.location, expected) {
                counts.push(count);
            }
        }
        counts
    }

    fn offer_count(
        &mut self,
        text: &str,
        location: &Location,
        expected: usize,
    ) -> Option<OfferCount> {
        if self.is_expect_step(text, location) {
            let message = text!(
                "`expect` belongs in `steps`",
                "`expect` 只能写在 `steps` 中"
            );
            self.mistakes
                .push(Diagnostic::error(message).at(location.clone()));
            return None;
        }
        let step = self.step(text, location)?;
        if step.is_cannot() {
            self.mistakes.push(step.error(text!(
                "`cannot` belongs in `steps`",
                "`cannot` 只能写在 `steps` 中"
            )));
        }
        // A misspelt option is never offered, so the check would pass and prove nothing.
        if expected == 0
            && let Some(unknown) = &step.unknown_option
        {
            self.mistakes.push(unknown.clone());
        }
        Some(OfferCount {
            step,
            expected,
            found: 0,
        })
    }
}
