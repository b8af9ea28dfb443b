//! A view or an event in all of its versions, as a game hands it to its room. These are never sent.
//!
//! Nothing here decides who may know what. A game makes each version from what its audience sees,
//! and `seen_from` only looks it up. `docs/secrets.md` describes the whole way.

use serde::{Deserialize, Serialize};

use super::view::rule_keys_of;
use super::{Event, Outcome, SeatView, Version, Versions, View, Viewpoint};
use crate::base::{Seat, Seats, Text};

/// The table as each viewer sees it. It is kept in parts, because most viewers see the same of
/// any one part, while no two see the same whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ViewWithSecrets {
    /// Everything but the seats: these views have no `viewer` and no `seats`.
    pub(super) board: Versions<View>,
    /// Indexed by the seat that is looked at.
    pub(super) seats: Vec<Versions<SeatView>>,
}

impl ViewWithSecrets {
    pub fn new(board: Versions<View>, seats: Vec<Versions<SeatView>>) -> ViewWithSecrets {
        ViewWithSecrets { board, seats }
    }

    pub fn seen_from(&self, viewpoint: Viewpoint) -> View {
        let board = self.board.get(viewpoint).cloned().unwrap_or_default();
        let seats = self.seats.iter().filter_map(|seat| seat.get(viewpoint));
        View {
            viewer: viewpoint.seat(),
            seats: seats.cloned().collect(),
            ..board
        }
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.board.get(Viewpoint::Open)?.result.as_ref()
    }

    /// The keys of the rules that any version mentions, with repeats.
    pub fn rule_keys(&self) -> impl Iterator<Item = &String> {
        let seat_versions = self.seats.iter().flat_map(Versions::iter);
        let seats: Vec<&SeatView> = seat_versions.map(|version| &version.value).collect();
        self.board
            .iter()
            .flat_map(move |board| rule_keys_of(&board.value, &seats))
    }
}

/// A view that is the same for everybody.
#[cfg(test)]
impl From<View> for ViewWithSecrets {
    fn from(mut board: View) -> ViewWithSecrets {
        let seats = std::mem::take(&mut board.seats);
        let seat_count = seats.len();
        let for_everybody = |seat: &SeatView| Versions::collect(seat_count, |_| seat.clone());
        ViewWithSecrets {
            board: Versions::collect(seat_count, |_| board.clone()),
            seats: seats.iter().map(for_everybody).collect(),
        }
    }
}

/// An event as each viewer learns it. A record stores it in this shape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EventWithSecrets {
    /// With all cards open.
    #[serde(flatten)]
    pub event: Event,
    /// The seats that learn all of it, unless spectators do too.
    seen_by: Option<Seats>,
    /// What spectators and the remaining seats learn.
    otherwise: Option<Box<Event>>,
    /// For seats that learn something else than either of those.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    seen_as: Vec<Version<Option<Event>>>,
    /// The line as it addresses a person's seat, with "you". It isn't stored.
    #[serde(skip)]
    own_lines: Vec<(Seat, Text)>,
}

/// An event that everybody learns.
impl From<Event> for EventWithSecrets {
    fn from(event: Event) -> EventWithSecrets {
        EventWithSecrets {
            event,
            ..EventWithSecrets::default()
        }
    }
}

impl EventWithSecrets {
    /// `None` is the version for those who don't learn that anything happened.
    pub fn new(
        versions: Versions<Option<Event>>,
        own_lines: Vec<(Seat, Text)>,
    ) -> EventWithSecrets {
        let mut combined = EventWithSecrets {
            own_lines,
            ..EventWithSecrets::default()
        };
        for version in versions.into_vec() {
            let is_for_spectators = version.is_for(Viewpoint::Spectator);
            if version.is_for(Viewpoint::Open) && version.value.is_some() {
                if !is_for_spectators {
                    combined.seen_by = Some(version.seats());
                }
                combined.event = version.value.unwrap_or_default();
            } else if is_for_spectators {
                combined.seen_by.get_or_insert(Seats::NONE);
                combined.otherwise = version.value.map(Box::new);
            } else {
                combined.seen_as.push(version);
            }
        }
        combined
    }

    /// Whether even a spectator learns that something happened.
    pub fn is_public(&self) -> bool {
        self.seen_by.is_none() || self.otherwise.is_some()
    }

    pub fn seen_from(&self, viewpoint: Viewpoint) -> Option<Event> {
        let mut event = self.version_for(viewpoint)?.clone();
        for (seat, line) in &self.own_lines {
            if viewpoint == Viewpoint::Seat(*seat) {
                event.line = Some(line.clone());
            }
        }
        Some(event)
    }

    fn version_for(&self, viewpoint: Viewpoint) -> Option<&Event> {
        if let Some(version) = self.seen_as.iter().find(|other| other.is_for(viewpoint)) {
            return version.value.as_ref();
        }
        match self.seen_by {
            Some(seats) if !viewpoint.is_among(seats) => self.otherwise.as_deref(),
            _ => Some(&self.event),
        }
    }
}
