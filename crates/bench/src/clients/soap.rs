//! The client for the 2010 Web Services API.

use anyhow::{Result, bail};
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use quick_xml::Reader;
use quick_xml::escape::escape;
use quick_xml::events::Event as XmlEvent;

use super::http::HttpEndpoint;
use super::{Client, Event, FomNames, Handler, Request};

pub struct SoapClient {
    endpoint: HttpEndpoint,
    names: FomNames,
    /// The session and the objects are kept as XML text.
    session: String,
    objects: Vec<String>,
}

/// Writes elements, each from a name and content that is XML already.
macro_rules! xml {
    ($($name:literal $content:expr),* $(,)?) => { format!(concat!($("<", $name, ">{}</", $name, ">"),*), $($content),*) };
}

fn time(time: f64) -> String {
    BASE64.encode(time.to_be_bytes())
}

/// Calls `visit` at the end of each element, with its name and the text since its last child.
fn walk(xml: &str, mut visit: impl FnMut(&str, &str) -> Result<()>) -> Result<()> {
    let (mut reader, mut start) = (Reader::from_str(xml), 0);
    loop {
        let before = reader.buffer_position() as usize;
        match reader.read_event()? {
            XmlEvent::End(end) if end.name().0 == "faultstring" => bail!("a call failed: {}", &xml[start..before]),
            XmlEvent::End(end) => visit(end.name().0, &xml[start..before])?,
            XmlEvent::Eof => return Ok(()),
            XmlEvent::Start(_) | XmlEvent::Empty(_) => {}
            _ => continue,
        }
        start = reader.buffer_position() as usize;
    }
}

impl SoapClient {
    pub fn connect(url: &str, names: FomNames) -> Result<Self> {
        let endpoint = HttpEndpoint::new(&format!("{url}/soap"), "text/xml; charset=utf-8")?;
        let mut client = Self { endpoint, names, session: String::new(), objects: Vec::new() };
        client.session = client.call("connect", &xml!("localSettingsDesignator" ""), "session")?;
        Ok(client)
    }

    fn post(&mut self, operation: &str, content: &str) -> Result<String> {
        let envelope = format!(
            r#"<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Header xmlns="urn:wshla:soap">{}</s:Header><s:Body><{operation} xmlns="http://standards.ieee.org/IEEE1516-2010/WSDL/v1">{content}</{operation}></s:Body></s:Envelope>"#,
            xml!("session" self.session, "wait" 1)
        );
        Ok(String::from_utf8(self.endpoint.post(envelope.into())?)?)
    }

    /// Gives the text of one element of the response.
    fn call(&mut self, operation: &str, content: &str, wanted: &str) -> Result<String> {
        let mut found = String::new();
        walk(&self.post(operation, content)?, |name, text| {
            if name == wanted {
                found = text.into();
            }
            Ok(())
        })?;
        Ok(found)
    }
}

impl Client for SoapClient {
    fn request(&mut self, request: Request<'_>) -> Result<()> {
        let FomNames { class, attribute, interaction, parameter, .. } = self.names;
        let attributes =
            || xml!("objectClassDesignator" class, "attributeDesignatorSet" xml!("attributeDesignator" attribute));
        let interactions = || xml!("interactionClassDesignator" interaction);
        let inbox = |number| xml!("interactionClassDesignator" self.names.inbox(number));
        let parameters = |value: &[u8]| {
            let pair = xml!("parameterDesignator" parameter, "parameterValue" BASE64.encode(value));
            xml!("parameterDesignatorValuePairSet" xml!("parameterDesignatorValuePair" pair), "userSuppliedTag" "AA==")
        };
        let point = |label| xml!("synchronizationPointLabel" escape(label));
        let (operation, content) = match request {
            Request::Create { federation, fom } => {
                let module = xml!("fomModule" format!("data:application/xml;base64,{}", BASE64.encode(fom)));
                (
                    "createFederationExecution",
                    xml!("federationExecutionName" federation, "fomDocumentDesignatorSet" module),
                )
            }
            Request::Join { name, federation } => (
                "joinFederationExecution",
                xml!("federateName" escape(name), "federateType" federation, "federationExecutionName" federation),
            ),
            Request::Resign => ("resignFederationExecution", xml!("resignAction" "DeleteObjects")),
            Request::RegisterPoint(label) => ("registerFederationSynchronizationPoint", point(label)),
            Request::AchievePoint(label) => ("synchronizationPointAchieved", point(label)),
            Request::PublishAttribute => ("publishObjectClassAttributes", attributes()),
            Request::SubscribeAttribute => ("subscribeObjectClassAttributes", attributes()),
            Request::PublishInteraction => ("publishInteractionClass", interactions()),
            Request::SubscribeInteraction => ("subscribeInteractionClass", interactions()),
            Request::Register | Request::RegisterAnother => {
                ("registerObjectInstance", xml!("objectClassDesignator" class))
            }
            Request::Update { object, value, time: timestamp } => {
                let pair = xml!("attributeDesignator" attribute, "attributeValue" BASE64.encode(value));
                let pairs = xml!("attributeDesignatorValuePair" pair);
                let update = xml!("objectInstanceDesignator" self.objects[object], "attributeDesignatorValuePairSet" pairs, "userSuppliedTag" "AA==");
                (
                    "updateAttributeValues",
                    update + &timestamp.map(|timestamp| xml!("timeStamp" time(timestamp))).unwrap_or_default(),
                )
            }
            Request::Send(value) => ("sendInteraction", interactions() + &parameters(value)),
            Request::SendTo { inbox: number, value, time: timestamp } => {
                ("sendInteraction", inbox(number) + &parameters(value) + &xml!("timeStamp" time(timestamp)))
            }
            Request::PublishInbox(number) => ("publishInteractionClass", inbox(number)),
            Request::SubscribeInbox(number) => ("subscribeInteractionClass", inbox(number)),
            Request::NextMessage(to) => ("nextMessageRequest", xml!("logicalTime" time(to))),
            Request::Constrain => ("enableTimeConstrained", String::new()),
            Request::Regulate { lookahead } => ("enableTimeRegulation", xml!("lookahead" time(lookahead))),
            Request::Advance(to) => ("timeAdvanceRequest", xml!("logicalTime" time(to))),
        };
        let object = self.call(operation, &content, "registerObjectInstanceReturn")?;
        if let Request::Register = request {
            self.objects.push(object);
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }

    fn evoke(&mut self, handler: Handler<'_>) -> Result<()> {
        let (mut label, mut value) = (String::new(), Vec::new());
        walk(&self.post("evokeMultipleCallbacks", &xml!("maximumCallbackCount" 10_000))?, |name, text| {
            match name {
                "synchronizationPointLabel" | "faultDescription" => label = quick_xml::escape::unescape(text)?.into(),
                "attributeValue" | "parameterValue" => value = BASE64.decode(text)?,
                _ => Event::named(name, &label, &value)?.map_or(Ok(()), &mut *handler)?,
            }
            Ok(())
        })
    }
}
