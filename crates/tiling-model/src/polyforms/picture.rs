//! Reads boards and shapes as they are written: a size or a picture, and pictures laid over it.

use std::collections::HashMap;

use puzzle_model::{Field, Line, ParseError, dimensions, lines};

use super::colours::{ANY, Colour};
use crate::board::{MOST_CELLS, places, volume};
use crate::lattice::{Lattice, Point, is_even, shifted};

const FORMS: &str = "a size such as \"6x10\" or \"3x4x5\", or a picture of `#` and `.`";
const STAGGERED: &str = "rows of `#` and `.` with a space between each two, and every other row \
                         moved over by one";
const STACKED: &str = "square layers of `#` and `.`, with an empty line between each two";
const POINTING: &str = "rows such as `^v^`, with `.` for no cell, and each `^` above a `v`";

/// A board or a shape, with its cells in reading order.
pub(super) struct Figure {
    lattice: Lattice,
    /// Where they are written.
    places: Vec<Point>,
    /// Whether each is a `+`.
    pub(super) is_optional: Vec<bool>,
    /// The shift that brings the places onto the lattice.
    phase: Point,
    /// The axis along which a box is one cell thick, which becomes that of the layers.
    thin: usize,
}

/// What a picture on this lattice looks like.
pub(super) fn forms(lattice: Lattice) -> &'static str {
    match lattice {
        Lattice::Hexagon => STAGGERED,
        Lattice::Triangle => POINTING,
        Lattice::Sphere => STACKED,
        _ => FORMS,
    }
}

pub(super) fn too_large(field: Field<'_>) -> ParseError {
    field.error("this is too large", format!("a box of at most {MOST_CELLS} cells around it"))
}

impl Figure {
    /// Only a board may have `+`, and only if it `may_lie_down` is a thin box made flat.
    pub(super) fn read(
        field: Field<'_>,
        lattice: Lattice,
        is_board: bool,
        may_lie_down: bool,
    ) -> Result<Self, ParseError> {
        let (places, is_optional) = Default::default();
        let mut figure = Self { lattice, places, is_optional, phase: [0; 3], thin: 2 };
        if field.text()?.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            figure.fill_box(field, may_lie_down)?;
        } else {
            figure.trace(field, is_board)?;
        }
        if figure.places.is_empty() {
            return Err(field.error("this has no cells", forms(lattice)));
        }
        Ok(figure)
    }

    fn fill_box(&mut self, field: Field<'_>, may_lie_down: bool) -> Result<(), ParseError> {
        if self.lattice != Lattice::Square {
            return Err(field.error("only a square grid has sizes", forms(self.lattice)));
        }
        let size = match dimensions(field.text()?).as_deref() {
            Some(&[rows, columns]) => [rows, columns, 1],
            Some(&[rows, columns, layers]) => [rows, columns, layers],
            _ => return Err(field.error("this is not a size", FORMS)),
        };
        self.is_optional = vec![false; volume(size).ok_or_else(|| too_large(field))?];
        self.places = places(size).collect();
        self.thin = size.iter().rposition(|&side| side == 1).filter(|_| may_lie_down).unwrap_or(2);
        Ok(())
    }

    fn trace(&mut self, field: Field<'_>, is_board: bool) -> Result<(), ParseError> {
        if field.text()?.bytes().filter(|byte| b"#+^v".contains(byte)).count() > MOST_CELLS {
            return Err(too_large(field));
        }
        let (lattice, mut phase) = (self.lattice, None);
        marks(field, lattice, |point, character, place| {
            let wants_even = match (lattice, character) {
                (Lattice::Square | Lattice::Sphere | Lattice::Triangle, '+') if is_board => None,
                (Lattice::Hexagon, '+') if is_board => Some(true),
                (Lattice::Square | Lattice::Sphere, '#') => None,
                (Lattice::Hexagon, '#') | (Lattice::Triangle, '^') => Some(true),
                (Lattice::Triangle, 'v') => Some(false),
                (Lattice::Square, '^' | 'v') => {
                    let expected = format!("`grid = \"triangle\"`, or {FORMS}");
                    return Err(place.error(format!("{place} has no meaning here"), expected));
                }
                _ => {
                    return Err(place.error(format!("{place} has no meaning here"), forms(lattice)));
                }
            };
            let needs_shift = wants_even.map(|even| even != is_even(point));
            if needs_shift.is_some_and(|own| own != *phase.get_or_insert(own)) {
                let cause =
                    format!("this {place} is off the grid of the {}s before it", lattice.name());
                return Err(place.error(cause, forms(lattice)));
            }
            self.places.push(point);
            self.is_optional.push(character == '+');
            Ok(())
        })?;
        // Where nothing says which way triangles point, the first points up.
        let first_is_odd =
            || lattice == Lattice::Triangle && self.places.first().is_some_and(|&at| !is_even(at));
        self.phase[1] = i32::from(phase.unwrap_or_else(first_is_odd));
        Ok(())
    }

    /// The cells on the lattice, as near to its origin as they can be.
    pub(super) fn points(&self) -> Vec<Point> {
        let mut points: Vec<_> = self.places.iter().map(|&at| shifted(at, self.phase)).collect();
        points.iter_mut().for_each(|point| point[self.thin..].rotate_left(1));
        let shift = self.lattice.to_corner(&points);
        points.into_iter().map(|point| shifted(point, shift)).collect()
    }

    /// What `meaning` makes of each character of a picture of the same layout, by cell.
    pub(super) fn overlay<T: Clone>(
        &self,
        field: Field<'_>,
        meaning: impl Fn(char, Line<'_>) -> Result<Option<T>, ParseError>,
    ) -> Result<Vec<Option<T>>, ParseError> {
        let cells: HashMap<Point, usize> = self.places.iter().copied().zip(0..).collect();
        let mut values = vec![None; cells.len()];
        marks(field, self.lattice, |point, character, place| {
            let Some(value) = meaning(character, place)? else { return Ok(()) };
            let cause = || format!("there is no cell where this {place} stands");
            let expected = "a picture that lines up with that of the cells";
            values[*cells.get(&point).ok_or_else(|| place.error(cause(), expected))?] = Some(value);
            Ok(())
        })?;
        Ok(values)
    }

    /// The colour of each cell, from the picture that `table` may have.
    pub(super) fn colours(&self, table: Field<'_>) -> Result<Vec<Colour>, ParseError> {
        let Some(field) = table.get("colours") else { return Ok(vec![ANY; self.places.len()]) };
        let colours = self.overlay(field, |character, place| match character {
            '#' | '+' => Ok(Some(ANY)),
            _ if character.is_alphanumeric() => Ok(Some(character.into())),
            _ => Err(place.error(format!("{place} is not a colour"), "a letter, a digit or `#`")),
        })?;
        let missing = colours.iter().position(Option::is_none).map(|cell| self.places[cell]);
        if let Some([row, ..]) = missing {
            let cause = format!("a cell in row {} has no colour", row + 1);
            return Err(field.error(cause, "a letter, a digit or `#` for each cell"));
        }
        Ok(colours.into_iter().flatten().collect())
    }
}

/// Shows `visit` each character of a picture but the dots, with its place in the picture and in the
/// text. Spaces count as columns only among hexagons and triangles.
fn marks(
    field: Field<'_>,
    lattice: Lattice,
    mut visit: impl FnMut(Point, char, Line<'_>) -> Result<(), ParseError>,
) -> Result<(), ParseError> {
    field.forbid_unicode_line_ends()?;
    let (text, padding) = (field.text()?, field.padding());
    let rows: Vec<Line<'_>> = lines(text).collect();
    let indent = rows.iter().filter_map(|&row| columns(text, &padding, row).next()).min();
    let layers = rows.chunk_by(|above, below| above.number() + 1 == below.number());
    let read = layers.zip(0..).try_for_each(|(rows, layer)| {
        if layer > 0 && lattice.is_staggered() {
            let cause =
                "an empty line starts another layer, and only squares and spheres have layers";
            return Err(rows[0].error(cause, "rows one below the other"));
        }
        for (&line, row) in rows.iter().zip(0..) {
            let characters = line.characters().zip(columns(text, &padding, line)).enumerate();
            for (nth, ((character, place), column)) in
                characters.filter(|(_, ((c, _), _))| *c != '.')
            {
                let column =
                    if lattice.is_staggered() { column - indent.unwrap_or(0) } else { nth };
                visit([row, column as i32, layer], character, place)?;
            }
        }
        let spaced = (!lattice.is_staggered()).then(|| spaced_row(text, &padding, rows));
        spaced.flatten().map_or(Ok(()), |line| {
            let cause = "the spaces in this picture could stand for places without a cell";
            Err(line.error(cause, "`.` for each such place, and rows that line up"))
        })
    });
    read.map_err(|error| field.locate(&error))
}

/// How many characters of its line come before each visible one, as the user typed them.
fn columns<'a>(text: &'a str, padding: &'a [usize], row: Line<'a>) -> impl Iterator<Item = usize> {
    let margin = text[..row.span().start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let padded = |end: usize| padding.partition_point(|&at| at < end);
    row.characters().scan((margin, 0), move |(from, column), (_, place)| {
        let to = place.span().start;
        *column += text[*from..to].chars().count() - (padded(to) - padded(*from));
        *from = to;
        Some(*column)
    })
}

/// Spaces are ignored, which is safe where all rows have them in the same places, or where dots
/// fill the picture out to a rectangle. Otherwise, this is the first row that is out of line.
fn spaced_row<'a>(text: &'a str, padding: &'a [usize], rows: &[Line<'a>]) -> Option<Line<'a>> {
    let columns = |row| columns(text, padding, row);
    let longest: Vec<usize> =
        columns(*rows.iter().max_by_key(|row| row.characters().count())?).collect();
    let is_rectangle = rows.iter().all(|row| row.characters().count() == longest.len());
    if is_rectangle && rows.iter().any(|row| row.text().contains('.')) {
        return None;
    }
    rows.iter().copied().find(|&row| columns(row).zip(&longest).any(|(own, &other)| own != other))
}
