//! The count of each choice of pieces, or of gaps.
//!
//! Few solutions are listed and sorted. Many are split by one feature after another, so that the
//! engines count them.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use cover_util::Lists;
use exact_cover::{BuildError, Count, Entry, OptionId, Problem, Solver};
use puzzle_model::{By, Choices, same_items};

use crate::error::{Error, Result};
use crate::event::{Answer, Choice, Sink};
use crate::family::Instance;
use crate::session::{SearchProgress, Session};

/// So many solutions are listed rather than split: of the whole puzzle, and of a part.
const MOST_LISTED: [f64; 2] = [4e6, 2e5];
/// Of the choices that wait to be sorted, in features.
const MOST_HELD: usize = 1 << 27;

struct Tally<'a> {
    choices: &'a Choices,
    /// By option.
    features: Lists<u32>,
    counts: BTreeMap<Vec<u32>, Count>,
}

impl Tally<'_> {
    fn choice(&self, solution: impl Iterator<Item = OptionId>) -> Vec<u32> {
        let mut choice = vec![0; self.choices.features.len()];
        solution
            .flat_map(|option| &self.features[option.index()])
            .for_each(|&own| choice[own as usize] += 1);
        choice
    }

    fn add(&mut self, choice: Vec<u32>, count: &Count) -> Result<()> {
        let room = MOST_HELD / (choice.len() + 32);
        *self.counts.entry(choice).or_default() += count;
        match self.counts.len() > room {
            true => Err(Error::refused(format!(
                "--by gives at most {room} lines here; expected fewer choices"
            ))),
            false => Ok(()),
        }
    }
}

impl Session {
    /// Up to symmetry, each choice has the count that it would have as a puzzle of its own.
    pub(super) fn count_by(&self, instance: &Instance, by: By, sink: &mut impl Sink) -> Result<()> {
        let choices = &instance.puzzle.choices(by);
        let choices = choices
            .as_ref()
            .ok_or_else(|| Error::refused("--by is for tiling, which has pieces and gaps"))?;
        let pairs = choices
            .features
            .iter()
            .zip(0..)
            .flat_map(|(own, n)| own.options.iter().map(move |o| (o.index(), n)));
        let features = Lists::grouped(instance.puzzle.problem().options().len(), pairs);
        let mut tally = Tally { choices, features, counts: BTreeMap::new() };
        let settled = Vec::from_iter(
            choices
                .features
                .iter()
                .map(|own| Some(own.bounds.0 as u32).filter(|_| own.bounds.0 >= own.bounds.1)),
        );
        if let Some(only) = settled.iter().copied().collect() {
            tally.add(only, &self.count(instance)?)?;
        } else if instance.obstacle().is_none() {
            self.follow(instance, u64::MAX, |progress| {
                self.tally(instance, &mut tally, settled, progress)
            })?;
        }
        // The first features first, whether they are named where they are held or where they are not.
        let mut found = Vec::from_iter(tally.counts.iter().filter(|(_, count)| !count.is_zero()));
        if by == By::Pieces {
            found.reverse();
        }
        found.sort_by_key(|&(_, count)| count);
        let found = Vec::from_iter(
            found.into_iter().map(|(own, count)| Choice { count, names: choices.names(own) }),
        );
        instance.say(Answer::Choices { by, choices: &found }, sink);
        Ok(())
    }

    fn tally(
        &self,
        instance: &Instance,
        tally: &mut Tally<'_>,
        settled: Vec<Option<u32>>,
        progress: &Arc<SearchProgress>,
    ) -> Result<()> {
        let (problem, known) = (instance.puzzle.problem(), "the counts are not known yet");
        let stopped = |_| Error::cancelled(instance.remark(known));
        let is_listed = instance.symmetry.is_some()
            || instance.puzzle.interlock().is_some()
            || self.count_of(problem).map_err(stopped)?.to_f64() <= MOST_LISTED[0];
        if !is_listed {
            return self.split_by_features(instance, tally, settled, progress);
        }
        let (mut found, mut added) = (0, Ok(()));
        let mut add = |class: &[OptionId]| {
            let members = instance
                .folding()
                .map_or_else(|| vec![class.to_vec().into()], |own| own.members(class));
            let mut choices =
                Vec::from_iter(members.iter().map(|own| tally.choice(own.iter().copied())));
            if instance.symmetry.is_some() {
                choices.sort_unstable();
                choices.dedup();
            }
            found += choices.len() as u64;
            progress.set_found(found);
            added = choices.into_iter().try_for_each(|choice| tally.add(choice, &Count::ONE));
            if added.is_ok() { Continue(()) } else { Break(()) }
        };
        match self.apart(instance) {
            Some(apart) => {
                apart.each_class(progress, add).map_err(|halt| apart.failure(halt, known))?
            }
            None => self
                .find_in(instance.folded(), progress, |solver| {
                    solver.visit(|found| match instance.folding() {
                        Some(symmetry) => {
                            symmetry.class_once(found).map_or(Continue(()), |class| add(&class))
                        }
                        None => add(found),
                    })
                })
                .map_err(stopped)?,
        }
        added
    }

    fn split_by_features(
        &self,
        instance: &Instance,
        tally: &mut Tally<'_>,
        settled: Vec<Option<u32>>,
        progress: &SearchProgress,
    ) -> Result<()> {
        let stopped = |_| Error::cancelled(instance.remark("the counts are not known yet"));
        let mut open = vec![settled.clone()];
        while let Some(held) = open.pop() {
            progress.set_status(&format!("{} choices counted", tally.counts.len()));
            let added = Vec::from_iter(
                held.iter().zip(&settled).map(|(own, anyway)| own.filter(|_| anyway.is_none())),
            );
            let (part, options) = narrowed(instance.puzzle.problem(), &tally.features, &added)
                .map_err(Error::refused)?;
            let count = self.count_of(&part).map_err(stopped)?;
            match held.iter().position(Option::is_none) {
                _ if count.is_zero() => {}
                None => tally.add(held.into_iter().flatten().collect(), &count)?,
                Some(_) if count.to_f64() <= MOST_LISTED[1] => {
                    for solution in self.search(&part, Solver::solutions) {
                        let solution =
                            solution.map_err(stopped)?.into_iter().map(|own| options[own.index()]);
                        tally.add(tally.choice(solution), &Count::ONE)?;
                    }
                }
                Some(next) => {
                    let (least, most) = tally.choices.features[next].bounds;
                    open.extend((least..=most).map(|own| {
                        [&held[..next], &[Some(own as u32)], &held[next + 1..]].concat()
                    }));
                }
            }
        }
        Ok(())
    }
}

/// The problem whose solutions hold so many options of some features, and the options that it keeps.
fn narrowed(
    problem: &Problem,
    features: &Lists<u32>,
    held: &[Option<u32>],
) -> Result<(Problem, Vec<OptionId>), BuildError> {
    let mut builder = same_items(problem);
    let items =
        held.iter().map(|own| own.filter(|&n| n > 0).map(|n| builder.primary_between(n..=n)));
    let items = Vec::from_iter(items);
    let of = |option: &OptionId| features[option.index()].iter().map(|&own| own as usize);
    let kept = Vec::from_iter(
        problem.options().filter(|option| of(option).all(|own| held[own] != Some(0))),
    );
    for option in &kept {
        let more = of(option).filter_map(|own| items[own]).map(Entry::from);
        builder.option(problem.entries(*option).iter().copied().chain(more))?;
    }
    Ok((builder.build()?, kept))
}
