//! Back-pressure: while a receiver lags, those who send to it are blocked, which delays the responses to their sends.
//!
//! It cannot deadlock. If senders would wait for each other in a cycle, each is allowed a larger backlog instead. So is
//! a receiver that takes nothing for [`STALL_TIME`], again and again until it is evicted.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wshla_api::{Service, ServiceGroup};

use crate::session_table::{SessionId, SessionTable};

const STALL_TIME: Duration = Duration::from_secs(1);

/// Whether back-pressure delays the service's responses, because repeating it can flood a receiver.
#[inline]
pub fn can_flood(service: Service) -> bool {
    service.is_send() || service.signature().group == ServiceGroup::ObjectManagement
}

#[derive(Default, Serialize, Deserialize)]
pub struct Backpressure {
    /// The receiver that each blocked sender waits for. A sender waits for one at most.
    waits_for: BTreeMap<SessionId, SessionId>,
    receivers: BTreeMap<SessionId, LaggingReceiver>,
}

#[derive(Serialize, Deserialize)]
struct LaggingReceiver {
    blocked: Vec<SessionId>,
    /// It has stalled if by this time it has taken no more than `taken_bytes`.
    deadline: Duration,
    taken_bytes: u64,
}

impl Backpressure {
    #[cold]
    pub fn block(&mut self, sender: SessionId, receiver: SessionId, now: Duration, sessions: &mut SessionTable) {
        let chain: Vec<_> = std::iter::successors(Some(receiver), |id| self.waits_for.get(id).copied()).collect();
        if chain.contains(&sender) {
            return chain.into_iter().for_each(|id| self.allow_more(id, sessions));
        }
        self.waits_for.insert(sender, receiver);
        sessions[sender].is_blocked = true;
        let taken_bytes = sessions[receiver].queue.acknowledgements.taken_bytes;
        let lagging = LaggingReceiver { blocked: Vec::new(), deadline: now + STALL_TIME, taken_bytes };
        self.receivers.entry(receiver).or_insert(lagging).blocked.push(sender);
    }

    /// Unblocks the senders of a receiver, if it no longer lags.
    #[inline]
    pub fn unblock_if_caught_up(&mut self, receiver: SessionId, sessions: &mut SessionTable) {
        if !self.receivers.is_empty() && !sessions[receiver].queue.lags() {
            self.unblock_senders_of(receiver, sessions);
        }
    }

    fn allow_more(&mut self, receiver: SessionId, sessions: &mut SessionTable) {
        sessions[receiver].queue.allow_more();
        self.unblock_senders_of(receiver, sessions);
    }

    pub fn unblock_senders_of(&mut self, receiver: SessionId, sessions: &mut SessionTable) {
        let blocked = self.receivers.remove(&receiver).into_iter().flat_map(|lagging| lagging.blocked);
        blocked.for_each(|sender| self.unblock(sender, sessions));
    }

    pub fn unblock(&mut self, sender: SessionId, sessions: &mut SessionTable) {
        let Some(receiver) = self.waits_for.remove(&sender) else { return };
        if let Some(lagging) = self.receivers.get_mut(&receiver) {
            lagging.blocked.retain(|blocked| *blocked != sender);
            if lagging.blocked.is_empty() {
                self.receivers.remove(&receiver);
            }
        }
        let session = sessions.mark_changed(sender);
        session.is_blocked = false;
        if !session.uses_names() {
            session.queue.frames_mut().release_withheld();
        }
    }

    #[inline]
    pub fn next_timer(&self) -> Option<Duration> {
        self.receivers.values().map(|lagging| lagging.deadline).min()
    }

    /// Unblocks the senders of each receiver that has stalled.
    pub fn check_stalls(&mut self, now: Duration, sessions: &mut SessionTable) {
        let mut stalled = Vec::new();
        for (id, lagging) in self.receivers.iter_mut().filter(|(_, lagging)| lagging.deadline <= now) {
            let taken_bytes = sessions[*id].queue.acknowledgements.taken_bytes;
            stalled.extend((taken_bytes == lagging.taken_bytes).then_some(*id));
            (lagging.deadline, lagging.taken_bytes) = (now + STALL_TIME, taken_bytes);
        }
        stalled.into_iter().for_each(|id| self.allow_more(id, sessions));
    }
}
