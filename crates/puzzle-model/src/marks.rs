//! The cells that a reason speaks of, and how a picture shows them.

use std::collections::BTreeSet;

use exact_cover::{ItemId, Problem};

use crate::{CHARACTER_WIDTH, Canvas, Rgb};

const LEGEND_HEIGHT: f64 = 24.0;
const LEGEND_SIZE: f64 = 14.0;
const SWATCH: f64 = 8.0;

/// Cells that play one part in a reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    /// How they are drawn.
    pub look: Look,
    /// What they are, in a few words.
    pub legend: String,
    /// By the numbers of their items.
    pub cells: Vec<usize>,
}

/// How [`Marks`] are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// The cells at fault.
    Ring,
    /// Others that help to see why.
    Spot,
    /// The dark cells of a chessboard.
    Black,
    /// Its light ones.
    White,
}

impl Marks {
    /// These cells, with their legend.
    pub fn new(
        look: Look,
        legend: impl Into<String>,
        cells: impl IntoIterator<Item = usize>,
    ) -> Self {
        Self { look, legend: legend.into(), cells: cells.into_iter().collect() }
    }

    /// For a solver's reason: its `items` and the `scarce` ones, as far as they are among the first
    /// `cells` items. Where none is a cell, the places that are left for them, if those are few.
    pub fn of_items(
        problem: &Problem,
        cells: usize,
        items: &[ItemId],
        scarce: &[ItemId],
    ) -> Vec<Self> {
        let on_board = |items: &[ItemId]| {
            Vec::from_iter(items.iter().map(|item| item.index()).filter(|&item| item < cells))
        };
        let mut marks = vec![
            Self::new(Look::Ring, "cannot all be filled", on_board(items)),
            Self::new(Look::Spot, "what they compete for", on_board(scarce)),
        ];
        marks.retain(|marks| !marks.cells.is_empty());
        if marks.is_empty() {
            let wanted = BTreeSet::from_iter(items.iter().copied());
            let options = problem.options().map(|option| problem.entries(option));
            let theirs = options
                .filter(|entries| entries.iter().any(|entry| wanted.contains(&entry.item())));
            let places: BTreeSet<_> = theirs.flatten().map(|entry| entry.item().index()).collect();
            let places =
                Self::new(Look::Spot, "where they could go", places.range(..cells).copied());
            marks.extend((1..cells).contains(&places.cells.len()).then_some(places));
        }
        marks
    }

    /// Draws them on a board whose cells have these centres, and adds their legend below it.
    pub(crate) fn draw(&self, mut board: Canvas, centres: &[[f64; 2]], radius: f64) -> Canvas {
        let (colour, share, opacity) = self.look.paint();
        for &centre in self.cells.iter().filter_map(|&cell| centres.get(cell)) {
            board.wash(centre, share * radius, colour, opacity);
        }
        let room = self.legend.chars().count() as f64 * CHARACTER_WIDTH * LEGEND_SIZE;
        let (left, middle) = (2.0 * SWATCH + 8.0, board.height + 0.65 * LEGEND_HEIGHT);
        board.disc([SWATCH + 2.0, middle], SWATCH, colour);
        let inside = Rgb::WHITE.towards(colour, (100.0 * opacity) as u8);
        board.disc([SWATCH + 2.0, middle], SWATCH - 2.0, inside);
        board.elements.push_str("<g text-anchor=\"start\" class=\"legend\">\n");
        board.label([left, middle], LEGEND_SIZE, room, Rgb::DARK, &self.legend);
        board.elements.push_str("</g>\n");
        board.width = board.width.max(left + room);
        board.height += LEGEND_HEIGHT;
        board
    }
}

impl Look {
    /// The colour, the share of a cell's radius, and the opacity inside.
    fn paint(self) -> (Rgb, f64, f64) {
        match self {
            Self::Ring => (Rgb::MARK, 1.0, 0.2),
            Self::Spot => (Rgb::new(0x1558b0), 0.6, 0.3),
            Self::Black => (Rgb::DARK, 0.8, 0.7),
            Self::White => (Rgb::DARK, 0.8, 0.0),
        }
    }
}
