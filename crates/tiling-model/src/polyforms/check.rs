//! Judges a grid of labels by the rules. Outlines are ignored, and so is what the labels say,
//! unless only that tells two kinds apart: cells that share one are a piece, or several if they only
//! make sense apart.

use puzzle_model::{Line, ParseError, exactly, plural, quoted, words_or_letters};

use super::Tiling;
use super::kinds::{is_decoration, is_gap};
use crate::board::Need;

impl Tiling {
    /// Returns, for each cell, the first cell of its piece and the way that the piece lies.
    pub(super) fn check_labels(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, ParseError> {
        let words = self.read_words(lines)?;
        let (board, kinds) = (&self.cover.board, &self.design.kinds);
        let mut pieces = self.pieces(self.covered_cells(&words)?, &words);
        pieces.sort_by_key(|cells| words[cells[0]].span().start);

        let mut used = vec![0; kinds.len()];
        let mut key = vec![[usize::MAX; 2]; words.len()];
        for cells in pieces {
            let word = words[cells[0]];
            let what = || format!("the shape marked {word} at {}", board.describe(cells[0]));
            let kind_of = |pattern: usize| self.design.patterns.all[pattern].kind;
            let doubt = |&pattern: &usize| {
                let kind = &kinds[kind_of(pattern)];
                (!kind.has_label(self.parts(word).0), used[kind_of(pattern)] >= kind.most())
            };
            let Some(pattern) = self.fitting(&cells, &words).min_by_key(doubt) else {
                return Err(match self.design.patterns.on(board, &cells) {
                    [] => word.error(
                        format!("{}, of {}, is not a piece", what(), plural(cells.len(), "cell")),
                        "one of the pieces, moved only as `moves` allows",
                    ),
                    _ => word.error(
                        format!("no piece can be {}", what()),
                        "one whose colours match, and that is given where one is",
                    ),
                });
            };
            let kind = kind_of(pattern);
            used[kind] += 1;
            if used[kind] > kinds[kind].most() {
                let cause =
                    format!("{} is one piece {} too many", what(), quoted(kinds[kind].name()));
                return Err(word.error(cause, format!("at most {}", kinds[kind].most())));
            }
            cells.iter().for_each(|&cell| key[cell] = [cells[0], pattern]);
        }
        let short = kinds.iter().zip(used).find(|(kind, used)| *used < kind.least());
        if let Some(((kind, used), last)) = short.zip(lines.last()) {
            let cause =
                format!("the piece {} is used {}", quoted(kind.name()), plural(used, "time"));
            return Err(last.error_after(cause, format!("at least {}", kind.least())));
        }
        Ok(key.into_flattened())
    }

    /// The cells that are no gaps, if the gaps are as the board wants them.
    fn covered_cells(&self, words: &[Line<'_>]) -> Result<Vec<usize>, ParseError> {
        let board = &self.cover.board;
        let (mut covered, mut gaps, can_be_gap) = (Vec::new(), Vec::new(), !board.is_full());
        for (cell, &word) in words.iter().enumerate() {
            let fault = |state: &str, expected| {
                Err(word
                    .error(format!("the cell at {} is {state}", board.describe(cell)), expected))
            };
            match (board.need(cell), can_be_gap && is_gap(word.text())) {
                (Need::Covered, true) => return fault("empty", "a piece on it"),
                (Need::Left, false) => return fault("covered", "`+`, as it is to be left"),
                (Need::Left, true) => {}
                (Need::Optional, true) => gaps.push(word),
                (_, false) => covered.push(cell),
            }
        }
        let (least, most) = board.gaps();
        let expected = if least == most { most.to_string() } else { format!("at most {most}") };
        match gaps.get(most).or(words.last().filter(|_| gaps.len() < least)) {
            Some(word) => Err(word.error(format!("found {}", plural(gaps.len(), "gap")), expected)),
            None => Ok(covered),
        }
    }

    /// The ascending cells of each piece.
    fn pieces(&self, mut cells: Vec<usize>, words: &[Line<'_>]) -> Vec<Vec<usize>> {
        let label = |cell: usize| self.parts(words[cell]).0;
        cells.sort_by_key(|&cell| label(cell));
        let (mut pieces, mut seen) = (Vec::new(), vec![false; words.len()]);
        for group in cells.chunk_by(|&a, &b| label(a) == label(b)) {
            if !self.design.patterns.on(&self.cover.board, group).is_empty() {
                pieces.push(group.to_vec());
                continue;
            }
            for &first in group {
                let (mut part, mut open) = (Vec::new(), vec![first]);
                while let Some(cell) = open.pop() {
                    if label(cell) == label(first) && !std::mem::replace(&mut seen[cell], true) {
                        part.push(cell);
                        open.extend(self.cover.board.neighbours(cell));
                    }
                }
                part.sort_unstable();
                pieces.extend((!part.is_empty()).then_some(part));
            }
        }
        pieces
    }

    /// The patterns that may lie on these cells, and that show the colours which are written there.
    fn fitting(&self, cells: &[usize], words: &[Line<'_>]) -> impl Iterator<Item = usize> {
        let design = &*self.design;
        design.patterns.on(&design.board, cells).iter().copied().filter(move |&number| {
            let pattern = &design.patterns.all[number];
            cells.iter().zip(&pattern.colours).all(|(&cell, &colour)| {
                design.admits(cell, pattern.kind, colour)
                    && (!self.shows_colours()
                        || self.parts(words[cell]).1 == design.matching.name(colour))
            })
        })
    }

    /// The label and the colour in a word.
    fn parts<'a>(&self, word: Line<'a>) -> (&'a str, &'a str) {
        word.text().split_once(':').filter(|_| self.shows_colours()).unwrap_or((word.text(), ""))
    }

    /// The word on each cell. A line holds one row of every layer, or of one layer of tetrahedra.
    fn read_words<'a>(&self, lines: &[Line<'a>]) -> Result<Vec<Line<'a>>, ParseError> {
        let points = self.cover.board.points();
        let mut cells: Vec<usize> = (0..points.len()).collect();
        let is_sliced = self.cover.board.lattice().is_tetrahedral();
        let line = |cell: usize| [if is_sliced { points[cell][2] } else { 0 }, points[cell][0]];
        cells.sort_by_key(|&cell| (line(cell), points[cell][2], points[cell][1]));
        let rows: Vec<&[usize]> = cells.chunk_by(|&a, &b| line(a) == line(b)).collect();
        let has_labels = |line: &Line<'_>| line.split(is_decoration).next().is_some();
        let labelled = lines.iter().copied().filter(has_labels);
        let mut labels = vec![None; points.len()];
        for (row, line) in rows.iter().zip(labelled.clone()) {
            let words = words_or_letters(row.len(), "label", line, is_decoration)?;
            for (&cell, word) in row.iter().zip(words) {
                labels[cell] = Some(word);
            }
        }
        exactly(rows.len(), "row", labelled, lines.last().copied())?;
        Ok(labels.into_iter().flatten().collect())
    }
}
