//! A node of the tree is a plain value: its parent's subproblem, and one decision.

use std::cmp::Ordering;
use std::sync::Arc;

use num_integer::Integer;

use crate::matrix::Matrix;

/// The coefficients of the chosen rows add up to `most` at most. It holds in the subtree in which it was found.
pub(super) struct Cut {
    pub(super) terms: Vec<(u32, i32)>,
    pub(super) most: i64,
    /// Whether all coefficients are 1.
    pub(super) is_plain: bool,
    /// For a proof, if it is half of a sum: the constraints of its relaxation, with 1 for an upper side or -1.
    pub(super) halved: Vec<(usize, i128)>,
}

impl Cut {
    /// The same with coefficients as small as they can be. `None` if nothing breaks it.
    pub(super) fn tightened(mut terms: Vec<(u32, i32)>, most: i64) -> Option<Self> {
        let highest =
            |terms: &[(u32, i32)]| terms.iter().map(|term| i64::from(term.1.max(0))).sum::<i64>();
        let excess = highest(&terms).checked_sub(most).filter(|&excess| excess > 0)?;
        let cap = excess.try_into().unwrap_or(i32::MAX);
        terms.iter_mut().for_each(|term| term.1 = term.1.clamp(-cap, cap));
        let divisor = terms.iter().fold(0, |divisor, term| term.1.gcd(&divisor)).max(1);
        let most = (highest(&terms) - excess).div_euclid(divisor.into());
        terms.iter_mut().for_each(|term| term.1 /= divisor);
        Some(Self {
            is_plain: terms.iter().all(|term| term.1 == 1),
            terms,
            most,
            halved: Vec::new(),
        })
    }

    /// By how much these values break it.
    pub(super) fn excess(&self, value: impl Fn(u32) -> f64) -> f64 {
        self.terms.iter().map(|&(row, size)| f64::from(size) * value(row)).sum::<f64>()
            - self.most as f64
    }
}

/// Where the simplex method stopped, with its pricing weights.
#[derive(Clone, Default)]
pub(super) struct Basis {
    pub(super) rows: Vec<(u32, f32)>,
    /// By item and then by cut; 0 where the slack is not basic. Those past the end are basic.
    pub(super) slacks: Vec<f32>,
}

/// The solutions that hold every taken row, and otherwise only live ones.
#[derive(Clone, Default)]
pub(super) struct Subproblem {
    pub(super) taken: Vec<u32>,
    /// So many of those were taken before its relaxation was made. A split is about the other rows.
    pub(super) settled: usize,
    pub(super) live: Vec<u32>,
    pub(super) cuts: Vec<Arc<Cut>>,
    /// The length of those that were found for it.
    pub(super) own_terms: usize,
    pub(super) basis: Basis,
    /// The cuts of the root, which come back wherever they are broken.
    pub(super) shelf: Arc<Vec<Arc<Cut>>>,
}

impl Subproblem {
    pub(super) fn whole(rows: usize) -> Self {
        Self { live: (0..rows as u32).collect(), ..Self::default() }
    }
}

/// A question of yes or no about a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Split {
    /// Whether it holds this row.
    Row(u32),
    /// Ryan and Foster's: whether the one row that an item still needs also has this item or colour, which is a
    /// [vertex](Matrix::vertex). If `is_mutual`, no other row can have that too.
    Pair { item: u32, vertex: u32, is_mutual: bool },
}

impl Split {
    #[inline]
    pub(super) fn rules_out(self, answer: bool, row: u32, matrix: &Matrix) -> bool {
        match self {
            Self::Row(own) => row == own && !answer,
            Self::Pair { item, vertex, is_mutual } => {
                let (mut has_item, mut has_vertex) = (false, false);
                for &cell in &matrix.rows[row as usize] {
                    has_item |= cell.item == item;
                    has_vertex |= matrix.vertex(cell) == vertex as usize;
                }
                match answer {
                    true => has_item != has_vertex && (has_item || is_mutual),
                    false => has_item && has_vertex,
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub(super) split: Split,
    pub(super) answer: bool,
    /// How far the parent's relaxation was from this answer, or 0 if nothing is to be learned.
    pub(super) distance: f64,
}

#[derive(Clone)]
pub(super) struct Node {
    pub(super) parent: Arc<Subproblem>,
    pub(super) decision: Option<Decision>,
    /// No solution here has a lower price.
    pub(super) bound: i64,
    /// The value of the parent's relaxation, and what its own is expected to be.
    pub(super) inherited: f64,
    pub(super) estimate: f64,
    pub(super) depth: u32,
    /// How often its relaxation has been solved before, and how often in a row cuts did little.
    pub(super) rounds: u32,
    pub(super) stalls: u32,
    /// How often its relaxation has paused with no gain. Each time, its turn doubles.
    pub(super) pauses: u32,
}

impl Node {
    pub(super) fn root(subproblem: Subproblem) -> Self {
        let (parent, bound, inherited, estimate) =
            (subproblem.into(), i64::MIN, f64::MIN, f64::MIN);
        Self {
            parent,
            decision: None,
            bound,
            inherited,
            estimate,
            depth: 0,
            rounds: 0,
            stalls: 0,
            pauses: 0,
        }
    }

    /// As if it shared nothing with its sibling but the cuts that others hold too.
    pub(super) fn bytes(&self) -> usize {
        let Subproblem { taken, live, cuts, basis, own_terms, .. } = &*self.parent;
        256 + 4 * (taken.len() + live.len() + 2 * basis.rows.len() + basis.slacks.len())
            + 32 * cuts.len()
            + 8 * own_terms
    }
}

/// The most promising node is the greatest.
impl Ord for Node {
    fn cmp(&self, other: &Self) -> Ordering {
        other.estimate.total_cmp(&self.estimate).then(self.depth.cmp(&other.depth))
    }
}

impl PartialOrd for Node {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Node {}
