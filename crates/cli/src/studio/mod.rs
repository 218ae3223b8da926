//! `excover studio`: a page for drawing puzzles, and the server that answers it.
//!
//! The page holds the puzzle, and sends it whole with each request. So the server keeps nothing, and
//! opens no file after its start.

mod assets;
mod guard;
mod launch;
mod routes;
mod running;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use excover_core::File;

use crate::args::StudioFlags;
use crate::failure::{Failure, Result};
use crate::io::{Output, Parts, console};
use guard::Guard;

/// A browser keeps drawings apart by port, so each run should have the same.
const USUAL_PORT: u16 = 7373;
const PORTS_TRIED: u16 = 20;

pub fn serve(flags: &StudioFlags) -> Result<()> {
    let start = excover_studio::start(flags.file.as_deref().map(open).transpose()?);
    let failed = |error: io::Error| Failure::File(format!("cannot serve the page: {error}"));
    let listener = listen(flags.port).map_err(failed)?;
    let guard = Guard::new(listener.local_addr().map_err(failed)?.port()).map_err(failed)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;

    let address = guard.address();
    Output::open(None, &[])?.finish_with(&format!("{address}\n"))?;
    let launcher = (!flags.no_open).then(|| launch::open_browser(&address));
    if let Some(Err(_)) = launcher {
        console::note("no browser could be started; open that address in one");
    }
    let router = routes::router(guard, start, launcher.and_then(io::Result::ok));
    runtime
        .block_on(async {
            listener.set_nonblocking(true)?;
            axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await
        })
        .map_err(failed)
}

fn open(path: &Path) -> Result<File> {
    let bytes = Parts::open(path, None)?.next_part()?.unwrap_or_default();
    Ok(File::decode(&path.display().to_string(), &bytes)?)
}

fn listen(port: Option<u16>) -> io::Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    port.map(bind).unwrap_or_else(|| {
        bind(USUAL_PORT).or_else(|error| {
            console::note(&format!(
                "port {USUAL_PORT} is taken, and drawings that were made there are shown only there"
            ));
            (1..PORTS_TRIED).find_map(|step| bind(USUAL_PORT + step).ok()).ok_or(error)
        })
    })
}
