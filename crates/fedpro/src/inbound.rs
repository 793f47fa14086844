//! The read buffer, which cuts a stream into runs of whole frames without copying them.

use std::collections::VecDeque;
use std::io::Cursor;
use std::ops::Range;

use bytes::Bytes;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Control, Data, OpCode};

use crate::ProtocolError;
use crate::block::{BLOCK_BYTES, Block};
use crate::frame::{Frame, FrameType, HEADER_BYTES, word};
use crate::websocket::apply_mask;

/// Between reads, a partial frame of up to this size is copied out, so that its block can return to the pool.
const MAX_COPIED_BYTES: usize = 4 << 10;

/// What carries the frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Framing {
    #[default]
    Plain,
    WebSocket,
}

#[derive(Debug, PartialEq)]
pub enum Received {
    /// One or more whole frames, to be walked with [`Frames`](crate::Frames).
    Frames(Bytes),
    /// A call over the limit. Its bytes are dropped as they come, and the stream goes on after it.
    Oversized { session: u64, number: u32, fault: ProtocolError },
    /// A WebSocket ping, whose payload the pong repeats.
    Ping(Vec<u8>),
    /// The peer has closed the WebSocket.
    Close,
}

/// The block has five parts. An idle link holds no block.
///
/// | Part | Holds |
/// |---|---|
/// | `..start` | Bytes that have been scanned |
/// | `start..ready` | The stream of frames, with WebSocket framing removed |
/// | `ready..cursor` | A gap, left by WebSocket headers in the middle of a frame |
/// | `cursor..filled` | Bytes that still have their WebSocket framing |
/// | `filled..` | Free space |
#[derive(Debug, Default)]
pub struct Inbound {
    block: Block,
    start: usize,
    ready: usize,
    cursor: usize,
    filled: usize,
    /// Runs of whole frames that are still in the scanned part of the block.
    found: Vec<Range<usize>>,
    /// Runs that have been taken out of the block, and wait to be returned.
    runs: VecDeque<Bytes>,
    framing: Framing,
    /// How much of the present WebSocket payload is still to come, and its mask.
    payload_left: u64,
    mask: Option<[u8; 4]>,
    /// How much of an oversized frame is still to be dropped.
    skip: usize,
    /// The largest frame that is accepted.
    pub limit: usize,
}

impl Inbound {
    pub fn new(framing: Framing, limit: usize) -> Self {
        Self { framing, limit, ..Self::default() }
    }

    pub fn framing(&self) -> Framing {
        self.framing
    }

    /// Where the next read goes. Report its length with [`Self::fill`], even if there was nothing to read.
    pub fn space(&mut self) -> &mut [u8] {
        if self.block.len() - self.filled < BLOCK_BYTES / 4 {
            // The buffer grows with the bytes that arrive, never with the size that a header claims.
            self.move_to(Block::starting_with(self.unscanned(), 2 * self.unscanned().len()));
        }
        &mut self.block[self.filled..]
    }

    /// Takes in `len` bytes that were read into [`Self::space`].
    pub fn fill(&mut self, len: usize) {
        self.filled += len;
        if len == 0 {
            self.release_block();
        }
    }

    fn unscanned(&self) -> &[u8] {
        &self.block[self.start..self.filled]
    }

    /// Switches to a block that starts with the unscanned bytes, and returns the old block.
    fn move_to(&mut self, block: Block) -> Block {
        let used = std::mem::take(&mut self.start);
        (self.ready, self.cursor, self.filled) = (self.ready - used, self.cursor - used, self.filled - used);
        std::mem::replace(&mut self.block, block)
    }

    fn release_block(&mut self) {
        if self.block.len() > MAX_COPIED_BYTES && self.unscanned().len() <= MAX_COPIED_BYTES {
            self.move_to(Block::copy_of(self.unscanned()));
        }
    }

    /// The next thing that has arrived, or `None` when more must be read.
    pub fn next_received(&mut self) -> Result<Option<Received>, ProtocolError> {
        if self.runs.is_empty() {
            if let Some(other) = self.scan()? {
                return Ok(Some(other));
            }
            self.take_out_runs();
        }
        Ok(self.runs.pop_front().map(Received::Frames))
    }

    /// Moves `found` to `runs`. Small runs are copied, so that they do not keep the whole block alive.
    fn take_out_runs(&mut self) {
        if self.found.iter().map(Range::len).sum::<usize>() <= self.block.len() / 8 {
            self.runs.extend(self.found.drain(..).map(|run| Bytes::copy_from_slice(&self.block[run])));
            return self.release_block();
        }
        let next = match self.unscanned() {
            few if few.len() <= MAX_COPIED_BYTES => Block::copy_of(few),
            many => Block::starting_with(many, 2 * many.len()),
        };
        let block = Bytes::from_owner(self.move_to(next));
        self.runs.extend(self.found.drain(..).map(|run| block.slice(run)));
    }

    /// Finds runs of frames. Anything else is returned only if no run precedes it, which keeps the order.
    fn scan(&mut self) -> Result<Option<Received>, ProtocolError> {
        if self.framing == Framing::Plain {
            (self.ready, self.cursor) = (self.filled, self.filled);
        }
        loop {
            let skipped = self.skip.min(self.ready - self.start);
            (self.start, self.skip) = (self.start + skipped, self.skip - skipped);
            let whole = self.start..self.start + self.whole_frames();
            self.start = whole.end;
            self.found.extend((!whole.is_empty()).then_some(whole));
            if self.found.is_empty()
                && let Some(oversized) = self.check_size()?
            {
                return Ok(Some(oversized));
            }
            if self.cursor == self.filled {
                break;
            }
            if self.payload_left > 0 {
                self.unwrap_payload();
                continue;
            }
            let mut reader = Cursor::new(&self.block[self.cursor..self.filled]);
            let (header, len) = match FrameHeader::parse(&mut reader) {
                Ok(Some(header)) => header,
                Ok(None) => break,
                Err(_) if !self.found.is_empty() => return Ok(None),
                Err(error) => return Err(ProtocolError::WebSocket(error.to_string())),
            };
            let start = self.cursor + reader.position() as usize;
            match header.opcode {
                OpCode::Data(Data::Binary | Data::Continue) => {
                    (self.cursor, self.payload_left, self.mask) = (start, len, header.mask);
                }
                _ if !self.found.is_empty() => return Ok(None),
                OpCode::Control(control) if len <= 125 => {
                    let Some(payload) = self.block[..self.filled].get(start..start + len as usize) else { break };
                    let mut payload = payload.to_vec();
                    self.cursor = start + payload.len();
                    apply_mask(&mut payload, &mut header.mask.unwrap_or_default());
                    match control {
                        Control::Ping => return Ok(Some(Received::Ping(payload))),
                        Control::Close => return Ok(Some(Received::Close)),
                        _ => {}
                    }
                }
                OpCode::Control(_) => return Err(ProtocolError::WebSocket("a control frame is too long".into())),
                OpCode::Data(_) => {
                    return Err(ProtocolError::WebSocket("the Federate Protocol takes binary messages only".into()));
                }
            }
            if self.start == self.ready {
                (self.start, self.ready) = (self.cursor, self.cursor);
            }
        }
        self.block.copy_within(self.cursor..self.filled, self.ready);
        (self.cursor, self.filled) = (self.ready, self.filled - (self.cursor - self.ready));
        Ok(None)
    }

    fn unwrap_payload(&mut self) {
        let len = self.payload_left.min((self.filled - self.cursor) as u64) as usize;
        let payload = self.cursor..self.cursor + len;
        if let Some(mask) = &mut self.mask {
            apply_mask(&mut self.block[payload.clone()], mask);
        }
        if self.cursor > self.ready {
            self.block.copy_within(payload, self.ready);
        }
        (self.ready, self.cursor) = (self.ready + len, self.cursor + len);
        self.payload_left -= len as u64;
    }

    /// How many bytes at the front of the stream are whole frames of a valid size.
    fn whole_frames(&self) -> usize {
        let stream = &self.block[self.start..self.ready];
        let mut whole = 0;
        while whole + HEADER_BYTES <= stream.len() {
            let size = word(stream, whole) as usize;
            if size < HEADER_BYTES || size > self.limit.min(stream.len() - whole) {
                break;
            }
            whole += size;
        }
        whole
    }

    /// Checks the size of the frame at the front of the stream.
    fn check_size(&mut self) -> Result<Option<Received>, ProtocolError> {
        let stream = &self.block[self.start..self.ready];
        let Some(size) = stream.get(..4).map(|size| word(size, 0) as usize) else { return Ok(None) };
        if size < HEADER_BYTES {
            return Err(ProtocolError::FrameTooSmall(size));
        }
        let Some(header) = stream.first_chunk().filter(|_| size > self.limit) else { return Ok(None) };
        let fault = ProtocolError::FrameTooLarge { size, limit: self.limit };
        let Ok(Frame { kind: FrameType::CallRequest, session, number, .. }) = Frame::parse(header, &[]) else {
            return Err(fault);
        };
        self.skip = size;
        Ok(Some(Received::Oversized { session, number, fault }))
    }
}
