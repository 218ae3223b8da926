//! Any problem, however it is named, survives being written as DLX text.

use cover_problem::{Colour, Entry, ItemId, OptionId, Problem};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Small problems with empty options, bounds of zero, and names that clash or cannot be written.
fn problems() -> impl Strategy<Value = Problem> {
    let name = || prop::option::of("a|b|i1|c1|unused|empty|//|#long_sharp_name|é|:|\\||a b|\n|");
    let items = vec((prop::option::of((0..3u32, 0..2u32)), name()), 0..5);
    let options = vec(vec(0..6usize, 4), 0..8);
    (items, options, vec(name(), 2)).prop_map(|(items, options, colour_names)| {
        let mut builder = Problem::builder();
        for (bounds, name) in &items {
            let item = match *bounds {
                Some((least, slack)) => builder.primary_between(least..=least + slack),
                None => builder.secondary(),
            };
            name.iter().for_each(|name| builder.name_item(item, name));
        }
        for (index, name) in colour_names.iter().enumerate() {
            name.iter().for_each(|name| builder.name_colour(Colour::new(index as u32), name));
        }
        for choices in options {
            let entry = |(index, choice): (usize, usize)| match (items.get(index)?.0, choice) {
                (None, 0 | 1) => Some(ItemId::new(index).coloured(Colour::new(choice as u32))),
                (_, 0..=2) => Some(Entry::from(ItemId::new(index))),
                _ => None,
            };
            builder.option(choices.into_iter().enumerate().filter_map(entry)).unwrap();
        }
        builder.build().unwrap()
    })
}

/// Every solution, as a bit for each option.
fn brute_force(problem: &Problem) -> Vec<u32> {
    let is_solution = |&set: &u32| {
        let options: Vec<_> = problem.options().filter(|o| set >> o.index() & 1 == 1).collect();
        problem.check(&options).is_ok()
    };
    (0..1 << problem.options().len()).filter(is_solution).collect()
}

/// Reads the portable text back, after holding it to the rules of Knuth's programs.
fn portable(problem: &Problem) -> Problem {
    let text = problem.to_portable_dlx();
    let read = Problem::from_dlx(&text).unwrap();
    assert!(text.is_ascii());
    for item in read.items() {
        assert!(read.item_name(item).unwrap().len() <= 8, "{text}");
        assert_ne!(read.bounds(item), Some(0..=0), "{text}");
    }
    for colour in read.options().flat_map(|o| read.entries(o)).filter_map(|entry| entry.colour()) {
        assert_eq!(read.colour_name(colour).unwrap().len(), 1, "{text}");
    }
    read
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_round_trip_keeps_the_solutions(problem in problems()) {
        let read = Problem::from_dlx(&problem.to_dlx()).unwrap();
        prop_assert_eq!(read.options().len(), problem.options().len());
        prop_assert_eq!(brute_force(&read), brute_force(&problem));
    }

    #[test]
    fn the_portable_text_keeps_the_count(problem in problems()) {
        prop_assert_eq!(brute_force(&portable(&problem)).len(), brute_force(&problem).len());
    }
}

#[test]
fn more_colours_than_characters_stay_distinct() {
    for colours in [92, 93, 200] {
        let mut text = String::from("a b | x\nb x\n");
        text.extend((0..colours).map(|colour| format!("a x:c{colour}\nb x:c{colour}\n")));
        let read = portable(&Problem::from_dlx(&text).unwrap());
        for left in (0..colours).map(|colour| OptionId::new(1 + 2 * colour)) {
            let partners = read.options().filter(|&right| read.check(&[left, right]).is_ok());
            assert!(partners.eq([OptionId::new(left.index() + 1)]));
        }
    }
}

#[test]
fn portable_text_keeps_the_names_that_fit() {
    let text = "eight_ch #nine_char 1:4000000000|i1 | x\neight_ch x:7\n#nine_char i1 x:Q\ni1";
    assert_eq!(
        Problem::from_dlx(text).unwrap().to_portable_dlx(),
        "eight_ch #1 1:2|i1 | x\neight_ch x:7\n#1 i1 x:Q\ni1\n"
    );
}
