//! The slots of a board, which of their sides touch, and how the board turns.
//!
//! Slots are numbered in reading order. Sides are numbered slot by slot and clockwise in each: a
//! square's from the top, a triangle's from the left.

use std::collections::HashMap;

pub(crate) const MOST_SLOTS: usize = 10_000;

/// Across and down from the top left. Triangles measure across in halves of a side.
pub(crate) type Corner = [usize; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Square { rows: usize, columns: usize },
    Triangle(usize),
    Hexagon(usize),
}

/// What lies beyond a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Beyond {
    Side(usize),
    /// Counted clockwise from the top left corner.
    Rim(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub(crate) form: Form,
    /// Of each slot.
    pub(crate) sides: usize,
    /// The row of each slot, and its position in that row.
    pub(crate) slots: Vec<[usize; 2]>,
    /// Where each side starts.
    corners: Vec<Corner>,
    pub(crate) beyond: Vec<Beyond>,
    /// The sides along the rim.
    pub(crate) rim: Vec<usize>,
}

impl Form {
    /// `None` for a board with no slots, or too many.
    fn slots(self) -> Option<usize> {
        let slots = match self {
            Self::Square { rows, columns } => rows.checked_mul(columns),
            Self::Triangle(side) => side.checked_mul(side),
            Self::Hexagon(side) => side.checked_mul(side)?.checked_mul(6),
        };
        slots.filter(|slots| (1..=MOST_SLOTS).contains(slots))
    }

    /// The corners of the slots of each row.
    fn rows(self) -> Vec<Vec<Corner>> {
        match self {
            Self::Square { rows, columns } => {
                let square = |x, y| [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
                (0..rows).map(|y| (0..columns).flat_map(|x| square(x, y)).collect()).collect()
            }
            Self::Triangle(side) => (0..side).map(|y| band(y, |y| [side - y, side + y])).collect(),
            Self::Hexagon(side) => {
                let span = |y: usize| [side.abs_diff(y), 4 * side - side.abs_diff(y)];
                (0..2 * side).map(|y| band(y, span)).collect()
            }
        }
    }
}

/// The triangles between two lines, given where each line starts and ends.
fn band(y: usize, span: impl Fn(usize) -> [usize; 2]) -> Vec<Corner> {
    let ([mut top, top_end], [mut bottom, bottom_end]) = (span(y), span(y + 1));
    let mut corners = Vec::new();
    while top < top_end || bottom < bottom_end {
        corners.extend([[bottom, y + 1], [top, y]]);
        if bottom < top {
            bottom += 2;
            corners.push([bottom, y + 1]);
        } else {
            top += 2;
            corners.push([top, y]);
        }
    }
    corners
}

impl Board {
    /// `None` if it would have no slots, or more than [`MOST_SLOTS`].
    pub(crate) fn new(form: Form) -> Option<Self> {
        form.slots()?;
        let sides = if matches!(form, Form::Square { .. }) { 4 } else { 3 };
        let rows = form.rows();
        let slots = (rows.iter().enumerate())
            .flat_map(|(row, corners)| (0..corners.len() / sides).map(move |at| [row, at]))
            .collect();
        let corners = rows.concat();
        let mut board = Self { form, sides, slots, corners, beyond: Vec::new(), rim: Vec::new() };
        board.connect()?;
        Some(board)
    }

    fn connect(&mut self) -> Option<()> {
        let all = 0..self.corners.len();
        let by_ends: HashMap<_, _> = all.clone().map(|side| (self.ends(side), side)).collect();
        let mut outer = HashMap::new();
        for side in all {
            let [start, end] = self.ends(side);
            let facing = by_ends.get(&[end, start]).map(|&other| Beyond::Side(other));
            self.beyond.push(facing.unwrap_or(Beyond::Rim(0)));
            if facing.is_none() {
                outer.insert(start, side);
            }
        }
        let mut corner = outer.keys().copied().min_by_key(|&[x, y]| (y, x))?;
        while let Some(side) = outer.remove(&corner) {
            self.beyond[side] = Beyond::Rim(self.rim.len());
            self.rim.push(side);
            corner = self.ends(side)[1];
        }
        Some(())
    }

    /// The side that many steps clockwise in the same slot.
    fn step(&self, side: usize, steps: usize) -> usize {
        side - side % self.sides + (side + steps) % self.sides
    }

    pub(crate) fn ends(&self, side: usize) -> [Corner; 2] {
        [self.corners[side], self.corners[self.step(side, 1)]]
    }

    pub(crate) fn sides_of(&self, slot: usize) -> std::ops::Range<usize> {
        slot * self.sides..(slot + 1) * self.sides
    }

    pub(crate) fn corners_of(&self, slot: usize) -> &[Corner] {
        &self.corners[self.sides_of(slot)]
    }

    /// The corner opposite the top left one, of a rectangle around the board.
    pub(crate) fn extent(&self) -> Corner {
        [0, 1].map(|axis| self.corners.iter().map(|corner| corner[axis]).max().unwrap_or(0))
    }

    pub(crate) fn points_up(&self, slot: usize) -> bool {
        matches!(self.corners_of(slot), [first, _, last] if first[1] == last[1])
    }

    /// The slots in the order that keeps the fewest edges open: along the longer side.
    pub(crate) fn sweep(&self) -> Vec<usize> {
        let mut slots: Vec<usize> = (0..self.slots.len()).collect();
        if matches!(self.form, Form::Square { rows, columns } if columns > rows) {
            slots.sort_by_key(|&slot| self.slots[slot][1]);
        }
        slots
    }

    /// For each rotation that carries the board onto itself, how far it moves the rim along.
    pub(crate) fn rotations(&self) -> impl Iterator<Item = usize> {
        let order = match self.form {
            Form::Square { rows, columns } if rows == columns => 4,
            Form::Square { .. } => 2,
            Form::Triangle(_) => 3,
            Form::Hexagon(_) => 6,
        };
        (0..self.rim.len()).step_by(self.rim.len() / order)
    }

    /// The image of every side under one of the rotations, which the image of one side fixes.
    pub(crate) fn rotated(&self, shift: usize) -> Vec<usize> {
        let mut images = vec![None; self.corners.len()];
        let mut open = vec![(self.rim[0], self.rim[shift])];
        while let Some((side, image)) = open.pop() {
            if images[side].replace(image).is_none() {
                open.push((self.step(side, 1), self.step(image, 1)));
                if let (Beyond::Side(a), Beyond::Side(b)) = (self.beyond[side], self.beyond[image])
                {
                    open.push((a, b));
                }
            }
        }
        images.into_iter().flatten().collect()
    }

    /// A slot's place in a message.
    pub(crate) fn describe(&self, slot: usize) -> String {
        let [row, position] = self.slots[slot];
        format!("row {}, place {}", row + 1, position + 1)
    }

    pub(crate) fn side_name(&self, side: usize) -> &'static str {
        let names: &[_] = match self.sides {
            4 => &["top", "right", "bottom", "left"],
            _ if self.points_up(side / 3) => &["left", "right", "bottom"],
            _ => &["left", "top", "right"],
        };
        names[side % self.sides]
    }
}
