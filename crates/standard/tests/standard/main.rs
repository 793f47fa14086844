//! The standard's ambassador, against the built-in RTI.

mod behaviour;
mod pipelining;

use std::time::Duration;

use wshla_client::*;
use wshla_server::{Config, Server};
use wshla_standard::StandardAmbassador;

const FOM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../server/tests/server/fom.xml");
/// No test waits this long unless it is failing.
const LONG: Duration = Duration::from_secs(60);

fn server() -> Server {
    Server::start(Config::on_any_port()).unwrap()
}

fn connect(edition: Edition, settings: &str) -> StandardAmbassador {
    let rti = StandardAmbassador::new(edition);
    let configuration = Some(RtiConfiguration { settings: settings.into(), ..Default::default() });
    rti.call(&mut Call::Connect { configuration, credentials: None }).unwrap();
    rti
}

fn create(module: &str) -> Call {
    let (modules, time_implementation) = (vec![FomModule::Designator(module.into())], Some("HLAinteger64Time".into()));
    Call::CreateFederationExecution { federation: "road".into(), modules, mim: None, time_implementation }
}

fn join(name: &str) -> Call {
    let (name, federate_type, federation) = (Some(name.into()), name.into(), "road".into());
    Call::JoinFederationExecution { name, federate_type, federation, modules: Vec::new() }
}

/// A joined federate with the FOM's handles. It publishes and subscribes to `Car` and `Chat`.
struct Federate {
    rti: StandardAmbassador,
    car: ObjectClassHandle,
    /// The first is in timestamp order, and the second in receive order.
    attributes: [AttributeHandle; 2],
    chat: InteractionClassHandle,
}

impl Federate {
    fn new(edition: Edition, settings: &str, name: &str) -> Self {
        let rti = connect(edition, settings);
        _ = rti.call(&mut create(FOM));
        rti.call(&mut join(name)).unwrap();
        let (car, attributes, chat) = Default::default();
        let mut new = Self { rti, car, attributes, chat };
        new.car = new.get(Call::GetObjectClassHandle { name: "Car".into() });
        new.chat = new.get(Call::GetInteractionClassHandle { name: "Chat".into() });
        new.attributes =
            ["Place", "Cargo"].map(|name| new.get(Call::GetAttributeHandle { class: new.car, name: name.into() }));
        new.declarations().into_iter().for_each(|call| new.get(call));
        new
    }

    fn declarations(&self) -> [Call; 4] {
        let (class, attributes) = (self.car, self.attributes.to_vec());
        [
            Call::PublishObjectClassAttributes { class, attributes: attributes.clone() },
            Call::SubscribeObjectClassAttributes { class, attributes, passive: false, rate: None },
            Call::PublishInteractionClass { class: self.chat },
            Call::SubscribeInteractionClass { class: self.chat, passive: false },
        ]
    }

    #[track_caller]
    fn get<T: FromReply>(&self, mut call: Call) -> T {
        T::from_reply(self.rti.call(&mut call).unwrap()).unwrap()
    }

    #[track_caller]
    fn refusal(&self, mut call: Call) -> ExceptionKind {
        self.rti.call(&mut call).unwrap_err().kind()
    }

    fn chat(&self, tag: &str, time: Option<i64>) -> Call {
        Call::SendInteraction {
            class: self.chat,
            values: Values::default(),
            tag: tag.into(),
            time: time.map(Into::into),
        }
    }

    /// Takes callbacks until one is of this kind.
    fn take(&self, kind: CallbackKind) -> Callback {
        std::iter::from_fn(|| self.rti.next_callback(LONG).unwrap()).find(|callback| callback.kind() == kind).unwrap()
    }
}
