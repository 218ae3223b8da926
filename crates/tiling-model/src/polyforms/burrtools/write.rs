//! A tiling as a file of BurrTools, with one problem.

use std::collections::HashMap;
use std::fmt::Write;

use exact_cover::ItemId;
use quick_xml::escape::escape;

use super::grid::{self, GRIDS};
use crate::board::{self, Need, places};
use crate::cover::Cover;
use crate::lattice::{Lattice, Point};
use crate::polyforms::colours::{ANY, Colour};
use crate::polyforms::design::Design;
use crate::polyforms::patterns::Patterns;
use crate::polyforms::shape::{Moves, size};

const MOST_COLOURS: usize = 63;

/// A colour of the file. Given pieces are told by colours too, so it can be for one kind.
type Shade = (Colour, Option<u32>);
/// A cell, with its character and its shade.
type Voxel = (Point, char, Shade);

/// Fails with what BurrTools cannot state.
pub(in crate::polyforms) fn write(design: &Design, cover: &Cover) -> Result<String, String> {
    require_real_moves(design)?;
    design.kinds.first().ok_or("a puzzle with no pieces")?;
    let lattice = cover.board.lattice();
    let supply = supply(design, cover);
    let holes = most_holes(design, cover, &supply)?.map(|most| format!(r#" maxHoles="{most}""#));
    let result = result(design, cover)?;
    let pieces = Vec::from_iter((0..design.kinds.len()).map(|kind| piece(design, kind)));
    let shades = |voxels: &[Voxel]| {
        let mut shades =
            Vec::from_iter(voxels.iter().map(|voxel| voxel.2).filter(|&own| own != (ANY, None)));
        shades.sort_unstable();
        shades.dedup();
        shades
    };
    let (of_pieces, of_result) = (shades(&pieces.concat()), shades(&result));
    let palette = shades(&[pieces.concat(), result.clone()].concat());
    if palette.len() > MOST_COLOURS {
        return Err(format!("more than {MOST_COLOURS} colours and given pieces"));
    }

    let on = if lattice == Lattice::Hexagon { Lattice::Triangle } else { lattice };
    let grid = GRIDS.iter().position(|&own| own == on).unwrap_or(0);
    let mut xml = format!(
        "<?xml version=\"1.0\"?>\n<puzzle version=\"2\">\n <gridType type=\"{grid}\"/>\n <colors>\n"
    );
    for &(colour, _) in &palette {
        let [red, green, blue] = design.matching.paint(colour).channels();
        _ = writeln!(xml, r#"  <color red="{red}" green="{green}" blue="{blue}"/>"#);
    }
    xml += " </colors>\n <shapes>\n";
    let names = ["Result"].into_iter().chain(design.kinds.iter().map(|kind| kind.name()));
    for (name, voxels) in names.zip([&result].into_iter().chain(&pieces)) {
        let voxels = if lattice == Lattice::Hexagon { &in_triangles(voxels) } else { voxels };
        xml += &shape(on, name, voxels, &palette)?;
    }
    _ = writeln!(
        xml,
        " </shapes>\n <problems>\n  <problem state=\"0\"{}>\n   <shapes>",
        holes.unwrap_or_default()
    );
    for ((kind, (least, most)), id) in design.kinds.iter().zip(supply).zip(1..) {
        _ = match least == most {
            true => write!(xml, r#"    <shape id="{id}" count="{most}">"#),
            false => write!(xml, r#"    <shape id="{id}" min="{least}" max="{most}">"#),
        };
        for own in &kind.groups {
            _ = write!(
                xml,
                r#"<group group="{}" count="{}"/>"#,
                own.group,
                own.most.unwrap_or(most)
            );
        }
        xml += "</shape>\n";
    }
    xml += "   </shapes>\n   <result id=\"0\"/>\n   <bitmap>\n";
    let numbered = |some: &[Shade]| {
        Vec::from_iter(palette.iter().copied().enumerate().filter(|(_, own)| some.contains(own)))
    };
    for (piece, (own, kind)) in numbered(&of_pieces) {
        for (result, (wanted, given)) in numbered(&of_result) {
            if design.matching.allows(own, wanted) && (given.is_none() || given == kind) {
                _ = writeln!(xml, r#"    <pair piece="{piece}" result="{result}"/>"#);
            }
        }
    }
    Ok(xml + "   </bitmap>\n  </problem>\n </problems>\n <comment/>\n</puzzle>\n")
}

fn require_real_moves(Design { board, kinds, patterns, moves, .. }: &Design) -> Result<(), String> {
    if *moves == Moves::Real {
        return Ok(());
    }
    let real = Patterns::new(board, kinds, &Moves::Real.motions(board.lattice(), false))?;
    let forms = |all: &Patterns| {
        Vec::from_iter(
            all.all.iter().map(|own| (own.kind, own.points.clone(), own.colours.clone())),
        )
    };
    match forms(&real) == forms(patterns) {
        true => Ok(()),
        false => {
            Err("these `moves`, as its pieces take every turn and are never mirrored".to_owned())
        }
    }
}

/// As few ranges as can be, since BurrTools is slower with them.
fn supply(design: &Design, cover: &Cover) -> Vec<(usize, usize)> {
    let kinds = design.kinds.iter().zip(&cover.uses);
    let bounds = kinds.map(|(kind, &(least, most))| match design.is_burr {
        true => (kind.least(), kind.most()),
        false => (least, most.max(least).max(1)),
    });
    bounds.collect()
}

fn most_holes(
    design: &Design,
    cover: &Cover,
    supply: &[(usize, usize)],
) -> Result<Option<usize>, String> {
    let (board, (least, most)) = (&cover.board, cover.board.gaps());
    let spare = |pieces: fn(&(usize, usize)) -> usize| {
        let areas = supply
            .iter()
            .zip(&cover.stocks)
            .map(|(own, stock)| pieces(own).saturating_mul(stock.size));
        (board.points().len() - board.number_of(Need::Left))
            .saturating_sub(areas.fold(0, usize::saturating_add))
    };
    let variable = design
        .demands
        .iter()
        .filter(|own| own.is_variable)
        .count()
        .max(board.number_of(Need::Optional));
    let is_limited = most < spare(|own| own.0).min(variable);
    if board.lattice() == Lattice::Hexagon && board.has_gaps() {
        Err("hexagons with gaps, as its prisms could then lie between the cells".to_owned())
    } else if least > spare(|own| own.1) || is_limited && supply.iter().all(|own| own.0 == own.1) {
        Err("this number of empty cells, which the pieces do not imply".to_owned())
    } else {
        Ok(is_limited.then_some(most))
    }
}

fn result(design: &Design, Cover { board, problem, .. }: &Cover) -> Result<Vec<Voxel>, String> {
    let mut voxels = Vec::new();
    for (cell, own) in
        design.demands.iter().enumerate().filter(|&(cell, _)| board.need(cell) != Need::Left)
    {
        let character =
            if own.is_variable || board.need(cell) == Need::Optional { '+' } else { '#' };
        voxels.push((board.points()[cell], character, (own.colour, own.given)));
    }
    let is_given =
        |item: ItemId| design.demands.get(item.index()).is_some_and(|own| own.given.is_some());
    match voxels.is_empty() || problem.uncoverable_item().is_some_and(is_given) {
        true => Err("a board with no cell, or with a given cell that cannot be covered".to_owned()),
        false => Ok(voxels),
    }
}

/// With any given piece, no piece may be of the colour that matches all.
fn piece(design: &Design, kind: usize) -> Vec<Voxel> {
    let given = || design.demands.iter().filter_map(|own| own.given);
    let mark =
        given().next().map(|_| given().find(|&own| own as usize == kind).unwrap_or(u32::MAX));
    let shape = &design.kinds[kind].shape;
    shape
        .points()
        .iter()
        .zip(shape.colours())
        .map(|(&at, &colour)| (at, '#', (colour, mark)))
        .collect()
}

/// Six for each hexagon, which then has a side on top.
fn in_triangles(hexagons: &[Voxel]) -> Vec<Voxel> {
    let six = |&([row, column, layer], character, shade): &Voxel| {
        let across = (column - row) / 2;
        (0..6).map(move |n| {
            ([across + 2 * row - n / 3, 3 * across - 1 + n % 3, layer], character, shade)
        })
    };
    hexagons.iter().flat_map(six).collect()
}

fn shape(
    lattice: Lattice,
    name: &str,
    voxels: &[Voxel],
    palette: &[Shade],
) -> Result<String, String> {
    let at = grid::voxels(lattice, &Vec::from_iter(voxels.iter().map(|voxel| voxel.0)));
    let [x, y, z] = size(&at);
    board::volume([x, y, z]).ok_or("a shape of this size")?;
    let by_place: HashMap<_, _> = at.iter().zip(voxels).collect();
    let name: String = name
        .chars()
        .map(|c| if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c })
        .collect();
    let mut xml = format!(r#"  <voxel x="{x}" y="{y}" z="{z}" name="{}" type="0">"#, escape(name));
    for [y, x, z] in places([y, x, z]) {
        let voxel = by_place.get(&[x, y, z]);
        xml.push(voxel.map_or('_', |voxel| voxel.1));
        xml.extend(
            voxel
                .and_then(|voxel| palette.binary_search(&voxel.2).ok())
                .map(|n| (n + 1).to_string()),
        );
    }
    Ok(xml + "</voxel>\n")
}
