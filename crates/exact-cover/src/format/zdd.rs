//! The text of a ZDD that Knuth's DLX6 writes, and that his ZDDREAD programs read.

use std::fmt;

use crate::model::{OptionId, Zdd};

/// Writes nodes in hexadecimal, and options in decimal from 1.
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
