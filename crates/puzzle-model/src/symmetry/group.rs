//! A small group, listed in full as permutations of a problem's options.

use std::collections::BTreeMap;

use exact_cover::{OptionId, Problem};

/// Motions are known by their position, and the identity comes first.
#[derive(Clone, Debug)]
pub(super) struct Group {
    motions: Vec<Vec<OptionId>>,
    /// `products[a][b]` is the motion `b` followed by `a`.
    products: Vec<Vec<usize>>,
}

impl Group {
    pub(super) fn new(problem: &Problem, mut motions: Vec<Vec<OptionId>>) -> Self {
        motions.push(problem.options().collect());
        motions.sort_unstable();
        motions.dedup();
        // Sorted motions are told apart by the options where each first differs from the next.
        let differ =
            |pair: &[Vec<OptionId>]| pair[0].iter().zip(&pair[1]).position(|(a, b)| a != b);
        let telling: Vec<usize> = motions.windows(2).filter_map(differ).collect();
        let product = |a: &Vec<OptionId>, b: &Vec<OptionId>| {
            let is_product = |c: &Vec<OptionId>| telling.iter().all(|&o| c[o] == a[b[o].index()]);
            motions.iter().position(is_product).expect("the motions form a group")
        };
        let products = motions.iter().map(|a| motions.iter().map(|b| product(a, b)).collect());
        Self { products: products.collect(), motions }
    }

    pub(super) fn order(&self) -> usize {
        self.motions.len()
    }

    pub(super) fn motion(&self, motion: usize) -> &[OptionId] {
        &self.motions[motion]
    }

    pub(super) fn images(&self, option: OptionId) -> impl Iterator<Item = OptionId> {
        self.motions.iter().map(move |motion| motion[option.index()])
    }

    pub(super) fn leads_its_orbit(&self, option: OptionId) -> bool {
        self.images(option).all(|image| image >= option)
    }

    /// The motions that leave an option in place; all of them if there is none.
    pub(super) fn stabiliser(&self, option: Option<OptionId>) -> impl Iterator<Item = usize> {
        (0..self.order()).filter(move |&m| option.is_none_or(|o| self.motions[m][o.index()] == o))
    }

    /// The first motion of each conjugacy class of a subgroup, with the size of the class.
    pub(super) fn conjugacy_classes(&self, subgroup: &[usize]) -> BTreeMap<usize, usize> {
        let mut classes = BTreeMap::new();
        for &motion in subgroup {
            let is_conjugate = |&other: &usize| {
                subgroup.iter().any(|&by| self.products[by][motion] == self.products[other][by])
            };
            let first = subgroup.iter().copied().find(is_conjugate).unwrap_or(motion);
            *classes.entry(first).or_default() += 1;
        }
        classes
    }
}
