//! Proofs that a matrix has no solution, and their check.

use crate::matrix::Matrix;

/// A weight for each item. A row weighs what its uncoloured items do.
#[derive(Debug)]
pub(crate) enum Certificate {
    /// The items need more weight than all rows of positive weight have together. Hall's theorem
    /// and counting are its cases with weights of 1 and -1.
    Shortage(Vec<i64>),
    /// Each row weighs a multiple of the modulus, and what the items need is none.
    Remainder { modulus: i64, weights: Vec<i64> },
}

impl Certificate {
    pub(crate) fn weights(&self) -> &[i64] {
        let (Self::Shortage(weights) | Self::Remainder { weights, .. }) = self;
        weights
    }

    /// The least that a solution weighs.
    pub(crate) fn demand(&self, matrix: &Matrix) -> i128 {
        let weighed = self.weights().iter().enumerate().map(|(item, &weight)| {
            let side = if weight > 0 { matrix.bounds(item).0.into() } else { matrix.room(item) };
            i128::from(weight) * i128::from(side)
        });
        weighed.sum()
    }

    pub(crate) fn row_weights(&self, matrix: &Matrix) -> impl Iterator<Item = i128> {
        let weigh =
            |(item, times): (usize, u32)| i128::from(self.weights()[item]) * i128::from(times);
        (0..matrix.rows.len()).map(move |row| matrix.loads(row).map(weigh).sum())
    }

    pub(crate) fn refutes(&self, matrix: &Matrix) -> bool {
        let (demand, mut rows) = (self.demand(matrix), self.row_weights(matrix));
        match self {
            Self::Shortage(_) => demand > rows.map(|weight| weight.max(0)).sum::<i128>(),
            Self::Remainder { modulus, weights } => {
                let is_exact = |item| u64::from(matrix.bounds(item).0) == matrix.room(item);
                let divides = |weight: i128| weight % i128::from(*modulus) == 0;
                (0..weights.len()).all(|item| weights[item] == 0 || is_exact(item))
                    && !divides(demand)
                    && rows.all(divides)
            }
        }
    }
}
