//! A federate that lists itself, and fetches its invitations.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;
use tokio::time::{sleep, timeout};
use wshla_client::generic::{Blocking, Wait, Yielding, block};
use wshla_client::{Exception, Result};
use wshla_net::TIMEOUT;

use super::{Background, Connection, Failure, Registry, encoded};
use crate::Join;

/// How long a renewal waits for an invitation. It is less than the time after which proxies commonly end a request.
const POLL: Duration = Duration::from_secs(20);
/// The pause after a failure, and between two attempts to unlist.
const PAUSE: Duration = Duration::from_millis(250);
/// If the registry does not answer in this time, the listing is left to expire.
const UNLIST_TIMEOUT: Duration = Duration::from_secs(2);

/// A federate's listing in the registry.
#[derive(Clone, Debug)]
pub struct Offer {
    pub name: String,
    pub description: String,
    pub labels: Vec<String>,
    /// How long the listing outlasts a federate that has died.
    pub lease: Duration,
}

impl Offer {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), description: String::new(), labels: Vec::new(), lease: Duration::from_secs(60) }
    }

    pub fn description(self, description: &str) -> Self {
        Self { description: description.into(), ..self }
    }

    /// Adds a label.
    pub fn label(mut self, label: &str) -> Self {
        self.labels.push(label.into());
        self
    }

    pub fn lease(self, lease: Duration) -> Self {
        Self { lease, ..self }
    }
}

/// An invitation into one of the registry's own federations.
#[derive(Clone, Debug)]
pub struct Invitation {
    pub federation: String,
    federate: String,
    registry: Registry,
}

impl Invitation {
    /// The settings that join it, under the listed name.
    pub fn join(&self) -> Join {
        self.registry.join(&self.federation).name(&self.federate)
    }
}

#[derive(Default)]
struct State {
    is_listed: bool,
    /// The next invitation. Further ones wait in the registry, which limits their number.
    next: Option<Invitation>,
    is_closing: bool,
    is_over: bool,
    failure: Option<Exception>,
}

/// A listed federate's invitations. Its lease is renewed meanwhile, and dropping this unlists it.
pub struct Invitations(pub(super) AsyncInvitations<Blocking>);

impl Invitations {
    /// Gives `None` if none comes in time, or the listing has ended.
    pub fn next_invitation(&self, timeout: Duration) -> Result<Option<Invitation>> {
        block(self.0.next_invitation(timeout))
    }

    /// Unlists the federate, and ends the waits of other threads.
    pub fn close(&self) {
        block(self.0.close());
    }
}

impl Iterator for Invitations {
    type Item = Result<Invitation>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_invitation(Duration::MAX).transpose()
    }
}

impl Drop for Invitations {
    fn drop(&mut self) {
        self.close();
    }
}

/// As [`Invitations`], for a Tokio runtime or any other way to wait. Dropping it unlists without waiting for that.
pub struct AsyncInvitations<W = Yielding> {
    background: Arc<Background<State>>,
    wait: W,
}

impl<W: Wait> AsyncInvitations<W> {
    pub(super) async fn open(registry: &Registry, wait: W, offer: Offer) -> Result<Self> {
        let path = format!("/v1/registry/federates/{}", encoded(&offer.name));
        let (connections, registry) = ([registry.connection()?, registry.connection()?], registry.clone());
        let background = Background::spawn(State::default(), |background| {
            LeaseRenewer { background, registry, offer, path }.run(connections)
        })?;
        let this = Self { background, wait };
        let outcome = |state: &mut State| if state.is_listed { Some(Ok(())) } else { state.failure.take().map(Err) };
        this.background.until(&this.wait, outcome).await?;
        Ok(this)
    }

    /// See [`Invitations::next_invitation`]. Dropping the future loses no invitation.
    pub async fn next_invitation(&self, timeout: Duration) -> Result<Option<Invitation>> {
        if !self.background.process.is_current() {
            let cause = "this listing belongs to the process that this one was forked from";
            return Err(wshla_client::exception!(NotConnected, "{cause}").into());
        }
        let take = |state: &mut State| match state.next.take() {
            _ if state.is_closing => Some(Ok(None)),
            None if state.is_over => Some(state.failure.take().map_or(Ok(None), |failure| Err(failure.into()))),
            next => next.map(|next| Ok(Some(next))),
        };
        self.background.within(&self.wait, timeout, take).await.unwrap_or(Ok(None))
    }

    /// See [`Invitations::close`].
    pub async fn close(&self) {
        self.close_with(&self.wait).await;
    }

    pub async fn close_with(&self, wait: &impl Wait) {
        if self.background.process.is_current() {
            self.background.update(|state| state.is_closing = true);
            self.background.within(wait, 3 * UNLIST_TIMEOUT, |state| state.is_over.then_some(())).await;
        }
    }
}

impl<W> Drop for AsyncInvitations<W> {
    fn drop(&mut self) {
        if self.background.process.is_current() {
            self.background.update(|state| state.is_closing = true);
        }
    }
}

#[derive(Deserialize)]
struct Renewal {
    invitations: Vec<Numbered>,
}

#[derive(Deserialize)]
struct Numbered {
    number: u64,
    federation: String,
}

/// Renews the listing, and receives its invitations.
struct LeaseRenewer {
    background: Arc<Background<State>>,
    registry: Registry,
    offer: Offer,
    path: String,
}

impl LeaseRenewer {
    /// A renewal in flight could undo an unlisting. So on closing, a second connection unlists until that renewal has
    /// returned, and then the first connection unlists once more.
    async fn run(self, [mut connection, mut second]: [Connection; 2]) {
        let interrupt = async {
            self.background.until(&Yielding, |state| state.is_closing.then_some(())).await;
            let keep_unlisting = async {
                loop {
                    self.unlist(&mut second).await;
                    sleep(PAUSE).await;
                }
            };
            _ = timeout(UNLIST_TIMEOUT, keep_unlisting).await;
        };
        let failure = tokio::select! { outcome = self.renew(&mut connection) => outcome.err(), () = interrupt => None };
        if failure.is_none() {
            self.unlist(&mut connection).await;
        }
        self.background.update(|state| (state.is_over, state.failure) = (true, failure));
    }

    async fn unlist(&self, connection: &mut Connection) {
        _ = connection.request::<IgnoredAny>("DELETE", &self.path, None, UNLIST_TIMEOUT).await;
    }

    /// Renews the lease until the listing is closed.
    async fn renew(&self, connection: &mut Connection) -> Result<(), Exception> {
        let Offer { name, description, labels, lease } = &self.offer;
        let (mut after, mut is_listed, mut failing_since) = (0, false, None);
        let mut pause = Duration::ZERO;
        while self.background.within(&Yielding, pause, |state| state.is_closing.then_some(())).await.is_none() {
            let wait = if is_listed { POLL } else { Duration::ZERO };
            let body = json!({
                "description": description, "labels": labels,
                "lease": lease.as_secs_f64(), "wait": wait.as_secs_f64(), "after": after,
            });
            let renewal: Renewal = match connection.request("PUT", &self.path, Some(body), wait + TIMEOUT).await {
                Ok(renewal) => renewal,
                Err(Failure::Transient(_))
                    if is_listed
                        && failing_since.get_or_insert_with(Instant::now).elapsed()
                            < self.registry.options.resume_window =>
                {
                    pause = PAUSE;
                    continue;
                }
                Err(failure) => return Err(failure.exception()),
            };
            (is_listed, failing_since, pause) = (true, None, Duration::ZERO);
            self.background.update(|state| state.is_listed = true);
            let Some(Numbered { number, federation }) = renewal.invitations.into_iter().next() else { continue };
            let has_room = |state: &mut State| (state.next.is_none() || state.is_closing).then_some(());
            if self.background.within(&Yielding, *lease / 4, has_room).await.is_some() {
                let invitation = Invitation { federation, federate: name.clone(), registry: self.registry.clone() };
                self.background.update(|state| state.next = Some(invitation));
                after = number;
            }
        }
        Ok(())
    }
}
