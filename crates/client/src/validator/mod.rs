//! Decides which calls can be pipelined. It caches enough of the federate's state in the RTI to verify that a call will
//! be accepted.
//!
//! A call that it cannot verify waits for its response, and the RTI gives the exact exception. So it is always safe to
//! drop a cached fact, and the validator drops every fact that a call or callback may have changed.

mod discovered;
mod handles;
mod names;
mod objects;
mod regions;
mod time;

use foldhash::{HashMap, HashSet};
use wshla_api::*;

use self::handles::ValidHandles;
use self::names::{Reservations, is_legal};
use self::objects::Objects;
use self::regions::Regions;
use self::time::{TimeState, requested_time};

#[derive(Default)]
pub struct PipelineValidator {
    /// The RTI is wshla's. Only then are calls other than sends, advances and new bounds verified.
    pub verifies_changes: bool,
    handles: ValidHandles,
    objects: Objects,
    reservations: Reservations,
    regions: Regions,
    interactions: HashMap<InteractionClassHandle, Interaction>,
    time_state: Option<TimeState>,
    /// While a save or restore is running, the exception with which the RTI refuses most calls.
    suspension: Option<ExceptionKind>,
}

/// The facts about an interaction class that successful sends have shown.
#[derive(Default)]
struct Interaction {
    is_published: bool,
    parameters: HashSet<ParameterHandle>,
    regions: HashSet<RegionHandle>,
}

impl PipelineValidator {
    pub fn time_type(&self) -> Option<TimeType> {
        self.time_state.as_ref().map(|time_state| time_state.time_type)
    }

    /// Whether the federate is joined, and neither saving nor restoring.
    pub fn is_running(&self) -> bool {
        self.time_state.is_some() && self.suspension.is_none()
    }

    /// Whether the RTI is certain to accept a send, an advance or a region's new bounds. It fails only for an advance
    /// that is requested before the federate has taken a grant or an "enabled" callback, which the RTI cannot detect once
    /// it has sent the callback.
    #[inline]
    pub fn will_succeed(&self, call: &Call) -> Result<bool> {
        let Some(time_state) = &self.time_state else { return Ok(false) };
        if let Some(kind) = self.suspension {
            return match requested_time(call).is_some_and(|time| time_state.advance_will_succeed(time).is_err()) {
                true => Err(Exception::new(kind, "take the outcome of the save or restore first")),
                false => Ok(false),
            };
        }
        let sent = |class, values: &ParameterValues| {
            self.interactions.get(class).filter(|sent| values.handles().all(|name| sent.parameters.contains(&name)))
        };
        let (is_declared, time) = match call {
            Call::UpdateAttributeValues { object, values, time, .. } => {
                (self.objects.owns(object, values.handles(), None), time)
            }
            Call::SendInteraction { class, values, time, .. } => {
                (sent(class, values).is_some_and(|sent| sent.is_published), time)
            }
            Call::SendInteractionWithRegions { class, values, regions, time, .. } => {
                let fits = |sent: &Interaction| sent.is_published && regions.iter().all(|r| sent.regions.contains(r));
                (sent(class, values).is_some_and(fits), time)
            }
            Call::SendDirectedInteraction { class, object, values, time, .. } => {
                (self.objects.is_target(object, class) && sent(class, values).is_some(), time)
            }
            Call::SetRangeBounds { region, dimension, bounds } => {
                return Ok(self.regions.can_set(region, dimension, bounds));
            }
            _ => return requested_time(call).map_or(Ok(false), |time| time_state.advance_will_succeed(time)),
        };
        Ok(is_declared && time.is_none_or(|time| time_state.allows(time)))
    }

    /// As [`Self::will_succeed`], for an update of these attributes without a timestamp.
    #[inline]
    pub fn can_update(&self, object: &ObjectInstanceHandle, attributes: impl Iterator<Item = AttributeHandle>) -> bool {
        self.is_running() && self.objects.owns(object, attributes, None)
    }

    /// Whether the RTI is certain to accept a call that changes declarations, objects, regions or ownership. Every
    /// earlier call must have been given to [`Self::learn`], or have failed.
    pub fn will_accept_change(&self, call: &Call) -> bool {
        use Call::*;
        let Some(time_state) = self.time_state.as_ref().filter(|_| self.verifies_changes && self.is_running()) else {
            return false;
        };
        let (Self { handles, objects, regions, reservations, .. }, privilege) = (self, self.handles.privilege);
        let owns = |object, attributes: &[_]| objects.owns(object, attributes.iter().copied(), privilege);
        let can_acquire = |object, attributes| {
            objects.owns_none(object, attributes, privilege)
                && objects.class_of(object).is_some_and(|class| objects.publishes(&class, attributes, privilege))
        };
        let has_name = |name: &Option<String>| name.as_ref().is_none_or(|name| reservations.is_held(name));
        match call {
            PublishObjectClassAttributes { class, attributes }
            | SubscribeObjectClassAttributes { class, attributes, rate: None, .. }
            | RequestClassAttributeValueUpdate { class, attributes, .. } => handles.has_attributes(class, attributes),
            UnsubscribeObjectClassAttributes { class, attributes } => {
                handles.has_attributes(class, attributes.as_deref().unwrap_or_default())
            }
            UnpublishObjectClassAttributes { class, attributes } => {
                !objects.has_asked_to_acquire
                    && handles.has_attributes(class, attributes.as_deref().unwrap_or_default())
            }
            PublishInteractionClass { class }
            | UnpublishInteractionClass { class }
            | SubscribeInteractionClass { class, .. }
            | UnsubscribeInteractionClass { class } => handles.has_interaction(class),

            ReserveObjectInstanceName { name } => is_legal(name),
            ReserveMultipleObjectInstanceNames { names } => !names.is_empty() && names.iter().all(|it| is_legal(it)),
            ReleaseObjectInstanceName { name } => reservations.is_held(name),
            RegisterObjectInstance { class, name } => objects.publishes(class, &[], privilege) && has_name(name),
            DeleteObjectInstance { object, time, .. } => {
                objects.may_delete(object, privilege) && time.is_none_or(|time| time_state.allows(time))
            }
            RequestInstanceAttributeValueUpdate { object, attributes, .. }
            | QueryAttributeOwnership { object, attributes } => {
                objects.class_of(object).is_some_and(|class| handles.has_attributes(&class, attributes))
            }

            UnconditionalAttributeOwnershipDivestiture { object, attributes, .. }
            | AttributeOwnershipReleaseDenied { object, attributes, .. } => owns(object, attributes),
            NegotiatedAttributeOwnershipDivestiture { object, attributes, .. } => {
                owns(object, attributes) && !objects.may_be_negotiating(object)
            }
            AttributeOwnershipAcquisition { object, attributes, .. } => can_acquire(object, attributes),
            AttributeOwnershipAcquisitionIfAvailable { object, attributes, .. } => {
                can_acquire(object, attributes) && !objects.may_be_negotiating(object)
            }

            CreateRegion { dimensions } => regions.can_create(dimensions),
            CommitRegionModifications { regions: committed } => committed.iter().all(|it| regions.can_commit(it)),
            DeleteRegion { region } => regions.can_delete(region),
            RegisterObjectInstanceWithRegions { class, regions: pairs, name } => {
                let is_published = |pair: &AttributeRegions| objects.publishes(class, &pair.attributes, privilege);
                !pairs.is_empty() && pairs.iter().all(is_published) && regions.can_use(*class, pairs) && has_name(name)
            }
            AssociateRegionsForUpdates { object, regions: pairs }
            | UnassociateRegionsForUpdates { object, regions: pairs } => {
                objects.class_of(object).is_some_and(|class| regions.can_use(class, pairs))
            }
            SubscribeObjectClassAttributesWithRegions { class, regions: pairs, rate: None, .. }
            | UnsubscribeObjectClassAttributesWithRegions { class, regions: pairs } => {
                handles.has_attributes(class, &[]) && regions.can_use(*class, pairs)
            }
            _ => false,
        }
    }

    /// Whether the federate owns an attribute, or `None` if that is not known.
    pub fn owns(&self, object: &ObjectInstanceHandle, attribute: AttributeHandle) -> Option<bool> {
        let privilege = self
            .handles
            .privilege
            .filter(|_| self.verifies_changes && self.is_running() && !self.objects.is_acquiring(object))?;
        let is_owned = self.objects.owns(object, [attribute].into_iter(), Some(privilege));
        (is_owned || self.objects.owns_none(object, &[attribute], Some(privilege))).then_some(is_owned)
    }

    pub fn on_send(&mut self, call: &Call) {
        self.time_state.iter_mut().for_each(|time_state| time_state.on_send(call));
        if self.verifies_changes {
            self.reservations.on_send(call);
        }
        self.objects.on_send(call);
        self.invalidate(call);
    }

    /// `was_verified` says that the call was expected to succeed, which a MOM command can prevent.
    pub fn on_failure(&mut self, service: Service, kind: ExceptionKind, was_verified: bool) {
        use Service::*;
        self.time_state.iter_mut().for_each(|time_state| time_state.on_failure(service, kind));
        if was_verified && self.verifies_changes {
            self.forget_state();
        }
        self.objects.is_incomplete |=
            matches!(service, UnconditionalAttributeOwnershipDivestiture | ConfirmDivestiture);
    }

    /// Drops every fact but those about time and the FOM.
    fn forget_state(&mut self) {
        (self.objects, self.reservations, self.regions, self.interactions) = Default::default();
        (self.objects.is_incomplete, self.objects.has_asked_to_acquire) = (true, true);
    }

    /// Whether to query the lookahead before this call, so that later timestamps can be verified again after a restore.
    pub fn needs_lookahead(&self, call: &Call) -> bool {
        let is_unknown = self.time_state.as_ref().is_some_and(TimeState::is_lookahead_unknown);
        is_unknown && self.suspension.is_none() && call.is_timestamped_send()
    }

    fn invalidate(&mut self, call: &Call) {
        self.objects.invalidate(call, self.handles.privilege);
        self.regions.invalidate(call);
        match call {
            Call::UnpublishInteractionClass { class } => _ = self.interactions.remove(class),
            Call::DeleteRegion { region } => {
                self.interactions.values_mut().for_each(|sent| _ = sent.regions.remove(region))
            }
            _ => {}
        }
    }

    fn start_membership(&mut self, time_state: Option<TimeState>) {
        *self = Self { verifies_changes: self.verifies_changes, time_state, ..Self::default() };
        self.objects.follows_discoveries = self.verifies_changes;
    }

    /// Notes a verified call as it is sent, with the reply that it will get.
    pub fn on_verified(&mut self, call: &Call, reply: &Reply) {
        self.on_send(call);
        self.learn(call, reply);
    }

    /// Notes the response to an unverified call that has succeeded.
    pub fn on_success(&mut self, call: &Call, reply: &Reply) {
        // The call also outdates facts that were cached between its sending and its response.
        self.invalidate(call);
        self.learn(call, reply);
    }

    fn learn(&mut self, call: &Call, reply: &Reply) {
        self.handles.on_success(call, reply);
        self.objects.on_success(call, reply);
        self.regions.on_success(call, reply, |object| self.objects.class_of(object));
        match (call, reply) {
            (_, Reply::Joined(joined)) => self.start_membership(Some(TimeState::new(joined.time_type))),
            (Call::ResignFederationExecution { .. }, _) => self.start_membership(None),
            (Call::SendInteraction { class, values, .. }, _) => self.sent(*class, values).is_published = true,
            (Call::SendInteractionWithRegions { class, values, regions, .. }, _) => {
                let sent = self.sent(*class, values);
                sent.is_published = true;
                sent.regions.extend(regions);
            }
            (Call::SendDirectedInteraction { class, values, .. }, _) => _ = self.sent(*class, values),
            _ => self.time_state.iter_mut().for_each(|time_state| time_state.on_success(call, reply)),
        }
    }

    fn sent(&mut self, class: InteractionClassHandle, values: &ParameterValues) -> &mut Interaction {
        let sent = self.interactions.entry(class).or_default();
        sent.parameters.extend(values.handles());
        sent
    }

    /// Called when the federate takes the callback, which may be long after it arrived.
    #[inline]
    pub fn on_callback(&mut self, callback: &Callback) {
        let Some(time_state) = &mut self.time_state else { return };
        match callback {
            Callback::ReflectAttributeValues { .. } | Callback::ReceiveInteraction { .. } => {}
            Callback::InitiateFederateSave { .. } => self.suspension = Some(ExceptionKind::SaveInProgress),
            Callback::FederationRestoreBegun {} => self.suspension = Some(ExceptionKind::RestoreInProgress),
            Callback::FederationSaved {} | Callback::FederationNotSaved { .. } => self.suspension = None,
            Callback::FederationNotRestored { .. } => self.suspension = None,
            Callback::FederationRestored {} => {
                (*time_state, self.suspension) = (TimeState::restored(time_state.time_type), None);
                self.forget_state();
            }
            Callback::FederateResigned { .. } | Callback::ConnectionLost { .. } => self.start_membership(None),
            _ => {
                time_state.on_callback(callback);
                self.objects.on_callback(callback);
                self.reservations.on_callback(callback);
                self.regions.on_callback(callback);
            }
        }
    }
}
