//! Taps on a federation's traffic, for watchers and recorders.
//!
//! A tap drops what its [`Filter`] leaves out and appends the rest to one buffer, as the frames that a recorder is sent.
//! The server reads that buffer now and then. So a tap allocates nothing for a message, and never slows a sender.
//!
//! The traffic starts with a snapshot of the objects that exist. The RTI gives that in slices, as fast as the tap is read.

mod buffer;
mod filter;
mod naming;

use std::time::Duration;

pub use buffer::{Batch, TapBuffer, TapState, Unconfirmed};
pub use filter::{Filter, Only};
use naming::Context;
use serde::{Deserialize, Serialize};
use wshla_api::{Callback, Result};
use wshla_rti::{Federation, MemberId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TapId(pub(crate) MemberId);

#[derive(Default, Serialize, Deserialize)]
pub struct Taps {
    open: Vec<(TapId, TapBuffer)>,
    /// Set while any tap is open.
    context: Option<Context>,
    /// Set when a tap stops being idle, until the server has been told.
    #[serde(skip)]
    has_changed: bool,
}

#[inline]
fn write((_, buffer): &mut (TapId, TapBuffer), has_changed: &mut bool, change: impl FnOnce(&mut TapBuffer)) {
    let was_idle = buffer.is_idle();
    change(buffer);
    *has_changed |= was_idle && !buffer.is_idle();
}

impl Taps {
    pub fn len(&self) -> usize {
        self.open.len()
    }

    pub fn open(&mut self, filter: &Filter, limit: usize, wall_clock: u64, rti: &mut Federation) -> Result<TapId> {
        let mut buffer = TapBuffer::new(filter.clone(), limit);
        let id = TapId(if buffer.start(rti, wall_clock)? { rti.open_tap() } else { rti.open_interaction_tap() });
        self.context.get_or_insert_with(|| Context::of(rti));
        self.open.push((id, buffer));
        Ok(id)
    }

    pub fn buffer(&mut self, id: TapId) -> &mut TapBuffer {
        &mut self.open.iter_mut().find(|(open, _)| *open == id).expect("the tap is open").1
    }

    /// A recorder's tap that has not been given its whole snapshot.
    pub fn unfinished_recorder(&self) -> Option<TapId> {
        self.open.iter().find(|(_, buffer)| buffer.is_recording() && buffer.is_in_snapshot()).map(|(id, _)| *id)
    }

    pub fn is_idle(&self, id: TapId) -> bool {
        self.open.iter().any(|(open, buffer)| *open == id && buffer.is_idle())
    }

    pub fn read(&mut self, id: TapId, with_held_updates: bool) -> (Option<Batch>, TapState) {
        let buffer = self.buffer(id);
        (buffer.take(with_held_updates), buffer.state)
    }

    pub fn close(&mut self, id: TapId, federation: Option<&mut Federation>) {
        self.open.retain(|(open, _)| *open != id);
        self.context.take_if(|_| self.open.is_empty());
        federation.into_iter().for_each(|federation| federation.close_tap(id.0));
    }

    /// Each resumable tap, with its [text](Filter::resumable).
    pub fn resumable(&self) -> impl Iterator<Item = (TapId, &str, &Unconfirmed)> {
        self.open.iter().filter_map(|(id, buffer)| Some((*id, buffer.resumable()?, &buffer.unconfirmed)))
    }

    /// Closes the taps that are not resumable. `clock` is the engine's.
    pub fn recover(&mut self, wall_clock: u64, clock: Duration, mut federation: Option<&mut Federation>) {
        self.open.iter_mut().for_each(|(_, buffer)| buffer.set_wall_clock(wall_clock, clock));
        while let Some(&(id, _)) = self.open.iter().find(|(_, buffer)| buffer.resumable().is_none()) {
            self.close(id, federation.as_deref_mut());
        }
    }

    /// The federation has ended.
    pub fn end(&mut self) {
        self.open.iter_mut().for_each(|tap| write(tap, &mut self.has_changed, TapBuffer::end));
    }

    #[inline]
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// Must come before the federation is drained, since its names cannot be looked up meanwhile. `sender` is the member
    /// whose call caused the callbacks.
    #[inline(always)]
    pub fn prepare(&mut self, federation: &Federation, sender: Option<MemberId>) {
        if self.context.as_mut().is_some_and(|context| !context.follow(federation, sender)) {
            self.renew(federation);
        }
    }

    #[cold]
    fn renew(&mut self, federation: &Federation) {
        let Some(context) = &mut self.context else { return };
        let was_restored = context.renew(federation);
        for tap in &mut self.open {
            write(tap, &mut self.has_changed, |buffer| buffer.renew(context, was_restored));
        }
    }

    /// Takes a callback for a receiver that has no session.
    #[inline(never)]
    pub fn offer(&mut self, receiver: MemberId, callback: &Callback, is_snapshot: bool) {
        if let Some((tap, context)) = self.open.iter_mut().find(|(id, _)| id.0 == receiver).zip(self.context.as_ref()) {
            write(tap, &mut self.has_changed, |buffer| buffer.offer(callback, is_snapshot, context));
        }
    }
}
