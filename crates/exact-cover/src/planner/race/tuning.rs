//! The thresholds of a race.

use crate::control::tuning;
use crate::control::work::{MILLISECOND as MS, Work};

tuning! {
    /// A runner that leads has the idle threads, and turns of up to this length.
    lead_turn: Work = 20 * MS, MS / 500;
    shortest_turn: Work = MS / 8, 500;
    longest_turn: Work = 10 * MS, MS / 100;
    /// A race gets threads once it has gone on for this long.
    short_race: Work = 2 * MS, 0;
}
