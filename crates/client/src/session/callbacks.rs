//! Taking callbacks from the inbox, and acknowledging them.

use std::time::Instant;

use bytes::{Buf, Bytes};
use wshla_api::{Callback, CallbackKind};
use wshla_fedpro::message::{CALLBACK_SUCCEEDED, callback_kind, decode_callback};
use wshla_fedpro::{FrameType, Frames, HEADER_BYTES};

use super::{Membership, Session, Unacknowledged};
use crate::Result;
use crate::leases::Leases;

/// In a [lazy](wshla_fedpro::lazy) session, one acknowledgement covers up to this many bytes of callbacks.
const UNACKNOWLEDGED_BYTES: usize = 256 << 10;

impl Session {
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
                    self.note_taken(number, size, None);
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
        let callback = decode_callback(frames, frame.payload, membership.time_type);
        frames.advance(size);
        if frames.is_empty() {
            self.inbox.pop_front();
        }
        self.note_taken(number, size, callback.as_ref().ok().map(Callback::kind));
        // A callback is large, so it is moved only once, and the commonest kinds skip what cannot concern them.
        match &callback {
            Ok(Callback::ReflectAttributeValues { .. } | Callback::ReceiveInteraction { .. }) | Err(_) => {}
            Ok(other) => self.on_callback(other, membership),
        }
        match callback {
            Ok(callback) => Ok(Some(callback)),
            Err(malformed) => Err(malformed.into()),
        }
    }

    #[inline(never)]
    fn on_callback(&mut self, callback: &Callback, membership: Membership) {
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

    #[inline]
    pub fn note_taken(&mut self, number: u32, size: usize, kind: Option<CallbackKind>) {
        self.unacknowledged.add(number, size, kind);
        if !self.is_lazy || self.unacknowledged.bytes >= UNACKNOWLEDGED_BYTES {
            self.acknowledge();
            if self.is_lazy {
                self.write();
            }
        }
    }

    /// Queues the acknowledgement of the callbacks that have been taken.
    #[inline]
    pub fn acknowledge(&mut self) {
        if let Some(number) = self.unacknowledged.last {
            self.unacknowledged = Unacknowledged::default();
            self.log.push(FrameType::CallbackResponse, Some(number), CALLBACK_SUCCEEDED);
        }
    }

    /// For a caller that is about to sleep. Queues the acknowledgement, or gives the time until which it can wait.
    pub fn acknowledge_if_due(&mut self, now: Instant) -> Option<Instant> {
        // Behind a gateway, another vendor's RTI may send no more until it has the acknowledgement.
        let due = self.unacknowledged.delay(now).filter(|_| self.validator.verifies_changes);
        if due.is_none() {
            self.acknowledge();
        }
        due
    }

    #[inline]
    pub(super) fn push_to_inbox(&mut self, frames: &Bytes, callbacks: std::ops::Range<usize>) {
        if !callbacks.is_empty() {
            self.arrived_bytes += callbacks.len() as u64;
            self.inbox.push_back((frames.slice(callbacks), self.membership));
        }
    }
}
