//! The slots in their order, compiled into an index of moves for each depth.
//!
//! A node's first word has a field for the colour of each edge, from its first slot to its last. Further
//! words have a counter for each piece, whose top bit is set once it is used up. So the moves that suit
//! some colours are a set of such bits, and one AND leaves those that a node can take. Its last two
//! words hold the ones that it has not tried yet, and where their numbers are.

use cover_util::mix;
use fearless_simd::Level as SimdLevel;

use super::slots::{Role, Slots};
use crate::matrix::Matrix;

/// The numbers of words that the inner loop is compiled for.
const WIDTHS: [usize; 6] = [4, 5, 6, 8, 12, 16];
pub(super) const LONGEST_CHAIN: usize = 8;

/// Moves for the same colours, whose pieces differ and lie in one word. Others follow in a chain.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Bucket {
    pub(super) colours: u64,
    pub(super) pieces: u64,
    /// Where its 64 numbers start.
    pub(super) first: u64,
    pub(super) word: u32,
    /// The place of the next in the index, or 0.
    pub(super) next: u32,
}

impl Bucket {
    /// The moves that a node with these colours, and this word of pieces, can take.
    #[inline(always)]
    pub(super) fn open(&self, colours: u64, used: u64) -> u64 {
        self.pieces & !used & u64::from(self.colours == colours).wrapping_neg()
    }
}

/// Finds the first bucket for a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Hash {
    /// The fields of the edges that are fixed before the slot.
    pub(super) mask: u64,
    factor: u64,
    shift: u32,
}

impl Hash {
    /// The best of a few, for these distinct colours.
    fn new(mask: u64, colours: &[u64]) -> Self {
        let shift = 64 - (6 * colours.len().max(1)).next_power_of_two().ilog2();
        let hashes = (1..=6).map(|seed| Self { mask, factor: mix(seed) | 1, shift });
        let collisions = |hash: &Self| {
            let mut is_taken = vec![false; hash.places()];
            let collides = |own: &&u64| std::mem::replace(&mut is_taken[hash.place(**own)], true);
            colours.iter().filter(collides).count()
        };
        hashes.min_by_key(collisions).unwrap_or_default()
    }

    fn places(self) -> usize {
        1 << (64 - self.shift)
    }

    #[inline(always)]
    pub(super) fn place(self, colours: u64) -> usize {
        (colours.wrapping_mul(self.factor) >> self.shift) as usize
    }
}

pub(super) struct Level {
    pub(super) hash: Hash,
    /// The first bucket of each chain is for this word.
    pub(super) word: usize,
    pub(super) index: Vec<Bucket>,
    /// For each bit of each bucket, its move.
    pub(super) numbers: Vec<u16>,
    /// For each move, what it adds to a node.
    pub(super) added: Vec<u64>,
    /// In order of their colours.
    moves: Vec<Move>,
    /// If nodes name their rows: which of the moves for its colours a node took.
    choice: Field,
}

#[derive(Clone, Copy)]
struct Move {
    /// Those that it needs, and what it adds to the first word.
    colours: u64,
    change: u64,
    piece: Option<Field>,
    row: u32,
}

pub(super) struct Levels {
    pub(super) words: usize,
    pub(super) simd: SimdLevel,
    /// The last has no slot, and one move for every node.
    pub(super) levels: Vec<Level>,
    pub(super) root: Vec<u64>,
    /// With `lift` added, a solution has all the `needed` bits: the lower bounds.
    lift: Vec<u64>,
    needed: Vec<u64>,
}

#[derive(Clone, Copy, Default)]
struct Field {
    word: usize,
    shift: u32,
    bits: u32,
}

impl Field {
    fn mask(self) -> u64 {
        ((1 << self.bits) - 1) << self.shift
    }

    fn top(self) -> u32 {
        self.shift + self.bits - 1
    }
}

impl Levels {
    /// `None` if a node would be too long, a row has several pieces, or too many are alike.
    pub(super) fn new(
        matrix: &Matrix,
        slots: &Slots,
        order: &[usize],
        names_rows: bool,
        simd: SimdLevel,
    ) -> Option<Self> {
        let mut compiler = Compiler::new(matrix, slots)?;
        let mut levels = Vec::new();
        for &slot in order {
            let (mask, moves) = compiler.moves(slot)?;
            let alike = moves.chunk_by(|a, b| a.colours == b.colours).map(|own| own.len() - 1);
            let choice = compiler.take(alike.max().filter(|_| names_rows).unwrap_or(0), 1)?;
            levels.push(compiler.level(mask, moves, choice)?);
        }
        // No edge is left in the first word, so its lowest bit can stand for a piece.
        let piece = Some(Field { bits: 1, ..Field::default() });
        let end = Move { colours: 0, change: 0, piece, row: 0 };
        levels.push(compiler.level(0, vec![end], Field::default())?);
        let last = compiler.taken.iter().rposition(|&used| used != 0).unwrap_or(0);
        let words = WIDTHS.into_iter().find(|&width| width > last + 2)?;
        levels.iter_mut().for_each(|level| level.write_added(words));
        let [mut root, mut lift, mut needed] = [(); 3].map(|()| vec![0; words]);
        for item in (0..matrix.items).filter(|&item| slots.roles[item].0 == Role::Piece) {
            let (field, (least, most)) = (compiler.fields[item], matrix.bounds(item));
            root[field.word] |= (1 << field.top()) - (u64::from(most) << field.shift);
            if least > 0 {
                lift[field.word] |= u64::from(most.checked_sub(least)?) << field.shift;
                needed[field.word] |= 1 << field.top();
            }
        }
        Some(Self { words, simd, levels, root, lift, needed })
    }

    /// For a node that has filled every slot.
    pub(super) fn is_solution(&self, node: &[u64]) -> bool {
        let mut bounds = node.iter().zip(&self.lift).zip(&self.needed);
        bounds.all(|((own, lift), needed)| !own.wrapping_add(*lift) & needed == 0)
    }

    /// The rows of such a node, if it names them.
    pub(super) fn rows(&self, leaf: &[u64]) -> impl Iterator<Item = u32> {
        let mut edges = 0_u64;
        self.levels[..self.levels.len() - 1].iter().map(
            move |Level { hash, moves, choice, .. }| {
                let first = moves.partition_point(|own| own.colours < edges & hash.mask);
                let own =
                    moves[first + ((leaf[choice.word] & choice.mask()) >> choice.shift) as usize];
                edges = edges.wrapping_add(own.change);
                own.row
            },
        )
    }
}

impl Level {
    fn write_added(&mut self, words: usize) {
        self.added = vec![0; words * self.moves.len()];
        let alike = self.moves.chunk_by(|a, b| a.colours == b.colours);
        let moves = alike.flat_map(|alike| alike.iter().zip(0..));
        for (added, (own, choice)) in self.added.chunks_exact_mut(words).zip(moves) {
            added[0] = own.change;
            added[self.choice.word] |= choice << self.choice.shift & self.choice.mask();
            own.piece.iter().for_each(|piece| added[piece.word] |= 1 << piece.shift);
        }
    }
}

struct Compiler<'a> {
    matrix: &'a Matrix,
    slots: &'a Slots,
    /// By colour, from 1 for each edge. A use without a colour leaves 0, which no row matches.
    codes: Vec<u64>,
    /// By item: its colours, its field, and how many of its slots are compiled.
    colours: Vec<usize>,
    fields: Vec<Field>,
    passed: Vec<u32>,
    /// The bits of a node that are in use.
    taken: [u64; 14],
    /// A bit that is never set, for the rows that have no piece.
    spare: Option<Field>,
}

impl<'a> Compiler<'a> {
    fn new(matrix: &'a Matrix, slots: &'a Slots) -> Option<Self> {
        let (mut colours, mut codes) = (vec![0; matrix.items], vec![0]);
        for &item in &matrix.colour_items()[1..] {
            colours[item as usize] += 1;
            codes.push(colours[item as usize] as u64);
        }
        let (fields, passed) = (vec![Field::default(); matrix.items], vec![0; matrix.items]);
        let (taken, spare) = Default::default();
        let mut compiler = Self { matrix, slots, codes, colours, fields, passed, taken, spare };
        // The pieces of one slot come together, so that few slots have theirs in two words.
        let mut longest = Vec::from_iter(slots.rows.iter());
        longest.sort_by_key(|rows| std::cmp::Reverse(rows.len()));
        for cell in longest.into_iter().flatten().flat_map(|&row| &matrix.rows[row as usize]) {
            let item = cell.item as usize;
            if slots.roles[item].0 == Role::Piece && compiler.fields[item].bits == 0 {
                let top = (matrix.bounds(item).1 as usize).checked_next_power_of_two()?;
                compiler.fields[item] = compiler.take(top, 1)?;
            }
        }
        Some(compiler)
    }

    /// Takes the first room for values up to `most`, from a word on.
    fn take(&mut self, most: usize, first: usize) -> Option<Field> {
        let bits = usize::BITS - most.leading_zeros();
        let room = |used: u64| (0..bits).fold(u64::MAX, |room, bit| room & !used >> bit);
        let word = (first..self.taken.len()).find(|&word| room(self.taken[word]) != 0)?;
        let field = Field { word, shift: room(self.taken[word]).trailing_zeros(), bits };
        self.taken[word] |= field.mask();
        Some(field)
    }

    /// The fields that are fixed before a slot, and its rows that can suit a node.
    fn moves(&mut self, slot: usize) -> Option<(u64, Vec<Move>)> {
        let (Slots { edges, roles, rows, .. }, mut mask) = (self.slots, 0);
        let edges = edges[slot].iter().map(|&edge| edge as usize);
        for edge in edges.clone() {
            mask |= self.fields[edge].mask();
            self.passed[edge] += 1;
            if self.passed[edge] == roles[edge].1 {
                self.taken[0] &= !self.fields[edge].mask();
            }
        }
        for edge in edges {
            if self.passed[edge] == 1 {
                self.fields[edge] = self.take(self.colours[edge], 0).filter(|own| own.word == 0)?;
            }
        }
        let mut moves = Vec::with_capacity(rows[slot].len());
        'rows: for &row in &rows[slot] {
            let mut own = Move { colours: 0, change: 0, piece: None, row };
            for cell in &self.matrix.rows[row as usize] {
                let (item, field) = (cell.item as usize, self.fields[cell.item as usize]);
                let code = self.codes[cell.colour as usize] << field.shift;
                match (roles[item], self.passed[item]) {
                    ((Role::Settled, _), _) => {}
                    ((Role::Piece, _), _) if own.piece.is_some() => return None,
                    ((Role::Piece, _), _) => own.piece = Some(field),
                    ((Role::Edge, _), 1) => own.change = own.change.wrapping_add(code),
                    ((Role::Edge, _), _) if code == 0 => continue 'rows,
                    ((Role::Edge, slots), passed) => {
                        own.colours |= code;
                        own.change =
                            own.change.wrapping_sub(if passed == slots { code } else { 0 });
                    }
                }
            }
            moves.push(own);
        }
        moves.sort_by_key(|own| own.colours);
        Some((mask, moves))
    }

    fn level(&mut self, mask: u64, moves: Vec<Move>, choice: Field) -> Option<Level> {
        let mut colours = Vec::from_iter(moves.iter().map(|own| own.colours));
        colours.dedup();
        let hash = Hash::new(mask, &colours);
        let mut words = [0; 14];
        moves.iter().flat_map(|own| own.piece).for_each(|piece| words[piece.word] += 1);
        let word = (0..words.len()).max_by_key(|&word| words[word])?;
        let word = if words[word] == 0 { 1 } else { word };
        let (mut index, mut numbers) = (vec![Bucket::default(); hash.places()], Vec::new());
        for (number, own) in moves.iter().enumerate() {
            if own.piece.is_none() && self.spare.is_none() {
                self.spare = Some(self.take(1, 1)?);
            }
            let (piece, mut place) = (own.piece.or(self.spare)?, hash.place(own.colours));
            for length in 1.. {
                let (end, bucket) = (index.len(), &mut index[place]);
                let may_hold = length > 1 || piece.word == word;
                if bucket.pieces == 0 && may_hold {
                    (bucket.colours, bucket.word) = (own.colours, piece.word as u32);
                    bucket.first = numbers.len() as u64;
                    numbers.resize(numbers.len() + 64, 0);
                }
                let is_own = (bucket.colours, bucket.word) == (own.colours, piece.word as u32);
                if is_own && may_hold && bucket.pieces >> piece.top() & 1 == 0 {
                    bucket.pieces |= 1 << piece.top();
                    numbers[bucket.first as usize + piece.top() as usize] =
                        number.try_into().ok()?;
                    break;
                } else if length == LONGEST_CHAIN {
                    return None;
                }
                place = if bucket.next == 0 { end } else { bucket.next as usize };
                bucket.next = place as u32;
                index.resize(end.max(place + 1), Bucket::default());
            }
        }
        Some(Level { hash, word, index, numbers, added: Vec::new(), moves, choice })
    }
}
