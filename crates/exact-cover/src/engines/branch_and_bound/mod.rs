//! Branch and cut for the cheapest solutions, on the linear relaxation.
//!
//! One tree covers the whole matrix, and its end is the proof. Between its rounds, short searches
//! of promising parts look for good solutions, whose costs then remove most rows. Only a
//! [`Proof`](crate::relax::Proof), which is in integers, ever removes a row or a node.

mod expand;
mod improve;
mod linear;
mod model;
mod node;
mod prover;
mod pseudocosts;
mod relaxation;
mod residual;
mod tree;
mod tuning;

use std::sync::Arc;

use expand::Effort;
use improve::Improver;
use model::Model;
use node::Subproblem;
pub(crate) use prover::prover;
use tree::Tree;
use tuning::Tuning;

use crate::control::{Engine, Outcome, Work};
use crate::engines::{
    Conclusion, MemoryUse, Method, Optimises, Prices, Query, Request, Search, Started, Step, Turn,
};

pub(crate) const METHOD: Method = Method {
    optimise: Some(start),
    ..Method::new(Engine::Alone("branch_and_bound"), "branch and bound", MemoryUse::Large)
};

struct BranchAndBound {
    model: Arc<Model>,
    tree: Tree,
    improver: Improver,
    /// The tree's outlook each time that its work since the root has grown by half, with that work.
    marks: Vec<(Work, f64)>,
    /// The work up to the first split.
    cutting_work: Work,
}

pub(super) fn start(request: &Request, query: &Query) -> Started<dyn Optimises> {
    let (Some(objective), tuning) = (request.objective.clone(), Tuning::of(query)) else {
        return Ok(None);
    };
    let linear = linear::linearised(&request.matrix, &query.monitor)?;
    let (matrix, seed) =
        (linear.map_or_else(|| Arc::clone(&request.matrix), Arc::new), query.settings.seed);
    let whole = Subproblem::whole(matrix.rows.len());
    let model = Arc::new(Model::new(matrix, objective, tuning, request.memory / 2, seed));
    Ok(Some(Box::new(BranchAndBound {
        tree: Tree::new(
            Arc::clone(&model),
            whole,
            Effort { probes: tuning.probes, cut_rounds: tuning.cut_rounds, is_short: false },
        ),
        improver: Improver::new(Arc::clone(&model), seed),
        marks: Vec::new(),
        cutting_work: 0,
        model,
    })))
}

impl BranchAndBound {
    fn round(&mut self, turn: Turn<'_>) -> Outcome<()> {
        let cutoff = self.model.objective.cutoff();
        if (self.improver.work as f64) < self.side_share() * self.tree.work as f64
            && self.improver.round(&self.tree, turn)?
        {
            if self.model.objective.cutoff() < cutoff {
                self.tree.prune(self.model.objective.cutoff());
            }
            return Ok(());
        }
        self.tree.round(turn)?;
        if self.tree.is_cutting() {
            self.cutting_work = self.tree.work;
        }
        let work = self.tree.work - self.cutting_work;
        if work > 0 && self.marks.last().is_none_or(|mark| work > mark.0 + mark.0 / 2) {
            self.marks.push((work, self.tree.outlook()));
        }
        Ok(())
    }

    /// The work that the parts may have for each unit of the tree's: more while they succeed, and
    /// less the more of the gap the tree has lately closed.
    fn side_share(&self) -> f64 {
        let (tuning, cutoff) = (self.model.tuning, self.model.objective.cutoff());
        let has_solution = cutoff < Prices::BEYOND;
        if self.improver.is_diving() {
            return tuning.most_side_share;
        } else if self.tree.is_cutting() && has_solution {
            return tuning.early_side_share;
        }
        let closed = match self.marks[..] {
            [.., (_, before), _, _, (_, now)] | [(_, before), .., (_, now)] => {
                (now - before).max(0.0) / (cutoff as f64 - before).max(1.0)
            }
            _ => 0.6 * tuning.closing,
        };
        let success = tuning
            .side_decay
            .powi(self.improver.misses.min(100) as i32)
            .max(if has_solution { 0.0 } else { 0.2 });
        let far = |closing: f64| (1.0 - closed / closing).max(0.0).powi(2);
        let share = success * (0.4 + 10.0 * far(tuning.closing)) + 1.5 * far(tuning.closing / 2.0);
        // A tree that is still small may end at any time.
        let share = share.min(0.3 + self.tree.work as f64 / tuning.small_tree as f64);
        share.clamp(tuning.least_side_share, tuning.most_side_share)
    }
}

impl Search for BranchAndBound {
    fn run(&mut self, turn @ Turn { until, monitor, .. }: Turn<'_>) -> Outcome<Step> {
        let start = self.work();
        while self.work() < until && self.tree.open_nodes() > 0 && !self.model.objective.is_proved()
        {
            self.round(turn)?;
        }
        monitor.spend(self.work() - start);
        self.model.objective.raise_bound(self.tree.bound());
        Ok(if self.model.objective.is_proved() {
            Step::Done(Conclusion::Optimal)
        } else {
            Step::Paused
        })
    }

    fn work(&self) -> Work {
        self.tree.work + self.improver.work
    }

    fn describe(&self) -> &str {
        "branch and bound: on the linear relaxation"
    }

    fn status(&self) -> Option<String> {
        Some(format!("{} nodes open", self.tree.open_nodes()))
    }
}

impl Optimises for BranchAndBound {}
