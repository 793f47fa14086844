//! The result of a call that did not wait.

use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use wshla_api::*;

/// Where a call's result is put when its response comes.
pub(crate) struct ResultSlot {
    /// The position of the call's frame in the send log.
    pub call: u64,
    /// The caller is waiting and will get any exception, so no later call reports it as `Error::Earlier`.
    pub is_awaited: bool,
    pub result: OnceLock<Result<Reply>>,
}

/// The result of a pipelined call, for [`Ambassador::wait`](crate::Ambassador::wait). Dropping it hides no error.
pub struct Pending<T> {
    /// A send without a time has nothing to wait for, and needs no slot.
    pub(crate) slot: Option<Arc<ResultSlot>>,
    result: PhantomData<fn() -> T>,
}

impl<T> Pending<T> {
    pub(crate) fn new(slot: Option<Arc<ResultSlot>>) -> Self {
        Self { slot, result: PhantomData }
    }

    /// The same call, without the type of its result.
    pub fn untyped(&self) -> Pending<()> {
        Pending::new(self.slot.clone())
    }

    /// The response, if it has come. It does not wait. A call that was known to succeed and has no result counts as answered.
    pub fn response(&self) -> Option<&Result<Reply>> {
        static DONE: Result<Reply> = Ok(Reply::Done(()));
        self.slot.as_ref().map_or(Some(&DONE), |slot| slot.result.get())
    }
}

impl<T> Clone for Pending<T> {
    fn clone(&self) -> Self {
        Self::new(self.slot.clone())
    }
}

impl<T> std::fmt::Debug for Pending<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Pending").field(&self.slot.as_ref().map(|slot| slot.result.get())).finish()
    }
}

/// Maps each result type of the catalogue to the return type of a service's method.
pub trait Returned: FromReply + Default {
    /// The result for the caller: this type, or the value that it wraps.
    type Value;
    /// The method's return type: [`Self::Value`], or for a send, a [`Pending`] result.
    type Output;

    #[doc(hidden)]
    fn value(self) -> Self::Value;

    #[doc(hidden)]
    fn output(pending: Pending<Self>) -> Result<Self::Output>;
}

impl<T: Returned> Pending<T> {
    /// The value of a call that has been answered, or that was known to succeed.
    pub(crate) fn value(&self) -> Result<T::Value> {
        match self.slot.as_ref().and_then(|slot| slot.result.get()) {
            Some(result) => Ok(T::from_reply(result.clone()?)?.value()),
            None => Ok(T::default().value()),
        }
    }
}

macro_rules! returned {
    ($($type:ty),*) => {$(
        impl Returned for $type {
            type Value = Self;
            type Output = Self;

            fn value(self) -> Self {
                self
            }

            #[inline]
            fn output(pending: Pending<Self>) -> Result<Self> {
                pending.value()
            }
        }
    )*};
}

returned!((), bool, String, u32, f64, ConfigurationResult, Joined, RangeBounds, OrderType, ResignAction);
returned!(FederateHandle, ObjectClassHandle, AttributeHandle, InteractionClassHandle, ParameterHandle, RegionHandle);
returned!(ObjectInstanceHandle, DimensionHandle, TransportationTypeHandle, LogicalTime, LogicalTimeInterval);
returned!(Vec<AttributeHandle>, Vec<DimensionHandle>);

impl Returned for TimeQuery {
    type Value = Option<LogicalTime>;
    type Output = Self::Value;

    fn value(self) -> Self::Value {
        self.0
    }

    fn output(pending: Pending<Self>) -> Result<Self::Output> {
        pending.value()
    }
}

impl Returned for Retraction {
    type Value = Option<MessageRetractionHandle>;
    type Output = Pending<Self>;

    fn value(self) -> Self::Value {
        self.0
    }

    #[inline]
    fn output(pending: Pending<Self>) -> Result<Self::Output> {
        Ok(pending)
    }
}
