//! A count that can be stored at any moment, and go on from there.

use std::mem;
use std::sync::{Arc, Mutex};

use super::apart;
use crate::error::{Error, Result};
use crate::event::Outlet;
use crate::family::{Costs, Instance, Source};
use crate::print::{Format, Printout};
use crate::questions::Question;
use crate::session::{RunningSum, Session, lock};
use crate::stored::{Body, Identity, ListDigest, Record, RecordKind, Sum};

/// A count of which any thread may take a checkpoint while another finishes it.
///
/// ```
/// use excover_core::*;
///
/// let input = Input::decode("problem", b"a b\na\nb\na b")?;
/// let source = Source::new(Family::named("solve").ok_or("no family")?, Reading::default(), input)?;
/// let session = Session::new(Settings::default());
/// let begin = || ResumableCount::new(&session, &source, Question::Count, Format::Text);
/// let stored = begin()?.checkpoint().encode();
///
/// let mut count = begin()?;
/// count.resume(Record::decode("saved", RecordKind::Checkpoint, stored.as_bytes())?)?;
/// count.finish(|lines| Ok::<(), Error>(assert_eq!(lines, "2\n")))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ResumableCount<'a> {
    session: &'a Session,
    /// The count with no puzzle begun.
    heading: Body,
    /// The first puzzles. The others are read when their turn comes, so they take no memory.
    begun: Mutex<Vec<Arc<RunningSum>>>,
    /// `None` for a unit.
    asked: Option<Asked<'a>>,
    /// Of a unit whose assemblies must come apart.
    pieces: Option<Source>,
}

struct Asked<'a> {
    source: &'a Source,
    question: Question,
    format: Format,
    /// The puzzle of a source that has only one, which may be slow to read again.
    only: Mutex<Option<Instance>>,
}

impl<'a> ResumableCount<'a> {
    /// Reads through the source once, to know its checkpoints from those of any other.
    ///
    /// # Errors
    ///
    /// The first puzzle is bad, or the question is not [resumable](Question::is_resumable).
    pub fn new(
        session: &'a Session,
        source: &'a Source,
        question: Question,
        format: Format,
    ) -> Result<Self> {
        if !question.is_resumable() {
            return Err(Error::refused("only a count can be resumed"));
        }
        format.require_fit(source.family, &question)?;
        let (mut matrices, mut revision) = (ListDigest::default(), 0);
        let (mut unbegun, mut only, mut begun) = (0, None, Vec::new());
        for instance in session.instances(source) {
            // A later puzzle that is bad is refused in its turn, after the answers before it.
            let instance = match instance {
                Err(error) if unbegun == 0 => return Err(error),
                Err(_) => {
                    only = None;
                    break;
                }
                Ok(instance) => instance,
            };
            let sum = Sum::of(&instance);
            matrices.push(&sum);
            revision = revision.max(instance.revision());
            unbegun += 1;
            only = (unbegun == 1).then_some(instance);
            if unbegun == 1 {
                begun.push(RunningSum::new(sum));
            }
        }
        let problem = Identity::of(source, matrices.finish(), revision);
        let (sharp, puzzles) = (session.sharp(), Vec::new());
        let heading = Body { problem, share: None, sharp, puzzles, unbegun, input: None };
        let asked = Some(Asked { source, question, format, only: Mutex::new(only) });
        Ok(Self { session, heading, begun: Mutex::new(begun), asked, pieces: None })
    }

    /// The count of one unit of a [split](Session::split).
    ///
    /// # Errors
    ///
    /// The record is not a unit, or is too large for the memory.
    pub fn of_unit(session: &'a Session, unit: Record) -> Result<Self> {
        if unit.kind != RecordKind::Unit {
            return Err(Error::refused(format!("{}: not a unit", unit.name)));
        }
        let mut parts = unit.body.puzzles.iter().flat_map(|sum| &sum.parts);
        parts.try_for_each(|part| session.admit(&unit.name, part.problem()))?;
        let heading = unit.body.with_puzzles(Vec::new());
        let pieces = unit.body.input.as_ref().map(|text| heading.problem.source(&unit.name, text));
        Ok(Self {
            session,
            heading,
            begun: running(unit.body),
            asked: None,
            pieces: pieces.transpose()?,
        })
    }

    /// Whether a checkpoint is of this input as an earlier release read it, and so of another count.
    pub fn has_outdated(&self, checkpoint: &Record) -> bool {
        checkpoint.body.problem.is_earlier_reading_of(&self.heading.problem)
    }

    /// Goes on from a checkpoint.
    ///
    /// # Errors
    ///
    /// It is for another problem.
    pub fn resume(&mut self, checkpoint: Record) -> Result<()> {
        let Record { name, body, .. } = checkpoint;
        if let Some(cause) = body.mismatch(&self.heading) {
            let message = format!("{name}: this checkpoint is for another problem: {cause}");
            return Err(Error::refused(message));
        }
        self.heading.problem.succeed(&body.problem);
        self.begun = running(body);
        Ok(())
    }

    /// How many puzzles it is about.
    pub fn puzzles(&self) -> usize {
        self.heading.all_puzzles()
    }

    /// The count as it stands.
    pub fn checkpoint(&self) -> Record {
        self.record(RecordKind::Checkpoint)
    }

    /// Counts what is left, and hands the whole answer to `output`, as [`Session::print`] does.
    /// The answer to a unit is the text of its result, in one piece.
    ///
    /// # Errors
    ///
    /// As for [`Session::print`]. A checkpoint then holds all that was counted.
    pub fn finish<E: From<Error>>(
        &self,
        mut output: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        match &self.asked {
            Some(asked) => {
                self.session.print_with(asked.format, output, |outlet| self.answer(asked, outlet))
            }
            None => output(&self.finish_unit()?.encode()),
        }
    }

    fn record(&self, kind: RecordKind) -> Record {
        let begun = lock(&self.begun).clone();
        let puzzles = begun.iter().map(|sum| sum.snapshot()).collect();
        Record::new(kind, self.heading.with_puzzles(puzzles))
    }

    fn finish_unit(&self) -> Result<Record> {
        let Self { session, heading, .. } = self;
        let begun = lock(&self.begun).clone();
        if let Some(source) = &self.pieces {
            let mut instances = session.admitted(source, Costs::Ignored);
            let foreign = || {
                Error::refused(format!(
                    "{}: its tasks are not those of its pieces; split the count again",
                    source.input.name
                ))
            };
            for sum in &begun {
                let instance = instances.next().ok_or_else(foreign)??;
                let apart = session.apart(&instance).filter(|_| apart::fits(&instance, sum));
                apart::finish(session, &instance, &apart.ok_or_else(foreign)?, sum)?;
            }
            return Ok(self.record(RecordKind::Result));
        }
        let remark = |known: &str| format!("{known} in this unit");
        session.in_order(
            begun.iter().zip(1..).map(Ok),
            |(sum, number)| sum.finish(session, heading.sharp, number, remark),
            |_| Ok(()),
        )?;
        Ok(self.record(RecordKind::Result))
    }

    fn answer(&self, asked: &Asked<'_>, outlet: &mut Outlet<'_, Printout>) -> Result<()> {
        let (session, Asked { source, question, only, .. }) = (self.session, asked);
        let only = mem::take(&mut *lock(only));
        let again =
            only.is_none().then(|| session.admitted(source, Costs::Ignored)).into_iter().flatten();
        let jobs = only
            .map(Ok)
            .into_iter()
            .chain(again)
            .map(|instance| instance.map(|instance| (self.begin(&instance), instance)));
        session.fill_in_order(jobs, outlet, |(sum, instance), sink| {
            let remark = |known: &str| instance.remark(known);
            let counted = match session.apart(&instance) {
                Some(apart) => {
                    if !apart::fits(&instance, &sum) {
                        session.warn("this release lays the pieces in another order, so their count starts afresh");
                        sum.change(|sum| *sum = Sum::of(&instance));
                    }
                    apart::finish(session, &instance, &apart, &sum)
                }
                None => sum.finish(session, session.sharp(), instance.number, remark),
            };
            let total = counted?.total()?;
            instance.note_obstacle(sink);
            session.say_total(question, &instance, &total, sink)
        })
    }

    /// The count of the next puzzle in order: as it was stored, or else new.
    fn begin(&self, instance: &Instance) -> Arc<RunningSum> {
        let mut begun = lock(&self.begun);
        if begun.len() < instance.number {
            begun.push(RunningSum::new(Sum::of(instance)));
        }
        Arc::clone(&begun[instance.number - 1])
    }
}

fn running(body: Body) -> Mutex<Vec<Arc<RunningSum>>> {
    Mutex::new(body.puzzles.into_iter().map(RunningSum::new).collect())
}
