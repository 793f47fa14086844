//! A session for a gateway, which forwards another federate's calls to an RTI and the RTI's callbacks to that federate.

use std::collections::VecDeque;
use std::net::TcpStream;
use std::sync::Arc;
use std::time::Duration;

use wshla_api::{Call, Callback, Exception, Reply};
use wshla_fedpro::link_report::LinkClosure;
use wshla_fedpro::{FrameType, Framing};
use wshla_fom::NameTable;

use crate::ambassador::Core;
use crate::link::Link;
use crate::session::{CallMode, Phase, Session};
use crate::shared::Shared;
use crate::wait::Yielding;
use crate::{Options, Result};

/// Responses and callbacks come out in the order in which the RTI sent them. Only [`Self::acknowledge`] acknowledges a
/// callback, so the RTI knows which ones the federate behind the gateway has seen.
pub struct PassthroughSession(Core<Yielding>);

/// A message from the RTI.
pub enum Arrival {
    /// The response to the call with this ticket.
    Response(u64, Result<Reply, Exception>),
    /// A callback, and the number by which to acknowledge it.
    Callback(u32, Result<Callback, Exception>),
    /// The response to the heartbeat with this ticket, and to every earlier heartbeat.
    Heartbeat(u64),
}

/// A call that has been queued.
pub struct Sent {
    /// Identifies the call's response. A later call or heartbeat has a higher ticket.
    pub ticket: u64,
    /// The client has verified that the call will succeed, and the call returns no value.
    pub is_verified: bool,
}

impl PassthroughSession {
    /// Opens a session, whose first call must be `connect`.
    pub async fn open(url: &str, options: &Options) -> Result<Self> {
        Core::open(Yielding, url, options).await.map(Self::new)
    }

    /// As [`Self::open`], on a connected socket. The session cannot resume. `place` says where the RTI is, for errors.
    pub async fn open_on(socket: TcpStream, place: &'static str, options: Options) -> Result<Self> {
        let open = move || Shared::open_on(Link::new(socket, None, Framing::Plain), None, place, &options);
        Core::open_by(Yielding, open).await.map(Self::new)
    }

    fn new(core: Core<Yielding>) -> Self {
        core.shared.with(|session| session.arrivals = Some(VecDeque::new()));
        Self(core)
    }

    fn shared(&self) -> &Arc<Shared> {
        &self.0.shared
    }

    /// Queues a call. [`Self::write`] sends it.
    #[inline]
    pub fn send(&self, call: &Call) -> Result<Sent> {
        self.shared().with(|session| {
            let is_verified = session.send(call, CallMode::Checked)?.is_none();
            Ok(Sent { ticket: session.last_count(), is_verified })
        })
    }

    /// The result of a look-up that need not be sent.
    #[inline]
    pub fn look_up(&self, call: &Call) -> Option<Reply> {
        NameTable::is_lookup(call).then(|| self.shared().with(|session| session.lookups.answer(call)))?
    }

    /// Queues a heartbeat, and returns its ticket. It also makes the RTI send the responses that it is holding back.
    pub fn heartbeat(&self) -> u64 {
        self.shared().with(|session| {
            session.push(FrameType::Heartbeat);
            session.last_count()
        })
    }

    /// Queues a [link report](wshla_fedpro::link_report), if the RTI takes those.
    pub fn report_link(&self, closure: Option<LinkClosure>) {
        self.shared().with(|session| session.report_link(closure));
    }

    /// Queues the acknowledgements of some callbacks, in their order.
    #[inline]
    pub fn acknowledge(&self, numbers: impl Iterator<Item = u32>) {
        self.shared().with(|session| numbers.for_each(|number| session.note_taken(number, 0, None)));
    }

    /// Asks the RTI not to hold back the responses to the calls made so far.
    pub fn request_responses(&self) {
        self.shared().with(Session::request_responses);
    }

    pub fn write(&self) {
        let state = &mut *self.shared().state.lock();
        state.session.acknowledge();
        state.session.write();
        self.shared().tick_if_unsent(state);
    }

    /// The bytes of the unwritten frames or of the unanswered calls, whichever is more.
    pub fn outstanding_bytes(&self) -> usize {
        self.shared().with(|session| session.outstanding_bytes())
    }

    /// Waits for arrivals, and swaps them with the empty queue. Once the session is over, it fails with the reason.
    /// Dropping the future loses nothing.
    pub async fn receive(&self, empty: &mut VecDeque<Arrival>) -> Result<(), String> {
        let swap = |session: &mut Session| {
            Ok(session.arrivals.as_mut().filter(|arrivals| !arrivals.is_empty()).map(|any| std::mem::swap(any, empty)))
        };
        self.shared().wait_until(&Yielding, Duration::MAX, swap).await.map(drop).map_err(|error| {
            self.shared().with(|session| match &session.phase {
                Phase::Ended(reason) => reason.clone(),
                _ => error.to_string(),
            })
        })
    }

    /// Ends the session, and waits until it is over.
    pub async fn close(&self) {
        self.0.close().await;
    }
}
