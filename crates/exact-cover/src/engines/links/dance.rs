//! The `dlx` crate's nodes and moves, with one addition: a bit set of what is still present.
//!
//! Items are numbered from 1 here, as `dlx` has them; node 0 heads the list of open items.

use dlx::c::{self, DanceC};
use dlx::m::{self, DanceM, SolveM};
use dlx::{Dance, Int, Items, Opts, Solve, Uint, x};

use super::loads::Loads;
use crate::control::{Monitor, Outcome};
use crate::matrix::Matrix;
use crate::model::Problem;

// Another crate may turn on `dlx`'s 32-bit feature; every node number must fit even then.
const _: () = assert!(
    Problem::MAX_ITEMS + Problem::MAX_OPTIONS + Problem::MAX_ENTRIES + 2 < i32::MAX as usize
);

pub(super) struct Links {
    items: m::INodes,
    nodes: c::ONodes,
    first_tweaks: Vec<Uint>,
    updates: isize,
    /// The row of each node.
    pub(super) rows: Vec<u32>,
    pub(super) row_count: usize,
    /// A bit for each live row, then one for each open primary item.
    pub(super) present: Vec<u64>,
    /// Where it is kept, the rows hidden since it was last emptied.
    pub(super) hidden: Option<Vec<u32>>,
    /// While it is set, every branch seems to have run out of children.
    pub(super) is_leaving: bool,
    /// If the matrix has weights.
    pub(super) loads: Option<Box<Loads>>,
}

impl Links {
    /// The matrix must have a primary item.
    pub(super) fn new(matrix: &Matrix, monitor: &Monitor) -> Outcome<Self> {
        let bounds = matrix.primaries.iter().map(|item| match item.is_weighted {
            true => (0, Int(matrix.rows.len() + 1)),
            false => (Int(item.least), Int(item.most)),
        });
        let items = m::INodes::new(bounds, Uint(matrix.items - matrix.primaries.len()));
        let row_count = matrix.rows.len();
        let mut links = Self {
            items,
            nodes: c::ONodes::default(),
            first_tweaks: Vec::new(),
            updates: 0,
            rows: Vec::with_capacity(matrix.items + 2 + row_count + matrix.entries()),
            row_count,
            present: vec![u64::MAX; (row_count + matrix.primaries.len()).div_ceil(64)],
            hidden: None,
            is_leaving: false,
            loads: matrix.is_weighted().then(|| Loads::new(matrix).into()),
        };
        // `ONodes::new` would want a vector for each row, and could not be interrupted.
        for head in 0..=Uint(matrix.items) {
            monitor.step(head as usize)?;
            links.append(0, 0);
            (*links.ulink(head), *links.dlink(head)) = (head, head);
        }
        let mut spacer = links.append(0, 0);
        for (row, cells) in (0..).zip(matrix.rows.iter()) {
            monitor.step(row as usize)?;
            for cell in cells {
                let (node, item) = (links.append(row, cell.colour), Uint(cell.item) + 1);
                let last = std::mem::replace(links.ulink(item), node);
                (*links.ulink(node), *links.dlink(node)) = (last, item);
                *links.dlink(last) = node;
                *links.top(node) = Int(item);
                *links.len(item) += 1;
            }
            *links.dlink(spacer) = spacer + Uint(cells.len());
            let first = spacer + 1;
            spacer = links.append(row, 0);
            *links.ulink(spacer) = first;
        }
        Ok(links)
    }

    fn append(&mut self, row: u32, colour: u32) -> Uint {
        let node = Uint(self.rows.len());
        self.rows.push(row);
        self.nodes.set_data(node, (0, Int(colour)));
        node
    }

    #[inline]
    fn flip(&mut self, bit: usize) {
        self.present[bit / 64] ^= 1 << (bit % 64);
    }

    #[inline]
    pub(super) fn item_bit(&self, item: Uint) -> usize {
        self.row_count + item as usize - 1
    }

    /// Notes that an item was opened or closed.
    #[inline]
    pub(super) fn flip_item(&mut self, item: Uint) {
        if item <= self.items.primary() {
            self.flip(self.item_bit(item));
        }
    }
}

impl Dance for Links {
    type I = m::INodes;
    type O = c::ONodes;

    #[inline]
    fn items(&mut self) -> &mut m::INodes {
        &mut self.items
    }

    #[inline]
    fn opts(&mut self) -> &mut c::ONodes {
        &mut self.nodes
    }

    #[inline]
    fn updates(&mut self) -> &mut isize {
        &mut self.updates
    }

    fn cover(&mut self, item: Uint) {
        self.flip_item(item);
        x::cover(item, self);
    }

    fn uncover(&mut self, item: Uint) {
        self.flip_item(item);
        x::uncover(item, self);
    }

    fn commit(&mut self, node: Uint, item: Uint) {
        c::commit(node, item, self);
    }

    fn uncommit(&mut self, node: Uint, item: Uint) {
        c::uncommit(node, item, self);
    }

    #[inline]
    fn hide(&mut self, node: Uint) {
        let row = self.rows[node as usize];
        self.flip(row as usize);
        if let Some(hidden) = &mut self.hidden {
            hidden.push(row);
        }
        if let Some(loads) = &mut self.loads {
            loads.supply(row, -1);
        }
        self.updates += 1;
        c::hide(node, self);
    }

    #[inline]
    fn unhide(&mut self, node: Uint) {
        let row = self.rows[node as usize];
        self.flip(row as usize);
        if let Some(loads) = &mut self.loads {
            loads.supply(row, 1);
        }
        c::unhide(node, self);
    }

    fn branch_degree(&mut self, item: Uint) -> Int {
        m::branch_degree(item, self)
    }
}

impl DanceC for Links {
    fn purify(&mut self, node: Uint) {
        c::purify(node, self);
    }

    fn unpurify(&mut self, node: Uint) {
        c::unpurify(node, self);
    }
}

impl DanceM for Links {
    fn tweak(&mut self, node: Uint, item: Uint) {
        m::tweak(node, item, self);
    }

    fn untweak(&mut self, level: Uint, unblock: bool) {
        m::untweak(level, unblock, self);
    }

    fn ft(&mut self) -> &mut Vec<Uint> {
        &mut self.first_tweaks
    }
}

impl Solve for Links {
    fn enter_level(&mut self, _: Uint, level: Uint, _: Uint) {
        self.first_tweaks.resize(level as usize + 1, 0);
    }

    fn prepare_to_branch(&mut self, item: Uint, level: Uint, node: Uint) {
        m::prepare_to_branch(self, item, level, node);
    }

    fn try_item(&mut self, item: Uint, level: Uint, node: Uint) -> bool {
        !self.is_leaving && m::try_item(self, item, level, node)
    }

    fn try_again(&mut self, item: Uint, level: Uint, node: &mut Uint) -> bool {
        m::try_again(self, item, level, node)
    }

    fn restore_item(&mut self, item: Uint, level: Uint, node: Uint) {
        m::restore_item(self, item, level, node);
    }
}

impl SolveM for Links {}
