//! Damages a file as editors, transfers and slips of the hand do, and a little worse.

use fastrand::Rng;

/// What means something to one reader or another, and what is hard to count or to decode.
const SNIPPETS: &[&str] = &[
    "",
    "0",
    "1",
    "9",
    "-1",
    "4294967296",
    "18446744073709551616",
    "1e308",
    "0.0000000000000000001",
    " ",
    "\t",
    "\n",
    "\r",
    "\r\n",
    "\n\n",
    ",",
    ";",
    ":",
    "|",
    "//",
    "#",
    "+",
    ".",
    "...",
    "=",
    "x",
    "\"",
    "'",
    "\"\"\"",
    "[",
    "]",
    "[[",
    "]]",
    "(",
    ")",
    "{",
    "}",
    "<",
    "/>",
    "&#0;",
    "é",
    "字",
    "😀",
    "İ",
    "\u{feff}",
    "\u{a0}",
    "\u{85}",
    "\u{2028}",
    "\x1b",
    "cost",
    "any",
    "[Puzzle]\n",
];

/// A few changes to `sample`, some of them with bytes of `other`.
pub fn mutated(sample: &[u8], other: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..1 << random.u32(..3) {
        let (place, source) = (stretch(&bytes, random), stretch(other, random));
        let new = match random.u32(..8) {
            0 => vec![random.u8(..)],
            1 => other[source].to_vec(),
            2 => bytes[place.clone()].repeat(random.usize(2..5)),
            3 => bytes[stretch(&bytes, random)].to_vec(),
            4 => {
                bytes.truncate(place.end);
                continue;
            }
            _ => SNIPPETS[random.usize(..SNIPPETS.len())].into(),
        };
        bytes.splice(place, new);
    }
    bytes
}

/// Mostly short, and often near the start, where headers are.
fn stretch(bytes: &[u8], random: &mut Rng) -> std::ops::Range<usize> {
    let reach = if random.bool() { bytes.len() } else { bytes.len().min(100) };
    let (start, longest) = (random.usize(..=reach), [0, 1, 1, 4, 90][random.usize(..5)]);
    start..bytes.len().min(start + random.usize(..=longest))
}
