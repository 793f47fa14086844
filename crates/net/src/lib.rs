//! Outgoing connections. A [`Route`] knows the way to a URL, and an [`HttpClient`] makes HTTP requests along one.

mod busy_poll;
mod http_client;
mod quick_ack;
mod route;
mod trust;

pub use busy_poll::BusyPoll;
pub use http_client::HttpClient;
pub use hyper::body::Incoming;
pub use hyper::http;
pub use quick_ack::QuickAck;
pub use route::{Network, Route, Stream, TIMEOUT, tls_failure};
