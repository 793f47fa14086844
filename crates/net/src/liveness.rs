//! Tells a dead connection from one whose peer has only stopped reading.
//!
//! TCP keepalive covers an idle connection. It is suspended while something that was sent is unacknowledged, and the
//! kernel then tries for a quarter of an hour. `TCP_USER_TIMEOUT` would shorten that, but would also end a connection
//! whose peer is alive and has a full window.

use std::time::Duration;

use socket2::SockRef;

/// `None` if nothing is outstanding. Otherwise how long the peer's machine has been silent, once it has missed several
/// attempts.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn unanswered_for(socket: SockRef<'_>) -> Option<Duration> {
    use std::os::fd::AsRawFd;
    let mut size = size_of::<libc::tcp_info>() as libc::socklen_t;
    // SAFETY: the structure holds only integers, and the kernel writes no more than `size` bytes of it.
    let info = unsafe {
        let mut info: libc::tcp_info = std::mem::zeroed();
        libc::getsockopt(socket.as_raw_fd(), libc::IPPROTO_TCP, libc::TCP_INFO, (&raw mut info).cast(), &mut size);
        info
    };
    let is_missed = info.tcpi_retransmits.max(info.tcpi_probes) >= 3;
    let silence = Duration::from_millis(if is_missed { info.tcpi_last_ack_recv.into() } else { 0 });
    (is_missed || info.tcpi_unacked > 0 || info.tcpi_backoff > 0).then_some(silence)
}

/// Other systems give up on their own within a few minutes.
#[cfg(not(target_os = "linux"))]
pub fn unanswered_for(_: SockRef<'_>) -> Option<Duration> {
    None
}
