//! Which pieces block which, in each direction: Wilson's directional blocking graphs.
//!
//! A set can slide if no edge leaves it. So nothing can where a graph is strongly connected.

use crate::contact::{Contact, Contacts, Reach, bit};
use crate::grid::{Grid, MOST_AXES, Point};
use crate::set::Set;
use crate::shapes::Piece;

/// The graphs of one state. They are brought to the next by looking only at the pairs that differ.
#[derive(Clone)]
pub(crate) struct Blocking<const W: usize> {
    steps: &'static [Point],
    pieces: Vec<Piece>,
    /// Row by row, for the pairs whose first piece is the lesser.
    contacts: Vec<Contact>,
    /// For each piece and each bit of a contact, the pieces that it has this contact with.
    edges: Vec<[Set<W>; 4 * MOST_AXES]>,
}

/// Pieces that block each other in a circle, and so move as one along an axis.
#[derive(Clone, Copy)]
pub(crate) struct Component<const W: usize> {
    pub pieces: Set<W>,
    /// With all that they push, forwards and backwards.
    pub pushed: [Set<W>; 2],
}

impl<const W: usize> Blocking<W> {
    pub fn new(grid: Grid) -> Self {
        Self { steps: grid.steps(), pieces: Vec::new(), contacts: Vec::new(), edges: Vec::new() }
    }

    pub fn axes(&self) -> usize {
        self.steps.len()
    }

    pub fn step(&self, direction: usize) -> Point {
        self.steps[direction / 2].map(|by| if direction % 2 == 1 { -by } else { by })
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Takes another assembly.
    pub fn assemble(&mut self, pieces: &[Piece], contacts: &mut Contacts<'_>) {
        let all = Set::<W>::below(pieces.len());
        let mut changed = all;
        if pieces.len() == self.pieces.len() {
            all.iter().filter(|&n| pieces[n] == self.pieces[n]).for_each(|n| changed.toggle(n));
        } else {
            self.contacts = vec![0; pieces.len() * pieces.len()];
            self.edges = vec![[Set::EMPTY; 4 * MOST_AXES]; pieces.len()];
        }
        pieces.clone_into(&mut self.pieces);
        let mut others = all;
        for piece in changed.iter() {
            others.toggle(piece);
            others.iter().for_each(|other| self.update(piece, other, contacts));
        }
    }

    /// Moves the pieces of a part to these places. Its edges to other parts lose their meaning.
    pub fn shift(
        &mut self,
        part: Set<W>,
        place: impl Fn(usize) -> Point,
        contacts: &mut Contacts<'_>,
    ) {
        // Pieces that went the same way keep their contacts.
        let (mut left, mut done) = (part, Set::<W>::EMPTY);
        let by = |pieces: &[Piece], n: usize| -> Point {
            let to = place(n);
            std::array::from_fn(|axis| to[axis] - pieces[n].at[axis])
        };
        while let Some(first) = left.first() {
            let (common, mut alike) = (by(&self.pieces, first), Set::<W>::EMPTY);
            left.iter().filter(|&n| by(&self.pieces, n) == common).for_each(|n| alike.toggle(n));
            for piece in alike.iter() {
                self.pieces[piece].at = place(piece);
                done.iter().for_each(|other| self.update(piece, other, contacts));
            }
            (left, done) = (left - alike, done | alike);
        }
    }

    #[inline]
    fn update(&mut self, one: usize, other: usize, contacts: &mut Contacts<'_>) {
        let (first, second) = (one.min(other), one.max(other));
        let contact = contacts.between(&self.pieces[first], &self.pieces[second]);
        let known = &mut self.contacts[first * self.pieces.len() + second];
        let mut changes = std::mem::replace(known, contact) ^ contact;
        while changes != 0 {
            let bit = changes.trailing_zeros() as usize;
            self.edges[first][bit].toggle(second);
            self.edges[second][bit ^ 1].toggle(first);
            changes &= changes - 1;
        }
    }

    /// The pieces that one would hit.
    pub fn blockers(&self, piece: usize, direction: usize, reach: Reach) -> Set<W> {
        self.edges[piece][bit(direction, reach)]
    }

    /// A piece with all of a part that it pushes.
    pub fn pushed(&self, piece: usize, direction: usize, reach: Reach, part: Set<W>) -> Set<W> {
        let mut open = self.blockers(piece, direction, reach) & part;
        let mut pushed = Set::of(piece) | open;
        while pushed != part
            && let Some(next) = open.pop()
        {
            let more = (self.blockers(next, direction, reach) & part) - pushed;
            (pushed, open) = (pushed | more, open | more);
        }
        pushed
    }

    /// The strongly connected components of a part, for one step along an axis.
    pub fn components(&self, axis: usize, part: Set<W>) -> impl Iterator<Item = Component<W>> {
        let mut left = part;
        std::iter::from_fn(move || {
            let piece = left.first()?;
            let pushed = [0, 1].map(|way| self.pushed(piece, 2 * axis + way, Reach::Step, part));
            let pieces = pushed[0] & pushed[1];
            left = left - pieces;
            Some(Component { pieces, pushed })
        })
    }

    /// Some of a part that can slide off the rest for ever, and in which direction.
    pub fn separation(&self, part: Set<W>) -> Option<(Set<W>, usize)> {
        let piece = part.first()?;
        (0..2 * self.axes())
            .map(|direction| (self.pushed(piece, direction, Reach::Ever, part), direction))
            .find(|&(leaving, _)| leaving != part)
    }
}
