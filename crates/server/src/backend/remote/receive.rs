//! What another RTI sends, on its way to whoever waits for it.

use std::collections::VecDeque;

use tokio::sync::mpsc;
use wshla_api::*;
use wshla_client::generic::Arrival;
use wshla_engine::SessionInput;

use super::upstream::{UpstreamSession, Waiter};
use crate::runtime::note_input;

impl UpstreamSession {
    /// Runs until the session is over, and gives the reason. Callbacks that need names go to `translator`.
    pub(super) async fn receive(&self, translator: Option<mpsc::UnboundedSender<(u32, Callback)>>) -> String {
        // A run of callbacks that need no names is delivered in one go, before whatever follows it.
        let (mut arrivals, mut run, mut numbers) = (VecDeque::new(), Vec::new(), Vec::new());
        loop {
            if let Err(reason) = self.client.receive(&mut arrivals).await {
                return reason;
            }
            note_input();
            while let Some(arrival) = arrivals.pop_front() {
                if !matches!(arrival, Arrival::Callback(_, Ok(_))) {
                    self.deliver_all(&mut run, &mut numbers);
                }
                match arrival {
                    Arrival::Response(ticket, result) => self.handle_response(ticket, result),
                    Arrival::Heartbeat(ticket) => self.answer_heartbeats(ticket),
                    Arrival::Callback(_, Err(fault)) => return fault.message().into(),
                    Arrival::Callback(number, Ok(callback)) => match (self.intercept(callback), &translator) {
                        (None, _) => {
                            self.deliver_all(&mut run, &mut numbers);
                            self.owe_acknowledgement(number);
                        }
                        (Some(callback), Some(translator)) => {
                            self.state.lock().given_to_translator += 1;
                            _ = translator.send((number, callback));
                        }
                        (Some(callback), None) => {
                            run.push(callback);
                            numbers.push(number);
                        }
                    },
                }
            }
            self.deliver_all(&mut run, &mut numbers);
            self.forward_acknowledgements();
            self.responded.notify_waiters();
            tokio::task::yield_now().await;
        }
    }

    /// Notes what a callback says of the membership. Gives it back, unless it is a report that the server has asked for.
    #[inline]
    fn intercept(&self, callback: Callback) -> Option<Callback> {
        match callback {
            Callback::FederateResigned { .. } => {
                let mut state = self.state.lock();
                (state.is_member, state.advance) = (false, None);
            }
            Callback::FederationRestored {} => self.state.lock().advance = None,
            Callback::ReportFederationExecutions { .. }
            | Callback::ReportFederationExecutionMembers { .. }
            | Callback::ReportFederationExecutionDoesNotExist { .. } => {
                _ = self.state.lock().report_waiter.take()?.send(callback);
                return None;
            }
            _ => {}
        }
        Some(callback)
    }

    #[inline]
    fn handle_response(&self, ticket: u64, result: Result<Reply>) {
        let mut state = self.state.lock();
        let index = match state.waiters.front() {
            Some((first, _)) if *first == ticket => Ok(0),
            _ => state.waiters.binary_search_by_key(&ticket, |(ticket, _)| *ticket),
        };
        let Some((_, waiter)) = index.ok().and_then(|index| state.waiters.remove(index)) else { return };
        state.is_member |= matches!(result, Ok(Reply::Joined(_)));
        state.advance.take_if(|(advance, _)| *advance == ticket && result.is_err());
        match (waiter, result) {
            (Waiter::Federate(request), result) => self.downstream.respond(Some(request), &result),
            (Waiter::Task(task, request), result) => {
                self.downstream.respond(request.filter(|_| result.is_ok()), &result);
                _ = task.send(result);
            }
            (Waiter::Closure(take), result) => take(result),
            (Waiter::Nobody(_), Ok(_)) => {}
            (Waiter::Nobody(service), Err(refusal)) => {
                let name = service.name();
                let failure =
                    exception!(RtiInternalError, "this call was not made, since an earlier {name} failed: {refusal}");
                state.failure.get_or_insert(failure);
            }
        }
    }

    fn answer_heartbeats(&self, up_to: u64) {
        let mut state = self.state.lock();
        while let Some((_, number)) = state.heartbeats.pop_front_if(|(ticket, _)| *ticket <= up_to) {
            _ = self.downstream.handle(SessionInput::AnswerHeartbeat(number));
        }
    }

    /// Refuses all that is unanswered, and all later calls.
    pub(super) fn end(&self, reason: &str) {
        let refusal = self.state.lock().end.get_or_insert(exception!(NotConnected, "{reason}")).clone();
        let tickets: Vec<_> = self.state.lock().waiters.iter().map(|(ticket, _)| *ticket).collect();
        tickets.into_iter().for_each(|ticket| self.handle_response(ticket, Err(refusal.clone())));
        self.answer_heartbeats(u64::MAX);
        self.state.lock().report_waiter = None;
        self.responded.notify_waiters();
    }
}
