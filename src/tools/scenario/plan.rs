//! A scenario with every name resolved, ready to run.

use super::expect::Expectation;
use super::format::OFFERED;
use super::names::{NameResolver, Resolved};
use super::planner::Planner;
use super::step::ScenarioStep;
use super::step_parser::parse_step;
use super::suite::ScenarioSource;
use crate::base::MAX_SEATS;
use crate::base::source::{Diagnostic, Location, normalize};
use crate::engine::content::Node;
use crate::engine::rules::Rulebook;
use crate::engine::state::State;

pub(super) struct ScenarioPlan {
    pub location: Location,
    /// The players' ids, by seat.
    pub players: Vec<String>,
    /// The table at the start.
    pub state: State,
    /// The run goes on until this turn, counting from 1.
    pub last_turn: u32,
    pub steps: Vec<ScenarioStep>,
    pub offer_counts: Vec<OfferCount>,
    pub expectations: Vec<Expectation>,
}

/// A step of `never` or `expect.offered`, and how many questions must offer it.
pub(super) struct OfferCount {
    pub step: ScenarioStep,
    pub expected: usize,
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

    fn checks_something(&self) -> bool {
        !self.expectations.is_empty()
            || !self.offer_counts.is_empty()
            || self.steps.iter().any(ScenarioStep::is_cannot)
    }
}

impl Planner<'_> {
    /// Returns a mistake after which planning can't go on. The others are in `self.mistakes`.
    fn plan(&mut self, scenario: &Node) -> Resolved<ScenarioPlan> {
        self.read_player_ids(scenario)?;
        let state = self.lay_table(scenario)?;
        let steps = self.steps(scenario);
        let offer_counts = self.offer_counts(scenario);
        let expectations = self.expectations(scenario, state.mode);
        let plan = ScenarioPlan {
            location: scenario.location.clone(),
            players: self.names.players.clone(),
            state,
            last_turn: scenario.integer("turns").unwrap_or(1),
            steps,
            offer_counts,
            expectations,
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

    fn steps(&mut self, scenario: &Node) -> Vec<ScenarioStep> {
        scenario
            .strings("steps")
            .filter_map(|(text, node)| self.step(text, &node.location))
            .collect()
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
        Some(OfferCount { step, expected })
    }
}
