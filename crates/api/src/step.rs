//! The times at which a stepped federate stops.

use serde::{Deserialize, Serialize};

use crate::LogicalTime::{Float, Integer};
use crate::{Exception, LogicalTime, LogicalTimeInterval, TimeType, exception};

/// The multiples of a step.
///
/// Sums and products of doubles miss each other: 3 × 0.1 is not 0.3. So a decimal step is held as a fraction, and
/// federates with different steps meet at the very same times.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum StepGrid {
    Whole(i64),
    Fraction { numerator: f64, denominator: f64 },
}

impl StepGrid {
    pub fn new(time_type: TimeType, step: LogicalTime) -> Result<Self, Exception> {
        match time_type.accept_lookahead(step.into())?.0 {
            step if step == time_type.initial() => Err(exception!(InvalidLookahead, "a step must be more than 0")),
            Integer(step) => Ok(Self::Whole(step)),
            Float(step) => {
                let denominators = (0..=9).map(|digits| 10f64.powi(digits)).chain([step.recip().round()]);
                let mut fractions = denominators.map(|denominator| ((step * denominator).round(), denominator));
                let (numerator, denominator) =
                    fractions.find(|(above, below)| above / below == step).unwrap_or((step, 1.0));
                Ok(Self::Fraction { numerator, denominator })
            }
        }
    }

    /// With a whole step of lookahead, a rounding error could put the next multiple just out of reach.
    pub fn lookahead(self) -> LogicalTimeInterval {
        match self {
            Self::Whole(step) => step.into(),
            Self::Fraction { numerator, denominator } => (numerator / denominator / 2.0).into(),
        }
    }

    /// The first multiple that is not before this time.
    pub fn at_least(self, time: LogicalTime) -> Result<LogicalTime, Exception> {
        let found = match (self, time) {
            (Self::Whole(step), Integer(time)) => {
                time.cast_unsigned().next_multiple_of(step.cast_unsigned()).try_into().ok().map(Integer)
            }
            (Self::Fraction { numerator, denominator }, Float(time)) => {
                let near = (time * denominator / numerator).floor();
                let multiples = [0.0, 1.0, 2.0].map(|more| (near + more) * numerator / denominator);
                multiples.into_iter().find(|multiple| *multiple >= time).map(Float)
            }
            _ => None,
        };
        found.ok_or_else(|| exception!(IllegalTimeArithmetic, "no step follows {time}"))
    }
}
