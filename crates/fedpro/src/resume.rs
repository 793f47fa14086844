//! The request with which a client resumes its session on a new link.

use serde::{Deserialize, Serialize};

use crate::{Frame, FrameType, NO_NUMBER, ProtocolError};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResumeRequest {
    /// The number of the last HLA frame that the client has read.
    pub last_received: u32,
    /// The client can send its frames again if the server has read at least this one. It may be [`NO_NUMBER`].
    pub oldest_resumable: u32,
}

impl ResumeRequest {
    /// The request names the oldest frame that the client still has, so the server needs to have read only the one
    /// before that. Pitch's clients are an exception: they hang unless they still have the very frame that the server
    /// names. Unlike wshla's, they repeat the first number of the request in its header.
    pub fn decode(frame: &Frame<'_>) -> Result<Self, ProtocolError> {
        let ([last_received, oldest_kept], _) = frame.words()?;
        let needs_named_frame = frame.last_received == last_received;
        let oldest_resumable = match oldest_kept >= NO_NUMBER || needs_named_frame {
            true => oldest_kept,
            false => oldest_kept.wrapping_sub(1) & !NO_NUMBER,
        };
        Ok(Self { last_received, oldest_resumable })
    }

    /// The same request from one node of a cluster to another. Its third number says that no other need be asked.
    pub fn encode_for_node(self, session: u64) -> Vec<u8> {
        let Self { last_received, oldest_resumable } = self;
        let payload = &[last_received, oldest_resumable, 0].map(u32::to_be_bytes).concat();
        Frame { kind: FrameType::ResumeRequest, number: NO_NUMBER, session, last_received, payload }.to_bytes()
    }

    /// Whether the client can go on after the frame with this number. Numbers wrap around.
    pub fn can_resume_after(self, number: u32) -> bool {
        let frames_since = number.wrapping_sub(self.oldest_resumable) & !NO_NUMBER;
        self.oldest_resumable >= NO_NUMBER || number >= NO_NUMBER || frames_since < NO_NUMBER / 2
    }
}
