//! The linear program of one node, packed afresh from what is still live.
//!
//! A row that was basic in the parent stays in, fixed at 0, even if it is taken or dropped. The
//! parent's basis is then still dual feasible, and a few pivots mend it.

use std::sync::Arc;

use cover_util::Lists;

use super::model::Model;
use super::node::{Basis, Cut, Subproblem};
use super::residual::{Residual, Slot};
use crate::relax::{Program, Simplex};

pub(super) const ABSENT: u32 = u32::MAX;
const TAKEN: u32 = u32::MAX - 1;

pub(super) struct Relaxation {
    pub(super) program: Program,
    /// The row of each variable. The first `free` are live.
    pub(super) rows: Vec<u32>,
    pub(super) free: usize,
    /// The item of each of the first constraints, and the constraint of each item.
    pub(super) items: Vec<u32>,
    pub(super) constraints: Vec<u32>,
    /// The other constraints.
    pub(super) cuts: Vec<Arc<Cut>>,
    pub(super) basis: Vec<(u32, f32)>,
}

impl Relaxation {
    /// `places` has `ABSENT` for each row, before and after. `None` if the taken rows break a cut.
    pub(super) fn new(
        model: &Model,
        parent: &Subproblem,
        taken: &[u32],
        live: Vec<u32>,
        residual: &Residual,
        places: &mut [u32],
    ) -> Option<Self> {
        let (matrix, slots, free) = (&*model.matrix, &residual.slots, live.len());
        let mut rows = live;
        (0..).zip(&rows).for_each(|(place, &row)| places[row as usize] = place);
        let weight = |id: usize| parent.basis.slacks.get(id).copied().unwrap_or(1.0);
        let binds = |item: usize| slots[item].need > 0 || slots[item].supply > slots[item].room;
        let mut is_kept: Vec<_> =
            (0..slots.len()).map(|item| binds(item) || weight(item) == 0.0).collect();
        let plain = |row: u32| {
            matrix.rows[row as usize].iter().filter(|c| c.colour == 0).map(|c| c.item as usize)
        };

        // An item that no live row uses, with its only basic row, changes nothing for the rest.
        let mut fixed: Vec<_> = parent.basis.rows.iter().map(|&(row, _)| row).collect();
        fixed.retain(|&row| places[row as usize] == ABSENT);
        let mut holders = vec![0_u32; slots.len()];
        fixed.iter().flat_map(|&row| plain(row)).for_each(|item| holders[item] += 1);
        for _ in 0..3 {
            fixed.retain(|&row| {
                let is_spent = |&item: &usize| {
                    slots[item].supply == 0 && holders[item] == 1 && weight(item) == 0.0
                };
                let Some(item) = plain(row).find(is_spent) else { return true };
                is_kept[item] = false;
                plain(row).for_each(|item| holders[item] -= 1);
                false
            });
        }
        taken.iter().for_each(|&row| places[row as usize] = TAKEN);
        let is_taken: Vec<_> = fixed.iter().map(|&row| places[row as usize] == TAKEN).collect();
        (free as u32..).zip(&fixed).for_each(|(place, &row)| places[row as usize] = place);
        rows.extend(fixed);

        let items: Vec<_> =
            (0..slots.len() as u32).filter(|&item| is_kept[item as usize]).collect();
        let mut constraints = vec![ABSENT; slots.len()];
        (0..).zip(&items).for_each(|(constraint, &item)| constraints[item as usize] = constraint);
        let side = |&item: &u32| {
            let Slot { need, room, supply, .. } = slots[item as usize];
            (need as i64, room.min(supply) as i64)
        };
        let mut sides: Vec<_> = items.iter().map(side).collect();

        let (mut members, mut terms, mut is_broken) = (Vec::new(), Vec::new(), false);
        for cut in &parent.cuts {
            let (constraint, mut least, mut most) = (sides.len() as u32, 0, cut.most);
            for &(row, size) in &cut.terms {
                let (place, size) = (places[row as usize], i64::from(size));
                if place < TAKEN && cut.is_plain {
                    members.push((place as usize, constraint));
                } else if place < TAKEN {
                    terms.push((place as usize, (constraint, size)));
                }
                if (place as usize) < free {
                    least += size.min(0);
                } else if place == TAKEN || place < TAKEN && is_taken[place as usize - free] {
                    most -= size;
                }
            }
            is_broken |= most < least;
            sides.push((least, most));
        }
        let members = Lists::grouped(rows.len(), members.into_iter());
        let has_weights = matrix.is_weighted() || !terms.is_empty();
        let terms = Lists::grouped(if has_weights { rows.len() } else { 0 }, terms.into_iter());
        let mut ones = Lists::with_capacity(rows.len(), 4 * rows.len());
        let mut others = Lists::with_capacity(terms.len(), terms.values().len());
        for (place, (&row, cuts)) in rows.iter().zip(members.iter()).enumerate() {
            for (item, weight) in
                matrix.loads(row as usize).filter(|load| constraints[load.0] != ABSENT)
            {
                if has_weights && matrix.has_weights_on(item) {
                    let most =
                        if model.is_logged { u64::MAX } else { greatest_weight(slots[item]) };
                    let size = u64::from(weight).min(most);
                    others.add((constraints[item], size as i64));
                    sides[constraints[item] as usize].1 -=
                        if place < free { (u64::from(weight) - size) as i64 } else { 0 };
                } else {
                    ones.add(constraints[item]);
                }
            }
            ones.push(cuts.iter().copied());
            if has_weights {
                others.push(terms[place].iter().copied());
            }
        }

        let basic_rows =
            parent.basis.rows.iter().map(|&(row, weight)| (places[row as usize], weight));
        let ids = items
            .iter()
            .map(|&item| item as usize)
            .chain(slots.len()..slots.len() + parent.cuts.len());
        let slacks = (rows.len() as u32..).zip(ids.map(weight)).filter(|&(_, weight)| weight > 0.0);
        let basis = basic_rows.filter(|&(place, _)| place < TAKEN).chain(slacks).collect();
        rows.iter().chain(taken).for_each(|&row| places[row as usize] = ABSENT);

        let costs = rows.iter().map(|&row| model.objective.prices.units[row as usize]).collect();
        let program = Program::new(ones, &others, sides, costs, model.scale);
        let cuts = parent.cuts.clone();
        (!is_broken).then_some(Self { program, rows, free, items, constraints, cuts, basis })
    }

    /// The basis to go on from, and the cuts that are tight in it.
    pub(super) fn bequest(&self, simplex: &Simplex<'_>) -> (Basis, Vec<Arc<Cut>>) {
        let (mut rows, mut weights) = (Vec::new(), vec![0.0; self.program.constraints()]);
        for (variable, weight) in simplex.basis() {
            match self.rows.get(variable) {
                Some(&row) => rows.push((row, weight)),
                None => weights[variable - self.rows.len()] = weight.max(f32::MIN_POSITIVE),
            }
        }
        let of_item = |&constraint: &u32| weights.get(constraint as usize).copied().unwrap_or(1.0);
        let mut slacks: Vec<_> = self.constraints.iter().map(of_item).collect();
        let cuts = self.cuts.iter().zip(&weights[self.items.len()..]);
        let cuts: Vec<_> =
            cuts.filter(|(_, weight)| **weight == 0.0).map(|(cut, _)| Arc::clone(cut)).collect();
        slacks.resize(slacks.len() + cuts.len(), 0.0);
        (Basis { rows, slacks }, cuts)
    }
}

/// Where only one bound binds, a row that settles it alone says no more by weighing more. The upper
/// side falls by what is taken off.
fn greatest_weight(Slot { need, room, supply, .. }: Slot) -> u64 {
    match (need, supply.saturating_sub(room)) {
        (need, 0) => need.max(1),
        (0, excess) => excess,
        _ => u64::MAX,
    }
}
