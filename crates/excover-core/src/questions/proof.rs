//! An answer with a proof, which VeriPB checks against the export in OPB.

use std::io::{self, Write};

use exact_cover::{Claim, Cost, OptionId, Problem, ProofError, Solution};

use super::Question;
use super::cheapest::piece_cost;
use super::export::minimising;
use super::puzzles::Puzzles;
use crate::error::{Error, Result};
use crate::event::{Answer, Event, Outlet, Sink};
use crate::family::Costs;
use crate::session::{ProofSink, Session};

const COUNT: &str = "a count cannot be proved: VeriPB has no conclusion for one";
const QUESTIONS: &str = "--proof goes with --first, --unique, --cheapest, --maximise or --fewest";
const LIST: &str =
    "--proof is about the one best solution, so it does not go with --limit or --gap";
const CLASSES: &str = "--proof does not go with --up-to-symmetry: no one matrix gives the classes";
const APART: &str =
    "coming apart cannot be proved, since the matrix does not state it; --assemblies can";
const TWINS: &str = "uniqueness cannot be proved here: pieces that differ only in cost are alike for it, and not in the matrix";

impl Session {
    /// Without a sink of its own, the proof follows the answer as text.
    pub(super) fn answer_with_proof<S: Sink>(
        &self,
        puzzles: Puzzles<'_>,
        question: &Question,
        proof: Option<Box<dyn ProofSink>>,
        outlet: &mut Outlet<'_, S>,
    ) -> Result<()> {
        self.require_provable(question)?;
        let instance = &*self.only_instance(puzzles, Costs::Heeded)?;
        if instance.symmetry.is_some() {
            return Err(Error::refused(CLASSES));
        } else if instance.puzzle.interlock().is_some() {
            return Err(Error::refused(APART));
        }
        let problem = instance.searched();
        self.admit(puzzles.name(), problem)?;
        let (sink, seeks_greatest) =
            (&mut outlet.empty.clone(), instance.puzzle.metadata().seeks_greatest);
        instance.note_obstacle(sink);
        let costs =
            |cost: &dyn Fn(OptionId) -> Cost| Some(Vec::from_iter(problem.options().map(cost)));
        let (solutions, costs) = match *question {
            Question::Unique => {
                self.require_no_twins(puzzles, problem)?;
                let found = self.first_two(instance)?;
                instance.say(Answer::Uniqueness(&found), sink);
                (found, None)
            }
            Question::First | Question::Best { .. }
                if !(question.optimises() && (problem.has_costs() || self.has_start())) =>
            {
                let found = self.first(instance)?;
                instance.say(Answer::first(found.as_deref()), sink);
                (Vec::from_iter(found), None)
            }
            _ => {
                let is_greatest = matches!(question, Question::Maximise { .. })
                    || matches!(question, Question::Best { .. }) && seeks_greatest;
                let sign = if is_greatest { -1 } else { 1 };
                let (ranking, costs) = match question {
                    Question::Fewest { .. } => {
                        (self.fewest(instance, 1)?, costs(&|own| piece_cost(instance, own)))
                    }
                    _ => (
                        self.best(instance, 1, is_greatest)?,
                        costs(&|own| Cost::from_steps(sign * problem.cost(own).steps())),
                    ),
                };
                if let Err(end) = self.say_ranking(instance, &ranking, sink, outlet.deliver) {
                    return (outlet.deliver)(sink).and(Err(end));
                }
                (Vec::from_iter(ranking.into_best()), costs)
            }
        };
        (outlet.deliver)(sink)?;
        let solutions = Vec::from_iter(solutions.iter().map(|own: &Solution| &own[..]));
        let claim = match (&solutions[..], &costs) {
            ([], _) => Claim::NoSolution,
            ([best], Some(costs)) => Claim::CheapestAt(best, costs),
            ([only], None) if matches!(question, Question::Unique) => Claim::Unique(only),
            _ => Claim::Solutions(&solutions),
        };
        let problem = minimising(instance)?;
        let prove = |to: &mut dyn Write| {
            let search =
                |progress: &_| self.find_in(&problem, progress, |solver| solver.prove(claim, to));
            self.follow(instance, u64::MAX, search)
        };
        let proved = match proof {
            Some(mut proof) => {
                prove(&mut proof).and_then(|()| proof.finish().map_err(ProofError::Write))
            }
            None => prove(outlet),
        };
        proved.map_err(failure)
    }

    fn require_provable(&self, question: &Question) -> Result<()> {
        match *question {
            Question::Count | Question::OneAndOthers => {
                Err(Error::refused(format!("{COUNT}; {QUESTIONS}")))
            }
            Question::First | Question::Unique => Ok(()),
            Question::Best { limit: None | Some(1) }
            | Question::Cheapest { limit: 1 }
            | Question::Maximise { limit: 1 }
            | Question::Fewest { limit: 1 }
                if !self.has_gap() =>
            {
                Ok(())
            }
            _ if question.optimises() && question.has_limit() => Err(Error::refused(LIST)),
            _ => Err(Error::refused(QUESTIONS)),
        }
    }

    fn require_no_twins(&self, puzzles: Puzzles<'_>, problem: &Problem) -> Result<()> {
        let Puzzles::Unread(source) = puzzles else { return Ok(()) };
        let plain =
            self.admitted(source, Costs::Ignored).take(usize::from(problem.has_costs())).next();
        match plain
            .transpose()?
            .is_some_and(|own| own.searched().options().len() != problem.options().len())
        {
            true => Err(Error::refused(TWINS)),
            false => Ok(()),
        }
    }
}

fn failure(error: ProofError) -> Error {
    match error {
        ProofError::Stopped(_) => {
            Error::CutShort("the answer is known, but its proof was not finished".into())
        }
        ProofError::Write(error) => Error::Unwritten(error.to_string()),
        other => Error::refused(format!("no proof: {other}")),
    }
}

impl<S: Sink> Write for Outlet<'_, S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.send(Event::Text(&String::from_utf8_lossy(bytes))).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
