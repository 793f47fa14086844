//! Whether a timestamped send can wait for the advance that ends its step, and share one write with it.
//!
//! A constrained federate seldom gets the message before that advance. Other subscribers get it at once, so a send waits
//! only while steps follow each other quickly.

use std::time::{Duration, Instant};

/// The longest that such a send waits if no advance comes. A step is quick if it takes less than this.
pub const HOLD: Duration = Duration::from_millis(10);
/// Sends wait after this many quick steps in a row.
const QUICK_STEPS: u8 = 3;

#[derive(Default)]
pub struct StepRhythm {
    last_advance: Option<Instant>,
    quick_steps: u8,
}

impl StepRhythm {
    pub fn note_advance(&mut self, now: Instant) {
        self.check(now);
        (self.last_advance, self.quick_steps) = (Some(now), self.quick_steps.saturating_add(1));
    }

    /// Notices when the steps have stopped or slowed.
    pub fn check(&mut self, now: Instant) {
        if self.last_advance.is_none_or(|last| now - last >= HOLD) {
            self.quick_steps = 0;
        }
    }

    #[inline]
    pub fn is_quick(&self) -> bool {
        self.quick_steps > QUICK_STEPS
    }
}

#[test]
fn only_a_series_of_quick_steps_counts_and_a_pause_ends_it() {
    let (mut rhythm, mut now) = (StepRhythm::default(), Instant::now());
    let is_quick_after = |millis| {
        now += Duration::from_millis(millis);
        rhythm.note_advance(now);
        rhythm.is_quick()
    };
    let expected = [false, false, false, true, true, false, false, false, true];
    assert_eq!([0, 1, 1, 1, 9, 10, 1, 1, 1].map(is_quick_after), expected);
    rhythm.check(now + HOLD);
    assert!(!rhythm.is_quick());
}
