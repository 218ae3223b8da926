//! Asks one question of every puzzle of a source, and lays out the answers.

use std::ops::ControlFlow;

use super::find::Order;
use super::{Format, Question, Ranking, Reply, Writer};
use crate::error::{Error, Result};
use crate::family::{Instance, Source};
use crate::session::Session;

impl Session {
    /// Answers for each puzzle in order, and hands whole lines to `output` as they are known.
    ///
    /// # Errors
    ///
    /// A bad puzzle, a cancelled session, pictures of what has none, or the error of `output`.
    /// What was written before that is right.
    pub fn answer<E: From<Error>>(
        &self,
        source: &Source,
        question: Question,
        format: Format,
        mut output: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut writer = Writer::new(self, source.family, question, format, &mut output)?;
        if let Some(most) = question.solutions_needed().filter(|_| source.family.has_tasks()) {
            self.answer_tasks(source, question, most, &mut writer)?;
            return writer.finish();
        }
        let (plain, priced) = (|| self.instances(source), || self.priced_instances(source));
        match question {
            Question::Count | Question::OneAndOthers => {
                self.each(plain(), &mut writer, |instance, reply| {
                    self.show_total(question, instance, &self.count(instance)?, reply)
                })
            }
            Question::First => self.each(plain(), &mut writer, |instance, reply| self.show_first(instance, reply)),
            Question::Why => self.each(plain(), &mut writer, |instance, reply| {
                match self.solution_or_reason(instance, format == Format::Json)? {
                    Ok(solution) => reply.solution(instance, Some(&solution), None),
                    Err(reason) => {
                        reply.reason(instance, &reason);
                        let known = instance.remark("a shorter reason may exist");
                        let is_cut_short = !reason.is_minimal() && self.go_on().is_err();
                        reply.stop = is_cut_short.then_some(Error::CutShort(known));
                    }
                }
                Ok(())
            }),
            Question::Unique => self.each(plain(), &mut writer, |instance, reply| {
                self.first_two(instance).map(|found| reply.verdict(instance, &found))
            }),
            Question::Best { limit: None } => self.each(priced(), &mut writer, |instance, reply| {
                match instance.puzzle.problem().has_costs() {
                    true => self.show_ranking(instance, &self.cheapest(instance, 1), 1, reply, &mut |_| Ok(())),
                    false => self.show_first(instance, reply),
                }
            }),
            Question::Best { limit: Some(limit) } => self.each_ranking(priced(), &mut writer, limit, |instance| {
                let why = "--limit shortens a list of solutions, so without costs it needs --all or --fewest";
                let has_costs = instance.puzzle.problem().has_costs();
                has_costs.then(|| self.cheapest(instance, limit)).ok_or_else(|| Error::refused(why))
            }),
            Question::Cheapest { limit } => self.each_ranking(priced(), &mut writer, limit, |instance| {
                if instance.number == 1 && !instance.puzzle.problem().has_costs() {
                    self.warn("nothing has a cost here, so every solution costs 0; --fewest counts the options");
                }
                Ok(self.cheapest(instance, limit))
            }),
            Question::Fewest { limit } => {
                self.each_ranking(plain(), &mut writer, limit, |instance| self.fewest(instance, limit))
            }
            Question::Frequencies => self.each(plain(), &mut writer, |instance, reply| {
                self.frequencies(instance).map(|found| reply.frequencies(instance, &found))
            }),
            Question::Estimate => {
                self.each(plain(), &mut writer, |instance, reply| self.estimate(instance).map(|found| reply.estimate(instance, &found)))
            }
            Question::All { limit } => self.stream(source, &mut writer, Order::Found, limit),
            Question::Sample { size, seed } => {
                self.stream(source, &mut writer, Order::Drawn(seed), size)
            }
        }?;
        writer.finish()
    }

    fn show_first(&self, instance: &Instance, reply: &mut Reply) -> Result<()> {
        self.first(instance).map(|found| reply.only_solution(instance, found.as_deref()))
    }

    /// Ranks the solutions of each puzzle, several at once. A ranking is laid out as it is written,
    /// since its text may be many times its size.
    fn each_ranking<E: From<Error>>(
        &self,
        instances: impl Iterator<Item = Result<Instance>> + Send,
        writer: &mut Writer<'_, E>,
        limit: usize,
        rank: impl Fn(&Instance) -> Result<Ranking> + Sync,
    ) -> Result<(), E> {
        let answer = |instance: Instance| Ok((rank(&instance)?, instance));
        self.in_order(instances, answer, |(ranking, instance)| {
            let mut reply = Reply::about(&instance, writer.layout);
            self.show_ranking(&instance, &ranking, limit, &mut reply, &mut |reply| {
                writer.write(reply)
            })?;
            writer.write(&mut reply)
        })
    }

    /// Asks a question with a short answer of each puzzle, several at once.
    fn each<E: From<Error>>(
        &self,
        instances: impl Iterator<Item = Result<Instance>> + Send,
        writer: &mut Writer<'_, E>,
        question: impl Fn(&Instance, &mut Reply) -> Result<()> + Sync,
    ) -> Result<(), E> {
        let layout = writer.layout;
        let answer = |instance: Instance| {
            let mut reply = Reply::about(&instance, layout);
            question(&instance, &mut reply).map(|()| reply)
        };
        self.in_order(instances, answer, |mut reply| writer.write(&mut reply))
    }

    /// Streams up to `limit` solutions of each puzzle. One puzzle at a time bounds the memory.
    fn stream<E: From<Error>>(
        &self,
        source: &Source,
        writer: &mut Writer<'_, E>,
        order: Order,
        limit: u64,
    ) -> Result<(), E> {
        for instance in self.instances(source) {
            let instance = instance?;
            if limit == 0 {
                continue;
            }
            if instance.number > 1 {
                self.go_on()?;
            }
            let mut reply = Reply::about(&instance, writer.layout);
            reply.part_from_last(&instance);
            let mut written = Ok(());
            let shown = self.visit(&instance, order, limit, |solution| {
                reply.solution(&instance, Some(solution), None);
                written = writer.write(&mut reply);
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            written?;
            if shown? == 0 {
                reply.solution(&instance, None, None);
            }
            writer.write(&mut reply)?;
        }
        Ok(())
    }
}
