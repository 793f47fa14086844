//! Opens a link to a URL. Where the network refuses a WebSocket, it falls back to a tunnel of plain HTTP requests.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use rustls::ClientConnection;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, HandshakeError};
use wshla_fedpro::Framing;
use wshla_net::{Network, NoSignal, Route, tls_failure};

use crate::link::Link;
use crate::{Options, tunnel};

/// How long a resume waits for a TCP connection. TCP doubles its pause between attempts, so with a longer wait a
/// server's machine that has come back would be found late.
const RESUME_CONNECT_TIMEOUT: Duration = Duration::from_secs(4);

#[derive(Clone)]
pub struct Dialer {
    route: Route,
    /// Whether the first link was a tunnel. If so, a resume uses a tunnel at once. If not, a refused WebSocket may be a
    /// temporary fault, so each resume tries a WebSocket first.
    is_tunnelled: Option<bool>,
    response_timeout: Duration,
}

impl Dialer {
    pub fn new(url: &str, options: &Options) -> io::Result<Self> {
        let network =
            Network { ca: options.ca.clone(), server_name: options.server_name.clone(), proxy: options.proxy.clone() };
        Ok(Self { route: Route::new(url, &network)?, is_tunnelled: None, response_timeout: options.response_timeout })
    }

    pub fn authority(&self) -> &str {
        &self.route.authority
    }

    /// Blocks until the link is open.
    pub fn dial(&mut self) -> io::Result<Link> {
        if self.is_tunnelled.is_some() {
            self.route.connect_timeout = RESUME_CONNECT_TIMEOUT;
        }
        let tunnel = |route: &Route| Link::new(tunnel::open(route, self.response_timeout)?, None, Framing::Plain);
        if self.is_tunnelled == Some(true) {
            return tunnel(&self.route);
        }
        let Route { is_raw_tcp, tls, .. } = &self.route;
        let refusal = match self.route.connect() {
            Ok(socket) => match self.handshake(socket)? {
                Ok(link) => {
                    self.is_tunnelled = Some(false);
                    return Ok(link);
                }
                Err(refusal) => refusal,
            },
            Err(refusal) if self.route.has_proxy() && !is_raw_tcp && tls.is_none() => refusal,
            Err(cause) => return Err(cause),
        };
        let link = tunnel(&self.route).map_err(|cause| match (refusal.to_string(), cause.to_string()) {
            (first, second) if first == second => cause,
            (first, second) => io::Error::other(format!("no WebSocket ({first}), and no plain HTTP ({second})")),
        })?;
        // A reverse proxy refuses a WebSocket while its server is down, and the server may have come back since.
        if self.is_tunnelled == Some(false)
            && let Ok(Ok(websocket)) = self.route.connect().and_then(|socket| self.handshake(socket))
        {
            return Ok(websocket);
        }
        tracing::info!("the Federate Protocol goes by plain HTTP requests, since a WebSocket was refused: {refusal}");
        self.is_tunnelled.get_or_insert(true);
        Ok(link)
    }

    /// Does the TLS and WebSocket handshakes. The inner error means that only the WebSocket was refused.
    fn handshake(&self, socket: TcpStream) -> io::Result<io::Result<Link>> {
        let tls = self.route.tls.clone().map(|(config, name)| ClientConnection::new(config, name));
        let mut tls = tls.transpose().map_err(io::Error::other)?;
        if let Some(tls) = &mut tls {
            tls.complete_io(&mut NoSignal(&socket)).map_err(tls_failure)?;
        }
        let upgraded = match &mut tls {
            _ if self.route.is_raw_tcp => return Ok(Link::new(socket, tls, Framing::Plain)),
            Some(tls) => self.upgrade(rustls::Stream::new(tls, &mut NoSignal(&socket))),
            None => self.upgrade(&socket),
        };
        Ok(upgraded.and_then(|()| Link::new(socket, tls, Framing::WebSocket)))
    }

    fn upgrade(&self, stream: impl Read + Write) -> io::Result<()> {
        let (url, config) =
            (format!("ws://{}{}", self.route.authority, self.route.below("/")), WebSocketConfig::default());
        match tungstenite::client::client_with_config(url, stream, Some(config.read_buffer_size(0))) {
            Ok(_) => Ok(()),
            Err(HandshakeError::Failure(Error::Http(response))) => {
                Err(tunnel::refusal(response.status(), response.body().as_deref().unwrap_or_default()))
            }
            Err(cause) => Err(io::Error::other(cause.to_string())),
        }
    }
}
