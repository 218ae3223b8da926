//! Why a problem has no solution: a few primary items that cannot all be satisfied.
//!
//! The *core* starts as all of them. An argument may cut it down at once; then runs of items are
//! left out for as long as what remains has no solution. It runs on one thread and is bounded by
//! counted work, so the reason is the same everywhere.

mod limits;
mod reason;
mod rotation;

use std::sync::Arc;

pub use reason::Why;
use reason::{Ground, MOST_NAMED};

use crate::control::{Outcome, Work};
use crate::engines::{Conclusion, Goal, Query, Step, arguments};
use crate::matrix::Matrix;
use crate::model::{ItemId, OptionId};
use crate::planner::Race;
use crate::questions::tuning::Tuning;
use crate::relax::{Argument, Certificate, Farkas, Parity, Verdict};

enum Answer {
    Solution(Vec<OptionId>),
    /// With the certificate, if it was an argument that showed it.
    None(Option<Certificate>),
    Unknown,
}

struct Core<'a> {
    query: &'a Query,
    whole: Arc<Matrix>,
    /// By primary item of `whole`.
    is_member: Vec<bool>,
    /// Without this item the rest has a solution, and so has any part of the rest.
    is_needed: Vec<bool>,
    spent: Work,
}

pub(crate) fn explain(query: &Query) -> Outcome<Option<Why>> {
    let whole = query.whole()?;
    let is_member: Vec<_> = whole.primaries.iter().map(|primary| primary.least > 0).collect();
    let mut core =
        Core { query, is_needed: vec![false; is_member.len()], is_member, whole, spent: 0 };
    let relaxed = core.relaxed();
    let Answer::None(certificate) = core.decide(relaxed, Work::MAX)? else { return Ok(None) };
    let (tuning, limits) = (Tuning::of(query), limits::find(query).unwrap_or_default());
    let budget = tuning.why_budget + tuning.why_proofs * std::mem::take(&mut core.spent);
    let (mut ground, test) = (Ground::Search, budget / tuning.why_tests);
    // A stop leaves a core that is true all the same.
    let _: Outcome<()> = (|| {
        ground = core.argue(certificate, test)?.unwrap_or(Ground::Search);
        // Beside the bounds that limit, a long list of items is not worth shortening.
        if !limits.raises.is_empty() && core.is_member.iter().filter(|&&is| is).count() > MOST_NAMED
        {
            return Ok(());
        }
        let (before, argued) =
            (core.is_member.clone(), std::mem::replace(&mut ground, Ground::Search));
        let outcome = core.shrink(budget, test);
        ground = if core.is_member == before {
            argued
        } else {
            core.argue(None, test)?.unwrap_or(Ground::Search)
        };
        outcome
    })();
    let members = || (0..core.is_member.len()).filter(|&item| core.is_member[item]);
    let is_minimal = members().all(|item| core.is_needed[item]);
    let ids = core.ids();
    Ok(Some(Why::new(
        &query.problem,
        members().map(|item| ids[item]).collect(),
        is_minimal,
        ground,
        limits,
    )))
}

impl Core<'_> {
    /// The items of `whole`.
    fn ids(&self) -> Vec<ItemId> {
        let mut ids: Vec<_> = self.query.problem.items().collect();
        ids.sort_by_key(|&item| self.query.problem.bounds(item).is_none());
        ids
    }

    /// The matrix in which only the members must be covered, without the rows that do not help.
    fn relaxed(&mut self) -> Matrix {
        let (whole, forced) = (&self.whole, &self.query.base.forced);
        let mut matrix = whole.with_rows(|row| {
            whole.rows[row].iter().any(|cell| self.is_member.get(cell.item as usize) == Some(&true))
                || forced.binary_search(&whole.origins[row]).is_ok()
        });
        for (primary, &is_member) in matrix.primaries.iter_mut().zip(&self.is_member) {
            primary.least *= u32::from(is_member);
        }
        self.spent += 40 * (whole.entries() + whole.items) as Work;
        matrix
    }

    fn decide(&mut self, matrix: Matrix, budget: Work) -> Outcome<Answer> {
        let query = self.query.with_matrix(matrix);
        let mut race = Race::for_solutions(Goal::Find, &query)?;
        let mut solution = query.base.forced.clone();
        let answer = match race.run(budget, &query)? {
            Some((runner, _))
                if race.search(runner).is_some_and(|s| s.next_solution(&mut solution)) =>
            {
                Answer::Solution(solution)
            }
            Some((_, Step::Done(Conclusion::Refuted(certificate)))) => {
                Answer::None(Some(certificate))
            }
            None if race.is_open() => Answer::Unknown,
            _ => Answer::None(None),
        };
        self.spent += query.monitor.spent();
        Ok(answer)
    }

    /// Looks for an argument against the core unless one is `known`, and keeps the members that it uses.
    fn argue(&mut self, known: Option<Certificate>, budget: Work) -> Outcome<Option<Ground>> {
        let Query { base, monitor, .. } = self.query;
        let relaxed = self.relaxed();
        let Some((matrix, numbers)) =
            relaxed.restrict_numbered(&base.forced, &base.excluded, monitor)?
        else {
            return Ok(Some(Ground::TooFewOptions));
        };
        let argue = |argument: &mut dyn Argument| match argument.argue(&matrix, budget, monitor)? {
            Verdict::Refuted(proof) => Ok(Some(proof)),
            _ => Ok(None),
        };
        // A shortage is easier to follow than a remainder.
        let mut proof = match known {
            Some(Certificate::Shortage(_)) => known,
            _ => argue(&mut Farkas::new(&matrix))?.or(known),
        };
        if proof.is_none() {
            proof = argue(&mut Parity::new(
                &matrix,
                arguments::parity_bytes(self.query.memory(), self.query),
            ))?;
        }
        let Some(proof) = proof else { return Ok(None) };
        let weight = |item: usize| *proof.weights().get(numbers[item] as usize).unwrap_or(&0);
        for (item, is_member) in self.is_member.iter_mut().enumerate() {
            *is_member &= weight(item) > 0;
        }
        let scarce = self.ids().into_iter().enumerate().filter(|&(item, _)| weight(item) < 0);
        let scarce = scarce.map(|(_, id)| id).collect();
        Ok(Some(match proof {
            Certificate::Remainder { modulus, .. } => Ground::remainder(&proof, modulus, &matrix),
            Certificate::Shortage(_) => Ground::shortage(&proof, scarce, &matrix),
        }))
    }

    /// Leaves out runs of members, which grow while that succeeds and shrink while it does not.
    fn shrink(&mut self, budget: Work, test: Work) -> Outcome<()> {
        let mut open: Vec<_> =
            (0..self.is_member.len()).rev().filter(|&i| self.is_member[i]).collect();
        let (columns, mut length) = (self.whole.primary_columns(), open.len());
        while !open.is_empty() && self.spent < budget {
            length = length.clamp(1, open.len().div_ceil(2));
            let run = open.split_off(open.len() - length);
            run.iter().for_each(|&item| self.is_member[item] = false);
            let relaxed = self.relaxed();
            let answer = self.decide(relaxed, if length == 1 { test } else { test / 4 });
            if matches!(answer, Ok(Answer::None(_))) {
                length *= 2;
                continue;
            }
            run.iter().for_each(|&item| self.is_member[item] = true);
            if let Answer::Solution(solution) = answer? {
                self.rotate(&columns, &solution)?;
            }
            open.extend(run.iter().filter(|_| length > 1));
            open.retain(|&item| !self.is_needed[item]);
            length /= 2;
        }
        Ok(())
    }
}
