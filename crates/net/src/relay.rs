//! Gives a client that needs a plain socket one end of a loopback pair, with a thread at the other end.

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::mpsc;

use tokio::io::{copy, split};
use tokio_rustls::TlsConnector;

use crate::trust::Tls;
use crate::{TIMEOUT, UninheritedStream};

/// Gives two sockets that are connected to each other.
pub fn socket_pair() -> io::Result<(TcpStream, TcpStream)> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let near = TcpStream::connect(listener.local_addr()?)?;
    let (far, peer) = listener.accept()?;
    if peer != near.local_addr()? {
        return Err(io::Error::other("another program has connected to the tunnel"));
    }
    near.set_nodelay(true)?;
    far.set_nodelay(true).map(|()| (near, far))
}

/// Does the TLS handshake on a socket, and gives a socket for the plain text. When either closes, so does the other.
pub(crate) fn through_tls(socket: TcpStream, (config, name): Tls) -> io::Result<TcpStream> {
    let ((near, far), (opened, opening)) = (socket_pair()?, mpsc::channel());
    near.set_read_timeout(Some(TIMEOUT))?;
    let run = async move {
        let (socket, far) = (UninheritedStream::new(socket)?, UninheritedStream::new(far)?);
        let handshake = tokio::time::timeout(TIMEOUT, TlsConnector::from(config).connect(name, socket)).await;
        let (mut from_peer, mut to_peer) = match handshake.unwrap_or_else(|late| Err(late.into())) {
            Ok(stream) => split(stream),
            Err(cause) => return opened.send(Err(cause)).map_err(io::Error::other),
        };
        _ = opened.send(Ok(()));
        let (mut from_client, mut to_client) = split(far);
        tokio::select! {
            ended = copy(&mut from_client, &mut to_peer) => ended.map(drop),
            ended = copy(&mut from_peer, &mut to_client) => ended.map(drop),
        }
    };
    std::thread::Builder::new()
        .name("wshla-proxy".into())
        .spawn(move || tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(run))?;
    opening.recv().map_err(io::Error::other)?.map(|()| near)
}
