//! What the questions ask of all the solutions, in whatever form an engine has kept them.

use cover_util::Random;

use super::{Diagram, ZddBuilder};
use crate::control::{Monitor, Outcome};
use crate::model::{Count, OptionId};

pub(crate) trait Chart: Send + Sync {
    fn total(&self) -> Count;

    fn bytes(&self) -> usize;

    /// So many uniform draws, which may cost little more than one. There must be a solution.
    fn draw(
        &self,
        draws: usize,
        random: &mut Random,
        monitor: &Monitor,
    ) -> Outcome<Vec<Vec<OptionId>>>;

    /// Appends the next solution, if there is one.
    fn next(&mut self, solution: &mut Vec<OptionId>, monitor: &Monitor) -> Outcome<bool>;

    /// How many solutions hold each option.
    fn tally(&self, monitor: &Monitor) -> Outcome<Vec<(OptionId, Count)>>;

    /// The root, or `None` if the solutions must be cut into parts first.
    fn zdd(
        self: Box<Self>,
        builder: &mut ZddBuilder<'_>,
        monitor: &Monitor,
    ) -> Outcome<Option<u32>>;
}

impl std::fmt::Debug for dyn Chart {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a chart of {} solutions", self.total())
    }
}

impl Chart for Diagram {
    fn total(&self) -> Count {
        self.total()
    }

    fn bytes(&self) -> usize {
        self.bytes()
    }

    fn draw(
        &self,
        draws: usize,
        random: &mut Random,
        monitor: &Monitor,
    ) -> Outcome<Vec<Vec<OptionId>>> {
        (0..draws).map(|_| monitor.poll().map(|()| self.draw_one(random))).collect()
    }

    fn next(&mut self, solution: &mut Vec<OptionId>, _: &Monitor) -> Outcome<bool> {
        Ok(self.next_solution(solution))
    }

    fn tally(&self, monitor: &Monitor) -> Outcome<Vec<(OptionId, Count)>> {
        self.tally(monitor)
    }

    fn zdd(
        self: Box<Self>,
        builder: &mut ZddBuilder<'_>,
        monitor: &Monitor,
    ) -> Outcome<Option<u32>> {
        builder.diagram(*self, monitor).map(Some)
    }
}
