//! States a 0/1 program as a cover problem: a constraint is an item, and a variable an option.
//!
//! Weights are positive. So a variable with a negative coefficient gets a hidden option, its
//! *complement*, which is chosen just when it is not, and has the weight in its place.

use exact_cover::{Cost, Entry, ItemId, OptionId, Problem, ProblemBuilder, SolutionError};
use num_integer::Integer;
use puzzle_model::{Line, ParseError, add_option, quoted};

use super::{Constraint, INFINITY, Program, Steps, Variable};

/// What a program has beside its variables.
pub struct Hidden {
    pub maximises: bool,
    /// The variable of each complement. Those options follow the variables.
    complements: Vec<OptionId>,
    /// Whether one last option carries the constant of the objective.
    has_constant: bool,
}

impl Hidden {
    /// The hidden options that go with these of so many variables.
    pub fn beside(&self, chosen: &[OptionId], variables: usize) -> impl Iterator<Item = OptionId> {
        let is_left =
            self.complements.iter().map(|variable| chosen.binary_search(variable).is_err());
        let all = is_left.chain([self.has_constant]).zip(variables..);
        all.filter(|own| own.0).map(|own| OptionId::new(own.1))
    }
}

/// A fault in the program's words, as the bounds of an item are not those of its constraint.
pub fn require_constraints(
    problem: &Problem,
    chosen: &[OptionId],
    last: Line<'_>,
) -> Result<(), ParseError> {
    match problem.check(chosen) {
        Err(
            SolutionError::Clash { item, .. }
            | SolutionError::Overcovered { item, .. }
            | SolutionError::Undercovered { item, .. },
        ) => {
            let name = quoted(problem.item_name(item).unwrap_or_default());
            Err(last.error_after(format!("this breaks {name}"), "a solution that keeps to it"))
        }
        _ => Ok(()),
    }
}

/// Whether the variable can be 0, and whether it can be 1.
fn values(variable: &Variable<'_>) -> Result<[bool; 2], ParseError> {
    let (&Variable { name, is_integer, lower, upper, .. }, one) = (variable, Cost::ONE.steps());
    let is_fixed = lower == upper && (lower == 0 || lower == one);
    let shown = |bound: Steps| match bound.abs() < INFINITY {
        true => Cost::from_steps(bound).to_string(),
        false => format!("{}infinity", if bound < 0 { "-" } else { "" }),
    };
    if !is_integer && !is_fixed {
        return Err(name.error(format!("{name} is continuous"), "only variables that are 0 or 1"));
    } else if lower <= -one || upper >= 2 * one || upper < 0 {
        let cause = format!("{name} is an integer from {} to {}", shown(lower), shown(upper));
        return Err(name.error(cause, "only variables that are 0 or 1"));
    }
    Ok([0, one].map(|value| (lower..=upper).contains(&value)))
}

/// Adds the constraint's item, and its weight to each variable or complement.
fn add_constraint(
    constraint: &Constraint<'_>,
    builder: &mut ProblemBuilder,
    entries: &mut [[Vec<Entry>; 2]],
) -> Result<(), ParseError> {
    let too_fine = || {
        let cause =
            format!("in whole numbers, {} has one that is over 4e9", quoted(&constraint.name));
        constraint.place.error(cause, "coefficients with fewer digits")
    };
    let terms = constraint.terms.iter().filter(|term| term.1 != 0);
    let unit = terms.clone().fold(0, |unit, term| term.1.gcd(&unit)).max(1);
    // It is turned round if that takes fewer complements.
    let sign = if terms.clone().map(|term| term.1.signum()).sum::<Steps>() < 0 { -1 } else { 1 };
    let sides = if sign > 0 {
        [constraint.least, constraint.most]
    } else {
        [-constraint.most, -constraint.least]
    };
    let weight = |term: &(usize, Steps)| u32::try_from(term.1.abs() / unit).map_err(|_| too_fine());
    let weights = terms.clone().map(weight).collect::<Result<Vec<_>, _>>()?;
    let supply: Steps = weights.iter().map(|&weight| Steps::from(weight)).sum();
    let shift: Steps = terms.clone().map(|term| (-sign * term.1 / unit).max(0)).sum();
    let least = if sides[0] <= -INFINITY {
        0
    } else {
        (Integer::div_ceil(&sides[0], &unit) + shift).max(0)
    };
    let most =
        if sides[1] >= INFINITY { supply } else { (sides[1].div_euclid(unit) + shift).min(supply) };

    let small = |bound: Steps| {
        u32::try_from(bound).ok().filter(|&bound| bound < Problem::UNBOUNDED).ok_or_else(too_fine)
    };
    let (item, is_needed) = match () {
        // An item that no option has stands for a constraint that nothing meets.
        () if least > most || sides[0] >= INFINITY => (builder.primary(), false),
        () if most == supply => (builder.primary_at_least(small(least)?), true),
        () => (builder.primary_between(small(least)?..=small(most)?.max(1)), true),
    };
    builder.name_item(item, constraint.name.as_str());
    for (&(variable, size), weight) in terms.zip(weights).filter(|_| is_needed) {
        // No upper bound is 0, so what must stay out is made too heavy for 1.
        let weight = if most == 0 { 2 } else { weight };
        entries[variable][usize::from(sign * size > 0)].push(item.weighted(weight));
    }
    Ok(())
}

pub(super) fn restate(
    program: &Program<'_>,
    start: Line<'_>,
) -> Result<(Problem, Hidden), ParseError> {
    let values = program.variables.iter().map(values).collect::<Result<Vec<_>, _>>()?;
    let mut builder = Problem::builder();
    // By variable: those of its complement, and its own.
    let mut entries = vec![[Vec::new(), Vec::new()]; values.len()];
    for constraint in &program.constraints {
        add_constraint(constraint, &mut builder, &mut entries)?;
    }
    let (mut complements, mut options) = (Vec::new(), Vec::new());
    let named = |builder: &mut ProblemBuilder, least: u32, name: String| -> ItemId {
        let item = builder.primary_between(least..=1);
        builder.name_item(item, name);
        item
    };
    for (number, ([off, on], [can_be_off, can_be_on])) in entries.iter_mut().zip(values).enumerate()
    {
        let has_complement = can_be_off && !off.is_empty();
        if has_complement || !can_be_off || !can_be_on || on.is_empty() {
            let name = format!("the bounds of {}", program.variables[number].name.text());
            let item = named(&mut builder, u32::from(has_complement || !can_be_off), name);
            on.push(item.weighted(if can_be_on { 1 } else { 2 }));
            off.push(item.into());
        }
        if has_complement {
            complements.push(OptionId::new(number));
            options.push((std::mem::take(off), 0, start));
        }
    }
    let has_constant = program.constant != 0;
    if has_constant {
        options.push((
            vec![named(&mut builder, 1, "the constant".into()).into()],
            program.constant,
            start,
        ));
    }
    let has_costs = has_constant || program.variables.iter().any(|variable| variable.cost != 0);
    let own =
        entries.into_iter().zip(&program.variables).map(|([_, on], own)| (on, own.cost, own.name));
    for (entries, cost, place) in own.chain(options) {
        let added = add_option(&mut builder, entries, has_costs.then(|| Cost::from_steps(cost)));
        added.map_err(|error| place.error(error.to_string(), "a smaller program"))?;
    }
    let problem =
        builder.build().map_err(|error| start.error(error.to_string(), "a smaller program"))?;
    Ok((problem, Hidden { maximises: program.maximises, complements, has_constant }))
}
