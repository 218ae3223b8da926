//! Arguments and bounds that need no search. Each is looked for in its own way, and then checked in integers.
//!
//! They read a coloured cell as no constraint at all, so what they refute has no solution.

mod certificate;
mod farkas;
mod parity;

pub(crate) use certificate::Certificate;
pub(crate) use dual_simplex::{Program, Proof, Simplex, Status, Workspace};
pub(crate) use farkas::Farkas;
pub(crate) use parity::Parity;

use crate::control::{Monitor, Outcome, StopReason, Work};
use crate::matrix::Matrix;

impl dual_simplex::Interrupt for Monitor {
    type Reason = StopReason;

    fn poll(&self) -> Outcome<()> {
        Monitor::poll(self)
    }
}

pub(crate) enum Verdict {
    /// It needs more steps.
    Open,
    /// It has nothing to say about this matrix.
    Silent,
    Refuted(Certificate),
}

pub(crate) trait Argument: Send + Sync {
    /// Takes a short step. Nothing that it returns is believed unchecked.
    fn step(&mut self, matrix: &Matrix, monitor: &Monitor) -> Outcome<Verdict>;

    fn work(&self) -> Work;

    /// Goes on until its work reaches `until`. A certificate that it returns has been checked.
    fn argue(&mut self, matrix: &Matrix, until: Work, monitor: &Monitor) -> Outcome<Verdict> {
        let (start, mut verdict) = (self.work(), Verdict::Open);
        while matches!(verdict, Verdict::Open) && self.work() < until {
            monitor.poll()?;
            verdict = match self.step(matrix, monitor)? {
                Verdict::Refuted(proof) if !proof.refutes(matrix) => {
                    debug_assert!(false, "{proof:?} does not hold");
                    Verdict::Silent
                }
                verdict => verdict,
            };
        }
        monitor.spend(self.work() - start);
        Ok(verdict)
    }
}
