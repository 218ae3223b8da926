//! How a search is carried out. No setting changes an answer.

use super::Tuning;
use crate::model::ItemId;

/// Which engine walks the search tree.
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
    /// The bit-parallel kernel. A problem too large for its tables goes to dancing links.
    Bits,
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
    pub(crate) tuning: &'static Tuning,
    pub(crate) preferred: Vec<ItemId>,
    pub(crate) avoided: Vec<ItemId>,
}
