//! A file as an editor takes it.

use serde::Serialize;

use crate::error::{Error, Result};
use crate::family::Family;
use crate::input::Input;

/// A file's name and text, with its family. Where none fits, the user picks one and sees the fault.
#[derive(Clone, Debug, Serialize)]
pub struct File {
    family: Option<Family>,
    name: String,
    text: String,
}

impl File {
    /// A browser's text box is slow long before this.
    pub const MOST_BYTES: usize = 4 << 20;

    /// Tells the family of an input.
    ///
    /// # Errors
    ///
    /// The text is too long to edit.
    pub fn of(input: &Input) -> Result<Self> {
        let (name, text) = (input.name.clone(), input.text());
        if text.len() > Self::MOST_BYTES {
            return Err(Error::refused(format!(
                "{name}: larger than {} MiB, the limit of the page; the command takes 1 GiB",
                Self::MOST_BYTES >> 20
            )));
        }
        Ok(Self { family: Family::of(input).ok(), name, text: text.to_owned() })
    }
}
