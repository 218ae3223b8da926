//! Work on a puzzle, which sends lines of JSON back to the page.

use std::sync::Arc;

use exact_cover::CancelToken;
use excover_core::Session;
use serde_json::Value;
use tokio::sync::mpsc;

/// What a piece of work is given.
pub struct Work {
    pub session: Arc<Session>,
    pub token: CancelToken,
    pub lines: mpsc::Sender<Value>,
}

impl Work {
    /// Waits while the page is behind with reading.
    pub fn send(&self, line: Value) {
        let _ = self.lines.blocking_send(line);
    }
}
