//! Reads the `.xmpuzzle` files of BurrTools, once they are unpacked, and writes them.
//!
//! A file has shapes, and problems that each name some of them as pieces and one as the result.

mod grid;
mod voxels;
mod write;
mod xml;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use disassembly::Membership;
use puzzle_model::ParseError;
use voxels::Voxels;
pub(super) use write::write;
use xml::Element;

use super::colours::{Colour, Matching};
use super::design::{Demand, Design};
use super::kinds::{PieceInput, give_labels, merge, require_few};
use super::shape::{Moves, Shape, size};
use crate::board::{Board, Need};
use crate::lattice::Lattice;

const GRID: &str = "/puzzle/gridType";
const COLOUR: &str = "/puzzle/colors/color";
const SHAPE: &str = "/puzzle/shapes/voxel";
const PROBLEM: &str = "/puzzle/problems/problem";
const PIECE: &str = "/puzzle/problems/problem/shapes/shape";
const GROUP: &str = "/puzzle/problems/problem/shapes/shape/group";
const RESULT: &str = "/puzzle/problems/problem/result";
const PAIR: &str = "/puzzle/problems/problem/bitmap/pair";

pub(super) fn is_xml(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    text.starts_with("<?xml") || text.starts_with('<') && text.contains("<problems")
}

#[derive(Debug)]
pub(super) struct File {
    pub(super) lattice: Lattice,
    shapes: Vec<Element>,
    has_colours: bool,
    /// Each problem, followed by its parts.
    parts: Vec<Element>,
    /// Never empty.
    problems: Vec<Range<usize>>,
}

impl File {
    pub(super) fn parse(text: &str) -> Result<Self, ParseError> {
        let (shapes, has_colours, parts, problems) = Default::default();
        let mut file = Self { lattice: Lattice::Square, shapes, has_colours, parts, problems };
        for element in
            xml::elements(text, &[GRID, COLOUR, SHAPE, PROBLEM, PIECE, GROUP, RESULT, PAIR])?
        {
            match element.path {
                GRID => file.lattice = lattice(&element)?,
                COLOUR => file.has_colours = true,
                SHAPE => file.shapes.push(element),
                path => {
                    let next = file.parts.len();
                    file.problems.extend((path == PROBLEM).then_some(next..next));
                    file.problems.last_mut().into_iter().for_each(|problem| problem.end += 1);
                    file.parts.push(element);
                }
            }
        }
        if file.problems.is_empty() {
            let expected = "a file of BurrTools with a `<problem>`: its pieces and its result";
            return Err(ParseError::new(1, 0..0, "this XML holds no problem", expected));
        }
        Ok(file)
    }

    pub(super) fn names(&self) -> Vec<String> {
        let name = |parts: &Range<usize>| self.parts[parts.start].attribute("name");
        self.problems.iter().map(|parts| name(parts).unwrap_or_default().to_owned()).collect()
    }

    pub(super) fn problems(&self) -> usize {
        self.problems.len()
    }

    /// Only this problem must be sound: designers keep unfinished ones beside it.
    pub(super) fn design(&self, number: usize) -> Result<Design, ParseError> {
        let parts = &self.parts[self.problems[number].clone()];
        let (problem, of) = (&parts[0], |path| parts.iter().filter(move |part| part.path == path));
        let result = of(RESULT).next().and_then(|result| self.shape(result).ok());
        let (_, result) = result
            .ok_or_else(|| problem.error("this problem has no result", "a shape to be filled"))?;
        let (mut pieces, mut cells, mut has_range) = (Vec::new(), 0, false);
        for part in of(PIECE) {
            let (least, most) =
                match (part.number("count")?, part.number("min")?, part.number("max")?) {
                    (Some(count), ..) => (count, count),
                    (_, Some(least), Some(most)) if least <= most => (least, most),
                    (_, Some(_), Some(_)) => {
                        return Err(part.error("`min` is above `max`", "a range"));
                    }
                    _ => (1, 1),
                };
            let piece = self.piece(part, least, most)?;
            (cells, has_range) = (cells + piece.shape.points().len(), has_range || least < most);
            pieces.push(piece);
            require_few(pieces.len(), cells).map_err(|(cause, limit)| part.error(cause, limit))?;
        }
        if pieces.is_empty() {
            return Err(problem.error("this problem has no pieces", "at least one"));
        }
        // Where the pieces fix the number of holes, BurrTools ignores its limit too.
        let most_holes = problem.number("maxHoles")?.filter(|_| has_range);
        let (board, demands) =
            board(self.lattice, &Voxels::read(result, self.lattice)?, most_holes);

        give_labels(&mut pieces, true);
        let (mut kinds, kind_of) = merge(pieces, &Moves::Real.motions(self.lattice, false), true);
        let with_groups = parts.chunk_by(|_, next| next.path == GROUP);
        for (part, kind) in with_groups.filter(|part| part[0].path == PIECE).zip(kind_of) {
            let Some(kind) = kind.map(|kind| kind as usize) else { continue };
            kinds[kind].groups = groups(part, kind, kinds[kind].most())?;
        }
        let mut design = Design::new(board, demands, kinds, Moves::Real, result.error("", ""))?;
        let colour =
            |pair: &Element, key| pair.require(key).map(|n| (n as Colour).saturating_add(1));
        let pairs = of(PAIR).map(|pair| Ok([colour(pair, "piece")?, colour(pair, "result")?]));
        design.matching = Matching::Pairs(pairs.collect::<Result<BTreeSet<_>, ParseError>>()?);
        design.is_burr = true;
        Ok(design)
    }

    /// The shape that an element refers to, with its number.
    fn shape(&self, part: &Element) -> Result<(usize, &Element), ParseError> {
        let id = part.require("id")?;
        let expected = || format!("one of the {} shapes, from 0", self.shapes.len());
        let shape = self.shapes.get(id).map(|shape| (id, shape));
        shape.ok_or_else(|| part.error(format!("there is no shape {id}"), expected()))
    }

    fn piece(&self, part: &Element, least: usize, most: usize) -> Result<PieceInput, ParseError> {
        let (id, element) = self.shape(part)?;
        let Voxels { points, colours, is_variable } = Voxels::read(element, self.lattice)?;
        if is_variable.contains(&true) {
            return Err(element.error("this piece has variable voxels", "them only in the result"));
        }
        let name = element.attribute("name").map_or_else(|| format!("S{}", id + 1), str::to_owned);
        let shape = match self.has_colours {
            true => Shape::new(self.lattice, points, &colours),
            false => Shape::plain(self.lattice, points),
        };
        let mut piece = PieceInput::new(Some(name), shape, Some(least), most);
        // In BurrTools only the copies of one shape are interchangeable.
        piece.is_distinct = true;
        Ok(piece)
    }
}

/// Those of a piece: one for all its copies, or else each of the elements in it for so many.
fn groups(part: &[Element], kind: usize, copies: usize) -> Result<Vec<Membership>, ParseError> {
    let mut counts = BTreeMap::new();
    if let Some(group) = part[0].number("group")?.filter(|&group| group > 0) {
        counts.insert(group, copies);
    } else {
        for element in &part[1..] {
            let count = counts.entry(element.require("group")?).or_insert(0);
            *count = element.require("count")?.saturating_add(*count);
        }
    }
    counts.retain(|&group, &mut count| group > 0 && count > 0);
    let most = |count| (count < copies).then_some(count);
    Ok(counts
        .into_iter()
        .map(|(group, count)| Membership { group, kind, most: most(count) })
        .collect())
}

fn lattice(grid: &Element) -> Result<Lattice, ParseError> {
    let number = grid.require("type")?;
    let unknown =
        || grid.error(format!("this puzzle is on the grid of type {number}"), "a type from 0 to 4");
    grid::GRIDS.get(number).copied().ok_or_else(unknown)
}

fn board(lattice: Lattice, result: &Voxels, most_holes: Option<usize>) -> (Board, Vec<Demand>) {
    let mut board = Board::on(lattice, size(&result.points), result.points.iter().copied());
    let mut demands = vec![Demand::default(); result.points.len()];
    for (nth, &point) in result.points.iter().enumerate() {
        let Some(cell) = board.cell_at(point) else { continue };
        (demands[cell].colour, demands[cell].is_variable) =
            (result.colours[nth], result.is_variable[nth]);
        if result.is_variable[nth] && most_holes != Some(0) {
            board.set_need(cell, Need::Optional);
        }
    }
    board.set_gaps(0, board.number_of(Need::Optional).min(most_holes.unwrap_or(usize::MAX)));
    (board, demands)
}
