//! What a probe expects of a search.

use crate::control::Work;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forecast {
    pub(crate) solutions: f64,
    pub(crate) nodes: f64,
    /// In units of [`Work`].
    pub(crate) work: f64,
    /// The most memory that it needs, if it cannot do with less.
    pub(crate) bytes: f64,
    /// What the probe itself took.
    pub(crate) spent: Work,
}

impl Forecast {
    /// Levels are taken to be no wider than this, which keeps sums and squares of forecasts finite.
    pub(crate) const WIDEST: f64 = 1e120;

    pub(crate) fn scaled(self, factor: f64) -> Self {
        let Self { solutions, nodes, work, .. } = self;
        Self { solutions: solutions * factor, nodes: nodes * factor, work: work * factor, ..self }
    }
}

impl std::ops::AddAssign for Forecast {
    fn add_assign(&mut self, other: Self) {
        self.solutions += other.solutions;
        self.nodes += other.nodes;
        self.work += other.work;
        self.spent = self.spent.max(other.spent);
    }
}

/// Divides `whole` in proportion to the work. What a probe has missed still gets a little.
pub(crate) fn shares(forecasts: impl Iterator<Item = Forecast>, whole: f64) -> Vec<f64> {
    let mut shares: Vec<f64> = forecasts.map(|f| f.work + f.spent as f64 + 1.0).collect();
    let total: f64 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share = *share / total * whole);
    shares
}
