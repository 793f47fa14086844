//! The client for the Federate Protocol, on the Rust library.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use wshla_client::*;

use super::{Client, Event, FomNames, Handler, Request};

pub struct FedProClient {
    rti: Ambassador,
    names: FomNames,
    class: ObjectClassHandle,
    attribute: AttributeHandle,
    interaction: InteractionClassHandle,
    parameter: ParameterHandle,
    objects: Vec<ObjectInstanceHandle>,
    inboxes: BTreeMap<u32, InteractionClassHandle>,
}

impl FedProClient {
    pub fn connect(url: &str, names: FomNames) -> Result<Self> {
        let (class, attribute, interaction, parameter, objects) = Default::default();
        // A token that is meant for some other server would be refused by this one. Nobody restarts it.
        let rti = Ambassador::open(
            url,
            &Options { token: None, resume_window: std::time::Duration::ZERO, ..Options::default() },
        )?;
        rti.connect(None, None)?;
        Ok(Self { rti, names, class, attribute, interaction, parameter, objects, inboxes: BTreeMap::new() })
    }

    fn look_up_attribute(&mut self) -> Result<()> {
        self.class = self.rti.get_object_class_handle(self.names.class)?;
        self.attribute = self.rti.get_attribute_handle(self.class, self.names.attribute)?;
        Ok(())
    }

    fn look_up_parameter(&mut self) -> Result<()> {
        self.interaction = self.rti.get_interaction_class_handle(self.names.interaction)?;
        self.parameter = self.rti.get_parameter_handle(self.interaction, self.names.parameter)?;
        Ok(())
    }
}

impl Client for FedProClient {
    fn request(&mut self, request: Request<'_>) -> Result<()> {
        match request {
            Request::PublishAttribute | Request::SubscribeAttribute => self.look_up_attribute()?,
            Request::PublishInteraction | Request::SubscribeInteraction => self.look_up_parameter()?,
            Request::PublishInbox(inbox) | Request::SubscribeInbox(inbox) => {
                self.look_up_parameter()?;
                self.inboxes.insert(inbox, self.rti.get_interaction_class_handle(self.names.inbox(inbox))?);
            }
            _ => {}
        }
        let Self { ref rti, class, attribute, interaction, parameter, .. } = *self;
        match request {
            Request::Create { federation, fom } => {
                let module = FomModule::File { name: format!("{federation}.xml"), content: fom.to_owned().into() };
                rti.create_federation_execution(federation, [module], None, None)?;
            }
            Request::Join { name, federation } => {
                _ = rti.join_federation_execution(name, federation, federation, [])?
            }
            Request::Resign => rti.resign_federation_execution(ResignAction::DeleteObjects)?,
            Request::RegisterPoint(label) => rti.register_federation_synchronization_point(label, "", None)?,
            Request::AchievePoint(label) => rti.synchronization_point_achieved(label, true)?,
            Request::PublishAttribute => rti.publish_object_class_attributes(class, [attribute])?,
            Request::SubscribeAttribute => rti.subscribe_object_class_attributes(class, [attribute], None, false)?,
            Request::PublishInteraction => rti.publish_interaction_class(interaction)?,
            Request::SubscribeInteraction => rti.subscribe_interaction_class(interaction, false)?,
            Request::Register => self.objects.push(rti.register_object_instance(class, None)?),
            Request::RegisterAnother => _ = rti.pipeline().register_object_instance(class, None)?,
            Request::Update { object, value, time } => {
                let object = self.objects[object];
                rti.update_attribute_values(object, [(attribute, value)], &[0], time.map(LogicalTime::from))?;
            }
            Request::Send(value) => _ = rti.send_interaction(interaction, [(parameter, value)], &[0], None)?,
            Request::Constrain => rti.enable_time_constrained()?,
            Request::Regulate { lookahead } => rti.enable_time_regulation(lookahead)?,
            Request::Advance(time) => rti.time_advance_request(time)?,
            Request::NextMessage(time) => rti.next_message_request(time)?,
            Request::PublishInbox(inbox) => rti.publish_interaction_class(self.inboxes[&inbox])?,
            Request::SubscribeInbox(inbox) => rti.subscribe_interaction_class(self.inboxes[&inbox], false)?,
            Request::SendTo { inbox, value, time } => {
                _ = rti.send_interaction(self.inboxes[&inbox], [(parameter, value)], &[0], time)?
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.rti.flush()?)
    }

    fn evoke(&mut self, handler: Handler<'_>) -> Result<()> {
        let next = self.rti.next_callback(Duration::from_secs(1));
        let Ok(Some(callback)) = &next else { return Ok(next.map(drop)?) };
        let text = match callback {
            Callback::ReflectAttributeValues { values, .. } => {
                return handler(Event::Reflected(values.get(self.attribute).unwrap_or_default()));
            }
            Callback::ReceiveInteraction { values, .. } => {
                return handler(Event::Received(values.get(self.parameter).unwrap_or_default()));
            }
            Callback::AnnounceSynchronizationPoint { label: text, .. }
            | Callback::FederationSynchronized { label: text, .. }
            | Callback::ConnectionLost { reason: text } => text.as_str(),
            _ => "",
        };
        Event::named(callback.kind().name(), text, &[])?.map_or(Ok(()), handler)
    }
}
