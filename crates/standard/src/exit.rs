//! Ends the sessions that a program leaves open when it exits. Its last sends then arrive, and its federation does not
//! wait for it to resume.

// The destructor's attribute is unsafe because it runs after `main`.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Weak, mpsc};
use std::time::Duration;

use parking_lot::Mutex;
use wshla_client::generic::{Blocking, Core, Process, block};

/// The longest that the exit is delayed.
const TIMEOUT: Duration = Duration::from_secs(5);

static SESSIONS: Mutex<Vec<(Process, Weak<Core<Blocking>>)>> = Mutex::new(Vec::new());
static IS_EXITING: AtomicBool = AtomicBool::new(false);

thread_local!(static IS_EXITING_THREAD: Cell<bool> = const { Cell::new(false) });

/// While this lives, the process's exit ends the session.
pub struct EndAtExit {
    _session: Arc<Core<Blocking>>,
}

impl EndAtExit {
    pub fn new(session: &Core<Blocking>) -> Self {
        let (session, mut all) = (Arc::new(session.clone()), SESSIONS.lock());
        all.retain(|(_, other)| other.strong_count() > 0);
        all.push((Process::current(), Arc::downgrade(&session)));
        Self { _session: session }
    }
}

/// Call this before reporting a failure. A thread that the exit has disconnected stops here, since an exception that
/// it does not catch would abort the process.
pub fn stop_if_exiting() {
    while IS_EXITING.load(SeqCst) && !IS_EXITING_THREAD.get() {
        std::thread::park();
    }
}

/// It runs after a C++ program's static destructors, which may still resign.
#[dtor::dtor(unsafe)]
fn at_exit() {
    _ = std::panic::catch_unwind(end_all);
}

fn end_all() {
    // In a forked process, a thread that is gone may hold the lock.
    let Some(all) = SESSIONS.try_lock_for(TIMEOUT).map(|all| all.clone()) else { return };
    IS_EXITING_THREAD.set(true);
    IS_EXITING.store(true, SeqCst);
    let (running, ended) = mpsc::channel::<()>();
    for session in all.iter().filter(|(process, _)| process.is_current()).filter_map(|(_, it)| it.upgrade()) {
        let running = running.clone();
        // This thread may hold the session's lock, if it exits from a signal handler.
        _ = std::thread::Builder::new().spawn(move || {
            session.enable_callbacks(false);
            block(session.close());
            drop(running);
        });
    }
    drop(running);
    _ = ended.recv_timeout(TIMEOUT);
}
