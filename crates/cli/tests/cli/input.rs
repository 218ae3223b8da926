//! Files as people save them, and messages for those that cannot be read.

use crate::scratch::{EXAMPLES, Scratch};

#[test]
fn encodings_and_line_ends_change_nothing() {
    let scratch = Scratch::new();
    for (puzzle, total) in EXAMPLES {
        let file = puzzle.split(' ').nth(1).unwrap();
        let text = scratch.read(file);
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [marked.into_bytes(), little, big, text.replace('\n', "\r").into_bytes()] {
            scratch.write(file, bytes);
            assert_eq!(scratch.answer(&format!("{puzzle} --count")), format!("{total}\n"));
        }
    }
}

#[test]
fn every_refused_fixture_is_shown_with_its_line() {
    let scratch = Scratch::new();
    for name in scratch.names("fixtures/refused") {
        let family = name.split('-').next().unwrap();
        let line = name.rsplit("-line").next().unwrap().split('.').next().unwrap();
        let place = format!("{name}: line {line}: ");
        let ran = scratch.run(&format!("{family} fixtures/refused/{name}"));
        ran.fails(2, &[&place, &format!("{line} | "), "^", "expected"]);
    }
}

#[test]
fn the_marker_stands_under_the_fault() {
    let scratch = Scratch::new();
    scratch.write("bad.dlx", "é b\r\ré   oops b\r");
    let ran = scratch.run("solve bad.dlx");
    ran.fails(2, &["bad.dlx: line 3", "\n3 | é   oops b\n  |     ^^^^\n"]);
}

#[test]
fn what_is_not_text_is_refused_with_its_line() {
    let scratch = Scratch::new();
    scratch.write("latin", b"a\r\na\r\n| caf\xe9\n");
    scratch.run("solve latin").fails(2, &["line 3", "not UTF-8"]);
    scratch.write("unmarked", b"a\0\n\0a\0");
    scratch.run("solve unmarked").fails(2, &["line 1", "byte-order mark"]);
}

#[test]
fn missing_empty_and_huge_inputs_say_so() {
    let scratch = Scratch::new();
    let place = scratch.path("").canonicalize().unwrap().join("input.txt");
    scratch.run("triangle").fails(1, &[place.to_str().unwrap()]);
    scratch.run("solve nowhere").fails(1, &["cannot read nowhere"]);
    scratch.run("solve fixtures").fails(1, &["cannot read fixtures"]);
    for family in ["domino", "triangle", "solve", "dominosa", "tiling", "edges"] {
        scratch.run(&format!("{family} -")).fails(2, &["standard input", "empty"]);
    }
    std::fs::File::create(scratch.path("huge")).unwrap().set_len((1 << 30) + 1).unwrap();
    scratch.run("solve huge").fails(2, &["1 GiB"]);
}

#[test]
fn warnings_name_their_lines_and_do_not_flood() {
    let scratch = Scratch::new();
    scratch.write("p.dlx", format!("a | x\na\n{}", "x\n".repeat(1000)));
    let ran = scratch.run("solve p.dlx --count");
    assert_eq!((&*ran.out, ran.err.matches("warning: ").count()), ("1\n", 10));
    assert!(ran.err.starts_with("warning: p.dlx: line 3: this option has no primary item"));
}

#[test]
fn escape_codes_in_files_and_their_names_stay_text() {
    let scratch = Scratch::new();
    scratch.write("\u{1b}[2J", "a\na \u{1b}[2J\u{9b}\n");
    let ran = scratch.run("solve '\u{1b}[2J'");
    ran.fails(2, &["line 2"]);
    assert!(!ran.err.contains(['\u{1b}', '\u{9b}']), "{ran:?}");
}
