//! The part of a table that serves its viewers, before, during and after the game.
//!
//! It carries out the commands that need no game, and keeps the others for the game loop.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Instant;

use super::audience::{Audience, Recap};
use super::command::RoomCommand;
use super::questions::SentQuestions;
use super::{Launch, Status, ViewerId};
use crate::base::source::Diagnostic;
use crate::base::{Seat, Text};
use crate::play::session::{LoadedGame, RuleQuery, RuleTexts};
use crate::protocol::{
    Aid, ClientMessage, Closing, News, NewsKind, QuestionId, Refusal, RefusalCode, ServerMessage,
};

/// How many commands are dealt with between two steps of a game that is waiting for nobody.
const COMMANDS_PER_STEP: usize = 64;

/// The table's owner has stopped it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stopped;

pub(super) struct Room {
    pub launch: Launch,
    pub audience: Audience,
    pub questions: SentQuestions,
    pub reloads: Reloads,
    /// Hosts' aids other than `reload`, each with the seat of whoever gave it.
    pub new_aids: Vec<(Option<Seat>, Aid)>,
    /// Which seats people play from now on, if that has changed.
    pub new_people: Option<Vec<Seat>>,
    inbox: Receiver<RoomCommand>,
    has_begun: bool,
    has_stopped: bool,
}

pub(super) struct Reloads {
    /// The hash of the content, as its files were when it was taken up.
    pub hash_in_play: String,
    /// New content that waits for a point where the game can take it up.
    pub waiting: Option<Arc<dyn LoadedGame>>,
    pub files_are_broken: bool,
    /// The open question is at such a point.
    pub apply_at_once: bool,
}

/// A viewer's message about their seat's open question.
pub(super) struct QuestionMessage {
    pub viewer: ViewerId,
    pub seat: Seat,
    pub message: ClientMessage,
}

impl Room {
    pub fn new(launch: Launch, recap: Recap, inbox: Receiver<RoomCommand>) -> Room {
        Room {
            questions: SentQuestions::new(launch.earlier_games, recap.resumes),
            audience: Audience::new(RuleTexts::new(launch.content.clone()), recap),
            reloads: Reloads {
                hash_in_play: launch.content.hash().into(),
                waiting: None,
                files_are_broken: false,
                apply_at_once: false,
            },
            launch,
            new_aids: Vec::new(),
            new_people: None,
            inbox,
            has_begun: false,
            has_stopped: false,
        }
    }

    pub fn wait_to_begin(&mut self) -> Result<(), Stopped> {
        while !self.has_begun {
            self.serve_one(None)?;
        }
        Ok(())
    }

    /// Serves viewers until an aid comes.
    pub fn wait_for_aid(&mut self) -> Result<(), Stopped> {
        while self.new_aids.is_empty() {
            self.serve_one(None)?;
        }
        Ok(())
    }

    pub fn serve_waiting_commands(&mut self) -> Result<(), Stopped> {
        self.pause_until(Instant::now())
    }

    /// Serves viewers meanwhile. An aid cuts it short, so that no later `ping` is answered before
    /// the aid is carried out.
    pub fn pause_until(&mut self, end: Instant) -> Result<(), Stopped> {
        let mut served = 0;
        while self.new_aids.is_empty() && (served < COMMANDS_PER_STEP || Instant::now() < end) {
            let Some(command) = self.receive(Some(end))? else {
                break;
            };
            self.carry_out(command);
            served += 1;
        }
        Ok(())
    }

    /// Tells viewers and the owner that the table has ended, and why if the game could not go on.
    pub fn close(&mut self, error: Option<Text>) {
        self.withdraw_questions();
        if self.launch.lingers && error.is_none() {
            while self.serve_one(None).is_ok() {}
        }
        self.send_all(&ServerMessage::Ended {
            error: error.clone(),
        });
        self.audience.detach_all();
        (self.launch.on_status)(Status::Ended(error));
    }

    /// Waits for one command. A message about an open question is left to the caller.
    pub fn serve_one(
        &mut self,
        deadline: Option<Instant>,
    ) -> Result<Option<QuestionMessage>, Stopped> {
        match self.receive(deadline)? {
            Some(command) => Ok(self.carry_out(command)),
            None => Ok(None),
        }
    }

    /// `None` if the deadline comes first.
    fn receive(&mut self, deadline: Option<Instant>) -> Result<Option<RoomCommand>, Stopped> {
        if self.has_stopped {
            return Err(Stopped);
        }
        let received = match deadline {
            Some(deadline) => self
                .inbox
                .recv_timeout(deadline.saturating_duration_since(Instant::now())),
            None => self.inbox.recv().map_err(RecvTimeoutError::from),
        };
        match received {
            Ok(RoomCommand::Stop) | Err(RecvTimeoutError::Disconnected) => {
                self.has_stopped = true;
                Err(Stopped)
            }
            Ok(command) => Ok(Some(command)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
        }
    }

    fn carry_out(&mut self, command: RoomCommand) -> Option<QuestionMessage> {
        match command {
            RoomCommand::Begin => self.has_begun = true,
            RoomCommand::Stop => self.has_stopped = true,
            RoomCommand::Attach(id, viewer) => {
                let question = viewer.seat.and_then(|seat| self.questions.resend(seat));
                self.audience.attach(id, viewer, self.launch.aids, question);
            }
            RoomCommand::Detach(id) => self.audience.detach(id),
            RoomCommand::Reload(content, problems) => self.reload_after_save(content, &problems),
            RoomCommand::People(people) => self.new_people = Some(people),
            RoomCommand::Deliver(id, message) => return self.take_message(id, message),
        }
        None
    }

    fn take_message(
        &mut self,
        viewer: ViewerId,
        message: ClientMessage,
    ) -> Option<QuestionMessage> {
        match message {
            ClientMessage::Select { question, .. }
            | ClientMessage::Answer { question, .. }
            | ClientMessage::AnswerText { question, .. }
            | ClientMessage::Decline { question }
            | ClientMessage::Hint { question } => {
                let seat = self.seat_asked(viewer, question)?;
                return Some(QuestionMessage {
                    viewer,
                    seat,
                    message,
                });
            }
            ClientMessage::Ping => self.reply(viewer, ServerMessage::Pong),
            ClientMessage::LookUp { text } => self.look_up(viewer, &text),
            ClientMessage::Aid(aid) => self.take_aid(viewer, aid),
            _ => self.forbid(
                viewer,
                text!("That can't be done here.", "这里不能这样做。"),
            ),
        }
        None
    }

    /// The viewer's seat, if that is its open question. Otherwise the viewer is told so.
    fn seat_asked(&mut self, viewer: ViewerId, question: QuestionId) -> Option<Seat> {
        let seat = self.audience.find(viewer)?.viewer.seat;
        let sent = seat.and_then(|seat| self.questions.of_seat(seat));
        if sent.is_some_and(|sent| sent.question.id == question) {
            return seat;
        }
        let why = text!("That question is not open.", "这个问题已不需要回答。");
        let refusal = Refusal {
            question: Some(question),
            ..Refusal::new(RefusalCode::Late, why)
        };
        self.reply(viewer, refusal.into());
        None
    }

    fn look_up(&mut self, viewer: ViewerId, name: &str) {
        let content = &self.audience.rule_texts.content;
        let reply = match content.rules(RuleQuery::Named(name)) {
            Ok(rules) => ServerMessage::Found { rules },
            Err(problem) => problem.refusal(RefusalCode::NotFound).into(),
        };
        self.reply(viewer, reply);
    }

    fn take_aid(&mut self, id: ViewerId, aid: Aid) {
        let Some(attached) = self.audience.find(id) else {
            return;
        };
        if !self.launch.aids {
            self.forbid(id, text!("That needs --watch.", "此命令需要 --watch。"));
        } else if !attached.viewer.is_host {
            self.forbid(
                id,
                text!("Only the host may do that.", "只有主机可以这样做。"),
            );
        } else if matches!(aid, Aid::Reload) {
            self.reload_on_request();
        } else {
            self.new_aids.push((attached.viewer.seat, aid));
        }
    }

    fn forbid(&mut self, viewer: ViewerId, why: Text) {
        self.reply(viewer, Refusal::new(RefusalCode::NotAllowed, why).into());
    }

    pub fn reply(&mut self, viewer: ViewerId, message: ServerMessage) {
        if let Some(attached) = self.audience.find(viewer) {
            attached.send(message);
        }
    }

    pub fn withdraw_questions(&mut self) {
        self.close_questions(Closing::Withdrawn, |_| true);
    }

    /// Closes those whose index in the ask passes the test.
    pub fn close_questions(&mut self, reason: Closing, is_closed: impl Fn(usize) -> bool) {
        for sent in self.questions.remove(is_closed) {
            let closed = ServerMessage::Closed {
                question: sent.question.id,
                reason,
            };
            self.audience
                .send(|viewer| viewer.seat == Some(sent.seat), &closed);
        }
    }

    pub fn send_all(&mut self, message: &ServerMessage) {
        self.audience.send(|_| true, message);
    }

    pub fn send_hosts(&mut self, message: &ServerMessage) {
        self.audience.send(|viewer| viewer.is_host, message);
    }

    pub fn tell_hosts(&mut self, kind: NewsKind, lines: Vec<Text>) {
        self.send_hosts(&ServerMessage::News(News {
            kind,
            lines,
            problem: None,
        }));
    }

    /// Tells hosts and the table's owner of a problem or a fault.
    pub fn report(&mut self, kind: NewsKind, diagnostic: &Diagnostic) {
        (self.launch.on_report)(kind, diagnostic.clone());
        self.send_hosts(&ServerMessage::News(diagnostic.news(kind)));
    }
}
