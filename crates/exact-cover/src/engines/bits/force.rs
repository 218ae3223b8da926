//! Takes all the forced rows of a batch at once, on its planes.

use cover_util::Lists;
use fearless_simd::{Simd, SimdBase};

use super::choose::Verdict;
use super::tables::Tables;
use crate::control::{Work, work};
use crate::engines::plane::{Plane, Vector, any, ones};

#[derive(Clone)]
pub(super) struct Forcer {
    /// By slot: the facts that kill a row, those that it sets, and the lowest digits of its counters.
    tests: Lists<u32>,
    sets: Lists<u32>,
    adds: Lists<(u32, u32)>,
    /// For each entry of a column, its slot.
    slots: Vec<u32>,
    pub(super) work: Work,
}

impl Forcer {
    pub(super) fn new(tables: &Tables) -> Self {
        let (layout, rows) = (&tables.layout, tables.tests.rows.len());
        let mut tops = vec![0; layout.counter_words * 64];
        for (counter, &full) in layout.counters.iter().zip(&layout.full) {
            counter.iter().for_each(|counter| tops[counter.first as usize] = full);
        }
        let (mut sets, mut adds) = (Lists::with_capacity(rows, 0), Lists::with_capacity(rows, 0));
        for &row in &tables.tests.rows {
            for word in 0..layout.words {
                for fact in
                    ones(tables.effects(word)[row as usize]).map(|bit| (64 * word + bit) as u32)
                {
                    match tops.get(fact as usize) {
                        Some(&top) => adds.add((fact, top)),
                        None => sets.add(fact),
                    }
                }
            }
            sets.close();
            adds.close();
        }
        let tests =
            Lists::grouped(rows, tables.tests.pairs().map(|(fact, slot)| (slot as usize, fact)));
        let work = work::pack(sets.values().len() / 4 + tests.values().len() / 2, 0, 0, false);
        Self { tests, sets, adds, slots: tables.slots.places().collect(), work }
    }

    /// `units` has, for each column, the nodes in which it needs all its live rows. The forced
    /// nodes of the verdict take them, or die of it. What `live` says of them means nothing then.
    #[inline(always)]
    pub(super) fn force<S: Simd>(
        &mut self,
        simd: S,
        tables: &Tables,
        units: &[Plane],
        verdict: &mut Verdict,
        planes: &mut [Plane],
        live: &mut [Plane],
    ) {
        let mut nodes = verdict.forced.load(simd);
        let (mut entries, mut facts) = (0, 0);
        for (column, unit) in tables.columns.iter().zip(units) {
            let unit = unit.load(simd) & nodes & !planes[column.full as usize].load(simd);
            if !any(unit) {
                continue;
            }
            entries += column.entries.len();
            for slot in self.slots[column.entries.clone()].iter().map(|&slot| slot as usize) {
                let lives = live[slot].load(simd);
                let taken = lives & unit;
                if !any(taken) {
                    continue;
                }
                live[slot].store(lives & !taken);
                let mut clash = Vector::splat(simd, 0);
                for &fact in &self.tests[slot] {
                    clash |= planes[fact as usize].load(simd);
                }
                nodes &= !(clash & taken);
                for &fact in &self.sets[slot] {
                    let plane = &mut planes[fact as usize];
                    plane.store(plane.load(simd) | taken);
                }
                for &(first, top) in &self.adds[slot] {
                    let mut carry = taken & !clash;
                    for plane in &mut planes[first as usize..=top as usize] {
                        let digit = plane.load(simd);
                        plane.store(digit ^ carry);
                        carry &= digit;
                    }
                }
                facts +=
                    12 + self.tests[slot].len() + self.sets[slot].len() + 4 * self.adds[slot].len();
            }
        }
        self.work += (3 * entries + 2 * facts + 4 * units.len()) as Work;
        verdict.dead = verdict.dead.or(verdict.forced.without(nodes.into()));
        // A node that is full is a solution, which saves judging it.
        let mut solved = if tables.optional.is_empty() { nodes } else { Vector::splat(simd, 0) };
        for column in &tables.columns {
            solved &= planes[column.full as usize].load(simd);
        }
        verdict.solved = verdict.solved.or(solved.into());
        verdict.forced.store(nodes & !solved);
    }
}
