//! Cards as they are written (`3456789TJQKA2BR`), and as people type and read them.

use std::fmt;

use itertools::Itertools;

use super::cards::{BLACK_JOKER, Cards, RED_JOKER, Rank, TEN, THREE};
use crate::base::source::normalize;
use crate::base::{Text, printable};

/// By rank.
const LETTERS: [&str; 15] = [
    "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A", "2", "B", "R",
];
/// What people may type besides the letters.
const OTHER_SPELLINGS: [(&str, Cards); 5] = [
    ("10", Cards::one(TEN)),
    ("小王", Cards::one(BLACK_JOKER)),
    ("大王", Cards::one(RED_JOKER)),
    ("王炸", Cards::JOKERS),
    ("火箭", Cards::JOKERS),
];

/// The one character that a rank is written as.
pub fn letter(rank: Rank) -> &'static str {
    LETTERS[usize::from(rank)]
}

/// A rank as it is printed on the card.
pub fn face(rank: Rank) -> &'static str {
    if rank == TEN { "10" } else { letter(rank) }
}

fn chinese_face(rank: Rank) -> &'static str {
    match rank {
        BLACK_JOKER => "小王",
        RED_JOKER => "大王",
        _ => face(rank),
    }
}

impl Cards {
    /// Accepts any order and case, full-width characters, and spaces or commas between cards.
    pub fn parse(typed: &str) -> Result<Cards, Text> {
        let typed = normalize(typed).to_uppercase();
        let mut rest = typed.trim_start_matches(is_separator);
        let mut cards = Cards::NONE;
        while let Some(first) = rest.chars().next() {
            let Some((next_cards, after)) = parse_prefix(rest) else {
                return Err(not_a_card(first));
            };
            cards += next_cards;
            check_fits_deck(cards)?;
            rest = after.trim_start_matches(is_separator);
        }
        Ok(cards)
    }

    /// The cards for people to read: with spaces, and with the jokers named in Chinese.
    pub fn to_text(self) -> Text {
        Text {
            en: self.iter().map(face).join(" "),
            zh: self.iter().map(chinese_face).join(" "),
        }
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '、')
}

/// The cards that the start of a text spells, and the text after them.
fn parse_prefix(text: &str) -> Option<(Cards, &str)> {
    for rank in THREE..=RED_JOKER {
        if let Some(rest) = text.strip_prefix(letter(rank)) {
            return Some((Cards::one(rank), rest));
        }
    }
    for (spelling, cards) in OTHER_SPELLINGS {
        if let Some(rest) = text.strip_prefix(spelling) {
            return Some((cards, rest));
        }
    }
    None
}

fn check_fits_deck(cards: Cards) -> Result<(), Text> {
    let Some(excess_rank) = cards.saturating_sub(Cards::DECK).lowest() else {
        return Ok(());
    };
    let copies = Cards::DECK.count(excess_rank);
    let rank = face(excess_rank);
    Err(text!(
        "the deck has only {copies} of {rank}",
        "一副牌里只有 {copies} 张 {rank}"
    ))
}

fn not_a_card(typed: char) -> Text {
    let typed = printable(&typed.to_string());
    text!(
        "`{typed}` is not a card: write 3 to 10 (or T), J, Q, K, A, 2, and B or R for the black or red joker",
        "`{typed}` 不是一张牌：请写 3 到 10（或 T）、J、Q、K、A、2、小王（B）或大王（R）"
    )
}

impl fmt::Display for Cards {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for rank in self.iter() {
            formatter.write_str(letter(rank))?;
        }
        Ok(())
    }
}

impl From<Cards> for String {
    fn from(cards: Cards) -> String {
        cards.to_string()
    }
}

impl TryFrom<String> for Cards {
    type Error = String;

    fn try_from(written: String) -> Result<Cards, String> {
        Cards::parse(&written).map_err(|reason| reason.en)
    }
}
