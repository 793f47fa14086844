//! Outgoing connections. A [`Route`] connects to a URL, and an [`HttpClient`] makes HTTP requests over a route.
//! [`BusyPoll`] and [`QuickAck`] cut the latency of the client's and the server's sockets.

mod busy_poll;
mod fork;
mod http_client;
mod liveness;
mod no_signal;
mod proxy;
mod quick_ack;
mod relay;
mod route;
mod trust;

pub use busy_poll::BusyPoll;
pub use fork::{CloseOnFork, Process, UninheritedStream};
pub use http_client::HttpClient;
pub use hyper::body::Incoming;
pub use hyper::http;
pub use liveness::unanswered_for;
pub use no_signal::NoSignal;
pub use quick_ack::QuickAck;
pub use relay::socket_pair;
pub use route::{Network, Route, Stream, TIMEOUT, tls_failure};
pub use trust::read_pem;
