//! Cards as they are written (`3456789TJQKA2BR`), and as people type them.

use std::fmt;

use super::cards::{BLACK_JOKER, Cards, RED_JOKER, Rank};
use crate::base::source::normalize;
use crate::base::{Text, printable};

const LETTERS: [&str; 15] = [
    "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A", "2", "B", "R",
];
const TEN: Rank = 7;
const OTHER_SPELLINGS: [(&str, &[Rank]); 5] = [
    ("10", &[TEN]),
    ("小王", &[BLACK_JOKER]),
    ("大王", &[RED_JOKER]),
    ("王炸", &[BLACK_JOKER, RED_JOKER]),
    ("火箭", &[BLACK_JOKER, RED_JOKER]),
];

pub fn letter(rank: Rank) -> &'static str {
    LETTERS[usize::from(rank)]
}

/// As printed on the card.
pub fn face(rank: Rank) -> &'static str {
    if rank == TEN { "10" } else { letter(rank) }
}

impl Cards {
    /// Takes any order and case, full-width characters, and spaces or commas between cards.
    pub fn parse(typed: &str) -> Result<Cards, Text> {
        let typed = normalize(typed).to_uppercase();
        let (mut rest, mut cards) = (typed.as_str(), Cards::NONE);
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | '、'));
            let Some(first) = rest.chars().next() else {
                return Ok(cards);
            };
            let plain = (0..=RED_JOKER).find(|rank| rest.starts_with(letter(*rank)));
            let plain = plain
                .as_ref()
                .map(|rank| (letter(*rank), std::slice::from_ref(rank)));
            let other = || {
                OTHER_SPELLINGS
                    .into_iter()
                    .find(|(spelling, _)| rest.starts_with(spelling))
            };
            let (spelling, ranks) = plain.or_else(other).ok_or_else(|| no_card(first))?;
            rest = &rest[spelling.len()..];
            cards = cards + ranks.iter().copied().collect();
            if let Some(rank) = cards.beyond(Cards::DECK).lowest() {
                let (copies, rank) = (Cards::DECK.count(rank), face(rank));
                return Err(text!(
                    "the deck has only {copies} of {rank}",
                    "一副牌里只有 {copies} 张 {rank}"
                ));
            }
        }
    }

    /// For people: with spaces, and with the jokers named in Chinese.
    pub fn words(self) -> Text {
        let word = |rank| match rank {
            BLACK_JOKER => "小王",
            RED_JOKER => "大王",
            _ => face(rank),
        };
        Text::each(|lang| {
            self.iter()
                .map(|rank| lang.pick(face(rank), word(rank)))
                .collect::<Vec<_>>()
                .join(" ")
        })
    }
}

fn no_card(typed: char) -> Text {
    let typed = printable(&typed.to_string());
    text!(
        "`{typed}` is not a card: write 3 to 10 (or T), J, Q, K, A, 2, and B or R for the black or red joker",
        "`{typed}` 不是一张牌：请写 3 到 10（或 T）、J、Q、K、A、2、小王（B）或大王（R）"
    )
}

impl fmt::Display for Cards {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.iter()
            .try_for_each(|rank| formatter.write_str(letter(rank)))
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
        Cards::parse(&written).map_err(|why| why.en)
    }
}
