//! The `seen_by` marks with which a record says who saw each card, badge and role of a view.
//!
//! Marks decide nothing. They are worked out from the viewers' own versions, and then checked
//! against them: a version that the marks can't reproduce is stored whole, under `seen_as`.
//! Each struct here has the JSON shape of the part of a view that it is laid over.

use serde::{Deserialize, Serialize};

use super::{Card, Pile, SeatView, Version, Versions, View, Viewpoint};
use crate::base::Seats;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct ItemMark {
    /// Absent if everybody saw the item.
    #[serde(skip_serializing_if = "Option::is_none")]
    seen_by: Option<Seats>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct PileMarks {
    cards: Vec<ItemMark>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BoardMarks {
    table: Vec<ItemMark>,
    piles: Vec<PileMarks>,
    badges: Vec<ItemMark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub seen_as: Vec<Version<View>>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SeatMarks {
    #[serde(skip_serializing_if = "Option::is_none")]
    role_seen_by: Option<Seats>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hand: Vec<ItemMark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    equipment: Vec<ItemMark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    delayed: Vec<ItemMark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    played: Vec<ItemMark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    piles: Vec<PileMarks>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    badges: Vec<ItemMark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub seen_as: Vec<Version<SeatView>>,
}

impl BoardMarks {
    /// The marks that turn `open` into each of `versions`.
    pub fn derive(open: &View, versions: &Versions<View>) -> BoardMarks {
        let mut marks = BoardMarks {
            table: mark_items(open, versions, |board| &board.table),
            piles: mark_piles(open, versions, |board| &board.piles),
            badges: mark_items(open, versions, |board| &board.badges),
            seen_as: Vec::new(),
        };
        marks.seen_as = unreproduced(versions, None, |viewpoint| marks.apply(open, viewpoint));
        marks
    }

    pub fn apply(&self, open: &View, viewpoint: Viewpoint) -> View {
        if let Some(version) = self.seen_as.iter().find(|other| other.is_for(viewpoint)) {
            return version.value.clone();
        }
        let mut board = open.clone();
        keep_seen(&mut board.table, &self.table, viewpoint);
        keep_seen_in_piles(&mut board.piles, &self.piles, viewpoint);
        keep_seen(&mut board.badges, &self.badges, viewpoint);
        board
    }
}

impl SeatMarks {
    /// The marks that turn `open` into each of `versions`.
    pub fn derive(open: &SeatView, versions: &Versions<SeatView>) -> SeatMarks {
        let role = mark_items(open, versions, |seat| seat.role.as_slice());
        let mut marks = SeatMarks {
            role_seen_by: role.first().and_then(|mark| mark.seen_by),
            hand: mark_items(open, versions, |seat| &seat.hand),
            equipment: mark_items(open, versions, |seat| &seat.equipment),
            delayed: mark_items(open, versions, |seat| &seat.delayed),
            played: mark_items(open, versions, |seat| &seat.played),
            piles: mark_piles(open, versions, |seat| &seat.piles),
            badges: mark_items(open, versions, |seat| &seat.badges),
            seen_as: Vec::new(),
        };
        let owner = Some(Viewpoint::Seat(open.seat));
        marks.seen_as = unreproduced(versions, owner, |viewpoint| marks.apply(open, viewpoint));
        marks
    }

    pub fn apply(&self, open: &SeatView, viewpoint: Viewpoint) -> SeatView {
        if let Some(version) = self.seen_as.iter().find(|other| other.is_for(viewpoint)) {
            return version.value.clone();
        }
        let mut seat = open.clone();
        if !is_seen(self.role_seen_by, viewpoint) {
            seat.role = None;
            seat.side = None;
        }
        keep_seen(&mut seat.hand, &self.hand, viewpoint);
        keep_seen(&mut seat.equipment, &self.equipment, viewpoint);
        keep_seen(&mut seat.delayed, &self.delayed, viewpoint);
        keep_seen(&mut seat.played, &self.played, viewpoint);
        keep_seen_in_piles(&mut seat.piles, &self.piles, viewpoint);
        keep_seen(&mut seat.badges, &self.badges, viewpoint);

        // The format has no marks for these two: range and distances are the seat's own, and so
        // is the order of its hand.
        if viewpoint != Viewpoint::Seat(seat.seat) {
            seat.range = None;
            seat.distances.clear();
            if viewpoint != Viewpoint::Open {
                Card::sort(&mut seat.hand);
            }
        }
        seat
    }
}

/// For each item of a list in `open`, who has it in their version of that list.
fn mark_items<Part, Item: PartialEq>(
    open: &Part,
    versions: &Versions<Part>,
    list_of: impl Fn(&Part) -> &[Item],
) -> Vec<ItemMark> {
    let items = list_of(open);
    let mut marks = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        // Equal items can't be told apart, so a viewer who saw some of them saw the first ones.
        let earlier_copies = count_copies(&items[..index], item);
        let mut seats = Seats::NONE;
        let mut is_public = false;
        for version in versions.iter() {
            if count_copies(list_of(&version.value), item) > earlier_copies {
                seats = seats.union(version.seats());
                is_public |= version.is_for(Viewpoint::Spectator);
            }
        }
        let seen_by = if is_public { None } else { Some(seats) };
        marks.push(ItemMark { seen_by });
    }
    marks
}

fn count_copies<Item: PartialEq>(items: &[Item], wanted: &Item) -> usize {
    items.iter().filter(|item| *item == wanted).count()
}

fn mark_piles<Part>(
    open: &Part,
    versions: &Versions<Part>,
    piles_of: impl Fn(&Part) -> &[Pile],
) -> Vec<PileMarks> {
    let mut marks = Vec::new();
    for index in 0..piles_of(open).len() {
        let cards = mark_items(open, versions, |part| match piles_of(part).get(index) {
            Some(pile) => &pile.cards,
            None => &[],
        });
        marks.push(PileMarks { cards });
    }
    marks
}

/// The versions that `apply_marks` gets wrong, as it does for a field that has no marks.
fn unreproduced<Part: Clone + PartialEq>(
    versions: &Versions<Part>,
    owner: Option<Viewpoint>,
    apply_marks: impl Fn(Viewpoint) -> Part,
) -> Vec<Version<Part>> {
    let mut wrong = Vec::new();
    for version in versions.iter() {
        // The marks treat a whole audience alike, apart from the open viewpoint and the owner,
        // so one of the others can stand for them all.
        let is_special = |viewer: Viewpoint| viewer == Viewpoint::Open || Some(viewer) == owner;
        let audience = version.audience.iter().copied();
        let ordinary = audience.clone().find(|viewer| !is_special(*viewer));
        let special = audience.filter(|viewer| is_special(*viewer));
        let mut to_check = special.chain(ordinary);
        if to_check.any(|viewer| apply_marks(viewer) != version.value) {
            wrong.push(version.clone());
        }
    }
    wrong
}

fn is_seen(seen_by: Option<Seats>, viewpoint: Viewpoint) -> bool {
    seen_by.is_none_or(|seats| viewpoint.is_among(seats))
}

fn keep_seen<Item>(items: &mut Vec<Item>, marks: &[ItemMark], viewpoint: Viewpoint) {
    for (index, mark) in marks.iter().enumerate().take(items.len()).rev() {
        if !is_seen(mark.seen_by, viewpoint) {
            items.remove(index);
        }
    }
}

fn keep_seen_in_piles(piles: &mut [Pile], marks: &[PileMarks], viewpoint: Viewpoint) {
    for (pile, marks) in piles.iter_mut().zip(marks) {
        keep_seen(&mut pile.cards, &marks.cards, viewpoint);
    }
}
