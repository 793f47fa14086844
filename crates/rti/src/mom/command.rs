//! Interactions that the RTI acts on: adjustments, requests, and services on another federate's behalf.

use std::time::Duration;

use wshla_api::*;
use wshla_fom::InteractionClass;

use super::encoding::{Input, flag, text};
use super::report::exception_text;
use crate::id::{FederateId, Id, InteractionId};
use crate::object::Selection;
use crate::switches::{MEMBER_SWITCHES, Switch};
use crate::{Federation, MemberId};

/// An interaction of a predefined class.
pub(super) struct Command<'a> {
    /// The last part of the class's name.
    pub name: &'a str,
    class: &'a InteractionClass,
    values: &'a ParameterValues,
    /// The sender's edition, which decides how the values are encoded.
    edition: Edition,
}

/// Why a command had no effect.
pub(super) enum Fault {
    Parameter(String),
    Refused(Exception),
}

impl From<Exception> for Fault {
    fn from(exception: Exception) -> Self {
        Self::Refused(exception)
    }
}

impl<'a> Command<'a> {
    pub fn optional<T>(
        &self,
        name: &str,
        decode: impl FnOnce(&mut Input<'a>) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        let Some(value) = self.class.parameter_named(name).ok().and_then(|handle| self.values.get(handle)) else {
            return Ok(None);
        };
        let decoded = Input::decode(value, decode);
        decoded.map(Some).ok_or_else(|| Fault::Parameter(format!("{name} is malformed; encode it as the MIM says")))
    }

    pub fn required<T>(&self, name: &str, decode: impl FnOnce(&mut Input<'a>) -> Option<T>) -> Result<T, Fault> {
        self.optional(name, decode)?.ok_or_else(|| Fault::Parameter(format!("{name} is missing; send it too")))
    }

    pub fn handle<H: Handle>(&self, name: &str) -> Result<H, Fault> {
        self.required(name, Input::handle)
    }
}

impl Federation {
    /// Acts on an interaction for which [`Mom::is_command`](super::Mom::is_command) holds. A failure is only reported.
    #[inline(never)]
    pub(crate) fn run_command(&mut self, sender: MemberId, class: InteractionId, values: &ParameterValues) {
        let (fom, sender) = (self.model.fom.clone(), &self.members[sender]);
        let Some(class) = self.mom.commands[class.index()].and_then(|class| fom.interaction_class(class.handle()))
        else {
            return;
        };
        let command = Command { name: class.name(), class, values, edition: sender.edition };
        let about = command.handle("HLAfederate").map_or(sender.federate, FederateId::of);
        let Err(fault) = self.execute(&command) else { return };
        self.report(Some(about), "HLAreportMOMexception", |_, edition| {
            let (exception, is_of_parameter) = match &fault {
                Fault::Parameter(cause) => (text(cause), true),
                Fault::Refused(exception) => (exception_text(exception, edition), false),
            };
            let service = text(class.full_name());
            vec![("HLAservice", service), ("HLAexception", exception), ("HLAparameterError", flag(is_of_parameter))]
        });
    }

    /// Whether an interaction is how a manager answers a save or restore for a federate.
    pub(crate) fn is_save_command(&self, class: InteractionClassHandle) -> bool {
        let command = self.mom.commands.get(InteractionId::of(class).index()).copied().flatten();
        let name = command.map_or("", |class| self.model.interaction(class).name());
        matches!(name, "HLAfederateSaveBegun" | "HLAfederateSaveComplete" | "HLAfederateRestoreComplete")
    }

    fn execute(&mut self, command: &Command) -> Result<(), Fault> {
        let is_request = command.name.starts_with("HLArequest") && !command.class.path().contains(".HLAservice.");
        if command.class.path().starts_with("HLAmanager.HLAfederation.") {
            if is_request {
                return self.answer_about_federation(command);
            }
            let on = command.required("HLAautoProvide", Input::flag)?;
            if std::mem::replace(&mut self.switches.auto_provide, on) != on {
                self.federation_changed(&["HLAautoProvide"]);
            }
            return Ok(());
        }

        let federate: FederateHandle = command.handle("HLAfederate")?;
        let member = self.members.with_handle(FederateId::of(federate)).ok_or_else(|| {
            exception!(
                FederateNotExecutionMember,
                "no joined federate has the handle {federate}; see HLAfederateHandle"
            )
        })?;
        let state = || command.required("HLAreportingState", Input::flag);
        match command.name {
            _ if is_request => self.answer_about_federate(member, command)?,
            "HLAsetTiming" => {
                let seconds = command.required("HLAreportPeriod", Input::integer)?;
                self.set_period(member, Duration::from_secs(seconds.into()));
            }
            "HLAmodifyAttributeState" => self.modify_attribute_state(member, command)?,
            "HLAsetSwitches" => self.set_switches(member, command)?,
            "HLAsetServiceReporting" => self.set_switch(member, Switch::ServiceReporting, state()?)?,
            "HLAsetExceptionReporting" => self.set_switch(member, Switch::ExceptionReporting, state()?)?,
            "HLAresignFederationExecution" => {
                let action = command.required("HLAresignAction", |input| input.resign_action(command.edition))?;
                self.check_resignation(member, action)?;
                self.force_resign(member, action, "another federate has resigned this one through the MOM".into());
            }
            _ => _ = self.invoke(member, &mut self.call_for(command)?)?,
        }
        Ok(())
    }

    fn set_switches(&mut self, member: MemberId, command: &Command) -> Result<(), Fault> {
        let mut changes = Vec::new();
        for (switch, name) in MEMBER_SWITCHES {
            changes.extend(command.optional(name, Input::flag)?.map(|on| (switch, on)));
        }
        let action = command.optional("HLAautomaticResignAction", |input| input.resign_action(command.edition))?;
        changes.iter().try_for_each(|&(switch, on)| self.check_switch(member, switch, on))?;
        changes.into_iter().try_for_each(|(switch, on)| self.set_switch(member, switch, on))?;
        action.into_iter().for_each(|action| self.set_automatic_resign(member, action));
        Ok(())
    }

    fn modify_attribute_state(&mut self, member: MemberId, command: &Command) -> Result<(), Fault> {
        let (object, attribute) = (command.handle("HLAobjectInstance")?, command.handle("HLAattribute")?);
        let is_to_own = command.required("HLAattributeState", Input::flag)?;
        let Selection { id, attributes: attribute, .. } = self.selection(member, object, &[attribute])?;
        let mut routing = self.copy_routing(id);
        let owner = routing.owners(&attribute).first().map(|(owner, _)| *owner);
        if owner == Some(MemberId::RTI) {
            let attribute = self.describe(id, &attribute);
            return Err(exception!(AttributeNotOwned, "{attribute} belongs to the RTI, and always will").into());
        }
        self.check_published(member, self.known(member, object)?.1, &attribute)?;
        if !routing.is_live() || is_to_own == (owner == Some(member)) {
            return Ok(());
        }
        if is_to_own {
            owner.into_iter().for_each(|owner| self.disown(id, &mut routing, owner, &attribute));
            self.serve_acquirer(member, id, &mut routing, &attribute, None);
            self.give(&mut routing, member, &attribute);
            self.answer_acquisitions(id, &mut routing, member, &attribute);
        } else {
            self.divest(id, &mut routing, member, &attribute, &Tag::default());
        }
        self.reroute(id, routing);
        Ok(())
    }

    /// The call that a service interaction stands for.
    #[rustfmt::skip]
    fn call_for(&self, command: &Command) -> Result<Call, Fault> {
        use Call::*;
        let class = || command.handle("HLAobjectClass");
        let interaction = || command.handle("HLAinteractionClass");
        let object = || command.handle("HLAobjectInstance");
        let attributes = || command.required("HLAattributeList", Input::handles);
        let attributes_or_all = || command.optional("HLAattributeList", Input::handles);
        let directed = || command.required("HLAinteractionClassList", Input::handles);
        let directed_or_all = || command.optional("HLAinteractionClassList", Input::handles);
        let passive = || command.optional("HLAactive", Input::flag).map(|active| active == Some(false));
        let succeeded = || command.required("HLAsuccessIndicator", Input::flag);
        let time_key = |input: &mut Input| input.time(self.time.kind);
        let time = || command.required("HLAtimeStamp", time_key);
        let lookahead = || command.required("HLAlookahead", time_key).map(LogicalTimeInterval);
        let order = || command.required("HLAsendOrder", |input| input.order(command.edition));
        let transportation = || match command.edition {
            Edition::Hla4 => command.handle("HLAtransportation"),
            Edition::Evolved =>
                Ok(self.model.fom.transportation_named(&command.required("HLAtransportation", Input::text)?)?.handle()),
        };
        Ok(match &command.name["HLA".len()..] {
            "synchronizationPointAchieved" =>
                SynchronizationPointAchieved { label: command.required("HLAlabel", Input::text)?, successfully: true },
            "federateSaveBegun" => FederateSaveBegun {},
            "federateSaveComplete" => if succeeded()? { FederateSaveComplete {} } else { FederateSaveNotComplete {} },
            "federateRestoreComplete" =>
                if succeeded()? { FederateRestoreComplete {} } else { FederateRestoreNotComplete {} },
            "publishObjectClassAttributes" =>
                PublishObjectClassAttributes { class: class()?, attributes: attributes()? },
            "unpublishObjectClassAttributes" =>
                UnpublishObjectClassAttributes { class: class()?, attributes: attributes_or_all()? },
            "publishInteractionClass" => PublishInteractionClass { class: interaction()? },
            "unpublishInteractionClass" => UnpublishInteractionClass { class: interaction()? },
            "publishObjectClassDirectedInteractions" =>
                PublishObjectClassDirectedInteractions { class: class()?, interactions: directed()? },
            "unpublishObjectClassDirectedInteractions" =>
                UnpublishObjectClassDirectedInteractions { class: class()?, interactions: directed_or_all()? },
            "subscribeObjectClassAttributes" => SubscribeObjectClassAttributes {
                class: class()?, attributes: attributes()?, rate: None, passive: passive()?,
            },
            "unsubscribeObjectClassAttributes" =>
                UnsubscribeObjectClassAttributes { class: class()?, attributes: attributes_or_all()? },
            "subscribeInteractionClass" => SubscribeInteractionClass { class: interaction()?, passive: passive()? },
            "unsubscribeInteractionClass" => UnsubscribeInteractionClass { class: interaction()? },
            "subscribeObjectClassDirectedInteractions" => SubscribeObjectClassDirectedInteractions {
                class: class()?, interactions: directed()?, universally: false,
            },
            "unsubscribeObjectClassDirectedInteractions" =>
                UnsubscribeObjectClassDirectedInteractions { class: class()?, interactions: directed_or_all()? },
            "deleteObjectInstance" => DeleteObjectInstance {
                object: object()?,
                tag: command.optional("HLAtag", Input::opaque)?.map(Tag::from).unwrap_or_default(),
                time: command.optional("HLAtimeStamp", |input| match input.rest {
                    [0, 0, 0, 0] => input.opaque().map(|_| None),
                    _ => time_key(input).map(Some),
                })?.flatten(),
            },
            "localDeleteObjectInstance" => LocalDeleteObjectInstance { object: object()? },
            "requestAttributeTransportationTypeChange" => RequestAttributeTransportationTypeChange {
                object: object()?, attributes: attributes()?, transportation: transportation()?,
            },
            "requestInteractionTransportationTypeChange" =>
                RequestInteractionTransportationTypeChange { class: interaction()?, transportation: transportation()? },
            "unconditionalAttributeOwnershipDivestiture" => UnconditionalAttributeOwnershipDivestiture {
                object: object()?, attributes: attributes()?, tag: Tag::default(),
            },
            "enableTimeRegulation" => EnableTimeRegulation { lookahead: lookahead()? },
            "disableTimeRegulation" => DisableTimeRegulation {},
            "enableTimeConstrained" => EnableTimeConstrained {},
            "disableTimeConstrained" => DisableTimeConstrained {},
            "timeAdvanceRequest" => TimeAdvanceRequest { time: time()? },
            "timeAdvanceRequestAvailable" => TimeAdvanceRequestAvailable { time: time()? },
            "nextMessageRequest" => NextMessageRequest { time: time()? },
            "nextMessageRequestAvailable" => NextMessageRequestAvailable { time: time()? },
            "flushQueueRequest" => FlushQueueRequest { time: time()? },
            "enableAsynchronousDelivery" => EnableAsynchronousDelivery {},
            "disableAsynchronousDelivery" => DisableAsynchronousDelivery {},
            "modifyLookahead" => ModifyLookahead { lookahead: lookahead()? },
            "changeAttributeOrderType" =>
                ChangeAttributeOrderType { object: object()?, attributes: attributes()?, order: order()? },
            "changeInteractionOrderType" => ChangeInteractionOrderType { class: interaction()?, order: order()? },
            name => unreachable!("the standard MIM has no service {name}"),
        })
    }
}
