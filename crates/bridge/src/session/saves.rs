//! Saves and restores. The other side's messages wait in the channel while one runs.
//!
//! A restore changes which objects the bridge has registered and discovered, and no callback reports that. So the
//! bridge keeps a snapshot for each save. After a restore of a save without one, it joins again, which clears
//! everything.

use std::mem::replace;
use std::rc::Rc;

use wshla_client::Callback;
use wshla_federate::Restored;

use super::{Originals, Result, Session};
use crate::channel::Message;
use crate::clock::{Clock, TimeState};
use crate::mirrors::Mirrors;
use crate::regulators::Regulators;
use crate::side::Failure;
use crate::sync_points::LocalPoints;

#[derive(Clone)]
pub struct Snapshot {
    originals: Originals,
    mirrors: Mirrors,
    points: LocalPoints,
    time_state: Option<TimeState>,
    regulators: Regulators,
}

impl Session<'_> {
    pub(super) async fn take_part(&mut self, callback: Callback) -> Result {
        if let Callback::FederationRestoreBegun {} = callback
            && let Some(bounds) = self.clock.as_mut().map(Clock::withdraw)
        {
            self.send_to_peer(Message::TimeBounds(bounds));
        }
        // The bridge cannot go back to a save from before the session was prepared.
        let is_prepared = self.is_prepared();
        let Self { rti, saves, originals, mirrors, points, clock, regulators, .. } = self;
        let snapshot = || {
            is_prepared.then(|| Snapshot {
                originals: originals.clone(),
                mirrors: mirrors.clone(),
                points: points.ours.clone(),
                time_state: clock.as_ref().map(|clock| clock.time_state),
                regulators: regulators.clone(),
            })
        };
        match rti.retry(async |core| saves.take_part(core, &callback, snapshot).await).await? {
            None => Ok(()),
            Some(Restored { snapshot: Some(saved), .. }) => self.restore(saved).await,
            Some(Restored { label, .. }) => Err(Failure::Transient(format!(
                "it was restored to {label:?}, a save that the bridge does not remember"
            ))),
        }
    }

    async fn restore(&mut self, saved: Snapshot) -> Result {
        if let (Some(clock), Some(time_state)) = (&mut self.clock, saved.time_state) {
            clock.restore(time_state);
        }
        self.restore_originals(saved.originals);
        (self.points.ours, self.regulators) = (saved.points, saved.regulators);
        self.points.forget_theirs();
        self.loop_detector.restart();
        self.send_to_peer(Message::Restored);
        self.send_to_peer(Message::SyncPoints(self.points.full_update()));
        if let Some(peer) = &self.peer {
            self.routes.publish(&self.rti, [self.model(), &peer.model]).await?;
            self.subscribe().await?;
            self.routes.request_values(&self.rti).await?;
        }
        let present = replace(&mut self.mirrors, saved.mirrors);
        self.backoff.reset();
        Ok(self.reconcile(&present).await?)
    }

    /// Tells the other side of the objects that the restore has taken away or brought back.
    fn restore_originals(&mut self, saved: Originals) {
        let before = replace(&mut self.originals, saved);
        let only_in = |these: &Originals, those: &Originals| -> Vec<_> {
            let lacks = |one: &&Rc<_>, object| !those.get(object).is_some_and(|other| Rc::ptr_eq(one, other));
            these.iter().filter(|(object, one)| lacks(one, *object)).map(|(_, one)| Rc::clone(one)).collect()
        };
        for gone in only_in(&before, &self.originals) {
            self.send_to_peer(Message::Removed(gone.object));
        }
        only_in(&self.originals, &before).into_iter().for_each(|back| self.send_to_peer(Message::Discovered(back)));
    }
}
