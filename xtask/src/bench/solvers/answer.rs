//! What a solver says of a problem, and whether that can be believed.

use std::fmt;

use anyhow::{Context, Result, ensure};
use exact_cover::{Cost, OptionId, Problem};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Found,
    Cheapest(Cost),
    None,
}

/// The flag that asks `excover` what the peers are asked.
pub fn question(problem: &Problem) -> &'static str {
    if problem.has_costs() { "--cheapest" } else { "--first" }
}

impl Answer {
    /// As a table or a driver words it.
    pub fn parse(word: &str) -> Option<Self> {
        match word {
            "found" => Some(Self::Found),
            "none" => Some(Self::None),
            cost => cost.parse().ok().map(Self::Cheapest),
        }
    }

    /// From our JSON, whose solution must be one.
    pub fn verified(json: &str, problem: &Problem) -> Result<Self> {
        let line: Value = serde_json::from_str(json)?;
        let solution = line.get("solution").context("no `solution` in the answer")?;
        if solution.is_null() {
            return Ok(Self::None);
        }
        let numbers: Vec<usize> = serde_json::from_value(solution["numbers"].clone())?;
        let options = numbers.iter().map(|number| number.checked_sub(1).map(OptionId::new));
        let options: Vec<_> = options.collect::<Option<_>>().context("an option 0")?;
        problem.check(&options).context("the solution is wrong")?;
        if !problem.has_costs() {
            return Ok(Self::Found);
        }
        let cost = problem.total_cost(&options);
        ensure!(
            line["cost"] == cost.to_string(),
            "the solution costs {cost}, not {}",
            line["cost"]
        );
        Ok(Self::Cheapest(cost))
    }

    /// Fails unless this is the `known` answer, which it becomes if there is none yet.
    pub fn agree(self, known: &mut Option<Self>) -> Result<()> {
        let known = known.get_or_insert_with(|| self.clone());
        ensure!(self == *known, "the answer is {self}; expected {known}");
        Ok(())
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Found => f.write_str("found"),
            Self::Cheapest(cost) => cost.fmt(f),
            Self::None => f.write_str("none"),
        }
    }
}

#[test]
fn a_wrong_solution_and_a_second_opinion_are_caught() {
    let problem = Problem::from_dlx("a b\na\nb\na b").unwrap();
    let verified = |solution| Answer::verified(&format!(r#"{{"solution":{solution}}}"#), &problem);
    assert_eq!(verified(r#"{"numbers":[1,2]}"#).unwrap(), Answer::Found);
    assert!(verified(r#"{"numbers":[1,3]}"#).is_err() && verified(r#"{"numbers":[1]}"#).is_err());

    let mut known = None;
    verified("null").unwrap().agree(&mut known).unwrap();
    assert!(Answer::None.agree(&mut known).is_ok() && Answer::Found.agree(&mut known).is_err());
}

#[test]
fn a_cost_must_be_that_of_the_solution() {
    let problem = Problem::from_dlx("a\na |2.5").unwrap();
    let verified = |cost| {
        Answer::verified(&format!(r#"{{"cost":"{cost}","solution":{{"numbers":[1]}}}}"#), &problem)
    };
    assert_eq!(verified("2.5").ok(), Answer::parse("2.50"));
    assert!(verified("2").is_err());
}
