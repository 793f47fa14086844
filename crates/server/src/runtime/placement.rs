//! The shard that a federation runs on, and the tasks that follow it there.
//!
//! A federation lives on one shard, and the tasks of its federates move there. Its lock is then never contended, and no
//! update crosses a thread. It starts on a shard that it shares with others. Once it is large enough for one input to
//! keep them waiting, it is *isolated*: it gets a shard of its own. From then on no other shard may wait for its lock,
//! so a task must [enter](Placement::enter) its shard first.

use std::cell::RefCell;
use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::task::Poll;

use super::Shard;

thread_local! {
    /// Set while a task that can move is being polled.
    static RUNNING: RefCell<Option<Whereabouts>> = const { RefCell::new(None) };
}

pub struct Placement {
    shared: Shard,
    /// Set once it is isolated. `None` if no thread could be started.
    own: OnceLock<Option<Shard>>,
}

/// Where a task belongs.
#[derive(Clone)]
struct Whereabouts {
    /// The shard that it was started on.
    origin: Shard,
    followed: Option<Arc<Placement>>,
    /// It waits to enter the shard of `followed`. A future that it polls besides must not send it elsewhere.
    is_entering: bool,
}

impl Whereabouts {
    #[inline]
    fn shard(&self) -> &Shard {
        self.followed.as_ref().map_or(&self.origin, |placement| placement.shard())
    }

    fn spawn(self, mut task: Pin<Box<dyn Future<Output = ()> + Send>>) {
        let (runtime, mut whereabouts) = (self.shard().runtime.clone(), Some(self));
        runtime.spawn(async move {
            let is_elsewhere = |it: &Option<Self>| it.as_ref().is_some_and(|it| !it.shard().is_running());
            let must_move = poll_fn(|context| {
                // Its federation may have been isolated since it last ran.
                if is_elsewhere(&whereabouts) {
                    return Poll::Ready(true);
                }
                whereabouts.iter_mut().for_each(|it| it.is_entering = false);
                let running = Running::start(&mut whereabouts);
                let poll = task.as_mut().poll(context);
                drop(running);
                if poll.is_pending() && is_elsewhere(&whereabouts) { Poll::Ready(true) } else { poll.map(|()| false) }
            });
            if must_move.await
                && let Some(whereabouts) = whereabouts
            {
                whereabouts.spawn(task);
            }
        });
    }
}

/// Lends a task's whereabouts to [`RUNNING`], and takes them back even after a panic.
struct Running<'a>(&'a mut Option<Whereabouts>);

impl<'a> Running<'a> {
    #[inline]
    fn start(whereabouts: &'a mut Option<Whereabouts>) -> Self {
        RUNNING.with_borrow_mut(|running| std::mem::swap(running, whereabouts));
        Self(whereabouts)
    }
}

impl Drop for Running<'_> {
    #[inline]
    fn drop(&mut self) {
        RUNNING.with_borrow_mut(|running| std::mem::swap(running, self.0));
    }
}

impl Shard {
    /// Starts a task here, which can follow a federation elsewhere.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        Whereabouts { origin: self.clone(), followed: None, is_entering: false }.spawn(Box::pin(task));
    }

    /// Starts a task where the running task belongs, or here if there is none.
    pub(super) fn spawn_beside_caller(&self, task: impl Future<Output = ()> + Send + 'static) {
        // A task of another server in this process has other shards.
        match RUNNING.with_borrow(Clone::clone).filter(|caller| Arc::ptr_eq(&caller.origin.pool, &self.pool)) {
            Some(caller) => caller.spawn(Box::pin(task)),
            None => self.spawn(task),
        }
    }
}

/// Has the running task follow no federation. The next time that it waits, it returns to the shard that it started on.
#[inline]
pub fn stop_following() {
    RUNNING
        .with_borrow_mut(|running| running.iter_mut().filter(|it| !it.is_entering).for_each(|it| it.followed = None));
}

impl Placement {
    pub fn new(shared: Shard) -> Arc<Self> {
        Arc::new(Self { shared, own: OnceLock::new() })
    }

    #[inline]
    pub fn shard(&self) -> &Shard {
        self.own.get().and_then(Option::as_ref).unwrap_or(&self.shared)
    }

    #[inline]
    pub fn is_isolated(&self) -> bool {
        self.own.get().is_some()
    }

    /// Gives the federation a shard of its own. If that fails, it stays where it is, and counts as isolated all the same.
    pub fn isolate(&self) -> io::Result<()> {
        let mut result = Ok(());
        self.own.get_or_init(|| self.shared.pool.take().map_err(|cause| result = Err(cause)).ok());
        result
    }

    /// Whether the caller is a task on another shard than that of this isolated federation. It must not take its lock.
    #[inline]
    pub fn is_out_of_reach(&self) -> bool {
        self.is_isolated() && !self.shard().is_running() && RUNNING.with_borrow(Option::is_some)
    }

    /// Starts a task that follows this federation.
    pub fn spawn(self: &Arc<Self>, task: impl Future<Output = ()> + Send + 'static) {
        let (origin, followed) = (self.shared.clone(), Some(Arc::clone(self)));
        Whereabouts { origin, followed, is_entering: false }.spawn(Box::pin(task));
    }

    /// Moves the running task to this federation's shard the next time that it waits, and whenever that changes.
    #[inline]
    pub fn follow(self: &Arc<Self>) {
        RUNNING.with_borrow_mut(|running| {
            if let Some(task) = running
                && !task.is_entering
                && task.followed.as_ref().is_none_or(|followed| !Arc::ptr_eq(followed, self))
            {
                task.followed = Some(Arc::clone(self));
            }
        });
    }

    /// Follows this federation, and waits until the running task may take its lock.
    pub async fn enter(self: &Arc<Self>) {
        poll_fn(|context| {
            self.follow();
            if !self.is_out_of_reach() {
                return Poll::Ready(());
            }
            RUNNING.with_borrow_mut(|running| running.iter_mut().for_each(|task| task.is_entering = true));
            context.waker().wake_by_ref();
            Poll::Pending
        })
        .await
    }
}

impl Drop for Placement {
    fn drop(&mut self) {
        self.own.get().into_iter().flatten().for_each(|own| own.pool.give_back(own));
    }
}
