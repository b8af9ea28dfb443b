//! The table as somebody sees it.
//!
//! A game builds one view with everything in it, and marks each secret with who knows it. [`View::seen_from`] makes
//! what goes out, which has neither the marks nor what they hide.

use serde::{Deserialize, Serialize};

use crate::base::{Lang, Seat, Seats, Text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Viewpoint {
    Seat(Seat),
    Spectator,
    /// All cards open, which only a replay shows.
    #[default]
    Open,
}

impl Viewpoint {
    pub fn of(viewer: Option<Seat>) -> Viewpoint {
        viewer.map_or(Viewpoint::Spectator, Viewpoint::Seat)
    }

    pub fn seat(self) -> Option<Seat> {
        if let Viewpoint::Seat(seat) = self {
            Some(seat)
        } else {
            None
        }
    }

    /// `None` is no secret.
    pub fn knows(self, seen_by: Option<Seats>) -> bool {
        self == Viewpoint::Open || seen_by.is_none_or(|seats| seats.admits(self.seat()))
    }
}

/// Something with a name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// Who knows it, if it is a secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seen_by: Option<Seats>,
}

impl Card {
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
#[non_exhaustive]
pub struct Pile {
    pub id: String,
    pub name: Text,
    pub count: usize,
    /// The known cards; of a discard pile only the newest few, with the top one last.
    pub cards: Vec<Card>,
}

/// A kind of [`Place`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[non_exhaustive]
pub struct Badge {
    pub kind: BadgeKind,
    #[serde(flatten)]
    pub term: Term,
    pub value: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seen_by: Option<Seats>,
}

/// Whether a seat is still in the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
#[non_exhaustive]
pub struct SeatView {
    pub seat: Seat,
    /// What the log calls this seat. People's own names are in the lobby.
    pub name: Text,
    pub general: Option<Term>,
    pub kingdom: Option<Term>,
    /// The kingdom's, as `#rrggbb`.
    pub color: Option<String>,
    pub role: Option<Term>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) role_seen_by: Option<Seats>,
    pub life: Life,
    pub hp: Option<i32>,
    pub max_hp: Option<i32>,
    pub score: Option<i64>,
    pub hand_size: usize,
    /// The known cards: for the viewer's own seat, all of them.
    pub hand: Vec<Card>,
    pub equipment: Vec<Card>,
    pub delayed: Vec<Card>,
    /// The last play, in a game that leaves it lying before the seat.
    pub played: Vec<Card>,
    /// The words that go with it or stand for it, such as "Pass".
    pub said: Option<Text>,
    pub piles: Vec<Pile>,
    pub skills: Vec<Term>,
    pub badges: Vec<Badge>,
    /// This and `distances` (by seat) are given for the viewer's own seat only.
    pub range: Option<i32>,
    pub distances: Vec<Option<i32>>,
}

/// How a game ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Empty in a draw.
    pub winners: Vec<Seat>,
    pub line: Text,
}

/// The whole table, as far as the viewer knows it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    pub badges: Vec<Badge>,
    pub result: Option<Outcome>,
}

/// The table in each of its versions, as a game shows it and a record keeps it. It is never sent.
pub type ViewWithSecrets = View;

impl View {
    /// Drops what the viewpoint doesn't know, and every mark of who knows what.
    pub(crate) fn seen_from(&self, viewpoint: Viewpoint) -> View {
        let cards =
            |cards: &mut Vec<Card>| cards.retain_mut(|card| viewpoint.knows(card.seen_by.take()));
        let piles =
            |piles: &mut Vec<Pile>| piles.iter_mut().for_each(|pile| cards(&mut pile.cards));
        let badges = |badges: &mut Vec<Badge>| {
            badges.retain_mut(|badge| viewpoint.knows(badge.seen_by.take()))
        };
        let mut view = View {
            viewer: viewpoint.seat(),
            ..self.clone()
        };
        cards(&mut view.table);
        piles(&mut view.piles);
        badges(&mut view.badges);
        for seat in &mut view.seats {
            [
                &mut seat.hand,
                &mut seat.equipment,
                &mut seat.delayed,
                &mut seat.played,
            ]
            .into_iter()
            .for_each(cards);
            piles(&mut seat.piles);
            badges(&mut seat.badges);
            if !viewpoint.knows(seat.role_seen_by.take()) {
                seat.role = None;
            }
            if view.viewer != Some(seat.seat) {
                (seat.range, seat.distances) = (None, Vec::new());
                // The order of a hand tells when each card came.
                if viewpoint != Viewpoint::Open {
                    seat.hand.sort_by(|a, b| {
                        (a.rank, &a.id, &a.corner).cmp(&(b.rank, &b.id, &b.corner))
                    });
                }
            }
        }
        view
    }

    pub(crate) fn seat(&self, seat: Seat) -> Option<&SeatView> {
        self.seats.get(seat.index())
    }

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
                piles
                    .iter()
                    .find(|pile| Some(&pile.id) == place.pile.as_ref())
                    .map_or(&[], |pile| &pile.cards)
            }
            (_, None) => &[],
            (Zone::Hand, Some(seat)) => &seat.hand,
            (Zone::Equipment, Some(seat)) => &seat.equipment,
            (Zone::Delayed, Some(seat)) => &seat.delayed,
            (Zone::Played, Some(seat)) => &seat.played,
        }
    }

    pub(crate) fn rule_keys(&self) -> impl Iterator<Item = &String> {
        let seats = self.seats.iter();
        let piles = self
            .piles
            .iter()
            .chain(seats.clone().flat_map(|seat| &seat.piles))
            .map(|pile| &pile.cards);
        let held = seats
            .clone()
            .flat_map(|seat| [&seat.hand, &seat.equipment, &seat.delayed, &seat.played]);
        let cards = held
            .chain(piles)
            .chain([&self.table])
            .flatten()
            .map(|card| &card.rule);
        let badges = self
            .badges
            .iter()
            .chain(seats.clone().flat_map(|seat| &seat.badges))
            .map(|badge| &badge.term);
        let terms =
            seats.flat_map(|seat| seat.general.iter().chain(&seat.role).chain(&seat.skills));
        terms
            .chain(badges)
            .chain([&self.mode])
            .map(|term| &term.rule)
            .chain(cards)
            .flatten()
    }
}

/// What there is to read about a general, skill, card, deck or mode.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    pub hp: Option<i32>,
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
