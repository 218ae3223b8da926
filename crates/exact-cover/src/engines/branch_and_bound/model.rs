//! What all nodes of a tree read.

use std::sync::{Arc, Mutex};

use cover_util::Random;

use super::tuning::Tuning;
use crate::engines::Objective;
use crate::matrix::Matrix;
use crate::relax::Workspace;

/// Buffers that serve one node after another.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) places: Vec<u32>,
    /// By row. All are 0 between nodes.
    pub(super) values: Vec<f32>,
    pub(super) workspace: Workspace,
}

pub(super) struct Model {
    pub(super) matrix: Arc<Matrix>,
    pub(super) objective: Arc<Objective>,
    /// A typical price, and each row's price over it, lowered by a tiny random amount.
    pub(super) scale: f64,
    pub(super) perturbed: Vec<f64>,
    /// By row, when a dive comes to it. It is empty where there is none.
    pub(super) ranks: Vec<u32>,
    pub(super) tuning: Tuning,
    /// Whether a proof is being written, so that each step must be one that it can state.
    pub(super) is_logged: bool,
    /// The bytes for the open nodes of one tree.
    pub(super) memory: usize,
    /// Those that no thread is using.
    pub(super) scratches: Mutex<Vec<Scratch>>,
}

impl Model {
    pub(super) fn new(
        matrix: Arc<Matrix>,
        objective: Arc<Objective>,
        tuning: Tuning,
        memory: usize,
        seed: u64,
    ) -> Self {
        let scale = objective.prices.typical();
        // All of them together must stay well below one unit, or no bound would round up to a tie.
        let size = (0.02 / (scale * matrix.primaries.len() as f64)).clamp(2e-8, 1e-5);
        let mut random = Random::new(seed);
        let perturb = |&price: &i64| price as f64 / scale - size * (1.0 + random.fraction());
        let perturbed = objective.prices.units.iter().map(perturb).collect();
        Self {
            matrix,
            objective,
            scale,
            perturbed,
            ranks: Vec::new(),
            tuning,
            is_logged: false,
            memory,
            scratches: Mutex::default(),
        }
    }

    /// Whether it has the cuts that are made for weights.
    pub(super) fn tightens_weights(&self) -> bool {
        self.matrix.is_weighted() && !self.is_logged
    }
}
