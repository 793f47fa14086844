//! The RTI side of wshla. [`Server::start`] opens one port, on which federates of every binding meet.
//!
//! Each module imports only those below it in this list.
//!
//! | Module | Job |
//! |---|---|
//! | `listener` | Accepts connections, tells the protocols apart, and routes HTTP requests |
//! | `admin` | The API for operators, the registry and the console |
//! | `binding` | The Federate Protocol, SOAP and JSON, which only translate bytes |
//! | `http` | What all HTTP handlers share |
//! | `proxy` | One federate: its connection, its token and its membership |
//! | `state` | The parts below, put together from the settings |
//! | `backend` | Where federations are: in this server, on another RTI, or on another node |
//! | `registry` | What is published about federations and federates |
//! | `cluster` | What the nodes agree on through NATS |
//! | `auth` | Tokens and certificates |
//! | `storage` | The data directory and FOM modules |
//! | `runtime` | Threads and sockets |
//! | `config` | The settings |
//! | `error` | Why a server did not start or suspend |

mod admin;
mod auth;
mod backend;
mod binding;
mod cluster;
mod config;
mod error;
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzzing;
mod http;
mod listener;
mod proxy;
mod registry;
mod runtime;
mod state;
mod storage;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

pub use backend::{TapItem, Watcher};
pub use config::{Config, JournalMode, Limits};
pub use error::Error;
pub use wshla_engine::Batch;
use wshla_engine::Filter;

use crate::auth::tls::Certificates;
use crate::auth::{Permissions, Principal, Role};
use crate::backend::Publisher;
use crate::listener::Listener;
use crate::runtime::{Runtime, Shards};
use crate::state::{JOURNALS, ServerState};
use crate::storage::DataDir;

/// A running server, on threads of its own. Dropping it tells the federates, finishes any save and stops it.
pub struct Server {
    address: SocketAddr,
    state: Arc<ServerState>,
    certificates: Arc<Certificates>,
    _shards: Shards,
    _cluster_thread: Option<Shards>,
}

impl Server {
    pub fn start(mut config: Config) -> Result<Self, Error> {
        config.check().map_err(Error::Setting)?;
        // A server that is shutting down gives up its port before its data directory, so the wait for that covers both.
        let data_dir = DataDir::open(config.data_dir.as_deref())?;
        let (socket, address) =
            listener::bind(&config.listen).map_err(|cause| Error::Listen { address: config.listen.clone(), cause })?;
        config.tokens |= !address.ip().is_loopback() || config.public_url.is_some();
        config.plaintext |= address.ip().is_loopback();
        let _shards = Shards::start(config.threads).map_err(Error::Thread)?;
        let (state, _cluster_thread) =
            ServerState::open(config, Runtime::new(_shards.all().to_vec()), data_dir, address)?;
        let server = Self { address, state, certificates: Arc::default(), _shards, _cluster_thread };
        let ServerState { runtime, backend, data_dir, .. } = &*server.state;
        server.load_certificate()?;
        let tls = Arc::clone(&server.certificates).acceptor();
        if let Some(publisher) = Publisher::new(Arc::clone(backend), server.url()).map_err(Error::Setting)? {
            runtime.spawn(runtime.shutdown_tasks.track_future(publisher.run()));
        }
        let listener = Listener::new(Arc::clone(&server.state));
        listener.recover().map_err(|cause| Error::File { path: data_dir.path(JOURNALS), cause })?;
        runtime.spawn(listener.accept(socket, tls));
        Ok(server)
    }

    /// Writes a checkpoint of each federation, for the next server on this data directory. From then on this one sends
    /// nothing, and should be dropped. If it fails, the federations go on here.
    pub fn suspend(&self) -> Result<(), Error> {
        self.state.suspend().map(drop)
    }

    /// Waits until an admin has had the server [suspended](Self::suspend).
    pub async fn suspended(&self) {
        self.state.suspended.cancelled().await;
    }

    pub fn journal_mode(&self) -> JournalMode {
        self.state.config.journal_mode()
    }

    /// Reads the certificate and its key again, or makes them anew, for the connections that are opened from now on. If
    /// that fails, the last ones stay in use.
    pub fn load_certificate(&self) -> Result<(), Error> {
        let ServerState { config, data_dir, authority, .. } = &*self.state;
        self.certificates.load(config, data_dir, authority)
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Such as `http://127.0.0.1:15164`.
    pub fn url(&self) -> String {
        format!("{}://{}", if self.state.config.plaintext { "http" } else { "https" }, self.address)
    }

    /// The file that clients need in order to trust a certificate that the server has made itself.
    pub fn certificate_authority(&self) -> Option<PathBuf> {
        self.state.config.tls_cert.is_none().then(|| self.state.authority.file(&self.state.data_dir))
    }

    /// Whether tokens are needed, and none has the right to issue others.
    pub fn lacks_admin(&self) -> bool {
        let is_admin = |principal: &Arc<Principal>| principal.check(Role::Admin, None, "").is_ok();
        self.state.config.tokens && !self.state.tokens.all().iter().any(is_admin)
    }

    /// Issues a token that may do everything.
    pub fn issue_admin_token(&self) -> Result<String, Error> {
        let issued =
            self.state.tokens.issue(Permissions { name: "admin".into(), role: Role::Admin, federations: None });
        issued.map(|(token, _)| token).map_err(|cause| Error::File { path: self.state.data_dir.path(""), cause })
    }

    /// Issues such a token into a file that only the server's user can read, and gives its path.
    pub fn issue_admin_token_file(&self) -> Result<PathBuf, Error> {
        const FILE: &str = "admin-token";
        let (token, path) = (self.issue_admin_token()?, self.state.data_dir.path(FILE));
        match self.state.data_dir.put_file(FILE, format!("{token}\n").as_bytes()) {
            Ok(()) => Ok(path),
            Err(cause) => Err(Error::File { path, cause }),
        }
    }

    /// Follows a federation's objects and interactions without joining it.
    pub fn watch(&self, federation: &str) -> wshla_api::Result<Watcher> {
        Watcher::open(&self.state.backend.find(federation)?, Filter::default(), &self.state.config.limits)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let (state, (done, has_shut_down)) = (Arc::clone(&self.state), std::sync::mpsc::channel());
        self.state.runtime.spawn(async move {
            state.shut_down().await;
            _ = done.send(());
        });
        _ = has_shut_down.recv();
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;
    use std::sync::{Arc, mpsc};
    use std::time::Duration;

    use wshla_client::{Ambassador, Callback, ExceptionKind, connect};
    use wshla_engine::{Engine, Input, Output, Session};

    use super::{Config, Server};

    fn one_thread() -> Config {
        Config { threads: std::num::NonZero::<usize>::MIN, ..Config::on_any_port() }
    }

    fn create_and_join(server: &Server, name: &str) -> Ambassador {
        let rti = connect(&server.url()).unwrap();
        rti.create_federation_execution(name, [], None, None).unwrap();
        rti.join_federation_execution(name, "test", name, []).map(|_| rti).unwrap()
    }

    /// Sends an HTTP request, and gives a way to wait for its successful response.
    fn send(server: &Server, request: &str, session: &str, body: &str) -> impl FnOnce() -> String + use<> {
        let mut stream = TcpStream::connect(server.address()).unwrap();
        let head = format!("host: localhost\r\nconnection: close\r\ncontent-type: application/json{session}");
        write!(stream, "{request} HTTP/1.1\r\n{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).unwrap();
        move || {
            let mut response = String::new();
            stream.read_to_string(&mut response).unwrap();
            assert!(response.starts_with("HTTP/1.1 20"), "{response}");
            response
        }
    }

    #[test]
    fn a_large_federation_that_is_busy_keeps_no_other_waiting_whoever_asks_for_it() {
        let server = Server::start(one_thread()).unwrap();
        let [large, small] = ["large", "small"].map(|name| create_and_join(&server, name));
        let [member, joiner] = [(); 2].map(|()| {
            let response = send(&server, "POST /v1/rti/connect", "", "{}")();
            format!("\r\n{}", response.lines().find(|line| line.starts_with("wshla-session")).unwrap())
        });
        let join = |session| {
            let body = r#"{"federateType":"test","federation":"large"}"#;
            send(&server, "POST /v1/rti/joinFederationExecution", session, body)
        };
        join(&member)();
        let idle = connect(&server.url()).unwrap();
        idle.join_federation_execution("idle", "test", "large", []).unwrap();
        let (execution, watcher) = (server.state.backend.find("large").unwrap(), server.watch("large").unwrap());
        assert!(!execution.placement.is_isolated());
        large
            .reserve_multiple_object_instance_names(Vec::from_iter((0..5000).map(|number| number.to_string())))
            .unwrap();
        large.query_galt().unwrap();

        let ((finish, finished), (report, reports)) = (mpsc::channel::<()>(), mpsc::channel());
        Arc::clone(&execution.placement).spawn(async move {
            execution
                .read(|_| _ = (report.send(true), report.send(finished.recv_timeout(Duration::from_secs(60)).is_ok())));
        });
        reports.recv().unwrap();
        let paths = ["status", "objects", "why", "declarations"];
        let looks = paths.map(|path| send(&server, &format!("GET /v1/federations/large/{path}"), "", ""));
        let others = [
            send(&server, "GET /metrics", "", ""),
            send(&server, "POST /v1/federations/large/evict", "", r#"{"federate":"large"}"#),
            send(&server, "POST /v1/rti/queryLogicalTime", &member, "{}"),
        ];
        let (joined, query) = (join(&joiner), idle.pipeline().query_galt().unwrap());
        let querying = std::thread::spawn(move || idle.wait(query).map(|_| idle).unwrap());
        server.state.runtime.spawn(async move { drop(watcher) });
        // These are answered without the federation.
        assert!(send(&server, "GET /v1/federations/large", "", "")().contains("idle"));
        (0..100).for_each(|_| _ = small.query_galt().unwrap());
        _ = finish.send(());
        assert!(reports.recv().unwrap(), "the small federation has waited for the large one");
        looks.into_iter().chain(others).for_each(|response| _ = response());
        _ = (joined(), querying.join().unwrap());
    }

    #[test]
    fn a_panic_ends_its_own_federation_and_no_other_on_its_thread() {
        let config = one_thread();
        let (limits, server) = (config.limits.of_session(), Server::start(config).unwrap());
        let [doomed, spared] = ["doomed", "spared"].map(|name| create_and_join(&server, name));
        // An engine panics at a session that it does not have, such as another engine's second.
        let mut other = Engine::default();
        let attached = [0; 2].map(|_| other.handle(Duration::ZERO, Input::Attach(Session::for_names(limits))));
        let [_, Ok(Output::Attached(unknown))] = attached else { panic!() };
        let execution = server.state.backend.find("doomed").unwrap();
        Arc::clone(&execution.placement).spawn(async move { _ = execution.handle(Input::Detach(unknown)) });
        let reason = "a fault in the RTI has ended the federation".into();
        assert_eq!(doomed.next_callback(Duration::MAX), Ok(Some(Callback::ConnectionLost { reason })));
        assert_eq!(doomed.query_logical_time().unwrap_err().kind(), ExceptionKind::NotConnected);
        spared.query_logical_time().unwrap();
        spared.create_federation_execution("doomed", [], None, None).unwrap();
    }
}
