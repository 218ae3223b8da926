//! Exact decimal costs.

use std::fmt;
use std::str::FromStr;

const ONE: i128 = 10_i128.pow(Cost::DECIMALS);

/// The price of an option, or the total of several: an exact decimal, which may be negative.
///
/// It has up to 18 decimals, and a magnitude below 10<sup>19</sup>. A problem holds the magnitudes
/// of all its costs together below that too, so no total overflows.
///
/// ```
/// use exact_cover::Cost;
///
/// let total = "12.50".parse::<Cost>()?.checked_add(Cost::from(-3));
/// assert_eq!(total.map(|total| total.to_string()).as_deref(), Some("9.5"));
/// # Ok::<(), exact_cover::ParseCostError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(i128);

impl Cost {
    /// What an option costs that was given no cost.
    pub const ZERO: Self = Self(0);
    /// What each option costs where the fewest are wanted.
    pub const ONE: Self = Self(ONE);
    /// The most digits that may follow the point.
    pub const DECIMALS: u32 = 18;
    /// No magnitude reaches this many steps.
    pub(crate) const LIMIT: i128 = 10 * ONE * ONE;

    /// The sum, unless it is past the limit.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        Some(Self(self.0 + other.0)).filter(|sum| sum.0.abs() < Self::LIMIT)
    }

    /// A floating-point number near it.
    pub fn to_f64(self) -> f64 {
        (self.0 / ONE) as f64 + (self.0 % ONE) as f64 / ONE as f64
    }

    /// As a whole number of steps of its last [decimal](Self::DECIMALS).
    pub fn steps(self) -> i128 {
        self.0
    }

    /// So many [steps](Self::steps), or the nearest cost that there is.
    pub fn from_steps(steps: i128) -> Self {
        Self(steps.clamp(1 - Self::LIMIT, Self::LIMIT - 1))
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Cost {
            fn from(whole: $integer) -> Self {
                Self(i128::from(whole) * ONE)
            }
        }
    )*};
}

from_integers!(i8, u8, i16, u16, i32, u32, i64);

/// The shortest decimal that stands for the number, so `0.1` is exactly a tenth.
impl TryFrom<f64> for Cost {
    type Error = ParseCostError;

    fn try_from(number: f64) -> Result<Self, ParseCostError> {
        format!("{number:e}").parse()
    }
}

/// Why a text is no [`Cost`].
///
/// ```
/// use exact_cover::{Cost, ParseCostError};
///
/// assert_eq!("12,50".parse::<Cost>(), Err(ParseCostError::NotANumber));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseCostError {
    /// It is not digits with perhaps a sign, a point and an exponent.
    #[error("it is not a number")]
    NotANumber,
    /// It could only be held rounded.
    #[error("it has more than 18 decimals")]
    TooPrecise,
    /// Its magnitude is past the limit.
    #[error("its magnitude is 10^19 or more")]
    TooLarge,
}

/// Reads `7`, `-3`, `12.50` or `1.5e3`.
impl FromStr for Cost {
    type Err = ParseCostError;

    fn from_str(text: &str) -> Result<Self, ParseCostError> {
        let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent: i32 = exponent.parse().map_err(|_| ParseCostError::NotANumber)?;
        let unsigned = number.strip_prefix(['-', '+']).unwrap_or(number);
        let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = || whole.bytes().chain(decimals.bytes());
        if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
            return Err(ParseCostError::NotANumber);
        }
        let first_place = whole.len() as i64 - 1 + i64::from(exponent) + i64::from(Self::DECIMALS);
        let mut steps = 0;
        for (index, digit) in (0..).zip(digits()).filter(|&(_, digit)| digit != b'0') {
            let place = u32::try_from(first_place - index);
            let worth = place.ok().and_then(|place| 10_i128.checked_pow(place));
            steps += match worth.filter(|&worth| worth < Self::LIMIT) {
                Some(worth) => worth * i128::from(digit - b'0'),
                None if first_place < index => return Err(ParseCostError::TooPrecise),
                None => return Err(ParseCostError::TooLarge),
            };
        }
        Ok(Self(if number.starts_with('-') { -steps } else { steps }))
    }
}

/// All its digits, with no exponent and no zeros after the last decimal.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = match (self.0.abs() / ONE, self.0.abs() % ONE) {
            (whole, 0) => whole.to_string(),
            (whole, part) => format!("{whole}.{}", format!("{part:018}").trim_end_matches('0')),
        };
        f.pad_integral(self.0 >= 0, "", &digits)
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, ParseCostError> {
        text.parse::<Cost>().map(|cost| cost.to_string())
    }

    #[test]
    fn every_way_to_write_a_number_is_read_exactly() {
        let largest = "-9999999999999999999.999999999999999999";
        for (text, value) in [
            ("007", "7"),
            ("+3", "3"),
            ("-0", "0"),
            ("-.50", "-0.5"),
            ("5.", "5"),
            ("1.250000e+01", "12.5"),
            ("1E-18", "0.000000000000000001"),
            ("0e2000000000", "0"),
            ("1.0000000000000000000000000000000000000000000000", "1"),
            (largest, largest),
        ] {
            assert_eq!(read(text).as_deref(), Ok(value));
        }
        assert_eq!(Cost::try_from(0.1).unwrap().to_string(), "0.1");
        assert_eq!(Cost::from(i64::MIN).to_string(), i64::MIN.to_string());
    }

    #[test]
    fn nothing_is_rounded_or_guessed() {
        for text in ["", "-", ".", "e3", "1e", "1,5", "1.2.3", "--1", "$5", "inf", "NaN", "１"] {
            assert_eq!(read(text), Err(ParseCostError::NotANumber), "{text}");
        }
        for text in ["1e19", "-10000000000000000000", "1e2147483647", &"9".repeat(500)] {
            assert_eq!(read(text), Err(ParseCostError::TooLarge), "{text}");
        }
        for text in ["1e-19", "0.1234567890123456789", "1e-2147483648"] {
            assert_eq!(read(text), Err(ParseCostError::TooPrecise), "{text}");
        }
        assert_eq!(Cost::from(i64::MAX).checked_add(Cost::from(i64::MAX)), None);
    }
}
