//! A session for a program that passes another federate's calls on, and its callbacks back.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use wshla_api::{Call, Callback, Exception, Reply};
use wshla_fedpro::FrameType;

use crate::ambassador::Core;
use crate::session::{CallMode, Session};
use crate::shared::Shared;
use crate::wait::Yielding;
use crate::{Options, Result};

/// Responses and callbacks come out in the order in which the RTI sent them, and no callback is acknowledged unasked.
/// The RTI therefore knows what the federate itself has seen.
pub struct PassthroughSession(Core<Yielding>);

/// What the RTI has sent.
pub enum Arrival {
    /// To the call with this ticket.
    Response(u64, Result<Reply, Exception>),
    /// With the number that acknowledges it.
    Callback(u32, Result<Callback, Exception>),
    /// To the heartbeat with this ticket, and any before it.
    Heartbeat(u64),
}

/// A call that has been queued.
pub struct Sent {
    /// Tickets rise.
    pub ticket: u64,
    /// It is known to be valid, and will have no result.
    pub is_sure: bool,
}

impl PassthroughSession {
    /// Opens a session, whose first call must be `connect`.
    pub async fn open(url: &str, options: &Options) -> Result<Self> {
        let conduit = Self(Core::open(Yielding, url, options).await?);
        conduit.shared().with(|session| session.arrivals = Some(VecDeque::new()));
        Ok(conduit)
    }

    fn shared(&self) -> &Arc<Shared> {
        &self.0.shared
    }

    /// Queues a call, until [`Self::write`].
    #[inline]
    pub fn send(&self, call: &Call) -> Result<Sent> {
        self.shared().with(|session| {
            let is_sure = session.send(call, CallMode::Checked)?.is_none();
            Ok(Sent { ticket: session.last_count(), is_sure })
        })
    }

    /// Queues a heartbeat, which also draws out any lazy responses. Gives its ticket.
    pub fn heartbeat(&self) -> u64 {
        self.shared().with(|session| {
            session.push(FrameType::Heartbeat);
            session.last_count()
        })
    }

    /// Queues the acknowledgements of some callbacks, in their order.
    #[inline]
    pub fn acknowledge(&self, numbers: impl Iterator<Item = u32>) {
        self.shared().with(|session| numbers.for_each(|number| session.note_taken(number, 0)));
    }

    /// Has the responses to all calls so far come without delay.
    pub fn prompt(&self) {
        self.shared().with(Session::prompt);
    }

    pub fn write(&self) {
        let state = &mut *self.shared().state.lock();
        state.session.acknowledge();
        state.session.write();
        self.shared().tick_if_unsent(state);
    }

    /// The size of what has not been written or not been answered, whichever is more.
    pub fn owed_bytes(&self) -> usize {
        self.shared().with(|session| session.owed_bytes())
    }

    /// Waits for arrivals, and swaps them with the empty queue. It fails once the session is over. Dropping the future
    /// loses nothing.
    pub async fn receive(&self, empty: &mut VecDeque<Arrival>) -> Result<()> {
        let swap = |session: &mut Session| {
            Ok(session.arrivals.as_mut().filter(|arrivals| !arrivals.is_empty()).map(|any| std::mem::swap(any, empty)))
        };
        self.shared().until(&Yielding, Duration::MAX, swap).await.map(drop)
    }

    /// Ends the session, and waits until it is over.
    pub async fn close(&self) {
        self.0.close().await;
    }
}
