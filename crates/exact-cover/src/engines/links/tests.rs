use super::*;
use crate::engines::{Goal, Request};
use crate::tests::problems;
use crate::{CancelToken, Snapshot, Solver, StopReason};

#[test]
fn a_search_stops_on_its_way_up_a_deep_path_and_keeps_what_it_found() {
    let mut bounds = vec![(1..=1, 1); 1000];
    bounds.push((1..=1, 3));
    let token = CancelToken::new();
    let solver = Solver::new(&problems::choices(&bounds)).cancel_token(&token);
    let query = solver.query();
    let request = Request::new(query.whole().unwrap(), Goal::List, &query);
    let mut search = Backtracker::new(&request, Mode::Streaming, &query).unwrap();
    let turn = Turn::alone(u64::MAX, &query);
    for found in 1..=3_u64 {
        assert!(matches!(search.run(turn), Ok(Step::Found)));
        let Remainder { counted, tasks } = search.describe_rest();
        assert_eq!(counted, found);
        assert_eq!(solver.resume(Snapshot::new(counted, tasks)).unwrap().result().unwrap(), 3);
    }
    token.cancel();
    assert_eq!(search.run(turn).err(), Some(StopReason::Cancelled));
    assert_eq!(search.describe_rest(), Remainder { counted: 3_u64.into(), tasks: Vec::new() });
}
