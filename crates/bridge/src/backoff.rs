//! When to poll the RTI for the things that no callback reports: the LITS, and who has achieved a synchronization
//! point.

use std::time::{Duration, Instant};

const LONGEST_PAUSE: Duration = Duration::from_millis(100);
/// The resolution of the timer. A shorter pause is skipped.
const SHORTEST_PAUSE: Duration = Duration::from_millis(1);

/// The pause is an eighth of the time since the last change, so polling lengthens a wait by about that share.
pub struct PollBackoff {
    last_change: Instant,
    due: Instant,
}

impl PollBackoff {
    pub fn new() -> Self {
        Self { last_change: Instant::now(), due: Instant::now() }
    }

    pub fn reset(&mut self) {
        *self = Self::new();
    }

    pub fn time_left(&self) -> Duration {
        self.due.saturating_duration_since(Instant::now())
    }

    /// Call this after each poll.
    pub fn schedule_next(&mut self) {
        let pause = (self.last_change.elapsed() / 8).min(LONGEST_PAUSE);
        self.due = Instant::now() + if pause < SHORTEST_PAUSE { Duration::ZERO } else { pause };
    }
}
