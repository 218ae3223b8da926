//! The puzzles of an input, read one by one so that a long batch takes little memory.

use std::iter;

use exact_cover::{OptionId, Problem, Solution};
use puzzle_model::{Puzzle, Symmetry};

use super::Family;
use crate::failure::{Failure, Result};
use crate::io::{Input, console};

const MOST_WARNINGS: usize = 10;

/// The flags that change what the input means.
#[derive(Clone, Copy)]
pub struct Reading {
    pub all_tiles: bool,
    pub up_to_symmetry: bool,
    /// The number of the one puzzle to take.
    pub only: Option<usize>,
}

impl Reading {
    /// As they are typed, and stored.
    pub fn flags(self) -> Vec<String> {
        let flags = [
            self.all_tiles.then(|| "--all-tiles".to_owned()),
            self.only.map(|number| format!("--puzzle={number}")),
            self.up_to_symmetry.then(|| "--up-to-symmetry".to_owned()),
        ];
        flags.into_iter().flatten().collect()
    }

    /// The place in the input of the first puzzle that is taken under these [`Self::flags`].
    pub fn first_place(flags: &[String]) -> usize {
        flags.iter().find_map(|flag| flag.strip_prefix("--puzzle=")?.parse().ok()).unwrap_or(1)
    }
}

pub struct Source {
    pub family: Family,
    pub reading: Reading,
    pub input: Input,
}

/// One puzzle of an input.
pub struct Entry {
    /// Its place among those that are answered, from 1.
    pub number: usize,
    /// Its place in the input, from 1.
    pub place: usize,
    pub puzzle: Box<dyn Puzzle>,
    /// Why it has no solution, where that is plain without a search.
    pub obstacle: Option<String>,
    /// Present when solutions are taken up to symmetry.
    pub symmetry: Option<Symmetry>,
    is_in_batch: bool,
}

impl Entry {
    /// The problem to look for solutions in.
    pub fn searched(&self) -> &Problem {
        self.symmetry.as_ref().map_or(self.puzzle.problem(), Symmetry::problem)
    }

    /// The puzzle's solution that stands for one found in [`Self::searched`].
    pub fn class_of(&self, found: &[OptionId]) -> Solution {
        match &self.symmetry {
            Some(symmetry) => symmetry.class_of(found),
            None => found.to_vec().into(),
        }
    }

    /// A remark that says which puzzle it is about, where there can be several.
    pub fn remark(&self, text: &str) -> String {
        if self.is_in_batch { format!("puzzle {}: {text}", self.number) } else { text.to_owned() }
    }
}

impl Source {
    pub fn new(family: Family, reading: Reading, input: Input) -> Result<Self> {
        if input.is_blank() {
            let (name, family) = (&input.name, family.name());
            return Err(Failure::refused(format!(
                "{name}: line 1: the input is empty; \
                 expected one like the example in `excover {family} --help`"
            )));
        }
        input.require_decoded(|text| family.free_text(text))?;
        Ok(Self { family, reading, input })
    }

    /// The puzzles, up to and including the first bad one. Warnings are given on the way.
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry>> + Send {
        let mut warned = 0;
        self.puzzles().zip(1..).map(move |(puzzle, number)| {
            let puzzle = puzzle?;
            self.warn(&*puzzle, &mut warned);
            let symmetry = self.reading.up_to_symmetry.then(|| puzzle.symmetry()).flatten();
            let symmetry = symmetry.transpose().map_err(|error| {
                Failure::refused(format!(
                    "{}: too large for --up-to-symmetry: {error}",
                    self.input.name
                ))
            })?;
            let is_in_batch = self.family.is_batch() && self.reading.only.is_none();
            let place = self.reading.only.unwrap_or(number);
            Ok(Entry { number, place, obstacle: puzzle.obstacle(), symmetry, puzzle, is_in_batch })
        })
    }

    /// How many puzzles there are, unless `go_on` ends the second reading that this takes.
    pub fn len_while(&self, go_on: impl Fn() -> bool) -> usize {
        if self.family.is_batch() { self.puzzles().take_while(|_| go_on()).count() } else { 1 }
    }

    fn puzzles(&self) -> Box<dyn Iterator<Item = Result<Box<dyn Puzzle>>> + Send + '_> {
        let parsed = self.family.parse(&self.input.text, self.reading.all_tiles);
        let refuse = |fault| self.input.refuse(&self.input.root_cause(fault));
        let puzzles = parsed.map(move |puzzle| puzzle.map_err(refuse));
        let Some(wanted) = self.reading.only else { return Box::new(puzzles) };
        let found = puzzles.zip(1..).find(|(puzzle, number)| puzzle.is_err() || *number == wanted);
        let missing = || format!("{}: there is no puzzle {wanted} in it", self.input.name);
        Box::new(iter::once(
            found.map_or_else(|| Err(Failure::refused(missing())), |found| found.0),
        ))
    }

    fn warn(&self, puzzle: &dyn Puzzle, warned: &mut usize) {
        for warning in puzzle.warnings() {
            if *warned < MOST_WARNINGS {
                let (message, excerpt) = self.input.locate(warning);
                console::warn(&message, excerpt.as_ref());
            } else if *warned == MOST_WARNINGS {
                console::note("further warnings are not shown");
            }
            *warned += 1;
        }
    }
}
