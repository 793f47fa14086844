//! Staying awake for a moment, because waking a core that has gone to sleep takes longer than a nearby peer takes to answer.

use std::time::{Duration, Instant};

/// A turn of this length went to a program that computes, and would have been cut short for a thread that slept.
const LOST_TURN: Duration = Duration::from_millis(2);
/// It takes this many of them, each within [`NEAR`] turns of the last, to show such a program. A lone one proves nothing.
const PROOF: u32 = 4;
const NEAR: u32 = 8;
/// Lost turns then take no more than about one part in this many of the time.
const RESTRAINT: u32 = 30;

#[derive(Clone, Copy)]
pub struct BusyPoll {
    not_before: Instant,
    lost_turns: u32,
    turns_since_loss: u32,
}

impl Default for BusyPoll {
    fn default() -> Self {
        Self { not_before: Instant::now(), lost_turns: 0, turns_since_loss: 0 }
    }
}

impl BusyPoll {
    /// How long to go on looking for input before sleeping.
    pub const TIME: Duration = Duration::from_micros(200);

    /// Whether a thread that has been waiting since then should look again, and not sleep.
    pub fn pays(&self, since: Instant, now: Instant) -> bool {
        (self.not_before..since + Self::TIME).contains(&now)
    }

    /// Lets any other thread have the core. `now` is the time of the last look.
    pub fn give_way(&mut self, now: Instant) {
        std::thread::yield_now();
        self.note_turn(now, now.elapsed());
    }

    fn note_turn(&mut self, start: Instant, turn: Duration) {
        self.turns_since_loss = self.turns_since_loss.saturating_add(1);
        if turn > LOST_TURN {
            let is_near = std::mem::take(&mut self.turns_since_loss) <= NEAR;
            self.lost_turns = if is_near { PROOF.min(self.lost_turns + 1) } else { 1 };
            if self.lost_turns == PROOF {
                self.not_before = start + (turn * RESTRAINT).min(Duration::from_secs(1));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_series_of_lost_turns_stops_the_lingering() {
        let (mut linger, now) = (BusyPoll::default(), Instant::now());
        let mut pays_after = |quick_turns| {
            (0..quick_turns).for_each(|_| linger.note_turn(now, Duration::ZERO));
            linger.note_turn(now, 2 * LOST_TURN);
            linger.pays(now, now)
        };
        assert_eq!([20, 20, 20, 20, 1, 1, 1].map(&mut pays_after), [true, true, true, true, true, true, false]);
    }
}
