//! A socket that follows its task from shard to shard, and fails when its peer is dead or does not authenticate.
//!
//! All output of the server leaves here, and first passes the journal's [gate](wshla_journal::Gate).

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll, ready};
use std::thread::ThreadId;
use std::time::{Duration, Instant};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use wshla_journal::Ticket;
use wshla_net::{CloseOnFork, QuickAck};

use super::Peer;
use super::liveness::Liveness;
use super::shard::{note_input, this_thread};

pub struct Socket {
    close_on_fork: Option<CloseOnFork>,
    /// `None` once a move has failed.
    stream: Option<TcpStream>,
    /// The thread whose reactor watches the stream.
    thread: ThreadId,
    peer: Arc<Peer>,
    liveness: Liveness,
    quick_ack: QuickAck,
    /// What the next bytes wait for, and how many there were then. Those behind them may depend on later inputs.
    gated: Option<(Ticket, usize)>,
    needs_flush: bool,
}

/// Whether a read or a write has failed because the peer has closed its socket.
pub fn is_reset(cause: &io::Error) -> bool {
    use io::ErrorKind::*;
    matches!(cause.kind(), ConnectionReset | ConnectionAborted | BrokenPipe | NotConnected)
}

impl Socket {
    pub fn new(stream: std::net::TcpStream, peer: Arc<Peer>, link_timeout: Duration) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        let stream = TcpStream::from_std(stream)?;
        Ok(Self {
            close_on_fork: Some(CloseOnFork::new(&stream)),
            liveness: Liveness::watch(&stream, link_timeout)?,
            quick_ack: QuickAck::default(),
            stream: Some(stream),
            thread: this_thread(),
            peer,
            gated: None,
            needs_flush: false,
        })
    }

    /// Waits for the first byte, and leaves it to be read.
    pub async fn peek(&mut self) -> io::Result<u8> {
        let mut first = [0];
        std::future::poll_fn(|cx| self.poll(cx, |stream, cx| stream.poll_peek(cx, &mut ReadBuf::new(&mut first))))
            .await?;
        Ok(first[0])
    }

    #[inline]
    fn poll<T>(
        &mut self,
        cx: &mut Context<'_>,
        operation: impl FnOnce(Pin<&mut TcpStream>, &mut Context<'_>) -> Poll<io::Result<T>>,
    ) -> Poll<io::Result<T>> {
        if std::mem::replace(&mut self.thread, this_thread()) != this_thread() {
            self.close_on_fork = None;
            self.stream = self.stream.take().map(|stream| TcpStream::from_std(stream.into_std()?)).transpose()?;
            self.close_on_fork = self.stream.as_ref().map(CloseOnFork::new);
        }
        let stream = self.stream.as_mut().ok_or(io::ErrorKind::NotConnected)?;
        let mut outcome = operation(Pin::new(stream), cx);
        if outcome.is_pending()
            && let Err(cause) = self.peer.check_deadline(cx).and_then(|()| self.liveness.check(cx, stream))
        {
            outcome = Poll::Ready(Err(cause));
        }
        if let Poll::Ready(Err(cause)) = &outcome {
            self.peer.fail_response();
            if !is_reset(cause) {
                self.peer.set_unreachable();
            }
        }
        outcome
    }

    #[inline]
    fn write(&mut self, cx: &mut Context<'_>, slices: &[IoSlice<'_>]) -> Poll<io::Result<usize>> {
        self.liveness.on_write();
        self.quick_ack.on_write();
        self.needs_flush = true;
        self.poll(cx, |stream, cx| stream.poll_write_vectored(cx, slices))
    }

    fn write_gated(
        &mut self,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
        (ticket, len): (Ticket, usize),
    ) -> Poll<io::Result<usize>> {
        self.gated = Some((ticket, len));
        ready!(self.peer.gate().map_or(Poll::Ready(Ok(())), |gate| gate.poll(ticket, cx)))?;
        let passed = slices.iter().scan(len, |left, slice| {
            let part = &slice[..slice.len().min(*left)];
            *left -= part.len();
            Some(IoSlice::new(part))
        });
        let written = ready!(self.write(cx, &Vec::from_iter(passed)))?;
        self.gated = (written < len).then(|| (ticket, len - written));
        Poll::Ready(Ok(written))
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        // A peer that closes without having read all that it was sent resets the connection.
        if !matches!(self.stream.as_ref().map(TcpStream::take_error), Some(Ok(None))) {
            self.peer.fail_response();
        }
    }
}

impl AsyncRead for Socket {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        ready!(self.poll(cx, |stream, cx| stream.poll_read(cx, buffer)))?;
        note_input();
        let is_due = self.quick_ack.on_read(Instant::now()) || self.peer.uses_nagle.load(Ordering::Relaxed);
        self.stream.iter().filter(|_| is_due).for_each(|stream| QuickAck::send(stream.into()));
        Poll::Ready(self.peer.count_read(buffer.filled().len() - before))
    }
}

impl AsyncWrite for Socket {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let len = || slices.iter().map(|slice| slice.len()).sum();
        match self.gated.or_else(|| Some((self.peer.gate()?.ticket()?, len()))) {
            None => self.write(cx, slices),
            Some(gated) => self.write_gated(cx, slices, gated),
        }
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.gated.is_none() && std::mem::take(&mut self.needs_flush) {
            self.peer.note_written();
        }
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.poll(cx, |stream, cx| stream.poll_shutdown(cx))
    }
}
