//! The page's files, which are part of the binary.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

macro_rules! embedded {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &embedded![
    "index.html",
    "command.js",
    "dom.js",
    "draft.js",
    "files.js",
    "flags.js",
    "gallery.js",
    "history.js",
    "http.js",
    "link.js",
    "main.js",
    "questions.js",
    "reading.js",
    "server.js",
    "sharing.js",
    "storage.js",
    "sudoku-editor.js",
    "text-editor.js",
    "versions.js",
    "workspace.js",
    "writer.js",
    "answer/answer.js",
    "answer/choices.js",
    "answer/headline.js",
    "answer/player.js",
    "answer/printing.js",
    "answer/progress.js",
    "answer/scene.js",
    "answer/solids.js",
    "answer/solutions.js",
    "answer/viewer.js",
    "style/answer.css",
    "style/base.css",
    "style/editors.css",
    "style/gallery.css",
    "style/workspace.css",
    "tiling/brushes.js",
    "tiling/canvas.js",
    "tiling/editor.js",
    "tiling/faults.js",
    "tiling/figure-editor.js",
    "tiling/figure.js",
    "tiling/grids.js",
    "tiling/picture.js",
    "tiling/pieces.js",
    "tiling/sets.js",
    "tiling/tools.js",
];

pub fn file(name: &str) -> Response {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    match FILES.iter().find(|(known, _)| *known == name) {
        Some(&(_, text)) => ([(header::CONTENT_TYPE, kind)], text).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
