//! Compares the bytes that a client was sent with what the finished record says it could know.
//!
//! It goes by where cards were and not by the engine's own marks of who saw them, so it suits
//! generals without skills.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{Player, Server};

/// A seed has 256 bits.
const SEED_BYTES: usize = 32;

/// Cards as the log writes them.
type Faces = BTreeSet<String>;

/// The items of a JSON array; anything else has none.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Every real card within a value.
fn faces_in(value: &Value) -> Faces {
    let corner = value["corner"].as_str().unwrap_or_default();
    if !corner.is_empty() {
        let name = value["name"]["en"].as_str().unwrap();
        return Faces::from([format!("{name} {corner}")]);
    }
    match value {
        Value::Object(fields) => fields.values().flat_map(faces_in).collect(),
        _ => items(value).iter().flat_map(faces_in).collect(),
    }
}

/// Whether a viewer can't see the cards in a place. A spectator's `viewer` is null.
fn is_hidden(place: &Value, viewer: &Value) -> bool {
    place["pile"] == "draw_pile" || (place["zone"] == "hand" && place["seat"] != *viewer)
}

/// Of a frame with everything open, the cards that a viewer may see.
fn visible_faces(frame: &Value, viewer: &Value) -> Faces {
    let view = &frame["view"];
    let mut faces = faces_in(&view["table"]);
    for event in items(&frame["events"]) {
        if !is_hidden(&event["from"], viewer) || !is_hidden(&event["to"], viewer) {
            faces.extend(faces_in(event));
        }
    }
    for seat in items(&view["seats"]) {
        faces.extend(faces_in(&seat["equipment"]));
        faces.extend(faces_in(&seat["delayed"]));
        if seat["seat"] == *viewer {
            faces.extend(faces_in(&seat["hand"]));
        }
    }
    for pile in items(&view["piles"]) {
        if pile["id"] == "discard_pile" {
            faces.extend(faces_in(pile));
        }
    }
    faces
}

/// The whole replay of a table's last game, with all cards open.
fn open_frames(server: &Server, code: &str) -> Vec<Value> {
    let mut reader = Player::named(server, "Reader");
    let mut frames = Vec::new();
    loop {
        let request = json!({
            "type": "replay",
            "code": code,
            "viewpoint": "open",
            "from": frames.len(),
            "count": 100,
        });
        let reply = reader.ask(request, "frames");
        frames.extend_from_slice(items(&reply["frames"]));
        if reply["total"].as_u64().unwrap() <= frames.len() as u64 {
            return frames;
        }
    }
}

fn starts_turn(frame: &Value) -> bool {
    let mut events = items(&frame["events"]).iter();
    events.any(|event| event["kind"] == "turn")
}

/// For clients that have heard their table's first game to its end.
pub fn assert_kept(server: &Server, clients: &[Player]) {
    let code = &clients[0].code;
    let record = std::fs::read_to_string(server.record(code)).unwrap();
    let header: Value = serde_json::from_str(record.lines().next().unwrap()).unwrap();
    assert_eq!(items(&header["seed"]).len(), SEED_BYTES);
    let seed = header["seed"].to_string();

    let frames = open_frames(server, code);
    // The first piece is the deal.
    let turns: Vec<&[Value]> = frames.chunk_by(|_, next| !starts_turn(next)).collect();
    assert!(
        leaked_card(&clients[0], &Value::Null, &turns).is_some(),
        "a player's hand would be a leak to a spectator"
    );
    let mut hidden_roles = 0;
    for client in clients {
        let seat = &client.seat;
        let mut secrets = vec![seed.trim_matches(['[', ']']), "seed", "seen_by", "seen_as"];
        for other in clients {
            if other.seat != *seat
                && let Some(token) = other.token.as_str()
            {
                secrets.push(token);
            }
        }
        for secret in secrets {
            assert!(!client.has_received(secret), "seat {seat} heard {secret}");
        }
        assert_eq!(leaked_card(client, seat, &turns), None, "to seat {seat}");
        hidden_roles += check_roles(client, frames.last().unwrap());
    }
    assert!(hidden_roles > 0, "no role was ever hidden");
}

/// The round and the current seat, by which an update is matched with a turn of the replay.
fn turn_key(view: &Value) -> (Option<u64>, Option<u64>) {
    (view["round"].as_u64(), view["current"].as_u64())
}

/// The first card that a client was sent before the turn in which the viewer could have seen it.
fn leaked_card(client: &Player, viewer: &Value, turns: &[&[Value]]) -> Option<String> {
    let mut unseen = Faces::new();
    let mut turn_by_key = BTreeMap::new();
    for (index, turn) in turns.iter().enumerate() {
        for frame in *turn {
            unseen.extend(faces_in(frame));
            turn_by_key.insert(turn_key(&frame["view"]), index);
        }
    }

    let mut turns_seen = 0;
    for json in &client.received {
        let message: Value = serde_json::from_str(json).unwrap();
        let mut turn = 0;
        if message["type"] == "update"
            && let Some(index) = turn_by_key.get(&turn_key(&message["view"]))
        {
            turn = *index;
        }
        while turns_seen <= turn {
            for frame in turns[turns_seen] {
                for face in visible_faces(frame, viewer) {
                    unseen.remove(&face);
                }
            }
            turns_seen += 1;
        }
        let sent = faces_in(&message);
        for face in &unseen {
            if sent.contains(face) || json.contains(face) {
                return Some(format!("{face} in {json}"));
            }
        }
    }
    None
}

/// Until the result, a role is shown only to its seat, or as the lord's, or after a death. Returns
/// how many times one was rightly hidden.
fn check_roles(client: &Player, last_frame: &Value) -> usize {
    let final_seats = items(&last_frame["view"]["seats"]);
    let roles: Vec<&Value> = final_seats.iter().map(|seat| &seat["role"]).collect();
    assert!(roles.iter().all(|role| role["id"].is_string()));
    let mut hidden_count = 0;
    for json in &client.received {
        let message: Value = serde_json::from_str(json).unwrap();
        if message["type"] != "update" {
            continue;
        }
        if !message["view"]["result"].is_null() {
            return hidden_count;
        }
        let seats = items(&message["view"]["seats"]).iter().zip(&roles);
        let (known, hidden): (Vec<_>, Vec<_>) = seats.partition(|(seat, role)| {
            seat["seat"] == client.seat || seat["life"] == "dead" || role["id"] == "lord"
        });
        for (seat, role) in hidden {
            // A hidden role may still be named, where a known seat has the same one.
            let is_named = json.contains(role["name"]["en"].as_str().unwrap());
            let is_known_elsewhere = known.iter().any(|(_, other)| *other == role);
            assert!(
                seat["role"].is_null() && (is_known_elsewhere || !is_named),
                "seat {} learned a role from {json}",
                client.seat
            );
            hidden_count += 1;
        }
    }
    panic!("seat {} heard no result", client.seat);
}
