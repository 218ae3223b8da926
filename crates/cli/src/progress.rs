//! The progress bar of a long run.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use excover_core::Session;

use crate::io::console;
use crate::ticker;

const DELAY: Duration = Duration::from_millis(500);
const REDRAW_EVERY: Duration = Duration::from_millis(100);

/// Runs `work` with a bar once it has lasted a while. Only then is `count_puzzles` called, with a
/// test of whether its answer is still wanted.
pub fn show_during<T>(
    session: &Session,
    count_puzzles: impl Fn(&dyn Fn() -> bool) -> usize + Send,
    work: impl FnOnce() -> T,
) -> T {
    if !console::is_watched() {
        return work();
    }
    let is_working = &AtomicBool::new(true);
    let mut puzzles = None;
    let draw = move || {
        let puzzles = *puzzles.get_or_insert_with(|| count_puzzles(&|| is_working.load(Relaxed)));
        if let Some(progress) = session.progress(puzzles) {
            console::show_bar(progress.fraction(), progress.to_string());
        }
    };
    let work = || (work(), is_working.store(false, Relaxed)).0;
    let done =
        ticker::alongside(DELAY, REDRAW_EVERY, draw, work).unwrap_or_else(|(work, _)| work());
    console::clear_bar();
    done
}
