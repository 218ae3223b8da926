//! The front at a place in an order: the items that share a row with one behind it, and still matter ahead.
//!
//! Nodes of one depth differ only there, so the width of a merge grows exponentially with it.

use cover_util::Lists;

use super::Matrix;
use crate::control::{Monitor, Outcome};

/// For each item, the others that share a row with it. Two secondary items are no neighbours.
pub(crate) struct Neighbours {
    lists: Lists<u32>,
    primaries: usize,
}

/// A pass along the items that is under way.
struct Front<'a> {
    neighbours: &'a Neighbours,
    /// For each item, the step at which it joined the front, and its neighbours that are ahead.
    joined: Vec<usize>,
    ahead: Vec<usize>,
    /// For each primary item, how much wider the front gets by passing it.
    widening: Vec<i32>,
    width: i32,
    order: Vec<usize>,
    /// The sum of a high power of the widths, which the widest steps decide.
    cost: f64,
}

const NOT_YET: usize = usize::MAX;

impl Matrix {
    /// At most the work of finding the neighbours, or of one try at a narrow order.
    pub(crate) fn front_work(&self) -> f64 {
        let square = |length: usize| (length as u64).pow(2);
        let pairs: u64 = self.rows.iter().map(|cells| square(cells.len())).sum();
        (4 * pairs + 10 * square(self.primaries.len())) as f64
    }

    pub(crate) fn neighbours(&self, monitor: &Monitor) -> Outcome<Neighbours> {
        let (primaries, mut lists) = (self.primaries.len(), Lists::with_capacity(self.items, 0));
        let mut last_seen = vec![usize::MAX; self.items];
        for (item, column) in self.columns().iter().enumerate() {
            monitor.poll()?;
            last_seen[item] = item;
            let cells = column.iter().flat_map(|&row| &self.rows[row as usize]);
            lists.push(cells.map(|cell| cell.item).filter(|&other| {
                item.min(other as usize) < primaries
                    && std::mem::replace(&mut last_seen[other as usize], item) != item
            }));
        }
        Ok(Neighbours { lists, primaries })
    }

    /// The numbers that the primary items of a reordered copy have here, in its order.
    pub(crate) fn order_of(&self, copy: &Self) -> Vec<usize> {
        let numbers: foldhash::HashMap<_, _> =
            self.primaries.iter().zip(0..).map(|(item, number)| (item.origin, number)).collect();
        copy.primaries.iter().filter_map(|item| numbers.get(&item.origin).copied()).collect()
    }
}

impl Neighbours {
    /// A measure of how wide the front of this order gets, in items.
    pub(crate) fn width(&self, order: &[usize]) -> f64 {
        let mut front = Front::new(self);
        order.iter().for_each(|&item| front.pass(item));
        front.measure()
    }

    /// The best of so many greedy orders, from different first items, with its width.
    pub(crate) fn narrow_order(
        &self,
        tries: usize,
        monitor: &Monitor,
    ) -> Outcome<(Vec<usize>, f64)> {
        let (mut best, mut first) = ((Vec::new(), f64::MAX), 0);
        for round in 0..tries {
            let start = Some(first).filter(|&first| first < self.primaries);
            let (order, width) = self.order_from(start.as_slice(), monitor)?;
            // Where a pass ends is a good place to begin.
            let spread = (round + 1) * self.primaries / tries;
            first = order.last().copied().filter(|_| round % 2 == 0).unwrap_or(spread);
            if width < best.1 {
                best = (order, width);
            }
        }
        Ok(best)
    }

    /// The greedy order that begins with these distinct items, with its width.
    pub(crate) fn order_from(
        &self,
        start: &[usize],
        monitor: &Monitor,
    ) -> Outcome<(Vec<usize>, f64)> {
        let (mut front, mut waiting) = (Front::new(self), Vec::from_iter(0..self.primaries));
        let (mut start, mut place) = (start.iter(), Some(0));
        while place.is_some() {
            monitor.poll()?;
            place = match start.next() {
                Some(item) => waiting.iter().position(|own| own == item),
                None => (0..waiting.len()).min_by_key(|&place| {
                    (front.widening[waiting[place]], front.joined[waiting[place]])
                }),
            };
            place.into_iter().for_each(|place| front.pass(waiting.swap_remove(place)));
        }
        let width = front.measure();
        Ok((front.order, width))
    }
}

impl<'a> Front<'a> {
    fn new(neighbours: &'a Neighbours) -> Self {
        let Neighbours { lists, primaries } = neighbours;
        let ahead: Vec<_> = lists.iter().map(<[u32]>::len).collect();
        // A secondary item with one neighbour is never in the front.
        let joins = |&&other: &&u32| (other as usize) < *primaries || ahead[other as usize] > 1;
        let widening =
            lists.iter().map(|others| others.iter().filter(joins).count() as i32).collect();
        let joined = vec![NOT_YET; lists.len()];
        Self { neighbours, joined, ahead, widening, width: 0, order: Vec::new(), cost: 0.0 }
    }

    fn pass(&mut self, item: usize) {
        let Neighbours { lists, primaries } = self.neighbours;
        self.width += self.widening[item];
        self.cost += (0..3).fold(f64::from(self.width), |power, _| power * power);
        self.order.push(item);
        self.join(item);
        for other in lists[item].iter().map(|&other| other as usize) {
            self.join(other);
            self.ahead[other] -= 1;
            if other >= *primaries && self.ahead[other] == 1 {
                lists[other].iter().for_each(|&last| self.widening[last as usize] -= 1);
            }
        }
    }

    fn join(&mut self, item: usize) {
        if self.joined[item] == NOT_YET {
            self.joined[item] = self.order.len();
            let others = self.neighbours.lists[item].iter().map(|&other| other as usize);
            others.chain([item]).for_each(|other| self.widening[other] -= 1);
        }
    }

    fn measure(&self) -> f64 {
        (self.cost / self.order.len().max(1) as f64).sqrt().sqrt().sqrt()
    }
}
