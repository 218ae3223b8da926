//! The solutions in a ZDD, one after another.

use exact_cover::{OptionId, Solution, Zdd};

pub(super) struct Paths {
    nodes: Vec<(OptionId, u32, u32)>,
    /// The nodes that wait, each with the length of the path that leads to it.
    open: Vec<(u32, usize)>,
    path: Vec<OptionId>,
}

impl Paths {
    pub fn new(zdd: &Zdd) -> Self {
        Self { nodes: zdd.nodes().collect(), open: vec![(zdd.root(), 0)], path: Vec::new() }
    }

    /// How many there are in all, roughly.
    pub fn total(zdd: &Zdd) -> f64 {
        let mut counts = vec![0.0, 1.0];
        zdd.nodes()
            .for_each(|(_, low, high)| counts.push(counts[low as usize] + counts[high as usize]));
        counts[zdd.root() as usize]
    }
}

impl Iterator for Paths {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        loop {
            let (mut node, length) = self.open.pop()?;
            self.path.truncate(length);
            while let Some(&(option, low, high)) = self.nodes.get((node as usize).wrapping_sub(2)) {
                self.open.extend((low != Zdd::NONE).then_some((low, self.path.len())));
                self.path.push(option);
                node = high;
            }
            if node == Zdd::EMPTY_SET {
                return Some(self.path.clone().into());
            }
        }
    }
}
