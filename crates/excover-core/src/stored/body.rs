//! What a record says: what has been counted, and what is left.

use serde::{Deserialize, Serialize};

use super::{Identity, RecordKind, Sum};
use crate::family::Sharp;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Body {
    pub problem: Identity,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub share: Option<Share>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sharp: Option<Sharp>,
    /// One for each puzzle of the input, in order.
    pub puzzles: Vec<Sum>,
    /// How many more follow. A checkpoint has its input at hand, so it need not hold their matrices.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub unbegun: usize,
    /// In a unit whose assemblies must come apart: the text that has their pieces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
}

/// Which part of a split count a record is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Share {
    /// A hash of all the units, which tells two splits of one problem apart.
    pub split: String,
    pub unit: usize,
    pub of: usize,
}

impl Share {
    pub const MOST_UNITS: usize = 100_000;
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

impl Body {
    pub fn all_puzzles(&self) -> usize {
        self.puzzles.len().saturating_add(self.unbegun)
    }

    /// What no record of this kind can say.
    pub fn fault(&self, kind: RecordKind) -> Option<&'static str> {
        let is_numbered = self.share.as_ref().map_or(kind == RecordKind::Checkpoint, |share| {
            (1..=share.of).contains(&share.unit) && share.of <= Share::MOST_UNITS
        });
        if !is_numbered {
            return Some("it does not say which unit it is");
        }
        let has_parts = self.puzzles.iter().any(|sum| !sum.parts.is_empty());
        if kind == RecordKind::Unit && self.problem.is_apart() && has_parts && self.input.is_none()
        {
            return Some("it does not hold its pieces");
        }
        if self.share.is_some() && self.unbegun > 0 {
            return Some("it leaves out puzzles");
        }
        if kind == RecordKind::Result && has_parts {
            return Some("it has work left");
        }
        None
    }

    /// Why this stored count cannot stand for the `current` one, if it cannot.
    pub fn mismatch(&self, current: &Self) -> Option<String> {
        self.problem.mismatch(&current.problem).or_else(|| {
            if self.share != current.share {
                return Some("it was made for another share of the count".to_owned());
            }
            (self.all_puzzles() != current.all_puzzles())
                .then(|| "it has another number of puzzles".to_owned())
        })
    }

    /// The same count at another stage, at which these first puzzles are begun.
    pub fn with_puzzles(&self, puzzles: Vec<Sum>) -> Self {
        Self {
            problem: self.problem.clone(),
            share: self.share.clone(),
            sharp: self.sharp,
            unbegun: self.all_puzzles().saturating_sub(puzzles.len()),
            puzzles,
            input: None,
        }
    }
}
