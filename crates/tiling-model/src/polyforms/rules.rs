//! What is asked of a tiling beside its file.

use serde::Deserialize;

/// Choices that change what the solutions of a [`Tiling`](super::Tiling) are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub(super) apart: Option<bool>,
    pub(super) mirrors: Option<Mirrors>,
}

/// Whether a solution and its mirror image are in one symmetry class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mirrors {
    /// They are, wherever the pieces can make both.
    Same,
    /// Only turns carry a solution to another. On a flat board, those are the turns in its plane.
    Distinct,
}

impl Rules {
    /// Whether only the assemblies that come apart are solutions. Unless this says otherwise, that
    /// is so in a file of BurrTools, and not in TOML.
    #[must_use]
    pub fn apart(self, apart: Option<bool>) -> Self {
        Self { apart, ..self }
    }

    /// What mirror images are, in place of what the pieces' moves imply.
    #[must_use]
    pub fn mirrors(self, mirrors: Option<Mirrors>) -> Self {
        Self { mirrors, ..self }
    }
}
