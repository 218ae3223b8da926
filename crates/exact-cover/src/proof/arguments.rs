//! A shortage is one sum of the items' bounds. A remainder is two, each divided by the modulus.

use super::Log;
use crate::relax::Certificate;

impl Log<'_> {
    /// Derives a constraint that nothing satisfies.
    pub(crate) fn argue(&mut self, certificate: &Certificate) {
        let statement = self.statement;
        let bounds = |is_turned: bool| {
            certificate.weights().iter().enumerate().filter_map(move |(item, &weight)| {
                Some((
                    statement.side(item, (weight < 0) != is_turned)?,
                    weight.unsigned_abs().into(),
                    1,
                ))
            })
        };
        match *certificate {
            Certificate::Shortage(_) => _ = self.sum(bounds(false), 1),
            Certificate::Remainder { modulus, .. } => {
                let halves = [false, true]
                    .map(|is_turned| self.sum(bounds(is_turned), modulus.unsigned_abs().into()));
                self.sum(halves.into_iter().flatten().map(|id| (id, 1, 1)), 1);
            }
        }
    }
}
