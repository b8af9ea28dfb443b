use super::{USUAL, cards, play};
use crate::base::{Random, Seat};
use crate::doudizhu::{Cards, Deal, DealStage, Move};
use crate::engine::content::HouseRules;

/// Seat 0 opens, and the spare cards are `2BR`. Moves are `-` for a pass, `+N` for a bid, or cards.
fn after(moves: &str) -> Deal {
    let hands = [
        "3333456789TJQKA22",
        "444555666777888K2",
        "999TTTJJJQQQKKAAA",
    ]
    .map(cards);
    let mut deal = Deal::new(hands, Seat(0));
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
    let deals = (0..20).map(|seed| Deal::shuffled(&mut Random::new(seed, 0)));
    for mut deal in deals.clone() {
        assert_eq!(deal.hands.map(Cards::len), [17; 3]);
        deal.skip_auction();
        assert_eq!(deal.hands[0] + deal.hands[1] + deal.hands[2], Cards::DECK);
    }
    assert!(Seat::first(3).all(|seat| deals.clone().any(|deal| deal.public.turn == seat)));
}

#[test]
fn the_auction_ends_at_three_or_two_passes_after_a_bid() {
    for (moves, landlord, stake) in [
        ("+3", 0, 3),
        ("+1 - -", 0, 1),
        ("- - +1 - -", 2, 1),
        ("- +1 - +2 - -", 0, 2),
    ] {
        let deal = after(moves);
        let public = deal.public;
        assert_eq!(
            (public.stage, public.landlord, public.stake),
            (DealStage::Playing, Seat(landlord), stake)
        );
        assert_eq!(
            (public.turn, public.spare, deal.sight().hand.len()),
            (Seat(landlord), cards("2BR"), 20)
        );
    }
    assert_eq!(after("- - -").public.stage, DealStage::Void);
    let open = after("- +2 -");
    assert_eq!(
        (open.public.stage, open.public.spare),
        (DealStage::Auction, Cards::NONE)
    );
    assert_eq!(
        [1, 2, 3, 4].map(|stake| open.allows(Move::Bid(stake))),
        [false, false, true, false]
    );
}

#[test]
fn a_lead_must_be_played_and_comes_after_two_passes() {
    assert!(!after("+3").allows(Move::Pass));
    assert!(
        after("+3 4 - 9 -").allows(Move::Play(play("K"))),
        "a pass keeps nobody out"
    );
    let public = after("+3 4 5 - -").public;
    assert_eq!(
        (public.turn, public.last, public.may_pass()),
        (Seat(1), None, false)
    );
    let why = |written| {
        after("+3 22")
            .sight()
            .judge(cards(written), &USUAL)
            .unwrap_err()
            .en
    };
    assert_eq!(why("KK"), "your hand lacks K");
    assert_eq!(why("44"), "it takes a higher pair");
    assert_eq!(why("444"), "a trio doesn't beat a pair");
}

#[test]
fn bombs_the_rocket_and_a_spring_each_multiply_the_stake() {
    let plain = after("+2 - - 456789TJQKA - - 3 K - B - - 222 - - 333R").public;
    assert_eq!(plain.scores(&USUAL), [4, -2, -2]);
    let spring = after("+2 - - 456789TJQKA - - 222 - - 3333 - - BR").public;
    assert_eq!(spring.scores(&USUAL), [32, -16, -16]);
    assert_eq!(
        spring.scores(&HouseRules {
            bomb: 3,
            rocket: 5,
            spring: 1,
            ..USUAL
        }),
        [60, -30, -30]
    );
    let shut_out = after("+1 - - 3 K - - 444555666777888 - - 2").public;
    assert_eq!(shut_out.scores(&USUAL), [-4, 2, 2]);
    assert!(shut_out.has_won(Seat(2)));
    assert_eq!(
        after("+1 - - 3 - - 4 K - - 444555666777888 - - 2")
            .public
            .scores(&USUAL),
        [-2, 1, 1]
    );
}
