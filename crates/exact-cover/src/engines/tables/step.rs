//! An operation that takes one of some moves or none, ready to be applied to keys.

use std::ops::Range;
use std::sync::OnceLock;

use super::key::{Check, Key, Move};
use super::schedule::{Action, Schedule};

/// A step with fewer moves, or for fewer states, tests them one by one.
const TABULATED_MOVES: usize = 6;
const TABULATED_STATES: usize = 24;
/// More would take a lot of memory.
const MOST_TABULATED_MOVES: usize = 1 << 10;

pub(super) struct Step<K> {
    pub(super) moves: Vec<Move<K>>,
    /// The bits that conflict with all of them.
    pub(super) common: K,
    pub(super) check: Check<K>,
    /// The number of the first move in the schedule.
    pub(super) first_move: u32,
    /// For each 64 moves.
    conflicts: OnceLock<Vec<Conflicts>>,
}

/// For each byte of a key that matters: where it is, and by its value the moves that it rules out.
pub(super) struct Conflicts(Vec<(u32, [u64; 256])>);

impl<K: Key> Step<K> {
    /// The steps among some operations, up to the first that is none, each with the fields that it touches.
    pub(super) fn all(schedule: &Schedule, range: Range<usize>) -> impl Iterator<Item = (Self, K)> {
        schedule.operations[range].iter().map_while(|operation| {
            let Action::Step(range) = &operation.action else { return None };
            let moves = Vec::from_iter(schedule.moves[range.clone()].iter().map(Move::narrow::<K>));
            let common = moves.iter().fold(!K::zero(), |common, own| common & own.conflict);
            let (check, first_move) = (operation.check.narrow(), range.start as u32);
            let step = Self { moves, common, check, first_move, conflicts: OnceLock::new() };
            Some((step, K::narrow(operation.touched)))
        })
    }

    /// For each 64 moves, if that pays for so many states. Otherwise there are none.
    pub(super) fn conflicts(&self, states: usize) -> &[Conflicts] {
        let pays = states >= TABULATED_STATES || self.conflicts.get().is_some();
        match pays && (TABULATED_MOVES..MOST_TABULATED_MOVES).contains(&self.moves.len()) {
            true => {
                self.conflicts.get_or_init(|| self.moves.chunks(64).map(Conflicts::new).collect())
            }
            false => &[],
        }
    }
}

/// A bit for each of up to 64 moves, which is set if the key rules it out.
#[inline(always)]
pub(super) fn ruled_out<K: Key>(moves: &[Move<K>], key: K) -> u64 {
    moves.iter().rev().fold(0, |all, own| all << 1 | u64::from(!(key & own.conflict).is_zero()))
}

impl Conflicts {
    fn new<K: Key>(moves: &[Move<K>]) -> Self {
        let mut left = moves.iter().fold(K::zero(), |all, own| all | own.conflict);
        let mut bytes = Vec::new();
        while !left.is_zero() {
            let (shift, mut table) = (left.trailing_zeros(), [0; 256]);
            for place in 0..8 {
                let bit = K::one().unsigned_shl(shift).unsigned_shl(place);
                let (own, (without, with)) =
                    (ruled_out(moves, bit), table.split_at_mut(1 << place));
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | own);
                left = left & !bit;
            }
            bytes.push((shift, table));
        }
        Self(bytes)
    }

    /// As `ruled_out`.
    #[inline(always)]
    pub(super) fn of<K: Key>(&self, key: K) -> u64 {
        let byte = |shift: u32| usize::from(key.unsigned_shr(shift).widen() as u8);
        self.0.iter().fold(0, |all, (shift, table)| all | table[byte(*shift)])
    }
}

#[test]
fn tables_by_byte_rule_out_the_same_moves() {
    let mut random = cover_util::Random::new(2);
    let mut bits = |ones| (0..ones).fold(0_u128, |all, _| all | 1 << random.below(128));
    for moves in [1, 7, 64] {
        let moves =
            Vec::from_iter((0..moves).map(|_| Move { conflict: bits(4), ..Move::default() }));
        let conflicts = Conflicts::new(&moves);
        for key in (0..200).map(|ones| bits(ones % 30)).chain([1 << 127, u128::MAX]) {
            assert_eq!(conflicts.of(key), ruled_out(&moves, key));
        }
    }
}
