//! Why a server did not start or suspend.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: String, cause: io::Error },
    #[error("{0}")]
    Setting(String),
    #[error("cannot use {}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("another server is using {}; stop it, or give this one its own --data-dir", .0.display())]
    Locked(PathBuf),
    #[error("cannot join the cluster: {0}")]
    Cluster(io::Error),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    #[error("the server was not suspended: {0}")]
    Suspend(String),
}
