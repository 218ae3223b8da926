//! Writes a problem as DIMACS CNF, with one model for each solution.
//!
//! Every variable that is no option is defined as a function of the options, in both directions,
//! so it adds no models.

use std::collections::VecDeque;
use std::fmt::Write;

use super::usage::Usage;
use crate::{OptionId, Problem};

/// Up to this many literals exclude each other pair by pair.
const MOST_PAIRWISE: usize = 8;
/// Counting in unary propagates best, and takes this many variables a literal at most.
const MOST_UNARY: usize = 32;

type Literal = i64;

/// A literal, or a truth that is known.
#[derive(Clone, Copy)]
enum Signal {
    Known(bool),
    Wire(Literal),
}

use Signal::{Known, Wire};

impl std::ops::Not for Signal {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Known(truth) => Known(!truth),
            Wire(literal) => Wire(-literal),
        }
    }
}

#[derive(Default)]
struct Formula {
    variables: Literal,
    clauses: u64,
    text: String,
}

impl Problem {
    /// The problem as DIMACS CNF, for SAT solvers and model counters.
    ///
    /// It has exactly one model for each solution. Variable `N` is the option with index `N - 1`,
    /// and the later variables follow from those. Costs have no place in it.
    ///
    /// ```
    /// let problem = exact_cover::Problem::from_dlx("a\na\na")?;
    /// assert_eq!(problem.to_cnf(), "p cnf 2 2\n1 2 0\n-1 -2 0\n");
    /// # Ok::<(), exact_cover::ParseError>(())
    /// ```
    pub fn to_cnf(&self) -> String {
        let mut formula =
            Formula { variables: self.options().len() as Literal, ..Formula::default() };
        let wire = |option: OptionId| Wire(option.index() as Literal + 1);
        for option in self.options().filter(|&option| !self.can_choose(option)) {
            formula.clause([!wire(option)]);
        }
        let usage = Usage::new(self);
        for item in self.items() {
            let (least, most) = self.bounds(item).map_or((0, 1), |bounds| bounds.into_inner());
            let (mut uses, weights): (Vec<_>, Vec<_>) =
                usage.plain(item).map(|(option, weight)| (wire(option), weight)).unzip();
            if weights.iter().any(|&weight| weight > 1) {
                formula.weighs_between(&uses, &weights, least, most);
                continue;
            }
            for holders in usage.by_colour(item) {
                uses.push(formula.any(&Vec::from_iter(holders.into_iter().map(wire))));
            }
            formula.between(&uses, least as usize, most as usize);
        }
        format!("p cnf {} {}\n{}", formula.variables, formula.clauses, formula.text)
    }
}

impl Formula {
    fn fresh(&mut self) -> Signal {
        self.variables += 1;
        Wire(self.variables)
    }

    fn clause(&mut self, signals: impl IntoIterator<Item = Signal>) {
        let start = self.text.len();
        for signal in signals {
            match signal {
                Known(true) => return self.text.truncate(start),
                Known(false) => {}
                Wire(literal) => _ = write!(self.text, "{literal} "),
            }
        }
        if self.text.len() == start {
            // Not every solver reads an empty clause.
            let absurd = self.fresh();
            self.clause([absurd]);
            return self.clause([!absurd]);
        }
        self.text.push_str("0\n");
        self.clauses += 1;
    }

    fn any(&mut self, signals: &[Signal]) -> Signal {
        if let [only] = signals {
            return *only;
        }
        let any = self.fresh();
        signals.iter().for_each(|&signal| self.clause([!signal, any]));
        self.clause(signals.iter().copied().chain([!any]));
        any
    }

    /// `a`, or both `b` and `c`.
    fn or_both(&mut self, a: Signal, b: Signal, c: Signal) -> Signal {
        match (a, b, c) {
            (Known(true), ..) | (_, Known(false), _) | (.., Known(false)) => return a,
            (Known(false), Known(true), other) | (Known(false), other, Known(true)) => {
                return other;
            }
            _ => {}
        }
        let result = self.fresh();
        self.clause([!a, result]);
        self.clause([!b, !c, result]);
        self.clause([!result, a, b]);
        self.clause([!result, a, c]);
        result
    }

    fn between(&mut self, signals: &[Signal], least: usize, most: usize) {
        if least > signals.len() {
            return self.clause([]);
        } else if least == 1 {
            self.clause(signals.iter().copied());
        }
        let (least, too_many) = ((least > 1).then_some(least), most.checked_add(1));
        let too_many = too_many.filter(|&count| count <= signals.len());
        match too_many.or(least) {
            None => {}
            Some(2) if most == 1 && signals.len() <= MOST_PAIRWISE => {
                for (index, &first) in signals.iter().enumerate() {
                    signals[index + 1..].iter().for_each(|&later| self.clause([!first, !later]));
                }
            }
            Some(highest) => {
                let is_unary = highest <= MOST_UNARY;
                let sum = if is_unary {
                    self.unary(signals, highest)
                } else {
                    self.binary(vec![signals.to_vec()])
                };
                for (count, is_wanted) in [(least, true), (too_many, false)] {
                    let Some(count) = count else { continue };
                    let is_reached =
                        if is_unary { sum[count] } else { self.reaches(&sum, count as u64) };
                    self.clause([if is_wanted { is_reached } else { !is_reached }]);
                }
            }
        }
    }

    fn weighs_between(&mut self, signals: &[Signal], weights: &[u32], least: u32, most: u32) {
        let total: u64 = weights.iter().copied().map(u64::from).sum();
        if u64::from(least) > total {
            return self.clause([]);
        }
        let place = |bit: u32| {
            let held = signals.iter().zip(weights).filter(|(_, weight)| *weight >> bit & 1 == 1);
            held.map(|(&signal, _)| signal).collect()
        };
        let sum = self.binary((0..u32::BITS).map(place).collect());
        let is_enough = self.reaches(&sum, least.into());
        self.clause([is_enough]);
        if most != Problem::UNBOUNDED && u64::from(most) < total {
            let is_too_much = self.reaches(&sum, u64::from(most) + 1);
            self.clause([!is_too_much]);
        }
    }

    /// Whether at least 0, 1, up to `highest` of the signals hold.
    fn unary(&mut self, signals: &[Signal], highest: usize) -> Vec<Signal> {
        let mut reached: Vec<_> = (0..=highest).map(|count| Known(count == 0)).collect();
        for &signal in signals {
            for count in (1..=highest).rev() {
                reached[count] = self.or_both(reached[count], reached[count - 1], signal);
            }
        }
        reached
    }

    /// The bits of a sum, lowest first. A signal that holds adds 2 to the power of its list's place.
    fn binary(&mut self, places: Vec<Vec<Signal>>) -> Vec<Signal> {
        let (mut bits, mut place, mut places) = (Vec::new(), VecDeque::new(), places.into_iter());
        while !place.is_empty() || places.len() > 0 {
            place.extend(places.next().unwrap_or_default());
            let mut carries = VecDeque::new();
            while place.len() > 1 {
                let inputs = [(); 3].map(|()| place.pop_front().unwrap_or(Known(false)));
                let (sum, carry) = (self.fresh(), self.fresh());
                for case in 0_u32..8 {
                    let differs =
                        |i: usize| if case >> i & 1 == 1 { !inputs[i] } else { inputs[i] };
                    for (bit, output) in [sum, carry].into_iter().enumerate() {
                        let output =
                            if case.count_ones() >> bit & 1 == 1 { output } else { !output };
                        self.clause([differs(0), differs(1), differs(2), output]);
                    }
                }
                place.push_back(sum);
                carries.push_back(carry);
            }
            bits.push(place.pop_front().unwrap_or(Known(false)));
            place = carries;
        }
        bits
    }

    /// Whether a binary number is at least `count`, which it has the bits for.
    fn reaches(&mut self, bits: &[Signal], count: u64) -> Signal {
        bits.iter().enumerate().fold(Known(true), |below, (place, &bit)| {
            match count >> place.min(63) & 1 {
                1 => self.or_both(Known(false), bit, below),
                _ => self.or_both(bit, below, Known(true)),
            }
        })
    }
}
