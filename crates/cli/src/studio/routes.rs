//! The paths of the server. Each request runs on a thread, and is answered in lines of JSON.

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
use excover_core::{Event, File, Request, Session, Settings};
use serde_json::Value;
use tokio::sync::{Semaphore, mpsc};
use tokio::time::timeout;

use super::assets;
use super::guard::{self, Guard};
use crate::io::memory;
use crate::threads::Rayon;

/// The longest text, and room for its escapes in JSON.
const MOST_REQUEST_BYTES: usize = 2 * File::MOST_BYTES;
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
        .route(&path("request"), post(request))
        .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::admit))
        .with_state(Arc::new(places))
}

/// A file comes as it is, since JSON would make its bytes several times as many.
async fn open(
    State(places): State<Arc<Places>>,
    Path(name): Path<String>,
    bytes: Bytes,
) -> Response {
    respond(&places, Request::Open { name, bytes: bytes.into() }).await
}

async fn request(State(places): State<Arc<Places>>, body: Bytes) -> Response {
    match serde_json::from_slice(&body) {
        Ok(request) => respond(&places, request).await,
        Err(error) => (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
    }
}

/// Progress fills each silence between the core's lines.
async fn respond(places: &Places, request: Request<'static>) -> Response {
    let places = if request.searches() { &places.searches } else { &places.readings };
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
        .threads(Rayon::default())
        .on_event(move |event| {
            if let (Event::Warning(_) | Event::Note(_), Some(lines)) = (event, listener.upgrade()) {
                let _ = lines.blocking_send(event.to_line());
            }
        });
    let session = Arc::new(Session::new(settings));
    let state = (receiver, Arc::clone(&session), StopOnDrop(token));
    let started = thread::Builder::new().spawn(move || {
        // It waits while the page is behind with reading.
        session.respond(&request, |line| drop(lines.blocking_send(line)));
        drop(place);
    });
    if started.is_err() {
        return busy.into_response();
    }
    let lines = futures_util::stream::unfold(state, async |mut state| {
        let line = match timeout(PROGRESS_EVERY, state.0.recv()).await {
            Ok(line) => line?,
            Err(_) => Event::Progress(&state.1.progress(1)?).to_line(),
        };
        Some((Ok::<_, Infallible>(line), state))
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
}
