//! Changed messages from several visitors, given to a server in this process.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::link::Link;
use super::requests::Visitor;
use super::{Server, ServerSettings, Store};
use crate::base::MAX_SEATS;
use crate::engine::content::Sources;
use crate::fuzz::{BUNDLED, Dice, assert_has_cause, assert_printable, changed_message, fuzz};
use crate::play::games::GAMES;
use crate::protocol::{ClientMessage, Lobby, Occupant, ServerMessage};

const MESSAGES: usize = 80;
/// So slow that games stay at their start.
const PACE_MS: u64 = 10_000;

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

fn likely_messages(code: &str, token: &str) -> Vec<Value> {
    let options = json!({
        "players": 3, "mode": "identity", "deck": "standard", "packs": ["wind"], "generals": [], "ban": ["slash"],
        "bots": ["random"], "general": null,
    });
    vec![
        json!({ "type": "create", "game": "sanguosha", "options": options, "time_limit_ms": 0 }),
        json!({ "type": "create", "game": "doudizhu", "options": { "deals": 1, "bots": ["random"] } }),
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

fn assert_is_possible(
    Lobby {
        seats,
        owner,
        spectators,
        ..
    }: &Lobby,
) {
    assert!(
        (2..=MAX_SEATS).contains(&seats.len()) && spectators.len() <= settings().max_spectators
    );
    assert!(
        owner.is_none_or(|owner| seats[owner.index()].occupant == Occupant::Person),
        "{owner:?} owns {seats:?}"
    );
}

#[test]
fn a_server_obeys_a_message_or_refuses_it_with_a_cause() {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .build()
        .unwrap();
    fuzz(20, 8, |case| {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(Some(folder.path())).unwrap();
        let (server, reports) = Server::new(
            settings(),
            GAMES,
            (BUNDLED.clone(), Sources::default()),
            store,
        );
        let connect = || {
            let link = Arc::new(Link::default());
            (Visitor::new(server.clone(), link.clone(), None, true), link)
        };
        let (mut visitors, mut ticket) = (
            [connect(), connect(), connect()],
            (String::new(), String::new()),
        );
        for _ in 0..MESSAGES {
            let (who, messages) = (
                case.random.below(visitors.len()),
                likely_messages(&ticket.0, &ticket.1),
            );
            if case.random.one_in(12) {
                visitors[who] = connect();
            }
            case.input += &format!("visitor {who}: ");
            let ((visitor, link), sound) = (&mut visitors[who], case.random.one_of(&messages));
            let Some(message) = changed_message(case, sound, &messages.into()) else {
                continue;
            };
            let outcome = runtime.block_on(visitor.obey(message));
            case.count(
                outcome
                    .inspect_err(|refusal| assert_has_cause(&refusal.message))
                    .is_ok(),
            );
            for reply in link.take() {
                match serde_json::from_str(&reply).unwrap() {
                    ServerMessage::Joined {
                        code,
                        token: Some(token),
                        ..
                    } => ticket = (code, token),
                    ServerMessage::Lobby(lobby) => assert_is_possible(&lobby),
                    ServerMessage::Chat(chat) => assert_printable(&chat.text),
                    ServerMessage::Ended { error } => assert_eq!(error, None),
                    _ => {}
                }
            }
        }
        for (mut visitor, _) in visitors {
            runtime.block_on(visitor.obey(ClientMessage::Leave)).ok();
        }
        server.clear_idle_tables();
        assert_eq!(
            reports
                .try_iter()
                .filter(|report| report.is_error())
                .collect::<Vec<_>>(),
            []
        );
    });
}
