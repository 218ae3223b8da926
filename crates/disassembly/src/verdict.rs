//! Whether an assembly comes apart, by any moves.

use crate::blocking::Blocking;
use crate::contact::Contacts;
use crate::groups::Groups;
use crate::limits::{Halt, Limits};
use crate::search::{Moves, Search};
use crate::set::Set;
use crate::shapes::Piece;

/// Leaves the graphs of the assembly in `assembled`.
pub(crate) fn comes_apart<const W: usize>(
    assembled: &mut Blocking<W>,
    contacts: &mut Contacts<'_>,
    pieces: &[Piece],
    limits: Limits<'_>,
) -> Result<bool, Halt> {
    assembled.assemble(pieces, contacts);
    let (groups, all) = (Groups { shapes: contacts.shapes, pieces }, Set::below(pieces.len()));
    if is_locked(assembled, groups, all) {
        return Ok(false);
    }
    let (mut moved, mut open, mut stuck) = (None, vec![all], Vec::new());
    while let Some(part) = open.pop() {
        if part != all && groups.is_leaf(part) {
            continue;
        }
        let mut separation = moved.as_ref().unwrap_or(&*assembled).separation(part);
        if separation.is_none() {
            let moved = moved.get_or_insert_with(|| assembled.clone());
            if Search::new(moved, contacts, part, limits).separates(Moves::Least)? {
                separation = moved.separation(part);
            }
        }
        match separation {
            Some((leaving, _)) => open.extend([part - leaving, leaving]),
            None if part != all && groups.may_hold(part) => stuck.push(part),
            None => return Ok(false),
        }
    }
    groups.hold(&stuck, limits)
}

/// Whether some pieces hold each other rigid even without the others, and are no group. Most
/// assemblies end here.
fn is_locked<const W: usize>(blocking: &Blocking<W>, groups: Groups<'_>, all: Set<W>) -> bool {
    // Each part with the next axis to split it along, and the number of axes that have failed to.
    let mut open = vec![(all, 0, 0)];
    while let Some((part, axis, failed)) = open.pop() {
        if failed == blocking.axes() {
            if !groups.may_hold(part) {
                return true;
            }
            continue;
        }
        for own in blocking.components(axis, part).filter(|own| own.pieces.len() > 1) {
            let failed = if own.pieces == part { failed + 1 } else { 1 };
            open.push((own.pieces, (axis + 1) % blocking.axes(), failed));
        }
    }
    false
}
