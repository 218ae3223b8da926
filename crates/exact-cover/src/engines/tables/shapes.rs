//! The programs of a batch that are kept for further blocks, and shared among its threads.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use super::places::Places;
use super::program::Program;
use crate::control::lock;

pub(super) struct Shape<K> {
    pub(super) registers: Places<K>,
    pub(super) program: Program<K>,
}

/// Those that the threads have met so far, with their signatures.
pub(super) struct Shapes<K> {
    all: Mutex<Vec<(u64, Arc<Shape<K>>)>>,
    len: AtomicUsize,
    /// The instructions that each thread may keep before it has earned any, and all of them in any case.
    granted: usize,
    room: AtomicUsize,
}

/// One thread's copy. Threads that asked for each block would wait for each other.
#[derive(Default)]
pub(super) struct KnownShapes<K> {
    by_signature: HashMap<u64, Arc<Shape<K>>>,
    copied: usize,
    /// In instructions. Each block that finds its shape earns some.
    earned: usize,
    kept: usize,
}

impl<K> Shapes<K> {
    pub(super) fn new(granted: usize, room: usize) -> Self {
        Self { all: Mutex::default(), len: 0.into(), granted, room: room.into() }
    }

    pub(super) fn publish(&self, signature: u64, shape: Shape<K>) {
        let (shape, mut all) = (Arc::new(shape), lock(&self.all));
        all.push((signature, shape));
        self.len.store(all.len(), Relaxed);
    }
}

impl<K> KnownShapes<K> {
    /// For another batch.
    pub(super) fn forget(&mut self) {
        self.by_signature.clear();
        (self.copied, self.earned, self.kept) = (0, 0, 0);
    }

    /// For a block of so many states.
    #[inline]
    pub(super) fn get(
        &mut self,
        signature: u64,
        states: usize,
        shapes: &Shapes<K>,
    ) -> Option<&Shape<K>> {
        if shapes.len.load(Relaxed) > self.copied {
            let all = lock(&shapes.all);
            self.by_signature.extend(all[self.copied..].iter().cloned());
            self.copied = all.len();
        }
        let shape = self.by_signature.get(&signature)?;
        self.earned += 8 * states;
        Some(shape)
    }

    pub(super) fn make_room(&mut self, instructions: usize, shapes: &Shapes<K>) -> bool {
        let take = |room: usize| room.checked_sub(instructions);
        let has_room = self.kept + instructions <= shapes.granted + self.earned
            && shapes.room.fetch_update(Relaxed, Relaxed, take).is_ok();
        self.kept += if has_room { instructions } else { 0 };
        has_room
    }
}
