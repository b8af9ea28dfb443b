//! The table as somebody sees it.

use serde::{Deserialize, Serialize};

use crate::base::{Lang, Seat, Text};

/// Something with a name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Term {
    pub id: String,
    pub name: Text,
    /// The key of its rule text, as `KIND/ID`.
    pub rule: Option<String>,
}

impl Term {
    pub(crate) fn new(id: impl ToString, name: Text) -> Term {
        Term {
            id: id.to_string(),
            name,
            rule: None,
        }
    }
}

/// A card's face. It says nothing of which copy it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Card {
    pub id: String,
    /// Empty for a playing card that its corner describes.
    pub name: Text,
    /// Suit and rank as printed, such as `♠7`.
    pub corner: String,
    pub suit: Option<String>,
    pub rank: Option<u8>,
    /// `red` or `black`.
    pub color: Option<String>,
    /// Such as `basic` or `weapon`.
    #[serde(rename = "type")]
    pub card_type: Option<String>,
    pub rule: Option<String>,
}

impl Card {
    /// Puts cards in the order in which another seat's hand is shown.
    pub(crate) fn sort(cards: &mut [Card]) {
        cards.sort_by(|a, b| (a.rank, &a.id, &a.corner).cmp(&(b.rank, &b.id, &b.corner)));
    }

    /// Name and corner, as the log writes them.
    pub(crate) fn label(&self, lang: Lang) -> String {
        match (self.name.get(lang), lang) {
            ("", _) => self.corner.clone(),
            (name, Lang::En) => format!("{name} {}", self.corner).trim_end().into(),
            (name, Lang::Zh) => format!("【{name}】{}", self.corner),
        }
    }
}

/// A named heap of cards, of a seat or of the table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Pile {
    pub id: String,
    pub name: Text,
    pub count: usize,
    /// The known cards; of a discard pile only the newest few, with the top one last.
    pub cards: Vec<Card>,
}

/// A named row of generals, of a seat or of the table, such as a draft or a seat's reserves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GeneralPile {
    pub id: String,
    pub name: Text,
    /// In order, with nothing in the place of one that is face-down to the viewer.
    pub generals: Vec<Option<Term>>,
}

/// A kind of [`Place`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Zone {
    Hand,
    Equipment,
    Delayed,
    /// A seat's last play.
    Played,
    /// One of a seat's piles or, with no seat, of the table's.
    Pile,
    Table,
}

/// Where a card lies in the view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Place {
    pub zone: Zone,
    pub seat: Option<Seat>,
    /// The id of the pile.
    pub pile: Option<String>,
    /// Its position in that list of the view; absent for a hidden card, and in events.
    pub index: Option<usize>,
}

impl Place {
    pub(crate) fn new(zone: Zone, seat: Option<Seat>, index: Option<usize>) -> Place {
        Place {
            zone,
            seat,
            pile: None,
            index,
        }
    }
}

/// What a [`Badge`] stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BadgeKind {
    Mark,
    /// A value that a skill remembers.
    Note,
    /// A skill or card whose effect lasts on the player.
    Effect,
    /// Such as chained or face down.
    #[default]
    #[serde(other)]
    Status,
}

/// A small fact to show beside a seat or the table, as `name` or `name: value`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Badge {
    pub kind: BadgeKind,
    #[serde(flatten)]
    pub term: Term,
    pub value: Option<Text>,
}

/// Whether a seat is still in the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Life {
    #[default]
    Alive,
    /// Out of the game for a time.
    Benched,
    Dead,
}

/// One seat, as far as the viewer knows it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SeatView {
    pub seat: Seat,
    /// What the log calls this seat. People's own names are in the lobby.
    pub name: Text,
    pub general: Option<Term>,
    /// The second general, if the seat has one and the viewer knows it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deputy: Option<Term>,
    /// Which of `main` and `deputy` lie face-down, even if the viewer knows them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hidden: Vec<String>,
    pub kingdom: Option<Term>,
    /// The kingdom's, as `#rrggbb`.
    pub color: Option<String>,
    pub role: Option<Term>,
    /// Seats with the same side win together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Term>,
    pub life: Life,
    pub hp: Option<i32>,
    pub max_hp: Option<i32>,
    pub score: Option<i64>,
    pub hand_size: usize,
    /// The known cards: for the viewer's own seat all of them, unless a skill hides them.
    pub hand: Vec<Card>,
    pub equipment: Vec<Card>,
    pub delayed: Vec<Card>,
    /// The last play, in a game that leaves it lying before the seat.
    pub played: Vec<Card>,
    /// The words that go with it or stand for it, such as "Pass".
    pub said: Option<Text>,
    pub piles: Vec<Pile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub general_piles: Vec<GeneralPile>,
    pub skills: Vec<Term>,
    /// The skills of the face-down generals that the viewer knows. They aren't among `skills`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hidden_skills: Vec<Term>,
    pub badges: Vec<Badge>,
    /// This and `distances` (by seat) are given for the viewer's own seat only.
    pub range: Option<i32>,
    pub distances: Vec<Option<i32>>,
}

/// How a game ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Outcome {
    /// Empty in a draw.
    pub winners: Vec<Seat>,
    pub line: Text,
}

/// The whole table, as far as the viewer knows it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct View {
    pub game: String,
    pub mode: Term,
    pub viewer: Option<Seat>,
    /// 0 before the first; in Dou Dizhu, the deal.
    pub round: u32,
    /// Such as "round 2" or "deal 2". Absent before the first.
    pub round_label: Option<Text>,
    pub phase: Option<Term>,
    /// Whose turn it is.
    pub current: Option<Seat>,
    /// Indexed by seat.
    pub seats: Vec<SeatView>,
    /// The seats as they sit round the table.
    pub order: Vec<Seat>,
    /// The known cards in the middle of the table.
    pub table: Vec<Card>,
    pub piles: Vec<Pile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub general_piles: Vec<GeneralPile>,
    pub badges: Vec<Badge>,
    pub result: Option<Outcome>,
}

impl View {
    pub(crate) fn seat(&self, seat: Seat) -> Option<&SeatView> {
        self.seats.get(seat.index())
    }

    /// The viewer's own seat.
    pub(crate) fn own(&self) -> Option<&SeatView> {
        self.seat(self.viewer?)
    }

    /// The list that a place's `index` counts in.
    pub(crate) fn cards_at(&self, place: &Place) -> &[Card] {
        let seat = place.seat.and_then(|seat| self.seat(seat));
        match (place.zone, seat) {
            (Zone::Table, _) => &self.table,
            (Zone::Pile, _) => {
                let piles = seat.map_or(&self.piles, |seat| &seat.piles);
                let id = place.pile.as_ref();
                match piles.iter().find(|pile| Some(&pile.id) == id) {
                    Some(pile) => &pile.cards,
                    None => &[],
                }
            }
            (_, None) => &[],
            (Zone::Hand, Some(seat)) => &seat.hand,
            (Zone::Equipment, Some(seat)) => &seat.equipment,
            (Zone::Delayed, Some(seat)) => &seat.delayed,
            (Zone::Played, Some(seat)) => &seat.played,
        }
    }

    /// The keys of the rules that it mentions, with repeats.
    pub(crate) fn rule_keys(&self) -> impl Iterator<Item = &String> {
        let seats: Vec<&SeatView> = self.seats.iter().collect();
        rule_keys_of(self, &seats).into_iter()
    }
}

/// The keys of the rules that `seats` and the rest of a view mention, in the order in which a
/// client is sent those rules.
pub(super) fn rule_keys_of<'a>(board: &'a View, seats: &[&'a SeatView]) -> Vec<&'a String> {
    let mut terms: Vec<&Term> = Vec::new();
    for seat in seats {
        terms.extend(seat.general.iter().chain(&seat.role).chain(&seat.skills));
        terms.extend(seat.deputy.iter().chain(&seat.hidden_skills));
    }
    let piles_of_seats = seats.iter().flat_map(|seat| &seat.general_piles);
    for pile in board.general_piles.iter().chain(piles_of_seats) {
        terms.extend(pile.generals.iter().flatten());
    }
    let seat_badges = seats.iter().flat_map(|seat| &seat.badges);
    for badge in board.badges.iter().chain(seat_badges) {
        terms.push(&badge.term);
    }
    terms.push(&board.mode);

    let mut cards: Vec<&Card> = Vec::new();
    for seat in seats {
        for zone in [&seat.hand, &seat.equipment, &seat.delayed, &seat.played] {
            cards.extend(zone);
        }
    }
    let seat_piles = seats.iter().flat_map(|seat| &seat.piles);
    for pile in board.piles.iter().chain(seat_piles) {
        cards.extend(&pile.cards);
    }
    cards.extend(&board.table);

    let term_keys = terms.into_iter().filter_map(|term| term.rule.as_ref());
    let card_keys = cards.into_iter().filter_map(|card| card.rule.as_ref());
    term_keys.chain(card_keys).collect()
}

/// What there is to read about a general, skill, card, deck or mode.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rule {
    /// `KIND/ID`, as the `rule` of a term or card gives it.
    pub key: String,
    pub kind: Term,
    pub id: String,
    pub name: Text,
    /// Short facts for a subtitle, such as a kingdom and "4 hp".
    pub facts: Vec<Text>,
    /// A paragraph to a line. A general's has the rule of each skill.
    pub text: Text,
    pub color: Option<String>,
    /// A general's starting hp.
    pub hp: Option<i32>,
    /// Absent if it equals `hp`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_hp: Option<i32>,
    /// What to show in place of the hp of a general who only plays as one of a pair: half of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hearts: Option<f64>,
    /// A general's starting shield, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shield: Option<i32>,
    /// A general's title, which is also the last of the facts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<Text>,
    /// Where a server has a general's picture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// A general's skills.
    pub skills: Vec<Term>,
    /// A deck's cards.
    pub cards: Vec<Card>,
}

impl Rule {
    pub fn key(kind: &str, id: impl std::fmt::Display) -> String {
        format!("{kind}/{id}")
    }
}
