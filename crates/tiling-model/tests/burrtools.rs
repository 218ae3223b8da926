//! The files of BurrTools.

#[path = "../../puzzle-model/tests/support/mod.rs"]
mod support;

use std::collections::BTreeSet;

use exact_cover::Solution;
use proptest::prelude::*;
use puzzle_model::{Batch, Puzzle};
use support::*;
use tiling_model::{Tiling, Tilings};

/// Four cubes in a row, the last two variable, for a domino and up to two single cubes.
const ROW: &str = r#"<?xml version="1.0"?>
<puzzle version="2">
 <gridType type="0"/>
 <colors><color red="0" green="0" blue="0"/><color red="9" green="9" blue="9"/></colors>
 <shapes>
  <voxel x="1" y="4" z="2" type="0">____##++</voxel>
  <voxel x="2" y="1" z="1" name="A &amp; B" type="0">##</voxel>
  <voxel x="1" y="1" z="1" type="0">#</voxel>
 </shapes>
 <problems>
  <problem state="0">
   <shapes><shape id="1" count="1"/><shape id="2" min="0" max="2"/></shapes>
   <result id="0"/>
   <bitmap/>
   <solutions><solution><assembly>0 0 0 0</assembly></solution></solutions>
  </problem>
 </problems>
</puzzle>
"#;

fn total(text: &str) -> u64 {
    let puzzle = Tiling::parse(text).unwrap();
    assert_sound(&puzzle);
    count(puzzle.problem()).to_u64().unwrap()
}

#[test]
fn variable_voxels_ranges_and_holes_are_heeded() {
    // The domino is first with 4 ways to go on, second with 2, or last with 1.
    assert_eq!(total(ROW), 7);
    let at_most = |holes| ROW.replace("state=", &format!("maxHoles=\"{holes}\" state="));
    assert_eq!([0, 1, 2].map(|holes| total(&at_most(holes))), [3, 6, 7]);
    assert_eq!(total(&at_most(0).replace(r#"min="0" max="2""#, r#"count="1""#)), 3);

    let puzzle = Tiling::parse(ROW).unwrap();
    assert!(puzzle.interlock().is_none() && puzzle.metadata().warnings.is_empty());
    let solutions = solutions(puzzle.problem(), 7);
    let names: String = solutions.iter().map(|found| json(&puzzle, found).to_string()).collect();
    assert!(names.contains("\"A & B\"") && names.contains("\"S3\""));
}

#[test]
fn colours_lie_only_where_a_pair_allows_them() {
    let coloured = ROW.replace("____##++", "____#1#2++").replace(">#<", ">#1<");
    let with =
        |pairs: &str| total(&coloured.replace("<bitmap/>", &format!("<bitmap>{pairs}</bitmap>")));
    let [first, second] = [r#"<pair piece="0" result="0"/>"#, r#"<pair piece="0" result="1"/>"#];
    assert_eq!(
        [with(""), with(first), with(second), with(&[first, second].concat())],
        [4, 6, 4, 7]
    );
}

#[test]
fn pieces_keep_their_hand() {
    let screws = |result: &str| {
        let shapes = ROW.replace(
            r#"x="1" y="4" z="2" type="0">____##++"#,
            &format!(r#"x="2" y="2" z="2">{result}"#),
        );
        total(
            &shapes
                .replace(r#"x="2" y="1" z="1""#, r#"x="2" y="2" z="2""#)
                .replace(">##<", ">###__#__<"),
        )
    };
    assert_eq!([screws("###__#__"), screws("###___#_")], [1, 0]);
}

#[test]
fn an_unfinished_problem_does_not_spoil_the_next() {
    let all = Tilings::parse(
        &ROW.replace("<problems>", "<problems><problem><result id=\"4294967295\"/></problem>"),
    )
    .unwrap();
    assert_eq!((all.puzzles(), count(all.tiling(1).unwrap().problem())), (2, 7.into()));
    assert_fault(all.tiling(0), 10, "no result");
}

#[test]
fn only_the_copies_of_one_shape_are_interchangeable() {
    let with = |pieces: &str| total(&ROW.replace(r#"min="0" max="2"/>"#, pieces));
    assert_eq!([with(r#"count="2"/>"#), with(r#"/><shape id="2"/>"#)], [3, 6]);
}

#[test]
fn faults_are_named_in_place() {
    for (from, to, line, words) in [
        ("Type type=\"0\"", "Type type=\"2\"", 7, "no cell at x 1, y 0, z 0"),
        ("count=\"1\"/>", "count=\"1\"><group group=\"1\"/></shape>", 12, "`count` is missing"),
        ("Type type=\"0\"", "Type type=\"77\"", 3, "grid of type 77"),
        ("____##++", "____##+", 6, "does not fill its box"),
        ("____##++", "____##++#", 6, "expected 8 places"),
        ("____##++", "____##+x", 6, "`x` has no meaning"),
        ("y=\"4\"", "y=\"4000000\"", 6, "too large"),
        ("y=\"4\"", "y=\"-4\"", 6, "`y` is `-4`"),
        (">##<", ">#+<", 7, "variable voxels"),
        (">#<", ">_<", 8, "no cells"),
        ("id=\"2\"", "id=\"3\"", 12, "no shape 3"),
        ("min=\"0\"", "min=\"3\"", 12, "above `max`"),
        ("</problem>", "</problme>", 16, "XML is broken"),
        ("</puzzle>\n", "", 18, "ends too soon"),
        ("problems>", "others>", 1, "no problem"),
    ] {
        for end in ["\n", "\r\n", "\r"] {
            assert_fault(Tiling::parse(&ROW.replace(from, to).replace('\n', end)), line, words);
        }
    }
    assert_fault(Tiling::parse(&format!("<?xml?>{}", "<a>".repeat(200_000))), 1, "ends too soon");
}

#[test]
fn every_grid_has_the_classes_of_burrtools() {
    for (text, classes) in [
        (include_str!("../../../fixtures/tiling/no-holes.xmpuzzle"), 3),
        (include_str!("../../../fixtures/tiling/screws-in-ranges.xmpuzzle"), 1),
        (include_str!("../../../fixtures/tiling/unused-screw.xmpuzzle"), 2),
        (include_str!("../../../fixtures/tiling/prisms.xmpuzzle"), 2),
        (include_str!("../../../fixtures/tiling/rhombic.xmpuzzle"), 2),
        (include_str!("../../../fixtures/tiling/tetra-octa.xmpuzzle"), 4),
    ] {
        let puzzle = Tiling::parse(text).unwrap();
        assert_sound(&puzzle);
        assert!(puzzle.picture(&[], None).is_some());
        assert_eq!(representatives(&puzzle).len(), classes, "{text}");
    }
}

/// A bar of 2x2x3 cubes, for single cubes, bent pieces and screws of both hands.
fn screws(ranges: &[(usize, usize)]) -> String {
    let shapes = ["#_______", "###_____", "##_#___#", "###___#_"];
    let shapes = shapes.map(|own| format!(r#"<voxel x="2" y="2" z="2">{own}</voxel>"#)).concat();
    let pieces = ranges
        .iter()
        .zip(1..)
        .map(|((a, b), id)| format!(r#"<shape id="{id}" min="{a}" max="{b}"/>"#));
    let (bar, pieces) =
        (r#"<voxel x="2" y="2" z="3">############</voxel>"#, pieces.collect::<String>());
    format!(
        r#"<puzzle><shapes>{bar}{shapes}</shapes><problems><problem><shapes>{pieces}</shapes><result id="0"/></problem></problems></puzzle>"#
    )
}

/// The least image of a solution of that under the box's motions, with the screws' names left out.
fn least_image(puzzle: &Tiling, solution: &Solution) -> Vec<Vec<[i64; 3]>> {
    let json = json(puzzle, solution);
    let image = |bits: i64| {
        let cell = |cell: &serde_json::Value| {
            let [a, b, c] = [0, 1, 2].map(|n| cell[n].as_i64().unwrap());
            let (a, b) = if bits & 8 == 0 { (a, b) } else { (b, a) };
            [a ^ (bits & 1), b ^ (bits >> 1 & 1), if bits & 4 == 0 { c } else { 2 - c }]
        };
        let piece = |own: &serde_json::Value| {
            Vec::from_iter(BTreeSet::from_iter(own["cells"].as_array().unwrap().iter().map(cell)))
        };
        Vec::from_iter(BTreeSet::from_iter(json["pieces"].as_array().unwrap().iter().map(piece)))
    };
    (0..16).map(image).min().unwrap()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_mirror_joins_just_the_solutions_whose_image_the_ranges_allow(
        ranges in prop::collection::vec((0..2usize, 0..3usize).prop_map(|(a, b)| (a, a + b)), 4)
    ) {
        let puzzle = Tiling::parse(&screws(&ranges)).unwrap();
        let all = solutions(puzzle.problem(), usize::MAX);
        let classes = BTreeSet::from_iter(all.iter().map(|own| least_image(&puzzle, own)));
        prop_assert_eq!(representatives(&puzzle).len(), classes.len());
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn mutated_input_is_handled(text in mutated(&[ROW])) {
        assert_handled(Tiling::parse(&text), &text);
    }
}
