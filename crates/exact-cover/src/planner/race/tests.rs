use super::*;
use crate::control::Engine;
use crate::control::work::MILLISECOND;
use crate::engines::{Counts, Finds, Goal, MemoryUse, Search, Turn};
use crate::model::OptionId;
use crate::planner::Finding;
use crate::{Count, Problem, Solver};

/// It ends with the count `COUNT` after so many milliseconds of work, or gives up then if that is 0.
pub(in crate::planner) struct Scripted<const MILLISECONDS: Work, const COUNT: u64, const SHARE: u32>(
    Work,
);

impl<const MILLISECONDS: Work, const COUNT: u64, const SHARE: u32>
    Scripted<MILLISECONDS, COUNT, SHARE>
{
    pub(in crate::planner) const METHOD: Method = Method {
        count: Some(|_, _| Ok(Some(Box::new(Self(0))))),
        find: Some(|_, _| Ok(Some(Box::new(Self(0))))),
        ..DECLINING
    };
}

const DECLINING: Method = Method::new(Engine::Auto, "scripted", MemoryUse::Nothing);

impl<const MILLISECONDS: Work, const COUNT: u64, const SHARE: u32> Search
    for Scripted<MILLISECONDS, COUNT, SHARE>
{
    fn run(&mut self, turn: Turn<'_>) -> Outcome<Step> {
        self.0 = turn.until.min(MILLISECONDS * MILLISECOND);
        Ok(match COUNT {
            _ if self.0 < MILLISECONDS * MILLISECOND => Step::Paused,
            0 => Step::GaveUp,
            _ => Step::exhausted(COUNT),
        })
    }

    fn work(&self) -> Work {
        self.0
    }

    fn describe(&self) -> &str {
        "scripted"
    }
}

impl<const MILLISECONDS: Work, const COUNT: u64, const SHARE: u32> Counts
    for Scripted<MILLISECONDS, COUNT, SHARE>
{
}

impl<const MILLISECONDS: Work, const COUNT: u64, const SHARE: u32> Finds
    for Scripted<MILLISECONDS, COUNT, SHARE>
{
    fn next_solution(&mut self, _: &mut Vec<OptionId>) -> bool {
        false
    }

    fn claim(&self) -> Claim {
        Claim::new(SHARE.into())
    }
}

pub(in crate::planner) fn race<P: Policy>(
    policy: P,
    methods: &'static [Method],
    threads: usize,
) -> (Race<P>, Query) {
    let query = Solver::new(&Problem::from_dlx("a\na").unwrap()).threads(threads).query();
    let request = Request::new(query.whole().unwrap(), Goal::Find, &query);
    (Race::new(policy, methods.iter().map(|method| (method, request.clone()))), query)
}

fn next_count(race: &mut Race<Finding>, query: &Query) -> Option<(usize, Count)> {
    let (runner, step) = race.next(query).unwrap()?;
    Some((runner, crate::tests::counted(Ok(step)).unwrap().unwrap()))
}

#[test]
fn the_least_work_for_its_share_wins_on_any_number_of_threads() {
    const METHODS: &[Method] = &[
        Scripted::<100, 1, 1>::METHOD,
        Scripted::<200, 2, 4>::METHOD,
        Scripted::<75, 3, 1>::METHOD,
    ];
    for threads in [1, 2, 3, 3, 3] {
        let (mut race, query) = race(Finding, METHODS, threads);
        let counts = [(); 3].map(|()| {
            let (runner, count) = next_count(&mut race, &query).unwrap();
            race.retire(runner);
            count
        });
        assert_eq!(counts, [2, 3, 1]);
    }
}

#[test]
fn those_that_decline_or_give_up_leave_the_race_to_the_others() {
    const METHODS: &[Method] =
        &[DECLINING, Scripted::<1, 0, 9>::METHOD, Scripted::<50, 7, 1>::METHOD];
    let (mut all, query) = race(Finding, METHODS, 1);
    assert_eq!(next_count(&mut all, &query), Some((2, 7.into())));
    assert!(all.present().eq([2]));
    assert_eq!(next_count(&mut race(Finding, &METHODS[..2], 1).0, &query), None);
}
