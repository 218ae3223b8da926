//! The rules of coming apart, stated plainly and cell by cell. It shares no code with the search.
#![allow(dead_code, reason = "each test program uses a part")]

use std::collections::{HashSet, VecDeque};

pub type Point = [i32; 3];

/// The pieces that move, how far, and whether they go out.
pub type Slide = (Vec<usize>, Point, bool);

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub is_prisms: bool,
    pub pieces: Vec<Vec<Point>>,
}

fn plus(a: Point, b: Point, times: i32) -> Point {
    [0, 1, 2].map(|axis| a[axis] + times * b[axis])
}

impl Puzzle {
    fn steps(&self) -> Vec<Point> {
        let forwards = match self.is_prisms {
            true => vec![[0, 2, 0], [1, 1, 0], [1, -1, 0], [0, 0, 1]],
            false => vec![[1, 0, 0], [0, 1, 0], [0, 0, 1]],
        };
        forwards.into_iter().flat_map(|step| [step, step.map(|by| -by)]).collect()
    }

    /// A cell is where some slabs of width 4 cross. These are their starts, after half of a shift.
    fn slabs(&self, [row, column, layer]: Point, [rows, columns, layers]: Point) -> [i32; 4] {
        if !self.is_prisms {
            return [4 * row + 2 * rows, 4 * column + 2 * columns, 4 * layer + 2 * layers, 0];
        }
        let (tip, base) = if (row + column) % 2 == 0 { (row, row + 1) } else { (row + 1, row) };
        let corners = [[tip, column], [base, column - 1], [base, column + 1]];
        let least = |sign: i32| corners.iter().map(|[y, x]| 2 * (x + sign * y)).min().unwrap();
        [
            4 * row + 2 * rows,
            least(1) + columns + rows,
            least(-1) + columns - rows,
            4 * layer + 2 * layers,
        ]
    }

    /// Whether some pieces of a part can go one step, with no overlap halfway or at its end.
    fn can_step(&self, part: &[usize], moving: &[usize], step: Point) -> bool {
        let cells = |moves: bool| {
            part.iter().filter(move |n| moving.contains(n) == moves).flat_map(|&n| &self.pieces[n])
        };
        let staying = Vec::from_iter(cells(false).map(|&cell| self.slabs(cell, [0; 3])));
        let mut passed =
            cells(true).flat_map(|&cell| [1, 2].map(|n| self.slabs(cell, step.map(|by| n * by))));
        passed.all(|own| staying.iter().all(|other| (0..4).any(|n| (own[n] - other[n]).abs() >= 4)))
    }

    fn shift(&mut self, moving: &[usize], by: Point) {
        moving
            .iter()
            .for_each(|&n| self.pieces[n].iter_mut().for_each(|at| *at = plus(*at, by, 1)));
    }

    /// The puzzle after each step that the pieces can go, unless they can go on for ever.
    fn slide(&self, part: &[usize], moving: &[usize], step: Point) -> Option<Vec<Self>> {
        let along = |at: &Point| (0..3).map(|n| [3, 1, 1][n] * at[n] * step[n]).sum::<i32>();
        let (mut now, mut passed) = (self.clone(), Vec::new());
        while now.can_step(part, moving, step) {
            let places = |moves| {
                let pieces = part.iter().filter(move |n| moving.contains(n) == moves);
                pieces.flat_map(|&n| &now.pieces[n]).map(along)
            };
            if places(true).min() > places(false).max().map(|last| last + 4) {
                return None;
            }
            now.shift(moving, step);
            passed.push(now.clone());
        }
        Some(passed)
    }

    /// Plays the moves. It gives the parts that are left, and the number of moves to the first separation.
    pub fn play(&self, moves: &[Slide]) -> Result<(Vec<Vec<usize>>, usize), String> {
        let (mut now, mut parts) = (self.clone(), vec![Vec::from_iter(0..self.pieces.len())]);
        for (number, (moving, by, out)) in moves.iter().enumerate() {
            let is_theirs = |part: &Vec<usize>| {
                moving.iter().all(|n| part.contains(n)) && part.len() > moving.len()
            };
            let part = parts.iter().position(is_theirs).filter(|_| !moving.is_empty());
            let part = part.ok_or(format!("move {number} is not of some pieces of one part"))?;
            let mut ways =
                self.steps().into_iter().flat_map(|step| (1..100).map(move |n| (step, n)));
            let (step, distance) =
                ways.find(|&(step, n)| plus([0; 3], step, n) == *by).ok_or("no axis")?;
            match now.slide(&parts[part], moving, step) {
                None if *out => {
                    parts[part].retain(|piece| !moving.contains(piece));
                    parts.push(moving.clone());
                }
                Some(passed) if !out && passed.len() >= distance as usize => now.shift(moving, *by),
                _ => return Err(format!("move {number} is blocked, or would go out")),
            }
        }
        Ok((parts, moves.iter().position(|own| own.2).ok_or("nothing goes out")? + 1))
    }

    /// The parts that never come apart, and the fewest moves to the first separation, if there is one.
    pub fn search(&self) -> (Vec<Vec<usize>>, Option<usize>) {
        let (mut open, mut stuck) =
            (vec![(self.clone(), Vec::from_iter(0..self.pieces.len()))], Vec::new());
        let mut first = None;
        while let Some((now, part)) = open.pop() {
            let Some((moves, then, leaving)) = now.separate(&part) else {
                stuck.extend((part.len() > 1).then_some(part));
                continue;
            };
            first.get_or_insert(moves);
            let staying = part.into_iter().filter(|piece| !leaving.contains(piece)).collect();
            open.extend([(then.clone(), leaving), (then, staying)]);
        }
        (stuck, first)
    }

    /// Tries every set that leaves the first piece in place, in every direction.
    fn separate(&self, part: &[usize]) -> Option<(usize, Self, Vec<usize>)> {
        let (mut open, mut seen) =
            (VecDeque::from([(1, self.clone())]), HashSet::from([self.pieces.clone()]));
        while let Some((moves, now)) = open.pop_front() {
            for bits in 1..1 << (part.len() - 1) {
                let moving = Vec::from_iter(
                    (1..part.len()).filter(|n| bits >> (n - 1) & 1 == 1).map(|n| part[n]),
                );
                for step in self.steps() {
                    let Some(passed) = now.slide(part, &moving, step) else {
                        return Some((moves, now, moving));
                    };
                    open.extend(
                        passed
                            .into_iter()
                            .filter(|next| seen.insert(next.pieces.clone()))
                            .map(|next| (moves + 1, next)),
                    );
                }
            }
        }
        None
    }
}
