//! Greedy orders of elimination. An item that goes makes all its neighbours neighbours of each other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cover_util::mix;
use foldhash::HashSet;

use crate::control::{Monitor, Outcome};
use crate::matrix::Matrix;

/// For each item, the others that share a row with it.
#[derive(Clone)]
pub(super) struct Graph {
    neighbours: Vec<HashSet<u32>>,
    /// What it took to build, or to copy and then eliminate.
    pub(super) work: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Heuristic {
    LeastDegree,
    /// The item that adds the fewest edges. The seed decides among those that are close.
    LeastFill(u64),
}

impl Graph {
    /// It is incomplete if its work is over the budget.
    pub(super) fn new(matrix: &Matrix, budget: f64, monitor: &Monitor) -> Outcome<Self> {
        let (mut neighbours, mut last_seen, mut work) =
            (Vec::new(), vec![u32::MAX; matrix.items], 0.0);
        for (column, item) in matrix.columns().iter().zip(0..) {
            if item % 64 == 0 || column.len() > 64 {
                monitor.poll()?;
            }
            last_seen[item as usize] = item;
            let others =
                column.iter().flat_map(|&row| &matrix.rows[row as usize]).map(|cell| cell.item);
            let others = others.inspect(|_| work += 4.0);
            let others =
                HashSet::from_iter(others.filter(|&other| {
                    std::mem::replace(&mut last_seen[other as usize], item) != item
                }));
            work += 200.0 + 40.0 * others.len() as f64;
            neighbours.push(others);
            if work > budget {
                break;
            }
        }
        Ok(Self { neighbours, work })
    }

    /// `None` once an item has more than `most` neighbours, or the work is over the budget.
    pub(super) fn eliminate(
        &mut self,
        heuristic: Heuristic,
        most: usize,
        budget: f64,
        monitor: &Monitor,
    ) -> Outcome<Option<Vec<u32>>> {
        let mut scores = Vec::from_iter(
            (0..self.neighbours.len() as u32).map(|item| Some(self.score(item, heuristic, most))),
        );
        let mut queue: BinaryHeap<_> =
            scores.iter().flatten().copied().zip(0..).map(Reverse).collect();
        let mut items = Vec::with_capacity(scores.len());
        while let Some(Reverse((score, item))) = queue.pop() {
            if scores[item as usize].take_if(|latest| *latest == score).is_none() {
                continue;
            }
            let clique = Vec::from_iter(std::mem::take(&mut self.neighbours[item as usize]));
            self.work += (200 + 100 * clique.len() + 15 * clique.len().pow(2)) as f64;
            if clique.len() > most || self.work > budget {
                return Ok(None);
            }
            if items.len() % 64 == 0 || clique.len() > 8 {
                monitor.poll()?;
            }
            for &member in &clique {
                let others = &mut self.neighbours[member as usize];
                others.remove(&item);
                others.extend(clique.iter().filter(|&&other| other != member));
            }
            // The fill of items further off may have fallen too. That is let go.
            for member in clique {
                queue.push(Reverse((
                    *scores[member as usize].insert(self.score(member, heuristic, most)),
                    member,
                )));
            }
            items.push(item);
        }
        Ok(Some(items))
    }

    fn score(&mut self, item: u32, heuristic: Heuristic, most: usize) -> u64 {
        let own = &self.neighbours[item as usize];
        match heuristic {
            Heuristic::LeastFill(seed) if own.len() <= most => {
                let strangers =
                    |&other: &u32| own.difference(&self.neighbours[other as usize]).count() - 1;
                self.work += (12 * own.len().pow(2)) as f64;
                (own.iter().map(strangers).sum::<usize>() as u64) * 64
                    + mix(seed << 32 | u64::from(item)) % 256
            }
            _ => (own.len() as u64) << 32,
        }
    }
}
