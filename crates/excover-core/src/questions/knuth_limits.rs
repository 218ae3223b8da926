//! The sizes that Knuth's programs are compiled for, which an exported matrix may pass.

use exact_cover::Problem;

/// The constants at the top of one program's source.
struct Program {
    name: &'static str,
    /// Whether it is one of those for multiplicities. The others take only plain problems.
    takes_bounds: bool,
    max_cols: u64,
    max_nodes: u64,
    /// Whether each item takes one of the nodes, as each entry and each option does.
    has_header_nodes: bool,
    /// The most options in a solution, and what the source calls that.
    depth: (u64, &'static str),
}

#[rustfmt::skip]
const PROGRAMS: [Program; 4] = [
    Program { name: "DLX2", takes_bounds: false, max_cols: 100_000, max_nodes: 10_000_000, has_header_nodes: true, depth: (5000, "max_level") },
    Program { name: "SSXCC", takes_bounds: false, max_cols: 100_000, max_nodes: 10_000_000, has_header_nodes: false, depth: (5000, "max_level") },
    Program { name: "DLX3", takes_bounds: true, max_cols: 10_000, max_nodes: 100_000_000, has_header_nodes: true, depth: (500, "max_level") },
    Program { name: "SSMCC", takes_bounds: true, max_cols: 100_000, max_nodes: 10_000_000, has_header_nodes: false, depth: (500, "max_stage") },
];

/// A warning for each program that would be given `text`, the export of `problem`, and is too small.
pub fn warnings(problem: &Problem, text: &str) -> Vec<String> {
    let (head, options) = text.split_once('\n').unwrap_or((text, ""));
    let names = head.split(' ').filter(|&word| word != "|");
    let (items, has_bounds) =
        (names.clone().count() as u64, names.clone().any(|n| n.contains('|')));
    let entries = options.bytes().filter(|byte| matches!(byte, b' ' | b'\n')).count() as u64;
    let spacers = options.lines().count() as u64 + 1;
    let longest = text.lines().map(str::len).max().unwrap_or(0) as u64;
    let depth = fewest_options(problem);

    let warning = |program: &Program| {
        let nodes = entries + spacers + if program.has_header_nodes { items + 1 } else { 0 };
        let sizes = [
            (items, "items", (program.max_cols, "max_cols")),
            (nodes, "nodes", (program.max_nodes, "max_nodes")),
            (longest + 2, "bytes for a line", (9 * program.max_cols + 3, "bufsize")),
            (depth, "or more options in a solution", program.depth),
        ];
        let passed = sizes.iter().filter(|(size, _, (limit, _))| size > limit);
        let passed: Vec<_> = passed
            .map(|(size, what, (limit, name))| {
                format!("{size} {what}, and its `{name}` is {limit}")
            })
            .collect();
        (!passed.is_empty()).then(|| {
            format!("Knuth's {} must be recompiled: this takes {}", program.name, passed.join("; "))
        })
    };
    PROGRAMS
        .iter()
        .filter(|program| program.takes_bounds == has_bounds)
        .filter_map(warning)
        .collect()
}

/// A lower bound on the options in any solution.
fn fewest_options(problem: &Problem) -> u64 {
    let least = |item| problem.bounds(item).map_or(0, |bounds| u64::from(*bounds.start()));
    let needed = |option| problem.entries(option).iter().filter(|e| least(e.item()) > 0).count();
    let widest = problem.options().map(needed).max().unwrap_or(0).max(1);
    problem.items().map(least).sum::<u64>().div_ceil(widest as u64)
}

#[test]
fn nodes_are_counted_as_each_program_does() {
    let problem = Problem::from_dlx("a b c\na b c").unwrap();
    let warnings = |options| warnings(&problem, &format!("a b c\n{}", "a b c\n".repeat(options)));
    assert_eq!(
        warnings(2_499_999),
        [
            "Knuth's DLX2 must be recompiled: this takes 10000001 nodes, and its `max_nodes` is 10000000"
        ]
    );
}
