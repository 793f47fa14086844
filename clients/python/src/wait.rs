//! Waiting for the RTI without holding the interpreter: in slices for blocking callers, and as tasks for asyncio.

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
use wshla_client::generic::{Blocking, BusyPoll, Socket, Wait, Yielding};

use crate::Any;
use crate::errors::raise;

/// The longest that a blocking caller goes without looking for Ctrl-C.
const SLICE: Duration = Duration::from_millis(50);

thread_local! {
    /// A wait of this thread is suspended while signal handlers run, and may hold the turn to read its socket.
    static IS_INTERRUPTED: Cell<bool> = const { Cell::new(false) };
    /// The task that is being polled will be polled again at the event loop's next turn, without being woken.
    static IS_LINGERING: Cell<bool> = const { Cell::new(false) };
    static LINGER: Cell<BusyPoll> = Cell::default();
}

#[derive(Clone, Copy)]
pub enum Mode {
    Blocking,
    Asyncio,
}

/// Returns to [`block`] before each wait, so that a call which never waits keeps the interpreter.
async fn pause(deadline: Option<Instant>) -> Option<Instant> {
    let mut has_paused = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending })
        .await;
    deadline.into_iter().chain([Instant::now() + SLICE]).min()
}

impl Wait for Mode {
    fn blocks(&self) -> bool {
        matches!(self, Self::Blocking)
    }

    async fn for_socket(&self, socket: &Socket, writable: bool, deadline: Option<Instant>) {
        match self {
            Self::Blocking => Blocking.for_socket(socket, writable, pause(deadline).await).await,
            Self::Asyncio if IS_LINGERING.get() => _ = pause(None).await,
            Self::Asyncio => Box::pin(Yielding.for_socket(socket, writable, deadline)).await,
        }
    }

    async fn for_reader(&self, news: EventListener, deadline: Option<Instant>) {
        match self {
            Self::Blocking => Blocking.for_reader(news, pause(deadline).await).await,
            Self::Asyncio => Box::pin(Yielding.for_reader(news, deadline)).await,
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
            let end = Instant::now() + SLICE;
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

    /// Gives the future's result as `show` converts it, or a [`Task`] that will.
    #[inline]
    pub fn run<'py, T: Send>(
        self,
        py: Python<'py>,
        future: impl Future<Output = wshla_client::Result<T>> + Send + 'static,
        show: impl for<'a> FnOnce(Python<'a>, T) -> PyResult<Any<'a>> + Send + 'static,
    ) -> PyResult<Any<'py>> {
        if let Self::Blocking = self {
            return show(py, block(py, future)?);
        }
        let mut work: Work = Box::pin(async move {
            let result = future.await;
            Python::attach(|py| Ok(show(py, result.map_err(|error| raise(py, error))?)?.unbind()))
        });
        match poll_in(&reactor()?, &mut work, None) {
            Poll::Ready(result) => Ok(result?.into_bound(py)),
            Poll::Pending => {
                Ok(Bound::new(py, Task { work: Mutex::new(Some(work)), since: Instant::now() })?.into_any())
            }
        }
    }
}

/// Seconds, or no limit.
pub fn timeout(seconds: Option<f64>) -> PyResult<Duration> {
    match seconds {
        Some(seconds) if seconds.is_nan() => Err(PyValueError::new_err("a timeout is a number of seconds, or None")),
        _ => {
            Ok(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds.max(0.0)).ok()).unwrap_or(Duration::MAX))
        }
    }
}

type Work = Pin<Box<dyn Future<Output = PyResult<Py<PyAny>>> + Send>>;

fn poll_in(reactor: &Handle, work: &mut Work, waker: Option<&Waker>) -> Poll<PyResult<Py<PyAny>>> {
    let _context = reactor.enter();
    IS_LINGERING.set(waker.is_none());
    work.as_mut().poll(&mut Context::from_waker(waker.unwrap_or(Waker::noop())))
}

/// The thread that watches sockets and timers for all tasks, and its process. A forked process starts its own.
static REACTOR: Mutex<Option<(u32, Handle)>> = Mutex::new(None);

/// For `atexit`. Python aborts if another thread is inside it while it shuts down, so the reactor is put to sleep first.
#[pyfunction]
pub fn halt_reactor(py: Python<'_>) {
    let Some((_, reactor)) = REACTOR.lock().take().filter(|(owner, _)| *owner == std::process::id()) else { return };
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
    let (mut reactor, process) = (REACTOR.lock(), std::process::id());
    if let Some((_, handle)) = reactor.as_ref().filter(|(owner, _)| *owner == process) {
        return Ok(handle.clone());
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let handle = runtime.handle().clone();
    std::thread::Builder::new()
        .name("wshla-asyncio".into())
        .spawn(move || runtime.block_on(std::future::pending::<()>()))?;
    *reactor = Some((process, handle.clone()));
    Ok(handle)
}

struct Bell {
    ring: Py<PyAny>,
    reactor: Handle,
}

impl Wake for Bell {
    /// The waker may hold a session's lock, for which the interpreter's thread may be waiting. So another thread rings.
    fn wake(self: Arc<Self>) {
        // Ringing fails only once the event loop has closed.
        self.reactor.clone().spawn(async move { Python::try_attach(|py| self.ring.call0(py).is_ok()) });
    }
}

/// A call that is under way. It runs on the event loop's thread, whenever it is polled.
#[pyclass(frozen, module = "wshla._native")]
pub struct Task {
    work: Mutex<Option<Work>>,
    since: Instant,
}

#[pymethods]
impl Task {
    /// Whether to poll again at the event loop's next turn. That finds a quick answer sooner than another thread can ring.
    fn lingers(&self) -> bool {
        let (mut linger, now) = (LINGER.get(), Instant::now());
        let pays = linger.pays(self.since, now);
        if pays {
            linger.give_way(now);
            LINGER.set(linger);
        }
        pays
    }

    /// Gives the result, or else itself. Another thread calls any `ring` when it is worth polling again.
    #[pyo3(signature = (ring=None))]
    fn poll<'py>(this: Bound<'py, Self>, ring: Option<Py<PyAny>>) -> PyResult<Any<'py>> {
        let mut work = this.get().work.lock().take().ok_or_else(|| PyRuntimeError::new_err("the task is over"))?;
        let reactor = reactor()?;
        let waker = ring.map(|ring| Waker::from(Arc::new(Bell { ring, reactor: reactor.clone() })));
        match poll_in(&reactor, &mut work, waker.as_ref()) {
            Poll::Ready(result) => Ok(result?.into_bound(this.py())),
            Poll::Pending => {
                *this.get().work.lock() = Some(work);
                Ok(this.into_any())
            }
        }
    }

    fn cancel(&self) {
        let work = self.work.lock().take();
        drop(work);
    }
}
