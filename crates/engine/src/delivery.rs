//! Moves the RTI's callbacks into the send queues of their receivers, and into the taps.

use serde::{Deserialize, Serialize};
use wshla_api::Callback;
use wshla_fedpro::message::Encoded;
use wshla_fedpro::{CommonCopy, HEADER_BYTES};
use wshla_rti::{CallbackSeq, Delivery, Federation, MemberId};

use crate::named_callback::NamedCallback;
use crate::session::QueueState;
use crate::session_table::{SessionId, SessionTable};
use crate::tap::Taps;

/// The callbacks of one input that come after this many count as a burst.
const BURST: usize = 128;
/// A common copy of a callback takes two allocations. So it is used only if it saves this many bytes, or for a receiver
/// whose backlog is large.
const MIN_SAVED_BYTES: usize = 512;
const LARGE_BACKLOG_BYTES: usize = 4 << 20;

/// What a federation has done, and how it stands.
#[derive(Clone, Copy, Default)]
pub struct Stats {
    pub members: u64,
    pub backlog_bytes: u64,
    pub calls: u64,
    pub callbacks: u64,
    pub lost: u64,
    pub taps: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct DeliveryTable {
    /// The session of each member, by [`MemberId::index`].
    sessions: Vec<Option<SessionId>>,
    pub callback_count: u64,
    /// The buffer that each callback is encoded in.
    #[serde(skip)]
    pub encoded: Encoded,
    /// Callbacks for SOAP and JSON, whose names can be looked up only once the RTI has been drained.
    #[serde(skip)]
    awaiting_names: Vec<AwaitingNames>,
    /// The receivers of each of `awaiting_names` in turn.
    #[serde(skip)]
    named_receivers: Vec<SessionId>,
}

struct AwaitingNames {
    callback: Callback,
    receivers: usize,
    seq: Option<CallbackSeq>,
    may_conflate: bool,
}

impl DeliveryTable {
    pub fn insert(&mut self, member: MemberId, session: SessionId) {
        self.sessions.resize(self.sessions.len().max(member.index() + 1), None);
        self.sessions[member.index()] = Some(session);
    }

    pub fn remove(&mut self, member: MemberId) -> Option<SessionId> {
        self.sessions.get_mut(member.index())?.take()
    }

    pub fn get(&self, member: MemberId) -> Option<SessionId> {
        *self.sessions.get(member.index())?
    }

    pub fn sessions(&self) -> impl Iterator<Item = SessionId> {
        self.sessions.iter().flatten().copied()
    }

    /// Delivers all that the RTI has to send. Gives the first receiver that lags, other than the sender.
    #[inline]
    pub fn deliver(
        &mut self,
        federation: &mut Federation,
        sessions: &mut SessionTable,
        taps: &mut Taps,
        sender: Option<SessionId>,
    ) -> Option<SessionId> {
        let Self { sessions: by_member, callback_count, encoded, awaiting_names, named_receivers } = self;
        let (mut lagging, mut count) = (None, 0);
        let mut record_state = |state, id, sessions: &mut SessionTable| match state {
            QueueState::Normal => {}
            QueueState::Lagging => lagging = lagging.or(Some(id).filter(|_| sender != Some(id))),
            QueueState::Closed => sessions.closed.push(id),
        };
        federation.drain(|Delivery { to, callback, seq, may_conflate, is_snapshot }| {
            count += 1;
            let (mut is_encoded, receivers_before) = (false, named_receivers.len());
            let mut copy = CommonCopy::new(count > BURST);
            for &member in to {
                let Some(&Some(id)) = by_member.get(member.index()) else {
                    taps.offer(member, callback, is_snapshot);
                    continue;
                };
                *callback_count += 1;
                let queue = &mut sessions.mark_changed(id).queue;
                if queue.uses_names() {
                    named_receivers.push(id);
                    continue;
                }
                if !std::mem::replace(&mut is_encoded, true) {
                    encoded.callback(callback);
                }
                let is_worth_sharing = (to.len() - 1) * (HEADER_BYTES + encoded.size()) >= MIN_SAVED_BYTES
                    || to.len() > 1 && queue.acknowledgements.backlog_bytes() > LARGE_BACKLOG_BYTES;
                let copy = is_worth_sharing.then_some(&mut copy);
                record_state(queue.push_encoded(callback, encoded, copy, seq, may_conflate), id, sessions);
            }
            if named_receivers.len() > receivers_before {
                let receivers = named_receivers.len() - receivers_before;
                awaiting_names.push(AwaitingNames { callback: callback.clone(), receivers, seq, may_conflate });
            }
        });
        if !awaiting_names.is_empty() {
            let mut all_receivers = named_receivers.drain(..);
            for AwaitingNames { callback, receivers, seq, may_conflate } in awaiting_names.drain(..) {
                let named = NamedCallback::new(callback, Some((federation.fom(), &federation.directory())));
                for id in all_receivers.by_ref().take(receivers) {
                    record_state(sessions[id].queue.push_named(&named, seq, may_conflate), id, sessions);
                }
            }
            awaiting_names.shrink_to(1024);
        }
        lagging
    }
}
