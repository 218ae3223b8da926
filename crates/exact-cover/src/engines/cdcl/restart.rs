//! When to begin again from the root.
//!
//! Three modes take turns, for longer and longer, and share what they learn.

use super::tuning::Tuning;
use crate::control::Work;

/// A dive goes on through this many conflicts.
const DIVE_CONFLICTS: u64 = 10;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Mode {
    /// Restarts whenever recent clauses are worse than usual, which suits refutations.
    #[default]
    Focused,
    /// Dives by beliefs, and then tries for a while to mend the dive.
    Guided,
    /// Restarts by the Luby sequence, and steers back to the longest trail that it has had.
    Stable,
}

#[derive(Default)]
pub(super) struct Restarts {
    pub(super) mode: Mode,
    /// The work at which the mode ends, and how long it is.
    mode_end: Work,
    mode_length: Work,
    has_beliefs: bool,
    /// Conflicts since the last restart.
    since: u64,
    recent_glue: f64,
    usual_glue: f64,
    conflicts: f64,
    /// Knuth's reluctant doubling.
    luby: (u64, u64),
}

impl Restarts {
    pub(super) fn new(work: Work, mode_length: Work, has_beliefs: bool) -> Self {
        Self { mode_end: work + mode_length, mode_length, has_beliefs, ..Self::default() }
    }

    /// Whether the next decision is left to the beliefs.
    pub(super) fn is_diving(&self) -> bool {
        self.mode == Mode::Guided && self.since < DIVE_CONFLICTS
    }

    pub(super) fn note_conflict(&mut self, glue: u32) {
        self.since += 1;
        self.conflicts += 1.0;
        self.recent_glue += (f64::from(glue) - self.recent_glue) / self.conflicts.min(32.0);
        self.usual_glue += (f64::from(glue) - self.usual_glue) / self.conflicts.min(8192.0);
    }

    /// If it returns true, the restart is taken as done. A first descent is never cut short.
    pub(super) fn is_due(&mut self, work: Work, tuning: &Tuning) -> bool {
        let is_over = work >= self.mode_end && self.since > 0;
        let is_due = is_over
            || match self.mode {
                Mode::Focused => {
                    self.since >= tuning.focused_conflicts
                        && self.recent_glue > 1.1 * self.usual_glue
                }
                Mode::Guided => self.since >= tuning.guided_conflicts,
                Mode::Stable => self.since >= self.luby.1 * tuning.stable_conflicts,
            };
        if is_over {
            self.mode = match self.mode {
                Mode::Focused if self.has_beliefs => Mode::Guided,
                Mode::Focused | Mode::Guided => Mode::Stable,
                Mode::Stable => Mode::Focused,
            };
            self.mode_length += self.mode_length / 6;
            let length = self.mode_length / if self.mode == Mode::Focused { 2 } else { 1 };
            (self.mode_end, self.luby) = (work + length, (1, 1));
        } else if is_due {
            let (step, length) = self.luby;
            let is_last = step & step.wrapping_neg() == length;
            self.luby = if is_last { (step + 1, 1) } else { (step, 2 * length) };
        }
        self.since = if is_due { 0 } else { self.since };
        is_due
    }
}
