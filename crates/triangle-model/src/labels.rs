//! What edges show, and which of them may touch.

use std::collections::HashMap;

use puzzle_model::Rgb;

/// Labels that name a colour are shown in it.
const NAMED: [(&str, u32); 12] = [
    ("red", 0xf0736a),
    ("blue", 0x6fa8ee),
    ("yellow", 0xfadf5a),
    ("green", 0x74c67e),
    ("purple", 0xb48fe6),
    ("orange", 0xfba550),
    ("pink", 0xf7b1d4),
    ("brown", 0xbf9670),
    ("white", 0xffffff),
    ("black", 0x7a848a),
    ("grey", 0xc0c6ca),
    ("gray", 0xc0c6ca),
];

/// A number for each distinct label. Where opposites meet, a tail is even and its head is next.
pub(crate) type Label = usize;

#[derive(Clone, Debug)]
pub(crate) struct Labels {
    /// Whether a head meets its tail, rather than a label its like.
    pub(crate) opposite: bool,
    names: Vec<String>,
    /// Tails only, where opposites meet.
    numbers: HashMap<String, Label>,
}

impl Labels {
    pub(crate) fn new(opposite: bool) -> Self {
        Self { opposite, names: Vec::new(), numbers: HashMap::new() }
    }

    pub(crate) fn find(&self, name: &str) -> Option<Label> {
        match self.numbers.get(name) {
            None if self.opposite => self.numbers.get(&name.to_lowercase()).map(|tail| tail + 1),
            found => found.copied(),
        }
    }

    /// `None` if opposites meet, and the name has no letter to be a capital or a small one.
    pub(crate) fn add(&mut self, name: &str) -> Option<Label> {
        if self.find(name).is_none() {
            let spellings = match self.opposite {
                true => vec![name.to_lowercase(), name.to_uppercase()],
                false => vec![name.to_owned()],
            };
            if spellings.get(1) == spellings.first() {
                return None;
            }
            self.numbers.insert(spellings[0].clone(), self.names.len());
            self.names.extend(spellings);
        }
        let label = self.find(name)?;
        name.clone_into(&mut self.names[label]);
        Some(label)
    }

    /// The name of each label.
    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    /// The label that this one must meet.
    pub(crate) fn mate(&self, label: Label) -> Label {
        label ^ usize::from(self.opposite)
    }

    pub(crate) fn is_head(&self, label: Label) -> bool {
        self.mate(label) < label
    }

    /// The colour that a label shares with its mate, in pictures and on terminals.
    pub(crate) fn colour(&self, label: Label) -> Rgb {
        let name = &self.names[label];
        match NAMED.iter().find(|(colour, _)| colour.eq_ignore_ascii_case(name)) {
            Some(&(_, rgb)) => Rgb::new(rgb),
            None => Rgb::nth(label >> usize::from(self.opposite)),
        }
    }
}
