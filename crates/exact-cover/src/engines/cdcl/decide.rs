//! Which literal to try next.

use cover_util::{Lists, Random};

use super::activity::Activity;
use super::beliefs::Beliefs;
use super::literal::Literal;
use super::restart::{Mode, Restarts};
use super::trail::{OPEN, Trail};
use crate::control::{Work, work};
use crate::matrix::Matrix;

pub(super) struct Decider {
    pub(super) activity: Activity,
    /// Made when they are first asked for.
    beliefs: Option<Beliefs>,
    random: Random,
    /// The value that each variable had last.
    phases: Vec<bool>,
    /// The values on the longest trail without a conflict.
    targets: Vec<bool>,
    target_length: usize,
}

impl Decider {
    pub(super) fn new(variables: usize, clauses: &Lists<Literal>, seed: u64) -> Self {
        // Before any conflict, the rows of short items come first.
        let (mut scores, mut random) = (vec![0.0; variables], Random::new(seed));
        for clause in clauses.iter() {
            let score = 1e-3 / (clause.len() * clause.len()) as f64;
            clause.iter().for_each(|literal| scores[literal.variable()] += score);
        }
        scores.iter_mut().for_each(|score| *score *= 1.0 + random.fraction() / 10.0);
        let (phases, targets) = (vec![true; variables], vec![true; variables]);
        let activity = Activity::new(scores);
        Self { activity, beliefs: None, random, phases, targets, target_length: 0 }
    }

    pub(super) fn work(&self) -> Work {
        self.activity.steps * work::HEAP_STEP + self.beliefs.as_ref().map_or(0, |b| b.work)
    }

    #[inline]
    pub(super) fn release(&mut self, literal: Literal) {
        self.phases[literal.variable()] = literal.is_positive();
        self.activity.insert(literal.variable());
    }

    /// `consistent` is the trail below the level of a conflict.
    pub(super) fn note_conflict(&mut self, consistent: &[Literal]) {
        if consistent.len() > self.target_length {
            self.target_length = consistent.len();
            consistent.iter().for_each(|l| self.targets[l.variable()] = l.is_positive());
        }
    }

    pub(super) fn note_restart(&mut self, matrix: &Matrix, mode: Mode) {
        if mode != Mode::Stable {
            self.target_length = 0;
        }
        if mode == Mode::Guided {
            self.beliefs.get_or_insert_with(|| Beliefs::new(matrix)).shake(&mut self.random);
        }
    }

    /// `None` if every variable has a value.
    pub(super) fn next(
        &mut self,
        matrix: &Matrix,
        trail: &Trail,
        restarts: &Restarts,
    ) -> Option<Literal> {
        if trail.literals.len() == self.phases.len() {
            return None;
        }
        if restarts.is_diving()
            && let Some(row) = self.beliefs.as_mut().and_then(|b| b.likeliest(matrix, trail))
        {
            return Some(Literal::new(row, true));
        }
        let mut variables = std::iter::from_fn(|| self.activity.pop());
        let variable = variables.find(|&variable| trail.values[2 * variable] == OPEN)?;
        let values = if restarts.mode == Mode::Stable { &self.targets } else { &self.phases };
        Some(Literal::new(variable, values[variable]))
    }
}
