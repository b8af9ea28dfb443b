//! Comparing what a game and its twin sent, moment by moment.

use super::PLAYERS;
use super::recording::{Moment, Recording, Round, SentUpdate};
use crate::base::Seats;
use crate::protocol::Viewpoint;

/// How much was really compared, since a test that compared nothing would pass too.
#[derive(Debug, Default)]
pub struct Compared {
    pub updates: usize,
    /// The updates in which an event told the secret to somebody who may know it.
    pub secret_events: usize,
    pub questions: usize,
    pub look_aheads: usize,
    /// The updates in which a seat that may know the secret saw the difference.
    pub noticed_by_knower: usize,
}

/// Panics at the first leak.
pub struct TwinComparison<'a> {
    /// Says which secret and which general.
    label: String,
    compared: &'a mut Compared,
}

impl<'a> TwinComparison<'a> {
    pub fn new(label: String, compared: &'a mut Compared) -> TwinComparison<'a> {
        TwinComparison { label, compared }
    }

    pub fn compare(&mut self, real: &Recording, twin: &Recording) {
        // An update goes out before each question, so it covers the same stretch of both games
        // only if what follows it lines up too.
        let in_step = self.moments_in_step(real, twin);
        for index in 0..in_step {
            let knowers = twin.knowers[index];
            match (&real.moments[index], &twin.moments[index]) {
                (Moment::Update(real), Moment::Update(twin)) if index + 1 < in_step => {
                    self.compare_updates(real, twin, knowers);
                }
                (Moment::Round(real), Moment::Round(twin)) => {
                    self.compare_rounds(real, twin, knowers);
                }
                _ => {}
            }
        }
    }

    /// How long the secret stays one. Until then, both games must wait for the same players.
    fn moments_in_step(&self, real: &Recording, twin: &Recording) -> usize {
        let length = real.moments.len().min(twin.moments.len());
        for index in 0..length {
            let knowers = twin.knowers[index];
            if knowers == Seats::ALL {
                return index;
            }
            let lines_up = real.moments[index].lines_up_with(&twin.moments[index]);
            assert!(lines_up, "{}: the games part at moment {index}", self.label);
        }
        length
    }

    fn compare_updates(&mut self, real: &SentUpdate, twin: &SentUpdate, knowers: Seats) {
        self.compared.updates += 1;
        for viewpoint in Viewpoint::all(PLAYERS) {
            let in_real = real.sent_to(viewpoint);
            let in_twin = twin.sent_to(viewpoint);
            if !viewpoint.is_among(knowers) {
                assert_eq!(in_real, in_twin, "{}, to {viewpoint:?}", self.label);
            } else if viewpoint != Viewpoint::Open {
                if in_real.view != in_twin.view {
                    self.compared.noticed_by_knower += 1;
                }
                if in_real.events != in_twin.events {
                    self.compared.secret_events += 1;
                }
            }
        }
    }

    fn compare_rounds(&mut self, real: &Round, twin: &Round, knowers: Seats) {
        for seat in Seats::ALL.iter().filter(|seat| !knowers.contains(*seat)) {
            let label = format!("{}, to {seat:?}", self.label);
            let (in_real, in_twin) = match (real.asked_of(seat), twin.asked_of(seat)) {
                (Some(in_real), Some(in_twin)) => (in_real, in_twin),
                (None, None) => continue,
                _ => panic!("{label}: asked in only one of the games"),
            };
            assert_eq!(in_real.question, in_twin.question, "{label}");
            self.compared.questions += 1;
            if let Some(real_look) = &in_real.look_ahead {
                let twin_look = in_twin.look_ahead.as_ref().unwrap();
                assert!(real_look.fork == twin_look.fork, "{label}: forks differ");
                assert_eq!(real_look.hint, twin_look.hint, "{label}");
                self.compared.look_aheads += 1;
            }
        }
    }
}
