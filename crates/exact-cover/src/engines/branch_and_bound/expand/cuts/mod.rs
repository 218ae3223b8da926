//! Constraints that every solution meets and the relaxation's optimum does not.
//!
//! Floating point only suggests which to try. Each is derived in integers.

mod clique;
mod cover;
mod rounding;
mod zero_half;

use self::rounding::Rounding;
use super::Solved;
use crate::control::{Monitor, Outcome, Work};
use crate::engines::branch_and_bound::model::Model;
use crate::engines::branch_and_bound::node::Cut;
use crate::relax::{Program, Simplex};

/// A cut is at least this far from the optimum.
const LEAST_DISTANCE: f64 = 2e-3;
/// Of two cuts whose angle has a greater cosine, only the better is kept.
const MOST_PARALLEL: f64 = 0.95;

/// The optimum that is to be cut off. Its cuts are over the free variables, in order.
struct Optimum<'a> {
    program: &'a Program,
    /// By free variable, and by constraint.
    values: Vec<f64>,
    sums: Vec<f64>,
    /// The constraints from here on are cuts.
    items: usize,
}

impl<'a> Optimum<'a> {
    fn of(solved: &Solved<'a>) -> Self {
        let relaxation = solved.relaxation;
        let mut values = vec![0.0; relaxation.rows.len()];
        solved.support.iter().for_each(|&(variable, value)| values[variable as usize] = value);
        values.truncate(relaxation.free);
        let program = &relaxation.program;
        Self { program, values, sums: program.sums(&solved.support), items: relaxation.items.len() }
    }

    /// The free variables of a constraint, with their coefficients.
    fn terms(&self, constraint: usize) -> impl Iterator<Item = (usize, i64)> + Clone {
        self.program.terms(constraint).filter(|term| term.0 < self.values.len())
    }

    fn is_fractional(&self, variable: usize) -> bool {
        (1e-4..=0.999).contains(&self.values[variable])
    }

    /// 1 if a constraint is nearer its upper side, or -1; and how far it is from that side.
    fn nearer_side(&self, constraint: usize) -> (i64, f64) {
        let ((least, most), sum) = (self.program.sides[constraint], self.sums[constraint]);
        let (below, above) = (sum - least as f64, most as f64 - sum);
        if above <= below + 1e-6 { (1, above) } else { (-1, below) }
    }

    /// How far it is past a cut, in the space of the variables that are not 0.
    fn distance(&self, cut: &Cut) -> f64 {
        let excess = cut.excess(|variable| self.values[variable as usize]);
        excess / self.direction(cut).map(|(_, size)| size * size).sum::<f64>().sqrt().max(1.0)
    }

    fn direction(&self, cut: &Cut) -> impl Iterator<Item = (usize, f64)> {
        let terms = cut.terms.iter().map(|&(variable, size)| (variable as usize, f64::from(size)));
        terms.filter(|term| self.values[term.0] > 0.0)
    }

    /// The most violated cuts that are not alike.
    fn best(&self, cuts: Vec<Cut>, work: &mut Work) -> Vec<Cut> {
        *work += cuts.iter().map(|cut| 100 + 6 * cut.terms.len() as Work).sum::<Work>();
        let mut rated = Vec::from_iter(cuts.into_iter().map(|cut| (self.distance(&cut), cut)));
        rated.retain(|(distance, _)| *distance > LEAST_DISTANCE);
        rated.sort_by(|a, b| {
            b.0.total_cmp(&a.0).then_with(|| a.1.terms.len().cmp(&b.1.terms.len()))
        });
        let (mut best, mut directions) = (Vec::new(), Vec::<Vec<(usize, f64)>>::new());
        let mut spread = vec![0.0; self.values.len()];
        for (_, cut) in rated {
            let mut direction = Vec::from_iter(self.direction(&cut));
            let length = direction.iter().map(|term| term.1 * term.1).sum::<f64>().sqrt();
            for (variable, size) in &mut direction {
                *size /= length;
                spread[*variable] = *size;
            }
            let is_new = directions.iter().all(|other| {
                *work += 10 + 2 * other.len() as Work;
                other.iter().map(|&(variable, size)| spread[variable] * size).sum::<f64>()
                    < MOST_PARALLEL
            });
            direction.iter().for_each(|term| spread[term.0] = 0.0);
            if is_new {
                directions.push(direction);
                best.push(cut);
            }
            if best.len() >= 10 + self.items / 5 {
                break;
            }
        }
        best
    }
}

/// Cuts of every kind, for the root.
pub(super) fn separate(
    model: &Model,
    solved: &Solved<'_>,
    simplex: &mut Simplex<'_>,
    work: &mut Work,
    monitor: &Monitor,
) -> Outcome<Vec<Cut>> {
    let optimum = Optimum::of(solved);
    let mut found = clique::separate(model, solved, simplex, work, monitor)?;
    monitor.poll()?;
    let mut rounding = Rounding::new(&optimum);
    found.extend(zero_half::separate(&optimum, &mut rounding, model.is_logged, work, monitor)?);
    if model.tightens_weights() {
        found.extend(cover::separate(&optimum, simplex, work));
        found.extend(rounding.of_constraints(monitor)?);
        found.extend(rounding.of_tableau(simplex, monitor)?);
    }
    *work += rounding.work;
    Ok(over_rows(optimum.best(found, work), solved))
}

/// The cuts that are cheap enough for any node.
pub(super) fn separate_covers(
    solved: &Solved<'_>,
    simplex: &Simplex<'_>,
    work: &mut Work,
) -> Vec<Cut> {
    let optimum = Optimum::of(solved);
    let found = cover::separate(&optimum, simplex, work);
    over_rows(optimum.best(found, work), solved)
}

fn over_rows(mut cuts: Vec<Cut>, solved: &Solved<'_>) -> Vec<Cut> {
    for term in cuts.iter_mut().flat_map(|cut| &mut cut.terms) {
        term.0 = solved.relaxation.rows[term.0 as usize];
    }
    cuts
}
