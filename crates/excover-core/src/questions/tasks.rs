//! Asks many small puzzles at once, where each is a task of one shared problem.

use std::iter;

use exact_cover::{Count, Problem, Solution};

use super::Question;
use crate::error::{Error, Result};
use crate::event::{Answer, Outlet, Sink};
use crate::family::{Instance, Source};
use crate::session::Session;

/// The puzzles that one thread takes at a time. It is fixed, so that no answer depends on the threads.
const TASKS_AT_ONCE: usize = 4096;

impl Question {
    /// How many solutions settle it for a puzzle that has no more, if a few can.
    pub(super) fn solutions_needed(&self) -> Option<usize> {
        match self {
            Self::First => Some(1),
            Self::Unique | Self::Count => Some(2),
            _ => None,
        }
    }
}

impl Session {
    pub(super) fn answer_tasks(
        &self,
        source: &Source,
        question: &Question,
        most: usize,
        outlet: &mut Outlet<'_, impl Sink>,
    ) -> Result<()> {
        let mut instances = self.instances(source).peekable();
        // A bad puzzle comes alone, after the answers to those before it.
        let groups = iter::from_fn(|| {
            let mut group = match instances.next()? {
                Ok(first) => vec![first],
                Err(error) => return Some(Err(error)),
            };
            while group.len() < TASKS_AT_ONCE
                && let Some(Ok(next)) = instances
                    .next_if(|next| next.as_ref().is_ok_and(|next| shares_problem(&group[0], next)))
            {
                group.push(next);
            }
            Some(Ok(group))
        });
        self.fill_in_order(groups, outlet, |group, sink| {
            let mut said = Ok(());
            self.visit_group(&group, most, |instance, found| {
                if said.is_ok() {
                    said = self.say_found(question, instance, found, sink);
                }
            })?;
            said
        })
    }

    /// Shows `visit` each puzzle with its first solutions, or `None` if it needs a search of its own.
    fn visit_group(
        &self,
        group: &[Instance],
        most: usize,
        mut visit: impl FnMut(&Instance, Option<&[Solution]>),
    ) -> Result<()> {
        // A seed asks for another search, which only a puzzle by itself gets.
        let Some(problem) = shared_problem(&group[0]).filter(|_| !self.is_seeded()) else {
            group.iter().for_each(|instance| visit(instance, None));
            return Ok(());
        };
        let (mut forced, mut ends) = (Vec::new(), vec![0]);
        for puzzle in group.iter().filter_map(|instance| instance.puzzle.as_subproblem()) {
            puzzle.forced(&mut forced);
            ends.push(forced.len());
        }
        let tasks: Vec<_> = ends.windows(2).map(|ends| &forced[ends[0]..ends[1]]).collect();
        let visit = |task: usize, found: &[Solution]| visit(&group[task], Some(found));
        let searched = self.search(problem, |solver| solver.visit_each(&tasks, most, visit));
        searched.map_err(|_| Error::cancelled("the answer is incomplete"))
    }

    fn say_found(
        &self,
        question: &Question,
        instance: &Instance,
        found: Option<&[Solution]>,
        sink: &mut impl Sink,
    ) -> Result<()> {
        if found.is_none_or(<[_]>::is_empty) {
            instance.note_obstacle(sink);
        }
        let found = found.filter(|found| !matches!(question, Question::Count) || found.len() < 2);
        found.iter().for_each(|found| self.tracker.finish(found.len()));
        let mut say = |answer: Answer<'_>| instance.say(answer, sink);
        match (question, found) {
            (Question::Count, Some(found)) => say(Answer::Count(&Count::from(found.len() as u64))),
            (Question::Count, None) => say(Answer::Count(&self.count(instance)?)),
            (Question::Unique, Some(found)) => say(Answer::Uniqueness(found)),
            (Question::Unique, None) => say(Answer::Uniqueness(&self.first_two(instance)?)),
            (_, Some(found)) => say(Answer::first(found.first().map(|first| &first[..]))),
            (_, None) => say(Answer::first(self.first(instance)?.as_deref())),
        }
        Ok(())
    }
}

fn shared_problem(instance: &Instance) -> Option<&Problem> {
    instance.puzzle.as_subproblem().map(|puzzle| puzzle.shared_problem())
}

fn shares_problem(first: &Instance, second: &Instance) -> bool {
    let problems = shared_problem(first).zip(shared_problem(second));
    problems.is_some_and(|(first, second)| std::ptr::eq(first, second))
}
