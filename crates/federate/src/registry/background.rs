//! Runs requests on a background thread, so that they go on while the caller is busy, and any caller can wait for them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use event_listener::Event;
use parking_lot::Mutex;
use wshla_client::generic::{Process, Wait};
use wshla_client::{Result, exception};

/// The state that the background thread shares with its callers.
pub struct Background<T> {
    state: Mutex<T>,
    changed: Event,
    /// A process that is forked from this one lacks the thread.
    pub process: Process,
}

impl<T: Send + 'static> Background<T> {
    pub fn spawn<F: Future<Output = ()> + Send + 'static>(
        state: T,
        work: impl FnOnce(Arc<Self>) -> F,
    ) -> Result<Arc<Self>> {
        let background =
            Arc::new(Self { state: Mutex::new(state), changed: Event::new(), process: Process::current() });
        let work = work(Arc::clone(&background));
        let started = tokio::runtime::Builder::new_current_thread().enable_all().build().and_then(|runtime| {
            std::thread::Builder::new().name("wshla-registry".into()).spawn(move || runtime.block_on(work))
        });
        started.map(|_| background).map_err(|cause| exception!(ConnectionFailed, "{cause}").into())
    }

    pub fn update(&self, update: impl FnOnce(&mut T)) {
        update(&mut self.state.lock());
        self.changed.notify(usize::MAX);
    }

    /// Waits until `check` finds something.
    pub async fn until<R>(&self, wait: &impl Wait, check: impl FnMut(&mut T) -> Option<R>) -> R {
        self.within(wait, Duration::MAX, check).await.expect("it has no deadline")
    }

    pub async fn within<R>(
        &self,
        wait: &impl Wait,
        timeout: Duration,
        mut check: impl FnMut(&mut T) -> Option<R>,
    ) -> Option<R> {
        let deadline = Instant::now().checked_add(timeout);
        loop {
            let changed = self.changed.listen();
            let found = check(&mut self.state.lock());
            if found.is_some() {
                // The check may have taken something out of the state, which another waiter needs to know.
                self.changed.notify(usize::MAX);
                return found;
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return None;
            }
            wait.for_reader(changed, deadline).await;
        }
    }
}
