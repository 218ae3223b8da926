//! Depth-first search from an explicit stack, so that it can pause at any node and any depth.

use std::mem::take;
use std::sync::Arc;

use dlx::Uint;

use super::board::Branch;
use super::choose::{Choice, Chooser};
use super::dance::Links;
use super::memo::MemoTable;
use super::parts::{Parts, Scope};
use super::tuning::Tuning;
use crate::control::{Memo, Monitor, Outcome, Work, work};
use crate::diagram::{Answer, Diagram, Edge};
use crate::engines::{Conclusion, Goal, Query, Request, Step};
use crate::matrix::Matrix;
use crate::model::Count;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Memoising,
    Streaming,
}

pub(super) enum Kind {
    /// `tried` is where the rows of its finished children start in `Stack::tried`.
    Branch { branch: Branch, item: Uint, tried: usize },
    /// The part being searched is the last of `Parts::scopes`.
    Product { waiting: Vec<Scope>, open_items: Vec<Uint> },
}

pub(super) struct Frame {
    pub(super) kind: Kind,
    /// The sum of the finished children, or the product of the finished parts.
    pub(super) count: Count,
    pub(super) degree: u64,
    /// Where its key and its edges start among those that are open.
    key: usize,
    edges: usize,
    work_before: Work,
}

#[derive(Default)]
pub(super) struct Stack {
    pub(super) frames: Vec<Frame>,
    pub(super) tried: Vec<u32>,
    /// The answer of the node just left. `None` when a node is about to be entered.
    pub(super) returning: Option<Answer>,
    /// Whether the frames are a solution that has not been handed out.
    pub(super) holds_solution: bool,
}

pub(super) struct Effort {
    pub(super) nodes: u64,
    /// Link updates, and other steps of about their cost.
    steps: u64,
}

impl Effort {
    pub(super) fn work(&self) -> Work {
        self.steps * work::LINK_STEP + self.nodes * work::LINK_NODE
    }
}

pub(crate) struct Backtracker {
    pub(super) matrix: Arc<Matrix>,
    pub(super) tuning: Tuning,
    pub(super) goal: Goal,
    /// A diagram is given up at this size, plus some for each entry.
    diagram_bytes: usize,
    pub(super) mode: Mode,
    /// `None` for the matrix with nothing to cover, which `dlx` cannot hold.
    pub(super) links: Option<(Links, Chooser)>,
    pub(super) stack: Stack,
    pub(super) memo: MemoTable,
    pub(super) parts: Parts,
    pub(crate) diagram: Diagram,
    pub(super) effort: Effort,
}

impl Backtracker {
    pub(crate) fn new(request: &Request, mode: Mode, query: &Query) -> Outcome<Box<Self>> {
        let (matrix, tuning) = (Arc::clone(&request.matrix), Tuning::of(query));
        let mut links = None;
        if !matrix.primaries.is_empty() {
            let mut new = Links::new(&matrix, &query.monitor)?;
            let chooser = Chooser::new(&matrix, &mut new, &tuning);
            links = Some((new, chooser));
        }
        let memo = if mode == Mode::Streaming { Memo::Off } else { query.settings.memo };
        let mut search = Box::new(Self {
            diagram_bytes: tuning.diagram_bytes,
            effort: Effort { nodes: 0, steps: 2 * matrix.entries() as u64 },
            stack: Stack { frames: Vec::with_capacity(8), ..Stack::default() },
            memo: MemoTable::new(memo, request.memory, tuning),
            parts: Parts::default(),
            diagram: Diagram::default(),
            goal: request.goal,
            matrix,
            tuning,
            mode,
            links,
        });
        search.share_memory(request.memory);
        Ok(search)
    }

    pub(super) fn share_memory(&mut self, mut bytes: usize) {
        if self.goal == Goal::Chart {
            bytes /= 2;
            self.diagram_bytes = bytes;
        }
        self.memo.set_memory(bytes);
    }

    fn draws_diagram(&self) -> bool {
        self.goal != Goal::Count && self.mode != Mode::Streaming
    }

    /// It pauses only when about to enter a node.
    pub(super) fn backtrack(&mut self, until: Work, monitor: &Monitor) -> Outcome<Step> {
        let Effort { nodes, .. } = self.effort;
        let (mut recorded, mut last_node, mut next_poll) = (nodes, nodes, 0);
        let (start, mut returns) = (self.effort.work(), 0);
        let step = loop {
            // The way back up a deep path is long too.
            returns = if self.stack.returning.is_some() { returns + 16 } else { 0 };
            monitor.step(returns + 15)?;
            if let Some(answer) = self.stack.returning.take() {
                if self.stack.frames.is_empty() {
                    debug_assert!(self.links.as_ref().is_none_or(|links| links.0.is_restored()));
                    if self.draws_diagram() {
                        self.diagram.finish(&answer);
                    }
                    break match self.goal {
                        Goal::Chart => {
                            Step::Done(Conclusion::Charted(Box::new(take(&mut self.diagram))))
                        }
                        _ => Step::exhausted(answer.count),
                    };
                }
                self.stack.returning = self.receive(answer);
                continue;
            }
            let (nodes, work) = (self.effort.nodes, self.effort.work());
            if nodes == last_node || work >= next_poll {
                monitor.record(nodes - recorded, self.memo.take_hits());
                recorded = nodes;
                last_node = nodes.saturating_add(monitor.allowance()?);
                if self.diagram.bytes() > self.diagram_bytes + 64 * self.matrix.entries() {
                    break Step::GaveUp;
                } else if work >= until {
                    break Step::Paused;
                }
                next_poll = until.min(work + self.tuning.poll_every);
            }
            self.stack.returning = self.enter(monitor)?;
            let found = self.stack.returning.as_ref().is_some_and(|answer| !answer.count.is_zero());
            if found && self.mode == Mode::Streaming {
                self.stack.holds_solution = true;
                break Step::Found;
            }
        };
        monitor.record(self.effort.nodes - recorded, self.memo.take_hits());
        monitor.spend(self.effort.work() - start);
        Ok(step)
    }

    /// Answers the current node at once, or moves down to its first child.
    fn enter(&mut self, monitor: &Monitor) -> Outcome<Option<Answer>> {
        let Self { matrix, tuning, stack, memo, parts, effort, .. } = self;
        effort.nodes += 1;
        let work_before = effort.work();
        let Some((links, chooser)) = &mut self.links else {
            return Ok(Some(Answer::EMPTY_SOLUTION));
        };
        let choice = chooser.choose(matrix, links);
        effort.steps += links.take_updates() + chooser.take_work();
        let (item, degree) = match choice {
            Choice::Solved => return Ok(Some(Answer::EMPTY_SOLUTION)),
            Choice::Dead => return Ok(Some(Answer::NONE)),
            Choice::Branch { item, degree } => (item, degree),
        };
        debug_assert!(links.is_open(item) && links.column_is_sound(item));

        let key = memo.open_keys.len();
        let mut found = None;
        if degree > 1 && memo.setting != Memo::Off {
            let pays = matrix.rows.len() > tuning.memo_rows || effort.nodes > tuning.memo_nodes;
            if parts.scopes.is_empty() && (pays || memo.setting == Memo::On) {
                parts.scopes.push(Scope::whole(matrix, links));
            }
            if let Some(scope) = parts.scopes.last().filter(|_| memo.is_kept(work_before)) {
                effort.steps += work::MEMO_STEPS + scope.write_key(links, &mut memo.open_keys);
                if let Some(answer) = memo.get(key) {
                    return Ok(Some(answer));
                }
            }
            found = parts.find(matrix, links, &mut effort.steps, tuning, monitor)?;
        }

        let (kind, count) = if let Some((first, waiting)) = found {
            let open_items = links.open_items();
            links.relink(&first.items);
            chooser.change_scope(links);
            parts.scopes.push(first);
            (Kind::Product { waiting, open_items }, Count::ONE)
        } else if let Some(branch) = links.open(item, stack.frames.len(), 0) {
            (Kind::Branch { branch, item, tried: stack.tried.len() }, Count::ZERO)
        } else {
            memo.open_keys.truncate(key);
            return Ok(Some(Answer::NONE));
        };
        let edges = self.diagram.open_edges.len();
        stack.frames.push(Frame { kind, count, degree, key, edges, work_before });
        Ok(None)
    }

    /// Takes a child's answer, then moves to the next child or answers the parent.
    fn receive(&mut self, child: Answer) -> Option<Answer> {
        let is_solvable = !child.count.is_zero();
        let draws = self.draws_diagram() && is_solvable;
        let ((links, chooser), frame) = self.links.as_mut().zip(self.stack.frames.last_mut())?;
        let mut add_edge =
            |option| self.diagram.open_edges.push(Edge { option, child: child.node });
        match &mut frame.kind {
            Kind::Branch { branch, tried, .. } => {
                let row = links.taken(*branch);
                self.stack.tried.extend(row);
                frame.count += &child.count;
                if draws {
                    add_edge(row.map(|row| self.matrix.origins[row as usize]));
                }
                if draws && self.goal == Goal::Find {
                    links.leave(*branch);
                } else if links.advance(branch) {
                    return None;
                }
                self.stack.tried.truncate(*tried);
            }
            Kind::Product { waiting, open_items } => {
                frame.count = take(&mut frame.count) * &child.count;
                if draws {
                    add_edge(None);
                }
                self.parts.scopes.pop();
                chooser.change_scope(links);
                if let Some(next) = waiting.pop().filter(|_| is_solvable) {
                    links.relink(&next.items);
                    self.parts.scopes.push(next);
                    return None;
                }
                links.relink(open_items);
            }
        }

        let frame = self.stack.frames.pop()?;
        let is_product = matches!(frame.kind, Kind::Product { .. });
        let answer = self.diagram.close(frame.count, frame.edges, is_product);
        self.memo.close(frame.key, &answer, self.effort.work() - frame.work_before);
        Some(answer)
    }
}
