//! Whether a change that is known to succeed waits for its response all the same.
//!
//! A call that has waited is in force when it returns. Programs rely on that when they order two federates by other
//! means than HLA's, as tests and launch scripts do. So a change waits unless that is costly: on a slow link, or in a
//! long series.

use std::time::{Duration, Instant};

use wshla_api::Service;

/// A link is slow if no round trip has been shorter than this, in at least [`SAMPLES`] of them.
const SLOW_ROUND_TRIP: Duration = Duration::from_millis(10);
const SAMPLES: u32 = 3;
/// This many changes of a series wait. A pause as long as [`SLOW_ROUND_TRIP`] ends the series.
const SHORT_SERIES: u32 = 32;

#[derive(Default)]
pub struct WaitPolicy {
    /// The call whose round trip is being timed, and when it was made.
    timed: Option<(u64, Instant)>,
    round_trips: u32,
    has_had_quick_round_trip: bool,
    /// The length of the present series, and the time of its last change or response.
    series: Option<(u32, Instant)>,
}

/// A message that is sent before a subscription is in force is lost to the subscriber. Subscriptions are also few.
fn is_subscription(service: Service) -> bool {
    use Service::*;
    matches!(service, SubscribeObjectClassAttributes | SubscribeObjectClassAttributesWithRegions)
        || matches!(service, SubscribeInteractionClass | UnsubscribeInteractionClass)
        || matches!(service, UnsubscribeObjectClassAttributes | UnsubscribeObjectClassAttributesWithRegions)
}

impl WaitPolicy {
    /// Notes a call whose caller waits for its response.
    pub fn on_wait(&mut self, call: u64) {
        self.timed = Some((call, Instant::now()));
    }

    #[inline]
    pub fn on_response(&mut self, call: u64) {
        if let Some((_, start)) = self.timed.take_if(|(timed, _)| *timed == call) {
            let now = Instant::now();
            self.note_round_trip(now - start);
            self.series
                .iter_mut()
                .filter(|(_, last)| start - *last < SLOW_ROUND_TRIP)
                .for_each(|(_, last)| *last = now);
        }
    }

    fn note_round_trip(&mut self, duration: Duration) {
        self.has_had_quick_round_trip |= duration < SLOW_ROUND_TRIP;
        self.round_trips = self.round_trips.saturating_add(1);
    }

    fn is_link_slow(&self) -> bool {
        !self.has_had_quick_round_trip && self.round_trips >= SAMPLES
    }

    fn series_length(&self, now: Instant) -> u32 {
        self.series.filter(|(_, last)| now - *last < SLOW_ROUND_TRIP).map_or(0, |(length, _)| length)
    }

    pub fn is_waiting_costly(&self, now: Instant) -> bool {
        self.is_link_slow() || self.series_length(now) >= SHORT_SERIES
    }

    /// Counts a change, and tells whether it goes without waiting.
    pub fn skips_wait(&mut self, service: Service, now: Instant) -> bool {
        if is_subscription(service) {
            return self.is_link_slow();
        }
        let is_costly = self.is_waiting_costly(now);
        self.series = Some((self.series_length(now).saturating_add(1), now));
        is_costly
    }
}

#[cfg(test)]
mod tests {
    use Service::{DeleteObjectInstance, SubscribeInteractionClass};

    use super::*;

    #[test]
    fn on_a_quick_link_only_a_long_series_goes_without_waiting_and_never_a_subscription() {
        let (mut policy, now) = (WaitPolicy::default(), Instant::now());
        [50, 1, 50, 50].map(Duration::from_millis).into_iter().for_each(|time| policy.note_round_trip(time));
        let waited = (0..100).filter(|_| !policy.skips_wait(DeleteObjectInstance, now)).count();
        assert_eq!(waited, SHORT_SERIES as usize);
        assert!(!policy.skips_wait(SubscribeInteractionClass, now));
        assert!(!policy.skips_wait(DeleteObjectInstance, now + SLOW_ROUND_TRIP));
    }

    #[test]
    fn on_a_slow_link_nothing_waits() {
        let (mut policy, now) = (WaitPolicy::default(), Instant::now());
        let mut skips_after_another = || {
            policy.note_round_trip(SLOW_ROUND_TRIP);
            [DeleteObjectInstance, SubscribeInteractionClass].map(|service| policy.skips_wait(service, now))
        };
        assert_eq!([(); 3].map(|()| skips_after_another()), [[false; 2], [false; 2], [true; 2]]);
    }
}
