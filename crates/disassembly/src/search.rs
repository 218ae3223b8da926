//! Breadth-first search for a separation of one part.
//!
//! Every move can be undone, so a state's neighbours lie in its own layer or in one beside it. When
//! the memory is full the older layers are dropped, as in Korf's frontier search, and the way through
//! them is searched for again.

use crate::blocking::{Blocking, Component};
use crate::contact::{Contacts, Reach, bit};
use crate::grid::Point;
use crate::limits::{Halt, Limits};
use crate::set::Set;
use crate::shapes::Piece;
use crate::states::{State, States};

/// So many moves are tried between two looks at whether to go on.
const MOVES_AT_ONCE: u32 = 256;

/// Both kinds reach the same states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moves {
    /// One step of pieces that block each other and no others. There are few, so a verdict is quick.
    Least,
    /// Any set over any distance, which is what a level counts.
    All,
}

pub(crate) struct Search<'a, 'b, const W: usize> {
    blocking: &'a mut Blocking<W>,
    contacts: &'a mut Contacts<'b>,
    limits: Limits<'a>,
    part: Set<W>,
    /// By piece: its place in a state, and where it lay at the start.
    origins: Vec<(usize, Point)>,
    states: States,
    /// The first states of the layer before the present one, of that, and of the next.
    layers: [usize; 3],
    present: usize,
    next: Vec<[i16; 3]>,
    tried: u32,
}

impl<'a, 'b, const W: usize> Search<'a, 'b, W> {
    pub fn new(
        blocking: &'a mut Blocking<W>,
        contacts: &'a mut Contacts<'b>,
        part: Set<W>,
        limits: Limits<'a>,
    ) -> Self {
        let mut origins = Vec::from_iter(blocking.pieces().iter().map(|piece| (0, piece.at)));
        part.iter().enumerate().for_each(|(place, piece)| origins[piece].0 = place);
        let (states, next) = (States::new(part.len(), 0), vec![[0; 3]; part.len()]);
        let (layers, present, tried) = Default::default();
        Self { blocking, contacts, limits, part, origins, states, layers, present, next, tried }
    }

    /// Whether the part has a separation in any state. If so, the graphs are left in that state.
    pub fn separates(&mut self, moves: Moves) -> Result<bool, Halt> {
        self.run(moves, |search| search.blocking.separation(search.part).is_some())
    }

    /// The same, or `None` if so many states do not settle it.
    pub fn separates_within(&mut self, most: usize) -> Result<Option<bool>, Halt> {
        let is_over = |search: &Self| search.states.len() > most;
        let ends = |own: &Self| is_over(own) || own.blocking.separation(own.part).is_some();
        match self.run(Moves::Least, ends) {
            Ok(true) if is_over(self) => Ok(None),
            Err(Halt::Memory) => Ok(None),
            other => other.map(Some),
        }
    }

    /// The states on a shortest way to a separation, with the start. The graphs are left in the last.
    pub fn shortest_way(&mut self) -> Result<Option<Vec<Box<State>>>, Halt> {
        if !self.separates(Moves::All)? {
            return Ok(None);
        }
        let mut way: Vec<Box<State>> = Vec::new();
        loop {
            let known = std::iter::successors(Some(self.present), |&n| self.states.parent(n));
            way.extend(known.map(|number| self.states.get(number).into()));
            let Some(oldest) = way.pop_if(|state| state.as_flattened().iter().any(|&by| by != 0))
            else {
                break;
            };
            self.run(Moves::All, |search| *search.states.get(search.present) == *oldest)?;
        }
        self.next.copy_from_slice(&way[0]);
        self.load();
        way.reverse();
        Ok(Some(way))
    }

    fn run(&mut self, moves: Moves, is_goal: impl Fn(&Self) -> bool) -> Result<bool, Halt> {
        self.states = States::new(self.next.len(), self.limits.memory);
        self.next.fill([0; 3]);
        self.states.insert(&self.next, 0)?;
        (self.layers, self.present) = ([0, 0, 1], 0);
        let mut components = Vec::new();
        while self.present < self.states.len() {
            if self.present == self.layers[2] {
                self.layers = [self.layers[1], self.present, self.states.len()];
            }
            self.next.copy_from_slice(self.states.get(self.present));
            self.load();
            if is_goal(self) {
                return Ok(true);
            }
            for axis in 0..self.blocking.axes() {
                components.clear();
                components.extend(self.blocking.components(axis, self.part));
                match moves {
                    _ if components.len() == 1 => {}
                    Moves::Least => self.step_each(&components, axis)?,
                    Moves::All => self.slide_unions(&components, 2 * axis)?,
                }
            }
            self.present += 1;
        }
        Ok(false)
    }

    /// Brings the graphs to the state in `next`.
    fn load(&mut self) {
        let Self { origins, next, .. } = self;
        let place = |piece: usize| {
            let (place, origin) = origins[piece];
            std::array::from_fn(|axis| origin[axis] + i32::from(next[place][axis]))
        };
        self.blocking.shift(self.part, place, self.contacts);
    }

    fn step_each(&mut self, components: &[Component<W>], axis: usize) -> Result<(), Halt> {
        // Of two, each one's step is the other's step back.
        let movers = if components.len() == 2 { &components[..1] } else { components };
        for &Component { pieces, pushed } in movers {
            for way in (0..2).filter(|&way| pushed[way] == pieces) {
                self.add(pieces, self.blocking.step(2 * axis + way))?;
            }
        }
        Ok(())
    }

    /// A slide backwards is that of the other pieces forwards, so one direction gives all.
    fn slide_unions(&mut self, components: &[Component<W>], direction: usize) -> Result<(), Halt> {
        // The pieces that move, and those that stay. What moves takes along all that it pushes, and
        // what stays holds all that would push it, so no choice is a dead end.
        let mut open = vec![(Set::EMPTY, Set::EMPTY)];
        while let Some((moving, staying)) = open.pop() {
            match components.iter().find(|own| (own.pieces & (moving | staying)).is_empty()) {
                Some(Component { pushed, .. }) => {
                    open.extend([(moving | pushed[0], staying), (moving, staying | pushed[1])]);
                }
                None if moving.is_empty() || staying.is_empty() => {}
                None => self.slide(moving, staying, direction)?,
            }
        }
        Ok(())
    }

    fn slide(&mut self, moving: Set<W>, staying: Set<W>, direction: usize) -> Result<(), Halt> {
        let step = self.blocking.step(direction);
        for distance in 1.. {
            let by = step.map(|step| step * distance);
            // A state that is no further from the start makes the rest of this slide itself.
            if self.add(moving, by)? < self.layers[2] {
                break;
            }
            let Self { blocking, contacts, .. } = self;
            let is_blocked = moving.iter().any(|piece| {
                let Piece { shape, at } = blocking.pieces()[piece];
                let moved = Piece { shape, at: std::array::from_fn(|axis| at[axis] + by[axis]) };
                (blocking.blockers(piece, direction, Reach::Ever) & staying).iter().any(|other| {
                    let contact = contacts.between(&moved, &blocking.pieces()[other]);
                    contact >> bit(direction, Reach::Step) & 1 == 1
                })
            });
            if is_blocked {
                break;
            }
        }
        Ok(())
    }

    /// The number of the state in which some pieces have moved on from the present one.
    fn add(&mut self, moving: Set<W>, by: Point) -> Result<usize, Halt> {
        self.tried = self.tried.wrapping_add(1);
        if self.tried.is_multiple_of(MOVES_AT_ONCE) && !(self.limits.go_on)() {
            return Err(Halt::Stopped);
        }
        let (moving, by) = match self.part.first().is_some_and(|first| moving.has(first)) {
            true => (self.part - moving, by.map(|by| -by)),
            false => (moving, by),
        };
        self.next.copy_from_slice(self.states.get(self.present));
        for piece in moving.iter() {
            for (offset, by) in self.next[self.origins[piece].0].iter_mut().zip(by) {
                *offset = (i32::from(*offset) + by).try_into().map_err(|_| Halt::Distance)?;
            }
        }
        if self.states.is_full() {
            self.states.forget(self.layers[0]);
        }
        self.states.insert(&self.next, self.present)
    }
}
