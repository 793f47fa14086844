//! Connecting to a URL: directly or through a forward proxy, in plain text or with TLS.

use std::io::{self, Read, Write};
use std::net::{IpAddr, TcpStream, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use hyper::Uri;
use socket2::{SockRef, TcpKeepalive};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_rustls::TlsConnector;

use crate::fork::UninheritedStream;
use crate::proxy::Proxy;
use crate::relay;
use crate::trust::{self, Tls};

/// How long each step of opening a connection may take.
pub const TIMEOUT: Duration = Duration::from_secs(30);
/// The client detects a dead connection before the server does, which leaves it time to resume.
const KEEPALIVE: TcpKeepalive =
    TcpKeepalive::new().with_time(Duration::from_secs(10)).with_interval(Duration::from_secs(3)).with_retries(3);

/// A connection, with or without TLS.
pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

/// The TLS and proxy settings for reaching a server.
#[derive(Clone, Default)]
pub struct Network {
    /// A PEM file of the certificates to trust, in place of the system's.
    pub ca: Option<PathBuf>,
    /// The name that the server's certificate must have, if not the URL's host.
    pub server_name: Option<String>,
    /// A forward proxy for every URL, as `http[s]://[USER:PASSWORD@]HOST:PORT`. Without one, `HTTPS_PROXY`,
    /// `HTTP_PROXY`, `ALL_PROXY` and `NO_PROXY` apply to web URLs that are not on loopback.
    pub proxy: Option<String>,
}

#[derive(Clone)]
pub struct Route {
    /// The URL is `tcp://` or `tls://`, so the connection carries no HTTP.
    pub is_raw_tcp: bool,
    /// `HOST` or `HOST:PORT`, as the URL has it.
    pub authority: String,
    /// The URL's path and query, such as `/hla/`. It is never empty.
    pub target: String,
    /// `HOST:PORT`.
    address: String,
    pub tls: Option<Tls>,
    pub(crate) proxy: Option<Proxy>,
    /// How long the TCP connection to each address may take. It is [`TIMEOUT`] at first.
    pub connect_timeout: Duration,
}

fn invalid(message: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, message.into())
}

/// Adds the usual remedy to the failure of a handshake.
pub fn tls_failure(cause: io::Error) -> io::Error {
    io::Error::other(format!(
        "TLS failed: {cause}; if it has a private certificate authority, name that file in WSHLA_CA"
    ))
}

impl Route {
    /// Parses a URL. No error quotes the URL, which may hold a secret.
    pub fn new(url: &str, network: &Network) -> io::Result<Self> {
        let unusable = || invalid("the URL must be SCHEME://HOST[:PORT][/PATH], with ws, wss, http, https, tcp or tls");
        let uri: Uri = url.trim().parse().map_err(|_| unusable())?;
        let (is_raw_tcp, is_secure, default_port) = match uri.scheme_str().map(str::to_ascii_lowercase).as_deref() {
            Some("ws" | "http") => (false, false, 80),
            Some("wss" | "https") => (false, true, 443),
            Some("tcp") | None => (true, false, 15164),
            Some("tls") => (true, true, 15164),
            Some(_) => return Err(unusable()),
        };
        let (host, authority) =
            uri.host().zip(uri.authority()).filter(|(_, all)| !all.as_str().contains('@')).ok_or_else(unusable)?;
        let port = uri.port_u16().or((authority.as_str().trim_end_matches(':') == host).then_some(default_port));
        let port = port.ok_or_else(|| invalid("the URL's port must be a number up to 65535"))?;
        let name = host.trim_matches(['[', ']']);
        let is_local = name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        if uri.scheme().is_none() && !is_local {
            return Err(invalid(
                "the URL needs a scheme, such as https://, so that no token travels in plain text by mistake",
            ));
        }
        let ca = network.ca.as_deref();
        let proxy = match network.proxy.as_deref() {
            Some("") => None,
            Some(url) => Some(Proxy::new(url, "a proxy's URL", ca)?),
            None if is_raw_tcp || is_local => None,
            None => Proxy::from_variables(|name| std::env::var(name).ok(), (is_secure, name, port), ca)?,
        };
        let tls = || {
            io::Result::Ok((
                trust::config(ca)?,
                network.server_name.as_deref().unwrap_or(name).to_owned().try_into().map_err(|_| unusable())?,
            ))
        };
        Ok(Self {
            is_raw_tcp,
            authority: authority.to_string(),
            target: uri.path_and_query().map_or("/".into(), ToString::to_string),
            tls: is_secure.then(tls).transpose()?,
            proxy,
            connect_timeout: TIMEOUT,
            address: format!("{host}:{port}"),
        })
    }

    /// Appends `path`, which starts with a slash, to the URL's path.
    pub fn below(&self, path: &str) -> String {
        format!("{}{path}", self.target.trim_end_matches('/'))
    }

    pub fn has_proxy(&self) -> bool {
        self.proxy.is_some()
    }

    /// Opens a blocking connection to the server, by CONNECT if there is a proxy. Its refusal is `PermissionDenied`.
    pub fn connect(&self) -> io::Result<TcpStream> {
        let mut socket = self.connect_to_first_hop()?;
        let Some(proxy) = &self.proxy else { return Ok(socket) };
        let credentials = proxy.credentials.as_ref().and_then(|credentials| credentials.to_str().ok());
        let credentials = credentials.map(|value| format!("Proxy-Authorization: {value}\r\n")).unwrap_or_default();
        socket.write_all(format!("CONNECT {0} HTTP/1.1\r\nHost: {0}\r\n{credentials}\r\n", self.address).as_bytes())?;
        // The server never sends first, so this reads only the proxy's response.
        let (mut head, mut filled) = ([0; 8 << 10], 0);
        loop {
            match socket.read(&mut head[filled..])? {
                0 => return Err(io::Error::other(format!("the proxy at {} gave no answer to CONNECT", proxy.address))),
                len => filled += len,
            }
            let mut headers = [httparse::EMPTY_HEADER; 64];
            let mut response = httparse::Response::new(&mut headers);
            if response.parse(&head[..filled]).map_err(io::Error::other)?.is_complete() {
                let status = response.code.unwrap_or_default();
                return if status / 100 == 2 { Ok(socket) } else { Err(proxy.refusal(status)) };
            }
        }
    }

    /// Opens a connection for a Tokio runtime. If there is a proxy and no TLS, the connection is to the proxy itself.
    pub async fn open(&self) -> io::Result<Box<dyn Stream>> {
        let route = self.clone();
        let connect = move || if route.tls.is_some() { route.connect() } else { route.connect_to_first_hop() };
        let socket = UninheritedStream::new(tokio::task::spawn_blocking(connect).await??)?;
        Ok(match self.tls.clone() {
            Some((config, name)) => {
                Box::new(TlsConnector::from(config).connect(name, socket).await.map_err(tls_failure)?)
            }
            None => Box::new(socket),
        })
    }

    fn connect_to_first_hop(&self) -> io::Result<TcpStream> {
        let socket = self.connect_by_tcp()?;
        let Some(Proxy { tls: Some(tls), address, .. }) = &self.proxy else { return Ok(socket) };
        let failed = |cause| io::Error::other(format!("cannot reach the proxy at {address}: {}", tls_failure(cause)));
        relay::through_tls(socket, tls.clone()).map_err(failed)
    }

    fn connect_by_tcp(&self) -> io::Result<TcpStream> {
        let (what, address) =
            self.proxy.as_ref().map_or(("", &self.address), |proxy| ("the proxy at ", &proxy.address));
        let failed = |cause: io::Error| io::Error::other(format!("cannot reach {what}{address}: {cause}"));
        let attempt =
            |socket: io::Result<_>, to| socket.or_else(|_| TcpStream::connect_timeout(&to, self.connect_timeout));
        let socket = address
            .to_socket_addrs()
            .map_err(failed)?
            .fold(Err(io::ErrorKind::NotFound.into()), attempt)
            .map_err(failed)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(TIMEOUT))?;
        SockRef::from(&socket).set_tcp_keepalive(&KEEPALIVE)?;
        Ok(socket)
    }
}

#[test]
fn a_url_gives_its_own_port_or_its_schemes_and_never_another() {
    let address =
        |url| Route::new(url, &Network { proxy: Some(String::new()), ..Network::default() }).map(|it| it.address);
    for (url, wanted) in [("WS://h:9", "h:9"), ("ws://h", "h:80"), ("tcp://[::1]", "[::1]:15164")] {
        assert_eq!(address(url).unwrap(), wanted);
    }
    assert!(address("tcp://h:151644").is_err() && address("ws://h:x").is_err());
}
