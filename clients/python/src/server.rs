//! An RTI inside the process.

use std::path::PathBuf;

use parking_lot::Mutex;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use wshla_client::generic::Process;
use wshla_server::{Config, Server};

#[pyclass(frozen, module = "wshla._native")]
pub struct EmbeddedServer {
    #[pyo3(get)]
    url: String,
    server: Mutex<Option<Server>>,
    /// A forked process has none of the server's threads, and would wait for them for ever.
    process: Process,
}

#[pymethods]
impl EmbeddedServer {
    #[new]
    fn new(
        port: u16,
        fom_dir: Option<PathBuf>,
        data_dir: Option<PathBuf>,
        allow_origins: Vec<String>,
    ) -> PyResult<Self> {
        let config =
            Config { listen: format!("127.0.0.1:{port}"), fom_dir, data_dir, allow_origins, ..Config::default() };
        let server = Server::start(config).map_err(|cause| PyOSError::new_err(cause.to_string()))?;
        Ok(Self { url: server.url(), server: Mutex::new(Some(server)), process: Process::current() })
    }

    fn close(&self, py: Python<'_>) {
        let server = self.server.lock().take();
        if self.process.is_current() { py.detach(|| drop(server)) } else { std::mem::forget(server) }
    }
}
