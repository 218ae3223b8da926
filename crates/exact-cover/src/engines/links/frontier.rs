//! Describes a paused search by what it has counted and the tasks that are left.

use super::search::{Search, Step};
use crate::model::{Count, Snapshot, Task};

/// Tasks repeat the path above them. Past this many options in all, the rest of a very deep
/// path is reported as not begun, which keeps the description linear.
const MOST_OPTIONS: usize = 1 << 20;

impl Search {
    pub(crate) fn frontier(&self) -> Snapshot {
        let mut snapshot = Snapshot::default();
        let mut here = Task::whole();
        // The product of the finished parts above; their rows stay open in the tasks.
        let mut factor = Count::ONE;
        let (mut written, mut described) = (0, 0);
        for (frame, tried) in self.frames.iter().zip(self.tried_rows()) {
            let (branch, item) = match &frame.step {
                _ if written > MOST_OPTIONS => break,
                Step::Branch { branch, item, .. } => (*branch, *item as usize - 1),
                Step::Product { waiting, .. } if waiting.is_empty() => {
                    factor = factor * &frame.count;
                    described += 1;
                    continue;
                }
                Step::Product { .. } => break,
            };
            described += 1;
            snapshot.counted += &(frame.count.clone() * &factor);
            let before = here.excluded.len();
            here.excluded.extend(self.matrix.options_of(tried));
            let taken = self.engine.as_ref().and_then(|(links, _)| links.taken(branch));
            let Some(option) = taken.map(|row| self.matrix.origins[row as usize]) else { continue };
            if (tried.len() as u64) + 1 < frame.degree {
                let mut later = here.clone();
                later.excluded.push(option);
                written += later.forced.len() + later.excluded.len();
                snapshot.tasks.push(later);
            }
            if self.matrix.primaries[item].most == 1 {
                here.excluded.truncate(before);
            }
            here.forced.push(option);
        }
        match self.returning.as_ref().filter(|_| described == self.frames.len()) {
            Some(answer) => snapshot.counted += &(factor * &answer.count),
            None => snapshot.tasks.push(here),
        }
        snapshot
    }

    /// The part of the tree that is behind the search, if all siblings were of one size.
    pub(crate) fn fraction(&self) -> f64 {
        let (mut done, mut share) = (0.0, 1.0);
        for (frame, tried) in self.frames.iter().zip(self.tried_rows()) {
            match &frame.step {
                Step::Branch { .. } => {
                    share /= frame.degree as f64;
                    done += share * tried.len() as f64;
                }
                Step::Product { waiting, .. } if waiting.is_empty() => {}
                Step::Product { .. } => break,
            }
        }
        done
    }

    /// The rows of each frame's finished children.
    fn tried_rows(&self) -> impl Iterator<Item = &[u32]> {
        let mut rest = &self.tried[..];
        let mut rows: Vec<&[u32]> = Vec::with_capacity(self.frames.len());
        for frame in self.frames.iter().rev() {
            let start = match frame.step {
                Step::Branch { tried, .. } => tried,
                Step::Product { .. } => rest.len(),
            };
            rows.push(&rest[start..]);
            rest = &rest[..start];
        }
        rows.into_iter().rev()
    }
}
