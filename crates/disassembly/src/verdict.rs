//! Whether an assembly comes apart, by any moves.

use crate::blocking::Blocking;
use crate::contact::Contacts;
use crate::groups::Groups;
use crate::limits::{Halt, Limits};
use crate::search::{Moves, Search};
use crate::set::Set;
use crate::shapes::Piece;

/// A search of more states is worth a look for a smaller cause.
const SHORT: usize = 1 << 14;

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
            let separates =
                match Search::new(moved, contacts, part, limits).separates_within(SHORT)? {
                    Some(separates) => separates,
                    None if has_stuck_pair(assembled, contacts, groups, part, limits)? => {
                        return Ok(false);
                    }
                    None => Search::new(moved, contacts, part, limits).separates(Moves::Least)?,
                };
            separation = separates.then(|| moved.separation(part)).flatten();
        }
        match separation {
            Some((leaving, _)) => open.extend([part - leaving, leaving]),
            None if part != all && groups.may_hold(part) => stuck.push(part),
            None => return Ok(false),
        }
    }
    groups.hold(&stuck, limits)
}

/// Whether two pieces do not come apart even by themselves, as one that is too large for the opening
/// of a box. The states of all loose pieces together would be the product of their own.
fn has_stuck_pair<const W: usize>(
    assembled: &Blocking<W>,
    contacts: &mut Contacts<'_>,
    groups: Groups<'_>,
    part: Set<W>,
    limits: Limits<'_>,
) -> Result<bool, Halt> {
    let pairs = part
        .iter()
        .flat_map(|a| (part & Set::below(a)).iter().map(move |b| Set::of(a) | Set::of(b)));
    for pair in pairs.filter(|&pair| assembled.separation(pair).is_none() && !groups.may_hold(pair))
    {
        let mut moved = assembled.clone();
        if Search::new(&mut moved, contacts, pair, limits).separates_within(SHORT)? == Some(false) {
            return Ok(true);
        }
    }
    Ok(false)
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
