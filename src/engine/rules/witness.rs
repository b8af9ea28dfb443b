//! Copies of events as they reach chosen timings, for tests that count them.
//!
//! The history won't do for that. It has an event only as it ended, when its target may have
//! changed or its source died, and it leaves out the most frequent timings.

use std::cell::{Cell, RefCell};

use crate::engine::state::{Event, Timing};

const _: () = assert!(Timing::COUNT <= u128::BITS as usize);

#[derive(Default)]
pub struct Witness {
    /// A bit for each timing that is watched.
    timings: Cell<u128>,
    seen: RefCell<Vec<(Timing, Event)>>,
}

impl Witness {
    /// It lasts until the next game is loaded.
    pub fn watch(&self, timing: Timing) {
        self.timings.set(self.timings.get() | bit(timing));
    }

    #[inline]
    pub fn watches(&self, timing: Timing) -> bool {
        let timings = self.timings.get();
        timings != 0 && timings & bit(timing) != 0
    }

    /// How many of the events that have reached a watched timing pass a test.
    pub fn count(&self, timing: Timing, test: impl Fn(&Event) -> bool) -> usize {
        let seen = self.seen.borrow();
        seen.iter()
            .filter(|(reached, event)| *reached == timing && test(event))
            .count()
    }

    #[cold]
    pub(super) fn see(&self, timing: Timing, event: &Event) {
        self.seen.borrow_mut().push((timing, event.clone()));
    }

    pub(super) fn reset(&self) {
        self.timings.set(0);
        self.seen.borrow_mut().clear();
    }
}

fn bit(timing: Timing) -> u128 {
    1 << timing as u32
}
