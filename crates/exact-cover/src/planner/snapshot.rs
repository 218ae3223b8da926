//! A count in mid-course, as it is stored.

use super::head_start::{HeadStart, HeadStartError};
use crate::model::{Count, Problem, Remainder, Task};

/// A count in mid-course. The total is `counted`, plus each task's count times its weight.
///
/// ```
/// use exact_cover::{Problem, Solver};
///
/// let solver = Solver::new(&Problem::from_dlx("a b\na\na\nb\nb\nb")?);
/// let stopped = solver.clone().node_limit(4).counter();
/// stopped.work();
/// let snapshot = stopped.snapshot();
/// assert!(!snapshot.tasks().is_empty());
/// assert_eq!(solver.resume(snapshot)?.result()?, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub(crate) counted: Count,
    pub(crate) tasks: Vec<Task>,
    /// The problem that it was taken of, if that is known.
    origin: Aside<Option<Problem>>,
    pub(crate) head_start: Aside<HeadStart>,
}

/// What a snapshot holds that is no part of its value.
#[derive(Clone, Default)]
pub(crate) struct Aside<T>(pub(crate) T);

impl<T> PartialEq for Aside<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Aside<T> {}

impl<T> std::fmt::Debug for Aside<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}

impl Snapshot {
    /// A snapshot from its stored parts. Whoever stores them must know their problem.
    pub fn new(counted: Count, tasks: Vec<Task>) -> Self {
        Self { counted, tasks, ..Self::default() }
    }

    pub(crate) fn of(self, problem: &Problem) -> Self {
        Self { origin: Aside(Some(problem.clone())), ..self }
    }

    pub(crate) fn may_be_of(&self, problem: &Problem) -> bool {
        self.origin.0.as_ref().is_none_or(|origin| origin.has_matrix_of(problem))
    }

    /// The solutions accounted for. With no task left, this is the total.
    pub fn counted(&self) -> &Count {
        &self.counted
    }

    /// What is left to count.
    pub fn tasks(&self) -> &[Task] {
        &self.tasks
    }

    /// What is known of the tasks beyond themselves, as numbers to be stored beside them: how far
    /// merging or summing has come, and what was learned about branching. It is often empty.
    /// Without it the total is the same, but that work is done again.
    pub fn head_start(&self) -> Vec<u32> {
        self.head_start.0.numbers()
    }

    /// With the [`head_start`](Self::head_start) of a snapshot that had the same tasks in the same
    /// order. Like `counted`, its numbers are taken on trust.
    ///
    /// # Errors
    /// They do not have the form of one.
    pub fn with_head_start(self, numbers: &[u32]) -> Result<Self, HeadStartError> {
        let head_start = HeadStart::read(numbers, self.tasks.len()).ok_or(HeadStartError)?;
        Ok(Self { head_start: Aside(head_start), ..self })
    }

    /// Adds another part of the same count.
    pub(crate) fn absorb(&mut self, part: Self) {
        let (own, HeadStart { states, has_restarted, .. }) =
            (&mut self.head_start.0, part.head_start.0);
        own.states.extend(states.into_iter().map(|(task, state)| (self.tasks.len() + task, state)));
        own.has_restarted |= has_restarted;
        self.counted += &part.counted;
        self.tasks.extend(part.tasks);
    }

    /// What is left of a subproblem, in terms of the task that led to it.
    pub(super) fn under(outer: &Task, left: &Remainder) -> Self {
        let tasks = left.tasks.iter().map(|task| outer.narrowed(task));
        Self::new(left.counted.clone() * &outer.weight, tasks.collect())
    }
}
