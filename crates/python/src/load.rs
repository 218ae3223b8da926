//! Reads and makes the puzzles of any family.

use std::sync::Arc;

use excover_core::{Error, Family, Input, Instance, Reading, Request, Source};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use crate::instance::Native;
use crate::stream::Stream;
use crate::worker::{Search, ask, raised};

/// As the command's flags of these names.
#[derive(FromPyObject)]
pub struct Choices {
    puzzle: Option<usize>,
    leave: Option<String>,
    up_to_symmetry: bool,
    mirrors: Option<String>,
    apart: Option<bool>,
    all_tiles: bool,
    diagonal: bool,
    secondary: usize,
    each: String,
    orlib: Option<String>,
    header: Option<bool>,
    row_labels: Option<bool>,
}

fn named(name: String) -> PyResult<Family> {
    Family::try_from(name).map_err(raised)
}

fn choice<T: DeserializeOwned>(keyword: &str, name: &str) -> PyResult<T> {
    serde_json::from_value(name.into())
        .map_err(|error| PyValueError::new_err(format!("{keyword}: {error}")))
}

/// The family, and up to `most` puzzles: each for counting and listing, and for its costs.
#[pyfunction]
pub fn load(
    python: Python<'_>,
    search: Search,
    name: String,
    bytes: &[u8],
    family: Option<String>,
    choices: Choices,
    most: usize,
) -> PyResult<(&'static str, Vec<(Native, Native)>)> {
    let (family, bytes) = (family.map(named).transpose()?, bytes.to_vec());
    let reading = Reading::default()
        .puzzle(choices.puzzle)
        .leave(choices.leave)
        .up_to_symmetry(choices.up_to_symmetry)
        .mirrors(choices.mirrors.map(|name| choice("mirrors", &name)).transpose()?)
        .apart(choices.apart)
        .all_tiles(choices.all_tiles)
        .diagonal(choices.diagonal)
        .secondary(choices.secondary)
        .each(choice("each", &choices.each)?)
        .orlib(choices.orlib.map(|name| choice("orlib", &name)).transpose()?)
        .header(choices.header)
        .row_labels(choices.row_labels)
        .refuse_idle_options(true);
    ask(python, search, move |session, token| {
        let input = Input::decode(&name, &bytes)?;
        let family = family.map_or_else(|| Family::of(&input), Ok)?;
        let source = Source::new(family, reading, input)?;
        let shared = |instances: &mut dyn Iterator<Item = Result<Instance, Error>>| {
            let wanted = instances.take(most).take_while(|_| !token.is_cancelled());
            wanted.map(|instance| instance.map(Arc::new)).collect::<Result<Vec<_>, _>>()
        };
        let priced = shared(&mut session.priced_instances(&source))?;
        let may_differ =
            |one: &Arc<Instance>| family.has_titles() && one.puzzle().problem().has_costs();
        let plain = if priced.iter().any(may_differ) {
            shared(&mut session.instances(&source))?
        } else {
            priced.clone()
        };
        Ok((
            family.name(),
            plain.into_iter().map(Native).zip(priced.into_iter().map(Native)).collect(),
        ))
    })
}

#[pyfunction]
pub fn generate(
    search: Search,
    family: String,
    size: Option<usize>,
    diagonal: bool,
) -> PyResult<Stream> {
    let request = Request::Generate { family: named(family)?, size, diagonal, seed: search.seed };
    Stream::start(search, move |run| run(&request))
}
