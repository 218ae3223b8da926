//! Asks many small puzzles at once, where each is a task of one shared problem.

use std::iter;

use exact_cover::{Count, Solution};

use super::{Question, Reply, Writer};
use crate::error::{Error, Result};
use crate::family::{Instance, Source};
use crate::session::Session;

/// The puzzles that one thread takes at a time. It is fixed, so that no answer depends on the threads.
const TASKS_AT_ONCE: usize = 4096;

impl Question {
    /// How many solutions settle it for a puzzle that has no more, if a few can.
    pub(super) fn solutions_needed(self) -> Option<usize> {
        match self {
            Self::First => Some(1),
            Self::Unique | Self::Count => Some(2),
            _ => None,
        }
    }
}

impl Session {
    pub(super) fn answer_tasks<E: From<Error>>(
        &self,
        source: &Source,
        question: Question,
        most: usize,
        writer: &mut Writer<'_, E>,
    ) -> Result<(), E> {
        let (mut instances, layout) = (self.instances(source).peekable(), writer.layout);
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
        let answer = |group: Vec<Instance>| {
            let (mut replies, mut shown) = (Vec::<Reply>::new(), Ok(()));
            self.visit_group(&group, most, |instance, found| {
                // One reply holds many answers, but only one note.
                let is_solved = found.is_some_and(|found| !found.is_empty());
                if replies.is_empty() || !is_solved && instance.obstacle().is_some() {
                    replies.push(Reply::about(instance, layout));
                }
                if let (Ok(()), Some(reply)) = (&shown, replies.last_mut()) {
                    shown = self.show_found(question, instance, found, reply);
                }
            })?;
            shown.map(|()| replies)
        };
        self.in_order(groups, answer, |mut replies| {
            replies.iter_mut().try_for_each(|reply| writer.write(reply))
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
        let Some(problem) = group[0].puzzle.shared_problem().filter(|_| !self.is_seeded()) else {
            group.iter().for_each(|instance| visit(instance, None));
            return Ok(());
        };
        let (mut forced, mut ends) = (Vec::new(), vec![0]);
        for instance in group {
            instance.puzzle.forced(&mut forced);
            ends.push(forced.len());
        }
        let tasks: Vec<_> = ends.windows(2).map(|ends| &forced[ends[0]..ends[1]]).collect();
        let visit = |task: usize, found: &[Solution]| visit(&group[task], Some(found));
        let searched = self.search(problem, |solver| solver.visit_each(&tasks, most, visit));
        searched.map_err(|_| Error::cancelled("the answer is incomplete"))
    }

    fn show_found(
        &self,
        question: Question,
        instance: &Instance,
        found: Option<&[Solution]>,
        reply: &mut Reply,
    ) -> Result<()> {
        let found = found.filter(|found| question != Question::Count || found.len() < 2);
        found.iter().for_each(|found| self.tracker.finish(found.len()));
        match (question, found) {
            (Question::Count, Some(found)) => {
                self.show_total(question, instance, &Count::from(found.len() as u64), reply)?
            }
            (Question::Count, None) => {
                self.show_total(question, instance, &self.count(instance)?, reply)?
            }
            (Question::Unique, Some(found)) => reply.verdict(instance, found),
            (Question::Unique, None) => reply.verdict(instance, &self.first_two(instance)?),
            (_, Some(found)) => {
                reply.only_solution(instance, found.first().map(|first| &first[..]))
            }
            (_, None) => reply.only_solution(instance, self.first(instance)?.as_deref()),
        }
        Ok(())
    }
}

fn shares_problem(first: &Instance, second: &Instance) -> bool {
    let problems = first.puzzle.shared_problem().zip(second.puzzle.shared_problem());
    problems.is_some_and(|(first, second)| std::ptr::eq(first, second))
}
