//! Dominosa: game IDs, bare grids, outlines and large generated grids.

#[path = "../../puzzle-model/tests/support/mod.rs"]
mod support;

use exact_cover::CancelToken;
use proptest::prelude::*;
use puzzle_model::{Explain, ParseError, Puzzle};
use support::*;
use tiling_model::Dominosa;

const ID: &str = "2:001122102021\n";
const WIDE: &str = "0 0 1 1\n2 2 1 0\n2 0 2 1\n";
const TALL: &str = "0 2 2\n0 2 0\n1 1 2\n1 0 1\n";
const OUTLINE: &str = "\
┌───────┬───────┐
│ 0   0 │ 1   1 │
├───────┼───┬───┤
│ 2   2 │ 1 │ 0 │
├───────┤   │   │
│ 2   0 │ 2 │ 1 │
└───────┴───┴───┘
";

fn grids(text: &str) -> Result<Vec<Dominosa>, ParseError> {
    Dominosa::parse(text).collect()
}

fn grid(text: &str) -> Dominosa {
    grids(text).unwrap().remove(0)
}

#[test]
fn every_spelling_is_the_same_grid() {
    let typed = [",", ";", ", ", ""].map(|separator| WIDE.replace(' ', separator));
    let others =
        [WIDE.replace('\n', "\n\n"), WIDE.replace('\n', ",\n,,,\n"), ID.replace("2:0", "2db:[0]")];
    for text in saved_forms(ID).into_iter().chain(saved_forms(WIDE)).chain(typed).chain(others) {
        let read = grids(&text).unwrap();
        assert!(read.len() == 1 && read[0].problem() == grid(ID).problem(), "{text}");
    }
}

#[test]
fn a_game_id_with_a_caption_is_not_skipped_as_a_title() {
    for caption in ["Game ID: ", "https://example.org/dominosa.html#", "Saved at 12:30\n"] {
        assert_eq!(grids(&format!("{caption}{ID}{WIDE}")).unwrap().len(), 2, "{caption}");
    }
}

#[test]
fn every_game_id_on_a_line_is_read() {
    let (first, second) = (ID.trim(), "1:001011");
    let address = "https://example.org/dominosa.html#";
    for line in [
        format!("{first} {second}"),
        format!("\"{first}\",\"{second}\""),
        format!("Easy: {first}; at 12:30 2024 05 no. 2 {second}"),
        format!("{address}{first}\t{address}{second}"),
        format!("2:0011 2210 2021 {second}"),
    ] {
        let read = grids(&format!("{line}\n{WIDE}")).unwrap();
        let alone = [first, second, WIDE].map(grid);
        assert!(read.iter().map(Puzzle::problem).eq(alone.iter().map(Puzzle::problem)), "{line}");
    }
    assert_fault(grids(&format!("2:00112210202 {second}")), 1, "has 11 numbers");
    assert_fault(grids(&format!("{first} 1:00101")), 1, "has 5 numbers");
}

#[test]
fn a_web_address_may_escape_its_game_id() {
    let bare = Dominosa::generate(10, 1, &CancelToken::new()).unwrap();
    let digits = |ten: &str| -> String {
        bare.split_whitespace().map(|number| if number == "10" { ten } else { number }).collect()
    };
    for (head, ten) in [("#10:", "%5B10%5D"), ("%2310%3a", "%5b10%5d"), ("#10:", "[10]")] {
        let read =
            grids(&format!("https://example.org/d.html{head}{}\n{ID}", digits(ten))).unwrap();
        assert!(read.len() == 2 && read[0].problem() == grid(&bare).problem(), "{head}");
    }
}

#[test]
fn a_random_seed_is_refused_with_what_to_copy_instead() {
    let address = "https://example.org/dominosa.html#9db%23801628305305591";
    for seed in ["3#123456", "6dh#word", "Seed: 3#123456", address] {
        assert_fault(grids(seed), 1, "descriptive ID");
        assert_fault(grids(&format!("{ID}{seed}")), 2, "descriptive ID");
    }
    assert!(
        grid(&format!("{address}\n{WIDE}")).metadata().warnings[0].cause().contains("random seed")
    );
    assert!(grid(&format!("Week 3 #12\n{WIDE}")).metadata().warnings[0].cause().contains("title"));
}

#[test]
fn grids_follow_one_another_either_way_up() {
    let tall_with_the_highest_last = "0 0 1\n0 1 1\n2 2 0\n1 2 2\n";
    let all = [
        WIDE,
        TALL,
        TALL,
        ID,
        tall_with_the_highest_last,
        "0 0 1\n0 1 1\n",
        "0 0 1\n0 1 1\n",
        WIDE,
    ];
    for text in [all.concat(), all.join("\n"), all.concat().replace('\n', "\n\n")] {
        let read = grids(&text).unwrap();
        let alone = all.map(grid);
        assert!(read.iter().map(Puzzle::problem).eq(alone.iter().map(Puzzle::problem)), "{text}");
    }
}

#[test]
fn faults_are_named_in_place() {
    for (text, line, words) in [
        ("", 1, "empty"),
        ("2:0011", 1, "has 4 numbers; expected 12"),
        ("2:0011221020211", 1, "has 13 numbers"),
        ("2:00112210202[1", 1, "bracket"),
        ("9999:0", 1, "at most 998"),
        ("2:001122102031", 1, "expected 0 to 2"),
        ("0 0 1 1\n2 2 1\n2 0 2 1", 2, "row 2 has 3 numbers"),
        ("0 0 1 1\n2 2 1 0", 2, "ends after 2 rows"),
        ("0 0 1 1\n2 2 ? 0\n2 0 2 1", 2, "`?`"),
    ] {
        assert_fault(grids(text), line, words);
    }
    assert!(grid("2:001122102022").obstacle().unwrap().contains("shows 2 on 5 cells"));
}

#[test]
fn answers_are_outlines_or_halves() {
    let puzzle = grid(ID);
    assert_sound(&puzzle);
    assert_eq!(check(&puzzle, OUTLINE).unwrap(), check(&puzzle, "[][]\n[]nn\n[]uu").unwrap());
    assert_fault(check(&puzzle, &OUTLINE.replace("2   2", "2   1")), 4, "expected `2`");
    assert_fault(check(&puzzle, &OUTLINE.replace("┤   │", "┼───┤")), 5, "does not belong");
    assert_fault(check(&puzzle, "nn[]\nuunn\n[]uu"), 1, "0-2 at row 1, column 2 is also");
}

#[test]
fn a_batch_takes_one_solution_or_more_for_each_grid() {
    let (wide, tall) = (grid(WIDE), grid(TALL));
    let (one, other) = (first_text(&wide), first_text(&tall));
    assert_eq!(judge(&[&wide, &tall], &format!("{one}\n{one}\n{other}")), Ok(()));
    assert_fault(judge(&[&wide, &tall], &format!("{one}\nno solution")), 9, "has one");
    assert_fault(judge(&[&wide], &format!("ambiguous\n{one}\n{one}")), 10, "repeats");
}

#[test]
fn large_generated_grids_have_one_solution() {
    for size in [15, 40] {
        let text = Dominosa::generate(size, 1, &CancelToken::new()).unwrap();
        assert_eq!(text.lines().count(), size + 1);
        let puzzle = grid(&text);
        assert_sound(&puzzle);
        assert_eq!(judge(&[&puzzle], &format!("unique\n{}", first_text(&puzzle))), Ok(()));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn mutated_input_is_handled(text in mutated(&[ID, WIDE, TALL])) {
        Dominosa::parse(&text).for_each(|grid| assert_handled(grid, &text));
    }

    #[test]
    fn a_spoiled_outline_is_refused_unless_only_its_spacing_changed(answer in mutated(&[OUTLINE])) {
        let bare = |text: &str| text.replace('*', "").split_whitespace().collect::<String>();
        match judge(&[&grid(ID)], &answer) {
            Ok(()) => prop_assert_eq!(bare(&answer), bare(OUTLINE)),
            Err(error) => assert_placed(&error, &answer),
        }
    }
}
