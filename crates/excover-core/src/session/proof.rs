//! Where a proof goes.

use std::io::{self, Write};

/// Takes a [proof](crate::Settings::proof). One that is dropped before it is finished has only a part.
pub trait ProofSink: Write + Send {
    /// The proof is complete.
    fn finish(self: Box<Self>) -> io::Result<()>;
}
