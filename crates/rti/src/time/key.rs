//! Logical time as one ordered number.

use serde::{Deserialize, Serialize};
use wshla_api::{LogicalTime, TimeType};

/// A logical time or interval of either type: its standard encoding, read as a whole number.
///
/// Times are never negative, so these numbers are in the same order as the times, and adding one adds epsilon. "Later
/// than t" is therefore "at least `t.next()`", and bounds need no flag for strictness. There is room past the final
/// time, so a bound never overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct TimeKey(pub u64);

impl TimeKey {
    pub const ZERO: Self = Self(0);
    pub const NEVER: Self = Self(u64::MAX);

    /// `time` must have passed [`TimeType::accept`].
    #[inline]
    pub fn of(time: LogicalTime) -> Self {
        Self(u64::from_be_bytes(time.encode()))
    }

    #[inline]
    pub fn last(kind: TimeType) -> Self {
        match kind {
            TimeType::Float64 => Self(f64::MAX.to_bits()),
            TimeType::Integer64 => Self(i64::MAX as u64),
        }
    }

    /// Anything past the final time reads as the final time.
    #[inline]
    pub fn logical(self, kind: TimeType) -> LogicalTime {
        kind.decode(self.min(Self::last(kind)).0.to_be_bytes())
    }

    #[inline]
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    /// A sum past the final time gives the key just after that time.
    #[inline]
    pub fn plus(self, interval: Self, kind: TimeType) -> Self {
        let sum = match kind {
            TimeType::Float64 => (f64::from_bits(self.0) + f64::from_bits(interval.0)).to_bits(),
            TimeType::Integer64 => self.0.saturating_add(interval.0),
        };
        Self(sum).min(Self::last(kind).next())
    }

    /// The last time that is not past this one plus an amount, which must not be negative.
    pub fn plus_real(self, amount: f64, kind: TimeType) -> Self {
        let interval = if kind == TimeType::Float64 { amount.to_bits() } else { amount as u64 };
        self.plus(Self(interval), kind).min(Self::last(kind))
    }

    /// An interval that leads from `earlier` to this time, and that rounding does not leave short of it.
    pub fn since(self, earlier: Self, kind: TimeType) -> Self {
        let interval = Self(match kind {
            TimeType::Float64 => (f64::from_bits(self.0) - f64::from_bits(earlier.0)).to_bits(),
            TimeType::Integer64 => self.0 - earlier.0,
        });
        if earlier.plus(interval, kind) < self { interval.next() } else { interval }
    }
}
