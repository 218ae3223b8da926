//! The module's one export and its one import beside WASI's. `page/site/worker.js` is the other side.
#![allow(unsafe_code, reason = "only so can WebAssembly name an import or an export")]

use std::io::{self, Read, Write};

use crate::worker::{Page, serve};

#[cfg(not(target_feature = "simd128"))]
compile_error!("the engine is several times slower without SIMD; build with `cargo xtask site`");

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn has_stopped() -> u32;
}

#[derive(Clone)]
struct Host;

impl Page for Host {
    fn send(&self, line: String) {
        io::stdout().write_all(line.as_bytes()).expect("the worker takes all that is written");
    }

    fn has_stopped(&self) -> bool {
        has_stopped() != 0
    }
}

/// Answers the message on standard input. It may be called again, unless it has trapped.
#[unsafe(no_mangle)]
extern "C" fn respond() {
    let mut message = Vec::new();
    io::stdin().read_to_end(&mut message).expect("the worker has the whole message");
    serve(&message, &Host);
}
