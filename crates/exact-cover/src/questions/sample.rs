//! Draws solutions exactly uniformly, by descending a tree of exact counts.
//!
//! A subtree becomes a diagram if memoising makes one about as quickly as the subtree was counted.
//! Otherwise it is cut up and its parts are counted. Only the parts that draws reach are opened.

use std::sync::Arc;

use crate::control::{Outcome, Work, work};
use crate::diagram::Diagram;
use crate::engines::links::{Backtracker, Mode};
use crate::engines::{Goal, Query, Request, Search, Step};
use crate::matrix::Rule;
use crate::model::{Count, OptionId, Task};
use crate::planner::{Cube, Job, Subtree};
use crate::util::Random;

enum Content {
    /// With the work that counting it took.
    Closed(Work),
    Diagram(Box<Diagram>),
    /// The places of the parts that have solutions.
    Parts(std::ops::Range<usize>),
}

struct Node {
    subtree: Subtree,
    count: Count,
    content: Content,
}

pub(crate) struct Sampler {
    query: Query,
    random: Random,
    /// The root comes first.
    nodes: Vec<Node>,
    bytes: usize,
}

impl Sampler {
    pub(crate) fn new(query: Query, seed: u64) -> Self {
        Self { query, random: Random::new(seed), nodes: Vec::new(), bytes: 0 }
    }

    /// `None` if there is no solution.
    pub(crate) fn draw(&mut self) -> Outcome<Option<Vec<OptionId>>> {
        self.query.monitor.poll()?;
        if self.nodes.is_empty() {
            self.nodes.push(self.counted(Subtree::new(Task::whole()))?);
        }
        if self.nodes[0].count.is_zero() {
            return Ok(None);
        }
        let mut place = 0;
        loop {
            let node = &self.nodes[place];
            match &node.content {
                &Content::Closed(work) => self.nodes[place].content = self.open(place, work)?,
                Content::Parts(parts) => {
                    let counts = self.nodes[parts.clone()].iter().map(|part| &part.count);
                    place = parts.start + node.count.draw_among(counts, &mut self.random);
                }
                Content::Diagram(diagram) => {
                    let mut solution = self.query.base.narrowed(&node.subtree.task).forced;
                    diagram.draw(&mut self.random, &mut solution);
                    self.trim();
                    return Ok(Some(solution));
                }
            }
        }
    }

    /// Closes all but the root's own parts, once the tree has grown too large.
    fn trim(&mut self) {
        if let Content::Parts(parts) = &self.nodes[0].content
            && self.bytes >= self.query.tuning().sample_bytes
        {
            let end = parts.end;
            self.nodes.truncate(end);
            self.nodes[1..].iter_mut().for_each(|node| node.content = Content::Closed(0));
            self.bytes = 0;
        }
    }

    fn counted(&self, subtree: Subtree) -> Outcome<Node> {
        let before = self.query.monitor.spent();
        let (mut jobs, mut count) = (vec![Job::new(subtree.clone())], Count::ZERO);
        while let Some(job) = jobs.last_mut() {
            if let Some(result) = job.advance(&self.query)? {
                jobs.pop();
                jobs.extend(result.jobs);
                count += &result.counted;
            }
        }
        Ok(Node { subtree, count, content: Content::Closed(self.query.monitor.spent() - before) })
    }

    fn open(&mut self, place: usize, counting: Work) -> Outcome<Content> {
        let (query, subtree) = (&self.query, &self.nodes[place].subtree);
        let mut parts = Vec::new();
        if let Some(matrix) = subtree.open(query)?.map(Arc::new) {
            let least = 5 * work::MILLISECOND + 50 * matrix.entries() as Work;
            let budget = query.tuning().diagram_counts * (least + counting);
            let budget = if matrix.rows.len() > 4 { budget } else { Work::MAX };
            let request = Request::new(Arc::clone(&matrix), Goal::List, query);
            let mut search = Backtracker::new(&request, Mode::Memoising, query)?;
            if let Step::Done(_) = search.run(budget, &query.monitor)? {
                self.bytes += search.diagram.bytes();
                return Ok(Content::Diagram(search.diagram.into()));
            }
            let mut cube = Cube::new(matrix, Rule::default(), query)?;
            let survey = cube.survey(1, 0, query)?;
            self.bytes += 12 * cube.matrix.entries();
            for part in cube.divide(subtree, &survey, false, query) {
                parts.extend(Some(self.counted(part)?).filter(|part| !part.count.is_zero()));
            }
        }
        let start = self.nodes.len();
        self.nodes.extend(parts);
        Ok(Content::Parts(start..self.nodes.len()))
    }
}
