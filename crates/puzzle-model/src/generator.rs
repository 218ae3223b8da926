//! Seeded chance and a budget of work, for making puzzles with one solution.

use std::ops::RangeInclusive;

use exact_cover::{CancelToken, Problem, Solution, Solver, StopReason};

use crate::GenerateError;

const MOST_SEARCHES: usize = 2_000;
const MOST_ABANDONED_SEARCHES: usize = 10;
const NODES_A_SEARCH: u64 = 200_000;

/// The random draws and the searches of one attempt to make a puzzle. The budget is counted in
/// searches and nodes, never in time, so a seed gives the same puzzle on every machine.
///
/// ```
/// use exact_cover::CancelToken;
/// use puzzle_model::Generator;
///
/// let start = || Generator::new(4, 1..=9, 7, &CancelToken::new());
/// assert_eq!(start()?.below(1000), start()?.below(1000));
/// # Ok::<(), puzzle_model::GenerateError>(())
/// ```
#[derive(Debug)]
pub struct Generator {
    random: fastrand::Rng,
    cancel: CancelToken,
    searches: usize,
    abandoned: usize,
}

impl Generator {
    /// Starts on a puzzle of some size.
    ///
    /// # Errors
    ///
    /// The size is not among `sizes`.
    pub fn new(
        size: usize,
        sizes: RangeInclusive<usize>,
        seed: u64,
        cancel: &CancelToken,
    ) -> Result<Self, GenerateError> {
        if !sizes.contains(&size) {
            return Err(GenerateError::Size { least: *sizes.start(), most: *sizes.end() });
        }
        let random = fastrand::Rng::with_seed(seed);
        Ok(Self { random, cancel: cancel.clone(), searches: 0, abandoned: 0 })
    }

    /// A uniform draw from `0..bound`, the same for every width of `usize`; 0 if that is empty.
    pub fn below(&mut self, bound: usize) -> usize {
        self.random.u64(..bound.max(1) as u64) as usize
    }

    /// Puts the things in a random order.
    pub fn shuffle<T>(&mut self, things: &mut [T]) {
        for last in 1..things.len() {
            things.swap(last, self.below(last + 1));
        }
    }

    /// The first `most` solutions of a candidate, or `None` if it is too hard to be worth solving.
    ///
    /// # Errors
    ///
    /// The budget has run out, or the token was cancelled.
    pub fn solve(
        &mut self,
        candidate: &Problem,
        most: usize,
    ) -> Result<Option<Vec<Solution>>, GenerateError> {
        if self.cancel.is_cancelled() {
            return Err(GenerateError::Cancelled);
        }
        if self.searches == MOST_SEARCHES || self.abandoned == MOST_ABANDONED_SEARCHES {
            return Err(GenerateError::Exhausted);
        }
        self.searches += 1;
        let solver = Solver::new(candidate).node_limit(NODES_A_SEARCH).cancel_token(&self.cancel);
        match solver.solutions().take(most).collect::<Result<_, _>>() {
            Ok(solutions) => Ok(Some(solutions)),
            Err(stopped) if stopped.reason() == StopReason::Cancelled => {
                Err(GenerateError::Cancelled)
            }
            Err(_) => {
                self.abandoned += 1;
                Ok(None)
            }
        }
    }
}
