//! Which user of this machine is at the other end of a loopback connection.

use std::net::TcpStream;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum User {
    /// The server's own user, or root.
    Own,
    /// Another, by its user id.
    Other(u32),
    Unknown,
}

impl User {
    /// Asks the kernel for the owner of the peer's socket. Only Linux has such a request.
    #[cfg(target_os = "linux")]
    pub fn of_peer(stream: &TcpStream) -> Self {
        match linux::owner_of_peer(stream) {
            Some(user) if user == 0 || user == rustix::process::geteuid().as_raw() => Self::Own,
            Some(user) => Self::Other(user),
            None => Self::Unknown,
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn of_peer(_: &TcpStream) -> Self {
        Self::Unknown
    }
}

/// The request and the reply are those of `sock_diag(7)`. Reading `/proc/net/tcp` takes a hundred times as long.
#[cfg(target_os = "linux")]
mod linux {
    use std::io::Read;
    use std::net::{IpAddr, SocketAddr, TcpStream};

    use socket2::{Socket, Type};

    const SOCK_DIAG_BY_FAMILY: u16 = 20;
    const REQUEST_BYTES: u32 = 72;
    /// Where the reply has its type, the socket's two ports, its owner and its inode.
    const TYPE: usize = 4;
    const PORTS: usize = 20;
    const OWNER: usize = 80;
    const INODE: usize = 84;

    /// The address family, and the address padded to 16 bytes.
    fn encode(address: SocketAddr) -> (u8, [u8; 16]) {
        match address.ip().to_canonical() {
            IpAddr::V4(ip) => (libc::AF_INET as u8, (u128::from(ip.to_bits()) << 96).to_be_bytes()),
            IpAddr::V6(ip) => (libc::AF_INET6 as u8, ip.octets()),
        }
    }

    pub fn owner_of_peer(stream: &TcpStream) -> Option<u32> {
        let (peer, own) = (stream.peer_addr().ok()?, stream.local_addr().ok()?);
        let ((family, source), (_, destination)) = (encode(peer), encode(own));
        let ports = [peer.port(), own.port()].map(u16::to_be_bytes).concat();
        let (flags, sequence_and_sender) = ((libc::NLM_F_REQUEST as u16).to_ne_bytes(), [0; 8]);
        let (any_state, any_interface, no_cookie) = ([0xff; 4], [0; 4], [0xff; 8]);
        let header =
            [&REQUEST_BYTES.to_ne_bytes()[..], &SOCK_DIAG_BY_FAMILY.to_ne_bytes(), &flags, &sequence_and_sender];
        let kind = [&[family, libc::IPPROTO_TCP as u8, 0, 0][..], &any_state];
        let id = [&ports[..], &source, &destination, &any_interface, &no_cookie];
        let mut kernel =
            Socket::new(libc::AF_NETLINK.into(), Type::DGRAM, Some(libc::NETLINK_SOCK_DIAG.into())).ok()?;
        kernel.send(&[header.concat(), kind.concat(), id.concat()].concat()).ok()?;
        let mut reply = [0; 256];
        _ = kernel.read(&mut reply).ok()?;
        let number = |at: usize| u32::from_ne_bytes(reply[at..].as_chunks().0[0]);
        // For a connection that is gone, the kernel may describe a listener on its port. A socket that its process has
        // closed has no inode, and may seem to belong to root.
        let is_found =
            reply[TYPE..].starts_with(&SOCK_DIAG_BY_FAMILY.to_ne_bytes()) && reply[PORTS..].starts_with(&ports);
        (is_found && number(INODE) != 0).then(|| number(OWNER))
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::io::Read;
    use std::net::{TcpListener, TcpStream};

    use super::User;

    #[test]
    fn a_peer_is_identified_only_while_its_process_holds_the_socket() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let mut accepted = listener.accept().unwrap().0;
        assert_eq!(User::of_peer(&accepted), User::Own);
        drop(client);
        assert_eq!(accepted.read(&mut [0]).unwrap(), 0);
        assert_eq!(User::of_peer(&accepted), User::Unknown);
    }
}
