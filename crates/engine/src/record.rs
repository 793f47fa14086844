//! Inputs as the records of a log, from which [`Engine::replay`] repeats them.
//!
//! A record is the time in nanoseconds, a byte for its kind, and the rest. Only a build with the same [`RULES`] reads it.

use std::io;
use std::time::Duration;

use bytes::{Buf, Bytes};
use serde::{Deserialize, Serialize};
use wshla_api::{Call, Service, TimeType};
use wshla_checkpoint::{decode_plain, encode_plain};
use wshla_fedpro::message::{CallForm, call_service, decode_call};
use wshla_fedpro::{Frame, FrameType, Frames, Outgoing, ResumeRequest};

use crate::{CallId, Engine, Input, SessionId, SessionInput};

/// Differs between two builds that may do different things with the same input.
pub const RULES: &str = env!("WSHLA_RULES");

/// The rest is the session's id and the frames.
const RECEIVE: u8 = 0;
/// The rest is the session's id.
const TRANSMIT: u8 = 1;
/// The rest is a [`Serialized`].
const SERIALIZED: u8 = 2;

/// An input that serde can read back, or the parts of one that borrows a buffer.
#[derive(Serialize, Deserialize)]
enum Serialized<I, C> {
    Input(I),
    Resume(SessionId, ResumeRequest),
    Call(SessionId, C, Option<CallId>),
}

impl Input<'_> {
    /// Appends the start of its record, and gives the remainder, which may be long.
    #[inline]
    pub fn to_record(&self, now: Duration, start: &mut Vec<u8>) -> &[u8] {
        start.extend_from_slice(&(now.as_nanos() as u64).to_le_bytes());
        let mut put_session = |kind, id: &SessionId| {
            start.push(kind);
            start.extend_from_slice(&(id.0 as u32).to_le_bytes());
        };
        match self {
            Self::Session(id, SessionInput::Receive(frames)) => {
                put_session(RECEIVE, id);
                return without_credentials(frames, start);
            }
            Self::Session(id, SessionInput::Transmit(_)) => put_session(TRANSMIT, id),
            other => other.serialize_record(start),
        }
        &[]
    }

    fn serialize_record(&self, out: &mut Vec<u8>) {
        let serialized = match self {
            Self::Session(id, SessionInput::Resume { request, .. }) => Serialized::Resume(*id, *request),
            Self::Session(id, SessionInput::Call(call, call_id)) => Serialized::Call(*id, &**call, *call_id),
            other => Serialized::Input(other),
        };
        out.push(SERIALIZED);
        encode_plain(&serialized, out);
    }
}

/// The frames up to the first call that an engine always leaves to the server. A `connect` loses its arguments, which may
/// hold a token, and stays readable or unreadable. The frames up to there are appended, and the others are given.
fn without_credentials<'a>(frames: &'a Bytes, out: &mut Vec<u8>) -> &'a [u8] {
    let (mut walk, mut kept_from) = (Frames(frames), 0);
    while let start = frames.len() - walk.0.len()
        && let Some(Ok(frame)) = walk.next()
    {
        let service = (frame.kind == FrameType::CallRequest).then(|| call_service(frame.payload)).flatten();
        if service.is_none_or(Service::needs_membership) {
            continue;
        }
        let (end, is_readable) =
            (frames.len() - walk.0.len(), decode_call(frames, frame.payload, TimeType::default()).is_ok());
        if service == Some(Service::Connect) {
            let payload = &CallForm::of(frame.payload).payload_with(if is_readable { &[] } else { &[0xFF] });
            out.extend_from_slice(&frames[std::mem::replace(&mut kept_from, end)..start]);
            out.extend(Frame { payload, ..frame }.to_bytes());
        }
        if is_readable {
            return &frames[kept_from..end];
        }
    }
    &frames[kept_from..]
}

impl Engine {
    /// Handles the input in a record, and drops its output and its events.
    pub fn replay(&mut self, mut record: Bytes) -> io::Result<()> {
        let (now, out) = (Duration::from_nanos(record.try_get_u64_le()?), &mut Outgoing::default());
        let mut owned_call;
        let input = match record.try_get_u8()? {
            RECEIVE => Input::Session(SessionId(record.try_get_u32_le()? as usize), SessionInput::Receive(&record)),
            TRANSMIT => Input::Session(SessionId(record.try_get_u32_le()? as usize), SessionInput::Transmit(out)),
            _ => match decode_plain::<Serialized<Input<'_>, Call>>(&record)? {
                Serialized::Input(input) => input,
                Serialized::Resume(id, request) => Input::Session(id, SessionInput::Resume { request, out }),
                Serialized::Call(id, call, call_id) => {
                    owned_call = call;
                    Input::Session(id, SessionInput::Call(&mut owned_call, call_id))
                }
            },
        };
        _ = self.handle(now, input);
        while self.next_event().is_some() {}
        Ok(())
    }
}
