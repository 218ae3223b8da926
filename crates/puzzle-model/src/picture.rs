//! Finished pictures, and the SVG document that shows them.

use exact_cover::Problem;

use crate::{CHARACTER_WIDTH, Canvas, Marks, Rgb};

const HEAT: Rgb = Rgb::new(0xf57c00);
const MARGIN: f64 = 16.0;
const CAPTION_HEIGHT: f64 = 28.0;
const CAPTION_SIZE: f64 = 15.0;

/// A drawing of a board, which [`contact_sheet`] writes as SVG.
///
/// ```
/// use puzzle_model::{Puzzle, contact_sheet};
///
/// let game = tiling_model::Domino::parse("1 2 1\n3 4\n3 4\n0 0 0").next().ok_or("no game")??;
/// let bare = game.picture(&[], None).ok_or("no picture")?;
/// assert!(contact_sheet(&[bare.captioned("Can you solve it?")]).contains("solve it?"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    canvas: Canvas,
    /// The centres of the cells that the puzzle's first items stand for, and a radius within each.
    cells: (Vec<[f64; 2]>, f64),
    piece_colours: Vec<Rgb>,
}

impl From<Canvas> for Picture {
    fn from(canvas: Canvas) -> Self {
        Self { canvas, cells: Default::default(), piece_colours: Vec::new() }
    }
}

impl Picture {
    /// Says where the cells are that the puzzle's first items stand for.
    #[must_use]
    pub fn with_cells(self, centres: Vec<[f64; 2]>, radius: f64) -> Self {
        Self { cells: (centres, radius), ..self }
    }

    /// Says which colour each piece has.
    #[must_use]
    pub fn with_piece_colours(self, piece_colours: Vec<Rgb>) -> Self {
        Self { piece_colours, ..self }
    }

    /// Of a solid: the colour of each piece, in the order of its JSON.
    pub fn piece_colours(&self) -> &[Rgb] {
        &self.piece_colours
    }

    /// How many of the puzzle's first items are cells.
    pub fn cells(&self) -> usize {
        self.cells.0.len()
    }

    /// The bare board with these marks, and their legend.
    #[must_use]
    pub fn marked(self, marks: &[Marks]) -> Self {
        let (centres, radius) = &self.cells;
        marks.iter().fold(self.canvas, |board, marks| marks.draw(board, centres, *radius)).into()
    }

    /// The bare board of `problem` as a heat map, given the share of solutions that hold each
    /// option. A cell shows that of its likeliest one, and an option of two cells is a bar.
    #[must_use]
    pub fn heat_map(mut self, problem: &Problem, shares: &[f64]) -> Self {
        let (centres, radius) = &self.cells;
        let mut likeliest = vec![0.0_f64; centres.len()];
        for (option, &share) in problem.options().zip(shares).filter(|&(_, &share)| share > 0.0) {
            let items = problem.entries(option).iter().map(|entry| entry.item().index());
            let cells: Vec<_> = items.filter(|&item| item < centres.len()).collect();
            cells.iter().for_each(|&cell| likeliest[cell] = likeliest[cell].max(share));
            if let [from, to] = cells[..] {
                let at = |part: f64| {
                    [0, 1].map(|axis| centres[from][axis] * (1.0 - part) + centres[to][axis] * part)
                };
                self.canvas.line(
                    &[at(0.42), at(0.58)],
                    1.0 + 11.0 * share,
                    HEAT.towards(Rgb::DARK, 30),
                );
            }
        }
        for (&[x, y], share) in centres.iter().zip(likeliest) {
            self.canvas.wash([x, y], *radius, HEAT, 0.05 + 0.65 * share);
            let percent = if share == 1.0 { 100.0 } else { (100.0 * share).round().min(99.0) };
            self.canvas.label(
                [x, y + 0.68 * radius],
                9.0,
                1.4 * radius,
                Rgb::DARK,
                &format!("{percent}%"),
            );
        }
        self
    }

    /// The picture with a line of text below it.
    #[must_use]
    pub fn captioned(self, caption: &str) -> Self {
        let inner = self.canvas;
        let needed = caption.chars().count() as f64 * CHARACTER_WIDTH * CAPTION_SIZE;
        let width = inner.width.max(needed);
        let mut framed = Canvas::new(width, inner.height + CAPTION_HEIGHT);
        framed.place(&inner, [(width - inner.width) / 2.0, 0.0]);
        let centre = [width / 2.0, inner.height + CAPTION_HEIGHT * 0.6];
        framed.label(centre, CAPTION_SIZE, width, Rgb::DARK, caption);
        framed.into()
    }

    /// The pictures in rows, in reading order.
    pub fn in_grid(pictures: &[Self]) -> Self {
        grid(pictures).into()
    }

    /// This with another below it.
    #[must_use]
    pub fn above(self, other: Self) -> Self {
        Self {
            piece_colours: self.piece_colours,
            ..Canvas::stacked(&[self.canvas, other.canvas]).into()
        }
    }

    /// The length of its SVG.
    pub fn bytes(&self) -> usize {
        self.canvas.elements.len()
    }
}

fn grid(pictures: &[Picture]) -> Canvas {
    let largest = |side: fn(&Canvas) -> f64| {
        pictures.iter().map(|picture| side(&picture.canvas)).fold(0.0, f64::max)
    };
    let (across, down) = (largest(|p| p.width) + MARGIN, largest(|p| p.height) + MARGIN);
    // About as wide as a screen is, for its height.
    let columns = (1.5 * pictures.len() as f64 * down / across).sqrt().round() as usize;
    let rows = pictures.len().div_ceil(columns.max(1));
    let columns = pictures.len().div_ceil(rows.max(1));
    let (width, height) = (MARGIN + columns as f64 * across, MARGIN + rows as f64 * down);
    let mut sheet = Canvas::new(width, height);
    for (index, Picture { canvas: picture, .. }) in pictures.iter().enumerate() {
        let x = (index % columns) as f64 * across + (across + MARGIN - picture.width) / 2.0;
        sheet.place(picture, [x, MARGIN + (index / columns) as f64 * down]);
    }
    sheet
}

/// An SVG document that shows the pictures in a grid, in reading order.
pub fn contact_sheet(pictures: &[Picture]) -> String {
    let Canvas { width, height, elements } = grid(pictures);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"sans-serif\" font-weight=\"600\" \
         text-anchor=\"middle\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n{elements}</svg>\n"
    )
}
