//! Turning a moment of a real game into a scenario, by replaying it and writing down each answer.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::describe::write_step;
use super::export_toml::ExportedScenario;
use super::runner::{ScenarioRunner, Verdict};
use super::suite::ScenarioSource;
use crate::base::{Lang, Seat, Text};
use crate::engine::lua::Program;
use crate::engine::rules::{
    Answer, Ask, Controller, Game, Gather, Interrupt, KeptAnswer, Position, Rulebook, Step, Topic,
};
use crate::engine::state::{Phase, Stage, State};

/// Returns the text of a scenario, and how it went when it was run.
///
/// The scenario plays from the start of the turn to the end of the action that is under way after
/// the first `moment` steps of `position`, and expects what came of it. A scenario can't hold every
/// detail of a game, so where that makes it fail it starts later in the turn. Where a script
/// failed, so does the scenario.
pub fn write_scenario(
    program: &Program,
    position: Position,
    moment: usize,
    name: &str,
    lang: Lang,
) -> Result<(String, Verdict), Text> {
    let game = program.game();
    let recorder = record_turn(&game, position)?;
    let has_fault = !game.take_faults().is_empty();
    let end = recorder.first_cut_after(moment);

    let runner = ScenarioRunner::new(program, lang, false);
    let whole_text = recorder.scenario_text(&program.book, name, 0, end);
    let whole_verdict = run_text(&runner, &whole_text);
    if whole_verdict.passed() || has_fault {
        return Ok((whole_text, whole_verdict));
    }
    for start in 1..=end {
        if recorder.cut_points[start].state.stage != Stage::Playing {
            continue;
        }
        let text = recorder.scenario_text(&program.book, name, start, end);
        let verdict = run_text(&runner, &text);
        if verdict.passed() {
            return Ok((text, verdict));
        }
    }
    Ok((whole_text, whole_verdict))
}

/// Replays the position until its turn or its answers run out.
fn record_turn(game: &Rc<Game>, position: Position) -> Result<StepRecorder, Text> {
    let mut answers = VecDeque::new();
    for step in position.steps {
        if let Step::Answers(batch) = step {
            answers.push_back(batch);
        }
    }
    let recorder = StepRecorder::new(&position.checkpoint, answers);
    let recorder = Rc::new(RefCell::new(recorder));
    game.load(position.checkpoint)?;
    let outcome = game.run(recorder.clone());
    let mut recorder = recorder.take();
    if outcome.is_some() {
        recorder.add_cut_point(game);
    }
    Ok(recorder)
}

fn run_text(runner: &ScenarioRunner, text: &str) -> Verdict {
    match ScenarioSource::from_text("scenario.toml", text).first() {
        Some(case) => runner.run(case),
        None => Verdict::default(),
    }
}

/// A point at which a scenario can begin or end.
struct CutPoint {
    state: State,
    /// The `phase` of a scenario that begins here.
    phase: Phase,
    /// How many of the position's batches of answers come before it.
    batches_before: usize,
    /// How many of the written steps come before it.
    steps_before: usize,
}

/// The controller that gives a position's answers again, and writes each down as a step.
#[derive(Default)]
struct StepRecorder {
    /// The players' ids, by seat.
    players: Vec<String>,
    /// The answers that are still to be given. Questions that were asked together are one batch.
    pending_batches: VecDeque<Vec<KeptAnswer>>,
    batches_given: usize,
    steps: Vec<String>,
    /// The first is the checkpoint itself.
    cut_points: Vec<CutPoint>,
    /// Whose turn it is, once a turn has begun.
    turn_player: Option<Seat>,
}

impl Controller for StepRecorder {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        let mut answers = self.answer_together(&[*ask], Gather::All)?;
        answers.pop().ok_or(Interrupt)
    }

    fn answer_together(&mut self, asks: &[Ask], gather: Gather) -> Result<Vec<Answer>, Interrupt> {
        let Some(first) = asks.first() else {
            return Ok(Vec::new());
        };
        if first.question.topic == Topic::Play {
            self.add_cut_point(first.game_with_secrets());
        }
        let batch = self.pending_batches.pop_front().ok_or(Interrupt)?;
        let mut answers = Vec::new();
        let mut is_settled = false;
        for (ask, kept) in asks.iter().zip(&batch) {
            let answer = answers.push_mut(ask.recall(kept).ok_or(Interrupt)?);
            self.steps.push(write_step(ask, answer, &self.players));
            // A race ends at the first player who acts.
            is_settled = gather == Gather::First && *answer != Answer::Decline;
            if is_settled {
                break;
            }
        }
        self.batches_given += 1;
        if !is_settled && answers.len() < asks.len() {
            return Err(Interrupt);
        }
        Ok(answers)
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        if self.turn_player.is_none() {
            self.turn_player = game.state().current();
        }
        if self.turn_player.is_some() && game.state().stage == Stage::BetweenTurns {
            self.add_cut_point(game);
            return Err(Interrupt);
        }
        Ok(())
    }
}

impl StepRecorder {
    fn new(checkpoint: &State, batches: VecDeque<Vec<KeptAnswer>>) -> StepRecorder {
        let letters = checkpoint.seats().map(|seat| char::from(b'a' + seat.0));
        let start = CutPoint {
            state: checkpoint.clone(),
            phase: next_phase(checkpoint),
            batches_before: 0,
            steps_before: 0,
        };
        StepRecorder {
            players: letters.map(String::from).collect(),
            pending_batches: batches,
            cut_points: vec![start],
            ..StepRecorder::default()
        }
    }

    fn add_cut_point(&mut self, game: &Game) {
        self.cut_points.push(CutPoint {
            state: game.state().clone(),
            phase: Phase::Play,
            batches_before: self.batches_given,
            steps_before: self.steps.len(),
        });
    }

    /// The index of the first cut point past the checkpoint that has `batches` before it, or else
    /// of the last one.
    fn first_cut_after(&self, batches: usize) -> usize {
        let last = self.cut_points.len() - 1;
        (1..=last)
            .find(|index| self.cut_points[*index].batches_before >= batches)
            .unwrap_or(last)
    }

    /// The scenario between the cut points with these indices.
    fn scenario_text(&self, book: &Rulebook, name: &str, start: usize, end: usize) -> String {
        let start = &self.cut_points[start];
        let end = &self.cut_points[end];
        let scenario = ExportedScenario {
            book,
            name,
            players: &self.players,
            turn_player: self.turn_player.unwrap_or(start.state.turn.player),
            phase: start.phase,
            steps: &self.steps[start.steps_before..end.steps_before],
            start: &start.state,
            end: &end.state,
        };
        scenario.to_toml()
    }
}

/// The phase with which a game goes on from this checkpoint.
fn next_phase(checkpoint: &State) -> Phase {
    match checkpoint.stage {
        Stage::Playing => Phase::Play,
        Stage::BetweenPhases => match checkpoint.turn.plan.first() {
            Some(planned) => planned.phase,
            None => Phase::Finish,
        },
        _ => Phase::Start,
    }
}
