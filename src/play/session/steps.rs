//! A running game together with its record.

use std::rc::Rc;
use std::sync::Arc;

use super::journal::Journal;
use super::open_ask::OpenAsk;
use super::resuming::{Resumption, dropped_answers_note};
use super::{
    AcceptedAnswer, GameFeatures, GameStart, LoadedGame, Opening, Progress, Reloaded, Reply,
    RuleTexts, RunningGame,
};
use crate::base::source::Diagnostic;
use crate::base::{Seat, Text};
use crate::play::record::{AnswerLine, RecordLine, TableSetup};
use crate::protocol::{Aid, EventWithSecrets, Next, Question, Selection, ViewWithSecrets};

pub struct Session {
    game: Box<dyn RunningGame>,
    setup: TableSetup,
    journal: Journal,
    rule_texts: Rc<RuleTexts>,
    /// The last ask. It is open while some of its answers are missing.
    ask: OpenAsk,
    is_over: bool,
    /// What has to be said before the game goes on.
    announcement: Option<Text>,
}

impl Session {
    pub fn start(
        rule_texts: Rc<RuleTexts>,
        opening: Opening,
        features: GameFeatures,
    ) -> Result<Session, Text> {
        let content = rule_texts.content.clone();
        match opening {
            Opening::New(setup, writer) => {
                let game = content.start(GameStart {
                    setup: &setup,
                    checkpoint: None,
                    features,
                })?;
                let journal = Journal::start(writer, content.hash());
                Ok(Session::new(game, setup, journal, rule_texts))
            }
            Opening::Resume(record, writer) => {
                let setup = record.end.setup.clone();
                let checkpoint = record.end.saved_game();
                let game = content.start(GameStart {
                    setup: &setup,
                    checkpoint,
                    features,
                })?;
                let resumption = Resumption::of(&record, content.as_ref())?;
                let has_dropped_some = resumption.has_dropped_answers;
                let journal = Journal::resume(&record, writer, content.hash(), resumption);
                let mut session = Session::new(game, setup, journal, rule_texts);
                if has_dropped_some {
                    session.announcement = Some(dropped_answers_note());
                }
                Ok(session)
            }
        }
    }

    fn new(
        game: Box<dyn RunningGame>,
        setup: TableSetup,
        journal: Journal,
        rule_texts: Rc<RuleTexts>,
    ) -> Session {
        Session {
            game,
            setup,
            journal,
            rule_texts,
            ask: OpenAsk::default(),
            is_over: false,
            announcement: None,
        }
    }

    /// The same game at the same open questions, without a record.
    pub fn copy(&self) -> Result<Session, Text> {
        Ok(Session {
            game: self.game.copy()?,
            setup: self.setup.clone(),
            journal: Journal::default(),
            rule_texts: self.rule_texts.clone(),
            ask: self.ask.clone(),
            is_over: self.is_over,
            announcement: None,
        })
    }

    /// Plays on until there is something to report, and records it. Checkpoints, and frames that a
    /// resumed record already holds, are not reported. Call it only when no answer is missing.
    pub fn advance(&mut self) -> Progress {
        loop {
            let progress = match self.announcement.take() {
                Some(announcement) => Progress::Announcement(announcement),
                None => self.game.advance(),
            };
            if let Some(progress) = self.record(progress) {
                return progress;
            }
        }
    }

    /// Returns what is left to report.
    fn record(&mut self, progress: Progress) -> Option<Progress> {
        match progress {
            Progress::Frame { events, view } => return self.record_frame(events, view),
            Progress::Checkpoint(checkpoint) => {
                self.journal.write_checkpoint(checkpoint);
                return None;
            }
            Progress::Asking { ref seats, manner } => {
                self.open_ask(OpenAsk::new(seats.clone(), manner))
            }
            Progress::Announcement(ref note) => self.journal.write(RecordLine::Note(note.clone())),
            Progress::Reloaded(ref reloaded) => {
                self.rule_texts = RuleTexts::new(reloaded.in_play.clone());
                self.journal.change_content(&reloaded.hash);
                self.journal.write(RecordLine::Note(Reloaded::summary()));
            }
            Progress::Trace(_)
            | Progress::RestPoint
            | Progress::PassedOver(_)
            | Progress::HostNote(_)
            | Progress::ReloadRejected(_)
            | Progress::Over => {}
        }
        Some(progress)
    }

    fn record_frame(
        &mut self,
        events: Vec<EventWithSecrets>,
        view: Rc<ViewWithSecrets>,
    ) -> Option<Progress> {
        let new_events = self.journal.new_events(events);
        if let Some(events) = &new_events {
            self.journal.write_frame(events, &view, &self.rule_texts);
        }
        if !self.is_over
            && let Some(outcome) = view.outcome()
        {
            self.journal.write(RecordLine::End(outcome.clone()));
        }
        self.is_over = view.outcome().is_some();
        Some(Progress::Frame {
            events: new_events?,
            view,
        })
    }

    fn open_ask(&mut self, ask: OpenAsk) {
        self.ask = ask;
        for line in self.journal.counter.count(&self.ask) {
            self.ask.answer_from_record(self.game.as_mut(), &line);
        }
        if !self.ask.missing().is_empty() {
            self.journal.stop_catching_up();
        }
    }

    pub fn setup(&self) -> &TableSetup {
        &self.setup
    }

    /// Those of the content in play, which a reload changes.
    pub fn rule_texts(&self) -> Rc<RuleTexts> {
        self.rule_texts.clone()
    }

    pub fn ask(&self) -> &OpenAsk {
        &self.ask
    }

    /// Whether the last frame has a result. A rewind can take it back.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Whether a resumed game is still going through what its record holds.
    pub fn is_catching_up(&self) -> bool {
        self.journal.is_catching_up()
    }

    pub fn set_people(&mut self, people: Vec<Seat>) {
        self.journal.write(RecordLine::People(people.clone()));
        self.game.set_people(&people);
        self.setup.people = people;
    }

    /// The index in the open ask of a bot that may answer now.
    pub fn next_bot(&self) -> Option<usize> {
        self.ask.next_bot(&self.setup.people)
    }

    pub fn question(&mut self, at: usize) -> Question {
        self.game.question(at)
    }

    pub fn next(&mut self, at: usize, selection: &Selection) -> Result<Next, Text> {
        self.game.next(at, selection)
    }

    pub fn hint(&mut self, at: usize) -> Option<Selection> {
        self.game.hint(at)
    }

    /// An illegal answer changes nothing. A legal one is in the record when this returns.
    pub fn answer(&mut self, at: usize, reply: Reply) -> Result<(), Text> {
        let answer = self.game.answer(at, reply)?;
        self.record_answer(at, answer);
        Ok(())
    }

    pub fn answer_by_bot(&mut self, at: usize) {
        let answer = self.game.answer_by_bot(at);
        self.record_answer(at, answer);
    }

    fn record_answer(&mut self, at: usize, answer: AcceptedAnswer) {
        self.ask.note_answer(at, &answer);
        let line = AnswerLine {
            ask: self.journal.counter.asks,
            at,
            seat: self.ask.seats[at],
            with: answer.stored,
        };
        self.journal.write(RecordLine::Answer(line));
    }

    /// The failures of scripts since the last call.
    pub fn take_faults(&mut self) -> Vec<Diagnostic> {
        self.game.take_faults()
    }

    /// A warning, given once, if the record can't be written any more.
    pub fn take_record_failure(&mut self) -> Option<Diagnostic> {
        let failure = self.journal.take_failure()?;
        let help = text!(
            "the game goes on, but is no longer recorded",
            "游戏继续，但不再记录"
        );
        Some(Diagnostic::warning(failure).help(help))
    }

    /// Whether a reload or an aid could apply just now.
    pub fn is_at_rest(&self) -> bool {
        self.game.is_at_rest()
    }

    /// See [`RunningGame::queue_aid`].
    pub fn queue_aid(&mut self, aid: Aid, own_seat: Option<Seat>) -> Vec<Text> {
        self.game.queue_aid(aid, own_seat)
    }

    pub fn has_aid_due(&self) -> bool {
        self.game.has_aid_due()
    }

    pub fn can_rewind_after_end(&self) -> bool {
        self.game.can_rewind_after_end()
    }

    /// See [`RunningGame::apply_changes`].
    pub fn apply_changes(&mut self, reload: Option<Arc<dyn LoadedGame>>) -> Result<(), Text> {
        self.ask = OpenAsk::default();
        self.game.apply_changes(reload)
    }
}
