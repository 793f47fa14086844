//! The numbered callbacks that wait for one federate, and the limits on them. The queue is also what a resume repeats.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wshla_api::{Callback, Result, exception};
use wshla_fedpro::message::Encoded;
use wshla_fedpro::{CommonCopy, Frame, FrameType, HEADER_BYTES, Outgoing, ResumeRequest, ResumeStatus};
use wshla_rti::CallbackSeq;

use super::acknowledgements::Acknowledgements;
use super::conflation::ConflationBuffer;
use super::frame_queue::FrameQueue;
use super::named_queue::NamedQueue;
use crate::named_callback::NamedCallback;

/// How much the backlog of a stalled federate may grow before its senders are blocked again.
const ALLOWANCE_STEP: usize = 4 << 20;

/// Sizes of a federate's backlog, which is the callbacks that it has not taken.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    /// Past this, best-effort values give way to newer ones.
    pub best_effort_bytes: usize,
    /// Past this, those who send to the federate are blocked.
    pub slow_bytes: usize,
    /// Past this, the session is closed.
    pub evict_bytes: usize,
    /// How far a federate that has not stalled may pass `evict_bytes`. One time advance grant can add this much at once,
    /// by releasing the timestamped messages that the RTI was holding.
    pub burst_bytes: usize,
}

/// How a queue stands after a callback has been added.
#[derive(Clone, Copy, PartialEq)]
pub enum QueueState {
    Normal,
    /// The sender should be blocked.
    Lagging,
    /// The federate must be taken out of the federation.
    Closed,
}

#[derive(Serialize, Deserialize)]
pub struct SendQueue {
    content: Content,
    pub acknowledgements: Acknowledgements,
    conflation: ConflationBuffer,
    limits: Limits,
    /// What has been added to `slow_bytes` since the federate last kept up.
    allowance: usize,
    pub close_reason: Option<String>,
    /// The reason in the last `federateResigned`, until the federate joins again.
    pub resign_reason: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "the large one is on the hot path, and a session is boxed")]
enum Content {
    Frames(FrameQueue),
    Named(NamedQueue),
}

const WRONG_BINDING: &str = "the input is for a session of another binding";

impl SendQueue {
    pub fn for_frames(session: u64, limits: Limits) -> Self {
        Self::new(Content::Frames(FrameQueue::new(session)), limits)
    }

    pub fn for_names(limits: Limits) -> Self {
        Self::new(Content::Named(NamedQueue::default()), limits)
    }

    fn new(content: Content, limits: Limits) -> Self {
        let (acknowledgements, conflation) = Default::default();
        Self { content, acknowledgements, conflation, limits, allowance: 0, close_reason: None, resign_reason: None }
    }

    #[inline]
    pub fn uses_names(&self) -> bool {
        matches!(self.content, Content::Named(_))
    }

    #[inline]
    pub fn frames(&self) -> &FrameQueue {
        if let Content::Frames(frames) = &self.content { frames } else { panic!("{WRONG_BINDING}") }
    }

    #[inline]
    pub fn frames_mut(&mut self) -> &mut FrameQueue {
        if let Content::Frames(frames) = &mut self.content { frames } else { panic!("{WRONG_BINDING}") }
    }

    pub fn named(&self) -> &NamedQueue {
        if let Content::Named(named) = &self.content { named } else { panic!("{WRONG_BINDING}") }
    }

    fn named_mut(&mut self) -> &mut NamedQueue {
        if let Content::Named(named) = &mut self.content { named } else { panic!("{WRONG_BINDING}") }
    }

    /// Adds a callback that has been encoded once for all its receivers on the Federate Protocol. `copy` is given if
    /// it is worth sharing among them.
    #[inline]
    pub fn push_encoded(
        &mut self,
        callback: &Callback,
        encoded: &Encoded,
        copy: Option<&mut CommonCopy>,
        seq: Option<CallbackSeq>,
        may_conflate: bool,
    ) -> QueueState {
        let named = || NamedCallback::new(callback.clone(), None);
        self.push(callback, may_conflate, named, |queue| queue.append_frame(encoded, copy, seq))
    }

    pub fn push_named(
        &mut self,
        named: &Arc<NamedCallback>,
        seq: Option<CallbackSeq>,
        may_conflate: bool,
    ) -> QueueState {
        self.push(&named.callback, may_conflate, || Arc::clone(named), |queue| queue.append(Arc::clone(named), seq))
    }

    #[inline]
    fn push(
        &mut self,
        callback: &Callback,
        may_conflate: bool,
        named: impl FnOnce() -> Arc<NamedCallback>,
        append: impl FnOnce(&mut Self),
    ) -> QueueState {
        if self.close_reason.is_some() {
            return QueueState::Closed;
        }
        let backlog_bytes = self.acknowledgements.backlog_bytes();
        if may_conflate && (backlog_bytes > self.limits.best_effort_bytes || !self.conflation.is_empty()) {
            self.conflation.insert(named());
            return QueueState::Normal;
        }
        match callback {
            Callback::ConnectionLost { reason } => {
                self.close(reason);
                return QueueState::Closed;
            }
            Callback::FederateResigned { reason } => self.resign_reason = Some(reason.clone()),
            _ => {}
        }
        self.append_conflated_before(callback);
        append(self);
        if self.is_over_limit() {
            self.overflow();
            QueueState::Closed
        } else if self.lags() {
            QueueState::Lagging
        } else {
            QueueState::Normal
        }
    }

    #[inline]
    fn append_frame(&mut self, encoded: &Encoded, copy: Option<&mut CommonCopy>, seq: Option<CallbackSeq>) {
        let frames = self.frames_mut();
        let number = frames.log.push_callback(encoded, copy);
        frames.is_urgent = true;
        self.acknowledgements.queued(number, HEADER_BYTES + encoded.size(), seq);
    }

    fn append(&mut self, named: Arc<NamedCallback>, seq: Option<CallbackSeq>) {
        match &mut self.content {
            Content::Frames(_) => self.append_frame(Encoded::default().callback(&named.callback), None, seq),
            Content::Named(queue) => {
                let bytes = named.bytes;
                self.acknowledgements.queued(queue.push(named), bytes, seq);
            }
        }
    }

    #[inline]
    fn append_conflated_before(&mut self, callback: &Callback) {
        if !self.conflation.is_empty() {
            self.conflation.take_before(callback).into_iter().for_each(|named| self.append(named, None));
        }
    }

    /// Whether the federate's senders should be blocked.
    #[inline]
    pub fn lags(&self) -> bool {
        self.acknowledgements.backlog_bytes() > self.limits.slow_bytes.saturating_add(self.allowance)
            && self.close_reason.is_none()
    }

    /// Ends the lag by allowing a larger backlog.
    pub fn allow_more(&mut self) {
        self.allowance = self.acknowledgements.backlog_bytes().saturating_sub(self.limits.slow_bytes) + ALLOWANCE_STEP;
    }

    /// Whether the queue holds too much. Frames that are kept only for a resume are dropped first, and a resume that
    /// needs them is then refused.
    #[inline]
    pub fn is_over_limit(&mut self) -> bool {
        let Limits { evict_bytes, burst_bytes, .. } = self.limits;
        let limit = evict_bytes.saturating_add(if self.allowance == 0 { burst_bytes } else { 0 });
        match &mut self.content {
            _ if self.acknowledgements.backlog_bytes() > limit => true,
            Content::Frames(FrameQueue { log, .. }) if log.held_bytes() > evict_bytes => {
                log.forget_sent();
                log.held_bytes() > limit
            }
            Content::Frames(_) => false,
            Content::Named(queue) => queue.bytes > limit,
        }
    }

    #[cold]
    fn overflow(&mut self) {
        let limit = self.limits.evict_bytes;
        self.abort(&format!("it was evicted, because over {limit} bytes of callbacks waited for it to take them"));
    }

    /// Drops the callbacks that have not been sent, and closes.
    pub fn abort(&mut self, reason: &str) {
        match &mut self.content {
            _ if self.close_reason.is_some() => return,
            Content::Frames(frames) => frames.log.discard_unsent(),
            Content::Named(queue) => queue.discard_unfetched(),
        }
        self.conflation = ConflationBuffer::default();
        self.close(reason);
    }

    /// Ends the callbacks with `connectionLost`.
    pub fn close(&mut self, reason: &str) {
        if self.close_reason.is_none() {
            let last = Callback::ConnectionLost { reason: reason.into() };
            self.append_conflated_before(&last);
            self.append(NamedCallback::new(last, None), None);
            self.close_reason = Some(reason.into());
        }
    }

    /// The federate has the callbacks up to this number, so they need not be kept.
    #[inline]
    pub fn acknowledge(&mut self, number: u64) {
        self.acknowledgements.seen(number);
        if let Content::Named(queue) = &mut self.content {
            queue.drop_up_to(number, 0);
        }
        self.shrink_backlog(number);
    }

    #[inline]
    fn shrink_backlog(&mut self, number: u64) {
        self.acknowledgements.taken(number);
        let backlog_bytes = self.acknowledgements.backlog_bytes();
        let excess = backlog_bytes.saturating_sub(self.limits.slow_bytes / 2);
        self.allowance = self.allowance.min(excess.next_multiple_of(ALLOWANCE_STEP));
        if backlog_bytes <= self.limits.best_effort_bytes / 2 && !self.conflation.is_empty() {
            self.conflation.take_all().into_iter().for_each(|named| self.append(named, None));
        }
    }

    pub fn transmit(&mut self, out: &mut Outgoing) {
        if self.frames().is_urgent {
            if self.is_over_limit() {
                self.overflow();
            }
            self.frames_mut().transmit(out);
            self.acknowledgements.sent(u64::MAX);
        }
    }

    /// A client may give up on one request and send another, and the first may then arrive last. So a request for frames
    /// that are no longer kept closes the session only if that has no link.
    pub fn resume(&mut self, request: ResumeRequest, has_link: bool, out: &mut Outgoing) -> Result<()> {
        let FrameQueue { log, is_urgent, .. } = self.frames_mut();
        let can_resend = request.can_resume_after(log.last_received);
        let Some(missed) = can_resend.then(|| log.replay(request.last_received)).flatten() else {
            let reason = match can_resend {
                true => "it resumed from a frame that is no longer kept",
                false => "while its link was closed, it sent more frames than its client keeps for a resume",
            };
            if !(can_resend && has_link) {
                self.close(reason);
            }
            return Err(exception!(NotConnected, "{reason}"));
        };
        let status = [ResumeStatus::Accepted as u32, log.last_received];
        out.push(Frame::unnumbered(FrameType::ResumeStatus, log.session, &status).into());
        out.append(missed);
        *is_urgent = true;
        self.transmit(out);
        Ok(())
    }

    pub fn fetch(&mut self, after: u64, most: usize) -> Result<Vec<Arc<NamedCallback>>> {
        let callbacks = self.named_mut().fetch(after, most)?;
        self.acknowledgements.sent(after + callbacks.len() as u64);
        Ok(callbacks)
    }

    /// See [`SessionInput::Written`](crate::SessionInput::Written).
    pub fn written(&mut self, number: u64) {
        self.shrink_backlog(number);
        let keep = self.limits.slow_bytes.min(self.limits.evict_bytes / 2) + self.acknowledgements.backlog_bytes();
        self.named_mut().drop_up_to(number, keep);
        self.acknowledgements.seen(self.named().last_dropped);
    }
}
