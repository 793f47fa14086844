//! The handshake between the sessions of the two sides.
//!
//! Each sends a [`Message::Hello`] with its FOM, works out the routes, and searches for a loop of bridges. If it finds
//! none, it confirms with a second hello that holds the other session's number. The bridge is *open* once both have
//! confirmed. Nothing is forwarded before that, and each side then sends its objects and synchronization points.

use std::rc::Rc;
use std::sync::Arc;

use wshla_tool::model::Model;

use super::{Result, Session};
use crate::channel::Message;
use crate::log;
use crate::mirrors::Mirrors;
use crate::routes::Routes;
use crate::side::{Failure, Settings};

/// The other side's session.
pub struct Peer {
    number: u64,
    pub model: Rc<Model>,
    /// It has confirmed this session. Its earlier messages were meant for an earlier session.
    has_confirmed: bool,
    /// This side has finished a search for a loop since that session began, and found none.
    is_loop_free: bool,
    /// [`Routes::outgoing`] as it was when all values were last requested for that session.
    requested_for: Option<(usize, usize, usize)>,
}

impl Session<'_> {
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        self.peer.as_ref().is_some_and(|peer| peer.has_confirmed && peer.is_loop_free)
    }

    pub(super) fn send_hello(&self) {
        let to = self.peer.as_ref().filter(|peer| peer.is_loop_free).map(|peer| peer.number);
        self.channel.send(Message::Hello { from: self.number, to, model: Rc::clone(self.model()) });
    }

    pub(super) async fn on_hello(&mut self, number: u64, addressee: Option<u64>, model: Rc<Model>) -> Result {
        let has_confirmed = addressee == Some(self.number);
        let was_open = self.is_open();
        match self.peer.as_mut().filter(|peer| peer.number == number) {
            Some(peer) => {
                peer.has_confirmed |= has_confirmed;
                if !Rc::ptr_eq(&std::mem::replace(&mut peer.model, model), &peer.model) {
                    self.update_routes().await?;
                }
            }
            None => {
                self.peer = Some(Peer { number, model, has_confirmed, is_loop_free: false, requested_for: None });
                self.send_hello();
                self.update_routes().await?;
            }
        }
        if self.is_open() && !was_open { self.on_open().await } else { Ok(()) }
    }

    /// Works out the routes, publishes the incoming classes, and starts a search for a loop of the outgoing ones.
    pub(super) async fn update_routes(&mut self) -> Result {
        let (Some(Peer { model: theirs, .. }), ours) = (&self.peer, Rc::clone(self.model())) else { return Ok(()) };
        let checked = self.here.selection.check([(&ours.fom, &self.here.title), (&theirs.fom, &self.there.title)]);
        checked.map_err(|why| Failure::Permanent(anyhow::anyhow!(why)))?;
        let is_given = |settings: &Settings, model: &Model| {
            settings.given_fom.as_ref().is_some_and(|fom| Arc::ptr_eq(fom, &model.fom))
        };
        let have_moms = [!is_given(self.here, &ours), !is_given(self.there, theirs)];
        if have_moms == [false; 2] {
            let cause =
                "neither RTI has a MOM, so no synchronization point could complete; bridge each to wshla instead";
            return Err(Failure::Permanent(anyhow::anyhow!(cause)));
        }
        // The RTIs that lack a MOM are of the 2010 edition.
        self.routes = Routes::between(&ours, theirs, self.here, have_moms == [true; 2]);
        for warning in &self.routes.warnings {
            if self.warned.insert(warning.clone()) {
                log(warning);
            }
        }
        self.routes.publish(&self.rti, [&ours, theirs]).await?;
        self.loop_detector.start(self.routes.outgoing_names(), self.here, self.channel);
        let present = self.mirrors.clone();
        Ok(self.reconcile(&present).await?)
    }

    /// The search has found no loop.
    pub(super) async fn on_no_loop(&mut self) -> Result {
        let was_open = self.is_open();
        if self.peer.as_mut().is_some_and(|peer| !std::mem::replace(&mut peer.is_loop_free, true)) {
            self.send_hello();
        }
        if self.is_open() && !was_open { self.on_open().await } else { self.subscribe().await }
    }

    async fn on_open(&mut self) -> Result {
        let direction = self.channel.outward();
        let lost = direction.unsent.get().saturating_sub(direction.reported.replace(direction.unsent.get()));
        if lost > 0 {
            log(&format!("warning: {lost} interactions from {} to {} were lost", self.here.title, self.there.title));
        }
        self.originals.values().for_each(|original| self.send_to_peer(Message::Discovered(Rc::clone(original))));
        self.points.is_in_loop = self.channel.is_in_loop();
        self.send_to_peer(Message::SyncPoints(self.points.full_update()));
        self.clock.iter_mut().for_each(|clock| clock.forget_theirs());
        self.backoff.reset();
        self.subscribe().await
    }

    /// Subscribes to the outgoing classes. If the other side is new, or there are more classes now, it also requests
    /// all values.
    pub(super) async fn subscribe(&mut self) -> Result {
        let (is_open, ours) = (self.is_open(), Rc::clone(self.model()));
        let Some(peer) = self.peer.as_mut().filter(|_| is_open) else { return Ok(()) };
        self.routes.subscribe(&self.rti, [&ours, &peer.model]).await?;
        let outgoing @ (objects, _, interactions) = self.routes.outgoing();
        if peer.requested_for.replace(outgoing) != Some(outgoing) {
            self.routes.request_values(&self.rti).await?;
            self.rti.retry(async |core| core.flush().await).await?;
            let (from, to) = (&self.here.title, &self.there.title);
            log(&format!("Mirroring {objects} object and {interactions} interaction classes from {from} to {to}."));
        }
        Ok(())
    }

    /// Deletes the mirrors. This side's synchronization points and time wait until the other side is back.
    pub(super) async fn on_peer_lost(&mut self) -> Result {
        self.peer = None;
        self.loop_detector.cancel_own();
        self.points.forget_theirs();
        self.clock.iter_mut().for_each(|clock| clock.forget_theirs());
        Ok(self.reconcile(&Mirrors::default()).await?)
    }
}
