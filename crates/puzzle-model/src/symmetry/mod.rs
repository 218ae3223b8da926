//! Classes of solutions under a group of motions, exact also where solutions are symmetric.
//!
//! Each class has solutions that cover the pivot by the first option of one orbit, so the other
//! options of that orbit are left out of the matrix. What symmetry remains is that option's
//! stabiliser (the whole group, without a pivot). Burnside's lemma deals with it: the number of
//! classes is the mean number of solutions that a motion leaves unchanged.

mod fixed;
mod group;
mod pivot;
mod term;

use std::collections::BTreeMap;

use exact_cover::{BuildError, OptionId, Problem, Solution};

use group::Group;
pub(crate) use term::MOST_OPTIONS_TO_FOLD;
pub use term::{Term, folded_terms};

/// How to count and list one solution of each symmetry class.
///
/// ```
/// use exact_cover::{Count, Solver};
/// use puzzle_model::Symmetric;
///
/// let soma = tiling_model::Tiling::parse("board = '3x3x3'\nset = 'soma'\nmoves = 'rotate'")?;
/// let symmetry = soma.symmetry()?;
/// let mut sum = Count::ZERO;
/// for term in symmetry.terms() {
///     sum += &(Solver::new(term.problem()).count()? * &Count::from(term.coefficient()));
/// }
/// assert_eq!(sum.div_rem(symmetry.divisor()), Some((Count::from(480_u64), 0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Symmetry {
    group: Group,
    terms: Vec<Term>,
    divisor: u64,
    search: Problem,
    /// For each option of `search`, that of the puzzle.
    originals: Vec<OptionId>,
    /// The pivot's options, ascending.
    pivot: Vec<OptionId>,
    /// The puzzle's problem, and a motion that carries only some of its solutions to others.
    mirror: Option<(Problem, Vec<Option<OptionId>>)>,
}

/// The classes under `motions`, each of which gives the image of every option. With the
/// identity, which may be left out, they must be a group that maps solutions to solutions.
///
/// ```
/// use exact_cover::{OptionId, Problem, Solver};
///
/// // Any of three lamps in a row is lit, and the row may be turned round.
/// let mut builder = Problem::builder();
/// let lit = builder.primary();
/// for _lamp in 0..3 {
///     builder.option([lit])?;
/// }
/// let symmetry = puzzle_model::symmetry(&builder.build()?, vec![[2, 1, 0].map(OptionId::new).to_vec()])?;
/// let mut sum = 0;
/// for term in symmetry.terms() {
///     sum += term.coefficient() * Solver::new(term.problem()).count()?.to_u64().unwrap();
/// }
/// assert_eq!(sum / symmetry.divisor(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// A derived problem is past the limits of [`Problem`].
///
/// # Panics
///
/// The motions are not a group of permutations of the options.
pub fn symmetry(problem: &Problem, motions: Vec<Vec<OptionId>>) -> Result<Symmetry, BuildError> {
    let group = Group::new(problem, motions);
    let pivot = pivot::options(problem, &group);
    let mut allowed = vec![true; problem.options().len()];
    for &option in &pivot {
        allowed[option.index()] = group.leads_its_orbit(option);
    }
    let originals: Vec<_> = problem.options().filter(|option| allowed[option.index()]).collect();
    let search = fixed::restricted(problem, &originals)?;

    let mut terms = Vec::new();
    for ((motion, coefficient), leaders) in shares(&group, &pivot) {
        for option in &pivot {
            allowed[option.index()] = leaders.binary_search(option).is_ok();
        }
        let unchanged = fixed::unchanged_by(problem, group.motion(motion), &allowed)?;
        terms.extend(unchanged.map(|problem| Term { problem, coefficient }));
    }
    let order = group.order() as u64;
    let divides_all = |factor: &u64| {
        order.is_multiple_of(*factor)
            && terms.iter().all(|term| term.coefficient.is_multiple_of(*factor))
    };
    let common = (1..=order).rev().find(divides_all).unwrap_or(1);
    for term in &mut terms {
        term.coefficient /= common;
    }
    Ok(Symmetry { group, terms, divisor: order / common, search, originals, pivot, mirror: None })
}

impl Symmetry {
    /// Also joins each solution of `problem` with its image under `mirror`, where that is a solution.
    /// With the motions, it must make a group on those. Each class must be one of just one of the `cases`.
    #[must_use]
    pub fn with_mirror(
        self,
        problem: &Problem,
        mirror: Vec<Option<OptionId>>,
        cases: Vec<Self>,
    ) -> Self {
        let is_common = |&n: &u64| cases.iter().all(|case| n.is_multiple_of(case.divisor));
        let divisor = (1..).find(is_common).unwrap_or(1);
        let terms = cases.into_iter().flat_map(|case| {
            let scaled = move |term: Term| Term {
                coefficient: term.coefficient * (divisor / case.divisor),
                ..term
            };
            case.terms.into_iter().map(scaled)
        });
        Self { terms: terms.collect(), divisor, mirror: Some((problem.clone(), mirror)), ..self }
    }

    /// The number of classes is the sum of these, divided by [`divisor`](Self::divisor).
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// What the sum of the terms is divided by, without remainder.
    pub fn divisor(&self) -> u64 {
        self.divisor
    }

    /// A problem that has at least one solution of each class.
    pub fn problem(&self) -> &Problem {
        &self.search
    }

    /// The puzzle's solution that stands for the class of a solution of [`problem`](Self::problem).
    pub fn class_of(&self, solution: &[OptionId]) -> Solution {
        let own = self.in_puzzle(solution);
        match self.mirrored(&own) {
            Some(other) => self.least(&own).min(self.least(&other)).unwrap_or_default().into(),
            None => self.images(&own).min().unwrap_or_default().into(),
        }
    }

    /// Like [`class_of`](Self::class_of), but `Some` for exactly one solution of each class.
    pub fn class_once(&self, solution: &[OptionId]) -> Option<Solution> {
        let own = self.in_puzzle(solution);
        self.images(&own).all(|image| own <= image).then_some(())?;
        let Some(other) = self.mirrored(&own) else { return Some(own.into()) };
        self.least(&own)
            .filter(|least| Some(least) <= self.least(&other).as_ref())
            .map(Solution::from)
    }

    /// All solutions in the class of one of the puzzle's, ascending.
    pub fn members(&self, solution: &[OptionId]) -> Vec<Solution> {
        let mirrored = self.mirrored(solution);
        let both = [solution].into_iter().chain(mirrored.as_deref());
        let mut all: Vec<_> = both.flat_map(|own| self.orbit(own)).collect();
        all.sort_unstable();
        all.dedup();
        all.into_iter().map(Solution::from).collect()
    }

    fn mirrored(&self, solution: &[OptionId]) -> Option<Vec<OptionId>> {
        let (problem, images) = self.mirror.as_ref()?;
        let image: Vec<_> =
            solution.iter().map(|option| images[option.index()]).collect::<Option<_>>()?;
        problem.check(&image).is_ok().then_some(image)
    }

    fn orbit(&self, solution: &[OptionId]) -> impl Iterator<Item = Vec<OptionId>> {
        self.group.stabiliser(None).map(|motion| self.image(motion, solution))
    }

    fn least(&self, solution: &[OptionId]) -> Option<Vec<OptionId>> {
        self.orbit(solution).min()
    }

    fn image(&self, motion: usize, solution: &[OptionId]) -> Vec<OptionId> {
        sorted(solution.iter().map(|option| self.group.motion(motion)[option.index()]))
    }

    fn in_puzzle(&self, solution: &[OptionId]) -> Vec<OptionId> {
        let known = solution.iter().filter_map(|option| self.originals.get(option.index()));
        sorted(known.copied())
    }

    /// The images of a solution that the search finds too.
    fn images(&self, own: &[OptionId]) -> impl Iterator<Item = Vec<OptionId>> {
        let anchor = own.iter().copied().find(|option| self.pivot.binary_search(option).is_ok());
        self.group.stabiliser(anchor).map(|motion| self.image(motion, own))
    }
}

fn sorted(options: impl Iterator<Item = OptionId>) -> Vec<OptionId> {
    let mut options: Vec<_> = options.collect();
    options.sort_unstable();
    options
}

/// For each motion and coefficient, the pivot's options whose unchanged solutions count that
/// often. The sum is the number of classes times the order of the group.
fn shares(group: &Group, pivot: &[OptionId]) -> BTreeMap<(usize, u64), Vec<OptionId>> {
    let mut cases: BTreeMap<Vec<usize>, Vec<OptionId>> = BTreeMap::new();
    for &option in pivot.iter().filter(|&&option| group.leads_its_orbit(option)) {
        cases.entry(group.stabiliser(Some(option)).collect()).or_default().push(option);
    }
    if pivot.is_empty() {
        cases.insert(group.stabiliser(None).collect(), Vec::new());
    }
    let mut shares: BTreeMap<_, Vec<OptionId>> = BTreeMap::new();
    for (subgroup, leaders) in cases {
        // Conjugate motions leave equally many solutions unchanged.
        for (motion, conjugates) in group.conjugacy_classes(&subgroup) {
            let coefficient = (group.order() / subgroup.len() * conjugates) as u64;
            let share = shares.entry((motion, coefficient)).or_default();
            share.extend(&leaders);
            share.sort_unstable();
        }
    }
    shares
}
