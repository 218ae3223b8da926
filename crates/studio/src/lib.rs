//! Answers the studio's page. The server of `excover studio` calls it on threads of its own. Built
//! for `wasm32-wasip1`, it is the module that the static site runs in a [worker](serve).

mod exchange;
mod start;
#[cfg(target_os = "wasi")]
mod wasi;
mod worker;

pub use exchange::{PROGRESS_EVERY, progress_line, read_request, settings};
pub use start::start;
pub use worker::{Page, serve};
