//! The progress of a long run, as a bar or as lines.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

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
    let is_logged = console::is_progress_logged();
    if !is_logged && !console::is_watched() {
        return work();
    }
    let is_working = &AtomicBool::new(true);
    let (start, mut puzzles, mut logged) = (Instant::now(), None, 0);
    let draw = move || {
        let puzzles = *puzzles.get_or_insert_with(|| count_puzzles(&|| is_working.load(Relaxed)));
        let (Some(progress), seconds) = (session.progress(puzzles), start.elapsed().as_secs())
        else {
            return;
        };
        if !is_logged {
            console::show_bar(progress.fraction(), progress.to_string());
        } else if std::mem::replace(&mut logged, seconds) < seconds {
            console::say(&format!("progress: {seconds} s, {progress}"));
        }
    };
    let work = || (work(), is_working.store(false, Relaxed)).0;
    let done =
        ticker::alongside(DELAY, REDRAW_EVERY, draw, work).unwrap_or_else(|(work, _)| work());
    console::clear_bar();
    done
}
