//! Single-threaded runtimes, each on a thread of its own.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::io;
use std::num::NonZeroUsize;
use std::sync::{Arc, Barrier};
use std::task::Poll;
use std::thread::{JoinHandle, ThreadId};
use std::time::Instant;

use parking_lot::Mutex;
use tokio::runtime::{Handle, Runtime};
use tokio::sync::{Notify, oneshot};
use wshla_net::BusyPoll;

/// A read of less than this has most likely emptied its socket.
const SMALL_INPUT_BYTES: usize = 1 << 10;

thread_local! {
    static THIS_THREAD: ThreadId = std::thread::current().id();
    static INPUT: Arc<Notify> = Arc::default();
    static HAD_INPUT: Cell<bool> = const { Cell::new(false) };
    /// When the shard ran out of work, if it has had no input since.
    static IDLE_SINCE: Cell<Option<Instant>> = const { Cell::new(None) };
    static BUSY_POLL: RefCell<BusyPoll> = RefCell::default();
}

#[derive(Clone)]
pub struct Shard {
    pub(super) runtime: Handle,
    thread: ThreadId,
    pub(super) pool: Arc<Pool>,
}

/// The threads, which end when this is dropped.
pub struct Shards {
    shards: Vec<Shard>,
    pool: Arc<Pool>,
}

/// All threads of a server: those that it starts with, and those that it has added for large federations.
#[derive(Default)]
pub(super) struct Pool {
    threads: Mutex<Vec<ShardThread>>,
    /// The added shards that no federation has now. They never end early, since a task that has left one may still have
    /// a timer there.
    spare: Mutex<Vec<(Handle, ThreadId)>>,
}

struct ShardThread {
    stop: oneshot::Sender<()>,
    /// The thread waits here twice: when it has stopped running tasks, and before it drops its runtime.
    barrier: Arc<Barrier>,
    thread: JoinHandle<()>,
}

impl Pool {
    fn start(self: &Arc<Self>) -> io::Result<Shard> {
        let ((stop, stopped), (sender, receiver)) = (oneshot::channel(), std::sync::mpsc::channel::<Runtime>());
        let barrier = Arc::new(Barrier::new(2));
        let its_barrier = Arc::clone(&barrier);
        let run = move || {
            let Ok(runtime) = receiver.recv() else { return };
            wshla_api::long_handles::read_from_federates(true);
            _ = runtime.block_on(stopped);
            its_barrier.wait();
            its_barrier.wait();
        };
        // The thread comes first, because a runtime must not be dropped in a task.
        let mut threads = self.threads.lock();
        let thread = std::thread::Builder::new().name(format!("wshla-shard-{}", threads.len())).spawn(run)?;
        let note_idle = || IDLE_SINCE.set(IDLE_SINCE.get().or_else(|| Some(Instant::now())));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().on_thread_park(note_idle).build()?;
        // As a task, it runs after those that have input. As the future of `block_on` it would run before them.
        runtime.spawn(busy_poll());
        let shard = Shard { runtime: runtime.handle().clone(), thread: thread.thread().id(), pool: Arc::clone(self) };
        sender.send(runtime).expect("the thread waits for it");
        threads.push(ShardThread { stop, barrier, thread });
        Ok(shard)
    }

    /// A shard that no federation has.
    pub(super) fn take(self: &Arc<Self>) -> io::Result<Shard> {
        let spare = self.spare.lock().pop();
        spare.map_or_else(|| self.start(), |(runtime, thread)| Ok(Shard { runtime, thread, pool: Arc::clone(self) }))
    }

    pub(super) fn give_back(&self, shard: &Shard) {
        self.spare.lock().push((shard.runtime.clone(), shard.thread));
    }
}

impl Shards {
    pub fn start(count: NonZeroUsize) -> io::Result<Self> {
        let mut all = Self { shards: Vec::new(), pool: Arc::default() };
        for _ in 0..count.get() {
            all.shards.push(all.pool.start()?);
        }
        Ok(all)
    }

    pub fn all(&self) -> &[Shard] {
        &self.shards
    }
}

impl Drop for Shards {
    fn drop(&mut self) {
        // A task may have a timer on a shard that it has left, and would panic if it ran after that runtime was dropped.
        let mut stopped = Vec::new();
        for ShardThread { stop, barrier, thread } in std::iter::from_fn(|| self.pool.threads.lock().pop()) {
            drop(stop);
            barrier.wait();
            stopped.push((barrier, thread));
        }
        for (barrier, thread) in stopped {
            barrier.wait();
            _ = thread.join();
        }
    }
}

impl Shard {
    #[cfg(any(test, feature = "fuzzing"))]
    pub fn current() -> Self {
        Self { runtime: Handle::current(), thread: this_thread(), pool: Arc::default() }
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

/// Lets other tasks run after one has handled some input. It also looks at the other sockets, unless the shard has so
/// little to do that it is about to do that anyway.
pub async fn yield_after_input(bytes: usize) {
    match bytes < SMALL_INPUT_BYTES && !BUSY_POLL.with_borrow(BusyPoll::pays) {
        true => go_to_back_of_queue().await,
        false => tokio::task::yield_now().await,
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
