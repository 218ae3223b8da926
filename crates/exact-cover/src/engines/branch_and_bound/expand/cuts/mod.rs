//! Constraints that every solution meets and the relaxation's optimum does not.
//!
//! Floating point only suggests which to try. Each is derived in integers.

mod clique;
mod zero_half;

use super::Solved;
use crate::control::{Monitor, Outcome, Work};
use crate::engines::branch_and_bound::Model;
use crate::engines::branch_and_bound::node::Cut;
use crate::relax::Simplex;

/// A cut over the free variables of a relaxation, in order and repeated by their coefficients.
#[derive(PartialEq)]
struct Inequality {
    variables: Vec<u32>,
    most: u32,
}

/// The most violated cuts, for their length.
pub(super) fn separate(
    model: &Model,
    solved: &Solved<'_>,
    simplex: &Simplex<'_>,
    work: &mut Work,
    monitor: &Monitor,
) -> Outcome<Vec<Cut>> {
    let relaxation = solved.relaxation;
    let mut values = vec![0.0; relaxation.rows.len()];
    solved.support.iter().for_each(|&(variable, value)| values[variable as usize] = value);
    let mut found = clique::separate(model, solved, simplex, work, monitor)?;
    monitor.poll()?;
    found.extend(zero_half::separate(relaxation, &values, work, monitor)?);

    let rate = |cut: Inequality| {
        let excess =
            cut.variables.iter().map(|&v| values[v as usize]).sum::<f64>() - f64::from(cut.most);
        let used =
            cut.variables.chunk_by(|a, b| a == b).filter(|run| values[run[0] as usize] > 0.0);
        let norm = used.map(|run| run.len() * run.len()).sum::<usize>() as f64;
        (excess > 0.02).then(|| (excess / norm.sqrt(), cut))
    };
    let mut rated: Vec<_> = found.into_iter().filter_map(rate).collect();
    rated.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.variables.cmp(&b.1.variables)));
    rated.dedup_by(|a, b| a.1 == b.1);
    rated.truncate(10 + relaxation.items.len() / 5);
    let rows =
        |cut: &Inequality| cut.variables.iter().map(|&v| relaxation.rows[v as usize]).collect();
    Ok(rated.iter().map(|(_, cut)| Cut { rows: rows(cut), most: cut.most }).collect())
}
