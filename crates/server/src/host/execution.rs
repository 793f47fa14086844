//! One running federation: the RTI's state machine, with a lock, a clock and storage around it.

mod operator;

use std::net::IpAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::{Notify, watch};
use wshla_api::*;
use wshla_rti::{Event, Federation, Joiner, MemberId};

use super::seats::{Seats, Tally};
use super::{Host, Membership, Store, does_not_exist};
use crate::cluster::{Claim, LAPSED};
use crate::net::Shard;
use crate::proxy::Mailbox;
use crate::registry::{About, Listing};

pub struct Execution {
    pub name: String,
    pub time_type: TimeType,
    /// The id of the token that created it.
    pub creator: String,
    pub shard: Shard,
    /// `None` once the federation has ended.
    pub(super) state: Mutex<Option<State>>,
    is_over: AtomicBool,
    pub(super) started: Instant,
    /// Tells the timer's task that its time has changed.
    timer_changed: Notify,
    store: Arc<Store>,
    pub(super) claim: Option<Claim>,
    about: Mutex<Option<About>>,
    /// The host's count of changes, and what that was at this federation's last.
    changes: (watch::Sender<u64>, AtomicU64),
}

pub(super) struct State {
    pub federation: Federation,
    pub seats: Seats,
    /// When the timer's task will next wake.
    timer: Option<Duration>,
}

impl Execution {
    pub fn start(
        federation: Federation,
        creator: String,
        shard: Shard,
        host: &Host,
        claim: Option<Claim>,
    ) -> Arc<Self> {
        let execution = Arc::new(Self {
            name: federation.name().into(),
            time_type: federation.time_type(),
            state: Mutex::new(Some(State { federation, seats: Seats::default(), timer: None })),
            is_over: AtomicBool::new(false),
            started: Instant::now(),
            timer_changed: Notify::new(),
            creator,
            shard,
            store: Arc::clone(&host.store),
            claim,
            about: Mutex::default(),
            changes: (host.changes.clone(), AtomicU64::new(0)),
        });
        execution.note_change();
        execution.shard.spawn(Arc::clone(&execution).keep_time());
        execution
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Ordering::Relaxed) || self.has_lapsed()
    }

    #[inline]
    fn has_lapsed(&self) -> bool {
        self.claim.as_ref().is_some_and(|claim| !claim.lease.holds())
    }

    fn note_change(&self) {
        self.changes.0.send_modify(|count| {
            *count += 1;
            self.changes.1.store(*count, Ordering::Relaxed);
        });
    }

    /// Differs whenever [`Self::listing`] does.
    pub fn revision(&self) -> u64 {
        self.changes.1.load(Ordering::Relaxed)
    }

    pub fn listing(&self) -> Result<Listing> {
        let (members, fom) = self.read(|federation| (federation.members(), Arc::clone(federation.fom())))?;
        let info = FederationInfo { name: self.name.clone(), time_implementation: self.time_type.name().into() };
        Ok(Listing::new(info, members, Some(&fom), self.about.lock().clone()))
    }

    pub fn describe(&self, about: About) {
        *self.about.lock() = Some(about);
        self.note_change();
    }

    /// This blocks.
    fn put_save(&self, label: &str, snapshot: Vec<u8>) -> std::io::Result<()> {
        match &self.claim {
            Some(claim) => claim.put_save(label, snapshot),
            None => self.store.put_save(&self.name, label, &snapshot),
        }
    }

    /// This blocks.
    fn read_save(&self, label: &str) -> std::io::Result<Option<Vec<u8>>> {
        self.claim.as_ref().map_or_else(|| self.store.save(&self.name, label), |claim| claim.save(label))
    }

    /// Looks at the federation, unless it has ended.
    pub fn read<T>(&self, look: impl FnOnce(&Federation) -> T) -> Result<T> {
        self.state.lock().as_ref().map(|state| look(&state.federation)).ok_or_else(|| does_not_exist(&self.name))
    }

    /// Gives the federation an input, and acts on all that follows. A panic ends this federation and no other.
    #[inline]
    pub(super) fn enter<T>(self: &Arc<Self>, input: impl FnOnce(&mut State) -> T) -> Option<T> {
        let mut guard = self.state.lock();
        if self.has_lapsed() {
            self.finish(&mut guard, LAPSED);
        }
        let state = guard.as_mut()?;
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let output = input(state);
            self.follow_up(state);
            output
        }));
        if outcome.is_err() {
            tracing::error!(federation = self.name, "ended by a fault in the RTI");
            self.finish(&mut guard, "a fault in the RTI has ended the federation");
        }
        outcome.ok()
    }

    #[inline]
    fn follow_up(self: &Arc<Self>, state: &mut State) {
        loop {
            state.seats.deliver(&mut state.federation);
            if let Some(event) = state.federation.next_event() {
                self.act_on(event, state);
            } else if !state.seats.evict_one(&mut state.federation) {
                break;
            }
        }
        if let Some(next) = state.federation.next_timer()
            && state.timer.is_none_or(|timer| next < timer)
        {
            state.timer = Some(next);
            self.timer_changed.notify_one();
        }
    }

    #[inline(never)]
    fn act_on(self: &Arc<Self>, event: Event, state: &mut State) {
        let this = Arc::clone(self);
        let in_storage = |work: Box<dyn FnOnce() + Send>| {
            let writing = self.store.writers.token();
            self.shard.spawn(async move { _ = (tokio::task::spawn_blocking(work).await, writing) });
        };
        match event {
            Event::Left(member) => {
                state.seats.vacate(member, &self.name);
                self.note_change();
            }
            Event::Report { federate, service, arguments, outcome } => {
                tracing::info!(federation = self.name, federate, service, arguments, outcome, "a service report");
            }
            Event::Store { ticket, label, snapshot } => in_storage(Box::new(move || {
                let stored = this.put_save(&label, snapshot).map_err(|cause| cause.to_string());
                _ = stored
                    .as_ref()
                    .map_err(|cause| tracing::warn!(federation = this.name, ?label, "not saved: {cause}"));
                this.enter(|state| state.federation.stored(ticket, stored));
            })),
            Event::Load { ticket, label } => in_storage(Box::new(move || {
                let loaded = this.read_save(&label).map_err(|cause| cause.to_string());
                let loaded = loaded.and_then(|save| save.ok_or_else(|| format!("there is no save {label:?}")));
                if let Some(Some(refusal)) = this.enter(|state| state.federation.loaded(ticket, loaded)) {
                    tracing::warn!(federation = this.name, ?refusal, "not restored");
                }
            })),
        }
    }

    async fn keep_time(self: Arc<Self>) {
        let tick = |state: &mut State| {
            state.federation.set_clock(self.started.elapsed());
            state.timer = state.federation.next_timer();
            state.timer
        };
        let lapsed = self.claim.as_ref().map(|claim| claim.lease.lapsed.clone()).unwrap_or_default();
        let woken = || lapsed.run_until_cancelled(self.timer_changed.notified());
        while let Some(timer) = self.enter(tick) {
            match timer.map(|timer| timer.saturating_sub(self.started.elapsed())) {
                Some(Duration::ZERO) => tokio::task::yield_now().await,
                Some(left) => _ = tokio::time::timeout(left, woken()).await,
                None => _ = woken().await,
            }
        }
    }

    /// `respond` gets the result before any callback is queued.
    pub fn join(
        self: &Arc<Self>,
        joiner: Joiner,
        host: IpAddr,
        mailbox: &Arc<Mailbox>,
        respond: &mut impl FnMut(Result<Reply>),
    ) -> Option<Membership> {
        let joined = self.enter(|state| {
            state.federation.set_clock(self.started.elapsed());
            let joined = state.federation.join(joiner);
            let membership = joined.as_ref().ok().map(|(member, _)| self.seat(state, *member, mailbox));
            membership.iter().for_each(|joined| state.federation.set_host(joined.member, host.to_string()));
            respond(joined.map(|(_, joined)| joined.into()));
            membership
        });
        joined.unwrap_or_else(|| {
            respond(Err(does_not_exist(&self.name)));
            None
        })
    }

    fn seat(self: &Arc<Self>, state: &mut State, member: MemberId, mailbox: &Arc<Mailbox>) -> Membership {
        let directory = state.federation.directory();
        let name = directory.federate_name(directory.federate_of(member)).unwrap_or_default();
        mailbox.origin.lock().join(&self.name, name);
        state.seats.take(member, mailbox);
        self.note_change();
        Membership { execution: Arc::clone(self), member, mailbox: Arc::clone(mailbox) }
    }

    pub fn tally(&self) -> Option<Tally> {
        self.state.lock().as_ref().map(|state| state.seats.tally())
    }

    /// Takes out the members whose mailboxes have been closed from outside.
    pub fn evict_closed(self: &Arc<Self>) {
        self.enter(|state| state.seats.note_closed());
    }

    pub fn destroy(&self) -> Result<()> {
        let mut guard = self.state.lock();
        let members = guard.as_ref().ok_or_else(|| does_not_exist(&self.name))?.federation.members();
        if let Some(MemberInfo { name, .. }) = members.first() {
            let (federation, count) = (&self.name, members.len());
            return Err(exception!(
                FederatesCurrentlyJoined,
                "{federation:?} still has {count} joined, such as {name:?}; all must resign first"
            ));
        }
        self.finish(&mut guard, "the federation was destroyed");
        Ok(())
    }

    /// Ends the federation, and disconnects its members.
    pub fn end(&self, reason: &str) {
        self.finish(&mut self.state.lock(), reason);
    }

    fn finish(&self, state: &mut Option<State>, reason: &str) {
        self.is_over.store(true, Ordering::Relaxed);
        if let Some(state) = state.take() {
            state.seats.close(reason);
            self.timer_changed.notify_one();
            self.note_change();
        }
    }
}

#[cfg(test)]
mod tests {
    use wshla_client::{Callback, ExceptionKind, connect};

    use crate::{Config, Server};

    #[test]
    fn a_panic_ends_its_own_federation_and_no_other_on_its_thread() {
        let server =
            Server::start(Config { threads: std::num::NonZero::<usize>::MIN, ..Config::on_any_port() }).unwrap();
        let [doomed, spared] = ["doomed", "spared"].map(|name| {
            let rti = connect(&server.url()).unwrap();
            rti.create_federation_execution(name, [], None, None).unwrap();
            rti.join_federation_execution(name, "test", name, []).map(|_| rti).unwrap()
        });
        let execution = server.host.find("doomed").unwrap();
        execution.shard.clone().spawn(async move { _ = execution.enter(|_| panic!("a fault")) });
        let reason = "a fault in the RTI has ended the federation".into();
        assert_eq!(doomed.next_callback(std::time::Duration::MAX), Ok(Some(Callback::ConnectionLost { reason })));
        assert_eq!(doomed.query_logical_time().unwrap_err().kind(), ExceptionKind::NotConnected);
        spared.query_logical_time().unwrap();
        spared.create_federation_execution("doomed", [], None, None).unwrap();
    }
}
