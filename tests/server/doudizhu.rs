//! The second game at a served table.

use serde_json::{Value, json};

use crate::support::server::{Player, Server, play};

fn create(deals: u32) -> Value {
    json!({"type": "create", "game": "doudizhu", "options": {"deals": deals}})
}

/// Checks every view that a player was sent while it was somebody's turn.
fn assert_saw_only_own_hand(player: &Player) {
    let mut seats_checked = 0;
    for json in &player.received {
        let message: Value = serde_json::from_str(json).unwrap();
        let view = &message["view"];
        if view["current"].is_null() {
            continue;
        }
        for seat in view["seats"].as_array().unwrap() {
            let is_shown = !seat["hand"].as_array().unwrap().is_empty();
            assert_eq!(is_shown, seat["seat"] == player.seat, "{seat}");
            seats_checked += 1;
        }
    }
    assert!(seats_checked > 30);
}

#[test]
fn two_people_play_dou_dizhu_through_a_restart_and_see_only_their_own_hands() {
    let mut server = Server::start(&["--max-rate", "100000"]);
    let refusal = Player::named(&server, "P0").ask(create(0), "refused");
    assert!(refusal.to_string().contains("from 1 to 99"));

    let owner = Player::at_table(&server, "P1", create(2));
    let other = Player::at_table(&server, "P2", json!({"type": "join", "code": owner.code}));
    let mut players = [owner, other];
    players[0].send(json!({"type": "fill_bots"}));
    players[0].send(json!({"type": "start"}));
    assert!(!play(&mut players, 6));
    server.kill();
    server.restart();
    for player in &mut players {
        player.come_back(&server);
    }
    assert!(play(&mut players, usize::MAX));

    for player in &players {
        assert_saw_only_own_hand(player);
        let seats = player.view["seats"].as_array().unwrap();
        assert_eq!(seats.len(), 3);
        let scores = seats.iter().map(|seat| seat["score"].as_i64().unwrap());
        assert_eq!(scores.sum::<i64>(), 0);
        assert_eq!(player.view["round"], 2);
    }
}
