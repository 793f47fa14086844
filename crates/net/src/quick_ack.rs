//! Acknowledging TCP segments at once, for a peer or a proxy that leaves Nagle's algorithm on.
//!
//! Such a sender holds a small segment back until the one before is acknowledged, and a receiver with nothing to send
//! delays its ACK by 40 ms or more. A quick ACK costs a packet for each read, so they start only after such a delay.

use std::ops::Range;
use std::time::{Duration, Instant};

use socket2::SockRef;

/// A gap of this length between two reads suggests a delayed ACK. If the peer merely paused, quick ACKs do it no harm.
const DELAYED_ACK: Range<Duration> = Duration::from_millis(30)..Duration::from_millis(250);
/// How many reads are then acknowledged at once.
const QUICK_READS: u32 = 1 << 16;

#[derive(Default)]
pub struct QuickAck {
    /// The time of the last read, unless a later write has carried its ACK.
    unacknowledged_read: Option<Instant>,
    reads_left: u32,
}

impl QuickAck {
    #[inline]
    pub fn on_write(&mut self) {
        self.unacknowledged_read = None;
    }

    /// Notes a read, and tells whether to [acknowledge](Self::send) it at once.
    #[inline]
    pub fn on_read(&mut self, now: Instant) -> bool {
        let has_stalled = self.unacknowledged_read.replace(now).is_some_and(|last| DELAYED_ACK.contains(&(now - last)));
        self.reads_left = if has_stalled { QUICK_READS } else { self.reads_left.saturating_sub(1) };
        self.reads_left > 0
    }

    /// Sends the ACK now. This does nothing except on Linux.
    pub fn send(_socket: SockRef<'_>) {
        #[cfg(target_os = "linux")]
        let _ = _socket.set_tcp_quickack(true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quick_acks_start_after_a_delayed_ack_and_then_expire() {
        let (mut quick_ack, start) = (QuickAck::default(), Instant::now());
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        assert_eq!([0, 1, 1000].map(|time| quick_ack.on_read(at(time))), [false; 3]);
        quick_ack.on_write();
        assert_eq!([1040, 1080].map(|time| quick_ack.on_read(at(time))), [false, true]);
        assert_eq!((0..2 * QUICK_READS).filter(|_| quick_ack.on_read(at(1081))).count() as u32, QUICK_READS - 1);
    }
}
