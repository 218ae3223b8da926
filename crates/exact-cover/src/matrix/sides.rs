//! The short sides of a board, found in its matrix. A front that starts along one stays straight, and
//! one that starts at a corner often stays slanted.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cover_util::Lists;

use super::Matrix;
use crate::control::{Monitor, Outcome};

const MOST_CORNERS: usize = 8;

/// For each primary item, the others that share a row with it.
pub(crate) struct Contacts {
    lists: Lists<Contact>,
    rows: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Contact {
    to: usize,
    /// The rows of the item that has fewer, for each row that they share.
    rarity: f32,
}

impl Matrix {
    pub(crate) fn contacts(&self, monitor: &Monitor) -> Outcome<Contacts> {
        let columns = self.primary_columns();
        let rows = Vec::from_iter(columns.iter().map(<[u32]>::len));
        let mut lists = Lists::with_capacity(rows.len(), 0);
        let (mut shared, mut met) = (vec![0_u32; rows.len()], Vec::new());
        for (item, column) in columns.iter().enumerate() {
            monitor.poll()?;
            let cells = column.iter().flat_map(|&row| &self.rows[row as usize]);
            for other in cells.map(|cell| cell.item as usize) {
                if other != item && other < rows.len() {
                    met.extend((shared[other] == 0).then_some(other));
                    shared[other] += 1;
                }
            }
            lists.push(met.drain(..).map(|to| {
                let shared = std::mem::take(&mut shared[to]);
                Contact { to, rarity: rows[item].min(rows[to]) as f32 / shared as f32 }
            }));
        }
        Ok(Contacts { lists, rows })
    }
}

impl Contacts {
    /// Chains of items from one corner to another, the shortest first. A corner has fewer rows than any
    /// item that it shares one with, but for one later item that has as many.
    pub(crate) fn sides(&self, monitor: &Monitor) -> Outcome<Vec<Vec<usize>>> {
        let Self { lists, rows } = self;
        let is_corner = |&item: &usize| {
            let mut rivals = lists[item].iter().filter(|contact| rows[contact.to] <= rows[item]);
            let is_twin = |contact: &Contact| rows[contact.to] == rows[item] && contact.to > item;
            rivals.next().is_none_or(is_twin) && rivals.next().is_none()
        };
        let mut corners = Vec::from_iter((0..rows.len()).filter(is_corner));
        corners.sort_by_key(|&item| rows[item]);
        corners.truncate(MOST_CORNERS);
        let mut sides = Vec::new();
        for (place, &corner) in corners.iter().enumerate().skip(1) {
            monitor.poll()?;
            let ways = self.shortest_ways(corner);
            for &other in &corners[..place] {
                let back = |&item: &usize| Some(ways[item]?.1).filter(|&before| before != item);
                let side = || Vec::from_iter(std::iter::successors(Some(other), back));
                sides.extend(ways[other].map(|(length, _)| (length, side())));
            }
        }
        sides.sort_unstable();
        Ok(sides.into_iter().map(|(_, side)| side).collect())
    }

    /// For each item that can be reached, how far it is, and the one before it. Items with few rows are
    /// near each other, so short ways keep to the rim.
    fn shortest_ways(&self, start: usize) -> Vec<Option<(u64, usize)>> {
        let (mut ways, mut open) = (vec![None; self.rows.len()], BinaryHeap::new());
        ways[start] = Some((0, start));
        open.push(Reverse((0, start)));
        while let Some(Reverse((length, item))) = open.pop() {
            let is_latest = ways[item].is_some_and(|(known, _)| known == length);
            for &Contact { to, rarity } in self.lists[item].iter().take_while(|_| is_latest) {
                let step = (self.rows[item] + self.rows[to]) as f32 * rarity * rarity;
                let further = u64::saturating_add(length, step as u64);
                if ways[to].is_none_or(|(known, _)| further < known) {
                    ways[to] = Some((further, item));
                    open.push(Reverse((further, to)));
                }
            }
        }
        ways
    }
}
