//! A small federate on each binding, for the demo and the benchmarks.
//!
//! It has one attribute of one object class and one parameter of one interaction class, which is all that they need.

mod fedpro;
mod http;
mod json;
mod soap;

use anyhow::{Result, bail};

/// A way to reach the RTI.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Via {
    Tcp,
    Ws,
    Wss,
    Soap,
    JsonHttp,
    JsonWs,
}

impl Via {
    /// Connects to the server at an `http://` URL.
    pub fn connect(self, url: &str, topics: Topics) -> Result<Box<dyn Federate>> {
        Ok(match self {
            Self::Tcp => Box::new(fedpro::Client::connect(&url.replacen("http", "tcp", 1), topics)?),
            Self::Ws => Box::new(fedpro::Client::connect(&url.replacen("http", "ws", 1), topics)?),
            Self::Wss => Box::new(fedpro::Client::connect(&url.replacen("http", "wss", 1), topics)?),
            Self::Soap => Box::new(soap::Client::connect(url, topics)?),
            Self::JsonHttp | Self::JsonWs => Box::new(json::Client::connect(url, self == Self::JsonWs, topics)?),
        })
    }

    /// As `--via` takes it.
    pub fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self).map(|value| value.get_name().into()).unwrap_or_default()
    }

    /// How many times fewer messages a benchmark needs to run as long as on the Federate Protocol.
    pub fn slowness(self) -> usize {
        match self {
            Self::Tcp | Self::Ws | Self::Wss => 1,
            Self::JsonHttp | Self::JsonWs => 8,
            Self::Soap => 64,
        }
    }
}

/// What a federate talks about.
#[derive(Clone, Copy)]
pub struct Topics {
    pub class: &'static str,
    pub attribute: &'static str,
    pub interaction: &'static str,
    pub parameter: &'static str,
    /// The FOM types both as arrays of 32-bit integers, and JSON is to carry them so. Otherwise it carries base64.
    pub are_integers: bool,
}

impl Topics {
    fn inbox(&self, number: u32) -> String {
        format!("{}.To{number}", self.interaction)
    }
}

#[derive(Clone, Copy)]
pub enum Request<'a> {
    Create {
        federation: &'a str,
        fom: &'a str,
    },
    Join {
        name: &'a str,
        federation: &'a str,
    },
    Resign,
    RegisterPoint(&'a str),
    AchievePoint(&'a str),
    PublishAttribute,
    SubscribeAttribute,
    PublishInteraction,
    SubscribeInteraction,
    /// Registers the object that [`Self::Update`] is about.
    Register,
    /// Registers a further object, without waiting where the binding can.
    RegisterAnother,
    Update {
        value: &'a [u8],
        time: Option<f64>,
    },
    Send(&'a [u8]),
    Constrain,
    Regulate {
        lookahead: f64,
    },
    Advance(f64),
    NextMessage(f64),
    /// An inbox is the subclass of the interaction class that is named `To` and this number.
    PublishInbox(u32),
    SubscribeInbox(u32),
    SendTo {
        inbox: u32,
        value: &'a [u8],
        time: f64,
    },
}

pub enum Notice<'a> {
    Announced(&'a str),
    Synchronized(&'a str),
    Discovered,
    Reflected(&'a [u8]),
    Received(&'a [u8]),
    /// The federate now regulates, or is now constrained.
    TimeRole,
    Granted,
}

impl<'a> Notice<'a> {
    /// From the standard's name for a callback, and its text and its value if it has them.
    fn named(callback: &str, text: &'a str, value: &'a [u8]) -> Result<Option<Self>> {
        Ok(Some(match callback {
            "reflectAttributeValues" => Self::Reflected(value),
            "receiveInteraction" => Self::Received(value),
            "announceSynchronizationPoint" => Self::Announced(text),
            "federationSynchronized" => Self::Synchronized(text),
            "discoverObjectInstance" => Self::Discovered,
            "timeRegulationEnabled" | "timeConstrainedEnabled" => Self::TimeRole,
            "timeAdvanceGrant" => Self::Granted,
            "connectionLost" => bail!("the connection was lost: {text}"),
            _ => return Ok(None),
        }))
    }
}

pub type Handler<'a> = &'a mut dyn FnMut(Notice<'_>) -> Result<()>;

pub trait Federate: Send {
    /// Makes a call. It may be sent later, and fail in a later method, but no later than [`Self::evoke`].
    fn request(&mut self, request: Request<'_>) -> Result<()>;

    /// Waits for the calls so far to succeed.
    fn flush(&mut self) -> Result<()>;

    /// Waits a while for callbacks, and hands over those that come.
    fn evoke(&mut self, handler: Handler<'_>) -> Result<()>;
}
