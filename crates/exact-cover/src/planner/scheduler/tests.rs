use super::*;
use crate::control::Monitor;
use crate::control::work::MILLISECOND;
use crate::engines::Started;
use crate::planner::portfolio::own;
use crate::{Problem, Solver};

/// It ends with the count `COUNT` after so many milliseconds of work, or gives up then if that is 0.
struct Scripted<const MILLISECONDS: Work, const COUNT: u64, const SHARE: u32>(Work);

impl<const MILLISECONDS: Work, const COUNT: u64, const SHARE: u32>
    Scripted<MILLISECONDS, COUNT, SHARE>
{
    const METHOD: Method = own("scripted", |_, _| Ok(Some(Box::new(Self(0)))));
}

impl<const MILLISECONDS: Work, const COUNT: u64, const SHARE: u32> Search
    for Scripted<MILLISECONDS, COUNT, SHARE>
{
    fn run(&mut self, until: Work, _: &Monitor) -> Outcome<Step> {
        self.0 = until.min(MILLISECONDS * MILLISECOND);
        Ok(match COUNT {
            _ if self.0 < MILLISECONDS * MILLISECOND => Step::Paused,
            0 => Step::GaveUp,
            _ => Step::Done(COUNT.into()),
        })
    }

    fn work(&self) -> Work {
        self.0
    }

    fn share(&self) -> f64 {
        SHARE.into()
    }
}

fn declining(_: &Request, _: &Query) -> Started {
    Ok(None)
}

fn race(methods: &'static [Method], walk_work: Option<f64>, threads: usize) -> (Race, Query) {
    let query = Solver::new(&Problem::from_dlx("a\na").unwrap()).threads(threads).query();
    let goal = if walk_work.is_some() { Goal::Count } else { Goal::Find };
    let request = Request::new(query.whole().unwrap(), goal, &query);
    (Race::new(methods.iter().map(|method| (method, request.clone())).collect(), walk_work), query)
}

#[test]
fn the_least_work_for_its_share_wins_on_any_number_of_threads() {
    static METHODS: [Method; 3] = [
        Scripted::<100, 1, 1>::METHOD,
        Scripted::<200, 2, 4>::METHOD,
        Scripted::<75, 3, 1>::METHOD,
    ];
    for threads in [1, 2, 3, 3, 3] {
        let (mut race, query) = race(&METHODS, None, threads);
        let results = [(); 3].map(|()| {
            let (runner, step) = race.run(&query).unwrap().unwrap();
            race.retire(runner);
            step
        });
        assert_eq!(results, [2, 3, 1].map(|count| Step::Done(count.into())));
    }
}

#[test]
fn those_that_decline_or_give_up_leave_the_race_to_the_others() {
    static METHODS: [Method; 3] =
        [own("declining", declining), Scripted::<1, 0, 9>::METHOD, Scripted::<50, 7, 1>::METHOD];
    let (mut all, query) = race(&METHODS, None, 1);
    assert_eq!(all.run(&query), Ok(Some((2, Step::Done(7.into())))));
    assert!(all.search(0).is_none() && all.search(1).is_none());
    assert_eq!(race(&METHODS[..2], None, 1).0.run(&query), Ok(None));
}

#[test]
fn a_trial_spends_only_its_budget_on_an_entrant_that_shows_no_promise() {
    static METHODS: [Method; 2] =
        [Scripted::<1_000_000, 1, 1>::METHOD, Scripted::<1_000_000, 2, 1>::METHOD];
    let walk_work = 10_000.0 * MILLISECOND as f64;
    let (mut race, query) = race(&METHODS, Some(walk_work), 1);
    assert_eq!(race.run_trial(Work::MAX, &query), Ok(None));
    assert!(!race.has_turns(&query) && race.leader(walk_work).is_none());
    let budget = trial_budget(walk_work, query.tuning()) as Work;
    assert_eq!([0, 1].map(|runner| race.search(runner).unwrap().work()), [budget; 2]);
}
