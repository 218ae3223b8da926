//! The count of one puzzle at some stage, and how it is stored.

use std::num::NonZeroU64;

use base64::prelude::{BASE64_STANDARD, Engine};
use exact_cover::{Count, OptionId, Problem, Snapshot, Task};
use puzzle_model::Term;
use serde::{Deserialize, Serialize};

use super::identity::digest;
use super::matrix::Matrix;
use crate::error::{Error, Result};
use crate::family::Instance;

/// The total is `(counted + the parts) / divisor`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sum {
    pub divisor: NonZeroU64,
    #[serde(with = "decimal")]
    pub counted: Count,
    /// The share of the work that is behind, for the progress bar alone.
    #[serde(default)]
    pub progress: f64,
    pub parts: Vec<Part>,
    /// The puzzle's, which follows its total.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

/// Stands for `coefficient` times the weighted solutions of the matrix within the tasks.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "StoredPart", try_from = "StoredPart")]
pub struct Part {
    pub coefficient: u64,
    matrix: Matrix,
    tasks: Vec<Task>,
    /// What the engine has done beyond the tasks. Without it the count is the same, but slower.
    head_start: Vec<u32>,
}

impl Sum {
    /// The count of a puzzle, not yet begun.
    pub fn of(instance: &Instance) -> Self {
        let is_apart = instance.puzzle.interlock().is_some();
        let divisor = instance
            .symmetry
            .as_ref()
            .filter(|_| !is_apart)
            .and_then(|found| NonZeroU64::new(found.divisor()));
        let of_term = |term: &Term| Part::whole(term.problem(), term.coefficient());
        let parts = match &instance.symmetry {
            _ if instance.obstacle().is_some() => Vec::new(),
            _ if is_apart => vec![Part::whole(instance.folded(), 1)],
            None => {
                match instance.puzzle.as_symmetric().filter(|_| instance.restricted.is_none()) {
                    Some(symmetric) => symmetric.terms().iter().map(of_term).collect(),
                    None => vec![Part::whole(instance.searched(), 1)],
                }
            }
            Some(symmetry) => symmetry.terms().iter().map(of_term).collect(),
        };
        let title = instance.title().map(str::to_owned);
        Self { parts, title, ..Self::zero(divisor.unwrap_or(NonZeroU64::MIN)) }
    }

    pub fn zero(divisor: NonZeroU64) -> Self {
        Self { divisor, counted: Count::ZERO, progress: 0.0, parts: Vec::new(), title: None }
    }

    /// Adds solutions of a part with this coefficient.
    pub fn add(&mut self, coefficient: u64, solutions: &Count) {
        self.counted += &(Count::from(coefficient) * solutions);
    }

    /// What the total is at least.
    pub fn at_least(&self) -> Count {
        self.counted.div_rem(self.divisor.get()).unwrap_or_default().0
    }

    /// The total, once all is counted.
    pub fn total(&self) -> Result<Count> {
        match self.counted.div_rem(self.divisor.get()) {
            Some((total, 0)) => Ok(total),
            _ => Err(Error::refused("the stored counts do not add up to a whole number")),
        }
    }
}

impl Part {
    fn whole(problem: &Problem, coefficient: u64) -> Self {
        let root = Task::new(Vec::new(), Vec::new(), Count::ONE);
        Self {
            coefficient,
            matrix: Matrix::new(problem.clone()),
            tasks: vec![root],
            head_start: Vec::new(),
        }
    }

    pub fn problem(&self) -> &Problem {
        self.matrix.problem()
    }

    /// What is left of it in a snapshot of its count, if anything.
    pub fn left_in(&self, snapshot: &Snapshot) -> Option<Self> {
        let (coefficient, tasks) = (self.coefficient, snapshot.tasks().to_vec());
        (!tasks.is_empty()).then(|| Self {
            coefficient,
            matrix: self.matrix.clone(),
            tasks,
            head_start: snapshot.head_start(),
        })
    }

    /// Whether its tasks are in the terms of this problem.
    pub fn is_of(&self, problem: &Problem) -> bool {
        digest(&self.matrix) == digest(&Matrix::new(problem.clone()))
    }

    pub fn tasks(&mut self) -> &mut Vec<Task> {
        &mut self.tasks
    }

    /// Its tasks, to go on from. A head start that this release cannot read is done without.
    pub fn snapshot(&self) -> Snapshot {
        let bare = Snapshot::new(Count::ZERO, self.tasks.clone());
        bare.clone().with_head_start(&self.head_start).unwrap_or(bare)
    }

    pub fn is_whole(&self) -> bool {
        self.head_start.is_empty()
            && matches!(&self.tasks[..], [task]
            if task.forced().is_empty() && task.excluded().is_empty() && *task.weight() == 1)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredPart {
    coefficient: u64,
    tasks: Vec<StoredTask>,
    /// Little-endian 32-bit numbers, in Base64.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    head_start: String,
    matrix: Matrix,
}

#[derive(Serialize, Deserialize)]
struct StoredTask {
    forced: Vec<usize>,
    excluded: Vec<usize>,
    #[serde(with = "decimal")]
    weight: Count,
}

impl From<Part> for StoredPart {
    fn from(part: Part) -> Self {
        let numbers = |options: &[OptionId]| options.iter().map(|id| id.index()).collect();
        let tasks = part.tasks.iter().map(|task| StoredTask {
            forced: numbers(task.forced()),
            excluded: numbers(task.excluded()),
            weight: task.weight().clone(),
        });
        // In pieces that need no padding, since it may be as large as a table.
        let mut head_start = String::with_capacity(part.head_start.len() / 3 * 16 + 16);
        for numbers in part.head_start.chunks(3 << 12) {
            let bytes = Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes()));
            BASE64_STANDARD.encode_string(bytes, &mut head_start);
        }
        Self {
            coefficient: part.coefficient,
            tasks: tasks.collect(),
            head_start,
            matrix: part.matrix,
        }
    }
}

impl TryFrom<StoredPart> for Part {
    type Error = String;

    fn try_from(part: StoredPart) -> Result<Self, Self::Error> {
        let options = part.matrix.problem().options().len();
        let mut named = part.tasks.iter().flat_map(|task| task.forced.iter().chain(&task.excluded));
        if let Some(number) = named.find(|&&number| number >= options) {
            return Err(format!("its matrix has no option {number}"));
        }
        let ids = |numbers: Vec<usize>| numbers.into_iter().map(OptionId::new).collect();
        let task = |task: StoredTask| Task::new(ids(task.forced), ids(task.excluded), task.weight);
        let tasks = part.tasks.into_iter().map(task).collect();
        let bytes = BASE64_STANDARD
            .decode(part.head_start)
            .map_err(|error| format!("its head start: {error}"))?;
        let head_start =
            bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect();
        Ok(Self { coefficient: part.coefficient, matrix: part.matrix, tasks, head_start })
    }
}

/// Counts are stored as strings, since JSON readers round large numbers.
mod decimal {
    use exact_cover::Count;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(count: &Count, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(count)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Count, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
