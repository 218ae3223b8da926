//! The paths of the server. Work on a puzzle runs on a thread, and sends back lines of JSON.

use std::convert::Infallible;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use exact_cover::CancelToken;
use excover_core::{Error, Event, Input, Session, Settings};
use serde_json::{Value, json};
use tokio::sync::{Semaphore, mpsc};
use tokio::time::timeout;

use super::guard::{self, Guard};
use super::request::Request;
use super::work::Work;
use super::{answer, assets, inspect};
use crate::io::memory;

/// The longest text, and room for its escapes in JSON.
const MOST_REQUEST_BYTES: usize = 2 * inspect::MOST_TEXT_BYTES;
const MOST_SEARCHES: usize = 4;
/// Reading has threads of its own, so that no search holds up the editor.
const MOST_READINGS: usize = 4;
/// A search that was just stopped takes a moment to give up its place.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
const PROGRESS_EVERY: Duration = Duration::from_millis(150);

struct Places {
    searches: Arc<Semaphore>,
    readings: Arc<Semaphore>,
}

/// It goes with the response, and so with the page that reads it.
struct StopOnDrop(CancelToken);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

pub fn router(guard: Guard, start: Value) -> Router {
    let places = Places {
        searches: Arc::new(Semaphore::new(MOST_SEARCHES)),
        readings: Arc::new(Semaphore::new(MOST_READINGS)),
    };
    let start = ([(header::CONTENT_TYPE, "application/json")], start.to_string());
    let path = |rest: &str| format!("/{}/{rest}", guard.token);
    Router::new()
        .route(&path(""), get(async || assets::file("index.html")))
        .route(&path("{name}"), get(async |Path(name): Path<String>| assets::file(&name)))
        .route(&path("start"), get(move || std::future::ready(start.clone())))
        .route(&path("open/{name}"), post(open))
        .route(
            &path("read"),
            post(async |State(places): State<Arc<Places>>, body: Bytes| {
                of_request(&places.readings, &body, inspect::read).await
            }),
        )
        .route(
            &path("ask"),
            post(async |State(places): State<Arc<Places>>, body: Bytes| {
                of_request(&places.searches, &body, answer::answer).await
            }),
        )
        .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::admit))
        .with_state(Arc::new(places))
}

async fn open(
    State(places): State<Arc<Places>>,
    Path(name): Path<String>,
    bytes: Bytes,
) -> Response {
    run(&places.readings, move |work| {
        let opened = inspect::opened(&name, &Input::decode(&name, &bytes)?);
        work.send(opened.map_or_else(
            |message| json!({ "fault": { "message": message } }),
            |file| json!({ "file": file }),
        ));
        Ok(())
    })
    .await
}

async fn of_request(
    places: &Arc<Semaphore>,
    body: &[u8],
    task: fn(&Request, &Work) -> Result<(), Error>,
) -> Response {
    match serde_json::from_slice::<Request>(body) {
        Ok(request) => run(places, move |work| task(&request, work)).await,
        Err(error) => (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
    }
}

/// The last line is `done`. Until then, progress fills each silence.
async fn run(
    places: &Arc<Semaphore>,
    task: impl FnOnce(&Work) -> Result<(), Error> + Send + 'static,
) -> Response {
    let busy =
        (StatusCode::TOO_MANY_REQUESTS, "Too many searches are running. Stop one in another tab.");
    let Ok(Ok(place)) = timeout(LONGEST_WAIT, Arc::clone(places).acquire_owned()).await else {
        return busy.into_response();
    };
    let (token, (lines, receiver)) = (CancelToken::new(), mpsc::channel(4));
    let listener = lines.downgrade();
    let settings = Settings::default()
        .cancel_token(&token)
        .progress(true)
        .memory_limit(memory::limit)
        .on_event(move |event| {
            let line = match event {
                Event::Warning(warning) => json!({ "warning": inspect::located(warning) }),
                Event::Note(note) => json!({ "note": note }),
                _ => return,
            };
            listener.upgrade().iter().for_each(|lines| drop(lines.blocking_send(line.clone())));
        });
    let session = Arc::new(Session::new(settings));
    let state = (receiver, Arc::clone(&session), StopOnDrop(token.clone()));
    let started = thread::Builder::new().spawn(move || {
        let (work, _place) = (Work { session, token, lines }, place);
        match task(&work) {
            Ok(()) => {}
            Err(Error::Refused(fault)) => work.send(json!({ "fault": inspect::located(&fault) })),
            Err(other) => work.send(json!({ "fault": { "message": other.to_string() } })),
        }
        work.send(json!({ "done": true }));
    });
    if started.is_err() {
        return busy.into_response();
    }
    let lines = futures_util::stream::unfold(state, async |mut state| {
        let line = match timeout(PROGRESS_EVERY, state.0.recv()).await {
            Ok(line) => line?,
            Err(_) => {
                let now = state.1.progress(1)?;
                json!({ "progress": { "fraction": now.fraction(), "text": now.to_string() } })
            }
        };
        Some((Ok::<_, Infallible>(format!("{line}\n")), state))
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
}
