//! The count, and the contest's answer, which holds one.

use exact_cover::Count;

use super::Question;
use crate::error::Result;
use crate::event::{Answer, Found, Sink};
use crate::family::Instance;
use crate::session::{RunningSum, Session};
use crate::stored::Sum;

impl Session {
    /// The number of solutions, counted on all the session's threads.
    pub(super) fn count(&self, instance: &Instance) -> Result<Count> {
        if let Some(apart) = self.apart(instance) {
            return apart.tally(drop);
        }
        let sum = RunningSum::new(Sum::of(instance));
        sum.finish(self, self.sharp(), instance.number, |known| instance.remark(known))?.total()
    }

    pub(crate) fn say_total(
        &self,
        question: &Question,
        instance: &Instance,
        total: &Count,
        sink: &mut impl Sink,
    ) -> Result<()> {
        if let Question::Count = question {
            instance.say(Answer::Count(total), sink);
        } else {
            let solution = if total.is_zero() { None } else { self.counted_solution(instance)? };
            let (options, total) = (solution.as_deref(), Some(total));
            instance.say(Answer::Solution(Found { options, total, ..Found::default() }), sink);
        }
        Ok(())
    }
}
