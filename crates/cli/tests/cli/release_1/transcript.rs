//! Replays the transcript of release 1. `fixtures/README.md` describes its lines.

use std::mem::take;

use serde_json::Value;

use super::{FOLDER, among_inputs};
use crate::scratch::Scratch;

/// What may differ from the recorded output.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Latitude {
    #[default]
    Nothing,
    Order,
    /// Which solutions are shown, out of the last list that had the latitude of order.
    Choice,
    Wording,
    Measurements,
}

#[derive(Default)]
struct Step<'a> {
    latitude: Latitude,
    command: &'a str,
    out: String,
    status: i32,
}

fn steps(transcript: &str) -> Vec<Step<'_>> {
    let (mut steps, mut latitude) = (Vec::<Step>::new(), Latitude::Nothing);
    for line in transcript.lines() {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("" | "#", _) => {}
            ("~", "order") => latitude = Latitude::Order,
            ("~", "choice") => latitude = Latitude::Choice,
            ("~", "wording") => latitude = Latitude::Wording,
            ("~", "measurements") => latitude = Latitude::Measurements,
            ("$", command) => {
                steps.push(Step { latitude: take(&mut latitude), command, ..Step::default() });
            }
            ("|", text) => steps.last_mut().unwrap().out += &format!("{text}\n"),
            ("?", status) => steps.last_mut().unwrap().status = status.parse().unwrap(),
            _ => panic!("not a line of a transcript: {line}"),
        }
    }
    steps
}

/// The solutions in an output, with their line ends: blocks of text, or else single lines.
fn solutions(out: &str) -> Vec<&str> {
    out.split_inclusive(if out.contains("\n\n") { "\n\n" } else { "\n" }).collect()
}

/// Sorts the solutions of each puzzle. The puzzles keep their order.
fn sorted(out: &str) -> Vec<Vec<String>> {
    let sort = |mut list: Vec<String>| {
        list.sort();
        list
    };
    if !out.starts_with('{') {
        let list = |puzzle: &str| sort(solutions(puzzle).into_iter().map(str::to_owned).collect());
        return out.replace("\n\n\n", "\n\n\0").split('\0').map(list).collect();
    }
    let mut objects: Vec<Value> = crate::scratch::json_lines(out);
    for pair in objects.iter_mut().filter_map(|object| object.get_mut("solutions")?.as_array_mut())
    {
        pair.sort_by_key(Value::to_string);
    }
    let puzzles = objects.chunk_by(|a, b| a["puzzle"] == b["puzzle"]);
    puzzles.map(|lines| sort(lines.iter().map(Value::to_string).collect())).collect()
}

/// The verdict of `--check` without its prose.
fn verdict(out: &str) -> String {
    match serde_json::from_str(out) {
        Ok(Value::Object(mut object)) => {
            object
                .values_mut()
                .filter(|value| value.is_string())
                .for_each(|text| *text = "".into());
            Value::Object(object).to_string()
        }
        _ => out.split(':').next().unwrap().to_owned(),
    }
}

/// The text with every figure, known or unknown, as `#`.
fn without_figures(out: &str) -> String {
    let is_break = |letter| " \n:,}".contains(letter);
    let blank = |piece: &str| {
        let word = piece.trim_end_matches(is_break);
        let is_figure = word.parse::<f64>().is_ok() || ["?", "null"].contains(&word);
        if is_figure { piece.replacen(word, "#", 1) } else { piece.to_owned() }
    };
    out.split_inclusive(is_break).map(blank).collect()
}

fn agrees(latitude: Latitude, recorded: &str, out: &str, list: &str) -> bool {
    match latitude {
        Latitude::Nothing => out == recorded,
        Latitude::Order => out.len() == recorded.len() && sorted(out) == sorted(recorded),
        Latitude::Choice => {
            let (shown, all) = (solutions(out), solutions(list));
            shown.len() == solutions(recorded).len() && shown.iter().all(|one| all.contains(one))
        }
        Latitude::Wording => verdict(out) == verdict(recorded),
        Latitude::Measurements => without_figures(out) == without_figures(recorded),
    }
}

#[test]
fn flags_output_and_statuses_are_those_of_release_1() {
    let scratch = Scratch::new();
    let transcript = scratch.read(&format!("{FOLDER}/transcript"));
    let (steps, mut list, mut faults) = (steps(&transcript), "", String::new());
    for Step { latitude, command, out, status } in &steps {
        let ran = among_inputs(&scratch, command);
        let is_explained = *status == 0 || !(ran.err.is_empty() && ran.out.is_empty());
        if ran.status != Some(*status) || !is_explained || !agrees(*latitude, out, &ran.out, list) {
            faults +=
                &format!("\n$ {command}\nrelease 1: status {status}, {out:?}\nnow: {ran:?}\n");
        }
        if *latitude == Latitude::Order {
            list = out;
        }
    }
    assert!(faults.is_empty(), "{faults}");
    assert!(steps.len() > 200);
}

#[test]
fn each_latitude_allows_its_own_difference_and_no_other() {
    use Latitude::*;
    let [a1, b1, a2] = [(1, 'a'), (1, 'b'), (2, 'a')]
        .map(|(puzzle, name)| format!("{{\"puzzle\":{puzzle},\"solution\":\"{name}\"}}\n"));
    let json = |lines: [&str; 3]| lines.concat();
    for (latitude, recorded, allowed, refused) in [
        (Nothing, "a\n\nb\n\n", "a\n\nb\n\n", "b\n\na\n\n"),
        (Order, "a\n\nb\n\n", "b\n\na\n\n", "a\n\na\n\n"),
        (Order, "a\n\nb\n\n\nc\n\n", "b\n\na\n\n\nc\n\n", "a\n\nc\n\n\nb\n\n"),
        (Order, &json([&a1, &b1, &a2]), &json([&b1, &a1, &a2]), &json([&a2, &a1, &b1])),
        (Choice, "a\n\n", "b\n\n", "c\n\n"),
        (Choice, "a\n\n", "b\n\n", "a\n\nb\n\n"),
        (Wording, "wrong: a", "wrong: b", "false: a"),
        (Wording, r#"{"cause":"a"}"#, r#"{"cause":"b"}"#, r#"{"reason":"a"}"#),
        (Measurements, "time: 1 ± 2 s", "time: 3e-5 ± ? s", "time: 1 ± 2 ms"),
        (Measurements, r#"{"error":0.5}"#, r#"{"error":null}"#, r#"{"error":"0.5"}"#),
    ] {
        let passes = |out| agrees(latitude, recorded, out, "a\n\nb\n\n");
        assert!(passes(allowed) && !passes(refused), "{latitude:?} {recorded:?}");
    }
}
