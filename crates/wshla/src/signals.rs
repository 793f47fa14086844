//! What SIGHUP and SIGUSR2 do to a server, on systems that have them.

use anyhow::Result;
#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
use wshla_server::Server;

#[cfg(unix)]
pub struct Signals {
    hangup: Signal,
    suspend: Signal,
}

#[cfg(unix)]
impl Signals {
    pub fn listen() -> Result<Self> {
        Ok(Self { hangup: signal(SignalKind::hangup())?, suspend: signal(SignalKind::user_defined2())? })
    }

    /// Returns when the server is to stop: its terminal has closed, or it has been suspended, or it has no journal for that.
    pub async fn follow(mut self, server: &Server) {
        use std::io::{IsTerminal, stderr};

        let had_terminal = stderr().is_terminal();
        loop {
            tokio::select! {
                _ = self.hangup.recv() => {
                    if had_terminal && !stderr().is_terminal() {
                        return;
                    }
                    match server.load_certificate() {
                        Ok(()) => tracing::info!("the certificate was reloaded"),
                        Err(cause) => tracing::error!("the old certificate stays in use: {cause}"),
                    }
                }
                _ = self.suspend.recv() => {
                    let has_journal = server.journal_mode() != wshla_server::JournalMode::Off;
                    if !has_journal || server.suspend().inspect_err(|cause| tracing::error!("{cause}")).is_ok() {
                        return;
                    }
                }
            }
        }
    }
}

#[cfg(not(unix))]
pub struct Signals;

#[cfg(not(unix))]
impl Signals {
    pub fn listen() -> Result<Self> {
        Ok(Self)
    }

    pub async fn follow(self, _: &Server) {
        std::future::pending().await
    }
}
