//! The other end of a connection. Until it has shown a token or a session, its time and its bytes are limited.

use std::collections::VecDeque;
use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Weak};
use std::task::{Context, Poll};

use parking_lot::Mutex;
use tokio::time::{Instant, Sleep};
use wshla_journal::Gate;

use super::User;
use crate::config::Limits;

/// All that an unauthenticated peer can send on one connection.
const UNAUTHENTICATED_BYTES: usize = 128 << 10;

/// The open connections of a server.
pub struct Peers {
    limits: Limits,
    /// All that is written to them passes this.
    pub gate: Arc<Gate>,
    count: AtomicUsize,
    /// Oldest first. Some may have gone, or authenticated since.
    unauthenticated: Mutex<VecDeque<Weak<Peer>>>,
}

pub struct Peer {
    pub address: SocketAddr,
    /// It is looked up only on a server that needs no tokens.
    pub user: User,
    pub is_secure: AtomicBool,
    /// It may hold each small write back until TCP has acknowledged the last, as Pitch's C++ client does.
    pub uses_nagle: AtomicBool,
    /// It has asked for the server to be suspended, so its response need not pass the gate.
    pub is_suspending: AtomicBool,
    peers: Arc<Peers>,
    is_unreachable: AtomicBool,
    is_unauthenticated: AtomicBool,
    pre_auth: Mutex<Option<PreAuthLimits>>,
    /// Set if the connection fails before the peer is known to have the last response.
    response_lost: Mutex<Option<Arc<AtomicBool>>>,
    when_written: Mutex<Option<Box<dyn FnOnce() + Send>>>,
}

struct PreAuthLimits {
    bytes_left: usize,
    deadline: Pin<Box<Sleep>>,
}

impl Peers {
    pub fn new(limits: &Limits, gate: Arc<Gate>) -> Arc<Self> {
        Arc::new(Self { limits: limits.clone(), gate, count: AtomicUsize::new(0), unauthenticated: Mutex::default() })
    }

    pub fn add(self: &Arc<Self>, address: SocketAddr, user: User) -> Arc<Peer> {
        self.count.fetch_add(1, Ordering::Relaxed);
        let (is_secure, uses_nagle, is_unreachable, is_unauthenticated, pre_auth, response_lost) = Default::default();
        let peers = Arc::clone(self);
        Arc::new(Peer {
            address,
            user,
            is_secure,
            uses_nagle,
            peers,
            is_unreachable,
            is_unauthenticated,
            pre_auth,
            response_lost,
            is_suspending: AtomicBool::new(false),
            when_written: Mutex::default(),
        })
    }

    pub fn count(&self) -> usize {
        self.count.load(Ordering::Relaxed)
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.peers.count.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Peer {
    /// Limits the peer until [`Self::set_authenticated`]. If too many are waiting so, the oldest is closed.
    pub fn require_authentication(self: &Arc<Self>) {
        if self.is_unauthenticated.swap(true, Ordering::Relaxed) {
            return;
        }
        let Peers { limits, unauthenticated, .. } = &*self.peers;
        let deadline = Box::pin(tokio::time::sleep(limits.handshake_time));
        *self.pre_auth.lock() = Some(PreAuthLimits { bytes_left: UNAUTHENTICATED_BYTES, deadline });
        let mut waiting = unauthenticated.lock();
        if waiting.len() >= limits.unauthenticated {
            waiting.retain(|peer| peer.upgrade().is_some_and(|peer| peer.is_unauthenticated()));
        }
        if waiting.len() >= limits.unauthenticated
            && let Some(oldest) = waiting.pop_front().and_then(|oldest| oldest.upgrade())
        {
            oldest.pre_auth.lock().iter_mut().for_each(|limits| limits.deadline.as_mut().reset(Instant::now()));
        }
        waiting.push_back(Arc::downgrade(self));
    }

    pub fn is_unauthenticated(&self) -> bool {
        self.is_unauthenticated.load(Ordering::Relaxed)
    }

    #[inline]
    pub fn set_authenticated(&self) {
        if self.is_unauthenticated.swap(false, Ordering::Relaxed) {
            *self.pre_auth.lock() = None;
        }
    }

    /// Counts bytes that were read. It fails once an unauthenticated peer has sent too many.
    #[inline]
    pub fn count_read(&self, bytes: usize) -> io::Result<()> {
        self.check_pre_auth(|limits| {
            let had_none = limits.bytes_left == 0;
            limits.bytes_left = limits.bytes_left.saturating_sub(bytes);
            had_none
        })
    }

    /// Fails once an unauthenticated peer's time is up, and wakes the task for that.
    #[inline]
    pub fn check_deadline(&self, context: &mut Context<'_>) -> io::Result<()> {
        self.check_pre_auth(|limits| limits.deadline.as_mut().poll(context).is_ready())
    }

    pub async fn authentication_timeout(&self) -> io::Error {
        std::future::poll_fn(|context| self.check_deadline(context).map_or_else(Poll::Ready, |()| Poll::Pending)).await
    }

    #[inline]
    fn check_pre_auth(&self, is_exceeded: impl FnOnce(&mut PreAuthLimits) -> bool) -> io::Result<()> {
        match self.is_unauthenticated() && self.pre_auth.lock().as_mut().is_some_and(is_exceeded) {
            true => Err(io::Error::new(io::ErrorKind::PermissionDenied, "it has shown no token")),
            false => Ok(()),
        }
    }

    /// Whether the connection has failed without the peer closing it.
    pub fn is_unreachable(&self) -> bool {
        self.is_unreachable.load(Ordering::Relaxed)
    }

    pub fn set_unreachable(&self) {
        self.is_unreachable.store(true, Ordering::Relaxed);
    }

    /// Gives a flag that is set if the connection fails before [`Self::confirm_response`].
    pub fn track_response(&self) -> Arc<AtomicBool> {
        Arc::clone(self.response_lost.lock().insert(Arc::default()))
    }

    /// Runs some work once the next response has been written to the socket.
    pub fn when_written(&self, work: impl FnOnce() + Send + 'static) {
        *self.when_written.lock() = Some(Box::new(work));
    }

    pub(super) fn note_written(&self) {
        let work = self.when_written.lock().take();
        work.into_iter().for_each(|work| work());
    }

    /// What its output must pass.
    #[inline]
    pub(super) fn gate(&self) -> Option<&Gate> {
        (!self.is_suspending.load(Ordering::Relaxed)).then_some(&self.peers.gate)
    }

    /// The peer has sent another request, so it has the last response.
    pub fn confirm_response(&self) {
        self.response_lost.lock().take();
    }

    /// The connection has failed, so the peer may lack the last response.
    pub fn fail_response(&self) {
        self.response_lost.lock().take().inspect(|is_lost| is_lost.store(true, Ordering::Relaxed));
    }
}
