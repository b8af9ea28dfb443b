use std::collections::BTreeSet;

use super::{USUAL, cards, play};
use crate::base::{Keyword, Random};
use crate::doudizhu::{Cards, Play, PlayKind, Rank, letter, list_plays};
use crate::engine::content::HouseRules;

fn listed(hand: Cards, last: Option<Play>, rules: &HouseRules) -> Vec<Play> {
    let mut plays = Vec::new();
    list_plays(hand, last, rules, &mut plays);
    plays.sort();
    plays
}

#[test]
fn the_deck_makes_27471_distinct_plays_that_each_read_as_themselves() {
    let plays = listed(Cards::DECK, None, &USUAL);
    assert_eq!(
        plays
            .iter()
            .map(|play| play.cards)
            .collect::<BTreeSet<_>>()
            .len(),
        27_471
    );
    let of_kind = |kind: PlayKind| plays.iter().filter(move |play| play.kind == kind);
    let counts: Vec<usize> = PlayKind::ALL
        .iter()
        .map(|kind| of_kind(*kind).count())
        .collect();
    assert_eq!(
        counts,
        [
            15, 13, 13, 182, 156, 36, 52, 45, 21_822, 2_939, 1_326, 858, 13, 1
        ]
    );
    let by_length = |kind| {
        [2, 3, 4, 5].map(|length| of_kind(kind).filter(|play| play.length == length).count())
    };
    assert_eq!(
        by_length(PlayKind::PlaneWithSingles),
        [968, 3_282, 7_184, 10_388]
    );
    assert_eq!(by_length(PlayKind::PlaneWithPairs), [605, 1_200, 1_134, 0]);
    plays
        .iter()
        .for_each(|play| assert_eq!(Play::read(play.cards, &USUAL), Ok(*play)));
}

#[test]
fn plays_that_look_ambiguous_have_one_reading() {
    for (written, kind, low, length) in [
        ("3333", PlayKind::Bomb, "3", 1),
        ("333444555666", PlayKind::Plane, "3", 4),
        ("333444555777", PlayKind::PlaneWithSingles, "3", 3),
        ("333555666777", PlayKind::PlaneWithSingles, "5", 3),
        ("QQQKKKAAA222", PlayKind::PlaneWithSingles, "Q", 3),
        ("33344455", PlayKind::PlaneWithSingles, "3", 2),
        ("3334445556667788", PlayKind::PlaneWithSingles, "3", 4),
        ("333344", PlayKind::FourWithSingles, "3", 1),
        ("33334455", PlayKind::FourWithPairs, "3", 1),
    ] {
        let read = play(written);
        assert_eq!(
            (read.kind, letter(read.low), read.length),
            (kind, low, length),
            "{written}"
        );
    }
}

#[test]
fn an_illegal_play_says_why() {
    for (written, why) in [
        ("33334444", "a kicker can't have a rank"),
        ("34445555", "a kicker can't have a rank"),
        ("3334445555", "must be pairs"),
        ("3334445556667777", "at most 3 of a rank"),
        ("3334445556667778", "next to the plane"),
        ("333444BR", "jokers can't both"),
        ("3333BR", "jokers can't both"),
        ("AAA222", "can't include a 2"),
        ("JQKA2", "can't include a 2"),
        ("3456", "at least 5 ranks"),
        ("3344", "at least 3 ranks"),
        ("34568", "no gap"),
        ("334", "not a combination"),
        ("333444555666777888999", "not a combination"),
        ("", "at least one card"),
    ] {
        let refusal = Play::read(cards(written), &USUAL).unwrap_err().en;
        assert!(refusal.contains(why), "{written}: {refusal}");
    }
}

#[test]
fn only_a_higher_body_of_the_same_shape_or_a_bomb_beats_a_play() {
    for (high, low) in [
        ("2", "A"),
        ("R", "B"),
        ("4443", "333R"),
        ("3333", "222234"),
        ("4444", "3333"),
        ("BR", "2222"),
    ] {
        assert!(
            play(high).beats(play(low)) && !play(low).beats(play(high)),
            "{high} over {low}"
        );
    }
    for (one, other) in [
        ("456789", "34567"),
        ("44", "3"),
        ("444455", "33335566"),
        ("33344456", "3334442R"),
        ("5", "5"),
    ] {
        assert!(
            !play(one).beats(play(other)) && !play(other).beats(play(one)),
            "{one} and {other}"
        );
    }
}

fn subsets(hand: Cards) -> Vec<Cards> {
    hand.ranks().fold(vec![Cards::NONE], |subsets, rank| {
        let grown = |subset: Cards| {
            (0..=hand.count(rank)).map(move |copies| subset + Cards::one(rank).times(copies))
        };
        subsets.into_iter().flat_map(grown).collect()
    })
}

#[test]
fn the_listed_plays_are_the_subsets_that_read_as_plays() {
    let strict = HouseRules {
        kicker_copies: 1,
        kicker_jokers: 0,
        four_with_pairs: false,
        ..USUAL
    };
    let (mut random, all) = (Random::new(1, 0), listed(Cards::DECK, None, &USUAL));
    for round in 0..24 {
        // Hands from few ranks are rich in planes and bombs.
        let lowest = [0, 5, 7, 8][round % 4];
        let mut deck: Vec<Rank> = Cards::DECK.starting_at(lowest).iter().collect();
        random.shuffle(&mut deck);
        let hand: Cards = deck[..if lowest == 0 { 14 } else { 20 }]
            .iter()
            .copied()
            .collect();
        let rules = [USUAL, strict, HouseRules::LOOSEST][round % 3];
        let mut legal: Vec<Play> = subsets(hand)
            .into_iter()
            .filter_map(|it| Play::read(it, &rules).ok())
            .collect();
        legal.sort();
        assert_eq!(listed(hand, None, &rules), legal, "{hand}");
        for kind in PlayKind::ALL {
            let of_kind: Vec<Play> = all
                .iter()
                .copied()
                .filter(|play| play.kind == *kind && play.length < 6)
                .collect();
            let last = *random.pick(&of_kind[..of_kind.len().min(900)]).unwrap();
            let beating: Vec<Play> = legal
                .iter()
                .copied()
                .filter(|play| play.beats(last))
                .collect();
            assert_eq!(
                listed(hand, Some(last), &rules),
                beating,
                "{hand} after {}",
                last.cards
            );
        }
    }
}

#[test]
fn cards_are_read_as_people_type_them() {
    for typed in [
        "TJQKA",
        "10 j q k a",
        "a,k,q,j,10",
        "１０ＪｑＫＡ",
        " t、J　Q，KA ",
    ] {
        assert_eq!(cards(typed).to_string(), "TJQKA");
    }
    for typed in ["rb", "大王 小王", "王炸"] {
        assert_eq!(cards(typed), Cards::JOKERS);
    }
    for (typed, why) in [
        ("3x", "`X` is not a card"),
        ("1", "`1` is not"),
        ("33333", "only 4 of 3"),
        ("RR", "only 1 of R"),
    ] {
        assert!(Cards::parse(typed).unwrap_err().en.contains(why), "{typed}");
    }
}
