//! The usual federate in a few lines: names in place of handles, typed values, the known objects with their latest
//! values, a loop of time steps, regions, ownership, saves, and a clean resign. On wshla it has the RTI
//! serve current values; on another RTI it asks the owners for them.
//!
//! A [`Join`] gives a [`Federate`] or an [`AsyncFederate`]. That holds [`Object`]s and hands out [`Event`]s, and
//! [`Federate::rti`] has every standard service for the rest. A [`Registry`] finds federations on wshla servers.
//!
//! A program that handles callbacks itself, as the bridge and replay do, can use single pieces: [`Join::open`] and
//! [`Join::join_or_create`], [`fom_follower`], [`Class::load_all`], [`MemorySaves`] and [`leave`].
//!
//! ```no_run
//! use wshla_federate::{Join, json};
//!
//! let federate = Join::new("road").module("road.xml").step(1).connect()?;
//! let car = federate.register("Car", None)?;
//! for step in federate.steps(10) {
//!     federate.update(&car, &json!({ "Position": 20.0 * step?.time.as_f64() }))?;
//! }
//! # Ok::<(), wshla_federate::Error>(())
//! ```

mod class;
mod clock;
mod event;
mod federate;
mod join;
mod joined;
mod object;
mod own_updates;
mod region;
mod registry;
mod retractions;
mod saves;
mod state;
mod values;

pub use class::{Class, Field, FieldHandle, InteractionClass, ObjectClass};
pub use event::{Change, Envelope, Event, Step};
pub use federate::{AsyncFederate, AsyncSteps, Federate, Steps};
pub use join::{Join, default_url, fom_follower};
pub use joined::{JoinedFederate, leave};
pub use object::Object;
pub use region::Region;
pub use registry::{AsyncInvitations, Endpoints, Found, FoundMember, Invitation, Invitations, Offer, Registry, Search};
pub use saves::Model;
pub use saves::memory::{MemorySaves, Restored};
pub use serde_json::json;
pub use values::{Attributes, Encoder, Named, Parameters, Payload, Raw, Stamp};
pub use wshla_client::{self as client, Callback, Error, ExceptionKind, LogicalTime, Result};
pub use wshla_fom as fom;
