//! Waiting for the RTI without holding the interpreter lock. A blocking caller waits in short intervals, and runs
//! signal handlers between them. An asyncio caller gets a [`Task`] to poll.

use std::cell::Cell;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::time::{Duration, Instant};

use event_listener::EventListener;
use parking_lot::Mutex;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use tokio::runtime::Handle;
use wshla_client::generic::{Blocking, BusyPoll, Process, Socket, Wait, Yielding};

use crate::Any;
use crate::errors::raise;

/// The longest that a blocking caller goes without checking for Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    /// Signal handlers are running inside a wait. That wait may be the socket's reader, so a second one could hang.
    static IS_INTERRUPTED: Cell<bool> = const { Cell::new(false) };
    /// The task that is being polled will be polled again at the event loop's next turn, without being woken.
    static IS_BUSY_POLLING: Cell<bool> = const { Cell::new(false) };
    static BUSY_POLL: Cell<BusyPoll> = Cell::default();
}

#[derive(Clone, Copy)]
pub enum Mode {
    Blocking,
    Asyncio,
}

/// Returns to [`block`] before each wait, so that only a call that waits releases the interpreter lock. Returns the
/// deadline for this wait.
async fn yield_once(deadline: Option<Instant>) -> Option<Instant> {
    let mut has_yielded = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_yielded, true) { Poll::Ready(()) } else { Poll::Pending })
        .await;
    deadline.into_iter().chain([Instant::now() + SIGNAL_INTERVAL]).min()
}

impl Wait for Mode {
    fn blocks(&self) -> bool {
        matches!(self, Self::Blocking)
    }

    async fn for_socket(&self, socket: &Socket, writable: bool, deadline: Option<Instant>) {
        match self {
            Self::Blocking => Blocking.for_socket(socket, writable, yield_once(deadline).await).await,
            Self::Asyncio if IS_BUSY_POLLING.get() => _ = yield_once(None).await,
            Self::Asyncio => Box::pin(Yielding.for_socket(socket, writable, deadline)).await,
        }
    }

    async fn for_reader(&self, changed: EventListener, deadline: Option<Instant>) {
        match self {
            Self::Blocking => Blocking.for_reader(changed, yield_once(deadline).await).await,
            Self::Asyncio => Box::pin(Yielding.for_reader(changed, deadline)).await,
        }
    }
}

/// Runs a future that waits in [`Mode::Blocking`]. An exception from a signal handler drops it.
#[inline]
pub fn block<T: Send>(py: Python<'_>, future: impl Future<Output = wshla_client::Result<T>> + Send) -> PyResult<T> {
    let mut future = pin!(future);
    let mut poll = || future.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    let mut outcome = poll();
    loop {
        if let Poll::Ready(result) = outcome {
            return result.map_err(|error| raise(py, error));
        }
        if IS_INTERRUPTED.get() {
            return Err(PyRuntimeError::new_err(
                "a signal handler cannot wait for the RTI; set a flag or raise SystemExit",
            ));
        }
        outcome = py.detach(|| {
            let end = Instant::now() + SIGNAL_INTERVAL;
            loop {
                match poll() {
                    Poll::Pending if Instant::now() < end => {}
                    outcome => break outcome,
                }
            }
        });
        if outcome.is_pending() {
            IS_INTERRUPTED.set(true);
            let handled = py.check_signals();
            IS_INTERRUPTED.set(false);
            handled?;
        }
    }
}

impl Mode {
    pub fn new(is_async: bool) -> Self {
        if is_async { Self::Asyncio } else { Self::Blocking }
    }

    /// Returns the future's converted result, or a [`Task`] if an asyncio call must wait for it.
    #[inline]
    pub fn run<'py, T: Send>(
        self,
        py: Python<'py>,
        future: impl Future<Output = wshla_client::Result<T>> + Send + 'static,
        convert: impl for<'a> FnOnce(Python<'a>, T) -> PyResult<Any<'a>> + Send + 'static,
    ) -> PyResult<Any<'py>> {
        if let Self::Blocking = self {
            return convert(py, block(py, future)?);
        }
        let mut call: BoxedCall = Box::pin(async move {
            let result = future.await;
            Python::attach(|py| Ok(convert(py, result.map_err(|error| raise(py, error))?)?.unbind()))
        });
        match poll_in(&reactor()?, &mut call, None) {
            Poll::Ready(result) => Ok(result?.into_bound(py)),
            Poll::Pending => {
                Ok(Bound::new(py, Task { call: Mutex::new(Some(call)), since: Instant::now() })?.into_any())
            }
        }
    }
}

/// Converts a timeout in seconds. `None` means no limit.
pub fn timeout(seconds: Option<f64>) -> PyResult<Duration> {
    match seconds {
        Some(seconds) if seconds.is_nan() => Err(PyValueError::new_err("a timeout is a number of seconds, or None")),
        _ => {
            Ok(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds.max(0.0)).ok()).unwrap_or(Duration::MAX))
        }
    }
}

type BoxedCall = Pin<Box<dyn Future<Output = PyResult<Py<PyAny>>> + Send>>;

fn poll_in(reactor: &Handle, call: &mut BoxedCall, waker: Option<&Waker>) -> Poll<PyResult<Py<PyAny>>> {
    let _context = reactor.enter();
    IS_BUSY_POLLING.set(waker.is_none());
    call.as_mut().poll(&mut Context::from_waker(waker.unwrap_or(Waker::noop())))
}

/// The Tokio runtime that watches sockets and timers for all tasks, and its process. A fork starts its own.
static REACTOR: Mutex<Option<(Process, Handle)>> = Mutex::new(None);

/// For `atexit`. Python aborts if another thread is inside it while it shuts down, so this parks the reactor's thread.
#[pyfunction]
pub fn halt_reactor(py: Python<'_>) {
    let Some((_, reactor)) = REACTOR.lock().take().filter(|(process, _)| process.is_current()) else {
        return;
    };
    let (halted, halting) = std::sync::mpsc::channel::<()>();
    reactor.spawn(async move {
        drop(halted);
        loop {
            std::thread::park();
        }
    });
    py.detach(move || _ = halting.recv());
}

fn reactor() -> PyResult<Handle> {
    let mut reactor = REACTOR.lock();
    if let Some((_, handle)) = reactor.as_ref().filter(|(process, _)| process.is_current()) {
        return Ok(handle.clone());
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let handle = runtime.handle().clone();
    std::thread::Builder::new()
        .name("wshla-asyncio".into())
        .spawn(move || runtime.block_on(std::future::pending::<()>()))?;
    *reactor = Some((Process::current(), handle.clone()));
    Ok(handle)
}

/// Wakes a coroutine on the event loop, by calling a Python function.
struct LoopWaker {
    wake: Py<PyAny>,
    reactor: Handle,
}

impl Wake for LoopWaker {
    /// The caller may hold a session's lock, for which the thread with the interpreter lock may be waiting. Calling
    /// Python here could deadlock, so the reactor does it.
    fn wake(self: Arc<Self>) {
        // The call fails only once the event loop has closed.
        self.reactor.clone().spawn(async move { Python::try_attach(|py| self.wake.call0(py).is_ok()) });
    }
}

/// A call that is under way. It runs on the event loop's thread, whenever it is polled.
#[pyclass(frozen, module = "wshla._native")]
pub struct Task {
    call: Mutex<Option<BoxedCall>>,
    since: Instant,
}

#[pymethods]
impl Task {
    /// Whether to poll again at the event loop's next turn. That finds a quick response sooner than a waker can.
    fn should_busy_poll(&self) -> bool {
        let (mut busy_poll, now) = (BUSY_POLL.get(), Instant::now());
        let should_poll = busy_poll.should_poll(self.since, now);
        if should_poll {
            busy_poll.yield_now(now);
            BUSY_POLL.set(busy_poll);
        }
        should_poll
    }

    /// Returns the result, or the task itself if it must wait. Another thread calls `wake` when it should be polled.
    #[pyo3(signature = (wake=None))]
    fn poll<'py>(this: Bound<'py, Self>, wake: Option<Py<PyAny>>) -> PyResult<Any<'py>> {
        let mut call = this.get().call.lock().take().ok_or_else(|| PyRuntimeError::new_err("the task is over"))?;
        let reactor = reactor()?;
        let waker = wake.map(|wake| Waker::from(Arc::new(LoopWaker { wake, reactor: reactor.clone() })));
        match poll_in(&reactor, &mut call, waker.as_ref()) {
            Poll::Ready(result) => {
                let mut busy_poll = BUSY_POLL.get();
                busy_poll.note_wait(this.get().since.elapsed());
                BUSY_POLL.set(busy_poll);
                Ok(result?.into_bound(this.py()))
            }
            Poll::Pending => {
                *this.get().call.lock() = Some(call);
                Ok(this.into_any())
            }
        }
    }

    fn cancel(&self) {
        let call = self.call.lock().take();
        drop(call);
    }
}
