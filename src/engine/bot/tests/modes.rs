//! What `basic` does in the modes that have an opening, hidden generals or an order of their own.

use itertools::Itertools;

use super::*;
use crate::base::Seats;
use crate::engine::content::OptionValue;
use crate::engine::state::{CardId, GeneralPileKey, GeneralPosition, Holder};

const HEGEMONY: &str = "hegemony:hegemony";

/// Pairs that earn no bonus, and have no skill that works by itself.
const WEI: [&str; 2] = ["xiahou_dun", "cao_cao"];
const OTHER_WEI: [&str; 2] = ["guo_jia", "sima_yi"];
const THIRD_WEI: [&str; 2] = ["cao_pi", "xun_yu"];
const SHU: [&str; 2] = ["zhao_yun", "huang_zhong"];
const WU: [&str; 2] = ["gan_ning", "lv_meng"];

fn general(bare: &str) -> Name {
    id(&format!("hegemony:heg_{bare}"))
}

/// A table in its first round, at which the seats in `revealed` show their main general.
fn hegemony_table(pairs: &[[&str; 2]], revealed: &[u8]) -> TestTable {
    let book = &BUNDLED.book;
    let mut state = deal_mode(HEGEMONY, pairs.len(), 1);
    for (seat, [main, deputy]) in state.seats().zip(pairs) {
        let is_hidden = true;
        book.deal_pair(
            &mut state,
            seat,
            general(main),
            Some(general(deputy)),
            is_hidden,
        );
        if revealed.contains(&seat.0) {
            book.put_face_up(&mut state, seat, GeneralPosition::Main);
        }
    }
    TestTable {
        program: &BUNDLED,
        state,
    }
    .starting_at(0, Phase::Play)
}

fn hidden_after_turn(table: TestTable) -> usize {
    let state = table.starting_at(0, Phase::Start).play_turn();
    state.player(Seat(0)).hidden.len()
}

/// Lets `basic` play a mode's opening.
fn after_opening(state: State) -> State {
    let game = BUNDLED.game();
    let controller = BotsForTurns {
        bots: Bots::new(&BUNDLED, &[], 1, NO_HINTS),
        turns_left: 1,
    };
    play(&game, state, controller);
    assert!(game.take_faults().is_empty());
    game.state().clone()
}

fn opening_hands(state: State) -> Vec<Vec<CardId>> {
    let players = after_opening(state).players;
    players.into_iter().map(|player| player.hand).collect()
}

#[test]
fn a_hidden_player_spares_the_kingdom_that_they_will_join() {
    on_big_stack(|| {
        for (pairs, enemy) in [
            ([WEI, OTHER_WEI, WU, SHU], 3),
            ([WEI, SHU, WU, OTHER_WEI], 1),
        ] {
            let table = hegemony_table(&pairs, &[1, 3]).with_hand(0, &["slash"]);
            assert_eq!(targets_of(&table.play_turn(), "slash"), [enemy]);
        }
    });
}

#[test]
fn a_hidden_player_who_attacked_the_kingdom_is_its_enemy() {
    on_big_stack(|| {
        let pairs = [
            SHU,
            WU,
            THIRD_WEI,
            ["xu_chu", "zhang_liao"],
            OTHER_WEI,
            ["ma_teng", "ji_ling"],
        ];
        let table = hegemony_table(&pairs, &[3]).with_hand(0, &["duel"]);
        let state = table.play_turn();
        assert_eq!(targets_of(&state, "duel"), [3]);

        // Of the others, those with less hp would be better targets.
        let table = TestTable {
            program: &BUNDLED,
            state,
        };
        let state = table
            .with_hand(3, &["duel"])
            .starting_at(3, Phase::Play)
            .play_turn();
        assert_eq!(targets_of(&state, "duel"), [3, 0]);
    });
}

#[test]
fn a_general_is_revealed_only_for_a_reason() {
    on_big_stack(|| {
        let without_reason = hegemony_table(&[WEI, SHU, WU, OTHER_WEI], &[1]);
        assert_eq!(hidden_after_turn(without_reason), 2);
        let with_free_place = hegemony_table(&[WEI, SHU, WU, OTHER_WEI], &[3]);
        assert_eq!(hidden_after_turn(with_free_place), 1);
        let with_no_place = hegemony_table(&[WEI, SHU, THIRD_WEI, OTHER_WEI], &[2, 3]);
        assert_eq!(hidden_after_turn(with_no_place), 2);
        let companions = hegemony_table(&[["cao_cao", "xu_chu"], SHU, WU, OTHER_WEI], &[]);
        assert_eq!(hidden_after_turn(companions), 0);
        let passive = hegemony_table(&[["zhao_yun", "ma_chao"], WEI, WU, OTHER_WEI], &[]);
        assert_eq!(hidden_after_turn(passive), 1);
    });
}

#[test]
fn companions_are_picked_over_a_pair_that_is_otherwise_as_good() {
    on_big_stack(|| {
        let mut state = deal_mode(HEGEMONY, 2, 1);
        let pool = [
            "zhang_liao",
            "cao_ren",
            "xu_chu",
            "cao_cao",
            "gan_ning",
            "zhao_yun",
            "ji_ling",
        ];
        state.pile_generals(GeneralPileKey::stacked(), &pool.map(general), Seats::NONE);
        let state = after_opening(state);
        let mut pairs = state
            .players
            .iter()
            .map(|player| player.true_generals().sorted().collect_vec());
        let companions = [general("cao_cao"), general("xu_chu")]
            .into_iter()
            .sorted()
            .collect_vec();
        assert!(pairs.any(|pair| pair == companions));
    });
}

#[test]
fn bids_differ_with_the_generals_on_offer() {
    on_big_stack(|| {
        let mut stakes = Vec::new();
        for seed in 0..20 {
            let state = after_opening(deal_mode("contest:landlord", 3, seed));
            stakes.extend(
                state
                    .marks(Holder::Game)
                    .into_iter()
                    .map(|(_, stake)| stake),
            );
        }
        assert_eq!(stakes.into_iter().sorted().dedup().collect_vec(), [1, 2, 3]);
    });
}

#[test]
fn a_leader_who_may_choose_lets_their_own_side_start() {
    on_big_stack(|| {
        let state = after_opening(deal_mode("contest:3v3", 6, 1));
        assert_eq!(
            state.player(state.order[0]).role,
            Some(name!("cool_leader"))
        );
    });
}

#[test]
fn some_opening_hands_are_redrawn_and_some_kept() {
    on_big_stack(|| {
        let mut state = deal_mode("identity", 8, 1);
        let without_redraws = opening_hands(state.clone());
        state
            .options
            .push((id("contest:redraws"), OptionValue::Number(1)));
        let with_redraws = opening_hands(state);
        let hands = without_redraws.iter().zip(&with_redraws);
        let kept = hands.filter(|(one, other)| one == other).count();
        assert!((2..=6).contains(&kept), "{kept} of 8 hands were kept");
    });
}
