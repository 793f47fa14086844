//! One connection of a session, with its buffers. Nothing here blocks.

use std::io::{self, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use bytes::{Buf, BufMut, Bytes};
use rustls::ClientConnection;
use wshla_fedpro::websocket::{Opcode, apply_mask, put_header};
use wshla_fedpro::{Framing, Inbound, Outgoing, Received, SendLog};
use wshla_net::{CloseOnFork, NoSignal, QuickAck};

/// A long message is masked and written in parts of this size, which stay in the cache.
const CHUNK_BYTES: usize = 256 << 10;

pub struct Socket {
    _close_on_fork: CloseOnFork,
    pub stream: TcpStream,
    /// A duplicate of `stream` that is registered with Tokio, for an async caller to wait on.
    pub registered: OnceLock<(CloseOnFork, tokio::net::TcpStream)>,
}

pub struct Link {
    pub socket: Arc<Socket>,
    tls: Option<Box<Tls>>,
    inbound: Inbound,
    /// The rest of the message that is being written, and its WebSocket mask.
    message: Outgoing,
    mask: Option<[u8; 4]>,
    queued: Outgoing,
    /// The payload of the latest ping, until there is room to answer it.
    ping: Option<Vec<u8>>,
    /// Framed and masked bytes for TLS or the socket. The first `written` of them have been written.
    write_buffer: Vec<u8>,
    written: usize,
    quick_ack: QuickAck,
    has_read: bool,
}

struct Tls {
    _close_on_fork: CloseOnFork,
    connection: ClientConnection,
    /// Buffered, because rustls reads only a few kilobytes at a time.
    records: BufReader<TcpStream>,
}

fn none_if_blocked<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    result.map(Some).or_else(|error| if error.kind() == io::ErrorKind::WouldBlock { Ok(None) } else { Err(error) })
}

impl Link {
    pub fn new(stream: TcpStream, tls: Option<ClientConnection>, framing: Framing) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        let buffered = |connection| {
            let records = BufReader::with_capacity(256 << 10, stream.try_clone()?);
            io::Result::Ok(Box::new(Tls { _close_on_fork: CloseOnFork::new(records.get_ref()), connection, records }))
        };
        let (tls, inbound) = (tls.map(buffered).transpose()?, Inbound::new(framing, usize::MAX));
        let socket =
            Arc::new(Socket { _close_on_fork: CloseOnFork::new(&stream), stream, registered: OnceLock::new() });
        let (message, mask, queued, ping, write_buffer, quick_ack, has_read) = Default::default();
        Ok(Self { socket, tls, inbound, message, mask, queued, ping, write_buffer, written: 0, quick_ack, has_read })
    }

    /// Whether the socket has refused bytes that are still to be written.
    #[inline]
    pub fn is_blocked(&self) -> bool {
        !self.write_buffer.is_empty() || self.tls.as_ref().is_some_and(|tls| tls.connection.wants_write())
    }

    /// Queues whole frames to go out ahead of the send log's unsent frames.
    pub fn queue(&mut self, frames: Outgoing) {
        self.queued.append(frames);
        if self.write_buffer.is_empty() {
            self.fill_write_buffer(None);
        }
    }

    /// Writes as much as the socket takes: first the queued frames, and then the send log's.
    pub fn write(&mut self, mut log: Option<&mut SendLog>) -> io::Result<()> {
        loop {
            if self.write_buffer.is_empty() {
                self.fill_write_buffer(log.as_deref_mut());
            }
            let (mut stream, rest) = (NoSignal(&self.socket.stream), &self.write_buffer[self.written..]);
            self.written += match &mut self.tls {
                Some(tls) if tls.connection.wants_write() => {
                    match none_if_blocked(tls.connection.write_tls(&mut stream))? {
                        Some(_) => 0,
                        None => return Ok(()),
                    }
                }
                _ if rest.is_empty() => return Ok(()),
                Some(tls) => tls.connection.writer().write(rest)?,
                None => match none_if_blocked(stream.write(rest))? {
                    Some(len) => len,
                    None => return Ok(()),
                },
            };
            self.quick_ack.on_write();
            if self.written == self.write_buffer.len() {
                self.write_buffer.clear();
                self.written = 0;
            }
        }
    }

    /// Fills the empty write buffer with the next chunk of the current message, or else of a new one.
    fn fill_write_buffer(&mut self, log: Option<&mut SendLog>) {
        if !self.message.has_remaining() {
            if let Some(ping) = self.ping.take() {
                self.message.push(ping.into());
                self.start_message(Opcode::Pong);
            } else {
                std::mem::swap(&mut self.message, &mut self.queued);
                log.into_iter().filter(|log| log.unsent_bytes() > 0).for_each(|log| log.take(&mut self.message));
                if !self.message.has_remaining() {
                    return;
                }
                self.start_message(Opcode::Binary);
            }
        }
        let start = self.write_buffer.len();
        self.write_buffer.put((&mut self.message).take(CHUNK_BYTES));
        self.mask.iter_mut().for_each(|mask| apply_mask(&mut self.write_buffer[start..], mask));
    }

    fn start_message(&mut self, opcode: Opcode) {
        if self.inbound.framing() == Framing::WebSocket {
            self.mask = Some(rand::random());
            put_header(&mut self.write_buffer, opcode, self.message.remaining(), self.mask);
        }
    }

    /// Reads from the socket once. Returns whether anything came.
    pub fn read(&mut self) -> io::Result<bool> {
        let any = self.fill()?;
        self.has_read |= any;
        if any && self.quick_ack.on_read(Instant::now()) {
            QuickAck::send((&self.socket.stream).into());
        }
        Ok(any)
    }

    /// Whether anything has come since this was last asked. It may be unread, if the caller that reads is not running.
    pub fn take_sign_of_life(&mut self) -> bool {
        std::mem::take(&mut self.has_read) || self.socket.stream.peek(&mut [0]).is_ok()
    }

    fn fill(&mut self) -> io::Result<bool> {
        let Some(tls) = &mut self.tls else {
            let read = none_if_blocked((&self.socket.stream).read(self.inbound.space()))?;
            self.inbound.fill(read.unwrap_or(0));
            return if read == Some(0) { Err(closed()) } else { Ok(read.is_some()) };
        };
        // Empty every TLS buffer. The caller next waits on the socket, which would not report the bytes left there.
        loop {
            match none_if_blocked(tls.connection.read_tls(&mut tls.records))? {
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

    /// Takes the next whole frames, one or more, from the bytes that have been read.
    pub fn frames(&mut self) -> io::Result<Option<Bytes>> {
        loop {
            match self.inbound.next_received().map_err(io::Error::other)? {
                Some(Received::Frames(frames)) => return Ok(Some(frames)),
                Some(Received::Ping(payload)) => self.ping = Some(payload),
                Some(Received::Close | Received::Oversized { .. }) => return Err(closed()),
                None => return Ok(None),
            }
        }
    }

    /// Closes the connection, which also wakes any thread that waits on the socket.
    pub fn shut_down(&self) {
        _ = self.socket.stream.shutdown(std::net::Shutdown::Both);
    }
}

fn closed() -> io::Error {
    io::Error::new(io::ErrorKind::UnexpectedEof, "the connection was closed")
}
