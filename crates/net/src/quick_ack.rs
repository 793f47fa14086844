//! Acknowledging TCP segments at once, for a peer or a proxy that leaves Nagle's algorithm on.
//!
//! Such a sender holds a small segment back until the one before is acknowledged, and a receiver that has nothing to say
//! delays that by 40 ms or more. Acknowledging every read costs a packet each, so it is done only after such a pause.

use std::ops::Range;
use std::time::{Duration, Instant};

use socket2::SockRef;

/// The pause between two reads that a delayed acknowledgement makes. A peer that pauses by itself is not hurt.
const DELAY: Range<Duration> = Duration::from_millis(30)..Duration::from_millis(250);
/// How many reads are then acknowledged at once.
const READS: u32 = 1 << 16;

#[derive(Default)]
pub struct QuickAck {
    /// The time of the last read, unless a write has carried its acknowledgement.
    unanswered: Option<Instant>,
    reads_left: u32,
}

impl QuickAck {
    #[inline]
    pub fn wrote(&mut self) {
        self.unanswered = None;
    }

    /// Notes a read, and tells whether to [acknowledge](Self::send) it at once.
    #[inline]
    pub fn are_due(&mut self, now: Instant) -> bool {
        let has_stalled = self.unanswered.replace(now).is_some_and(|last| DELAY.contains(&(now - last)));
        self.reads_left = if has_stalled { READS } else { self.reads_left.saturating_sub(1) };
        self.reads_left > 0
    }

    /// Only Linux can.
    pub fn send(_socket: SockRef<'_>) {
        #[cfg(target_os = "linux")]
        let _ = _socket.set_tcp_quickack(true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_pause_after_an_unanswered_read_starts_them_and_they_lapse() {
        let (mut receipts, start) = (QuickAck::default(), Instant::now());
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        assert_eq!([0, 1, 1000].map(|time| receipts.are_due(at(time))), [false; 3]);
        receipts.wrote();
        assert_eq!([1040, 1080].map(|time| receipts.are_due(at(time))), [false, true]);
        assert_eq!((0..2 * READS).filter(|_| receipts.are_due(at(1081))).count() as u32, READS - 1);
    }
}
