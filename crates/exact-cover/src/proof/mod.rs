//! Writes the steps of a proof in VeriPB 3, the format of a checker that is no part of this project.
//!
//! Each step derives a constraint, which gets the next number. Most follow by *reverse unit
//! propagation*: the checker assumes the opposite, and propagates until a constraint breaks.

mod arguments;
mod statement;

use std::fmt::Write as _;
use std::io::{self, Write};
use std::ops::Not;

pub(crate) use statement::Statement;

use crate::control::{Outcome, StopReason};

/// The number of a constraint.
pub(crate) type Id = u64;

/// The text goes out in pieces of about this size.
const PIECE_BYTES: usize = 1 << 16;

/// The variables of the options come first, from 0, then those of the colours, and then the proof's own.
#[derive(Clone, Copy)]
pub(crate) struct Literal {
    pub(crate) variable: usize,
    pub(crate) is_positive: bool,
}

impl Literal {
    pub(crate) fn new(variable: usize) -> Self {
        Self { variable, is_positive: true }
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_positive: !self.is_positive, ..self }
    }
}

/// The coefficients of the true literals add up to at least `degree`.
pub(crate) struct Constraint {
    pub(crate) terms: Vec<(i128, Literal)>,
    pub(crate) degree: i128,
}

impl Constraint {
    pub(crate) fn clause(literals: impl IntoIterator<Item = Literal>) -> Self {
        Self { terms: literals.into_iter().map(|literal| (1, literal)).collect(), degree: 1 }
    }

    /// One that holds too, but says nothing unless `guard` is true.
    pub(crate) fn guarded(mut self, guard: Option<Literal>) -> Self {
        let size = self.degree - self.terms.iter().map(|term| term.0.min(0)).sum::<i128>();
        self.terms.extend(guard.map(|guard| (size.max(1), !guard)));
        self
    }
}

/// A constraint, and two factors of it.
pub(crate) type Multiple = (Id, u128, u128);

pub(crate) struct Log<'a> {
    pub(crate) statement: &'a Statement,
    sink: &'a mut dyn Write,
    text: String,
    last: Id,
    /// Why the sink took no more.
    pub(crate) failure: Option<io::Error>,
}

impl<'a> Log<'a> {
    pub(crate) fn new(statement: &'a Statement, sink: &'a mut dyn Write) -> Self {
        let last = statement.constraints;
        let text = format!("pseudo-Boolean proof version 3.0\nf {last};\n");
        Self { statement, sink, text, last, failure: None }
    }

    /// Hands on the text so far, if it is long.
    pub(crate) fn pass_on(&mut self) -> Outcome<()> {
        if self.text.len() < PIECE_BYTES { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> Outcome<()> {
        let written = self.sink.write_all(self.text.as_bytes()).and_then(|()| self.sink.flush());
        self.text.clear();
        self.failure = written.err();
        if self.failure.is_some() { Err(StopReason::Cancelled) } else { Ok(()) }
    }

    /// Without these last lines, no checker accepts the text.
    pub(crate) fn conclude(&mut self, conclusion: &str) -> Outcome<()> {
        _ = writeln!(
            self.text,
            "output NONE;\nconclusion {conclusion};\nend pseudo-Boolean proof;"
        );
        self.flush()
    }

    pub(crate) fn comment(&mut self, text: &str) {
        _ = writeln!(self.text, "% {text}");
    }

    /// One of the proof's own variables.
    pub(crate) fn extra(&self, number: usize) -> Literal {
        Literal::new(self.statement.variables + number)
    }

    fn literal(&mut self, Literal { variable, is_positive }: Literal) {
        self.text.push_str(if is_positive { " " } else { " ~" });
        _ = match variable.checked_sub(self.statement.variables) {
            Some(extra) => write!(self.text, "z{extra}"),
            None => write!(self.text, "x{}", variable + 1),
        };
    }

    fn begin(&mut self, rule: &str, Constraint { terms, degree }: &Constraint) {
        self.text.push_str(rule);
        for &(size, literal) in terms.iter().filter(|term| term.0 != 0) {
            match size {
                1 => self.text.push_str(" 1"),
                _ => _ = write!(self.text, " {size}"),
            }
            self.literal(literal);
        }
        _ = write!(self.text, " >= {degree}");
    }

    fn end(&mut self, ending: &str) -> Id {
        self.text.push_str(ending);
        self.last += 1;
        self.last
    }

    pub(crate) fn propagate(&mut self, constraint: &Constraint) -> Id {
        self.begin("rup", constraint);
        self.end(";\n")
    }

    /// With no literal, it is the contradiction.
    pub(crate) fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) -> Id {
        self.propagate(&Constraint::clause(literals))
    }

    /// The sum of some multiples, divided and rounded up. `None` if there is none.
    pub(crate) fn sum(
        &mut self,
        multiples: impl IntoIterator<Item = Multiple>,
        divisor: u128,
    ) -> Option<Id> {
        let mut is_first = true;
        for (id, first, second) in multiples.into_iter().filter(|own| own.1 != 0) {
            _ = write!(self.text, "{} {id}", if is_first { "pol" } else { "" });
            for factor in [first, second].into_iter().filter(|&factor| factor != 1) {
                _ = write!(self.text, " {factor} *");
            }
            self.text.push_str(if std::mem::take(&mut is_first) { "" } else { " +" });
        }
        if !is_first && divisor != 1 {
            _ = write!(self.text, " {divisor} d");
        }
        (!is_first).then(|| self.end(";\n"))
    }

    /// A constraint whose opposite, with the steps of `refute`, breaks by propagation. That is given the opposite.
    pub(crate) fn by_contradiction(
        &mut self,
        constraint: &Constraint,
        refute: impl FnOnce(&mut Self, Id),
    ) -> Id {
        self.begin("pbc", constraint);
        let opposite = self.end(" : subproof\n");
        refute(self, opposite);
        self.clause([]);
        self.end("qed : -1;\n")
    }

    /// Has a new variable be true just if a constraint holds. Returns that it implies that, and the converse.
    pub(crate) fn define(
        &mut self,
        variable: Literal,
        Constraint { terms, degree }: Constraint,
    ) -> [Id; 2] {
        let negated = terms.iter().map(|&(size, literal)| (-size, literal)).collect();
        let opposite = Constraint { terms: negated, degree: 1 - degree };
        [(Constraint { terms, degree }, variable), (opposite, !variable)].map(
            |(constraint, guard)| {
                self.begin("red", &constraint.guarded(Some(guard)));
                self.text.push_str(" :");
                self.literal(variable);
                self.end(if guard.is_positive { " -> 0;\n" } else { " -> 1;\n" })
            },
        )
    }

    /// `sol` has the checker test a solution. `soli` then asks for a cheaper one, and `solx` for another.
    pub(crate) fn solution(
        &mut self,
        rule: &str,
        literals: impl IntoIterator<Item = Literal>,
    ) -> Id {
        self.text.push_str(rule);
        literals.into_iter().for_each(|literal| self.literal(literal));
        self.text.push_str(";\n");
        self.last += u64::from(rule != "sol");
        self.last
    }

    /// Lets the checker forget some constraints.
    pub(crate) fn delete(&mut self, ids: &[Id]) {
        if !ids.is_empty() {
            self.text.push_str("del id");
            ids.iter().for_each(|id| _ = write!(self.text, " {id}"));
            self.text.push_str(";\n");
        }
    }
}
