//! The tables that operations have read, from which solutions are traced back.
//!
//! If they outgrow their memory, only every second one of a run of steps is kept, and so on. The others
//! are worked out again when they are needed, as in checkpointed automatic differentiation.

use super::key::Key;
use super::schedule::Action;
use super::table::Table;

#[derive(Clone)]
pub(super) struct Entry<K> {
    /// Its operations go from this one to the next entry's.
    pub(super) first: usize,
    /// None for a push, one for steps, and two for a join.
    pub(super) read: Vec<Table<K>>,
    /// Whether it also stands for later entries, which were dropped.
    pub(super) has_gap: bool,
    /// Its place in a run of steps, and 0 for any other operation.
    place: usize,
}

impl<K: Key> Entry<K> {
    pub(super) fn bytes(&self) -> usize {
        self.read.iter().map(|table| table.bytes() + 160).sum::<usize>() + size_of::<Self>()
    }
}

pub(super) struct Log<K> {
    pub(super) entries: Vec<Entry<K>>,
    bytes: usize,
    pub(super) memory: usize,
    /// Places that are multiples of this are kept, and the last entry.
    stride: usize,
    longest_run: usize,
}

impl<K: Key> Log<K> {
    pub(super) fn new(memory: usize) -> Self {
        Self { entries: Vec::new(), bytes: 0, memory, stride: 1, longest_run: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// For an operation that is about to begin.
    pub(super) fn note(&mut self, first: usize, action: &Action, stack: &[Table<K>]) {
        let last = self.entries.last();
        if last.is_some_and(|last| last.first == first) {
            return;
        }
        let (tables, run) = (action.tables_read(), last.filter(|last| last.read.len() == 1));
        let place = run.filter(|_| tables == 1).map_or(0, |last| last.place + 1);
        let entry =
            Entry { first, read: stack[stack.len() - tables..].into(), has_gap: false, place };
        (self.bytes, self.longest_run) = (self.bytes + entry.bytes(), self.longest_run.max(place));
        self.thin_from(self.entries.len().saturating_sub(2));
        while self.bytes > self.memory && self.stride <= self.longest_run {
            self.stride *= 2;
            self.thin_from(0);
        }
        self.entries.push(entry);
    }

    fn thin_from(&mut self, start: usize) {
        for entry in self.entries.split_off((start + 1).min(self.entries.len())) {
            match self.entries.last_mut().filter(|_| entry.place % self.stride != 0) {
                Some(last) => (last.has_gap, self.bytes) = (true, self.bytes - entry.bytes()),
                None => self.entries.push(entry),
            }
        }
    }
}

#[test]
fn a_long_run_of_steps_keeps_to_its_memory_with_even_gaps() {
    let (mut log, stack) = (Log::<u64>::new(10_000), [Table::unit(&Default::default())]);
    (0..1000).for_each(|first| log.note(first, &Action::Step(0..1), &stack));
    assert!(
        log.bytes() <= 10_000 && log.bytes() == log.entries.iter().map(Entry::bytes).sum::<usize>()
    );
    let entries = log.entries.iter().map(|entry| (entry.first, entry.has_gap));
    assert!(entries.eq((0..1000).step_by(32).map(|first| (first, true)).chain([(999, false)])));
}
