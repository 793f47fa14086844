//! The sending half of a session: it numbers frames, batches them, and keeps them for a resume.

use std::collections::VecDeque;
use std::io::IoSlice;
use std::sync::Arc;

use bytes::{Buf, Bytes};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use wshla_checkpoint::attached::{self, Attached};
use wshla_checkpoint::shared;

use crate::frame::word;
use crate::message::Encoded;
use crate::{Frame, FrameType, HEADER_BYTES, NO_NUMBER};

/// A batch ends with the frame that passes this size. It is written as one WebSocket message.
const BATCH_BYTES: usize = 512 << 10;
/// A payload of at least this size is shared, not copied. That keeps alive the whole block that it was read into, so
/// sharing stops once the log holds [`MAX_HELD_FOR_SHARING`] bytes.
const MIN_SHARED_BYTES: usize = 32 << 10;
const MAX_HELD_FOR_SHARING: usize = 16 << 20;

/// One copy of a callback's message for all the logs in which it has to wait. It is made when the first needs it.
pub struct CommonCopy {
    message: Option<Arc<Attached>>,
    is_in_burst: bool,
}

impl CommonCopy {
    /// `is_in_burst` says that many more callbacks may follow before any is sent.
    #[inline]
    pub fn new(is_in_burst: bool) -> Self {
        Self { message: None, is_in_burst }
    }
}

/// A frame's *count* is its 64-bit sequence number. Its *number* is the low 31 bits of that, which go on the wire.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct SendLog {
    pub session: u64,
    /// The number of the last HLA frame read from the peer. Every header repeats it.
    pub last_received: u32,
    next: u64,
    /// The frames not yet taken: full batches, and then the open one.
    full: VecDeque<Batch<Attached>>,
    full_bytes: usize,
    open: Batch<ByteBuf>,
    #[serde(skip)]
    capacity_hint: usize,
    /// HLA frames that were taken but not confirmed. Each piece has the count of its batch's last HLA
    /// frame.
    unconfirmed: VecDeque<(u64, Piece)>,
    unconfirmed_bytes: usize,
    confirmed: Option<u64>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
struct Batch<F> {
    /// The frames, without their shared payloads.
    frames: F,
    /// The offsets in `frames` that need special handling when the batch is taken.
    marks: Vec<(usize, Mark)>,
    bytes: usize,
    last_hla: u64,
}

#[derive(Debug, Serialize, Deserialize)]
enum Mark {
    /// A large payload belongs here.
    Shared(#[serde(with = "attached")] Bytes),
    /// A control frame of this size starts here. A resume does not send it again.
    Control(usize),
    /// These frames belong here.
    Common(Box<CommonFrames>),
}

#[derive(Debug, Serialize, Deserialize)]
enum Piece {
    Written(#[serde(with = "attached")] Bytes),
    Common(Box<CommonFrames>),
}

impl Piece {
    fn len(&self) -> usize {
        match self {
            Self::Written(bytes) => bytes.len(),
            Self::Common(frames) => frames.bytes,
        }
    }

    fn to_bytes(&self, session: u64) -> Bytes {
        match self {
            Self::Written(bytes) => bytes.clone(),
            Self::Common(frames) => frames.write(session),
        }
    }
}

/// Consecutive callbacks that are held as [`CommonCopy`]s. Their frames are written each time that they are sent.
#[derive(Debug, Serialize, Deserialize)]
struct CommonFrames {
    first: u64,
    last_received: u32,
    /// An `Arc` is a quarter of the size of a `Bytes`.
    #[serde(with = "shared::each")]
    messages: Vec<Arc<Attached>>,
    bytes: usize,
}

impl CommonFrames {
    fn write(&self, session: u64) -> Bytes {
        let mut frames = Vec::with_capacity(self.bytes);
        for (count, message) in (self.first..).zip(&self.messages) {
            frames.extend(header(FrameType::CallbackRequest, count, session, self.last_received, message.len()));
            frames.extend_from_slice(message);
        }
        frames.into()
    }
}

#[inline(always)]
fn header(kind: FrameType, count: u64, session: u64, last_received: u32, len: usize) -> [u8; HEADER_BYTES] {
    Frame { kind, number: count as u32 & !NO_NUMBER, session, last_received, payload: &[] }.header(len)
}

impl SendLog {
    /// A log whose first frame gets the number `first`.
    pub fn new(session: u64, first: u32) -> Self {
        Self { session, last_received: NO_NUMBER, next: first.into(), ..Self::default() }
    }

    /// Appends a frame whose payload is an optional number and then plain bytes. Returns its count.
    #[inline]
    pub fn push(&mut self, kind: FrameType, word: Option<u32>, bytes: &[u8]) -> u64 {
        let count = self.start(kind, word, bytes.len());
        self.open.frames.extend_from_slice(bytes);
        count
    }

    /// Appends a frame whose payload is an optional number and then a message. Returns its count.
    #[inline(always)]
    pub fn push_message(&mut self, kind: FrameType, word: Option<u32>, message: &Encoded) -> u64 {
        let count = self.start(kind, word, message.size());
        let mut rest = message.bytes();
        if let Some((offset, payload)) = message.shared() {
            self.open.frames.extend_from_slice(rest.split_off(..offset).expect("the payload lies inside its message"));
            if self.can_share(payload, payload.len()) {
                self.open.marks.push((self.open.frames.len(), Mark::Shared(payload.clone())));
            } else {
                self.open.frames.extend_from_slice(payload);
            }
        }
        self.open.frames.extend_from_slice(rest);
        count
    }

    /// Whether a payload can be shared, if `counted` bytes of it are among those that the log holds.
    #[inline(always)]
    fn can_share(&self, payload: &Bytes, counted: usize) -> bool {
        payload.len() >= MIN_SHARED_BYTES && self.held_bytes() - counted < MAX_HELD_FOR_SHARING
    }

    /// Appends a callback, and returns its count. If it goes to other logs too, and is in a burst or behind a full batch,
    /// they hold one copy between them. So a time step with many updates for many federates takes little memory.
    #[inline(always)]
    pub fn push_callback(&mut self, message: &Encoded, copy: Option<&mut CommonCopy>) -> u64 {
        let is_shared = || message.shared().is_some_and(|(_, payload)| self.can_share(payload, 0));
        match copy.filter(|copy| (copy.is_in_burst || self.full_bytes > 0) && !is_shared()) {
            Some(copy) => {
                self.push_common(copy.message.get_or_insert_with(|| Arc::new(Attached(message.to_bytes()))).clone())
            }
            None => self.push_message(FrameType::CallbackRequest, None, message),
        }
    }

    #[inline(never)]
    fn push_common(&mut self, message: Arc<Attached>) -> u64 {
        if self.open.bytes >= BATCH_BYTES {
            self.end_batch();
        }
        let (count, bytes, open) = (self.next, HEADER_BYTES + message.len(), &mut self.open);
        (self.next, open.last_hla, open.bytes) = (count + 1, count, open.bytes + bytes);
        match open.marks.last_mut() {
            Some((offset, Mark::Common(frames))) if *offset == open.frames.len() => {
                frames.bytes += bytes;
                frames.messages.push(message);
            }
            _ => {
                let (last_received, messages) = (self.last_received, vec![message]);
                let frames = CommonFrames { first: count, last_received, messages, bytes };
                open.marks.push((open.frames.len(), Mark::Common(frames.into())));
            }
        }
        count
    }

    #[inline(always)]
    fn start(&mut self, kind: FrameType, word: Option<u32>, len: usize) -> u64 {
        if self.open.bytes == 0 || self.open.bytes >= BATCH_BYTES {
            self.start_batch();
        }
        let (count, len, open) = (self.next, len + word.map_or(0, |_| 4), &mut self.open);
        self.next += 1;
        if kind.is_hla() {
            open.last_hla = count;
        } else {
            open.marks.push((open.frames.len(), Mark::Control(HEADER_BYTES + len)));
        }
        open.frames.extend_from_slice(&header(kind, count, self.session, self.last_received, len));
        if let Some(word) = word {
            open.frames.extend_from_slice(&word.to_be_bytes());
        }
        open.bytes += HEADER_BYTES + len;
        count
    }

    fn start_batch(&mut self) {
        if self.open.bytes > 0 {
            self.end_batch();
        }
        self.open.frames.reserve(self.capacity_hint + self.capacity_hint / 8);
    }

    fn end_batch(&mut self) {
        self.full_bytes += self.open.bytes;
        let full = self.take_open();
        self.capacity_hint = full.frames.len();
        self.full.push_back(full);
    }

    #[inline]
    fn take_open(&mut self) -> Batch<Attached> {
        let Batch { mut frames, marks, bytes, last_hla } = std::mem::take(&mut self.open);
        // Limits count a batch by its length, so do not keep one whose capacity is much larger.
        if frames.capacity() / 4 > frames.len() + 64 {
            frames = frames.clone();
        }
        Batch { frames: Attached(frames.into_vec().into()), marks, bytes, last_hla }
    }

    #[inline]
    pub fn unsent_bytes(&self) -> usize {
        self.full_bytes + self.open.bytes
    }

    /// The bytes of all the frames in the log, sent or not.
    #[inline]
    pub fn held_bytes(&self) -> usize {
        self.unsent_bytes() + self.unconfirmed_bytes
    }

    /// The count of the frame that was appended last.
    #[inline]
    pub fn last_count(&self) -> u64 {
        self.next.saturating_sub(1)
    }

    /// The count of the latest frame of this log that had this number on the wire.
    #[inline]
    pub fn count_of(&self, number: u32) -> Option<u64> {
        let last = self.next.checked_sub(1).filter(|_| number < NO_NUMBER)?;
        last.checked_sub(((last as u32).wrapping_sub(number) & !NO_NUMBER).into())
    }

    /// Moves the oldest batch of frames to the end of `out`.
    pub fn take(&mut self, out: &mut Outgoing) {
        let full = self.full.pop_front().inspect(|batch| self.full_bytes -= batch.bytes);
        let Batch { frames: Attached(mut rest), marks, last_hla, .. } = full.unwrap_or_else(|| self.take_open());
        self.capacity_hint = rest.len();
        let mut emit = |piece: Piece, is_hla: bool| {
            out.push(piece.to_bytes(self.session));
            if is_hla && piece.len() > 0 {
                self.unconfirmed_bytes += piece.len();
                self.unconfirmed.push_back((last_hla, piece));
            }
        };
        let total = rest.len();
        for (offset, mark) in marks {
            emit(Piece::Written(rest.split_to(offset - (total - rest.len()))), true);
            match mark {
                Mark::Shared(payload) => emit(Piece::Written(payload), true),
                Mark::Control(size) => emit(Piece::Written(rest.split_to(size)), false),
                Mark::Common(frames) => emit(Piece::Common(frames), true),
            }
        }
        emit(Piece::Written(rest), true);
    }

    /// Drops the frames that the peer has read, up to the one with this number.
    pub fn confirm(&mut self, number: u32) {
        self.confirmed = self.confirmed.max(self.count_of(number));
        while let Some((_, piece)) = self.unconfirmed.front().filter(|(count, _)| Some(*count) <= self.confirmed) {
            self.unconfirmed_bytes -= piece.len();
            self.unconfirmed.pop_front();
        }
    }

    /// The number of the oldest frame that a replay can start with.
    pub fn oldest_kept(&self) -> u32 {
        self.confirmed.map_or(0, |count| count + 1) as u32 & !NO_NUMBER
    }

    /// Drops every frame that has been taken. A resume that needs one of them is then refused.
    pub fn forget_sent(&mut self) {
        self.confirmed = self.confirmed.max(self.unconfirmed.back().map(|(count, _)| *count));
        (self.unconfirmed, self.unconfirmed_bytes) = Default::default();
    }

    /// Drops the frames that have not been taken, for a session that is ending. It leaves a gap in the numbers.
    pub fn discard_unsent(&mut self) {
        (self.open, self.full, self.full_bytes, self.capacity_hint) = Default::default();
    }

    /// The HLA frames after the one with this number, for a new link. `None` if the peer has confirmed later ones, or
    /// if this log has never had that frame.
    pub fn replay(&mut self, number: u32) -> Option<Outgoing> {
        if self.count_of(number) < self.confirmed || number < NO_NUMBER && self.count_of(number).is_none() {
            return None;
        }
        while self.unsent_bytes() > 0 {
            self.take(&mut Outgoing::default());
        }
        self.confirm(number);
        let mut missed = Outgoing::default();
        self.unconfirmed.iter().for_each(|(_, piece)| missed.push(piece.to_bytes(self.session)));
        // A header is never split between pieces.
        while missed.has_remaining() && self.count_of(word(missed.chunk(), 4)) <= self.confirmed {
            missed.advance(word(missed.chunk(), 0) as usize);
        }
        Some(missed)
    }
}

/// Bytes on their way to a socket, in pieces that one vectored write can take.
#[derive(Debug, Default)]
pub struct Outgoing {
    pieces: VecDeque<Bytes>,
    len: usize,
}

impl Outgoing {
    pub fn push(&mut self, piece: Bytes) {
        if !piece.is_empty() {
            self.len += piece.len();
            self.pieces.push_back(piece);
        }
    }

    pub fn append(&mut self, mut other: Self) {
        self.len += other.len;
        self.pieces.append(&mut other.pieces);
    }
}

impl From<Vec<u8>> for Outgoing {
    fn from(bytes: Vec<u8>) -> Self {
        let mut outgoing = Self::default();
        outgoing.push(bytes.into());
        outgoing
    }
}

impl Buf for Outgoing {
    fn remaining(&self) -> usize {
        self.len
    }

    fn chunk(&self) -> &[u8] {
        self.pieces.front().map_or(&[], |piece| piece)
    }

    fn chunks_vectored<'a>(&'a self, slices: &mut [IoSlice<'a>]) -> usize {
        slices.iter_mut().zip(&self.pieces).map(|(slice, piece)| *slice = IoSlice::new(piece)).count()
    }

    fn advance(&mut self, mut len: usize) {
        self.len -= len;
        while let Some(piece) = self.pieces.front_mut() {
            if len < piece.len() {
                return piece.advance(len);
            }
            len -= piece.len();
            self.pieces.pop_front();
        }
    }
}
