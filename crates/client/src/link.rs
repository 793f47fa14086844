//! One connection of a session, with its buffers. Nothing here blocks.

use std::io::{self, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use bytes::{Buf, BufMut, Bytes};
use rustls::ClientConnection;
use wshla_fedpro::websocket::{Purpose, apply_mask, put_header};
use wshla_fedpro::{Arrival, Framing, Inbound, Outgoing, SendLog};
use wshla_net::QuickAck;

/// A long message is masked and written in parts of this size, which stay in the cache.
const STAGED_BYTES: usize = 256 << 10;

pub struct Socket {
    pub stream: TcpStream,
    /// A second handle, for an async caller to wait on.
    pub registered: OnceLock<tokio::net::TcpStream>,
}

pub struct Link {
    pub socket: Arc<Socket>,
    tls: Option<Box<Tls>>,
    inbound: Inbound,
    /// What is left of the message being written, and its mask.
    message: Outgoing,
    mask: Option<[u8; 4]>,
    queued: Outgoing,
    /// The payload of the latest ping, until there is room to answer it.
    ping: Option<Vec<u8>>,
    /// Bytes as they go into TLS or on the wire, of which the first `written` have gone.
    wire: Vec<u8>,
    written: usize,
    receipts: QuickAck,
}

struct Tls {
    connection: ClientConnection,
    /// The library asks for a few kilobytes at a time.
    records: BufReader<TcpStream>,
}

/// Makes "would block" `None`.
fn unblocked<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    result.map(Some).or_else(|error| if error.kind() == io::ErrorKind::WouldBlock { Ok(None) } else { Err(error) })
}

impl Link {
    pub fn new(stream: TcpStream, tls: Option<ClientConnection>, framing: Framing) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        let buffered = |connection| {
            stream
                .try_clone()
                .map(|records| Box::new(Tls { connection, records: BufReader::with_capacity(256 << 10, records) }))
        };
        let (tls, inbound) = (tls.map(buffered).transpose()?, Inbound::new(framing, usize::MAX));
        let socket = Arc::new(Socket { stream, registered: OnceLock::new() });
        let (message, mask, queued, ping, wire, receipts) = Default::default();
        Ok(Self { socket, tls, inbound, message, mask, queued, ping, wire, written: 0, receipts })
    }

    /// Whether the socket has refused bytes that are still to be written.
    #[inline]
    pub fn is_blocked(&self) -> bool {
        !self.wire.is_empty() || self.tls.as_ref().is_some_and(|tls| tls.connection.wants_write())
    }

    /// Adds whole frames that are not in the log.
    pub fn queue(&mut self, frames: Outgoing) {
        self.queued.append(frames);
        if self.wire.is_empty() {
            self.stage(None);
        }
    }

    /// Writes as much as the socket takes: what is queued, and then the log.
    pub fn write(&mut self, mut log: Option<&mut SendLog>) -> io::Result<()> {
        loop {
            if self.wire.is_empty() {
                self.stage(log.as_deref_mut());
            }
            let (mut stream, rest) = (&self.socket.stream, &self.wire[self.written..]);
            self.written += match &mut self.tls {
                Some(tls) if tls.connection.wants_write() => match unblocked(tls.connection.write_tls(&mut stream))? {
                    Some(_) => 0,
                    None => return Ok(()),
                },
                _ if rest.is_empty() => return Ok(()),
                Some(tls) => tls.connection.writer().write(rest)?,
                None => match unblocked(stream.write(rest))? {
                    Some(len) => len,
                    None => return Ok(()),
                },
            };
            self.receipts.wrote();
            if self.written == self.wire.len() {
                self.wire.clear();
                self.written = 0;
            }
        }
    }

    /// Puts the next part of the present message on the empty wire, or starts another message.
    fn stage(&mut self, log: Option<&mut SendLog>) {
        if !self.message.has_remaining() {
            if let Some(ping) = self.ping.take() {
                self.message.push(ping.into());
                self.start(Purpose::Pong);
            } else {
                std::mem::swap(&mut self.message, &mut self.queued);
                log.into_iter().filter(|log| log.unsent_bytes() > 0).for_each(|log| log.take(&mut self.message));
                if !self.message.has_remaining() {
                    return;
                }
                self.start(Purpose::Binary);
            }
        }
        let start = self.wire.len();
        self.wire.put((&mut self.message).take(STAGED_BYTES));
        self.mask.iter_mut().for_each(|mask| apply_mask(&mut self.wire[start..], mask));
    }

    fn start(&mut self, purpose: Purpose) {
        if self.inbound.framing() == Framing::WebSocket {
            self.mask = Some(rand::random());
            put_header(&mut self.wire, purpose, self.message.remaining(), self.mask);
        }
    }

    /// Reads from the socket once. Returns whether anything came.
    pub fn read(&mut self) -> io::Result<bool> {
        let any = self.fill()?;
        if any && self.receipts.are_due(Instant::now()) {
            QuickAck::send((&self.socket.stream).into());
        }
        Ok(any)
    }

    fn fill(&mut self) -> io::Result<bool> {
        let Some(tls) = &mut self.tls else {
            let read = unblocked((&self.socket.stream).read(self.inbound.space()))?;
            self.inbound.fill(read.unwrap_or(0));
            return if read == Some(0) { Err(closed()) } else { Ok(read.is_some()) };
        };
        // Nothing may stay in a buffer, since the caller next waits on the socket.
        loop {
            match unblocked(tls.connection.read_tls(&mut tls.records))? {
                None => return Ok(false),
                Some(0) => return Err(closed()),
                Some(_) => {}
            }
            let mut left = tls.connection.process_new_packets().map_err(io::Error::other)?.plaintext_bytes_to_read();
            while left > 0 {
                let len = tls.connection.reader().read(self.inbound.space())?;
                self.inbound.fill(len);
                left -= len;
            }
            if tls.records.buffer().is_empty() {
                return Ok(true);
            }
        }
    }

    /// The next run of whole frames among what has been read.
    pub fn frames(&mut self) -> io::Result<Option<Bytes>> {
        loop {
            match self.inbound.next_arrival().map_err(io::Error::other)? {
                Some(Arrival::Frames(frames)) => return Ok(Some(frames)),
                Some(Arrival::Ping(payload)) => self.ping = Some(payload),
                Some(Arrival::Close | Arrival::Oversized { .. }) => return Err(closed()),
                None => return Ok(None),
            }
        }
    }

    /// Also wakes whoever waits on the socket.
    pub fn shut(&self) {
        _ = self.socket.stream.shutdown(std::net::Shutdown::Both);
    }
}

fn closed() -> io::Error {
    io::Error::new(io::ErrorKind::UnexpectedEof, "the connection was closed")
}
