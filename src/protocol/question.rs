//! Every decision has one shape: take one of some offers and make its selection, or decline.

use serde::{Deserialize, Serialize};

use super::{Card, Place, Term};
use crate::base::{Lang, Seat, Text};

/// Never used twice for one seat of a table.
pub type QuestionId = u64;

/// An index into [`Question::cards`]. It means nothing outside that question.
pub type CardKey = usize;

/// A decision: take one of the offers and make its selection, or decline.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Question {
    pub id: QuestionId,
    /// The seat that acts, which is nearly always the one that is asked.
    pub seat: Seat,
    /// Such as `play`, `discard` or `general`. It may choose a layout, but the offers are enough to
    /// answer.
    pub topic: String,
    pub prompt: Text,
    /// The rule of the skill or card that asks.
    pub rule: Option<String>,
    /// The label for declining, if the question is optional.
    pub decline: Option<Text>,
    pub time_left_ms: Option<u64>,
    pub time_limit_ms: Option<u64>,
    /// Every card that an offer mentions.
    pub cards: Vec<PoolCard>,
    pub offers: Vec<Offer>,
    /// Whether `answer_text` is understood.
    pub takes_text: bool,
}

/// A card that a question mentions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PoolCard {
    pub key: CardKey,
    /// Absent for a face-down card.
    pub card: Option<Card>,
    /// The card in words, with where it lies unless that is plain.
    pub label: Text,
    /// Absent, or without an index, if the view doesn't show it: a client then lays it out with the
    /// question.
    pub place: Option<Place>,
}

/// What taking an offer does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OfferKind {
    /// Play the pool's cards as what they are.
    Play,
    /// Play the selected cards as another card.
    Convert,
    /// Pick targets for a card that is already settled.
    Aim,
    Recast,
    Invoke,
    /// Say yes.
    Confirm,
    /// The selection is the whole of it, and the prompt is its label.
    #[default]
    #[serde(other)]
    Choose,
}

/// How a client learns what may be picked after the first step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Picking {
    /// By `select` after each pick.
    #[default]
    Stepwise,
    /// Any option and any cards of the pool will do, within the bounds, and there are no targets.
    Free,
    /// Any card of the pool may be picked, and `select` judges the set as a whole.
    Whole,
}

/// How many may be selected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Bounds {
    pub min: usize,
    pub max: usize,
}

/// Scripts say "any number" with a bound far above any hand.
const COUNTLESS: usize = 100;

impl Bounds {
    /// Such as "1 or 2 cards".
    pub(crate) fn of_cards(self, lang: Lang) -> String {
        let english = if self.max == 1 { "card" } else { "cards" };
        self.counted(lang, lang.pick(english, "张牌"))
    }

    /// Such as "up to 2 players".
    pub(crate) fn of_players(self, lang: Lang) -> String {
        let english = if self.max == 1 { "player" } else { "players" };
        self.counted(lang, lang.pick(english, "名角色"))
    }

    fn counted(self, lang: Lang, noun: &str) -> String {
        let Bounds { min, max } = self;
        let words = if min >= max {
            text!("{max} {noun}", "{max}{noun}")
        } else if min == 0 && max >= COUNTLESS {
            text!("any number of {noun}", "任意{noun}")
        } else if max >= COUNTLESS {
            text!("{min} or more {noun}", "至少{min}{noun}")
        } else if min == 0 {
            text!("up to {max} {noun}", "至多{max}{noun}")
        } else if max == min + 1 {
            text!("{min} or {max} {noun}", "{min}至{max}{noun}")
        } else {
            text!("{min} to {max} {noun}", "{min}至{max}{noun}")
        };
        words.get(lang).into()
    }
}

/// One of the words that an offer has to choose from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OfferOption {
    #[serde(flatten)]
    pub term: Term,
    /// More to show beside the name, such as a general's kingdom, hp and skills.
    pub details: Vec<Text>,
}

/// One way to answer a question.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Offer {
    pub kind: OfferKind,
    pub label: Text,
    /// The skill that it invokes.
    pub skill: Option<Term>,
    /// The rules that bear on it.
    pub rules: Vec<String>,
    /// If there are any, one is chosen first.
    pub options: Vec<OfferOption>,
    pub pool: Vec<CardKey>,
    pub cards: Bounds,
    /// Whether the order of the cards matters.
    pub ordered: bool,
    /// The selected cards are discarded.
    pub discards: bool,
    pub picking: Picking,
    /// What taking the offer selects by itself, such as the card of a `play`.
    pub start: Selection,
    /// What may be added to `start`.
    pub next: Next,
}

/// An answer, whole or partial: the option comes first, then the cards, then the targets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Selection {
    /// An index into [`Question::offers`].
    pub offer: usize,
    pub option: Option<String>,
    #[serde(default)]
    pub cards: Vec<CardKey>,
    #[serde(default)]
    pub targets: Vec<Seat>,
}

/// What may be added to a selection. Unless it is judged whole, each of these leads to a legal
/// answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Next {
    pub cards: Vec<CardKey>,
    pub targets: Vec<Seat>,
    /// How many targets go with the cards selected so far. A selection that has the most is
    /// complete.
    pub target_count: Bounds,
    /// The selection is a legal answer as it stands.
    pub complete: bool,
    /// What a set judged whole is, or why it is illegal.
    pub note: Option<Text>,
}

impl Question {
    /// The keys of the rules that it mentions, with repeats.
    pub(crate) fn rule_keys(&self) -> impl Iterator<Item = &String> {
        let cards = self.cards.iter().filter_map(|card| card.card.as_ref());
        let card_keys = cards.filter_map(|card| card.rule.as_ref());
        let options = self.offers.iter().flat_map(|offer| &offer.options);
        let option_keys = options.filter_map(|option| option.term.rule.as_ref());
        let offer_keys = self.offers.iter().flat_map(|offer| &offer.rules);
        card_keys
            .chain(option_keys)
            .chain(offer_keys)
            .chain(&self.rule)
    }
}

/// Whom the table is waiting for, until the next update.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Waiting {
    /// Empty where it is a secret who is asked, or whether anybody is.
    pub seats: Vec<Seat>,
    pub time_left_ms: Option<u64>,
}
