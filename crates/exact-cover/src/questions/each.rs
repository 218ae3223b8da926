//! A few solutions of each of many tasks of one problem.

use super::Lister;
use crate::control::Stopped;
use crate::engines::bits::{self, Lanes, Many, TaskVisitor};
use crate::engines::{Goal, Query};
use crate::model::{Checker, OptionId, Solution, Task};
use crate::planner::Subtree;

pub(crate) fn visit_each(
    query: &Query,
    tasks: &[&[OptionId]],
    most: usize,
    visit: TaskVisitor<'_>,
) -> Result<(), Stopped> {
    if let Some(mut lanes) = Lanes::new(query) {
        return lanes.search(tasks, most, visit, query).map_err(Stopped::bare);
    }
    let found = of_any_problem(query, tasks, most)?;
    found.iter().enumerate().for_each(|(task, solutions)| visit(task, solutions));
    Ok(())
}

fn of_any_problem(
    query: &Query,
    tasks: &[&[OptionId]],
    most: usize,
) -> Result<Vec<Vec<Solution>>, Stopped> {
    let mut checker = Checker::new(&query.problem);
    let mut solutions = vec![Vec::new(); tasks.len()];
    let Some(matrix) = Subtree::new(Task::whole()).open(query).map_err(Stopped::bare)? else {
        return Ok(solutions);
    };
    let has_kernel = bits::suits(&matrix, query);
    let many = has_kernel.then(|| Many::new(&matrix, query)).transpose().map_err(Stopped::bare)?;
    let Some(mut many) = many.flatten() else {
        return tasks.iter().map(|forced| alone(query, forced, most)).collect();
    };
    let mut rows = vec![None; query.problem.options().len()];
    matrix.origins.iter().zip(0..).for_each(|(option, row)| rows[option.index()] = Some(row));
    let rows_of = |forced: &[OptionId]| {
        let open = forced.iter().filter(|option| query.base.forced.binary_search(option).is_err());
        open.map(|option| *rows.get(option.index())?).collect()
    };
    let keep = |task: usize, mut options: Vec<OptionId>| {
        options.extend(&query.base.forced);
        let solution = Solution::from(options);
        checker.confirm(&solution);
        solutions[task].push(solution);
    };
    many.search(tasks.iter().map(|forced| rows_of(forced)), most, keep, query)
        .map_err(Stopped::bare)?;
    Ok(solutions)
}

fn alone(query: &Query, forced: &[OptionId], most: usize) -> Result<Vec<Solution>, Stopped> {
    let (mut query, mut solutions) = (query.fork(), Vec::new());
    query.base.forced.extend(forced);
    query.base.forced.sort_unstable();
    query.base.forced.dedup();
    let mut lister = Lister::new(query, if most == 1 { Goal::Find } else { Goal::List });
    while solutions.len() < most
        && let Some(options) = lister.next()?
    {
        solutions.push(options.to_vec().into());
    }
    Ok(solutions)
}
