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
pub struct Link {
    core: Core<Yielding>,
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

impl Link {
    pub async fn open(url: &str, options: &Options) -> Result<Self> {
        let link = Self { core: Core::open(Yielding, url, options).await?, sent: Rc::default() };
        link.core.call_any(Call::Connect { configuration: None, credentials: None }).await?;
        Ok(link)
    }

    /// Makes a call whose result has type `T`. It waits only while the RTI is slowing this federate.
    #[inline]
    pub async fn start<T>(&self, mut call: Call) -> Result<Pending<T>> {
        loop {
            match self.core.call(&mut call, CallMode::Pipelined).await {
                Err(error) if is_harmless(&error) => {}
                outcome => return outcome,
            }
        }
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

    pub async fn wait<T: Returned>(&self, pending: Pending<T>) -> Result<T::Value> {
        self.core.wait(pending).await
    }

    pub async fn ask<T: Returned>(&self, call: Call) -> Result<T::Value> {
        self.wait(self.start::<T>(call).await?).await
    }

    /// Makes many calls in one round trip.
    pub async fn ask_all<T: Returned>(&self, calls: impl Iterator<Item = Call>) -> Result<Vec<T::Value>> {
        let (mut pending, mut answers) = (Vec::new(), Vec::new());
        for call in calls {
            pending.push(self.start::<T>(call).await?);
        }
        for one in pending {
            answers.push(self.wait(one).await?);
        }
        Ok(answers)
    }

    pub async fn flush(&self) -> Result<()> {
        loop {
            match self.core.flush().await {
                Err(error) if is_harmless(&error) => {}
                outcome => return outcome,
            }
        }
    }

    #[inline]
    pub async fn next_callback(&self, timeout: Duration) -> Result<Option<Callback>> {
        loop {
            match self.core.next_callback(timeout).await {
                Err(error) if is_harmless(&error) => {}
                outcome => return outcome,
            }
        }
    }

    /// Resigns, which deletes the mirrors, and ends the session.
    pub async fn leave(&self) {
        let action = ResignAction::CancelThenDeleteThenDivest;
        while let Err(Error::Earlier { .. }) = self.core.call_any(Call::ResignFederationExecution { action }).await {}
        self.core.close().await;
    }
}
