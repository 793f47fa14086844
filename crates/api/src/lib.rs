//! The types of the HLA API, shared by every other part of wshla.
//!
//! A federate makes a [`Call`] and gets a [`Reply`] or an [`Exception`]; the RTI sends it a [`Callback`]. All four come
//! from the [`catalogue`].

mod argument;
pub mod catalogue;
mod exception;
pub mod extensions;
mod handle;
pub mod lease;
pub mod long_handles;
pub mod object_name;
pub mod protobuf;
mod step;
mod time;
pub mod unicode;
mod values;

pub use argument::*;
pub use catalogue::{Call, Callback, CallbackKind, FromReply, Reply, Service};
pub use exception::{Exception, ExceptionKind, Result};
pub use extensions::Extensions;
pub use handle::*;
pub use step::StepGrid;
pub use time::{LogicalTime, LogicalTimeInterval, TimeType};
pub use values::{AttributeValues, ParameterValues, Tag, Values};
