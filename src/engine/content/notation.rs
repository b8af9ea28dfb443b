//! How people write cards: `NAME [SUIT] [RANK]`, perhaps after a count.

use rustc_hash::FxHashMap;

use super::{CardKind, Catalog, Content, Face, MAX_DECK_CARDS, Suit};
use crate::base::source::{Diagnostic, fold, is_word_part, normalize};
use crate::base::{Keyword, Name};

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

/// Cards by their ids and display names, whatever the case and spacing.
#[derive(Clone, Debug, Default)]
pub struct CardSpellings(FxHashMap<String, Vec<Name>>);

impl CardSpellings {
    pub(super) fn new(cards: &Catalog<CardKind>) -> CardSpellings {
        let mut spellings: FxHashMap<String, Vec<Name>> = FxHashMap::default();
        for (id, card) in cards.iter() {
            for spelling in [
                id.as_str(),
                id.bare().as_str(),
                &card.name.en,
                &card.name.zh,
            ] {
                let ids = spellings.entry(fold(spelling)).or_default();
                if ids.last() != Some(&id) {
                    ids.push(id);
                }
            }
        }
        CardSpellings(spellings)
    }
}

impl Face {
    /// Whether this card is what `pattern` describes: a suit or rank left out of it matches any.
    pub fn matches(&self, pattern: &Face) -> bool {
        self.kind == pattern.kind
            && pattern.suit.is_none_or(|suit| self.suit == Some(suit))
            && pattern.rank.is_none_or(|rank| self.rank == Some(rank))
    }
}

/// Splits `3 x peach` into the count, if it has one, and the rest. The caller adds the place to a failure.
pub fn split_count(text: &str) -> Result<(Option<usize>, String), Diagnostic> {
    let text = normalize(text);
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    let digits = &text[..text.len() - after_digits.len()];
    let sign = after_digits.trim_start();
    let rest = sign
        .strip_prefix(['x', 'X'])
        .filter(|rest| !rest.starts_with(is_word_part))
        .or_else(|| sign.strip_prefix(['×', '*', '张']));
    let Some(rest) = rest.filter(|_| !digits.is_empty()) else {
        return Ok((None, text));
    };
    match digits.parse() {
        Ok(count @ 1..=MAX_DECK_CARDS) => Ok((Some(count), rest.trim_start().into())),
        _ => Err(Diagnostic::error(text!(
            "a count must be from 1 to {MAX_DECK_CARDS}, not {digits}",
            "数量应为 1 到 {MAX_DECK_CARDS}，而不是 {digits}"
        ))),
    }
}

impl Content {
    /// Reads `NAME [SUIT] [RANK]` as a pack that sees `scope` means it. With an empty scope, NAME must be unique.
    /// The caller adds the place to a failure.
    pub fn parse_card(&self, text: &str, scope: &[Name]) -> Result<Face, Diagnostic> {
        let text = normalize(text);
        if text.is_empty() || text.chars().count() > MAX_NOTATION_LENGTH {
            return Err(Diagnostic::error(text!(
                "a card is written `NAME SUIT RANK`",
                "牌的写法是 `牌名 花色 点数`"
            )));
        }
        // Names may hold spaces and Chinese needs none, so try each place where the name could end, longest first.
        let ends = text
            .char_indices()
            .map(|(start, c)| (start + c.len_utf8(), c))
            .rev();
        let ends = ends.filter(|(end, c)| {
            *c != ' ' && !(is_word_part(*c) && text[*end..].starts_with(is_word_part))
        });
        let mut failure = None;
        let mut likely_name = text.as_str();
        for (end, _) in ends {
            let (name, rest) = text.split_at(end);
            let lowered = rest.trim_start().to_lowercase();
            let corner = parse_corner(&lowered);
            let has_suit = split_suit(&lowered).0.is_some();
            match (self.card_named(name, scope)?, corner) {
                (Some(kind), Ok((suit, rank))) => return Ok(Face { kind, suit, rank }),
                (Some(_), Err(wrong)) if rest.starts_with(' ') || has_suit => {
                    failure = failure.or(Some(wrong))
                }
                (None, corner) if corner.is_ok() || has_suit => likely_name = name,
                _ => {}
            }
        }
        match failure {
            Some(failure) => Err(failure),
            None => {
                self.cards
                    .resolve(likely_name, scope)
                    .map(|kind| Face {
                        kind,
                        suit: None,
                        rank: None,
                    })
                    .map_err(|unknown| {
                        let is_counted = likely_name.starts_with(|c: char| c.is_ascii_digit());
                        unknown.help(is_counted.then(|| {
                            text!("a count is written `3 x NAME`", "数量的写法是 `3 x 牌名`")
                        }))
                    })
            }
        }
    }

    /// Like [`Content::parse_card`], after an optional count such as `3 x`.
    pub fn parse_cards(&self, text: &str, scope: &[Name]) -> Result<(usize, Face), Diagnostic> {
        let (count, card) = split_count(text)?;
        Ok((count.unwrap_or(1), self.parse_card(&card, scope)?))
    }

    /// Fails only if the name could mean several cards.
    fn card_named(&self, name: &str, scope: &[Name]) -> Result<Option<Name>, Diagnostic> {
        if let Some(id) = Name::existing(name).and_then(|name| self.cards.find(name, scope)) {
            return Ok(Some(id));
        }
        let spelling = fold(name);
        let mut ids = self
            .card_spellings
            .0
            .get(&spelling)
            .cloned()
            .unwrap_or_default();
        // An id comes before a display name, which another card may share.
        if ids.iter().any(|id| fold(id.bare().as_str()) == spelling) {
            ids.retain(|id| fold(id.bare().as_str()) == spelling);
        }
        if !scope.is_empty() && !spelling.contains(':') {
            let nearest = scope
                .iter()
                .copied()
                .find(|pack| ids.iter().any(|id| id.pack() == Some(*pack)));
            ids.retain(|id| id.pack() == nearest);
        }
        if ids.len() < 2 {
            return Ok(ids.pop());
        }
        let ids = ids
            .iter()
            .map(|id| format!("`{id}`"))
            .collect::<Vec<_>>()
            .join(", ");
        Err(Diagnostic::error(text!(
            "several cards are called `{name}`",
            "有多种牌都叫 `{name}`"
        ))
        .help(text!("write one of {ids}", "请写成 {ids} 之一")))
    }
}

fn split_suit(text: &str) -> (Option<Suit>, &str) {
    let split = |(suit, spellings): &(Suit, &[&str])| {
        spellings
            .iter()
            .find_map(|spelling| text.strip_prefix(spelling))
            .map(|rest| (Some(*suit), rest.trim_start()))
    };
    SUIT_SPELLINGS
        .iter()
        .find_map(split)
        .unwrap_or((None, text))
}

/// Reads `[SUIT] [RANK]` in lower case.
fn parse_corner(text: &str) -> Result<(Option<Suit>, Option<u8>), Diagnostic> {
    let (suit, written) = split_suit(text);
    let rank = match written {
        "" => return Ok((suit, None)),
        "a" | "ace" => Some(1),
        "j" | "jack" => Some(11),
        "q" | "queen" => Some(12),
        "k" | "king" => Some(13),
        _ => written.parse().ok().filter(|rank| (1..=13).contains(rank)),
    };
    let word = text.split(' ').next().unwrap_or(text);
    let is_misspelt_suit =
        |rest: &str| rest.starts_with(|c: char| c.is_ascii_alphabetic()) && word != text;
    match (rank, split_suit(word)) {
        (Some(_), _) => Ok((suit, rank)),
        (_, (found, rest))
            if is_misspelt_suit(rest)
                || (found.is_none() && word.starts_with(char::is_alphabetic)) =>
        {
            Err(
                Diagnostic::error(text!("`{word}` is not a suit", "`{word}` 不是花色"))
                    .help(Suit::help(word)),
            )
        }
        _ => Err(
            Diagnostic::error(text!("`{written}` is not a rank", "`{written}` 不是点数")).help(
                text!(
                    "a card is written `NAME SUIT RANK`, with a rank of A, 2 to 10, J, Q or K",
                    "牌的写法是 `牌名 花色 点数`，点数为 A、2 到 10、J、Q 或 K"
                ),
            ),
        ),
    }
}
