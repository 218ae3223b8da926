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
        format!("0,1,2\n{plain}"),
        plain.replace('\n', ",\n"),
        format!("[[{}]]", plain.trim().replace('\n', "],[")),
        format!(
            "A = np.array([[{}]],\n  shape=(5, 3), dtype=int8)\n",
            plain.trim().replace('\n', "],\n  [")
        ),
        format!("[[{}]]\n", bits("0.", "1.", " ").trim().replace('\n', "]\n [")),
        format!("(({}),)", bits("np.int64(0)", "np.True_", ", ").trim().replace('\n', "), (")),
        format!("[{}]\n", plain.trim().replace('\n', "]\n[")),
        format!(
            "int[,] m = new int[5, 3] {{ // 1\r\n {{{}}} }};",
            plain.trim().replace('\n', "}, // 0\r\n {")
        ),
        format!(
            "new bool[][] {{ new[] {{{}}} }}",
            bits("false", "true", ",").trim().replace('\n', "}, new bool[] {")
        ),
        format!(
            "[\n [\n  {}\n ]\n]\n",
            bits("0", "1", ",\r  ").trim().replace('\n', "\n ],\n [\n  ")
        ),
        format!("[['a', 'b', 'c'], [{}]]", plain.trim().replace('\n', "], [")),
        format!("a,b,c,note\n{}", plain.replace('\n', ",\n").replacen(",\n", ",check this\n", 1)),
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
    ] {
        let (rows, warnings) = solved(&scratch, &table, "");
        assert!(rows == "1+3 4+5" && warnings.contains(warning), "{table}\n{rows}\n{warnings}");
    }
    let symmetric = format!("{market} array integer symmetric\n3 3\n1\n1\n0\n0\n0\n1\n");
    assert_eq!(solved(&scratch, &symmetric, "").0, "1+3");
}

#[test]
fn labels_are_told_from_data() {
    let scratch = Scratch::new();
    for (table, flags, rows) in [
        (",0,1,2\n0,1,1,0\n1,0,0,0\n2,0,0,1\n", "", "0+2"),
        (",0,1\n0,1,0\n1,0,1\n", "", "0+1"),
        (",0\n0,0\n1,1\n", "", "1"),
        ("\"V1\" \"V2\"\n\"r 1\" 1 0\n\"r 2\" 0 1\n", "", "r 1+r 2"),
        ("\"\",\"V1\",\"V2\"\n\"1\",1,0\n\"2\",0,1\n", "", "1+2"),
        (
            "|    |   a |   b |\n|:---|----:|----:|\n| A  |   1 |   0 |\n| B  |   0 |   1 |\n",
            "",
            "A+B",
        ),
        ("x,1,0\ny,0,1\n", "", "x+y"),
        ("A 110\nB 001\n", "", "A+B"),
        ("A,0,1\nB,1,0\n", "", "A+B"),
        ("who;a;b\nnone;;\n\"x;\ny\";1;\n;;1\n", "", "x; y+3"),
        ("L,1,0\nL,0,1\n", "", "L (row 1)+L (row 2)"),
        ("7,1,0\n9,0,1\n", "", "7+9"),
        ("a,b\n0,1\n1,0\n", "", "1+2"),
        ("[[0,1],[1,0]]", "", "1+2"),
        ("(0, 1)\t1\t0\n(1, 0)\t0\t1\n", "", "(0, 1)+(1, 0)"),
        ("[[\"Ann\", 1, 0], [\"Bob\", 0, 1]]", "", "Ann+Bob"),
        ("1,0,1\n0,1,1\n0,1,0\n", "--secondary 1", "1+3"),
        ("Mon,Tue,crew\n1,0,Ann\n0,1,Bob\n", "", "Ann+Bob"),
        ("1,A,0\n0,B,1\n", "", "A+B"),
        ("Mon,id,Tue\n1,17,0\n0,18,1\n", "", "17+18"),
        (",crew,Mon,Tue\n0,Ann,1,0\n1,Bob,0,1\n", "", "Ann+Bob"),
        ("Mon,Tue,team,name\n1,0,red,Ann\n0,1,red,Bob\n", "", "Ann+Bob"),
        ("crew,team,town,Mon,Tue\nCy,red,Ur,,\nAnn,red,Ur,1,\nBob,blue,Ys,,1\n", "", "Ann+Bob"),
        ("Ann,red,Ur,1,0\nBob,blue,Ys,0,1\n", "", "Ann+Bob"),
        // First rows that look like a numbering or like names, through their costs.
        ("crew,a,b,cost\nAnn,0,1,2\nBob,1,0,5\n", "", "Ann+Bob"),
        ("crew,a,b,cost\nAnn,1,,2\nBob,,1,5\n", "", "Ann+Bob"),
        ("0,1,cost\n1,0,2\n0,1,5\n", "", "1+2"),
    ] {
        assert_eq!(solved(&scratch, table, flags), (rows.into(), String::new()), "{table}");
        scratch.write("answer", scratch.answer(&format!("matrix p {flags}")));
        assert!(scratch.answer(&format!("matrix p {flags} --check answer")).starts_with("right"));
    }
}

#[test]
fn a_table_with_two_readings_is_refused_until_a_flag_settles_it() {
    let scratch = Scratch::new();
    for (table, flag, [yes, no]) in [
        ("0,1\n1,0\n0,1\n", "--header", ["1+2", "1+2 2+3"]),
        ("0\t1\nTrue\tTrue\n", "--header", ["1", "2"]),
        ("0\n1\n", "--header", ["1", "2"]),
        ("id,0,1\nA,1,0\nB,0,1\n", "--header", ["A+B", "A+B id+A"]),
        ("0,1,0\n1,0,1\n", "--row-labels", ["0+1", "1+2"]),
        ("id,a,b\n0,1,0\n1,0,1\n", "--row-labels", ["0+1", "1+2"]),
        ("who,a,b\n,1,0\n,0,1\n", "--row-labels", ["1+2", "no solution+"]),
    ] {
        scratch.write("p", table);
        scratch.run("matrix p").fails(2, &[&format!("{flag} yes")]);
        let found = ["yes", "no"].map(|word| solved(&scratch, table, &format!("{flag} {word}")).0);
        assert_eq!(found, [yes, no], "{table}");
    }
}

#[test]
fn a_point_in_a_cost_is_read_only_where_it_cannot_mark_thousands() {
    let scratch = Scratch::new();
    for table in
        ["a,cost\n1,1.500\n1,2\n", "a;cost\n1;1.500\n1;2.25\n", "a\tcost\n1\t1.500\n1\t2.000\n"]
    {
        scratch.write("p", table);
        assert_eq!(scratch.answer("matrix p"), "cost 1.5\n1\n\n");
    }
    for table in ["a;cost\n1;1.500\n1;2.000\n", "a\tcost\n1\t1.500\n1\t950\n"] {
        scratch.write("p", table);
        scratch.run("matrix p").fails(2, &["line 2", "thousands"]);
    }
}

#[test]
fn a_row_past_the_limit_is_refused_before_it_is_stored() {
    let scratch = Scratch::new();
    for row in ["1,".repeat(10_000_002), "1".repeat(10_000_002)] {
        scratch.write("p", format!("a\n{row}"));
        scratch
            .sh("ulimit -v 300000; excover matrix p")
            .fails(2, &["line 2: this row is too long"]);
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
        ("a,b,c\n1,x,0\n0,,1\n", "line 2: `x` is neither"),
        ("a,b,c\n1,yes,0\n0,no,1\n", "line 2: `yes` is neither"),
        ("a,b,c\n1,l,\n,,1\n", "line 2: `l` is neither"),
        ("a,b,price\n1,0,$12\n0,1,$5\n", "line 2: `$12` is neither"),
        ("crew,team,town,a,b\nAnn,red,Ur,l,0\nBob,red,Ur,0,1\n", "line 2: `l` is neither"),
        ("a,b,note\n1,0,\n0,1,\n", "line 2: the column `note` is blank"),
        ("2,1,0\n2,0,1\n", "line 1: the first column could label"),
        ("1,,\n,1,\n", "line 1: blanks stand for 0 here, so the blank columns"),
        ("1,\n,\n,1\n", "line 2: blanks stand for 0 here, so this could be a row"),
        ("[[1, 0],\n [0, 2]]", "line 2: `2` is neither"),
        ("[[2, 0],\n [3, 1]]", "line 1: `2` is neither"),
        ("[[1, 0],\n [0]]", "line 2: found 1 cell"),
        ("[[1, 0],\n 1]", "line 2: `1` is in no row"),
        ("[[1, 0],\n [0, 1]", "line 1: this list is never closed"),
        ("[[1 0 ... 1]\n [0 1 ... 0]]", "line 1: `...` stands for"),
        ("[[[1, 0]], [[0, 1]]]", "line 1: these lists are nested too deeply"),
        ("[[1, 0]]\n[[0, 1]]", "line 2: a second list"),
        ("{\"a\": [1, 0], \"b\": [0, 1]}", "line 1: this is a mapping"),
        ("{\"a\":[1,0],\"b\":[0,1]}", "line 1: this is a mapping"),
        ("[1 0; 0 1]", "line 1: this is one list"),
        ("A = [1 0\n 0 1];", "line 1: this is one list"),
        ("name,a,b\nA,1,ИСТИНА\nB,0,ЛОЖЬ\n", "line 2: `ИСТИНА` is neither"),
        ("Mon,Tue,Wed\nx,0,1\n,1,0\n,1,1\n", "line 2: the first column could label"),
        ("Mon,Tue,Wed\nyes,0,1\nno,1,0\n", "line 2: the first column could label"),
        (",a,a,b\n,0,1,0\nAnn,1,1,0\nBob,0,0,1\n", "line 2: this row alone has no label"),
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
