//! The frames that a federate sends by the Federate Protocol.

use bytes::Bytes;
use wshla_api::Call;
use wshla_fedpro::message::{CallForm, decode_call};
use wshla_fedpro::{Frame, FrameType, Frames, HEADER_BYTES, ProtocolError, lazy, link_report};

use super::Engine;
use crate::backpressure::can_flood;
use crate::input::{Output, Unhandled};
use crate::session::{Request, Session};
use crate::session_table::SessionId;

/// The most calls that the server is given at once.
const MOST_CALLS: usize = 256;

impl Engine {
    pub(super) fn receive(&mut self, id: SessionId, bytes: &Bytes) -> Output {
        self.set_clock();
        let (session, mut frames) = (self.sessions[id].queue.frames().log.session, Frames(bytes));
        // Both numbers are cumulative, so only the last of a run is applied.
        let (mut last_callback_acknowledged, mut last_frame_received) = (None, None);
        let mut calls = Vec::new();
        let unhandled = loop {
            let before = frames.clone();
            let frame = match frames.next() {
                None => break None,
                Some(Ok(frame)) if frame.kind == FrameType::CallRequest && frame.session == session => frame,
                Some(_) if !calls.is_empty() => {
                    frames = before;
                    break None;
                }
                Some(Ok(frame)) if frame.session == session => frame,
                Some(Ok(_)) => break Some(Unhandled::Invalid(ProtocolError::WrongSession)),
                Some(Err(fault)) => break Some(Unhandled::Invalid(fault)),
            };
            last_frame_received = Some(frame.last_received);
            if frame.kind == FrameType::CallbackResponse {
                let (queue, named) = (self.sessions[id].queue.frames_mut(), frame.words().ok());
                // MAK's client sends a bare header, which has the callback's number as its own.
                (queue.log.last_received, queue.refuses_keepalive) = (frame.number, named.is_none());
                last_callback_acknowledged = Some(named.map_or(frame.number, |([number], _)| number));
                continue;
            }
            if let Some(number) = last_callback_acknowledged.take() {
                self.acknowledge(id, number);
            }
            if frame.kind == FrameType::CallRequest {
                self.receive_call(id, bytes, frame, &mut calls);
                if calls.last().is_some_and(|(_, call)| !call.service().needs_membership() || calls.len() == MOST_CALLS)
                {
                    break None;
                }
            } else if let Some(unhandled) = self.receive_control(id, frame) {
                break Some(unhandled);
            }
        };
        last_callback_acknowledged.inspect(|number| self.acknowledge(id, *number));
        let queue = &mut self.sessions[id].queue;
        last_frame_received.inspect(|number| queue.frames_mut().log.confirm(*number));
        let unhandled = if queue.is_over_limit() {
            Some(Unhandled::Overflow)
        } else if calls.is_empty() {
            unhandled
        } else {
            Some(Unhandled::Calls(calls))
        };
        unhandled.map_or(Output::None, |unhandled| Output::Unhandled(unhandled, bytes.slice_ref(frames.0)))
    }

    #[inline]
    fn acknowledge(&mut self, id: SessionId, number: u32) {
        let queue = &mut self.sessions[id].queue;
        queue.frames().log.count_of(number).inspect(|count| queue.acknowledge(*count));
        self.report_progress(id);
        self.deliver_until_idle();
    }

    fn receive_control(&mut self, id: SessionId, frame: Frame<'_>) -> Option<Unhandled> {
        if let Some(closure) = link_report::decode(&frame).filter(|_| frame.kind == FrameType::Heartbeat) {
            self.set_link(id, closure);
        }
        let session = &mut self.sessions[id];
        match frame.kind {
            FrameType::Heartbeat if session.membership.is_some() => {
                session.queue.frames_mut().push_control(FrameType::HeartbeatResponse, Some(frame.number));
                None
            }
            FrameType::Heartbeat => Some(Unhandled::Heartbeat(frame.number)),
            FrameType::TerminateSession => Some(Unhandled::Terminate),
            other => Some(Unhandled::Invalid(ProtocolError::Unexpected(other))),
        }
    }

    #[cold]
    fn note_unanswered(&mut self, id: SessionId, request: Request, call: &Call) {
        let call = match call {
            Call::Connect { .. } => Some(Call::Connect { configuration: None, credentials: None }),
            other => Some(other).filter(|call| !call.service().needs_membership()).cloned(),
        };
        self.sessions[id].queue.frames_mut().unanswered.push_back((request, call));
    }

    /// Runs a call, or else adds it to those for the server.
    #[inline(always)]
    fn receive_call(&mut self, id: SessionId, bytes: &Bytes, frame: Frame<'_>, for_server: &mut Vec<(Request, Call)>) {
        let session = &mut self.sessions[id];
        session.queue.frames_mut().log.last_received = frame.number;
        let request = session.request(frame.number);
        // Moving a `Call` is costly, so it is borrowed from the decoder's result.
        let mut decoded = decode_call(bytes, frame.payload, session.settings.time_type);
        let (request, call) = match &mut decoded {
            Ok((form, call)) => (Request { form: *form, ..request }, call),
            Err(refusal) => {
                let request = Request { form: CallForm::of(frame.payload), ..request };
                return session.queue.frames_mut().respond(request, &Err(refusal.clone()));
            }
        };
        let (service, call_bytes) = (call.service(), HEADER_BYTES + frame.payload.len());
        let respond = |session: &mut Session, result| {
            let frames = session.queue.frames_mut();
            match result {
                Ok(reply) if session.is_blocked && can_flood(service) => frames.withhold(request, reply, call_bytes),
                Ok(ref reply) if session.settings.is_lazy && lazy::applies_to(service) => {
                    frames.respond_lazily(request, reply, call_bytes);
                }
                _ => frames.respond(request, &result),
            }
        };
        if !(service.needs_membership() && self.call_if_member(id, call, respond)) {
            // An engine without a federation is in no journal, but its session can take a join along to one that is.
            if self.federation.is_some() || !service.needs_membership() {
                self.note_unanswered(id, request, call);
            }
            for_server.push((request, std::mem::replace(call, Call::Disconnect {})));
        }
    }
}
