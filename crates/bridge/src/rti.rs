//! The calls of one side, pipelined, and which of their failures end its session.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use futures_util::FutureExt;
use wshla_client::generic::{CallMode, Core, Yielding};
use wshla_client::*;

/// After how many interactions it looks for those that the RTI has confirmed.
const STRIDE: usize = 1024;

#[derive(Clone)]
pub struct Rti {
    pub core: Core<Yielding>,
    /// The latest interactions that it has sent.
    sent: Rc<RefCell<VecDeque<Pending<Retraction>>>>,
}

/// Whether the bridge can go on after this. Any other failure may have left a mirror wrong, so it joins again.
fn is_harmless(error: &Error) -> bool {
    use Service::*;
    let Error::Earlier { service, exception } = error else { return false };
    match service {
        // The result of the registration tells of these.
        ReserveObjectInstanceName | RegisterObjectInstance => true,
        // These may cross a deletion or a change on the wire.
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
    pub async fn start<T>(&self, mut call: Call) -> Result<Pending<T>> {
        self.retry(async |core| core.call(&mut call, CallMode::Pipelined).await).await
    }

    #[inline]
    pub async fn tell(&self, call: Call) -> Result<()> {
        self.start::<()>(call).await.map(drop)
    }

    /// As [`Self::tell`], and keeps track of whether the RTI has taken it.
    pub async fn send_interaction(&self, call: Call) -> Result<()> {
        let sending = self.start(call).await?;
        let mut sent = self.sent.borrow_mut();
        sent.push_back(sending);
        if sent.len().is_multiple_of(STRIDE) {
            let confirmed = (0..sent.len()).step_by(STRIDE).rfind(|index| self.has_succeeded(&sent[*index]));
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

    pub async fn ask<T: Returned>(&self, call: Call) -> Result<T::Value> {
        Box::pin(self.retry(async |core| core.call_and_wait::<T>(call.clone()).await)).await
    }

    /// Makes calls in one round trip. They may be repeated, so they must change nothing.
    pub async fn ask_all<T: Returned>(&self, calls: Vec<Call>) -> Result<Vec<T::Value>> {
        self.retry(async |core| core.call_all_and_wait::<T>(calls.clone()).await).await?.into_iter().collect()
    }

    #[inline]
    pub async fn next_callback(&self, timeout: Duration) -> Result<Option<Callback>> {
        self.retry(async |core| core.next_callback(timeout).await).await
    }
}
