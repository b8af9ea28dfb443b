//! A live table in this process, with one person who is also its host.

use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::json;

use super::{BUNDLED, Dice, assert_has_cause};
use crate::base::{Random, Seat, Text};
use crate::engine::content::Sources;
use crate::play::games::{Doudizhu, Hosted, Sanguosha, with_content};
use crate::play::record::{RecordFile, Seed, TableSetup};
use crate::play::room::{Launch, LiveTable, Viewer, ViewerId};
use crate::play::session::Start;
use crate::protocol::{ClientMessage, Closing, Question, ServerMessage};

/// Only turns a hang into a failure.
const GIVE_UP: Duration = Duration::from_secs(300);
/// The bots are not watched for longer than this, as when the person is dead.
const MESSAGES_BETWEEN_QUESTIONS: usize = 100;

pub struct Sitting {
    table: LiveTable,
    viewer: ViewerId,
    inbox: Receiver<ServerMessage>,
    pub heard: Vec<ServerMessage>,
    /// `None` once there is nothing more to answer.
    pub question: Option<Question>,
    /// The game has a result, which the host could still take back.
    is_over: bool,
    has_ended: bool,
}

pub fn launch(game: &'static dyn Hosted) -> Launch {
    Launch {
        aids: true,
        ..Launch::new(with_content(game, BUNDLED.clone(), Sources::default()))
    }
}

/// A table says only that the engine has failed, since it catches its own panics.
pub fn assert_is_no_panic(error: &Text) {
    assert_has_cause(error);
    assert!(
        !error.en.contains("the engine has failed"),
        "the table's thread panicked"
    );
}

impl Sitting {
    /// Either game, at its first question.
    pub fn new(random: &mut Random, file: Option<RecordFile>) -> Sitting {
        let (players, random_generals) = (2 + random.below(3), !random.one_in(4));
        let sanguosha = json!({
            "players": players, "packs": ["all"], "bots": ["eager"], "random_generals": random_generals,
            "mix_skills": random_generals,
        });
        let (game, options): (&dyn Hosted, _) = match random.one_in(3) {
            true => (&Doudizhu, json!({ "deals": 2, "bots": ["random"] })),
            false => (&Sanguosha, sanguosha),
        };
        let options = serde_json::from_value(options).unwrap();
        let setup = TableSetup::new(
            game.id(),
            options,
            Seed::Number(random.seed()),
            vec![Seat(0)],
        );
        Sitting::at(launch(game).spawn(Start::New(setup, file)).unwrap())
    }

    pub fn at(table: LiveTable) -> Sitting {
        let (sender, inbox) = channel();
        let outbox = Box::new(move |message| sender.send(message).is_ok());
        let viewer = table.attach(Viewer {
            seat: Some(Seat(0)),
            is_host: true,
            outbox,
        });
        table.begin();
        let mut sitting = Sitting {
            table,
            viewer,
            inbox,
            heard: Vec::new(),
            question: None,
            is_over: false,
            has_ended: false,
        };
        sitting.wait_for_question();
        sitting
    }

    /// What the table says, until it has dealt with the message and is waiting again.
    pub fn send(&mut self, message: ClientMessage) -> Vec<ServerMessage> {
        let first = self.heard.len();
        let is_ping = message == ClientMessage::Ping;
        self.table.deliver(self.viewer, message);
        if !is_ping {
            self.table.deliver(self.viewer, ClientMessage::Ping);
        }
        while !self.has_ended && *self.hear() != ServerMessage::Pong {}
        self.wait_for_question();
        self.heard[first..].to_vec()
    }

    fn wait_for_question(&mut self) {
        for _ in 0..MESSAGES_BETWEEN_QUESTIONS {
            if self.has_ended || self.is_over || self.question.is_some() {
                break;
            }
            self.hear();
        }
    }

    fn hear(&mut self) -> &ServerMessage {
        let message = self.inbox.recv_timeout(GIVE_UP).expect("the table goes on");
        match &message {
            ServerMessage::Question(question) => self.question = Some(*question.clone()),
            ServerMessage::Update { frame, .. } => self.is_over = frame.view.result.is_some(),
            ServerMessage::Closed { .. } => self.question = None,
            ServerMessage::Ended { error } => {
                error.iter().for_each(assert_is_no_panic);
                (self.has_ended, self.question) = (true, None);
            }
            _ => {}
        }
        self.heard.push_mut(message)
    }

    /// What a bot would send.
    pub fn sound_answer(&mut self) -> Option<ClientMessage> {
        let question = self.question.as_ref()?.id;
        self.send(ClientMessage::Hint { question })
            .into_iter()
            .find_map(|reply| match reply {
                ServerMessage::Hint {
                    selection: Some(selection),
                    ..
                } => Some(ClientMessage::Answer {
                    question,
                    selection,
                }),
                ServerMessage::Hint { .. } => Some(ClientMessage::Decline { question }),
                _ => None,
            })
    }

    /// Answers up to so many questions as a bot would.
    pub fn play(&mut self, questions: usize) {
        for _ in 0..questions {
            let Some(answer) = self.sound_answer() else {
                return;
            };
            let replies = self.send(answer.clone());
            assert!(was_answered(&replies), "{answer:?} got {replies:?}");
        }
    }

    /// Stops the table, and gives all that it said.
    pub fn leave(self) -> Vec<ServerMessage> {
        self.table.stop();
        self.table
            .finish()
            .err()
            .iter()
            .for_each(assert_is_no_panic);
        self.heard
    }
}

pub fn was_answered(replies: &[ServerMessage]) -> bool {
    replies.iter().any(|reply| {
        matches!(
            reply,
            ServerMessage::Closed {
                reason: Closing::Answered,
                ..
            }
        )
    })
}
