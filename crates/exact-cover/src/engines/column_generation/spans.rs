//! How closely some clusters of rows are tied by the items that they share.

use cover_util::Lists;

use crate::control::{Monitor, Outcome, Work};

/// An item in more clusters than this says too little about which belong together.
const MOST_CLUSTERS: usize = 48;

pub(super) struct Spans {
    /// By cluster its items, and by item its clusters, which ascend.
    items: Lists<u32>,
    pub(super) clusters: Lists<u32>,
}

impl Spans {
    /// From the items of each cluster, which may repeat.
    pub(super) fn new(
        clusters: impl Iterator<Item = impl Iterator<Item = u32>>,
        all_items: usize,
    ) -> Self {
        let (mut items, mut holder) = (Lists::with_capacity(0, 0), vec![usize::MAX; all_items]);
        for (cluster, own) in clusters.enumerate() {
            items.push(
                own.filter(|&item| {
                    std::mem::replace(&mut holder[item as usize], cluster) != cluster
                }),
            );
        }
        Self { clusters: items.transposed(all_items), items }
    }

    /// An item ties the more, the nearer a join brings it to lying in one cluster.
    fn strength(&self, item: u32) -> Option<f64> {
        let others = self.clusters[item as usize].len() - 1;
        (1..MOST_CLUSTERS).contains(&others).then(|| 1.0 / (others * others) as f64)
    }

    /// For each cluster: its greatest tie to another, over the size of that; and which, or else itself.
    pub(super) fn neighbours(
        &self,
        size: impl Fn(usize) -> usize,
        work: &mut Work,
        monitor: &Monitor,
    ) -> Outcome<Vec<(f64, usize)>> {
        let (mut ties, mut neighbours) = (vec![0.0; self.items.len()], Vec::new());
        for (cluster, items) in self.items.iter().enumerate() {
            monitor.step(16 * cluster + 15)?;
            let shared = items
                .iter()
                .filter_map(|&item| Some((&self.clusters[item as usize], self.strength(item)?)));
            for (span, strength) in shared.clone() {
                span.iter().for_each(|&other| ties[other as usize] += strength);
                *work += 8 * span.len() as Work;
            }
            *work += 40 * items.len() as Work;
            ties[cluster] = 0.0;
            let mut best = (0.0, cluster);
            for other in shared.flat_map(|own| own.0).map(|&other| other as usize) {
                let rating = std::mem::take(&mut ties[other]) / size(other) as f64;
                best = if rating > best.0 { (rating, other) } else { best };
            }
            neighbours.push(best);
        }
        Ok(neighbours)
    }
}
