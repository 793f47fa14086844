//! Ties the process to its gateway.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Signal, kill_current_process_group};

/// How long the vendor's library may take to resign the federate and stop, once the gateway has gone.
const TIME_TO_LEAVE: Duration = Duration::from_secs(5);

/// Moves the socket away from standard input, which any process that the vendor's library starts would keep open.
pub fn take_socket() -> io::Result<UnixStream> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    socket.local_addr().map_err(|_| io::Error::other("only `wshla serve --upstream-library` starts this program"))?;
    rustix::stdio::dup2_stdin(std::fs::File::open("/dev/null")?)?;
    Ok(socket)
}

/// Kills this process and those that it has started if they outlast the socket's other end, as in a call that hangs.
pub fn end_with_peer(socket: &UnixStream) -> io::Result<()> {
    // The gateway has done this already. It makes sure that the group holds no other process.
    rustix::process::setpgid(None, None)?;
    let socket = socket.try_clone()?;
    let watch = move || {
        // A hang-up is reported without being asked for.
        while poll(&mut [PollFd::new(&socket, PollFlags::empty())], None).is_err() {}
        std::thread::sleep(TIME_TO_LEAVE);
        _ = kill_current_process_group(Signal::KILL);
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
