//! The linear program of one node, packed afresh from what is still live.
//!
//! A row that was basic in the parent stays in, fixed at 0, even if it is taken or dropped. The
//! parent's basis is then still dual feasible, and a few pivots mend it.

use std::sync::Arc;

use cover_util::Lists;

use super::Model;
use super::node::{Basis, Cut, Subproblem};
use super::residual::Residual;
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
    cuts: Vec<Arc<Cut>>,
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
        let binds = |item: usize| slots[item].need > 0 || slots[item].uses > slots[item].room;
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
                    slots[item].uses == 0 && holders[item] == 1 && weight(item) == 0.0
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
            (slots[item as usize].need, slots[item as usize].room.min(slots[item as usize].uses))
        };
        let mut sides: Vec<_> = items.iter().map(side).collect();

        let (mut members, mut is_broken) = (Vec::new(), false);
        for cut in &parent.cuts {
            let mut used = 0;
            for place in cut.rows.iter().map(|&row| places[row as usize]) {
                if place < TAKEN {
                    members.push((place as usize, sides.len() as u32));
                    used += u32::from(place as usize >= free && is_taken[place as usize - free]);
                }
                used += u32::from(place == TAKEN);
            }
            is_broken |= used > cut.most;
            sides.push((0, cut.most.saturating_sub(used)));
        }
        let members = Lists::grouped(rows.len(), members.into_iter());
        let mut columns = Lists::with_capacity(rows.len(), 4 * rows.len());
        for (&row, cuts) in rows.iter().zip(members.iter()) {
            plain(row)
                .map(|item| constraints[item])
                .filter(|&c| c != ABSENT)
                .for_each(|c| columns.add(c));
            columns.push(cuts.iter().copied());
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
        let program = Program {
            rows: columns.transposed(sides.len()),
            columns,
            sides,
            costs,
            scale: model.scale,
        };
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
