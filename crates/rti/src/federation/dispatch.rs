//! From each call to its handler.

use wshla_api::*;

use super::{Federation, Member};
use crate::declaration::SubscriptionOptions;
use crate::id::{ClassId, InteractionId};
use crate::object::Preference;
use crate::support::order_type;
use crate::switches::Switch;
use crate::time::Advance;
use crate::{MemberId, refuse};

impl Federation {
    #[inline(always)]
    pub(crate) fn invoke(&mut self, member: MemberId, call: &mut Call) -> Result<Reply> {
        let whole = |call: &mut Call| std::mem::replace(call, Call::Disconnect {});
        let is_reported =
            |caller: &Member| caller.has(Switch::ServiceReporting) || caller.has(Switch::ExceptionReporting);
        let is_plain =
            |caller: &Member| !is_reported(caller) && caller.withheld.is_none() && caller.unseen_success().is_none();
        if let Call::GetObjectClassName { .. } | Call::RequestInstanceAttributeValueUpdate { .. } = call
            && let Some(reply) = self.transfer_fom(member, call)
        {
            return Ok(reply);
        }
        // The two calls that matter for speed are handled by reference, since a `Call` is large to move.
        match call {
            _ if !self.members.get(member).is_some_and(is_plain) => self.invoke_checked(member, whole(call)),
            Call::UpdateAttributeValues { object, values, tag, time } => {
                self.update(member, object, values, tag, *time)
            }
            Call::SendInteraction { class, values, tag, time } => {
                self.send_interaction(member, class, values, None, tag, *time)
            }
            _ => {
                let choice = self.take_choice(member, call);
                self.perform(member, whole(call), choice)
            }
        }
    }

    #[inline(never)]
    fn invoke_checked(&mut self, member: MemberId, mut call: Call) -> Result<Reply> {
        if self.members.get(member).is_none() {
            refuse!(FederateNotExecutionMember, "this federate is no longer joined to {:?}; join again", self.name);
        }
        let choice = self.take_choice(member, &mut call);
        self.invoke_and_report(member, call, |federation, call| {
            federation.check_not_suspended(member, &call)?;
            federation.perform(member, call, choice)
        })
    }

    /// The handle that a member has chosen from its lease, for what the call creates.
    fn take_choice(&self, member: MemberId, call: &mut Call) -> Option<u32> {
        self.members[member].extensions.leased_handles.then(|| lease::take_choice(call))?
    }

    /// One arm for each service, in the order of the catalogue. Arguments are checked from left to right.
    #[rustfmt::skip]
    #[expect(clippy::unit_arg, reason = "every result becomes a reply in the same way, be it nothing")]
    #[inline(never)]
    fn perform(&mut self, member: MemberId, call: Call, choice: Option<u32>) -> Result<Reply> {
        use Call::*;
        let options = |federation: &Self, passive, rate: Option<String>| {
            federation.model.rate(rate.as_deref()).map(|rate| Some(SubscriptionOptions { passive, rate }))
        };
        let has = |federation: &Self, switch| federation.members[member].has(switch);
        let query = |federation: &Self, time: Option<_>| TimeQuery(time.map(|time| federation.time.logical(time)));
        let service = call.service();
        Ok(match call {
            Connect { .. } | Disconnect {} | CreateFederationExecution { .. } | DestroyFederationExecution { .. }
            | ListFederationExecutions {} | ListFederationExecutionMembers { .. } | JoinFederationExecution { .. } => {
                refuse!(RtiInternalError, "{} is not a service of a federation, but of its host", service.name())
            }
            ResignFederationExecution { action } => self.resign(member, action)?.into(),
            RegisterFederationSynchronizationPoint { label, tag, federates } =>
                self.register_point(member, label, tag, &federates.unwrap_or_default())?.into(),
            SynchronizationPointAchieved { label, successfully } => self.achieve_point(member, label, successfully)?.into(),
            RequestFederationSave { label, time } => self.request_save(member, label, time)?.into(),
            FederateSaveBegun {} => self.begin_saving(member)?.into(),
            FederateSaveComplete {} => self.finish_saving(member, true)?.into(),
            FederateSaveNotComplete {} => self.finish_saving(member, false)?.into(),
            AbortFederationSave {} => self.abort_save(member)?.into(),
            QueryFederationSaveStatus {} => self.report_save_status(member).into(),
            RequestFederationRestore { label } => self.request_restore(member, label)?.into(),
            FederateRestoreComplete {} => self.finish_restoring(member, true)?.into(),
            FederateRestoreNotComplete {} => self.finish_restoring(member, false)?.into(),
            AbortFederationRestore {} => self.abort_restore(member)?.into(),
            QueryFederationRestoreStatus {} => self.report_restore_status(member).into(),

            PublishObjectClassAttributes { class, attributes } =>
                self.publish_attributes(member, self.model.class_attributes(class, Some(attributes))?).into(),
            UnpublishObjectClassAttributes { class, attributes } =>
                self.unpublish_attributes(member, self.model.class_attributes(class, attributes)?)?.into(),
            PublishInteractionClass { class } =>
                self.publish_interaction(member, self.model.defined_interaction(class)?).into(),
            UnpublishInteractionClass { class } =>
                self.unpublish_interaction(member, self.model.defined_interaction(class)?).into(),
            PublishObjectClassDirectedInteractions { class, interactions } =>
                self.publish_directed(member, self.pairs(class, Some(interactions))?, true).into(),
            UnpublishObjectClassDirectedInteractions { class, interactions } =>
                self.publish_directed(member, self.pairs(class, interactions)?, false).into(),
            SubscribeObjectClassAttributes { class, attributes, rate, passive } => {
                let attributes = self.model.class_attributes(class, Some(attributes))?;
                self.subscribe_attributes(member, attributes, options(self, passive, rate)?).into()
            }
            UnsubscribeObjectClassAttributes { class, attributes } =>
                self.subscribe_attributes(member, self.model.class_attributes(class, attributes)?, None).into(),
            SubscribeInteractionClass { class, passive } => self.subscribe_interaction(member, class, None, Some(passive))?.into(),
            UnsubscribeInteractionClass { class } => self.subscribe_interaction(member, class, None, None)?.into(),
            SubscribeObjectClassDirectedInteractions { class, interactions, universally } =>
                self.subscribe_directed(member, self.pairs(class, Some(interactions))?, Some(universally)).into(),
            UnsubscribeObjectClassDirectedInteractions { class, interactions } =>
                self.subscribe_directed(member, self.pairs(class, interactions)?, None).into(),

            ReserveObjectInstanceName { name } => self.reserve_name(member, name)?.into(),
            ReleaseObjectInstanceName { name } => self.release_names(member, &[name])?.into(),
            ReserveMultipleObjectInstanceNames { names } => self.reserve_names(member, names)?.into(),
            ReleaseMultipleObjectInstanceNames { names } => self.release_names(member, &names)?.into(),
            RegisterObjectInstance { class, name } => self.register(member, class, name, &[], choice)?.into(),
            UpdateAttributeValues { object, mut values, mut tag, time } =>
                self.update(member, &object, &mut values, &mut tag, time)?,
            SendInteraction { class, mut values, mut tag, time } =>
                self.send_interaction(member, &class, &mut values, None, &mut tag, time)?,
            SendDirectedInteraction { class, object, values, tag, time } =>
                self.send_directed(member, class, object, values, tag, time)?,
            DeleteObjectInstance { object, tag, time } => self.delete(member, object, tag, time)?,
            LocalDeleteObjectInstance { object } => self.delete_locally(member, object)?.into(),
            RequestInstanceAttributeValueUpdate { object, attributes, tag } =>
                self.request_instance_values(self.selection(member, object, &attributes)?, &tag).into(),
            RequestClassAttributeValueUpdate { class, attributes, tag } =>
                self.request_class_values(member, self.model.class_attributes(class, Some(attributes))?, tag).into(),
            RequestAttributeTransportationTypeChange { object, attributes, transportation } => {
                let selection = self.selection(member, object, &attributes)?;
                self.request_attribute_transportation(selection, transportation)?.into()
            }
            ChangeDefaultAttributeTransportationType { class, attributes, transportation } => {
                let change = Preference::Transportation(self.model.defined_transportation(transportation)?);
                self.change_defaults(member, self.model.class_attributes(class, Some(attributes))?, change).into()
            }
            QueryAttributeTransportationType { object, attribute } =>
                self.query_attribute_transportation(member, object, attribute)?.into(),
            RequestInteractionTransportationTypeChange { class, transportation } =>
                self.request_interaction_transportation(member, class, transportation)?.into(),
            QueryInteractionTransportationType { federate, class } =>
                self.query_interaction_transportation(member, federate, class)?.into(),

            UnconditionalAttributeOwnershipDivestiture { object, attributes, tag } =>
                self.divest_unconditionally(self.selection(member, object, &attributes)?, &tag)?.into(),
            NegotiatedAttributeOwnershipDivestiture { object, attributes, tag } =>
                self.offer(self.selection(member, object, &attributes)?, &tag)?.into(),
            ConfirmDivestiture { object, attributes, tag } =>
                self.confirm_divestiture(self.selection(member, object, &attributes)?, &tag)?.into(),
            AttributeOwnershipAcquisition { object, attributes, tag } =>
                self.acquire(self.selection(member, object, &attributes)?, &tag, false)?.into(),
            AttributeOwnershipAcquisitionIfAvailable { object, attributes, tag } =>
                self.acquire(self.selection(member, object, &attributes)?, &tag, true)?.into(),
            AttributeOwnershipReleaseDenied { object, attributes, tag } =>
                self.deny_release(self.selection(member, object, &attributes)?, &tag)?.into(),
            AttributeOwnershipDivestitureIfWanted { object, attributes, tag } =>
                self.divest_if_wanted(self.selection(member, object, &attributes)?, &tag)?.into(),
            CancelNegotiatedAttributeOwnershipDivestiture { object, attributes } =>
                self.cancel_offer(self.selection(member, object, &attributes)?)?.into(),
            CancelAttributeOwnershipAcquisition { object, attributes } =>
                self.cancel_acquisition(self.selection(member, object, &attributes)?)?.into(),
            QueryAttributeOwnership { object, attributes } =>
                self.query_ownership(self.selection(member, object, &attributes)?).into(),
            IsAttributeOwnedByFederate { object, attribute } =>
                self.owns(self.selection(member, object, &[attribute])?).into(),

            EnableTimeRegulation { lookahead } => self.enable_regulation(member, lookahead)?.into(),
            DisableTimeRegulation {} => self.disable_regulation(member)?.into(),
            EnableTimeConstrained {} => self.enable_constraint(member)?.into(),
            DisableTimeConstrained {} => self.disable_constraint(member)?.into(),
            TimeAdvanceRequest { time } => self.request_advance(member, Advance::Time, time)?.into(),
            TimeAdvanceRequestAvailable { time } => self.request_advance(member, Advance::TimeAvailable, time)?.into(),
            NextMessageRequest { time } => self.request_advance(member, Advance::NextMessage, time)?.into(),
            NextMessageRequestAvailable { time } => self.request_advance(member, Advance::NextMessageAvailable, time)?.into(),
            FlushQueueRequest { time } => self.request_advance(member, Advance::Flush, time)?.into(),
            EnableAsynchronousDelivery {} => self.set_asynchronous_delivery(member, true)?.into(),
            DisableAsynchronousDelivery {} => self.set_asynchronous_delivery(member, false)?.into(),
            QueryGalt {} => query(self, self.galt(member)).into(),
            QueryLogicalTime {} => self.query_logical_time(member).into(),
            QueryLits {} => query(self, self.lits(member)).into(),
            ModifyLookahead { lookahead } => self.modify_lookahead(member, lookahead)?.into(),
            QueryLookahead {} => self.query_lookahead(member)?.into(),
            Retract { retraction } => self.retract(member, retraction)?.into(),
            ChangeAttributeOrderType { object, attributes, order } =>
                self.change_attribute_order(self.selection(member, object, &attributes)?, order)?.into(),
            ChangeDefaultAttributeOrderType { class, attributes, order } => {
                let attributes = self.model.class_attributes(class, Some(attributes))?;
                self.change_defaults(member, attributes, Preference::Order(order)).into()
            }
            ChangeInteractionOrderType { class, order } =>
                self.change_interactions(member, self.published_class(member, class)?, Preference::Order(order)).into(),

            CreateRegion { dimensions } => self.create_region(member, &dimensions, choice)?.into(),
            CommitRegionModifications { regions } => self.commit_regions(member, &regions)?.into(),
            DeleteRegion { region } => self.delete_region(member, region)?.into(),
            RegisterObjectInstanceWithRegions { class, regions, name } =>
                self.register(member, class, name, &regions, choice)?.into(),
            AssociateRegionsForUpdates { object, regions } => self.associate(member, object, &regions, true)?.into(),
            UnassociateRegionsForUpdates { object, regions } => self.associate(member, object, &regions, false)?.into(),
            SubscribeObjectClassAttributesWithRegions { class, regions, passive, rate } =>
                self.subscribe_with_regions(member, class, &regions, options(self, passive, rate)?)?.into(),
            UnsubscribeObjectClassAttributesWithRegions { class, regions } =>
                self.subscribe_with_regions(member, class, &regions, None)?.into(),
            SubscribeInteractionClassWithRegions { class, passive, regions } =>
                self.subscribe_interaction(member, class, Some(regions), Some(passive))?.into(),
            UnsubscribeInteractionClassWithRegions { class, regions } =>
                self.subscribe_interaction(member, class, Some(regions), None)?.into(),
            SendInteractionWithRegions { class, mut values, regions, mut tag, time } =>
                self.send_interaction(member, &class, &mut values, Some(&regions), &mut tag, time)?,
            RequestAttributeValueUpdateWithRegions { class, regions, tag } =>
                self.request_values_in_regions(member, class, &regions, tag)?.into(),

            GetFederateHandle { name } => self.federate_handle(&name)?.into(),
            GetFederateName { federate } => self.federate_name(federate)?.into(),
            GetObjectClassHandle { name } => self.model.fom.object_class_named(&name)?.handle().into(),
            GetObjectClassName { class } => self.valid_class(class)?.full_name().to_owned().into(),
            GetKnownObjectClassHandle { object } => self.known(member, object)?.1.handle().into(),
            GetObjectInstanceHandle { name } => self.object_named(member, &name)?.into(),
            GetObjectInstanceName { object } => self.objects.name(self.known(member, object)?.0).into(),
            GetAttributeHandle { class, name } => self.valid_class(class)?.attribute_named(&name)?.into(),
            GetAttributeName { class, attribute } => self.attribute_name(class, attribute)?.into(),
            GetUpdateRateValue { rate } => self.update_rate_value(&rate)?.into(),
            GetUpdateRateValueForAttribute { object, attribute } =>
                self.update_rate_of(self.selection(member, object, &[attribute])?)?.into(),
            GetInteractionClassHandle { name } => self.model.fom.interaction_class_named(&name)?.handle().into(),
            GetInteractionClassName { class } => self.valid_interaction(class)?.full_name().to_owned().into(),
            GetParameterHandle { class, name } => self.valid_interaction(class)?.parameter_named(&name)?.into(),
            GetParameterName { class, parameter } => self.parameter_name(class, parameter)?.into(),
            GetOrderType { name } => order_type(&name)?.into(),
            GetOrderName { order } => order.name().to_owned().into(),
            GetTransportationTypeHandle { name } => self.model.fom.transportation_named(&name)?.handle().into(),
            GetTransportationTypeName { transportation } => self.transportation_name(transportation)?.into(),
            GetAvailableDimensionsForObjectClass { class } => self.available_dimensions(class)?.into(),
            GetAvailableDimensionsForInteractionClass { class } => self.valid_interaction(class)?.dimensions().to_vec().into(),
            GetDimensionHandle { name } => self.model.fom.dimension_named(&name)?.handle().into(),
            GetDimensionName { dimension } => self.valid_dimension(dimension)?.name().to_owned().into(),
            GetDimensionUpperBound { dimension } => self.valid_dimension(dimension)?.upper_bound().into(),
            GetDimensionHandleSet { region } => self.region_dimensions(region)?.into(),
            GetRangeBounds { region, dimension } => self.range_bounds(region, dimension)?.into(),
            SetRangeBounds { region, dimension, bounds } => self.set_range_bounds(member, region, dimension, bounds)?.into(),
            NormalizeServiceGroup { group } => (group.number() as u32).into(),
            NormalizeFederateHandle { federate } => self.federate(federate)?.0.into(),
            NormalizeObjectClassHandle { class } => ClassId::of(self.valid_class(class)?.handle()).0.into(),
            NormalizeInteractionClassHandle { class } => InteractionId::of(self.valid_interaction(class)?.handle()).0.into(),
            NormalizeObjectInstanceHandle { object } => self.normalize_object(object)?.into(),
            GetObjectClassRelevanceAdvisorySwitch {} => has(self, Switch::ObjectClassRelevanceAdvisory).into(),
            SetObjectClassRelevanceAdvisorySwitch { value } =>
                self.set_switch(member, Switch::ObjectClassRelevanceAdvisory, value)?.into(),
            GetAttributeRelevanceAdvisorySwitch {} => has(self, Switch::AttributeRelevanceAdvisory).into(),
            SetAttributeRelevanceAdvisorySwitch { value } =>
                self.set_switch(member, Switch::AttributeRelevanceAdvisory, value)?.into(),
            GetAttributeScopeAdvisorySwitch {} => has(self, Switch::AttributeScopeAdvisory).into(),
            SetAttributeScopeAdvisorySwitch { value } => self.set_switch(member, Switch::AttributeScopeAdvisory, value)?.into(),
            GetInteractionRelevanceAdvisorySwitch {} => has(self, Switch::InteractionRelevanceAdvisory).into(),
            SetInteractionRelevanceAdvisorySwitch { value } =>
                self.set_switch(member, Switch::InteractionRelevanceAdvisory, value)?.into(),
            GetConveyRegionDesignatorSetsSwitch {} => has(self, Switch::ConveyRegionDesignatorSets).into(),
            SetConveyRegionDesignatorSetsSwitch { value } =>
                self.set_switch(member, Switch::ConveyRegionDesignatorSets, value)?.into(),
            GetAutomaticResignDirective {} => self.members[member].automatic_resign.into(),
            SetAutomaticResignDirective { value } => self.set_automatic_resign(member, value).into(),
            GetServiceReportingSwitch {} => has(self, Switch::ServiceReporting).into(),
            SetServiceReportingSwitch { value } => self.set_switch(member, Switch::ServiceReporting, value)?.into(),
            GetExceptionReportingSwitch {} => has(self, Switch::ExceptionReporting).into(),
            SetExceptionReportingSwitch { value } => self.set_switch(member, Switch::ExceptionReporting, value)?.into(),
            GetSendServiceReportsToFileSwitch {} => has(self, Switch::SendServiceReportsToFile).into(),
            SetSendServiceReportsToFileSwitch { value } =>
                self.set_switch(member, Switch::SendServiceReportsToFile, value)?.into(),
            GetAutoProvideSwitch {} => self.switches.auto_provide.into(),
            GetDelaySubscriptionEvaluationSwitch {} => self.switches.delay_subscription_evaluation.into(),
            GetAdvisoriesUseKnownClassSwitch {} => self.switches.advisories_use_known_class.into(),
            GetAllowRelaxedDdmSwitch {} => self.switches.allow_relaxed_ddm.into(),
            GetNonRegulatedGrantSwitch {} => self.switches.non_regulated_grant.into(),
        })
    }
}
