//! Exact counts of any size: two machine words, promoted on overflow.

use std::borrow::Cow;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul};
use std::str::FromStr;

use cover_util::Random;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// A number of solutions, exact at any size.
///
/// ```
/// use exact_cover::Count;
///
/// let large = Count::from(u64::MAX) * &Count::from(u64::MAX) * &Count::from(4);
/// assert_eq!(large.to_string(), "1361129467683753853705924477137396432900");
/// assert_eq!(large.to_u128(), None);
/// assert_eq!("12".parse::<Count>()?, 12);
/// # Ok::<(), exact_cover::ParseCountError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(Size);

/// `Big` only holds what `Small` cannot, so the derived comparisons are numeric.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Size {
    Small { high: u64, low: u64 },
    Big(Box<BigUint>),
}

impl Count {
    /// No solutions.
    pub const ZERO: Self = Self::small(0);
    /// One solution.
    pub const ONE: Self = Self::small(1);

    #[inline]
    const fn small(value: u128) -> Self {
        Self(Size::Small { high: (value >> 64) as u64, low: value as u64 })
    }

    fn from_big(value: BigUint) -> Self {
        value.to_u128().map_or_else(|| Self(Size::Big(Box::new(value))), Self::small)
    }

    fn big(&self) -> Cow<'_, BigUint> {
        match &self.0 {
            Size::Big(value) => Cow::Borrowed(value),
            Size::Small { .. } => Cow::Owned(self.to_u128().unwrap_or_default().into()),
        }
    }

    /// Whether it is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.to_u128() == Some(0)
    }

    /// The count, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.to_u128()?.try_into().ok()
    }

    /// The count, if it fits.
    #[inline]
    pub fn to_u128(&self) -> Option<u128> {
        match self.0 {
            Size::Small { high, low } => Some(u128::from(high) << 64 | u128::from(low)),
            Size::Big(_) => None,
        }
    }

    /// The nearest floating-point number; infinity past 1.8e308.
    pub fn to_f64(&self) -> f64 {
        match self.to_u128() {
            Some(value) => value as f64,
            None => self.big().to_f64().unwrap_or(f64::INFINITY),
        }
    }

    /// The difference, unless it is negative.
    pub fn checked_sub(&self, other: &Self) -> Option<Self> {
        match (self.to_u128(), other.to_u128()) {
            (Some(left), Some(right)) => left.checked_sub(right).map(Self::small),
            _ => (self >= other).then(|| Self::from_big(&*self.big() - &*other.big())),
        }
    }

    /// The quotient and the remainder, unless the divisor is 0.
    pub fn div_rem(&self, divisor: u64) -> Option<(Self, u64)> {
        if divisor == 0 {
            return None;
        }
        let value = self.big();
        Some((Self::from_big(&*value / divisor), (&*value % divisor).to_u64()?))
    }

    /// Its digits of 32 bits, lowest first.
    pub(crate) fn digits(&self) -> Vec<u32> {
        self.big().to_u32_digits()
    }

    pub(crate) fn from_digits(digits: &[u32]) -> Self {
        Self::from_big(BigUint::from_slice(digits))
    }

    /// A uniform draw from `0..self`, which must not be empty.
    pub(crate) fn random_below(&self, random: &mut Random) -> Self {
        if let Some(bound) = self.to_u64() {
            return Self::from(random.below(bound));
        }
        let bound = self.big();
        let words = bound.bits().div_ceil(32);
        loop {
            let digits: Vec<u32> = (0..words).map(|_| random.word() as u32).collect();
            let draw = BigUint::new(digits) >> (words * 32 - bound.bits());
            if draw < *bound {
                return Self::from_big(draw);
            }
        }
    }

    /// Draws the place of one of `shares`, which add up to `self`, in proportion to its size.
    pub(crate) fn draw_among(
        &self,
        mut shares: impl Iterator<Item = Count>,
        random: &mut Random,
    ) -> usize {
        let draw = self.random_below(random);
        let mut sum = Self::ZERO;
        let place = shares.position(|share| {
            sum += &share;
            draw < sum
        });
        place.unwrap_or(0)
    }

    /// The memory it holds beyond its own size.
    pub(crate) fn heap_bytes(&self) -> usize {
        match &self.0 {
            Size::Small { .. } => 0,
            Size::Big(value) => 64 + value.bits() as usize / 8,
        }
    }

    /// Appends its 64-bit limbs from the lowest, of which 0 has none.
    pub(crate) fn push_limbs(&self, limbs: &mut Vec<u64>) {
        match self.0 {
            Size::Small { high: 0, low } => limbs.extend((low > 0).then_some(low)),
            Size::Small { high, low } => limbs.extend([low, high]),
            Size::Big(ref value) => limbs.extend(value.iter_u64_digits()),
        }
    }

    pub(crate) fn from_limbs(limbs: &[u64]) -> Self {
        match *limbs {
            [] => Self::ZERO,
            [low] => low.into(),
            [low, high] => Self(Size::Small { high, low }),
            _ => Self::from_big(BigUint::new(
                limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect(),
            )),
        }
    }

    #[cold]
    fn add_big(&mut self, other: &Self) {
        match &mut self.0 {
            Size::Big(value) => **value += &*other.big(),
            Size::Small { .. } => *self = Self::from_big(&*self.big() + &*other.big()),
        }
    }
}

impl Default for Count {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<u64> for Count {
    #[inline]
    fn from(value: u64) -> Self {
        Self::small(value.into())
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl AddAssign<&Count> for Count {
    #[inline]
    fn add_assign(&mut self, other: &Count) {
        match self.to_u128().zip(other.to_u128()).and_then(|(a, b)| a.checked_add(b)) {
            Some(sum) => *self = Self::small(sum),
            None => self.add_big(other),
        }
    }
}

impl Add<&Count> for Count {
    type Output = Count;

    fn add(mut self, other: &Count) -> Count {
        self += other;
        self
    }
}

impl Mul<&Count> for Count {
    type Output = Count;

    fn mul(self, other: &Count) -> Count {
        match self.to_u128().zip(other.to_u128()).and_then(|(a, b)| a.checked_mul(b)) {
            Some(product) => Self::small(product),
            None => Self::from_big(&*self.big() * &*other.big()),
        }
    }
}

impl Sum for Count {
    fn sum<I: Iterator<Item = Count>>(counts: I) -> Count {
        counts.fold(Self::ZERO, |sum, count| sum + &count)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_u128() {
            Some(value) => value.fmt(f),
            None => self.big().fmt(f),
        }
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text was not a count.
///
/// ```
/// let error = "-1".parse::<exact_cover::Count>().unwrap_err();
/// assert_eq!(error.to_string(), "expected a whole number in decimal digits");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a whole number in decimal digits")]
#[non_exhaustive]
pub struct ParseCountError;

impl FromStr for Count {
    type Err = ParseCountError;

    fn from_str(text: &str) -> Result<Self, ParseCountError> {
        if !text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(ParseCountError);
        }
        text.parse().map(Self::from_big).map_err(|_| ParseCountError)
    }
}
