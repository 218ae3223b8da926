//! The measure of effort by which the planner decides.
//!
//! It is counted from operations and never read from a clock, so that every run on every CPU makes
//! the same decisions. One unit is about one cycle of a core with AVX-512.

pub(crate) type Work = u64;

pub(crate) const MILLISECOND: Work = 3_500_000;

/// Unlinking a node and linking it again.
pub(crate) const LINK_STEP: Work = 12;
/// What a node of dancing links costs beside its steps.
pub(crate) const LINK_NODE: Work = 150;
/// A look-up and an insertion in the memo table, in link steps.
pub(crate) const MEMO_STEPS: u64 = 25;

/// Turning a matrix into clauses, for each entry.
pub(crate) const ENCODE_ENTRY: Work = 60;
/// What a decision or a conflict costs beside the steps below.
pub(crate) const CDCL_STEP: Work = 150;
/// Making a literal true, and open again.
pub(crate) const ASSIGNMENT: Work = 30;
/// Looking at a watch, and at its clause.
pub(crate) const WATCH: Work = 8;
pub(crate) const CLAUSE: Work = 40;
/// Looking at one literal of a reason.
pub(crate) const CAUSE: Work = 15;
pub(crate) const HEAP_STEP: Work = 12;

/// Re-packing a matrix, for each entry.
pub(crate) const RESTRICT_ENTRY: Work = 10;

/// A round of colour refinement, for each entry.
pub(crate) const REFINE_ENTRY: Work = 6;

/// Compiling a matrix for the kernel.
pub(crate) fn pack(entries: usize, rows: usize, words: usize, by_rows: bool) -> Work {
    let per_entry = if by_rows { 20 + words / 4 } else { 40 };
    entries as Work * per_entry as Work + rows as Work * words as Work * 3
}

/// Judging a batch of nodes.
pub(crate) fn batch(words: usize, facts: usize, entries: usize, columns: usize) -> Work {
    transposition(words) + (300 + facts + entries * 3 / 2 + columns * 30) as Work
}

/// Turning a batch into planes, or back.
pub(crate) fn transposition(words: usize) -> Work {
    words as Work * 500
}

/// Scanning the columns that a batch branches on.
pub(crate) fn branches(entries: usize, hits: usize) -> Work {
    (entries * 3 + hits * 8) as Work
}

/// Writing children.
pub(crate) fn children(children: usize, words: usize) -> Work {
    (children * (2 + words * 2)) as Work
}

/// Looking children up among the nodes of their depth.
pub(crate) fn merges(children: usize, words: usize) -> Work {
    (children * (20 + words * 5)) as Work
}

/// Making so many nodes, and looking up their moves by colour.
pub(crate) fn look_ups(nodes: usize, words: usize) -> Work {
    (nodes * (10 + 3 * words)) as Work
}

/// Work as the time that it is priced at, in words.
pub(crate) fn as_time(work: f64) -> String {
    match work / MILLISECOND as f64 {
        ms if ms < 0.1 => "under 0.1 ms".into(),
        ms if ms < 10.0 => format!("{ms:.1} ms"),
        ms if ms < 1e3 => format!("{ms:.0} ms"),
        ms if ms < 1e7 => format!("{:.1} s", ms / 1e3),
        ms => format!("{:.0e} s", ms / 1e3),
    }
}
