//! Options that every solution must hold, or must not.

use std::collections::BTreeSet;

use exact_cover::{BuildError, Entry, OptionId, Problem, SolutionError, Solver};
use puzzle_model::{add_option, plural, quoted, same_items};
use serde::Deserialize;

/// Options by their numbers from 1, as they were typed.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Restriction {
    #[serde(rename = "force")]
    pub forced: BTreeSet<usize>,
    #[serde(rename = "forbid")]
    pub forbidden: BTreeSet<usize>,
}

impl Restriction {
    pub fn is_empty(&self) -> bool {
        self.forced.is_empty() && self.forbidden.is_empty()
    }

    pub fn forces(&self, option: OptionId) -> bool {
        self.forced.contains(&number(option))
    }

    pub fn forbids(&self, option: OptionId) -> bool {
        self.forbidden.contains(&number(option))
    }

    /// Each flag with its number, in one order however they were typed.
    pub fn flags(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let forced = self.forced.iter().map(|&number| ("--force", number));
        forced.chain(self.forbidden.iter().map(|&number| ("--forbid", number)))
    }

    /// The problem whose solutions are those that are left, with the same option numbers. As a
    /// matrix of its own, it can be counted, stored, split and exported like any other.
    pub fn apply(&self, problem: &Problem) -> Result<Problem, String> {
        let options = problem.options().len();
        if let Some((flag, number)) = self.flags().find(|(_, n)| !(1..=options).contains(n)) {
            let options = plural(options, "option");
            return Err(format!("{flag} {number}: the problem has {options}, numbered from 1"));
        }
        self.build(problem).map_err(|error| format!("too large for --force: {error}"))
    }

    /// A forced option gets a primary item of its own, and a forbidden one loses all its items.
    fn build(&self, problem: &Problem) -> Result<Problem, BuildError> {
        let mut builder = same_items(problem);
        for option in problem.options() {
            let own = self.forces(option).then(|| builder.primary());
            if let Some(own) = own {
                builder.name_item(own, format!("f{}", number(option)));
            }
            let entries = problem.entries(option);

            let is_kept = !self.forbids(option)
                && entries.iter().any(|entry| problem.bounds(entry.item()).is_some());
            let entries = entries.iter().copied().chain(own.map(Entry::from)).filter(|_| is_kept);
            add_option(&mut builder, entries, problem.has_costs().then(|| problem.cost(option)))?;
        }
        builder.build()
    }

    /// The same for a solver of the whole problem, whose answers then name only that problem's items.
    /// The numbers must have passed [`Self::apply`].
    pub fn constrain(&self, solver: Solver) -> Result<Solver, SolutionError> {
        let id = |number: &usize| OptionId::new(number - 1);
        solver.force(self.forced.iter().map(id))?.forbid(self.forbidden.iter().map(id))
    }

    /// Why the forced options cannot all be chosen, if they cannot.
    pub fn contradiction(&self, problem: &Problem) -> Option<String> {
        if let Some(number) = self.forced.intersection(&self.forbidden).next() {
            return Some(format!("option {number} is both forced and forbidden"));
        }
        self.forced.first()?;
        let name = |item| quoted(problem.item_name(item).unwrap_or_default());
        Some(match self.constrain(Solver::new(problem)).err()? {
            SolutionError::Clash { first, second, item, .. } => {
                let [first, second] = [first, second].map(number);
                format!("the forced options {first} and {second} clash on {}", name(item))
            }
            SolutionError::Overcovered { item, most, .. } => {
                format!("the forced options cover {} more than {most} times", name(item))
            }
            SolutionError::NoPrimaryItem { option, .. } => {
                format!("the forced option {} has no primary item", number(option))
            }
            other => other.to_string(),
        })
    }
}

fn number(option: OptionId) -> usize {
    option.index() + 1
}
