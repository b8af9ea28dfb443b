//! Shorthands for making random inputs.

use crate::base::Random;

pub trait RandomExt {
    /// Is true once in so many times.
    fn one_in(&mut self, odds: usize) -> bool;

    /// Picks an item. The fuzzers list an item several times to make it more likely.
    fn one_of<T: Clone>(&mut self, items: &[T]) -> T;

    /// Picks a number from `least` to `most`, both included.
    fn between(&mut self, least: usize, most: usize) -> usize;
}

impl RandomExt for Random {
    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        let item = self.pick(items).expect("there is something to pick");
        item.clone()
    }

    fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }
}
