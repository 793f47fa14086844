//! Work that must be done before SIGTERM ends the process.

use pyo3::prelude::*;

/// On SIGTERM, calls a function on a thread of its own, and then lets the signal end the process. A handler written in
/// Python would not do: it runs only when the main thread next runs Python code, which may be never.
#[cfg(unix)]
#[allow(unsafe_code)]
#[pyfunction]
pub fn before_sigterm(work: Py<PyAny>) -> PyResult<()> {
    use std::io::{Read, Write};

    use signal_hook::consts::SIGTERM;
    use signal_hook::low_level::{emulate_default_handler, register};
    use wshla_client::generic::Process;

    let ((mut signalled, signal), process) = (std::io::pipe()?, Process::current());
    std::thread::Builder::new().name("wshla-sigterm".into()).spawn(move || {
        if signalled.read_exact(&mut [0]).is_ok() {
            Python::try_attach(|py| work.call0(py).is_ok());
            _ = emulate_default_handler(SIGTERM);
        }
    })?;
    // A process that is forked later has the handler, but not the thread.
    let handler =
        move || _ = if process.is_current() { (&signal).write_all(&[0]) } else { emulate_default_handler(SIGTERM) };
    // SAFETY: the handler reads an atomic, and then writes to a pipe or raises the signal, which is all async-signal-safe.
    unsafe { register(SIGTERM, handler) }?;
    Ok(())
}

/// Other systems end a process without warning.
#[cfg(not(unix))]
#[pyfunction]
pub fn before_sigterm(_work: Py<PyAny>) {}
