//! What steers and stops a search: settings, thresholds, limits, counted work and threads.

mod forecast;
mod monitor;
mod parallel;
mod pool;
mod settings;
mod stats;
mod stop;
mod tuning;
pub(crate) mod work;

pub(crate) use forecast::{Forecast, shares};
pub(crate) use monitor::{Limits, Monitor, Outcome, Totals, lock};
pub(crate) use parallel::in_parallel;
pub(crate) use pool::Pool;
pub(crate) use settings::Settings;
pub use settings::{Engine, Memo, Simd};
pub use stats::{Progress, Stats};
pub use stop::{CancelToken, StopReason, Stopped};
pub(crate) use tuning::Tuning;
pub(crate) use work::Work;
