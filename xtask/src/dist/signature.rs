//! Checks an ad-hoc code signature, without which macOS on ARM kills a program at its start.
//!
//! The layout is that of `CS_SuperBlob` and `CS_CodeDirectory` in XNU's `cs_blobs.h`.

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

const EMBEDDED_SIGNATURE: usize = 0xfade_0cc0;
const CODE_DIRECTORY: usize = 0xfade_0c02;
const SHA256: usize = 2;

/// Fails unless the signature at `start` has the hash of every page before it.
pub fn verify(file: &[u8], start: usize) -> Result<()> {
    let word = |at: usize| {
        let bytes = file.get(at..).and_then(<[u8]>::first_chunk);
        bytes.map(|bytes| u32::from_be_bytes(*bytes) as usize).context("its signature is cut short")
    };
    ensure!(word(start)? == EMBEDDED_SIGNATURE, "its signature is of an unknown kind");
    let directory = start + word(start + 16)?;
    ensure!(word(directory)? == CODE_DIRECTORY, "its signature has no code directory");
    let (hashes, signed) = (directory + word(directory + 16)?, word(directory + 32)?);
    let (hash_kind, page_bits) = (word(directory + 36)? >> 16 & 0xff, word(directory + 36)? & 0x1f);
    ensure!(hash_kind == SHA256 && signed == start, "its signature does not cover it");

    let mut stated = file.get(hashes..).unwrap_or_default().chunks(Sha256::output_size());
    for (number, page) in file[..signed].chunks(1 << page_bits).enumerate() {
        ensure!(
            stated.next() == Some(&Sha256::digest(page)),
            "page {number} changed after signing"
        );
    }
    Ok(())
}

#[test]
fn a_change_after_signing_is_found() {
    let code = [7; 24];
    let header = [EMBEDDED_SIGNATURE, 0, 1, 0, 20];
    let directory = [CODE_DIRECTORY, 0, 0, 0, 40, 0, 0, 2, code.len(), 0x2002_0004];
    let mut file = code.to_vec();
    file.extend(header.iter().chain(&directory).flat_map(|&word| (word as u32).to_be_bytes()));
    file.extend(code.chunks(16).flat_map(Sha256::digest));
    verify(&file, code.len()).unwrap();

    assert!(verify(&file[..file.len() - 1], code.len()).is_err());
    file[20] = 0;
    assert_eq!(verify(&file, code.len()).unwrap_err().to_string(), "page 1 changed after signing");
}
