//! The moves that take an assembly apart, and its level.

use crate::blocking::Blocking;
use crate::contact::{Contacts, Reach};
use crate::grid::Point;
use crate::groups::Groups;
use crate::limits::{Halt, Limits};
use crate::search::Search;
use crate::set::Set;
use crate::shapes::Piece;
use crate::states::State;

/// One slide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// By their places in the assembly, ascending.
    pub pieces: Vec<usize>,
    /// How far they go. If they go out, this is one step in their direction.
    pub by: Point,
    /// Whether they leave the rest of their part for good.
    pub out: bool,
}

/// How an assembly comes apart.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Disassembly {
    moves: Vec<Move>,
    /// The tree of separations in preorder: for each its moves, and the place of the one above it.
    separations: Vec<(usize, usize)>,
}

impl Disassembly {
    /// In order. After a separation, the part that stays is finished before the one that left.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The number of moves to each separation, such as `98.2.4.2`. Parts whose pieces all come off
    /// in one move each are left out.
    pub fn level(&self) -> String {
        let mut is_shown = Vec::from_iter(self.separations.iter().map(|&(moves, _)| moves > 1));
        for (place, &(_, above)) in self.separations.iter().enumerate().rev() {
            is_shown[above] |= is_shown[place] || place == 0;
        }
        let shown = self.separations.iter().zip(is_shown).filter(|&(_, is_shown)| is_shown);
        Vec::from_iter(shown.map(|((moves, _), _)| moves.to_string())).join(".")
    }
}

/// For an assembly that comes apart, whose graphs these are.
pub(crate) fn shortest<const W: usize>(
    mut blocking: Blocking<W>,
    contacts: &mut Contacts<'_>,
    pieces: &[Piece],
    limits: Limits<'_>,
) -> Result<Disassembly, Halt> {
    let (shapes, all) = (contacts.shapes, Set::below(pieces.len()));
    let weight = |set: Set<W>| set.iter().map(|n| shapes.all[pieces[n].shape].cells).sum::<usize>();
    let (mut found, mut open) = (Disassembly::default(), vec![(all, 0)]);
    while let Some((part, above)) = open.pop() {
        (limits.go_on)().then_some(()).ok_or(Halt::Stopped)?;
        if part != all && (Groups { shapes, pieces }).is_leaf(part) {
            continue;
        }
        let Some(way) = Search::new(&mut blocking, contacts, part, limits).shortest_way()? else {
            continue;
        };
        let Some((leaving, direction)) = smallest_separation(&blocking, part) else { continue };
        // As a hand would do it: the cage stays, and the light pieces move.
        let lighter = |(set, by): (Set<W>, Point)| match weight(set) > weight(part - set) {
            true => (part - set, by.map(|by| -by)),
            false => (set, by),
        };
        let slides =
            way.windows(2).map(|pair| (lighter(difference(part, &pair[0], &pair[1])), false));
        let (leaving, by) = lighter((leaving, blocking.step(direction)));
        for ((set, by), out) in slides.chain([((leaving, by), true)]) {
            found.moves.push(Move { pieces: set.iter().collect(), by, out });
        }
        open.extend([leaving, part - leaving].map(|half| (half, found.separations.len())));
        found.separations.push((way.len(), above));
    }
    Ok(found)
}

/// The pieces that move from one state to the next, and how far.
fn difference<const W: usize>(part: Set<W>, from: &State, to: &State) -> (Set<W>, Point) {
    let (mut moving, mut by) = (Set::EMPTY, [0; 3]);
    for (piece, (from, to)) in part.iter().zip(from.iter().zip(to)).filter(|(_, (a, b))| a != b) {
        moving.toggle(piece);
        by = std::array::from_fn(|axis| i32::from(to[axis]) - i32::from(from[axis]));
    }
    (moving, by)
}

fn smallest_separation<const W: usize>(
    blocking: &Blocking<W>,
    part: Set<W>,
) -> Option<(Set<W>, usize)> {
    // The last axis comes first: a piece that can be lifted off is.
    let directions = || (0..blocking.axes()).rev().flat_map(|axis| [2 * axis, 2 * axis + 1]);
    let tries = || directions().flat_map(|direction| part.iter().map(move |n| (n, direction)));
    let is_free =
        |&(n, way): &(usize, usize)| (blocking.blockers(n, way, Reach::Ever) & part).is_empty();
    let single = tries().find(is_free).map(|(piece, direction)| (Set::of(piece), direction));
    single.or_else(|| {
        let sets = tries().map(|(n, way)| (blocking.pushed(n, way, Reach::Ever, part), way));
        sets.filter(|&(set, _)| set != part).min_by_key(|(set, _)| set.len())
    })
}
