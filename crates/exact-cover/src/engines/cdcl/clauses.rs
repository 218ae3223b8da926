//! Clauses in one arena, each watched by its first two literals. A given clause of two literals
//! lives in the watch lists alone.

use super::literal::Literal;
use super::trail::{FALSE, TRUE, Trail};

/// The words before a clause's literals.
pub(super) const LENGTH: usize = 0;
/// Where the last search for a literal to watch ended.
pub(super) const CURSOR: usize = 1;
/// The number of levels in a learned clause, and 0 in a given one.
const GLUE: usize = 2;
/// How many more reductions it survives without being used.
const LIVES: usize = 3;
pub(super) const HEADER: usize = 4;

pub(super) const BINARY: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    pub(super) blocker: Literal,
    pub(super) clause: u32,
}

pub(super) struct Clauses {
    pub(super) arena: Vec<u32>,
    /// By the literal that is watched.
    pub(super) watches: Vec<Vec<Watch>>,
    /// What the learned clauses take, with their watches.
    pub(super) learned_bytes: usize,
}

fn bytes(length: usize) -> usize {
    // Vectors keep up to as much again in reserve.
    2 * (4 * (HEADER + length) + 2 * size_of::<Watch>())
}

fn lives(glue: u32) -> u32 {
    match glue {
        ..=2 => 16,
        3..=6 => 2,
        _ => 1,
    }
}

impl Clauses {
    pub(super) fn new(variables: usize) -> Self {
        Self { arena: Vec::new(), watches: vec![Vec::new(); 2 * variables], learned_bytes: 0 }
    }

    /// Returns the clause's place, or `BINARY`. It must have two literals or more.
    pub(super) fn add(&mut self, literals: &[Literal], glue: u32) -> u32 {
        let mut clause = BINARY;
        if literals.len() > 2 || glue > 0 {
            clause = self.arena.len() as u32;
            self.arena.extend([literals.len() as u32, 2, glue, lives(glue) - 1]);
            self.arena.extend(literals.iter().map(|literal| literal.0));
            self.learned_bytes += if glue > 0 { bytes(literals.len()) } else { 0 };
        }
        self.watches[literals[0].index()].push(Watch { blocker: literals[1], clause });
        self.watches[literals[1].index()].push(Watch { blocker: literals[0], clause });
        clause
    }

    #[inline]
    pub(super) fn literals(&self, clause: u32) -> impl ExactSizeIterator<Item = Literal> + Clone {
        let clause = &self.arena[clause as usize..];
        clause[HEADER..][..clause[LENGTH] as usize].iter().map(|&word| Literal(word))
    }

    #[inline]
    pub(super) fn glue(&self, clause: u32) -> u32 {
        self.arena[clause as usize + GLUE]
    }

    /// Notes that a learned clause took part in a conflict, with so many levels.
    pub(super) fn refresh(&mut self, clause: u32, glue: u32) {
        self.arena[clause as usize + GLUE] = glue;
        self.arena[clause as usize + LIVES] = lives(glue);
    }

    /// Forgets most learned clauses that lay idle, and as many more as it takes to keep to half of
    /// `memory`. The trail must be at the root, and propagated. Returns the words that it read.
    /// `moves` gets the old and the new place of each that is kept.
    pub(super) fn reduce(
        &mut self,
        trail: &Trail,
        memory: usize,
        moves: &mut Vec<(u32, u32)>,
    ) -> usize {
        debug_assert!(trail.level() == 0 && trail.head == trail.literals.len());
        let next = |&at: &usize| Some(at + HEADER + *self.arena.get(at + LENGTH)? as usize);
        let places: Vec<_> = std::iter::successors(Some(0), next).collect();
        let places = &places[..places.len() - 1];
        let mut learned: Vec<_> = (places.iter().map(|&at| (at, &self.arena[at..])))
            .filter(|(_, header)| header[GLUE] > 0)
            .map(|(at, header)| (header[LIVES] == 0, header[GLUE], header[LENGTH], at))
            .collect();
        learned.sort_unstable();
        let idle = learned.iter().filter(|clause| clause.0).count();
        let (mut room, kept) = (memory / 2, learned.len() - idle * 3 / 4);
        for (rank, &(_, _, length, at)) in learned.iter().enumerate() {
            room = room.saturating_sub(bytes(length as usize));
            if rank >= kept || room == 0 {
                self.arena[at + CURSOR] = 0;
            }
        }

        let old = std::mem::take(&mut self.arena);
        self.arena.reserve(old.len());
        self.watches.iter_mut().for_each(|list| list.retain(|watch| watch.clause == BINARY));
        self.learned_bytes = 0;
        let mut open = Vec::new();
        for (at, clause) in
            places.iter().map(|&at| (at, &old[at..])).filter(|own| own.1[CURSOR] != 0)
        {
            let literals = clause[HEADER..][..clause[LENGTH] as usize].iter().map(|&l| Literal(l));
            open.clear();
            open.extend(literals.filter(|&literal| trail.value(literal) != FALSE));
            if open.iter().all(|&literal| trail.value(literal) != TRUE) {
                let place = self.add(&open, clause[GLUE]);
                moves.push((at as u32, place));
                if place != BINARY {
                    self.arena[place as usize + LIVES] = clause[LIVES].saturating_sub(1);
                }
            }
        }
        old.len() + self.watches.len()
    }
}
