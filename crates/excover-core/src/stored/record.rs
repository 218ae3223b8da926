//! A checkpoint, a unit or a result, to and from its bytes.

use super::identity::json;
use super::{Body, RecordKind, Share, envelope};
use crate::error::Result;

/// A count at some stage, as it is stored. Every later release reads it.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) name: String,
    pub(crate) kind: RecordKind,
    pub(crate) body: Body,
}

impl Record {
    /// How every record starts, so that a stranger can be told by its first bytes.
    pub const MAGIC: &str = envelope::MAGIC;
    /// The most units in one split.
    pub const MAX_UNITS: usize = Share::MOST_UNITS;

    /// Reads a record, which messages will call `name`.
    ///
    /// # Errors
    ///
    /// It is damaged, of another kind or of a newer format.
    pub fn decode(name: &str, kind: RecordKind, bytes: &[u8]) -> Result<Self> {
        let text = String::from_utf8_lossy(bytes);
        let body: Body = serde_json::from_str(envelope::open(name, kind, &text)?)
            .map_err(|error| kind.damaged(name, &error.to_string()))?;
        match body.fault(kind) {
            Some(fault) => Err(kind.damaged(name, fault)),
            None => Ok(Self { name: name.to_owned(), kind, body }),
        }
    }

    pub(crate) fn new(kind: RecordKind, body: Body) -> Self {
        let name = body.share.as_ref().map(|share| kind.file_name(share.unit));
        Self { name: name.unwrap_or_else(|| kind.name().to_owned()), kind, body }
    }

    /// The text to store.
    pub fn encode(&self) -> String {
        envelope::seal(self.kind, self.body.input.is_some(), json(&self.body).get())
    }

    /// The name that it was read under; for a new unit, its name in a folder of units.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Why this record is not about the same count as `other`, if it is not.
    pub fn mismatch(&self, other: &Self) -> Option<String> {
        self.body.mismatch(&other.body)
    }

    /// Whether it does not say which assemblies it counts. For a [`Source`](crate::Source) that
    /// [now takes only some](crate::Source::is_apart_by_default), it then counts all.
    pub fn predates_disassembly(&self) -> bool {
        self.body.problem.predates_disassembly()
    }

    /// Whether both are about units of one split.
    pub fn is_of_same_split(&self, other: &Self) -> bool {
        let shares = self.body.share.as_ref().zip(other.body.share.as_ref());
        shares.is_some_and(|(ours, theirs)| ours.split == theirs.split)
    }
}
