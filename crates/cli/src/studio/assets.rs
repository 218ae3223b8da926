//! The page's files and its gallery, which are part of the binary.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use excover_core::{Family, File};
use serde_json::{Value, json};

macro_rules! embedded {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

macro_rules! gallery {
    ($(($family:literal, $name:literal, $title:literal, $about:literal)),* $(,)?) => {
        [$(json!({
            "family": $family,
            "name": $name,
            "title": $title,
            "about": $about,
            "text": include_str!(concat!("../../page/gallery/", $name)),
        })),*]
    };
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
    "main.js",
    "questions.js",
    "reading.js",
    "server.js",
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

/// All that the page needs to begin.
pub fn start(file: Option<File>) -> Value {
    let gallery = gallery![
        ("tiling", "calendar.toml", "Today on the calendar", "Cover all but the date"),
        ("tiling", "pentominoes.toml", "Pentominoes", "Twelve pieces in a rectangle"),
        ("tiling", "soma.toml", "Soma cube", "Seven solid pieces"),
        ("tiling", "burr.toml", "A burr", "Watch it come apart"),
        ("tiling", "tetrahexes.toml", "Tetrahexes", "Pieces of four hexagons"),
        ("tiling", "hexiamonds.toml", "Hexiamonds", "Pieces of six triangles"),
        ("sudoku", "sudoku.txt", "Sudoku", "Type in your own"),
        ("edges", "animals.toml", "Heads and tails", "Cards whose edges match"),
        ("dominosa", "dominosa.txt", "Dominosa", "Find the hidden set"),
        ("domino", "domino.txt", "Numbered dominoes", "Lay the listed tiles"),
        ("triangle", "triangle.txt", "Triangle of animals", "Match the rim too"),
        ("tiling", "impossible.toml", "Why not?", "See what rules it out"),
        ("matrix", "shifts.csv", "The cheapest rota", "A table of 0 and 1"),
        ("solve", "crews.dlx", "Crew pairing", "Any problem, as DLX text"),
    ];
    json!({ "families": Vec::from_iter(Family::all().map(describe)), "gallery": gallery, "file": file })
}

fn describe(family: Family) -> Value {
    let flags = [
        ("up-to-symmetry", family.has_symmetry()),
        ("apart", family.has_solids()),
        ("assemblies", family.has_solids()),
        ("all-tiles", family.has_spare_tiles()),
        ("diagonal", family.has_diagonals()),
        ("secondary", family.is_table()),
        ("each", family.is_table()),
        ("header", family.is_table()),
        ("row-labels", family.is_table()),
        ("orlib", family.is_table()),
        ("force", family.has_numbered_options()),
        ("forbid", family.has_numbered_options()),
    ];
    json!({
        "name": family.name(),
        "flags": Vec::from_iter(flags.into_iter().filter_map(|(flag, has)| has.then_some(flag))),
        "canGenerate": family.usual_size().is_some(),
        "hasCosts": family.has_costs(),
        "isMatrix": family.is_matrix(),
    })
}
