//! Small parts of the problem that are likely to hold good solutions. Each gets a short search.

use cover_util::{Lists, Random};

use super::Model;
use super::expand::{Effort, Root};
use super::node::Subproblem;
use super::tuning::Tuning;

#[derive(Clone, Copy, PartialEq)]
enum Heuristic {
    /// Takes the row that is nearest to being chosen, again and again.
    Dive,
    Core,
    Neighbourhood,
}

pub(super) struct Heuristics {
    /// Whether a tree of this engine has found a solution. Those of a mere listing are far too dear.
    pub(super) has_led: bool,
    random: Random,
    /// The rows of the next core, for each item.
    core_rows: f64,
    /// The part of the best solution that the next neighbourhood sets free.
    freed: f64,
    last: Option<Heuristic>,
}

impl Heuristics {
    pub(super) fn new(seed: u64, tuning: &Tuning) -> Self {
        let (core_rows, freed) = (tuning.core_rows, tuning.freed_part);
        Self { has_led: false, random: Random::new(seed), core_rows, freed, last: None }
    }

    /// `None` if the whole problem is no larger.
    pub(super) fn next(&mut self, model: &Model, root: &Root) -> Option<(Subproblem, Effort)> {
        let Some(last) = self.last else {
            self.last = Some(Heuristic::Dive);
            return Some((
                Subproblem::clone(&root.subproblem),
                Effort { probes: 0, cut_rounds: 0 },
            ));
        };
        let best = model.objective.best();
        // Around a solution that a mere listing found there may be nothing good, so cores go on.
        let wants_core = best.is_none() || !self.has_led && last != Heuristic::Core;
        let (heuristic, part) = match wants_core.then(|| self.core(model, root)).flatten() {
            Some(core) => (Heuristic::Core, core),
            None => (Heuristic::Neighbourhood, self.neighbourhood(model, root, &best?.1)),
        };
        self.last = Some(heuristic);
        Some((
            part,
            Effort { probes: model.tuning.side_probes, cut_rounds: model.tuning.side_cut_rounds },
        ))
    }

    /// Sizes the next part of the kind that was last searched.
    pub(super) fn review(&mut self, was_easy: bool) {
        match self.last {
            Some(Heuristic::Core) => self.core_rows *= 2.0,
            Some(Heuristic::Neighbourhood) => {
                self.freed = (self.freed * if was_easy { 1.15 } else { 0.8 }).min(0.9)
            }
            Some(Heuristic::Dive) | None => {}
        }
    }

    /// The rows with the lowest reduced costs.
    fn core(&mut self, model: &Model, root: &Root) -> Option<Subproblem> {
        let size = (self.core_rows * model.matrix.primaries.len() as f64) as usize;
        let mut rows: Vec<_> = root.reduced_costs.iter().zip(&root.subproblem.live).collect();
        if 3 * size > 2 * rows.len() {
            return None;
        }
        rows.select_nth_unstable_by(size, |a, b| a.0.total_cmp(b.0).then(a.1.cmp(b.1)));
        let mut live: Vec<_> = rows[..size].iter().map(|(_, row)| **row).collect();
        live.extend(
            root.support
                .iter()
                .map(|&(row, _)| row)
                .filter(|row| root.subproblem.live.binary_search(row).is_ok()),
        );
        live.sort_unstable();
        live.dedup();
        Some(Subproblem { live, ..Subproblem::clone(&root.subproblem) })
    }

    /// Keeps most of the best solution. What it frees hangs together by rows of the relaxation.
    fn neighbourhood(&mut self, model: &Model, root: &Root, best: &[u32]) -> Subproblem {
        let matrix = &*model.matrix;
        let by_item = |rows: Vec<u32>| {
            let cells = rows.iter().zip(0..).flat_map(|(&row, place)| {
                matrix.rows[row as usize].iter().map(move |cell| (cell.item as usize, place))
            });
            Lists::<u32>::grouped(matrix.items, cells)
        };
        let links: Vec<_> = root.support.iter().map(|&(row, _)| row).collect();
        let (holders, linked) = (by_item(best.to_vec()), by_item(links.clone()));
        let (mut is_free, mut is_crossed) = (vec![false; best.len()], vec![false; links.len()]);
        let (mut frontier, mut left) =
            (Vec::new(), (self.freed * best.len() as f64).ceil() as usize);
        while left > 0 {
            if frontier.is_empty() {
                frontier.push(self.random.index(best.len()) as u32);
            }
            let place = frontier.swap_remove(self.random.index(frontier.len())) as usize;
            if std::mem::replace(&mut is_free[place], true) {
                continue;
            }
            left -= 1;
            for &link in matrix.rows[best[place] as usize]
                .iter()
                .flat_map(|cell| &linked[cell.item as usize])
            {
                if !std::mem::replace(&mut is_crossed[link as usize], true) {
                    let cells = &matrix.rows[links[link as usize] as usize];
                    frontier.extend(cells.iter().flat_map(|cell| &holders[cell.item as usize]));
                }
            }
        }
        let Subproblem { taken, live, .. } = &*root.subproblem;
        let is_kept = |row: &u32| best.binary_search(row).is_ok_and(|place| !is_free[place]);
        let (kept, live): (Vec<_>, Vec<_>) = live.iter().partition(|row| is_kept(row));
        Subproblem { taken: [taken, &kept[..]].concat(), live, ..Subproblem::default() }
    }
}
