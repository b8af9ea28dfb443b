//! What a game plays in. Everything that it shows, asks and saves goes through here.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::asking::Questions;
use super::audience::{Audience, RuleTexts};
use super::handle::RoomCommand;
use super::journal::Journal;
use super::reloads::Reloads;
use super::{Launch, RuleQuery, Status, ViewerId};
use crate::base::source::Diagnostic;
use crate::base::{Seat, Text};
use crate::engine::lua::Program;
use crate::play::record::{CheckpointCause, Record, RecordLine, TableSetup};
use crate::protocol::{
    Aid, ClientMessage, EventWithSecrets, News, NewsKind, Refusal, RefusalCode, ServerMessage,
    ViewWithSecrets,
};

/// How many commands are dealt with between two steps of a game that is waiting for nobody.
const COMMANDS_PER_STEP: usize = 64;

/// The table has been stopped, or the game has broken off a question. Unwind, and see [`Room::has_stopped`].
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

pub struct Room {
    pub setup: TableSetup,
    pub(super) launch: Launch,
    pub(super) audience: Audience,
    pub(super) journal: Journal,
    pub(super) questions: Questions,
    pub(super) reloads: Reloads,
    pub(super) recorded_rules: FxHashSet<String>,
    /// The open question is at a point where reloads and aids apply at once.
    pub(super) is_at_rest: bool,
    inbox: Receiver<RoomCommand>,
    asked_aids: Vec<(Option<Seat>, Aid)>,
    has_begun: bool,
    has_stopped: bool,
    is_over: bool,
}

impl Room {
    pub(super) fn new(
        launch: Launch,
        setup: TableSetup,
        journal: Journal,
        inbox: Receiver<RoomCommand>,
    ) -> Room {
        Room {
            setup,
            audience: Audience::new(RuleTexts::new(launch.game, launch.program.clone())),
            questions: Questions::new(launch.earlier_games, journal.resumes),
            launch,
            journal,
            reloads: Reloads::default(),
            recorded_rules: FxHashSet::default(),
            is_at_rest: false,
            inbox,
            asked_aids: Vec::new(),
            has_begun: false,
            has_stopped: false,
            is_over: false,
        }
    }

    /// Shows viewers of a resumed table where it had got to.
    pub(super) fn recall(&mut self, record: &Record) -> Result<(), Text> {
        for (_, line) in &record.lines {
            if let RecordLine::Frame { events, .. } = line {
                self.audience.remember(events.iter().cloned());
            }
        }
        let view = Option::<ViewWithSecrets>::deserialize(&record.end.view);
        self.audience.view = view.map_err(|error| {
            record.damaged(record.lines.len() + 1, &Text::same(error.to_string()))
        })?;
        Ok(())
    }

    /// The content in play.
    pub fn program(&self) -> &Program {
        &self.launch.program
    }

    /// The view last published.
    pub fn view(&self) -> Option<&ViewWithSecrets> {
        self.audience.view.as_ref()
    }

    pub fn has_aids(&self) -> bool {
        self.launch.aids
    }

    pub fn is_traced(&self) -> bool {
        self.launch.trace
    }

    pub fn has_stopped(&self) -> bool {
        self.has_stopped
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        self.setup.people.contains(&seat)
    }

    /// Tells what has happened, and the table after it, with all cards open and every secret marked with who knows it.
    /// The room records it, sends each viewer their part, and pauses. A view with a result ends the record.
    pub fn publish(
        &mut self,
        mut events: Vec<EventWithSecrets>,
        view: ViewWithSecrets,
    ) -> Result<(), Stopped> {
        let is_news = self.journal.is_news(&mut events);
        if is_news {
            self.record(&events, &view);
        }
        let (is_over, is_told) = (
            view.outcome().is_some(),
            events.iter().any(|it| it.event.line.is_some()),
        );
        // A pause for something that only one seat has seen would tell the others of it.
        let is_public = events.iter().any(EventWithSecrets::is_public);
        let has_turned = std::mem::replace(&mut self.is_over, is_over) != is_over;
        view.outcome()
            .into_iter()
            .filter(|_| has_turned)
            .for_each(|result| self.journal.write(RecordLine::End(result.clone())));
        if is_news {
            self.audience.publish(events, view);
        }
        let pause = if is_told && is_public && !is_over {
            self.pace()
        } else {
            Duration::ZERO
        };
        if !self.launch.merges_updates || !pause.is_zero() || is_over {
            self.audience.flush();
        }
        // Viewers have the result before the table's owner can start another game.
        if has_turned {
            (self.launch.on_status)(if is_over {
                Status::Over
            } else {
                Status::Playing
            });
        }
        if !is_news {
            return Ok(());
        }
        self.questions.note_update(is_public);
        self.pause_until(Instant::now() + pause)
    }

    fn record(&mut self, events: &[EventWithSecrets], view: &ViewWithSecrets) {
        let Some(writer) = &mut self.journal.writer else {
            return;
        };
        let keys = view.rule_keys().chain(
            events
                .iter()
                .flat_map(|happening| happening.event.rule_keys()),
        );
        writer.rules(
            self.audience
                .library
                .unknown(keys, &mut self.recorded_rules),
        );
        writer.frame(
            events,
            Some(view).filter(|view| Some(*view) != self.audience.view.as_ref()),
        );
        if let Some(failure) = writer.take_failure() {
            let goes_on = text!(
                "the game goes on, but is no longer recorded",
                "游戏继续，但不再记录"
            );
            self.report(
                NewsKind::Problem,
                &Diagnostic::warning(failure).help(goes_on),
            );
        }
    }

    /// Saves a state that [`Hosted::play`](super::Hosted::play) can go on from. Call it at each turn or deal, when
    /// everything before has been published, and after each reload or aid.
    pub fn checkpoint(&mut self, cause: CheckpointCause, state: &impl Serialize) {
        self.checkpoint_with_history(cause, state, 0, |_| Vec::new());
    }

    /// For a game with a list that only grows. `history_from` gives its items from an index on.
    pub fn checkpoint_with_history(
        &mut self,
        cause: CheckpointCause,
        state: &impl Serialize,
        history_length: usize,
        history_from: impl FnOnce(usize) -> Vec<Value>,
    ) {
        self.journal
            .checkpoint(cause, state, history_length, history_from);
    }

    /// Tells everybody, and the record.
    pub fn announce(&mut self, note: Text) {
        self.journal.write(RecordLine::Note(note.clone()));
        self.audience
            .send(|_| true, &ServerMessage::News(News::note(note)));
    }

    pub fn tell_hosts(&mut self, note: Text) {
        self.tell_hosts_lines(vec![note]);
    }

    pub fn tell_hosts_lines(&mut self, lines: Vec<Text>) {
        self.send_hosts(&ServerMessage::News(News {
            kind: NewsKind::Note,
            lines,
            problem: None,
        }));
    }

    /// Tells hosts of a problem or a fault.
    pub fn report(&mut self, kind: NewsKind, diagnostic: &Diagnostic) {
        (self.launch.on_report)(kind, diagnostic.clone());
        self.send_hosts(&ServerMessage::News(diagnostic.news(kind)));
    }

    pub fn send_hosts(&mut self, message: &ServerMessage) {
        self.audience.send(|viewer| viewer.is_host, message);
    }

    /// The hosts' aids other than `reload`, each with the seat of whoever gave it.
    pub fn take_aids(&mut self) -> Vec<(Option<Seat>, Aid)> {
        std::mem::take(&mut self.asked_aids)
    }

    /// Serves viewers until an aid comes.
    pub fn wait_for_aids(&mut self) -> Result<(), Stopped> {
        while self.asked_aids.is_empty() {
            self.serve_idly(None)?;
        }
        Ok(())
    }

    pub(super) fn wait_to_begin(&mut self) -> Result<(), Stopped> {
        while !self.has_begun {
            self.serve_idly(None)?;
        }
        Ok(())
    }

    pub(super) fn close(&mut self, error: Option<Text>) {
        self.withdraw_questions();
        // Whoever plays again or replays may want the file at once.
        self.journal.writer.take_if(|_| !self.journal.is_rerun);
        while self.launch.lingers && error.is_none() && self.serve_idly(None).is_ok() {}
        self.audience.send(
            |_| true,
            &ServerMessage::Ended {
                error: error.clone(),
            },
        );
        self.audience.viewers.clear();
        (self.launch.on_status)(Status::Ended(error));
    }

    pub(super) fn stop(&mut self) -> Stopped {
        self.has_stopped = true;
        Stopped
    }

    pub(super) fn pace(&self) -> Duration {
        let pace = Duration::from_millis(self.setup.pace_ms.min(u32::MAX.into()));
        if self.journal.is_catching_up() {
            Duration::ZERO
        } else {
            pace
        }
    }

    /// Serves viewers meanwhile. An aid cuts it short, so that no later `ping` is answered before it is carried out.
    pub(super) fn pause_until(&mut self, end: Instant) -> Result<(), Stopped> {
        for served in 0.. {
            let is_done = !self.asked_aids.is_empty()
                || (served >= COMMANDS_PER_STEP && Instant::now() >= end);
            if is_done || !self.serve_idly(Some(end))? {
                break;
            }
        }
        Ok(())
    }

    /// Deals with one command while no question is open. False if none came in time.
    fn serve_idly(&mut self, deadline: Option<Instant>) -> Result<bool, Stopped> {
        let Some(command) = self.receive(deadline)? else {
            return Ok(false);
        };
        if let Some((viewer, message)) = self.obey(command) {
            self.find_question(viewer, &message);
        }
        Ok(true)
    }

    pub(super) fn receive(
        &mut self,
        deadline: Option<Instant>,
    ) -> Result<Option<RoomCommand>, Stopped> {
        let received = match deadline {
            _ if self.has_stopped => return Err(Stopped),
            Some(deadline) => self
                .inbox
                .recv_timeout(deadline.saturating_duration_since(Instant::now())),
            None => self.inbox.recv().map_err(RecvTimeoutError::from),
        };
        match received {
            Ok(RoomCommand::Stop) | Err(RecvTimeoutError::Disconnected) => Err(self.stop()),
            received => Ok(received.ok()),
        }
    }

    /// Returns a message that may be about a question.
    pub(super) fn obey(&mut self, command: RoomCommand) -> Option<(ViewerId, ClientMessage)> {
        match command {
            RoomCommand::Begin => self.has_begun = true,
            RoomCommand::Stop => self.has_stopped = true,
            RoomCommand::Attach(id, viewer) => {
                let question = viewer.seat.and_then(|seat| self.questions.open_for(seat));
                let attached =
                    self.audience
                        .attach(id, viewer, self.launch.aids, question.as_ref());
                self.questions
                    .waiting()
                    .iter()
                    .for_each(|waiting| attached.wait_for(waiting));
            }
            RoomCommand::Detach(id) => self.audience.viewers.retain(|attached| attached.id != id),
            RoomCommand::Reload(program, problems) => self.offer_reload(program, &problems, false),
            RoomCommand::People(people) => {
                self.journal.write(RecordLine::People(people.clone()));
                self.setup.people = people;
            }
            RoomCommand::Deliver(id, ClientMessage::Ping) => self.reply(id, ServerMessage::Pong),
            RoomCommand::Deliver(id, ClientMessage::LookUp { text }) => {
                let found = self
                    .launch
                    .game
                    .rules(self.program(), RuleQuery::Named(&text));
                let unknown = |problem: Diagnostic| problem.refusal(RefusalCode::NotFound).into();
                self.reply(
                    id,
                    found.map_or_else(unknown, |rules| ServerMessage::Found { rules }),
                );
            }
            RoomCommand::Deliver(id, ClientMessage::Aid(aid)) => self.hear_aid(id, aid),
            RoomCommand::Deliver(id, message) => return Some((id, message)),
        }
        None
    }

    fn hear_aid(&mut self, id: ViewerId, aid: Aid) {
        let Some(viewer) = self.audience.find(id).map(|attached| &attached.viewer) else {
            return;
        };
        let why = match (self.launch.aids, viewer.is_host, aid) {
            (false, ..) => text!("That needs --watch.", "此命令需要 --watch。"),
            (_, false, _) => text!("Only the host may do that.", "只有主机可以这样做。"),
            (.., Aid::Reload) => {
                let (program, problems) = Program::load(&self.launch.sources);
                return self.offer_reload(program, &problems, true);
            }
            (.., aid) => return self.asked_aids.push((viewer.seat, aid)),
        };
        self.reply(id, Refusal::new(RefusalCode::NotAllowed, why).into());
    }

    pub(super) fn reply(&mut self, viewer: ViewerId, message: ServerMessage) {
        if let Some(attached) = self.audience.find(viewer) {
            attached.send(message);
        }
    }
}
