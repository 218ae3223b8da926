//! Reads a tiling's TOML.

use puzzle_model::kit::{Document, Field, dimensions};
use puzzle_model::{InputError, Line, lines};

use super::kinds::{PieceInput, are_own_mirror_image, merge};
use super::sets::Set;
use super::shape::{Moves, Shape};
use super::{Tiling, encode};
use crate::board::{Board, MOST_CELLS, Point, places, volume};

const MOST_PIECES: usize = 10_000;
const MOST_PIECE_CELLS: usize = 100_000;
const MOVES: [(&str, Moves); 4] = [
    ("flip", Moves::Flip),
    ("real", Moves::Real),
    ("rotate", Moves::Rotate),
    ("fixed", Moves::Fixed),
];
const FORMS: &str = "a size such as \"6x10\" or \"3x4x5\", or a picture of `#` and `.`";

pub(super) fn tiling(text: &str) -> Result<Tiling, InputError> {
    let document = Document::new(text, &["board", "set", "moves", "piece"]);
    let mut warnings = document.warnings().to_vec();
    document.read(|root| {
        let stated = root.get("moves");
        let moves = stated.map(|moves| moves.choice(&MOVES)).transpose()?;
        let (set, mut pieces) = (root.get("set"), Vec::new());
        let named = set.map(|set| set.choice(&Set::NAMES)).transpose()?;
        let moves = moves.or(named.map(Set::usual_moves)).unwrap_or(Moves::Flip);
        for (letter, shape) in named.map(Set::pieces).unwrap_or_default() {
            pieces.push(PieceInput { name: letter.map(String::from), shape, count: 1 });
        }
        let is_mirrored =
            |piece: &PieceInput| moves == Moves::Flip && piece.count > 0 && piece.shape.is_chiral();
        let mut mirrored = set.filter(|_| pieces.iter().any(is_mirrored));
        let mut cells = 0;
        for field in root.get("piece").map(Field::list).unwrap_or_default() {
            let piece = piece(field, moves)?;
            cells += piece.shape.points().len();
            if pieces.len() == MOST_PIECES || cells > MOST_PIECE_CELLS {
                let limit =
                    format!("at most {MOST_PIECES} shapes, of {MOST_PIECE_CELLS} cells in all");
                return Err(field.error("the pieces are too many or too large", limit));
            }
            mirrored = mirrored.or_else(|| field.get("shape").filter(|_| is_mirrored(&piece)));
            pieces.push(piece);
        }
        let field = root.require("board", FORMS)?;
        let shape = shape(field, moves)?;
        let size = shape.size();
        if volume(size).is_none() {
            return Err(too_large(field));
        } else if pieces.is_empty() {
            return Err(
                root.error("there are no pieces", "a `set`, or a `[[piece]]` with a `shape`")
            );
        }
        let board = Board::new(size, shape.points().iter().copied());
        if moves == Moves::Fixed || moves == Moves::Rotate && board.is_flat() {
            let cause = "these moves leave each piece of the set in one arbitrary hand";
            warnings
                .extend(set.map(|set| set.error(cause, "a `[[piece]]` for each, if that matters")));
        }
        if let Some(piece) = mirrored.filter(|_| !board.size().contains(&1)) {
            let cause = "a solid piece is also used as its mirror image, which no real one can be";
            let expected = "`moves = \"real\"`, for solutions that can be built";
            warnings.push(stated.unwrap_or(piece).error(cause, expected));
        }
        let motions = moves.motions(board.is_flat());
        let kinds = merge(pieces, &motions);
        let symmetries = match moves {
            Moves::Real if are_own_mirror_image(&kinds, &motions) => Moves::Flip.motions(false),
            _ => motions.clone(),
        };
        let has_moves_of_set = stated.is_none() && moves != Moves::Flip;
        let cover = encode::cover(board, &kinds, &motions)
            .map_err(|cause| field.error(cause, "a smaller board, or fewer or smaller pieces"))?;
        Ok(Tiling { cover, kinds, motions, symmetries, has_moves_of_set, warnings })
    })
}

fn too_large(field: Field<'_>) -> InputError {
    field.error("this is too large", format!("a box of at most {MOST_CELLS} cells around it"))
}

fn piece(field: Field<'_>, moves: Moves) -> Result<PieceInput, InputError> {
    field.allow(&["name", "shape", "count"])?;
    let count = field.get("count").map_or(Ok(1), |count| {
        let any = || count.choice(&[("any", usize::MAX)]).ok();
        let expected = "a whole number from 0, or \"any\"";
        count.number().or_else(any).ok_or_else(|| count.error("this is not a count", expected))
    })?;
    let name = field.get("name").map(Field::text).transpose()?.map(str::to_owned);
    Ok(PieceInput { name, shape: shape(field.require("shape", FORMS)?, moves)?, count })
}

fn shape(field: Field<'_>, moves: Moves) -> Result<Shape, InputError> {
    let text = field.text()?;
    let points = if text.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
        let mut size = sides(text).ok_or_else(|| field.error("this is not a size", FORMS))?;
        // A box that is one cell thick is a flat board, whichever way it is written.
        if let Some(thin) =
            size.iter().rposition(|&side| side == 1).filter(|_| moves != Moves::Fixed)
        {
            size[thin..].rotate_left(1);
        }
        volume(size).ok_or_else(|| too_large(field))?;
        places(size).collect()
    } else if text.bytes().filter(|&byte| byte == b'#').count() > MOST_CELLS {
        return Err(too_large(field));
    } else {
        field.forbid_unicode_line_ends()?;
        picture(text).map_err(|error| field.locate(&error))?
    };
    if points.is_empty() {
        return Err(field.error("this has no cells", FORMS));
    }
    Ok(Shape::new(points))
}

fn sides(text: &str) -> Option<[usize; 3]> {
    match *dimensions(text)? {
        [rows, columns] => Some([rows, columns, 1]),
        [rows, columns, layers] => Some([rows, columns, layers]),
        _ => None,
    }
}

fn picture(text: &str) -> Result<Vec<Point>, InputError> {
    let rows: Vec<Line<'_>> = lines(text).collect();
    let mut points = Vec::new();
    for (layer, rows) in
        rows.chunk_by(|above, below| above.number() + 1 == below.number()).enumerate()
    {
        for (row, line) in rows.iter().enumerate() {
            for (column, (character, place)) in line.characters().enumerate() {
                match character {
                    '#' => points.push([row, column, layer].map(|at| at as i32)),
                    '.' => {}
                    _ => return Err(place.error(format!("{place} has no meaning here"), FORMS)),
                }
            }
        }
        if let Some(line) = spaced_row(text, rows) {
            let cause = "the spaces in this picture could stand for places without a cell";
            return Err(line.error(cause, "`.` for each such place, and rows that line up"));
        }
    }
    Ok(points)
}

/// Spaces are ignored, which is safe where all rows have them in the same places, or where dots
/// fill the picture out to a rectangle. Otherwise, this is the first row that is out of line.
fn spaced_row<'a>(text: &str, rows: &[Line<'a>]) -> Option<Line<'a>> {
    let columns = |row: Line<'a>| {
        let margin = text[..row.span().start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        row.characters().map(move |(_, place)| place.span().start - margin)
    };
    let longest: Vec<usize> =
        columns(*rows.iter().max_by_key(|row| row.characters().count())?).collect();
    let is_rectangle = rows.iter().all(|row| row.characters().count() == longest.len());
    if is_rectangle && rows.iter().any(|row| row.text().contains('.')) {
        return None;
    }
    rows.iter().copied().find(|&row| columns(row).zip(&longest).any(|(own, &other)| own != other))
}
