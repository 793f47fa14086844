//! A session's state: its link, the calls in flight, and the callbacks not yet taken.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use bytes::{Buf, Bytes};
use wshla_api::extensions::{MESSAGE_BYTES, setting};
use wshla_api::lease::{self, Leased};
use wshla_api::*;
use wshla_fedpro::link_report::{self, LinkClosure};
use wshla_fedpro::message::{
    CALLBACK_SUCCEEDED, CONNECTION_LOST, Encoded, callback_kind, decode_callback, decode_response,
};
use wshla_fedpro::{
    Frame, FrameType, Frames, HEADER_BYTES, PROTOCOL_VERSION, ProtocolError, ResumeStatus, SendLog, lazy,
};

use crate::failures::{Failure, Failures};
use crate::leases::Leases;
use crate::link::{Link, Socket};
use crate::lookups::Lookups;
use crate::passthrough::Arrival;
use crate::pending::ResultSlot;
use crate::validator::PipelineValidator;
use crate::wait_policy::WaitPolicy;
use crate::{Error, Result};

/// Frames are written once there are this many bytes of them.
const BATCH_BYTES: usize = 64 << 10;
/// A caller waits while this many bytes of calls are unanswered, so the RTI can slow it by withholding responses.
const WINDOW_BYTES: usize = 4 << 20;
/// In a [`lazy`] session, one acknowledgement covers up to this many bytes of callbacks.
const UNACKNOWLEDGED_BYTES: usize = 256 << 10;

#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    Opening,
    Open,
    /// The link has broken, for this reason. Calls are queued until the session resumes.
    Broken(String),
    /// There is a new link, and the RTI has yet to say which frames it received on the old one.
    Resuming,
    /// The session has ended, for this reason. Nothing more can be sent.
    Ended(String),
}

/// A call that has not been answered.
struct InFlight {
    call: u64,
    service: Service,
    bytes: usize,
    slot: Option<Arc<ResultSlot>>,
    /// A copy of the call, if the validator could not verify it. The validator learns from its success.
    unverified: Option<Box<Call>>,
    /// The session has made the call for itself, and the federate is told nothing of it.
    is_internal: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Membership {
    /// Counts the session's joins.
    number: u64,
    time_type: TimeType,
}

/// Whether a call waits for its response.
#[derive(Clone, Copy, PartialEq)]
pub enum CallMode {
    /// The call raises its own error. It waits for the response, unless the client can tell that it will succeed.
    Checked,
    /// The call never waits. Its error comes from its `Pending` result, or from a later call.
    Pipelined,
    /// As `Pipelined`, but the caller will wait for the `Pending` result, so no other call reports its error.
    Awaited,
}

pub struct Session {
    pub phase: Phase,
    pub callbacks_enabled: bool,
    /// How often the RTI has accepted a resume.
    pub resumes: u64,
    pub failures: Failures,
    /// In a `PassthroughSession`, responses and callbacks are queued here, and not in the result slots and the inbox.
    pub arrivals: Option<VecDeque<Arrival>>,
    pub lookups: Lookups,
    pub takes_compressed_modules: bool,
    link: Link,
    log: SendLog,
    scratch: Encoded,
    validator: PipelineValidator,
    leases: Leases,
    wait_policy: WaitPolicy,
    /// How many calls in flight the validator has yet to learn from.
    unverified_calls: usize,
    is_lazy: bool,
    takes_link_reports: bool,
    /// The RTI may refuse a call that is larger.
    message_limit: usize,
    /// The last link report, which a resume must repeat.
    reported_closure: Option<LinkClosure>,
    /// Of the callbacks that have been taken but not acknowledged: the number of the last, and the bytes of all.
    unacknowledged: Option<(u32, usize)>,
    in_flight: VecDeque<InFlight>,
    in_flight_bytes: usize,
    /// The callbacks not yet taken, as batches of frames. Each batch has the membership in which it arrived.
    inbox: VecDeque<(Bytes, Membership)>,
    /// The size of all that has been put in the inbox.
    arrived_bytes: u64,
    /// The last one, whose callbacks may still come after a resign.
    membership: Membership,
    /// The session ended without a `connectionLost` from the RTI, so the client delivers one after the other callbacks.
    must_report_connection_lost: bool,
    /// The RTI has sent `connectionLost`, with this reason, so the end of the link is the end of the session.
    connection_lost_reason: Option<String>,
}

impl Session {
    pub fn new(link: Link) -> Self {
        let mut log = SendLog::new(0, 0);
        log.push(FrameType::NewSession, Some(PROTOCOL_VERSION), &[]);
        Self {
            phase: Phase::Opening,
            callbacks_enabled: true,
            resumes: 0,
            arrivals: None,
            lookups: Lookups::default(),
            takes_compressed_modules: false,
            link,
            log,
            scratch: Encoded::default(),
            validator: PipelineValidator::default(),
            leases: Leases::default(),
            wait_policy: WaitPolicy::default(),
            unverified_calls: 0,
            is_lazy: false,
            takes_link_reports: false,
            message_limit: usize::MAX,
            reported_closure: None,
            unacknowledged: None,
            in_flight: VecDeque::new(),
            in_flight_bytes: 0,
            failures: Failures::default(),
            inbox: VecDeque::new(),
            arrived_bytes: 0,
            membership: Membership::default(),
            must_report_connection_lost: false,
            connection_lost_reason: None,
        }
    }

    #[inline]
    pub fn check_open(&self) -> Result<(), Exception> {
        match &self.phase {
            Phase::Ended(why) => Err(exception!(NotConnected, "the session is over: {why}")),
            _ => Ok(()),
        }
    }

    #[inline]
    pub fn has_room(&self) -> bool {
        self.in_flight_bytes < WINDOW_BYTES
    }

    pub fn outstanding_bytes(&self) -> usize {
        self.in_flight_bytes.max(self.log.unsent_bytes())
    }

    /// The position in the send log of the frame that was queued last.
    pub fn last_count(&self) -> u64 {
        self.log.last_count()
    }

    pub fn is_all_answered(&self) -> bool {
        self.in_flight.is_empty()
    }

    #[inline]
    pub fn has_unsent(&self) -> bool {
        self.log.unsent_bytes() > 0 || self.link.is_blocked()
    }

    #[inline]
    pub fn has_full_batch(&self) -> bool {
        self.log.unsent_bytes() >= BATCH_BYTES
    }

    pub fn is_blocked(&self) -> bool {
        self.link.is_blocked()
    }

    #[inline]
    pub fn will_succeed(&self, call: &Call) -> bool {
        self.validator.will_succeed(call).unwrap_or(false)
    }

    /// Queues a call. If the slot that is returned `is_awaited`, the caller must wait for the response.
    #[inline]
    pub fn send(&mut self, call: &Call, mode: CallMode) -> Result<Option<Arc<ResultSlot>>> {
        self.failures.report()?;
        self.check_open()?;
        if !self.validator.will_succeed(call)? {
            return self.send_other(call, mode);
        }
        let (count, bytes) = self.push_call(call)?;
        if bytes > self.message_limit {
            return Ok(self.expect_unverified(call, mode, count, bytes));
        }
        if !call.service().is_send() {
            self.validator.on_send(call);
        }
        if call.service() == Service::SetRangeBounds {
            self.validator.on_success(call, &().into());
        }
        Ok(self.expect_verified(call, mode, count, bytes))
    }

    /// Queues a call that is no verified send or advance.
    #[inline(never)]
    fn send_other(&mut self, call: &Call, mode: CallMode) -> Result<Option<Arc<ResultSlot>>> {
        if self.arrivals.is_none()
            && let Some(reply) = self.lookups.answer(call)
        {
            self.validator.on_success(call, &reply);
            return Ok(Some(Arc::new(ResultSlot { call: 0, is_awaited: true, result: Ok(reply).into() })));
        }
        if self.validator.needs_lookahead(call) {
            self.send_internal(&Call::QueryLookahead {})?;
        }
        if let Some(request) = self.lookups.request_before(call) {
            self.send_internal(&request)?;
        }
        let created = Leased::by(call.service()).filter(|_| self.validator.verifies_changes);
        // A restore that the federate has not seen the end of may have ended the lease.
        let choice = created.filter(|_| self.validator.is_running()).and_then(|kind| self.leases.take(kind));
        let with_choice = choice.and_then(|number| lease::with_choice(call, number));
        let (count, bytes) = self.push_call(with_choice.as_ref().unwrap_or(call))?;
        let reply = match (created, choice.filter(|_| with_choice.is_some())) {
            (Some(kind), Some(number)) => Some(kind.reply(number)),
            (Some(kind), None) => {
                self.leases.leave_to_rti(kind, count);
                None
            }
            (None, _) => Some(().into()),
        };
        let is_verified = bytes <= self.message_limit
            && self.validator.will_accept_change(call)
            && (mode != CallMode::Checked || self.wait_policy.skips_wait(call.service(), Instant::now()));
        let Some(reply) = reply.filter(|_| is_verified && self.unverified_calls == 0) else {
            return Ok(self.expect_unverified(call, mode, count, bytes));
        };
        self.validator.on_send(call);
        self.validator.on_success(call, &reply);
        let slot = self.expect_verified(call, mode, count, bytes);
        let answered = || Arc::new(ResultSlot { call: count, is_awaited: false, result: Ok(reply).into() });
        Ok(slot.or_else(|| created.map(|_| answered())))
    }

    /// Returns the position of the call's frame in the send log, and its size.
    #[inline]
    fn push_call(&mut self, call: &Call) -> Result<(u64, usize)> {
        self.acknowledge();
        let message = self.scratch.call(call, self.validator.time_type())?;
        let (service, bytes) = (call.service(), HEADER_BYTES + message.size());
        if bytes > i32::MAX as usize {
            return Err(
                exception!(RtiInternalError, "{} has {bytes} bytes; a frame holds 2 GiB", service.name()).into()
            );
        }
        self.in_flight_bytes += bytes;
        Ok((self.log.push_message(FrameType::CallRequest, None, message), bytes))
    }

    #[inline]
    fn expect_verified(&mut self, call: &Call, mode: CallMode, count: u64, bytes: usize) -> Option<Arc<ResultSlot>> {
        let has_result = mode != CallMode::Checked
            || call.is_timestamped_send()
            || matches!(call, Call::DeleteObjectInstance { time: Some(_), .. });
        let (service, is_awaited) = (call.service(), mode == CallMode::Awaited);
        let slot = has_result.then(|| Arc::new(ResultSlot { call: count, is_awaited, result: OnceLock::new() }));
        let expected =
            InFlight { call: count, service, bytes, slot: slot.clone(), unverified: None, is_internal: false };
        self.in_flight.push_back(expected);
        slot
    }

    fn expect_unverified(&mut self, call: &Call, mode: CallMode, count: u64, bytes: usize) -> Option<Arc<ResultSlot>> {
        self.validator.on_send(call);
        self.lookups.on_send(call.service());
        if matches!(call, Call::ResignFederationExecution { .. } | Call::JoinFederationExecution { .. }) {
            self.leases = Leases::default();
        }
        self.unverified_calls += 1;
        let (service, is_awaited) = (call.service(), mode != CallMode::Pipelined);
        if is_awaited {
            self.wait_policy.on_wait(count);
        }
        let slot = Some(Arc::new(ResultSlot { call: count, is_awaited, result: OnceLock::new() }));
        let unverified = Some(Box::new(call.clone()));
        self.in_flight.push_back(InFlight {
            call: count,
            service,
            bytes,
            slot: slot.clone(),
            unverified,
            is_internal: false,
        });
        slot
    }

    /// See `Core::known_ownership`.
    pub fn known_ownership(&self, object: &ObjectInstanceHandle, attributes: &[AttributeHandle]) -> Option<Vec<bool>> {
        let is_due = self.unverified_calls == 0 && self.wait_policy.is_waiting_costly(Instant::now());
        is_due.then(|| attributes.iter().map(|attribute| self.validator.owns(object, *attribute)).collect())?
    }

    #[cold]
    fn send_internal(&mut self, call: &Call) -> Result<()> {
        self.send(call, CallMode::Awaited)?;
        self.in_flight.back_mut().into_iter().for_each(|query| query.is_internal = true);
        Ok(())
    }

    /// Makes the RTI send the responses that it is holding back in a [`lazy`] session.
    pub fn request_responses(&mut self) {
        if self.is_lazy && self.in_flight.back().is_some_and(|last| lazy::applies_to(last.service)) {
            self.push(FrameType::Heartbeat);
        }
    }

    pub fn push(&mut self, control: FrameType) {
        self.acknowledge();
        self.log.push(control, None, &[]);
    }

    pub fn report_link(&mut self, closure: Option<LinkClosure>) {
        self.reported_closure = closure;
        if self.takes_link_reports {
            self.log.push(FrameType::Heartbeat, None, &link_report::encode(closure));
        }
    }

    pub fn has_callback(&self) -> bool {
        self.callbacks_enabled && (!self.inbox.is_empty() || self.must_report_connection_lost)
    }

    pub fn callback_progress(&self) -> (u64, u64) {
        let waiting: usize = self.inbox.iter().map(|(frames, _)| frames.len()).sum();
        (self.arrived_bytes - waiting as u64, self.arrived_bytes)
    }

    #[inline]
    pub fn next_callback_kind(&self) -> Option<CallbackKind> {
        callback_kind(Frames(&self.inbox.front()?.0).next()?.ok()?.payload)
    }

    /// Drops the waiting callbacks whose kind fails the test.
    pub fn retain_callbacks(&mut self, keep: impl Fn(CallbackKind) -> bool) {
        for (mut frames, membership) in std::mem::take(&mut self.inbox) {
            while let Some(Ok(frame)) = Frames(&frames).next() {
                let (number, size) = (frame.number, HEADER_BYTES + frame.payload.len());
                let is_kept = callback_kind(frame.payload).is_none_or(&keep);
                let frame = frames.split_to(size);
                if is_kept {
                    self.inbox.push_back((frame, membership));
                } else if self.inbox.is_empty() {
                    self.note_taken(number, size);
                }
            }
        }
    }

    /// Takes the next callback. It is acknowledged before the next call, so that the RTI knows which calls the federate
    /// made after seeing it.
    #[inline]
    pub fn take_callback(&mut self) -> Result<Option<Callback>> {
        self.failures.report()?;
        if !self.has_callback() {
            return Ok(None);
        }
        let Some(&mut (ref mut frames, membership)) = self.inbox.front_mut() else {
            self.must_report_connection_lost = false;
            return Ok(self.check_open().err().map(|why| Callback::ConnectionLost { reason: why.message().into() }));
        };
        let frame = Frames(frames).next().and_then(Result::ok).expect("the inbox holds whole frames");
        let (number, size) = (frame.number, HEADER_BYTES + frame.payload.len());
        let callback = decode_callback(frames, frame.payload, membership.time_type).map(Some).map_err(Error::Refused);
        frames.advance(size);
        if frames.is_empty() {
            self.inbox.pop_front();
        }
        self.note_taken(number, size);
        if let Ok(Some(callback)) = &callback {
            if membership == self.membership {
                self.validator.on_callback(callback);
            }
            if let Callback::FederationRestored {} = callback {
                self.leases = Leases::default();
            }
            self.lookups.on_callback(callback);
            self.failures.knows_of_resignation |= matches!(callback, Callback::FederateResigned { .. });
            if let Callback::ConnectionLost { reason } = callback {
                self.end(reason);
                self.must_report_connection_lost = false;
            }
        }
        callback
    }

    #[inline]
    pub fn note_taken(&mut self, number: u32, size: usize) {
        let (_, bytes) =
            *self.unacknowledged.insert((number, size + self.unacknowledged.map_or(0, |(_, bytes)| bytes)));
        if !self.is_lazy || bytes >= UNACKNOWLEDGED_BYTES {
            self.acknowledge();
            if self.is_lazy {
                self.write();
            }
        }
    }

    /// Queues the acknowledgement of the callbacks that have been taken.
    #[inline]
    pub fn acknowledge(&mut self) {
        if let Some((number, _)) = self.unacknowledged.take() {
            self.log.push(FrameType::CallbackResponse, Some(number), CALLBACK_SUCCEEDED);
        }
    }

    pub fn socket(&self) -> Arc<Socket> {
        Arc::clone(&self.link.socket)
    }

    /// Whether the RTI has sent anything since this was last asked.
    pub fn take_sign_of_life(&mut self) -> bool {
        self.link.take_sign_of_life()
    }

    #[inline]
    pub fn is_broken(&self) -> bool {
        matches!(self.phase, Phase::Broken(_))
    }

    fn has_link(&self) -> bool {
        !matches!(self.phase, Phase::Broken(_) | Phase::Ended(_))
    }

    pub fn break_link(&mut self, cause: &str) {
        match (&self.phase, self.connection_lost_reason.clone()) {
            (Phase::Broken(_) | Phase::Ended(_), _) => {}
            (_, Some(reason)) => self.end(&reason),
            (Phase::Opening, _) => self.end(cause),
            (Phase::Open | Phase::Resuming, _) => {
                self.link.shut_down();
                self.phase = Phase::Broken(cause.into());
            }
        }
    }

    pub fn resume_on(&mut self, link: Link) {
        let words = [self.log.last_received, self.log.oldest_kept()];
        (self.link, self.phase) = (link, Phase::Resuming);
        self.link.queue(Frame::unnumbered(FrameType::ResumeRequest, self.log.session, &words).into());
    }

    pub fn write(&mut self) {
        if !self.has_link() {
            return;
        }
        if let Err(cause) = self.link.write((self.phase != Phase::Resuming).then_some(&mut self.log)) {
            // The RTI's last frames must not be lost, and may say why it closed the connection.
            while self.read() {}
            self.break_link(&cause.to_string());
        }
    }

    /// Reads from the socket once, and handles the frames. Returns whether bytes arrived or the link broke.
    pub fn read(&mut self) -> bool {
        if !self.has_link() {
            return false;
        }
        let mut read = || -> io::Result<bool> {
            let any = self.link.read();
            while let Some(frames) = self.link.frames()? {
                if let Err(fault) = self.receive(&frames) {
                    self.end(&format!("the RTI broke the Federate Protocol: {fault}"));
                }
            }
            any
        };
        read().unwrap_or_else(|cause| {
            self.break_link(&cause.to_string());
            true
        })
    }

    fn receive(&mut self, frames: &Bytes) -> Result<(), ProtocolError> {
        let mut rest = Frames(frames);
        let (mut run, mut confirmed) = (0..0, None);
        let result =
            std::iter::from_fn(|| Some((rest.next()?, frames.len() - rest.0.len()))).try_for_each(|(frame, end)| {
                let frame = frame?;
                confirmed = Some(frame.last_received);
                if frame.kind.is_hla() {
                    self.log.last_received = frame.number;
                }
                if frame.kind == FrameType::CallbackRequest {
                    match &mut self.arrivals {
                        None => run.end = end,
                        Some(arrivals) => {
                            let callback = decode_callback(frames, frame.payload, self.membership.time_type);
                            callback.iter().for_each(|callback| self.validator.on_callback(callback));
                            callback.iter().for_each(|callback| self.lookups.on_callback(callback));
                            arrivals.push_back(Arrival::Callback(frame.number, callback));
                        }
                    }
                    if frame.payload.starts_with(CONNECTION_LOST)
                        && let Ok(Callback::ConnectionLost { reason }) =
                            decode_callback(frames, frame.payload, self.membership.time_type)
                    {
                        self.connection_lost_reason = Some(reason);
                    }
                    return Ok(());
                }
                self.push_to_inbox(frames, std::mem::replace(&mut run, end..end));
                self.handle(frames, frame)
            });
        self.push_to_inbox(frames, run);
        confirmed.inspect(|number| self.log.confirm(*number));
        result
    }

    #[inline]
    fn push_to_inbox(&mut self, frames: &Bytes, callbacks: std::ops::Range<usize>) {
        if !callbacks.is_empty() {
            self.arrived_bytes += callbacks.len() as u64;
            self.inbox.push_back((frames.slice(callbacks), self.membership));
        }
    }

    #[inline]
    fn handle(&mut self, frames: &Bytes, frame: Frame<'_>) -> Result<(), ProtocolError> {
        match frame.kind {
            FrameType::CallResponse => {
                let ([number], payload) = frame.words()?;
                let call = self.log.count_of(number).and_then(|call| self.remove_in_flight(call));
                let call = call.ok_or(ProtocolError::Unexpected(frame.kind))?;
                let result = decode_response(frames, payload, call.service, self.membership.time_type);
                self.complete(call, result);
            }
            FrameType::NewSessionStatus if self.phase == Phase::Opening => match frame.words()?.0 {
                [0] => (self.phase, self.log.session) = (Phase::Open, frame.session),
                [2] => self.end("the RTI has as many connections as it allows"),
                [status] => self.end(&format!("the RTI refused a session, with status {status}")),
            },
            FrameType::ResumeStatus if self.phase == Phase::Resuming => {
                let [status, received] = frame.words()?.0;
                match self.log.replay(received).filter(|_| status == ResumeStatus::Accepted as u32) {
                    Some(missed) => {
                        self.link.queue(missed);
                        (self.phase, self.resumes) = (Phase::Open, self.resumes + 1);
                        // A heartbeat that asked for held-back responses may have been lost with the link.
                        self.push(FrameType::Heartbeat);
                        self.reported_closure.inspect(|closure| self.report_link(Some(*closure)));
                    }
                    None => self.end("the link broke, and the RTI no longer has the session"),
                }
            }
            FrameType::HeartbeatResponse => {
                if let Some(arrivals) = &mut self.arrivals {
                    arrivals.extend(self.log.count_of(frame.words::<1>()?.0[0]).map(Arrival::Heartbeat));
                }
            }
            FrameType::SessionTerminated => self.end("it was terminated"),
            other => return Err(ProtocolError::Unexpected(other)),
        }
        Ok(())
    }

    /// Responses may come in any order, though the oldest call's usually comes first.
    #[inline]
    fn remove_in_flight(&mut self, call: u64) -> Option<InFlight> {
        let removed = if self.in_flight.front()?.call == call {
            self.in_flight.pop_front()?
        } else {
            self.in_flight.remove(self.in_flight.binary_search_by_key(&call, |other| other.call).ok()?)?
        };
        self.in_flight_bytes -= removed.bytes;
        Some(removed)
    }

    #[inline]
    fn complete(
        &mut self,
        InFlight { call, service, slot, unverified, is_internal, .. }: InFlight,
        result: Result<Reply, Exception>,
    ) {
        self.lookups.on_response(service, is_internal, &result);
        if unverified.is_some() {
            self.unverified_calls -= 1;
            self.wait_policy.on_response(call);
        }
        match (&result, unverified) {
            (Ok(_), None) => {}
            (Ok(reply), Some(unverified)) => {
                match reply {
                    Reply::Joined(joined) => {
                        self.membership =
                            Membership { number: self.membership.number + 1, time_type: joined.time_type };
                        self.failures.knows_of_resignation = false;
                    }
                    Reply::Configuration(result) => {
                        let has = |line| result.settings == SettingsResult::Applied && result.message.contains(line);
                        (self.is_lazy, self.takes_link_reports) = (has(lazy::SETTING), has(link_report::SETTING));
                        let limit = setting(&result.message, MESSAGE_BYTES).and_then(|bytes| bytes.parse().ok());
                        self.message_limit = limit.unwrap_or(usize::MAX);
                        let applied = Extensions::parse(&result.message);
                        self.takes_compressed_modules = applied.fom_modules;
                        // A gateway passes on the choices of the federate behind it, and makes none itself.
                        self.validator.verifies_changes = applied.leased_handles && self.arrivals.is_none();
                    }
                    _ => self.leases.on_response(call, reply),
                }
                self.validator.on_success(&unverified, reply);
            }
            (Err(exception), unverified) if self.arrivals.is_some() || is_internal => {
                self.validator.on_failure(service, exception.kind(), unverified.is_none())
            }
            (Err(exception), unverified) => {
                self.validator.on_failure(service, exception.kind(), unverified.is_none());
                self.failures.push(Failure::new(call, service, exception.clone(), slot.as_ref()), unverified.is_none());
            }
        }
        match &mut self.arrivals {
            _ if is_internal => {}
            None => _ = slot.inspect(|slot| _ = slot.result.set(result)),
            Some(arrivals) => arrivals.push_back(Arrival::Response(call, result)),
        }
    }

    /// Ends the session. Every call in flight fails, but only the first is reported as an [`Error::Earlier`].
    pub fn end(&mut self, why: &str) {
        if matches!(self.phase, Phase::Ended(_)) {
            return;
        }
        self.must_report_connection_lost = self.phase != Phase::Opening && self.connection_lost_reason.is_none();
        self.phase = Phase::Ended(why.to_owned());
        self.link.shut_down();
        self.in_flight.retain(|call| !call.is_internal);
        let count = self.in_flight.len();
        let unanswered = exception!(NotConnected, "the session ended with {count} calls unanswered: {why}");
        let mut calls = std::mem::take(&mut self.in_flight).into_iter();
        calls.next().map(|first| self.complete(first, Err(unanswered.clone()))).unwrap_or_default();
        calls.filter_map(|call| call.slot).for_each(|slot| _ = slot.result.set(Err(unanswered.clone())));
        self.in_flight_bytes = 0;
    }
}
