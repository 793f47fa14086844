//! Runs a series of JSON-RPC requests in one round trip, for a federate whose federation is on another RTI.
//!
//! All the calls are sent upstream in their order before any response is awaited. Their outcomes are then kept in the
//! [`Caller`], which hands them out as the requests are answered in the usual way.

use wshla_api::Service;

use super::caller::{Caller, Outcome, call_id, is_remote, read_call, remember, write_result};
use super::rpc::Rpc;

/// The longest series.
const MOST_CALLS: usize = 20_000;

impl Caller {
    /// Runs the leading requests that are new calls of a member. The next calls of
    /// [`Self::call`] must be for these requests.
    pub(super) async fn run_ahead(&mut self, requests: &mut (dyn Iterator<Item = &str> + Send)) {
        let Ok(session) = &self.session else { return };
        // The lock is held to the end, so a call that is sent again on another connection finds its response.
        let Some(mut proxy) = session.proxy.try_lock().ok().filter(|proxy| is_remote(proxy)) else { return };
        let (mut calls, mut started, mut last_sequence) = (Vec::new(), Vec::new(), None);
        while calls.len() < MOST_CALLS
            && let Some(request) = requests.next()
        {
            let Some((service, params, sequence)) = Rpc::as_call(request) else { break };
            let id = sequence.map(|sequence| call_id(sequence, service, params));
            let is_new = id.is_none_or(|id| sequence > last_sequence && session.engine.is_new(id));
            if !is_new || !service.needs_membership() || service == Service::ResignFederationExecution {
                break;
            }
            last_sequence = last_sequence.max(sequence);
            let refusal = match (read_call(session, &mut proxy, service, params).await, &mut proxy.membership) {
                (Ok(call), Some(membership)) => {
                    started.push(membership.start_named(call).await);
                    None
                }
                (outcome, _) => outcome.err(),
            };
            calls.push((service, id, refusal));
        }
        let membership = proxy.membership.as_ref().expect("no call has been a resign");
        let mut results = membership.finish_named(started).await.into_iter();
        for (service, id, refusal) in calls {
            let result = refusal.map_or_else(|| Ok(results.next().expect("the call was started")?), Err);
            let outcome: Outcome = result.map(|result| {
                let mut json = Vec::new();
                write_result(session, &proxy, service, result, &mut json);
                json.into()
            });
            id.inspect(|id| remember(session, *id, outcome.as_deref()));
            self.outcomes.push_back(outcome);
        }
    }
}
