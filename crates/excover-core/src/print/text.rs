//! Answers as lines of text.

use std::fmt::Write;

use exact_cover::Count;
use puzzle_model::{By, Style, printable};

use super::{compared, cost_lines, uniqueness};
use crate::event::{Answer, Found};
use crate::family::Instance;

pub fn answer(instance: &Instance, answer: Answer<'_>, style: Style, out: &mut String) {
    let is_list = matches!(answer, Answer::List | Answer::Frequencies(_) | Answer::Estimate(_))
        // Gaps that are to be left tell the puzzles apart themselves.
        || matches!(answer, Answer::Choices { by, .. } if by == By::Pieces || instance.title().is_none());
    if is_list && instance.number > 1 {
        out.push('\n');
    }
    match answer {
        Answer::Count(count) => total(instance.title(), count, out),
        Answer::Choices { choices, .. } => {
            choices.iter().for_each(|own| total(Some(&own.names.join(" ")), own.count, out))
        }
        Answer::Solution(found) => solution(instance, found, style, out),
        Answer::Reason(reason) => {
            last_word(instance, &format!("no solution\n{}", printable(&reason.text)), out)
        }
        Answer::Uniqueness([]) => last_word(instance, uniqueness(&[]), out),
        Answer::Uniqueness(solutions) => {
            out.extend([uniqueness(solutions), "\n"]);
            for (solution, other) in compared(solutions) {
                match other {
                    None => instance.puzzle.write_text(solution, style, out),
                    Some(_) => instance.puzzle.assembly(solution, other).write_text(style, out),
                }
                out.push('\n');
            }
        }
        Answer::Frequencies(frequencies) => {
            for (name, count) in frequencies.named(instance) {
                _ = writeln!(out, "{count}\t{}", printable(&name));
            }
        }
        Answer::Estimate(estimate) => _ = writeln!(out, "{estimate}"),
        Answer::List | Answer::Bound(_) | Answer::Board { .. } => {}
    }
}

pub fn total(title: Option<&str>, total: &Count, out: &mut String) {
    _ = match title {
        Some(title) => writeln!(out, "{total}\t{}", printable(title)),
        None => writeln!(out, "{total}"),
    };
}

fn solution(instance: &Instance, found: Found<'_>, style: Style, out: &mut String) {
    match found.options {
        None => last_word(instance, instance.puzzle.convention().no_solution(), out),
        Some(options) => {
            for line in cost_lines(found) {
                _ = writeln!(out, "{line}");
            }
            instance.puzzle.write_text(options, style, out);
            if let Some(others) = found.total.and_then(|total| total.checked_sub(&Count::ONE)) {
                _ = writeln!(out, "{others}");
            }
            out.push('\n');
        }
    }
    if found.is_alone && instance.puzzle.is_one_line() && out.ends_with("\n\n") {
        out.pop();
    }
}

/// In a batch, an empty line parts it from the next answer.
fn last_word(instance: &Instance, word: &str, out: &mut String) {
    let is_batch = instance.family.is_batch() || instance.is_in_batch;
    out.extend([word, if is_batch { "\n\n" } else { "\n" }]);
}
