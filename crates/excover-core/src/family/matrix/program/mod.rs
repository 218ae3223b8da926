//! Linear programs whose variables are all 0 or 1, in the files that other solvers write.
//!
//! Numbers are read as exact decimals, which the crates for these formats do not offer.

mod cover;
mod lp;
mod mps;
mod tokens;

use std::collections::HashMap;

use exact_cover::{Cost, Problem};
use puzzle_model::{Line, ParseError, lines};

pub(super) use self::cover::{Hidden, require_constraints};
use crate::family::Reading;

/// A number in the steps of [`Cost`]. Sums of a few never overflow.
type Steps = i128;

/// Above any number that can be read.
const INFINITY: Steps = Steps::MAX / 8;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Mps,
    Lp,
}

struct Variable<'a> {
    name: Line<'a>,
    cost: Steps,
    is_integer: bool,
    lower: Steps,
    upper: Steps,
}

struct Constraint<'a> {
    name: String,
    place: Line<'a>,
    /// No variable has two.
    terms: Vec<(usize, Steps)>,
    least: Steps,
    most: Steps,
}

#[derive(Default)]
struct Program<'a> {
    /// In the order in which they first appear.
    variables: Vec<Variable<'a>>,
    numbers: HashMap<&'a str, usize>,
    constraints: Vec<Constraint<'a>>,
    constant: Steps,
    maximises: bool,
}

impl Format {
    pub(super) fn of(text: &str) -> Option<Self> {
        [Self::Mps, Self::Lp].into_iter().find(|format| match format {
            Self::Mps => mps::is_mps(format.without_comments(text)),
            Self::Lp => lp::is_lp(format.without_comments(text)),
        })
    }

    pub(super) fn without_comments(self, text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
        lines(text).filter_map(move |line| match self {
            Self::Mps => Some(line).filter(|line| !line.text().starts_with('*')),
            Self::Lp => {
                let end = line.text().find('\\').unwrap_or(line.text().len());
                (end > 0).then(|| puzzle_model::part_of(line, 0..end))
            }
        })
    }

    /// The problem, and the names of the variables, which are its first options.
    pub(super) fn read(
        self,
        text: &str,
        reading: &Reading,
    ) -> Result<(Problem, Vec<String>, Hidden), ParseError> {
        let start = self
            .without_comments(text)
            .next()
            .ok_or_else(|| puzzle_model::empty_input("a program"))?;
        if let Some(flag) = reading.table_flag() {
            return Err(
                start.error(format!("this is a program, and {flag} is for tables"), "no such flag")
            );
        }
        let program = match self {
            Self::Mps => mps::read(text)?,
            Self::Lp => lp::read(self.without_comments(text), start)?,
        };
        let (problem, hidden) = cover::restate(&program, start)?;
        Ok((
            problem,
            program.variables.iter().map(|own| own.name.text().to_owned()).collect(),
            hidden,
        ))
    }
}

impl<'a> Program<'a> {
    /// The number of a variable. A new one is continuous, and not negative.
    fn variable(&mut self, name: Line<'a>) -> usize {
        *self.numbers.entry(name.text()).or_insert_with(|| {
            self.variables.push(Variable {
                name,
                cost: 0,
                is_integer: false,
                lower: 0,
                upper: INFINITY,
            });
            self.variables.len() - 1
        })
    }
}

fn number(word: Line<'_>) -> Result<Steps, ParseError> {
    let cost = word.text().parse::<Cost>();
    cost.map(Cost::steps).map_err(|_| {
        word.error(
            format!("{word} is not a number that can be held exactly"),
            "a decimal below 1e19, with up to 18 places",
        )
    })
}

/// A number, or infinity in a word or as 1e20 and more.
fn bound(word: Line<'_>) -> Result<Steps, ParseError> {
    match word.text().parse::<f64>() {
        Ok(value) if value.abs() >= 1e20 => Ok(if value < 0.0 { -INFINITY } else { INFINITY }),
        _ => number(word),
    }
}

/// A sum of numbers that were read, which must stay as small as they are.
fn sum(a: Steps, b: Steps, place: Line<'_>) -> Result<Steps, ParseError> {
    let sum = Cost::from_steps(a).checked_add(Cost::from_steps(b));
    sum.map(Cost::steps)
        .ok_or_else(|| place.error("this brings a sum to 1e19 or more", "smaller numbers"))
}

fn is_one_of(word: Line<'_>, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word.text()))
}

const ONLY_LINEAR: &str = "only linear constraints, and variables that are 0 or 1";
