//! Chooses whether to wait for a call or for a callback.
//!
//! Most vendors' ambassadors may be used by only one thread, and nothing can interrupt `evokeCallback`. So the adapter
//! sleeps on one source for a short time, and then looks at the other. It picks the source that came next the last two
//! times that the same thing had just happened, which in a federate's loop is nearly always right.

use std::time::{Duration, Instant};

/// The shortest and the longest sleep. The longest is the most by which input from the other source is delayed.
const SLEEP: (Duration, Duration) = (Duration::from_micros(50), Duration::from_millis(1));
/// A sleep lasts this fraction of the time since anything happened.
const IDLE_FRACTION: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    /// An update or an interaction.
    Send,
    OtherCall,
    Callback,
}

pub struct WaitChoice {
    /// The last event, and whether an advance was pending after it.
    last: (Event, bool),
    since: Instant,
    /// For each value of `last`, from 0 to 3: how sure it is that a callback is next.
    scores: [[u8; 2]; 3],
}

impl WaitChoice {
    pub fn new() -> Self {
        Self { last: (Event::OtherCall, false), since: Instant::now(), scores: [[1, 2]; 3] }
    }

    pub fn note(&mut self, event: Event, is_advancing: bool) {
        let score = &mut self.scores[self.last.0 as usize][usize::from(self.last.1)];
        *score = if event == Event::Callback { 3.min(*score + 1) } else { score.saturating_sub(1) };
        (self.last, self.since) = ((event, is_advancing), Instant::now());
    }

    pub fn expects_callback(&self) -> bool {
        self.scores[self.last.0 as usize][usize::from(self.last.1)] >= 2
    }

    pub fn sleep(&self) -> Duration {
        (self.since.elapsed() / IDLE_FRACTION).clamp(SLEEP.0, SLEEP.1)
    }
}

#[test]
fn it_learns_a_loop_of_sends_and_answers() {
    let mut choice = WaitChoice::new();
    for round in 0..5 {
        choice.note(Event::Send, false);
        assert_eq!(choice.expects_callback(), round > 0);
        choice.note(Event::Callback, false);
        assert!(!choice.expects_callback());
    }
}
