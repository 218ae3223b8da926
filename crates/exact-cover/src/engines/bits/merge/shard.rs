//! The nodes of a depth that have some of the hashes, and the table that finds equal ones.
//!
//! Each step is a loop over a whole batch with no branch that depends on a node, so that many reads
//! from memory are under way at once.

use std::hint::{black_box, select_unpredictable};

use super::record::Link;
use super::shape::{Effects, Shape};
use super::weights;
use crate::engines::bits::children::Child;
use crate::engines::plane::LANES;

const PLACE: u64 = u32::MAX as u64;
/// More words than this are likely to be outside the nearer caches.
const CACHED_WORDS: usize = 1 << 14;

#[derive(Default)]
pub(super) struct Nodes {
    /// Node after node. It only grows, so that a node is written without being cleared first.
    pub(super) words: Vec<u64>,
    /// For each, the place of its first parent in the depth above, and its move in the frontier.
    pub(super) births: Vec<(u32, u32)>,
}

impl Nodes {
    pub(super) fn len(&self) -> usize {
        self.births.len()
    }

    /// Gives each node the words that only `new` stores, which are empty.
    pub(super) fn widen(&mut self, old: &Shape, new: &Shape) {
        let sources = new.stored().map(|word| old.stored().position(|stored| stored == word));
        let sources: Vec<_> = sources.chain((old.facts()..old.width()).map(Some)).collect();
        let (old, new, mut node) = (old.width(), new.width(), vec![0; old.width()]);
        self.words.resize(self.words.len().max(self.len() * new), 0);
        for place in (0..self.len()).rev() {
            node.copy_from_slice(&self.words[place * old..][..old]);
            for (to, source) in self.words[place * new..].iter_mut().zip(&sources) {
                *to = source.map_or(0, |word| node[word]);
            }
        }
    }
}

/// The parents of a batch, in the shape of their children.
pub(super) struct Parents<'a> {
    pub(super) words: &'a [u64],
    pub(super) width: usize,
    pub(super) effects: &'a Effects,
    /// The place of lane 0 in its depth.
    pub(super) first: usize,
    /// The moves of the frontier that come before the kernel's own.
    pub(super) foreign_moves: u32,
}

impl Parents<'_> {
    #[inline(always)]
    pub(super) fn of(&self, child: Child) -> &[u64] {
        &self.words[child.lane() * self.width..][..self.width]
    }

    fn birth(&self, child: Child) -> (u32, u32) {
        ((self.first + child.lane()) as u32, self.foreign_moves + child.step() as u32)
    }
}

/// The children of a batch with their places: those with a new hash, and the others.
#[derive(Default)]
pub(super) struct Placed {
    fresh: Vec<(Child, u32)>,
    alike: Vec<(Child, u32)>,
}

/// Aligned so that threads in two shards do not write to one cache line.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Shard {
    pub(super) nodes: Nodes,
    /// By linear probing. A slot is 0, or half a hash and then a node's place.
    slots: Vec<u64>,
    /// The nodes to make the table for, once it is needed.
    expected: usize,
    /// All bits that the last limb of any weight has had.
    pub(super) last_limbs: u64,
    /// Every edge into it, if they are kept.
    pub(super) links: Option<Vec<Link>>,
}

impl Shard {
    /// For a new depth, of which it expects about this many nodes of this width.
    pub(super) fn clear(&mut self, expected: usize, width: usize) {
        (self.expected, self.last_limbs) = (expected.max(LANES), 0);
        let Self { nodes: Nodes { words, births }, slots, .. } = self;
        births.clear();
        slots.clear();
        if births.capacity() > 4 * self.expected {
            words.truncate(self.expected * width);
            words.shrink_to_fit();
            births.shrink_to(self.expected);
            slots.shrink_to(4 * self.expected);
        }
    }

    /// Takes in children with their hashes, and returns how many were new.
    pub(super) fn merge<const FACTS: usize>(
        &mut self,
        children: &[(u64, Child)],
        parents: &Parents<'_>,
        placed: &mut Placed,
    ) -> usize {
        let before = self.nodes.len();
        self.make_room(children.len(), parents.width);
        let (fresh, alike) = self.look_up(children, placed);
        self.append::<FACTS>(fresh, parents);
        self.add::<FACTS>(alike, parents);
        if let Some(links) = &mut self.links {
            links.extend(fresh.iter().chain(&*alike).map(|&(child, place)| {
                let (parent, step) = parents.birth(child);
                Link { parent, step, child: place }
            }));
        }
        self.nodes.len() - before
    }

    fn make_room(&mut self, children: usize, width: usize) {
        let nodes = self.nodes.len() + children;
        if self.nodes.words.len() < nodes * width {
            self.nodes.words.resize(nodes * width, 0);
        }
        let wanted = (2 * nodes.max(self.expected)).next_power_of_two();
        if self.slots.is_empty() {
            self.slots.resize(wanted, 0);
        } else if wanted > self.slots.len() {
            let old = std::mem::replace(&mut self.slots, vec![0; wanted]);
            for entry in old.into_iter().filter(|&entry| entry != 0) {
                let mut slot = (entry >> (64 - wanted.ilog2())) as usize;
                while self.slots[slot] != 0 {
                    slot = (slot + 1) & (wanted - 1);
                }
                self.slots[slot] = entry;
            }
        }
    }

    #[expect(clippy::type_complexity, reason = "the used parts of the two lists")]
    fn look_up<'a>(
        &mut self,
        children: &[(u64, Child)],
        Placed { fresh, alike }: &'a mut Placed,
    ) -> (&'a [(Child, u32)], &'a mut [(Child, u32)]) {
        let (slots, first) = (&mut self.slots[..], self.nodes.len());
        let (shift, mask) = (64 - slots.len().ilog2(), slots.len() - 1);
        if slots.len() > CACHED_WORDS {
            let homes = children.iter().map(|(hash, _)| slots[(hash >> shift) as usize]);
            black_box(homes.fold(0, |all, entry| all | entry));
        }
        if fresh.len() < children.len() {
            fresh.resize(children.len(), (Child(0), 0));
            alike.resize(children.len(), (Child(0), 0));
        }
        let (fresh, alike, mut kept) = (&mut fresh[..], &mut alike[..], 0);
        for (seen, &(hash, child)) in children.iter().enumerate() {
            let (tag, mut slot) = (hash & !PLACE | (PLACE + 1), (hash >> shift) as usize);
            while slots[slot].min((slots[slot] ^ tag) >> 32) != 0 {
                slot = (slot + 1) & mask;
            }
            let (old, own) = (slots[slot], tag | (first + kept) as u64);
            slots[slot] = select_unpredictable(old == 0, own, old);
            (fresh[kept], alike[seen - kept]) = ((child, own as u32), (child, old as u32));
            kept += usize::from(old == 0);
        }
        (&fresh[..kept], &mut alike[..children.len() - kept])
    }

    fn append<const FACTS: usize>(&mut self, fresh: &[(Child, u32)], parents: &Parents<'_>) {
        let (Nodes { words, births }, width) = (&mut self.nodes, parents.width);
        let facts = if FACTS == 0 { parents.effects.keys.len() } else { FACTS };
        let nodes = &mut words[births.len() * width..][..fresh.len() * width];
        for (node, &(child, _)) in nodes.chunks_exact_mut(width).zip(fresh) {
            let own = parents.effects.apply::<FACTS>(parents.of(child), child.step());
            node[..facts].iter_mut().zip(own).for_each(|(to, word)| *to = word);
        }
        for limb in facts..width {
            for (node, &(child, _)) in nodes.chunks_exact_mut(width).zip(fresh) {
                node[limb] = parents.words[child.lane() * width + limb];
            }
        }
        births.extend(fresh.iter().map(|&(child, _)| parents.birth(child)));
    }

    /// A child that only shares a hash becomes a node by itself, and stays outside the table.
    fn add<const FACTS: usize>(&mut self, alike: &mut [(Child, u32)], parents: &Parents<'_>) {
        let width = parents.width;
        let facts = if FACTS == 0 { parents.effects.keys.len() } else { FACTS };
        if self.nodes.len() * width > CACHED_WORDS {
            let starts = alike.iter().map(|&(_, place)| place as usize * width);
            let words = &self.nodes.words;
            black_box(starts.fold(0, |all, start| all | words[start] | words[start + width - 1]));
        }
        let mut last_limbs = 0;
        for (child, place) in alike {
            let node = &mut self.nodes.words[*place as usize * width..][..width];
            let parent = parents.of(*child);
            let own = parents.effects.apply::<FACTS>(parent, child.step());
            if own.zip(&node[..facts]).fold(0, |all, (own, other)| all | own ^ other) == 0 {
                last_limbs |= weights::add(&mut node[facts..], &parent[facts..]);
            } else {
                *place = self.nodes.len() as u32;
                self.append::<FACTS>(&[(*child, *place)], parents);
            }
        }
        self.last_limbs |= last_limbs;
    }
}
