//! A game of Sanguosha as a session plays it: each pause of the rules becomes progress.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;

use super::SanguoshaOptions;
use super::events::event_with_secrets;
use super::narrator::BilingualNarrator;
use super::open_questions::OpenQuestions;
use super::questions::QuestionAdapter;
use super::saved::{load_position, save_position};
use super::stepper::{Pause, Stepper};
use super::view::view;
use super::watch_session::WatchSession;
use crate::base::source::Diagnostic;
use crate::base::{Seat, Text};
use crate::engine::bot::Bots;
use crate::engine::rules::{
    Answer, Controller, GameSettings, Gather, LogEntry, Position, Question,
};
use crate::engine::state::Stage;
use crate::play::games::hosted::GameWithContent;
use crate::play::record::{CheckpointCause, Seed};
use crate::play::session::{
    AcceptedAnswer, GameFeatures, GameStart, LoadedGame, Manner, Progress, Reply, RunningGame,
    dropped_answers_note,
};
use crate::protocol::{self, Aid, Next, Selection, ViewWithSecrets};

/// What stays the same through reloads and rewinds, but for the content and the people.
#[derive(Clone)]
struct TableConfig {
    content: GameWithContent,
    options: SanguoshaOptions,
    seed: Seed,
    people: Vec<Seat>,
    features: GameFeatures,
}

impl TableConfig {
    /// With people in every seat and one screen between them, handing it over shows who is asked.
    /// Nothing can be hidden there, and programs count on where such a table's frames end.
    fn hides_passes(&self, seat_count: usize) -> bool {
        let is_all_in_sight = self.features.has_one_screen && self.people.len() == seat_count;
        self.features.hides_passes && !is_all_in_sight
    }
}

pub(super) struct SanguoshaGame {
    config: TableConfig,
    stepper: Stepper,
    bots: Bots,
    narrator: BilingualNarrator,
    watch: WatchSession,
    /// What the last pause has yet to report.
    unreported: VecDeque<Progress>,
    open: OpenQuestions,
    is_at_rest: bool,
    last_view: Option<Rc<ViewWithSecrets>>,
    /// The state's count of questions when the last view was made.
    viewed_at: Option<u32>,
    /// How many steps the position had that it began from, until the rules have replayed them.
    steps_to_replay: usize,
}

impl SanguoshaGame {
    pub fn start(content: &GameWithContent, start: GameStart) -> Result<SanguoshaGame, Text> {
        let book = &content.program.book;
        let options =
            SanguoshaOptions::read(&start.setup.options).map_err(|problem| problem.message)?;
        let position = match start.checkpoint {
            Some(checkpoint) => load_position(book, checkpoint)?,
            None => options
                .deal(book, start.setup.seed)
                .map_err(|problem| problem.message)?
                .into(),
        };
        let watch = WatchSession::new(options.sim.table.clone(), &content.program);
        let config = TableConfig {
            content: content.clone(),
            options,
            seed: start.setup.seed,
            people: start.setup.people.clone(),
            features: start.features,
        };
        SanguoshaGame::at(position, config, watch)
    }

    /// Its bots are new, since what bots remember may belong to other content, or to a future that
    /// has been taken back.
    fn at(
        position: Position,
        config: TableConfig,
        watch: WatchSession,
    ) -> Result<SanguoshaGame, Text> {
        let program = &config.content.program;
        let settings = GameSettings {
            keep_position: true,
            log: true,
            trace: config.features.trace,
            report_passes: config.hides_passes(position.checkpoint.players.len()),
            verify: false,
        };
        Ok(SanguoshaGame {
            steps_to_replay: position.steps.len(),
            stepper: Stepper::new(program, position, settings)?,
            bots: config.options.bots(program, config.seed),
            narrator: BilingualNarrator::new(program.book.clone()),
            config,
            watch,
            unreported: VecDeque::new(),
            open: OpenQuestions::none(),
            is_at_rest: false,
            last_view: None,
            viewed_at: None,
        })
    }

    /// Hands the rules any answers, and lets them run to their next pause.
    fn step(&mut self) {
        if self.config.features.aids && self.asks_a_person() {
            self.watch.note_action(&self.stepper.game);
        }
        let answered = std::mem::replace(&mut self.open, OpenQuestions::none());
        self.is_at_rest = false;
        match self.stepper.step(answered.into_answers()) {
            Pause::Log(entries) => self.report_frame(&entries),
            Pause::RestPoint => self.report_rest_point(),
            Pause::Questions(questions, gather) => self.report_questions(questions, gather),
            Pause::PassedOver(seat) => self.report_passed_over(seat),
            Pause::Over => self.unreported.push_back(Progress::Over),
        }
    }

    fn asks_a_person(&self) -> bool {
        let mut deciders = self.open.questions.iter().map(|question| question.decider);
        deciders.any(|seat| self.config.people.contains(&seat))
    }

    fn report_frame(&mut self, entries: &[LogEntry]) {
        let game = &self.stepper.game;
        self.narrator.name_seats(game);
        if self.config.features.trace {
            let line = |entry| {
                self.narrator
                    .text_if(|narrator| narrator.indented_log_line(entry))
            };
            let lines = entries.iter().filter_map(line).collect();
            self.unreported.push_back(Progress::Trace(lines));
        }
        let mut events = Vec::new();
        for entry in entries {
            if !entry.log_event.is_trace() {
                events.push(event_with_secrets(
                    &mut self.narrator,
                    game,
                    &entry.log_event,
                    &self.config.people,
                ));
            }
        }
        let view = self.make_view();
        self.last_view = Some(view.clone());
        self.viewed_at = Some(self.question_count());
        self.unreported.push_back(Progress::Frame { events, view });
    }

    fn make_view(&self) -> Rc<ViewWithSecrets> {
        Rc::new(view(
            &self.narrator,
            &self.stepper.game,
            &self.config.people,
        ))
    }

    fn question_count(&self) -> u32 {
        self.stepper.game.state().questions
    }

    fn report_rest_point(&mut self) {
        let state = self.stepper.game.state();
        if matches!(state.stage, Stage::Setup { .. } | Stage::BetweenTurns) {
            let checkpoint = save_position(CheckpointCause::Turn, state.clone().into());
            self.unreported.push_back(Progress::Checkpoint(checkpoint));
        }
        self.watch.note_rest_point();
        self.is_at_rest = true;
        self.unreported.push_back(Progress::RestPoint);
    }

    fn report_questions(&mut self, questions: Vec<Question>, gather: Gather) {
        let seats = questions.iter().map(|question| question.decider).collect();
        let manner = match gather {
            Gather::All => Manner::All,
            Gather::First => Manner::Window,
        };
        if !questions.is_empty() {
            self.report_dropped_steps();
        }
        self.open = OpenQuestions::new(&self.stepper.game, questions, gather);
        self.is_at_rest = self.open.is_play_phase_question();
        // A person decides on an up-to-date view. In a window, though, a frame that came only when
        // somebody is asked would give that away.
        let is_view_stale = self.viewed_at != Some(self.question_count());
        if manner == Manner::All && is_view_stale && self.asks_a_person() {
            self.report_frame(&[]);
        }
        self.unreported
            .push_back(Progress::Asking { seats, manner });
    }

    /// A position that was rewound to holds answers of its own, which an edit may have made void.
    /// By the first question, the rules have replayed those that still fit.
    fn report_dropped_steps(&mut self) {
        let expected = std::mem::take(&mut self.steps_to_replay);
        if expected > 0
            && let Some(position) = self.stepper.game.position()
            && position.steps.len() < expected
        {
            self.unreported
                .push_back(Progress::Announcement(dropped_answers_note()));
        }
    }

    /// A person gets an up-to-date view, as they would for a question.
    fn report_passed_over(&mut self, seat: Seat) {
        if self.config.people.contains(&seat) {
            self.report_frame(&[]);
        }
        self.unreported.push_back(Progress::PassedOver(seat));
    }

    fn adapter(&self, at: usize) -> QuestionAdapter<'_> {
        QuestionAdapter::new(self.open.ask(&self.stepper.game, at))
    }

    /// Always legal.
    fn bot_answer(&mut self, at: usize) -> Answer {
        let ask = self.open.ask(&self.stepper.game, at);
        match self.bots.answer(&ask) {
            Ok(answer) if ask.check(&answer).is_ok() => answer,
            _ => ask.default_answer(),
        }
    }

    /// Plays through a position's answers, with nothing reported, until the game stands where
    /// `original` does. False if it goes another way.
    fn catch_up_with(&mut self, original: &SanguoshaGame) -> bool {
        loop {
            match self.stepper.step(Vec::new()) {
                Pause::Log(_) | Pause::RestPoint | Pause::PassedOver(_) => {}
                Pause::Questions(questions, _) if questions.is_empty() => {}
                Pause::Questions(questions, gather) => {
                    self.open = OpenQuestions::new(&self.stepper.game, questions, gather);
                    break;
                }
                Pause::Over => break,
            }
        }
        self.open.questions.len() == original.open.questions.len()
            && *self.stepper.game.state() == *original.stepper.game.state()
    }
}

impl RunningGame for SanguoshaGame {
    fn advance(&mut self) -> Progress {
        loop {
            if let Some(progress) = self.unreported.pop_front() {
                return progress;
            }
            self.step();
        }
    }

    fn question(&mut self, at: usize) -> protocol::Question {
        self.narrator.name_seats(&self.stepper.game);
        // A game that was resumed in a window has made no frame yet.
        let table = self.last_view.clone().unwrap_or_else(|| self.make_view());
        let ask = self.open.ask(&self.stepper.game, at);
        let adapter = QuestionAdapter::new(ask);
        self.narrator.addressing(ask.question.decider, |narrator| {
            adapter.question(narrator, &table)
        })
    }

    fn next(&mut self, at: usize, selection: &Selection) -> Result<Next, Text> {
        self.adapter(at).next(selection)
    }

    fn hint(&mut self, at: usize) -> Option<Selection> {
        match self.bot_answer(at) {
            Answer::Take { offer, selection } => {
                Some(self.adapter(at).selection(offer, &selection))
            }
            Answer::Decline | Answer::Skip(_) => None,
        }
    }

    fn answer(&mut self, at: usize, reply: Reply) -> Result<AcceptedAnswer, Text> {
        let answer = match reply {
            Reply::Take(selection) => self.adapter(at).answer(selection)?,
            Reply::Decline => Answer::Decline,
            Reply::Text(_) => {
                return Err(text!(
                    "this can't be answered in words",
                    "这个问题不能用文字回答"
                ));
            }
        };
        self.open.ask(&self.stepper.game, at).check(&answer)?;
        Ok(self.open.accept(&self.stepper.game, at, answer))
    }

    fn answer_by_bot(&mut self, at: usize) -> AcceptedAnswer {
        let answer = self.bot_answer(at);
        self.open.accept(&self.stepper.game, at, answer)
    }

    fn answer_from_record(&mut self, at: usize, stored: &Value) -> Option<AcceptedAnswer> {
        self.open.accept_recorded(&self.stepper.game, at, stored)
    }

    fn set_people(&mut self, people: &[Seat]) {
        self.config.people = people.to_vec();
    }

    fn take_faults(&mut self) -> Vec<Diagnostic> {
        let faults = self.stepper.game.take_faults();
        faults.iter().map(|fault| fault.diagnostic()).collect()
    }

    fn copy(&self) -> Result<Box<dyn RunningGame>, Text> {
        let differs = || {
            text!(
                "the game can't be copied, because a script keeps something in a variable of its own",
                "无法复制这局游戏：有脚本把数据保存在自己的变量里"
            )
        };
        let game = &self.stepper.game;
        let position = game.position().ok_or_else(differs)?;
        let mut copy = SanguoshaGame::at(position, self.config.clone(), self.watch.clone())?;
        if !copy.catch_up_with(self) {
            return Err(differs());
        }
        for script in game.broken_scripts() {
            copy.stepper.game.break_script(script);
        }
        // The original has reported those that the catching up met again.
        copy.take_faults();
        copy.open.take_answers_of(&self.open);
        copy.steps_to_replay = 0;
        copy.bots = self.bots.clone();
        copy.is_at_rest = self.is_at_rest;
        copy.last_view.clone_from(&self.last_view);
        copy.viewed_at = self.viewed_at;
        Ok(Box::new(copy))
    }

    fn is_at_rest(&self) -> bool {
        self.is_at_rest
    }

    fn queue_aid(&mut self, aid: Aid, own_seat: Option<Seat>) -> Vec<Text> {
        let game = &self.stepper.game;
        self.watch.queue_aid(&aid, own_seat, game, self.is_at_rest)
    }

    fn has_aid_due(&self) -> bool {
        self.watch.has_aid_due(self.is_at_rest)
    }

    fn apply_changes(&mut self, reload: Option<Arc<dyn LoadedGame>>) -> Result<(), Text> {
        let Some(now) = self.stepper.game.position() else {
            return Ok(());
        };
        let mut config = self.config.clone();
        let changed = self
            .watch
            .apply_changes(now, &mut config.content, reload.as_deref())?;
        let checkpoint = save_position(changed.cause, changed.position.clone());
        *self = SanguoshaGame::at(changed.position, config, self.watch.clone())?;
        self.unreported.extend(changed.reports);
        self.unreported.push_back(Progress::Checkpoint(checkpoint));
        Ok(())
    }

    fn can_rewind_after_end(&self) -> bool {
        true
    }
}
