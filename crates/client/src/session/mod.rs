//! A session's state: its link, the calls in flight, and the callbacks not yet taken.

mod callbacks;
mod calls;
mod unacknowledged;

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use bytes::Bytes;
use wshla_api::{Call, Callback, Exception, Service, TimeType, exception};
use wshla_fedpro::link_report::{self, LinkClosure};
use wshla_fedpro::message::{CONNECTION_LOST, Encoded, decode_callback, decode_response};
use wshla_fedpro::{Frame, FrameType, Frames, PROTOCOL_VERSION, ProtocolError, ResumeStatus, SendLog};

pub use self::calls::CallMode;
use self::unacknowledged::Unacknowledged;
use crate::Result;
use crate::failures::Failures;
use crate::leases::Leases;
use crate::link::{Link, Socket};
use crate::lookups::Lookups;
use crate::passthrough::Arrival;
use crate::pending::ResultSlot;
use crate::validator::PipelineValidator;
use crate::wait_policy::WaitPolicy;

/// Frames are written once there are this many bytes of them.
const BATCH_BYTES: usize = 64 << 10;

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
    unacknowledged: Unacknowledged,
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
            unacknowledged: Unacknowledged::default(),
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
        // This may be a gateway's thread.
        let before = wshla_api::long_handles::read_from_federates(false);
        let read = read();
        wshla_api::long_handles::read_from_federates(before);
        read.unwrap_or_else(|cause| {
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

    /// Ends the session. Every call in flight fails, but only the first is reported as an [`Error::Earlier`].
    pub fn end(&mut self, why: &str) {
        if matches!(self.phase, Phase::Ended(_)) {
            return;
        }
        self.must_report_connection_lost = self.phase != Phase::Opening && self.connection_lost_reason.is_none();
        self.phase = Phase::Ended(why.to_owned());
        self.link.shut_down();
        // A server that relays calls refuses them itself, since it may know more of the cause.
        self.in_flight.retain(|call| !call.is_internal && self.arrivals.is_none());
        let count = self.in_flight.len();
        let unanswered = exception!(NotConnected, "the session ended with {count} calls unanswered: {why}");
        let mut calls = std::mem::take(&mut self.in_flight).into_iter();
        calls.next().map(|first| self.complete(first, Err(unanswered.clone()))).unwrap_or_default();
        calls.filter_map(|call| call.slot).for_each(|slot| _ = slot.result.set(Err(unanswered.clone())));
        self.in_flight_bytes = 0;
    }
}
