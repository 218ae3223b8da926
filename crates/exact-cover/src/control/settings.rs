//! How a search is carried out. No setting changes an answer.

use crate::model::ItemId;

/// Which engine searches. `Links` and `Bits` take every question. Any other [declines](crate::StopReason::Declined)
/// what it cannot answer.
///
/// ```
/// use exact_cover::{Engine, Problem, Solver};
///
/// let problem = Problem::from_dlx("a b\na\nb\na b")?;
/// assert_eq!(Solver::new(&problem).engine(Engine::Links).count()?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever short probes of the problem favour.
    #[default]
    Auto,
    /// Dancing links, one node at a time.
    Links,
    /// The bit-parallel kernel. A problem with weights, or too large for its tables, goes to dancing links.
    Bits,
    /// Any other, by its name in [`all`](Self::all). It runs by itself, with no walk of the tree to
    /// fall back on.
    Alone(&'static str),
}

impl Engine {
    /// As `--engine` calls it, which is the name of its folder.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Links => "links",
            Self::Bits => "bits",
            Self::Alone(name) => name,
        }
    }

    pub(crate) fn is_alone(self) -> bool {
        matches!(self, Self::Alone(_))
    }
}

/// Whether equal subproblems are counted once.
///
/// ```
/// use exact_cover::{Memo, Problem, Solver};
///
/// let problem = Problem::from_dlx("a b\na\nb\na b")?;
/// assert_eq!(Solver::new(&problem).memo(Memo::Off).count()?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Memo {
    /// Where it pays.
    #[default]
    Auto,
    /// Always, up to the memory cap.
    On,
    /// Never.
    Off,
}

/// The widest vector instructions that the kernel may use. The CPU is asked at run time.
///
/// ```
/// use exact_cover::{Problem, Simd, Solver};
///
/// let problem = Problem::from_dlx("a b\na\nb\na b")?;
/// assert_eq!(Solver::new(&problem).simd(Simd::Portable).count()?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// The best that the CPU has, up to AVX-512.
    #[default]
    Auto,
    /// AVX2 if the CPU has it, else as `Portable`.
    Avx2,
    /// Only what every CPU of the target has.
    Portable,
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) engine: Engine,
    pub(crate) memo: Memo,
    pub(crate) simd: Simd,
    pub(crate) memory: usize,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    #[cfg(test)]
    pub(crate) adjustment: super::Adjustment,
    pub(crate) preferred: Vec<ItemId>,
    pub(crate) avoided: Vec<ItemId>,
}

impl AsRef<Self> for Settings {
    fn as_ref(&self) -> &Self {
        self
    }
}
