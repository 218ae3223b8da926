//! What is left of a count, by the widths that are to come and the states that those so far have had.

use super::schedule::{Schedule, exp2};
use crate::control::Work;

#[derive(Default)]
pub(super) struct History(Vec<Mark>);

#[derive(Clone, Copy, Default)]
struct Mark {
    /// The operation that comes next, and the work before it.
    next: usize,
    work: Work,
    /// The logarithm of the most states so far, and the greatest width so far.
    peak: f64,
    width: u8,
}

pub(super) struct Expected {
    pub(super) states: f64,
    pub(super) work_left: f64,
    /// The states of the largest table.
    pub(super) peak: f64,
    /// The part of a key's bits that have varied freely so far.
    pub(super) entropy: f64,
}

impl History {
    pub(super) fn note(&mut self, schedule: &Schedule, next: usize, states: usize, work: Work) {
        let last = self.0.last().copied().unwrap_or_default();
        // A logarithm that is the same on every machine, in sixteenths.
        let power = (0..4).fold(states.max(1) as f64, |power, _| power * power);
        let peak = last.peak.max(((power.to_bits() >> 52) - 1023) as f64 / 16.0);
        let widths = schedule.widths[last.next..].iter().take(next + 1 - last.next);
        self.0.push(Mark { next, work, peak, width: widths.copied().fold(last.width, u8::max) });
    }

    /// It errs on the high side while the tables grow.
    pub(super) fn expected(&self, schedule: &Schedule) -> Option<Expected> {
        let (first, now) = (self.0.first()?, self.0.last()?);
        let earlier =
            self.0.iter().rfind(|mark| 4 * mark.next <= 3 * now.next).copied().unwrap_or_default();
        let ahead = (schedule.widths.len() - now.next).min(4 * now.next);
        let peak =
            now.peak + (now.peak - earlier.peak) * ahead as f64 / (now.next - earlier.next) as f64;
        let widest = schedule.widths[now.next..].iter().copied().fold(now.width.max(1), u8::max);
        // The part of a key's bits that vary freely.
        let seen = (now.peak / f64::from(now.width.max(1))).min(1.0);
        let entropy = (peak / f64::from(widest)).clamp(seen, 1.0);
        let done = schedule.states(first.next..now.next, seen);
        let price = if done > 0.0 {
            ((now.work - first.work) as f64 / done).clamp(4.0, 400.0)
        } else {
            50.0
        };
        let left = schedule.states(now.next..schedule.widths.len(), entropy);
        let peak = (0..widest).fold(1.0, |states, _| states * exp2(entropy));
        Some(Expected { states: done + left, work_left: left * price, peak, entropy: seen })
    }
}
