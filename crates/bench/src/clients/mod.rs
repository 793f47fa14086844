//! The benchmark's clients: a minimal one for each binding, behind the trait [`Client`]. The demo uses them too.
//!
//! A client handles one attribute of one object class and one parameter of one interaction class.

mod fedpro;
mod http;
mod json;
mod soap;

use anyhow::{Result, bail};

/// A protocol by which a client reaches the RTI.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Binding {
    Tcp,
    Ws,
    Wss,
    Soap,
    JsonHttp,
    JsonWs,
}

impl Binding {
    /// Connects to the server at an `http://` URL.
    pub fn connect(self, url: &str, names: FomNames) -> Result<Box<dyn Client>> {
        Ok(match self {
            Self::Tcp => Box::new(fedpro::FedProClient::connect(&url.replacen("http", "tcp", 1), names)?),
            Self::Ws => Box::new(fedpro::FedProClient::connect(&url.replacen("http", "ws", 1), names)?),
            Self::Wss => Box::new(fedpro::FedProClient::connect(&url.replacen("http", "wss", 1), names)?),
            Self::Soap => Box::new(soap::SoapClient::connect(url, names)?),
            Self::JsonHttp | Self::JsonWs => Box::new(json::JsonClient::connect(url, self == Self::JsonWs, names)?),
        })
    }

    /// The name that `--via` takes.
    pub fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self).map(|value| value.get_name().into()).unwrap_or_default()
    }

    /// A slower binding divides a workload's default count by this, so that its run takes about as long.
    pub fn count_divisor(self) -> usize {
        match self {
            Self::Tcp | Self::Ws | Self::Wss => 1,
            Self::JsonHttp | Self::JsonWs => 8,
            Self::Soap => 64,
        }
    }
}

/// The names of the classes, the attribute and the parameter that a client uses.
#[derive(Clone, Copy)]
pub struct FomNames {
    pub class: &'static str,
    pub attribute: &'static str,
    pub interaction: &'static str,
    pub parameter: &'static str,
    /// Whether JSON carries values as arrays of 32-bit integers, which is their type in the FOM, or else as base64.
    pub are_integers: bool,
}

impl FomNames {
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
    /// Registers an object for [`Self::Update`], which counts such objects from 0.
    Register,
    /// Registers a further object, without waiting where the binding can.
    RegisterAnother,
    Update {
        object: usize,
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
    /// An inbox is the subclass `To<number>` of the interaction class. One federate subscribes to each.
    PublishInbox(u32),
    SubscribeInbox(u32),
    SendTo {
        inbox: u32,
        value: &'a [u8],
        time: f64,
    },
}

pub enum Event<'a> {
    Announced(&'a str),
    Synchronized(&'a str),
    Discovered,
    Reflected(&'a [u8]),
    Received(&'a [u8]),
    /// The federate now regulates, or is now constrained.
    TimeRoleEnabled,
    Granted,
}

impl<'a> Event<'a> {
    /// The event for a callback, given its standard name, its label or reason, and its value.
    fn named(callback: &str, text: &'a str, value: &'a [u8]) -> Result<Option<Self>> {
        Ok(Some(match callback {
            "reflectAttributeValues" => Self::Reflected(value),
            "receiveInteraction" => Self::Received(value),
            "announceSynchronizationPoint" => Self::Announced(text),
            "federationSynchronized" => Self::Synchronized(text),
            "discoverObjectInstance" => Self::Discovered,
            "timeRegulationEnabled" | "timeConstrainedEnabled" => Self::TimeRoleEnabled,
            "timeAdvanceGrant" => Self::Granted,
            "connectionLost" => bail!("the connection was lost: {text}"),
            _ => return Ok(None),
        }))
    }
}

pub type Handler<'a> = &'a mut dyn FnMut(Event<'_>) -> Result<()>;

pub trait Client: Send {
    /// Makes a call. The client may send it later, and report its failure later, at the latest in [`Self::evoke`].
    fn request(&mut self, request: Request<'_>) -> Result<()>;

    /// Waits for the calls so far to succeed.
    fn flush(&mut self) -> Result<()>;

    /// Waits a while for callbacks, and passes each to the handler.
    fn evoke(&mut self, handler: Handler<'_>) -> Result<()>;
}
