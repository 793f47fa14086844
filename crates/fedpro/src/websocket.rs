//! WebSocket framing around the byte stream of the Federate Protocol.
//!
//! The library parses and writes the headers. Its message buffering is not used: frames delimit themselves, so payloads
//! are unmasked in the read buffer, and written without a copy.

use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Control, Data, OpCode};

/// What a WebSocket frame is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opcode {
    Binary,
    Ping,
    Pong,
    Close,
}

/// Appends the header of a whole message with `len` bytes of payload.
pub fn put_header(out: &mut Vec<u8>, opcode: Opcode, len: usize, mask: Option<[u8; 4]>) {
    let opcode = match opcode {
        Opcode::Binary => OpCode::Data(Data::Binary),
        Opcode::Ping => OpCode::Control(Control::Ping),
        Opcode::Pong => OpCode::Control(Control::Pong),
        Opcode::Close => OpCode::Control(Control::Close),
    };
    FrameHeader { opcode, mask, ..FrameHeader::default() }.format(len as u64, out).expect("a vector takes any write");
}

/// Masks or unmasks bytes, and rotates the mask to line up with the bytes that follow them.
pub fn apply_mask(bytes: &mut [u8], mask: &mut [u8; 4]) {
    let wide = u32::from_ne_bytes(*mask);
    let (words, rest) = bytes.as_chunks_mut::<4>();
    for word in words {
        *word = (u32::from_ne_bytes(*word) ^ wide).to_ne_bytes();
    }
    rest.iter_mut().zip(*mask).for_each(|(byte, key)| *byte ^= key);
    mask.rotate_left(rest.len());
}
