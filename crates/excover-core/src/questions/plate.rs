//! The pieces of a solution, for a 3D printer.

use exact_cover::OptionId;
use puzzle_model::{Plate, Scale};

use crate::error::{Error, Result};
use crate::event::{Event, Outlet, Sink};
use crate::family::Instance;
use crate::session::Session;

impl Instance {
    /// The pieces of a solution side by side, as STL.
    ///
    /// # Errors
    ///
    /// The options are no solution, the pieces are no solids, or the scale or the plate is past a limit.
    pub fn plate(&self, solution: &[OptionId], scale: Scale) -> Result<Plate> {
        self.puzzle.problem().check(solution).map_err(Error::refused)?;
        let plate = self.puzzle.assembly(solution, None).plate(scale);
        plate
            .unwrap_or(Err("STL is for tiling, whose pieces are solids".into()))
            .map_err(Error::refused)
    }
}

impl Session {
    pub(super) fn say_plate(
        &self,
        instance: &Instance,
        options: &[usize],
        scale: Scale,
        outlet: &mut Outlet<'_, impl Sink>,
    ) -> Result<()> {
        let known = |&option: &usize| instance.puzzle.problem().options().nth(option);
        let options: Option<Vec<_>> = options.iter().map(known).collect();
        let plate = instance.plate(
            &options.ok_or_else(|| Error::refused("the puzzle has no such options"))?,
            scale,
        )?;
        plate.warning().iter().try_for_each(|text| outlet.send(Event::Note(text)))?;
        outlet.send(Event::Stl(&plate.stl))
    }
}
