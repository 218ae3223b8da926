//! What is asked of a tiling beside its file.

/// Choices that change what the solutions of a [`Tiling`](super::Tiling) are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub(super) apart: Option<bool>,
}

impl Rules {
    /// Whether only the assemblies that come apart are solutions. Unless this says otherwise, that
    /// is so in a file of BurrTools, and not in TOML.
    #[must_use]
    pub fn apart(self, apart: Option<bool>) -> Self {
        Self { apart }
    }
}
