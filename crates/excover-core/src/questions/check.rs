//! Judges someone's answer by the puzzle's rules.

use exact_cover::Count;
use puzzle_model::{Answer, Convention, ParseError, lines};

use super::puzzles::{Held, Puzzles};
use crate::error::{Error, Result};
use crate::event::{Checked, Event, Outlet, Sink, Verdict};
use crate::family::{Costs, Source};
use crate::input::Input;
use crate::session::Session;

impl Session {
    /// A total that the answer states is counted again.
    pub(super) fn check(
        &self,
        puzzles: Puzzles<'_>,
        answer: &Input,
        outlet: &mut Outlet<'_, impl Sink>,
    ) -> Result<()> {
        let instances = self.to_be_checked(puzzles, answer)?;
        say(self.judge(puzzles.name(), &instances, answer)?, answer, outlet)
    }

    /// What is wrong is told of the answer as [`Self::check`] reads it.
    pub(super) fn review(
        &self,
        puzzles: Puzzles<'_>,
        answer: &Input,
        outlet: &mut Outlet<'_, impl Sink>,
    ) -> Result<()> {
        let instances = self.to_be_checked(puzzles, answer)?;
        let mut judged = self.judge(puzzles.name(), &instances, answer)?;
        if judged.is_err()
            && let [instance] = &instances[..]
            && instance.puzzle.convention() != Convention::One
            && let Ok(solutions) = Answer::new(&answer.text, 1).solutions(instance.puzzle())
        {
            outlet.send(Event::Note(match instance.puzzle.convention() {
                Convention::All => "the command takes only the list of all solutions",
                _ => "the command wants the number of other solutions too",
            }))?;
            judged = Ok(Checked { solutions, totals: 0 });
        } else if judged.is_err()
            && let Puzzles::Unread(source) = puzzles
            && let Some(checked) = self.judge_whole_file(source, answer)?
        {
            outlet.send(Event::Note("this answers all the puzzles of the file"))?;
            judged = Ok(checked);
        }
        say(judged, answer, outlet)
    }

    fn judge_whole_file(&self, one: &Source, answer: &Input) -> Result<Option<Checked>> {
        let all = Source::new(one.family, one.reading.clone().puzzle(None), one.input.clone())?;
        let puzzles = all.len_while(|| self.go_on().is_ok());
        if !(2..=lines(&answer.text).count()).contains(&puzzles) {
            return Ok(None);
        }
        let Ok(instances) = self.to_be_checked(Puzzles::Unread(&all), answer) else {
            return Ok(None);
        };
        Ok(self.judge(&all.input.name, &instances, answer)?.ok())
    }

    fn to_be_checked<'a>(&'a self, puzzles: Puzzles<'a>, answer: &Input) -> Result<Vec<Held<'a>>> {
        let instances = puzzles.of_any_size(self, Costs::Heeded).collect::<Result<Vec<_>>>()?;
        if instances.iter().any(|instance| instance.symmetry.is_some()) {
            return Err(Error::refused("a check judges solutions, and not their classes"));
        }
        answer.require_decoded(|text| Some(0..text.len()))?;
        Ok(instances)
    }

    /// The outer result is about this session, and the inner one about the answer.
    fn judge(
        &self,
        name: &str,
        instances: &[Held<'_>],
        input: &Input,
    ) -> Result<Result<Checked, ParseError>> {
        // The solution without options is written as an empty line.
        if let [instance] = instances
            && input.is_blank()
            && instance.puzzle.convention() == Convention::One
            && instance.searched().check(&instance.puzzle.hidden_options(&[])).is_ok()
        {
            return Ok(Ok(Checked { solutions: 1, totals: 0 }));
        }
        let mut answer = Answer::new(&input.text, instances.len());
        let mut checked = Checked::default();
        for instance in instances {
            self.go_on()?;
            let claim = match answer.check(instance.puzzle()) {
                Ok(claim) => claim,
                Err(fault) => return Ok(Err(fault)),
            };
            checked.solutions += claim.solutions();
            let Some(total) = claim.total() else { continue };
            if instance.obstacle().is_none() {
                self.admit(name, instance.searched())?;
            }
            let real = match total.is_zero() {
                true => Count::from(u64::from(self.first(instance)?.is_some())),
                false => self.count(instance)?,
            };
            if let Err(fault) = claim.verify(&real) {
                return Ok(Err(fault));
            }
            checked.totals += 1;
        }
        Ok(answer.finish().map(|()| checked))
    }
}

fn say(
    judged: Result<Checked, ParseError>,
    answer: &Input,
    outlet: &mut Outlet<'_, impl Sink>,
) -> Result<()> {
    let verdict = Verdict(judged.map_err(|fault| answer.locate(fault)));
    outlet.send(Event::Verdict(&verdict))?;
    verdict.0.map(drop).map_err(Error::Wrong)
}
