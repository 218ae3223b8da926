//! One step of the kernel: a batch of nodes in, its solutions and children out.

use fearless_simd::{Level, Simd, SimdBase, dispatch};

use super::children::{Child, Children};
use super::choose::{Verdict, choose};
use super::layer::Layer;
use super::plane::{LANES, Plane, Vector, Words, any, to_planes, to_words};
use super::tables::Tables;
use crate::control::{self, Monitor, Outcome, Work, work};
use crate::engines::Query;
use crate::matrix::{Matrix, Rule};
use crate::util::Lists;

/// The children of a batch that have not been written yet.
#[derive(Default)]
pub(super) struct Backlog {
    parents: Vec<Words>,
    children: Vec<u64>,
}

pub(crate) struct Kernel {
    level: Level,
    pub(super) tables: Tables,
    /// The nodes of the last batch.
    nodes: Vec<Words>,
    planes: Vec<Plane>,
    /// For each slot, the nodes in which its row is live; then a plane of zeros.
    live: Vec<Plane>,
    chosen: Vec<Plane>,
    /// Slots that are dead in every node.
    pub(super) banned: Vec<u32>,
    pub(super) children: Children,
    pub(super) verdict: Verdict,
    pub(super) work: Work,
    /// The part of `work` that the monitor knows of.
    reported: Work,
}

fn level(wanted: control::Simd) -> Level {
    match wanted {
        control::Simd::Auto => Level::new(),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        control::Simd::Avx2 => Level::new().as_avx2().map_or(Level::baseline(), Level::Avx2),
        _ => Level::baseline(),
    }
}

impl Kernel {
    /// `None` if the matrix is too large.
    pub(crate) fn new(matrix: &Matrix, rule: Rule, query: &Query) -> Outcome<Option<Self>> {
        let level = level(query.settings.simd);
        Ok(Tables::new(matrix, rule, level, query)?.map(|tables| Self {
            level,
            nodes: vec![Words([0; LANES]); tables.layout.words],
            planes: vec![Plane::default(); tables.layout.words * 64],
            live: vec![Plane::default(); matrix.rows.len() + 1],
            chosen: vec![Plane::default(); tables.columns.len()],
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
        let start = self.tables.layout.start.iter().chain(std::iter::repeat(&0));
        layer.words.iter_mut().zip(start).for_each(|(words, &word)| words.push(word));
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
        for (nodes, words) in self.nodes.iter_mut().zip(&layer.words) {
            nodes.0[..lanes].copy_from_slice(&words[words.len() - lanes..]);
        }
    }

    /// Finds the verdict on the last nodes of a layer, and returns how many it took.
    pub(super) fn judge(&mut self, layer: &Layer, monitor: &Monitor) -> Outcome<usize> {
        let lanes =
            layer.len().min(layer.batch).min(monitor.allowance()?.min(LANES as u64) as usize);
        debug_assert!(layer.words.iter().all(|words| words.len() == layer.len()));
        self.load(layer, lanes);
        dispatch!(self.level, simd => self.judge_with(simd, lanes));
        self.work += work::batch(
            self.words(),
            self.tables.tests.size(),
            self.verdict.entries / if self.tables.only_tells_several() { 2 } else { 1 },
            self.verdict.columns,
        );
        monitor.spend(self.work - std::mem::replace(&mut self.reported, self.work));
        Ok(lanes)
    }

    #[inline(always)]
    fn judge_with<S: Simd>(&mut self, simd: S, lanes: usize) {
        for (words, planes) in self.nodes.iter().zip(self.planes.as_chunks_mut().0) {
            to_planes(simd, words, planes);
        }
        self.tables.tests.run(simd, &self.planes, &mut self.live);
        for &slot in &self.banned {
            self.live[slot as usize] = Plane::default();
        }
        let nodes = Plane::first(lanes).load(simd);
        let planes = (&self.planes[..], &self.live[..]);
        self.verdict = choose(simd, &self.tables, planes, nodes, &mut self.chosen);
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
            if dispatch!(self.level, simd => self.list_children(simd, most)) {
                debug_assert!(self.children_are_sound(lanes));
                monitor.record(lanes as u64, 0);
                return Ok(layer.len() - lanes);
            }
            layer.batch = lanes.div_ceil(4);
        }
    }

    #[inline(always)]
    fn list_children<S: Simd>(&mut self, simd: S, most: usize) -> bool {
        self.children.clear();
        let mut entries = 0;
        let columns = self.tables.columns.iter().map(|column| &column.entries).zip(&self.chosen);
        for (column, nodes) in columns.chain([(&self.tables.optional, &self.verdict.solved)]) {
            let nodes = nodes.load(simd);
            if any(nodes) {
                entries += column.len();
                self.children.branch(&self.tables, &self.live, column.clone(), nodes);
            }
        }
        self.work += work::branches(entries, self.children.hits());
        self.children.list(simd, most)
    }

    /// Whether each child takes a row that is live in its parent, and no parent is a dead end.
    fn children_are_sound(&self, lanes: usize) -> bool {
        self.children().all(|child| {
            let row = usize::from(self.tables.move_rows[child.step()]);
            let (live, lane) = (&self.live[self.tables.tests.slots[row] as usize], child.lane());
            lane < lanes && live.has(lane) && !self.verdict.dead.has(lane)
        })
    }

    pub(super) fn children(&self) -> impl ExactSizeIterator<Item = Child> + Clone {
        self.children.found[..self.children.count].iter().map(|&child| Child(child))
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
        let words = self.nodes.iter_mut().zip(self.planes.as_chunks_mut().0);
        for (words, planes) in words.skip(first / 64) {
            to_words(simd, planes, words);
        }
    }
}

fn write(tables: &Tables, parents: &[Words], children: &[u64], layer: &mut Layer) -> Work {
    for (word, (parents, to)) in parents.iter().zip(&mut layer.words).enumerate() {
        let effects = tables.effects(word);
        let children = children.iter().map(|&child| Child(child));
        let pairs = children.map(|child| (parents.0[child.lane()], effects[child.step()]));
        if word < tables.layout.counter_words {
            to.extend(pairs.map(|(parent, effect)| parent + effect));
        } else {
            to.extend(pairs.map(|(parent, effect)| parent | effect));
        }
    }
    work::children(children.len(), parents.len())
}
