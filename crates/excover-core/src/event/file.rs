//! A file as an editor takes it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use encoding_rs::Encoding;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::family::Family;
use crate::input::{Input, unpacked};

/// A file's name and text, with its family. Where none fits, the user picks one and sees the fault.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct File {
    family: Option<Family>,
    name: String,
    text: String,
    /// Whether it starts with a byte-order mark, by which a spreadsheet knows how to read it.
    has_mark: bool,
    /// In Base64, if the text has lost some of them. Only the user can say what they mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes: Option<String>,
}

impl File {
    /// A browser's text box is slow long before this.
    pub const MOST_BYTES: usize = 4 << 20;

    /// Reads the bytes as [`Input::decode`] does, and tells their family.
    ///
    /// # Errors
    ///
    /// They are no text, or one that is too long to edit.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        let bytes = unpacked(name, bytes)?;
        let input = Input::decode(name, &bytes)?;
        if input.text().len() > Self::MOST_BYTES {
            return Err(Error::refused(format!(
                "{name}: larger than {} MiB, the limit of the page; the command takes 1 GiB",
                Self::MOST_BYTES >> 20
            )));
        }
        let is_whole = input.require_decoded(|text| Some(0..text.len())).is_ok();
        Ok(Self {
            family: Family::of(&input).ok(),
            name: name.to_owned(),
            text: input.text().to_owned(),
            has_mark: Encoding::for_bom(&bytes).is_some(),
            bytes: (!is_whole).then(|| BASE64_STANDARD.encode(&bytes)),
        })
    }
}
