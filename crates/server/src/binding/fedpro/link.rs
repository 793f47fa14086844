//! One connection of a session, with its buffers.

use std::future::poll_fn;
use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use bytes::{Buf, Bytes};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use wshla_fedpro::websocket::{Opcode, put_header};
use wshla_fedpro::{
    FrameType, Frames, Framing, HEADER_BYTES, Inbound, Outgoing, ProtocolError, Received, ResumeRequest,
};

use crate::runtime::{Stream, close_gracefully};

/// The largest frame before there is a session.
const OPENING_BYTES: usize = 64;
/// How long a link that has written its last frame waits for the peer to close. Closing first could lose what is still unread.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Link {
    stream: Box<dyn Stream>,
    pub inbound: Inbound,
    /// Frames that came right behind the opening one.
    early: Option<Bytes>,
    /// WebSocket control frames and the header of `frames`.
    head: Vec<u8>,
    frames: Outgoing,
    needs_flush: bool,
    /// The payload of the latest ping, until there is room to answer it.
    ping: Option<Vec<u8>>,
    /// Since the last [`Self::tick`]: the bytes that have been read, and whether a frame has been sent.
    bytes_read: usize,
    has_sent: bool,
}

/// The first frame of a link.
pub struct Opening {
    pub kind: FrameType,
    pub session: u64,
    /// The first number of its payload.
    pub word: u32,
    pub frame: Bytes,
}

impl Opening {
    pub fn resume_request(&self) -> io::Result<ResumeRequest> {
        let frame = Frames(&self.frame).next().expect("a whole frame");
        frame.and_then(|frame| ResumeRequest::decode(&frame)).map_err(io::Error::other)
    }
}

pub enum Activity {
    Read,
    Written,
}

impl Link {
    pub fn new(stream: Box<dyn Stream>, framing: Framing) -> Self {
        let (inbound, frames) = (Inbound::new(framing, OPENING_BYTES), Outgoing::default());
        let (early, head, needs_flush, ping, bytes_read, has_sent) = Default::default();
        Self { stream, inbound, early, head, frames, needs_flush, ping, bytes_read, has_sent }
    }

    pub async fn opening(&mut self) -> io::Result<Opening> {
        loop {
            match self.next_received().map_err(io::Error::other)? {
                Some(Received::Frames(frames)) => {
                    let mut walk = Frames(&frames);
                    let frame = walk.next().expect("a whole frame").map_err(io::Error::other)?;
                    let ([word], _) = frame.words().map_err(io::Error::other)?;
                    self.early = Some(frames.slice_ref(walk.0));
                    let whole = frames.slice(..frames.len() - walk.0.len());
                    return Ok(Opening { kind: frame.kind, session: frame.session, word, frame: whole });
                }
                Some(_) => return Err(io::ErrorKind::InvalidData.into()),
                None => _ = self.activity(true).await?,
            }
        }
    }

    /// What has been read, apart from pings.
    #[inline]
    pub fn next_received(&mut self) -> Result<Option<Received>, ProtocolError> {
        if let Some(early) = self.early.take() {
            return Ok(Some(Received::Frames(early)));
        }
        loop {
            match self.inbound.next_received()? {
                Some(Received::Ping(payload)) => self.ping = Some(payload),
                other => return Ok(other),
            }
        }
    }

    /// Whether everything has been written, so that more can be loaded.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.head.is_empty() && !self.frames.has_remaining() && !self.needs_flush
    }

    /// Lets `take` add whole frames, which go out as one message. The link must be idle.
    #[inline]
    pub fn fill<T>(&mut self, take: impl FnOnce(&mut Outgoing) -> T) -> T {
        if let Some(payload) = self.ping.take() {
            self.control(Opcode::Pong, &payload);
        }
        let taken = take(&mut self.frames);
        self.has_sent |= self.frames.has_remaining();
        if self.frames.has_remaining() && self.inbound.framing() == Framing::WebSocket {
            put_header(&mut self.head, Opcode::Binary, self.frames.remaining(), None);
        }
        taken
    }

    /// Runs once in each ping interval, and tells whether the client needs a frame to know that the server is alive.
    ///
    /// Pitch's clients drop a link that brings no frame for three minutes, or no pong for a minute and a half. Their
    /// own heartbeats and pings do not prevent that while the server is not reading, and they send no heartbeat while
    /// they have anything else to send, such as acknowledgements.
    pub fn tick(&mut self, is_reading: bool) -> bool {
        self.control(Opcode::Ping, &[]);
        self.ping.get_or_insert_default();
        // Pings and pongs alone add up to less than a frame.
        let is_sending = std::mem::take(&mut self.bytes_read) >= HEADER_BYTES;
        !std::mem::take(&mut self.has_sent) && !self.frames.has_remaining() && (is_sending || !is_reading)
    }

    /// Sends a control frame, if this is a WebSocket with no message under way.
    fn control(&mut self, opcode: Opcode, payload: &[u8]) {
        if self.inbound.framing() == Framing::WebSocket && !self.frames.has_remaining() {
            put_header(&mut self.head, opcode, payload.len(), None);
            self.head.extend_from_slice(payload);
        }
    }

    /// Writes and reads until all has been written or something has been read.
    pub fn activity(&mut self, may_read: bool) -> impl Future<Output = io::Result<Activity>> {
        poll_fn(move |context| {
            if !self.is_idle() && self.poll_write(context)?.is_ready() {
                return Poll::Ready(Ok(Activity::Written));
            }
            if may_read { self.poll_read(context).map_ok(|()| Activity::Read) } else { Poll::Pending }
        })
    }

    /// Reads without writing.
    pub fn read(&mut self) -> impl Future<Output = io::Result<()>> {
        poll_fn(|context| self.poll_read(context))
    }

    #[inline]
    fn poll_read(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let mut space = ReadBuf::new(self.inbound.space());
        let (outcome, len) = (Pin::new(&mut self.stream).poll_read(context, &mut space), space.filled().len());
        self.inbound.fill(len);
        self.bytes_read = self.bytes_read.saturating_add(len);
        ready!(outcome)?;
        Poll::Ready(if len > 0 { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) })
    }

    fn poll_write(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.needs_flush = true;
        while !self.head.is_empty() || self.frames.has_remaining() {
            let mut slices = [IoSlice::new(&self.head); 64];
            let count = 1 + self.frames.chunks_vectored(&mut slices[1..]);
            let slices = &slices[usize::from(self.head.is_empty())..count];
            let written = ready!(Pin::new(&mut self.stream).poll_write_vectored(context, slices))?;
            let of_head = self.head.drain(..written.min(self.head.len())).len();
            self.frames.advance(written - of_head);
        }
        ready!(Pin::new(&mut self.stream).poll_flush(context))?;
        self.needs_flush = false;
        Poll::Ready(Ok(()))
    }

    /// Answers the opening frame with a refusal.
    pub async fn refuse(mut self, frame: Vec<u8>) -> io::Result<()> {
        self.fill(|frames| frames.push(frame.into()));
        self.finish().await
    }

    /// Writes what is loaded, and closes.
    pub async fn finish(mut self) -> io::Result<()> {
        let closing = async {
            poll_fn(|context| self.poll_write(context)).await?;
            if self.inbound.framing() == Framing::Plain {
                self.stream.shutdown().await?;
            }
            // Pitch's client drops the messages that it has not read when a WebSocket closes, so it closes first.
            loop {
                match self.next_received() {
                    Ok(Some(Received::Close)) => return self.close().await,
                    Ok(_) => _ = self.activity(true).await?,
                    Err(_) => break,
                }
            }
            self.close().await?;
            Box::pin(close_gracefully(self.stream, u64::MAX)).await
        };
        tokio::time::timeout(CLOSE_TIMEOUT, closing).await?
    }

    /// Answers the peer's closing of the WebSocket.
    pub async fn close(&mut self) -> io::Result<()> {
        self.control(Opcode::Close, &1000u16.to_be_bytes());
        tokio::time::timeout(CLOSE_TIMEOUT, poll_fn(|context| self.poll_write(context))).await?
    }
}
