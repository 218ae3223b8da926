//! Picks the item to branch on: the one with the fewest children.

use dlx::{Dance, Uint};

use super::dance::Links;
use super::tuning::Tuning;
use crate::matrix::Matrix;

pub(super) enum Choice {
    Solved,
    Dead,
    Branch { item: Uint, degree: u64 },
}

pub(super) struct Chooser {
    /// In a large problem, items that had one child or none when last seen.
    urgent: Vec<Uint>,
    /// How many open items are scanned.
    window: usize,
    /// Items looked at since `take_work`.
    looks: u64,
}

impl Chooser {
    pub(super) fn new(matrix: &Matrix, links: &mut Links, tuning: &Tuning) -> Self {
        let items = matrix.primaries.len();
        let (mut urgent, mut window) = (Vec::new(), usize::MAX);
        if items > tuning.most_scanned {
            (links.hidden, window) = (Some(Vec::new()), tuning.scan_window);
            urgent.extend((1..=Uint(items)).rev().filter(|&item| links.degree(item) <= 1));
        }
        Self { urgent, window, looks: 0 }
    }

    pub(super) fn choose(&mut self, matrix: &Matrix, links: &mut Links) -> Choice {
        if links.loads.as_ref().is_some_and(|loads| loads.starved > 0) {
            return Choice::Dead;
        } else if let Some((item, degree)) = self.pop_urgent(matrix, links) {
            return if degree > 0 { Choice::Branch { item, degree } } else { Choice::Dead };
        }
        let mut window = self.window;
        let mut best = None;
        let mut item = *links.rlink(0);
        while item != 0 && window > 0 {
            self.looks += 1;
            let degree = links.degree(item);
            if degree == 0 {
                return Choice::Dead;
            }
            let index = item as usize - 1;
            // An item that needs nothing cannot fail, so branching on it prunes nothing.
            let class = match degree {
                1 => 0,
                _ if links.need(item) == 0 => 4,
                _ => 1 + matrix.primaries[index].tier as u8,
            };
            let rank = u64::from(class) << 32 | degree;
            if best.is_none_or(|(least, _, _)| rank < least) {
                best = Some((rank, item, degree));
            }
            item = *links.rlink(item);
            window -= 1;
        }
        best.map_or(Choice::Solved, |(_, item, degree)| Choice::Branch { item, degree })
    }

    fn pop_urgent(&mut self, matrix: &Matrix, links: &mut Links) -> Option<(Uint, u64)> {
        let mut hidden = links.hidden.take()?;
        let is_urgent = |links: &mut Links, item| links.is_open(item) && links.degree(item) <= 1;
        for cell in hidden.drain(..).flat_map(|row| &matrix.rows[row as usize]) {
            let item = Uint(cell.item) + 1;
            if (cell.item as usize) < matrix.primaries.len() && is_urgent(links, item) {
                self.urgent.push(item);
            }
        }
        links.hidden = Some(hidden);
        while let Some(item) = self.urgent.pop() {
            if is_urgent(links, item) {
                return Some((item, links.degree(item)));
            }
        }
        None
    }

    /// Forgets the items noted so far, which may lie outside the part that is searched next.
    pub(super) fn change_scope(&mut self, links: &mut Links) {
        self.urgent.clear();
        if let Some(hidden) = &mut links.hidden {
            hidden.clear();
        }
    }

    pub(super) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.looks)
    }
}
