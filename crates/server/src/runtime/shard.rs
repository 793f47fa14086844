//! Single-threaded runtimes, and tasks that move between them.
//!
//! A federation lives on one shard, and the tasks of its federates move there. Its lock is then never contended, and no
//! update crosses a thread.

use std::cell::Cell;
use std::future::poll_fn;
use std::io;
use std::num::NonZeroUsize;
use std::pin::Pin;
use std::sync::Arc;
use std::task::Poll;
use std::thread::{JoinHandle, ThreadId};
use std::time::Instant;

use tokio::runtime::Handle;
use tokio::sync::{Notify, oneshot};
use wshla_net::BusyPoll;

thread_local! {
    static THIS_THREAD: ThreadId = std::thread::current().id();
    /// Where the running task has asked to go.
    static DESTINATION: Cell<Option<Shard>> = const { Cell::new(None) };
    static INPUT: Arc<Notify> = Arc::default();
    static HAD_INPUT: Cell<bool> = const { Cell::new(false) };
}

#[derive(Clone)]
pub struct Shard {
    runtime: Handle,
    thread: ThreadId,
}

/// The threads, which end when this is dropped.
pub struct Shards {
    shards: Vec<Shard>,
    threads: Vec<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Shards {
    pub fn start(count: NonZeroUsize) -> io::Result<Self> {
        let mut all = Self { shards: Vec::new(), threads: Vec::new() };
        for index in 0..count.get() {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            let (handle, (stop, stopped)) = (runtime.handle().clone(), oneshot::channel());
            // As a task, it runs after those that have input. As the future of `block_on` it would run before them.
            runtime.spawn(busy_poll());
            let run = move || _ = runtime.block_on(stopped);
            let thread = std::thread::Builder::new().name(format!("wshla-shard-{index}")).spawn(run)?;
            all.shards.push(Shard { runtime: handle, thread: thread.thread().id() });
            all.threads.push((stop, thread));
        }
        Ok(all)
    }

    pub fn all(&self) -> &[Shard] {
        &self.shards
    }
}

impl Drop for Shards {
    fn drop(&mut self) {
        for (stop, thread) in self.threads.drain(..) {
            drop(stop);
            _ = thread.join();
        }
    }
}

impl Shard {
    #[cfg(any(test, feature = "fuzzing"))]
    pub fn current() -> Self {
        Self { runtime: Handle::current(), thread: this_thread() }
    }

    /// Starts a task here, which [`Self::move_task_here`] can move.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.resume(Box::pin(task));
    }

    fn resume(&self, mut task: Pin<Box<dyn Future<Output = ()> + Send>>) {
        self.runtime.spawn(async move {
            let step = poll_fn(|context| {
                DESTINATION.take();
                match task.as_mut().poll(context) {
                    Poll::Ready(()) => Poll::Ready(None),
                    Poll::Pending => DESTINATION.take().map_or(Poll::Pending, |shard| Poll::Ready(Some(shard))),
                }
            });
            if let Some(shard) = step.await {
                shard.resume(task);
            }
        });
    }

    /// Moves the running task to this shard, the next time that it waits.
    #[inline]
    pub fn move_task_here(&self) {
        if !self.is_running() {
            DESTINATION.set(Some(self.clone()));
        }
    }

    /// Whether this is the calling thread's shard.
    #[inline]
    pub fn is_running(&self) -> bool {
        self.thread == this_thread()
    }

    pub fn is(&self, other: &Self) -> bool {
        self.thread == other.thread
    }
}

#[inline]
pub(super) fn this_thread() -> ThreadId {
    THIS_THREAD.with(|id| *id)
}

/// Keeps this thread's shard awake for [`BusyPoll::DURATION`].
#[inline]
pub fn note_input() {
    if !HAD_INPUT.replace(true) {
        INPUT.with(|input| input.notify_one());
    }
}

/// Lets the tasks that are ready run first, such as those that have yielded before writing. It makes no system call.
async fn go_to_back_of_queue() {
    let mut has_waited = false;
    poll_fn(|context| {
        if std::mem::replace(&mut has_waited, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await
}

async fn busy_poll() {
    let (input, mut busy_poll) = (INPUT.with(Arc::clone), BusyPoll::default());
    loop {
        input.notified().await;
        let mut since = Instant::now();
        loop {
            // Tokio looks at the sockets before it comes back here.
            tokio::task::yield_now().await;
            go_to_back_of_queue().await;
            let now = Instant::now();
            if HAD_INPUT.take() {
                since = now
            } else if busy_poll.should_poll(since, now) {
                busy_poll.yield_now(now)
            } else {
                break;
            }
        }
    }
}
