//! The frame: a 24-byte header and a payload.

use crate::ProtocolError;

pub const HEADER_BYTES: usize = 24;
pub const PROTOCOL_VERSION: u32 = 1;
/// Stands in a sequence-number field for "none". Any number with this bit set means the same.
pub const NO_NUMBER: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameType {
    NewSession = 1,
    NewSessionStatus = 2,
    Heartbeat = 3,
    HeartbeatResponse = 4,
    TerminateSession = 5,
    SessionTerminated = 6,
    ResumeRequest = 10,
    ResumeStatus = 11,
    CallRequest = 20,
    CallResponse = 21,
    CallbackRequest = 22,
    CallbackResponse = 23,
}

/// The answer to [`FrameType::NewSession`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionStatus {
    Accepted = 0,
    UnsupportedVersion = 1,
    OutOfResources = 2,
    Other = 99,
}

/// The answer to [`FrameType::ResumeRequest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResumeStatus {
    Accepted = 0,
    InvalidSession = 1,
    TooFewBuffered = 2,
}

impl FrameType {
    #[inline]
    fn numbered(number: u32) -> Result<Self, ProtocolError> {
        Ok(match number {
            1 => Self::NewSession,
            2 => Self::NewSessionStatus,
            3 => Self::Heartbeat,
            4 => Self::HeartbeatResponse,
            5 => Self::TerminateSession,
            6 => Self::SessionTerminated,
            10 => Self::ResumeRequest,
            11 => Self::ResumeStatus,
            20 => Self::CallRequest,
            21 => Self::CallResponse,
            22 => Self::CallbackRequest,
            23 => Self::CallbackResponse,
            _ => return Err(ProtocolError::UnknownFrameType(number)),
        })
    }

    /// Whether the frame carries HLA traffic. Only such frames are sent again after a resume.
    #[inline]
    pub fn is_hla(self) -> bool {
        self as u32 >= Self::CallRequest as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame<'a> {
    pub kind: FrameType,
    pub number: u32,
    pub session: u64,
    /// The number of the last HLA frame that the sender had read.
    pub last_received: u32,
    pub payload: &'a [u8],
}

impl<'a> Frame<'a> {
    #[inline]
    pub(crate) fn parse(header: &[u8; HEADER_BYTES], payload: &'a [u8]) -> Result<Self, ProtocolError> {
        Ok(Self {
            kind: FrameType::numbered(word(header, 20))?,
            number: word(header, 4),
            session: u64::from(word(header, 8)) << 32 | u64::from(word(header, 12)),
            last_received: word(header, 16),
            payload,
        })
    }

    /// Splits the payload into the `N` big-endian numbers at its start, and the rest.
    #[inline]
    pub fn words<const N: usize>(&self) -> Result<([u32; N], &'a [u8]), ProtocolError> {
        let (words, rest) = self.payload.split_at_checked(4 * N).ok_or(ProtocolError::CutShort(self.kind))?;
        Ok((std::array::from_fn(|index| word(words, 4 * index)), rest))
    }

    /// The header for a payload of this length.
    #[inline]
    pub(crate) fn header(&self, payload_len: usize) -> [u8; HEADER_BYTES] {
        let mut header = [0; HEADER_BYTES];
        header[..4].copy_from_slice(&((HEADER_BYTES + payload_len) as u32).to_be_bytes());
        header[4..8].copy_from_slice(&self.number.to_be_bytes());
        header[8..16].copy_from_slice(&self.session.to_be_bytes());
        header[16..20].copy_from_slice(&self.last_received.to_be_bytes());
        header[20..].copy_from_slice(&(self.kind as u32).to_be_bytes());
        header
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.header(self.payload.len()), self.payload].concat()
    }

    /// A frame of the handshake, which takes no number.
    pub fn unnumbered(kind: FrameType, session: u64, words: &[u32]) -> Vec<u8> {
        let payload: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
        Frame { kind, number: NO_NUMBER, session, last_received: NO_NUMBER, payload: &payload }.to_bytes()
    }
}

#[inline]
pub(crate) fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_be_bytes(bytes[at..at + 4].try_into().expect("four bytes"))
}

/// Iterates over bytes that hold whole frames, such as those from [`Inbound`](crate::Inbound).
#[derive(Clone, Debug)]
pub struct Frames<'a>(pub &'a [u8]);

impl<'a> Iterator for Frames<'a> {
    type Item = Result<Frame<'a>, ProtocolError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let header: &[u8; HEADER_BYTES] = self.0.first_chunk()?;
        let payload = self.0.split_off(..word(header, 0) as usize)?.get(HEADER_BYTES..)?;
        Some(Frame::parse(header, payload))
    }
}
