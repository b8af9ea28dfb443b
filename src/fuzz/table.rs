//! A live table in this process, with one player who is also its host.

use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::json;

use super::asserts::assert_is_no_panic;
use super::bundled::BUNDLED;
use super::random_ext::RandomExt;
use crate::base::{Random, Seat};
use crate::engine::content::Sources;
use crate::engine::options::with_later_packs;
use crate::play::games::{Doudizhu, GameKind, Sanguosha, with_content};
use crate::play::record::{RecordFile, Seed, TableSetup};
use crate::play::room::{Launch, LiveTable, Viewer, ViewerId};
use crate::play::session::Start;
use crate::protocol::{ClientMessage, Closing, Question, ServerMessage};

/// It is long, since it is only there to turn a hang into a failure.
const TIMEOUT: Duration = Duration::from_secs(300);
/// Waiting for a question stops after this many messages. None comes if the player is dead.
const MAX_MESSAGES_BETWEEN_QUESTIONS: usize = 100;

pub struct FuzzTable {
    table: LiveTable,
    viewer: ViewerId,
    inbox: Receiver<ServerMessage>,
    received: Vec<ServerMessage>,
    /// The open question, or `None` once there is nothing more to answer.
    pub question: Option<Question>,
    /// Whether the game has a result, which the host could still take back.
    has_result: bool,
    /// Whether the table has sent its last message.
    has_ended: bool,
}

/// Launches a game with the bundled content, and with aids allowed.
pub fn bundled_launch(game: &'static dyn GameKind) -> Launch {
    let content = with_content(game, BUNDLED.clone(), Sources::default());
    Launch {
        aids: true,
        ..Launch::new(content)
    }
}

impl FuzzTable {
    /// Starts either game, and waits for its first question.
    pub fn start(random: &mut Random, record_file: Option<RecordFile>) -> FuzzTable {
        let players = random.between(2, 4);
        let random_generals = !random.one_in(4);
        let sanguosha_options = json!({
            "players": players,
            "packs": with_later_packs(vec!["all".into()]),
            "bots": ["eager"],
            "random_generals": random_generals,
            "mix_skills": random_generals,
        });
        let (game, options): (&dyn GameKind, _) = if random.one_in(3) {
            (&Doudizhu, json!({ "deals": 2, "bots": ["random"] }))
        } else {
            (&Sanguosha, sanguosha_options)
        };
        let options = serde_json::from_value(options).unwrap();
        let seed = Seed::Number(random.next_seed());
        let setup = TableSetup::new(game.id(), options, seed, vec![Seat(0)]);
        let table = bundled_launch(game).spawn(Start::New(setup, record_file));
        FuzzTable::join(table.unwrap())
    }

    /// Takes the first seat, and waits for its first question.
    pub fn join(table: LiveTable) -> FuzzTable {
        let (sender, inbox) = channel();
        let viewer = table.attach(Viewer {
            seat: Some(Seat(0)),
            is_host: true,
            outbox: Box::new(move |message| sender.send(message).is_ok()),
        });
        table.begin();
        let mut joined = FuzzTable {
            table,
            viewer,
            inbox,
            received: Vec::new(),
            question: None,
            has_result: false,
            has_ended: false,
        };
        joined.wait_for_question();
        joined
    }

    /// Returns all that the table sends until it has dealt with the message and is waiting again.
    pub fn send(&mut self, message: ClientMessage) -> Vec<ServerMessage> {
        let first_reply = self.received.len();
        let is_ping = message == ClientMessage::Ping;
        self.table.deliver(self.viewer, message);
        // The table handles messages in order, so the reply to a ping marks the end of the others.
        if !is_ping {
            self.table.deliver(self.viewer, ClientMessage::Ping);
        }
        while !self.has_ended {
            self.receive();
            if self.received.last() == Some(&ServerMessage::Pong) {
                break;
            }
        }
        self.wait_for_question();
        self.received[first_reply..].to_vec()
    }

    fn wait_for_question(&mut self) {
        for _ in 0..MAX_MESSAGES_BETWEEN_QUESTIONS {
            if self.has_ended || self.has_result || self.question.is_some() {
                break;
            }
            self.receive();
        }
    }

    fn receive(&mut self) {
        let message = self.inbox.recv_timeout(TIMEOUT).expect("the table goes on");
        match &message {
            ServerMessage::Question(question) => self.question = Some(*question.clone()),
            ServerMessage::Update { frame, .. } => self.has_result = frame.view.result.is_some(),
            ServerMessage::Closed { .. } => self.question = None,
            ServerMessage::Ended { error } => {
                if let Some(error) = error {
                    assert_is_no_panic(error);
                }
                self.has_ended = true;
                self.question = None;
            }
            _ => {}
        }
        self.received.push(message);
    }

    /// The answer that a bot would send, or `None` if there is no question.
    pub fn hinted_answer(&mut self) -> Option<ClientMessage> {
        let question = self.question.as_ref()?.id;
        for reply in self.send(ClientMessage::Hint { question }) {
            if let ServerMessage::Hint { selection, .. } = reply {
                return Some(match selection {
                    Some(selection) => ClientMessage::Answer {
                        question,
                        selection,
                    },
                    None => ClientMessage::Decline { question },
                });
            }
        }
        assert!(self.question.is_none(), "an open question got no hint");
        None
    }

    /// Answers up to so many questions as a bot would, and returns how many there were.
    pub fn play(&mut self, max_questions: usize) -> usize {
        for answered in 0..max_questions {
            let Some(answer) = self.hinted_answer() else {
                return answered;
            };
            let replies = self.send(answer.clone());
            assert!(was_answered(&replies), "{answer:?} got {replies:?}");
        }
        max_questions
    }

    /// Stops the table, and returns all the messages that were received from it.
    pub fn stop(self) -> Vec<ServerMessage> {
        self.table.stop();
        if let Err(error) = self.table.finish() {
            assert_is_no_panic(&error);
        }
        self.received
    }
}

pub fn was_answered(replies: &[ServerMessage]) -> bool {
    replies.iter().any(|reply| match reply {
        ServerMessage::Closed { reason, .. } => *reason == Closing::Answered,
        _ => false,
    })
}
