//! Refuses a search that cannot fit in memory, since a failed allocation ends the whole process.

use exact_cover::Problem;

use super::Session;
use crate::error::{Error, Result};

// The least that a search was measured to take, with the problem itself and without memo tables.
// They are low, so as not to refuse what would fit.
const BYTES_PER_ITEM: u64 = 200;
const BYTES_PER_OPTION: u64 = 80;
const BYTES_PER_ENTRY: u64 = 68;

/// Below this, finding out the limit would cost more than it is worth.
const SURELY_THERE: u64 = 32 << 20;

/// Fails if a problem of so many items, options and entries cannot be searched within `limit`, which
/// is asked only about large ones.
///
/// # Errors
///
/// A message about the text or problem called `name`.
pub fn require_memory(
    name: &str,
    size: [usize; 3],
    limit: impl FnOnce() -> Option<u64>,
) -> Result<()> {
    let [items, options, entries] = size.map(|number| number as u64);
    let needed = items * BYTES_PER_ITEM + options * BYTES_PER_OPTION + entries * BYTES_PER_ENTRY;
    match (needed > SURELY_THERE).then(limit).flatten().filter(|&limit| limit < needed) {
        None => Ok(()),
        Some(limit) => Err(Error::TooLarge(format!(
            "{name}: searching {options} options with {entries} entries takes {} MiB of memory \
             or more, and this process can have {} MiB; expected a smaller problem, or more memory",
            needed.div_ceil(1 << 20),
            limit >> 20
        ))),
    }
}

impl Session {
    /// Fails if `problem`, which is from the text called `name`, is too large to search here.
    pub(crate) fn admit(&self, name: &str, problem: &Problem) -> Result<()> {
        let entries = problem.options().map(|id| problem.entries(id).len()).sum();
        require_memory(
            name,
            [problem.items().len(), problem.options().len(), entries],
            &*self.settings.memory_limit,
        )
    }
}
