//! When to ask the RTI again about things of which no callback tells: the time bound, and who has achieved a point.

use std::time::{Duration, Instant};

const LONGEST_PAUSE: Duration = Duration::from_millis(100);
/// No timer is finer.
const SHORTEST_PAUSE: Duration = Duration::from_millis(1);

/// The pause is an eighth of the time since anything happened, so asking adds about that share to a wait.
pub struct Pace {
    stirred: Instant,
    due: Instant,
}

impl Pace {
    pub fn new() -> Self {
        Self { stirred: Instant::now(), due: Instant::now() }
    }

    pub fn stir(&mut self) {
        *self = Self::new();
    }

    pub fn time_left(&self) -> Duration {
        self.due.saturating_duration_since(Instant::now())
    }

    /// Notes that it has just asked.
    pub fn rest(&mut self) {
        let pause = (self.stirred.elapsed() / 8).min(LONGEST_PAUSE);
        self.due = Instant::now() + if pause < SHORTEST_PAUSE { Duration::ZERO } else { pause };
    }
}
