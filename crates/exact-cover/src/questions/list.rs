//! Lists solutions: a lazy walk, beside which dancing links tries to draw a diagram of them all.
//!
//! The diagram wins where memoising or learning removes the tree. It is given up once the walk has
//! found many solutions; until then those are remembered, so that the diagram can skip them.

use std::sync::Arc;

use foldhash::HashSet;

use crate::control::{Engine, Memo, Outcome, Stopped, Work, work};
use crate::diagram::Reader;
use crate::engines::Query;
use crate::engines::links::{Goal, Search, Style, Turn};
use crate::matrix::Matrix;
use crate::model::{Count, OptionId, Task};
use crate::planner::walk::{Stride, Walk};
use crate::planner::{plan::opening_budget, race::style, subtree::Subtree};

/// For the memo table and the diagram of each rival. Listing should stream in little memory.
const MOST_MEMORY: usize = 16 << 20;
/// The options of the solutions that are remembered.
const MOST_REMEMBERED: usize = 1 << 14;
const REPORT_EVERY: Work = 10 * work::MILLISECOND;

enum Source {
    Fresh,
    Diagram(Reader, Count),
    Walk(Walk),
    Spent,
}

pub(crate) struct Lister {
    query: Query,
    /// `Witness` or `Diagram`.
    goal: Goal,
    source: Source,
    rivals: Vec<Search>,
    shown: HashSet<Vec<OptionId>>,
    solution: Vec<OptionId>,
    found: u64,
    walked: Work,
    next_report: Work,
}

impl Lister {
    /// With `only_one`, it may end after its first solution.
    pub(crate) fn new(query: Query, only_one: bool) -> Self {
        Self {
            query,
            goal: if only_one { Goal::Witness } else { Goal::Diagram },
            source: Source::Fresh,
            rivals: Vec::new(),
            shown: HashSet::default(),
            solution: Vec::new(),
            found: 0,
            walked: 0,
            next_report: 0,
        }
    }

    /// The next solution, in ascending order. After `None` or an error there is no other.
    pub(crate) fn next(&mut self) -> Result<Option<&[OptionId]>, Stopped> {
        if matches!(self.source, Source::Spent) {
            return Ok(None);
        }
        let outcome = self.find();
        if outcome == Ok(true) {
            self.found += 1;
            return Ok(Some(&self.solution));
        }
        (self.source, self.rivals) = (Source::Spent, Vec::new());
        outcome.map_err(|reason| Stopped::new(reason, self.found.into()))?;
        self.query.monitor.finish(&self.found.into());
        Ok(None)
    }

    fn find(&mut self) -> Outcome<bool> {
        loop {
            let monitor = &self.query.monitor;
            monitor.poll()?;
            self.solution.clone_from(&self.query.base.forced);
            let is_due = monitor.spent() >= self.next_report || self.found % 1024 == 1023;
            if is_due {
                self.next_report = monitor.spent() + REPORT_EVERY;
            }
            match &mut self.source {
                Source::Spent => return Ok(false),
                Source::Fresh => self.source = self.begin()?,
                Source::Diagram(reader, total) => {
                    if is_due {
                        monitor.publish(self.found as f64 / total.to_f64(), &self.found.into());
                    }
                    if !reader.next(&mut self.solution) {
                        return Ok(false);
                    }
                    self.solution.sort_unstable();
                    if self.shown.is_empty() || !self.shown.remove(&self.solution) {
                        return Ok(true);
                    }
                }
                Source::Walk(walk) => {
                    if is_due {
                        monitor.publish(walk.fraction(), &self.found.into());
                    }
                    let before = monitor.spent();
                    let stride = walk.stride(&mut self.solution, &self.query)?;
                    self.walked += monitor.spent() - before;
                    match stride {
                        Stride::Finished => return Ok(false),
                        Stride::Searching => self.run_rivals()?,
                        Stride::Found => {
                            self.solution.sort_unstable();
                            self.remember();
                            return Ok(true);
                        }
                    }
                }
            }
        }
    }

    fn begin(&mut self) -> Outcome<Source> {
        let Some(matrix) = Subtree::new(Task::whole()).open(&self.query)?.map(Arc::new) else {
            self.query.monitor.explain("none: an item has too few options");
            return Ok(Source::Spent);
        };
        let (engine, memo) = (self.query.settings.engine, self.query.settings.memo);
        if engine == Engine::Auto || engine == Engine::Links && memo != Memo::Off {
            self.query.monitor.explain("links: it was done before a plan would have been");
            let mut search = self.rival(&matrix, false)?;
            if let Some(source) =
                finish(&mut search, opening_budget(&matrix, &self.query), &self.query)?
            {
                return Ok(source);
            }
            self.rivals.push(search);
        }
        if engine == Engine::Auto {
            self.rivals.push(self.rival(&matrix, true)?);
        }
        Ok(Walk::new(matrix, &self.query)?.map_or(Source::Spent, Source::Walk))
    }

    fn rival(&self, matrix: &Arc<Matrix>, learn: bool) -> Outcome<Search> {
        let memory = self.query.settings.memory.min(MOST_MEMORY);
        let style = Style { memory, ..style(self.goal, learn, &self.query) };
        Search::new(Arc::clone(matrix), style, &self.query.monitor)
    }

    fn run_rivals(&mut self) -> Outcome<()> {
        // Their share starts at a quarter each and falls, but a rival that shares much keeps it.
        let walked = self.walked as f64;
        let fading = (walked * 4.0 * work::MILLISECOND as f64).sqrt();
        for rival in &mut self.rivals {
            let until = if rival.shares_much() { walked } else { fading.min(walked / 4.0) } as Work;
            if until > rival.work() + work::MILLISECOND / 4
                && let Some(source) = finish(rival, until, &self.query)?
            {
                self.query.monitor.explain("links: memoising or learning outran the walk");
                (self.source, self.rivals) = (source, Vec::new());
                break;
            }
        }
        self.rivals.retain_mut(|rival| {
            rival.diagram().bytes() <= MOST_MEMORY + 64 * rival.matrix().entries()
        });
        Ok(())
    }

    fn remember(&mut self) {
        if self.rivals.is_empty() {
            return;
        }
        if self.shown.len() > 2 && self.shown.len() * self.solution.len() > MOST_REMEMBERED {
            (self.rivals, self.shown) = Default::default();
        } else {
            self.shown.insert(self.solution.clone());
        }
    }
}

fn finish(search: &mut Search, until: Work, query: &Query) -> Outcome<Option<Source>> {
    let Turn::Done(answer) = search.run(until, &query.monitor)? else { return Ok(None) };
    let reader = Reader::new(std::mem::take(search.diagram()), &answer);
    Ok(Some(Source::Diagram(reader, answer.count)))
}
