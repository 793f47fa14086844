//! Finds a link that has died without closing. Only the peer's kernel has to answer, so a paused federate is not affected.

use std::io;
use std::pin::Pin;
use std::task::Context;
use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;
use tokio::time::Sleep;

/// Keepalive covers an idle link. It is suspended while something that was sent is unacknowledged, and the kernel then
/// tries for a quarter of an hour. `TCP_USER_TIMEOUT` would shorten that, but would also end the link of a paused
/// federate whose window is full. So after a write, this looks at how long the peer has been silent.
pub struct Liveness {
    timeout: Duration,
    next_check: Option<Pin<Box<Sleep>>>,
}

impl Liveness {
    pub fn watch(stream: &TcpStream, timeout: Duration) -> io::Result<Self> {
        let seconds = |share: u64| Duration::from_secs((timeout.as_secs() / share).clamp(1, 7200));
        let keepalive = TcpKeepalive::new().with_time(seconds(2)).with_interval(seconds(6)).with_retries(3);
        SockRef::from(stream).set_tcp_keepalive(&keepalive).map(|()| Self { timeout, next_check: None })
    }

    #[inline]
    pub fn on_write(&mut self) {
        self.next_check.get_or_insert_with(|| Box::pin(tokio::time::sleep(self.timeout / 6)));
    }

    /// For a task that is about to wait on the stream.
    #[inline]
    pub fn check(&mut self, context: &mut Context<'_>, stream: &TcpStream) -> io::Result<()> {
        while self.next_check.take_if(|check| check.as_mut().poll(context).is_ready()).is_some() {
            match unanswered_for(stream) {
                Some(silence) if silence >= self.timeout => return Err(io::ErrorKind::TimedOut.into()),
                Some(_) => self.on_write(),
                None => {}
            }
        }
        Ok(())
    }
}

/// `None` if nothing is outstanding. Otherwise how long the peer has been silent, once it has missed several attempts.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn unanswered_for(stream: &TcpStream) -> Option<Duration> {
    use std::os::fd::AsRawFd;
    let mut size = size_of::<libc::tcp_info>() as libc::socklen_t;
    // SAFETY: the structure holds only integers, and the kernel writes no more than `size` bytes of it.
    let info = unsafe {
        let mut info: libc::tcp_info = std::mem::zeroed();
        libc::getsockopt(stream.as_raw_fd(), libc::IPPROTO_TCP, libc::TCP_INFO, (&raw mut info).cast(), &mut size);
        info
    };
    let is_missed = info.tcpi_retransmits.max(info.tcpi_probes) >= 3;
    let silence = Duration::from_millis(if is_missed { info.tcpi_last_ack_recv.into() } else { 0 });
    (is_missed || info.tcpi_unacked > 0 || info.tcpi_backoff > 0).then_some(silence)
}

/// Other systems give up on their own within a few minutes.
#[cfg(not(target_os = "linux"))]
fn unanswered_for(_: &TcpStream) -> Option<Duration> {
    None
}
