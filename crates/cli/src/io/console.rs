//! Standard error: messages, and the progress bar that they must not run into.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use excover_core::{Diagnostic, Event, printable};
use indicatif::{ProgressBar, ProgressStyle};

use super::draw_excerpt;
use crate::failure::Failure;

/// A message may quote a word of the input, which can be of any length.
const LONGEST_LINE: usize = 1000;
const BAR_STEPS: u64 = 10_000;

static IS_LOGGED: AtomicBool = AtomicBool::new(false);
static BAR: OnceLock<ProgressBar> = OnceLock::new();

/// Whether colours are wanted on a stream that is a terminal.
pub fn colours_allowed() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
        // A Windows console prints the codes as they are, until it is asked not to.
        && anstyle_query::windows::enable_ansi_colors().unwrap_or(true)
}

pub fn is_watched() -> bool {
    io::stderr().is_terminal()
}

/// Whether progress is to be written as lines, and not as a bar.
pub fn log_progress(is_logged: bool) {
    IS_LOGGED.store(is_logged, Relaxed);
}

pub fn is_progress_logged() -> bool {
    IS_LOGGED.load(Relaxed)
}

pub fn say(message: &str) {
    write(message, None);
}

pub fn note(message: &str) {
    say(&format!("note: {message}"));
}

pub fn warn(message: &str, place: Option<&Diagnostic>) {
    write(&format!("warning: {message}"), place);
}

/// Shows what the library has to say on the way.
pub fn tell(event: Event<'_>) {
    match event {
        Event::Warning(warning) => warn(&warning.to_string(), Some(warning)),
        Event::Note(text) => note(text),
        Event::Trace(line) => say(&format!("trace: {line}")),
        _ => {}
    }
}

pub fn report(failure: &Failure) {
    match failure {
        Failure::Wrong(_) | Failure::ClosedPipe => {}
        Failure::File(message) | Failure::Refused(message) => say(&format!("error: {message}")),
        Failure::Fault(fault) => write(&format!("error: {fault}"), Some(fault)),
        Failure::Stopped(_, message) | Failure::CutShort(_, message) => {
            say(&format!("stopped: {message}"))
        }
    }
}

fn write(message: &str, place: Option<&Diagnostic>) {
    let mut text = describe(message);
    text.extend(place.and_then(|place| draw_excerpt(place, is_watched() && colours_allowed())));
    // There is nowhere left to report a failure to write here.
    let _ = under_bar(|| io::stderr().write_all(text.as_bytes()));
}

/// A message as whole lines that are safe to show, without the middle of overlong ones.
fn describe(message: &str) -> String {
    let mut text = String::new();
    for line in message.lines() {
        if line.len() > LONGEST_LINE {
            let head = &line[..line.floor_char_boundary(LONGEST_LINE / 2)];
            let tail = &line[line.ceil_char_boundary(line.len() - LONGEST_LINE / 2)..];
            text += &printable(&format!("{head}...{tail}"));
        } else {
            text += &printable(line);
        }
        text.push('\n');
    }
    text
}

/// Takes the bar off the screen while `write` runs.
pub fn under_bar<T>(write: impl FnOnce() -> T) -> T {
    match BAR.get() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

pub fn show_bar(fraction: f64, message: String) {
    let bar = BAR.get_or_init(|| {
        let style = ProgressStyle::with_template("[{bar:20}] {wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        ProgressBar::new(BAR_STEPS).with_style(style.progress_chars("=> "))
    });
    bar.set_message(message);
    bar.set_position((fraction * BAR_STEPS as f64) as u64);
}

pub fn clear_bar() {
    if let Some(bar) = BAR.get() {
        bar.finish_and_clear();
    }
}
