//! The families, and the gallery of ready puzzles.

use excover_core::{Family, File};
use serde_json::{Value, json};

macro_rules! gallery {
    ($(($family:literal, $name:literal, $title:literal, $about:literal)),* $(,)?) => {
        [$(json!({
            "family": $family,
            "name": $name,
            "title": $title,
            "about": $about,
            "text": include_str!(concat!("../gallery/", $name)),
        })),*]
    };
}

/// All that the page needs to begin, as JSON.
pub fn start(file: Option<File>) -> String {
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
    json!({ "families": Vec::from_iter(Family::all().map(describe)), "gallery": gallery, "file": file }).to_string()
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
