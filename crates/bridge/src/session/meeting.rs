//! How the sessions of the two sides meet and part.
//!
//! Each sends its FOM, works out the routes, and looks for a ring. Having found none, it greets the other by its number.
//! The way is open once both have. Nothing crosses before that, and each side then tells all that the other has missed.

use std::rc::Rc;

use super::{Result, Session};
use crate::channel::Message;
use crate::mirrors::Mirrors;
use crate::model::Model;
use crate::routes::Routes;
use crate::say;
use crate::side::Fault;

/// The other side's session.
pub struct Peer {
    number: u64,
    pub model: Rc<Model>,
    /// It has greeted this session. What it sent before was meant for an earlier one.
    has_greeted: bool,
    /// This side has found no ring since they met.
    is_cleared: bool,
    /// How much went out when the values were last requested for it.
    supplied: Option<(usize, usize, usize)>,
}

impl Session<'_> {
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        self.peer.as_ref().is_some_and(|peer| peer.has_greeted && peer.is_cleared)
    }

    pub(super) fn greet(&self) {
        let to = self.peer.as_ref().filter(|peer| peer.is_cleared).map(|peer| peer.number);
        self.end.send(Message::Hello { from: self.number, to, model: Rc::clone(self.model()) });
    }

    pub(super) async fn meet(&mut self, number: u64, greeted: Option<u64>, model: Rc<Model>) -> Result {
        let has_greeted = greeted == Some(self.number);
        let was_open = self.is_open();
        match self.peer.as_mut().filter(|peer| peer.number == number) {
            Some(peer) => {
                peer.has_greeted |= has_greeted;
                if !Rc::ptr_eq(&std::mem::replace(&mut peer.model, model), &peer.model) {
                    self.route().await?;
                }
            }
            None => {
                self.peer = Some(Peer { number, model, has_greeted, is_cleared: false, supplied: None });
                self.greet();
                self.route().await?;
            }
        }
        if self.is_open() && !was_open { self.open().await } else { Ok(()) }
    }

    /// Works out the routes, gets ready for what comes in, and looks for a ring for what would go out.
    pub(super) async fn route(&mut self) -> Result {
        let (Some(Peer { model: theirs, .. }), ours) = (&self.peer, Rc::clone(self.model())) else { return Ok(()) };
        let checked = self.here.choice.check([(&ours.fom, &self.here.title), (&theirs.fom, &self.there.title)]);
        checked.map_err(|why| Fault::Lasting(anyhow::anyhow!(why)))?;
        self.routes = Routes::between(&ours, theirs, self.here);
        for warning in &self.routes.warnings {
            if self.warned.insert(warning.clone()) {
                say(warning);
            }
        }
        self.routes.publish(&self.rti, [&ours, theirs]).await?;
        self.rings.start(self.routes.outgoing_names(), self.here, self.end);
        let present = self.mirrors.clone();
        Ok(self.repeater().make_like(&present).await?)
    }

    /// The search has found no ring.
    pub(super) async fn clear(&mut self) -> Result {
        let was_open = self.is_open();
        if self.peer.as_mut().is_some_and(|peer| !std::mem::replace(&mut peer.is_cleared, true)) {
            self.greet();
        }
        if self.is_open() && !was_open { self.open().await } else { self.subscribe().await }
    }

    async fn open(&mut self) -> Result {
        let flow = self.end.outward();
        let lost = flow.unsent.get().saturating_sub(flow.reported.replace(flow.unsent.get()));
        if lost > 0 {
            say(&format!("warning: {lost} interactions from {} to {} were lost", self.here.title, self.there.title));
        }
        self.originals.values().for_each(|original| self.tell(Message::Discovered(Rc::clone(original))));
        self.points.is_in_ring = self.end.is_in_ring();
        self.tell(Message::Points(self.points.retell()));
        self.clock.iter_mut().for_each(|clock| clock.forget_theirs());
        self.pace.stir();
        self.subscribe().await
    }

    /// If the other side is new, or more goes out now, it also asks for all values.
    pub(super) async fn subscribe(&mut self) -> Result {
        let (is_open, ours) = (self.is_open(), Rc::clone(self.model()));
        let Some(peer) = self.peer.as_mut().filter(|_| is_open) else { return Ok(()) };
        self.routes.subscribe(&self.rti, [&ours, &peer.model]).await?;
        let outgoing @ (objects, _, interactions) = self.routes.outgoing();
        if peer.supplied.replace(outgoing) != Some(outgoing) {
            self.routes.request_values(&self.rti).await?;
            self.rti.retry(async |core| core.flush().await).await?;
            let (from, to) = (&self.here.title, &self.there.title);
            say(&format!("Mirroring {objects} object and {interactions} interaction classes from {from} to {to}."));
        }
        Ok(())
    }

    /// The other side is lost. This side's points and time wait for it to come back.
    pub(super) async fn part(&mut self) -> Result {
        self.peer = None;
        self.rings.give_up();
        self.points.forget_theirs();
        self.clock.iter_mut().for_each(|clock| clock.forget_theirs());
        Ok(self.repeater().make_like(&Mirrors::default()).await?)
    }
}
