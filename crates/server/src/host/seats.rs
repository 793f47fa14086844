//! The mailbox of each member of a federation, and the delivery of callbacks to them.

use std::sync::Arc;

use wshla_api::Callback;
use wshla_fedpro::message::Encoded;
use wshla_rti::{CallbackSeq, Delivery, Federation, MemberId};

use super::tap::Taps;
use crate::proxy::{Letter, Load, Mailbox, Reader};

#[derive(Default)]
pub struct Seats {
    pub taps: Taps,
    mailboxes: Vec<Option<Arc<Mailbox>>>,
    /// The member that each of `mailboxes` is, or last was.
    members: Vec<MemberId>,
    scratch: Encoded,
    /// Callbacks for those who read names. The names can be looked up only once the RTI has been drained.
    unnamed: Vec<Unnamed>,
    /// The receivers of each of `unnamed` in turn.
    readers: Vec<MemberId>,
    overflowed: Vec<MemberId>,
    tally: Tally,
}

/// What a federation has done, and how it stands.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub members: u64,
    pub backlog_bytes: u64,
    pub calls: u64,
    pub callbacks: u64,
    pub lost: u64,
}

struct Unnamed {
    callback: Callback,
    readers: usize,
    receipt: Option<CallbackSeq>,
    expendable: bool,
}

impl Seats {
    pub fn take(&mut self, member: MemberId, mailbox: &Arc<Mailbox>) {
        if self.mailboxes.len() <= member.index() {
            self.mailboxes.resize(member.index() + 1, None);
            self.members.resize(member.index() + 1, member);
        }
        self.members[member.index()] = member;
        mailbox.forget_receipts();
        self.mailboxes[member.index()] = Some(Arc::clone(mailbox));
    }

    pub fn vacate(&mut self, member: MemberId, federation: &str) {
        if let Some(mailbox) = self.mailboxes[member.index()].take() {
            tracing::info!(federation, federate = mailbox.origin.lock().name, "resigned");
        }
    }

    pub fn mailbox(&self, member: MemberId) -> Option<&Arc<Mailbox>> {
        self.mailboxes.get(member.index())?.as_ref()
    }

    #[inline]
    pub fn holds(&self, member: MemberId, mailbox: &Arc<Mailbox>) -> bool {
        self.mailboxes[member.index()].as_ref().is_some_and(|seated| Arc::ptr_eq(seated, mailbox))
    }

    #[inline]
    pub fn deliver(&mut self, federation: &mut Federation) {
        self.taps.prepare(federation, None);
        self.deliver_noting(federation, |_, _| {});
    }

    /// Delivers what a member's call has caused. Returns another receiver that lags, if there is one.
    #[inline]
    pub fn deliver_from(&mut self, sender: MemberId, federation: &mut Federation) -> Option<Arc<Mailbox>> {
        self.tally.calls += 1;
        self.taps.prepare(federation, Some(sender));
        let mut laggard = None;
        self.deliver_noting(federation, |member, mailbox| {
            if member != sender && laggard.is_none() {
                laggard = Some(Arc::clone(mailbox));
            }
        });
        laggard
    }

    #[inline]
    fn deliver_noting(&mut self, federation: &mut Federation, mut lags: impl FnMut(MemberId, &Arc<Mailbox>)) {
        let Self { mailboxes, scratch, unnamed, readers, overflowed, tally, taps, .. } = self;
        let mut note = |load, member, mailbox: &_| match load {
            Load::Light => {}
            Load::Lagging => lags(member, mailbox),
            Load::Overflowed => overflowed.push(member),
        };
        federation.drain(|Delivery { to, callback, receipt, expendable, .. }| {
            tally.callbacks += to.len() as u64;
            let (mut is_encoded, readers_before) = (false, readers.len());
            for &member in to {
                let Some(Some(mailbox)) = mailboxes.get(member.index()) else {
                    tally.callbacks -= 1;
                    taps.offer(member, callback);
                    continue;
                };
                if mailbox.reader != Reader::Frames {
                    readers.push(member);
                    continue;
                }
                if !std::mem::replace(&mut is_encoded, true) {
                    scratch.callback(callback);
                }
                note(mailbox.post_frame(callback, scratch, receipt, expendable), member, mailbox);
            }
            if readers.len() > readers_before {
                let readers = readers.len() - readers_before;
                unnamed.push(Unnamed { callback: callback.clone(), readers, receipt, expendable });
            }
        });
        if unnamed.is_empty() {
            return;
        }
        let mut members = readers.drain(..);
        for Unnamed { callback, readers, receipt, expendable } in unnamed.drain(..) {
            let letter = Letter::new(callback, Some((federation.fom(), &federation.directory())));
            for member in members.by_ref().take(readers) {
                let Some(mailbox) = &mailboxes[member.index()] else { continue };
                note(mailbox.post_letter(&letter, receipt, expendable), member, mailbox);
            }
        }
        unnamed.shrink_to(1024);
    }

    pub fn tally(&self) -> Tally {
        let members = self.mailboxes.iter().flatten();
        let backlog_bytes = members.clone().map(|mailbox| mailbox.backlog_bytes() as u64).sum();
        Tally { members: members.count() as u64, backlog_bytes, ..self.tally }
    }

    /// Has [`Self::evict_one`] look at every member.
    pub fn note_closed(&mut self) {
        self.overflowed.extend(&self.members);
    }

    /// Takes out a member whose mailbox has overflowed. Returns whether there was one.
    #[inline]
    pub fn evict_one(&mut self, federation: &mut Federation) -> bool {
        let Some(member) = self.overflowed.pop() else { return false };
        if let Some(reason) = self.mailboxes[member.index()].as_ref().and_then(|mailbox| mailbox.why_closed()) {
            self.lose(member, &reason, federation);
        }
        true
    }

    pub fn lose(&mut self, member: MemberId, reason: &str, federation: &mut Federation) {
        if let Some(mailbox) = self.mailboxes[member.index()].take() {
            tracing::warn!(federation = federation.name(), federate = mailbox.origin.lock().name, reason, "lost");
            self.tally.lost += 1;
            federation.lose(member, reason);
        }
    }

    pub fn close(self, reason: &str) {
        self.mailboxes.into_iter().flatten().for_each(|mailbox| mailbox.close(reason));
    }
}
