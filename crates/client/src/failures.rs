//! The failures of calls that have not been reported to the federate yet.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use wshla_api::{Exception, ExceptionKind, Service};

use crate::pending::ResultSlot;
use crate::{Error, Result};

#[derive(Default)]
pub struct Failures {
    /// Oldest first.
    unreported: VecDeque<Failure>,
    /// The RTI has resigned the federate, which has been told or is about to be. The sends that were under way all fail
    /// for that one reason, so they are not reported as well.
    pub knows_of_resignation: bool,
}

pub struct Failure {
    call: u64,
    service: Service,
    exception: Exception,
    slot: Weak<ResultSlot>,
}

impl Failure {
    pub fn new(call: u64, service: Service, exception: Exception, slot: Option<&Arc<ResultSlot>>) -> Self {
        Self { call, service, exception, slot: slot.map_or_else(Weak::new, Arc::downgrade) }
    }
}

impl Failures {
    /// `was_verified` says that the client had expected the call to succeed.
    pub fn push(&mut self, failure: Failure, was_verified: bool) {
        let is_resigned = was_verified && failure.exception.kind() == ExceptionKind::FederateNotExecutionMember;
        if !(is_resigned && std::mem::replace(&mut self.knows_of_resignation, true)) {
            self.unreported.push_back(failure);
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.unreported.is_empty()
    }

    /// Returns the oldest failure of a call that nobody is waiting for.
    #[inline]
    pub fn report(&mut self) -> Result<()> {
        let is_unawaited = |failure: &Failure| failure.slot.upgrade().is_none_or(|slot| !slot.is_awaited);
        match self.unreported.iter().position(is_unawaited).and_then(|index| self.unreported.remove(index)) {
            Some(Failure { service, exception, .. }) => Err(Error::Earlier { service, exception }),
            None => Ok(()),
        }
    }

    /// The caller has this call's result, so it need not be reported again.
    pub fn mark_reported(&mut self, slot: &ResultSlot) {
        self.unreported.retain(|failure| failure.call != slot.call);
    }
}
