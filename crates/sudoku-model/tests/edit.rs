//! Clues that are typed into a text change nothing else in it.

use puzzle_model::{Explain, Look};
use sudoku_model::{Rules, Sheet, Sudoku};

fn typed(text: &str, place: usize, cell: usize, clue: &str) -> Option<String> {
    Sheet::read(text, Rules::Classic, place)?.with_clues(&[(cell, clue.to_owned())])
}

#[test]
fn only_the_cell_changes() {
    let line = format!("12{}", "0".repeat(79));
    let table = format!("# mine\nquiz,level\n{line},easy\n{line},hard\n");
    let hex = format!("0a.f5{}\n{}", ".".repeat(11), format!("{}\n", ".".repeat(16)).repeat(15));
    let wide =
        format!("12 .. 3{}\n{}", " ..".repeat(9), format!("{}\n", ".. ".repeat(12)).repeat(11));
    for (text, place, cell, clue, old, new) in [
        (&table[..], 1, 0, "", "easy\n12", "easy\n02"),
        (&table, 0, 80, "9", "0,easy", "9,easy"),
        ("1,,,\n,,2,\n,3,,\n,,,4\n", 0, 1, "2", "1,,,", "1,2,,"),
        ("1,,,\n,,2,\n,3,,\n,,,4\n", 0, 6, "", ",,2,", ",,,"),
        ("[[1,0,0,0],\n [0,0,0,0],\n [0,0,0,0],\n [0,0,0,2]]", 0, 15, "", "2", "0"),
        (&hex, 0, 2, "B", "a.f", "abf"),
        (&hex, 0, 0, "", "0a", ".a"),
        (&wide, 0, 1, "10", "12 ..", "12 10"),
        (&wide, 0, 1, "7", "12 ..", "12  7"),
    ] {
        assert_eq!(typed(text, place, cell, clue), Some(text.replacen(old, new, 1)), "{text}");
    }
}

#[test]
fn what_would_read_as_another_puzzle_is_not_written() {
    let blank = format!("{}\n", ".".repeat(16)).repeat(16);
    assert_eq!(typed(&blank, 0, 0, "1"), None);
    assert!(typed(&blank, 0, 0, "5").is_some());
    for (cell, clue) in [(0, "5"), (0, "\n"), (0, "12"), (16, "1")] {
        assert_eq!(typed("1...............", 0, cell, clue), None, "{clue}");
    }
    let marks = "12 12 34 34\n".repeat(4);
    assert!(Sheet::read(&marks, Rules::Classic, 0).is_none());
}

#[test]
fn a_large_grid_with_boxes_is_one_puzzle_however_small_its_digits() {
    let band = format!("{}\n", [". . . ."; 4].join(" | ")).repeat(4);
    let blank = [&band[..]; 4].join("--------+---------+---------+--------\n");
    let text = typed(&blank, 0, 0, "1").unwrap();
    assert_eq!(Sudoku::parse(&text, Rules::Classic).count(), 1);
}

#[test]
fn a_clash_marks_its_two_clues_and_nothing_else() {
    let mut clashes = 0;
    for (first, second) in (0..81).flat_map(|second| (0..second).map(move |first| (first, second)))
    {
        let text: String =
            (0..81).map(|at| if at == first || at == second { '7' } else { '.' }).collect();
        let puzzle = Sudoku::parse(&text, Rules::Classic).next().unwrap().unwrap();
        if let Some(obstacle) = puzzle.marked_obstacle() {
            let [marks] = &obstacle.marks[..] else { panic!("{obstacle:?}") };
            assert_eq!((marks.look, &marks.cells[..]), (Look::Ring, &[first, second][..]));
            clashes += 1;
        }
    }
    assert_eq!(clashes, 81 * 20 / 2);
}
