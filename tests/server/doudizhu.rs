//! The second game at a served table.

use serde_json::{Value, json};

use crate::support::server::{Player, Server, play};

#[test]
fn two_people_play_dou_dizhu_through_a_restart_and_see_only_their_own_hands() {
    let mut server = Server::start(&["--max-rate", "100000"]);
    let create =
        |deals: u32| json!({"type": "create", "game": "doudizhu", "options": {"deals": deals}});
    assert!(
        Player::named(&server, "P0")
            .ask(create(0), "refused")
            .to_string()
            .contains("from 1 to 99")
    );
    let owner = Player::at(&server, "P1", create(2));
    let guest = Player::at(&server, "P2", json!({"type": "join", "code": owner.code}));
    let mut players = [owner, guest];
    players[0].send(json!({"type": "fill_bots"}));
    players[0].send(json!({"type": "start"}));
    assert!(!play(&mut players, 6));
    server.kill();
    server.restart();
    players
        .iter_mut()
        .for_each(|player| player.come_back(&server));
    assert!(play(&mut players, usize::MAX));

    for player in &players {
        let messages = player
            .heard
            .iter()
            .map(|json| serde_json::from_str::<Value>(json).unwrap());
        let views = messages
            .map(|mut message| message["view"].take())
            .filter(|view| !view["current"].is_null());
        let seats: Vec<Value> = views
            .flat_map(|view| view["seats"].as_array().unwrap().clone())
            .collect();
        assert!(
            seats.len() > 30
                && seats
                    .iter()
                    .all(|it| (it["hand"] == json!([])) != (it["seat"] == player.seat))
        );
        let scores = player.view["seats"]
            .as_array()
            .unwrap()
            .iter()
            .map(|seat| seat["score"].as_i64().unwrap());
        assert_eq!((scores.sum::<i64>(), &player.view["round"]), (0, &json!(2)));
    }
}
