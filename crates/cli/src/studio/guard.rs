//! Keeps out other users of this machine, and other sites in the user's browser.

use std::io;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

pub struct Guard {
    port: u16,
    /// The first part of every path.
    pub token: String,
}

impl Guard {
    pub fn new(port: u16) -> io::Result<Self> {
        let half = || getrandom::u64().map_err(|error| io::Error::other(error.to_string()));
        Ok(Self { port, token: format!("{:016x}{:016x}", half()?, half()?) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    fn refusal(&self, request: &Request) -> Option<&'static str> {
        let text =
            |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let given = request.uri().path().split('/').nth(1).unwrap_or_default();
        // It reads all of the token, so that the time tells nothing of where a guess went wrong.
        let difference =
            given.bytes().zip(self.token.bytes()).fold(0, |bits, (a, b)| bits | (a ^ b));
        let host = text(header::HOST).unwrap_or_default();
        let is_own_origin = |origin: &str| origin.strip_prefix("http://") == Some(host);
        if !is_loopback(host) {
            Some("This server answers only as 127.0.0.1 or localhost.")
        } else if !text(header::ORIGIN).is_none_or(is_own_origin) {
            Some("This server answers only its own page.")
        } else if given.len() != self.token.len() || difference != 0 {
            Some(
                "Open the address that `excover studio` printed. It is new at each start, and your drawings are there.",
            )
        } else {
            None
        }
    }
}

/// On any port, since a tunnel may lead here from another.
fn is_loopback(host: &str) -> bool {
    let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    matches!(with_port.map_or(host, |(name, _)| name), "127.0.0.1" | "localhost" | "[::1]")
}

pub async fn admit(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.refusal(&request) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
