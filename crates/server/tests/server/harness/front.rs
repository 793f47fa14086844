//! What stands between the federates of a test and their RTI. `WSHLA_TEST_FRONT` chooses it for a whole run.

use wshla_server::{Config, Server};

use super::{Nats, adapter, foreign};

#[derive(Clone, Copy, PartialEq)]
pub enum Front {
    Nothing,
    Gateway,
    /// A gateway to an RTI whose handles are unlike ours.
    Foreign,
    /// A gateway whose adapter has wshla's own C++ library in a vendor's place.
    Adapter,
    /// The same, and that library shows no MOM.
    AdapterWithoutMom,
    /// The adapter, and an RTI whose handles are unlike ours.
    AdapterToForeign,
    /// Another node of a cluster.
    Node,
}

/// What must live as long as the server in front.
#[derive(Default)]
pub struct Behind {
    pub creator: Option<wshla_client::Ambassador>,
    pub server: Option<Server>,
    _nats: Option<Nats>,
}

impl Front {
    pub fn of_run() -> Self {
        match std::env::var("WSHLA_TEST_FRONT").as_deref() {
            Ok("gateway") => Self::Gateway,
            Ok("foreign") => Self::Foreign,
            Ok("adapter") => Self::Adapter,
            Ok("adapter-without-mom") => Self::AdapterWithoutMom,
            Ok("node") => Self::Node,
            _ => Self::Nothing,
        }
    }

    pub fn is_adapter(self) -> bool {
        matches!(self, Self::Adapter | Self::AdapterWithoutMom)
    }

    /// Starts what is behind, and points the configuration at it.
    pub fn prepare(self, config: &mut Config) -> Behind {
        let nats = (self == Self::Node).then(|| Nats::start(Nats::JETSTREAM));
        config.cluster = nats.as_ref().map(|nats| nats.url.clone());
        let own = Config {
            tokens: config.tokens && self == Self::Node,
            cluster: config.cluster.clone(),
            limits: config.limits.clone(),
            ..Config::on_any_port()
        };
        let own = Config { fom_dir: config.fom_dir.clone().filter(|_| self == Self::Node), ..own };
        let server = (self != Self::Nothing).then(|| Server::start(own).unwrap());
        match (self, &server) {
            (Self::Gateway, Some(server)) => config.upstream = Some(server.url()),
            (Self::Foreign, Some(server)) => config.upstream = Some(foreign::before(server.address())),
            (Self::Adapter, Some(server)) => adapter::reach(&server.url(), true, config),
            (Self::AdapterWithoutMom, Some(server)) => adapter::reach(&server.url(), false, config),
            (Self::AdapterToForeign, Some(server)) => adapter::reach(&foreign::before(server.address()), true, config),
            _ => {}
        }
        Behind { creator: None, server, _nats: nats }
    }
}
