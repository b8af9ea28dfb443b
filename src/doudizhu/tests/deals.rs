//! The course of a deal: the shuffle, the auction, the play and the score.

use super::{DEFAULT_RULES, all_cards, cards, play};
use crate::base::{Random, Seat};
use crate::doudizhu::{Cards, Deal, DealStage, Move};
use crate::engine::content::HouseRules;

/// The spare cards are `2BR`.
const HANDS: [&str; 3] = [
    "3333456789TJQKA22",
    "444555666777888K2",
    "999TTTJJJQQQKKAAA",
];

/// A deal of [`HANDS`] that seat 0 opens. A move is `-` for a pass, `+N` for a bid, or cards.
fn after(moves: &str) -> Deal {
    let mut deal = Deal::new(HANDS.map(cards), Seat(0));
    for word in moves.split_whitespace() {
        let chosen = match word.strip_prefix('+') {
            Some(stake) => Move::Bid(stake.parse().unwrap()),
            None if word == "-" => Move::Pass,
            None => Move::Play(play(word)),
        };
        assert!(deal.allows(chosen), "{word} in {moves}");
        deal.apply(chosen);
    }
    deal
}

#[test]
fn a_shuffle_deals_17_cards_each_and_any_seat_may_open() {
    let mut has_opened = [false; 3];
    for seed in 0..20 {
        let mut deal = Deal::shuffled(&mut Random::new(seed, 0));
        has_opened[deal.public.turn.index()] = true;
        assert_eq!(deal.hands.map(Cards::len), [17; 3]);
        deal.skip_auction();
        assert_eq!(all_cards(deal.hands), Cards::DECK);
    }
    assert_eq!(has_opened, [true; 3]);
}

#[test]
fn the_auction_ends_at_three_or_two_passes_after_a_bid() {
    for (moves, landlord, stake) in [
        ("+3", Seat(0), 3),
        ("+1 - -", Seat(0), 1),
        ("- - +1 - -", Seat(2), 1),
        ("- +1 - +2 - -", Seat(0), 2),
    ] {
        let deal = after(moves);
        assert_eq!(deal.public.stage, DealStage::Playing, "{moves}");
        assert_eq!(deal.public.landlord, landlord, "{moves}");
        assert_eq!(deal.public.stake, stake, "{moves}");
        assert_eq!(deal.public.turn, landlord, "{moves}");
        assert_eq!(deal.public.spare, cards("2BR"), "{moves}");
        assert_eq!(deal.view().hand.len(), 20, "{moves}");
    }
    assert_eq!(after("- - -").public.stage, DealStage::Void);
}

#[test]
fn an_open_auction_hides_the_spare_cards_and_takes_only_a_higher_bid() {
    let deal = after("- +2 -");
    assert_eq!(deal.public.stage, DealStage::Auction);
    assert_eq!(deal.public.spare, Cards::NONE);
    let allowed = [1, 2, 3, 4].map(|stake| deal.allows(Move::Bid(stake)));
    assert_eq!(allowed, [false, false, true, false]);
}

#[test]
fn a_lead_must_be_played_and_comes_after_two_passes() {
    assert!(!after("+3").allows(Move::Pass));
    assert!(
        after("+3 4 - 9 -").allows(Move::Play(play("K"))),
        "a pass keeps nobody out"
    );
    let public = after("+3 4 5 - -").public;
    assert_eq!(public.turn, Seat(1));
    assert_eq!(public.last, None);
    assert!(!public.may_pass());
}

#[test]
fn a_play_that_cannot_follow_says_why() {
    let view = after("+3 22").view();
    for (written, reason) in [
        ("KK", "your hand lacks K"),
        ("44", "it takes a higher pair"),
        ("444", "a trio doesn't beat a pair"),
    ] {
        let refusal = view.check_play(cards(written), &DEFAULT_RULES).unwrap_err();
        assert_eq!(refusal.en, reason);
    }
}

#[test]
fn bombs_the_rocket_and_a_spring_each_multiply_the_stake() {
    let plain = after("+2 - - 456789TJQKA - - 3 K - B - - 222 - - 333R").public;
    assert_eq!(plain.scores(&DEFAULT_RULES), [4, -2, -2]);

    let spring = after("+2 - - 456789TJQKA - - 222 - - 3333 - - BR").public;
    assert_eq!(spring.scores(&DEFAULT_RULES), [32, -16, -16]);
    let other_rules = HouseRules {
        bomb: 3,
        rocket: 5,
        spring: 1,
        ..DEFAULT_RULES
    };
    assert_eq!(spring.scores(&other_rules), [60, -30, -30]);
}

#[test]
fn the_peasants_have_a_spring_if_the_landlord_played_only_once() {
    let played_once = after("+1 - - 3 K - - 444555666777888 - - 2").public;
    assert_eq!(played_once.scores(&DEFAULT_RULES), [-4, 2, 2]);
    assert!(played_once.has_won(Seat(2)));

    let played_twice = after("+1 - - 3 - - 4 K - - 444555666777888 - - 2").public;
    assert_eq!(played_twice.scores(&DEFAULT_RULES), [-2, 1, 1]);
}
