//! Turning a moment of a real game into a scenario, by replaying it and writing down each answer.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::describe::write_step;
use super::export_gaps::{gaps, usual_gaps};
use super::export_toml::ExportedScenario;
use super::runner::{ScenarioRunner, Verdict};
use super::suite::ScenarioSource;
use crate::base::{Lang, Seat, Text, printable};
use crate::engine::lua::Program;
use crate::engine::rules::{
    Answer, Ask, Controller, Game, Gather, Interrupt, KeptAnswer, Position, Step, Topic,
};
use crate::engine::state::{EventKind, Lasts, Phase, Stage, State, Window};

/// A scenario can't hold the state of chance, so this many seeds are tried for the same luck.
const SEEDS_TRIED: u32 = 20;

/// A scenario that was made from a real game.
pub struct Export {
    toml: String,
    /// Each thing that the scenario lacks of the game, and why.
    pub warnings: Vec<Text>,
    /// How it went when it was run.
    pub verdict: Verdict,
}

impl Export {
    /// The text of its file, which begins with the warnings as comments.
    pub fn text(&self, lang: Lang) -> String {
        let mut text = String::new();
        for remark in self.warnings.iter().chain([&usual_gaps()]) {
            for line in printable(remark.get(lang)).lines() {
                text += &format!("# {line}\n");
            }
        }
        text + &self.toml
    }
}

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
) -> Result<Export, Text> {
    let game = program.game();
    let recorder = record_turn(&game, position)?;
    let has_fault = !game.take_faults().is_empty();
    let exporter = Exporter {
        runner: ScenarioRunner::new(program, lang, false),
        name,
        end: recorder.first_cut_after(moment),
        recorder,
    };
    let mut export = exporter.export(0, 0);
    if !export.verdict.passed()
        && !has_fault
        && let Some(passing) = exporter.find_passing(&export.verdict)
    {
        export = passing;
    }
    export.warnings.extend(exporter.missing_steps(moment));
    Ok(export)
}

/// Makes scenarios that end at one cut point of a recorded turn.
struct Exporter<'a> {
    runner: ScenarioRunner,
    recorder: StepRecorder,
    name: &'a str,
    /// The index of that cut point.
    end: usize,
}

impl Exporter<'_> {
    /// The scenario from the cut point with this index.
    fn export(&self, start: usize, seed: u32) -> Export {
        let recorder = &self.recorder;
        let start = &recorder.cut_points[start];
        let end = &recorder.cut_points[self.end];
        let scenario = ExportedScenario {
            book: &self.runner.game.book,
            name: self.name,
            players: &recorder.players,
            turn_player: recorder.turn_player.unwrap_or(start.state.turn.player),
            phase: start.phase,
            seed,
            steps: &recorder.steps[start.steps_before..end.steps_before],
            start: &start.state,
            end: &end.state,
        };
        let toml = scenario.to_toml();
        Export {
            verdict: run_text(&self.runner, &toml),
            warnings: gaps(&scenario.writer(), start.phase),
            toml,
        }
    }

    /// The longest scenario that passes and has a step. `failure` is that of the whole turn.
    fn find_passing(&self, failure: &Verdict) -> Option<Export> {
        let mut reseeded = (1..SEEDS_TRIED).map(|seed| self.export(0, seed));
        if let Some(export) = reseeded.find(|export| export.verdict.passed()) {
            return Some(export);
        }
        let cut_points = &self.recorder.cut_points;
        let step_count = cut_points[self.end].steps_before;
        for (index, start) in cut_points.iter().enumerate().take(self.end).skip(1) {
            if start.state.stage != Stage::Playing || start.steps_before == step_count {
                continue;
            }
            let mut export = self.export(index, 0);
            if export.verdict.passed() {
                let skipped = &self.recorder.steps[..start.steps_before];
                export.warnings.insert(0, late_start(skipped, failure));
                return Some(export);
            }
        }
        None
    }

    /// Says why the scenario has no step for some answers before `moment`, or none at all.
    fn missing_steps(&self, moment: usize) -> Option<Text> {
        let end = &self.recorder.cut_points[self.end];
        let unfinished = &self.recorder.steps[end.steps_before..];
        if end.batches_before < moment && !unfinished.is_empty() {
            let steps = unfinished.join("; ");
            return Some(text!(
                "these steps are left out, because the record stops before their action is over: {steps}",
                "记录在操作完成之前就中断了，因此未写入这些步骤：{steps}"
            ));
        }
        if end.steps_before > 0 {
            return None;
        }
        Some(text!(
            "the scenario has no steps, because nobody has answered a question in this turn by then",
            "本回合到此为止还没有人回答过询问，因此场景没有步骤"
        ))
    }
}

fn late_start(skipped_steps: &[String], failure: &Verdict) -> Text {
    let reason = failure
        .problems
        .first()
        .map(|problem| problem.message.clone());
    let Text { en, zh } = reason.unwrap_or_default();
    let mut warning = text!(
        "the scenario starts in the play phase, because from the start of the turn it goes another way ({en})",
        "从回合开始运行的结果与对局不同（{zh}），因此场景从出牌阶段开始"
    );
    if !skipped_steps.is_empty() {
        let steps = skipped_steps.join("; ");
        warning.en += &format!("\nthese steps are left out: {steps}");
        warning.zh += &format!("\n未写入的步骤：{steps}");
    }
    warning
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
        // A scenario begins with its turn, so it asks nothing earlier, such as who acts next.
        let turn = first.game_with_secrets().enclosing_event(EventKind::Turn);
        let is_before_turn = self.turn_player.is_none() && turn.is_none();
        let mut answers = Vec::new();
        let mut is_settled = false;
        for (ask, kept) in asks.iter().zip(&batch) {
            let answer = answers.push_mut(ask.recall(kept).ok_or(Interrupt)?);
            if !is_before_turn {
                self.steps.push(write_step(ask, answer, &self.players));
            }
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
            self.follow_turn_start(&game.state());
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

    /// Keeps the first cut point in step with a game that has yet to begin its turn, or just has.
    fn follow_turn_start(&mut self, state: &State) {
        let start = &mut self.cut_points[0].state;
        // A player who is face down loses their turn, and the scenario's turn is a later one.
        if self.turn_player.is_none() && self.steps.is_empty() {
            start.clone_from(state);
        }
        // A scenario plays no change of round, so what that ends is ended here.
        if self.turn_player.is_some() && state.round != start.round {
            start.history.open_window(Window::Round);
            start.notes.retain(|note| note.lasts != Lasts::Round);
            for player in &mut start.players {
                player.skills.retain(|grant| grant.lasts != Lasts::Round);
            }
        }
        // Nor do the uses of a turn or a phase that is over count any longer.
        match start.stage {
            Stage::Playing => {}
            Stage::BetweenPhases => start.history.open_window(Window::Phase),
            _ => start.history.open_window(Window::Turn),
        }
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
