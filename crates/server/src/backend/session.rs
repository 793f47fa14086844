//! The server's way to one session, in whichever engine that is at present.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bytes::Bytes;
use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::Notify;
use wshla_api::{Reply, Result};
use wshla_engine::{Answer, CallId, Engine, Input, NamedCallback, Output, Request, Session, SessionId, SessionInput};
use wshla_fedpro::link_report::LinkClosure;

use super::local::Execution;
use crate::auth::Revocable;
use crate::runtime::{Placement, stop_following};

/// All the tasks that serve one federate share this. Dropping it ends the session.
pub struct SessionHandle {
    /// Its lock comes before that of an [`Execution`].
    engine: Mutex<(Owner, SessionId)>,
    /// That of the engine's federation. It has a lock of its own, since `engine` is held through long inputs.
    placement: Mutex<Option<Arc<Placement>>>,
    /// Set once the session is known to be closed, for those who cannot ask the engine.
    was_closed: AtomicBool,
    changed: Arc<Notify>,
    pub uses_names: bool,
}

enum Owner {
    /// An engine with no federation, for this session alone.
    Standalone(Box<Engine>),
    /// The federation that it last joined, or tried to. It stays there after it has resigned.
    Execution(Arc<Execution>),
}

impl Owner {
    fn standalone(session: Box<Session>) -> (Self, SessionId) {
        let mut engine = Box::<Engine>::default();
        let Ok(Output::Attached(id)) = engine.handle(Duration::ZERO, Input::Attach(session)) else { unreachable!() };
        (Self::Standalone(engine), id)
    }

    fn detach(&mut self, id: SessionId) -> Option<Box<Session>> {
        let output = match self {
            Self::Standalone(engine) => engine.handle(Duration::ZERO, Input::Detach(id)),
            Self::Execution(execution) => execution.detach(id),
        };
        if let Ok(Output::Detached(session)) = output { Some(session) } else { None }
    }
}

impl SessionHandle {
    pub fn new(session: Box<Session>) -> Arc<Self> {
        let uses_names = session.uses_names();
        let (placement, was_closed, changed) = Default::default();
        Arc::new(Self { engine: Mutex::new(Owner::standalone(session)), placement, was_closed, changed, uses_names })
    }

    /// For a session that a recovered engine has.
    pub(super) fn recovered(execution: &Arc<Execution>, id: SessionId) -> Arc<Self> {
        let (uses_names, changed) = (execution.read(|engine| engine.session(id).uses_names()), Arc::default());
        execution.set_signal(id, &changed);
        let (engine, placement) =
            ((Owner::Execution(Arc::clone(execution)), id), Some(Arc::clone(&execution.placement)));
        Arc::new(Self {
            engine: engine.into(),
            placement: placement.into(),
            was_closed: false.into(),
            changed,
            uses_names,
        })
    }

    /// Must come before a task first reads or changes a session that another task has joined to a federation. See
    /// [`Placement::enter`].
    pub async fn enter(&self) {
        let placement = self.placement.lock().clone();
        if let Some(placement) = placement {
            placement.enter().await;
        }
    }

    fn out_of_reach(&self) -> Option<Arc<Placement>> {
        self.placement.lock().as_ref().filter(|placement| placement.is_out_of_reach()).cloned()
    }

    /// Does some work now if the caller may take the lock of the session's federation, or else soon on its shard.
    pub fn run_soon(self: Arc<Self>, work: impl FnOnce(&Self) + Send + 'static) {
        match self.out_of_reach() {
            Some(placement) => placement.spawn(async move { work(&self) }),
            None => work(&self),
        }
    }

    pub(super) fn is_in(&self, execution: &Execution) -> bool {
        self.placement.lock().as_ref().is_some_and(|placement| Arc::ptr_eq(placement, &execution.placement))
    }

    /// Whether its federation has been recovered, and no member has resumed yet.
    pub fn awaits_resume(&self) -> bool {
        self.read_engine(|engine, _| engine.awaits_resume())
    }

    /// Moves the session of a federate that is not joined to a federation's engine, or else to one of its own.
    pub(super) fn move_to(&self, execution: Option<&Arc<Execution>>) {
        let (owner, id) = &mut *self.engine.lock();
        let session = owner.detach(*id).expect("a session that is no member can always be detached");
        (*owner, *id) = match execution {
            Some(execution) => (Owner::Execution(Arc::clone(execution)), execution.attach(session, &self.changed)),
            None => Owner::standalone(session),
        };
        *self.placement.lock() = execution.map(|execution| Arc::clone(&execution.placement));
        self.changed.notify_waiters();
    }

    /// This also moves the calling task to the federation's shard, the next time that it waits.
    #[inline]
    pub fn handle(&self, input: SessionInput<'_>) -> Result<Output> {
        match &mut *self.engine.lock() {
            (Owner::Execution(execution), id) => {
                execution.placement.follow();
                execution.handle(Input::Session(*id, input))
            }
            (Owner::Standalone(engine), id) => {
                stop_following();
                let output = engine.handle(Duration::ZERO, Input::Session(*id, input));
                while engine.next_event().is_some() {
                    self.changed.notify_waiters();
                }
                output
            }
        }
    }

    #[inline]
    pub(super) fn read_engine<T>(&self, look: impl FnOnce(&Engine, &Session) -> T) -> T {
        match &*self.engine.lock() {
            (Owner::Execution(execution), id) => execution.read(|engine| look(engine, engine.session(*id))),
            (Owner::Standalone(engine), id) => look(engine, engine.session(*id)),
        }
    }

    #[inline]
    pub fn read<T>(&self, look: impl FnOnce(&Session) -> T) -> T {
        self.read_engine(|_, session| look(session))
    }

    pub async fn wait_until(&self, is_ready: impl Fn(&Session) -> bool) {
        loop {
            let changed = self.changed.notified();
            // Several tasks serve such a session, and another may have joined it to a federation meanwhile.
            if self.uses_names {
                self.enter().await;
            }
            if self.read(&is_ready) {
                return;
            }
            changed.await;
        }
    }

    /// Waits until a callback follows the one with this number, or none ever will.
    pub async fn wait_for_callback(&self, after: u64) {
        self.wait_until(|session| session.last_queued() > after || session.is_closed()).await;
    }

    /// Waits for back-pressure to end.
    pub async fn wait_for_receivers(&self) {
        self.wait_until(|session| !session.is_blocked()).await;
    }

    pub fn is_closed(&self) -> bool {
        let is_closed = self.read(Session::is_closed);
        self.was_closed.fetch_or(is_closed, Ordering::Relaxed);
        is_closed
    }

    /// As [`Self::is_closed`], for a task that has not [entered](Self::enter). It may learn of the closure late.
    pub fn is_known_closed(&self) -> bool {
        self.was_closed.load(Ordering::Relaxed) || self.out_of_reach().is_none() && self.is_closed()
    }

    pub fn close(&self, reason: &str) {
        self.was_closed.store(true, Ordering::Relaxed);
        _ = self.handle(SessionInput::Close { reason });
    }

    /// Keeps a value in the session, and so in its federation's journal. A later release must be able to read it.
    pub fn keep(&self, key: &str, value: &impl Serialize) {
        let text = serde_json::to_string(value).expect("it has no map with other keys than text");
        _ = self.handle(SessionInput::Note { key, text: Some(&text) });
    }

    pub fn kept<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        self.read(|session| serde_json::from_str(session.note(key)?).ok())
    }

    /// Starts the time in which the federate of a recovered session must resume. Its process may well be alive.
    pub fn await_resume(&self, resume_window: Duration) {
        _ = self.handle(SessionInput::Link(Some(LinkClosure { resume_window, is_by_peer: false })));
    }

    /// `None` if the numbered call is new.
    pub fn answer(&self, id: CallId) -> Result<Option<Answer>> {
        self.read(|session| session.answer(id).map(|answer| answer.cloned()))
    }

    /// Whether a call with this number can be run: it has no answer, and is not refused.
    pub fn is_new(&self, id: CallId) -> bool {
        self.read(|session| matches!(session.answer(id), Ok(None)))
    }

    /// Keeps the response to a numbered call, unless the engine has kept its result. See [`SessionInput::Remember`].
    pub fn remember(&self, id: CallId, last_callback: Option<u64>, response: impl FnOnce() -> (u16, Bytes)) {
        if self.is_new(id) {
            let (status, body) = response();
            _ = self.handle(SessionInput::Remember { id, status, body, last_callback });
        }
    }

    /// Answers a call, if it came by the Federate Protocol.
    pub fn respond(&self, request: Option<Request>, result: &Result<Reply>) {
        request.inspect(|request| _ = self.handle(SessionInput::Respond(*request, Cow::Borrowed(result))));
    }

    pub fn fetch(&self, after: u64, most: usize) -> Result<Vec<Arc<NamedCallback>>> {
        let Output::Callbacks(callbacks) = self.handle(SessionInput::Fetch { after, most })? else { unreachable!() };
        Ok(callbacks)
    }

    pub fn acknowledge(&self, number: u64) -> Result<()> {
        self.handle(SessionInput::Acknowledge(number)).map(drop)
    }
}

impl Revocable for SessionHandle {
    fn revoke(self: Arc<Self>) {
        self.was_closed.store(true, Ordering::Relaxed);
        self.run_soon(|this| _ = this.handle(SessionInput::Abort { reason: "its token was revoked" }));
    }
}

impl Drop for SessionHandle {
    fn drop(&mut self) {
        if let (Owner::Execution(execution), id) = self.engine.get_mut() {
            let id = *id;
            execution.run_soon(move |execution| _ = execution.detach(id));
        }
    }
}
