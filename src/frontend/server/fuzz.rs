//! A fuzzer: several clients send randomly changed messages to a server in this process.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::requests::RequestHandler;
use super::seating::ArrivingClient;
use super::send_queue::SendQueue;
use super::{Server, ServerSettings, Store};
use crate::base::MAX_SEATS;
use crate::engine::content::Sources;
use crate::fuzz::{BUNDLED, RandomExt, assert_has_cause, assert_printable, changed_message, fuzz};
use crate::play::games::GAMES;
use crate::protocol::{ClientMessage, Lobby, Occupant, ServerMessage};

const CLIENTS: usize = 3;
const MESSAGES_PER_CASE: usize = 80;
/// Before one message in this many, the sender's connection is replaced by a new one.
const RECONNECT_ODDS: usize = 12;
/// So slow that games stay at their start.
const PACE_MS: u64 = 10_000;

/// A connection that has said hello.
struct FuzzClient {
    handler: RequestHandler,
    queue: Arc<SendQueue>,
}

impl FuzzClient {
    fn connect(server: &Arc<Server>) -> FuzzClient {
        let queue = Arc::new(SendQueue::default());
        let client = ArrivingClient {
            queue: queue.clone(),
            is_local: true,
            name: None,
        };
        let handler = RequestHandler::new(server.clone(), client);
        FuzzClient { handler, queue }
    }
}

/// The last seat that any client was given, so that later messages can name a real one.
#[derive(Default)]
struct LastJoined {
    code: String,
    token: String,
}

fn settings() -> ServerSettings {
    ServerSettings {
        password: None,
        origins: Vec::new(),
        time_limit_ms: 0,
        pace_ms: PACE_MS,
        max_tables: 3,
        max_connections: 4,
        max_spectators: 1,
        max_rate: 100,
        hello_time: Duration::MAX,
        idle_time: Duration::ZERO,
    }
}

/// Messages that a server would often accept, for the fuzzer to change.
fn likely_messages(LastJoined { code, token }: &LastJoined) -> Vec<Value> {
    let options = json!({
        "players": 3, "mode": "identity", "deck": "standard", "packs": ["wind"], "generals": [],
        "ban": ["slash"], "bots": ["random"], "general": null,
    });
    let doudizhu_options = json!({ "deals": 1, "bots": ["random"] });
    vec![
        json!({ "type": "create", "game": "sanguosha", "options": options, "time_limit_ms": 0 }),
        json!({ "type": "create", "game": "doudizhu", "options": doudizhu_options }),
        json!({ "type": "join", "code": code, "seat": 1 }),
        json!({ "type": "join", "code": code }),
        json!({ "type": "return", "code": code, "token": token }),
        json!({ "type": "spectate", "code": code }),
        json!({ "type": "replay", "code": code, "from": 0, "count": 1 }),
        json!({ "type": "chat", "text": "good luck" }),
        json!({ "type": "answer", "question": 1, "offer": 0, "cards": [0] }),
        json!({ "type": "fill_bots" }),
        json!({ "type": "start" }),
        json!({ "type": "leave" }),
    ]
}

fn assert_is_possible(lobby: &Lobby) {
    assert!((2..=MAX_SEATS).contains(&lobby.seats.len()), "{lobby:?}");
    assert!(
        lobby.spectators.len() <= settings().max_spectators,
        "{lobby:?}"
    );
    if let Some(owner) = lobby.owner {
        let occupant = lobby.seats[owner.index()].occupant;
        assert_eq!(occupant, Occupant::Person, "{lobby:?}");
    }
}

fn check_replies(queue: &SendQueue, last_joined: &mut LastJoined) {
    for reply in queue.take_messages() {
        match serde_json::from_str(&reply).unwrap() {
            ServerMessage::Joined {
                code,
                token: Some(token),
                ..
            } => *last_joined = LastJoined { code, token },
            ServerMessage::Lobby(lobby) => assert_is_possible(&lobby),
            ServerMessage::Chat(chat) => assert_printable(&chat.text),
            ServerMessage::Ended { error } => assert_eq!(error, None),
            _ => {}
        }
    }
}

#[test]
fn a_server_obeys_a_message_or_refuses_it_with_a_cause() {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .build()
        .unwrap();
    fuzz(20, 8, |case| {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(Some(folder.path())).unwrap();
        let content = (BUNDLED.clone(), Sources::default());
        let (server, reports) = Server::new(settings(), GAMES, content, store);
        let mut clients = [(); CLIENTS].map(|()| FuzzClient::connect(&server));
        let mut last_joined = LastJoined::default();

        for _ in 0..MESSAGES_PER_CASE {
            let index = case.random.below(CLIENTS);
            if case.random.one_in(RECONNECT_ODDS) {
                clients[index] = FuzzClient::connect(&server);
            }
            case.input += &format!("client {index}: ");
            let messages = likely_messages(&last_joined);
            let original = case.random.one_of(&messages);
            let Some(message) = changed_message(case, original, &messages.into()) else {
                continue;
            };
            let client = &mut clients[index];
            let outcome = runtime.block_on(client.handler.handle(message));
            if let Err(refusal) = &outcome {
                assert_has_cause(&refusal.message);
            }
            case.count(outcome.is_ok());
            check_replies(&client.queue, &mut last_joined);
        }

        for mut client in clients {
            // A client that is at no table is refused, which is as good.
            let _ = runtime.block_on(client.handler.handle(ClientMessage::Leave));
        }
        server.tables.remove_idle();
        let errors: Vec<_> = reports
            .try_iter()
            .filter(|report| report.is_error())
            .collect();
        assert_eq!(errors, []);
    });
}
