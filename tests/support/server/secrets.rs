//! Compares the bytes that a client was sent with what the finished record says it could know.
//!
//! It goes by where cards were and not by the engine's own marks of who saw them, so it suits generals without skills.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{Player, Server};

type Faces = BTreeSet<String>;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Every real card within a value, as the log writes it.
fn faces(value: &Value) -> Faces {
    match value {
        Value::Object(card) if card.get("corner").is_some_and(|corner| corner != "") => [format!(
            "{} {}",
            card["name"]["en"].as_str().unwrap(),
            card["corner"].as_str().unwrap()
        )]
        .into(),
        Value::Object(fields) => fields.values().flat_map(faces).collect(),
        _ => list(value).iter().flat_map(faces).collect(),
    }
}

/// The cards that a frame with everything open shows to a seat.
fn shown(frame: &Value, viewer: &Value) -> Faces {
    let is_hidden = |place: &Value| {
        place["pile"] == "draw_pile" || (place["zone"] == "hand" && place["seat"] != *viewer)
    };
    let events = list(&frame["events"])
        .iter()
        .filter(|event| !(is_hidden(&event["from"]) && is_hidden(&event["to"])));
    let seats = list(&frame["view"]["seats"]).iter();
    let own_hand = seats
        .clone()
        .filter(|seat| seat["seat"] == *viewer)
        .map(|seat| &seat["hand"]);
    let laid_out = seats.flat_map(|seat| [&seat["equipment"], &seat["delayed"]]);
    let discarded = list(&frame["view"]["piles"])
        .iter()
        .filter(|pile| pile["id"] == "discard_pile");
    events
        .chain(own_hand)
        .chain(laid_out)
        .chain(discarded)
        .chain([&frame["view"]["table"]])
        .flat_map(faces)
        .collect()
}

fn open_frames(server: &Server, code: &str) -> Vec<Value> {
    let (mut reader, mut frames) = (Player::named(server, "Reader"), Vec::new());
    loop {
        let request = json!({"type": "replay", "code": code, "viewpoint": "open", "from": frames.len(), "count": 100});
        let reply = reader.ask(request, "frames");
        frames.extend(list(&reply["frames"]).iter().cloned());
        if reply["total"].as_u64().unwrap() <= frames.len() as u64 {
            return frames;
        }
    }
}

/// Cuts at each new turn. The first piece is the deal.
fn by_turn(frames: &[Value]) -> Vec<&[Value]> {
    frames
        .chunk_by(|_, next| {
            list(&next["events"])
                .iter()
                .all(|event| event["kind"] != "turn")
        })
        .collect()
}

/// For clients that have heard their table's first game to its end.
pub fn assert_kept(server: &Server, clients: &[Player]) {
    let record = std::fs::read_to_string(server.record(&clients[0].code)).unwrap();
    let header: Value = serde_json::from_str(record.lines().next().unwrap()).unwrap();
    assert_eq!(list(&header["seed"]).len(), 32, "a seed has 256 bits");
    let frames = open_frames(server, &clients[0].code);
    let turns = by_turn(&frames);
    assert!(
        leaked_card(&clients[0], &Value::Null, &turns).is_some(),
        "a player's hand would be a leak to a spectator"
    );
    for client in clients {
        let others = clients
            .iter()
            .filter(|other| other.seat != client.seat)
            .filter_map(|other| other.token.as_str());
        for secret in others.chain([
            header["seed"].to_string().trim_matches(['[', ']']),
            "seed",
            "seen_by",
        ]) {
            assert!(
                !client.has_heard(secret),
                "seat {} heard {secret}",
                client.seat
            );
        }
        assert_eq!(
            leaked_card(client, &client.seat, &turns),
            None,
            "to seat {}",
            client.seat
        );
        assert_roles_kept(client, frames.last().unwrap());
    }
}

/// The first card that a client was told of before the turn in which the viewer could have seen it.
fn leaked_card(client: &Player, viewer: &Value, turns: &[&[Value]]) -> Option<String> {
    let moment = |view: &Value| (view["round"].as_u64(), view["current"].as_u64());
    let frames = || {
        (1..)
            .zip(turns)
            .flat_map(|(count, turn)| turn.iter().map(move |frame| (count, frame)))
    };
    let turns_by: BTreeMap<_, usize> = frames()
        .map(|(count, frame)| (moment(&frame["view"]), count))
        .collect();
    let (mut unseen, mut reached): (Faces, _) =
        (frames().flat_map(|(_, frame)| faces(frame)).collect(), 0);
    for json in &client.heard {
        let message: Value = serde_json::from_str(json).unwrap();
        let turn = turns_by
            .get(&moment(&message["view"]))
            .filter(|_| message["type"] == "update");
        let end = turn.map_or(1, |turn| *turn).max(reached);
        for face in turns[reached..end]
            .iter()
            .copied()
            .flatten()
            .flat_map(|frame| shown(frame, viewer))
        {
            unseen.remove(&face);
        }
        reached = end;
        let told = faces(&message);
        if let Some(leak) = unseen
            .iter()
            .find(|face| told.contains(*face) || json.contains(*face))
        {
            return Some(format!("{leak} in {json}"));
        }
    }
    None
}

/// Until the result, a role is shown only to its seat, or as the lord's, or after a death.
fn assert_roles_kept(client: &Player, last_frame: &Value) {
    let roles: Vec<&Value> = list(&last_frame["view"]["seats"])
        .iter()
        .map(|seat| &seat["role"])
        .collect();
    assert!(roles.iter().all(|role| role["id"].is_string()));
    for json in client
        .heard
        .iter()
        .filter(|json| json.starts_with(r#"{"type":"update""#))
    {
        let view = serde_json::from_str::<Value>(json).unwrap()["view"].take();
        if !view["result"].is_null() {
            return;
        }
        let seats = list(&view["seats"]).iter().zip(&roles);
        let (known, hidden): (Vec<_>, Vec<_>) = seats.partition(|(seat, role)| {
            seat["seat"] == client.seat || seat["life"] == "dead" || role["id"] == "lord"
        });
        for (seat, role) in hidden {
            let is_named = json.contains(role["name"]["en"].as_str().unwrap());
            let has_cause = known.iter().any(|(_, other)| other == &role);
            assert!(
                seat["role"].is_null() && (has_cause || !is_named),
                "seat {} learned a role from {json}",
                client.seat
            );
        }
    }
    panic!("seat {} heard no result", client.seat);
}
