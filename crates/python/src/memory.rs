//! Raises `MemoryError` for a problem that cannot fit, since a failed allocation ends the interpreter.

use excover_core::require_memory;
use pyo3::prelude::*;

use crate::worker::raised;

pub fn admit(items: usize, options: usize, entries: usize) -> PyResult<()> {
    require_memory("the problem", [items, options, entries], exact_cover_cli::memory_left)
        .map_err(raised)
}
