//! The Rust federate library. It speaks the HLA 4 Federate Protocol, over WebSocket, TCP or plain HTTP requests,
//! with or without TLS. It goes through forward proxies, and resumes after a broken link: see [`Options`].
//!
//! [`connect`] gives an [`Ambassador`] and [`connect_async`] an [`AsyncAmbassador`]. Each has a method for every HLA
//! service, and hands out [`Callback`]s.
//!
//! ```no_run
//! use std::time::Duration;
//! use wshla_client::{Callback, module};
//!
//! let rti = wshla_client::connect("ws://127.0.0.1:15164")?;
//! rti.create_federation_execution("chat", [module("chat.xml")?], None, None)?;
//! rti.join_federation_execution("alice", "chatter", "chat", [])?;
//! let message = rti.get_interaction_class_handle("Message")?;
//! let text = rti.get_parameter_handle(message, "Text")?;
//! rti.publish_interaction_class(message)?;
//! rti.subscribe_interaction_class(message, false)?;
//! rti.send_interaction(message, [(text, "hello")], "", None)?;
//! while let Some(callback) = rti.next_callback(Duration::from_secs(60))? {
//!     if let Callback::ReceiveInteraction { values, .. } = callback {
//!         println!("{:?}", values.get(text));
//!     }
//! }
//! # Ok::<(), wshla_client::Error>(())
//! ```
//!
//! # Pipelining
//!
//! Updates, interactions, advance requests and new bounds of regions do not wait for their response when the client can
//! tell that they are valid. Otherwise they wait like any other call, so a mistake in publication, ownership, a
//! timestamp or the time state is raised at the call. Pipelined calls go out when the caller next waits, at 64 KiB, or
//! within about a millisecond. If one fails anyway, the next method called returns [`Error::Earlier`], before any later
//! callback is delivered.
//! [`Ambassador::pipeline`] makes any other call without waiting.
//!
//! On wshla's RTI, the first look-up of a FOM name brings all the names, and later look-ups need no round trip.

mod ambassador;
mod argument;
mod background;
mod batch;
mod dial;
mod error;
mod failures;
mod leases;
mod link;
mod lookups;
mod object_hash;
mod options;
mod passthrough;
mod pending;
mod services;
mod session;
mod shared;
mod step_rhythm;
mod tunnel;
mod upload;
mod validator;
mod wait;
mod wait_policy;
mod watchdog;

pub use ambassador::{Ambassador, AsyncAmbassador, Pipeline, connect, connect_async};
pub use argument::{Arg, module, modules};
pub use error::{Error, Result};
pub use options::Options;
pub use pending::{Pending, Returned};
pub use wshla_api::*;

/// Building blocks for a library that serves blocking callers, async callers or another language with the same code.
pub mod generic {
    pub use wshla_net::{BusyPoll, Process};

    pub use crate::ambassador::{Core, Observer};
    pub use crate::batch::Batch;
    pub use crate::link::Socket;
    pub use crate::object_hash::ObjectHash;
    pub use crate::passthrough::{Arrival, PassthroughSession, Sent};
    pub use crate::session::CallMode;
    pub use crate::wait::{Blocking, Wait, Yielding, block};
}
