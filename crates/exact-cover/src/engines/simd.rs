//! Which vector instructions the engines use.

use fearless_simd::Level;

use crate::control::Simd;

pub(super) fn level(wanted: Simd) -> Level {
    match wanted {
        Simd::Auto => Level::new(),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Simd::Avx2 => Level::new().as_avx2().map_or(Level::baseline(), Level::Avx2),
        _ => Level::baseline(),
    }
}
