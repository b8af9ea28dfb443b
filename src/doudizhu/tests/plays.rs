//! Reading, comparing and listing plays, and parsing the cards that people type.

use std::collections::BTreeSet;

use super::{DEFAULT_RULES, cards, play};
use crate::base::{Keyword, Random};
use crate::doudizhu::{Cards, Play, PlayKind, Rank, letter, list_plays};
use crate::engine::content::HouseRules;

fn sorted_plays(hand: Cards, last: Option<Play>, rules: &HouseRules) -> Vec<Play> {
    let mut plays = Vec::new();
    list_plays(hand, last, rules, &mut plays);
    plays.sort();
    plays
}

#[test]
fn the_deck_makes_27471_distinct_plays_that_each_read_as_themselves() {
    let plays = sorted_plays(Cards::DECK, None, &DEFAULT_RULES);
    let distinct: BTreeSet<Cards> = plays.iter().map(|play| play.cards).collect();
    assert_eq!(distinct.len(), 27_471);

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

    for play in plays {
        assert_eq!(Play::read(play.cards, &DEFAULT_RULES), Ok(play));
    }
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
        let reading = play(written);
        assert_eq!(reading.kind, kind, "{written}");
        assert_eq!(letter(reading.low), low, "{written}");
        assert_eq!(reading.length, length, "{written}");
    }
}

#[test]
fn an_illegal_play_says_why() {
    for (written, reason) in [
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
        let refusal = Play::read(cards(written), &DEFAULT_RULES).unwrap_err().en;
        assert!(refusal.contains(reason), "{written}: {refusal}");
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
        assert!(play(high).beats(play(low)), "{high} over {low}");
        assert!(!play(low).beats(play(high)), "{low} over {high}");
    }
    for (one, other) in [
        ("456789", "34567"),
        ("44", "3"),
        ("444455", "33335566"),
        ("33344456", "3334442R"),
        ("5", "5"),
    ] {
        assert!(!play(one).beats(play(other)), "{one} over {other}");
        assert!(!play(other).beats(play(one)), "{other} over {one}");
    }
}

fn subsets(hand: Cards) -> Vec<Cards> {
    let mut subsets = vec![Cards::NONE];
    for rank in hand.ranks() {
        let mut extended = Vec::new();
        for subset in subsets {
            for copies in 0..=hand.count(rank) {
                extended.push(subset + Cards::one(rank).times(copies));
            }
        }
        subsets = extended;
    }
    subsets
}

/// Finds the legal plays by brute force.
fn subsets_that_are_plays(hand: Cards, rules: &HouseRules) -> Vec<Play> {
    let mut plays: Vec<Play> = subsets(hand)
        .into_iter()
        .filter_map(|subset| Play::read(subset, rules).ok())
        .collect();
    plays.sort();
    plays
}

/// A hand with no card below `min_rank`. Hands from few ranks are rich in planes and bombs.
fn random_hand(min_rank: Rank, random: &mut Random) -> Cards {
    let mut deck: Vec<Rank> = Cards::DECK.starting_at(min_rank).iter().collect();
    random.shuffle(&mut deck);
    // A full hand from all the ranks has too many subsets.
    let size = if min_rank == 0 { 14 } else { 20 };
    deck.into_iter().take(size).collect()
}

/// A play of some kind that is short and low enough for some hands to beat it.
fn random_low_play(all_plays: &[Play], kind: PlayKind, random: &mut Random) -> Play {
    let low_plays: Vec<&Play> = all_plays
        .iter()
        .filter(|play| play.kind == kind && play.length < 6)
        .take(900)
        .collect();
    **random.pick(&low_plays).unwrap()
}

#[test]
fn the_listed_plays_are_the_subsets_that_read_as_plays() {
    let strict_rules = HouseRules {
        kicker_copies: 1,
        kicker_jokers: 0,
        four_with_pairs: false,
        ..DEFAULT_RULES
    };
    let rule_sets = [DEFAULT_RULES, strict_rules, HouseRules::MOST_PERMISSIVE];
    let min_ranks = [0, 5, 7, 8];
    let all_plays = sorted_plays(Cards::DECK, None, &DEFAULT_RULES);
    let mut random = Random::new(1, 0);
    let mut kinds_that_followed = BTreeSet::new();
    for round in 0..24 {
        let hand = random_hand(min_ranks[round % min_ranks.len()], &mut random);
        let rules = &rule_sets[round % rule_sets.len()];
        let legal = subsets_that_are_plays(hand, rules);
        assert_eq!(sorted_plays(hand, None, rules), legal, "{hand}");
        for kind in PlayKind::ALL {
            let last = random_low_play(&all_plays, *kind, &mut random);
            let beating: Vec<Play> = legal
                .iter()
                .copied()
                .filter(|play| play.beats(last))
                .collect();
            let listed = sorted_plays(hand, Some(last), rules);
            assert_eq!(listed, beating, "{hand} after {}", last.cards);
            kinds_that_followed.extend(listed.iter().map(|play| play.kind));
        }
    }
    // Two empty lists are equal too, so each kind has to have beaten something.
    assert_eq!(Vec::from_iter(kinds_that_followed), PlayKind::ALL);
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
    for (typed, reason) in [
        ("3x", "`X` is not a card"),
        ("1", "`1` is not"),
        ("33333", "only 4 of 3"),
        ("RR", "only 1 of R"),
    ] {
        assert!(
            Cards::parse(typed).unwrap_err().en.contains(reason),
            "{typed}"
        );
    }
}
