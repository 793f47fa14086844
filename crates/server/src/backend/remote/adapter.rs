//! The adapters: child processes that each load another vendor's library, and serve one session from it.

use std::ffi::OsString;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::net::unix::pipe;
use tokio::sync::{Semaphore, watch};
use wshla_api::{Exception, Result, exception};
use wshla_client::Options;
use wshla_client::generic::PassthroughSession;

use crate::config::Config;
use crate::runtime::Runtime;

const INSTALLED_AS: &str = "libexec/wshla-adapter";
/// How long after its socket has closed an adapter's exit status may come.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);
/// A longer line of an adapter's output is logged in parts.
const LINE_BYTES: u64 = 4 << 10;

/// The library of `--upstream-library`.
pub struct VendorLibrary {
    file: PathBuf,
    program: PathBuf,
    pub settings: String,
    room: Arc<Semaphore>,
}

/// One adapter. It ends by itself once its socket has closed.
#[derive(Clone)]
pub struct Adapter(watch::Receiver<Option<ExitStatus>>);

fn find_program(given: Option<&Path>) -> Result<PathBuf, String> {
    let installed = || Some(std::env::current_exe().ok()?.parent()?.parent()?.join(INSTALLED_AS));
    let program = given.map(PathBuf::from).or_else(installed).unwrap_or_else(|| INSTALLED_AS.into());
    program.canonicalize().map_err(|cause| {
        format!(
            "--upstream-library needs the adapter {}: {cause}. It is installed with the C++ library, as PREFIX/{INSTALLED_AS}. \
             Use this program's prefix for that, or set WSHLA_ADAPTER to the file",
            program.display()
        )
    })
}

impl VendorLibrary {
    /// Fails unless an adapter can load the file.
    pub fn new(file: &Path, config: &Config) -> Result<Self, String> {
        let unusable = |cause: &dyn std::fmt::Display| format!("cannot use the library {}: {cause}", file.display());
        // A link is not followed, since the libraries that it needs may be beside it.
        let file = file.metadata().and_then(|_| std::path::absolute(file)).map_err(|cause| unusable(&cause))?;
        let (program, settings) = (find_program(config.adapter.as_deref())?, config.upstream_settings.clone());
        let room = Arc::new(Semaphore::new(config.limits.adapters.min(Semaphore::MAX_PERMITS)));
        let library = Self { file, program, settings: settings.unwrap_or_default(), room };
        let checked = library.command().arg("--check").output();
        let checked = checked.map_err(|cause| format!("cannot run {}: {cause}", library.program.display()))?;
        match String::from_utf8_lossy(&checked.stderr).trim() {
            _ if checked.status.success() => Ok(library),
            "" => Err(unusable(&checked.status)),
            cause => Err(unusable(&cause)),
        }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        let mut folders = OsString::from(self.file.parent().unwrap_or(&self.file));
        if let Some(others) = std::env::var_os("LD_LIBRARY_PATH").filter(|others| !others.is_empty()) {
            folders.extend([":".as_ref(), &*others]);
        }
        // wshla's own variables hold this server's secrets.
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"WSHLA_")) {
            command.env_remove(name);
        }
        // With a process group of its own, Ctrl-C leaves an adapter the time to resign its federate.
        command.arg(&self.file).env("LD_LIBRARY_PATH", folders).process_group(0);
        command
    }

    /// Starts an adapter, and opens its session.
    pub async fn open(&self, runtime: &Runtime, options: Options) -> Result<(PassthroughSession, Adapter)> {
        let full = |_| exception!(ConnectionFailed, "the gateway runs as many adapters as it allows (adapters)");
        // The adapter of a federate that has just resigned may still be there.
        let place = tokio::time::timeout(EXIT_TIMEOUT, Arc::clone(&self.room).acquire_owned()).await.map_err(full)?;
        let (report, status) = watch::channel(None);
        let start = || {
            let ((ours, theirs), (output, writer)) = (UnixStream::pair()?, io::pipe()?);
            let mut child =
                self.command().stdin(OwnedFd::from(theirs)).stdout(writer.try_clone()?).stderr(writer).spawn()?;
            let process = child.id();
            // Tokio would wait through a handler for SIGCHLD, which a program that embeds the server may not expect.
            std::thread::Builder::new().name("wshla-adapter".into()).spawn(move || {
                let status = child.wait().ok();
                if let Some(status) = status.filter(|status| !status.success()) {
                    tracing::error!(process, "an adapter has ended with {status}");
                }
                drop(place);
                report.send_replace(status);
            })?;
            runtime.spawn(log(pipe::Receiver::from_owned_fd(output.into())?, process));
            io::Result::Ok(ours)
        };
        let socket =
            start().map_err(|cause| exception!(ConnectionFailed, "the gateway cannot start an adapter: {cause}"))?;
        // The client does to its socket only what works on any stream socket.
        let (socket, adapter) = (OwnedFd::from(socket).into(), Adapter(status));
        match PassthroughSession::open_on(socket, "in the adapter", options).await {
            Ok(session) => Ok((session, adapter)),
            Err(error) => Err(adapter.explain(error.exception().clone()).await),
        }
    }
}

impl Adapter {
    /// Call this when the session has broken. Tells how the process has ended, if it has failed.
    pub async fn failure(&self) -> Option<String> {
        let mut status = self.0.clone();
        let status = (*tokio::time::timeout(EXIT_TIMEOUT, status.wait_for(Option::is_some)).await.ok()?.ok()?)?;
        (!status.success()).then(|| format!("the upstream RTI's library has ended its process with {status}"))
    }

    /// Gives the cause for a `connect` whose session has broken.
    pub async fn explain(&self, refusal: Exception) -> Exception {
        exception!(ConnectionFailed, "{}", self.failure().await.as_deref().unwrap_or(refusal.message()))
    }
}

/// Logs what the vendor's library prints.
async fn log(output: pipe::Receiver, process: u32) {
    let (mut output, mut line) = (BufReader::new(output), Vec::new());
    while let Ok(1..) = (&mut output).take(LINE_BYTES).read_until(b'\n', &mut line).await {
        if !line.trim_ascii().is_empty() {
            tracing::info!(process, line = ?String::from_utf8_lossy(line.trim_ascii()), "the upstream library prints");
        }
        line.clear();
    }
}
