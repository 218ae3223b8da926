//! The step after the search, for puzzles whose solutions must come apart.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use disassembly::{Disassembler, Disassembly, Halt, Limits, Piece, Shapes};
use exact_cover::OptionId;

/// A disassembly is kept until at least so many later ones were found.
const MOST_RECENT: usize = 2048;

type Recent = HashMap<Box<[OptionId]>, Arc<Disassembly>>;

/// The pieces that a puzzle's options stand for, as solids that block each other.
///
/// ```
/// use puzzle_model::Puzzle;
/// use tiling_model::{Rules, Tilings};
///
/// let rules = Rules::default().apart(Some(true));
/// let soma = Tilings::parse_with("board = '3x3x3'\nset = 'soma'", rules)?.tiling(0)?;
/// let assembly = exact_cover::Solver::new(soma.problem()).first()?.ok_or("no assembly")?;
/// let found = soma.interlock().ok_or("not asked")?.disassembly(&assembly)?.ok_or("locked")?;
/// assert_eq!((&*found.level(), found.moves().len()), ("1", 6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Interlock {
    shapes: Arc<Shapes>,
    pieces: Vec<Piece>,
    /// The newer and the older. A search finds a disassembly, within its limits, just before the
    /// solution is shown.
    recent: Mutex<[Recent; 2]>,
}

/// Judges solutions on one thread, and learns from each for the next.
pub struct Inspector<'a> {
    interlock: &'a Interlock,
    disassembler: Disassembler<'a>,
    pieces: Vec<Piece>,
}

impl Interlock {
    /// With the piece of each option. Any later options are no pieces.
    pub fn new(shapes: Arc<Shapes>, pieces: Vec<Piece>) -> Self {
        Self { shapes, pieces, recent: Mutex::default() }
    }

    /// For many solutions, or for a search with limits.
    pub fn inspector(&self) -> Inspector<'_> {
        let disassembler = Disassembler::new(&self.shapes);
        Inspector { interlock: self, disassembler, pieces: Vec::new() }
    }

    /// As [`Inspector::disassemble`], with all the time and memory that there is.
    ///
    /// # Errors
    ///
    /// The solution is past a limit of [`disassembly`].
    pub fn disassembly(&self, solution: &[OptionId]) -> Result<Option<Arc<Disassembly>>, Halt> {
        self.inspector().disassemble(solution, Limits { memory: usize::MAX, go_on: &|| true })
    }

    fn recent(&self) -> MutexGuard<'_, [Recent; 2]> {
        self.recent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Inspector<'_> {
    /// Whether a solution comes apart.
    ///
    /// # Errors
    ///
    /// A limit was met.
    pub fn comes_apart(&mut self, solution: &[OptionId], limits: Limits<'_>) -> Result<bool, Halt> {
        self.place(solution);
        self.disassembler.comes_apart(&self.pieces, limits)
    }

    /// How it does, if it does. Its pieces are numbered in the order of their options.
    ///
    /// # Errors
    ///
    /// A limit was met.
    pub fn disassemble(
        &mut self,
        solution: &[OptionId],
        limits: Limits<'_>,
    ) -> Result<Option<Arc<Disassembly>>, Halt> {
        let mut options = Box::<[_]>::from(solution);
        options.sort_unstable();
        if let Some(known) = self.interlock.recent().iter().find_map(|some| some.get(&options)) {
            return Ok(Some(Arc::clone(known)));
        }
        self.place(&options);
        let found = self.disassembler.disassemble(&self.pieces, limits)?.map(Arc::new);
        if let Some(found) = &found {
            let [newer, older] = &mut *self.interlock.recent();
            if newer.len() == MOST_RECENT {
                *older = std::mem::take(newer);
            }
            newer.insert(options, Arc::clone(found));
        }
        Ok(found)
    }

    fn place(&mut self, solution: &[OptionId]) {
        let all = &self.interlock.pieces;
        self.pieces.clear();
        self.pieces.extend(solution.iter().filter_map(|option| all.get(option.index())));
    }
}
