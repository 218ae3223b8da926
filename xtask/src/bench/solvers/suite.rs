//! A table of problems with their answers, and where the text of each comes from.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Answer;
use crate::{case, process};

const TIME_TO_GENERATE: Duration = Duration::from_secs(600);

pub struct Entry {
    pub name: String,
    /// Where its text is, unless it is generated.
    file: PathBuf,
    pub answer: Option<Answer>,
    /// With its seconds.
    pub best_peer: Option<(String, f64)>,
}

/// After a line of headings, tabs part a name, an answer, and perhaps a peer and its seconds.
pub fn read(table: &Path) -> Result<Vec<Entry>> {
    let entry = |line: &str| {
        let mut fields = line.split('\t').map(str::trim);
        let (name, answer) = (fields.next()?.to_owned(), Answer::parse(fields.next()?)?);
        let best_peer = match fields.next().zip(fields.next()) {
            Some((peer, seconds)) => Some((peer.to_owned(), seconds.parse().ok()?)),
            None => None,
        };
        let file = table.with_extension("").join(format!("{name}.dlx"));
        Some(Entry { name, file, answer: Some(answer), best_peer })
    };
    let fault = |number: usize| {
        let table = table.display();
        format!("{table}: line {number}: expected a name, an answer, a peer and its seconds")
    };
    (case::read(table)?.lines().zip(1..).skip(1))
        .filter(|(line, _)| !line.trim().is_empty())
        .map(|(line, number)| entry(line).with_context(|| fault(number)))
        .collect()
}

impl Entry {
    pub fn extra(path: &Path) -> Self {
        let name = if path.is_file() { case::stem(path) } else { path.display().to_string() };
        Self { name, file: path.into(), answer: None, best_peer: None }
    }

    pub fn text(&self, generator: Option<&Path>) -> Result<String> {
        match generator.filter(|_| !self.file.is_file()) {
            Some(generator) => {
                let run = process::run(Command::new(generator).arg(&self.name), TIME_TO_GENERATE)?;
                Ok(run.succeeded().context("the generator failed")?.stdout)
            }
            None => case::read(&self.file).context("no --generator was given"),
        }
    }
}
