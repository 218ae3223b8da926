//! The count, and the contest's answer, which holds one.

use exact_cover::Count;

use super::{Question, Reply, total_line};
use crate::error::Result;
use crate::family::Instance;
use crate::session::{RunningSum, Session};
use crate::stored::Sum;

impl Session {
    /// The number of solutions, counted on all the session's threads.
    ///
    /// # Errors
    ///
    /// The session was cancelled.
    pub fn count(&self, instance: &Instance) -> Result<Count> {
        let sum = RunningSum::new(Sum::of(instance));
        sum.finish(self, self.sharp(), instance.number, |known| instance.remark(known))?.total()
    }

    pub(crate) fn show_total(
        &self,
        question: Question,
        instance: &Instance,
        total: &Count,
        reply: &mut Reply,
    ) -> Result<()> {
        if question == Question::Count {
            reply.text +=
                &total_line(reply.format(), instance.place, instance.puzzle.title(), total);
        } else {
            let solution = if total.is_zero() { None } else { self.counted_solution(instance)? };
            reply.solution(instance, solution.as_deref(), Some(total));
        }
        Ok(())
    }
}
