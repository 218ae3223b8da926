//! How many solutions hold each option.

use exact_cover::Count;

use crate::error::{Error, Result};
use crate::event::Frequencies;
use crate::family::Instance;
use crate::session::Session;

impl Session {
    pub(super) fn frequencies(&self, instance: &Instance) -> Result<Frequencies> {
        if instance.symmetry.is_some() {
            return Err(Error::refused("frequencies are of solutions, and not of their classes"));
        } else if instance.obstacle().is_some() {
            let counts = vec![Count::ZERO; instance.searched().options().len()];
            return Ok(Frequencies { total: Count::ZERO, counts });
        } else if let Some(apart) = self.apart(instance) {
            let mut counts = vec![0_u64; instance.searched().options().len()];
            let total =
                apart.tally(|own| own.iter().for_each(|option| counts[option.index()] += 1))?;
            return Ok(Frequencies {
                total,
                counts: counts.into_iter().map(Count::from).collect(),
            });
        }
        let found = self.follow(instance, u64::MAX, |progress| {
            self.find(instance, progress, |solver| solver.frequencies())
        });
        let found = found
            .map_err(|_| Error::cancelled(instance.remark("the frequencies are not known yet")))?;
        Ok(Frequencies { total: found.total().clone(), counts: found.by_option().to_vec() })
    }
}
