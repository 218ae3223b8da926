//! Finds the states that leave an item with no row to cover it, long before its own step would.

use fearless_simd::{Level, Simd, dispatch};
use foldhash::HashMap;

use super::key::{Key, Kind, Move};
use super::setup::Setup;
use crate::control::Work;
use crate::engines::plane::{LANES, Plane, Words, any, to_planes};

/// An item with more rows that differ hardly ever starves.
const MOST_ROWS: usize = 256;

pub(super) struct Lookahead {
    items: Vec<Needed>,
    simd: Level,
    /// For each state, and once.
    pub(super) work: Work,
    pub(super) making_work: Work,
}

/// An item that can starve.
struct Needed {
    bit: u8,
    /// For each of its rows, the other bits that rule it out, repeated until they are `width`. Rows that
    /// are ruled out whenever another is are left out.
    rows: Vec<u8>,
    width: usize,
}

impl Lookahead {
    /// For the table that the operation `next` reads.
    pub(super) fn new(Setup { matrix, schedule, simd, .. }: &Setup, next: usize) -> Option<Self> {
        let (fields, first_move) = schedule.front(next)?;
        let kind = |item: u32| schedule.codes.kinds[item as usize];
        let is_to_come = |row: &&u32| schedule.row_moves[**row as usize] >= first_move;
        let rows = |item: u32| schedule.columns[item as usize].iter().filter(is_to_come);
        let entries: usize = fields.iter().map(|own| schedule.columns[own.0 as usize].len()).sum();
        let mut conflicts = HashMap::<u32, u128>::default();
        conflicts.reserve(entries / 2);
        for &(item, shift) in fields {
            for &row in rows(item) {
                let mut own = Move::default();
                match kind(item) {
                    Kind::Coloured { .. } => {
                        let uses = matrix.uses(row as usize).filter(|used| used.0.item == item);
                        uses.for_each(|used| schedule.codes.enter(used, shift.into(), &mut own));
                    }
                    other => other.enter(1, shift.into(), &mut own),
                }
                *conflicts.entry(row).or_default() |= own.conflict;
            }
        }
        let needed = fields.iter().filter(|own| kind(own.0) == Kind::Once { is_needed: true });
        let items = Vec::from_iter(needed.filter_map(|&(item, bit)| {
            let others = rows(item).map(|row| conflicts[row] & !(1 << bit));
            Needed::new(
                bit,
                others.map(|own| Some(own).filter(|&own| own != 0)).collect::<Option<_>>()?,
            )
        }));
        let literals: usize = items.iter().map(|item| item.rows.len()).sum();
        let (work, making_work) = (3 + literals as Work / 400, 100 * entries as Work);
        (!items.is_empty()).then_some(Self { items, simd: *simd, work, making_work })
    }

    /// Those of up to `LANES` states that are not dead.
    pub(super) fn living<K: Key>(&self, keys: &[K]) -> Plane {
        dispatch!(self.simd, simd => self.living_with(simd, keys))
    }

    #[inline(always)]
    fn living_with<S: Simd, K: Key>(&self, simd: S, keys: &[K]) -> Plane {
        let (mut words, mut planes) = (Words([0; LANES]), [[Plane::default(); 64]; 2]);
        for (half, planes) in planes.iter_mut().enumerate().take(size_of::<K>() / 8) {
            for (word, key) in words.0.iter_mut().zip(keys) {
                *word = (key.widen() >> (64 * half)) as u64;
            }
            to_planes(simd, &words.0, planes);
        }
        let (planes, mut living) = (planes.as_flattened(), Plane::first(keys.len()).load(simd));
        for Needed { bit, rows, width } in &self.items {
            let mut starved = living & !planes[usize::from(bit % 128)].load(simd);
            for rows in rows.chunks(4 * width) {
                for bits in rows.chunks_exact(*width) {
                    let mut ruled_out = Plane::default().load(simd);
                    for bit in bits {
                        ruled_out |= planes[usize::from(bit % 128)].load(simd);
                    }
                    starved &= ruled_out;
                }
                if !any(starved) {
                    break;
                }
            }
            living &= !starved;
        }
        living.into()
    }
}

impl Needed {
    /// From the bits that rule out each of its rows.
    fn new(bit: u8, mut conflicts: Vec<u128>) -> Option<Self> {
        // A set of bits is less than any that holds it.
        conflicts.sort_unstable();
        let mut least: Vec<u128> = Vec::new();
        for conflict in conflicts {
            least.extend(least.iter().all(|&less| less & !conflict != 0).then_some(conflict));
            if least.len() > MOST_ROWS {
                return None;
            }
        }
        // The shortest are the likeliest to show that it does not starve.
        least.sort_by_cached_key(|conflict| conflict.count_ones());
        let width = least.last().map_or(1, |longest| longest.count_ones() as usize);
        let bits = |conflict: u128| {
            let rests = std::iter::successors(Some(conflict), |&rest| {
                Some(rest & (rest - 1)).filter(|&less| less != 0).or(Some(rest))
            });
            rests.map(|rest| rest.trailing_zeros() as u8).take(width)
        };
        Some(Self { bit, rows: least.into_iter().flat_map(bits).collect(), width })
    }
}
