//! The facade: a problem with settings and limits, and the questions that it can be asked.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use crate::control::{
    CancelToken, Engine, Limits, Memo, Monitor, Progress, Settings, Simd, Stats, Stopped, Totals,
};
use crate::engines::{Goal, Query};
use crate::model::{
    Cost, Count, ItemId, OptionId, Problem, Solution, SolutionError, Task, Zdd, ZddLines,
};
use crate::planner::{self, Snapshot};
use crate::questions::{
    Aim, Claim, Closest, Counter, Estimate, Frequencies, Lister, ProofError, Sampler, Samples,
    Solutions, Unproved, Unsettled, Why, best, closest, estimate, explain, prove, visit_each, zdd,
};

/// Answers questions about one problem. It is cheap to make and to clone, and starts no threads
/// unless it is given [`threads`](Self::threads).
///
/// Limits hold for each question on its own. A question that meets one returns [`Stopped`].
///
/// ```
/// use std::time::Duration;
///
/// use exact_cover::{OptionId, Problem, Solver};
///
/// let problem = Problem::from_dlx("a b c\na\nb c\na b\nc")?;
/// let solver = Solver::new(&problem).time_limit(Duration::from_secs(60));
/// assert_eq!(solver.count()?, 2);
/// let solution = solver.force([OptionId::new(3)])?.first()?.ok_or("no solution")?;
/// assert_eq!(*solution, [2, 3].map(OptionId::new));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a solver does nothing until it is asked"]
pub struct Solver {
    problem: Problem,
    base: Task,
    settings: Settings,
    limits: Limits,
    aim: Aim,
    totals: Arc<Totals>,
}

impl Solver {
    /// The cap on memo tables, in bytes, unless [`memory`](Self::memory) sets another.
    pub const DEFAULT_MEMORY: usize = 512 << 20;

    /// A solver that picks its own methods and has no limits.
    pub fn new(problem: &Problem) -> Self {
        let settings = Settings {
            engine: Engine::Auto,
            memo: Memo::Auto,
            simd: Simd::Auto,
            memory: Self::DEFAULT_MEMORY,
            seed: 0,
            threads: 1,
            #[cfg(test)]
            adjustment: Default::default(),
            preferred: Vec::new(),
            avoided: Vec::new(),
        };
        let (problem, base) = (problem.clone(), Task::whole());
        Self {
            problem,
            base,
            settings,
            limits: Limits::default(),
            aim: Aim::default(),
            totals: Arc::default(),
        }
    }

    /// Overrules the choice of engine. With any but `Auto`, symmetry is not used either.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.settings.engine = engine;
        self
    }

    /// Overrules the choice of whether to memoise.
    pub fn memo(mut self, memo: Memo) -> Self {
        self.settings.memo = memo;
        self
    }

    /// Limits the vector instructions.
    pub fn simd(mut self, simd: Simd) -> Self {
        self.settings.simd = simd;
        self
    }

    /// Caps the memo tables and learned clauses of one question, over all its threads.
    /// Past the cap the search slows down and stays right.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.settings.memory = bytes;
        self
    }

    /// Makes [`first`](Self::first) and the lists another search, which often comes to other
    /// solutions first. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Lets finding, listing, optimising and [`frequencies`](Self::frequencies) start threads, up to
    /// this many with the caller's own. The answers are the same for any number. The threads of a
    /// list work a little ahead between its solutions, and end with it. Counts share out work
    /// through [`counter`](Self::counter) instead.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads.max(1);
        self
    }

    /// Branches on these items before others. It is a hint: only primary items count.
    pub fn prefer(mut self, items: impl IntoIterator<Item = ItemId>) -> Self {
        self.settings.preferred.extend(items);
        self
    }

    /// Branches on these items after others. It is a hint: only primary items count.
    pub fn avoid(mut self, items: impl IntoIterator<Item = ItemId>) -> Self {
        self.settings.avoided.extend(items);
        self
    }

    /// Keeps only the solutions that hold all these options.
    ///
    /// # Errors
    /// An option is unknown, has no primary item, or clashes with another that is forced.
    pub fn force(
        mut self,
        options: impl IntoIterator<Item = OptionId>,
    ) -> Result<Self, SolutionError> {
        self.base.forced.extend(options);
        self.base.forced.sort_unstable();
        self.base.forced.dedup();
        self.problem.check_compatible(&self.base.forced)?;
        Ok(self)
    }

    /// Keeps only the solutions that hold none of these options.
    ///
    /// # Errors
    /// An option is unknown.
    pub fn forbid(
        mut self,
        options: impl IntoIterator<Item = OptionId>,
    ) -> Result<Self, SolutionError> {
        let start = self.base.excluded.len();
        self.base.excluded.extend(options);
        self.check_known(&self.base.excluded[start..])?;
        Ok(self)
    }

    /// Keeps only the solutions of a task. Its weight is left to the caller.
    ///
    /// # Errors
    /// As for [`force`](Self::force) and [`forbid`](Self::forbid).
    pub fn within(self, task: &Task) -> Result<Self, SolutionError> {
        self.force(task.forced.iter().copied())?.forbid(task.excluded.iter().copied())
    }

    /// The questions about costs begin from this solution, and their best is never worse. A part of
    /// one is completed if a short search can. Its forbidden options are dropped. One that clashes
    /// with a forced option is passed over.
    ///
    /// # Errors
    /// The options are unknown, or do not go together.
    pub fn start_from(
        mut self,
        options: impl IntoIterator<Item = OptionId>,
    ) -> Result<Self, SolutionError> {
        let start = Vec::from_iter(options);
        self.problem.check_compatible(&start)?;
        self.aim.start = Some(start);
        Ok(self)
    }

    /// The questions about costs stop, with [`StopReason::Gap`](crate::StopReason::Gap), once the
    /// bound is within this part of the best cost: 0.01 is 1%.
    pub fn gap(mut self, part: f64) -> Self {
        self.aim.gap = part;
        self
    }

    /// Stops a question this long after it was asked.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.limits.time = Some(limit);
        self
    }

    /// Stops a question after this many nodes. Several threads may go a little further.
    pub fn node_limit(mut self, nodes: u64) -> Self {
        self.limits.nodes = Some(nodes);
        self
    }

    /// Stops a question once the token is cancelled.
    pub fn cancel_token(mut self, token: &CancelToken) -> Self {
        self.limits.token = Some(token.clone());
        self
    }

    /// Calls `callback` about ten times a second, from a thread at work, and at the end of a
    /// count or of a list of solutions.
    pub fn on_progress(mut self, callback: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.limits.callback = Some(Arc::new(callback));
        self
    }

    /// Calls `tracer` with a line for each thing that the planner tries or chooses, and why. The
    /// lines are for people, and their wording may change.
    pub fn trace(mut self, tracer: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.limits.tracer = Some(Arc::new(tracer));
        self
    }

    /// The number of solutions.
    pub fn count(&self) -> Result<Count, Stopped> {
        self.counter().result()
    }

    /// One solution, if there is any.
    pub fn first(&self) -> Result<Option<Solution>, Stopped> {
        Ok(Lister::new(self.query(), Goal::Find).next()?.map(|options| options.to_vec().into()))
    }

    /// For each list of forced options, up to `most` of the solutions that hold them all. Options
    /// that clash or are unknown leave none.
    ///
    /// This is for very many easy tasks, such as sudoku, which it searches side by side on one
    /// thread. Which of a task's solutions it finds may depend on the other tasks.
    pub fn first_of_each(
        &self,
        tasks: &[impl AsRef<[OptionId]>],
        most: usize,
    ) -> Result<Vec<Vec<Solution>>, Stopped> {
        let mut found = Vec::with_capacity(tasks.len());
        self.visit_each(tasks, most, |_, solutions| found.push(solutions.to_vec()))?;
        Ok(found)
    }

    /// The same with no allocation for each: `visit` is shown the place and the solutions of every
    /// task, in order.
    pub fn visit_each(
        &self,
        tasks: &[impl AsRef<[OptionId]>],
        most: usize,
        mut visit: impl FnMut(usize, &[Solution]),
    ) -> Result<(), Stopped> {
        visit_each(
            &self.query(),
            &Vec::from_iter(tasks.iter().map(AsRef::as_ref)),
            most,
            &mut visit,
        )
    }

    /// Why there is no solution, or `None` if there is one.
    ///
    /// It shows that there is none, and then spends a few seconds, or a few times as long as that
    /// took, on making the reason small. A limit that is met in this second part only ends it early.
    pub fn why(&self) -> Result<Option<Why>, Stopped> {
        explain(&self.query()).map_err(Stopped::bare)
    }

    /// The `limit` cheapest solutions with their costs, cheapest first, and proved to be so. There
    /// are fewer if the problem has no more.
    ///
    /// ```
    /// use exact_cover::{Cost, Problem, Solver};
    ///
    /// let solver = Solver::new(&Problem::from_dlx("a b\na |2\nb |3\na b |6")?);
    /// let costs: Vec<_> = solver.cheapest(3)?.into_iter().map(|(cost, _)| cost).collect();
    /// assert_eq!(costs, [5, 6].map(Cost::from));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A limit was met. The error has the best solutions so far, and a bound.
    pub fn cheapest(&self, limit: usize) -> Result<Vec<(Cost, Solution)>, Unproved> {
        best(&self.query(), &self.aim, limit, false, |option| self.problem.cost(option))
    }

    /// As [`cheapest`](Self::cheapest), with the greatest total first.
    pub fn maximise(&self, limit: usize) -> Result<Vec<(Cost, Solution)>, Unproved> {
        best(&self.query(), &self.aim, limit, true, |option| self.problem.cost(option))
    }

    /// The options that break no upper bound or colour, and leave the least missing below the lower
    /// bounds; of those, the cheapest. Where there is a solution, that is the cheapest one.
    ///
    /// # Errors
    /// A limit was met. The error has the best options so far.
    pub fn closest(&self) -> Result<Closest, Box<Unsettled>> {
        closest(&self.query(), &self.aim)
    }

    /// As [`cheapest`](Self::cheapest), with every option costing 1.
    pub fn fewest(&self, limit: usize) -> Result<Vec<(Cost, Solution)>, Unproved> {
        best(&self.query(), &self.aim, limit, false, |_| Cost::ONE)
    }

    /// Writes a proof of an answer, which the checker VeriPB 3 accepts for [`Problem::to_opb`].
    /// It searches again, on one thread, and the text goes out as it is made.
    ///
    /// ```
    /// use exact_cover::{Claim, Problem, Solver};
    ///
    /// let solver = Solver::new(&Problem::from_dlx("a b\na |2\nb |3\na b |6")?);
    /// let (mut proof, (_, best)) = (Vec::new(), solver.cheapest(1)?.remove(0));
    /// solver.prove(Claim::Cheapest(&best), &mut proof)?;
    /// assert!(String::from_utf8(proof)?.contains("conclusion BOUNDS 5 5;"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// What was written by then lacks its last lines, so that no checker accepts it.
    pub fn prove(
        &self,
        claim: Claim<'_>,
        mut proof: impl std::io::Write,
    ) -> Result<(), ProofError> {
        prove(&self.query(), claim, &mut proof)
    }

    /// All solutions, lazily. Their order is the same on every CPU, and may change between releases.
    pub fn solutions(&self) -> Solutions {
        Solutions(Box::new(Lister::new(self.query(), Goal::List)))
    }

    /// Shows each solution to `visitor`, without allocating for it, until that breaks.
    pub fn visit(
        &self,
        mut visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let mut lister = Lister::new(self.query(), Goal::List);
        while lister.next()?.is_some_and(|solution| visitor(solution).is_continue()) {}
        Ok(())
    }

    /// Solutions drawn uniformly at random. The first costs about a count, and a thousand about two.
    pub fn samples(&self, seed: u64) -> Samples {
        Samples(Some(Box::new(Sampler::new(self.query(), seed))))
    }

    /// How many solutions hold each option. It is one search, which takes a few times a count.
    pub fn frequencies(&self) -> Result<Frequencies, Stopped> {
        Counter::frequencies(self.query())
    }

    /// All solutions as one decision diagram. Its own size is not bound by [`memory`](Self::memory).
    pub fn zdd(&self) -> Result<Zdd, Stopped> {
        let mut nodes = Vec::new();
        let root = zdd(&self.query(), usize::MAX, &mut |part| {
            nodes.extend_from_slice(part);
            ControlFlow::Continue(())
        });
        Ok(Zdd::new(nodes, root.map_err(Stopped::bare)?))
    }

    /// The text of such a diagram, in pieces and within the [`memory`](Self::memory). One that is
    /// too large for that may have equal nodes. If `write` breaks, the search is cancelled.
    pub fn write_zdd(&self, mut write: impl FnMut(&str) -> ControlFlow<()>) -> Result<(), Stopped> {
        let (query, mut lines, mut text) = (self.query(), ZddLines::default(), String::new());
        let root = zdd(&query, query.memory() / 8, &mut |nodes| {
            nodes.chunks(1 << 12).try_for_each(|nodes| {
                text.clear();
                let _ = nodes.iter().try_for_each(|&node| lines.node(node, &mut text));
                write(&text)
            })
        });
        text.clear();
        let _ = lines.root(root.map_err(Stopped::bare)?, &mut text);
        let _ = write(&text);
        Ok(())
    }

    /// What [`count`](Self::count) can expect, found in about a second.
    pub fn estimate(&self) -> Result<Estimate, Stopped> {
        estimate(&mut self.query()).map_err(Stopped::bare)
    }

    /// Disjoint tasks that hold every solution, largest first and all of weight 1. There are
    /// enough to keep `workers` workers busy, unless the problem is too small.
    pub fn split(&self, workers: usize) -> Result<Vec<Task>, Stopped> {
        planner::split(workers, &self.query()).map_err(Stopped::bare)
    }

    /// The count as between one and `units` parts of about equal work, each to be
    /// [resumed](Self::resume) somewhere. Their totals add up. A long count that gains much from
    /// meeting subproblems again stays one part, since each would do most of the whole.
    pub fn units(&self, units: usize) -> Result<Vec<Snapshot>, Stopped> {
        planner::units(units, &self.query()).map_err(Stopped::bare)
    }

    /// A count that has not begun, for threads to share.
    pub fn counter(&self) -> Counter {
        Counter::new(self.query(), Snapshot::new(Count::ZERO, vec![Task::whole()]))
    }

    /// Goes on from a snapshot of the same problem, with the same options forced and forbidden.
    ///
    /// # Errors
    /// The snapshot was taken of another problem, or a task names an unknown option or forces
    /// options that clash.
    pub fn resume(&self, snapshot: Snapshot) -> Result<Counter, SolutionError> {
        if !snapshot.may_be_of(&self.problem) {
            return Err(SolutionError::ForeignSnapshot);
        }
        for task in &snapshot.tasks {
            self.problem.check_compatible(&task.forced)?;
            self.check_known(&task.excluded)?;
        }
        Ok(Counter::new(self.query(), snapshot))
    }

    /// The work that this solver and its clones have done so far.
    pub fn stats(&self) -> Stats {
        self.totals.read()
    }

    #[cfg(test)]
    pub(crate) fn adjusted(mut self, adjustment: crate::control::Adjustment) -> Self {
        self.settings.adjustment = adjustment;
        self
    }

    pub(crate) fn query(&self) -> Query {
        let monitor = Monitor::new(&self.limits, &self.totals);
        Query::new(self.problem.clone(), self.base.clone(), self.settings.clone(), monitor)
    }

    fn check_known(&self, options: &[OptionId]) -> Result<(), SolutionError> {
        match options.iter().find(|option| option.index() >= self.problem.options().len()) {
            Some(&unknown) => self.problem.check_compatible(&[unknown]),
            None => Ok(()),
        }
    }
}
