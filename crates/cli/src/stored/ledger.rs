//! The body of a checkpoint, a unit or a result: what has been counted, and what is left.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::identity::json;
use super::{Identity, Kind, Sum, envelope};
use crate::failure::{Failure, Result};
use crate::family::Sharp;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ledger {
    pub problem: Identity,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub share: Option<Share>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sharp: Option<Sharp>,
    /// One for each puzzle of the input, in order.
    pub puzzles: Vec<Sum>,
}

/// Which part of a split count a file is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    /// A hash of all the units, which tells two splits of one problem apart.
    pub split: String,
    pub unit: usize,
    pub of: usize,
}

impl Share {
    pub const MOST_UNITS: usize = 100_000;
}

impl Ledger {
    pub fn save(&self, path: &Path, kind: Kind) -> Result<()> {
        envelope::save(path, kind, json(self).get())
    }

    pub fn load(path: &Path, kind: Kind) -> Result<Self> {
        let missing = || Failure::File(format!("cannot read {}: no such file", path.display()));
        Self::load_if_present(path, kind)?.ok_or_else(missing)
    }

    pub fn load_if_present(path: &Path, kind: Kind) -> Result<Option<Self>> {
        let Some(body) = envelope::load(path, kind)? else { return Ok(None) };
        let ledger: Self =
            serde_json::from_str(&body).map_err(|error| kind.damaged(path, &error.to_string()))?;
        ledger.fault(kind).map_or(Ok(Some(ledger)), |fault| Err(kind.damaged(path, fault)))
    }

    fn fault(&self, kind: Kind) -> Option<&'static str> {
        let is_numbered = self.share.as_ref().map_or(kind == Kind::Checkpoint, |share| {
            (1..=share.of).contains(&share.unit) && share.of <= Share::MOST_UNITS
        });
        if !is_numbered {
            return Some("it does not say which unit it is");
        }
        if kind == Kind::Result && self.puzzles.iter().any(|sum| !sum.parts.is_empty()) {
            return Some("it has work left");
        }
        None
    }

    /// Why this stored ledger cannot stand for the `current` one, if it cannot.
    pub fn mismatch(&self, current: &Self) -> Option<String> {
        self.problem.mismatch(&current.problem).or_else(|| {
            if self.share != current.share {
                return Some("it was made for another share of the count".to_owned());
            }
            (self.puzzles.len() != current.puzzles.len())
                .then(|| "it has another number of puzzles".to_owned())
        })
    }

    /// The same count at another stage.
    pub fn with_puzzles(&self, puzzles: Vec<Sum>) -> Self {
        Self {
            problem: self.problem.clone(),
            share: self.share.clone(),
            sharp: self.sharp,
            puzzles,
        }
    }
}
