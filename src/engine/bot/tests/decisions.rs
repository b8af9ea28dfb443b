//! What `basic` does at a prepared table, with no hints.

use super::*;
use crate::engine::state::EventId;

const TEAMS: &[&str] = &["warm", "cool", "warm", "cool"];

fn targets_of(state: &State, card: &str) -> Vec<u8> {
    let events = state.history.since(EventId(0)).map(|(_, event)| event);
    let aims = events.filter(|event| {
        event.kind == EventKind::Aim && event.card.as_ref().unwrap().kind == id(card)
    });
    aims.filter_map(|aim| aim.player)
        .map(|seat| seat.0)
        .collect()
}

#[test]
fn a_friend_is_rescued_and_an_enemy_is_not() {
    let table = || TestTable::new("team", TEAMS).hand(0, &["slash"]).hp(1, 1);
    let saved = table().hand(3, &["peach"]).played();
    assert_eq!(
        (targets_of(&saved, "peach"), saved.player(Seat(1)).hp),
        (vec![1], 1)
    );
    let left = table().hand(2, &["peach"]).played();
    assert_eq!(
        (hand(&left, 2), left.player(Seat(1)).is_alive()),
        (vec!["peach"], false)
    );
}

#[test]
fn defences_are_kept_and_the_rest_is_discarded() {
    let mut table = TestTable::new("team", TEAMS)
        .hand(0, &["duel", "jink", "slash", "peach", "slash"])
        .hp(0, 2);
    table.0.stage = Stage::Prepared(Phase::Discard);
    assert_eq!(hand(&table.played(), 0), ["jink", "peach"]);
}

#[test]
fn the_weaker_enemy_is_attacked_and_a_friend_never() {
    let state = TestTable::new("team", TEAMS)
        .hand(0, &["duel", "slash"])
        .hp(2, 1)
        .hp(3, 2)
        .played();
    assert_eq!(
        (targets_of(&state, "duel"), targets_of(&state, "slash")),
        (vec![3], vec![3])
    );
}

#[test]
fn a_trick_is_countered_only_by_the_side_that_it_hurts() {
    let table = || {
        TestTable::new("team", TEAMS)
            .hand(0, &["snatch"])
            .hand(1, &["peach"])
    };
    let countered = table().hand(3, &["nullification"]).played();
    assert_eq!(
        (hand(&countered, 3), hand(&countered, 1)),
        (vec![], vec!["peach"])
    );
    let allowed = table().hand(2, &["nullification"]).played();
    assert_eq!(
        (hand(&allowed, 2), hand(&allowed, 1)),
        (vec!["nullification"], vec![])
    );
}

#[test]
fn a_weapon_is_put_on_to_reach_the_enemy() {
    let state = TestTable::new("identity", &["rebel", "loyalist", "lord", "renegade"])
        .hand(0, &["slash", "axe"])
        .played();
    assert_eq!(targets_of(&state, "slash"), [2]);
}

#[test]
fn a_renegade_saves_the_lord_while_rebels_live() {
    let table = TestTable::new("identity", &["rebel", "lord", "loyalist", "renegade"]);
    let state = table
        .hand(0, &["slash"])
        .hp(1, 1)
        .hand(3, &["peach"])
        .played();
    assert_eq!(targets_of(&state, "peach"), [1]);
}

#[test]
fn the_lord_turns_on_whoever_attacked_and_spares_whoever_rescued() {
    for (roles, rebel) in [
        (["rebel", "lord", "loyalist", "renegade"], 0),
        (["rebel", "renegade", "loyalist", "lord"], 0),
    ] {
        let lord = roles.iter().position(|role| *role == "lord").unwrap() as u8;
        let mut table = TestTable::new("identity", &roles)
            .hand(rebel, &["slash"])
            .hp(lord, 1)
            .hp(2, 2)
            .hand(2, &["peach"]);
        table = TestTable(table.played()).hand(lord, &["duel"]);
        (table.0.turn.player, table.0.stage) = (Seat(lord), Stage::Prepared(Phase::Play));
        assert_eq!(targets_of(&table.hp(lord, 4).played(), "duel"), [rebel]);
    }
}
