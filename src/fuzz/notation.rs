//! Cards as people write them, in both games.

use super::{BUNDLED, Dice, assert_can_be_shown, assert_has_cause, assert_printable, fuzz, mutate};
use crate::base::{Keyword, Random};
use crate::doudizhu::{Cards, Play, face, letter, list_plays};
use crate::engine::content::{Face, MAX_DECK_CARDS, Suit};

/// A deck's line in one of the ways that it may be spelt, and what it means.
fn deck_line(random: &mut Random) -> (String, (usize, Face)) {
    let cards = &BUNDLED.book.content.cards;
    let card = cards.at(random.below(cards.iter().len()));
    let suit = (!random.one_in(4)).then(|| random.one_of(Suit::ALL));
    let rank = (!random.one_in(4)).then(|| 1 + random.below(13) as u8);
    let count = random.one_of(&[1, 1, 2, 30, MAX_DECK_CARDS]);
    let ranks = |rank: u8| {
        [
            rank.to_string(),
            Face {
                kind: card.id,
                suit: None,
                rank: Some(rank),
            }
            .corner(),
        ]
    };
    let parts = [
        (count > 1).then(|| format!("{count}{}", random.one_of(&[" x", "x", "×", " *", "张"]))),
        Some(
            random
                .one_of(&[
                    card.id.as_str(),
                    card.id.bare().as_str(),
                    &card.name.en,
                    &card.name.zh,
                ])
                .into(),
        ),
        suit.map(|suit| {
            random.one_of(&[
                suit.word().into(),
                suit.zh().into(),
                suit.symbol().to_string(),
            ])
        }),
        rank.map(|rank| random.one_of(&ranks(rank))),
    ];
    let line = parts
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(random.one_of(&[" ", " ", "  ", "　"]));
    (
        if random.one_in(5) {
            line.to_uppercase()
        } else {
            line
        },
        (
            count,
            Face {
                kind: card.id,
                suit,
                rank,
            },
        ),
    )
}

#[test]
fn a_card_is_read_as_written_or_refused_with_a_cause() {
    let content = &BUNDLED.book.content;
    fuzz(1_500, 15, |case| {
        let ((line, meaning), (donor, _)) =
            (deck_line(&mut case.random), deck_line(&mut case.random));
        case.input.clone_from(&line);
        assert_eq!(content.parse_cards(&line, &[]), Ok(meaning));
        for _ in 0..2 {
            case.input = mutate::text(&mut case.random, &case.input, &donor);
            let read = content.parse_cards(&case.input, &[]);
            case.count(read.is_ok());
            match read {
                Ok((count, face)) => {
                    assert!((1..=MAX_DECK_CARDS).contains(&count));
                    assert_eq!(
                        content.parse_card(&format!("{} {}", face.kind, face.corner()), &[]),
                        Ok(face)
                    );
                }
                Err(problem) => assert_can_be_shown(&problem),
            }
        }
    });
}

#[test]
fn doudizhu_cards_are_read_as_written_and_make_only_listed_plays() {
    let rules = &BUNDLED.book.content.house_rules;
    let mut all_plays = Vec::new();
    list_plays(Cards::DECK, None, rules, &mut all_plays);
    fuzz(1_500, 15, |case| {
        let random = &mut case.random;
        let kind = random.one_of(&all_plays).kind;
        let play = random
            .one_of(&all_plays[..=all_plays.iter().position(|play| play.kind == kind).unwrap()]);
        let mut cards: Vec<&str> = play
            .cards
            .iter()
            .map(|rank| random.one_of(&[letter(rank), face(rank)]))
            .collect();
        random.shuffle(&mut cards);
        case.input = cards.join(random.one_of(&["", " ", ",", "、"]));
        assert_eq!(Cards::parse(&case.input), Ok(play.cards));
        for _ in 0..2 {
            case.input = mutate::text(
                &mut case.random,
                &case.input,
                "3 4 5 10 j q K A 2 B R 小王 大王 王炸",
            );
            let read = Cards::parse(&case.input).and_then(|cards| {
                assert!(Cards::DECK.contains(cards));
                for written in [cards.to_string(), cards.words().en, cards.words().zh] {
                    assert_eq!(Cards::parse(&written), Ok(cards));
                }
                let (read, mut listed) = (Play::read(cards, rules), Vec::new());
                list_plays(cards, None, rules, &mut listed);
                assert_eq!(
                    listed.into_iter().find(|play| play.cards == cards),
                    read.clone().ok()
                );
                read
            });
            case.count(read.is_ok());
            match read {
                Ok(read) => {
                    assert_eq!(read.check_beats(play).is_ok(), read.beats(play));
                    assert!(!(read.beats(play) && play.beats(read)));
                }
                Err(why) => {
                    assert_has_cause(&why);
                    assert_printable(&why.en);
                }
            }
        }
    });
}
