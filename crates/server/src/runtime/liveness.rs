//! Finds a link that has died without closing. Only the peer's kernel has to answer, so a paused federate is not affected.

use std::io;
use std::pin::Pin;
use std::task::Context;
use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;
use tokio::time::Sleep;
use wshla_net::unanswered_for;

/// Keepalive covers an idle link. After a write, this looks at how long the peer has been silent.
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
            match unanswered_for(stream.into()) {
                Some(silence) if silence >= self.timeout => return Err(io::ErrorKind::TimedOut.into()),
                Some(_) => self.on_write(),
                None => {}
            }
        }
        Ok(())
    }
}
