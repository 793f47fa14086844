//! The calls that are on their way to another RTI, and the acknowledgements that it is owed.

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::HashSet;
use futures_util::future::join_all;
use parking_lot::Mutex;
use tokio::sync::{Notify, oneshot};
use wshla_api::*;
use wshla_client::generic::{PassthroughSession, Sent};
use wshla_engine::{NamedCallback, REPLACED, Request, Session, SessionInput};
use wshla_net::TIMEOUT;

use crate::backend::SessionHandle;
use crate::runtime::SHUTTING_DOWN;

/// A federate is no longer read while this much is unanswered. That is how the other RTI slows it.
const WINDOW_BYTES: usize = 8 << 20;

pub struct UpstreamSession {
    pub(super) client: PassthroughSession,
    /// The federate's own session with this server.
    pub(super) downstream: Arc<SessionHandle>,
    /// Its lock comes before those of `client` and `downstream`.
    pub(super) state: Mutex<State>,
    /// Signalled when responses have come.
    pub(super) responded: Notify,
    /// Has the session's task write. That task runs once the caller has made all the calls that it has ready.
    pub(super) unwritten: Notify,
    /// For an RTI that may lack services: those that have succeeded. A call of another is never answered in advance.
    proven: Option<Arc<Mutex<HashSet<Service>>>>,
}

#[derive(Default)]
pub(super) struct State {
    /// Each with the client's ticket.
    pub waiters: VecDeque<(u64, Waiter)>,
    /// The client's ticket and the federate's frame number.
    pub heartbeats: VecDeque<(u64, u32)>,
    /// For each callback, its number downstream and its number upstream.
    pub unacknowledged: VecDeque<(u64, u32)>,
    /// The error of a pipelined call whose success was already reported.
    pub failure: Option<Exception>,
    /// Takes the next report on federations, in place of the federate.
    pub report_waiter: Option<oneshot::Sender<Callback>>,
    /// For a federate that uses names: the ticket of its last advance, and the number of the grant downstream.
    pub advance: Option<(u64, Option<u64>)>,
    /// How many callbacks have been given to the translator.
    pub given_to_translator: u64,
    pub is_member: bool,
    /// The federate has ended its session, so the end of this one is no loss.
    pub is_terminating: bool,
    /// Set once the session is over.
    pub end: Option<Exception>,
}

/// Who gets the response to a call.
pub(super) enum Waiter {
    /// A federate on the Federate Protocol.
    Federate(Request),
    /// A task of the server. If the call succeeds, the request is answered too, ahead of later callbacks.
    Task(oneshot::Sender<Result<Reply>>, Option<Request>),
    /// It runs while the session's state is locked.
    Closure(Box<dyn FnOnce(Result<Reply>) + Send>),
    /// The call was pipelined, and its success has already been reported.
    Nobody(Service),
}

pub enum Response {
    Known(Reply),
    Awaited(oneshot::Receiver<Result<Reply>>),
}

impl Response {
    pub async fn wait(self) -> Result<Reply> {
        match self {
            Self::Known(reply) => Ok(reply),
            Self::Awaited(response) => wait_for(response).await,
        }
    }
}

impl UpstreamSession {
    pub(super) fn new(
        client: PassthroughSession,
        downstream: Arc<SessionHandle>,
        may_lack_services: bool,
    ) -> Arc<Self> {
        let (state, responded, unwritten) = Default::default();
        Arc::new(Self { client, downstream, state, responded, unwritten, proven: may_lack_services.then(Arc::default) })
    }

    /// Queues a call. `waiter` is told whether the call is known to be valid and to have no result.
    #[inline]
    fn send(&self, call: &Call, waiter: impl FnOnce(bool) -> Waiter) -> Result<()> {
        let mut state = self.state.lock();
        state.end.clone().map_or(Ok(()), Err)?;
        let Sent { ticket, is_verified } = self.client.send(call).map_err(|error| error.exception().clone())?;
        state.waiters.push_back((ticket, waiter(is_verified)));
        if call.service().is_advance() && self.downstream.uses_names {
            state.advance = Some((ticket, None));
        }
        Ok(())
    }

    /// Queues a call whose response goes straight to the federate.
    #[inline]
    pub fn forward(&self, call: &Call, request: Request) {
        if let Some(reply) = self.client.look_up(call) {
            self.downstream.respond(Some(request), &Ok(reply));
        } else if let Err(refusal) = self.send(call, |_| Waiter::Federate(request)) {
            self.downstream.respond(Some(request), &Err(refusal));
        }
    }

    /// Queues a heartbeat, unless the session is over. Tells which.
    pub fn forward_heartbeat(&self, number: u32) -> bool {
        let mut state = self.state.lock();
        state.end.is_none() && {
            state.heartbeats.push_back((self.client.heartbeat(), number));
            true
        }
    }

    /// Queues the acknowledgements of the callbacks that the federate has taken.
    pub fn forward_acknowledgements(&self) {
        let (taken, mut state) = (self.downstream.read(Session::last_taken), self.state.lock());
        let count = state.unacknowledged.partition_point(|(number, _)| *number <= taken);
        if count > 0 {
            self.client.acknowledge(state.unacknowledged.drain(..count).map(|(_, number)| number));
        }
    }

    pub fn write(&self) {
        self.client.write();
    }

    /// Writes, and has the RTI send the responses that it would otherwise delay.
    fn write_urgently(&self) {
        self.client.request_responses();
        self.client.write();
    }

    pub fn has_room(&self) -> bool {
        self.client.outstanding_bytes() < WINDOW_BYTES
    }

    pub fn is_member(&self) -> bool {
        let state = self.state.lock();
        state.is_member && state.end.is_none()
    }

    pub fn is_over(&self) -> bool {
        self.state.lock().end.is_some()
    }

    /// Queues a call at once. The future gives its result, once the call has been written.
    fn start(&self, call: &Call, request: Option<Request>) -> impl Future<Output = Result<Reply>> + use<> {
        let (sender, response) = oneshot::channel();
        let sent = match self.client.look_up(call).filter(|_| request.is_none()) {
            Some(reply) => Ok(_ = sender.send(Ok(reply))),
            None => self.send(call, |_| Waiter::Task(sender, request)),
        };
        async { sent.map(|()| wait_for(response))?.await }
    }

    pub async fn call(&self, call: &Call) -> Result<Reply> {
        self.call_and_respond(call, None).await
    }

    /// If the call succeeds, the request is answered before any later callback is queued.
    pub async fn call_and_respond(&self, call: &Call, request: Option<Request>) -> Result<Reply> {
        let response = self.start(call, request);
        self.write_urgently();
        response.await
    }

    /// Makes calls, all in one round trip.
    pub(super) async fn call_all(&self, calls: impl Iterator<Item = Call>) -> Vec<Result<Reply>> {
        let responses = join_all(calls.map(|call| self.start(&call, None)));
        self.write_urgently();
        responses.await
    }

    /// Queues the call of a federate that uses names. One that is known to be valid and has no result counts as
    /// answered. For any other, `on_success` runs before the callbacks that follow its response are handled.
    pub async fn start_pipelined(
        &self,
        call: &Call,
        on_success: impl FnOnce(&Reply) + Send + 'static,
    ) -> Result<Response> {
        self.wait_for_responses(|| self.has_room() || self.is_over()).await;
        self.report_failure()?;
        if call.service().is_advance() {
            self.check_grant_fetched()?;
        }
        if let Some(reply) = self.client.look_up(call) {
            return Ok(Response::Known(reply));
        }
        let mut response = Response::Known(if call.service().is_send() { Retraction(None).into() } else { ().into() });
        let service = call.service();
        let unproven = self.proven.as_ref().filter(|proven| !proven.lock().contains(&service)).cloned();
        self.send(call, |is_verified| match is_verified && unproven.is_none() {
            true => Waiter::Nobody(service),
            false => {
                let (sender, receiver) = oneshot::channel();
                response = Response::Awaited(receiver);
                Waiter::Closure(Box::new(move |result| {
                    unproven.filter(|_| result.is_ok()).inspect(|proven| _ = proven.lock().insert(service));
                    _ = sender.send(result.inspect(on_success));
                }))
            }
        })?;
        Ok(response)
    }

    /// Writes the calls with these responses: at once if any is awaited, and else when the caller has no more.
    pub fn write_if_awaited<'a>(&self, responses: impl IntoIterator<Item = &'a Response>) {
        match responses.into_iter().any(|response| matches!(response, Response::Awaited(_))) {
            true => self.write_urgently(),
            false => self.unwritten.notify_one(),
        }
    }

    /// The other RTI accepts a new advance once it has sent the grant. Only this server knows that the federate has not
    /// fetched that grant.
    fn check_grant_fetched(&self) -> Result<()> {
        let is_fetched = |number| self.downstream.read(|session| session.check_fetched(number).is_ok());
        match self.state.lock().advance {
            Some((_, grant)) if !grant.is_some_and(is_fetched) => {
                Err(exception!(InTimeAdvancingState, "take the grant of the last advance first"))
            }
            _ => Ok(()),
        }
    }

    async fn wait_for_responses(&self, is_enough: impl Fn() -> bool) {
        while let responded = self.responded.notified()
            && !is_enough()
        {
            self.write_urgently();
            responded.await;
        }
    }

    /// Waits for the responses to pipelined calls, and reports a failure among them.
    pub async fn wait_for_pipelined(&self) -> Result<()> {
        let is_pipelined = |(_, waiter): &(u64, Waiter)| matches!(waiter, Waiter::Nobody(_));
        self.wait_for_responses(|| !self.state.lock().waiters.iter().any(is_pipelined)).await;
        self.report_failure()
    }

    /// Waits until every call has been answered. The RTI may answer a call ahead of earlier ones that back-pressure delays.
    pub async fn wait_for_all(&self) {
        self.wait_for_responses(|| self.state.lock().waiters.is_empty()).await;
    }

    fn report_failure(&self) -> Result<()> {
        self.state.lock().failure.take().map_or(Ok(()), Err)
    }

    /// Ends the session once all calls have been answered.
    pub async fn terminate(&self) {
        self.state.lock().is_terminating = true;
        self.client.close().await;
        while let responded = self.responded.notified()
            && !self.is_over()
        {
            responded.await;
        }
    }

    /// Ends the session of a federate whose process seems to have died, and waits until the RTI has resigned it. Tells
    /// whether it was such a federate.
    pub async fn end_if_abandoned(&self) -> bool {
        let is_abandoned = self.downstream.read(Session::closed_link).is_some_and(|link| link.closure.is_by_peer);
        if is_abandoned {
            self.downstream.close(REPLACED);
            self.client.close().await;
        }
        is_abandoned
    }

    /// Makes one of the calls that list federations or members, and gives the callback that answers it.
    pub async fn report(&self, call: &Call) -> Result<Callback> {
        let (sender, report) = oneshot::channel();
        self.state.lock().report_waiter = Some(sender);
        self.call(call).await?;
        let silent = || exception!(RtiInternalError, "the upstream RTI has not answered {}", call.service().name());
        tokio::time::timeout(TIMEOUT, report).await.ok().and_then(Result::ok).ok_or_else(silent)
    }

    pub(super) fn deliver_named(&self, named: &Arc<NamedCallback>) {
        let mut state = self.state.lock();
        _ = self.downstream.handle(SessionInput::NamedCallback(Arc::clone(named)));
        if let Callback::TimeAdvanceGrant { .. } | Callback::FlushQueueGrant { .. } = named.callback {
            state.advance.iter_mut().for_each(|(_, grant)| *grant = Some(self.downstream.read(Session::last_queued)));
        }
    }

    /// Queues callbacks for a federate on the Federate Protocol, and empties both lists. `numbers` are the other RTI's.
    pub(super) fn deliver_all(&self, callbacks: &mut Vec<Callback>, numbers: &mut Vec<u32>) {
        if !callbacks.is_empty() {
            // The federate may acknowledge them at once, on another thread, which must then find their numbers.
            let mut state = self.state.lock();
            _ = self.downstream.handle(SessionInput::Callbacks(callbacks[..].into()));
            let first = (self.downstream.read(Session::last_queued) + 1).saturating_sub(callbacks.len() as u64);
            state.unacknowledged.extend((first..).zip(numbers.drain(..)));
            callbacks.clear();
        }
    }

    /// Has a callback acknowledged once the federate has taken all that is queued for it now. Gives the number of the
    /// last of that.
    #[inline]
    pub(super) fn owe_acknowledgement(&self, number: u32) -> u64 {
        let queued = self.downstream.read(Session::last_queued);
        self.state.lock().unacknowledged.push_back((queued, number));
        queued
    }
}

async fn wait_for(response: oneshot::Receiver<Result<Reply>>) -> Result<Reply> {
    response.await.unwrap_or_else(|_| Err(exception!(NotConnected, "{SHUTTING_DOWN}")))
}
