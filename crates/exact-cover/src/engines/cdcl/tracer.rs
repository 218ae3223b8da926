//! What a proof must be told of the clauses.

use super::literal::Literal;
use super::trail::Reason;

/// That of `()` does nothing, and costs nothing.
pub(super) trait Tracer {
    /// `reason` has its place, unless it is a unit.
    fn learned(&mut self, _clause: &[Literal], _reason: Reason) {}

    /// Only the clauses in `moves` are left, each with its old place and its new one. The
    /// literals of `root` are true, perhaps by clauses that are gone.
    fn reduced(&mut self, _root: &[Literal], _moves: &[(u32, u32)]) {}
}

impl Tracer for () {}
