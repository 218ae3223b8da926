//! The module `excover._native`. It speaks in option and item numbers; the Python package around it
//! has the labels, the types and the documentation.
#![cfg(feature = "extension")]

mod build;
mod instance;
mod items;
mod load;
mod memory;
mod packed;
mod stream;
mod worker;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;

/// Runs the command, and ends the process.
#[pyfunction]
fn run_command(python: Python<'_>, arguments: Vec<OsString>, program: Option<PathBuf>) {
    python.detach(|| exact_cover_cli::run(arguments, program))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<instance::Native>()?;
    module.add_class::<stream::Stream>()?;
    module.add_function(wrap_pyfunction!(build::from_options, module)?)?;
    module.add_function(wrap_pyfunction!(build::from_dense, module)?)?;
    module.add_function(wrap_pyfunction!(build::from_sparse, module)?)?;
    module.add_function(wrap_pyfunction!(build::unpack, module)?)?;
    module.add_function(wrap_pyfunction!(load::load, module)?)?;
    module.add_function(wrap_pyfunction!(load::generate, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
