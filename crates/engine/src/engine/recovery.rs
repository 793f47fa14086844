//! Going on in another process than the one that has given the engine its inputs so far.

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use wshla_checkpoint::attached::Attached;

use super::Engine;
use crate::input::Event;
use crate::tap::{TapId, Unconfirmed};

#[derive(Serialize, Deserialize)]
pub(super) struct StorageRequest {
    label: String,
    /// `None` for a request to load.
    snapshot: Option<Attached>,
}

impl StorageRequest {
    fn event(&self, ticket: u64) -> Event {
        match (self.label.clone(), self.snapshot.clone()) {
            (label, Some(Attached(snapshot))) => Event::Store { ticket, label, snapshot },
            (label, None) => Event::Load { ticket, label },
        }
    }
}

impl Engine {
    pub(super) fn ask_storage(&mut self, ticket: u64, label: String, snapshot: Option<Bytes>) -> Event {
        let request = StorageRequest { label, snapshot: snapshot.map(Attached) };
        self.storage.entry(ticket).insert_entry(request).get().event(ticket)
    }

    pub(super) fn recover(&mut self, wall_clock: u64) {
        self.awaits_resume = true;
        self.events.extend(self.storage.iter().map(|(ticket, request)| request.event(*ticket)));
        // The server now reports each link as closed, which starts its resume window anew.
        self.sessions.ids().into_iter().for_each(|id| self.sessions[id].closed_link = None);
        self.taps.recover(wall_clock, self.now, self.federation.as_deref_mut());
    }

    /// The taps that stay open through a recovery, each with its [text](crate::Filter::resumable).
    pub fn resumable_taps(&self) -> Vec<(TapId, String, Unconfirmed)> {
        self.taps.resumable().map(|(tap, text, unconfirmed)| (tap, text.into(), unconfirmed.clone())).collect()
    }

    /// Whether the federation has been recovered, and none of its members has resumed since. They may all be gone. If it
    /// has no members, any of its sessions counts.
    pub fn awaits_resume(&self) -> bool {
        self.awaits_resume
    }
}
