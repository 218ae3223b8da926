//! Learns a clause from a conflict: the first unique implication point, then minimised, and then
//! shrunk to one literal for each level that allows it (Fleury and Biere, 2021).

use std::collections::BinaryHeap;

use super::literal::Literal;
use super::propagate::{Conflict, Propagator};
use super::trail::Reason;
use crate::control::{Work, work};

/// Chains of reasons are followed this far, which also bounds the stack.
const DEEPEST: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    /// The clause holds it, or implies it.
    Implied,
    NotImplied,
}

#[derive(Default)]
pub(super) struct Analyser {
    /// The clause. Its first literal is the one that it asserts, and the second was falsified last.
    pub(super) learned: Vec<Literal>,
    /// The literals that took part in the conflict.
    pub(super) involved: Vec<Literal>,
    marks: Vec<Mark>,
    marked: Vec<Literal>,
    /// By level, the last count of levels that met it.
    stamps: Vec<u64>,
    stamp: u64,
    /// Positions on the trail, within the level that is being shrunk.
    block: BinaryHeap<u32>,
    steps: Work,
}

impl Analyser {
    pub(super) fn new(variables: usize) -> Self {
        Self { marks: vec![Mark::Unseen; variables], ..Self::default() }
    }

    /// Returns the glue of the clause. The conflict must be above the root.
    pub(super) fn analyse(&mut self, conflict: Conflict, state: &mut Propagator) -> u32 {
        self.stamps.resize(self.stamps.len().max(state.trail.level() + 1), 0);
        let asserted = self.resolve(conflict, state);
        let glue = self.glue(None, state) + 1;
        self.shrink(state);
        self.learned.insert(0, asserted);
        for literal in self.marked.drain(..).chain(self.involved.iter().copied()) {
            self.marks[literal.variable()] = Mark::Unseen;
        }
        state.work += std::mem::take(&mut self.steps) * work::CAUSE;
        glue
    }

    /// Leaves the literals of lower levels in `learned`, and returns the one of the last.
    fn resolve(&mut self, (mut pivot, mut reason): Conflict, state: &mut Propagator) -> Literal {
        self.learned.clear();
        self.involved.clear();
        let (level, mut position) = (state.trail.level() as u32, state.trail.literals.len());
        let mut open = self.involve(pivot, level, state);
        loop {
            if let Reason::Clause(clause) = reason
                && state.clauses.glue(clause) > 0
            {
                let glue = state.clauses.glue(clause);
                let now = if glue > 2 { self.glue(Some(clause), state) } else { glue };
                state.clauses.refresh(clause, glue.min(now));
            }
            state.all_causes(pivot, reason, |cause| {
                open += self.involve(cause, level, state);
                true
            });
            let is_marked = |literal: &Literal| self.marks[literal.variable()] == Mark::Implied;
            position = state.trail.literals[..position].iter().rposition(is_marked).unwrap_or(0);
            pivot = state.trail.literals[position];
            open -= 1;
            if open == 0 {
                return !pivot;
            }
            reason = state.trail.origin(pivot).reason;
        }
    }

    /// Returns 1 if the literal is new and of the conflict's level.
    #[inline]
    fn involve(&mut self, cause: Literal, level: u32, state: &Propagator) -> usize {
        self.steps += 1;
        let own = state.trail.origin(cause).level;
        if own == 0 || self.marks[cause.variable()] != Mark::Unseen {
            return 0;
        }
        self.marks[cause.variable()] = Mark::Implied;
        self.involved.push(cause);
        if own < level {
            self.learned.push(cause);
        }
        usize::from(own == level)
    }

    /// The number of levels in a stored clause or else in `learned`. It stamps them.
    fn glue(&mut self, clause: Option<u32>, state: &Propagator) -> u32 {
        self.stamp += 1;
        let is_new = |literal: &Literal| {
            let stamp = &mut self.stamps[state.trail.origin(*literal).level as usize];
            std::mem::replace(stamp, self.stamp) != self.stamp
        };
        match clause {
            Some(clause) => state.clauses.literals(clause).filter(is_new).count() as u32,
            None => self.learned.iter().copied().filter(is_new).count() as u32,
        }
    }

    /// Leaves `learned` in the order of the trail, latest first.
    fn shrink(&mut self, state: &Propagator) {
        let mut literals = std::mem::take(&mut self.learned);
        let origin = |literal: &Literal| state.trail.origin(*literal);
        literals.sort_unstable_by_key(|literal| origin(literal).position);
        self.steps += 2 * literals.len() as Work;
        for block in literals.chunk_by(|a, b| origin(a).level == origin(b).level) {
            if let Some(point) = self.implication_point(block, state) {
                self.mark(point, Mark::Implied);
                self.learned.push(point);
                continue;
            }
            for &literal in block {
                if literal == block[0] || !self.has_implied_causes(literal, 0, state) {
                    self.learned.push(literal);
                }
            }
        }
        self.learned.reverse();
    }

    /// One literal that implies a whole block, with what the clause has on lower levels.
    fn implication_point(&mut self, block: &[Literal], state: &Propagator) -> Option<Literal> {
        let (trail, level) = (&state.trail, state.trail.origin(block[0]).level);
        self.block.clear();
        self.block.extend(block.iter().map(|&literal| trail.origin(literal).position));
        loop {
            let position = self.block.pop()?;
            while self.block.peek() == Some(&position) {
                self.block.pop();
            }
            let literal = trail.literals[position as usize];
            if self.block.is_empty() {
                return Some(!literal);
            }
            let is_resolved = state.all_causes(literal, trail.origin(literal).reason, |cause| {
                let origin = trail.origin(cause);
                self.steps += 1;
                if origin.level == level {
                    self.steps += 2;
                    self.block.push(origin.position);
                }
                origin.level == level || self.is_implied(cause, 0, state)
            });
            if !is_resolved {
                return None;
            }
        }
    }

    #[inline]
    fn is_implied(&mut self, literal: Literal, depth: usize, state: &Propagator) -> bool {
        let level = state.trail.origin(literal).level as usize;
        self.steps += 1;
        match self.marks[literal.variable()] {
            Mark::Unseen if level == 0 => true,
            Mark::Unseen if self.stamps[level] != self.stamp || depth > DEEPEST => false,
            Mark::Unseen => {
                let is_implied = self.has_implied_causes(literal, depth + 1, state);
                self.mark(literal, if is_implied { Mark::Implied } else { Mark::NotImplied });
                is_implied
            }
            mark => mark == Mark::Implied,
        }
    }

    fn has_implied_causes(&mut self, literal: Literal, depth: usize, state: &Propagator) -> bool {
        let reason = state.trail.origin(literal).reason;
        state.all_causes(literal, reason, |cause| self.is_implied(cause, depth, state))
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal);
    }
}
