//! Lifted covers, after Gu, Nemhauser and Savelsbergh: of some rows that overfill an item, one is left out.
//!
//! A lower bound is an upper one on the weight that is not chosen, and is treated as such.

use super::Optimum;
use crate::control::Work;
use crate::engines::branch_and_bound::node::Cut;
use crate::relax::Simplex;

/// A cover is given up once its coefficients add up to more.
const MOST_TOTAL: usize = 2000;

/// A variable, or its complement, that takes up room.
#[derive(Clone, Copy)]
struct Load {
    variable: u32,
    weight: i64,
    value: f64,
}

/// The inequality so far, over the loads that have been lifted.
struct Lifting {
    terms: Vec<(u32, i32)>,
    most: usize,
    /// By value of the left side, the least weight that reaches it or more.
    lightest: Vec<i64>,
    /// The room beside the loads that are still held at 1.
    room: i64,
}

impl Lifting {
    /// The most that the left side can be in so much room.
    fn reach(&self, room: i64) -> usize {
        self.lightest.partition_point(|&weight| weight <= room).saturating_sub(1)
    }

    fn add(&mut self, load: Load, size: usize, longest: usize, work: &mut Work) {
        *work += 20;
        if size == 0 {
            return;
        }
        self.terms.push((load.variable, size as i32));
        self.lightest.resize((self.lightest.len() + size).min(longest), i64::MAX / 2);
        for value in (1..self.lightest.len()).rev() {
            self.lightest[value] =
                self.lightest[value].min(self.lightest[value.saturating_sub(size)] + load.weight);
        }
        *work += 3 * self.lightest.len() as Work;
    }

    /// For a load that was held at 0.
    fn lift(&mut self, load: Load, longest: usize, work: &mut Work) {
        self.add(
            load,
            self.most - self.reach(self.room - load.weight).min(self.most),
            longest,
            work,
        );
    }

    /// For a load that was held at 1.
    fn release(&mut self, load: Load, work: &mut Work) {
        self.room += load.weight;
        let size = self.reach(self.room).saturating_sub(self.most);
        self.most += size;
        self.add(load, size, usize::MAX, work);
    }
}

pub(super) fn separate(optimum: &Optimum<'_>, simplex: &Simplex<'_>, work: &mut Work) -> Vec<Cut> {
    let mut cuts = Vec::new();
    for constraint in (0..optimum.items).filter(|&c| optimum.program.is_weighted(c)) {
        *work += 50 + 5 * optimum.program.length(constraint) as Work;
        let (terms, (least, most)) = (optimum.terms(constraint), optimum.program.sides[constraint]);
        if !terms.clone().any(|term| optimum.is_fractional(term.0)) {
            continue;
        }
        let total: i64 = terms.clone().map(|term| term.1).sum();
        for (is_lower, room) in
            [(false, most), (true, total - least)].into_iter().filter(|side| side.1 < total)
        {
            let load = |(variable, weight): (usize, i64)| {
                let value = if is_lower {
                    1.0 - optimum.values[variable]
                } else {
                    optimum.values[variable]
                };
                Load { variable: variable as u32, weight, value }
            };
            let mut loads = Vec::from_iter(terms.clone().map(load));
            let cost = |load: &Load| simplex.reduced_cost(load.variable as usize).abs();
            loads.sort_unstable_by(|a, b| {
                b.value.total_cmp(&a.value).then(cost(a).total_cmp(&cost(b)))
            });
            *work += 60 * loads.len() as Work;
            let Some(Lifting { mut terms, most, .. }) = lifted_cover(&loads, room, work) else {
                continue;
            };
            let mut most = most as i64;
            for term in terms.iter_mut().filter(|_| is_lower) {
                (most, term.1) = (most - i64::from(term.1), -term.1);
            }
            terms.sort_unstable();
            cuts.extend(Cut::tightened(terms, most));
        }
    }
    cuts
}

/// The loads come by falling value.
fn lifted_cover(loads: &[Load], room: i64, work: &mut Work) -> Option<Lifting> {
    let (used, unused) = loads.split_at(loads.partition_point(|load| load.value > 1e-6));
    let (full, fractional) = used.split_at(used.partition_point(|load| load.value > 1.0 - 1e-6));
    let mut left = room - full.iter().map(|load| load.weight).sum::<i64>();
    let mut lifting = Lifting { terms: Vec::new(), most: 0, lightest: vec![0], room: left };
    let size = 1 + fractional.iter().position(|load| {
        left -= load.weight;
        left < 0
    })?;
    let (mut cover, mut others) = (Vec::new(), fractional[size..].to_vec());
    for &load in fractional[..size].iter().rev() {
        let is_spare = left + load.weight < 0;
        left += if is_spare { load.weight } else { 0 };
        if is_spare { others.insert(0, load) } else { cover.push(load) }
    }
    lifting.most =
        cover.len().checked_sub(1).filter(|_| lifting.room >= 0 && used.len() <= MOST_TOTAL)?;
    cover.iter().for_each(|&load| lifting.add(load, 1, usize::MAX, work));
    let (fitting, heavy): (Vec<_>, Vec<_>) =
        others.iter().partition(|load| load.weight <= lifting.room);
    fitting.iter().for_each(|&load| lifting.lift(load, usize::MAX, work));
    for &load in full.iter().rev() {
        lifting.release(load, work);
        if lifting.lightest.len() > MOST_TOTAL {
            return None;
        }
    }
    // From here on the side stays, so larger values need no place in the table.
    let longest = lifting.most + 1;
    heavy.iter().chain(unused).for_each(|&load| lifting.lift(load, longest, work));
    Some(lifting)
}
