//! Where all of a server's output waits until the inputs before it are on the disk, or while the server is being suspended.
//!
//! One thread syncs the logs whenever some output waits. All output that comes meanwhile shares its next round, which is a
//! *group commit*.

use std::fs::File;
use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, OnceLock, Weak};
use std::task::{Context, Poll, Waker};

use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::folder::Folder;
use crate::log;

/// The default has no group commit, and stops output only when it is told to.
#[derive(Default)]
pub struct Gate {
    /// Counts the things that output must wait for, and how many of them are done.
    issued: AtomicU64,
    done: AtomicU64,
    state: Mutex<State>,
    has_work: Condvar,
}

#[derive(Default)]
struct State {
    waiting: Vec<Waker>,
    is_held: bool,
    is_closed: bool,
    has_group_commit: bool,
    logs: Vec<Weak<SyncedLog>>,
}

/// What some output must wait for.
#[derive(Clone, Copy)]
pub struct Ticket(u64);

pub(crate) struct SyncedLog {
    file: File,
    folder: Folder,
    end: AtomicU64,
    synced: AtomicU64,
    /// Once this is set, the log has been removed.
    pub failure: OnceLock<String>,
}

impl SyncedLog {
    fn sync(&self) {
        let end = self.end.load(Acquire);
        if self.synced.swap(end, Release) < end
            && let Err(cause) = log::sync(&self.file, end)
        {
            _ = self.folder.remove_log(true);
            _ = self.failure.set(cause.to_string());
        }
    }
}

impl Gate {
    pub(crate) fn with_group_commit() -> io::Result<Arc<Self>> {
        let gate =
            Arc::new(Self { state: State { has_group_commit: true, ..State::default() }.into(), ..Self::default() });
        let for_thread = Arc::clone(&gate);
        std::thread::Builder::new().name("wshla-sync".into()).spawn(move || for_thread.commit_groups()).map(|_| gate)
    }

    fn commit_groups(&self) {
        let mut state = self.state.lock();
        while !state.is_closed {
            if state.waiting.is_empty() || state.is_held {
                self.has_work.wait(&mut state);
                continue;
            }
            let issued = self.issued.load(Acquire);
            state.logs.retain(|log| log.strong_count() > 0);
            let logs = Vec::from_iter(state.logs.iter().filter_map(Weak::upgrade));
            MutexGuard::unlocked(&mut state, || logs.into_iter().for_each(|log| log.sync()));
            self.done.store(issued, Release);
            state.waiting.drain(..).for_each(Waker::wake);
        }
    }

    pub(crate) fn add_log(&self, folder: &Folder) -> io::Result<Arc<SyncedLog>> {
        let (file, (end, synced, failure)) = (crate::folder::open_private(&folder.log())?, Default::default());
        let log = Arc::new(SyncedLog { file, folder: folder.clone(), end, synced, failure });
        self.state.lock().logs.push(Arc::downgrade(&log));
        Ok(log)
    }

    /// All later output waits until the log is on the disk up to this position.
    #[inline]
    pub(crate) fn note_append(&self, log: &SyncedLog, end: u64) {
        log.end.store(end, Release);
        self.issued.fetch_add(1, Release);
    }

    /// For output that exists now. `None` if it may leave at once.
    #[inline]
    pub fn ticket(&self) -> Option<Ticket> {
        let issued = self.issued.load(Acquire);
        (self.done.load(Acquire) < issued).then_some(Ticket(issued))
    }

    /// Fails if the output must never leave.
    pub fn poll(&self, ticket: Ticket, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let mut state = self.state.lock();
        if self.done.load(Acquire) >= ticket.0 {
            return Poll::Ready(Ok(()));
        } else if state.is_closed {
            return Poll::Ready(Err(io::Error::other("the server has stopped")));
        }
        state.waiting.push(context.waker().clone());
        self.has_work.notify_one();
        Poll::Pending
    }

    /// Waits until the output that exists now may leave.
    pub async fn pass(&self) -> io::Result<()> {
        let Some(ticket) = self.ticket() else { return Ok(()) };
        std::future::poll_fn(|context| self.poll(ticket, context)).await
    }

    /// Stops all later output, until [`Self::release`]. Returns false if it is stopped already.
    pub fn hold(&self) -> bool {
        let mut state = self.state.lock();
        self.issued.fetch_add(1, Release);
        !std::mem::replace(&mut state.is_held, true)
    }

    pub fn release(&self) {
        let mut state = self.state.lock();
        state.is_held = false;
        if !state.has_group_commit {
            self.done.store(self.issued.load(Acquire), Release);
        }
        state.waiting.drain(..).for_each(Waker::wake);
    }

    /// Output that waits now, or would have to, never leaves.
    pub fn close(&self) {
        let mut state = self.state.lock();
        state.is_closed = true;
        state.waiting.drain(..).for_each(Waker::wake);
        self.has_work.notify_one();
    }
}
