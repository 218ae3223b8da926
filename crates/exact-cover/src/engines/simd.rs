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

impl Simd {
    /// The name of the instructions that this comes to on this CPU, such as `AVX2` or `NEON`.
    pub fn instructions(self) -> &'static str {
        match level(self) {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "AVX-512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "AVX2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "SSE4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "SSE2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "NEON",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => "SIMD128",
            _ => "plain words",
        }
    }
}
