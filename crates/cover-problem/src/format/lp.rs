//! Writes a problem as a 0/1 program in the LP format of CPLEX.

use std::fmt::Write;

use super::error::quoted;
use super::usage::Usage;
use crate::{Cost, OptionId, Problem};

/// Readers limit the length of a line, some to 255 bytes.
const WORDS_PER_LINE: usize = 4;
/// Stands in a sum that has no terms, since the format has no way to write one.
const NOTHING: &str = "zero";

fn variable(option: OptionId) -> String {
    format!("x{}", option.index() + 1)
}

fn weighted((option, weight): (OptionId, u32)) -> String {
    if weight == 1 { variable(option) } else { format!("{weight} {}", variable(option)) }
}

fn wrapped(words: &[String], joint: &str) -> String {
    let lines: Vec<_> = words.chunks(WORDS_PER_LINE).map(|line| line.join(joint)).collect();
    lines.join(&format!("\n  {joint}"))
}

impl Problem {
    /// The problem as a 0/1 program in CPLEX's LP format, which HiGHS, Gurobi, SCIP and CBC read.
    ///
    /// Variable `xN` is the option with index `N - 1`, and the objective is the total cost. Rows
    /// are numbered by item, under a comment with its name. Each colour has a variable `yN`,
    /// which is 1 just if an option has it. So the program has one point for each solution.
    ///
    /// ```
    /// let text = exact_cover::Problem::from_dlx("a\na |2.5\na |-1")?.to_lp();
    /// assert!(text.starts_with("Minimize\n cost: +2.5 x1 -1 x2\n"));
    /// assert!(text.contains("item1: x1 + x2 = 1\n"));
    /// # Ok::<(), exact_cover::ParseError>(())
    /// ```
    pub fn to_lp(&self) -> String {
        self.program("Minimize")
    }

    /// The same program, but one that asks for the greatest total.
    pub fn to_maximising_lp(&self) -> String {
        self.program("Maximize")
    }

    fn program(&self, sense: &str) -> String {
        let mut variables: Vec<_> = self.options().map(variable).collect();
        let (usage, mut rows) = (Usage::new(self), String::new());
        let mut needs_nothing = variables.is_empty() || self.items().len() == 0;
        for option in self.options().filter(|&option| !self.can_choose(option)) {
            _ = writeln!(rows, " never_{0}: {0} = 0", variable(option));
        }
        for item in self.items() {
            if let Some(name) = self.item_name(item) {
                _ = writeln!(rows, " \\ {}", quoted(&String::from_iter(name.chars().take(20))));
            }
            let mut terms: Vec<_> = usage.plain(item).map(weighted).collect();
            for holders in usage.by_colour(item) {
                let colour = format!("y{}", variables.len() + 1 - self.options().len());
                let holders = Vec::from_iter(holders.into_iter().map(variable));
                for option in &holders {
                    _ = writeln!(rows, " {colour}_{option}: {option} - {colour} <= 0");
                }
                _ = writeln!(rows, " {colour}_held: {} - {colour} >= 0", wrapped(&holders, " + "));
                terms.push(colour.clone());
                variables.push(colour);
            }
            if terms.is_empty() {
                needs_nothing = true;
                terms.push(NOTHING.into());
            }
            let (number, sum) = (item.index() + 1, wrapped(&terms, " + "));
            _ = match self.bounds(item).map_or((0, 1), |bounds| bounds.into_inner()) {
                (least, Self::UNBOUNDED) => writeln!(rows, " item{number}: {sum} >= {least}"),
                (least, most) if least == most => writeln!(rows, " item{number}: {sum} = {most}"),
                (0, most) => writeln!(rows, " item{number}: {sum} <= {most}"),
                (least, most) => writeln!(
                    rows,
                    " item{number}_least: {sum} >= {least}\n item{number}_most: {sum} <= {most}"
                ),
            };
        }
        // Every option is in the objective, because readers number variables as they meet them.
        let term = |cost: Cost, variable: &str| format!("{cost:+} {variable}");
        let mut objective: Vec<_> =
            self.options().zip(&variables).map(|(o, name)| term(self.cost(o), name)).collect();
        if needs_nothing {
            _ = writeln!(rows, " no_terms: {NOTHING} = 0");
            objective.push(term(Cost::ZERO, NOTHING));
            variables.push(NOTHING.into());
        }
        let (objective, variables) = (wrapped(&objective, " "), wrapped(&variables, " "));
        format!("{sense}\n cost: {objective}\nSubject To\n{rows}Binary\n {variables}\nEnd\n")
    }
}
