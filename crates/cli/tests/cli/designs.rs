//! A designer's questions, and the files that leave the program.

use std::collections::{BTreeMap, HashMap};
use std::fs;

use crate::scratch::{Scratch, json_lines};

fn by_names(text: &str) -> BTreeMap<String, u64> {
    let lines = text.lines().map(|line| line.split_once('\t').unwrap());
    lines.map(|(count, names)| (names.to_owned(), count.parse().unwrap())).collect()
}

#[test]
fn each_choice_of_pieces_has_the_count_of_its_own_puzzle() {
    let scratch = Scratch::new();
    scratch.write("p", "board = '3x5'\nset = 'pentominoes'");
    for flags in ["", "--up-to-symmetry", "--up-to-symmetry --mirrors distinct"] {
        let text = scratch.answer(&format!("tiling p --count --by pieces {flags}"));
        assert!(
            text.lines()
                .map(|line| line.split('\t').next().unwrap().parse::<u64>().unwrap())
                .is_sorted()
        );
        assert_eq!(by_names(&text).len(), 7);
        for (names, count) in by_names(&text) {
            let without =
                Vec::from_iter("FILNPTUVWXYZ".chars().filter(|&own| !names.contains(own)));
            scratch.write("q", format!("{}\nwithout = {without:?}", scratch.read("p")));
            assert_eq!(scratch.answer(&format!("tiling q --count {flags}")), format!("{count}\n"));
        }
    }
    let json = json_lines(&scratch.answer("tiling p --count --by pieces --format json"));
    assert_eq!(
        (json.len(), json[0]["pieces"].as_array().unwrap().len(), &json[0]["count"]),
        (7, 3, &"4".into())
    );
    scratch.run("tiling p --by pieces").fails(2, &["needs --count"]);
    scratch.run("solve fixtures/solve/knuth.dlx --count --by gaps").fails(2, &["is for tiling"]);
}

#[test]
fn each_choice_of_gaps_has_the_count_of_its_own_puzzle() {
    let scratch = Scratch::new();
    // The larger has far too many solutions to list.
    for side in [3, 9] {
        let labels = Vec::from_iter((0..side * side).map(|cell| format!("c{cell}"))).join(" ");
        let board = format!(
            "board = '{side}x{side}'\nlabels = '{labels}'\nset = 'dominoes'\ncount = 'any'"
        );
        scratch.write("p", format!("{board}\nempty = 1"));
        scratch.write("q", format!("{board}\nleave = ['{labels}']"));
        let mut expected = by_names(&scratch.answer("tiling q --count"));
        expected.retain(|_, count| *count > 0);
        assert_eq!(expected.len(), side * side / 2 + 1);
        assert_eq!(by_names(&scratch.answer("tiling p --count --by gaps")), expected);
        assert_eq!(by_names(&scratch.answer("tiling q --count --by gaps")), expected);
    }
    scratch.write("p", "board = '3x3'\nset = 'dominoes'\ncount = 4\nempty = 1");
    let classes = scratch.answer("tiling p --count --by gaps --up-to-symmetry");
    assert_eq!(classes, "1\tr2c2\n2\tr1c1\n2\tr1c3\n2\tr3c1\n2\tr3c3\n");
}

#[test]
fn mirror_images_are_one_solution_or_two() {
    let scratch = Scratch::new();
    for (name, totals) in [("soma", ["480", "240", "480"]), ("pentominoes-3x20", ["2", "2", "4"])] {
        let count = |flag| {
            scratch.answer(&format!(
                "tiling fixtures/tiling/{name}.toml --count --up-to-symmetry {flag}"
            ))
        };
        assert_eq!(
            ["", "--mirrors same", "--mirrors distinct"].map(count),
            totals.map(|own| format!("{own}\n"))
        );
    }
    // Nine pairs, and a T between both hands of the P, which is its own mirror image.
    scratch.write("p", "board = '3x5'\nset = 'pentominoes'\nmoves = 'rotate'");
    let count = |flag| {
        scratch
            .answer(&format!("tiling p --count --up-to-symmetry {flag}"))
            .trim()
            .parse::<u64>()
            .unwrap()
    };
    assert_eq!([count(""), count("--mirrors same")], [19, 10]);
    scratch.run("tiling p --count --mirrors same").fails(2, &["needs --up-to-symmetry"]);
    scratch.write("p", "board = '2x2'\nset = 'dominoes'\nmoves = 'fixed'");
    scratch.run("tiling p --count --up-to-symmetry --mirrors same").fails(2, &["fixed pieces"]);
}

/// That of an STL file, in which every edge must have exactly one that runs against it.
fn volume(stl: &[u8]) -> f64 {
    let (triangles, rest) = stl[84..].as_chunks::<50>();
    assert!(rest.is_empty() && stl[80..84] == (triangles.len() as u32).to_le_bytes());
    let (mut edges, mut volume) = (HashMap::new(), 0.0);
    for triangle in triangles {
        let corners: &[[u8; 12]] = triangle[12..48].as_chunks().0;
        (0..3).for_each(|n| *edges.entry((corners[n], corners[(n + 1) % 3])).or_insert(0) += 1);
        let [a, b, c] = [0, 1, 2].map(|n| {
            [0, 1, 2].map(|axis| f64::from(f32::from_le_bytes(corners[n].as_chunks().0[axis])))
        });
        volume += (0..3)
            .map(|n| a[n] * (b[(n + 1) % 3] * c[(n + 2) % 3] - b[(n + 2) % 3] * c[(n + 1) % 3]))
            .sum::<f64>();
    }
    assert!(
        edges.iter().all(|(&(from, to), &uses)| uses == 1
            && from != to
            && edges.get(&(to, from)) == Some(&1))
    );
    volume / 6.0
}

#[test]
fn printed_pieces_are_closed_and_have_their_volume() {
    let scratch = Scratch::new();
    let printed = |arguments: &str| {
        scratch.answer(&format!("tiling {arguments} --format stl -o out.stl"));
        volume(&fs::read(scratch.path("out.stl")).unwrap())
    };
    let is_near = |found: f64, wanted: f64, share: f64| {
        assert!((found / wanted - 1.0).abs() < share, "{found} for {wanted}")
    };
    scratch.write("bar", "board = '1x3'\n[[piece]]\nshape = '###'");
    is_near(printed("bar --cell 20 --clearance 1"), 59.0 * 19.0 * 19.0, 1e-6);
    // Its ends meet in an edge, and in a corner.
    scratch.write("pinched", "board = '3x3x2'\nempty = 11\n[[piece]]\nshape = \"##.\\n#.#\\n###\"");
    scratch.write("hexagons", "grid = 'hexagon'\nboard = \"# #\\n #\"\nset = 'trihexes'");
    let prism = 3_f64.sqrt() / 4.0;
    for (file, cells, share) in [
        ("fixtures/tiling/soma.toml", 27.0, 1e-6),
        ("pinched", 7.0, 1e-3),
        ("hexagons", 6.0 * prism, 1e-6),
        ("fixtures/tiling/prisms.xmpuzzle", 12.0 * prism, 1e-3),
        ("fixtures/tiling/rhombic.xmpuzzle", 1.0, 1e-2),
        ("fixtures/tiling/tetra-octa.xmpuzzle", 2.0, 1e-2),
        ("fixtures/tiling/balls-three-layers.toml", 14.0 * std::f64::consts::PI / 6.0, 2e-2),
    ] {
        let whole = printed(&format!("{file} --clearance 0"));
        is_near(whole, 1000.0 * cells, share);
        assert!((0.7 * whole..0.99 * whole).contains(&printed(file)), "{file}");
    }
    scratch.write("loose", "board = '1x3'\nempty = 1\n[[piece]]\nshape = '#.#'");
    assert!(scratch.run("tiling loose --format stl -o out.stl").err.contains("not in one part: A"));
    for (flags, words) in [
        ("--cell 0", "the cell is 0"),
        ("--clearance 3", "a fifth"),
        ("--clearance nan", "NaN"),
        ("--count", "one solution"),
        ("--sample 2", "several"),
    ] {
        scratch.run(&format!("tiling bar --format stl {flags}")).fails(2, &[words]);
    }
    scratch.run("tiling bar --cell 5").fails(2, &["need --format stl"]);
}

#[test]
fn an_exported_file_has_the_same_solutions() {
    let scratch = Scratch::new();
    scratch.write(
        "hexagons",
        "grid = 'hexagon'\nboard = \" # #\\n# # #\\n # #\"\nset = ['trihexes', 'tetrahexes']",
    );
    scratch.write(
        "named",
        "board = '1x2'\n[[piece]]\nname = \"<a&\\\"\\u0001>\"\ncount = 2\nshape = '#'",
    );
    let fixtures = [
        "soma.toml",
        "given.toml",
        "colours-chessboard.toml",
        "count-range.toml",
        "empty-one.toml",
        "balls-three-layers.toml",
        "box.xmpuzzle",
        "prisms.xmpuzzle",
        "rhombic.xmpuzzle",
        "tetra-octa.xmpuzzle",
        "calendar.toml --leave 'Dec 25'",
    ];
    for file in fixtures
        .map(|name| format!("fixtures/tiling/{name}"))
        .into_iter()
        .chain(["hexagons".into(), "named".into()])
    {
        scratch.answer(&format!("tiling {file} --export --format xmpuzzle -o out"));
        let [own, exported] = [&*file, "out"]
            .map(|file| scratch.answer(&format!("tiling {file} --count --assemblies")));
        assert!(
            own != "0\n" && own.split_whitespace().next() == Some(exported.trim()),
            "{file}: {own} {exported}"
        );
    }
    assert!(scratch.answer("tiling out --format json").contains(r#""name":"<a&\" >""#));
    scratch
        .run("tiling fixtures/tiling/one-sided-3x30.toml --export --format xmpuzzle")
        .fails(2, &["cannot state these `moves`"]);
    scratch.write("p", "board = '2x3'\nempty = 2\nset = ['monominoes', 'dominoes']\ncount = 'any'");
    scratch.run("tiling p --export --format xmpuzzle").fails(2, &["number of empty cells"]);
    scratch
        .run("solve fixtures/solve/knuth.dlx --export --format xmpuzzle")
        .fails(2, &["is for tiling"]);
}
