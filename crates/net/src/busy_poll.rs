//! Polling for a moment before sleeping, because waking an idle core takes longer than a nearby peer takes to answer.
//!
//! Polling pays when the input comes during it, and otherwise only wastes the processor. So a thread polls only while
//! nearly all of its latest waits have been short, whether it polled or slept in them. An [eager](BusyPoll::eager) one
//! goes by its last wait alone.

use std::time::{Duration, Instant};

/// A short wait adds one to the score, up to this. A thread polls while its score is at least half of it.
const MAX_SCORE: u32 = 32;
/// What a long wait takes off the score. Polling in vain costs about as much time as this many wake-ups.
const LONG_WAIT_PENALTY: u32 = 8;

/// If `yield_now` takes this long, another process is using the core, and sleeping would wake us sooner.
const SLOW_YIELD: Duration = Duration::from_millis(2);
/// One slow yield may be chance. Polling backs off after this many, each within [`MAX_YIELDS_BETWEEN`] of the last.
const SLOW_YIELDS_TO_BACK_OFF: u32 = 4;
const MAX_YIELDS_BETWEEN: u32 = 8;
/// The backoff lasts this many times as long as the slow yield did, which limits the share of time lost to slow yields.
const BACKOFF_FACTOR: u32 = 30;

#[derive(Clone, Copy)]
pub struct BusyPoll {
    duration: Duration,
    is_eager: bool,
    score: u32,
    not_before: Instant,
    slow_yields: u32,
    yields_since_slow: u32,
}

impl Default for BusyPoll {
    fn default() -> Self {
        let (duration, not_before) = (Self::DURATION, Instant::now());
        Self { duration, is_eager: false, score: 0, not_before, slow_yields: 0, yields_since_slow: 0 }
    }
}

impl BusyPoll {
    /// How long to poll for input before sleeping.
    pub const DURATION: Duration = Duration::from_micros(200);

    /// For a client. Its own sleeping can make its waits long, so it would seldom see many short ones in a row.
    pub fn eager() -> Self {
        Self { is_eager: true, ..Self::default() }
    }

    /// Polls for this long, in place of [`Self::DURATION`].
    pub fn lasting(self, duration: Duration) -> Self {
        Self { duration, ..self }
    }

    /// Call this when input has come, with the time for which the thread had waited.
    #[inline]
    pub fn note_wait(&mut self, wait: Duration) {
        self.score = match wait < self.duration {
            is_short if self.is_eager => MAX_SCORE * u32::from(is_short),
            true => MAX_SCORE.min(self.score + 1),
            false => self.score.saturating_sub(LONG_WAIT_PENALTY),
        };
    }

    /// Whether the next wait is likely to be short.
    #[inline]
    pub fn pays(&self) -> bool {
        self.score >= MAX_SCORE / 2
    }

    /// Whether a thread that began to wait at `since` should poll again, and not sleep.
    pub fn should_poll(&self, since: Instant, now: Instant) -> bool {
        self.pays() && (self.not_before..since + self.duration).contains(&now)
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
    fn it_polls_only_while_nearly_all_waits_are_short() {
        let mut busy_poll = BusyPoll::default();
        // How many of 1,000 waits it polls in, if one in every `period` is long.
        let mut polled = |period: u32| {
            let polls = |index: &u32| {
                let polls = busy_poll.pays();
                busy_poll.note_wait(BusyPoll::DURATION * u32::from(index.is_multiple_of(period)));
                polls
            };
            (1..=1000).filter(polls).count()
        };
        assert_eq!([2, 5, 2000, 50, 1].map(&mut polled), [0, 0, 984, 1000, 2]);
    }

    #[test]
    fn an_eager_one_polls_after_each_short_wait() {
        let mut busy_poll = BusyPoll::eager();
        let pays_after = |wait| {
            busy_poll.note_wait(wait);
            busy_poll.pays()
        };
        assert_eq!([Duration::ZERO, BusyPoll::DURATION, Duration::ZERO].map(pays_after), [true, false, true]);
    }

    #[test]
    fn only_a_series_of_slow_yields_stops_busy_polling() {
        let (mut busy_poll, now) = (BusyPoll { score: MAX_SCORE, ..BusyPoll::default() }, Instant::now());
        let mut pays_after = |quick_yields| {
            (0..quick_yields).for_each(|_| busy_poll.note_yield(now, Duration::ZERO));
            busy_poll.note_yield(now, 2 * SLOW_YIELD);
            busy_poll.should_poll(now, now)
        };
        assert_eq!([20, 20, 20, 20, 1, 1, 1].map(&mut pays_after), [true, true, true, true, true, true, false]);
    }
}
