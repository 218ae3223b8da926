//! Finds the equal nodes of a layer, a batch at a time.
//!
//! Each step is a loop over the whole batch with no branch that depends on a node, so that many
//! reads from memory are under way at once.

use super::layer::Layer;
use super::plane::LANES;

const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
const PLACE: u64 = u32::MAX as u64;
/// A larger table is likely to be outside the nearer caches.
const CACHED_SLOTS: usize = 1 << 14;

#[derive(Default)]
pub(super) struct Places {
    /// By linear probing. A slot is 0, or half a hash and then a node's place.
    slots: Vec<u64>,
    held: usize,
    /// The rest is by new node. A hash, and then the slot that it led to.
    hashes: Vec<u64>,
    /// The first place with its hash, and then the place that it ends up in.
    pub(super) places: Vec<u32>,
    /// The new nodes that an older one has the hash of, and then those that are kept.
    picked: Vec<u32>,
}

impl Places {
    /// For a new layer, which is expected to have about this many nodes.
    pub(super) fn clear(&mut self, nodes: usize) {
        self.slots.clear();
        self.slots.resize((2 * nodes.max(LANES)).next_power_of_two(), 0);
        self.held = 0;
    }

    /// Drops each node from `first` on that has the same first `words` words as one before it.
    /// Only those words are moved up.
    pub(super) fn merge(&mut self, layer: &mut Layer, first: usize, words: usize) {
        self.make_room(layer.len() - first);
        self.hash(layer, first, words);
        self.look_up(first);
        self.compare(layer, first, words);
        self.settle(first);
        self.held += self.picked.len();
        if self.picked.len() < self.places.len() {
            for word in 0..words {
                let new = &mut layer.word_mut(word)[first..];
                self.picked.iter().enumerate().for_each(|(to, &from)| new[to] = new[from as usize]);
            }
            layer.set_len(first + self.picked.len());
        }
    }

    /// The new nodes that were kept.
    pub(super) fn kept(&self) -> impl Iterator<Item = usize> {
        self.picked.iter().map(|&new| new as usize)
    }

    fn make_room(&mut self, nodes: usize) {
        let wanted = (2 * (self.held + nodes)).next_power_of_two();
        if wanted > self.slots.len() {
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

    fn hash(&mut self, layer: &Layer, first: usize, words: usize) {
        let fold = |word: u64| {
            let product = u128::from(word) * u128::from(MULTIPLIER);
            (product >> 64) as u64 ^ product as u64
        };
        self.hashes.clear();
        self.hashes.extend(layer.word(0)[first..].iter().map(|&word| fold(word)));
        for word in 1..words {
            let pairs = self.hashes.iter_mut().zip(&layer.word(word)[first..]);
            pairs.for_each(|(hash, word)| *hash = fold(*hash ^ word));
        }
    }

    fn look_up(&mut self, first: usize) {
        let (slots, nodes) = (&mut self.slots[..], self.hashes.len());
        let (shift, mask) = (64 - slots.len().ilog2(), slots.len() - 1);
        if slots.len() > CACHED_SLOTS {
            let homes = self.hashes.iter().map(|hash| slots[(hash >> shift) as usize]);
            std::hint::black_box(homes.fold(0, |all, entry| all | entry));
        }
        self.places.resize(nodes, 0);
        self.picked.resize(nodes, 0);
        let (picked, mut alike) = (&mut self.picked[..], 0);
        for (new, (hash, place)) in self.hashes.iter_mut().zip(&mut self.places).enumerate() {
            let (tag, mut slot) = (*hash & !PLACE | (PLACE + 1), (*hash >> shift) as usize);
            while slots[slot].min((slots[slot] ^ tag) >> 32) != 0 {
                slot = (slot + 1) & mask;
            }
            let (old, own) = (slots[slot], tag | (first + new) as u64);
            let entry = std::hint::select_unpredictable(old == 0, own, old);
            (slots[slot], *place, *hash) = (entry, entry as u32, slot as u64);
            picked[alike] = new as u32;
            alike += usize::from(old != 0);
        }
        self.picked.truncate(alike);
    }

    /// A node that only shares a hash stays by itself, and outside the table.
    fn compare(&mut self, layer: &Layer, first: usize, words: usize) {
        for nodes in (0..words).map(|word| layer.word(word)) {
            for &new in &self.picked {
                let (place, own) = (&mut self.places[new as usize], first + new as usize);
                if nodes[*place as usize] != nodes[own] {
                    *place = own as u32;
                }
            }
        }
    }

    fn settle(&mut self, first: usize) {
        self.picked.resize(self.places.len(), 0);
        let (places, picked, mut kept) = (&mut self.places[..], &mut self.picked[..], 0);
        for new in 0..places.len() {
            let (equal, is_own) = (places[new], places[new] as usize == first + new);
            places[new] = (first + kept) as u32;
            let among_new = (equal as usize).wrapping_sub(first);
            let moved = places[among_new.min(new)];
            places[new] = std::hint::select_unpredictable(among_new <= new, moved, equal);
            let slot = &mut self.slots[self.hashes[new] as usize];
            let is_entered = *slot as u32 as usize == first + new;
            *slot -= u64::from(is_entered) * (new - kept) as u64;
            picked[kept] = new as u32;
            kept += usize::from(is_own);
        }
        self.picked.truncate(kept);
    }
}
