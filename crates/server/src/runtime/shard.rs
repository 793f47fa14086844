//! Single-threaded runtimes, and tasks that move between them.
//!
//! A federation lives on one shard, and the tasks of its federates move there. Its lock is then never contended, and no
//! update crosses a thread.

use std::cell::{Cell, RefCell};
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
    /// When the shard ran out of work, if it has had no input since.
    static IDLE_SINCE: Cell<Option<Instant>> = const { Cell::new(None) };
    static BUSY_POLL: RefCell<BusyPoll> = RefCell::default();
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
            let note_idle = || IDLE_SINCE.set(IDLE_SINCE.get().or_else(|| Some(Instant::now())));
            let runtime =
                tokio::runtime::Builder::new_current_thread().enable_all().on_thread_park(note_idle).build()?;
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

/// Keeps this thread's shard awake for [`BusyPoll::DURATION`], if that pays.
#[inline]
pub fn note_input() {
    let pays = BUSY_POLL.with_borrow_mut(|busy_poll| {
        IDLE_SINCE.take().inspect(|since| busy_poll.note_wait(since.elapsed()));
        busy_poll.pays()
    });
    if pays && !HAD_INPUT.replace(true) {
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
    let input = INPUT.with(Arc::clone);
    loop {
        input.notified().await;
        let mut since = Instant::now();
        loop {
            // Tokio looks at the sockets before it comes back here.
            tokio::task::yield_now().await;
            go_to_back_of_queue().await;
            let now = Instant::now();
            if HAD_INPUT.take() {
                since = now;
                continue;
            }
            IDLE_SINCE.set(IDLE_SINCE.get().or(Some(since)));
            if !BUSY_POLL.with_borrow(|busy_poll| busy_poll.should_poll(since, now)) {
                break;
            }
            BUSY_POLL.with_borrow_mut(|busy_poll| busy_poll.yield_now(now));
        }
    }
}
