//! One federation execution: its engine, with a lock, a clock, a journal and storage around it.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use bytes::Bytes;
use foldhash::HashMap;
use parking_lot::Mutex;
use tokio::sync::{Notify, watch};
use tokio::task::spawn_blocking;
use wshla_api::*;
use wshla_engine::{Engine, Event, Input, Output, Session, SessionId};
use wshla_fom::Fom;
use wshla_journal::{Journal, Suspension};
use wshla_rti::Federation;

use crate::auth::Principal;
use crate::cluster::{Claim, LAPSED};
use crate::registry::{About, Listing};
use crate::runtime::{Placement, Shard};
use crate::storage::DataDir;

const PANICKED: &str = "a fault in the RTI has ended the federation";
const OUTDATED: &str = "the server's disk has failed, and the federation's outdated journal cannot be deleted";
/// The keys of the engine's notes.
const CREATOR: &str = "creator";
const ABOUT: &str = "about";
/// A federation is isolated before it restores a save of this size, which may hold a few thousand objects.
const LARGE_SAVE_BYTES: usize = 32 << 10;

pub struct Execution {
    pub name: String,
    /// The id of the token that created it.
    pub creator: String,
    pub placement: Arc<Placement>,
    /// In a cluster, this node's hold on the federation's name. The saves are then in the cluster too.
    pub claim: Option<Claim>,
    data_dir: Arc<DataDir>,
    state: Mutex<State>,
    /// Set once it is isolated, since other shards may then no longer wait for `state`.
    summary: Mutex<Option<Result<Summary>>>,
    /// When it began to run in this server, and what the engine's clock read then.
    started: (Instant, Duration),
    is_over: AtomicBool,
    awaits_resume: AtomicBool,
    timer_changed: Notify,
    pub(super) tap_changed: Notify,
    about: Mutex<Option<About>>,
    /// The server's count of changes to its listings, and what that count was at this federation's last change.
    changes: watch::Sender<u64>,
    revision: AtomicU64,
}

struct State {
    engine: Engine,
    /// `None` if the server keeps none, and once the federation has ended.
    journal: Option<Journal>,
    /// Wakes the tasks of each session.
    signals: HashMap<SessionId, Arc<Notify>>,
    /// When the timer's task will next wake.
    timer: Option<Duration>,
    /// How often the federation had been restored when the summary was made.
    restores: u32,
}

/// What is told about a federation to those who have not joined it.
#[derive(Clone)]
pub struct Summary {
    pub members: Arc<[MemberInfo]>,
    pub fom: Arc<Fom>,
    time_type: TimeType,
}

impl Summary {
    fn of(engine: &Engine) -> Result<Self> {
        let rti = engine.federation()?;
        Ok(Self { members: rti.members().into(), fom: Arc::clone(rti.fom()), time_type: rti.time_type() })
    }
}

impl Execution {
    pub(super) fn new_engine(federation: Federation, creator: &Principal) -> Engine {
        let mut engine = Engine::new(federation);
        _ = engine.handle(Duration::ZERO, Input::Note { key: CREATOR, text: &creator.id });
        engine
    }

    pub(super) fn start(
        engine: Engine,
        journal: Option<Journal>,
        shard: Shard,
        claim: Option<Claim>,
        data_dir: Arc<DataDir>,
        changes: watch::Sender<u64>,
    ) -> Arc<Self> {
        let execution = Arc::new(Self {
            name: engine.federation().expect("it has not ended").name().into(),
            creator: engine.note(CREATOR).unwrap_or_default().into(),
            about: engine.note(ABOUT).and_then(|text| serde_json::from_str(text).ok()).into(),
            started: (Instant::now(), engine.now()),
            state: Mutex::new(State { engine, journal, signals: HashMap::default(), timer: None, restores: 0 }),
            summary: Mutex::default(),
            is_over: AtomicBool::new(false),
            awaits_resume: AtomicBool::new(false),
            timer_changed: Notify::new(),
            tap_changed: Notify::new(),
            revision: AtomicU64::new(0),
            placement: Placement::new(shard),
            claim,
            data_dir,
            changes,
        });
        execution.note_change();
        execution.placement.spawn(Arc::clone(&execution).run_timer());
        execution
    }

    /// The time on the engine's clock, which stands still while no server runs the federation.
    pub fn now(&self) -> Duration {
        self.started.1 + self.time_here()
    }

    /// How long it has run in this server.
    pub(super) fn time_here(&self) -> Duration {
        self.started.0.elapsed()
    }

    /// Must come before a task first reads or changes the federation. See [`Placement::enter`].
    pub async fn enter(&self) {
        self.placement.enter().await;
    }

    /// Does some work now if the caller may take the federation's lock, or else soon on the federation's shard.
    pub fn run_soon(self: &Arc<Self>, work: impl FnOnce(&Arc<Self>) + Send + 'static) {
        if self.placement.is_out_of_reach() {
            let this = Arc::clone(self);
            self.placement.spawn(async move { work(&this) });
        } else {
            work(self);
        }
    }

    #[inline]
    pub fn read<T>(&self, look: impl FnOnce(&Engine) -> T) -> T {
        look(&self.state.lock().engine)
    }

    pub fn read_federation<T>(&self, look: impl FnOnce(&Federation) -> Result<T>) -> Result<T> {
        self.read(|engine| look(engine.federation()?))
    }

    /// Gives the engine an input, and acts on its events. A panic ends this federation and no other.
    #[inline]
    pub fn handle(self: &Arc<Self>, input: Input<'_>) -> Result<Output> {
        let (state, now) = (&mut *self.state.lock(), self.now());
        if self.has_lapsed() {
            _ = state.engine.handle(now, Input::End { reason: LAPSED });
        }
        if let Some(journal) = &mut state.journal {
            journal.append(now, &input);
            if journal.is_outdated() {
                _ = state.engine.handle(now, Input::End { reason: OUTDATED });
            }
        }
        let output = catch_unwind(AssertUnwindSafe(|| state.engine.handle(now, input))).unwrap_or_else(|_| {
            tracing::error!(federation = self.name, "ended by a fault in the RTI");
            _ = state.engine.handle(now, Input::End { reason: PANICKED });
            Err(exception!(NotConnected, "{PANICKED}"))
        });
        if self.placement.is_isolated() {
            let restores = state.engine.federation().map_or(state.restores, |rti| rti.federate_names().restores);
            if std::mem::replace(&mut state.restores, restores) != restores {
                self.summarize(&state.engine);
            }
        } else if state.engine.is_large() {
            self.isolate(&state.engine);
        }
        self.awaits_resume.store(state.engine.awaits_resume(), Ordering::Relaxed);
        // It goes before the end is made known, so that a new federation of this name never finds it.
        state.journal.take_if(|_| state.engine.has_ended()).into_iter().for_each(Journal::end);
        while let Some(event) = state.engine.next_event() {
            match event {
                Event::SessionChanged(id) => state.signals.get(&id).into_iter().for_each(|one| one.notify_waiters()),
                other => self.handle_event(other, &state.engine),
            }
        }
        if let Some(journal) = &mut state.journal {
            journal.keep_short(&state.engine);
        }
        if let Some(next) = state.engine.next_timer()
            && state.timer.is_none_or(|timer| next < timer)
        {
            state.timer = Some(next);
            self.timer_changed.notify_one();
        }
        output
    }

    /// Gives the federation a shard of its own.
    #[cold]
    fn isolate(&self, engine: &Engine) {
        self.summarize(engine);
        match self.placement.isolate() {
            Ok(()) => tracing::debug!(federation = self.name, "large, so it has a thread of its own"),
            Err(cause) => tracing::warn!(federation = self.name, "large, but without a thread of its own: {cause}"),
        }
    }

    #[cold]
    fn summarize(&self, engine: &Engine) {
        let summary = Summary::of(engine);
        *self.summary.lock() = Some(summary);
    }

    #[inline(never)]
    fn handle_event(self: &Arc<Self>, event: Event, engine: &Engine) {
        let federation = &self.name;
        if let Event::Joined { .. } | Event::Resigned { .. } | Event::Lost { .. } | Event::Ended = event {
            if self.placement.is_isolated() {
                self.summarize(engine);
            }
            self.note_change();
        }
        match event {
            Event::SessionChanged(_) => {}
            Event::TapChanged => self.tap_changed.notify_waiters(),
            Event::Joined { federate, origin } => {
                tracing::info!(federation, federate, binding = origin.binding, address = %origin.address, "joined");
            }
            Event::Resigned { federate } => tracing::info!(federation, federate, "resigned"),
            Event::Lost { federate, reason } => tracing::warn!(federation, federate, reason, "lost"),
            Event::Link { federate, closure: None } => tracing::info!(federation, federate, "resumed"),
            Event::Link { federate, closure: Some(closure) } => {
                let window = closure.resume_window;
                tracing::warn!(federation, federate, "link closed; it is resigned in {window:?} unless it resumes");
            }
            Event::Resumed => self.note_change(),
            Event::Ended => {
                self.is_over.store(true, Ordering::Relaxed);
                self.timer_changed.notify_one();
            }
            Event::Report { federate, service, arguments, outcome } => {
                tracing::info!(federation, federate, service, arguments, outcome, "a service report");
            }
            Event::Store { ticket, label, snapshot } => {
                self.spawn_storage(Arc::clone(self).store(ticket, label, snapshot))
            }
            Event::Load { ticket, label } => self.spawn_storage(Arc::clone(self).load(ticket, label)),
        }
    }

    fn spawn_storage(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.placement.spawn(self.data_dir.writers.track_future(work));
    }

    async fn store(self: Arc<Self>, ticket: u64, label: String, snapshot: Bytes) {
        let (this, name) = (Arc::clone(&self), label.clone());
        let written = spawn_blocking(move || this.put_save(&name, snapshot)).await.map_err(io::Error::other).flatten();
        let result = written.map_err(|cause| cause.to_string());
        _ = result.as_ref().map_err(|cause| tracing::warn!(federation = self.name, ?label, "not saved: {cause}"));
        _ = self.handle(Input::Stored { ticket, result });
    }

    async fn load(self: Arc<Self>, ticket: u64, label: String) {
        let result = self.read_for_restore(label.clone()).await.map_err(|cause| cause.to_string());
        let result = result.and_then(|save| save.ok_or_else(|| format!("there is no save {label:?}")));
        if let Err(refusal) = self.handle(Input::Loaded { ticket, result }) {
            tracing::warn!(federation = self.name, refusal = ?refusal.message(), "not restored");
        }
    }

    /// Reads a save, and enters the shard on which it is to be restored.
    async fn read_for_restore(self: &Arc<Self>, label: String) -> io::Result<Option<Bytes>> {
        let this = Arc::clone(self);
        let save = spawn_blocking(move || this.read_save(&label)).await??;
        if save.as_ref().is_some_and(|save| save.len() >= LARGE_SAVE_BYTES) && !self.placement.is_isolated() {
            self.read(|engine| self.isolate(engine));
        }
        self.enter().await;
        Ok(save.map(Bytes::from))
    }

    /// This blocks.
    fn put_save(&self, label: &str, snapshot: Bytes) -> io::Result<()> {
        match &self.claim {
            Some(claim) => claim.put_save(label, snapshot.into()),
            None => self.data_dir.put_save(&self.name, label, &snapshot),
        }
    }

    /// This blocks.
    fn read_save(&self, label: &str) -> io::Result<Option<Vec<u8>>> {
        self.claim.as_ref().map_or_else(|| self.data_dir.save(&self.name, label), |claim| claim.save(label))
    }

    /// Starts a restore for an operator.
    pub async fn restore(self: Arc<Self>, label: String) -> Result<()> {
        let unreadable = |cause| exception!(RestoreNotRequested, "the save {label:?} cannot be read: {cause}");
        let missing = || exception!(NameNotFound, "{:?} has no save {label:?}", self.name);
        let snapshot = self.read_for_restore(label.clone()).await.map_err(unreadable)?.ok_or_else(missing)?;
        self.handle(Input::Restore { label, snapshot }).map(drop)
    }

    async fn run_timer(self: Arc<Self>) {
        let lapsed = self.claim.as_ref().map(|claim| claim.lease.lapsed.clone()).unwrap_or_default();
        let woken = || lapsed.run_until_cancelled(self.timer_changed.notified());
        loop {
            _ = self.handle(Input::Timer);
            let timer = {
                let mut state = self.state.lock();
                state.timer = state.engine.next_timer();
                state.timer
            };
            match timer.map(|timer| timer.saturating_sub(self.now())) {
                _ if self.is_over.load(Ordering::Relaxed) => return,
                Some(Duration::ZERO) => tokio::task::yield_now().await,
                Some(left) => _ = tokio::time::timeout(left, woken()).await,
                None => _ = woken().await,
            }
        }
    }

    pub(in crate::backend) fn attach(self: &Arc<Self>, session: Box<Session>, signal: &Arc<Notify>) -> SessionId {
        let Ok(Output::Attached(id)) = self.handle(Input::Attach(session)) else { unreachable!() };
        self.set_signal(id, signal);
        id
    }

    pub(in crate::backend) fn set_signal(&self, id: SessionId, signal: &Arc<Notify>) {
        self.state.lock().signals.insert(id, Arc::clone(signal));
    }

    pub(in crate::backend) fn detach(self: &Arc<Self>, id: SessionId) -> Result<Output> {
        self.state.lock().signals.remove(&id);
        self.handle(Input::Detach(id))
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Ordering::Relaxed) || self.has_lapsed()
    }

    /// See [`Engine::awaits_resume`].
    pub fn awaits_resume(&self) -> bool {
        self.awaits_resume.load(Ordering::Relaxed)
    }

    /// `None` if it has no journal.
    pub fn read_journal<T>(&self, look: impl FnOnce(&Journal) -> T) -> Option<T> {
        self.state.lock().journal.as_ref().map(look)
    }

    /// Writes the checkpoints of federations as they all stand at one moment, since a session can concern several. This blocks.
    pub(super) fn prepare_suspension<'a>(all: impl Iterator<Item = &'a Arc<Self>>) -> Result<Vec<Suspension>, String> {
        let locked = Vec::from_iter(all.map(|execution| (&execution.name, execution.state.lock())));
        let prepared = locked.iter().filter_map(|(name, state)| {
            let unwritten = |cause| format!("the checkpoint of {name:?} cannot be written: {cause}");
            Some(state.journal.as_ref()?.prepare_suspension(&state.engine).map_err(unwritten))
        });
        prepared.collect()
    }

    #[inline]
    fn has_lapsed(&self) -> bool {
        self.claim.as_ref().is_some_and(|claim| !claim.lease.holds())
    }

    fn note_change(&self) {
        self.changes.send_modify(|count| {
            *count += 1;
            self.revision.store(*count, Ordering::Relaxed);
        });
    }

    /// Differs whenever [`Self::listing`] does.
    pub fn revision(&self) -> u64 {
        self.revision.load(Ordering::Relaxed)
    }

    /// Never waits for an isolated federation.
    pub fn summary(&self) -> Result<Summary> {
        let kept = self.summary.lock().clone();
        kept.unwrap_or_else(|| self.read(Summary::of))
    }

    pub fn listing(&self) -> Result<Listing> {
        let Summary { members, fom, time_type } = self.summary()?;
        let info = FederationInfo { name: self.name.clone(), time_implementation: time_type.name().into() };
        Ok(Listing::new(info, members.to_vec(), Some(&fom), self.about.lock().clone()))
    }

    pub fn describe(self: &Arc<Self>, about: About) {
        let text = serde_json::to_string(&about).expect("it is plain text");
        self.run_soon(move |this| _ = this.handle(Input::Note { key: ABOUT, text: &text }));
        *self.about.lock() = Some(about);
        self.note_change();
    }
}
