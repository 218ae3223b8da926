//! Branch and cut for the cheapest solutions, on the linear relaxation.
//!
//! One tree covers the whole matrix, and its end is the proof. Between its rounds, short searches
//! of promising parts look for good solutions, whose costs then remove most rows. Only a
//! [`Proof`](crate::relax::Proof), which is in integers, ever removes a row or a node.

mod expand;
mod heuristics;
mod node;
mod pseudocosts;
mod relaxation;
mod residual;
mod tree;
mod tuning;

use std::sync::{Arc, Mutex};

use cover_util::Random;

use expand::{Effort, Root, Scratch};
use heuristics::Heuristics;
use node::Subproblem;
use pseudocosts::Pseudocosts;
use tree::Tree;

use tuning::Tuning;

use crate::control::{Engine, Outcome, Work};
use crate::engines::{
    Conclusion, MemoryUse, Method, Objective, Optimises, Query, Request, Search, Started, Step,
    Turn,
};
use crate::matrix::Matrix;

pub(crate) const METHOD: Method = Method {
    optimise: Some(start),
    ..Method::new(Engine::Alone("branch_and_bound"), "branch and bound", MemoryUse::Large)
};

/// What all nodes read.
struct Model {
    matrix: Arc<Matrix>,
    objective: Arc<Objective>,
    /// A typical price, and each row's price over it, lowered by a tiny random amount.
    scale: f64,
    perturbed: Vec<f64>,
    tuning: Tuning,
    /// The bytes for the open nodes of one tree.
    memory: usize,
    /// Those that no thread is using.
    scratches: Mutex<Vec<Scratch>>,
}

struct BranchAndBound {
    model: Arc<Model>,
    tree: Tree,
    root: Option<Root>,
    heuristics: Heuristics,
    /// The short search under way.
    side: Option<Tree>,
    /// The work of all short searches, and how much of it they may do for each unit of the tree's.
    side_work: Work,
    side_share: f64,
    pseudocosts: Arc<Pseudocosts>,
}

fn start(request: &Request, query: &Query) -> Started<dyn Optimises> {
    let (Some(objective), tuning) = (request.objective.clone(), Tuning::of(query)) else {
        return Ok(None);
    };
    let (matrix, scale) = (Arc::clone(&request.matrix), objective.prices.typical());
    // All of them together must stay well below one unit, or no bound would round up to a tie.
    let size = (0.02 / (scale * matrix.primaries.len() as f64)).clamp(2e-8, 1e-5);
    let mut random = Random::new(query.settings.seed);
    let perturb = |&price: &i64| price as f64 / scale - size * (1.0 + random.fraction());
    let perturbed = objective.prices.units.iter().map(perturb).collect();
    let whole =
        Subproblem { live: (0..matrix.rows.len() as u32).collect(), ..Subproblem::default() };
    let (memory, scratches) = (request.memory / 2, Mutex::default());
    Ok(Some(Box::new(BranchAndBound {
        model: Model { matrix, objective, scale, perturbed, tuning, memory, scratches }.into(),
        tree: Tree::new(whole, Effort { probes: tuning.probes, cut_rounds: tuning.cut_rounds }),
        root: None,
        heuristics: Heuristics::new(query.settings.seed, &tuning),
        side: None,
        side_work: 0,
        side_share: 1.0,
        pseudocosts: Arc::default(),
    })))
}

impl BranchAndBound {
    fn round(&mut self, turn: Turn<'_>) -> Outcome<()> {
        let Self { model, tree, heuristics, pseudocosts, .. } = self;
        let (objective, best) =
            (Arc::clone(&model.objective), model.objective.best().map(|best| best.0));
        let tuning = model.tuning;
        let is_due = (self.side_work as f64) < self.side_share * tree.work as f64;
        if let Some(root) = self.root.as_ref().filter(|_| is_due && self.side.is_none()) {
            self.side = heuristics.next(model, root).map(|(part, effort)| Tree::new(part, effort));
            self.side_work += 30 * (root.subproblem.live.len() + model.matrix.items) as Work;
        }
        let is_side = self.side.is_some();
        if let Some(side) = &mut self.side {
            let before = side.work;
            side.round(model, pseudocosts, turn)?;
            self.side_work += side.work - before;
            if side.open_nodes() == 0 || side.dead_ends > tuning.side_dives {
                heuristics.review(side.open_nodes() == 0 && 3 * side.dead_ends < tuning.side_dives);
                self.side_share =
                    (self.side_share * tuning.side_decay).max(tuning.least_side_share);
                self.side = None;
            }
        } else if let Some((root, proof)) = tree.round(model, pseudocosts, turn)? {
            self.root = Some(root);
            objective.set_proof(proof);
        }
        if objective.best().map(|best| best.0) != best {
            heuristics.has_led = true;
            self.side_share = if is_side { 1.0 } else { self.side_share };
            tree.prune(objective.cutoff());
        }
        Ok(())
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
        self.tree.work + self.side_work
    }

    fn describe(&self) -> &str {
        "branch and bound: on the linear relaxation"
    }

    fn status(&self) -> Option<String> {
        Some(format!("{} nodes open", self.tree.open_nodes()))
    }
}

impl Optimises for BranchAndBound {}
