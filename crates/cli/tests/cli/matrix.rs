//! Tables of zeros and ones, as programs and people save them.

use crate::scratch::{Scratch, json_lines};

/// What `--all` prints of a table, in order, and its warnings.
fn solved(scratch: &Scratch, table: &str, flags: &str) -> (String, String) {
    scratch.write("p", table);
    let ran = scratch.run(&format!("matrix p --all {flags}"));
    assert_eq!(ran.status, Some(0), "{table}\n{ran:?}");
    let mut solutions =
        Vec::from_iter(ran.out.split_terminator("\n\n").map(|rows| rows.replace('\n', "+")));
    solutions.sort();
    (solutions.join(" "), ran.err)
}

#[test]
fn every_way_to_save_a_table_gives_the_same_rows() {
    let scratch = Scratch::new();
    let plain = "1,1,0\n0,0,0\n0,0,1\n1,0,0\n0,1,1\n";
    let bits = |zero: &str, one: &str, between: &str| {
        let cell = |c| match c {
            '0' => zero,
            '1' => one,
            ',' => between,
            _ => "\n",
        };
        String::from_iter(plain.chars().map(cell))
    };
    let market = "%%MatrixMarket matrix";
    for table in [
        plain.to_owned(),
        bits("0", "1", ""),
        bits("0", "1", "  "),
        bits("0", "1", "\u{a0}"),
        bits("0", "1", ", "),
        bits("0", "1", "\t"),
        bits("0,0", "1,0", ";"),
        bits("\"0\"", "\"1\"", ","),
        bits("FALSE", "True", ";"),
        format!("# a b c\n{}", bits("0.000000e+00", "1.000000e+00", " ")),
        format!("```csv\n{plain}```\n"),
        format!("# 1,1,1\n{plain}# 1,1,1\n"),
        format!("\u{feff}a,b,c\r\n{}", plain.replace('\n', "\r\n\r\n")),
        format!(",,\na,b,c\n,,\n{}", plain.replace('\n', "\n,,\n")),
        format!("a,b,c,\n{}", plain.replace('\n', ",\r")),
        format!(",,,\n,a,b,c\n,{}", plain.replace('\n', "\n,")),
        format!("{market} coordinate pattern general\n%\n5 3 6\n1 1\n1 2\n3 3\n5 3\n4 1\n5 2\n"),
        format!(
            "{market} array real general\n5 3\n{}",
            "1 0 0 1.0 0 1 0 0 0 1 0 0 1 0 1".replace(' ', "\n")
        ),
    ] {
        assert_eq!(solved(&scratch, &table, ""), ("1+3 4+5".into(), String::new()), "{table}");
    }
    for (table, warning) in [
        (format!("My rota,,\n\na,b,c\n{plain}"), "line 1: skipped this line as a title"),
        (format!("Two words\n{}", bits("0", "1", " ")), "line 1: skipped this line as a title"),
        (format!("0,1,2\n{plain}"), "line 1: took this row as the names"),
        (plain.replace('\n', ",\n"), "line 1: left out the blank columns"),
        (
            format!("who,a,b,c\n,{}", plain.replace('\n', "\n,")),
            "line 2: took the first column as the labels",
        ),
        (bits("", "1", ","), "line 2: took this as a row of zeros"),
    ] {
        let (rows, warnings) = solved(&scratch, &table, "");
        assert!(rows == "1+3 4+5" && warnings.contains(warning), "{table}\n{rows}\n{warnings}");
    }
    let symmetric = format!("{market} array integer symmetric\n3 3\n1\n1\n0\n0\n0\n1\n");
    assert_eq!(solved(&scratch, &symmetric, "").0, "1+3");
}

#[test]
fn labels_are_told_from_data_and_each_doubt_is_named() {
    let scratch = Scratch::new();
    for (table, flags, rows, warning) in [
        (",0,1,2\n0,1,1,0\n1,0,0,0\n2,0,0,1\n", "", "0+2", ""),
        (",0,1\n0,1,0\n1,0,1\n", "", "0+1", "took the first column as the labels"),
        ("\"V1\" \"V2\"\n\"r 1\" 1 0\n\"r 2\" 0 1\n", "", "r 1+r 2", ""),
        ("\"\",\"V1\",\"V2\"\n\"1\",1,0\n\"2\",0,1\n", "", "1+2", ""),
        ("A 110\nB 001\n", "", "A+B", ""),
        ("who;a;b\nnone;;\n\"x;\ny\";1;\n;;1\n", "", "x; y+3", ""),
        ("L,1,0\nL,0,1\n", "", "L (row 1)+L (row 2)", ""),
        ("7,1,0\n9,0,1\n", "", "7+9", "took the first column as the labels"),
        ("0,1\n1,0\n", "", "1+2", "took this row as data"),
        ("0,1\n1,1\n", "--header yes", "1", ""),
        ("0,1,0\n1,0,1\n", "", "1+2", "took the first column as data"),
        ("0,1,0\n1,0,1\n", "--row-labels yes", "0+1", ""),
        ("1,0,1\n0,1,1\n0,1,0\n", "--secondary 1", "1+3", ""),
    ] {
        let found = solved(&scratch, table, flags);
        assert!(
            found.0 == rows
                && found.1.contains(warning)
                && found.1.is_empty() == warning.is_empty(),
            "{table}{found:?}"
        );
        scratch.write("answer", scratch.answer(&format!("matrix p {flags}")));
        assert!(scratch.answer(&format!("matrix p {flags} --check answer")).starts_with("right"));
    }
}

#[test]
fn costs_and_labels_reach_the_answer_as_they_are() {
    let scratch = Scratch::new();
    scratch.write("p", "name;Cost;a;b\n\"<b>\"\"\x1b[2J\";1,5;1;0\n=B;-0,25;0;1\nC;2;1;1\n");
    assert_eq!(scratch.answer("matrix p"), "cost 1.25\n<b>\" [2J\n=B\n\n");
    assert_eq!(scratch.answer("matrix p --forbid 1"), "cost 2\nC\n\n");
    let json = json_lines(&scratch.answer("matrix p --format json"));
    assert_eq!(
        json[0]["solution"],
        serde_json::json!({ "numbers": [1, 2], "options": ["<b>\" [2J", "=B"] })
    );
}

#[test]
fn faults_are_named_by_line() {
    let scratch = Scratch::new();
    let market = "%%MatrixMarket matrix coordinate";
    for (table, words) in [
        ("1,0,1\n0,x,1\n", "line 2: `x` is neither 0 nor 1"),
        ("1,x,0,1\n0,1,1,0\n", "line 1: `x` is neither"),
        ("1,0\n0,1\nl,1\n", "line 3: `l` is neither"),
        ("1 0 1\r\r0 1\r", "line 3: found 2 cells; expected 3"),
        ("101\n012\n110\n", "line 2: `2` is neither"),
        ("a,b\n", "line 1: there is no row of data"),
        ("a;cost\n1;1,500\n", "line 2: `1,500` is no cost: its comma"),
        ("a,cost\n1,5\n1,\n", "line 3: `` is no cost"),
        (
            &format!("{market} complex general\n1 1 0\n"),
            "line 1: a matrix of 0 and 1 cannot be `complex`",
        ),
        (&format!("{market} pattern general\n2 2 2\n1 1\n3 1\n"), "line 4: `3` is out of range"),
        (&format!("{market} pattern general\n2 2 2\n1 1\n1 1\n"), "line 4: this entry repeats"),
        (&format!("{market} pattern general\n2 2 2\n1 1\n"), "line 3: the file ends after 1 value"),
        (
            &format!("{market} real general\n99999999999 2 0\n"),
            "line 2: `99999999999` is out of range",
        ),
    ] {
        scratch.write("p", table);
        scratch.run("matrix p").fails(2, &[words]);
    }
    scratch.run("matrix fixtures/matrix/knuth.csv --secondary 8").fails(2, &["has 7 items"]);
}
