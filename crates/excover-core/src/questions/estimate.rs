//! What a count would come to, found in about a second.

use crate::error::{Error, Result};
use crate::event::{Estimate, Figure};
use crate::family::Instance;
use crate::session::Session;
use crate::stored::Sum;

impl Session {
    pub(super) fn estimate(&self, instance: &Instance) -> Result<Estimate> {
        instance.require_assemblies("--estimate")?;
        let whole = Sum::of(instance);
        let mut exact = Some(Sum::zero(whole.divisor));
        let [mut solutions, mut nodes, mut seconds] = [Figure::default(); 3];
        for part in &whole.parts {
            let estimate = self.search(part.problem(), |solver| solver.estimate());
            let estimate = estimate.map_err(|_| Error::cancelled("there is no estimate yet"))?;
            let factor = part.coefficient as f64 / whole.divisor.get() as f64;
            solutions.add(estimate.solutions(), factor);
            nodes.add(estimate.nodes(), 1.0);
            seconds.add(estimate.seconds(), 1.0);
            match exact.as_mut().zip(estimate.exact()) {
                Some((sum, count)) => sum.add(part.coefficient, count),
                None => exact = None,
            }
        }
        let count = exact.map(|sum| sum.total()).transpose()?;
        Ok(Estimate { count, solutions, nodes, seconds })
    }
}
