//! The ways to choose a part, and what each has learned.

use crate::control::Work;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    /// Where the relaxation is quick: one dive into the whole problem, as soon as that is solved. A dive
    /// takes the row that is nearest to being chosen, again and again.
    FirstDive,
    /// These keep most of the rows that the relaxation takes whole.
    Dive,
    Rounding,
    /// Keeps most of the rows on which the relaxation and the best solution agree.
    Agreement,
    /// Keeps nothing, and has only the rows of least reduced cost.
    Core,
    /// The others keep most of the best solution. This frees some of what the relaxation disputes.
    Dispute,
    /// These free what is in the way of rows of the relaxation, or of rows with low reduced costs.
    AlongRelaxation,
    AlongCore,
    /// These free whole items: the smallest first, which finds a nurse or a machine; or the nearest.
    SmallItems,
    NearItems,
}

/// Each with the most rows that its parts have for each open item.
pub(super) const WAYS: [(Way, usize); 11] = [
    (Way::FirstDive, 50),
    (Way::Dive, 50),
    (Way::Agreement, 6),
    (Way::Rounding, 12),
    (Way::Core, 0),
    (Way::Dispute, 12),
    (Way::AlongRelaxation, 12),
    (Way::SmallItems, 12),
    (Way::AlongCore, 6),
    (Way::AlongCore, 50),
    (Way::NearItems, 12),
];

impl Way {
    /// Whether its parts reach over the whole problem, and so take about as long as its relaxation.
    pub(super) fn is_global(self) -> bool {
        matches!(self, Self::Dive | Self::Rounding | Self::Agreement)
    }
}

/// A way, and how it has fared.
pub(super) struct Record {
    pub(super) way: Way,
    pub(super) breadth: usize,
    /// The part of a plan that is freed; of a core, its rows for each item. It is set at the first try.
    pub(super) size: Option<f64>,
    tries: u32,
    /// Its successes, of which the old ones fade.
    merit: f64,
    /// Its work over its share. The lowest is next.
    pub(super) clock: f64,
}

impl Record {
    pub(super) fn new((way, breadth): (Way, usize)) -> Self {
        Self { way, breadth, size: None, tries: 0, merit: 0.0, clock: 0.0 }
    }

    /// The size moves, by ever smaller steps, to where half of the parts are searched to their end.
    pub(super) fn learn(&mut self, is_success: bool, is_exhausted: bool, work: Work) {
        self.tries += 1;
        self.merit = 0.75 * self.merit + f64::from(is_success);
        self.clock += work as f64 / (0.15 + self.merit);
        let step = 1.05 + 0.7 / f64::from(self.tries);
        self.size = self.size.map(|size| match (self.way, is_exhausted) {
            (Way::Core, true) => size * step * step,
            (Way::Core, false) => (size / step).max(0.5),
            (Way::Dive, _) | (_, true) => (size * step).min(0.5 + size / 2.0),
            (_, false) => size / step,
        });
    }
}
