//! The two ways to wait: by blocking the thread, or by yielding to Tokio. Their callers are written once, as async.

use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Instant;

use event_listener::{EventListener, Listener};
use rustix::event::{PollFd, PollFlags, Timespec};
use tokio::io::Interest;
use wshla_net::CloseOnFork;

use crate::link::Socket;

/// Either wait may end early, so the caller checks its condition in a loop.
pub trait Wait: Clone + Send + Sync + 'static {
    /// Whether the caller has its thread to itself, and so may busy-poll before it sleeps.
    fn blocks(&self) -> bool;

    /// Waits until the socket is readable, or writable if that is wanted too.
    fn for_socket(&self, socket: &Socket, writable: bool, deadline: Option<Instant>)
    -> impl Future<Output = ()> + Send;

    /// Waits for a notification, usually from the caller that is reading the socket.
    fn for_reader(&self, changed: EventListener, deadline: Option<Instant>) -> impl Future<Output = ()> + Send;
}

/// Waits by blocking the thread, so its futures are ready at once.
#[derive(Clone)]
pub struct Blocking;

/// Runs a future that waits only through [`Blocking`].
#[inline(always)]
pub fn block<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => value,
        Poll::Pending => unreachable!("a blocking wait does not return before it is over"),
    }
}

impl Wait for Blocking {
    fn blocks(&self) -> bool {
        true
    }

    async fn for_socket(&self, socket: &Socket, writable: bool, deadline: Option<Instant>) {
        let flags = if writable { PollFlags::IN | PollFlags::OUT } else { PollFlags::IN };
        let timeout = deadline.and_then(|deadline| Timespec::try_from(deadline - Instant::now()).ok());
        _ = rustix::event::poll(&mut [PollFd::new(&socket.stream, flags)], timeout.as_ref());
    }

    async fn for_reader(&self, changed: EventListener, deadline: Option<Instant>) {
        match deadline {
            Some(deadline) => _ = changed.wait_deadline(deadline),
            None => changed.wait(),
        }
    }
}

/// Waits in a Tokio runtime.
#[derive(Clone)]
pub struct Yielding;

async fn with_deadline(deadline: Option<Instant>, future: impl Future) {
    match deadline {
        Some(deadline) => _ = tokio::time::timeout_at(deadline.into(), future).await,
        None => _ = future.await,
    }
}

impl Wait for Yielding {
    fn blocks(&self) -> bool {
        false
    }

    async fn for_socket(&self, socket: &Socket, writable: bool, deadline: Option<Instant>) {
        let interest = if writable { Interest::READABLE | Interest::WRITABLE } else { Interest::READABLE };
        let socket = match socket.registered.get() {
            Some((_, registered)) => registered,
            None => match socket.stream.try_clone().and_then(tokio::net::TcpStream::from_std) {
                Ok(second) => &socket.registered.get_or_init(|| (CloseOnFork::new(&second), second)).1,
                // A socket that cannot be waited on is a broken link, which the next read finds.
                Err(_) => return drop(socket.stream.shutdown(std::net::Shutdown::Both)),
            },
        };
        with_deadline(deadline, socket.ready(interest)).await;
        // The caller does its I/O on `stream`, which Tokio does not see, so clear Tokio's readiness flags here.
        for interest in [Interest::READABLE, Interest::WRITABLE] {
            _ = socket.try_io(interest, || Err::<(), _>(std::io::ErrorKind::WouldBlock.into()));
        }
    }

    async fn for_reader(&self, changed: EventListener, deadline: Option<Instant>) {
        with_deadline(deadline, changed).await;
    }
}
