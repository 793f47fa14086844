//! A federation and the sessions of its federates, as a state machine with no I/O, lock or clock.
//!
//! The [`Engine`] owns the RTI's federation and a [`Session`] for each federate, which numbers and queues all that is sent
//! to that federate. Only [`Engine::handle`] changes it. The server gives it an [`Input`], gets an [`Output`] back, and
//! then takes every [`Event`]. The same inputs always give the same outputs.
//!
//! So a [checkpoint](wshla_checkpoint) of an engine and the [records](Input::to_record) of its inputs since then give an
//! engine that goes on exactly as the original would. A checkpoint must be made after all events have been taken.
//!
//! A session is older than its membership, and may join a federation on another RTI. Until it joins one here, it lives
//! in an engine of its own that has no federation.

mod backpressure;
mod delivery;
mod engine;
mod input;
mod named_callback;
mod privileges;
mod record;
mod session;
mod session_table;
mod tap;

pub use backpressure::can_flood;
pub use delivery::Stats;
pub use engine::{Engine, REPLACED, does_not_exist};
pub use input::{Event, Input, JoinInput, Output, SessionInput, Unhandled};
pub use named_callback::{NamedCallback, Names, Naming, Rendering};
pub use privileges::{Denied, Privilege, controls_others, interaction_sent};
pub use record::RULES;
pub use session::{Answer, CallId, ClosedLink, Limits, Origin, Request, Session, Settings};
pub use session_table::SessionId;
pub use tap::{Batch, Filter, Only, TapId, TapState, Unconfirmed};
