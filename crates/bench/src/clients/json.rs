//! The client for JSON-RPC, over plain HTTP or a WebSocket. It sends its calls in batches.

use std::borrow::Cow;
use std::io::Write;
use std::net::TcpStream;

use anyhow::{Context, Result, bail};
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

use super::http::HttpEndpoint;
use super::{Client, Event, FomNames, Handler, Request};

const BATCH_BYTES: usize = 64 << 10;
/// Over a WebSocket, callbacks are acknowledged when this many bytes of them have been taken.
const UNACKNOWLEDGED_BYTES: usize = 256 << 10;

enum Transport {
    Http(Box<HttpEndpoint>),
    Socket(Box<WebSocket<TcpStream>>),
}

pub struct JsonClient {
    transport: Transport,
    names: FomNames,
    /// The objects' names, as JSON.
    objects: Vec<String>,
    /// The requests not yet sent, as an array that is still open.
    batch: Vec<u8>,
    /// Callbacks that came over the WebSocket while a response was awaited.
    buffered: Vec<Message>,
    /// The number of the last callback that was handled.
    last: u64,
    unacknowledged_bytes: usize,
}

#[derive(Deserialize)]
struct Response<T> {
    result: Option<T>,
    error: Option<Value>,
}

#[derive(Deserialize)]
struct Notification<'a> {
    #[serde(borrow)]
    params: Callback<'a>,
}

#[derive(Deserialize)]
struct Polled<'a> {
    #[serde(borrow)]
    callbacks: Vec<Callback<'a>>,
}

#[derive(Deserialize)]
struct Callback<'a> {
    number: u64,
    callback: &'a str,
    #[serde(default, borrow, alias = "reason")]
    label: Cow<'a, str>,
    #[serde(default)]
    values: Content,
}

/// The bytes of the one value of a callback, which is an array of integers or base64 text.
#[derive(Default)]
struct Content(Vec<u8>);

impl<'de> Deserialize<'de> for Content {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Content {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("one value")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut values: A) -> Result<Self, A::Error> {
        Ok(values.next_entry::<&str, Self>()?.map_or(self, |(_, content)| content))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut integers: A) -> Result<Self, A::Error> {
        self.0.reserve(256);
        while let Some(integer) = integers.next_element::<i32>()? {
            self.0.extend_from_slice(&integer.to_be_bytes());
        }
        Ok(self)
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<Self, E> {
        BASE64.decode(text).map(Self).map_err(E::custom)
    }
}

/// Checks the responses to a batch, and gives the last result.
fn last_result<'a, T: Deserialize<'a>>(responses: &'a [u8]) -> Result<Option<T>> {
    let mut responses: Vec<Response<T>> = serde_json::from_slice(responses)?;
    if let Some(error) = responses.iter().find_map(|response| response.error.as_ref()) {
        bail!("a call failed: {error}");
    }
    Ok(responses.pop().and_then(|response| response.result))
}

impl JsonClient {
    pub fn connect(url: &str, is_socket: bool, names: FomNames) -> Result<Self> {
        let url = format!("{url}/v1/rpc?values={}", if names.are_integers { "typed" } else { "raw" });
        let transport = if is_socket {
            let url: tungstenite::http::Uri = url.replacen("http", "ws", 1).parse()?;
            let socket = TcpStream::connect(url.authority().context("no host")?.as_str())?;
            socket.set_nodelay(true)?;
            let config =
                WebSocketConfig::default().read_buffer_size(32 << 10).max_frame_size(None).max_message_size(None);
            Transport::Socket(Box::new(tungstenite::client::client_with_config(url, socket, Some(config))?.0))
        } else {
            Transport::Http(Box::new(HttpEndpoint::new(&url, "application/json")?))
        };
        let (objects, batch, buffered) = Default::default();
        let mut client = Self { transport, names, objects, batch, buffered, last: 0, unacknowledged_bytes: 0 };
        let connected = client.call("connect", json!({}))?;
        if let Transport::Http(endpoint) = &mut client.transport {
            endpoint.headers.insert("wshla-session", connected["session"].as_str().context("no session")?.parse()?);
        }
        Ok(client)
    }

    fn queue(&mut self, start: std::fmt::Arguments<'_>) -> Result<()> {
        let separator = if self.batch.is_empty() { '[' } else { ',' };
        Ok(write!(self.batch, r#"{separator}{{"jsonrpc":"2.0",{start}"#)?)
    }

    fn notify(&mut self, method: &str, params: Value) -> Result<()> {
        self.queue(format_args!(r#""method":"{method}","params":{params}}}"#))
    }

    /// Appends the values of an update or interaction, and closes its request.
    fn put_values(&mut self, name: &str, value: &[u8]) -> Result<()> {
        write!(self.batch, r#","tag":"0","values":{{"{name}":"#)?;
        if self.names.are_integers {
            let integers = value.as_chunks().0.iter().map(|word| i32::from_be_bytes(*word));
            serde::Serializer::collect_seq(&mut serde_json::Serializer::new(&mut self.batch), integers)?;
        } else {
            write!(self.batch, r#""{}""#, BASE64.encode(value))?;
        }
        self.batch.extend_from_slice(b"}}}");
        Ok(())
    }

    /// Sends the batch. Gives the responses to it, over HTTP.
    fn send(&mut self) -> Result<Vec<u8>> {
        if self.batch.is_empty() {
            return Ok(Vec::new());
        }
        self.batch.push(b']');
        let batch = std::mem::replace(&mut self.batch, Vec::with_capacity(512));
        match &mut self.transport {
            Transport::Http(endpoint) => endpoint.post(batch),
            Transport::Socket(socket) => {
                Ok(socket.send(Message::text(String::from_utf8(batch)?)).map(|()| Vec::new())?)
            }
        }
    }

    /// Sends the batch with a call at its end, and gives the responses.
    fn request(&mut self, method: &str, params: Value) -> Result<Vec<u8>> {
        self.queue(format_args!(r#""id":1,"method":"{method}","params":{params}}}"#))?;
        let responses = self.send()?;
        let Transport::Socket(socket) = &mut self.transport else { return Ok(responses) };
        loop {
            match socket.read()? {
                Message::Text(text) if text.starts_with('[') => return Ok(text.as_bytes().into()),
                other => self.buffered.push(other),
            }
        }
    }

    fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        Ok(last_result(&self.request(method, params)?)?.unwrap_or_default())
    }

    fn dispatch(&mut self, callback: &Callback<'_>, handler: Handler<'_>) -> Result<()> {
        self.last = callback.number;
        Event::named(callback.callback, &callback.label, &callback.values.0)?.map_or(Ok(()), handler)
    }
}

impl Client for JsonClient {
    fn request(&mut self, request: Request<'_>) -> Result<()> {
        let FomNames { class, attribute, interaction, parameter, .. } = self.names;
        let (attributes, interactions) =
            (|| json!({ "class": class, "attributes": [attribute] }), || json!({ "class": interaction }));
        match request {
            Request::Create { federation, fom } => {
                let modules = json!([{ "name": format!("{federation}.xml"), "content": fom }]);
                self.notify("createFederationExecution", json!({ "federation": federation, "modules": modules }))
            }
            Request::Join { name, federation } => self.notify(
                "joinFederationExecution",
                json!({ "name": name, "federateType": federation, "federation": federation }),
            ),
            Request::Resign => self.notify("resignFederationExecution", json!({ "action": "DeleteObjects" })),
            Request::RegisterPoint(label) => {
                self.notify("registerFederationSynchronizationPoint", json!({ "label": label }))
            }
            Request::AchievePoint(label) => self.notify("synchronizationPointAchieved", json!({ "label": label })),
            Request::PublishAttribute => self.notify("publishObjectClassAttributes", attributes()),
            Request::SubscribeAttribute => self.notify("subscribeObjectClassAttributes", attributes()),
            Request::PublishInteraction => self.notify("publishInteractionClass", interactions()),
            Request::SubscribeInteraction => self.notify("subscribeInteractionClass", interactions()),
            Request::Register => self
                .call("registerObjectInstance", json!({ "class": class }))
                .map(|name| self.objects.push(name.to_string())),
            Request::RegisterAnother => self.notify("registerObjectInstance", json!({ "class": class })),
            Request::Update { object, value, time } => {
                let (object, time) =
                    (self.objects[object].clone(), time.map_or("null".into(), |time| Cow::from(time.to_string())));
                self.queue(format_args!(
                    r#""method":"updateAttributeValues","params":{{"object":{object},"time":{time}"#
                ))?;
                self.put_values(attribute, value)
            }
            Request::Send(value) => {
                self.queue(format_args!(r#""method":"sendInteraction","params":{{"class":"{interaction}""#))?;
                self.put_values(parameter, value)
            }
            Request::Constrain => self.notify("enableTimeConstrained", json!({})),
            Request::Regulate { lookahead } => self.notify("enableTimeRegulation", json!({ "lookahead": lookahead })),
            Request::Advance(time) => self.notify("timeAdvanceRequest", json!({ "time": time })),
            Request::NextMessage(time) => self.notify("nextMessageRequest", json!({ "time": time })),
            Request::PublishInbox(inbox) => {
                self.notify("publishInteractionClass", json!({ "class": self.names.inbox(inbox) }))
            }
            Request::SubscribeInbox(inbox) => {
                self.notify("subscribeInteractionClass", json!({ "class": self.names.inbox(inbox) }))
            }
            Request::SendTo { inbox, value, time } => {
                let class = self.names.inbox(inbox);
                self.queue(format_args!(r#""method":"sendInteraction","params":{{"class":"{class}","time":{time}"#))?;
                self.put_values(parameter, value)
            }
        }?;
        if self.batch.len() >= BATCH_BYTES {
            let failures = self.send()?;
            return if failures.is_empty() { Ok(()) } else { last_result::<Value>(&failures).map(drop) };
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        match self.transport {
            Transport::Http(_) => self.call("callbacks", json!({ "after": self.last, "wait": 0, "limit": 1 })),
            Transport::Socket(_) => self.call("acknowledge", json!({ "number": self.last })),
        }
        .map(drop)
    }

    fn evoke(&mut self, handler: Handler<'_>) -> Result<()> {
        if let Transport::Http(_) = self.transport {
            let responses = self.request("callbacks", json!({ "after": self.last, "wait": 1 }))?;
            let Polled { callbacks } = last_result(&responses)?.context("no callbacks")?;
            return callbacks.iter().try_for_each(|callback| self.dispatch(callback, handler));
        }
        if self.unacknowledged_bytes >= UNACKNOWLEDGED_BYTES {
            self.unacknowledged_bytes = 0;
            self.notify("acknowledge", json!({ "number": self.last }))?;
        }
        self.send()?;
        if let (Transport::Socket(socket), true) = (&mut self.transport, self.buffered.is_empty()) {
            self.buffered.push(socket.read()?);
        }
        for message in std::mem::take(&mut self.buffered) {
            match message {
                Message::Text(failures) if failures.starts_with('[') => _ = last_result::<Value>(failures.as_bytes())?,
                Message::Text(text) => {
                    self.unacknowledged_bytes += text.len();
                    self.dispatch(&serde_json::from_str::<Notification<'_>>(&text)?.params, handler)?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
