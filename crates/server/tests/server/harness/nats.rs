//! A `nats-server` process, with every port on loopback.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

pub struct Nats {
    process: Child,
    pub url: String,
    /// Where it listens for routes or for leaf nodes, if it does.
    pub peer_url: String,
    _folder: TempDir,
}

impl Nats {
    pub const JETSTREAM: &str = "jetstream { store_dir: store }";

    /// A relative path in the configuration is in a temporary folder.
    pub fn start(configuration: &str) -> Self {
        let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::new("nats-server"));
        std::fs::write(folder.path().join("nats.conf"), configuration).unwrap();
        command.args(["--config", "nats.conf", "--addr", "127.0.0.1", "--port", "-1"]).current_dir(folder.path());
        let mut process = command.stderr(Stdio::piped()).spawn().expect("nats-server must be on the PATH");
        let mut lines = BufReader::new(process.stderr.take().unwrap()).lines().map_while(Result::ok);
        let (mut url, mut peer_url, mut log) = (String::new(), String::new(), Vec::new());
        while url.is_empty() || peer_url.is_empty() && configuration.contains("listen:") {
            let line = lines.next().unwrap_or_else(|| panic!("nats-server has ended: {log:#?}"));
            if let Some((what, address)) = line.split_once(" connections on ") {
                *if what.ends_with("client") { &mut url } else { &mut peer_url } = format!("nats://{address}");
            }
            log.push(line);
        }
        // It would block once the pipe is full.
        std::thread::spawn(move || lines.count());
        Self { process, url, peer_url, _folder: folder }
    }

    /// A server of a cluster, which learns of the rest from the first.
    pub fn clustered(number: usize, first: Option<&Self>) -> Self {
        // JetStream refuses to start without a route. A server ignores one to itself.
        let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let (listen, route) = match first {
            Some(first) => ("127.0.0.1:-1".into(), first.peer_url.clone()),
            None => (port.to_string(), format!("nats://{port}")),
        };
        let cluster = format!(r#"cluster {{ name: test, listen: "{listen}", routes: ["{route}"] }}"#);
        Self::start(&format!("server_name: s{number}\n{cluster}\n{}", Self::JETSTREAM))
    }
}

impl Drop for Nats {
    fn drop(&mut self) {
        _ = (self.process.kill(), self.process.wait());
    }
}
