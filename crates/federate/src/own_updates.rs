//! The updates of one object that this federate has sent, until they are final.
//!
//! Before its time an update can be retracted, or followed by one with an earlier timestamp. So it is kept apart from the
//! object's other values. The value in effect is that with the latest timestamp, unless one was sent after it in receive
//! order.

use wshla_client::*;

/// Past this many, the earliest count as final, as they do for wshla's RTI.
const MOST: usize = 100_000;

#[derive(Default)]
pub(crate) struct OwnUpdates {
    /// In the order in which they were sent.
    pub updates: Vec<OwnUpdate>,
    /// The federate's time and the number of updates when the final ones were last taken out.
    last_check: (Option<LogicalTime>, usize),
}

#[derive(Clone)]
pub(crate) struct OwnUpdate {
    pub values: AttributeValues,
    pub time: Option<LogicalTime>,
    pub outcome: Outcome,
    /// The call that retracts it.
    pub retracted_by: Option<Pending<()>>,
    /// The answers to requests that have repeated it, and must be retracted with it.
    pub copies: Vec<Outcome>,
}

#[derive(Clone)]
pub(crate) enum Outcome {
    Response(Pending<()>),
    /// It comes from a save.
    Retractable(MessageRetractionHandle),
}

fn has_failed(call: &Pending<()>) -> bool {
    call.response().is_some_and(|response| response.is_err())
}

impl Outcome {
    pub fn retraction(&self) -> Option<MessageRetractionHandle> {
        match self {
            Self::Retractable(handle) => Some(*handle),
            Self::Response(call) => Retraction::from_reply(call.response()?.clone().ok()?).ok()?.0,
        }
    }
}

impl OwnUpdate {
    pub fn new(values: AttributeValues, time: Option<LogicalTime>, outcome: Outcome) -> Self {
        Self { values, time, outcome, retracted_by: None, copies: Vec::new() }
    }

    pub fn is_answered(&self) -> bool {
        !matches!(&self.outcome, Outcome::Response(call) if call.response().is_none())
    }

    pub fn retraction(&self) -> Option<MessageRetractionHandle> {
        self.outcome.retraction()
    }

    /// Whether the RTI has neither refused it nor retracted it.
    pub fn stands(&self) -> bool {
        !matches!(&self.outcome, Outcome::Response(call) if has_failed(call))
            && self.retracted_by.as_ref().is_none_or(has_failed)
    }

    /// Its timestamp, unless it has turned out to travel in receive order.
    pub fn due(&self) -> Option<LogicalTime> {
        self.time.filter(|_| !self.is_answered() || self.retraction().is_some())
    }
}

impl OwnUpdates {
    fn standing(&self) -> impl Iterator<Item = &OwnUpdate> {
        self.updates.iter().filter(|update| update.stands())
    }

    /// The value that an attribute has by these updates, at a time or in the end.
    pub fn value(&self, attribute: AttributeHandle, at: Option<LogicalTime>) -> Option<&[u8]> {
        let sent = self.standing().filter_map(|update| Some((update.due(), update.values.get(attribute)?)));
        let by_then = sent.filter(|(due, _)| at.is_none() || *due <= at);
        by_then
            .reduce(|best, next| if next.0.is_none() || next.0 >= best.0 { next } else { best })
            .map(|(_, value)| value)
    }

    pub fn attributes(&self) -> impl Iterator<Item = AttributeHandle> {
        self.standing().flat_map(|update| update.values.handles())
    }

    pub fn latest_time(&self) -> Option<LogicalTime> {
        self.standing().filter_map(|update| update.time).reduce(|a, b| if b > a { b } else { a })
    }

    /// As [`Self::take_final`] at the federate's time, but only as often as keeps a series of updates cheap.
    #[inline]
    pub fn take_final_if_due(&mut self, now: LogicalTime, store: impl FnMut(&OwnUpdate)) {
        if self.last_check.0 != Some(now) || self.updates.len() > 2 * self.last_check.1 {
            self.take_final(|time| time <= now, store);
            self.last_check = (Some(now), self.updates.len());
        }
    }

    /// Takes out the updates that are final, and gives those that stand to `store`, in the order in which they count.
    pub fn take_final(&mut self, has_passed: impl Fn(LogicalTime) -> bool, mut store: impl FnMut(&OwnUpdate)) {
        let mut excess = self.updates.len().saturating_sub(MOST);
        let (mut kept, mut passed) = (0, smallvec::SmallVec::<[OwnUpdate; 1]>::new());
        for index in 0..self.updates.len() {
            let (earlier, rest) = self.updates.split_at_mut(index);
            let (update, is_excess) = (&rest[0], excess > 0);
            excess -= usize::from(is_excess);
            if !update.stands() && update.retracted_by.as_ref().is_none_or(|call| call.response().is_some()) {
                continue;
            } else if update.due().is_none() && update.is_answered() {
                for replaced in earlier[..kept].iter_mut().chain(&mut passed) {
                    replaced.values = replaced.values.filtered(|attribute| update.values.get(attribute).is_none());
                }
                store(update);
            } else if is_excess || update.due().is_some_and(&has_passed) {
                passed.push(update.clone());
            } else {
                self.updates.swap(kept, index);
                kept += 1;
            }
        }
        self.updates.truncate(kept);
        passed.sort_by(|a, b| a.time.partial_cmp(&b.time).unwrap_or(std::cmp::Ordering::Equal));
        passed.iter().filter(|update| update.stands()).for_each(store);
    }
}
