//! Timestamps on messages.

use wshla_api::extensions::RETRACTION_COUNT_MASK;
use wshla_api::*;
use wshla_checkpoint::as_list;

use super::TimeKey;
use crate::id::FederateId;
use crate::{Federation, MemberId, refuse};

/// What time management adds to a message.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stamp {
    pub time: Option<TimeKey>,
    /// The second half of the retraction handle, if the message is sent in timestamp order.
    pub number: Option<u32>,
}

as_list!(Stamp { time, number });

impl Stamp {
    #[inline]
    pub fn order(self) -> OrderType {
        if self.number.is_some() { OrderType::Timestamp } else { OrderType::Receive }
    }

    /// The stamp for a part of the message that prefers this order.
    pub fn preferring(self, order: OrderType) -> Self {
        Self { number: self.number.filter(|_| order == OrderType::Timestamp), ..self }
    }

    /// The reply to the send.
    #[inline(always)]
    pub fn reply(self, sender: FederateId) -> Reply {
        if self.time.is_none() { Reply::Done(()) } else { Retraction(self.retraction(sender)).into() }
    }

    #[inline]
    pub fn retraction(self, sender: FederateId) -> Option<MessageRetractionHandle> {
        let both = u64::from(sender.0) << 32 | u64::from(self.number?);
        MessageRetractionHandle::from_bytes(&both.to_be_bytes())
    }
}

impl Federation {
    /// Checks and stamps a message that prefers some order. This is the last check of a send.
    #[inline]
    pub(crate) fn stamp(&mut self, id: MemberId, time: Option<LogicalTime>, preferred: OrderType) -> Result<Stamp> {
        match time {
            None => Ok(Stamp::default()),
            Some(time) => self.stamp_with(id, self.time.accept(time)?, preferred),
        }
    }

    fn stamp_with(&mut self, id: MemberId, time: TimeKey, preferred: OrderType) -> Result<Stamp> {
        let is_ordered = preferred == OrderType::Timestamp && self.check_timestamp(id, time)?;
        // Messages in receive order count too, so that a client need not know the order to know the next handle.
        let sends = &mut self.members[id].timestamped_sends;
        *sends += 1;
        let number = *sends as u32 & RETRACTION_COUNT_MASK;
        if !is_ordered {
            return Ok(Stamp { time: Some(time), number: None });
        }
        if self.members[id].time.regulation.is_some_and(|regulation| time > regulation.lookahead_end) {
            self.keep_retractable(id, time, number);
        }
        Ok(Stamp { time: Some(time), number: Some(number) })
    }

    /// Tells whether a member regulates. If it does, it must be able to send at this time.
    pub(crate) fn check_timestamp(&self, id: MemberId, time: TimeKey) -> Result<bool> {
        let Some(regulation) = self.regulation(id) else { return Ok(false) };
        if time < regulation.floor() {
            let [time, lookahead_end] = [time, regulation.lookahead_end].map(|time| self.time.logical(time));
            let least = if regulation.closed > regulation.lookahead_end { "later than" } else { "at least" };
            refuse!(
                InvalidLogicalTime,
                "the timestamp {time} is too early; it must be {least} {lookahead_end}, which is this federate's time (or \
                 the time that it has asked for) plus its lookahead"
            );
        }
        Ok(true)
    }
}
