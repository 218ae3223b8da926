//! A state as the bits of one number, and what moves do to it.
//!
//! Each item in a table's scope has a *field*. An item that is used once has one bit. One with a
//! multiplicity has a counter under a guard bit, which a bias pushes it into once it is too high.
//! Colours have codes with equally many ones, so that none holds another: a field then suits a colour
//! just if it has no bit outside that colour's code.

use std::hash::Hash;

use num_traits::{PrimInt, WrappingAdd};

use crate::matrix::{Cell, Matrix};

pub(super) trait Key:
    PrimInt + WrappingAdd + Hash + Default + Send + Sync + 'static
{
    /// The bits that it has room for.
    fn narrow(bits: u128) -> Self;
    fn widen(self) -> u128;

    #[inline]
    fn scramble(self) -> u64 {
        let (low, high) = (self.widen() as u64, (self.widen() >> 64) as u64);
        let product =
            u128::from(low ^ 0x243f_6a88_85a3_08d3) * u128::from(high ^ 0x9e37_79b9_7f4a_7c15);
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }
}

impl Key for u64 {
    fn narrow(bits: u128) -> Self {
        bits as Self
    }

    fn widen(self) -> u128 {
        self.into()
    }
}

impl Key for u128 {
    fn narrow(bits: u128) -> Self {
        bits
    }

    fn widen(self) -> u128 {
        self
    }
}

/// What a row, or a state of another table, adds to a state.
#[derive(Clone, Copy, Default)]
pub(super) struct Move<K> {
    /// It does not suit a state with any of these bits.
    pub(super) conflict: K,
    pub(super) set: K,
    pub(super) add: K,
}

/// What must hold of a state after a move, and which fields it keeps.
#[derive(Clone, Copy, Default)]
pub(super) struct Check<K> {
    /// With this bias, no guard bit may be set: the upper bounds.
    pub(super) bias: K,
    pub(super) guards: K,
    /// With this one, all the `needed` bits must be: the lower bounds of the items that are finished.
    pub(super) lift: K,
    pub(super) needed: K,
    pub(super) kept: K,
}

impl Move<u128> {
    pub(super) fn narrow<K: Key>(&self) -> Move<K> {
        Move {
            conflict: K::narrow(self.conflict),
            set: K::narrow(self.set),
            add: K::narrow(self.add),
        }
    }
}

impl Check<u128> {
    pub(super) fn narrow<K: Key>(&self) -> Check<K> {
        let [bias, guards, lift, needed, kept] =
            [self.bias, self.guards, self.lift, self.needed, self.kept].map(K::narrow);
        Check { bias, guards, lift, needed, kept }
    }
}

impl<K: Key> Check<K> {
    /// The state after a move that has no conflict with it.
    #[inline(always)]
    pub(super) fn after(&self, key: K, step: &Move<K>) -> Option<K> {
        let (key, is_valid) = self.verdict(key, step);
        is_valid.then_some(key)
    }

    /// The same, for loops without branches.
    #[inline(always)]
    pub(super) fn verdict(&self, key: K, step: &Move<K>) -> (K, bool) {
        let key = (key | step.set).wrapping_add(&step.add);
        let faults = key.wrapping_add(&self.bias) & self.guards
            | !key.wrapping_add(&self.lift) & self.needed;
        (key & self.kept, faults.is_zero())
    }
}

/// How the uses of an item are kept in its field.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// It allows any use, and has no field.
    Free,
    Once {
        is_needed: bool,
    },
    AtLeastOnce,
    Counter {
        least: u32,
        most: u32,
    },
    Coloured {
        bits: u32,
    },
}

impl Kind {
    fn new((least, most): (u32, u32), supply: u64, colours: usize) -> Self {
        match (least, most) {
            _ if colours > 0 => Self::Coloured { bits: code_bits(colours) },
            (0, _) if u64::from(most) >= supply => Self::Free,
            (_, 1) => Self::Once { is_needed: least > 0 },
            (1, _) if u64::from(most) >= supply => Self::AtLeastOnce,
            _ => Self::Counter { least, most },
        }
    }

    pub(super) fn bits(self) -> u32 {
        match self {
            Self::Free => 0,
            Self::Once { .. } | Self::AtLeastOnce => 1,
            Self::Counter { most, .. } => most.max(1).ilog2() + 2,
            Self::Coloured { bits } => bits,
        }
    }

    /// The field at the lowest bits.
    pub(super) fn mask(self) -> u128 {
        (1 << self.bits()) - 1
    }

    /// Adds a value of the field at `shift` to a move. That of a colour is its code, and one use without
    /// a colour fills such a field.
    #[inline]
    pub(super) fn enter(self, value: u128, shift: u32, step: &mut Move<u128>) {
        let (field, value) = (self.mask() << shift, value << shift);
        match self {
            _ if value == 0 => {}
            Self::Counter { .. } => step.add += value,
            Self::Free | Self::AtLeastOnce => step.set |= value,
            Self::Once { .. } | Self::Coloured { .. } => {
                step.set |= value;
                step.conflict |= if value == field { field } else { field & !value };
            }
        }
    }

    /// Adds the bounds of the field at `shift` to a check: the upper, and the lower too if it is finished.
    pub(super) fn bound(self, shift: u32, is_finished: bool, check: &mut Check<u128>) {
        match self {
            Self::Counter { least, most } => {
                let guard = 1 << (self.bits() - 1);
                check.guards |= guard << shift;
                check.bias |= (guard - 1 - u128::from(most)) << shift;
                if is_finished {
                    check.needed |= guard << shift;
                    check.lift |= (guard - u128::from(least)) << shift;
                }
            }
            Self::Once { is_needed: true } | Self::AtLeastOnce if is_finished => {
                check.needed |= 1 << shift
            }
            _ => {}
        }
    }
}

/// The kind of each item of a matrix, and the code of each colour.
pub(super) struct Codes {
    pub(super) kinds: Vec<Kind>,
    colours: Vec<u64>,
}

impl Codes {
    pub(super) fn new(matrix: &Matrix) -> Self {
        let supplies = matrix.supplies();
        let (colour_items, counts) = (matrix.colour_items(), matrix.colour_counts());
        let kind = |item| Kind::new(matrix.bounds(item), supplies[item], counts[item]);
        let kinds = Vec::from_iter((0..matrix.items).map(kind));
        let mut next = Vec::from_iter(kinds.iter().map(|kind| (1 << (kind.bits() / 2)) - 1));
        let mut colours = vec![0];
        for item in colour_items[1..].iter().map(|&item| item as usize) {
            colours.push(next[item]);
            next[item] = next_code(next[item]);
        }
        Self { kinds, colours }
    }

    /// Adds a cell of a row to its move, with the item's field at `shift`.
    pub(super) fn enter(&self, (cell, weight): (Cell, u32), shift: u32, step: &mut Move<u128>) {
        let kind = self.kinds[cell.item as usize];
        let value = match kind {
            _ if cell.colour != 0 => self.colours[cell.colour as usize].into(),
            Kind::Counter { .. } => weight.into(),
            _ => kind.mask(),
        };
        kind.enter(value, shift, step);
    }
}

/// The fewest bits that have so many patterns with half of them set.
fn code_bits(colours: usize) -> u32 {
    let (mut bits, mut patterns) = (2_u32, 2_u64);
    while patterns < colours as u64 {
        bits += 1;
        patterns = patterns * u64::from(bits) / u64::from(bits.div_ceil(2));
    }
    bits
}

/// The next larger number with as many ones, by Gosper's trick.
fn next_code(code: u64) -> u64 {
    let carried = code + (code & code.wrapping_neg());
    carried | (carried ^ code) >> (code.trailing_zeros() + 2)
}

#[test]
fn the_codes_of_any_number_of_colours_fit_their_field_and_differ() {
    for (colours, expected) in
        [(1, 2), (2, 2), (3, 3), (4, 4), (6, 4), (7, 5), (20, 6), (36, 8), (252, 10)]
    {
        let bits = code_bits(colours);
        let codes =
            std::iter::successors(Some((1 << (bits / 2)) - 1), |&code| Some(next_code(code)));
        let codes = Vec::from_iter(codes.take(colours));
        assert!(bits == expected && codes.is_sorted_by(|a, b| a < b));
        assert!(codes.iter().all(|code| code >> bits == 0 && code.count_ones() == bits / 2));
    }
}
