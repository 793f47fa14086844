//! Keeps a forked process away from its parent's connections.
//!
//! A child of `fork` gets a copy of each descriptor, and none of the threads. If it used a connection, it would corrupt
//! the parent's stream. If it only kept one, the peer would not see the connection close when the parent dies.

use std::io;
use std::pin::Pin;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

/// How many forks lie between the first process and this one.
static FORKS: AtomicU32 = AtomicU32::new(0);

/// The process in which something was made. Comparing it costs no system call.
#[derive(Clone, Copy, PartialEq)]
pub struct Process(u32);

impl Process {
    pub fn current() -> Self {
        #[cfg(unix)]
        unix::install_handlers();
        Self(FORKS.load(Ordering::Relaxed))
    }

    #[inline]
    pub fn is_current(self) -> bool {
        self.0 == FORKS.load(Ordering::Relaxed)
    }
}

/// While this lives, a forked process does not inherit the descriptor. It must be dropped before that is closed.
pub struct CloseOnFork(#[cfg(unix)] std::os::fd::RawFd);

/// A connection for Tokio that a forked process does not inherit.
pub struct UninheritedStream {
    _close_on_fork: CloseOnFork,
    stream: TcpStream,
}

impl UninheritedStream {
    pub fn new(stream: std::net::TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        TcpStream::from_std(stream).map(|stream| Self { _close_on_fork: CloseOnFork::new(&stream), stream })
    }
}

impl AsyncRead for UninheritedStream {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buffer)
    }
}

/// It has no vectored writes, which raise SIGPIPE on a broken connection.
impl AsyncWrite for UninheritedStream {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

#[cfg(not(unix))]
impl CloseOnFork {
    pub fn new<T>(_: &T) -> Self {
        Self()
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod unix {
    use std::cell::RefCell;
    use std::collections::BTreeSet;
    use std::os::fd::{AsRawFd, RawFd};
    use std::sync::atomic::Ordering;
    use std::sync::{Mutex, MutexGuard, Once, PoisonError};

    use super::{CloseOnFork, FORKS};

    static DESCRIPTORS: Mutex<BTreeSet<RawFd>> = Mutex::new(BTreeSet::new());

    thread_local! {
        /// The forking thread holds the lock across the fork, so that the child's copy of the set is whole.
        static HELD: RefCell<Option<MutexGuard<'static, BTreeSet<RawFd>>>> = const { RefCell::new(None) };
    }

    fn descriptors() -> MutexGuard<'static, BTreeSet<RawFd>> {
        DESCRIPTORS.lock().unwrap_or_else(PoisonError::into_inner)
    }

    impl CloseOnFork {
        pub fn new(descriptor: &impl AsRawFd) -> Self {
            install_handlers();
            descriptors().insert(descriptor.as_raw_fd());
            Self(descriptor.as_raw_fd())
        }
    }

    impl Drop for CloseOnFork {
        fn drop(&mut self) {
            descriptors().remove(&self.0);
        }
    }

    pub fn install_handlers() {
        static INSTALLED: Once = Once::new();
        // SAFETY: the handlers live as long as the process, and that for the child makes only async-signal-safe calls.
        INSTALLED.call_once(|| _ = unsafe { libc::pthread_atfork(Some(before), Some(in_parent), Some(in_child)) });
    }

    extern "C" fn before() {
        HELD.set(Some(descriptors()));
    }

    extern "C" fn in_parent() {
        HELD.take();
    }

    /// Each descriptor's number stays in use, for `/dev/null`, because its owner may still close it.
    extern "C" fn in_child() {
        FORKS.fetch_add(1, Ordering::Relaxed);
        let Some(mut held) = HELD.take() else { return };
        // The child may close them, reuse their numbers and fork again. Freeing the set would not be async-signal-safe.
        let descriptors = std::mem::ManuallyDrop::new(std::mem::take(&mut *held));
        // SAFETY: each descriptor in the set is open, and stays so.
        unsafe {
            let null = libc::open(c"/dev/null".as_ptr(), libc::O_RDONLY);
            for &descriptor in descriptors.iter() {
                libc::dup2(null, descriptor);
                libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
            }
            libc::close(null);
        }
    }
}
