//! The work on one node: propagate, solve the relaxation, prune, cut, and at last branch.

mod branch;
mod cuts;
mod evidence;

use std::sync::Arc;

use self::branch::Choice;
pub(super) use self::evidence::{Evidence, Side, Source};
use super::model::{Model, Scratch};
use super::node::{Basis, Cut, Decision, Node, Split, Subproblem};
use super::pseudocosts::{Observation, Pseudocosts};
use super::relaxation::{ABSENT, Relaxation};
use super::residual::Residual;
use crate::control::{Monitor, Outcome, Work};
use crate::relax::{Proof, Simplex, Status};

/// How hard a tree tries at each node.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The most splits that are probed.
    pub(super) probes: usize,
    pub(super) cut_rounds: u32,
    /// Whether it has one thread, and so one dive at a time.
    pub(super) is_short: bool,
}

/// The relaxation at the root of a tree.
pub(super) struct Root {
    pub(super) subproblem: Arc<Subproblem>,
    /// By live row.
    pub(super) reduced_costs: Vec<f32>,
}

/// What some nodes have come to.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) solutions: Vec<Vec<u32>>,
    pub(super) observations: Vec<Observation>,
    pub(super) root: Option<(Root, Proof)>,
    /// The rows with a value above 0 in the first relaxation that was solved.
    pub(super) point: Vec<(u32, f64)>,
    /// If the model is logged: what a checker needs beside propagation.
    pub(super) evidence: Vec<Evidence>,
    pub(super) dead_ends: u64,
    pub(super) work: Work,
}

/// Works on nodes. It writes to nothing that is shared, so threads cannot change what it does.
pub(super) struct Expander<'a> {
    pub(super) model: &'a Model,
    pub(super) pseudocosts: &'a Pseudocosts,
    pub(super) proof: Option<&'a Proof>,
    pub(super) effort: Effort,
    pub(super) monitor: &'a Monitor,
    pub(super) cutoff: i64,
    pub(super) findings: Findings,
}

/// A node whose relaxation is solved.
pub(super) struct Solved<'a> {
    pub(super) relaxation: &'a Relaxation,
    pub(super) residual: &'a Residual,
    /// The variables with a value above 0.
    pub(super) support: Vec<(u32, f64)>,
    /// The price of the taken rows.
    pub(super) paid: i64,
}

impl Solved<'_> {
    /// The rows with a value above 0.
    fn point(&self, taken: &[u32]) -> impl Iterator<Item = (u32, f64)> {
        let free = self.support.iter().filter(|own| (own.0 as usize) < self.relaxation.free);
        let free = free.map(|&(variable, value)| (self.relaxation.rows[variable as usize], value));
        free.chain(taken.iter().map(|&row| (row, 1.0)))
    }
}

impl Expander<'_> {
    /// The nodes that take the place of this one, the one to dive into first.
    pub(super) fn expand(&mut self, node: &Node, scratch: &mut Scratch) -> Outcome<Vec<Node>> {
        if node.bound >= self.cutoff {
            return Ok(Vec::new());
        }
        self.monitor.allowance()?;
        self.monitor.record(1, 0);
        let Some((taken, live, residual)) = self.propagate(node) else { return Ok(Vec::new()) };
        if live.is_empty() {
            self.record(taken);
            return Ok(Vec::new());
        }
        self.monitor.poll()?;
        scratch.places.resize(self.model.matrix.rows.len(), ABSENT);
        let relaxation =
            Relaxation::new(self.model, &node.parent, &taken, live, &residual, &mut scratch.places);
        let Some(relaxation) = relaxation else { return Ok(Vec::new()) };
        let Relaxation { program, rows, free, basis, .. } = &relaxation;
        self.findings.work += (2000 + 20 * program.entries() + 60 * rows.len()) as Work;
        self.monitor.poll()?;
        let costs = rows.iter().map(|&row| self.model.perturbed[row as usize]).collect();
        let mut simplex =
            Simplex::new(program, &mut scratch.workspace, costs, *free, basis, self.monitor)?;
        let paid = self.model.objective.prices.total(&taken);
        let solved =
            Solved { relaxation: &relaxation, residual: &residual, support: Vec::new(), paid };
        let successors = self.successors(node, taken, solved, &mut simplex, &mut scratch.values);
        self.findings.work += simplex.work();
        successors
    }

    fn propagate(&mut self, node: &Node) -> Option<(Vec<u32>, Vec<u32>, Residual)> {
        let (matrix, mut taken, mut live) =
            (&*self.model.matrix, node.parent.taken.clone(), node.parent.live.clone());
        self.findings.work += 500 + 30 * live.len() as Work;
        match node.decision {
            Some(Decision { split: Split::Row(row), answer: true, .. }) if taken.contains(&row) => {
            }
            Some(Decision { split: Split::Row(row), answer: true, .. }) => {
                taken.push(live.remove(live.iter().position(|&other| other == row)?));
            }
            Some(Decision { split, answer, .. }) => {
                let unsettled = &taken[node.parent.settled..];
                if unsettled.iter().any(|&row| split.rules_out(answer, row, matrix)) {
                    return None;
                }
                live.retain(|&row| !split.rules_out(answer, row, matrix));
            }
            None => {}
        }
        if let Some(proof) = self.proof {
            live.retain(|&row| proof.allows(row as usize, self.cutoff));
        }
        let mut residual = Residual::after(matrix, &taken)?;
        let is_open = residual.propagate(matrix, &self.model.objective, &mut taken, &mut live);
        self.findings.work += 5 * residual.steps as Work;
        is_open.then_some((taken, live, residual))
    }

    fn record(&mut self, solution: Vec<u32>) {
        let objective = &self.model.objective;
        let cutoff = objective.prices.cutoff(objective.prices.exact_total(&solution));
        self.cutoff = if objective.wanted == 1 { self.cutoff.min(cutoff) } else { self.cutoff };
        self.findings.solutions.push(solution);
    }

    /// Past this value, a relaxation is likely to prove that its node is of no use.
    pub(super) fn limit(&self, paid: i64) -> f64 {
        let limit = (self.cutoff - 1 - paid) as f64;
        limit + 1e-3 + 1e-9 * limit.abs()
    }

    fn solve(&self, simplex: &mut Simplex<'_>, paid: i64, pauses: u32) -> Outcome<(Status, Proof)> {
        // Going on from a pause costs as much as this start did.
        let until = (simplex.work() * self.model.tuning.simplex_starts
            + self.model.tuning.simplex_turn)
            << pauses;
        let status = simplex.solve(self.limit(paid), until, self.monitor)?;
        let proof = simplex.proof(status);
        if status != Status::Exceeded || proof.bound().saturating_add(paid) >= self.cutoff {
            return Ok((status, proof));
        }
        // Floating point passed the limit, and the integers did not.
        let status = simplex.solve(f64::INFINITY, until, self.monitor)?;
        Ok((status, simplex.proof(status)))
    }

    /// The rows that the proof leaves open. Those that it demands are added to `taken`.
    fn fix_rows(&self, proof: &Proof, solved: &Solved<'_>, taken: &mut Vec<u32>) -> Vec<u32> {
        let Relaxation { rows, free, .. } = solved.relaxation;
        let mut live = Vec::with_capacity(*free);
        for (variable, &row) in rows[..*free].iter().enumerate() {
            match proof
                .bounds_by(variable)
                .map(|bound| bound.saturating_add(solved.paid) < self.cutoff)
            {
                [false, _] => taken.push(row),
                [true, false] => {}
                [true, true] => live.push(row),
            }
        }
        live.shrink_to_fit();
        live
    }

    fn record_root(
        &mut self,
        subproblem: &Arc<Subproblem>,
        proof: &Proof,
        solved: &Solved<'_>,
        simplex: &Simplex<'_>,
    ) {
        let rows = &solved.relaxation.rows;
        let (free, mut live) = (&rows[..solved.relaxation.free], subproblem.live.iter().peekable());
        let variables =
            (0..free.len()).filter(|&variable| live.next_if_eq(&&free[variable]).is_some());
        let reduced_costs =
            variables.map(|variable| simplex.reduced_cost(variable) as f32).collect();

        let proof =
            proof.embedded(free, &subproblem.taken, solved.paid, self.model.matrix.rows.len());
        self.findings.root =
            Some((Root { subproblem: Arc::clone(subproblem), reduced_costs }, proof));
    }

    fn successors(
        &mut self,
        node: &Node,
        mut taken: Vec<u32>,
        mut solved: Solved<'_>,
        simplex: &mut Simplex<'_>,
        values: &mut Vec<f32>,
    ) -> Outcome<Vec<Node>> {
        let (relaxation, paid, tuning) = (solved.relaxation, solved.paid, self.model.tuning);
        let (status, proof) = self.solve(simplex, paid, node.pauses)?;
        let (bound, value) =
            (node.bound.max(proof.bound().saturating_add(paid)), simplex.objective() + paid as f64);
        if let Some(decision) =
            node.decision.filter(|d| d.distance > 0.0 && status != Status::Infeasible)
        {
            self.findings.observations.push(Observation { decision, gain: value - node.inherited });
        }
        if status == Status::Optimal && bound < self.cutoff {
            solved.support = simplex.support();
            self.try_rounding(&taken, &solved);
            if self.findings.point.is_empty() {
                self.findings.point.extend(solved.point(&taken));
            }
        }
        if bound >= self.cutoff {
            self.note_bound(&proof, &solved);
            return Ok(Vec::new());
        }

        let settled = taken.len();
        let live = self.fix_rows(&proof, &solved, &mut taken);
        if live.len() < relaxation.free {
            self.note_bound(&proof, &solved);
        }
        let (basis, cuts) = relaxation.bequest(simplex);
        let mut subproblem = Subproblem {
            taken,
            settled,
            live,
            cuts,
            basis,
            own_terms: 0,
            shelf: Arc::clone(&node.parent.shelf),
        };
        let has_moved = value > node.inherited;
        let mut next =
            Node { decision: None, bound, inherited: value, estimate: value, ..node.clone() };
        if status != Status::Optimal {
            next.pauses += u32::from(!has_moved);
            let is_paused = status == Status::Paused && next.pauses <= tuning.most_pauses;
            subproblem.basis = if is_paused { subproblem.basis } else { Basis::default() };
            next.parent = subproblem.into();
            return Ok(if is_paused {
                vec![next]
            } else {
                children(&next, Choice::blind(&next.parent, &solved))
            });
        }

        next.pauses = 0;
        let is_first = node.depth == 0 && node.rounds == 0;
        let gap = (self.cutoff as f64 - value).min(0.05 * value.abs() + self.model.scale);
        let has_gained = node.rounds == 0 || value - node.inherited > tuning.least_closure * gap;
        (next.rounds, next.stalls) =
            (node.rounds + 1, if has_gained { 0 } else { node.stalls + 1 });
        let may_cut = node.depth == 0
            && node.rounds <= self.effort.cut_rounds
            && next.stalls < tuning.stalled_rounds;
        let old_cuts = subproblem.cuts.len();
        self.take_from_shelf(&mut subproblem, &solved, values);
        let (work, first_new) = (&mut self.findings.work, subproblem.cuts.len());
        if may_cut && !is_first {
            let found = cuts::separate(self.model, &solved, simplex, work, self.monitor)?;
            subproblem.cuts.extend(found.into_iter().map(Arc::new));
            subproblem.cuts[first_new..].iter().for_each(|cut| self.note_cut(cut, &solved));
            Arc::make_mut(&mut subproblem.shelf).extend_from_slice(&subproblem.cuts[first_new..]);
        } else if node.depth > 0 && self.effort.probes > 0 && self.model.tightens_weights() {
            // The node is not solved again for these: its children have them.
            let found = cuts::separate_covers(&solved, simplex, work);
            subproblem.own_terms = found.iter().map(|cut| cut.terms.len()).sum();
            subproblem.cuts.extend(found.into_iter().map(Arc::new));
        }
        let is_again = is_first || may_cut && subproblem.cuts.len() > old_cuts;
        next.parent = subproblem.into();
        if node.depth == 0 {
            self.record_root(&next.parent, &proof, &solved, simplex);
        }
        if is_again {
            return Ok(vec![next]);
        }
        let choice = self.choose(&solved, node.depth, simplex)?;
        let mut children =
            children(&next, choice.unwrap_or_else(|| Choice::blind(&next.parent, &solved)));
        children.retain(|child| child.bound < self.cutoff || self.model.is_logged);
        Ok(children)
    }

    /// Brings back the cuts of the root that are broken.
    fn take_from_shelf(
        &mut self,
        subproblem: &mut Subproblem,
        solved: &Solved<'_>,
        values: &mut Vec<f32>,
    ) {
        let (work, tuning) = (&mut self.findings.work, self.model.tuning);
        if subproblem.shelf.is_empty() {
            return;
        }
        values.resize(self.model.matrix.rows.len(), 0.0);
        solved
            .point(&subproblem.taken)
            .for_each(|(row, value)| values[row as usize] = value as f32);
        // The latest cuts are the likeliest, and reading them must not outweigh the node.
        let mut left = tuning.shelf_reading * solved.relaxation.program.entries();
        let is_read =
            |cut: &&Arc<Cut>| left.checked_sub(cut.terms.len()).map(|rest| left = rest).is_some();
        for cut in subproblem.shelf.iter().rev().take_while(is_read) {
            *work += 20 + 3 * cut.terms.len() as Work;
            let excess = cut.excess(|row| values[row as usize].into());
            if excess > 0.05 && cut.terms.iter().all(|term| excess > 0.05 * f64::from(term.1.abs()))
            {
                subproblem.cuts.push(Arc::clone(cut));
            }
        }
        solved.point(&subproblem.taken).for_each(|(row, _)| values[row as usize] = 0.0);
    }

    /// Records the rows whose values are over a half, if they are a solution.
    fn try_rounding(&mut self, taken: &[u32], solved: &Solved<'_>) {
        let chosen = solved
            .support
            .iter()
            .filter(|&&(v, value)| value > 0.5 && (v as usize) < solved.relaxation.free);
        let mut rows = taken.to_vec();
        rows.extend(chosen.map(|&(variable, _)| solved.relaxation.rows[variable as usize]));
        if Residual::is_solution(&self.model.matrix, &rows) {
            self.record(rows);
        }
    }
}

fn children(parent: &Node, choice: Choice) -> Vec<Node> {
    let child = |(decision, gain, bound): (Decision, f64, Option<i64>)| Node {
        decision: Some(decision),
        bound: parent.bound.max(bound.unwrap_or(i64::MIN)),
        estimate: parent.estimate + gain,
        depth: parent.depth + 1,
        rounds: 0,
        stalls: 0,
        pauses: 0,
        ..parent.clone()
    };
    choice.answers().map(child).into()
}
