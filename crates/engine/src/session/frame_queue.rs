//! The frames for a federate on the Federate Protocol. Responses and callbacks share one sequence of numbers.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wshla_api::{Call, Edition, Reply, Result};
use wshla_fedpro::message::{CallForm, Encoded};
use wshla_fedpro::{FrameType, NO_NUMBER, Outgoing, SendLog, SessionStatus};

/// Lazy responses are sent once their calls add up to this much, so that the sender's window keeps moving.
const LAZY_BYTES: usize = 256 << 10;
/// A sender that ignores withheld responses is no longer read once their calls add up to this much.
const WITHHELD_BYTES: usize = 8 << 20;

/// What a response needs to know of its call.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Request {
    pub number: u32,
    pub form: CallForm,
    /// The edition whose names an exception gets.
    pub edition: Edition,
}

#[derive(Serialize, Deserialize)]
pub struct FrameQueue {
    pub log: SendLog,
    /// The log has an unsent frame that must not be delayed.
    pub is_urgent: bool,
    /// MAK's client has no timeout. It takes only the next frame as a call's response, so an extra frame would break it.
    pub refuses_keepalive: bool,
    /// See [`Session::unanswered`](super::Session::unanswered).
    pub unanswered: VecDeque<(Request, Option<Call>)>,
    /// The size of the calls whose lazy responses are unsent.
    lazy_bytes: usize,
    /// The responses that back-pressure holds back, and the size of their calls.
    withheld: Vec<(Request, Reply)>,
    withheld_bytes: usize,
    #[serde(skip)]
    response: Encoded,
    /// Set while `response` says that a call of this form has succeeded with no result. A stream of updates reuses it.
    #[serde(skip)]
    response_form: Option<CallForm>,
}

impl FrameQueue {
    pub fn new(session: u64) -> Self {
        let (is_urgent, lazy_bytes, withheld, withheld_bytes, response, response_form) = Default::default();
        let log = SendLog::new(session, 1);
        let mut queue = Self {
            log,
            is_urgent,
            refuses_keepalive: false,
            unanswered: VecDeque::new(),
            lazy_bytes,
            withheld,
            withheld_bytes,
            response,
            response_form,
        };
        queue.push_control(FrameType::NewSessionStatus, Some(SessionStatus::Accepted as u32));
        queue
    }

    pub fn push_control(&mut self, kind: FrameType, word: Option<u32>) {
        self.log.push(kind, word, &[]);
        self.is_urgent = true;
    }

    pub fn keep_alive(&mut self) {
        if !self.refuses_keepalive {
            self.push_control(FrameType::HeartbeatResponse, Some(NO_NUMBER));
        }
    }

    pub fn respond(&mut self, request: Request, result: &Result<Reply>) {
        match result {
            Ok(reply) => self.push_reply(request, reply),
            Err(refusal) => {
                self.response_form = None;
                let response = self.response.exception(request.form, refusal, request.edition);
                self.log.push_message(FrameType::CallResponse, Some(request.number), response);
            }
        }
        self.is_urgent = true;
    }

    /// Responds to a call that was left to the server.
    pub fn respond_for_server(&mut self, request: Request, result: &Result<Reply>) {
        if let Some(position) = self.unanswered.iter().position(|(left, _)| left.number == request.number) {
            self.unanswered.remove(position);
        }
        self.respond(request, result);
    }

    /// Queues a response that can wait for the next urgent frame.
    #[inline(always)]
    pub fn respond_lazily(&mut self, request: Request, reply: &Reply, call_bytes: usize) {
        self.push_reply(request, reply);
        self.lazy_bytes += call_bytes;
        self.is_urgent |= self.lazy_bytes >= LAZY_BYTES;
    }

    #[inline(always)]
    fn push_reply(&mut self, request: Request, reply: &Reply) {
        let form = matches!(reply, Reply::Done(())).then_some(request.form);
        if form.is_none() || form != self.response_form {
            self.response.reply(request.form, reply);
            self.response_form = form;
        }
        self.log.push_message(FrameType::CallResponse, Some(request.number), &self.response);
    }

    pub fn withhold(&mut self, request: Request, reply: Reply, call_bytes: usize) {
        self.withheld.push((request, reply));
        self.withheld_bytes += call_bytes;
    }

    pub fn has_room_to_withhold(&self) -> bool {
        self.withheld_bytes < WITHHELD_BYTES
    }

    pub fn release_withheld(&mut self) {
        self.withheld_bytes = 0;
        std::mem::take(&mut self.withheld).into_iter().for_each(|(request, reply)| self.respond(request, &Ok(reply)));
    }

    /// Moves one batch of unsent frames to `out`.
    pub fn transmit(&mut self, out: &mut Outgoing) {
        self.log.take(out);
        (self.is_urgent, self.lazy_bytes) = (self.log.unsent_bytes() > 0, 0);
    }
}
