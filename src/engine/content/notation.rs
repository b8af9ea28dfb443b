//! Parses cards as people write them: `NAME [SUIT] [RANK]`, perhaps after a count.

use super::catalog::quoted_list;
use super::face::{ACE, JACK, KING, QUEEN};
use super::{Content, Face, MAX_DECK_CARDS, Suit};
use crate::base::source::{Diagnostic, is_word_part, normalize};
use crate::base::{Keyword, Name};

/// In characters. Parsing takes time that grows with the square of the length.
const MAX_NOTATION_LENGTH: usize = 200;

/// Where one spelling starts another, the longer comes first.
const SUIT_SPELLINGS: [(Suit, &[&str]); 4] = [
    (Suit::Spade, &["spades", "spade", "♠", "♤", "黑桃"]),
    (
        Suit::Heart,
        &[
            "hearts", "heart", "♥", "♡", "❤", "红桃", "红心", "紅桃", "紅心",
        ],
    ),
    (Suit::Club, &["clubs", "club", "♣", "♧", "梅花", "草花"]),
    (
        Suit::Diamond,
        &["diamonds", "diamond", "♦", "♢", "方块", "方片", "方塊"],
    ),
];

/// The suit and rank after a card's name. Either may be left out.
#[derive(Default)]
struct CardCorner {
    suit: Option<Suit>,
    rank: Option<u8>,
}

impl CardCorner {
    fn on(self, kind: Name) -> Face {
        Face {
            kind,
            suit: self.suit,
            rank: self.rank,
        }
    }
}

/// Splits `3 x peach` into the count, if it has one, and the rest. The caller adds the location to
/// an error.
pub fn split_count(text: &str) -> Result<(Option<usize>, String), Diagnostic> {
    let text = normalize(text);
    // A minus counts as a digit, so that `-1 x peach` is reported as a wrong count.
    let digits_end = text.find(|c: char| !c.is_ascii_digit() && c != '-');
    let (digits, after_digits) = text.split_at(digits_end.unwrap_or(text.len()));
    if digits.is_empty() {
        return Ok((None, text));
    }
    let Some(card) = strip_times_sign(after_digits.trim_start()) else {
        return Ok((None, text));
    };
    match digits.parse() {
        Ok(count @ 1..=MAX_DECK_CARDS) => Ok((Some(count), card.trim_start().into())),
        _ => Err(Diagnostic::error(text!(
            "a count must be from 1 to {MAX_DECK_CARDS}, not {digits}",
            "数量应为 1 到 {MAX_DECK_CARDS}，而不是 {digits}"
        ))),
    }
}

fn strip_times_sign(text: &str) -> Option<&str> {
    match text.strip_prefix(['x', 'X']) {
        // This `x` is the first letter of a name.
        Some(rest) if rest.starts_with(is_word_part) => None,
        Some(rest) => Some(rest),
        None => text.strip_prefix(['×', '*', '张']),
    }
}

impl Content {
    /// Reads `NAME [SUIT] [RANK]` as a pack that sees `scope` means it. With an empty scope, NAME
    /// must be unique. The caller adds the location to an error.
    pub fn parse_card(&self, text: &str, scope: &[Name]) -> Result<Face, Diagnostic> {
        let text = normalize(text);
        if text.is_empty() || text.chars().count() > MAX_NOTATION_LENGTH {
            return Err(Diagnostic::error(text!(
                "a card is written `NAME SUIT RANK`",
                "牌的写法是 `牌名 花色 点数`"
            )));
        }
        // If no split works, these two say whether to blame the suit and rank, or the name.
        let mut corner_error = None;
        let mut likely_name = text.as_str();
        for (name, rest) in name_splits(&text) {
            let corner_text = rest.trim_start().to_lowercase();
            let corner = parse_corner(&corner_text);
            let has_suit = strip_suit(&corner_text).is_some();
            let Some(kind) = self.card_named(name, scope)? else {
                if corner.is_ok() || has_suit {
                    likely_name = name;
                }
                continue;
            };
            match corner {
                Ok(corner) => return Ok(corner.on(kind)),
                Err(error) => {
                    // Otherwise the known name is only the start of a longer word, as 杀 is of 杀手.
                    let is_whole_name = rest.starts_with(' ') || has_suit;
                    if is_whole_name && corner_error.is_none() {
                        corner_error = Some(error);
                    }
                }
            }
        }
        if let Some(error) = corner_error {
            return Err(error);
        }
        let kind = self.resolve_likely_name(likely_name, scope)?;
        Ok(CardCorner::default().on(kind))
    }

    /// Like [`Content::parse_card`], after an optional count such as `3 x`.
    pub fn parse_cards(&self, text: &str, scope: &[Name]) -> Result<(usize, Face), Diagnostic> {
        let (count, card) = split_count(text)?;
        let face = self.parse_card(&card, scope)?;
        Ok((count.unwrap_or(1), face))
    }

    /// Fails only if the name could mean several cards.
    fn card_named(&self, name: &str, scope: &[Name]) -> Result<Option<Name>, Diagnostic> {
        let gives_way = |id| self.scopes.gives_way(id, scope.first().copied());
        let by_id = Name::existing(name).and_then(|name| self.cards.find(name, scope));
        if by_id.is_some_and(|id| !gives_way(id)) {
            return Ok(by_id);
        }
        let candidates = self.card_spellings.candidates(name, scope, gives_way);
        if candidates.len() <= 1 {
            return Ok(candidates.first().copied());
        }
        let ids = quoted_list(&candidates);
        let message = text!("several cards are called `{name}`", "有多种牌都叫 `{name}`");
        let help = text!("write one of {ids}", "请写成 {ids} 之一");
        Err(Diagnostic::error(message).help(help))
    }

    /// Looks a name up as an id, for the sake of the catalog's error and its suggestions.
    fn resolve_likely_name(&self, name: &str, scope: &[Name]) -> Result<Name, Diagnostic> {
        match self.cards.resolve(name, scope) {
            Err(unknown) if name.starts_with(|c: char| c.is_ascii_digit()) => {
                let help = text!("a count is written `3 x NAME`", "数量的写法是 `3 x 牌名`");
                Err(unknown.help(help))
            }
            result => result,
        }
    }
}

/// Every way to split the text into a name and the rest, with the longest name first. There are
/// several because a name may hold spaces, and Chinese needs no space after one.
fn name_splits(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let splits = (1..=text.len())
        .rev()
        .filter_map(|end| text.split_at_checked(end));
    splits.filter(|(name, rest)| {
        let is_inside_word = name.ends_with(is_word_part) && rest.starts_with(is_word_part);
        !name.ends_with(' ') && !is_inside_word
    })
}

/// The suit that the text starts with, and what follows it.
fn strip_suit(text: &str) -> Option<(Suit, &str)> {
    for (suit, spellings) in SUIT_SPELLINGS {
        for spelling in spellings {
            if let Some(rest) = text.strip_prefix(spelling) {
                return Some((suit, rest.trim_start()));
            }
        }
    }
    None
}

/// Reads `[SUIT] [RANK]` in lower case.
fn parse_corner(text: &str) -> Result<CardCorner, Diagnostic> {
    let mut corner = CardCorner::default();
    let mut rank_text = text;
    if let Some((suit, rest)) = strip_suit(text) {
        corner.suit = Some(suit);
        rank_text = rest;
    }
    if rank_text.is_empty() {
        return Ok(corner);
    }
    corner.rank = parse_rank(rank_text);
    if corner.rank.is_some() {
        return Ok(corner);
    }
    if let Some(word) = misspelt_suit(text) {
        let message = text!("`{word}` is not a suit", "`{word}` 不是花色");
        return Err(Diagnostic::error(message).help(Suit::help(word)));
    }
    let message = text!("`{rank_text}` is not a rank", "`{rank_text}` 不是点数");
    let help = text!(
        "a card is written `NAME SUIT RANK`, with a rank of A, 2 to 10, J, Q or K",
        "牌的写法是 `牌名 花色 点数`，点数为 A、2 到 10、J、Q 或 K"
    );
    Err(Diagnostic::error(message).help(help))
}

fn parse_rank(text: &str) -> Option<u8> {
    match text {
        "a" | "ace" => Some(ACE),
        "j" | "jack" => Some(JACK),
        "q" | "queen" => Some(QUEEN),
        "k" | "king" => Some(KING),
        _ => text.parse().ok().filter(|rank| (ACE..=KING).contains(rank)),
    }
}

/// The first word of a wrong `SUIT RANK`, if it looks like a failed attempt at a suit.
fn misspelt_suit(text: &str) -> Option<&str> {
    let first_word = text.split(' ').next().unwrap_or(text);
    let is_misspelt = match strip_suit(first_word) {
        None => first_word.starts_with(char::is_alphabetic),
        // In `heartz 7` the `z` is part of the suit, but in `heartz` alone it stands for the rank.
        Some((_, rest)) => {
            rest.starts_with(|c: char| c.is_ascii_alphabetic()) && first_word != text
        }
    };
    is_misspelt.then_some(first_word)
}
