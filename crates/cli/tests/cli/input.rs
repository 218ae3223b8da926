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
        let ended = ["\r", "\r\r\n", "\u{2028}"].map(|end| text.replace('\n', end).into_bytes());
        for bytes in [marked.into_bytes(), little, big].into_iter().chain(ended) {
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
fn a_bad_byte_is_harmless_in_a_comment_or_a_title() {
    let scratch = Scratch::new();
    for (puzzle, total) in EXAMPLES {
        let (family, file) = (puzzle.split(' ').next().unwrap(), puzzle.split(' ').nth(1).unwrap());
        let remark: &[u8] = match family {
            "solve" => b"| caf\xe9\n// \xff\xfe\n",
            "tiling" | "edges" => b"Caf\xe9 puzzle\n# caf\xe9\n",
            _ => b"Caf\xe9 puzzle\n",
        };
        scratch.write(file, [remark, scratch.read(file).as_bytes()].concat());
        assert_eq!(scratch.answer(&format!("{puzzle} --count")), format!("{total}\n"));
    }
    scratch.write("trailing", b"board = '1x5' # caf\xe9\nset = 'pentominoes'");
    assert_eq!(scratch.answer("tiling trailing --count"), "1\n");
    scratch.write("typo", b"bord = '1x5' # caf\xe9\n");
    scratch.run("tiling typo").fails(2, &["line 1", "unknown key"]);
    scratch.write("meant", "\u{fffd}\n\u{fffd}\n");
    assert_eq!(scratch.answer("solve meant"), "\u{fffd}\n\n");
}

#[test]
fn what_is_not_text_is_refused_with_its_line() {
    let scratch = Scratch::new();
    for (family, line, bytes) in [
        ("solve", 2, &b"| \xe9\r\r\ncaf\xe9\r\r\ncaf\xe8\r\r\n"[..]),
        ("solve", 1, b"caf\xe9\ncaf\xc3\xa9\n"),
        ("solve", 3, b"a b | x\n| \xe9\na x:\xe9\nb x:\xe8\n"),
        ("solve", 2, b"a | x\na \xe9\n"),
        ("solve", 2, b"b //a | x\n//a b x:\xe9\n"),
        ("tiling", 4, b"# \xe9\nboard = '1x1'\n[[piece]]\nname = 'caf\xe9'\nshape = '#'"),
        ("tiling", 2, b"set = 'soma'\nboard\xa0= '3x3x3'"),
        ("edges", 4, b"board = 'square 1'\nmatch = 'same'\npieces = [ # \xe9\n'abc\xe9']"),
        ("domino", 3, b"1 2 1\n3 4\n3\xa04\n"),
        ("dominosa", 2, b"0 0 1\n1\xa01 0\n"),
        ("triangle", 1, b"a\xe9c\nAB\nC\n"),
    ] {
        scratch.write("latin", bytes);
        scratch
            .run(&format!("{family} latin"))
            .fails(2, &[&format!("line {line}: this is not UTF-8")]);
    }
    scratch.write("answer", b"\xe9 \xe8\n");
    scratch.write("pair", "board = '1x2'\n[[piece]]\nshape = '##'");
    scratch.run("tiling pair --check answer").fails(2, &["answer: line 1", "not UTF-8"]);
    scratch.write("half", b"\xff\xfea\0\n\0\0\xd8\n\0");
    scratch.run("solve half").fails(2, &["line 2", "not UTF-16LE"]);
    scratch.write("unmarked", b"a\0\n\0a\0");
    scratch.run("solve unmarked").fails(2, &["line 1", "byte-order mark"]);
}

#[test]
fn options_and_comments_are_told_apart() {
    let scratch = Scratch::new();
    for (text, total) in [
        ("a //b\na\n//b\n//b a\n", 2),
        ("a b\n| note\u{2028}a b\na\nb\n", 1),
        ("a b\n// note\u{85}a b\na\nb\n", 1),
        ("a b | x\na x::\na x:|\nb x:|\n", 1),
    ] {
        scratch.write("p.dlx", text);
        assert_eq!(scratch.answer("solve p.dlx --count"), format!("{total}\n"), "{text:?}");
        scratch.write("answer", scratch.answer("solve p.dlx --all"));
        assert!(scratch.answer("solve p.dlx --check answer").starts_with("right"), "{text:?}");
    }
}

#[test]
fn an_answer_is_read_with_any_line_ends() {
    let scratch = Scratch::new();
    for (puzzle, _) in EXAMPLES {
        let answer = scratch.answer(puzzle);
        for end in ["\r\r\n", "\u{2028}"] {
            scratch.write("answer", answer.replace('\n', end));
            assert!(scratch.answer(&format!("{puzzle} --check answer")).starts_with("right"));
        }
    }
}

#[test]
fn what_is_not_dlx_text_is_refused_and_named() {
    let scratch = Scratch::new();
    let sudoku = format!("12{}9\n", ".".repeat(78));
    let grid = "1 . . . . . . . .\n".repeat(9);
    let tables = [
        "1,0,1\n",
        "1,1\n1,1\n",
        "1 0\n0 1\n",
        "1,0\n0,1\n",
        "a;b\n1.0;0.0\n",
        "110\n001\n",
        "101\n",
        "1, 0, 1\n",
        "Ann,1,0,1\n",
        "Ann Lee,1,0,1\n",
        "TRUE,FALSE\n",
        "1,,1\n1,,1\n",
        "1\t0\n",
        "[[1,0,1]]\n",
        "Mon,Tue,Wed\n",
        "\"1\",\"0\"\r\n",
    ];
    let others = [
        (&*sudoku, "a sudoku"),
        (&grid, "a sudoku"),
        ("board = '6x10'\n", "a puzzle for `excover tiling`"),
        ("1:001110\n", "a game ID"),
    ];
    let tables = tables.map(|table| (table, "a matrix of zeros and ones, for `excover matrix`"));
    for (text, looks_like) in tables.into_iter().chain(others) {
        scratch.write("other", text);
        scratch.run("solve other --count").fails(2, &[&format!("looks like {looks_like}")]);
    }
    for text in [
        "0 1\n0\n1\n",
        "1\n1\n",
        "00 01\n00 01\n",
        "1,1 1,2\n1,1\n1,2\n",
        "0,0 0,1\n0,0 0,1\n",
        "|\n1 0\n0 1\n",
        "| items a b\na b\na b\n",
    ] {
        scratch.write("own", text);
        let ran = scratch.run("solve own --count");
        assert_eq!((&*ran.out, &*ran.err), ("1\n", ""), "{text:?}");
    }
}

#[test]
fn an_export_that_knuths_programs_cannot_hold_is_written_with_a_warning() {
    let scratch = Scratch::new();
    let export = |items: usize, bounds: &str, gap: &str| {
        let names: Vec<_> = (0..items).map(|item| format!("i{item}")).collect();
        let text = format!("{bounds}{}\n{}\ni0\n", names.join(" "), names.join(gap));
        scratch.write("p.dlx", &text);
        let ran = scratch.run("solve p.dlx --export");
        assert!(ran.status == Some(0) && ran.out == text);
        ran.err
    };
    assert_eq!(export(100_000, "", " "), "");
    let wide = export(100_001, "", " ");
    assert!(wide.contains("DLX2") && wide.contains("100001 items, and its `max_cols` is 100000"));
    let bounded = export(10_001, "2|", " ");
    assert!(bounded.contains("DLX3") && !bounded.contains("SSMCC"), "{bounded}");
    assert!(export(5001, "", "\n").contains("5001 or more options in a solution"));
}

#[test]
fn so_are_costs_and_diagrams_that_they_cannot_read() {
    let scratch = Scratch::new();
    let export = |text: &str, format: &str| {
        scratch.write("p.dlx", text);
        let ran = scratch.run(&format!("solve p.dlx --export --format {format}"));
        assert_eq!(ran.status, Some(0));
        ran.err
    };
    assert_eq!(export("a\na |7\n", "dlx"), "");
    for (text, cause) in
        [("a\na |-7\n", "DLX5"), ("a\na |0.5\n", "DLX5"), ("0:2|a\na |7\na\n", "both")]
    {
        assert!(export(text, "dlx").contains(cause), "{text}");
    }
    assert_eq!(export(&"a\n".repeat(1 + 8191), "zdd"), "");
    assert!(export(&"a\n".repeat(1 + 8192), "zdd").contains("8192 options"));
}

#[test]
fn missing_empty_and_huge_inputs_say_so() {
    let scratch = Scratch::new();
    let place = scratch.path("").canonicalize().unwrap().join("input.txt");
    scratch.run("triangle").fails(1, &[place.to_str().unwrap()]);
    scratch.run("solve nowhere").fails(1, &["cannot read nowhere"]);
    scratch.run("solve fixtures").fails(1, &["cannot read fixtures"]);
    for family in ["domino", "triangle", "solve", "dominosa", "tiling", "edges", "matrix", "sudoku"]
    {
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

#[test]
fn a_line_of_secondary_items_is_no_comment() {
    let scratch = Scratch::new();
    for text in [
        "| a b\n",
        "| a b\na\n",
        "| a b\na\nb\n",
        "| a b\na b\na\n",
        "| a b c\na b\nb\na\n",
        "|a b c\r\n\r\na:x b\r\nb:y |3\r\n",
    ] {
        scratch.write("p", text);
        scratch.run("solve p --count").fails(2, &["line 1", "all secondary"]);
    }
    for text in ["| a and b\na b\na\nb\n", "| a b\n|\na b\na\nb\n", "(0,0) (0,1)\n(0,0)\n(0,1)\n"] {
        scratch.write("p", text);
        assert_eq!(scratch.answer("solve p --count"), "1\n");
    }
}

#[test]
fn a_negative_cost_needs_a_primary_item() {
    let scratch = Scratch::new();
    for (family, text, advice) in [
        ("solve", "a | x\na |5\nx |-3\n", "0:1|bonus"),
        ("matrix --secondary 1", "a,x,cost\n1,0,5\n0,1,-3\n", "a primary column"),
        ("matrix", "a,x,cost\n1,1,5\n0,0,-3\n", "a primary column"),
    ] {
        scratch.write("p", text);
        scratch.run(&format!("{family} p")).fails(2, &["line 3", "negative cost", advice]);
    }
    scratch.write("p", "a 0:1|bonus | x\na |5\nbonus x |-3\n");
    assert!(scratch.answer("solve p").starts_with("cost 2\n"));
    assert!(scratch.answer("solve p --forbid 2").starts_with("cost 5\n"));
}

#[test]
fn no_control_character_of_a_name_is_printed() {
    let scratch = Scratch::new();
    let (name, toml) = ("a\x1b]0;b\x07\u{9b}c\x7f", r"a\u001b]0;b\u0007\u009bc\u007f");
    scratch.write("solve", format!("{name} d | e\n{name} e:{name}\nd\n"));
    scratch.write("matrix", format!("who,\"{name}\",d\n\"{name}\",1,0\nB,0,1\n"));
    let piece = format!("[[piece]]\nname = \"{toml}\"\nshape = '##'\n");
    scratch.write(
        "tiling",
        format!("board = '1x3'\nlabels = \"{toml} b c\"\nleave = [\"{toml} b\"]\n{piece}"),
    );
    let is_safe =
        |text: &str| !text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t'));
    for (family, narrowed) in
        [("solve", "--forbid 1"), ("matrix", "--forbid 1"), ("tiling", "--puzzle 2")]
    {
        let questions = [
            "--all",
            "--count",
            "--unique",
            "--frequencies",
            "--fewest",
            &format!("--why {narrowed}"),
        ];
        let asked = questions.iter().flat_map(|question| {
            ["text", "json"].map(|format| format!("{question} --format {format}"))
        });
        let exports =
            ["dlx", "cnf", "lp"].map(|format| format!("--export --format {format} {narrowed}"));
        for flags in asked.chain(exports) {
            let ran = scratch.run(&format!("{family} {family} {flags}"));
            assert!(
                ran.status == Some(0) && is_safe(&ran.out) && is_safe(&ran.err),
                "{family} {flags}: {ran:?}"
            );
        }
        scratch.write("answer", scratch.answer(&format!("{family} {family}")));
        assert!(scratch.answer(&format!("{family} {family} --check answer")).starts_with("right"));
    }
    let json = crate::scratch::json_lines(&scratch.answer("solve solve --format json"));
    assert_eq!(json[0]["solution"]["options"][0], format!("{name} e:{name}"));
}

#[test]
fn a_dominosa_row_past_the_limit_is_refused_without_counting() {
    let scratch = Scratch::new();
    scratch.write("p", "1".repeat(1 << 21));
    scratch.run("dominosa p").fails(2, &["line 1: this row is too long"]);
}
