//! A federate's logical time, its steps, and the timestamp that its messages get.

use wshla_client::LogicalTime::{Float, Integer};
use wshla_client::*;

#[derive(Default)]
pub(crate) struct Clock {
    pub time_type: TimeType,
    pub now: LogicalTime,
    /// The time of the pending advance.
    pub requested: Option<LogicalTime>,
    /// A restore has resumed an advance, and the program has not been given the step that it leads to.
    pub has_unreported_step: bool,
    pub lookahead: Option<LogicalTimeInterval>,
    pub grid: Option<StepGrid>,
}

/// The multiples of a step.
///
/// Sums and products of doubles miss each other: 3 × 0.1 is not 0.3. So a decimal step is held as a fraction, and
/// federates with different steps meet at the very same times.
#[derive(Clone, Copy)]
pub(crate) enum StepGrid {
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

impl Clock {
    pub fn new(time_type: TimeType) -> Self {
        Self { time_type, now: time_type.initial(), ..Self::default() }
    }

    /// The earliest timestamp that a message may have now, on a step if there are steps.
    #[inline]
    pub fn earliest_timestamp(&self) -> Result<Option<LogicalTime>, Exception> {
        let Some(lookahead) = self.lookahead else { return Ok(None) };
        let base = self.requested.unwrap_or(self.now);
        let bound = base.plus(lookahead)?;
        let bound = if bound > base { bound } else { base.next()? };
        self.grid.map_or(Ok(bound), |grid| grid.at_least(bound)).map(Some)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn times(step: f64) -> impl Iterator<Item = f64> {
        let grid = StepGrid::new(TimeType::Float64, Float(step)).unwrap();
        let next = move |now: &LogicalTime| {
            let next = grid.at_least(now.next().unwrap()).unwrap();
            let clock = Clock {
                now: *now,
                lookahead: Some(grid.lookahead()),
                grid: Some(grid),
                ..Clock::new(TimeType::Float64)
            };
            assert_eq!(clock.earliest_timestamp(), Ok(Some(next)), "a message is stamped with the next step");
            Some(next)
        };
        std::iter::successors(Some(Float(0.0)), next).map(LogicalTime::as_f64)
    }

    #[test]
    fn different_steps_meet_at_the_same_times() {
        assert!(times(0.1).step_by(3).take(10_000).eq(times(0.3).take(10_000)));
        assert!(times(1.0 / 60.0).step_by(15).take(10_000).eq(times(0.25).take(10_000)));
        assert_eq!(times(0.1).nth(3), Some(0.3));
        assert_eq!(times(std::f64::consts::PI).nth(1_000), Some(1_000.0 * std::f64::consts::PI));
    }

    #[test]
    fn whole_steps_end_at_the_final_time() {
        let grid = StepGrid::new(TimeType::Integer64, Float(10.0)).unwrap();
        assert_eq!(grid.at_least(Integer(11)), Ok(Integer(20)));
        assert_eq!(grid.at_least(Integer(i64::MAX)).unwrap_err().kind(), ExceptionKind::IllegalTimeArithmetic);
    }
}
