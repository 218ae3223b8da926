//! The puzzle families. Past this module, each is seen only as a [`Puzzle`].

mod bare;
mod dlx;
mod instance;
mod lookalike;
mod matrix;
mod picked;
mod reading;
mod recognise;
mod registry;
mod restriction;
mod sharp;
mod source;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use exact_cover::CancelToken;
use puzzle_model::{Batch, Convention, GenerateError, ParseError, Puzzle};
use serde::{Deserialize, Serialize, Serializer};

pub use instance::Instance;
pub(crate) use picked::picked;
pub use reading::{Each, OrLibrary, Reading};
pub(crate) use restriction::Restriction;
pub use sharp::Sharp;
pub(crate) use source::Costs;
pub use source::Source;

use crate::error::{Error, Result};

type Parsed<'a> = Box<dyn Iterator<Item = Result<Box<dyn Puzzle>, ParseError>> + Send + 'a>;
type Parser = for<'a> fn(&'a Arc<String>, &Reading) -> Parsed<'a>;
type BatchParser = fn(&str, &Reading) -> Result<Box<dyn Batch>, ParseError>;
type Generator = fn(usize, &Reading, u64, &CancelToken) -> Result<String, GenerateError>;

/// One entry of the registry: all that is known about a family before a puzzle is read.
struct Facts {
    name: &'static str,
    about: &'static str,
    /// What the lines of the example are.
    legend: &'static str,
    example: &'static str,
    /// Commands to try on the example.
    commands: &'static str,
    parse: Parser,
    /// Stands in for `parse` where one text can state many puzzles at once.
    parse_batch: Option<BatchParser>,
    /// Whether a line is a whole puzzle, where a long input can be cut between two such lines.
    is_whole_line: Option<fn(&str) -> bool>,
    /// The places where the reader takes any character as data. Everywhere else a strange one is
    /// either in a comment or a fault.
    free_text: fn(&str) -> Vec<Range<usize>>,
    /// With the usual size.
    generator: Option<(Generator, usize)>,
    convention: Convention,
    usual_files: Option<(&'static str, &'static str)>,
    is_batch: bool,
    has_symmetry: bool,
    has_solids: bool,
    has_costs: bool,
    has_spare_tiles: bool,
    has_diagonals: bool,
    /// Whether its puzzles may be tasks of one shared problem.
    has_tasks: bool,
    is_table: bool,
    is_matrix: bool,
}

/// A kind of puzzle, with its own input and output.
///
/// ```
/// let family = excover_core::Family::named("dominosa").ok_or("no such family")?;
/// assert!(family.is_batch() && !family.has_symmetry());
/// # Ok::<(), &str>(())
/// ```
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Family(&'static Facts);

impl Family {
    /// Every family.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        registry::FAMILIES.iter().map(Self)
    }

    /// The family with this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|family| family.name() == name)
    }

    /// Its name as a command, and in stored counts.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// What its puzzles are, in a line.
    pub fn about(self) -> &'static str {
        self.0.about
    }

    /// A whole input.
    pub fn example(self) -> &'static str {
        self.0.example
    }

    /// The example explained, with commands to try on it.
    pub fn help(self) -> String {
        let Facts { legend, example, commands, .. } = self.0;
        let indented = |text: &str, by| -> String {
            text.lines().map(|line| format!("\n{}{line}", " ".repeat(by))).collect()
        };
        format!("Example input ({legend}):{}\n{}", indented(example, 4), indented(commands, 2))
    }

    /// What an answer holds when no question is named.
    pub fn convention(self) -> Convention {
        self.0.convention
    }

    /// The names of the input and the output, where the family's own statement fixes them.
    pub fn usual_files(self) -> Option<(&'static str, &'static str)> {
        self.0.usual_files
    }

    /// Whether an input is a list of puzzles, and is answered as one even if it holds only one.
    pub fn is_batch(self) -> bool {
        self.0.is_batch
    }

    /// Whether an input can hold several puzzles, of which [one can be picked](Reading::puzzle).
    pub fn can_hold_several(self) -> bool {
        self.is_batch() || self.has_titles()
    }

    /// Whether a puzzle can be picked by [the labels that it leaves](Reading::leave).
    pub fn has_titles(self) -> bool {
        self.0.parse_batch.is_some()
    }

    /// Whether solutions can be taken [up to symmetry](Reading::up_to_symmetry).
    pub fn has_symmetry(self) -> bool {
        self.0.has_symmetry
    }

    /// Whether its pieces are solids, which [may have to come apart](Reading::apart).
    pub fn has_solids(self) -> bool {
        self.0.has_solids
    }

    /// Whether an input can give costs.
    pub fn has_costs(self) -> bool {
        self.0.has_costs
    }

    /// Whether tiles may be left over, unless [all are asked for](Reading::all_tiles).
    pub fn has_spare_tiles(self) -> bool {
        self.0.has_spare_tiles
    }

    /// Whether [diagonals](Reading::diagonal) can be asked for.
    pub fn has_diagonals(self) -> bool {
        self.0.has_diagonals
    }

    /// Whether the input is a table, with [secondary columns](Reading::secondary) and headings.
    pub fn is_table(self) -> bool {
        self.0.is_table
    }

    pub(crate) fn has_tasks(self) -> bool {
        self.0.has_tasks
    }

    /// Whether a long input can be [read in parts](Self::end_of_part).
    pub fn has_parts(self) -> bool {
        self.0.is_whole_line.is_some()
    }

    /// A place near the end of these bytes where the input can be cut, so that a [`Source`] of
    /// what comes before can be [`continued`](Source::continued) with the rest.
    pub fn end_of_part(self, bytes: &[u8]) -> Option<usize> {
        let is_whole_line = self.0.is_whole_line?;
        let is_whole = |line: &[u8]| str::from_utf8(line).is_ok_and(is_whole_line);
        // A part grows until it can be cut, so only its end is looked at.
        let mut lines = bytes[bytes.len().saturating_sub(1 << 16)..].rsplit(|&byte| byte == b'\n');
        let (unfinished, last, before) = (lines.next()?, lines.next()?, lines.next()?);
        (is_whole(before) && is_whole(last))
            .then(|| bytes.len() - unfinished.len() - last.len() - 1)
    }

    /// Whether options can be [forced](Reading::force) and [forbidden](Reading::forbid).
    pub fn has_numbered_options(self) -> bool {
        self.is_matrix()
    }

    /// Whether the input is the matrix itself: it names its items, and has no board to draw.
    pub fn is_matrix(self) -> bool {
        self.0.is_matrix
    }

    /// The usual size of a [new puzzle](crate::Request::Generate), if the family has a generator.
    pub fn usual_size(self) -> Option<usize> {
        self.0.generator.map(|(_, size)| size)
    }

    /// The text of a new puzzle with exactly one solution.
    pub(crate) fn generate(
        self,
        size: Option<usize>,
        reading: &Reading,
        seed: u64,
        cancel: &CancelToken,
    ) -> Result<String> {
        reading.validate(self)?;
        let Some((generator, usual_size)) = self.0.generator else {
            return Err(Error::refused(format!(
                "cannot generate for {}, where a size does not say what the board and the pieces \
                 are; expected {}",
                self.name(),
                Self::names(|family| family.usual_size().is_some(), "or")
            )));
        };
        generator(size.unwrap_or(usual_size), reading, seed, cancel).map_err(|error| match error {
            GenerateError::Size { .. } => Error::refused(format!("--size: {error}")),
            GenerateError::Cancelled => Error::cancelled("no puzzle was found yet"),
            _ => Error::Unfinished(error.to_string()),
        })
    }

    /// The families that pass a test, as in `a, b or c`.
    fn names(test: fn(Self) -> bool, conjunction: &str) -> String {
        let names: Vec<_> = Self::all().filter(|&family| test(family)).map(Self::name).collect();
        match names.split_last() {
            Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
            _ => names.concat(),
        }
    }
}

impl TryFrom<String> for Family {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        Self::named(&name).ok_or_else(|| {
            let known = Self::names(|_| true, "or");
            Error::refused(format!("no family {name:?}; expected {known}"))
        })
    }
}

impl Serialize for Family {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl PartialEq for Family {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Family {}

impl fmt::Debug for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
