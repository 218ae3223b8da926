//! The states that a search has met, in the order in which it met them.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::limits::Halt;

/// The shift of each piece of a part since the search began, less that of the first.
pub(crate) type State = [[i16; 3]];

/// A table that has just doubled is under half full, and the old one is still there.
const TABLE_BYTES: usize = 18;

/// States keep their numbers when the oldest are forgotten.
pub(crate) struct States {
    pieces: usize,
    offsets: Vec<[i16; 3]>,
    /// How many states back lies the one that each was reached from.
    parents: Vec<u32>,
    /// Places in `parents`.
    table: HashTable<u32>,
    forgotten: usize,
    most: usize,
}

fn hash(state: &State) -> u64 {
    FixedState::default().hash_one(state.as_flattened())
}

impl States {
    pub fn new(pieces: usize, memory: usize) -> Self {
        let each = pieces * size_of::<[i16; 3]>() + size_of::<u32>() + TABLE_BYTES;
        let most = (memory / each).min(u32::MAX as usize);
        let (offsets, parents, table) = Default::default();
        Self { pieces, offsets, parents, table, forgotten: 0, most }
    }

    /// How many have been met.
    pub fn len(&self) -> usize {
        self.forgotten + self.parents.len()
    }

    pub fn is_full(&self) -> bool {
        self.parents.len() >= self.most
    }

    pub fn get(&self, number: usize) -> &State {
        &self.offsets[(number - self.forgotten) * self.pieces..][..self.pieces]
    }

    /// The state that this one was reached from, unless that is forgotten or there is none.
    pub fn parent(&self, number: usize) -> Option<usize> {
        let parent = number - self.parents[number - self.forgotten] as usize;
        (self.forgotten..number).contains(&parent).then_some(parent)
    }

    /// The number of a state, which is added if it is new.
    pub fn insert(&mut self, state: &State, parent: usize) -> Result<usize, Halt> {
        if self.parents.len() == self.parents.capacity() {
            self.grow()?;
        }
        let (back, Self { pieces, offsets, parents, table, .. }) =
            (self.len() - parent, &mut *self);
        let at = |&place: &u32| &offsets[place as usize * *pieces..][..*pieces];
        let place = match table.entry(hash(state), |place| at(place) == state, |p| hash(at(p))) {
            Entry::Occupied(known) => *known.get() as usize,
            Entry::Vacant(new) => {
                new.insert(parents.len() as u32);
                offsets.extend_from_slice(state);
                parents.push(back as u32);
                parents.len() - 1
            }
        };
        Ok(self.forgotten + place)
    }

    fn grow(&mut self) -> Result<(), Halt> {
        let Self { pieces, offsets, parents, table, most, .. } = self;
        let more = parents.len().max(16).min(most.saturating_sub(parents.len()));
        let has_room = more > 0
            && offsets.try_reserve_exact(more * *pieces).is_ok()
            && parents.try_reserve_exact(more).is_ok()
            && table
                .try_reserve(more, |&place| hash(&offsets[place as usize * *pieces..][..*pieces]))
                .is_ok();
        has_room.then_some(()).ok_or(Halt::Memory)
    }

    /// Drops the states before this one.
    pub fn forget(&mut self, first_kept: usize) {
        let dropped = first_kept - self.forgotten;
        self.offsets.drain(..dropped * self.pieces);
        self.parents.drain(..dropped);
        self.forgotten = first_kept;
        let Self { pieces, offsets, table, .. } = self;
        table.clear();
        for (state, place) in offsets.chunks(*pieces).zip(0..) {
            let rehash = |&place: &u32| hash(&offsets[place as usize * *pieces..][..*pieces]);
            table.insert_unique(hash(state), place, rehash);
        }
    }
}
