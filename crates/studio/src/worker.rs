//! Answers a request with no second thread. Each time that the search looks at its cancel token,
//! the page has a chance to hear of the progress, and to stop it.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use exact_cover::{CancelToken, Engine};
use excover_core::{Diagnostic, Event, Request, Session};
use serde::Deserialize;

use crate::exchange::{PROGRESS_EVERY, UNREADABLE, progress_line, read_request, settings};

/// Asking the page takes about a millisecond.
const ASK_EVERY: Duration = Duration::from_millis(50);
/// All that 32 bits can address.
const MOST_MEMORY: u64 = 4 << 30;

/// The other end of a worker.
pub trait Page: Clone + Send + Sync + 'static {
    /// Hands it a line of the response.
    fn send(&self, line: String);

    /// Whether it wants the search to end.
    fn has_stopped(&self) -> bool;
}

/// What the server learns from the address of a request.
#[derive(Deserialize)]
struct Head {
    /// If the body is a file to open, its name.
    file: Option<String>,
    /// As `--engine`, for tests and benchmarks.
    engine: Option<String>,
}

/// Answers a message: a line of JSON, and then a request or a file. That line is `{}` before a
/// request, and `{"file": NAME}` before a file.
pub fn serve(message: &[u8], page: &impl Page) {
    match read(message) {
        Ok((request, engine)) => session(page, engine).respond(&request, |line| page.send(line)),
        Err(message) => {
            page.send(Event::Fault(&Diagnostic::new(message)).to_line());
            page.send(Event::Done.to_line());
        }
    }
}

fn read(message: &[u8]) -> Result<(Request<'static>, Engine), &'static str> {
    let end = message.iter().position(|&byte| byte == b'\n').ok_or(UNREADABLE)?;
    let head: Head = serde_json::from_slice(&message[..end]).map_err(|_| UNREADABLE)?;
    let named = |name| Engine::all().into_iter().find(|engine| engine.name() == name);
    let engine = head.engine.as_deref().map_or(Some(Engine::Auto), named).ok_or(UNREADABLE)?;
    let body = &message[end + 1..];
    match head.file {
        Some(name) => Ok((Request::Open { name, bytes: body.to_vec() }, engine)),
        None => Ok((read_request(body)?, engine)),
    }
}

fn session(page: &impl Page, engine: Engine) -> Arc<Session> {
    Arc::new_cyclic(|session| {
        let watch = AssertUnwindSafe(Watch {
            page: page.clone(),
            session: Weak::clone(session),
            report: Period::new(PROGRESS_EVERY),
            ask: Period::new(ASK_EVERY),
        });
        let (token, page) = (CancelToken::asking(move || watch.should_stop()), page.clone());
        let settings = settings(&token, move |line| page.send(line));
        Session::new(settings.memory_limit(|| Some(MOST_MEMORY)).engine(engine))
    })
}

struct Watch<P> {
    page: P,
    session: Weak<Session>,
    report: Period,
    ask: Period,
}

impl<P: Page> Watch<P> {
    fn should_stop(&self) -> bool {
        let now = Instant::now();
        if self.report.is_over(now)
            && let Some(line) = self.session.upgrade().and_then(|session| progress_line(&session))
        {
            self.page.send(line);
        }
        self.ask.is_over(now) && self.page.has_stopped()
    }
}

struct Period {
    length: Duration,
    end: Mutex<Instant>,
}

impl Period {
    fn new(length: Duration) -> Self {
        Self { length, end: Mutex::new(Instant::now() + length) }
    }

    /// If it is, the next one begins.
    fn is_over(&self, now: Instant) -> bool {
        let mut end = self.end.lock().unwrap_or_else(PoisonError::into_inner);
        let is_over = now >= *end;
        if is_over {
            *end = now + self.length;
        }
        is_over
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It stops the search once it has heard of any progress.
    #[derive(Clone, Default)]
    struct Impatient(Arc<Mutex<String>>);

    impl Page for Impatient {
        fn send(&self, line: String) {
            self.0.lock().unwrap().push_str(&line);
        }

        fn has_stopped(&self) -> bool {
            self.0.lock().unwrap().contains("progress")
        }
    }

    fn response(message: &str) -> String {
        let page = Impatient::default();
        serve(message.as_bytes(), &page);
        page.0.lock().unwrap().clone()
    }

    #[test]
    fn an_endless_count_tells_its_progress_and_is_stopped_with_no_second_thread() {
        let text = "board = '14x15'\nset = ['hexominoes', 'pentominoes']";
        let puzzle = serde_json::json!({ "name": "p", "family": "tiling", "text": text });
        let ask = serde_json::json!({ "puzzle": puzzle, "question": { "kind": "count" } });
        let lines = response(&format!("{{}}\n{{\"ask\": {ask}}}"));
        assert!(lines.contains("cancelled; at least "), "{lines}");
        assert!(lines.ends_with(&Event::Done.to_line()), "{lines}");
    }

    #[test]
    fn a_message_without_a_meaning_is_refused() {
        for message in ["", "{}", "{}\n{}", "[\n{}", "{\"engine\": \"steam\"}\n{\"stamps\": \"\"}"]
        {
            assert!(response(message).contains(UNREADABLE), "{message}");
        }
    }
}
