//! All solutions as a zero-suppressed decision diagram.

use std::fmt;

use super::OptionId;

/// All solutions as a zero-suppressed decision diagram, which prints as the text of Knuth's DLX6.
///
/// A node stands for sets of options: those of its `low` node, and those of its `high` node with its
/// option added. No path meets an option twice, but paths may meet options in different orders.
///
/// ```
/// use exact_cover::{Problem, Solver, Zdd};
///
/// let zdd = Solver::new(&Problem::from_dlx("a b\na\nb\na b")?).zdd()?;
/// let mut counts = vec![0, 1];
/// for (_, low, high) in zdd.nodes() {
///     counts.push(counts[low as usize] + counts[high as usize]);
/// }
/// assert_eq!(counts[zdd.root() as usize], 2);
/// assert_eq!(zdd.to_string(), "2: (~3?0:1)\n3: (~2?0:1)\n4: (~1?2:3)\n5: (~0?0:4)\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zdd {
    nodes: Vec<(OptionId, u32, u32)>,
    root: u32,
}

impl Zdd {
    /// The node that stands for no set.
    pub const NONE: u32 = 0;
    /// The node that stands for the empty set alone.
    pub const EMPTY_SET: u32 = 1;

    pub(crate) fn new(nodes: Vec<(OptionId, u32, u32)>, root: u32) -> Self {
        Self { nodes, root }
    }

    /// The option, the low node and the high node of node 2, node 3 and so on. Each comes after
    /// those that it names.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (OptionId, u32, u32)> {
        self.nodes.iter().copied()
    }

    /// The node that stands for the solutions.
    pub fn root(&self) -> u32 {
        self.root
    }
}

/// Writes the text of Knuth's DLX6: nodes in hexadecimal, and options in decimal from 1.
#[derive(Default)]
pub(crate) struct ZddLines {
    written: u64,
}

impl ZddLines {
    pub(crate) fn node(
        &mut self,
        (option, low, high): (OptionId, u32, u32),
        out: &mut impl fmt::Write,
    ) -> fmt::Result {
        self.written += 1;
        writeln!(out, "{:x}: (~{}?{low:x}:{high:x})", self.written + 1, option.index() + 1)
    }

    /// The last line only names the root.
    pub(crate) fn root(self, root: u32, out: &mut impl fmt::Write) -> fmt::Result {
        writeln!(out, "{:x}: (~0?0:{root:x})", self.written + 2)
    }
}

impl fmt::Display for Zdd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = ZddLines::default();
        self.nodes().try_for_each(|node| lines.node(node, f))?;
        lines.root(self.root(), f)
    }
}
