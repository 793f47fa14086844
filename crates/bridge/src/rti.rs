//! One side's calls to its RTI. They are pipelined, and some failures of earlier calls are ignored.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use futures_util::FutureExt;
use wshla_client::generic::{CallMode, Core, Yielding};
use wshla_client::*;

/// How many interactions are sent between two removals of the confirmed ones from [`Rti::sent`].
const PRUNE_INTERVAL: usize = 1024;

#[derive(Clone)]
pub struct Rti {
    pub core: Core<Yielding>,
    /// The latest interactions, among which are all that the RTI has not confirmed.
    sent: Rc<RefCell<VecDeque<Pending<Retraction>>>>,
}

/// Whether the bridge can go on after this error. Any other may have left a mirror wrong, so the bridge joins again.
fn is_harmless(error: &Error) -> bool {
    use Service::*;
    let Error::Earlier { service, exception } = error else { return false };
    match service {
        // The registration reports these failures itself.
        ReserveObjectInstanceName | RegisterObjectInstance => true,
        // These fail if the object was deleted or changed while the call was in flight.
        ReleaseObjectInstanceName | RequestInstanceAttributeValueUpdate | AttributeOwnershipReleaseDenied => true,
        SendDirectedInteraction => exception.kind() == ExceptionKind::ObjectInstanceNotKnown,
        _ => false,
    }
}

impl Rti {
    pub fn new(core: Core<Yielding>) -> Self {
        Self { core, sent: Rc::default() }
    }

    /// Repeats an attempt for as long as it only reports the harmless failure of an earlier call.
    #[inline]
    pub async fn retry<T>(&self, mut attempt: impl AsyncFnMut(&Core<Yielding>) -> Result<T>) -> Result<T> {
        loop {
            match attempt(&self.core).await {
                Err(error) if is_harmless(&error) => {}
                outcome => return outcome,
            }
        }
    }

    /// Makes a call whose result has type `T`. It waits only while the RTI is slowing this federate.
    #[inline]
    pub async fn call_pipelined<T>(&self, mut call: Call) -> Result<Pending<T>> {
        self.retry(async |core| core.call(&mut call, CallMode::Pipelined).await).await
    }

    /// Makes a pipelined call whose result is not needed.
    #[inline]
    pub async fn call(&self, call: Call) -> Result<()> {
        self.call_pipelined::<()>(call).await.map(drop)
    }

    /// As [`Self::call`], and keeps track of whether the RTI has taken it.
    pub async fn send_interaction(&self, call: Call) -> Result<()> {
        let sending = self.call_pipelined(call).await?;
        let mut sent = self.sent.borrow_mut();
        sent.push_back(sending);
        if sent.len().is_multiple_of(PRUNE_INTERVAL) {
            let confirmed = (0..sent.len()).step_by(PRUNE_INTERVAL).rfind(|index| self.has_succeeded(&sent[*index]));
            sent.drain(..confirmed.unwrap_or(0));
        }
        Ok(())
    }

    /// How many of the last interactions the RTI has not confirmed.
    pub fn unconfirmed(&self) -> u64 {
        self.sent.borrow().iter().rev().take_while(|sending| !self.has_succeeded(sending)).count() as u64
    }

    fn has_succeeded(&self, sending: &Pending<Retraction>) -> bool {
        matches!(self.core.wait(sending.clone()).now_or_never(), Some(Ok(_)))
    }

    pub async fn call_and_wait<T: Returned>(&self, call: Call) -> Result<T::Value> {
        Box::pin(self.retry(async |core| core.call_and_wait::<T>(call.clone()).await)).await
    }

    /// Makes calls in one round trip. They may be repeated, so they must change nothing.
    pub async fn call_all_and_wait<T: Returned>(&self, calls: Vec<Call>) -> Result<Vec<T::Value>> {
        self.retry(async |core| core.call_all_and_wait::<T>(calls.clone()).await).await?.into_iter().collect()
    }

    #[inline]
    pub async fn next_callback(&self, timeout: Duration) -> Result<Option<Callback>> {
        self.retry(async |core| core.next_callback(timeout).await).await
    }

    /// Resigns, which deletes the mirrors, and ends the session. Unlike [`wshla_federate::leave`], it does not wait for
    /// earlier responses, which an RTI withholds for as long as it slows the bridge.
    pub async fn leave(&self) {
        let resign = Call::ResignFederationExecution { action: ResignAction::CancelThenDeleteThenDivest };
        while let Err(Error::Earlier { .. }) = self.core.call_any(resign.clone()).await {}
        self.core.close().await;
    }
}
