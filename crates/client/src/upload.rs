//! Sends the modules of a create or a join in few bytes, if the RTI has applied [`Extensions::fom_modules`].

use std::sync::Arc;

use wshla_api::*;
use wshla_fom::{gzip, module_reference};

use crate::Result;
use crate::pending::ResultSlot;
use crate::session::CallMode;
use crate::shared::Shared;
use crate::wait::Wait;

/// A smaller module is sent as it is. It is often the federate's own, and a reference to that would cost a round trip.
const LEAST_BYTES: usize = 8 << 10;

/// The same call, with each large file replaced. `None` if it has none.
fn with_files_replaced(call: &Call, replace: impl Fn(&str, &[u8]) -> FomModule) -> Option<Call> {
    let (mut call, mut has_any) = (call.clone(), false);
    let (modules, mim) = match &mut call {
        Call::CreateFederationExecution { modules, mim, .. } => (modules, mim.as_mut()),
        Call::JoinFederationExecution { modules, .. } => (modules, None),
        _ => return None,
    };
    for module in modules.iter_mut().chain(mim) {
        if let FomModule::File { name, content } = module
            && content.len() >= LEAST_BYTES
            && !content.starts_with(b"PK")
            && !gzip::is_compressed(content)
        {
            (*module, has_any) = (replace(name, content), true);
        }
    }
    has_any.then_some(call)
}

impl Shared {
    /// As [`Self::call`], for a create or a join. A join first refers to its large modules, since the federation
    /// usually has them. If it lacks one, they are sent compressed.
    pub async fn call_with_modules(
        &self,
        wait: &impl Wait,
        call: &mut Call,
        mode: CallMode,
    ) -> Result<Option<Arc<ResultSlot>>> {
        self.check_process()?;
        if !self.with(|session| session.takes_compressed_modules) {
            return self.call(wait, call, mode).await;
        }
        let refer = |name: &str, content: &[u8]| FomModule::Designator(module_reference::designator(name, content));
        // Only a caller that waits can try again without changing the order of its calls.
        if call.service() == Service::JoinFederationExecution
            && mode != CallMode::Pipelined
            && let Some(mut referring) = with_files_replaced(call, refer)
        {
            match self.call(wait, &mut referring, CallMode::Checked).await {
                Err(crate::Error::Refused(refusal)) if refusal.kind() == ExceptionKind::CouldNotOpenFom => {}
                outcome => return outcome,
            }
        }
        let compress =
            |name: &str, content: &[u8]| FomModule::File { name: name.into(), content: gzip::compress(content).into() };
        self.call(wait, with_files_replaced(call, compress).as_mut().unwrap_or(call), mode).await
    }
}
