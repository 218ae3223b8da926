//! Keeps every edge between merged nodes, and then draws the diagram of the solutions from them.

use cover_util::reserve_apart;

use crate::control::{Monitor, Outcome};
use crate::diagram::{Answer, Diagram, Edge};
use crate::engines::bits::tables::Tables;
use crate::matrix::Matrix;
use crate::model::Count;

/// The move of an edge that says that its parent is a solution.
pub(super) const SOLVED: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub(super) parent: u32,
    pub(super) step: u32,
    pub(super) child: u32,
}

#[derive(Default)]
pub(super) struct Record {
    /// For each depth, how many nodes it has, and where the links that leave them start.
    depths: Vec<(usize, usize)>,
    links: Vec<Link>,
    /// The limbs of all weights. The counts of the diagram grow the other way, and take as many.
    limbs: usize,
    /// What the depths take, or their part of the diagram may.
    bytes: usize,
}

impl Record {
    /// Adds a depth, whose nodes have weights of so many limbs.
    pub(super) fn push(&mut self, nodes: usize, links: &[Link], limbs: usize) {
        self.bytes += size_of_val(links) + nodes * (Diagram::NODE_BYTES + limbs * size_of::<u64>());
        self.limbs += nodes * limbs;
        self.depths.push((nodes, self.links.len()));
        reserve_apart(&mut self.links, links.len());
        self.links.extend_from_slice(links);
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn into_diagram(
        mut self,
        tables: &Tables,
        matrix: &Matrix,
        monitor: &Monitor,
    ) -> Outcome<Diagram> {
        let (mut diagram, mut below, mut answers) =
            (Diagram::default(), Vec::<Answer>::new(), Vec::new());
        let (mut ends, mut sorted) = (Vec::new(), Vec::new());
        diagram.reserve(
            self.depths.iter().map(|depth| depth.0).sum(),
            self.links.len(),
            self.limbs,
        );
        for (nodes, start) in self.depths.into_iter().rev() {
            let mut links = self.links.drain(start..).collect::<Vec<_>>();
            self.links.shrink_to_fit();
            links.retain(|link| link.step == SOLVED || !below[link.child as usize].count.is_zero());
            group_by_parent(&links, nodes, &mut ends, &mut sorted);
            let mut start = 0;
            for (node, &end) in ends.iter().enumerate() {
                monitor.step(node)?;
                let links = &mut sorted[std::mem::replace(&mut start, end as usize)..end as usize];
                // A later move may exclude the rows of those before it, and never the other way.
                links.sort_unstable_by_key(|link| link.step);
                let mut count = Count::ZERO;
                for link in links {
                    let row = tables.move_rows.get(link.step as usize);
                    let child = if row.is_some() {
                        &below[link.child as usize]
                    } else {
                        const { &Answer::EMPTY_SOLUTION }
                    };
                    count += &child.count;
                    let option = row.map(|&row| matrix.origins[usize::from(row)]);
                    diagram.open_edges.push(Edge { option, child: child.node });
                }
                answers.push(diagram.close(count, 0, false));
            }
            monitor.poll()?;
            std::mem::swap(&mut below, &mut answers);
            answers.clear();
        }
        diagram.finish(below.first().unwrap_or(&Answer::NONE));
        Ok(diagram)
    }
}

/// `ends` is where the links of each node end in `sorted`.
fn group_by_parent(links: &[Link], nodes: usize, ends: &mut Vec<u32>, sorted: &mut Vec<Link>) {
    ends.clear();
    ends.resize(nodes, 0);
    links.iter().for_each(|link| ends[link.parent as usize] += 1);
    ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
    sorted.resize(links.len(), Link::default());
    for &link in links {
        let end = &mut ends[link.parent as usize];
        sorted[*end as usize] = link;
        *end += 1;
    }
}
