//! The board in box-drawing characters, with gaps for each piece's labels and number. It is drawn
//! once; a solution is written by filling the gaps, and read by taking them in the same order.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use puzzle_model::{Line, ParseError, Style, exactly, is_frame};
use unicode_width::UnicodeWidthStr;

use crate::board::Board;
use crate::labels::Label;
use crate::matching::{Placed, Rules};

#[derive(Clone, Copy, Debug)]
enum Content {
    Side(usize),
    Number(usize),
}

#[derive(Clone, Debug)]
struct Gap {
    /// What is drawn since the gap before it.
    before: String,
    content: Content,
    width: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Frame {
    gaps: Vec<Gap>,
    end: String,
}

/// What is drawn at each row and column.
#[derive(Default)]
struct Sheet(BTreeMap<[usize; 2], Mark>);

enum Mark {
    Stroke(char),
    Gap(Content, usize),
}

impl Sheet {
    fn stroke(&mut self, at: [usize; 2], character: char) {
        self.0.insert(at, Mark::Stroke(character));
    }

    fn gap(&mut self, at: [usize; 2], content: Content, width: usize) {
        self.0.insert(at, Mark::Gap(content, width));
    }

    fn squares(board: &Board, label: usize, number: usize) -> Self {
        const JOINTS: [[char; 3]; 3] = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
        let mut sheet = Self::default();
        let (pitch, extent) = (2 * label + number + 5, board.extent());
        for (slot, &[row, column]) in board.slots.iter().enumerate() {
            let (top, left, side) = (4 * row, pitch * column, 4 * slot);
            for &corner @ [x, y] in board.corners_of(slot) {
                let [across, down] =
                    [0, 1].map(|axis| corner[axis].min(1) + corner[axis] / extent[axis]);
                sheet.stroke([4 * y, pitch * x], JOINTS[down][across]);
            }
            for far in 0..2 {
                (1..pitch).for_each(|x| sheet.stroke([top + 4 * far, left + x], '─'));
                (1..4).for_each(|y| sheet.stroke([top + y, left + pitch * far], '│'));
            }
            sheet.gap([top + 1, left + 1], Content::Side(side), pitch - 1);
            sheet.gap([top + 2, left + pitch - 1 - label], Content::Side(side + 1), label);
            sheet.gap([top + 3, left + 1], Content::Side(side + 2), pitch - 1);
            sheet.gap([top + 2, left + 2], Content::Side(side + 3), label);
            sheet.gap([top + 2, left + 3 + label], Content::Number(slot), number);
        }
        sheet
    }

    fn triangles(board: &Board, label: usize, number: usize) -> Self {
        let mut sheet = Self::default();
        // A triangle is `2 * depth - 1` wide inside at that depth below its tip.
        let waist = (label + 1).max(number / 2);
        let pitch = waist + 3;
        for slot in 0..board.slots.len() {
            let up = board.points_up(slot);
            let [x, y] = board.corners_of(slot)[usize::from(up)].map(|at| at * pitch);
            let row = |depth: usize| if up { y + depth } else { y - depth };
            let [left, right] = if up { ['╱', '╲'] } else { ['╲', '╱'] };
            for depth in 1..pitch {
                sheet.stroke([row(depth), x - depth], left);
                sheet.stroke([row(depth), x + depth], right);
            }
            (x - pitch..=x + pitch).for_each(|column| sheet.stroke([row(pitch), column], '─'));
            sheet.0.entry([y, x]).or_insert(Mark::Stroke(if up { '╷' } else { '╵' }));
            let [left, right, base] =
                if up { [0, 1, 2] } else { [0, 2, 1] }.map(|at| 3 * slot + at);
            sheet.gap([row(waist), x + 1 - waist], Content::Side(left), label);
            sheet.gap([row(waist), x + waist - label], Content::Side(right), label);
            sheet.gap([row(waist + 1), x - waist], Content::Number(slot), 2 * waist + 1);
            sheet.gap([row(waist + 2), x - waist - 1], Content::Side(base), 2 * waist + 3);
        }
        sheet
    }
}

impl Frame {
    pub(super) fn new(rules: &Rules) -> Self {
        let label = rules.labels.names().iter().map(|name| name.width()).max().unwrap_or(1);
        // With `#` before it and room for a mark; odd, so that it has a middle.
        let number = (rules.pieces.len().to_string().len() + 2) | 1;
        let Sheet(marks) = match rules.board.sides {
            4 => Sheet::squares(&rules.board, label, number),
            _ => Sheet::triangles(&rules.board, label, number),
        };
        let (mut gaps, mut drawn, mut cursor) = (Vec::new(), String::new(), [0, 0]);
        for ([row, column], mark) in marks {
            if row > cursor[0] {
                drawn.push('\n');
                cursor = [row, 0];
            }
            drawn.extend(repeat_n(' ', column - cursor[1]));
            cursor[1] = column + 1;
            match mark {
                Mark::Stroke(character) => drawn.push(character),
                Mark::Gap(content, width) => {
                    gaps.push(Gap { before: std::mem::take(&mut drawn), content, width });
                    cursor[1] = column + width;
                }
            }
        }
        Self { gaps, end: drawn + "\n" }
    }

    pub(super) fn write(
        &self,
        rules: &Rules,
        placed: &[Option<Placed<'_>>],
        style: Style,
        out: &mut String,
    ) {
        let Rules { board, labels, .. } = rules;
        for Gap { before, content, width } in &self.gaps {
            out.push_str(before);
            let number;
            let (text, colour) = match *content {
                Content::Side(side) => placed[side / board.sides].map_or(("", None), |piece| {
                    let label = piece.labels[side % board.sides];
                    (&labels.names()[label], Some(labels.colour(label)))
                }),
                Content::Number(slot) => {
                    number = placed[slot].map(|Placed { piece, marked, .. }| {
                        format!("#{}{}", piece + 1, if marked { "*" } else { "" })
                    });
                    (number.as_deref().unwrap_or_default(), None)
                }
            };
            let padding = width - text.width();
            out.extend(repeat_n(' ', padding / 2));
            match colour {
                Some(colour) => colour.paint(text, style, out),
                None => out.push_str(text),
            }
            out.extend(repeat_n(' ', padding.div_ceil(2)));
        }
        out.push_str(&self.end);
    }

    /// Judges a filled frame, and returns the label on every side.
    pub(super) fn check(
        &self,
        rules: &Rules,
        lines: &[Line<'_>],
    ) -> Result<Vec<Label>, ParseError> {
        let has_words = |line: &Line<'_>| line.split(is_frame).next().is_some();
        let filled = lines.iter().copied().filter(has_words);
        let rows: Vec<&[Gap]> = self.gaps.chunk_by(|_, next| !next.before.contains('\n')).collect();
        let (mut edges, mut numbers) = (BTreeMap::new(), Vec::new());
        for (gaps, line) in rows.iter().zip(filled.clone()) {
            let words = exactly(gaps.len(), "word", line.split(is_frame), Some(line))?;
            for (gap, word) in gaps.iter().zip(words) {
                match gap.content {
                    Content::Side(side) => drop(edges.insert(side, word)),
                    Content::Number(slot) => numbers.push((slot, word)),
                }
            }
        }
        exactly(rows.len(), "filled line", filled, lines.last().copied())?;
        let shown = rules.check_edges(&edges.into_values().collect::<Vec<_>>())?;
        let mut used = vec![false; rules.pieces.len()];
        for (slot, word) in numbers {
            let digits = word.text().trim_start_matches('#').trim_end_matches('*');
            let piece = digits.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            let piece =
                piece.filter(|&piece| rules.shows(piece, &shown[rules.board.sides_of(slot)]));
            if piece.is_none_or(|piece| std::mem::replace(&mut used[piece], true)) {
                let cause = format!("the piece in {} is not {word}", rules.board.describe(slot));
                return Err(word.error(cause, "the number of an unused piece with these edges"));
            }
        }
        Ok(shown)
    }
}
