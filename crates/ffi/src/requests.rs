//! Lets an immediate callback wait until the call that it answers has returned.
//!
//! Many federates set a flag only after the call, as in `timeAdvanceRequest(time); advancing = true;`, and clear it in
//! the callback. A nearby RTI can answer before the caller is back from its system call. The flag would then stay set.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use wshla_api::Callback;

/// A call may itself wait for callbacks to be taken, under back-pressure.
const MAX_WAIT: Duration = Duration::from_millis(100);
const SHORT_WAIT: Duration = Duration::from_micros(200);

#[derive(Default)]
pub struct Requests {
    begun: AtomicU64,
    returned: AtomicU64,
}

impl Requests {
    #[inline]
    pub fn during<T>(&self, call: impl FnOnce() -> T) -> T {
        self.begun.fetch_add(1, Relaxed);
        let result = call();
        // This wakes no thread, which could take the caller's core before its next statement.
        self.returned.fetch_add(1, Relaxed);
        result
    }

    /// The wait for the calls that are in progress. There is none before a message.
    #[inline]
    pub fn wait_before(&self, callback: &Callback) -> Option<impl FnOnce()> {
        if matches!(callback, Callback::ReflectAttributeValues { .. } | Callback::ReceiveInteraction { .. }) {
            return None;
        }
        let begun = self.begun.load(Relaxed);
        (self.returned.load(Relaxed) < begun).then_some(move || self.wait_for(begun))
    }

    fn wait_for(&self, begun: u64) {
        let start = Instant::now();
        while self.returned.load(Relaxed) < begun && start.elapsed() < MAX_WAIT {
            match start.elapsed() < SHORT_WAIT {
                true => std::thread::yield_now(),
                false => std::thread::sleep(SHORT_WAIT),
            }
        }
        // The caller may be on another core, a few instructions before its next statement.
        std::thread::yield_now();
    }
}
