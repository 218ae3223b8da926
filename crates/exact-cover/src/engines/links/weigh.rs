//! Keeps the links in step with the loads: a row that has become too heavy is unlinked.

use dlx::{Dance, Uint};

use super::dance::Links;
use super::loads::Load;

impl Links {
    pub(super) fn load(&self, item: Uint) -> Option<&Load> {
        self.loads.as_ref()?.items[item as usize].as_ref()
    }

    /// For a row that `dlx` has just taken.
    pub(super) fn weigh(&mut self, row: u32) {
        let Some(loads) = &mut self.loads else { return };
        loads.take(row, 1);
        loads.starts.push(loads.unlinked.len());
        for place in loads.rows.places(row as usize) {
            let Some(item) = self.loads.as_ref().map(|loads| loads.rows.values()[place].0) else {
                return;
            };
            let Some(&Load { room, heaviest, .. }) = self.load(Uint(item)) else { continue };
            let mut node = if room < heaviest { *self.dlink(Uint(item)) } else { Uint(item) };
            while node != Uint(item) {
                let (row, next) = (self.rows[node as usize], *self.dlink(node));
                *self.updates() += 1;
                if let Some(loads) =
                    self.loads.as_mut().filter(|loads| loads.is_too_heavy(row, item, room))
                {
                    loads.unlinked.push(node);
                    self.hide(node);
                    let up = *self.ulink(node);
                    (*self.dlink(up), *self.ulink(next)) = (next, up);
                    *self.len(Uint(item)) -= 1;
                }
                node = next;
            }
        }
    }

    /// For the last row that was weighed, before `dlx` gives it back.
    pub(super) fn unweigh(&mut self, row: u32) {
        let Some(start) = self.loads.as_mut().and_then(|loads| loads.starts.pop()) else { return };
        while let Some(loads) = &mut self.loads {
            if loads.unlinked.len() == start {
                return loads.take(row, -1);
            }
            let Some(node) = loads.unlinked.pop() else { return };
            let (up, down, item) = (*self.ulink(node), *self.dlink(node), Uint(*self.top(node)));
            (*self.dlink(up), *self.ulink(down)) = (node, node);
            *self.len(item) += 1;
            self.unhide(node);
        }
    }
}
