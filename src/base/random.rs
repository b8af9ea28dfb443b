//! A seeded random number generator and a running hash, both the same on every machine.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// How many values a `u32` has: 2³².
const U32_VALUES: f64 = 4_294_967_296.0;

/// A seeded random number generator.
///
/// Ranges and shuffles are written here and not taken from `rand`, because an upgrade of `rand`
/// may change them, and with them every game.
#[derive(Clone, Debug, PartialEq)]
pub struct Random(ChaCha8Rng);

/// Where a generator stands, which is all that is needed to go on from there.
pub struct RandomPosition {
    pub key: [u8; 32],
    pub stream: u64,
    /// How many 32-bit words of the stream have been used.
    pub word: u64,
}

impl Random {
    pub fn at(position: RandomPosition) -> Random {
        let mut random = Random::from_key(position.key, position.stream);
        random.0.set_word_pos(position.word.into());
        random
    }

    pub fn position(&self) -> RandomPosition {
        RandomPosition {
            key: self.0.get_seed(),
            stream: self.0.get_stream(),
            word: self.0.get_word_pos() as u64,
        }
    }

    /// One of many independent streams of a small seed.
    pub fn new(seed: u64, stream: u64) -> Random {
        let mut key = [0; 32];
        key[..size_of::<u64>()].copy_from_slice(&seed.to_le_bytes());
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

    /// Draws a seed for another generator.
    pub fn next_seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, or 0 if there is none. The bias is below `bound` in 2³².
    pub fn below(&mut self, bound: usize) -> usize {
        // The draw is read as a fraction of 2³² and scaled to the bound, which needs no division.
        let scaled = u64::from(self.0.next_u32()) * bound as u64;
        (scaled >> u32::BITS) as usize
    }

    /// A number in `0.0..1.0`.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / U32_VALUES
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// The Fisher-Yates shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            let chosen = self.below(last + 1);
            items.swap(last, chosen);
        }
    }
}

/// A running hash of what has happened in a game. Records store it, so it must never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digest(pub u64);

impl Digest {
    /// Brings the high bits, which multiplying mixes best, down to where the next value lands.
    const ROTATION: u32 = 23;
    /// 2⁶⁴ divided by the golden ratio, the usual multiplier of Fibonacci hashing.
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

    pub fn add(&mut self, value: u64) {
        let mixed = self.0.rotate_left(Digest::ROTATION) ^ value;
        // Without the 1, adding zeros to an empty digest would leave it at zero.
        self.0 = mixed.wrapping_add(1).wrapping_mul(Digest::MULTIPLIER);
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
