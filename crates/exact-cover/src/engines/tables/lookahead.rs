//! Finds the states that leave an item with no row to cover it, long before its own step would.

use super::key::{Key, Kind, Move};
use super::schedule::Schedule;
use crate::control::Work;
use crate::matrix::Matrix;

/// For 256 states, whether each has one bit.
type Plane = [u64; 4];

/// An item with more rows that differ hardly ever starves.
const MOST_ROWS: usize = 256;

pub(super) struct Lookahead {
    /// The bit of each item that can starve, and for each of its rows the other bits that rule it out.
    /// Rows that are ruled out whenever another is are left out.
    items: Vec<(u8, Vec<Vec<u8>>)>,
    /// For each state.
    pub(super) work: Work,
}

impl Lookahead {
    /// For the table that the operation `next` reads.
    pub(super) fn new(matrix: &Matrix, schedule: &Schedule, next: usize) -> Option<Self> {
        let (fields, first_move) = schedule.front(next)?;
        let shifts: foldhash::HashMap<_, _> = fields.iter().copied().collect();
        let mut items = Vec::new();
        for &(item, bit) in fields.iter().filter(|field| {
            schedule.codes.kinds[field.0 as usize] == Kind::Once { is_needed: true }
        }) {
            let rows = schedule.columns[item as usize]
                .iter()
                .filter(|&&row| schedule.row_moves[row as usize] >= first_move);
            let mut conflicts = Vec::from_iter(rows.map(|&row| {
                let mut own = Move::default();
                for (cell, weight) in matrix.uses(row as usize).filter(|own| own.0.item != item) {
                    shifts.get(&cell.item).into_iter().for_each(|&shift| {
                        schedule.codes.enter((cell, weight), shift.into(), &mut own)
                    });
                }
                own.conflict
            }));
            conflicts.sort_unstable_by_key(|&conflict| (conflict.count_ones(), conflict));
            let mut least: Vec<u128> = Vec::new();
            for conflict in conflicts {
                if least.len() > MOST_ROWS {
                    least = vec![0];
                    break;
                }
                least.extend(least.iter().all(|&less| less & !conflict != 0).then_some(conflict));
            }
            let bits = |conflict: u128| (0..128).filter(|bit| conflict >> bit & 1 == 1).collect();
            items
                .extend((least != [0]).then(|| (bit, Vec::from_iter(least.into_iter().map(bits)))));
        }
        let literals: usize =
            items.iter().flat_map(|item| &item.1).map(|bits: &Vec<u8>| bits.len() + 2).sum();
        (!items.is_empty()).then_some(Self { items, work: 12 + literals as Work / 100 })
    }

    /// A bit for each state, which is set if it is dead.
    pub(super) fn dead<K: Key>(&self, keys: &[K]) -> Vec<u64> {
        let (mut dead, mut planes) =
            (Vec::with_capacity(keys.len() / 64 + 4), [Plane::default(); 128]);
        for keys in keys.chunks(256) {
            for (word, keys) in keys.chunks(64).enumerate() {
                for half in 0..size_of::<K>() / 8 {
                    let mut square = [0; 64];
                    square
                        .iter_mut()
                        .zip(keys)
                        .for_each(|(row, key)| *row = (key.widen() >> (64 * half)) as u64);
                    transpose(&mut square);
                    planes[64 * half..]
                        .iter_mut()
                        .zip(square)
                        .for_each(|(plane, bits)| plane[word] = bits);
                }
            }
            let or = |a: Plane, b: Plane| std::array::from_fn(|word| a[word] | b[word]);
            let and = |a: Plane, b: Plane| std::array::from_fn(|word| a[word] & b[word]);
            let plane = |&bit: &u8| planes[usize::from(bit % 128)];
            let starved = self.items.iter().map(|(bit, rows)| {
                let ruled_out = rows.iter().map(|bits| bits.iter().map(plane).fold([0; 4], or));
                ruled_out.fold(plane(bit).map(|covered| !covered), and)
            });
            dead.extend(starved.fold([0; 4], or));
        }
        dead
    }
}

/// Swaps ever smaller blocks of bits across the diagonal.
fn transpose(square: &mut [u64; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let low = u64::MAX / ((1 << side) + 1);
        for rows in square.chunks_exact_mut(2 * side) {
            let (above, below) = rows.split_at_mut(side);
            for (above, below) in above.iter_mut().zip(below) {
                let change = (*above >> side ^ *below) & low;
                (*above, *below) = (*above ^ change << side, *below ^ change);
            }
        }
    }
}
