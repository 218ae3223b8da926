//! Moves on the links: open a branch, go to its next child, and read an item's state.
//!
//! The children of a branch take the item's rows in turn, each without the rows before it. An item
//! whose lower bound is met has one more child, which takes none.

use dlx::m::DanceM;
use dlx::{Dance, Solve, Uint};

use super::dance::Links;

/// A branch that is under way.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    item: Uint,
    node: Uint,
    level: Uint,
}

impl Links {
    /// Moves to a child of an item, unless there is none. Levels in use must differ and rise.
    pub(super) fn open(&mut self, item: Uint, level: usize, child: u64) -> Option<Branch> {
        let mut branch = Branch { item, node: *self.dlink(item), level: Uint(level) };
        self.enter_level(item, branch.level, branch.node);
        self.prepare_to_branch(item, branch.level, branch.node);
        for _ in 0..child {
            if self.slack(item) != 0 || *self.bound(item) != 0 {
                self.tweak(branch.node, item);
            }
            branch.node = *self.dlink(branch.node);
        }
        if !self.try_item(item, branch.level, branch.node) {
            self.restore_item(item, branch.level, branch.node);
            return None;
        }
        self.enter(branch);
        Some(branch)
    }

    /// Undoes the branch's move and makes the next, or undoes the branch and returns `false`.
    pub(super) fn advance(&mut self, branch: &mut Branch) -> bool {
        if let Some(row) = self.taken(*branch).filter(|_| self.loads.is_some()) {
            self.unweigh(row);
        }
        self.note_skip(*branch);
        let moved = self.try_again(branch.item, branch.level, &mut branch.node);
        if moved {
            self.enter(*branch);
        }
        moved
    }

    /// What a move does beside what `dlx` has done.
    fn enter(&mut self, branch: Branch) {
        self.note_skip(branch);
        if let Some(row) = self.taken(branch).filter(|_| self.loads.is_some()) {
            self.weigh(row);
        }
    }

    /// Undoes the branch without visiting its other children.
    pub(super) fn leave(&mut self, mut branch: Branch) {
        self.is_leaving = true;
        self.advance(&mut branch);
        self.is_leaving = false;
    }

    /// The child that takes no row closes its item without covering it, so no hook sees that.
    fn note_skip(&mut self, branch: Branch) {
        if branch.node == branch.item && *self.bound(branch.item) != 0 {
            self.flip_item(branch.item);
        }
    }

    /// The row that the branch has taken.
    pub(super) fn taken(&self, branch: Branch) -> Option<u32> {
        (branch.node != branch.item).then(|| self.rows[branch.node as usize])
    }

    /// The rows that an item still needs. For a weighted one it is 1 if it needs any.
    #[inline]
    pub(super) fn need(&mut self, item: Uint) -> u64 {
        match self.load(item) {
            Some(load) => u64::from(load.need > 0),
            None => (*self.bound(item) - self.slack(item)).max(0) as u64,
        }
    }

    /// The children that a branch on the item would have.
    #[inline]
    pub(super) fn degree(&mut self, item: Uint) -> u64 {
        (*self.len(item) as u64 + 1).saturating_sub(self.need(item))
    }

    pub(super) fn is_open(&self, item: Uint) -> bool {
        let bit = self.item_bit(item);
        self.present[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub(super) fn open_items(&mut self) -> Vec<Uint> {
        let mut items = Vec::new();
        let mut item = *self.rlink(0);
        while item != 0 {
            items.push(item);
            item = *self.rlink(item);
        }
        items
    }

    /// Makes these the open items, so that the search sees one part of the problem.
    pub(super) fn relink(&mut self, items: &[Uint]) {
        let mut left = 0;
        for &item in items.iter().chain(&[0]) {
            (*self.rlink(left), *self.llink(item)) = (item, left);
            left = item;
        }
    }

    /// Whether an item's list is linked both ways, has its stated length, and holds live rows.
    pub(super) fn column_is_sound(&mut self, item: Uint) -> bool {
        let (mut node, mut length) = (item, 0);
        while let (next, true) = (*self.dlink(node), *self.dlink(node) != item) {
            let row = self.rows[next as usize] as usize;
            if *self.ulink(next) != node || self.present[row / 64] >> (row % 64) & 1 == 0 {
                return false;
            }
            (node, length) = (next, length + 1);
        }
        length == *self.len(item)
    }

    /// Whether every move has been undone.
    pub(super) fn is_restored(&self) -> bool {
        self.present.iter().all(|&word| word == u64::MAX)
    }

    /// The link updates since the last call.
    pub(super) fn take_updates(&mut self) -> u64 {
        std::mem::take(self.updates()) as u64
    }
}
