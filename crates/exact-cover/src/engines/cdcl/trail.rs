//! The literals that are true, in the order they became so, each with its reason.

use super::literal::Literal;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reason {
    Decision,
    /// This literal is false, and one of the two must be true.
    Binary(Literal),
    Clause(u32),
    Limit(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub(super) level: u32,
    pub(super) position: u32,
    pub(super) reason: Reason,
}

pub(super) const TRUE: i8 = 1;
pub(super) const OPEN: i8 = 0;
pub(super) const FALSE: i8 = -1;

pub(super) struct Trail {
    /// By literal.
    pub(super) values: Vec<i8>,
    /// By variable, and stale for one that is open.
    pub(super) origins: Vec<Origin>,
    pub(super) literals: Vec<Literal>,
    /// Where each level after the root begins.
    pub(super) starts: Vec<u32>,
    /// So many literals have been propagated.
    pub(super) head: usize,
}

impl Trail {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            values: vec![OPEN; 2 * variables],
            origins: vec![Origin { level: 0, position: 0, reason: Reason::Decision }; variables],
            literals: Vec::with_capacity(variables),
            starts: Vec::new(),
            head: 0,
        }
    }

    #[inline]
    pub(super) fn value(&self, literal: Literal) -> i8 {
        self.values[literal.index()]
    }

    #[inline]
    pub(super) fn origin(&self, literal: Literal) -> Origin {
        self.origins[literal.variable()]
    }

    #[inline]
    pub(super) fn level(&self) -> usize {
        self.starts.len()
    }

    pub(super) fn open_level(&mut self) {
        self.starts.push(self.literals.len() as u32);
    }

    #[inline]
    pub(super) fn assign(&mut self, literal: Literal, reason: Reason) {
        debug_assert_eq!(self.value(literal), OPEN);
        let (level, position) = (self.level() as u32, self.literals.len() as u32);
        self.values[literal.index()] = TRUE;
        self.values[(!literal).index()] = FALSE;
        self.origins[literal.variable()] = Origin { level, position, reason };
        self.literals.push(literal);
    }
}
