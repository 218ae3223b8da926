//! The text of a ZDD that Knuth's DLX6 writes, and that his ZDDREAD programs read.

use std::fmt;

use crate::model::Zdd;

/// Nodes are in hexadecimal, and options in decimal from 1. The last line only names the root.
impl fmt::Display for Zdd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (node, (option, low, high)) in (2_u64..).zip(self.nodes()) {
            writeln!(f, "{node:x}: (~{}?{low:x}:{high:x})", option.index() + 1)?;
        }
        writeln!(f, "{:x}: (~0?0:{:x})", self.nodes().len() + 2, self.root())
    }
}
