//! The puzzles of an input, read one by one so that a long batch takes little memory.

use std::iter;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use exact_cover::Problem;
use puzzle_model::{Batch, ParseError, Puzzle, Symmetric};

use super::{Family, Instance, Reading};
use crate::error::{Error, Result};
use crate::input::Input;

/// Whether pieces that differ only in their cost are told apart.
#[derive(Clone, Copy)]
pub(crate) enum Costs {
    Heeded,
    Ignored,
}

/// An input, with the family and the reading that give it a meaning.
pub struct Source {
    pub(crate) family: Family,
    pub(crate) reading: Reading,
    pub(crate) input: Input,
    batch: OnceLock<Result<Box<dyn Batch>, ParseError>>,
    /// The puzzles in earlier parts of the input.
    before: usize,
    /// The number of the last puzzle that was read.
    last_read: AtomicUsize,
}

impl Source {
    pub(crate) const APART: &str = "--apart";
    pub(crate) const ASSEMBLIES: &str = "--assemblies";

    /// The puzzles are read later, as they are needed.
    ///
    /// # Errors
    ///
    /// The input is empty or has bytes that are not text, or the reading is not for this family or
    /// this input.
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
        let mut source = Self {
            family,
            reading,
            input,
            batch: OnceLock::new(),
            before: 0,
            last_read: AtomicUsize::new(0),
        };
        if let Some(title) = source.reading.leave.take()
            && let Some(batch) = source.batch()?
        {
            let unknown =
                |cause| Error::refused(format!("{}: --leave: {cause}", source.input.name));
            source.reading.only = Some(batch.find(&title).map_err(unknown)? + 1);
        }
        Ok(source)
    }

    /// The next [part](Family::end_of_part) of a long input, once all puzzles of this one are read.
    /// Its lines and puzzles are numbered on.
    ///
    /// # Errors
    ///
    /// The bytes are not text.
    pub fn continued(self, bytes: &[u8]) -> Result<Self> {
        let source = Self::new(self.family, self.reading, self.input.continued(bytes)?)?;
        Ok(Self { before: self.last_read.into_inner(), ..source })
    }

    /// The flags that change its answer, as they are stored. They say which assemblies it takes
    /// wherever that is not, or was not always, the default.
    pub(crate) fn flags(&self) -> Vec<String> {
        let Reading { apart, assemblies, .. } = self.reading;
        let taken = match self.is_burr() {
            true if assemblies => Some(Self::ASSEMBLIES),
            true => Some(Self::APART),
            false => (apart && self.has_slides()).then_some(Self::APART),
        };
        self.reading.flags().into_iter().chain(taken.map(str::to_owned)).collect()
    }

    /// Whether only the assemblies that come apart are taken, though nothing asked for that.
    pub fn is_apart_by_default(&self) -> bool {
        self.is_burr() && !self.reading.apart && !self.reading.assemblies
    }

    /// The same with [all assemblies](Reading::apart).
    #[must_use]
    pub fn of_assemblies(self) -> Self {
        Self { reading: self.reading.apart(Some(false)), batch: OnceLock::new(), ..self }
    }

    fn has_slides(&self) -> bool {
        matches!(self.batch(), Ok(Some(batch)) if batch.can_interlock())
    }

    fn is_burr(&self) -> bool {
        matches!(self.batch(), Ok(Some(batch)) if batch.interlocks_by_default())
    }

    /// How many puzzles there are, unless `go_on` ends the reading that this takes.
    pub fn len_while(&self, go_on: impl Fn() -> bool) -> usize {
        match self.batch() {
            Ok(Some(batch)) if self.reading.only.is_none() => batch.puzzles(),
            _ if self.family.is_batch() => {
                self.puzzles(Costs::Ignored).take_while(|_| go_on()).count()
            }
            _ => 1,
        }
    }

    pub(crate) fn names(&self) -> Option<Vec<String>> {
        self.batch().ok()??.names()
    }

    /// The puzzles, up to and including the first bad one. `admit` may refuse those that need a search.
    pub(crate) fn instances(
        &self,
        costs: Costs,
        admit: impl Fn(&Problem) -> Result<()> + Send,
    ) -> impl Iterator<Item = Result<Instance>> + Send {
        self.puzzles(costs).zip(self.before + 1..).map(move |(puzzle, number)| {
            let puzzle = puzzle?;
            self.last_read.store(number, Relaxed);
            let refuse = |cause| Error::refused(format!("{}: {cause}", self.input.name));
            let instance =
                Instance::new(self.family, puzzle, &self.reading.restriction).map_err(refuse)?;
            let puzzle = &instance.puzzle;
            // A task is small, and its own matrix may never be needed.
            if puzzle.as_subproblem().is_none() && instance.obstacle().is_none() {
                admit(puzzle.problem())?;
            }
            let symmetric = self.reading.up_to_symmetry.then(|| puzzle.as_symmetric()).flatten();
            let symmetry = symmetric
                .map(Symmetric::symmetry)
                .transpose()
                .map_err(|error| refuse(format!("too large for --up-to-symmetry: {error}")))?;
            let is_in_batch = self.is_batch() && self.reading.only.is_none();
            let place = self.reading.only.unwrap_or(number);
            Ok(Instance {
                number,
                place,
                symmetry: symmetry.map(Box::new),
                is_in_batch,
                ..instance
            })
        })
    }

    fn puzzles(
        &self,
        costs: Costs,
    ) -> Box<dyn Iterator<Item = Result<Box<dyn Puzzle>>> + Send + '_> {
        let refuse = move |fault| self.input.refuse(self.input.root_cause(fault));
        let missing = |wanted| {
            Err(Error::refused(format!("{}: there is no puzzle {wanted} in it", self.input.name)))
        };
        match (self.batch(), self.reading.only) {
            (Err(error), _) => return Box::new(iter::once(Err(error))),
            (Ok(Some(batch)), Some(wanted)) if !(1..=batch.puzzles()).contains(&wanted) => {
                return Box::new(iter::once(missing(wanted)));
            }
            (Ok(Some(batch)), only) => {
                let places = only.map_or(0..batch.puzzles(), |wanted| wanted - 1..wanted);
                let puzzles = places.scan(true, move |is_sound, place| {
                    let puzzle = is_sound
                        .then(|| match costs {
                            Costs::Heeded => batch.puzzle(place),
                            Costs::Ignored => batch.puzzle_without_costs(place),
                        })?
                        .map_err(refuse);
                    *is_sound = puzzle.is_ok();
                    Some(puzzle)
                });
                return Box::new(puzzles);
            }
            (Ok(None), _) => {}
        }
        let puzzles = (self.family.0.parse)(&self.input.text, &self.reading);
        let puzzles = puzzles.map(move |puzzle| puzzle.map_err(refuse));
        let Some(wanted) = self.reading.only else { return Box::new(puzzles) };
        let found = puzzles.zip(1..).find(|(puzzle, number)| puzzle.is_err() || *number == wanted);
        Box::new(iter::once(found.map_or_else(|| missing(wanted), |found| found.0)))
    }

    /// The text, read once, if its family reads it as a whole.
    fn batch(&self) -> Result<Option<&dyn Batch>> {
        let Some(parse) = self.family.0.parse_batch else { return Ok(None) };
        match self.batch.get_or_init(|| parse(&self.input.text, &self.reading)) {
            Ok(batch) => Ok(Some(&**batch)),
            Err(fault) => Err(self.input.refuse(self.input.root_cause(fault.clone()))),
        }
    }

    fn is_batch(&self) -> bool {
        self.family.is_batch() || matches!(self.batch(), Ok(Some(batch)) if batch.puzzles() > 1)
    }
}
