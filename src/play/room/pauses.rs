//! When a table may show the next thing. It pauses after an action, so that people can follow, and
//! wherever a person could be thinking, so that the time doesn't tell whether they were asked.
//!
//! The game runs on during a pause, which therefore also hides how long a bot thinks.

use std::time::{Duration, Instant};

use crate::base::{Random, Seats};

/// The longest pause for thought, as a multiple of the table's pace.
const LONGEST_THOUGHT: f64 = 5.0;

/// Most pauses for thought are short, to keep the game brisk. A few are long, so that a long wait
/// proves nothing.
struct ThoughtLengths {
    /// As a multiple of the table's pace.
    shortest: f64,
    /// The higher this is, the fewer are long.
    skew: i32,
}

const FIRST_THOUGHT: ThoughtLengths = ThoughtLengths {
    shortest: 0.5,
    skew: 4,
};
/// For those that follow with nothing public between, as when every seat could have a hidden skill.
const FURTHER_THOUGHT: ThoughtLengths = ThoughtLengths {
    shortest: 0.1,
    skew: 24,
};

pub(super) struct Pauses {
    /// Nothing more is shown before then.
    pub end: Instant,
    /// Who could have been thinking last, if nothing public has happened since. In a window, where
    /// that is a secret, it is the empty set.
    thinkers: Option<Seats>,
    random: Random,
}

impl Pauses {
    pub fn new(random: Random) -> Pauses {
        Pauses {
            end: Instant::now(),
            thinkers: None,
            random,
        }
    }

    /// Something public has been shown.
    pub fn begin_after_action(&mut self, length: Duration) {
        self.thinkers = None;
        self.end = Instant::now() + length;
    }

    /// The same seats' questions in a row share one pause, since their number may be a secret.
    pub fn is_for(&self, thinkers: Seats) -> bool {
        self.thinkers == Some(thinkers)
    }

    pub fn begin_for(&mut self, thinkers: Seats, length: Duration) {
        self.thinkers = Some(thinkers);
        self.end = Instant::now() + length;
    }

    pub fn cut_short(&mut self) {
        self.end = Instant::now();
    }

    /// As long as a person might take to decline.
    pub fn draw_thought(&mut self, pace: Duration) -> Duration {
        let ThoughtLengths { shortest, skew } = match self.thinkers {
            None => FIRST_THOUGHT,
            Some(_) => FURTHER_THOUGHT,
        };
        let share = self.random.fraction().powi(skew);
        pace.mul_f64(shortest + share * (LONGEST_THOUGHT - shortest))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn most_pauses_for_thought_are_short_and_some_are_long() {
        let pace = Duration::from_secs(1);
        let mut pauses = Pauses::new(Random::new(1, 0));
        let mut lengths: Vec<Duration> = (0..100).map(|_| pauses.draw_thought(pace)).collect();
        lengths.sort();
        assert!(lengths[0] >= pace / 2);
        assert!(lengths[50] < pace * 3 / 2);
        assert!(lengths[95] > pace * 3);
        assert!(lengths[99] <= pace * 5);
        assert_eq!(pauses.draw_thought(Duration::ZERO), Duration::ZERO);
    }

    #[test]
    fn pauses_in_a_row_are_shorter() {
        let pace = Duration::from_secs(1);
        let mut pauses = Pauses::new(Random::new(1, 0));
        pauses.begin_for(Seats::NONE, Duration::ZERO);
        let total: Duration = (0..1000).map(|_| pauses.draw_thought(pace)).sum();
        assert!(total < pace * 400, "{total:?}");
    }
}
