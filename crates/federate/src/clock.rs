//! A federate's logical time, its steps, and the timestamp that its messages get.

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

impl Clock {
    pub fn new(time_type: TimeType) -> Self {
        Self { time_type, now: time_type.initial(), ..Self::default() }
    }

    /// The earliest timestamp that a message may have now. No message up to it can be retracted.
    #[inline]
    pub fn bound(&self) -> Result<Option<LogicalTime>, Exception> {
        let Some(lookahead) = self.lookahead else { return Ok(None) };
        let base = self.requested.unwrap_or(self.now);
        let bound = base.plus(lookahead)?;
        Ok(Some(if bound > base { bound } else { base.next()? }))
    }

    /// As [`Self::bound`], on a step if there are steps.
    #[inline]
    pub fn earliest_timestamp(&self) -> Result<Option<LogicalTime>, Exception> {
        self.bound()?.map(|bound| self.grid.map_or(Ok(bound), |grid| grid.at_least(bound))).transpose()
    }
}

#[cfg(test)]
mod tests {
    use wshla_client::LogicalTime::{Float, Integer};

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
