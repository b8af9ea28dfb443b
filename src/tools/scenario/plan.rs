//! A scenario with every name resolved, ready to run.

use super::ScenarioSource;
use super::expect::Expectation;
use super::format::OFFERED;
use super::names::{NameResolver, Resolved};
use super::step::{ScenarioStep, Verb};
use crate::base::MAX_SEATS;
use crate::base::source::{Diagnostic, Location, normalize};
use crate::engine::content::{Face, Node};
use crate::engine::rules::{Rulebook, limits};
use crate::engine::state::State;

pub(super) struct ScenarioPlan {
    pub location: Location,
    /// Ids by seat.
    pub players: Vec<String>,
    pub state: State,
    pub turns: u32,
    pub steps: Vec<ScenarioStep>,
    pub tallies: Vec<OfferCount>,
    pub checks: Vec<Expectation>,
}

/// A step of `never` or `expect.offered`, and how many questions must offer it.
pub(super) struct OfferCount {
    pub step: ScenarioStep,
    pub expected: usize,
}

/// Gathers every mistake in a scenario.
pub(super) struct Planner<'a> {
    pub names: NameResolver<'a>,
    pub mistakes: Vec<Diagnostic>,
}

impl ScenarioPlan {
    pub fn new(book: &Rulebook, case: &ScenarioSource) -> Result<ScenarioPlan, Vec<Diagnostic>> {
        let scenario = case.body.as_ref().map_err(Vec::clone)?;
        let mut planner = Planner {
            names: NameResolver::new(book, case),
            mistakes: Vec::new(),
        };
        let plan = planner
            .plan(scenario)
            .map_err(|mistake| planner.mistakes.push(mistake));
        Diagnostic::sort(&mut planner.mistakes);
        plan.ok()
            .filter(|_| planner.mistakes.is_empty())
            .ok_or(planner.mistakes)
    }
}

impl Planner<'_> {
    fn plan(&mut self, scenario: &Node) -> Resolved<ScenarioPlan> {
        self.name_players(scenario)?;
        let state = self.lay_table(scenario)?;
        let steps: Vec<ScenarioStep> = scenario
            .strings("steps")
            .filter_map(|(text, at)| self.step(text, &at.location))
            .collect();
        let never = scenario
            .strings("never")
            .map(|(text, at)| (text, &at.location, 0));
        let offered = scenario
            .get("expect")
            .map_or(&[][..], |expect| expect.table(OFFERED))
            .iter();
        let offered = offered.map(|entry| {
            (
                &*entry.key,
                &entry.location,
                entry.node.as_integer().unwrap_or(0) as usize,
            )
        });
        let tallies: Vec<OfferCount> = never
            .chain(offered)
            .filter_map(|(text, at, count)| self.tally(text, at, count))
            .collect();
        let checks = self.checks(scenario, state.mode);
        let asserts = steps
            .iter()
            .any(|step| matches!(step.verb, Verb::Cannot(_)));
        if !asserts && tallies.is_empty() && checks.is_empty() && self.mistakes.is_empty() {
            return Err(scenario
                .error(text!(
                    "this scenario checks nothing",
                    "此场景没有检查任何内容"
                ))
                .help(text!(
                    "add `expect`, `never` or a `cannot` step",
                    "请加上 `expect`、`never` 或 `cannot` 步骤"
                )));
        }
        let (location, players) = (scenario.location.clone(), self.names.players.clone());
        Ok(ScenarioPlan {
            location,
            players,
            state,
            turns: scenario.integer("turns").unwrap_or(1),
            steps,
            tallies,
            checks,
        })
    }

    fn name_players(&mut self, scenario: &Node) -> Resolved<()> {
        let (players, count) = (scenario.list("players"), scenario.list("players").len());
        if !(2..=MAX_SEATS).contains(&count) {
            return Err(scenario.get("players").unwrap_or(scenario).error(text!(
                "a table has 2 to {MAX_SEATS} players, not {count}",
                "一桌须有 2 至 {MAX_SEATS} 名玩家，而不是 {count} 名"
            )));
        }
        for (player, letter) in players.iter().zip('a'..) {
            let id = player.string("id").map_or(letter.to_string(), normalize);
            let place = player.get("id").unwrap_or(player);
            if id.is_empty() || id.contains([' ', ',', '>']) {
                return Err(place.error(text!(
                    "a player's id must be one word",
                    "角色的 id 必须是一个词"
                )));
            }
            if id == OFFERED {
                return Err(place.error(text!(
                    "`{id}` can't be a player's id, because it is a key of `expect`",
                    "`{id}` 是 `expect` 的键，不能用作角色的 id"
                )));
            }
            if self.names.player(&id).is_ok() {
                return Err(place.error(text!(
                    "two players have the id `{id}`",
                    "两名角色的 id 都是 `{id}`"
                )));
            }
            self.names.players.push(id);
        }
        Ok(())
    }

    fn step(&mut self, text: &str, location: &Location) -> Option<ScenarioStep> {
        ScenarioStep::parse(text, location, &self.names)
            .map_err(|mistake| self.mistakes.push(mistake))
            .ok()
    }

    fn tally(&mut self, text: &str, location: &Location, expected: usize) -> Option<OfferCount> {
        let mut step = self.step(text, location)?;
        if matches!(step.verb, Verb::Cannot(_)) {
            self.mistakes.push(step.error(text!(
                "`cannot` belongs in `steps`",
                "`cannot` 只能写在 `steps` 中"
            )));
        }
        self.mistakes
            .extend(step.doubt.take().filter(|_| expected == 0));
        Some(OfferCount { step, expected })
    }

    /// What a string refers to, or nothing if it is absent or has been reported.
    pub fn resolve<T>(
        &mut self,
        node: Option<&Node>,
        find: impl Fn(&NameResolver, &str) -> Resolved<T>,
    ) -> Option<T> {
        node?.report(find(&self.names, node?.as_str()?), &mut self.mistakes)
    }

    pub fn resolve_all<T>(
        &mut self,
        nodes: &[Node],
        find: impl Fn(&NameResolver, &str) -> Resolved<T>,
    ) -> Vec<T> {
        nodes
            .iter()
            .filter_map(|node| self.resolve(Some(node), &find))
            .collect()
    }

    /// Stops one card past what a game can hold, which the caller then finds too many.
    pub fn cards(&mut self, nodes: &[Node]) -> Vec<Face> {
        let cards = nodes
            .iter()
            .filter_map(|node| self.resolve(Some(node), |names, card| names.cards(card)));
        cards.flatten().take(limits::CARDS + 1).collect()
    }
}
