//! `wshla._native`: the Rust client, the thin layer and the server, as Python sees them.
//!
//! In a blocking session, a method returns its result. In an asyncio session, it returns a `Task` instead if it must
//! wait. The package's Python files wrap these methods in the public, typed and documented API.

mod arguments;
mod catalogue;
mod errors;
mod events;
mod federate;
mod handles;
mod regions;
mod registry;
mod server;
mod session;
mod typed;
mod wait;

use pyo3::prelude::*;

type Any<'py> = Bound<'py, PyAny>;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(catalogue::catalogue, module)?)?;
    module.py().import("atexit")?.call_method1("register", (wrap_pyfunction!(wait::halt_reactor, module)?,))?;
    module.add_class::<wait::Task>()?;
    module.add_class::<session::Session>()?;
    module.add_class::<session::Pending>()?;
    module.add_class::<federate::JoinedFederate>()?;
    module.add_class::<registry::RegistryClient>()?;
    module.add_class::<registry::Found>()?;
    module.add_class::<registry::Invitation>()?;
    module.add_class::<registry::Listing>()?;
    module.add_class::<server::EmbeddedServer>()?;
    module.add_class::<typed::Raw>()?;
    handles::add_to(module)?;
    events::add_to(module)
}
