//! The marks and remembered values that a viewer is shown.

use super::View;
use crate::base::{Name, Seat};
use crate::engine::content::Face;
use crate::engine::state::{Holder, Note, State, Value, Zone, Zones};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShownMark {
    pub name: Name,
    /// The other player, for a mark that is kept for each pair.
    pub about: Option<Seat>,
    pub count: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CardMark {
    pub face: Face,
    pub name: Name,
    pub count: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShownNote {
    /// The other player, for a value that is kept for each pair.
    pub about: Option<Seat>,
    /// The card that it is on.
    pub card: Option<Face>,
    pub value: ShownValue,
}

/// A remembered value as it is shown at the table.
#[derive(Clone, Debug, PartialEq)]
pub enum ShownValue {
    /// An event, which has no words.
    Nothing,
    Flag(bool),
    Word(Name),
    Number(f64),
    Player(Seat),
    /// `None` for a card whose face the viewer doesn't know.
    Card(Option<Face>),
    List(Vec<ShownValue>),
    Record(Vec<(Name, ShownValue)>),
}

impl View<'_> {
    pub(super) fn card_marks(&self, state: &State, seat: Seat) -> Vec<CardMark> {
        let mut marks = Vec::new();
        // Most games never put a note on a card, and a live table comes here very often.
        let mut holders = state.notes.iter().map(|note| note.key.holder);
        if !holders.any(|holder| matches!(holder, Holder::Card(_))) {
            return marks;
        }
        for id in self.game.cards_in(seat, Zones::HELD.with(Zone::Pile)) {
            for (key, count) in state.marks(Holder::Card(id)) {
                if let Some(face) = self.face(id) {
                    let name = key.name;
                    marks.push(CardMark { face, name, count });
                }
            }
        }
        // Unsorted, they would give away the order of the hand.
        marks.sort_unstable();
        marks
    }

    /// The values on a player, and then on those of their cards that the viewer knows.
    pub(super) fn player_notes(&self, state: &State, seat: Seat) -> Vec<(Name, ShownNote)> {
        let mut on_player = Vec::new();
        let mut on_cards = Vec::new();
        for note in self.visible_notes(state) {
            match note.key.holder {
                Holder::Player(holder) if holder == seat => on_player.push(self.show(note, None)),
                Holder::Card(id) if state.card(id).place.holder() == Some(seat) => {
                    if let Some(face) = self.face(id) {
                        on_cards.push(self.show(note, Some(face)));
                    }
                }
                _ => {}
            }
        }
        on_player.append(&mut on_cards);
        on_player
    }

    /// The values on the game and on events, which belong to no player.
    pub(super) fn board_notes(&self, state: &State) -> Vec<(Name, ShownNote)> {
        self.visible_notes(state)
            .filter(|note| matches!(note.key.holder, Holder::Game | Holder::Event(_)))
            .map(|note| self.show(note, None))
            .collect()
    }

    fn visible_notes<'s>(&self, state: &'s State) -> impl Iterator<Item = &'s Note> {
        let notes = state.notes.iter();
        notes.filter(|note| !note.key.is_mark && self.visibility.sees_note(note))
    }

    fn show(&self, note: &Note, card: Option<Face>) -> (Name, ShownNote) {
        let shown = ShownNote {
            about: note.key.about,
            card,
            value: self.shown_value(&note.value),
        };
        (note.key.name, shown)
    }

    fn shown_value(&self, value: &Value) -> ShownValue {
        match value {
            Value::Nil | Value::Event(_) | Value::Function(_) => ShownValue::Nothing,
            Value::Bool(flag) => ShownValue::Flag(*flag),
            Value::Word(word) => ShownValue::Word(*word),
            Value::Number(number) => ShownValue::Number(*number),
            Value::Player(seat) => ShownValue::Player(*seat),
            Value::Card(id) => ShownValue::Card(self.face(*id)),
            Value::Played(card) => ShownValue::Card(Some(card.face())),
            Value::List(items) => {
                ShownValue::List(items.iter().map(|item| self.shown_value(item)).collect())
            }
            Value::Record(fields) => {
                let shown = fields
                    .iter()
                    .map(|(key, value)| (*key, self.shown_value(value)));
                ShownValue::Record(shown.collect())
            }
        }
    }
}

/// Everybody sees the marks on a player or on the game.
pub(super) fn shown_marks(state: &State, holder: Holder) -> Vec<ShownMark> {
    let mut marks = Vec::new();
    for (key, count) in state.marks(holder) {
        marks.push(ShownMark {
            name: key.name,
            about: key.about,
            count,
        });
    }
    marks
}
