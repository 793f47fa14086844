//! The server's way to one session, in whichever engine that is at present.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;
use wshla_api::{Reply, Result};
use wshla_engine::{Engine, Input, NamedCallback, Output, Request, Session, SessionId, SessionInput};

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

    /// Answers a call, if it came by the Federate Protocol.
    pub fn respond(&self, request: Option<Request>, result: &Result<Reply>) {
        request.inspect(|request| _ = self.handle(SessionInput::Respond(*request, result)));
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
        let placement = self.out_of_reach();
        let abort = move || _ = self.handle(SessionInput::Abort { reason: "its token was revoked" });
        match placement {
            Some(placement) => placement.spawn(async move { abort() }),
            None => abort(),
        }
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
