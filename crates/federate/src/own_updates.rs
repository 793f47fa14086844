//! The updates of one object that this federate has sent, until they are final.
//!
//! Before its time an update can be retracted, or followed by one with an earlier timestamp. So it is kept apart from the
//! object's other values. The value in effect is that with the latest timestamp, unless one was sent after it in receive
//! order.

use smallvec::SmallVec;
use wshla_client::*;

/// Past this many, the earliest count as final, as they do for wshla's RTI.
const MOST: usize = 100_000;

#[derive(Default)]
pub(crate) struct OwnUpdates {
    /// In the order in which they were sent.
    updates: Vec<OwnUpdate>,
    last_number: u64,
    index: Index,
    /// The federate's time and the number of updates when the final ones were last taken out.
    last_check: (Option<LogicalTime>, usize),
}

/// What has been read from the first `len` updates, so that reading a value after each update stays cheap.
#[derive(Default)]
struct Index {
    len: usize,
    /// For each attribute, how many updates there are up to its last.
    ends: Vec<(AttributeHandle, usize)>,
    latest: Option<LogicalTime>,
    /// One has an earlier timestamp than another before it.
    is_out_of_order: bool,
}

#[derive(Clone)]
pub(crate) struct OwnUpdate {
    /// It rises with each of the object's updates.
    pub number: u64,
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

pub(crate) fn has_failed(call: &Pending<()>) -> bool {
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
        Self { number: 0, values, time, outcome, retracted_by: None, copies: Vec::new() }
    }

    pub fn is_answered(&self) -> bool {
        !matches!(&self.outcome, Outcome::Response(call) if call.response().is_none())
    }

    pub fn retraction(&self) -> Option<MessageRetractionHandle> {
        self.outcome.retraction()
    }

    /// Takes out the values of the attributes that pass a test.
    pub fn remove(&mut self, is_removed: impl Fn(AttributeHandle) -> bool) {
        if self.values.handles().any(&is_removed) {
            self.values = self.values.filtered(|attribute| !is_removed(attribute));
        }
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
    #[inline]
    pub fn push(&mut self, update: OwnUpdate) {
        self.last_number += 1;
        // Most objects never have more than one.
        self.updates.reserve_exact(usize::from(self.updates.capacity() == 0));
        self.updates.push(OwnUpdate { number: self.last_number, ..update });
    }

    /// In the order in which they were sent.
    #[inline]
    pub fn all(&mut self) -> &mut [OwnUpdate] {
        &mut self.updates
    }

    pub fn read(&mut self) -> Indexed<'_> {
        let Index { len, ends, latest, is_out_of_order } = &mut self.index;
        for update in &self.updates[*len..] {
            *len += 1;
            for attribute in update.values.handles() {
                match ends.binary_search_by_key(&attribute, |(handle, _)| *handle) {
                    Ok(found) => ends[found].1 = *len,
                    Err(place) => ends.insert(place, (attribute, *len)),
                }
            }
            *is_out_of_order |= update.time.is_some() && update.time < *latest;
            *latest = update.time.or(*latest);
        }
        Indexed(self)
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
        self.index.ends.clear();
        self.index = Index { ends: std::mem::take(&mut self.index.ends), ..Index::default() };
        // Fast path for an object that is updated once in each step.
        if let [only] = &self.updates[..]
            && only.time.is_some_and(&has_passed)
            && only.stands()
        {
            store(only);
            return self.updates.clear();
        }
        let is_receive_ordered = |update: &OwnUpdate| update.stands() && update.is_answered() && update.due().is_none();
        // Responses come in order, so each update up to this one has had its own.
        let answered = self.updates.iter().rposition(OwnUpdate::is_answered).map_or(0, |last| last + 1);
        let mut replaced = SmallVec::<[AttributeHandle; 8]>::new();
        for update in self.updates[..answered].iter_mut().rev() {
            update.remove(|attribute| replaced.contains(&attribute));
            if is_receive_ordered(update) {
                replaced.extend(update.values.handles());
            }
        }
        let (excess, mut count) = (self.updates.len().saturating_sub(MOST), 0);
        let mut passed = SmallVec::<[OwnUpdate; 1]>::new();
        self.updates.retain(|update| {
            count += 1;
            if !update.stands() && update.retracted_by.as_ref().is_none_or(|call| call.response().is_some()) {
                return false;
            } else if count <= answered && is_receive_ordered(update) {
                store(update);
            } else if count <= excess || update.due().is_some_and(&has_passed) {
                passed.push(update.clone());
            } else {
                return true;
            }
            false
        });
        passed.sort_by(|a, b| a.time.partial_cmp(&b.time).unwrap_or(std::cmp::Ordering::Equal));
        passed.iter().filter(|update| update.stands()).for_each(store);
    }
}

/// Updates whose [`Index`] is complete.
#[derive(Clone, Copy)]
pub(crate) struct Indexed<'a>(&'a OwnUpdates);

impl<'a> Indexed<'a> {
    /// The value that an attribute has by these updates, at a time or in the end.
    pub fn value(self, attribute: AttributeHandle, at: Option<LogicalTime>) -> Option<&'a [u8]> {
        let Index { ends, is_out_of_order, .. } = &self.0.index;
        let end = ends[ends.binary_search_by_key(&attribute, |(handle, _)| *handle).ok()?].1;
        let standing = self.0.updates[..end].iter().filter(|update| update.stands());
        let sent = standing.filter_map(|update| Some((update.due(), update.values.get(attribute)?)));
        let mut by_then = sent.filter(|(due, _)| at.is_none() || *due <= at);
        let in_effect = match is_out_of_order {
            false => by_then.next_back(),
            true => by_then.reduce(|best, next| if next.0.is_none() || next.0 >= best.0 { next } else { best }),
        };
        in_effect.map(|(_, value)| value)
    }

    /// At least the attributes that have a value by these updates.
    pub fn attributes(self) -> impl Iterator<Item = AttributeHandle> {
        self.0.index.ends.iter().map(|(attribute, _)| *attribute)
    }

    pub fn latest_time(self) -> Option<LogicalTime> {
        let mut times = self.0.updates.iter().filter(|update| update.stands()).filter_map(|update| update.time);
        if self.0.index.is_out_of_order { times.reduce(|a, b| if b > a { b } else { a }) } else { times.next_back() }
    }
}
