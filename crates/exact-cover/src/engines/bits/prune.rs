//! Finds the rows that would starve an item, and so are in no solution.

use super::kernel::Kernel;
use crate::control::{Monitor, Outcome, Work};
use crate::engines::plane::LANES;

/// Tries each row, again and again, until none fails or the kernel's work passes `until`.
/// The rows it returns stay dead in this kernel.
pub(crate) fn dead_rows(kernel: &mut Kernel, until: Work, monitor: &Monitor) -> Outcome<Vec<u32>> {
    let mut alive: std::collections::VecDeque<u32> =
        (0..).take(kernel.tables.tests.slots.len()).collect();
    let mut dead = Vec::new();
    let mut passed = 0;
    while passed < alive.len() && kernel.work < until {
        let tried: Vec<u32> = alive.iter().copied().take(LANES).collect();
        let layer = kernel.after(tried.iter().copied().rev());
        let lanes = kernel.find_dead(&layer, monitor)?;
        monitor.record(lanes as u64, 0);
        alive.drain(..lanes);
        passed += lanes;
        for (&row, lane) in tried.iter().zip((0..lanes).rev()) {
            if kernel.verdict.dead.has(lane) {
                kernel.banned.push(kernel.tables.tests.slots[row as usize]);
                dead.push(row);
                passed = 0;
            } else {
                alive.push_back(row);
            }
        }
    }
    Ok(dead)
}
