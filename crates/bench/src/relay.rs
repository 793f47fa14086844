//! A relay that delays all that it carries, as a long link does. It does not limit the rate.

use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// What all relays of this process have carried, in both directions.
static CARRIED_BYTES: AtomicUsize = AtomicUsize::new(0);

#[derive(clap::Args)]
pub struct Options {
    server: SocketAddr,
    round_trip_ms: u64,
}

/// A relay for other programs' benchmarks. It prints its port, and then, for each line of input, the bytes carried.
pub fn run(Options { server, round_trip_ms }: Options) -> anyhow::Result<()> {
    println!("{}", start(server, Duration::from_millis(round_trip_ms))?.port());
    io::stdin().lines().map_while(Result::ok).for_each(|_| println!("{}", CARRIED_BYTES.load(Ordering::Relaxed)));
    Ok(())
}

/// Relays connections to a server until the process ends, and adds `round_trip` to each round trip. Returns the address
/// to connect to, which is on loopback.
pub(crate) fn start(server: SocketAddr, round_trip: Duration) -> io::Result<SocketAddr> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?;
    let relay = move |near: TcpStream| {
        let far = TcpStream::connect(server)?;
        carry(near.try_clone()?, far.try_clone()?, round_trip / 2)?;
        carry(far, near, round_trip / 2)
    };
    std::thread::spawn(move || listener.incoming().flatten().for_each(|near| _ = relay(near)));
    Ok(address)
}

/// Carries one direction of a connection.
fn carry(mut from: TcpStream, mut to: TcpStream, delay: Duration) -> io::Result<()> {
    to.set_nodelay(true)?;
    let (sender, under_way) = mpsc::sync_channel(4096);
    std::thread::spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(len @ 1..) = from.read(&mut buffer)
            && sender.send((Instant::now() + delay, buffer[..len].to_vec())).is_ok()
        {}
    });
    std::thread::spawn(move || {
        _ = under_way.into_iter().try_for_each(|(due, bytes)| {
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            CARRIED_BYTES.fetch_add(bytes.len(), Ordering::Relaxed);
            to.write_all(&bytes)
        });
        _ = to.shutdown(Shutdown::Write);
    });
    Ok(())
}
