//! What `basic` does at a prepared table, with no hints.

use super::*;

/// Seats 0 and 2 are friends, and so are 1 and 3.
fn team_table() -> TestTable {
    TestTable::new("team", &["warm", "cool", "warm", "cool"])
}

#[test]
fn a_friend_is_rescued_and_an_enemy_is_not() {
    let table = || team_table().with_hand(0, &["slash"]).with_hp(1, 1);

    let rescued = table().with_hand(3, &["peach"]).play_turn();
    assert_eq!(targets_of(&rescued, "peach"), [1]);
    assert_eq!(rescued.player(Seat(1)).hp, 1);

    let abandoned = table().with_hand(2, &["peach"]).play_turn();
    assert_eq!(hand(&abandoned, 2), ["peach"]);
    assert!(!abandoned.player(Seat(1)).is_alive());
}

#[test]
fn defences_are_kept_and_the_rest_is_discarded() {
    let state = team_table()
        .with_hand(0, &["duel", "jink", "slash", "peach", "slash"])
        .with_hp(0, 2)
        .starting_at(0, Phase::Discard)
        .play_turn();
    assert_eq!(hand(&state, 0), ["jink", "peach"]);
}

#[test]
fn the_weaker_enemy_is_attacked_and_a_friend_never() {
    let state = team_table()
        .with_hand(0, &["duel", "slash"])
        .with_hp(2, 1)
        .with_hp(3, 2)
        .play_turn();
    assert_eq!(targets_of(&state, "duel"), [3]);
    assert_eq!(targets_of(&state, "slash"), [3]);
}

#[test]
fn a_trick_is_countered_only_by_the_side_that_it_hurts() {
    let table = || {
        team_table()
            .with_hand(0, &["snatch"])
            .with_hand(1, &["peach"])
    };

    let countered = table().with_hand(3, &["nullification"]).play_turn();
    assert_eq!(targets_of(&countered, "snatch"), [1]);
    assert!(hand(&countered, 3).is_empty());
    assert_eq!(hand(&countered, 1), ["peach"]);

    let allowed = table().with_hand(2, &["nullification"]).play_turn();
    assert_eq!(hand(&allowed, 2), ["nullification"]);
    assert!(hand(&allowed, 1).is_empty());
}

#[test]
fn a_weapon_is_put_on_to_reach_the_enemy() {
    let state = TestTable::new("identity", &["rebel", "loyalist", "lord", "renegade"])
        .with_hand(0, &["slash", "axe"])
        .play_turn();
    assert_eq!(targets_of(&state, "slash"), [2]);
}

#[test]
fn a_renegade_saves_the_lord_while_rebels_live() {
    let state = TestTable::new("identity", &["rebel", "lord", "loyalist", "renegade"])
        .with_hand(0, &["slash"])
        .with_hp(1, 1)
        .with_hand(3, &["peach"])
        .play_turn();
    assert_eq!(targets_of(&state, "peach"), [1]);
}

#[test]
fn the_lord_turns_on_whoever_attacked_and_spares_whoever_rescued() {
    let rebel = 0;
    let loyalist = 2;
    for (roles, lord) in [
        (["rebel", "lord", "loyalist", "renegade"], 1),
        (["rebel", "renegade", "loyalist", "lord"], 3),
    ] {
        // The loyalist's low hp would make them the best target, if the lord didn't know better.
        let state = TestTable::new("identity", &roles)
            .with_hand(rebel, &["slash"])
            .with_hp(lord, 1)
            .with_hp(loyalist, 2)
            .with_hand(loyalist, &["peach"])
            .play_turn();
        assert_eq!(targets_of(&state, "slash"), [lord]);
        assert_eq!(targets_of(&state, "peach"), [lord]);

        let state = TestTable {
            program: &BUNDLED,
            state,
        }
        .with_hand(lord, &["duel"])
        .with_hp(lord, 4)
        .starting_at(lord, Phase::Play)
        .play_turn();
        assert_eq!(targets_of(&state, "duel"), [rebel]);
    }
}

#[test]
fn a_card_is_stored_where_it_can_still_be_played() {
    let state = team_table()
        .with_hand(0, &["revised:wooden_ox", "jink", "jink"])
        .with_hp(0, 1)
        .play_turn();
    let grain = |seat| {
        state
            .cards_at(Place::Pile(Seat(seat), name!("revised:grain")))
            .len()
    };
    assert_eq!(grain(0) + grain(2), 1);
    assert_eq!(hand(&state, 0), ["jink"]);
}
