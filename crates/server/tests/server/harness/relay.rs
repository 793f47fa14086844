//! A link that can be cut.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use parking_lot::{Mutex, RwLock};

pub struct Relay {
    pub address: SocketAddr,
    pub state: Arc<State>,
}

#[derive(Default)]
pub struct State {
    sockets: Mutex<Vec<TcpStream>>,
    /// Where new connections go, if no longer to the first server.
    pub server: Mutex<Option<SocketAddr>>,
    /// New connections are closed at once.
    pub is_down: AtomicBool,
    pub refusals: AtomicUsize,
    /// While this is locked for writing, nothing is carried.
    pub flow: RwLock<()>,
    /// The same, for what the server sends.
    pub return_flow: RwLock<()>,
    /// If not zero, each connection is cut after a random number of bytes up to this, in either direction.
    pub most_bytes: AtomicUsize,
    pub cuts: AtomicUsize,
    /// In both directions.
    pub carried_bytes: AtomicUsize,
    /// How long each read is held before it is passed on.
    pub delay: Mutex<Duration>,
    /// A request for a WebSocket is refused, as some middleboxes do.
    pub refuses_upgrades: AtomicBool,
    pub upgrades: AtomicUsize,
    /// Every connection is closed at its next bytes, until a request for a WebSocket comes.
    pub awaits_upgrade: AtomicBool,
}

impl Relay {
    pub fn to(server: SocketAddr) -> Self {
        let (listener, state) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(State::default()));
        let relay = Self { address: listener.local_addr().unwrap(), state: Arc::clone(&state) };
        std::thread::spawn(move || {
            for near in listener.incoming().flatten() {
                if state.is_down.load(Ordering::Relaxed) {
                    state.refusals.fetch_add(1, Ordering::Relaxed);
                    continue;
                }
                let Ok(far) = TcpStream::connect(state.server.lock().unwrap_or(server)) else { return };
                let is_cut = Arc::new(AtomicBool::new(false));
                for (from, to, is_return) in [(&near, &far, false), (&far, &near, true)] {
                    let (from, to, state, is_cut) =
                        (from.try_clone().unwrap(), to.try_clone().unwrap(), Arc::clone(&state), Arc::clone(&is_cut));
                    std::thread::spawn(move || state.carry(from, to, is_return, &is_cut));
                }
                let mut sockets = state.sockets.lock();
                sockets.retain(|socket| socket.peer_addr().is_ok());
                sockets.push(near);
            }
        });
        relay
    }

    pub fn url(&self, scheme: &str) -> String {
        format!("{scheme}://{}", self.address)
    }

    pub fn cut(&self) {
        self.state.sockets.lock().drain(..).for_each(|socket| _ = socket.shutdown(Shutdown::Both));
    }
}

impl State {
    fn carry(&self, mut from: TcpStream, mut to: TcpStream, is_return: bool, is_cut: &AtomicBool) {
        _ = to.set_nodelay(true);
        let (mut buffer, mut carried, share) = (vec![0; 64 << 10], 0, rand::random::<f64>());
        while let Ok(len @ 1..) = from.read(&mut buffer) {
            let delay = *self.delay.lock();
            std::thread::sleep(delay);
            drop(self.flow.read());
            drop(is_return.then(|| self.return_flow.read()));
            let is_upgrade =
                buffer.starts_with(b"GET ") && String::from_utf8_lossy(&buffer[..len]).contains("pgrade: websocket");
            self.upgrades.fetch_add(is_upgrade.into(), Ordering::Relaxed);
            if is_upgrade {
                self.awaits_upgrade.store(false, Ordering::Relaxed);
            } else if self.awaits_upgrade.load(Ordering::Relaxed) {
                break;
            }
            if is_upgrade && self.refuses_upgrades.load(Ordering::Relaxed) {
                _ = from.write_all(b"HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n");
                break;
            }
            let allowed = match self.most_bytes.load(Ordering::Relaxed) {
                0 => len,
                most => ((most as f64 * share) as usize).saturating_sub(carried).min(len),
            };
            carried += allowed;
            self.carried_bytes.fetch_add(allowed, Ordering::Relaxed);
            if to.write_all(&buffer[..allowed]).is_err() || allowed < len {
                self.cuts
                    .fetch_add(usize::from(allowed < len && !is_cut.swap(true, Ordering::Relaxed)), Ordering::Relaxed);
                break;
            }
        }
        _ = (from.shutdown(Shutdown::Both), to.shutdown(Shutdown::Both));
    }
}
