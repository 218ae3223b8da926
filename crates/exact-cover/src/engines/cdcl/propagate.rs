//! Unit propagation over clauses and limits.
//!
//! A limit needs no clauses. Once an open literal would overfill it, that is false, and which literals filled
//! it is looked up only if a conflict asks.

use cover_util::Lists;

use super::clauses::{BINARY, CURSOR, Clauses, HEADER, LENGTH, Watch};
use super::formula::Limits;
use super::literal::Literal;
use super::trail::{FALSE, OPEN, Reason, TRUE, Trail};
use crate::control::{Work, work};

/// A literal that is false, and the reason why it must be true.
pub(super) type Conflict = (Literal, Reason);

pub(super) struct Propagator {
    pub(super) trail: Trail,
    pub(super) clauses: Clauses,
    limits: Lists<Literal>,
    /// In the order of their members, and by limit the greatest.
    weights: Vec<u32>,
    heaviest: Vec<u32>,
    /// The limits of one that each literal is in.
    exclusions: Lists<u32>,
    /// The higher limits that each literal is in, with its weights. It has no lists if there is no such limit.
    counters: Lists<(u32, u32)>,
    /// What each higher limit still allows, after the literals that have been propagated.
    room: Vec<i64>,
    pub(super) work: Work,
}

impl Propagator {
    pub(super) fn new(variables: usize, Limits { members: limits, weights, most }: Limits) -> Self {
        let members = |is_one: bool| {
            let (limits, weights, most) = (&limits, &weights, &most);
            (0..limits.len()).filter(move |&limit| (most[limit] == 1) == is_one).flat_map(
                move |limit| {
                    let own = limits[limit].iter().zip(&weights[limits.places(limit)]);
                    own.map(move |(member, &weight)| (member.index(), (limit as u32, weight)))
                },
            )
        };
        let counted = if most.iter().all(|&most| most <= 1) { 0 } else { 2 * variables };
        let heaviest = |limit| weights[limits.places(limit)].iter().copied().max().unwrap_or(0);
        Self {
            trail: Trail::new(variables),
            clauses: Clauses::new(variables),
            exclusions: Lists::grouped(
                2 * variables,
                members(true).map(|(member, own)| (member, own.0)),
            ),
            counters: Lists::grouped(counted, members(false)),
            room: most.iter().map(|&most| most as i64).collect(),
            heaviest: (0..limits.len()).map(heaviest).collect(),
            limits,
            weights,
            work: 0,
        }
    }

    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        let (start, is_counting) = (self.trail.head, !self.counters.is_empty());
        let mut outcome = Ok(());
        while outcome.is_ok()
            && let Some(&literal) = self.trail.literals.get(self.trail.head)
        {
            self.trail.head += 1;
            outcome = if is_counting { self.count(literal) } else { Ok(()) }
                .and_then(|()| self.exclude(literal))
                .and_then(|()| self.visit_watches(!literal));
        }
        self.work += (self.trail.head - start) as Work * work::ASSIGNMENT;
        outcome
    }

    #[inline]
    fn exclude(&mut self, literal: Literal) -> Result<(), Conflict> {
        for &limit in &self.exclusions[literal.index()] {
            let others = &self.limits[limit as usize];
            self.work += 3 * others.len() as Work + 20;
            for &other in others {
                match self.trail.value(other) {
                    OPEN => self.trail.assign(!other, Reason::Binary(!literal)),
                    TRUE if other != literal => return Err((!other, Reason::Binary(!literal))),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn count(&mut self, literal: Literal) -> Result<(), Conflict> {
        let mut outcome = Ok(());
        for &(limit, weight) in &self.counters[literal.index()] {
            let room = &mut self.room[limit as usize];
            *room -= i64::from(weight);
            self.work += 8;
            if *room < 0 {
                outcome = Err((!literal, Reason::Limit(limit)));
            } else if *room < i64::from(self.heaviest[limit as usize]) {
                self.work += 3 * self.limits[limit as usize].len() as Work;
                let weights = &self.weights[self.limits.places(limit as usize)];
                for (&other, &weight) in self.limits[limit as usize].iter().zip(weights) {
                    if self.trail.value(other) == OPEN && i64::from(weight) > *room {
                        self.trail.assign(!other, Reason::Limit(limit));
                    }
                }
            }
        }
        outcome
    }

    #[inline]
    fn visit_watches(&mut self, falsified: Literal) -> Result<(), Conflict> {
        let Self { trail, clauses: Clauses { arena, watches, .. }, .. } = self;
        if watches[falsified.index()].is_empty() {
            return Ok(());
        }
        let mut list = std::mem::take(&mut watches[falsified.index()]);
        let (mut read, mut kept, mut outcome) = (0, 0, Ok(()));
        let mut work = list.len() as Work * work::WATCH;
        while let Some(&watch) = list.get(read) {
            list[kept] = watch;
            (read, kept) = (read + 1, kept + 1);
            let value = trail.value(watch.blocker);
            if value == TRUE {
                continue;
            }
            let (unit, value, reason) = if watch.clause == BINARY {
                (watch.blocker, value, Reason::Binary(falsified))
            } else {
                work += work::CLAUSE;
                let (header, rest) = arena[watch.clause as usize..].split_at_mut(HEADER);
                let other = Literal(rest[0] ^ rest[1] ^ falsified.0);
                let value = trail.value(other);
                list[kept - 1].blocker = other;
                if value == TRUE {
                    continue;
                }
                let literals = &mut rest[..header[LENGTH] as usize];
                let (cursor, values) = (header[CURSOR] as usize, &trail.values[..]);
                let is_free = |&word: &u32| values[word as usize] != FALSE;
                let found = (literals[cursor..].iter().position(is_free).map(|at| cursor + at))
                    .or_else(|| literals[2..cursor].iter().position(is_free).map(|at| 2 + at));
                if let Some(at) = found {
                    work +=
                        2 * (if at < cursor { at + literals.len() } else { at } - cursor) as Work;
                    header[CURSOR] = at as u32;
                    let free = Literal(literals[at]);
                    if trail.value(free) == TRUE {
                        list[kept - 1].blocker = free;
                    } else {
                        (literals[0], literals[1], literals[at]) = (other.0, free.0, falsified.0);
                        watches[free.index()].push(Watch { blocker: other, clause: watch.clause });
                        kept -= 1;
                    }
                    continue;
                }
                work += 2 * literals.len() as Work;
                (other, value, Reason::Clause(watch.clause))
            };
            if value == FALSE {
                outcome = Err((unit, reason));
                break;
            }
            trail.assign(unit, reason);
        }
        list.drain(kept..read);
        watches[falsified.index()] = list;
        self.work += work;
        outcome
    }

    /// Shows `visit` the false literals that force the variable of `implied`, until it returns false.
    #[inline]
    pub(super) fn all_causes(
        &self,
        implied: Literal,
        reason: Reason,
        mut visit: impl FnMut(Literal) -> bool,
    ) -> bool {
        match reason {
            Reason::Decision => false,
            Reason::Binary(cause) => visit(cause),
            Reason::Clause(clause) => (self.clauses.literals(clause))
                .all(|cause| cause.variable() == implied.variable() || visit(cause)),
            Reason::Limit(limit) => {
                let position = self.trail.origin(implied).position;
                self.limits[limit as usize].iter().all(|&member| {
                    let is_earlier = || self.trail.origin(member).position < position;
                    self.trail.value(member) != TRUE || !is_earlier() || visit(!member)
                })
            }
        }
    }

    /// Undoes the levels above `level`, and shows `release` each literal that was true in them.
    pub(super) fn backtrack(&mut self, level: usize, mut release: impl FnMut(Literal)) {
        let Some(&start) = self.trail.starts.get(level) else { return };
        let (trail, start) = (&mut self.trail, start as usize);
        if !self.counters.is_empty() {
            let propagated = trail.literals[start..trail.head].iter();
            let limits = propagated.flat_map(|literal| &self.counters[literal.index()]);
            limits.for_each(|&(limit, weight)| self.room[limit as usize] += i64::from(weight));
        }
        for literal in trail.literals.drain(start..) {
            trail.values[literal.index() & !1..][..2].fill(OPEN);
            release(literal);
        }
        trail.starts.truncate(level);
        trail.head = start;
    }
}
