//! Depth-first search from an explicit stack, so that it can pause at any node and any depth.

use std::sync::Arc;

use dlx::Uint;

use super::board::Branch;
use super::choose::{Choice, Chooser};
use super::dance::Links;
use super::memo::MemoTable;
use super::parts::{PartFinder, Scope};
use crate::control::{Memo, Monitor, Outcome, Work, work};
use crate::diagram::{Answer, Diagram, Edge, UNIT};
use crate::matrix::Matrix;
use crate::model::{Count, OptionId};

/// Work between two polls of the limits.
const POLL_EVERY: Work = work::MILLISECOND / 4;
/// The way back up a deep path is long too.
const RETURNS_PER_POLL: u32 = 256;
/// With no more rows than this, memoising costs more to set up than it can save at first.
const FEW_ROWS: usize = 32;
/// It starts all the same after this many nodes.
const FEW_NODES: u64 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Count,
    /// The count, and a diagram of all solutions.
    Diagram,
    /// A diagram of one solution.
    Witness,
    /// A pause at each solution. Nothing is memoised.
    Listing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub(crate) goal: Goal,
    pub(crate) memo: Memo,
    pub(crate) memory: usize,
    /// Whether to branch by past failures.
    pub(crate) learn: bool,
}

pub(crate) enum Turn {
    Done(Answer),
    /// Only while listing: `path` holds a solution.
    Found,
    OutOfWork,
}

pub(super) enum Step {
    /// `tried` is where the rows of its finished children start in `Search::tried`.
    Branch { branch: Branch, item: Uint, tried: usize },
    /// The part being searched is the last of `Search::scopes`.
    Product { waiting: Vec<Scope>, open_items: Vec<Uint> },
}

pub(super) struct Frame {
    pub(super) step: Step,
    /// The sum of the finished children, or the product of the finished parts.
    pub(super) count: Count,
    /// Where its key starts in `Search::keys`; it has none if that is the end.
    key: usize,
    edges: usize,
    work_before: Work,
    pub(super) degree: u64,
}

pub(crate) struct Search {
    pub(super) matrix: Arc<Matrix>,
    /// `None` for the matrix with nothing to cover, which `dlx` cannot hold.
    pub(super) engine: Option<(Links, Chooser)>,
    style: Style,
    pub(super) frames: Vec<Frame>,
    pub(super) tried: Vec<u32>,
    /// The answer of the node just left. `None` when a node is about to be entered.
    pub(super) returning: Option<Answer>,
    memo: Option<MemoTable>,
    keys: Vec<u64>,
    /// Empty until memoising starts.
    scopes: Vec<Scope>,
    finder: PartFinder,
    diagram: Diagram,
    edges: Vec<Edge>,
    nodes: u64,
    hits: u64,
    /// In link updates and other steps of about their cost.
    steps: u64,
    splits: u64,
}

impl Search {
    pub(crate) fn new(matrix: Arc<Matrix>, style: Style, monitor: &Monitor) -> Outcome<Self> {
        let mut engine = None;
        if !matrix.primaries.is_empty() {
            let mut links = Links::new(&matrix, monitor)?;
            let chooser = Chooser::new(&matrix, &mut links, style.learn);
            engine = Some((links, chooser));
        }
        Ok(Self {
            frames: Vec::with_capacity(matrix.primaries.len().min(16)),
            steps: 2 * matrix.entries() as u64,
            matrix,
            engine,
            style,
            tried: Vec::new(),
            returning: None,
            memo: None,
            keys: Vec::new(),
            scopes: Vec::new(),
            finder: PartFinder::default(),
            diagram: Diagram::default(),
            edges: Vec::new(),
            nodes: 0,
            hits: 0,
            splits: 0,
        })
    }

    pub(crate) fn set_memory(&mut self, memory: usize) {
        self.style.memory = memory;
        self.memo.iter_mut().for_each(|memo| memo.set_memory(memory));
    }

    pub(crate) fn work(&self) -> Work {
        self.steps * work::LINK_STEP + self.nodes * work::LINK_NODE
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(crate) fn matrix(&self) -> &Arc<Matrix> {
        &self.matrix
    }

    pub(crate) fn learns(&self) -> bool {
        self.style.learn
    }

    /// Whether starting afresh on parts of the tree would throw much away.
    pub(crate) fn shares_much(&self) -> bool {
        let saved = self.memo.as_ref().map_or(0, MemoTable::saved);
        saved > self.work() / 2 || self.splits > self.nodes / 64
    }

    pub(crate) fn diagram(&mut self) -> &mut Diagram {
        &mut self.diagram
    }

    /// The options chosen on the way to the current node.
    pub(crate) fn path(&self) -> impl Iterator<Item = OptionId> {
        self.frames
            .iter()
            .filter_map(|frame| match frame.step {
                Step::Branch { branch, .. } => self.engine.as_ref()?.0.taken(branch),
                Step::Product { .. } => None,
            })
            .map(|row| self.matrix.origins[row as usize])
    }

    /// Goes on until the goal is met or the total work reaches `until`.
    /// It runs out of work only when about to enter a node. Once stopped, it can only be described.
    pub(crate) fn run(&mut self, until: Work, monitor: &Monitor) -> Outcome<Turn> {
        let (mut recorded, mut last_node, mut next_poll) = (self.nodes, self.nodes, 0);
        let (start, mut returns) = (self.work(), 0);
        let turn = loop {
            returns = if self.returning.is_some() { returns + 1 } else { 0 };
            if returns % RETURNS_PER_POLL == RETURNS_PER_POLL - 1 {
                monitor.poll()?;
            }
            if let Some(answer) = self.returning.take() {
                if self.frames.is_empty() {
                    break Turn::Done(answer);
                }
                self.returning = self.receive(answer);
                continue;
            }
            if self.nodes == last_node || self.work() >= next_poll {
                monitor.record(self.nodes - recorded, std::mem::take(&mut self.hits));
                recorded = self.nodes;
                last_node = self.nodes.saturating_add(monitor.allowance()?);
                if self.work() >= until {
                    break Turn::OutOfWork;
                }
                next_poll = until.min(self.work() + POLL_EVERY);
            }
            self.returning = self.enter(monitor)?;
            let found = self.returning.as_ref().is_some_and(|answer| !answer.count.is_zero());
            if found && self.style.goal == Goal::Listing {
                break Turn::Found;
            }
        };
        monitor.record(self.nodes - recorded, std::mem::take(&mut self.hits));
        monitor.spend(self.work() - start);
        Ok(turn)
    }

    /// Answers the current node at once, or moves down to its first child.
    fn enter(&mut self, monitor: &Monitor) -> Outcome<Option<Answer>> {
        self.nodes += 1;
        let work_before = self.work();
        let Some((links, chooser)) = &mut self.engine else {
            return Ok(Some(Answer::EMPTY_SOLUTION));
        };
        let choice = chooser.choose(&self.matrix, links);
        self.steps += links.take_updates() + chooser.take_work();
        let (item, degree) = match choice {
            Choice::Solved => return Ok(Some(Answer::EMPTY_SOLUTION)),
            Choice::Dead => return Ok(Some(Answer::NONE)),
            Choice::Branch { item, degree } => (item, degree),
        };

        let key = self.keys.len();
        let mut parts = None;
        if degree > 1 && self.style.memo != Memo::Off && self.style.goal != Goal::Listing {
            let is_worthwhile = self.matrix.rows.len() > FEW_ROWS || self.nodes > FEW_NODES;
            if self.scopes.is_empty() && (is_worthwhile || self.style.memo == Memo::On) {
                self.scopes.push(Scope::whole(&self.matrix, links));
                self.memo = Some(MemoTable::new(self.style.memory, self.style.memo == Memo::Auto));
            }
            self.memo.take_if(|memo| !memo.passes_review(work_before));
            if let Some((memo, scope)) = self.memo.as_mut().zip(self.scopes.last()) {
                self.steps += work::MEMO_STEPS + scope.write_key(links, &mut self.keys);
                if let Some(answer) = memo.get(&self.keys[key..]) {
                    self.keys.truncate(key);
                    self.hits += 1;
                    return Ok(Some(answer));
                }
            }
            if !self.scopes.is_empty() && self.finder.is_due(self.steps) {
                let (found, steps) = self.finder.find(&self.matrix, links, monitor)?;
                self.steps += steps;
                parts = found.and_then(|mut parts| Some((parts.pop()?, parts)));
            }
        }

        let (step, count) = if let Some((first, waiting)) = parts {
            let open_items = links.open_items();
            links.relink(&first.items);
            chooser.change_scope(links);
            self.scopes.push(first);
            self.splits += 1;
            (Step::Product { waiting, open_items }, Count::ONE)
        } else if let Some(branch) = links.open(item, self.frames.len(), 0) {
            (Step::Branch { branch, item, tried: self.tried.len() }, Count::ZERO)
        } else {
            self.keys.truncate(key);
            return Ok(Some(Answer::NONE));
        };
        self.frames.push(Frame { step, count, key, edges: self.edges.len(), work_before, degree });
        Ok(None)
    }

    /// Takes a child's answer, then moves to the next child or answers the parent.
    fn receive(&mut self, child: Answer) -> Option<Answer> {
        let ((links, chooser), frame) = self.engine.as_mut().zip(self.frames.last_mut())?;
        let draws = matches!(self.style.goal, Goal::Diagram | Goal::Witness);
        let is_solvable = !child.count.is_zero();
        match &mut frame.step {
            Step::Branch { branch, tried, .. } => {
                let row = links.taken(*branch);
                self.tried.extend(row);
                frame.count += &child.count;
                if draws && is_solvable {
                    let option = row.map(|row| self.matrix.origins[row as usize]);
                    self.edges.push(Edge { option, child: child.node });
                }
                if is_solvable && self.style.goal == Goal::Witness {
                    links.leave(*branch);
                } else if links.advance(branch) {
                    return None;
                }
                self.tried.truncate(*tried);
            }
            Step::Product { waiting, open_items } => {
                frame.count = std::mem::take(&mut frame.count) * &child.count;
                if draws {
                    self.edges.push(Edge { option: None, child: child.node });
                }
                self.scopes.pop();
                chooser.change_scope(links);
                if let Some(next) = waiting.pop().filter(|_| is_solvable) {
                    links.relink(&next.items);
                    self.scopes.push(next);
                    return None;
                }
                links.relink(open_items);
            }
        }

        let frame = self.frames.pop()?;
        let mut answer = Answer { count: frame.count, node: UNIT };
        if draws && !answer.count.is_zero() {
            let is_product = matches!(frame.step, Step::Product { .. });
            answer.node = self.diagram.add(&answer.count, &self.edges[frame.edges..], is_product);
        }
        self.edges.truncate(frame.edges);
        let work = self.work() - frame.work_before;
        if let Some(memo) = self.memo.as_mut().filter(|_| frame.key < self.keys.len()) {
            memo.insert(&self.keys[frame.key..], answer.clone(), work);
        }
        self.keys.truncate(frame.key);
        Some(answer)
    }
}
