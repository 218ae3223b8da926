//! Puts a question to each puzzle. This is the one place that tells the questions apart.

use super::Question;
use super::find::Order;
use super::puzzles::{Instances, Puzzles};
use crate::error::{Error, Result};
use crate::event::{Answer, Outlet, Sink};
use crate::family::{Costs, Instance};
use crate::session::Session;

const IDLE_LIMIT: &str =
    "--limit shortens a list of solutions, so without costs it needs --all or --fewest";
const NO_COSTS: &str =
    "nothing has a cost here, so every solution costs 0; --fewest counts the options";

impl Session {
    pub(crate) fn answer<S: Sink>(
        &self,
        puzzles: Puzzles<'_>,
        question: &Question,
        outlet: &mut Outlet<'_, S>,
    ) -> Result<()> {
        if let Some(proof) = self.take_proof() {
            return self.answer_with_proof(puzzles, question, Some(proof), outlet);
        }
        if let Puzzles::Unread(source) = puzzles
            && let Some(most) = question.solutions_needed().filter(|_| source.family.has_tasks())
        {
            return self.answer_tasks(source, question, most, outlet);
        }
        let plain = || puzzles.searchable(self, Costs::Ignored);
        let priced = || puzzles.searchable(self, Costs::Heeded);
        let has_costs = |instance: &Instance| instance.puzzle.problem().has_costs();
        let seeks_greatest = |instance: &Instance| instance.puzzle.metadata().seeks_greatest;
        match *question {
            Question::Count | Question::OneAndOthers => {
                self.each(plain(), outlet, |instance, sink| {
                    self.say_total(question, instance, &self.count(instance)?, sink)
                })
            }
            Question::CountBy { by } => {
                self.each(plain(), outlet, |instance, sink| self.count_by(instance, by, sink))
            }
            Question::First => {
                self.each(plain(), outlet, |instance, sink| self.say_first(instance, sink))
            }
            // A reason says all that the note of an obstacle would.
            Question::Why { brief } => self.fill_in_order(plain(), outlet, |instance, sink| {
                match instance.puzzle.interlock() {
                    Some(_) => self.why_locked(&instance, brief, sink),
                    None => self.why(&instance, brief, sink),
                }
            }),
            Question::Unique => self.each(plain(), outlet, |instance, sink| {
                self.first_two(instance).map(|found| instance.say(Answer::Uniqueness(&found), sink))
            }),
            Question::All { limit } => {
                self.list(plain(), outlet, Order::Found, limit.unwrap_or(u64::MAX))
            }
            Question::Sample { size, seed } => self.list(plain(), outlet, Order::Drawn(seed), size),
            Question::Best { limit: None } => self.each(priced(), outlet, |instance, sink| {
                match has_costs(instance) || self.has_start() {
                    true => self.say_ranking(
                        instance,
                        &self.best(instance, 1, seeks_greatest(instance))?,
                        sink,
                        &mut |_| Ok(()),
                    ),
                    false => self.say_first(instance, sink),
                }
            }),
            Question::Best { limit: Some(limit) } => {
                self.each_ranking(priced(), outlet, |instance| match has_costs(instance) {
                    true => self.best(instance, limit, seeks_greatest(instance)),
                    false => Err(Error::refused(IDLE_LIMIT)),
                })
            }
            Question::Cheapest { limit } | Question::Maximise { limit } => {
                self.each_ranking(priced(), outlet, |instance| {
                    // Like every warning about an input, it is given when that is read.
                    if matches!(puzzles, Puzzles::Unread(_))
                        && instance.number == 1
                        && !has_costs(instance)
                    {
                        self.warn(NO_COSTS);
                    }
                    self.best(instance, limit, matches!(question, Question::Maximise { .. }))
                })
            }
            Question::Closest => {
                self.fill_in_order(priced(), outlet, |instance, sink| self.closest(&instance, sink))
            }
            Question::Fewest { limit } => {
                self.each_ranking(plain(), outlet, |instance| self.fewest(instance, limit))
            }
            Question::Frequencies => self.each(plain(), outlet, |instance, sink| {
                self.frequencies(instance)
                    .map(|found| instance.say(Answer::Frequencies(&found), sink))
            }),
            Question::Estimate => self.each(plain(), outlet, |instance, sink| {
                self.estimate(instance).map(|found| instance.say(Answer::Estimate(&found), sink))
            }),
            Question::Check { ref answer } => self.check(puzzles, answer, outlet),
            Question::Review { ref answer } => self.review(puzzles, answer, outlet),
            Question::Stl { ref options, priced, scale } => {
                let costs = if priced { Costs::Heeded } else { Costs::Ignored };
                self.say_plate(&*self.only_instance(puzzles, costs)?, options, scale, outlet)
            }
            Question::Proof { ref of } => self.answer_with_proof(puzzles, of, None, outlet),
            Question::Export { format } => self.export(puzzles, format, outlet),
        }
    }

    /// Asks a question with a short answer of each puzzle, several at once.
    fn each<S: Sink>(
        &self,
        instances: Instances<'_>,
        outlet: &mut Outlet<'_, S>,
        question: impl Fn(&Instance, &mut S) -> Result<()> + Sync,
    ) -> Result<()> {
        self.fill_in_order(instances, outlet, |instance, sink| {
            instance.note_obstacle(sink);
            question(&instance, sink)
        })
    }

    /// Has each job fill a sink, several at once, and delivers those in order. One that was cut
    /// short is delivered too, and then ends the run.
    pub(crate) fn fill_in_order<J: Send, S: Sink>(
        &self,
        jobs: impl Iterator<Item = Result<J>> + Send,
        Outlet { empty, deliver }: &mut Outlet<'_, S>,
        fill: impl Fn(J, &mut S) -> Result<()> + Sync,
    ) -> Result<()> {
        let answer = |job| {
            let mut sink = empty.clone();
            match fill(job, &mut sink) {
                end @ (Ok(()) | Err(Error::CutShort(_))) => Ok((sink, end)),
                Err(error) => Err(error),
            }
        };
        self.in_order(jobs, answer, |(mut sink, end)| deliver(&mut sink).and(end))
    }
}
