//! Writes a tiling's solution as text, as JSON and as a picture.

use std::collections::HashSet;
use std::sync::Arc;

use disassembly::{Disassembly, Move};
use exact_cover::OptionId;
use puzzle_model::{Assembly, Canvas, Json, Picture, Plate, Scale, Style};
use serde::Serialize;

use super::Tiling;
use super::colours::{ANY, Colour};
use super::kinds::gap_label;
use super::plate::plate;
use crate::board::Need;
use crate::cover::{Drawing, Layout, Piece};

impl Tiling {
    /// Those on the ascending cells of a piece. A gap has none.
    pub(super) fn colours(&self, option: OptionId) -> &[Colour] {
        let pattern = self.patterns.get(option.index());
        pattern.map_or(&[], |&number| &self.design.patterns.all[number as usize].colours)
    }

    /// Whether pieces can cover the same cells in different colours, so that text must tell which.
    pub(super) fn shows_colours(&self) -> bool {
        let is_ambiguous = || {
            let mut seen = HashSet::new();
            let pieces = self.cover.problem.options().take(self.patterns.len());
            let mut placements = pieces.filter_map(|option| self.cover.placement(option));
            placements.any(|(_, cells)| !seen.insert(Vec::from_iter(cells)))
        };
        *self.shows_colours.get_or_init(|| self.design.has_coloured_pieces() && is_ambiguous())
    }
}

/// The pieces of a [`Tiling`], each on its cells.
#[derive(Debug)]
pub struct TilingAssembly<'a> {
    tiling: &'a Tiling,
    layout: Layout<'a>,
    other: Option<&'a [OptionId]>,
    disassembly: Option<Arc<Disassembly>>,
}

impl<'a> TilingAssembly<'a> {
    pub(super) fn new(
        tiling: &'a Tiling,
        solution: &[OptionId],
        other: Option<&'a [OptionId]>,
    ) -> Self {
        let disassembly =
            tiling.interlock.as_ref().and_then(|own| own.disassembly(solution).ok()?);
        Self { tiling, layout: tiling.cover.decode(solution, other), other, disassembly }
    }

    /// How it comes apart, if that was asked and it does. The pieces are numbered as in its JSON.
    pub fn disassembly(&self) -> Option<&Disassembly> {
        self.disassembly.as_deref()
    }

    fn labels(&self) -> Vec<String> {
        let label = |piece: &Piece| self.tiling.design.kinds[piece.kind].label(piece.copy);
        self.layout.pieces.iter().map(label).collect()
    }
}

impl Assembly for TilingAssembly<'_> {
    fn write_text(&self, style: Style, out: &mut String) {
        let (Self { tiling, layout, .. }, labels) = (self, self.labels());
        out.extend(self.disassembly().map(|found| format!("level {}\n", found.level())));
        let mut special = vec![None; layout.owners.len()];
        let other = self.other.filter(|_| !layout.board.is_full());
        let other = other.map(|other| tiling.cover.decode(other, None));
        for cell in (0..special.len()).filter(|&cell| layout.owners[cell].is_none()) {
            let differs = other.as_ref().is_some_and(|other| other.owners[cell].is_some());
            let gap = gap_label(tiling.design.labels.get(cell)) + if differs { "*" } else { "" };
            special[cell] = (layout.board.need(cell) != Need::Covered).then_some(gap);
        }
        for (piece, label) in layout.pieces.iter().zip(&labels).filter(|_| tiling.shows_colours()) {
            for (&cell, &colour) in piece.cells.iter().zip(tiling.colours(piece.option)) {
                let name = tiling.design.matching.name(colour);
                special[cell] = (colour != ANY).then(|| format!("{label}:{name}"));
            }
        }
        let plain = |cell: usize| layout.owners[cell].map_or("?", |piece| labels[piece].as_str());
        layout.write(|cell| special[cell].as_deref().unwrap_or(plain(cell)), style, out);
    }

    fn to_json(&self) -> Json {
        #[derive(Serialize)]
        struct Named<'a> {
            name: &'a str,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            colours: Vec<Option<String>>,
        }
        #[derive(Serialize)]
        struct Apart<'a> {
            level: String,
            moves: Vec<Slide<'a>>,
        }
        #[derive(Serialize)]
        struct Slide<'a> {
            pieces: &'a [usize],
            by: [i32; 3],
            out: bool,
        }
        let apart = self.disassembly().map(|found| {
            let slides = found.moves().iter();
            let slides =
                slides.map(|Move { pieces, by, out }| Slide { pieces, by: *by, out: *out });
            Apart { level: found.level(), moves: slides.collect() }
        });
        let tiling = self.tiling;
        let named = |piece: &Piece| {
            let (own, matching) = (tiling.colours(piece.option), &tiling.design.matching);
            let own = if own.iter().any(|&colour| colour != ANY) { own } else { &[] };
            let colours = own.iter().map(|&c| (c != ANY).then(|| matching.name(c))).collect();
            Named {
                name: tiling.design.kinds[piece.kind].declaration(piece.copy).0.name(),
                colours,
            }
        };
        self.layout.to_json_with("pieces", named, apart)
    }

    fn surfaces(&self) -> Option<Json> {
        self.layout.surfaces()
    }

    fn steps(&self) -> Option<Picture> {
        Some(self.layout.steps(self.disassembly()?, &self.layout.colours(), &self.labels()))
    }

    fn plate(&self, scale: Scale) -> Option<Result<Plate, String>> {
        let (board, pieces) = (self.layout.board, self.layout.pieces.iter());
        let points =
            pieces.map(|piece| piece.cells.iter().map(|&cell| board.points()[cell]).collect());
        Some(plate(board.lattice(), points.zip(self.labels()), scale))
    }

    fn picture(&self) -> Option<Picture> {
        let Self { tiling, layout, .. } = self;
        let (board, labels, paints) = (layout.board, self.labels(), layout.colours());
        if board.lattice().is_tetrahedral() {
            let views = layout.views(&paints, &labels);
            let whole = || Picture::from(Canvas::side_by_side(&views)).with_piece_colours(paints);
            return Some(if views.is_empty() { layout.bare_solid() } else { whole() });
        }
        let mut drawing = Drawing::new(layout, &paints);
        for (index, piece) in layout.pieces.iter().enumerate() {
            let (declaration, _) = tiling.design.kinds[piece.kind].declaration(piece.copy);
            let is_own = |&cell: &usize| layout.owners[cell] == Some(index);
            let inwardness = |&&cell: &&usize| board.neighbours(cell).filter(is_own).count();
            if !board.is_flat() {
                // Across layers, only the label shows which cells belong together.
                piece.cells.iter().for_each(|&cell| drawing.label(cell, &labels[index]));
            } else if let Some(&middle) = piece.cells.iter().rev().max_by_key(inwardness)
                && declaration.is_named()
            {
                drawing.label(middle, declaration.name());
            }
        }
        let mut shown: Vec<_> = tiling.design.demands.iter().map(|demand| demand.colour).collect();
        for piece in &layout.pieces {
            piece
                .cells
                .iter()
                .zip(tiling.colours(piece.option))
                .for_each(|(&at, &c)| shown[at] = c);
        }
        for (cell, colour) in shown.into_iter().enumerate() {
            if colour != ANY {
                drawing.dot(cell, tiling.design.matching.paint(colour));
            }
            if let (None, Some(label)) = (layout.owners[cell], tiling.design.labels.get(cell)) {
                drawing.label(cell, label);
            } else if layout.pieces.is_empty() {
                drawing.point(cell);
            }
        }
        let views = if board.is_flat() { Vec::new() } else { layout.views(&paints, &labels) };
        if views.is_empty() {
            return Some(drawing.finish());
        }
        let both = Canvas::stacked(&[Canvas::side_by_side(&views), drawing.canvas]);
        Some(Picture::from(both).with_piece_colours(paints))
    }
}
