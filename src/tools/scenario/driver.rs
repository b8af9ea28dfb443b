//! The controller that answers with a scenario's steps, and decides where the run stops.

use super::card_matching::{AcceptedNames, card_distance};
use super::default_answer::default_answer;
use super::describe::{legal_steps, write_step};
use super::expect::StoppedGame;
use super::format::StopPoint;
use super::matching::StepMatch;
use super::plan::{Checks, ExpectStep, OfferCount, ScenarioPlan};
use super::question_counts::AskedQuestion;
use super::search::TooMany;
use super::step::{ScenarioStep, StepAction, Verb};
use crate::base::source::Diagnostic;
use crate::base::{Lang, Seats, Text, can_pair_all};
use crate::engine::narration::Narrator;
use crate::engine::rules::{
    Answer, Ask, Controller, Fault, Game, Interrupt, LogEntry, LogEvent, Topic,
};
use crate::engine::state::{CardId, Stage};

/// A run that asks more questions than this is taken to be endless.
const MAX_QUESTIONS: usize = 10_000;

/// One line of the log that a failure or a trace shows.
pub(super) enum TraceLine {
    LogEntry(LogEntry),
    /// A step of the scenario that was taken.
    WrittenStep(String),
    /// An answer that the scenario left to the default, written as a step.
    DefaultStep(String),
}

/// The question at which a run failed.
pub(super) struct OpenQuestion {
    pub prompt: String,
    pub legal_steps: Vec<String>,
}

/// Plays one scenario. It interrupts the game at the first problem, or when the run is complete.
pub(super) struct Driver {
    pub plan: ScenarioPlan,
    lang: Lang,
    /// The index of the step that is waiting for its question.
    step_index: usize,
    /// How many of the plan's `expect` steps have been checked.
    expect_steps_done: usize,
    questions: Vec<AskedQuestion>,
    /// Whether the current step has fitted some question in more than one way.
    step_was_ambiguous: bool,
    /// Who has been asked for a general that the log has yet to tell of.
    awaited_picks: Seats,
    pub problems: Vec<Diagnostic>,
    pub open_question: Option<OpenQuestion>,
    pub log: Vec<TraceLine>,
}

impl Controller for Driver {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        let result = self.decide(ask);
        if result.is_err() && !self.problems.is_empty() {
            self.open_question = Some(self.describe_question(ask));
        }
        result
    }

    fn refused(&mut self, _ask: &Ask, reason: Text) {
        self.problems.push(self.scenario_error(reason));
    }

    fn observe(&mut self, game: &Game, log_entries: &[LogEntry]) {
        for log_entry in log_entries {
            self.take_step_for_unasked_pick(game, &log_entry.log_event);
            self.log.push(TraceLine::LogEntry(log_entry.clone()));
        }
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        self.collect_engine_problems(game);
        self.interrupt_if_failed()?;
        let is_between_turns = game.state().stage == Stage::BetweenTurns;
        if is_between_turns && !self.has_steps_left() && self.is_last_turn(game) {
            self.check_result(game, StopPoint::TurnEnd);
            return Err(Interrupt);
        }
        Ok(())
    }
}

impl Driver {
    pub fn new(plan: ScenarioPlan, lang: Lang) -> Driver {
        Driver {
            plan,
            lang,
            step_index: 0,
            expect_steps_done: 0,
            questions: Vec::new(),
            step_was_ambiguous: false,
            awaited_picks: Seats::NONE,
            problems: Vec::new(),
            open_question: None,
            log: Vec::new(),
        }
    }

    /// Closes the run once the game has returned.
    pub fn finish(&mut self, game: &Game, is_game_over: bool) {
        self.collect_engine_problems(game);
        if is_game_over && self.problems.is_empty() {
            self.check_result(game, StopPoint::GameOver);
        }
    }

    /// The step that is waiting for its question. None is while an `expect` step comes first.
    fn current_step(&self) -> Option<&ScenarioStep> {
        if self.current_expect_step().is_some() {
            return None;
        }
        self.plan.steps.get(self.step_index)
    }

    /// The `expect` step that is waiting for a play-phase question.
    fn current_expect_step(&self) -> Option<&ExpectStep> {
        let next = self.plan.expect_steps.get(self.expect_steps_done)?;
        (next.steps_before == self.step_index).then_some(next)
    }

    fn has_steps_left(&self) -> bool {
        self.current_step().is_some() || self.current_expect_step().is_some()
    }

    fn advance(&mut self) {
        self.step_index += 1;
        self.step_was_ambiguous = false;
    }

    fn is_last_turn(&self, game: &Game) -> bool {
        game.state().turns >= self.plan.last_turn
    }

    /// The id of the player who is asked.
    fn asked_player(&self, ask: &Ask) -> &str {
        &self.plan.players[ask.question.seat.index()]
    }

    fn scenario_error(&self, message: Text) -> Diagnostic {
        Diagnostic::error(message).at(self.plan.location.clone())
    }

    fn fail(&mut self, problem: Diagnostic) -> Interrupt {
        self.problems.push(problem);
        Interrupt
    }

    fn interrupt_if_failed(&self) -> Result<(), Interrupt> {
        if self.problems.is_empty() {
            Ok(())
        } else {
            Err(Interrupt)
        }
    }

    /// Records the faults of scripts, or else a broken invariant.
    fn collect_engine_problems(&mut self, game: &Game) {
        // A script's fault goes first, since it explains whatever else went wrong.
        let faults = game.take_faults();
        self.problems
            .splice(..0, faults.iter().map(Fault::diagnostic));
        if let Some(violation) = game.violation()
            && self.problems.is_empty()
        {
            self.problems.push(self.scenario_error(text!(
                "the engine broke an invariant: {violation}",
                "引擎违反了不变量：{violation}"
            )));
        }
    }

    fn decide(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.collect_engine_problems(ask.game_with_secrets());
        self.interrupt_if_failed()?;
        self.count_question(ask)?;
        self.count_offers(ask);
        if ask.question.topic == Topic::General {
            self.awaited_picks = self.awaited_picks.with(ask.question.seat);
        }
        // Looking for offers runs scripts, which may have failed.
        self.collect_engine_problems(ask.game_with_secrets());
        self.interrupt_if_failed()?;

        if ask.question.topic == Topic::Play {
            self.take_cannot_steps(ask)?;
            while self.take_expect_step(ask.game_with_secrets())? {
                self.take_cannot_steps(ask)?;
            }
        }
        match self.take_step(ask)? {
            Some(answer) => Ok(answer),
            None => self.answer_by_default(ask),
        }
    }

    fn count_question(&mut self, ask: &Ask) -> Result<(), Interrupt> {
        self.questions.push(AskedQuestion::new(ask));
        if self.questions.len() > MAX_QUESTIONS {
            let problem = self.scenario_error(text!(
                "the run has not stopped after {MAX_QUESTIONS} questions",
                "询问 {MAX_QUESTIONS} 次后仍未结束"
            ));
            return Err(self.fail(problem));
        }
        Ok(())
    }

    /// Counts the steps of `never` and `expect.offered` that this question offers.
    fn count_offers(&mut self, ask: &Ask) {
        let waiting_steps = self.plan.expect_steps[self.expect_steps_done..].iter_mut();
        let counts = waiting_steps
            .flat_map(|step| &mut step.checks.offer_counts)
            .chain(&mut self.plan.final_checks.offer_counts);
        for OfferCount {
            step,
            expected,
            found,
        } in counts
        {
            match step.is_offered(ask) {
                Ok(true) => *found += 1,
                Ok(false) => {}
                Err(TooMany) => self.problems.push(too_many_selections(step)),
            }
            if *expected == 0 && *found > 0 {
                let text = &step.text;
                self.problems.push(step.error(text!(
                    "`{text}` must never be offered, but it is",
                    "`{text}` 本不应可选，却成了合法的回答"
                )));
            }
        }
    }

    /// Makes the checks of the `expect` step that comes next, and returns whether there was one.
    fn take_expect_step(&mut self, game: &Game) -> Result<bool, Interrupt> {
        let Some(step) = self.current_expect_step() else {
            return Ok(false);
        };
        let failures = self.failures(&step.checks, game, StopPoint::Play);
        self.log.push(TraceLine::WrittenStep(step.text.clone()));
        self.expect_steps_done += 1;
        self.problems.extend(failures);
        // Distances and limits run scripts, which may have failed.
        self.collect_engine_problems(game);
        self.interrupt_if_failed()?;
        Ok(true)
    }

    /// Checks and passes the `cannot` steps that come next for the player who is asked.
    fn take_cannot_steps(&mut self, ask: &Ask) -> Result<(), Interrupt> {
        while let Some(step) = self.current_step()
            && step.is_for(ask)
            && let Verb::Cannot(action) = &step.verb
        {
            if let Err(problem) = self.check_illegal(ask, step, action) {
                return Err(self.fail(problem));
            }
            self.advance();
        }
        Ok(())
    }

    fn check_illegal(
        &self,
        ask: &Ask,
        step: &ScenarioStep,
        action: &StepAction,
    ) -> Result<(), Diagnostic> {
        // A misspelt option or a missing card would make the action illegal for the wrong reason.
        if let Some(unknown) = &step.unknown_option {
            return Err(unknown.clone());
        }
        let text = &step.text;
        if !holds_named_cards(ask, action) {
            let player = &self.plan.players[step.seat.index()];
            return Err(step.error(text!(
                "`{text}` proves nothing, because {player} doesn't hold the cards that it names",
                "`{text}` 说明不了问题：{player} 并没有其中写到的牌"
            )));
        }
        match action.any_legal_answer(ask) {
            Ok(None) => Ok(()),
            Ok(Some(answer)) => {
                let legal = write_step(ask, &answer, &self.plan.players);
                Err(step.error(text!(
                    "`{text}` fails: `{legal}` is legal",
                    "`{text}` 不成立：`{legal}` 是合法的"
                )))
            }
            Err(TooMany) => Err(too_many_selections(step)),
        }
    }

    /// Takes the current step and the next, if together they are one answer.
    fn take_two_steps(&mut self, ask: &Ask) -> Option<Answer> {
        let next_index = self.step_index + 1;
        let mut expect_steps = self.plan.expect_steps.iter();
        if expect_steps.any(|step| step.steps_before == next_index) {
            return None;
        }
        let steps = self.plan.steps.get(self.step_index..=next_index)?;
        let StepMatch::Answer(answer) = steps[0].joined_with(&steps[1])?.answer(ask) else {
            return None;
        };
        for step in steps {
            self.log.push(TraceLine::WrittenStep(step.text.clone()));
        }
        self.advance();
        self.advance();
        Some(answer)
    }

    /// Takes the current step, if it answers this question.
    fn take_step(&mut self, ask: &Ask) -> Result<Option<Answer>, Interrupt> {
        let Some(step) = self.current_step() else {
            return Ok(None);
        };
        match step.answer(ask) {
            StepMatch::Answer(answer) => {
                self.log.push(TraceLine::WrittenStep(step.text.clone()));
                self.advance();
                Ok(Some(answer))
            }
            StepMatch::Ambiguous => {
                self.step_was_ambiguous = true;
                Ok(self.take_two_steps(ask))
            }
            StepMatch::TooMany => Err(self.fail(too_many_selections(step))),
            StepMatch::None => Ok(None),
        }
    }

    /// The last general of a pile is taken without a question, but a step may name it all the same.
    fn take_step_for_unasked_pick(&mut self, game: &Game, event: &LogEvent) {
        let LogEvent::Generals {
            picker: Some(picker),
            ..
        } = *event
        else {
            return;
        };
        if self.awaited_picks.contains(picker) {
            let others = self.awaited_picks.iter().filter(|seat| *seat != picker);
            self.awaited_picks = others.collect();
        } else if let Some(step) = self.current_step()
            && step.is_pick_in(&game.book, event)
        {
            self.log.push(TraceLine::WrittenStep(step.text.clone()));
            self.advance();
        }
    }

    /// Answers a question that no step takes, or stops the run at it.
    fn answer_by_default(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        let answer = if ask.question.topic != Topic::Play {
            default_answer(ask)
        } else if self.current_step().is_some() {
            // While steps are left, only `end` ends a play phase.
            None
        } else if self.is_last_turn(ask.game_with_secrets()) {
            self.check_result(ask.game_with_secrets(), StopPoint::Play);
            return Err(Interrupt);
        } else {
            Some(Answer::Decline)
        };
        let Some(answer) = answer else {
            return Err(self.fail(self.unanswered_error(ask)));
        };
        let step = write_step(ask, &answer, &self.plan.players);
        self.log.push(TraceLine::DefaultStep(step));
        Ok(answer)
    }

    fn unanswered_error(&self, ask: &Ask) -> Diagnostic {
        let player = self.asked_player(ask);
        if let Some(step) = self.current_expect_step() {
            let text = &step.text;
            let message = text!(
                "{player} has to choose before `{text}` can be checked",
                "检查 `{text}` 之前，{player} 必须作出选择"
            );
            return unreached_error(step, message);
        }
        if let Some(step) = self.current_step() {
            let text = &step.text;
            let message = text!(
                "`{text}` is not a legal answer to the question that {player} is asked",
                "{player} 正被询问，而 `{text}` 不是合法的回答"
            );
            return self.untaken_step_error(step, message);
        }
        let message = text!(
            "{player} has to choose, but no step is left",
            "{player} 必须作出选择，但步骤已经用完"
        );
        let error = match self.plan.steps.last() {
            Some(last_step) => last_step.error(message),
            None => self.scenario_error(message),
        };
        error.help(text!(
            "add one of the legal answers to `steps`",
            "请把一个合法的回答加入 `steps`"
        ))
    }

    /// An error at the current step, with what is known of why no question has taken it.
    fn untaken_step_error(&self, step: &ScenarioStep, message: Text) -> Diagnostic {
        let mut error = step.error(message);
        if let Some(unknown) = &step.unknown_option {
            error.help.push(unknown.message.clone());
            error.help.extend_from_slice(&unknown.help);
        }
        if self.step_was_ambiguous {
            error.help.push(text!(
                "it leaves out `with`, `->` or an option where there are several legal values",
                "它省略了 `with`、`->` 或选项，但合法的取值不止一种"
            ));
        }
        error
    }

    fn describe_question(&self, ask: &Ask) -> OpenQuestion {
        let players = &self.plan.players;
        let prompt =
            Narrator::new(&ask.game_with_secrets().book, self.lang, players.clone()).prompt(ask);
        OpenQuestion {
            prompt: format!("{}: {prompt}", self.asked_player(ask)),
            legal_steps: legal_steps(ask, players),
        }
    }

    /// Makes the checks that belong to the end of the run.
    fn check_result(&mut self, game: &Game, stop_point: StopPoint) {
        if let Some(step) = self.current_expect_step() {
            let text = &step.text;
            let message = text!(
                "the game ended before `{text}`",
                "尚未执行 `{text}`，游戏就结束了"
            );
            let help = text!(
                "to check how it ended, use the scenario's `expect`",
                "要检查结束时的局面，请用场景的 `expect`"
            );
            self.problems
                .push(unreached_error(step, message).help(help));
            return;
        }
        if let Some(step) = self.current_step() {
            let text = &step.text;
            let message = text!(
                "the game ended before `{text}`",
                "尚未执行 `{text}`，游戏就结束了"
            );
            self.problems.push(self.untaken_step_error(step, message));
            return;
        }
        let failures = self.failures(&self.plan.final_checks, game, stop_point);
        self.problems.extend(failures);
    }

    fn failures(&self, checks: &Checks, game: &Game, stop_point: StopPoint) -> Vec<Diagnostic> {
        let mut failures = Vec::new();
        for OfferCount {
            step,
            expected,
            found,
        } in &checks.offer_counts
        {
            if found != expected {
                let text = &step.text;
                failures.push(step.error(text!(
                    "questions that offered `{text}`: expected {expected}, found {found}",
                    "可选 `{text}` 的询问次数：应为 {expected}，实为 {found}"
                )));
            }
        }
        let stopped_game = StoppedGame {
            game,
            players: &self.plan.players,
            stop_point,
            questions: &self.questions,
        };
        for expectation in &checks.expectations {
            if let Err(failure) = stopped_game.check(expectation) {
                failures.push(failure);
            }
        }
        failures
    }
}

fn unreached_error(step: &ExpectStep, message: Text) -> Diagnostic {
    let help = text!(
        "an `expect` step is checked at the first play-phase question after the steps before it",
        "`expect` 步骤在之前的步骤完成后、下一次出牌阶段询问时检查"
    );
    Diagnostic::error(message)
        .help(help)
        .at(step.location.clone())
}

fn too_many_selections(step: &ScenarioStep) -> Diagnostic {
    let text = &step.text;
    let message = text!(
        "`{text}` could mean too many selections to try",
        "`{text}` 可能的选法太多，无法逐一尝试"
    );
    step.error(message).help(text!(
        "name its cards exactly, or give the player fewer",
        "请写明具体的牌，或减少该角色的牌"
    ))
}

/// Whether the player has the real cards that a step names, in any zone or pile. Cards that a
/// skill lets them select from elsewhere count too.
fn holds_named_cards(ask: &Ask, action: &StepAction) -> bool {
    let game = ask.game_with_secrets();
    let is_offered = |id: &CardId| {
        ask.question
            .offers
            .iter()
            .any(|offer| offer.pool.contains(id))
    };
    let player_cards: Vec<CardId> = game.read(|state| {
        let ids = (0..state.cards.len() as u16).map(CardId);
        ids.filter(|id| state.card(*id).place.holder() == Some(ask.question.seat) || is_offered(id))
            .collect()
    });
    can_pair_all(action.real_cards(), &player_cards, |pattern, id| {
        card_distance(game, *id, pattern, AcceptedNames::EffectiveOrPrinted).is_some()
    })
}
