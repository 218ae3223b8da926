//! The thresholds of the arguments.

use crate::control::tuning;
use crate::control::work::{MILLISECOND as MS, Work};

tuning! {
    /// Their shares begin to fall after about this much work.
    argument_patience: Work = 8 * MS, MS / 100;
    /// The table for parity has a byte for each pair of items.
    parity_bytes: usize = 16 << 20, 64;
}
