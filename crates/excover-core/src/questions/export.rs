//! Hands the matrix to another solver.

use super::knuth_limits;
use crate::error::{Error, Result};
use crate::family::Source;
use crate::session::Session;

impl Session {
    /// The matrix as DLX text, with a warning for each of Knuth's programs that is too small for it.
    ///
    /// # Errors
    ///
    /// The source is not one sound puzzle, or is taken up to symmetry.
    pub fn export(&self, source: &Source) -> Result<String> {
        let mut instances = self.of_any_size(source);
        match (instances.next().transpose()?, instances.next().transpose()?) {
            (Some(instance), None) if instance.symmetry.is_some() => {
                Err(Error::refused("no one matrix gives the symmetry classes"))
            }
            (Some(instance), None) => {
                let text = instance.searched().to_portable_dlx();
                for warning in knuth_limits::warnings(instance.searched(), &text) {
                    self.warn(&warning);
                }
                Ok(text)
            }
            (first, _) => Err(Error::refused(format!(
                "{}: DLX text holds one matrix, and this input holds {}",
                source.input.name,
                first.map_or("no puzzle", |_| "several puzzles; choose one with --puzzle N")
            ))),
        }
    }
}
