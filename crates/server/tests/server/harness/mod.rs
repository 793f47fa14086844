//! A server with the federation "road", and a client for each binding.

mod adapter;
mod endpoint;
mod foreign;
mod frames;
mod front;
mod json;
mod nats;
mod relay;
mod soap;

use std::time::Duration;

pub use endpoint::{Endpoint, header, signature};
pub use frames::{Raw, Received};
pub use front::Front;
pub use json::{Json, Socket};
pub use nats::Nats;
pub use relay::Relay;
pub use soap::Soap;
use wshla_client::*;
use wshla_server::{Config, Server};

pub const FOM: &str = include_str!("../fom.xml");
/// No test waits this long unless it is failing.
pub const LONG: Duration = Duration::from_secs(60);

pub struct World {
    pub server: Server,
    pub url: String,
    /// The admin's, if the server needs tokens.
    pub token: Option<String>,
    pub behind: front::Behind,
}

pub fn fom() -> FomModule {
    FomModule::File { name: "road.xml".into(), content: FOM.into() }
}

pub fn connect_with(url: &str, options: &Options) -> wshla_client::Result<Ambassador> {
    let rti = Ambassador::open(url, options)?;
    rti.connect(None, None).map(|_| rti)
}

impl World {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(configure: impl FnOnce(&mut Config)) -> Self {
        let mut world = Self::empty(configure);
        let creator = connect_with(&world.home().url(), &world.options()).unwrap();
        creator.create_federation_execution("road", [fom()], None, None).unwrap();
        // Without a MOM, a gateway knows the FOM only while the creator or a member is there.
        world.behind.creator = (Front::of_run() == Front::AdapterWithoutMom).then_some(creator);
        world
    }

    pub fn empty(configure: impl FnOnce(&mut Config)) -> Self {
        Self::behind(Front::of_run(), configure)
    }

    /// Where a federation is created, so that the server in front does not have it.
    pub fn home(&self) -> &Server {
        self.behind.server.as_ref().filter(|_| Front::of_run() == Front::Node).unwrap_or(&self.server)
    }

    pub fn behind(front: Front, configure: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config::on_any_port();
        configure(&mut config);
        let behind = front.prepare(&mut config);
        let server = Server::start(config).unwrap();
        let token = server.lacks_admin().then(|| server.issue_admin_token().unwrap());
        Self { url: server.url(), server, token, behind }
    }

    pub fn options(&self) -> Options {
        Options { token: self.token.clone(), ca: self.server.certificate_authority(), ..Options::default() }
    }

    pub fn connect(&self) -> Ambassador {
        connect_with(&self.url, &self.options()).unwrap()
    }

    /// Asks as the admin.
    pub fn json(&self) -> Json {
        self.token.iter().fold(Json::new(&self.url), |client, token| client.bearing(token))
    }

    pub fn issue(&self, grant: serde_json::Value) -> String {
        self.json().request("POST", "/v1/tokens", grant.to_string()).1["token"].as_str().unwrap().into()
    }

    pub fn join(&self, name: &str) -> Federate {
        Federate::join(self.connect(), name)
    }

    pub fn members(&self) -> Vec<String> {
        let members = self.json().get("/v1/federations/road").1["members"].take();
        members.as_array().unwrap().iter().map(|member| member["name"].as_str().unwrap().into()).collect()
    }
}

/// A member on the Rust client that publishes everything.
pub struct Federate {
    pub rti: Ambassador,
    pub car: ObjectClassHandle,
    pub place: AttributeHandle,
    pub cargo: AttributeHandle,
    pub noise: AttributeHandle,
    pub chat: InteractionClassHandle,
    pub text: ParameterHandle,
}

impl std::ops::Deref for Federate {
    type Target = Ambassador;

    fn deref(&self) -> &Ambassador {
        &self.rti
    }
}

impl Federate {
    pub fn join(rti: Ambassador, name: &str) -> Self {
        rti.join_federation_execution(name, "test", "road", []).unwrap();
        let (car, chat) =
            (rti.get_object_class_handle("Car").unwrap(), rti.get_interaction_class_handle("Chat").unwrap());
        let [place, cargo, noise] =
            ["Place", "Cargo", "Noise"].map(|name| rti.get_attribute_handle(car, name).unwrap());
        rti.publish_object_class_attributes(car, [place, cargo, noise]).unwrap();
        rti.publish_interaction_class(chat).unwrap();
        Self { text: rti.get_parameter_handle(chat, "Text").unwrap(), rti, car, place, cargo, noise, chat }
    }

    pub fn subscribed(self) -> Self {
        self.subscribe_object_class_attributes(self.car, [self.place, self.cargo, self.noise], None, false).unwrap();
        self.subscribe_interaction_class(self.chat, false).unwrap();
        // On a busy machine the link can seem slow, and then a subscription does not wait for its response.
        self.flush().unwrap();
        self
    }

    pub fn in_time(self) -> Self {
        self.enable_time_constrained().unwrap();
        self.until("timeConstrainedEnabled");
        self.enable_time_regulation(1.0).unwrap();
        self.until("timeRegulationEnabled");
        self
    }

    pub fn next(&self) -> Callback {
        self.next_callback(LONG).unwrap().expect("a callback")
    }

    /// Skips callbacks up to one with this name.
    pub fn until(&self, name: &str) -> Callback {
        std::iter::repeat_with(|| self.next()).find(|callback| callback.kind().name() == name).unwrap()
    }

    pub fn say(&self, text: &str) {
        self.send_interaction(self.chat, [(self.text, ascii(text))], "", None).unwrap();
    }

    pub fn hear(&self) -> String {
        let Callback::ReceiveInteraction { values, .. } = self.until("receiveInteraction") else { unreachable!() };
        String::from_utf8(values.get(self.text).unwrap()[4..].into()).unwrap()
    }
}

/// As `HLAASCIIstring`.
pub fn ascii(text: &str) -> Vec<u8> {
    [&(text.len() as u32).to_be_bytes(), text.as_bytes()].concat()
}

#[track_caller]
pub fn refusal<T: std::fmt::Debug>(result: wshla_client::Result<T>) -> ExceptionKind {
    result.unwrap_err().kind()
}

/// The cause of a refusal that the service cannot declare, and that therefore comes as `RTIinternalError`.
#[track_caller]
pub fn undeclared_refusal<T: std::fmt::Debug>(result: wshla_client::Result<T>) -> ExceptionKind {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), ExceptionKind::RtiInternalError);
    error.exception().original_kind()
}

/// Waits for something that the server does in its own time, and tells nobody.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !holds() {
        assert!(start.elapsed() < LONG, "it never came to hold");
        std::thread::yield_now();
    }
}
