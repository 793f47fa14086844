//! The callbacks that have been taken and not acknowledged, and how long their acknowledgement can wait.
//!
//! An acknowledgement that goes alone wakes the server, which at a low load costs as much as the message did. So it
//! waits for the next call, or for more callbacks, unless the RTI acts on it.

use std::time::{Duration, Instant};

use wshla_api::CallbackKind;

const MAX_DELAY: Duration = Duration::from_millis(50);
/// Far less than any backlog at which the RTI holds something back.
const MAX_DELAYED_BYTES: usize = 4 << 10;

#[derive(Default)]
pub struct Unacknowledged {
    /// The number of the last one.
    pub last: Option<u32>,
    pub bytes: usize,
    is_urgent: bool,
    due: Option<Instant>,
}

impl Unacknowledged {
    #[inline]
    pub fn add(&mut self, number: u32, bytes: usize, kind: Option<CallbackKind>) {
        use CallbackKind::*;
        self.last = Some(number);
        self.bytes += bytes;
        self.is_urgent |=
            !matches!(kind, Some(ReflectAttributeValues | ReceiveInteraction | ReceiveDirectedInteraction));
    }

    /// The time until which the acknowledgement can wait, if there is one and it can.
    pub fn delay(&mut self, now: Instant) -> Option<Instant> {
        let can_wait = self.last.is_some() && !self.is_urgent && self.bytes < MAX_DELAYED_BYTES;
        can_wait.then(|| *self.due.get_or_insert(now + MAX_DELAY)).filter(|due| now < *due)
    }
}

#[cfg(test)]
mod tests {
    use CallbackKind::{ReflectAttributeValues, RemoveObjectInstance};

    use super::*;

    #[test]
    fn later_messages_do_not_lengthen_the_delay() {
        let (mut taken, start) = (Unacknowledged::default(), Instant::now());
        assert_eq!(taken.delay(start), None);
        let delays = [0, 1, 2].map(|number| {
            taken.add(number, 100, Some(ReflectAttributeValues));
            taken.delay(start + MAX_DELAY * number / 2)
        });
        assert_eq!(delays, [Some(start + MAX_DELAY), Some(start + MAX_DELAY), None]);
    }

    #[test]
    fn many_bytes_or_a_callback_that_the_rti_tracks_end_the_delay() {
        for (bytes, kind) in [(MAX_DELAYED_BYTES, ReflectAttributeValues), (1, RemoveObjectInstance)] {
            let mut taken = Unacknowledged::default();
            taken.add(1, bytes, Some(kind));
            taken.add(2, 1, Some(ReflectAttributeValues));
            assert_eq!(taken.delay(Instant::now()), None);
        }
    }
}
