//! Looks for the order of the slots with the smallest tree.
//!
//! A depth's size is forecast as if edges matched, and pieces were free, independently. Orders start
//! as scans between two corners, and in the best of them one slot after another is moved to its best place.

use cover_util::{Lists, mix};

use super::slots::{Role, Slots};
use crate::control::{Forecast, Monitor, Outcome};
use crate::matrix::Matrix;

const CORNERS: usize = 8;
/// An edge may lie in every slot, and looking at all of them would take quadratic time.
const MOST_BESIDE: usize = 32;

pub(super) struct Model<'a> {
    slots: &'a Slots,
    /// By item: the slots of an edge, and the chance that two of them agree on it.
    ends: Lists<u32>,
    chances: Vec<f64>,
    /// By item: its colours.
    colours: Vec<usize>,
    /// By slot: which stock it draws on, and the part of that which it takes.
    draws: Vec<(usize, f64)>,
    /// For the slots that are placed: the edges that they fix, and the part of each stock that is gone.
    is_fixed: Vec<bool>,
    gone: Vec<f64>,
    pub(super) work: f64,
}

impl<'a> Model<'a> {
    pub(super) fn new(matrix: &Matrix, slots: &'a Slots) -> Self {
        let ends = slots.edges.transposed(matrix.items);
        let (mut shares, mut squares) = (vec![0.0; matrix.colours], vec![0.0; matrix.items]);
        let (mut own, mut stocks) = (vec![0.0; matrix.colours], Lists::with_capacity(0, 0));
        let mut holder = vec![usize::MAX; matrix.items];
        for (slot, rows) in slots.rows.iter().enumerate() {
            let cells = || rows.iter().flat_map(|&row| &matrix.rows[row as usize]);
            let each = 1.0 / rows.len() as f64;
            cells().for_each(|cell| own[cell.colour as usize] += each);
            for cell in cells() {
                let (item, colour) = (cell.item as usize, cell.colour as usize);
                if colour != 0 {
                    let share = std::mem::take(&mut own[colour]);
                    squares[item] += share * shares[colour];
                    shares[colour] += share;
                } else if slots.roles[item].0 == Role::Piece && holder[item] != slot {
                    holder[item] = slot;
                    stocks.add(item);
                }
            }
            stocks.close();
        }
        let chance = |(ends, sum): (&[u32], f64)| {
            (2.0 * sum / (ends.len() * ends.len().saturating_sub(1)).max(1) as f64).max(1e-6)
        };
        let chances = ends.iter().zip(squares).map(chance).collect();
        let (is_fixed, gone) = (vec![false; matrix.items], vec![0.0; matrix.items]);
        let (draws, work) = (draws(matrix, slots, &stocks), 12.0 * matrix.entries() as f64);
        Self { slots, ends, chances, colours: matrix.colour_counts(), draws, is_fixed, gone, work }
    }

    /// Those that are worth a probe, the likeliest first, as far as `budget` finds them, and `per_node`
    /// for each node of their tree. The model only compares like with like: it misjudges closed rims.
    pub(super) fn orders(
        &mut self,
        budget: f64,
        per_node: f64,
        monitor: &Monitor,
    ) -> Outcome<Vec<Vec<usize>>> {
        let count = self.slots.items.len();
        let given = Vec::from_iter(0..count);
        let mut best = Vec::<(f64, Vec<usize>)>::new();
        let opening = |order: &[usize]| {
            order[..count / 3].iter().fold(0, |set, &own| set ^ mix(own as u64 + 1))
        };
        let corners = self.corners();
        let pairs =
            (1..corners.len()).flat_map(|gap| (0..corners.len()).map(move |own| (own, gap)));
        for (near, gap) in pairs.chain([(0, 0)]) {
            monitor.poll()?;
            if best.first().is_some_and(|best| self.work > budget.min(best.0 * per_node)) {
                break;
            }
            let order = self.scan(&corners[near], &corners[(near + gap) % corners.len()]);
            if self.widest_front(&order) > 62 {
                continue;
            }
            let nodes = self.nodes(&order);
            match best.iter_mut().find(|other| opening(&other.1) == opening(&order)) {
                Some(other) if other.0 <= nodes => {}
                Some(other) => *other = (nodes, order),
                None => best.push((nodes, order)),
            }
            best.sort_by(|a, b| a.0.total_cmp(&b.0));
            best.truncate(best.partition_point(|other| other.0 <= 3.0 * best[0].0).min(3));
        }
        if best.is_empty() {
            return Ok(vec![given]);
        }
        let (mut order, sifting) = (
            best[0].1.clone(),
            30.0 * count as f64 * (count + self.slots.edges.values().len()) as f64,
        );
        let (unsifted, mut nodes) = (self.nodes(&order), f64::MAX);
        while self.work + sifting < budget.min(unsifted * per_node)
            && self.nodes(&order) < 0.9 * nodes
        {
            monitor.poll()?;
            nodes = self.nodes(&order);
            (0..count).for_each(|slot| self.sift(slot, &mut order));
            self.work += sifting;
        }
        if self.nodes(&order) < 0.7 * unsifted {
            best.insert(1, (0.0, order));
        }
        // It may be what probes chose for a larger matrix.
        if self.nodes(&given) <= 2.0 * unsifted {
            best.retain(|other| other.1 != given);
            best.insert(0, (0.0, given));
        }
        Ok(best.into_iter().map(|other| other.1).collect())
    }

    /// The children that a node has, if this slot is next.
    fn branching(&self, slot: usize) -> f64 {
        let edges = self.slots.edges[slot].iter().map(|&edge| edge as usize);
        let fit: f64 = edges.filter(|&e| self.is_fixed[e]).map(|e| self.chances[e]).product();
        self.slots.rows[slot].len() as f64 * fit * (1.0 - self.gone[self.draws[slot].0]).max(0.01)
    }

    fn place(&mut self, slot: usize, nodes: f64) -> f64 {
        let children = (nodes * self.branching(slot)).min(Forecast::WIDEST);
        self.slots.edges[slot].iter().for_each(|&edge| self.is_fixed[edge as usize] = true);
        self.gone[self.draws[slot].0] += self.draws[slot].1;
        children
    }

    fn clear(&mut self) {
        self.is_fixed.fill(false);
        self.gone.fill(0.0);
    }

    fn nodes(&mut self, order: &[usize]) -> f64 {
        self.clear();
        self.work += 100.0 * order.len() as f64;
        let sizes = order.iter().scan(1.0, |size, &slot| {
            *size = self.place(slot, *size);
            Some(*size)
        });
        sizes.sum()
    }

    /// The most bits of colours that a node would hold.
    fn widest_front(&self, order: &[usize]) -> u32 {
        let (mut passed, mut bits, mut most) = (vec![0; self.colours.len()], 0, 0);
        for &slot in order {
            for edge in self.slots.edges[slot].iter().map(|&edge| edge as usize) {
                let own = self.colours[edge].ilog2() + 1;
                passed[edge] += 1;
                bits += if passed[edge] == 1 { own } else { 0 };
                bits -= if passed[edge] == self.ends[edge].len() { own } else { 0 };
            }
            most = bits.max(most);
        }
        most
    }

    fn sift(&mut self, slot: usize, order: &mut Vec<usize>) {
        order.retain(|&other| other != slot);
        self.clear();
        // For each place: the nodes of the depths before it, and of that depth with the slot added.
        let (mut size, mut before, mut places) = (1.0, 0.0, Vec::with_capacity(order.len() + 1));
        for &other in order.iter() {
            places.push((before, size * self.branching(slot)));
            size = self.place(other, size);
            before += size;
        }
        places.push((before, size * self.branching(slot)));
        let (mut after, mut best) = (0.0, (f64::MAX, 0));
        for (place, (before, with)) in places.into_iter().enumerate().rev() {
            after += with;
            best = if before + after <= best.0 { (before + after, place) } else { best };
        }
        order.insert(best.1, slot);
    }

    /// For some of the slots with the fewest edges, the distances of all from it.
    fn corners(&mut self) -> Vec<Vec<usize>> {
        let edges = &self.slots.edges;
        let mut slots = Vec::from_iter(0..edges.len());
        slots.sort_by_cached_key(|&slot| (edges[slot].len(), mix(slot as u64)));
        let most = edges[slots[2.min(slots.len() - 1)]].len();
        let corners = slots.into_iter().take(CORNERS).filter(|&slot| edges[slot].len() <= most);
        let corners = Vec::from_iter(corners.map(|slot| self.distances(slot)));
        self.work += 15.0 * (corners.len() * (edges.len() + edges.values().len())) as f64;
        corners
    }

    /// Slots that are as far from two corners together form a row.
    fn scan(&mut self, near: &[usize], far: &[usize]) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.slots.items.len());
        order.sort_by_key(|&slot| (near[slot] + far[slot], near[slot]));
        self.work += 30.0 * (8 * order.len() + self.slots.edges.values().len()) as f64;
        self.without_gaps(&order)
    }

    /// A hole bends the rows of a scan, and leaves slots behind. So one that narrows the tree goes at once.
    fn without_gaps(&mut self, scan: &[usize]) -> Vec<usize> {
        let (mut order, mut is_placed) = (Vec::with_capacity(scan.len()), vec![false; scan.len()]);
        self.clear();
        for &due in scan {
            while !is_placed[due] {
                let edges = order.last().map_or(&[][..], |&last| &self.slots.edges[last]);
                let beside = edges.iter().flat_map(|&edge| &self.ends[edge as usize]);
                let most = self.branching(due) / 2.0;
                let next = beside.map(|&slot| slot as usize).take(MOST_BESIDE);
                let next = { next }.find(|&slot| !is_placed[slot] && self.branching(slot) < most);
                let next = next.unwrap_or(due);
                self.place(next, 1.0);
                is_placed[next] = true;
                order.push(next);
            }
        }
        order
    }

    fn distances(&mut self, start: usize) -> Vec<usize> {
        let unreached = self.slots.items.len();
        let (mut distances, mut queue, mut next) = (vec![unreached; unreached], vec![start], 0);
        distances[start] = 0;
        self.clear();
        while let Some(&slot) = queue.get(next) {
            let is_new =
                |edge: &&u32| !std::mem::replace(&mut self.is_fixed[**edge as usize], true);
            let edges = self.slots.edges[slot].iter().filter(is_new);
            for &other in edges.flat_map(|&edge| &self.ends[edge as usize]) {
                if distances[other as usize] == unreached {
                    distances[other as usize] = distances[slot] + 1;
                    queue.push(other as usize);
                }
            }
            next += 1;
        }
        distances
    }
}

/// Slots that can take the same piece draw on one stock, which its first item stands for.
fn draws(matrix: &Matrix, slots: &Slots, stocks: &Lists<usize>) -> Vec<(usize, f64)> {
    let mut firsts = Vec::from_iter(0..matrix.items);
    for items in stocks.iter().cycle().take(3 * stocks.len()) {
        let first = items.iter().map(|&item| firsts[item]).min().unwrap_or(0);
        items.iter().for_each(|&item| firsts[item] = first);
    }
    let mut room = vec![0.0; matrix.items];
    (0..matrix.items).for_each(|item| room[firsts[item]] += f64::from(matrix.bounds(item).1));
    let draw = |(slot, items): (usize, &[usize])| {
        let first = items.first().map_or(slots.items[slot], |&item| firsts[item]);
        let cells = matrix.rows[slots.rows[slot][0] as usize].iter();
        let taken = cells.filter(|cell| slots.roles[cell.item as usize].0 == Role::Piece).count();
        (first, taken as f64 / room[first])
    };
    stocks.iter().enumerate().map(draw).collect()
}
