//! What a session does about each callback of its RTI.

use std::rc::Rc;

use wshla_client::{Call, Callback, Tag};

use super::{Result, Session};
use crate::channel::{Message, Original};
use crate::model::Model;
use crate::rings::is_probe;
use crate::side::Fault;

impl Session<'_> {
    #[inline]
    pub(super) async fn heed(&mut self, callback: Callback) -> Result {
        match &callback {
            Callback::ReflectAttributeValues { object, .. }
                if self.mom.follower.object != Some(*object) && !self.roster.has(*object) => {}
            Callback::ReceiveInteraction { class, .. } if *class != self.mom.report => self.count_interaction(),
            // The future of the rest is large, and would be copied for every update.
            _ => return Box::pin(self.heed_other(callback)).await,
        }
        self.tell(Message::Callback(callback));
        Ok(())
    }

    #[inline]
    fn count_interaction(&self) {
        self.end.outward().unsent.update(|unsent| unsent + 1);
    }

    async fn heed_other(&mut self, mut callback: Callback) -> Result {
        use Callback::*;
        match callback {
            DiscoverObjectInstance { object, class, .. } if self.roster.class == Some(class) => {
                self.roster.add(&self.rti, object).await?;
            }
            ReflectAttributeValues { object, values, .. } if self.roster.has(object) => {
                self.roster.update(object, &values)
            }
            RemoveObjectInstance { object, .. } if self.roster.has(object) => self.roster.remove(object),
            _ if self.mom.follower.hides(&callback) => self.learn_fom(&callback).await?,
            DiscoverObjectInstance { object, class, name, .. } => {
                let original = Rc::new(Original { object, class, name });
                self.originals.insert(object, Rc::clone(&original));
                self.tell(Message::Discovered(original));
            }
            RemoveObjectInstance { object, .. } => {
                self.originals.remove(&object);
                self.tell(Message::Callback(callback));
            }
            ReceiveDirectedInteraction { ref mut object, .. } => {
                self.count_interaction();
                match self.mirrors.original_of(*object) {
                    Some((original, _)) => {
                        *object = original;
                        self.tell(Message::AtOriginal(callback));
                    }
                    None => self.tell(Message::Callback(callback)),
                }
            }
            ProvideAttributeValueUpdate { object, attributes, tag } => {
                if let Some((object, route)) = self.mirrors.original_of(object) {
                    self.tell(Message::Request { object, attributes: route.translate_back(&attributes), tag });
                }
            }
            RequestAttributeOwnershipRelease { object, attributes, .. } => {
                self.rti
                    .tell(Call::AttributeOwnershipReleaseDenied { object, attributes, tag: Tag::default() })
                    .await?;
            }
            ReceiveInteraction { values, .. } => {
                if let Some((label, laggards)) = self.mom.laggards_in(&values)
                    && let Some(news) = self.points.reported(&self.rti, label, &laggards).await?
                {
                    self.tell(Message::Points(news));
                }
            }
            ReportFederationExecutionMembers { members, .. } => self.rings.listed(members, self.here),
            ReportFederationExecutionDoesNotExist { .. } => return Err(Fault::Passing("it does not exist".into())),
            AnnounceSynchronizationPoint { label, tag } if is_probe(&label) => {
                self.rings.announced(label, &tag, self.here, self.end)?;
                self.pace.stir();
            }
            SynchronizationPointRegistrationFailed { label, .. } if is_probe(&label) => self.rings.refused(label),
            FederationSynchronized { label, .. } if is_probe(&label) => self.rings.synchronized(label),
            AnnounceSynchronizationPoint { label, tag } => {
                let news = self.points.announced(label.clone(), tag);
                self.tell(Message::Points(news));
                self.points.go_on(&self.rti, &label).await?;
                self.pace.stir();
            }
            SynchronizationPointRegistrationFailed { label, .. } => self.points.refused(&label),
            FederationSynchronized { label, failed } => {
                if let Some(news) = self.points.synchronized(&self.rti, label, &failed).await? {
                    self.tell(Message::Points(news));
                }
            }
            TimeRegulationEnabled { .. } | TimeConstrainedEnabled { .. } | TimeAdvanceGrant { .. } => {
                if let Some(clock) = &mut self.clock {
                    clock.heed(&self.rti, &callback).await?;
                }
            }
            ConnectionLost { reason } | FederateResigned { reason } => return Err(Fault::Passing(reason)),
            other => self.take_part(other).await?,
        }
        Ok(())
    }

    /// A federate that joins with more modules may give the two FOMs more in common.
    async fn learn_fom(&mut self, callback: &Callback) -> Result {
        let known = self.model.as_ref().map(|model| &*model.fom);
        let Some(fom) = self.mom.fom_in(callback, known).map_err(Fault::Lasting)? else { return Ok(()) };
        let had_one = self.model.replace(Rc::new(Model::resolve(&self.rti, fom).await?)).is_some();
        if had_one && self.clock.as_ref().is_none_or(|clock| clock.has_roles()) {
            self.greet();
            self.route().await?;
        }
        Ok(())
    }
}
