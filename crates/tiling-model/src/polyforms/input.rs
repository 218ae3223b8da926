//! Reads a tiling's TOML.

use puzzle_model::{Document, Field, ParseError, plural};

use super::design::{Demand, Design};
use super::kinds::{PieceInput, give_labels, merge};
use super::leave::{self, Group};
use super::picture::{Figure, forms, too_large};
use super::pieces_input::{self, Terms};
use super::sets::Set;
use super::shape::{Moves, size};
use crate::board::{Board, Need, volume};
use crate::lattice::Lattice;

const KEYS: &[&str] = &[
    "board", "set", "moves", "piece", "grid", "empty", "given", "colours", "labels", "leave",
    "count", "without",
];
const MOVES: [(&str, Moves); 4] = [
    ("flip", Moves::Flip),
    ("real", Moves::Real),
    ("rotate", Moves::Rotate),
    ("fixed", Moves::Fixed),
];

pub(super) fn design(text: &str, heeds_costs: bool) -> Result<(Design, Vec<Group>), ParseError> {
    let document = Document::new(text, KEYS);
    document.read(|root| {
        let grid = root.get("grid").map(|grid| grid.choice(&Lattice::NAMES));
        let lattice = grid.unwrap_or(Ok(Lattice::Square))?;
        let stated = root.get("moves").map(|moves| moves.choice(&MOVES)).transpose()?;
        let sets = pieces_input::sets(root.get("set"), lattice)?;
        let moves = stated.unwrap_or(Moves::Real);
        let field = root.require("board", forms(lattice))?;
        let figure = Figure::read(field, lattice, true, moves != Moves::Fixed)?;
        let points = figure.points();
        if volume(size(&points)).is_none() {
            return Err(too_large(field));
        }
        let mut board = Board::on(lattice, size(&points), points.iter().copied());
        let terms = Terms { lattice, moves, board: board.size(), heeds_costs };
        let mut pieces = pieces_input::pieces(root, &sets, terms)?;
        if pieces.is_empty() {
            let expected = "a `set`, or a `[[piece]]` with a `shape`";
            return Err(root.error("there are no pieces", expected));
        }
        // The cells in reading order, which is that of all that is laid over the board.
        let cells: Vec<_> = points.iter().filter_map(|&point| board.cell_at(point)).collect();
        gaps(root.get("empty"), &figure, &cells, &mut board)?;
        let revision = revision(stated, &sets, &pieces, &board);

        give_labels(&mut pieces, board.has_gaps() || root.get("leave").is_some());
        let given = root.get("given").map(|field| given(field, &figure, lattice, &pieces));
        let given = given.transpose()?.unwrap_or_default();
        given.iter().flatten().for_each(|&piece| pieces[piece].is_distinct = true);
        let motions = moves.motions(lattice, board.is_flat());
        let (kinds, kind_of) = merge(pieces, &motions, board.has_gaps());
        let mut demands = vec![Demand::default(); cells.len()];
        for (nth, colour) in figure.colours(root)?.into_iter().enumerate() {
            let given = given.get(nth).and_then(|&piece| kind_of[piece?]);
            demands[cells[nth]] = Demand { colour, given, is_variable: false };
            if given.is_some() {
                board.set_need(cells[nth], Need::Covered);
            }
        }
        let labels = root.get("labels").map(|field| leave::labels(field, &cells));
        let labels = labels.transpose()?.unwrap_or_default();
        let groups = root.get("leave").map(|field| leave::groups(field, &labels));

        let mut design = Design::new(board, demands, kinds, moves, field.error("", ""))?;
        (design.labels, design.revision) = (labels, revision);
        design.warnings = document.warnings().to_vec();
        Ok((design, groups.transpose()?.unwrap_or_default()))
    })
}

/// Tells the board which cells may stay empty, and how many.
fn gaps(
    empty: Option<Field<'_>>,
    figure: &Figure,
    cells: &[usize],
    board: &mut Board,
) -> Result<(), ParseError> {
    let marked = figure.is_optional.iter().filter(|&&is_optional| is_optional).count();
    let optional = if marked == 0 && empty.is_some() { cells.len() } else { marked };
    let (least, most) = match empty.map(|field| (field, field.number())) {
        None => (0, optional),
        Some((_, Some(number))) if number <= optional => (number, number),
        Some((field, None)) if field.choice(&[("any", ())]).is_ok() => (0, optional),
        Some((field, _)) => {
            let cause =
                format!("only {} can stay empty, and not this many", plural(optional, "cell"));
            let cause = field.number().map_or("this is not a number of cells".into(), |_| cause);
            return Err(field.error(cause, format!("0 to {optional}, or \"any\"")));
        }
    };
    board.set_gaps(least, most);
    for (&cell, &is_marked) in cells.iter().zip(&figure.is_optional) {
        if most > 0 && (is_marked || marked == 0) {
            board.set_need(cell, Need::Optional);
        }
    }
    Ok(())
}

/// The piece that must cover each cell, if any.
fn given(
    field: Field<'_>,
    figure: &Figure,
    lattice: Lattice,
    pieces: &[PieceInput],
) -> Result<Vec<Option<usize>>, ParseError> {
    // So that a copy of the board's picture can be filled in.
    let free = if lattice == Lattice::Triangle { "+^v" } else { "+#" };
    figure.overlay(field, |character, place| {
        match pieces.iter().position(|piece| piece.label == place.text() && piece.most > 0) {
            None if !free.contains(character) => Err(place.error(
                format!("there is no piece {place}"),
                "the one-letter name of a piece, or `.` for any",
            )),
            piece => Ok(piece),
        }
    })
}

/// See [`Puzzle::revision`](puzzle_model::Puzzle::revision). Release 1 mirrored every piece by
/// default. Release 2 did so unless a set was solid, and held one hand of each piece of a set.
fn revision(stated: Option<Moves>, sets: &[Set], pieces: &[PieceInput], board: &Board) -> usize {
    let has_chiral_piece = || pieces.iter().any(|piece| piece.shape.is_chiral());
    match stated {
        Some(Moves::Fixed) if !sets.is_empty() => 2,
        Some(Moves::Rotate) if !sets.is_empty() && board.is_flat() => 2,
        None if sets == [Set::Soma] => 1,
        None if !sets.iter().any(|set| set.is_solid()) && has_chiral_piece() => 2,
        _ => 0,
    }
}
