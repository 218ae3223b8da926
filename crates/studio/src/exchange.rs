//! What the page sends, and what it hears beside the core's answer.

use std::time::Duration;

use exact_cover::CancelToken;
use excover_core::{Event, Request, Session, Settings};

/// How often the page hears of a search that has nothing else to say.
pub const PROGRESS_EVERY: Duration = Duration::from_millis(150);
pub(crate) const UNREADABLE: &str =
    "This question holds a value that cannot be read. Look over its boxes.";

/// Reads a request from its JSON.
///
/// # Errors
///
/// What to tell the user.
pub fn read_request(json: &[u8]) -> Result<Request<'static>, &'static str> {
    serde_json::from_slice(json).map_err(|_| UNREADABLE)
}

/// Those of a session that answers the page. `send` gets the lines that do not wait for their turn.
pub fn settings(token: &CancelToken, send: impl Fn(String) + Send + Sync + 'static) -> Settings {
    Settings::default().cancel_token(token).progress(true).on_event(move |event| {
        if let Event::Warning(_) | Event::Note(_) = event {
            send(event.to_line());
        }
    })
}

/// How far a session with those [`settings`] has come.
pub fn progress_line(session: &Session) -> Option<String> {
    Some(Event::Progress(&session.progress(1)?).to_line())
}
