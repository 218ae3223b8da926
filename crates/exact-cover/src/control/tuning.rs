//! Thresholds by which the search decides. None of them changes an answer.
//!
//! Each engine, and each part of the planner, declares its own in a `tuning.rs` beside it.

/// Declares a `Tuning`. Each line is `name: type = value, shrunk value`. Shrunk values lead the
/// small problems of the tests down the paths that are meant for large ones.
macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $value:expr, $shrunk:expr;)*) => {
        #[derive(Clone, Copy)]
        pub(crate) struct Tuning {
            $($(#[$doc])* pub(crate) $name: $type,)*
        }

        impl Tuning {
            #[cfg(not(test))]
            pub(crate) const fn of(_: &impl AsRef<$crate::control::Settings>) -> Self {
                Self { $($name: $value,)* }
            }

            #[cfg(test)]
            pub(crate) fn of(owner: &impl AsRef<$crate::control::Settings>) -> Self {
                let adjustment = owner.as_ref().adjustment;
                Self { $($name: match adjustment.value(stringify!($name)) {
                    Some(value) => value as $type,
                    None if adjustment.shrinks(stringify!($name)) => $shrunk,
                    None => $value,
                },)* }
            }
        }
    };
}

pub(crate) use tuning;

/// How a test departs from the usual thresholds.
#[cfg(test)]
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Adjustment {
    #[default]
    None,
    /// All are shrunk for the seed 0, and a random half of them for any other.
    Shrunk(u64),
    Values(&'static [(&'static str, u64)]),
}

#[cfg(test)]
impl Adjustment {
    pub(crate) fn value(self, name: &str) -> Option<u64> {
        let Self::Values(values) = self else { return None };
        values.iter().find(|pair| pair.0 == name).map(|pair| pair.1)
    }

    pub(crate) fn shrinks(self, name: &str) -> bool {
        let Self::Shrunk(seed) = self else { return false };
        let hash = || name.bytes().fold(seed, |hash, byte| hash.rotate_left(5) ^ u64::from(byte));
        seed == 0 || cover_util::mix(hash()) & 1 == 0
    }
}
