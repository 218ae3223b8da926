//! Opens the checkpoints, units and results that earlier releases wrote.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::scratch::Scratch;

/// The files of one count.
struct Case<'a> {
    scratch: &'a Scratch,
    release: &'static str,
    name: String,
}

fn cases(scratch: &Scratch) -> impl Iterator<Item = Case<'_>> {
    ["release-1", "release-2", "release-3"].into_iter().flat_map(move |release| {
        let names = scratch.names(&format!("fixtures/stored/{release}/counts"));
        assert!(names.len() >= 7);
        names.into_iter().map(move |name| Case { scratch, release, name })
    })
}

impl Case<'_> {
    fn path(&self, file: &str) -> String {
        format!("fixtures/stored/{}/counts/{}/{file}", self.release, self.name)
    }

    fn read(&self, file: &str) -> String {
        self.scratch.read(&self.path(file))
    }

    fn resume(&self, checkpoint: &str, flags: &str) -> String {
        let (name, arguments) = (&self.name, self.read("arguments").replace('\n', " "));
        let file = format!("../counts/{name}/{checkpoint}");
        let command = format!("excover {arguments} --count --checkpoint {file} {flags}");
        let ran =
            self.scratch.sh(&format!("cd fixtures/stored/{}/inputs && {command}", self.release));
        assert!(matches!(ran.status, Some(0 | 3)), "{command}: {ran:?}");
        ran.out
    }

    fn work_and_merge(&self) -> String {
        let units = self.path("units");
        for unit in self.scratch.names(&units).iter().filter(|name| name.ends_with(".unit")) {
            self.scratch.answer(&format!("work {units}/{unit}"));
        }
        self.scratch.answer(&format!("merge {units}"))
    }

    /// Adds 1000 solutions to the first puzzle in a file, and gives the counts that must follow.
    /// Only a run that uses the file can come to them.
    fn inflate(&self, file: &str) -> String {
        let puzzle = &body(&self.read(file))["puzzles"][0];
        let counted: u64 = puzzle["counted"].as_str().unwrap().parse().unwrap();
        let more = counted + 1000 * puzzle["divisor"].as_u64().unwrap();
        let [from, to] = [counted, more].map(|count| format!(r#""counted":"{count}""#));
        self.scratch.forge(&self.path(file), &from, &to);
        let counts = self.read("counts");
        let (first, others) = counts.split_at(counts.find(['\t', '\n']).unwrap());
        format!("{}{others}", first.parse::<u64>().unwrap() + 1000)
    }
}

fn body(file: &str) -> Value {
    serde_json::from_str(file.lines().nth(1).unwrap()).unwrap()
}

/// Every key in a value, as a path from its top.
fn keys(value: &Value) -> BTreeSet<String> {
    let under = |(key, inner): (&String, &Value)| {
        let paths = keys(inner).into_iter().map(|path| format!("{key}.{path}"));
        paths.chain([key.clone()]).collect::<Vec<_>>()
    };
    match value {
        Value::Object(object) => object.iter().flat_map(under).collect(),
        Value::Array(array) => array.iter().flat_map(keys).collect(),
        _ => BTreeSet::new(),
    }
}

#[test]
fn checkpoints_go_on_to_the_right_total() {
    for case in cases(&Scratch::new()) {
        for checkpoint in ["stopped.checkpoint", "finished.checkpoint"] {
            let sound = case.read(checkpoint);
            assert_eq!(case.resume(checkpoint, ""), case.read("counts"), "{}", case.name);
            case.scratch.write(&case.path(checkpoint), sound);
            let inflated = case.inflate(checkpoint);
            assert_eq!(case.resume(checkpoint, "-j1"), inflated, "{}", case.name);
        }
    }
}

#[test]
fn units_and_results_add_up_to_the_right_total() {
    for case in cases(&Scratch::new()) {
        let inflated = case.inflate("units/0001.result");
        assert_eq!(case.work_and_merge(), inflated, "{}", case.name);
        fs::remove_file(case.scratch.path(&case.path("units/0001.result"))).unwrap();
        assert_eq!(case.work_and_merge(), case.read("counts"), "{}", case.name);
    }
}

#[test]
fn a_unit_goes_on_from_its_checkpoint() {
    let scratch = Scratch::new();
    let checkpoint = "units/0002.checkpoint";
    let begun: Vec<_> =
        cases(&scratch).filter(|case| scratch.path(&case.path(checkpoint)).exists()).collect();
    assert!(!begun.is_empty());
    for case in begun {
        let inflated = case.inflate(checkpoint);
        assert_eq!(case.work_and_merge(), inflated, "{}", case.name);
    }
}

/// A key with a default could be renamed, and old files would still open, but without its value.
#[test]
fn what_is_written_as_format_1_keeps_its_keys() {
    for case in cases(&Scratch::new()) {
        let old = case.read("stopped.checkpoint");
        // More threads may begin more puzzles before they see the stop.
        case.resume("stopped.checkpoint", "--timeout 0 -j1");
        let new = case.read("stopped.checkpoint");
        if new.starts_with("excover checkpoint 1\n") {
            assert_eq!(keys(&body(&new)), keys(&body(&old)), "{}", case.name);
        }
    }
}
