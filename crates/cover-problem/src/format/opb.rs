//! Writes a problem as pseudo-Boolean constraints, in OPB.

use std::fmt::Write;

use super::error::quoted;
use super::usage::Usage;
use crate::{Cost, ItemId, OptionId, Problem};

/// A problem in OPB, with the numbers by which a proof names its parts. All count from 1.
pub struct Opb {
    /// The whole file.
    pub text: String,
    /// How many it has of each. An equation is two constraints.
    pub variables: usize,
    /// See `variables`.
    pub constraints: u64,
    /// By item: the constraints of its lower and its upper bound, where it has them.
    pub sides: Vec<[Option<u64>; 2]>,
    /// For each variable after those of the options: its item, and the options that give that its colour.
    pub colours: Vec<(ItemId, Vec<OptionId>)>,
    /// By option, its coefficient in the objective, if there is one.
    pub objective: Option<Vec<i128>>,
}

fn term(coefficient: i128, variable: usize) -> String {
    format!("{coefficient:+} x{} ", variable + 1)
}

impl Opb {
    /// As [`Problem::to_opb`] writes it.
    pub fn new(problem: &Problem) -> Self {
        let (variables, usage) = (problem.options().len(), Usage::new(problem));
        let (text, constraints, sides, colours, objective) = Default::default();
        let mut opb = Self { text, variables, constraints, sides, colours, objective };
        if problem.has_costs() {
            opb.minimise(problem);
        }
        for option in problem.options().filter(|&option| !problem.can_choose(option)) {
            _ = writeln!(opb.text, "* option {} has no primary item", option.index() + 1);
            opb.require(&[(-1, option.index())], ">=", 0);
        }
        problem.items().for_each(|item| opb.add_item(problem, item, &usage));
        let lines = opb.text.lines().filter(|line| !line.starts_with(['*', 'm'])).count();
        opb.text.insert_str(0, &format!("* #variable= {} #constraint= {lines}\n", opb.variables));
        opb
    }

    /// OPB has only whole numbers, so the costs are multiplied by a power of ten.
    fn minimise(&mut self, problem: &Problem) {
        let costs = Vec::from_iter(problem.options().map(|option| problem.cost(option).steps()));
        let divides = |unit: &i128| costs.iter().all(|cost| cost % unit == 0);
        let unit =
            (0..=Cost::DECIMALS).rev().map(|power| 10_i128.pow(power)).find(divides).unwrap_or(1);
        if unit < Cost::ONE.steps() {
            _ = writeln!(self.text, "* the costs are multiplied by {}", Cost::ONE.steps() / unit);
        }
        let costs = Vec::from_iter(costs.iter().map(|cost| cost / unit));
        let terms = costs.iter().enumerate().filter(|own| *own.1 != 0);
        _ = writeln!(
            self.text,
            "min: {};",
            String::from_iter(terms.map(|(option, &cost)| term(cost, option)))
        );
        self.objective = Some(costs);
    }

    fn add_item(&mut self, problem: &Problem, item: ItemId, usage: &Usage) {
        let name = problem.item_name(item).map_or_else(|| (item.index() + 1).to_string(), quoted);
        let plain = usage.plain(item).map(|(option, weight)| (i128::from(weight), option.index()));
        let mut terms = Vec::from_iter(plain);
        for holders in usage.by_colour(item) {
            let colour = self.variables;
            _ = writeln!(
                self.text,
                "* x{} is true just if one of these options gives item {name} its colour",
                colour + 1
            );
            let with = |sign, size| {
                Vec::from_iter(
                    holders.iter().map(|own| (sign, own.index())).chain([(size, colour)]),
                )
            };
            self.require(&with(1, -1), ">=", 0);
            self.require(&with(-1, holders.len() as i128), ">=", 0);
            terms.push((1, colour));
            self.colours.push((item, holders));
            self.variables += 1;
        }
        _ = writeln!(self.text, "* item {name}");
        let (least, most) = problem.bounds(item).map_or((0, 1), |bounds| bounds.into_inner());
        let sides = if least == most {
            let lower = self.require(&terms, "=", least.into());
            self.constraints += 1;
            [Some(lower), Some(lower + 1)]
        } else {
            let negated = Vec::from_iter(terms.iter().map(|&(size, variable)| (-size, variable)));
            let lower = (least > 0).then(|| self.require(&terms, ">=", least.into()));
            let is_bounded = most != Problem::UNBOUNDED && !terms.is_empty();
            [lower, is_bounded.then(|| self.require(&negated, ">=", -i64::from(most)))]
        };
        self.sides.push(sides);
    }

    /// Returns its number.
    fn require(&mut self, terms: &[(i128, usize)], relation: &str, side: i64) -> u64 {
        self.text.extend(terms.iter().map(|&(size, variable)| term(size, variable)));
        _ = writeln!(self.text, "{relation} {side} ;");
        self.constraints += 1;
        self.constraints
    }
}

impl Problem {
    /// The problem in OPB, the format of pseudo-Boolean solvers and of the proof checker VeriPB.
    ///
    /// Variable `xN` is the option with index `N - 1`, and each colour has a variable after those.
    /// Each constraint is about one item or one colour, under a comment with its name. Costs are
    /// the objective, times the least power of ten that makes them whole.
    ///
    /// ```
    /// let text = exact_cover::Problem::from_dlx("a\na |2.5\na |-1")?.to_opb();
    /// assert!(text.ends_with("min: +25 x1 -10 x2 ;\n* item `a`\n+1 x1 +1 x2 = 1 ;\n"));
    /// # Ok::<(), exact_cover::ParseError>(())
    /// ```
    pub fn to_opb(&self) -> String {
        Opb::new(self).text
    }
}
