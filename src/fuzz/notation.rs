//! Cards as people write them, in both games.

use super::asserts::{assert_can_be_shown, assert_has_cause, assert_printable};
use super::bundled::BUNDLED;
use super::mutate;
use super::random_ext::RandomExt;
use super::runner::fuzz;
use crate::base::{Keyword, Random, Text};
use crate::doudizhu::{Cards, Play, face, letter, list_plays};
use crate::engine::content::{Face, MAX_DECK_CARDS, Suit};

/// Each change is made on top of the one before.
const CHANGES_PER_CASE: usize = 2;
const KING: usize = 13;
const DOUDIZHU_DONOR: &str = "3 4 5 10 j q K A 2 B R 小王 大王 王炸";

/// A line of a deck in one of the ways that it may be spelt, with what it means.
struct SpeltDeckLine {
    text: String,
    count: usize,
    face: Face,
}

fn random_deck_line(random: &mut Random) -> SpeltDeckLine {
    let cards = &BUNDLED.book.content.cards;
    let card = cards.at(random.below(cards.iter().len()));
    let mut face = Face {
        kind: card.id,
        suit: None,
        rank: None,
    };
    if !random.one_in(4) {
        face.suit = Some(random.one_of(Suit::ALL));
    }
    if !random.one_in(4) {
        face.rank = Some(random.between(1, KING) as u8);
    }
    let count = random.one_of(&[1, 1, 2, 30, MAX_DECK_CARDS]);

    let mut words = Vec::new();
    if count > 1 {
        let times = random.one_of(&[" x", "x", "×", " *", "张"]);
        words.push(format!("{count}{times}"));
    }
    let names = [
        card.id.as_str(),
        card.id.bare().as_str(),
        &card.name.en,
        &card.name.zh,
    ];
    words.push(random.one_of(&names).into());
    if let Some(suit) = face.suit {
        let spellings = [
            suit.word().into(),
            suit.zh().into(),
            suit.symbol().to_string(),
        ];
        words.push(random.one_of(&spellings));
    }
    if let Some(rank) = face.rank {
        let as_printed = Face { suit: None, ..face }.corner();
        words.push(random.one_of(&[rank.to_string(), as_printed]));
    }

    let mut text = words.join(random.one_of(&[" ", " ", "  ", "　"]));
    if random.one_in(5) {
        text = text.to_uppercase();
    }
    SpeltDeckLine { text, count, face }
}

#[test]
fn a_card_is_read_as_written_or_refused_with_a_cause() {
    let content = &BUNDLED.book.content;
    fuzz(1_500, 15, |case| {
        let line = random_deck_line(&mut case.random);
        let donor = random_deck_line(&mut case.random).text;
        case.input = line.text;
        assert_eq!(
            content.parse_cards(&case.input, &[]),
            Ok((line.count, line.face))
        );

        for _ in 0..CHANGES_PER_CASE {
            case.input = mutate::text(&mut case.random, &case.input, &donor);
            let parsed = content.parse_cards(&case.input, &[]);
            case.count(parsed.is_ok());
            match parsed {
                Ok((count, face)) => {
                    assert!((1..=MAX_DECK_CARDS).contains(&count));
                    let written = format!("{} {}", face.kind, face.corner());
                    assert_eq!(content.parse_card(&written, &[]), Ok(face));
                }
                Err(problem) => assert_can_be_shown(&problem),
            }
        }
    });
}

/// Picks a play from the list up to the first of a random kind, which favours the simpler kinds.
fn random_play(random: &mut Random, all_plays: &[Play]) -> Play {
    let kind = random.one_of(all_plays).kind;
    let first_of_kind = all_plays.iter().position(|play| play.kind == kind).unwrap();
    random.one_of(&all_plays[..=first_of_kind])
}

fn spell_cards(random: &mut Random, cards: Cards) -> String {
    let mut words: Vec<&str> = cards
        .iter()
        .map(|rank| random.one_of(&[letter(rank), face(rank)]))
        .collect();
    random.shuffle(&mut words);
    words.join(random.one_of(&["", " ", ",", "、"]))
}

/// Reads a play, and checks on the way that its cards can be written and read again, and that they
/// make a play exactly if `list_plays` lists one.
fn read_and_check_play(text: &str) -> Result<Play, Text> {
    let rules = &BUNDLED.book.content.house_rules;
    let cards = Cards::parse(text)?;
    assert!(Cards::DECK.contains(cards));
    for written in [cards.to_string(), cards.to_text().en, cards.to_text().zh] {
        assert_eq!(Cards::parse(&written), Ok(cards));
    }

    let play = Play::read(cards, rules);
    let mut listed_plays = Vec::new();
    list_plays(cards, None, rules, &mut listed_plays);
    let listed_play = listed_plays.into_iter().find(|play| play.cards == cards);
    assert_eq!(listed_play, play.clone().ok());
    play
}

#[test]
fn doudizhu_cards_are_read_as_written_and_make_only_listed_plays() {
    let rules = &BUNDLED.book.content.house_rules;
    let mut all_plays = Vec::new();
    list_plays(Cards::DECK, None, rules, &mut all_plays);
    fuzz(1_500, 15, |case| {
        let original = random_play(&mut case.random, &all_plays);
        case.input = spell_cards(&mut case.random, original.cards);
        assert_eq!(Cards::parse(&case.input), Ok(original.cards));

        for _ in 0..CHANGES_PER_CASE {
            case.input = mutate::text(&mut case.random, &case.input, DOUDIZHU_DONOR);
            let parsed = read_and_check_play(&case.input);
            case.count(parsed.is_ok());
            match parsed {
                Ok(play) => {
                    assert_eq!(play.check_beats(original).is_ok(), play.beats(original));
                    assert!(!(play.beats(original) && original.beats(play)));
                }
                Err(error) => {
                    assert_has_cause(&error);
                    assert_printable(&error.en);
                }
            }
        }
    });
}
