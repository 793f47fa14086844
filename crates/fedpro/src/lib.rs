//! The HLA 4 Federate Protocol, for both ends of a session. Nothing here does I/O.
//!
//! Bytes from a socket go into an [`Inbound`], which yields whole [`Frame`]s. The [`message`] module turns their
//! payloads into calls, replies and callbacks, and back. Frames to send go into a [`SendLog`], which numbers them and
//! keeps them until the peer confirms that it has read them.

mod block;
mod frame;
mod inbound;
pub mod lazy;
pub mod link_report;
pub mod message;
mod resume;
mod send_log;
pub mod websocket;

pub use frame::{Frame, FrameType, Frames, HEADER_BYTES, NO_NUMBER, PROTOCOL_VERSION, ResumeStatus, SessionStatus};
pub use inbound::{Framing, Inbound, Received};
pub use resume::ResumeRequest;
pub use send_log::{CommonCopy, Outgoing, SendLog};

/// A fault in the stream itself, after which nothing more can be read from it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ProtocolError {
    #[error("a frame gives its size as {0} bytes, which is less than its 24-byte header")]
    FrameTooSmall(usize),
    #[error("a frame of {size} bytes is over the limit of {limit} bytes")]
    FrameTooLarge { size: usize, limit: usize },
    #[error("there is no frame type {0}")]
    UnknownFrameType(u32),
    #[error("a frame of type {0:?} is cut short")]
    CutShort(FrameType),
    #[error("a frame of type {0:?} is not allowed here")]
    Unexpected(FrameType),
    #[error("a frame carries the id of another session")]
    WrongSession,
    #[error("bad WebSocket framing: {0}")]
    WebSocket(String),
}
