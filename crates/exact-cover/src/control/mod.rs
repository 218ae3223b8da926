//! What steers and stops a search: settings, thresholds, limits, counted work and threads.

mod executor;
mod forecast;
mod monitor;
mod settings;
mod stats;
mod stop;
mod tuning;
pub(crate) mod work;

pub(crate) use executor::{Background, Executor};
pub(crate) use forecast::{Forecast, shares};
pub(crate) use monitor::{Limits, Monitor, Outcome, Totals, lock};
pub(crate) use settings::Settings;
pub use settings::{Engine, Memo, Simd};
pub use stats::{Progress, Stats};
pub use stop::{CancelToken, StopReason, Stopped};
#[cfg(test)]
pub(crate) use tuning::Adjustment;
pub(crate) use tuning::tuning;
pub(crate) use work::Work;
