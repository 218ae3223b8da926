//! 0/1 programs in MPS and LP, and the layouts of OR-Library.

use std::fmt::Write;

use fastrand::Rng;

use crate::scratch::{Scratch, json_lines};

/// All its numbers are quarters.
struct Program {
    costs: Vec<i32>,
    constant: i32,
    maximises: bool,
    /// The coefficients, the relation, the right side, and a range.
    rows: Vec<(Vec<i32>, char, i32, Option<i32>)>,
    fixed: Option<i32>,
}

fn quarters(number: i32) -> f64 {
    f64::from(number) / 4.0
}

impl Program {
    fn random(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let width = random.usize(1..8);
        let rows = (0..random.usize(0..4)).map(|_| {
            let unit = [1, 4, 6][random.usize(..3)];
            let sizes = Vec::from_iter((0..width).map(|_| unit * random.i32(-2..4)));
            let side = sizes.iter().filter(|_| random.bool()).sum::<i32>()
                + random.i32(-1..2) * random.i32(0..2);
            (
                sizes,
                ['L', 'G', 'E'][random.usize(..3)],
                side,
                (random.u8(..3) == 0).then(|| random.i32(-9..9)),
            )
        });
        let rows = rows.collect();
        let costs = (0..width).map(|_| 2 * random.i32(-9..9) + 1).collect();
        let fixed = (random.u8(..4) == 0).then(|| random.i32(0..2));
        Self { costs, constant: random.i32(-1..2) * 7, maximises: random.bool(), rows, fixed }
    }

    fn sides(&(_, relation, side, range): &(Vec<i32>, char, i32, Option<i32>)) -> (i32, i32) {
        match (relation, range) {
            ('L', _) => (side - range.map_or(999, i32::abs), side),
            ('G', _) => (side, side + range.map_or(999, i32::abs)),
            (_, range) => (side + range.unwrap_or(0).min(0), side + range.unwrap_or(0).max(0)),
        }
    }

    /// The total of each solution, the best first.
    fn totals(&self) -> Vec<f64> {
        let sum = |sizes: &[i32], set: i32| {
            (0..).zip(sizes).map(|(bit, size)| size * (set >> bit & 1)).sum::<i32>()
        };
        let holds = |&set: &i32| {
            let meets = |row| (Self::sides(row).0..=Self::sides(row).1).contains(&sum(&row.0, set));
            self.rows.iter().all(meets) && self.fixed.is_none_or(|value| value == set & 1)
        };
        let mut totals = Vec::from_iter(
            (0..1 << self.costs.len())
                .filter(holds)
                .map(|set| sum(&self.costs, set) + self.constant),
        );
        totals.sort_by_key(|&total| if self.maximises { -total } else { total });
        totals.into_iter().map(quarters).collect()
    }

    fn lp(&self, gap: &str) -> String {
        let sum = |sizes: &[i32]| {
            String::from_iter(
                (0..).zip(sizes).map(|(at, &size)| format!("{gap}{:+}{gap}x{at}", quarters(size))),
            )
        };
        let sense = if self.maximises { "MAXIMIZE" } else { "min" };
        let mut text = format!(
            "\\ a comment\n{sense}\n obj:{} {:+}\nSubject To\n",
            sum(&self.costs),
            quarters(self.constant)
        );
        for (number, row) in self.rows.iter().enumerate() {
            let (least, most) = Self::sides(row);
            _ = match row.1 {
                _ if row.3.is_some() => {
                    writeln!(text, "{} <={} =< {}", quarters(least), sum(&row.0), quarters(most))
                }
                'L' => writeln!(text, " r{number}: {} < {}", sum(&row.0), quarters(most)),
                'G' => writeln!(
                    text,
                    " r{number} :{} + 1\n >= {:e} \\ moved",
                    sum(&row.0),
                    quarters(least + 4)
                ),
                _ => writeln!(text, "{}={}", sum(&row.0), quarters(most)),
            };
        }
        text.extend(self.fixed.map(|value| format!("Bounds\n x0 = {value}\n")));
        text + "Binaries\n"
            + &String::from_iter((0..self.costs.len()).map(|at| format!(" x{at}")))
            + "\nEnd\n"
    }

    /// In the fixed columns, which are free MPS too unless `gap` puts a space in the names.
    fn mps(&self, gap: &str) -> String {
        let line = |kind: &str, first: &str, second: &str, value: &str| {
            format!(" {kind:2} {first:8}  {second:8}  {value:>12}\n")
        };
        let entry =
            |first: &str, row: &str, size: i32| line("", first, row, &quarters(size).to_string());
        let sense = if self.maximises { "OBJSENSE\n    MAX\n" } else { "" };
        let mut text =
            format!("* a comment\nNAME          my test\n{sense}ROWS\n N  cost\n N  spare\n");
        let rows = Vec::from_iter(
            self.rows.iter().zip(0..).map(|(row, number)| (format!("r{gap}{number}"), row)),
        );
        text.extend(rows.iter().map(|(name, row)| line(&row.1.to_string(), name, "", "")));
        text += "COLUMNS\n    M         'MARKER'                 'INTORG'\n";
        for (at, &cost) in self.costs.iter().enumerate() {
            let name = format!("x{gap}{at}");
            text += &(entry(&name, "cost", cost) + &entry(&name, "spare", 1));
            text.extend(rows.iter().map(|(row, own)| entry(&name, row, own.0[at])));
        }
        text += &format!(
            "    M         'MARKER'                 'INTEND'\nRHS\n{}",
            entry("", "cost", -self.constant)
        );
        text.extend(rows.iter().map(|(name, row)| entry("", name, row.2)));
        text += "RANGES\n";
        text.extend(rows.iter().filter_map(|(name, row)| Some(entry("RNG", name, row.3?))));
        text.extend(self.fixed.map(|value| {
            format!("BOUNDS\n{}", line("FX", "BND", &format!("x{gap}0"), &value.to_string()))
        }));
        text + "ENDATA\n"
    }
}

#[test]
fn a_program_has_the_solutions_of_brute_force_however_it_is_written() {
    let (scratch, mut solvable) = (Scratch::new(), 0);
    for seed in 0..90 {
        let (program, gap) = (Program::random(seed), ["", " "][seed as usize % 2]);
        let expected = program.totals();
        scratch.write("lp", program.lp(gap));
        scratch.write(
            "mps",
            program.mps(gap).replace('\n', ["\n", "\r\n", "\n\n"][seed as usize % 3]),
        );
        scratch.write("export", scratch.answer("matrix mps --export --format lp"));
        for file in ["lp", "mps", "export"] {
            let lines =
                json_lines(&scratch.answer(&format!("matrix {file} --limit 999 --format json")));
            let totals = lines.iter().filter_map(|line| line["cost"].as_str()?.parse::<f64>().ok());
            assert_eq!(Vec::from_iter(totals), expected, "{}", scratch.read(file));
        }
        if !expected.is_empty() {
            scratch.write("answer", scratch.answer("matrix mps"));
            assert!(scratch.answer("matrix mps --check answer").starts_with("right"));
            let started =
                json_lines(&scratch.answer("matrix mps --start answer --gap 1e9 --format json"));
            assert_eq!(started[0]["cost"], expected[0].to_string());
            solvable += 1;
        }
    }
    assert!(solvable > 45, "{solvable}");
}

#[test]
fn only_the_variables_are_shown() {
    let scratch = Scratch::new();
    let ask = |flags: &str| scratch.answer(&format!("matrix fixtures/matrix/knapsack.lp {flags}"));
    assert!(ask("--limit 2").contains("cost 19.5\ntent\nstove\nfuel\nbook\n\n"));
    assert_eq!(ask("--count"), "22\n");
    assert!(ask("--fewest").starts_with("cost 1\nt"));
    assert_eq!(ask("--frequencies").lines().count(), 6);
    assert_eq!(ask("--cheapest"), "cost 5\ntarp\n\n");
    scratch.write("answer", "tent\nstove\n");
    let wrong = scratch.run("matrix fixtures/matrix/knapsack.lp --check answer");
    assert!(wrong.status == Some(1) && wrong.out.contains("this breaks `burner`"), "{wrong:?}");
}

#[test]
fn what_is_no_0_1_program_is_refused_by_name() {
    let lp = |rest: &str| format!("Minimize\n x + y3\nSubject To\n x + y3 >= 1\n{rest}");
    let mps = |rest: &str| {
        format!("NAME\nROWS\n N c\n G r\nCOLUMNS\n M 'MARKER' 'INTORG'\n x c 1 r 1\n{rest}")
    };
    let scratch = Scratch::new();
    for (text, words) in [
        (lp("Binary\n x\nEnd"), "line 2: `y3` is continuous"),
        (lp("Binary\n x\nGeneral\n y3\nEnd"), "`y3` is an integer from 0 to infinity"),
        (lp("Binary\n x y3\n"), "the file ends here"),
        (lp("Binary\n x y3\nEnd\nz"), "nothing after End"),
        (lp(" x >= 2 y3\n + x <= 1\nBinary\n x y3\nEnd"), "only a number on the right"),
        (lp(" [ x * y3 ] <= 0\nBinary\n x y3\nEnd"), "`[` is not part of a linear sum"),
        (lp(" x = 1 -> y3 <= 0\nBinary\n x y3\nEnd"), "line 5"),
        (lp("Binary\n x y3\nSOS\n s: S1:: x:1 y3:2\nEnd"), "the section `SOS`"),
        (lp(" 0.1234567890123 x + y3 <= 1\nBinary\n x y3\nEnd"), "over 4e9"),
        ("max: 3x + 2y;\nc1: x + y <= 1;\nbin x, y;".into(), "lp_solve"),
        (mps(" M 'MARKER' 'INTEND'\n y3 r 1\nENDATA"), "line 9: `y3` is continuous"),
        (mps("BOUNDS\n UP B x 5\nENDATA"), "`x` is an integer from 0 to 5"),
        (mps("BOUNDS\n LO B x 0\nENDATA"), "from 0 to infinity"),
        (mps("BOUNDS\n SC B x 1\nENDATA"), "semi-continuous"),
        (mps("RHS\n A r 1\n B c 2\nENDATA"), "`B` is a second set"),
        (mps(" x r 2\nENDATA"), "a second number for `r`"),
        (mps(" y q 2\nENDATA"), "`q` is no row"),
        (mps("QUADOBJ\n x x 1\nENDATA"), "the section `QUADOBJ`"),
        (mps("RHS\n A r 1"), "expected ENDATA"),
    ] {
        scratch.write("p", text);
        scratch.run("matrix p").fails(2, &[words]);
    }
    scratch
        .run("matrix fixtures/matrix/knapsack.lp --each at-least")
        .fails(2, &["--each is for tables"]);
}

#[test]
fn the_layouts_of_or_library_are_told_apart() {
    let scratch = Scratch::new();
    assert!(
        scratch.answer("matrix fixtures/matrix/small.spp --orlib spp").starts_with("cost 148\n")
    );
    scratch.write("columns", "3 3\n2 2 1 2\n3 2\n2 3 9 1 3\n");
    scratch.write("rows", "3 3\n2 3 9\n1 1\n2 1 2\n2 2 3\n");
    assert_eq!(scratch.answer("matrix columns --orlib spp"), "cost 11\n1\n3\n\n");
    assert_eq!(scratch.answer("matrix columns --orlib rail"), "cost 5\n1\n2\n\n");
    assert_eq!(scratch.answer("matrix rows --orlib scp"), "cost 5\n1\n2\n\n");
    scratch.run("matrix rows --orlib rail").fails(2, &["line 2: `9` is out of range"]);
    scratch.write("columns", "3 3\n2 2 1 2\n3 2\n2 3 9 1 3\n7\n");
    scratch.run("matrix columns --orlib spp").fails(2, &["line 5"]);
}
