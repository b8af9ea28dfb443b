//! Who is looking at a table, and the versions of something that different viewers get.

use serde::{Deserialize, Serialize};

use crate::base::{MAX_SEATS, Seat, Seats};

/// Who is looking at a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Viewpoint {
    Seat(Seat),
    Spectator,
    /// All cards open, which only a replay shows.
    #[default]
    Open,
}

impl From<Option<Seat>> for Viewpoint {
    fn from(viewer: Option<Seat>) -> Viewpoint {
        Viewpoint::of(viewer)
    }
}

impl Viewpoint {
    /// That of a seat, or with `None` of a spectator.
    pub fn of(viewer: Option<Seat>) -> Viewpoint {
        viewer.map_or(Viewpoint::Spectator, Viewpoint::Seat)
    }

    /// Every viewpoint at a table of this size, starting with the open one.
    pub fn all(seat_count: usize) -> impl Iterator<Item = Viewpoint> {
        let seats = Seat::first(seat_count.min(MAX_SEATS)).map(Viewpoint::Seat);
        [Viewpoint::Open, Viewpoint::Spectator]
            .into_iter()
            .chain(seats)
    }

    pub fn seat(self) -> Option<Seat> {
        match self {
            Viewpoint::Seat(seat) => Some(seat),
            Viewpoint::Spectator | Viewpoint::Open => None,
        }
    }

    /// Whether it sees what is shown to these seats.
    #[inline]
    pub fn is_among(self, seats: Seats) -> bool {
        match self {
            Viewpoint::Seat(seat) => seats.contains(seat),
            Viewpoint::Spectator => seats == Seats::ALL,
            Viewpoint::Open => true,
        }
    }
}

/// Something as some viewers see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version<T> {
    pub audience: Vec<Viewpoint>,
    pub value: T,
}

impl<T> Version<T> {
    pub fn is_for(&self, viewpoint: Viewpoint) -> bool {
        self.audience.contains(&viewpoint)
    }

    /// The seats in its audience.
    pub fn seats(&self) -> Seats {
        let seats = self.audience.iter().filter_map(|viewer| viewer.seat());
        seats.collect()
    }
}

/// Something as each viewer at a table sees it. Viewers who see the same share one version, so
/// that it is put into words only once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Versions<T>(Vec<Version<T>>);

impl<T: PartialEq> Versions<T> {
    /// Calls `look` once for each viewpoint.
    pub fn collect(seat_count: usize, mut look: impl FnMut(Viewpoint) -> T) -> Versions<T> {
        let mut versions: Vec<Version<T>> = Vec::new();
        for viewpoint in Viewpoint::all(seat_count) {
            let value = look(viewpoint);
            match versions.iter_mut().find(|version| version.value == value) {
                Some(version) => version.audience.push(viewpoint),
                None => versions.push(Version {
                    audience: vec![viewpoint],
                    value,
                }),
            }
        }
        Versions(versions)
    }
}

impl<T> Versions<T> {
    /// Converts each version. `convert` isn't told the audience, so what a viewer gets can only
    /// come from what that viewer saw.
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Versions<U> {
        let converted = self.0.into_iter().map(|version| Version {
            audience: version.audience,
            value: convert(version.value),
        });
        Versions(converted.collect())
    }

    /// A seat that isn't at the table gets a spectator's version.
    pub fn get(&self, viewpoint: Viewpoint) -> Option<&T> {
        let own = self.iter().find(|version| version.is_for(viewpoint));
        let version = own.or_else(|| {
            self.iter()
                .find(|version| version.is_for(Viewpoint::Spectator))
        })?;
        Some(&version.value)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Version<T>> {
        self.0.iter()
    }

    pub fn into_vec(self) -> Vec<Version<T>> {
        self.0
    }
}
