//! The searches that a page may stop while it goes on listening, to hear what they have found.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use exact_cover::CancelToken;

/// By the names that their pages gave them.
#[derive(Clone, Default)]
pub struct Running(Arc<Mutex<HashMap<String, CancelToken>>>);

/// It goes with the response, and so with the page that reads it. The search ends with it.
pub struct Ticket {
    running: Running,
    name: String,
    pub token: CancelToken,
}

impl Running {
    pub fn enter(&self, name: String) -> Ticket {
        let token = CancelToken::new();
        self.tokens().insert(name.clone(), token.clone());
        Ticket { running: self.clone(), name, token }
    }

    /// Whether there is such a search.
    pub fn stop(&self, name: &str) -> bool {
        self.tokens().get(name).map(CancelToken::cancel).is_some()
    }

    fn tokens(&self) -> MutexGuard<'_, HashMap<String, CancelToken>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.token.cancel();
        self.running.tokens().remove(&self.name);
    }
}
