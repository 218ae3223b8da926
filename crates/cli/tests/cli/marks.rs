//! The picture of a reason marks the cells that its sentence speaks of.

use crate::scratch::Scratch;

#[test]
fn a_reason_marks_what_it_says_and_has_a_legend() {
    let scratch = Scratch::new();
    let full = "########\\n".repeat(6);
    let with_dominoes =
        |board| format!("board = \"{board}\"\n[[piece]]\nshape = '##'\ncount = 'any'");
    let chessboard = with_dominoes(format!(".#######\\n{full}#######."));
    for (family, text, marks, words) in [
        (
            "sudoku",
            format!("5...5{}", ".".repeat(76)),
            2,
            &["at r1c1 and r1c5", "the two clues"][..],
        ),
        (
            "tiling",
            chessboard,
            62,
            &["30 black and 32 white", ">30 black cells<", ">32 white cells<"],
        ),
        ("tiling", with_dominoes("###.####".to_owned()), 3, &["has 3 cells", ">that part"]),
        ("tiling", with_dominoes("#.####".to_owned()), 1, &["row 1, column 1", ">the cell that"]),
        ("tiling", "board = '2x2'\nset = 'dominoes'".to_owned(), 0, &["too few pieces"]),
        ("dominosa", "2:001122102022".to_owned(), 5, &["2 on 5 cells", ">the cells that show 2<"]),
    ] {
        scratch.write("puzzle", &text);
        let ran = scratch.run(&format!("{family} puzzle --why --format svg"));
        let said = ran.err + &ran.out;
        assert_eq!(said.matches("fill-opacity").count(), marks, "{said}");
        assert!(words.iter().all(|words| said.contains(words)), "{said}");
    }
}

#[test]
fn a_search_marks_each_cell_that_it_names() {
    let scratch = Scratch::new();
    scratch.write("puzzle", "board = '3x3'\n[[piece]]\nshape = \"##\\n#.\"\ncount = 3");
    let ran = scratch.run("tiling puzzle --why --format svg");
    assert_eq!(ran.out.matches("fill-opacity").count(), ran.err.matches("at row").count());
    assert!(ran.out.contains(">cannot all be filled<"), "{ran:?}");
}
