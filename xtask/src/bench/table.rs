//! Markdown tables, printed a row at a time so that a long run shows its progress.

use anyhow::{Result, ensure};

use crate::process::Run;

pub struct Table {
    columns: usize,
    failures: usize,
}

impl Table {
    pub fn start(first: &str, headings: &[&str]) -> Self {
        println!("| {first} | {} |\n|---|{}", headings.join(" | "), "---:|".repeat(headings.len()));
        Self { columns: headings.len(), failures: 0 }
    }

    pub fn row(&mut self, name: &str, cells: Result<impl AsRef<[String]>>) {
        match cells {
            Ok(cells) => println!("| {name} | {} |", cells.as_ref().join(" | ")),
            Err(error) => {
                self.failures += 1;
                let reason = format!("{error:#}").replace('|', "\\|");
                let reason = reason.lines().next().unwrap_or("");
                println!("| {name} | FAILED: {reason} {}", "| ".repeat(self.columns).trim_end());
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        ensure!(self.failures == 0, "{} of the rows failed", self.failures);
        Ok(())
    }
}

/// At least three significant digits, and no exponent.
pub fn digits(value: f64) -> String {
    let decimals = if value > 0.0 { (2.0 - value.log10().floor()).clamp(0.0, 4.0) } else { 0.0 };
    format!("{value:.*}", decimals as usize)
}

pub fn seconds(value: f64) -> String {
    digits(value) + " s"
}

/// The time of a run that may have been cut short.
pub fn run_time(run: &Run) -> String {
    format!("{}{}", if run.timed_out() { "over " } else { "" }, seconds(run.seconds))
}

pub fn times(ratio: f64) -> String {
    digits(ratio) + "x"
}

pub fn megabytes(value: f64) -> String {
    digits(value) + " MB"
}

/// Whether a target is met. A miss is shown, and is no failure: timings depend on the machine.
pub fn verdict(is_met: bool) -> String {
    if is_met { "yes" } else { "**no**" }.into()
}
