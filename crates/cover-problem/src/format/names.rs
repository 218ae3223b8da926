//! Gives every item or colour a name of its own that the text can hold.

use std::borrow::Cow;

use foldhash::HashSet;

/// Keeps each wanted name that `fits` and has not come before, and makes up the others from
/// `initial` and a number. A leading `#` survives, because branching hints go by it.
pub(super) fn distinct_names<'a>(
    wanted: &[Option<&'a str>],
    initial: char,
    fits: impl Fn(usize, &str) -> bool,
) -> Vec<Cow<'a, str>> {
    let mut taken = HashSet::default();
    let kept: Vec<_> = (wanted.iter().enumerate())
        .map(|(index, name)| name.filter(|&name| fits(index, name) && taken.insert(name)))
        .collect();
    let mut number = 0;
    let mut make_up = |index: usize| {
        let is_sharp = wanted[index].is_some_and(|name| name.starts_with('#'));
        number = index.max(number);
        loop {
            let name = format!("{}{number}", if is_sharp { '#' } else { initial });
            number += 1;
            if !taken.contains(name.as_str()) {
                return Cow::Owned(name);
            }
        }
    };
    let named = kept.into_iter().enumerate();
    named.map(|(index, name)| name.map_or_else(|| make_up(index), Cow::Borrowed)).collect()
}
