//! Polling for a moment before sleeping, because waking an idle core takes longer than a nearby peer takes to answer.

use std::time::{Duration, Instant};

/// If `yield_now` takes this long, another process is using the core, and sleeping would wake us sooner.
const SLOW_YIELD: Duration = Duration::from_millis(2);
/// One slow yield may be chance. Polling backs off after this many, each within [`MAX_YIELDS_BETWEEN`] of the last.
const SLOW_YIELDS_TO_BACK_OFF: u32 = 4;
const MAX_YIELDS_BETWEEN: u32 = 8;
/// The backoff lasts this many times as long as the slow yield did, which limits the share of time lost to slow yields.
const BACKOFF_FACTOR: u32 = 30;

#[derive(Clone, Copy)]
pub struct BusyPoll {
    not_before: Instant,
    slow_yields: u32,
    yields_since_slow: u32,
}

impl Default for BusyPoll {
    fn default() -> Self {
        Self { not_before: Instant::now(), slow_yields: 0, yields_since_slow: 0 }
    }
}

impl BusyPoll {
    /// How long to poll for input before sleeping.
    pub const DURATION: Duration = Duration::from_micros(200);

    /// Whether a thread that began to wait at `since` should poll again, and not sleep.
    pub fn should_poll(&self, since: Instant, now: Instant) -> bool {
        (self.not_before..since + Self::DURATION).contains(&now)
    }

    /// Yields the core to any other thread. `now` is the time of the last poll.
    pub fn yield_now(&mut self, now: Instant) {
        std::thread::yield_now();
        self.note_yield(now, now.elapsed());
    }

    fn note_yield(&mut self, start: Instant, duration: Duration) {
        self.yields_since_slow = self.yields_since_slow.saturating_add(1);
        if duration > SLOW_YIELD {
            let is_in_series = std::mem::take(&mut self.yields_since_slow) <= MAX_YIELDS_BETWEEN;
            self.slow_yields = if is_in_series { SLOW_YIELDS_TO_BACK_OFF.min(self.slow_yields + 1) } else { 1 };
            if self.slow_yields == SLOW_YIELDS_TO_BACK_OFF {
                self.not_before = start + (duration * BACKOFF_FACTOR).min(Duration::from_secs(1));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_series_of_slow_yields_stops_busy_polling() {
        let (mut busy_poll, now) = (BusyPoll::default(), Instant::now());
        let mut pays_after = |quick_yields| {
            (0..quick_yields).for_each(|_| busy_poll.note_yield(now, Duration::ZERO));
            busy_poll.note_yield(now, 2 * SLOW_YIELD);
            busy_poll.should_poll(now, now)
        };
        assert_eq!([20, 20, 20, 20, 1, 1, 1].map(&mut pays_after), [true, true, true, true, true, true, false]);
    }
}
