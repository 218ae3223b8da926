//! The puzzles of an input, read one by one so that a long batch takes little memory.

use std::iter;

use exact_cover::Problem;
use puzzle_model::Puzzle;

use super::{Family, Instance, Reading};
use crate::error::{Error, Result};
use crate::input::Input;

/// An input, with the family and the reading that give it a meaning.
pub struct Source {
    pub(crate) family: Family,
    pub(crate) reading: Reading,
    pub(crate) input: Input,
}

impl Source {
    /// The puzzles are read later, as they are needed.
    ///
    /// # Errors
    ///
    /// The input is empty or has bytes that are not text, or the reading is not for this family.
    pub fn new(family: Family, reading: Reading, input: Input) -> Result<Self> {
        reading.validate(family)?;
        if input.is_blank() {
            let (name, family) = (&input.name, family.name());
            return Err(Error::refused(format!(
                "{name}: line 1: the input is empty; \
                 expected one like the example in `excover {family} --help`"
            )));
        }
        input.require_decoded(family.0.free_text)?;
        Ok(Self { family, reading, input })
    }

    /// How many puzzles there are, unless `go_on` ends the reading that this takes.
    pub fn len_while(&self, go_on: impl Fn() -> bool) -> usize {
        if self.family.is_batch() { self.puzzles().take_while(|_| go_on()).count() } else { 1 }
    }

    /// The puzzles, up to and including the first bad one. `admit` may refuse those that need a search.
    pub(crate) fn instances(
        &self,
        admit: impl Fn(&Problem) -> Result<()> + Send,
    ) -> impl Iterator<Item = Result<Instance>> + Send {
        self.puzzles().zip(1..).map(move |(puzzle, number)| {
            let puzzle = puzzle?;
            let (name, restriction) = (&self.input.name, &self.reading.restriction);
            let restricted = (!restriction.is_empty()).then(|| restriction.apply(puzzle.problem()));
            let restricted = restricted
                .transpose()
                .map_err(|cause| Error::refused(format!("{name}: {cause}")))?;
            let obstacle =
                restriction.contradiction(puzzle.problem()).or_else(|| puzzle.obstacle());
            if obstacle.is_none() {
                admit(puzzle.problem())?;
            }
            let symmetry = self.reading.up_to_symmetry.then(|| puzzle.symmetry()).flatten();
            let symmetry = symmetry.transpose().map_err(|error| {
                Error::refused(format!("{name}: too large for --up-to-symmetry: {error}"))
            })?;
            let is_in_batch = self.family.is_batch() && self.reading.only.is_none();
            let place = self.reading.only.unwrap_or(number);
            let restriction = restriction.clone();
            Ok(Instance {
                number,
                place,
                obstacle,
                symmetry,
                restricted,
                restriction,
                puzzle,
                is_in_batch,
            })
        })
    }

    fn puzzles(&self) -> Box<dyn Iterator<Item = Result<Box<dyn Puzzle>>> + Send + '_> {
        let facts = self.family.0;
        let parse = facts.parse_all_tiles.filter(|_| self.reading.all_tiles).unwrap_or(facts.parse);
        let refuse = |fault| self.input.refuse(self.input.root_cause(fault));
        let (text, restriction) = (&self.input.text, &self.reading.restriction);
        let puzzles = match facts.parse_restricted.filter(|_| !restriction.is_empty()) {
            Some(parse) => parse(text, restriction),
            None => parse(text),
        };
        let puzzles = puzzles.map(move |puzzle| puzzle.map_err(refuse));
        let Some(wanted) = self.reading.only else { return Box::new(puzzles) };
        let found = puzzles.zip(1..).find(|(puzzle, number)| puzzle.is_err() || *number == wanted);
        let missing = || format!("{}: there is no puzzle {wanted} in it", self.input.name);
        Box::new(iter::once(found.map_or_else(|| Err(Error::refused(missing())), |found| found.0)))
    }
}
