//! Handles the callbacks of this side's RTI.

use std::rc::Rc;
use std::sync::Arc;

use wshla_client::{Call, Callback, Tag};
use wshla_fom::Fom;
use wshla_tool::model::Model;

use super::{Result, Session};
use crate::NAME;
use crate::channel::{Message, Original};
use crate::loop_detection::{is_probe, second_bridge};
use crate::side::Failure;

impl Session<'_> {
    #[inline]
    pub(super) async fn handle_callback(&mut self, callback: Callback) -> Result {
        match &callback {
            Callback::ReflectAttributeValues { object, .. }
                if self.mom.as_ref().is_none_or(|mom| mom.subscription.object != Some(*object))
                    && !self.regulators.has(*object) => {}
            Callback::ReceiveInteraction { class, .. } if self.mom.as_ref().is_none_or(|mom| mom.report != *class) => {
                self.count_interaction()
            }
            // Boxed, since this future is large and would otherwise be copied for every update.
            _ => return Box::pin(self.handle_other_callback(callback)).await,
        }
        self.send_to_peer(Message::Callback(callback));
        Ok(())
    }

    #[inline]
    fn count_interaction(&self) {
        self.channel.outward().unsent.update(|unsent| unsent + 1);
    }

    async fn handle_other_callback(&mut self, mut callback: Callback) -> Result {
        use Callback::*;
        match callback {
            DiscoverObjectInstance { object, class, .. } if self.regulators.class == Some(class) => {
                self.regulators.add(&self.rti, object).await?;
            }
            ReflectAttributeValues { object, values, .. } if self.regulators.has(object) => {
                self.regulators.update(object, &values)
            }
            RemoveObjectInstance { object, .. } if self.regulators.has(object) => self.regulators.remove(object),
            _ if self.mom.as_ref().is_some_and(|mom| mom.subscription.hides(&callback)) => {
                self.learn_fom(&callback).await?
            }
            DiscoverObjectInstance { object, class, name, .. } => {
                let original = Rc::new(Original { object, class, name });
                self.originals.insert(object, Rc::clone(&original));
                self.send_to_peer(Message::Discovered(original));
            }
            RemoveObjectInstance { object, .. } => {
                self.originals.remove(&object);
                self.send_to_peer(Message::Callback(callback));
            }
            ReceiveDirectedInteraction { ref mut object, .. } => {
                self.count_interaction();
                match self.mirrors.original_of(*object) {
                    Some((original, _)) => {
                        *object = original;
                        self.send_to_peer(Message::AtOriginal(callback));
                    }
                    None => self.send_to_peer(Message::Callback(callback)),
                }
            }
            ProvideAttributeValueUpdate { object, attributes, tag } => {
                if let Some((object, route)) = self.mirrors.original_of(object) {
                    self.send_to_peer(Message::Request { object, attributes: route.translate_back(&attributes), tag });
                }
            }
            RequestAttributeOwnershipRelease { object, attributes, .. } => {
                let tag = Tag::default();
                self.rti.call(Call::AttributeOwnershipReleaseDenied { object, attributes, tag }).await?;
            }
            ReceiveInteraction { values, .. } => {
                if let Some((label, not_achieved)) = self.mom.as_ref().and_then(|mom| mom.read_report(&values))
                    && let Some(update) = self.points.reported(&self.rti, label, &not_achieved).await?
                {
                    self.send_to_peer(Message::SyncPoints(update));
                }
            }
            ReportFederationExecutionMembers { members, .. } => self.loop_detector.listed(members, self.here),
            ObjectInstanceNameReservationSucceeded { name } if name == NAME => {
                self.loop_detector.name_reserved(self.here)
            }
            ObjectInstanceNameReservationFailed { name } if name == NAME => return Err(second_bridge()),
            ReportFederationExecutionDoesNotExist { .. } => {
                return Err(Failure::Transient("it does not exist".into()));
            }
            AnnounceSynchronizationPoint { label, tag } if is_probe(&label) => {
                self.loop_detector.announced(label, &tag, self.here, self.channel)?;
                self.backoff.reset();
            }
            SynchronizationPointRegistrationFailed { label, .. } if is_probe(&label) => {
                self.loop_detector.refused(label)
            }
            FederationSynchronized { label, .. } if is_probe(&label) => self.loop_detector.synchronized(label),
            AnnounceSynchronizationPoint { label, tag } => {
                let update = self.points.announced(label.clone(), tag);
                self.send_to_peer(Message::SyncPoints(update));
                self.points.proceed(&self.rti, &label).await?;
                self.backoff.reset();
            }
            SynchronizationPointRegistrationFailed { label, .. } => self.points.refused(&label),
            FederationSynchronized { label, failed } => {
                if let Some(update) = self.points.synchronized(&self.rti, label, &failed).await? {
                    self.send_to_peer(Message::SyncPoints(update));
                }
            }
            TimeRegulationEnabled { .. } | TimeConstrainedEnabled { .. } | TimeAdvanceGrant { .. } => {
                if let Some(clock) = &mut self.clock {
                    clock.handle_callback(&self.rti, &callback).await?;
                }
            }
            ConnectionLost { reason } | FederateResigned { reason } => return Err(Failure::Transient(reason)),
            other => self.take_part(other).await?,
        }
        Ok(())
    }

    pub(super) async fn load_model(&self, fom: &Arc<Fom>) -> wshla_client::Result<Rc<Model>> {
        // Each class comes after its parent. The roots and the MOM are not mirrored.
        let objects = fom.object_classes()[1..].iter().filter(|class| !class.is_mom());
        let objects = Vec::from_iter(objects.map(|class| class.full_name()));
        let interactions = fom.interaction_classes()[1..].iter().filter(|class| !class.is_mom());
        let interactions = Vec::from_iter(interactions.map(|class| class.full_name()));
        self.rti.retry(async |core| Model::load(core, fom, &objects, &interactions).await).await.map(Rc::new)
    }

    /// A federate that joins with more modules may give the two FOMs more in common.
    async fn learn_fom(&mut self, callback: &Callback) -> Result {
        let known = self.model.as_ref().map(|model| &*model.fom);
        let fom = self.mom.as_mut().map_or(Ok(None), |mom| mom.fom_in(callback, known));
        let Some(fom) = fom.map_err(Failure::Permanent)? else { return Ok(()) };
        let had_one = self.model.replace(self.load_model(&fom.into()).await?).is_some();
        if had_one && self.is_prepared() {
            self.send_hello();
            self.update_routes().await?;
        }
        Ok(())
    }
}
