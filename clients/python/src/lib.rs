//! `wshla._native`: the Rust client, the thin layer and the server, as Python sees them.
//!
//! In a blocking session, a method returns its result. In an asyncio session, it returns a `Task` instead if it must
//! wait. The package's Python files wrap these methods in the public, typed and documented API.

mod arguments;
mod catalogue;
mod encode;
mod errors;
mod events;
mod federate;
mod handles;
mod numpy;
mod properties;
mod regions;
mod registry;
mod server;
mod session;
mod termination;
mod typed;
mod wait;

use pyo3::prelude::*;

type Any<'py> = Bound<'py, PyAny>;

#[pymodule]
mod _native {
    use super::*;

    #[pymodule_export]
    use crate::{
        events::{
            Discovered, Interaction, InteractionClass, Message, Object, ObjectClass, Ownership, Removed, Scope, Step,
            Updated,
        },
        federate::JoinedFederate,
        registry::{Found, Invitation, Listing, find_federations},
        server::EmbeddedServer,
        session::{Pending, Session},
        termination::before_sigterm,
        typed::Raw,
        wait::Task,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.py().import("atexit")?.call_method1("register", (wrap_pyfunction!(wait::halt_reactor, module)?,))?;
        handles::add_to(module)
    }
}
