//! The paths of the server. Each request runs on a thread, and is answered in lines of JSON.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use excover_core::{File, Request, Session};
use excover_studio::{PROGRESS_EVERY, progress_line, read_request};
use tempfile::TempPath;
use tokio::sync::{Semaphore, mpsc};
use tokio::time::timeout;

use super::guard::{self, Guard};
use super::running::Running;
use super::{assets, launch};
use crate::io::memory;
use crate::threads::Rayon;

/// The longest text, and room for its escapes in JSON.
const MOST_REQUEST_BYTES: usize = 2 * File::MOST_BYTES;
const MOST_SEARCHES: usize = 4;
/// Reading has threads of its own, so that no search holds up the editor.
const MOST_READINGS: usize = 4;
/// A search that was just stopped takes a moment to give up its place.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

struct Places {
    searches: Arc<Semaphore>,
    readings: Arc<Semaphore>,
    running: Running,
}

pub fn router(guard: Guard, start: String, launcher: Option<TempPath>) -> Router {
    let places = Places {
        searches: Arc::new(Semaphore::new(MOST_SEARCHES)),
        readings: Arc::new(Semaphore::new(MOST_READINGS)),
        running: Running::default(),
    };
    let launcher = Arc::new(Mutex::new(launcher));
    let arrive = move || {
        drop(launcher.lock().map(|mut file| file.take()));
        std::future::ready(Redirect::to("./"))
    };
    let start = ([(header::CONTENT_TYPE, "application/json")], start);
    let path = |rest: &str| format!("/{}/{rest}", guard.token);
    Router::new()
        .route(&path(""), get(async || assets::file("index.html")))
        .route(&path("{*name}"), get(async |Path(name): Path<String>| assets::file(&name)))
        .route(&path("start"), get(move || std::future::ready(start.clone())))
        .route(&path(launch::ARRIVAL), get(arrive))
        .route(&path("open/{name}"), post(open))
        .route(&path("request"), post(request))
        .route(&path("stop"), post(stop))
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
    respond(&places, Request::Open { name, bytes: bytes.into() }, "").await
}

/// The query of its address is the name by which it can be stopped.
async fn request(State(places): State<Arc<Places>>, address: Uri, body: Bytes) -> Response {
    match read_request(&body) {
        Ok(request) => respond(&places, request, address.query().unwrap_or_default()).await,
        Err(message) => (StatusCode::BAD_REQUEST, message).into_response(),
    }
}

async fn stop(State(places): State<Arc<Places>>, name: String) -> StatusCode {
    if places.running.stop(&name) { StatusCode::NO_CONTENT } else { StatusCode::NOT_FOUND }
}

/// Progress fills each silence between the core's lines.
async fn respond(places: &Places, request: Request<'static>, name: &str) -> Response {
    let ticket = places.running.enter(name.to_owned());
    let places = if request.searches() { &places.searches } else { &places.readings };
    let busy =
        (StatusCode::TOO_MANY_REQUESTS, "Too many searches are running. Stop one in another tab.");
    let Ok(Ok(place)) = timeout(LONGEST_WAIT, Arc::clone(places).acquire_owned()).await else {
        return busy.into_response();
    };
    let (lines, receiver) = mpsc::channel(4);
    let listener = lines.downgrade();
    let send = move |line| drop(listener.upgrade().map(|lines| lines.blocking_send(line)));
    let settings = excover_studio::settings(&ticket.token, send)
        .memory_limit(memory::limit)
        .threads(Rayon::default());
    let session = Arc::new(Session::new(settings));
    let state = (receiver, Arc::clone(&session), ticket);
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
            Err(_) => progress_line(&state.1)?,
        };
        Some((Ok::<_, Infallible>(line), state))
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
}
