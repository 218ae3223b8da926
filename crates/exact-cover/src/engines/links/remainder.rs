//! Describes a paused search by what it has counted and the tasks that are left.

use super::backtrack::{Backtracker, Kind};
use crate::model::{Count, OptionId, Remainder, Task};

impl Backtracker {
    /// The options chosen on the way to the current node.
    pub(super) fn path(&self) -> impl Iterator<Item = OptionId> {
        let rows = self.stack.frames.iter().filter_map(|frame| match frame.kind {
            Kind::Branch { branch, .. } => self.links.as_ref()?.0.taken(branch),
            Kind::Product { .. } => None,
        });
        rows.map(|row| self.matrix.origins[row as usize])
    }

    pub(super) fn describe_rest(&self) -> Remainder {
        let mut rest = Remainder::default();
        let mut here = Task::whole();
        // The product of the finished parts above; their rows stay open in the tasks.
        let mut factor = Count::ONE;
        let (mut written, mut described) = (0, 0);
        for (frame, tried) in self.stack.frames.iter().zip(self.tried_rows()) {
            let (branch, item) = match &frame.kind {
                _ if written > self.tuning.frontier_options => break,
                Kind::Branch { branch, item, .. } => (*branch, *item as usize - 1),
                Kind::Product { waiting, .. } if waiting.is_empty() => {
                    factor = factor * &frame.count;
                    described += 1;
                    continue;
                }
                Kind::Product { .. } => break,
            };
            described += 1;
            rest.counted += &(frame.count.clone() * &factor);
            let before = here.excluded.len();
            here.excluded.extend(self.matrix.options_of(tried));
            let taken = self.links.as_ref().and_then(|(links, _)| links.taken(branch));
            let Some(option) = taken.map(|row| self.matrix.origins[row as usize]) else { continue };
            if (tried.len() as u64) + 1 < frame.degree {
                let mut later = here.clone();
                later.excluded.push(option);
                written += later.forced.len() + later.excluded.len();
                rest.tasks.push(later);
            }
            if self.matrix.primaries[item].most == 1 {
                here.excluded.truncate(before);
            }
            here.forced.push(option);
        }
        match self.stack.returning.as_ref().filter(|_| described == self.stack.frames.len()) {
            Some(answer) => rest.counted += &(factor * &answer.count),
            None => rest.tasks.push(here),
        }
        rest
    }

    /// The part of the tree that is behind the search, if all siblings were of one size.
    pub(super) fn fraction_behind(&self) -> f64 {
        let (mut done, mut share) = (0.0, 1.0);
        for (frame, tried) in self.stack.frames.iter().zip(self.tried_rows()) {
            match &frame.kind {
                Kind::Branch { .. } => {
                    share /= frame.degree as f64;
                    done += share * tried.len() as f64;
                }
                Kind::Product { waiting, .. } if waiting.is_empty() => {}
                Kind::Product { .. } => break,
            }
        }
        done
    }

    /// The rows of each frame's finished children.
    fn tried_rows(&self) -> impl Iterator<Item = &[u32]> {
        let mut rest = &self.stack.tried[..];
        let mut rows: Vec<&[u32]> = Vec::with_capacity(self.stack.frames.len());
        for frame in self.stack.frames.iter().rev() {
            let start = match frame.kind {
                Kind::Branch { tried, .. } => tried,
                Kind::Product { .. } => rest.len(),
            };
            rows.push(&rest[start..]);
            rest = &rest[..start];
        }
        rows.into_iter().rev()
    }
}
