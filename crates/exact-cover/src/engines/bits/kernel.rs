//! One step of the kernel: a batch of nodes in, its solutions and children out.

use cover_util::Lists;
use fearless_simd::{Level, Simd, SimdBase, dispatch};

use super::children::{Child, Children};
use super::choose::{Marks, Verdict, choose, starved};
use super::force::Forcer;
use super::layer::Layer;
use super::tables::Tables;
use super::write::write;
use crate::control::{Monitor, Outcome, Work, work};
use crate::engines::Query;
use crate::engines::plane::{LANES, Plane, Vector, Words, any, ones, to_planes, to_words};
use crate::engines::simd::level;
use crate::matrix::{Matrix, Rule};

/// The children of a batch that have not been written yet.
#[derive(Default)]
pub(super) struct Backlog {
    parents: Vec<Words>,
    children: Vec<u64>,
}

#[derive(Clone)]
pub(crate) struct Kernel {
    level: Level,
    pub(super) tables: Tables,
    /// The nodes of the last batch.
    nodes: Vec<Words>,
    planes: Vec<Plane>,
    /// For each slot, the nodes in which its row is live; then a plane of zeros.
    live: Vec<Plane>,
    marks: Marks,
    forcer: Option<Forcer>,
    /// Slots that are dead in every node.
    pub(super) banned: Vec<u32>,
    pub(super) children: Children,
    pub(super) verdict: Verdict,
    pub(super) work: Work,
    /// The part of `work` that the monitor knows of.
    reported: Work,
}

impl Kernel {
    /// `None` if the matrix is too large.
    pub(crate) fn new(matrix: &Matrix, rule: Rule, query: &Query) -> Outcome<Option<Self>> {
        Self::build(matrix, rule, false, query)
    }

    /// One whose nodes know their rows.
    pub(super) fn noting_rows(matrix: &Matrix, rule: Rule, query: &Query) -> Outcome<Option<Self>> {
        Self::build(matrix, rule, true, query)
    }

    fn build(
        matrix: &Matrix,
        rule: Rule,
        notes_rows: bool,
        query: &Query,
    ) -> Outcome<Option<Self>> {
        let level = level(query.settings.simd);
        Ok(Tables::new(matrix, rule, notes_rows, level, query)?.map(|tables| Self {
            level,
            nodes: vec![Words([0; LANES]); tables.layout.words],
            planes: vec![Plane::default(); tables.layout.words * 64],
            live: vec![Plane::default(); matrix.rows.len() + 1],
            marks: Marks {
                chosen: vec![Plane::default(); tables.chosen_planes],
                units: vec![
                    Plane::default();
                    if rule.propagates { tables.columns.len() } else { 0 }
                ],
                failures: Vec::new(),
            },
            forcer: rule.propagates.then(|| Forcer::new(&tables)),
            banned: Vec::new(),
            children: Children::default(),
            verdict: Verdict::default(),
            work: work::pack(
                matrix.entries(),
                matrix.rows.len(),
                tables.layout.words,
                tables.layout.by_rows,
            ),
            reported: 0,
            tables,
        }))
    }

    pub(super) fn words(&self) -> usize {
        self.nodes.len()
    }

    /// A layer that holds the root.
    pub(super) fn root(&self) -> Layer {
        let mut layer = Layer::new(self.words());
        layer.set_len(1);
        for (word, &start) in self.tables.layout.start.iter().enumerate() {
            layer.word_mut(word)[0] = start;
        }
        layer
    }

    /// A layer of the nodes that these moves make from the root.
    pub(super) fn after(&mut self, moves: impl Iterator<Item = u32>) -> Layer {
        self.load(&self.root(), 1);
        self.children.found.clear();
        self.children.found.extend(moves.map(|step| Child::new(0, step).0));
        self.children.count = self.children.found.len();
        let mut layer = Layer::new(self.words());
        self.write_children(&mut layer);
        layer
    }

    fn load(&mut self, layer: &Layer, lanes: usize) {
        for (word, nodes) in self.nodes.iter_mut().enumerate() {
            nodes.0[..lanes].copy_from_slice(&layer.word(word)[layer.len() - lanes..]);
        }
    }

    /// Finds the verdict on the last nodes of a layer, and returns how many it took.
    fn judge(&mut self, layer: &Layer, monitor: &Monitor) -> Outcome<usize> {
        let lanes = self.take_batch(layer, monitor)?;
        self.judge_planes(Plane::first(lanes), layer.is_sparse);
        if self.verdict.forced.count() > 0 {
            self.propagate(lanes, layer.is_sparse);
        }
        monitor.spend(self.work - std::mem::replace(&mut self.reported, self.work));
        Ok(lanes)
    }

    /// The same, where only the dead ends are asked for.
    pub(super) fn find_dead(&mut self, layer: &Layer, monitor: &Monitor) -> Outcome<usize> {
        if self.forcer.is_some() || self.tables.layout.counter_words > 0 {
            return self.judge(layer, monitor);
        }
        let lanes = self.take_batch(layer, monitor)?;
        self.find_live();
        let Self { tables, planes, live, .. } = self;
        self.verdict = dispatch!(self.level, simd => {
            starved(simd, tables, (planes, live), Plane::first(lanes).load(simd))
        });
        self.work +=
            work::batch(0, tables.tests.size(), self.verdict.entries / 2, self.verdict.columns / 2);
        monitor.spend(self.work - std::mem::replace(&mut self.reported, self.work));
        Ok(lanes)
    }

    fn take_batch(&mut self, layer: &Layer, monitor: &Monitor) -> Outcome<usize> {
        let lanes =
            layer.len().min(layer.batch).min(monitor.allowance()?.min(LANES as u64) as usize);
        self.load(layer, lanes);
        dispatch!(self.level, simd => {
            for (words, planes) in self.nodes.iter().zip(self.planes.as_chunks_mut().0) {
                to_planes(simd, &words.0, planes);
            }
        });
        self.work += work::transposition(self.words());
        Ok(lanes)
    }

    fn find_live(&mut self) {
        let Self { tables, planes, live, .. } = self;
        dispatch!(self.level, simd => tables.tests.find_live(simd, planes, live));
        for &slot in &self.banned {
            live[slot as usize] = Plane::default();
        }
    }

    fn judge_planes(&mut self, nodes: Plane, is_sparse: bool) {
        self.find_live();
        let Self { tables, planes, live, marks, .. } = self;
        self.verdict = dispatch!(self.level, simd => {
            choose(simd, tables, (planes, live), nodes.load(simd), is_sparse, marks)
        });
        let Verdict { entries, columns, .. } = self.verdict;
        let entries = if tables.only_tells_several() { entries / 2 } else { entries };
        let columns = if tables.has_penalties { columns * 3 / 2 } else { columns };
        self.work += work::batch(0, tables.tests.size(), entries, columns);
    }

    /// Takes forced rows and judges again, for as long as many nodes have some. Each of the last
    /// that do becomes its own child.
    fn propagate(&mut self, lanes: usize, is_sparse: bool) {
        let mut dead = Plane::default();
        while let Self { forcer: Some(forcer), tables, marks, planes, live, verdict, .. } = self {
            dispatch!(self.level, simd => {
                forcer.force(simd, tables, &marks.units, verdict, planes, live);
            });
            self.work += std::mem::take(&mut forcer.work);
            dead = dead.or(verdict.dead);
            if verdict.forced.count() as f64 <= tables.tuning.forced_part * lanes as f64 {
                break;
            }
            self.judge_planes(Plane::first(lanes).without(dead), is_sparse);
        }
        self.verdict.dead = dead;
        self.store_planes(0);
        self.work += work::transposition(self.words());
    }

    /// Turns the planes back into the words of the nodes, from this word on.
    fn store_planes(&mut self, first: usize) {
        let pairs = self.nodes.iter_mut().zip(self.planes.as_chunks().0).skip(first);
        dispatch!(self.level, simd => {
            for (words, planes) in pairs {
                to_words(simd, planes, &mut words.0);
            }
        });
    }

    /// From now on each child takes one row, as a path needs it.
    pub(super) fn stop_propagating(&mut self) {
        (self.forcer, self.marks.units) = (None, Vec::new());
    }

    /// Branches by the penalties of a matrix that is otherwise its own.
    pub(crate) fn take_penalties(&mut self, matrix: &Matrix) {
        self.tables.take_penalties(matrix);
    }

    pub(crate) fn count_failures(&mut self) {
        self.marks.failures = vec![0; self.tables.columns.len()];
    }

    /// Each item with the number of nodes that it has ended since `count_failures`.
    pub(crate) fn take_failures(&mut self) -> impl Iterator<Item = (usize, u64)> {
        let failures = std::mem::take(&mut self.marks.failures);
        self.tables.columns.iter().map(|column| column.item).zip(failures)
    }

    /// Judges the last nodes of a layer and lists their children. It returns the place of the
    /// first, which is lane 0; the caller removes them, and keeps `words` words for each child.
    pub(super) fn expand(
        &mut self,
        layer: &mut Layer,
        words: usize,
        monitor: &Monitor,
    ) -> Outcome<usize> {
        loop {
            let lanes = self.judge(layer, monitor)?;
            let most =
                if lanes == 1 { usize::MAX } else { self.tables.tuning.batch_child_words / words };
            dispatch!(self.level, simd => self.branch(simd));
            if dispatch!(self.level, simd => self.children.list(simd, most)) {
                debug_assert!(self.children_are_sound(lanes));
                monitor.record(lanes as u64, 0);
                layer.is_sparse = self.children.count <= self.tables.tuning.sparse_children * lanes;
                return Ok(layer.len() - lanes);
            }
            layer.batch = lanes.div_ceil(4);
        }
    }

    #[inline(always)]
    fn branch<S: Simd>(&mut self, simd: S) {
        self.children.clear();
        let (tests, plain_entries) = (&self.tables.tests, self.verdict.plain_branch_entries);
        let by_rows =
            tests.size() + 3 * tests.slots.len() < self.tables.tuning.scan_cost * plain_entries;
        let mut entries = 0;
        if by_rows {
            self.children.branch_by_rows(simd, tests, &self.live, &self.marks.chosen);
            entries += tests.size() / 3 + tests.slots.len();
        }
        let columns =
            self.tables.columns.iter().filter(|column| !by_rows || column.counter.is_some());
        let columns = columns.map(|column| (&column.entries, &self.marks.chosen[column.chosen]));
        for (column, nodes) in columns.chain([(&self.tables.optional, &self.verdict.solved)]) {
            let nodes = nodes.load(simd);
            if any(nodes) {
                entries += column.len();
                self.children.branch(&self.tables, &self.live, column.clone(), nodes);
            }
        }
        self.children.add(self.verdict.forced.load(simd), self.tables.idle_move());
        self.work += work::branches(entries, self.children.hits());
    }

    /// Whether each child takes a row that is live in its parent, and no parent is a dead end.
    fn children_are_sound(&self, lanes: usize) -> bool {
        self.children().filter(|child| !self.verdict.forced.has(child.lane())).all(|child| {
            let row = usize::from(self.tables.move_rows[child.step()]);
            let (live, lane) = (&self.live[self.tables.tests.slots[row] as usize], child.lane());
            lane < lanes && live.has(lane) && !self.verdict.dead.has(lane)
        })
    }

    pub(super) fn children(&self) -> impl ExactSizeIterator<Item = Child> + Clone {
        self.children.found[..self.children.count].iter().map(|&child| Child(child))
    }

    /// One word of the facts of the last batch.
    pub(super) fn facts(&self, word: usize) -> &[u64; LANES] {
        &self.nodes[word].0
    }

    /// The rows that a node of the last batch has taken, if it notes them.
    pub(super) fn taken_rows(&self, lane: usize) -> impl Iterator<Item = usize> {
        let first = self.tables.layout.taken.start as usize;
        let words = self.nodes.iter().enumerate().skip(first / 64);
        let facts = words
            .flat_map(move |(word, nodes)| ones(nodes.0[lane]).map(move |bit| 64 * word + bit));
        facts.filter_map(move |fact| fact.checked_sub(first))
    }

    /// Adds the children of the last batch to a layer.
    pub(super) fn write_children(&mut self, layer: &mut Layer) {
        let children = &self.children.found[..self.children.count];
        self.work += write(&self.tables, &self.nodes, children, layer);
    }

    /// The same, but many wide children wait in `backlog`, to spare the cache.
    pub(super) fn queue_children(&mut self, layer: &mut Layer, backlog: &mut Backlog) {
        debug_assert!(backlog.children.is_empty());
        if self.children.count <= 2 * LANES
            || self.children.count * self.words() <= self.tables.tuning.cached_words
        {
            return self.write_children(layer);
        }
        backlog.parents.resize(self.words(), Words([0; LANES]));
        std::mem::swap(&mut backlog.parents, &mut self.nodes);
        backlog.children.extend_from_slice(&self.children.found[..self.children.count]);
        self.fill(layer, backlog);
    }

    /// Writes children that wait, until the layer holds a whole batch.
    pub(super) fn fill(&mut self, layer: &mut Layer, backlog: &mut Backlog) {
        let left = backlog.children.len().saturating_sub(LANES.saturating_sub(layer.len()));
        self.work += write(&self.tables, &backlog.parents, &backlog.children[left..], layer);
        backlog.children.truncate(left);
    }

    /// For each fact that only rules rows out, the slots of those rows.
    pub(super) fn barred_slots(&self) -> Lists<u32> {
        let facts = &self.tables.layout.barring;
        let pairs = self.tables.tests.pairs().filter(|(fact, _)| facts.contains(fact));
        Lists::grouped(facts.len(), pairs.map(|(fact, slot)| ((fact - facts.start) as _, slot)))
    }

    /// Sets each fact of the last batch whose rows are all dead, so that the children of nodes
    /// that differ only in such facts come out equal.
    pub(super) fn forget_history(&mut self, barred: &Lists<u32>) {
        dispatch!(self.level, simd => self.forget_with(simd, barred));
        self.store_planes(self.tables.layout.barring.start as usize / 64);
        self.work += work::batch(barred.len().div_ceil(64), barred.values().len(), 0, 0);
    }

    #[inline(always)]
    fn forget_with<S: Simd>(&mut self, simd: S, barred: &Lists<u32>) {
        let first = self.tables.layout.barring.start as usize;
        for (plane, slots) in self.planes[first..].iter_mut().zip(barred.iter()) {
            let mut live = Vector::splat(simd, 0);
            for &slot in slots {
                live |= self.live[slot as usize].load(simd);
            }
            plane.store(!live);
        }
    }
}
