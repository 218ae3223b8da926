//! The shapes of a BurrTools file: a box, and a character for each of its places.

use puzzle_model::{ParseError, quoted};

use super::grid;
use super::xml::Element;
use crate::board::{self, MOST_CELLS, places};
use crate::lattice::{Lattice, Point};
use crate::polyforms::colours::{ANY, Colour};
use crate::polyforms::shape::{self, at_origin};

const CHARACTERS: &str = "`#`, `+` or `_` for each place, and a colour's number after `#` or `+`";

/// The places of a shape that are not empty.
#[derive(Default)]
pub(super) struct Voxels {
    pub(super) points: Vec<Point>,
    pub(super) colours: Vec<Colour>,
    pub(super) is_variable: Vec<bool>,
}

impl Voxels {
    pub(super) fn read(element: &Element, lattice: Lattice) -> Result<Self, ParseError> {
        if element.number("type")?.is_some_and(|encoding| encoding != 0) {
            return Err(element.error("this shape is in an unknown encoding", "`type=\"0\"`"));
        }
        let size = [element.require("y")?, element.require("x")?, element.require("z")?];
        let too_large = || {
            element.error("this shape is too large", format!("a box of at most {MOST_CELLS} cells"))
        };
        let volume = board::volume(size).ok_or_else(too_large)?;
        // A box without places may still have a side of any length.
        let mut places = places(if volume == 0 { [0; 3] } else { size });
        let wrong_length =
            || element.error("this shape does not fill its box", format!("{volume} places"));
        let (mut voxels, mut is_in_voxel) = (Self::default(), false);
        for character in element.text.chars().filter(|c| !c.is_whitespace()) {
            match (character, character.to_digit(10), voxels.colours.last_mut()) {
                ('#' | '+' | '_', ..) => {
                    let [y, x, z] = places.next().ok_or_else(wrong_length)?;
                    is_in_voxel = character != '_';
                    if is_in_voxel {
                        voxels.points.push(grid::point(lattice, [x, y, z]).ok_or_else(|| {
                            let cause = format!("this grid has no cell at x {x}, y {y}, z {z}");
                            element.error(cause, "`_` there")
                        })?);
                        voxels.colours.push(ANY);
                        voxels.is_variable.push(character == '+');
                    }
                }
                (_, Some(digit), Some(colour)) if is_in_voxel => {
                    *colour = colour.saturating_mul(10).saturating_add(digit);
                }
                (_, Some(_), _) => {}
                _ => {
                    let cause =
                        format!("{} has no meaning in a shape", quoted(&character.to_string()));
                    return Err(element.error(cause, CHARACTERS));
                }
            }
        }
        if voxels.points.is_empty() {
            return Err(element.error("this shape has no cells", CHARACTERS));
        } else if places.next().is_some() {
            return Err(wrong_length());
        }
        let points = at_origin(lattice, voxels.points);
        // The box is another among spheres, whose rows slant.
        board::volume(shape::size(&points)).ok_or_else(too_large)?;
        Ok(Self { points, ..voxels })
    }
}
