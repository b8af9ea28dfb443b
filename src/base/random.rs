//! Seeded chance and a running hash, both the same on every machine.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// Ranges and shuffles are written here, not taken from `rand`, whose upgrades may change them and so every game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// One of many independent streams of a small seed.
    pub fn new(seed: u64, stream: u64) -> Random {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Random::from_key(key, stream)
    }

    pub fn from_key(key: [u8; 32], stream: u64) -> Random {
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Random(generator)
    }

    /// An independent generator, as hard to guess as this one.
    pub fn split(&mut self) -> Random {
        Random(ChaCha8Rng::from_rng(&mut self.0))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, or 0 if there is none. The bias is below `bound` in 2³².
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// A number in `0.0..1.0`.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 4_294_967_296.0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A running hash of a game's course.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest(pub u64);

impl Digest {
    pub fn add(&mut self, value: u64) {
        self.0 = (self.0.rotate_left(23) ^ value)
            .wrapping_add(1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shuffling_never_changes() {
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        Random::new(1, 0).shuffle(&mut items);
        assert_eq!(items, [0, 1, 5, 4, 8, 9, 2, 7, 3, 6]);
    }
}
