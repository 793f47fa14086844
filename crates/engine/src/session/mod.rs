//! One federate's session: all that waits to be sent to it, and how far it has got.

mod acknowledgements;
mod answers;
mod conflation;
mod frame_queue;
mod named_queue;
mod send_queue;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use answers::Answers;
pub use answers::{Answer, CallId};
pub use frame_queue::Request;
pub use send_queue::{Limits, QueueState, SendQueue};
use serde::{Deserialize, Serialize};
use wshla_api::{Call, Edition, Exception, Extensions, Result, TimeType, exception};
use wshla_fedpro::link_report::LinkClosure;
use wshla_rti::MemberId;

use crate::privileges::Denied;

const BINDINGS: [&str; 6] = ["tcp", "ws", "http", "soap", "json-ws", "json-http"];

/// A session outlives its links and its memberships.
#[derive(Serialize, Deserialize)]
pub struct Session {
    pub(crate) settings: Settings,
    pub(crate) queue: SendQueue,
    pub(crate) membership: Option<JoinedMember>,
    /// Back-pressure holds its responses back.
    pub(crate) is_blocked: bool,
    pub(crate) closed_link: Option<ClosedLink>,
    pub(crate) answers: Answers,
    /// See [`SessionInput::Delivered`](crate::SessionInput::Delivered).
    pub(crate) last_delivered: u64,
    pub(crate) notes: Notes,
}

/// Text that the server keeps in an engine, by its own keys, in order to find it there after a crash.
pub(crate) type Notes = BTreeMap<String, String>;

/// A link that has closed, and that no other has replaced yet.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ClosedLink {
    pub closure: LinkClosure,
    /// By the engine's clock.
    pub since: Duration,
}

impl ClosedLink {
    /// How much longer the federate has to resume.
    pub fn time_left(&self, now: Duration) -> Duration {
        self.closure.resume_window.saturating_sub(now.saturating_sub(self.since))
    }
}

/// How a session's calls are read and answered.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Settings {
    pub edition: Edition,
    /// The federate has asked for [lazy responses](wshla_fedpro::lazy).
    pub is_lazy: bool,
    pub extensions: Extensions,
    /// The time type of the federation that it last joined.
    pub time_type: TimeType,
}

/// How a federate is connected, for operators and the MOM.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    #[serde(deserialize_with = "binding")]
    pub binding: BindingName,
    pub is_secure: bool,
    pub address: SocketAddr,
}

/// Such as `tcp` or `soap`.
type BindingName = &'static str;

impl Origin {
    /// The binding of this name, or else an empty name.
    pub fn binding_named(name: &str) -> BindingName {
        BINDINGS.into_iter().find(|known| *known == name).unwrap_or_default()
    }
}

fn binding<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<BindingName, D::Error> {
    String::deserialize(deserializer).map(|name| Origin::binding_named(&name))
}

/// A session's place in the engine's federation.
#[derive(Serialize, Deserialize)]
pub struct JoinedMember {
    pub member: MemberId,
    /// The name that it joined with.
    pub name: String,
    pub origin: Origin,
    /// The id of its token.
    pub principal: String,
    pub denied: Denied,
}

impl Session {
    /// A session of the Federate Protocol. Its first frame tells the federate that it is accepted.
    pub fn for_frames(id: u64, limits: Limits) -> Box<Self> {
        Self::new(SendQueue::for_frames(id, limits))
    }

    /// A session of SOAP or JSON, whose federate uses names in place of handles.
    pub fn for_names(limits: Limits) -> Box<Self> {
        Self::new(SendQueue::for_names(limits))
    }

    fn new(queue: SendQueue) -> Box<Self> {
        let (settings, membership, is_blocked, closed_link, answers, last_delivered, notes) = Default::default();
        Box::new(Self { settings, queue, membership, is_blocked, closed_link, answers, last_delivered, notes })
    }

    #[inline]
    pub(crate) fn request(&self, number: u32) -> Request {
        Request { number, form: Default::default(), edition: self.settings.edition }
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn note(&self, key: &str) -> Option<&str> {
        self.notes.get(key).map(String::as_str)
    }

    pub fn uses_names(&self) -> bool {
        self.queue.uses_names()
    }

    /// `None` unless the federate is joined to the engine's federation.
    #[inline]
    pub fn member(&self) -> Option<MemberId> {
        self.membership.as_ref().map(|membership| membership.member)
    }

    /// `None` unless the federate is joined to the engine's federation.
    pub fn origin(&self) -> Option<Origin> {
        self.membership.as_ref().map(|membership| membership.origin)
    }

    /// Why a call that needs membership is refused.
    #[cold]
    pub fn not_joined(&self) -> Exception {
        match (self.close_reason(), &self.queue.resign_reason) {
            (Some(reason), _) => exception!(NotConnected, "the connection was lost: {reason}"),
            (_, Some(reason)) => exception!(FederateNotExecutionMember, "the RTI has resigned this federate: {reason}"),
            _ => exception!(FederateNotExecutionMember, "join a federation first"),
        }
    }

    pub fn closed_link(&self) -> Option<ClosedLink> {
        self.closed_link
    }

    pub fn close_reason(&self) -> Option<&str> {
        self.queue.close_reason.as_deref()
    }

    pub fn is_closed(&self) -> bool {
        self.queue.close_reason.is_some()
    }

    /// Whether one of its receivers lags, so that its sends must wait for their responses.
    pub fn is_blocked(&self) -> bool {
        self.is_blocked
    }

    /// The size of the callbacks that the federate has not taken.
    pub fn backlog_bytes(&self) -> usize {
        self.queue.acknowledgements.backlog_bytes()
    }

    /// The number of the last callback that has been queued.
    pub fn last_queued(&self) -> u64 {
        self.queue.acknowledgements.last_queued
    }

    /// The number of the last callback that the federate has taken or seen.
    pub fn last_taken(&self) -> u64 {
        self.queue.acknowledgements.last_taken
    }

    /// Federate Protocol: whether there are frames that must be sent now.
    pub fn must_transmit(&self) -> bool {
        self.queue.frames().is_urgent
    }

    /// Federate Protocol: whether its link should be read. A sender that ignores back-pressure is not, for a time.
    pub fn may_receive(&self) -> bool {
        self.queue.frames().has_room_to_withhold()
    }

    /// Federate Protocol: the id in its frames.
    pub fn frames_id(&self) -> u64 {
        self.queue.frames().log.session
    }

    /// Federate Protocol: the calls that have been left to the server and not yet answered. One that needs membership is
    /// given as `None`, and `connect` has lost its arguments.
    pub fn unanswered(&self) -> Vec<(Request, Option<Call>)> {
        self.queue.frames().unanswered.iter().cloned().collect()
    }

    /// SOAP and JSON: see [`Answers::get`].
    pub fn answer(&self, id: CallId) -> Result<Option<&Answer>> {
        self.answers.get(id)
    }

    /// SOAP: see [`SessionInput::Delivered`](crate::SessionInput::Delivered).
    pub fn last_delivered(&self) -> u64 {
        self.last_delivered.max(self.last_dropped())
    }

    /// SOAP and JSON: the number of the last callback that is no longer kept.
    pub fn last_dropped(&self) -> u64 {
        self.queue.named().last_dropped
    }

    /// SOAP and JSON: the number of the last callback that has ever been fetched.
    pub fn last_fetched(&self) -> u64 {
        self.queue.named().last_fetched
    }

    /// SOAP and JSON: refuses the number of a callback that the federate cannot have read.
    pub fn check_fetched(&self, number: u64) -> Result<()> {
        self.queue.named().check_fetched(number)
    }
}
