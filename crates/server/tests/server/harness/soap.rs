//! A SOAP client that works on text.

use super::{Json, eventually};

#[derive(Clone)]
pub struct Soap {
    pub http: Json,
    /// The content of the SOAP header.
    pub header: String,
}

impl Soap {
    pub fn new(url: &str) -> Self {
        Self { http: Json::new(url), header: String::new() }
    }

    /// A member that subscribes to `Chat`, and keeps its session in a cookie.
    pub fn join(url: &str, name: &str) -> Self {
        Self::join_with(url, name, "")
    }

    pub fn join_with(url: &str, name: &str, settings: &str) -> Self {
        let (mut client, settings) =
            (Self::new(url), format!("<localSettingsDesignator>{settings}</localSettingsDesignator>"));
        let connected = client.http.send("POST", "/soap", client.envelope("connect", &settings));
        let cookie = connected.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap();
        client.http = client.http.with("cookie", format!("other=1; {cookie}"));
        let federation = "<federateType>test</federateType><federationExecutionName>road</federationExecutionName>";
        client.ok("joinFederationExecution", &format!("<federateName>{name}</federateName>{federation}"));
        for operation in ["publishInteractionClass", "subscribeInteractionClass"] {
            client.ok(operation, "<interactionClassDesignator>Chat</interactionClassDesignator>");
        }
        client
    }

    pub fn with(&self, name: &str, value: impl std::fmt::Display) -> Self {
        Self { header: format!(r#"{}<{name} xmlns="urn:wshla:soap">{value}</{name}>"#, self.header), ..self.clone() }
    }

    pub fn envelope(&self, operation: &str, content: &str) -> String {
        format!(
            r#"<e:Envelope xmlns:e="http://schemas.xmlsoap.org/soap/envelope/"><e:Header>{}</e:Header>
            <e:Body><{operation} xmlns="http://standards.ieee.org/IEEE1516-2010/WSDL/v1">{content}</{operation}></e:Body>
            </e:Envelope>"#,
            self.header
        )
    }

    pub fn post(&self, body: impl AsRef<[u8]>) -> (u16, String) {
        let (status, body) = self.http.request("POST", "/soap", body);
        (status, body.as_str().unwrap().into())
    }

    #[track_caller]
    pub fn ok(&self, operation: &str, content: &str) -> String {
        let (status, body) = self.post(self.envelope(operation, content));
        assert_eq!(status, 200, "{body}");
        body
    }

    /// The name of the element in the fault's detail.
    #[track_caller]
    pub fn fault(&self, operation: &str, content: &str) -> String {
        let (status, body) = self.post(self.envelope(operation, content));
        assert_eq!(status, 500, "{body}");
        body.split_once("<detail><").expect(&body).1.split(' ').next().unwrap().into()
    }

    pub fn evoke(&self, most: i32) -> String {
        self.ok("evokeMultipleCallbacks", &format!("<maximumCallbackCount>{most}</maximumCallbackCount>"))
    }

    /// Waits until so many callbacks are there to evoke. Through a gateway, they come after their sender's response.
    #[track_caller]
    pub fn await_callbacks(&self, count: usize) {
        eventually(|| Self::texts(&self.evoke(0), "pendingIndicator") == [count.to_string()]);
    }

    /// The text of each element with this name.
    pub fn texts<'a>(xml: &'a str, name: &str) -> Vec<&'a str> {
        xml.split(&format!("<{name}>")).skip(1).map(|rest| rest.split_once("</").unwrap().0).collect()
    }
}
