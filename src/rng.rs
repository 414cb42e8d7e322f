//! ChaCha8 streams, with ranges and shuffles of our own so that no library upgrade can change a level.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

#[derive(Clone)]
pub(crate) struct Rng(ChaCha8Rng);

impl Rng {
    /// Streams of one seed are independent: drawing more from one never shifts another.
    pub fn new(seed: u32, stream: u32) -> Self {
        let mut key = [0; 32];
        key[..4].copy_from_slice(&seed.to_le_bytes());
        let mut chacha = ChaCha8Rng::from_seed(key);
        chacha.set_stream(stream.into());
        Self(chacha)
    }

    /// Another stream of the same seed, from its beginning. No call of `new` gives it.
    pub fn sibling(&self) -> Self {
        let mut chacha = ChaCha8Rng::from_seed(self.0.get_seed());
        chacha.set_stream(!self.0.get_stream());
        Self(chacha)
    }

    pub fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number in `0..bound`, unbiased (Lemire's method).
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.word()) * u64::from(bound);
            if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    pub fn index(&mut self, length: usize) -> usize {
        if length > 1 { self.below(length as u32) as usize } else { 0 }
    }

    /// A number from `least` to `most`, both included.
    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.below(most.abs_diff(least) + 1) as i32
    }

    pub fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.index(items.len())]
    }

    /// The place of one of some weights, each as likely as it is heavy; `None` if they have no weight at all.
    pub fn by_weight(&mut self, weights: impl Iterator<Item = u32> + Clone) -> Option<usize> {
        let total = weights.clone().sum();
        if total == 0 {
            return None;
        }
        let mut roll = self.below(total);
        for (index, weight) in weights.enumerate() {
            if roll < weight {
                return Some(index);
            }
            roll -= weight;
        }
        None
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

/// Rolls of a twelve-sided die, which chooses fairly among one to four ways. A roll costs under six random bits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Die {
    fraction: u64,
    rolls: u32,
}

impl Die {
    #[inline(always)]
    pub fn roll(&mut self, rng: &mut Rng) -> usize {
        // Twelve rolls use 43 of the fraction's 60 bits, which keeps the last one's bias under 1 in 100,000.
        if self.rolls == 0 {
            *self = Self { fraction: rng.0.next_u64() >> 4, rolls: 12 };
        }
        let product = self.fraction * 12;
        *self = Self { fraction: product & (u64::MAX >> 4), rolls: self.rolls - 1 };
        (product >> 60) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_gives_the_published_chacha8_keystream() {
        // The all-zero key and nonce, eight rounds: 3e 00 ef 2f 89 5f 40 d6.
        let mut rng = Rng::new(0, 0);
        assert_eq!([rng.word(), rng.word()], [0x2fef003e, 0xd6405f89]);
    }

    #[test]
    fn the_die_is_fair() {
        let (mut rng, mut die, mut counts) = (Rng::new(7, 0), Die::default(), [0.0; 12]);
        for _ in 0..120_000 {
            counts[die.roll(&mut rng)] += 1.0;
        }
        let chi_squared: f64 = counts.iter().map(|count| (count - 1e4) * (count - 1e4) / 1e4).sum();
        assert!(chi_squared < 31.3, "χ² {chi_squared} on 11 degrees of freedom");
    }
}
