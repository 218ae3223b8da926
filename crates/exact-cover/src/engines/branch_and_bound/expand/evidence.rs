//! The bounds and cuts of a node, as sums of the constraints that a proof has.

use std::sync::Arc;

use super::{Expander, Solved};
use crate::engines::branch_and_bound::node::Cut;
use crate::relax::Proof;

pub(in crate::engines::branch_and_bound) enum Source {
    Item { item: usize, is_upper: bool },
    Cut(Arc<Cut>),
}

/// A constraint, and two factors of it.
pub(in crate::engines::branch_and_bound) type Side = (Source, u128, u128);

pub(in crate::engines::branch_and_bound) enum Evidence {
    /// With so many times the limit on the price, these rule out the node or some rows.
    Bound(u128, Vec<Side>),
    /// Twice its opposite and these cannot all hold. A clique has none.
    Cut(Arc<Cut>, Vec<Side>),
}

impl Expander<'_> {
    pub(super) fn note_bound(&mut self, proof: &Proof, solved: &Solved<'_>) {
        if self.model.is_logged {
            let (price, multiples) = proof.multiples(&solved.relaxation.program);
            let sides =
                multiples.enumerate().filter_map(|(constraint, own)| solved.side(constraint, own));
            self.findings.evidence.push(Evidence::Bound(price, sides.collect()));
        }
    }

    pub(super) fn note_cut(&mut self, cut: &Arc<Cut>, solved: &Solved<'_>) {
        if self.model.is_logged {
            let sides = cut
                .halved
                .iter()
                .filter_map(|&(constraint, sign)| solved.side(constraint, (-sign, 1)));
            self.findings.evidence.push(Evidence::Cut(Arc::clone(cut), sides.collect()));
        }
    }
}

impl Solved<'_> {
    /// A factor above 0 is of the lower side. `None` if the side only says that variables lie from 0 to 1.
    fn side(&self, constraint: usize, (factor, scale): (i128, u128)) -> Option<Side> {
        let (items, is_upper) = (&self.relaxation.items, factor < 0);
        let source = match items.get(constraint).map(|&item| item as usize) {
            Some(item) => {
                let slot = self.residual.slots[item];
                let binds = if is_upper { slot.room < slot.supply } else { slot.need > 0 };
                binds.then_some(Source::Item { item, is_upper })
            }
            None => is_upper
                .then(|| Source::Cut(Arc::clone(&self.relaxation.cuts[constraint - items.len()]))),
        };
        Some((source?, factor.unsigned_abs(), scale)).filter(|_| factor != 0)
    }
}
