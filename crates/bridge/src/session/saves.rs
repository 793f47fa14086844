//! Saves and restores. The other side's messages wait in the channel while one runs.
//!
//! A restore takes back what the bridge had registered and discovered, and no callback says what that was. So the
//! bridge remembers it for each save. After a restore of any other save it joins again, which clears everything.

use std::collections::VecDeque;
use std::mem::replace;
use std::rc::Rc;

use wshla_client::{Call, Callback, OrderType, Tag};

use super::{Originals, Result, Session};
use crate::channel::Message;
use crate::clock::{Clock, Standing};
use crate::mirrors::Mirrors;
use crate::points::Pending;
use crate::roster::Roster;
use crate::side::Fault;

/// How many saves it remembers.
const KEPT: usize = 8;

#[derive(Clone)]
struct Snapshot {
    originals: Originals,
    mirrors: Mirrors,
    points: Pending,
    standing: Option<Standing>,
    roster: Roster,
}

#[derive(Default)]
pub struct Saves {
    /// The label of the running save or restore.
    running: Option<String>,
    kept: VecDeque<(String, Snapshot)>,
}

impl Saves {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }
}

impl Session<'_> {
    pub(super) async fn take_part(&mut self, callback: Callback) -> Result {
        match callback {
            Callback::InitiateFederateSave { label, .. } => {
                self.saves.running = Some(label);
                self.link.tell(Call::FederateSaveBegun {}).await?;
                self.link.tell(Call::FederateSaveComplete {}).await?;
            }
            Callback::FederationSaved {} => self.remember(),
            Callback::FederationRestoreBegun {} => {
                self.saves.running = Some(String::new());
                if let Some(horizon) = self.clock.as_mut().map(Clock::withdraw) {
                    self.tell(Message::Horizon(horizon));
                }
            }
            Callback::InitiateFederateRestore { label, .. } => {
                self.saves.running = Some(label);
                self.link.tell(Call::FederateRestoreComplete {}).await?;
            }
            Callback::FederationRestored {} => self.recall().await?,
            Callback::FederationNotSaved { .. } | Callback::FederationNotRestored { .. } => self.saves.running = None,
            _ => {}
        }
        Ok(())
    }

    /// Nothing has changed since the save began.
    fn remember(&mut self) {
        let (label, kept) = (self.saves.running.take().unwrap_or_default(), &mut self.saves.kept);
        kept.retain(|(earlier, _)| *earlier != label);
        kept.truncate(KEPT - 1);
        let (originals, mirrors, points) = (self.originals.clone(), self.mirrors.clone(), self.points.ours.clone());
        let standing = self.clock.as_ref().map(|clock| clock.standing);
        // A save from before the session was prepared is not worth going back to.
        if self.model.is_some() && self.clock.as_ref().is_none_or(Clock::has_roles) {
            kept.push_front((label, Snapshot { originals, mirrors, points, standing, roster: self.roster.clone() }));
        }
    }

    async fn recall(&mut self) -> Result {
        let label = self.saves.running.take().unwrap_or_default();
        let Some((_, saved)) = self.saves.kept.iter().find(|(kept, _)| *kept == label).cloned() else {
            return Err(Fault::Passing(format!(
                "it was restored to {label:?}, a save that the bridge does not remember"
            )));
        };
        if let (Some(clock), Some(standing)) = (&mut self.clock, saved.standing) {
            clock.restore(standing);
        }
        self.restore_originals(saved.originals);
        (self.points.ours, self.roster) = (saved.points, saved.roster);
        self.points.forget_theirs();
        self.rings.restart();
        self.tell(Message::Restored);
        self.tell(Message::Points(self.points.retell()));
        if let Some(peer) = &self.peer {
            self.routes.publish(&self.link, [self.model(), &peer.model]).await?;
            self.subscribe().await?;
            self.routes.request_values(&self.link).await?;
        }
        let present = replace(&mut self.mirrors, saved.mirrors);
        self.pace.stir();
        Ok(self.repeater().make_like(&present).await?)
    }

    /// Tells the other side of the objects that the restore has taken away or brought back.
    fn restore_originals(&mut self, saved: Originals) {
        let before = replace(&mut self.originals, saved);
        let only_in = |these: &Originals, those: &Originals| -> Vec<_> {
            let lacks = |one: &&Rc<_>, object| !those.get(object).is_some_and(|other| Rc::ptr_eq(one, other));
            these.iter().filter(|(object, one)| lacks(one, *object)).map(|(_, one)| Rc::clone(one)).collect()
        };
        for gone in only_in(&before, &self.originals) {
            self.tell(Message::Callback(Callback::RemoveObjectInstance {
                object: gone.object,
                tag: Tag::default(),
                producer: None,
                time: None,
                sent_order: OrderType::Receive,
                received_order: OrderType::Receive,
                retraction: None,
            }));
        }
        only_in(&self.originals, &before).into_iter().for_each(|back| self.tell(Message::Discovered(back)));
    }
}
