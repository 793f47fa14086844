//! Logical time, in the two standard representations.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Result, exception};

/// How a federation represents logical time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TimeType {
    #[default]
    Float64,
    Integer64,
}

/// A point in logical time. Times of different types are unordered: convert with [`TimeType::convert`] first.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum LogicalTime {
    Float(f64),
    Integer(i64),
}

/// A distance in logical time, such as a lookahead.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct LogicalTimeInterval(pub LogicalTime);

impl TimeType {
    /// The type with this standard name. An empty name means `HLAfloat64Time`.
    pub fn named(name: &str) -> Result<Self> {
        match name {
            "" | "HLAfloat64Time" => Ok(Self::Float64),
            "HLAinteger64Time" => Ok(Self::Integer64),
            _ => Err(exception!(
                CouldNotCreateLogicalTimeFactory,
                "there is no time implementation {name:?}; use HLAfloat64Time or HLAinteger64Time"
            )),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Float64 => "HLAfloat64Time",
            Self::Integer64 => "HLAinteger64Time",
        }
    }

    pub fn initial(self) -> LogicalTime {
        self.decode([0; 8])
    }

    #[inline]
    pub fn decode(self, bytes: [u8; 8]) -> LogicalTime {
        match self {
            Self::Float64 => LogicalTime::Float(f64::from_be_bytes(bytes)),
            Self::Integer64 => LogicalTime::Integer(i64::from_be_bytes(bytes)),
        }
    }

    /// The same number in this type, if this type holds it exactly.
    #[inline]
    pub fn convert(self, time: LogicalTime) -> Option<LogicalTime> {
        match (self, time) {
            (Self::Float64, LogicalTime::Integer(whole)) => {
                (whole as f64 as i128 == i128::from(whole)).then_some(LogicalTime::Float(whole as f64))
            }
            (Self::Integer64, LogicalTime::Float(real)) if real.fract() == 0.0 => {
                i64::try_from(real as i128).ok().map(LogicalTime::Integer)
            }
            (Self::Integer64, LogicalTime::Float(_)) => None,
            _ => Some(time),
        }
    }

    /// Converts a time that a federate gave, and checks that it lies between the initial and the final time.
    #[inline]
    pub fn accept(self, time: LogicalTime) -> Result<LogicalTime> {
        self.in_range(time).ok_or_else(|| exception!(InvalidLogicalTime, "{}", self.why_invalid(time)))
    }

    /// As [`Self::accept`], for a lookahead.
    pub fn accept_lookahead(self, LogicalTimeInterval(length): LogicalTimeInterval) -> Result<LogicalTimeInterval> {
        let accepted = self.in_range(length).map(LogicalTimeInterval);
        accepted.ok_or_else(|| exception!(InvalidLookahead, "{}", self.why_invalid(length)))
    }

    #[inline]
    fn in_range(self, time: LogicalTime) -> Option<LogicalTime> {
        match self.convert(time)? {
            // Adding zero turns -0.0 into 0.0, so that equal times have equal bytes.
            LogicalTime::Float(real) => (0.0..=f64::MAX).contains(&real).then_some(LogicalTime::Float(real + 0.0)),
            LogicalTime::Integer(whole) => (whole >= 0).then_some(LogicalTime::Integer(whole)),
        }
    }

    fn why_invalid(self, time: LogicalTime) -> String {
        let holds = match self {
            Self::Float64 => "finite numbers from 0 up that a double holds exactly",
            Self::Integer64 => "whole numbers from 0 to 2^63 - 1",
        };
        format!("{time} does not fit this federation's {}, which takes {holds}", self.name())
    }
}

impl LogicalTime {
    /// The standard encoding: eight bytes, big-endian.
    #[inline]
    pub fn encode(self) -> [u8; 8] {
        match self {
            Self::Float(real) => real.to_be_bytes(),
            Self::Integer(whole) => whole.to_be_bytes(),
        }
    }

    /// The nearest double.
    pub fn as_f64(self) -> f64 {
        match self {
            Self::Float(real) => real,
            Self::Integer(whole) => whole as f64,
        }
    }

    /// This time plus an interval of the same type. Fails past the final time.
    pub fn plus(self, interval: LogicalTimeInterval) -> Result<Self> {
        let sum = match (self, interval.0) {
            (Self::Float(a), Self::Float(b)) => TimeType::Float64.in_range(Self::Float(a + b)),
            (Self::Integer(a), Self::Integer(b)) => a.checked_add(b).filter(|sum| *sum >= 0).map(Self::Integer),
            _ => None,
        };
        sum.ok_or_else(|| exception!(IllegalTimeArithmetic, "{self} + {} is not a logical time", interval.0))
    }

    /// This time plus epsilon: the next that its type can hold. Fails at the final time.
    pub fn next(self) -> Result<Self> {
        let next = match self {
            Self::Float(real) => TimeType::Float64.in_range(Self::Float(real.next_up())),
            Self::Integer(whole) => whole.checked_add(1).filter(|next| *next > 0).map(Self::Integer),
        };
        next.ok_or_else(|| exception!(IllegalTimeArithmetic, "no logical time follows {self}"))
    }

    /// This time minus epsilon. Fails at the initial time.
    pub fn previous(self) -> Result<Self> {
        let previous = match self {
            Self::Float(real) => TimeType::Float64.in_range(Self::Float(real.next_down())),
            Self::Integer(whole) => (whole > 0).then(|| Self::Integer(whole - 1)),
        };
        previous.ok_or_else(|| exception!(IllegalTimeArithmetic, "no logical time precedes {self}"))
    }
}

impl Default for LogicalTime {
    fn default() -> Self {
        TimeType::default().initial()
    }
}

impl PartialOrd for LogicalTime {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Float(a), Self::Float(b)) => a.partial_cmp(b),
            (Self::Integer(a), Self::Integer(b)) => a.partial_cmp(b),
            _ => None,
        }
    }
}

impl fmt::Display for LogicalTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // `Debug` switches to an exponent where `Display` would print 300 digits.
            Self::Float(real) => write!(f, "{real:?}"),
            Self::Integer(whole) => write!(f, "{whole}"),
        }
    }
}

/// In JSON it is a number, or decimal text for an integer beyond JavaScript's `Number.MAX_SAFE_INTEGER`. In a checkpoint
/// it has its type, and only that form can be deserialized.
impl Serialize for LogicalTime {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_type = !serializer.is_human_readable();
        match *self {
            Self::Float(real) if has_type => serializer.serialize_newtype_variant("LogicalTime", 0, "Float", &real),
            Self::Integer(whole) if has_type => {
                serializer.serialize_newtype_variant("LogicalTime", 1, "Integer", &whole)
            }
            Self::Float(real) => serializer.serialize_f64(real),
            Self::Integer(whole) if whole.unsigned_abs() >= 1 << 53 => serializer.collect_str(&whole),
            Self::Integer(whole) => serializer.serialize_i64(whole),
        }
    }
}

impl From<f64> for LogicalTime {
    fn from(real: f64) -> Self {
        Self::Float(real)
    }
}

impl From<i64> for LogicalTime {
    fn from(whole: i64) -> Self {
        Self::Integer(whole)
    }
}

impl<T: Into<LogicalTime>> From<T> for LogicalTimeInterval {
    fn from(length: T) -> Self {
        Self(length.into())
    }
}

#[cfg(test)]
mod tests {
    use super::LogicalTime::{Float, Integer};
    use super::*;
    use crate::ExceptionKind;

    #[test]
    fn tm_42_integer_time_is_eight_big_endian_bytes() {
        assert_eq!(Integer(10).encode(), [0, 0, 0, 0, 0, 0, 0, 10]);
        assert_eq!(TimeType::Integer64.initial(), Integer(0));
        assert_eq!(Integer(10).next(), Ok(Integer(11)));
    }

    #[test]
    fn tm_43_epsilon_reaches_the_next_double() {
        assert_eq!(Float(1.0).encode(), [0x3F, 0xF0, 0, 0, 0, 0, 0, 0]);
        assert_eq!(Float(0.0).next(), Ok(Float(f64::from_bits(1))));
        assert_eq!(Float(1.0).next(), Ok(Float(1.0 + f64::EPSILON)));
    }

    #[test]
    fn tm_44_arithmetic_stops_at_the_initial_and_final_times() {
        let beyond = [Integer(i64::MAX).next(), Float(f64::MAX).next(), Integer(0).previous(), Float(0.0).previous()];
        let sums = [Integer(i64::MAX).plus(1.into()), Float(f64::MAX).plus(f64::MAX.into())];
        for result in beyond.into_iter().chain(sums) {
            assert_eq!(result.unwrap_err().kind(), ExceptionKind::IllegalTimeArithmetic);
        }
    }

    #[test]
    fn only_exact_conversions_are_accepted() {
        assert_eq!(TimeType::Float64.accept(Integer(5)), Ok(Float(5.0)));
        assert_eq!(TimeType::Integer64.accept(Float(5.0)), Ok(Integer(5)));
        assert_eq!(TimeType::Float64.accept(Float(-0.0)).unwrap().encode(), [0; 8]);
        for time in [Integer((1 << 53) + 1), Integer(i64::MAX), Float(f64::NAN), Float(f64::INFINITY), Float(-1.0)] {
            assert!(TimeType::Float64.accept(time).is_err(), "{time}");
        }
        for time in [Float(0.5), Float(2f64.powi(63)), Float(f64::NAN), Integer(-1)] {
            assert!(TimeType::Integer64.accept(time).is_err(), "{time}");
        }
    }
}
