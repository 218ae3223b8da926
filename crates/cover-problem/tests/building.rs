//! Problems from labels and matrices, and the check of a proposed solution.

use exact_cover::{Engine, ItemId, Labelled, LabelledBuilder, OptionId, Problem, Solver};

type Builder = LabelledBuilder<char, &'static str, &'static str>;

fn labelled(add: impl FnOnce(&mut Builder) -> &mut Builder) -> String {
    let mut builder = Labelled::coloured_builder();
    add(builder.primary(['a', 'b']).secondary(['x']));
    builder.build().map_or_else(|error| error.to_string(), |built| built.problem().to_dlx())
}

#[test]
fn equal_labels_get_equal_numbers() {
    let text = labelled(|builder| {
        builder.primary_between(['c'], 0..=2).option("plain", ['c', 'x']);
        builder.coloured_option("red", ['a'], [('x', "red")]);
        builder.coloured_option("blue", ['b'], [('x', "blue")]);
        builder.coloured_option("red", ['b'], [('x', "red")])
    });
    assert_eq!(text, "i0 i1 0:2|i3 | i2\ni3 i2\ni0 i2:c0\ni1 i2:c1\ni1 i2:c0\n");
}

#[test]
fn the_first_fault_is_told_in_labels() {
    assert_eq!(labelled(|b| b.secondary(['a']).option("o", ['z'])), "item 'a' is added twice");
    assert_eq!(
        labelled(|b| b.primary_between(['c'], std::ops::RangeInclusive::new(2, 1))),
        "the lower bound of item 'c' is above its upper bound"
    );
    assert_eq!(
        labelled(|b| b.option("o", ['a', 'z', 'b']).option("fine", ['a'])),
        "option \"o\" holds item 'z', which was never added"
    );
    assert_eq!(labelled(|b| b.option("o", ['a', 'a', 'b'])), "option \"o\" holds item 'a' twice");
    assert_eq!(
        labelled(|b| b.coloured_option("o", ['a'], [('b', "red"), ('x', "red")])),
        "option \"o\" colours the primary item 'b'; only secondary items take colours"
    );
}

#[test]
fn labels_need_no_more_than_hash_and_eq() {
    #[derive(PartialEq, Eq, Hash)]
    struct Bare(usize);
    let mut builder = Labelled::builder();
    builder.primary((0..100).map(Bare)).option(0.5, [Bare(7)]).option(1.5, [Bare(8)]);
    let built = builder.build().ok().unwrap();
    assert!((0..100).all(|index| built.item_label(ItemId::new(index)) == Some(&Bare(index))));
    assert!(built.items_where(|label| label.0 == 42).eq([ItemId::new(42)]));
    assert!(built.options_where(|&label| label > 1.0).eq([OptionId::new(1)]));
    assert!(built.labels(&[OptionId::new(1), OptionId::new(2)]).eq(&[1.5]));
}

#[test]
fn a_matrix_has_primary_then_secondary_columns_and_even_rows() {
    let built = |rows: &[&[bool]], secondary| {
        let problem = Problem::from_matrix_with_secondary(rows, secondary);
        problem.map_or_else(|error| error.to_string(), |problem| problem.to_dlx())
    };
    assert_eq!(built(&[&[true, false, true], &[false, true, false]], 1), "i0 i1 | i2\ni0 i2\ni1\n");
    assert_eq!(built(&[&[true, true], &[true]], 0), "row 1 has length 1; expected 2");
    assert_eq!(built(&[&[true]], 2), "row 0 has length 1; expected 2");
    assert_eq!(built(&[], usize::MAX), "more than 10000000 items");
    assert_eq!(Problem::from_matrix([[true]; 0]).unwrap().items().len(), 0);
}

#[test]
fn a_row_of_zeros_keeps_the_numbers_of_the_rows_after_it() {
    let (o, x) = (false, true);
    let rows = [[o, o, o], [x, o, o], [o, o, o], [o, o, x], [o, x, o], [o, o, o], [x, x, o]];
    let problem = Problem::from_matrix_with_secondary(rows, 1).unwrap();
    let reread = Problem::from_dlx(&problem.to_dlx()).unwrap();
    for problem in [&problem, &reread] {
        assert_eq!(problem.options().len(), rows.len());
        for engine in [Engine::Auto, Engine::Links, Engine::Bits] {
            let solver = Solver::new(problem).engine(engine);
            let numbers = |found: &[OptionId]| found.iter().map(|option| option.index()).collect();
            let mut all: Vec<Vec<_>> = solver.solutions().map(|s| numbers(&s.unwrap())).collect();
            all.sort();
            assert_eq!(all, [vec![1, 4], vec![6]]);
        }
    }
}

#[test]
fn a_label_leads_back_to_its_id() {
    let name = |number: usize| format!("n{number}");
    let mut builder = Labelled::builder();
    builder.primary((0..500).map(name));
    for number in 0..500 {
        builder.option(name(number / 2), [name(number)]);
    }
    let built = builder.build().unwrap();
    assert!((0..500).all(|at| built.item_id(name(at).as_str()) == Some(ItemId::new(at))));
    assert!((0..250).all(|at| built.option_id(&name(at)) == Some(OptionId::new(2 * at))));
    assert_eq!((built.item_id("n500"), built.clone().option_id("n250")), (None, None));
}

#[test]
fn check_names_the_first_fault() {
    let text = "a 2:3|b 0|c | x\na x:red\nb x:red\nb x:blue\nb x\nb\nb\nb\nx\nc\na";
    let problem = Problem::from_dlx(text).unwrap();
    for (options, verdict) in [
        (&[4, 1, 0][..], "right"),
        (&[9, 3, 4, 5], "right"),
        (&[10], "there is no option 10"),
        (&[4, 4], "option 4 is given twice"),
        (&[7], "option 7 has no primary item, so it is never chosen"),
        (&[9, 0], "options 9 and 0 clash on item 0"),
        (&[0, 1, 2], "options 0 and 2 clash on item 3"),
        (&[0, 3], "options 0 and 3 clash on item 3"),
        (&[3, 0], "options 3 and 0 clash on item 3"),
        (&[1, 4, 5, 6], "option 6 takes item 1 past its upper bound of 3"),
        (&[8], "option 8 takes item 2 past its upper bound of 0"),
        (&[0, 1], "item 1 has 1 of the 2 covers that it needs"),
    ] {
        let options: Vec<_> = options.iter().copied().map(OptionId::new).collect();
        let found =
            problem.check(&options).map_or_else(|fault| fault.to_string(), |()| "right".into());
        assert_eq!(found, verdict);
    }
}

#[test]
fn an_item_in_too_few_options_is_uncoverable() {
    let uncoverable = |text| Problem::from_dlx(text).unwrap().uncoverable_item().map(ItemId::index);
    assert_eq!(uncoverable("a b c\na\nc"), Some(1));
    assert_eq!(uncoverable("a 2|b\na b"), Some(1));
    assert_eq!(uncoverable("a 0:1|b | x\na"), None);
}

#[test]
fn the_largest_colours_stay_apart() {
    let mut builder = Problem::builder();
    let (left, right, edge) = (builder.primary(), builder.primary(), builder.secondary());
    for colour in [0, u32::MAX - 1, u32::MAX].map(exact_cover::Colour::new) {
        builder.name_colour(colour, format!("c{colour}"));
        builder.option([left.into(), edge.coloured(colour)]).unwrap();
        builder.option([right.into(), edge.coloured(colour)]).unwrap();
    }
    let problem = builder.build().unwrap();
    for text in [problem.to_dlx(), problem.to_portable_dlx()] {
        assert_eq!(Solver::new(&Problem::from_dlx(&text).unwrap()).count().unwrap(), 3);
    }
    assert_eq!(Solver::new(&problem).count().unwrap(), 3);
}
