//! Sets of pieces, by their places in the assembly.

use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn of(piece: usize) -> Self {
        let mut set = Self::EMPTY;
        set.toggle(piece);
        set
    }

    pub fn below(end: usize) -> Self {
        let bits = |word: usize| end.saturating_sub(64 * word).min(64) as u32;
        Self(std::array::from_fn(|word| u64::MAX.unbounded_shr(64 - bits(word))))
    }

    pub fn toggle(&mut self, piece: usize) {
        self.0[piece / 64 % WORDS] ^= 1 << (piece % 64);
    }

    pub fn has(self, piece: usize) -> bool {
        self.0[piece / 64 % WORDS] >> (piece % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    pub fn pop(&mut self) -> Option<usize> {
        self.first().inspect(|&first| self.toggle(first))
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || self.pop())
    }

    fn zip(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = join(self.0[word], other.0[word]);
        }
        self
    }
}

impl<const WORDS: usize> BitAnd for Set<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl<const WORDS: usize> BitOr for Set<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl<const WORDS: usize> Sub for Set<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |own, other| own & !other)
    }
}
