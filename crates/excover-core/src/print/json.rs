//! Answers as the command's JSON, one object a line.

use std::fmt::Write;

use exact_cover::{Cost, Count, OptionId};
use puzzle_model::{By, Json};
use serde::{Serialize, Serializer};

use super::uniqueness;
use crate::event::{Answer, Choice, Decimal, Estimate};
use crate::family::Instance;

#[derive(Serialize)]
struct Line<'a> {
    puzzle: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    leave: Option<&'a str>,
    #[serde(flatten)]
    fields: Fields<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Fields<'a> {
    Count {
        count: Decimal<&'a Count>,
    },
    Pieces {
        count: Decimal<&'a Count>,
        pieces: &'a [&'a str],
    },
    Gaps {
        count: Decimal<&'a Count>,
        gaps: &'a [&'a str],
    },
    Solution {
        #[serde(skip_serializing_if = "Option::is_none")]
        count: Option<Decimal<&'a Count>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        cost: Option<Decimal<Cost>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        bound: Option<Decimal<Cost>>,
        #[serde(flatten)]
        short: Option<Short<'a>>,
        solution: Option<Json>,
    },
    Reason {
        solution: (),
        why: Why<'a>,
    },
    Uniqueness {
        verdict: &'static str,
        solutions: Vec<Json>,
    },
    Frequency {
        number: usize,
        option: String,
        count: Decimal<&'a Count>,
    },
    Estimate(&'a Estimate),
}

#[derive(Serialize)]
struct Why<'a> {
    reason: &'a str,
    items: Vec<&'a str>,
    minimal: bool,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "by_name")]
    limits: Vec<(&'a str, u32)>,
}

#[derive(Serialize)]
struct Short<'a> {
    short: Decimal<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    least_short: Option<Decimal<u64>>,
    #[serde(serialize_with = "by_name")]
    missing: Vec<(&'a str, u32)>,
}

fn by_name<S: Serializer>(amounts: &[(&str, u32)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(amounts.iter().copied())
}

/// Writes lines through one buffer, so that none takes an allocation.
#[derive(Clone, Default)]
pub struct Lines(Vec<u8>);

impl Lines {
    pub fn answer(&mut self, instance: &Instance, answer: Answer<'_>, out: &mut String) {
        let (puzzle, leave) = (instance.place, instance.title());
        let mut write = |fields: Fields<'_>| self.write(&Line { puzzle, leave, fields }, out);
        let json = |options: &[OptionId]| instance.puzzle.assembly(options, None).to_json();
        match answer {
            Answer::Count(count) => write(Fields::Count { count: Decimal(count) }),
            Answer::Choices { by, choices } => {
                for Choice { count, names } in choices {
                    write(match by {
                        By::Pieces => Fields::Pieces { count: Decimal(count), pieces: names },
                        By::Gaps => Fields::Gaps { count: Decimal(count), gaps: names },
                    });
                }
            }
            Answer::Solution(found) => write(Fields::Solution {
                count: found.total.map(Decimal),
                cost: found.cost.map(Decimal),
                bound: found.bound.map(Decimal),
                short: found.shortfall.map(|own| Short {
                    short: Decimal(own.short),
                    least_short: own.least.map(Decimal),
                    missing: own.named(instance.puzzle.problem()).collect(),
                }),
                solution: found.options.map(json),
            }),
            Answer::Reason(reason) => {
                let problem = instance.puzzle.problem();
                let limits = reason
                    .limits
                    .iter()
                    .map(|&(item, more)| (problem.item_name(item).unwrap_or_default(), more))
                    .collect();
                let why = Why {
                    reason: &reason.text,
                    items: reason.item_names(problem),
                    minimal: reason.minimal,
                    limits,
                };
                write(Fields::Reason { solution: (), why })
            }
            Answer::Uniqueness(solutions) => write(Fields::Uniqueness {
                verdict: uniqueness(solutions),
                solutions: solutions.iter().map(|solution| json(solution)).collect(),
            }),
            Answer::Frequencies(frequencies) => {
                for ((option, count), number) in frequencies.named(instance).zip(1..) {
                    write(Fields::Frequency { number, option, count: Decimal(count) });
                }
            }
            Answer::Estimate(estimate) => write(Fields::Estimate(estimate)),
            Answer::List | Answer::Bound(_) | Answer::Board { .. } => {}
        }
    }

    pub fn total(&mut self, puzzle: usize, leave: Option<&str>, total: &Count, out: &mut String) {
        self.write(&Line { puzzle, leave, fields: Fields::Count { count: Decimal(total) } }, out);
    }

    /// The control characters that JSON allows in a string are escaped too, for a terminal's sake.
    pub fn write(&mut self, value: &impl Serialize, out: &mut String) {
        self.0.clear();
        serde_json::to_writer(&mut self.0, value).expect("all keys are text");
        let line = str::from_utf8(&self.0).expect("JSON is text");
        if line.bytes().fold(true, |all, byte| all & (byte < 0x7f)) {
            out.push_str(line);
        } else {
            line.chars().for_each(|letter| match letter {
                '\x7f'..='\u{9f}' => _ = write!(out, "\\u{:04x}", u32::from(letter)),
                _ => out.push(letter),
            });
        }
        out.push('\n');
    }
}
