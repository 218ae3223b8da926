//! What Knuth's programs cannot read of an export: sizes past their constants, and some costs.

use exact_cover::Problem;

/// The constants at the top of one program's source.
struct Program {
    name: &'static str,
    /// Whether it is one of those for multiplicities. The others take only plain problems.
    takes_bounds: bool,
    takes_costs: bool,
    max_cols: u64,
    max_nodes: u64,
    /// Whether each item takes one of the nodes, as each entry and each option does.
    has_header_nodes: bool,
    /// The most options in a solution, and what the source calls that.
    depth: (u64, &'static str),
}

#[rustfmt::skip]
const PROGRAMS: [Program; 5] = [
    Program { name: "DLX2", takes_bounds: false, takes_costs: false, max_cols: 100_000, max_nodes: 10_000_000, has_header_nodes: true, depth: (5000, "max_level") },
    Program { name: "SSXCC", takes_bounds: false, takes_costs: false, max_cols: 100_000, max_nodes: 10_000_000, has_header_nodes: false, depth: (5000, "max_level") },
    Program { name: "DLX3", takes_bounds: true, takes_costs: false, max_cols: 10_000, max_nodes: 100_000_000, has_header_nodes: true, depth: (500, "max_level") },
    Program { name: "SSMCC", takes_bounds: true, takes_costs: false, max_cols: 100_000, max_nodes: 10_000_000, has_header_nodes: false, depth: (500, "max_stage") },
    Program { name: "DLX5", takes_bounds: false, takes_costs: true, max_cols: 100_000, max_nodes: 10_000_000, has_header_nodes: true, depth: (5000, "max_level") },
];

/// A warning for each program that would be given `text`, the export of `problem`, and cannot read it.
pub fn warnings(problem: &Problem, text: &str) -> Vec<String> {
    let (head, options) = text.split_once('\n').unwrap_or((text, ""));
    let names = head.split(' ').filter(|&word| word != "|");
    let (items, has_bounds) =
        (names.clone().count() as u64, names.clone().any(|n| n.contains('|')));
    let words = options.split_ascii_whitespace();
    let (entries, has_costs) =
        (words.filter(|word| !word.starts_with('|')).count() as u64, problem.has_costs());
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
        .filter(|program| (program.takes_bounds, program.takes_costs) == (has_bounds, has_costs))
        .filter_map(warning)
        .collect()
}

/// Why none of them reads the costs in `text`, if none does.
pub fn cost_note(text: &str) -> Option<&'static str> {
    let (head, options) = text.split_once('\n')?;
    let mut costs =
        options.split_ascii_whitespace().filter(|word| word.starts_with('|')).peekable();
    costs.peek()?;
    if head.split(' ').any(|word| word != "|" && word.contains('|')) {
        return Some("none of Knuth's programs reads both costs and bounds");
    }
    costs
        .any(|cost| cost.contains(['-', '.']))
        .then_some("Knuth's DLX5 reads only costs that are whole and not negative")
}

/// A warning for the program that reads a ZDD, if that is too small.
pub fn zdd_warning(options: usize, lines: usize) -> Option<String> {
    let sizes =
        [(options, "options", "varsize", 8192), (lines + 1, "nodes", "memsize", 40_000_000)];
    let (size, what, name, limit) = sizes.into_iter().find(|&(size, .., limit)| size >= limit)?;
    Some(format!(
        "Knuth's ZDDREAD must be recompiled: this has {size} {what}, which must be fewer than its `{name}` of {limit}"
    ))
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
