//! The controller that answers with a scenario's steps, and decides where the run stops.

use super::describe::{legal_steps, write_step};
use super::expect::{StoppedGame, pairs_off};
use super::format::StopPoint;
use super::matching::{Match, unprompted_answer};
use super::plan::{OfferCount, ScenarioPlan};
use super::search::{TooMany, card_fit};
use super::step::{Deed, ScenarioStep, StepAction, Verb};
use crate::base::source::Diagnostic;
use crate::base::{Lang, Text};
use crate::engine::content::Face;
use crate::engine::narration::Narrator;
use crate::engine::rules::{Answer, Ask, Controller, Fault, Game, Interrupt, LogEntry, Topic};
use crate::engine::state::{CardId, Stage};

const MAX_QUESTIONS: usize = 10_000;

pub(super) enum TraceLine {
    Entry(LogEntry),
    /// An answer as a step, and whether the scenario wrote it.
    Answer(String, bool),
}

pub(super) struct OpenQuestion {
    pub prompt: String,
    pub answers: Vec<String>,
}

pub(super) struct Driver {
    pub plan: ScenarioPlan,
    lang: Lang,
    next_step: usize,
    questions: usize,
    /// For each tally, the questions that offered its step.
    offered: Vec<usize>,
    /// Why the next step has not been taken so far.
    hints: Vec<Text>,
    pub problems: Vec<Diagnostic>,
    pub question: Option<OpenQuestion>,
    pub log: Vec<TraceLine>,
}

impl Controller for Driver {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.decide(ask).inspect_err(|Interrupt| {
            if !self.problems.is_empty() {
                let prompt =
                    Narrator::new(&ask.referee().book, self.lang, self.plan.players.clone())
                        .prompt(ask);
                let player = &self.plan.players[ask.question.seat.index()];
                let answers = legal_steps(ask, &self.plan.players);
                self.question = Some(OpenQuestion {
                    prompt: format!("{player}: {prompt}"),
                    answers,
                });
            }
        })
    }

    fn refused(&mut self, _ask: &Ask, reason: Text) {
        self.problems
            .push(Diagnostic::error(reason).at(self.plan.location.clone()));
    }

    fn observe(&mut self, _game: &Game, entries: &[LogEntry]) {
        self.log
            .extend(entries.iter().cloned().map(TraceLine::Entry));
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        self.check_engine(game)?;
        let is_between_turns = game.state().stage == Stage::BetweenTurns;
        if is_between_turns && self.step().is_none() && self.is_last_turn(game) {
            return Err(self.stop(game, StopPoint::TurnEnd));
        }
        Ok(())
    }
}

impl Driver {
    pub fn new(plan: ScenarioPlan, lang: Lang) -> Driver {
        let offered = vec![0; plan.tallies.len()];
        let (hints, problems, log) = Default::default();
        Driver {
            plan,
            lang,
            next_step: 0,
            questions: 0,
            offered,
            hints,
            problems,
            question: None,
            log,
        }
    }

    /// Closes the run once the game has returned.
    pub fn finish(&mut self, game: &Game, is_over: bool) {
        if self.check_engine(game).is_ok() && is_over {
            self.stop(game, StopPoint::GameOver);
        }
    }

    fn step(&self) -> Option<&ScenarioStep> {
        self.plan.steps.get(self.next_step)
    }

    fn advance(&mut self) {
        self.next_step += 1;
        self.hints.clear();
    }

    fn is_last_turn(&self, game: &Game) -> bool {
        game.state().turns >= self.plan.turns
    }

    fn fail(&mut self, problem: Diagnostic) -> Interrupt {
        self.problems.push(problem);
        Interrupt
    }

    /// A script's fault comes first, since it explains whatever else went wrong.
    fn check_engine(&mut self, game: &Game) -> Result<(), Interrupt> {
        self.problems
            .splice(..0, game.take_faults().iter().map(Fault::diagnostic));
        if let Some(violation) = game.violation().filter(|_| self.problems.is_empty()) {
            let broken = text!(
                "the engine broke an invariant: {violation}",
                "引擎违反了不变量：{violation}"
            );
            self.problems
                .push(Diagnostic::error(broken).at(self.plan.location.clone()));
        }
        if self.problems.is_empty() {
            Ok(())
        } else {
            Err(Interrupt)
        }
    }

    fn decide(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        let (game, at_play) = (ask.referee(), ask.question.topic == Topic::Play);
        self.check_engine(game)?;
        self.count_question(ask)?;
        if at_play {
            self.assert_cannots(ask)?;
        }
        match self.step().map_or(Match::None, |step| step.answer(ask)) {
            Match::Answer(answer) => {
                self.log.push(TraceLine::Answer(
                    self.plan.steps[self.next_step].text.clone(),
                    true,
                ));
                self.advance();
                return Ok(answer);
            }
            Match::Ambiguous => self.hint(text!(
                "it leaves out `with`, `->` or an option where there are several legal values",
                "它省略了 `with`、`->` 或选项，但合法的取值不止一种"
            )),
            Match::TooMany => return Err(self.fail(too_many(&self.plan.steps[self.next_step]))),
            Match::None => {}
        }
        let answer = match (at_play, self.step()) {
            (true, None) if self.is_last_turn(game) => return Err(self.stop(game, StopPoint::Play)),
            (true, None) => Some(Answer::Decline),
            (true, Some(_)) => None,
            (false, _) => unprompted_answer(ask),
        };
        let Some(answer) = answer else {
            return Err(self.fail(self.unanswered(ask)));
        };
        self.log.push(TraceLine::Answer(
            write_step(ask, &answer, &self.plan.players),
            false,
        ));
        Ok(answer)
    }

    fn hint(&mut self, hint: Text) {
        if !self.hints.contains(&hint) {
            self.hints.push(hint);
        }
    }

    fn count_question(&mut self, ask: &Ask) -> Result<(), Interrupt> {
        self.questions += 1;
        if self.questions > MAX_QUESTIONS {
            let endless = text!(
                "the run has not stopped after {MAX_QUESTIONS} questions",
                "询问 {MAX_QUESTIONS} 次后仍未结束"
            );
            return Err(self.fail(Diagnostic::error(endless).at(self.plan.location.clone())));
        }
        for (OfferCount { step, expected }, count) in
            self.plan.tallies.iter().zip(&mut self.offered)
        {
            match step.is_offered(ask) {
                Ok(is_offered) => *count += usize::from(is_offered),
                Err(TooMany) => self.problems.push(too_many(step)),
            }
            if *expected == 0 && *count > 0 {
                let text = &step.text;
                self.problems.push(step.error(text!(
                    "`{text}` must never be offered, but it is",
                    "`{text}` 本不应可选，却成了合法的回答"
                )));
            }
        }
        self.check_engine(ask.referee())
    }

    fn assert_cannots(&mut self, ask: &Ask) -> Result<(), Interrupt> {
        while let Some(
            step @ ScenarioStep {
                verb: Verb::Cannot(action),
                text,
                ..
            },
        ) = self.step().filter(|it| it.is_for(ask))
        {
            let player = &self.plan.players[step.seat.index()];
            if let Some(doubt) = &step.doubt {
                return Err(self.fail(doubt.clone()));
            }
            if !holds_cards(ask, action) {
                let problem = step.error(text!(
                    "`{text}` proves nothing, because {player} doesn't hold the cards that it names",
                    "`{text}` 说明不了问题：{player} 并没有其中写到的牌"
                ));
                return Err(self.fail(problem));
            }
            let Ok(example) = action.example(ask) else {
                return Err(self.fail(too_many(step)));
            };
            if let Some(answer) = example {
                let legal = write_step(ask, &answer, &self.plan.players);
                let problem = step.error(text!(
                    "`{text}` fails: `{legal}` is legal",
                    "`{text}` 不成立：`{legal}` 是合法的"
                ));
                return Err(self.fail(problem));
            }
            self.advance();
        }
        Ok(())
    }

    fn unanswered(&self, ask: &Ask) -> Diagnostic {
        let player = &self.plan.players[ask.question.seat.index()];
        match self.step() {
            Some(ScenarioStep { text, .. }) => self.blame_step(text!(
                "`{text}` is not a legal answer to the question that {player} is asked",
                "{player} 正被询问，而 `{text}` 不是合法的回答"
            )),
            None => {
                let last = self
                    .plan
                    .steps
                    .last()
                    .map_or(&self.plan.location, |step| &step.location);
                Diagnostic::error(text!(
                    "{player} has to choose, but no step is left",
                    "{player} 必须作出选择，但步骤已经用完"
                ))
                .help(text!(
                    "add one of the legal answers to `steps`",
                    "请把一个合法的回答加入 `steps`"
                ))
                .at(last.clone())
            }
        }
    }

    fn blame_step(&self, message: Text) -> Diagnostic {
        let step = &self.plan.steps[self.next_step];
        let mut problem = step.error(message);
        problem.help.extend(
            step.doubt
                .iter()
                .flat_map(|doubt| [&doubt.message].into_iter().chain(&doubt.help))
                .cloned(),
        );
        problem.help.extend(self.hints.iter().cloned());
        problem
    }

    fn stop(&mut self, game: &Game, stopped: StopPoint) -> Interrupt {
        if let Some(ScenarioStep { text, .. }) = self.step() {
            let left_over = self.blame_step(text!(
                "the game ended before `{text}`",
                "尚未执行 `{text}`，游戏就结束了"
            ));
            return self.fail(left_over);
        }
        for (OfferCount { step, expected }, count) in self.plan.tallies.iter().zip(&self.offered) {
            let text = &step.text;
            self.problems.extend((count != expected).then(|| {
                step.error(text!(
                    "questions that offered `{text}`: expected {expected}, found {count}",
                    "可选 `{text}` 的询问次数：应为 {expected}，实为 {count}"
                ))
            }));
        }
        let ending = StoppedGame {
            game,
            players: &self.plan.players,
            stopped,
        };
        self.problems.extend(
            self.plan
                .checks
                .iter()
                .filter_map(|check| check.failure(&ending)),
        );
        Interrupt
    }
}

fn too_many(step: &ScenarioStep) -> Diagnostic {
    let text = &step.text;
    step.error(text!(
        "`{text}` could mean too many selections to try",
        "`{text}` 可能的选法太多，无法逐一尝试"
    ))
    .help(text!(
        "name its cards exactly, or give the player fewer",
        "请写明具体的牌，或减少该角色的牌"
    ))
}

/// Whether the player has the real cards that a step names, in any zone or pile.
fn holds_cards(ask: &Ask, action: &StepAction) -> bool {
    let named: &[Face] = match (&action.with, &action.deed) {
        (Some(cards), _) => cards,
        (None, Deed::Play(card) | Deed::Recast(card)) if action.via.is_none() => {
            std::slice::from_ref(card)
        }
        _ => &[],
    };
    let game = ask.referee();
    let held: Vec<CardId> = game.read(|state| {
        let ids = (0..state.cards.len() as u16).map(CardId);
        ids.filter(|id| state.card(*id).place.holder() == Some(ask.question.seat))
            .collect()
    });
    pairs_off(named.len(), held.len(), &|pattern, card| {
        card_fit(game, held[card], &named[pattern], true).is_some()
    })
}
