//! The calls that are on their way to another RTI, and the acknowledgements that it is owed.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{Notify, oneshot};
use wshla_api::*;
use wshla_client::generic::{PassthroughSession, Sent};
use wshla_fedpro::message::CallForm;
use wshla_net::TIMEOUT;

use crate::proxy::{Letter, Mailbox, Reader};

/// A federate is no longer read while this much is unanswered. That is how the other RTI slows it.
const WINDOW_BYTES: usize = 8 << 20;

pub struct Link {
    pub(super) conduit: PassthroughSession,
    pub(super) mailbox: Arc<Mailbox>,
    /// Its lock comes before those of the conduit and the mailbox.
    pub(super) state: Mutex<State>,
    /// Responses have come.
    pub(super) room: Notify,
    /// Has the link's task write, which is once the caller has run all the calls that it has.
    pub(super) unwritten: Notify,
}

#[derive(Default)]
pub(super) struct State {
    /// By the conduit's tickets, as are the heartbeats.
    pub waiters: VecDeque<(u64, Waiter)>,
    pub heartbeats: VecDeque<(u64, u32)>,
    /// The mailbox's number for each callback, and the RTI's.
    pub unacknowledged: VecDeque<(u64, u32)>,
    /// That of a call which has been reported as done.
    pub failure: Option<Exception>,
    /// Takes the next report on federations, in place of the mailbox.
    pub reader_of_report: Option<oneshot::Sender<Callback>>,
    /// The ticket of the last advance of a federate that reads names, and the mailbox's number for its grant.
    pub advance: Option<(u64, Option<u64>)>,
    /// How many callbacks have been given to the interpreter.
    pub handed_on: u64,
    pub is_member: bool,
    /// The federate has ended its session, so the end of this one is no loss.
    pub is_leaving: bool,
    pub end: Option<Exception>,
}

pub(super) enum Waiter {
    Frame(Ticket),
    Task(oneshot::Sender<Answered>),
    Nobody(Service),
}

/// Later callbacks wait until the second part is dropped, so that a response can go ahead of them.
pub(super) type Answered = (Result<Reply>, Option<oneshot::Sender<()>>);

/// What the response to a call of the Federate Protocol needs to know of it.
#[derive(Clone, Copy)]
pub struct Ticket {
    pub number: u32,
    pub form: CallForm,
    pub edition: Edition,
}

impl Link {
    pub(super) fn new(conduit: PassthroughSession, mailbox: Arc<Mailbox>) -> Arc<Self> {
        Arc::new(Self { conduit, mailbox, state: Mutex::default(), room: Notify::new(), unwritten: Notify::new() })
    }

    #[inline]
    fn send(&self, call: &Call, waiter: impl FnOnce(bool) -> Waiter) -> Result<()> {
        let mut state = self.state.lock();
        state.end.clone().map_or(Ok(()), Err)?;
        let Sent { ticket, is_sure } = self.conduit.send(call).map_err(|error| error.exception().clone())?;
        state.waiters.push_back((ticket, waiter(is_sure)));
        if call.service().is_advance() && self.mailbox.reader == Reader::Letters {
            state.advance = Some((ticket, None));
        }
        Ok(())
    }

    /// Queues a call whose response goes straight to the mailbox, unless it is refused here.
    #[inline]
    pub fn pass_on(&self, call: &Call, ticket: Ticket) -> Result<()> {
        self.send(call, |_| Waiter::Frame(ticket))
    }

    /// Queues a heartbeat, which is answered behind all that the RTI has to say.
    pub fn pass_heartbeat_on(&self, number: u32) {
        let mut state = self.state.lock();
        state.heartbeats.push_back((self.conduit.heartbeat(), number));
    }

    pub fn write(&self) {
        self.conduit.write();
    }

    pub fn has_room(&self) -> bool {
        self.conduit.owed_bytes() < WINDOW_BYTES
    }

    pub fn is_member(&self) -> bool {
        let state = self.state.lock();
        state.is_member && state.end.is_none()
    }

    pub fn is_over(&self) -> bool {
        self.state.lock().end.is_some()
    }

    async fn answer(&self, answered: oneshot::Receiver<Answered>) -> Answered {
        answered.await.unwrap_or_else(|_| (Err(exception!(NotConnected, "the server is shutting down")), None))
    }

    /// Makes calls, all in one round trip.
    pub(super) async fn ask_all(&self, calls: impl Iterator<Item = Call>) -> Vec<Result<Reply>> {
        let asked: Vec<_> = calls.map(|call| self.start(&call)).collect();
        self.hurry();
        let mut replies = Vec::new();
        for answered in asked {
            replies.push(self.answer(answered).await.0);
        }
        replies
    }

    fn start(&self, call: &Call) -> oneshot::Receiver<Answered> {
        let (sender, answered) = oneshot::channel();
        let mut sender = Some(sender);
        if let Err(refusal) = self.send(call, |_| Waiter::Task(sender.take().expect("it is taken once"))) {
            sender.into_iter().for_each(|sender| _ = sender.send((Err(refusal.clone()), None)));
        }
        answered
    }

    fn hurry(&self) {
        self.conduit.prompt();
        self.conduit.write();
    }

    pub async fn ask(&self, call: &Call) -> Result<Reply> {
        self.ask_with(call, |result| result).await
    }

    /// `respond` gets the result before any later callback is queued.
    pub async fn ask_with<T>(&self, call: &Call, respond: impl FnOnce(Result<Reply>) -> T) -> T {
        let answered = self.start(call);
        self.hurry();
        let (result, _hold) = self.answer(answered).await;
        respond(result)
    }

    /// Makes a federate's call. One that is known to be valid and has no result does not wait for its response.
    pub async fn call(&self, call: &Call) -> Result<Reply> {
        while let room = self.room.notified()
            && !self.has_room()
            && !self.is_over()
        {
            self.hurry();
            room.await;
        }
        self.report_failure()?;
        if call.service().is_advance() {
            self.check_grant_fetched()?;
        }
        let mut answered = None;
        self.send(call, |is_sure| match is_sure {
            true => Waiter::Nobody(call.service()),
            false => {
                let (sender, receiver) = oneshot::channel();
                answered = Some(receiver);
                Waiter::Task(sender)
            }
        })?;
        let Some(answered) = answered else {
            self.unwritten.notify_one();
            return Ok(if call.service().is_send() { Retraction(None).into() } else { ().into() });
        };
        self.hurry();
        self.answer(answered).await.0
    }

    /// The RTI takes a grant that it has sent as one that may have been seen.
    fn check_grant_fetched(&self) -> Result<()> {
        match self.state.lock().advance {
            Some((_, grant)) if grant.is_none_or(|number| self.mailbox.check_fetched(number).is_err()) => {
                Err(exception!(InTimeAdvancingState, "take the grant of the last advance first"))
            }
            _ => Ok(()),
        }
    }

    /// Ends the session once all calls have been answered.
    pub async fn leave(&self) {
        self.state.lock().is_leaving = true;
        self.conduit.close().await;
        while let room = self.room.notified()
            && !self.is_over()
        {
            room.await;
        }
    }

    fn report_failure(&self) -> Result<()> {
        self.state.lock().failure.take().map_or(Ok(()), Err)
    }

    /// Waits for the responses to calls that did not, and reports a failure among them.
    pub async fn settle(&self) -> Result<()> {
        let is_owed = || self.state.lock().waiters.iter().any(|(_, waiter)| matches!(waiter, Waiter::Nobody(_)));
        while let room = self.room.notified()
            && is_owed()
        {
            self.hurry();
            room.await;
        }
        self.report_failure()
    }

    /// Makes one of the calls that list federations or members, and gives the callback that answers it.
    pub async fn report(&self, call: &Call) -> Result<Callback> {
        let (sender, report) = oneshot::channel();
        self.state.lock().reader_of_report = Some(sender);
        self.ask(call).await?;
        let silent = || exception!(RtiInternalError, "the upstream RTI has not answered {}", call.service().name());
        tokio::time::timeout(TIMEOUT, report).await.ok().and_then(Result::ok).ok_or_else(silent)
    }

    /// Queues the acknowledgements of what the federate has passed.
    pub fn catch_up(&self) {
        let (passed, mut state) = (self.mailbox.last_passed(), self.state.lock());
        let count = state.unacknowledged.partition_point(|(number, _)| *number <= passed);
        if count > 0 {
            self.conduit.acknowledge(state.unacknowledged.drain(..count).map(|(_, number)| number));
        }
    }

    pub(super) fn post(&self, letter: &Arc<Letter>) {
        let mut state = self.state.lock();
        self.mailbox.post_letter(letter, None, false);
        if let Callback::TimeAdvanceGrant { .. } | Callback::FlushQueueGrant { .. } = letter.callback {
            state.advance.iter_mut().for_each(|(_, grant)| *grant = Some(self.mailbox.count_after(0)));
        }
    }

    /// A callback is acknowledged once the federate has passed all that is in its mailbox now. Gives that number.
    #[inline]
    pub(super) fn owe_acknowledgement(&self, number: u32) -> u64 {
        let posted = self.mailbox.count_after(0);
        self.state.lock().unacknowledged.push_back((posted, number));
        posted
    }
}
