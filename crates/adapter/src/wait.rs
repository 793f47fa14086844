//! Chooses whether to wait for a call or for a callback.
//!
//! Most vendors' ambassadors may be used by only one thread, and nothing can interrupt `evokeCallback`. So the adapter
//! sleeps on one source for a short time, and then looks at the other. It picks the source that came next the last two
//! times that the same thing had just happened, which in a federate's loop is nearly always right. Where the last
//! such wait was short, it first polls both sources for a moment.

use std::time::{Duration, Instant};

use wshla_net::BusyPoll;

/// Longer than the server's, since an answer passes through several more processes.
const POLL_TIME: Duration = Duration::from_micros(500);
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

/// What has followed an event so far.
#[derive(Clone, Copy)]
struct Sequel {
    /// From 0 to 3: how sure it is that a callback is next.
    score: u8,
    busy_poll: BusyPoll,
}

pub struct WaitChoice {
    /// The last event, and whether an advance was pending after it.
    last: (Event, bool),
    since: Instant,
    /// For each value of `last`.
    sequels: [[Sequel; 2]; 3],
}

impl WaitChoice {
    pub fn new() -> Self {
        let sequel = |score| Sequel { score, busy_poll: BusyPoll::eager().lasting(POLL_TIME) };
        Self { last: (Event::OtherCall, false), since: Instant::now(), sequels: [[1, 2].map(sequel); 3] }
    }

    fn sequel(&mut self) -> &mut Sequel {
        &mut self.sequels[self.last.0 as usize][usize::from(self.last.1)]
    }

    pub fn note(&mut self, event: Event, is_advancing: bool) {
        let (since, now) = (self.since, Instant::now());
        let Sequel { score, busy_poll } = self.sequel();
        *score = if event == Event::Callback { 3.min(*score + 1) } else { score.saturating_sub(1) };
        busy_poll.note_wait(now - since);
        (self.last, self.since) = ((event, is_advancing), now);
    }

    pub fn expects_callback(&mut self) -> bool {
        self.sequel().score >= 2
    }

    /// Whether to look at both sources without sleeping. If so, other threads have had their turn first.
    pub fn polls(&mut self) -> bool {
        let (since, now) = (self.since, Instant::now());
        let busy_poll = &mut self.sequel().busy_poll;
        busy_poll.should_poll(since, now) && {
            busy_poll.yield_now(now);
            true
        }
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
