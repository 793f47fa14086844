//! Lets an immediate callback wait until the call that it answers has returned.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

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

    /// Waits for the calls that are in progress.
    #[inline]
    pub fn wait(&self) {
        let begun = self.begun.load(Relaxed);
        if self.returned.load(Relaxed) >= begun {
            return;
        }
        let start = Instant::now();
        while self.returned.load(Relaxed) < begun && start.elapsed() < MAX_WAIT {
            match start.elapsed() < SHORT_WAIT {
                true => std::thread::yield_now(),
                false => std::thread::sleep(SHORT_WAIT),
            }
        }
    }
}
