//! Branch and cut with a proof. The limit on the price is known, so the tree is walked depth first.
//!
//! Each bound is a sum of constraints, by which the checker's propagation drops the same rows as the
//! search does. A node is done when its decisions are shown not to go together, and all else that was
//! derived below it is then forgotten. A split that is no row gets a variable of its own.

use std::sync::Arc;

use foldhash::HashMap;

use super::expand::{Effort, Evidence, Expander, Findings, Side, Source};
use super::model::{Model, Scratch};
use super::node::{Cut, Node, Split, Subproblem};
use super::pseudocosts::Pseudocosts;
use super::tuning::Tuning;
use crate::control::{Monitor, Outcome, Work};
use crate::engines::{Budget, Objective, Prices, Proved, Proves, Query, Refutation};
use crate::proof::{Constraint, Id, Literal, Log, Multiple};

struct Prover {
    model: Model,
    /// The limit on the price, and what it rests on.
    budget: Option<Id>,
    guard: Option<Literal>,
    pseudocosts: Pseudocosts,
    scratch: Scratch,
    path: Vec<Frame>,
    /// By address. Each is kept, so that no other gets that.
    cuts: HashMap<*const Cut, (Id, Arc<Cut>)>,
    share: f64,
    work: Work,
}

/// A node that is being proved empty.
struct Frame {
    decision: Option<Literal>,
    /// The nodes that are left in its place, the next last; and the literal of their split.
    waiting: Vec<Node>,
    split: Option<Literal>,
    derived: Vec<Id>,
}

pub(crate) fn prover(
    Refutation { matrix, budget, excluded }: Refutation,
    query: &Query,
) -> Box<dyn Proves> {
    let tuning = Tuning::of(query);
    // Clause learning is the likelier to show that there is no solution, or no other.
    let share = if budget.is_some() && excluded.is_none() { 1.0 } else { tuning.refuting_share };
    let (prices, cutoff, budget, guard) = match budget {
        Some(Budget { prices, cutoff, id, guard }) => (prices, cutoff, Some(id), guard),
        None => (Prices::whole(vec![0; matrix.rows.len()]), Prices::BEYOND, None, None),
    };
    // With one solution wanted, rows that only cost would be dropped, which propagation does not do.
    let objective = Arc::new(Objective::new(&matrix, prices, 2));
    objective.lower_ceiling(cutoff);
    let root = Node::root(Subproblem::whole(matrix.rows.len()));
    let model =
        Model { is_logged: true, ..Model::new(matrix, objective, tuning, 0, query.settings.seed) };
    let path =
        vec![Frame { decision: guard, waiting: vec![root], split: None, derived: Vec::new() }];
    let (pseudocosts, scratch, cuts, work) = Default::default();
    Box::new(Prover { model, budget, guard, pseudocosts, scratch, path, cuts, share, work })
}

impl Prover {
    /// Returns whether it has found a solution.
    fn expand(&mut self, node: &Node, log: &mut Log<'_>, monitor: &Monitor) -> Outcome<bool> {
        let (model, cutoff) = (&self.model, self.model.objective.cutoff());
        let effort = Effort {
            probes: model.tuning.probes,
            cut_rounds: model.tuning.cut_rounds,
            is_short: false,
        };
        let (pseudocosts, findings) = (&self.pseudocosts, Findings::default());
        let mut expander =
            Expander { model, pseudocosts, proof: None, effort, monitor, cutoff, findings };
        let mut waiting = expander.expand(node, &mut self.scratch)?;
        let Findings { solutions, observations, evidence, work, .. } = expander.findings;
        let is_wrong = solutions.iter().any(|rows| model.objective.prices.total(rows) < cutoff);
        self.work += work + 200;
        observations.into_iter().for_each(|observation| self.pseudocosts.observe(observation));
        let mut derived =
            Vec::from_iter(evidence.into_iter().filter_map(|own| self.derive(own, log)));
        waiting.reverse();
        let split = waiting.first().and_then(|child| {
            Some(self.name(child.decision?.split, &child.parent, &mut derived, log))
        });
        if let Some(frame) = self.path.last_mut() {
            frame.waiting.extend(waiting);
            frame.derived.extend(derived);
            frame.split = split;
        }
        Ok(is_wrong)
    }

    fn multiples(&self, sides: &[Side], log: &Log<'_>) -> Vec<Multiple> {
        let id = |source: &Source| match source {
            Source::Item { item, is_upper } => log.statement.side(*item, *is_upper),
            Source::Cut(cut) => self.cuts.get(&Arc::as_ptr(cut)).map(|own| own.0),
        };
        sides.iter().filter_map(|side| Some((id(&side.0)?, side.1, side.2))).collect()
    }

    fn derive(&mut self, evidence: Evidence, log: &mut Log<'_>) -> Option<Id> {
        let (cut, sides) = match evidence {
            Evidence::Bound(times, sides) => {
                let price = self.budget.map(|id| (id, times, 1));
                return log.sum(self.multiples(&sides, log).into_iter().chain(price), 1);
            }
            Evidence::Cut(cut, sides) => (cut, self.multiples(&sides, log)),
        };
        let terms = Vec::from_iter(
            cut.terms.iter().map(|&(row, size)| (-i128::from(size), log.statement.row(row))),
        );
        let constraint = Constraint { terms: terms.clone(), degree: -i128::from(cut.most) };
        let id = log.by_contradiction(&constraint.guarded(self.guard), |log, opposite| {
            match cut.halved.is_empty() {
                // Each row of a clique leaves no room for a second.
                true => terms[1..].iter().for_each(|term| _ = log.clause([!term.1])),
                false => _ = log.sum(sides.into_iter().chain([(opposite, 2, 1)]), 1),
            }
        });
        self.cuts.insert(Arc::as_ptr(&cut), (id, cut));
        Some(id)
    }

    /// The literal that says yes to a split.
    fn name(
        &self,
        split: Split,
        parent: &Subproblem,
        derived: &mut Vec<Id>,
        log: &mut Log<'_>,
    ) -> Literal {
        let (item, vertex, is_mutual) = match split {
            Split::Row(row) => return log.statement.row(row),
            Split::Pair { item, vertex, is_mutual } => (item, vertex, is_mutual),
        };
        let (variable, statement) = (log.extra(self.path.len()), log.statement);
        let rows = parent.live.iter().chain(&parent.taken[parent.settled..]);
        let both = rows.filter(|&&row| split.rules_out(false, row, &self.model.matrix));
        let ids = log.define(variable, Constraint::clause(both.map(|&row| statement.row(row))));
        derived.extend(ids);
        // One of those rows then uses up the item.
        for item in [item, vertex].into_iter().take(1 + usize::from(is_mutual)) {
            let sum = [Some(ids[0]), statement.side(item as usize, true)];
            derived.extend(log.sum(sum.into_iter().flatten().map(|id| (id, 1, 1)), 1));
        }
        variable
    }
}

impl Proves for Prover {
    fn prove(&mut self, until: Work, log: &mut Log<'_>, monitor: &Monitor) -> Outcome<Proved> {
        while self.work < until {
            log.pass_on()?;
            let Some(frame) = self.path.last_mut() else { return Ok(Proved::Refuted) };
            let Some(node) = frame.waiting.pop() else {
                let id =
                    log.clause(self.path.iter().filter_map(|frame| frame.decision).map(|own| !own));
                self.path.pop().into_iter().for_each(|frame| log.delete(&frame.derived));
                self.path.last_mut().into_iter().for_each(|frame| frame.derived.push(id));
                continue;
            };
            // A node with no decision is the same again, with cuts or after a pause.
            if let Some((decision, split)) = node.decision.zip(frame.split) {
                let (decision, (waiting, split, derived)) =
                    (Some(if decision.answer { split } else { !split }), Default::default());
                self.path.push(Frame { decision, waiting, split, derived });
            }
            if self.expand(&node, log, monitor)? {
                return Ok(Proved::Wrong);
            }
        }
        Ok(Proved::Open)
    }

    fn work(&self) -> Work {
        self.work
    }

    fn share(&self) -> f64 {
        self.share
    }
}
