//! A view as a record stores it: with all cards open, and with marks that say who saw what.
//!
//! `docs/records.md` promises this shape to other programs.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

use super::stored_marks::{BoardMarks, SeatMarks};
use super::{SeatView, Versions, View, ViewWithSecrets, Viewpoint};
use crate::base::Seat;

/// A view that has been read from a record. It makes a viewer's version only on demand, which
/// suits a replay of thousands of frames.
pub struct StoredView {
    /// The open view without its seats.
    board: View,
    seats: Vec<SeatView>,
    board_marks: BoardMarks,
    seat_marks: Vec<SeatMarks>,
}

impl StoredView {
    pub fn read(json: &Value) -> Result<StoredView, serde_json::Error> {
        let mut board = View::deserialize(json)?;
        let seats = std::mem::take(&mut board.seats);
        Ok(StoredView {
            board,
            seats,
            board_marks: BoardMarks::deserialize(json)?,
            seat_marks: Vec::deserialize(&json["seats"])?,
        })
    }

    pub fn seat_count(&self) -> usize {
        self.seats.len()
    }

    /// Whether every seat that any version mentions exists. Front ends rely on that.
    pub fn has_valid_seats(&self) -> bool {
        for (index, (open, marks)) in self.seats.iter().zip(&self.seat_marks).enumerate() {
            let mut versions = marks.seen_as.iter();
            if open.seat.index() != index || versions.any(|other| other.value.seat != open.seat) {
                return false;
            }
        }
        let mut versions = self.board_marks.seen_as.iter();
        self.has_seats_of(&self.board) && versions.all(|other| self.has_seats_of(&other.value))
    }

    fn has_seats_of(&self, board: &View) -> bool {
        let winners = board.result.iter().flat_map(|result| &result.winners);
        let mut mentioned = board.order.iter().chain(&board.current).chain(winners);
        mentioned.all(|seat| seat.index() < self.seat_count())
    }

    /// What was shown from this viewpoint while the game was played.
    pub fn seen_from(&self, viewpoint: Viewpoint) -> View {
        let looking_from = match viewpoint {
            Viewpoint::Seat(seat) if seat.index() >= self.seat_count() => Viewpoint::Spectator,
            _ => viewpoint,
        };
        let seats = self.seats.iter().zip(&self.seat_marks);
        View {
            viewer: viewpoint.seat(),
            seats: seats
                .map(|(open, marks)| marks.apply(open, looking_from))
                .collect(),
            ..self.board_marks.apply(&self.board, looking_from)
        }
    }

    fn all_versions(&self) -> ViewWithSecrets {
        let seat_count = self.seat_count();
        let board = Versions::collect(seat_count, |viewpoint| {
            self.board_marks.apply(&self.board, viewpoint)
        });
        let mut seats = Vec::new();
        for (open, marks) in self.seats.iter().zip(&self.seat_marks) {
            let versions = Versions::collect(seat_count, |viewpoint| marks.apply(open, viewpoint));
            seats.push(versions);
        }
        ViewWithSecrets::new(board, seats)
    }
}

impl ViewWithSecrets {
    /// The stored form. Serialising gives the same, at the cost of a copy.
    pub fn to_json(&self) -> Value {
        let no_board = View::default();
        let board = self.board.get(Viewpoint::Open).unwrap_or(&no_board);
        let mut json = json!(board);
        lay_over(&mut json, json!(BoardMarks::derive(board, &self.board)));
        let seats = Seat::first(self.seats.len()).zip(&self.seats);
        json["seats"] = seats
            .map(|(seat, versions)| seat_to_json(seat, versions))
            .collect();
        json
    }
}

fn seat_to_json(seat: Seat, versions: &Versions<SeatView>) -> Value {
    let mut open = versions.get(Viewpoint::Open).cloned().unwrap_or_default();
    // Only the seat's own version has these, and the format keeps them in the open one.
    if let Some(own) = versions.get(Viewpoint::Seat(seat)) {
        open.range = own.range;
        open.distances.clone_from(&own.distances);
    }
    let mut json = json!(open);
    lay_over(&mut json, json!(SeatMarks::derive(&open, versions)));
    json
}

/// Adds the keys of `marks` to the objects at the same places in `view`.
fn lay_over(view: &mut Value, marks: Value) {
    match (view, marks) {
        (Value::Object(fields), Value::Object(marks)) => {
            for (key, marks) in marks {
                lay_over(fields.entry(key).or_insert(Value::Null), marks);
            }
        }
        (Value::Array(items), Value::Array(marks)) => {
            for (item, marks) in items.iter_mut().zip(marks) {
                lay_over(item, marks);
            }
        }
        (view, marks) => *view = marks,
    }
}

impl Serialize for ViewWithSecrets {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ViewWithSecrets {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<ViewWithSecrets, D::Error> {
        let json = Value::deserialize(deserializer)?;
        let stored = StoredView::read(&json).map_err(serde::de::Error::custom)?;
        Ok(stored.all_versions())
    }
}
