//! Whether interlocked pieces come apart, and how.
//!
//! A *state* is the pieces' offsets, up to a common shift. A *move* slides a set of pieces any whole
//! distance along one axis, and nothing turns. A set that can slide for ever is a *separation*, after
//! which each half goes on alone. Fewer pieces never block more, so the first separation is as good
//! as any.
//!
//! ```
//! use disassembly::{Disassembler, Grid, Limits, Piece, Shapes};
//!
//! let mut shapes = Shapes::new(Grid::Cubes);
//! let cup = shapes.add(&[[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 2, 0], [0, 2, 0]], &[]);
//! let cube = shapes.add(&[[0, 0, 0]], &[]);
//! let pieces = [Piece { shape: cup, at: [0, 0, 0] }, Piece { shape: cube, at: [0, 1, 0] }];
//! let limits = Limits { memory: 1 << 20, go_on: &|| true };
//! let found = Disassembler::new(&shapes).disassemble(&pieces, limits)?.ok_or("locked")?;
//! assert_eq!(found.level(), "1");
//! assert_eq!((&found.moves()[0].pieces[..], found.moves()[0].out), (&[1][..], true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blocking;
mod contact;
mod grid;
mod groups;
mod limits;
mod plan;
mod search;
mod set;
mod shapes;
mod states;
mod verdict;

pub use grid::{Grid, Point};
pub use limits::{Halt, Limits, MOST_PIECES};
pub use plan::{Disassembly, Move};
pub use shapes::{Membership, Piece, Shapes};

use blocking::Blocking;
use contact::Contacts;

/// Judges one assembly after another, and is quickest where each is much like the last.
pub struct Disassembler<'a> {
    contacts: Contacts<'a>,
    few: Blocking<1>,
    many: Blocking<{ MOST_PIECES / 64 }>,
}

impl<'a> Disassembler<'a> {
    /// For pieces of these shapes.
    pub fn new(shapes: &'a Shapes) -> Self {
        let (few, many) = (Blocking::new(shapes.grid()), Blocking::new(shapes.grid()));
        Self { contacts: Contacts::new(shapes), few, many }
    }

    /// Whether the pieces, which must not overlap, come apart into single ones and declared groups.
    /// One piece alone does not.
    ///
    /// # Errors
    ///
    /// A limit was met.
    pub fn comes_apart(&mut self, pieces: &[Piece], limits: Limits<'_>) -> Result<bool, Halt> {
        let limits = self.admit(pieces, limits)?;
        match pieces.len() {
            0..=1 => Ok(false),
            2..=64 => verdict::comes_apart(&mut self.few, &mut self.contacts, pieces, limits),
            _ => verdict::comes_apart(&mut self.many, &mut self.contacts, pieces, limits),
        }
    }

    /// The moves that take them apart, with the fewest before each separation. They are the same
    /// under any limits.
    ///
    /// # Errors
    ///
    /// A limit was met.
    pub fn disassemble(
        &mut self,
        pieces: &[Piece],
        limits: Limits<'_>,
    ) -> Result<Option<Disassembly>, Halt> {
        if !self.comes_apart(pieces, limits)? {
            return Ok(None);
        }
        let limits = self.admit(pieces, limits)?;
        match pieces.len() {
            0..=64 => plan::shortest(self.few.clone(), &mut self.contacts, pieces, limits),
            _ => plan::shortest(self.many.clone(), &mut self.contacts, pieces, limits),
        }
        .map(Some)
    }

    /// Gives the table of contacts its share of the memory, and the search the rest.
    fn admit<'b>(&mut self, pieces: &[Piece], limits: Limits<'b>) -> Result<Limits<'b>, Halt> {
        if pieces.len() > MOST_PIECES {
            return Err(Halt::Pieces);
        } else if pieces.iter().flat_map(|piece| piece.at).any(|at| i16::try_from(at).is_err()) {
            return Err(Halt::Distance);
        }
        self.contacts.keep_to(limits.memory / 8);
        Ok(Limits { memory: limits.memory - limits.memory / 8, ..limits })
    }
}
