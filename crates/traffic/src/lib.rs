//! A federation's traffic, with names in place of handles.
//!
//! An [`Event`] is an update, an interaction or a change to an object, as a tap on the RTI reports it. Recordings store
//! its protobuf form, and interest streams and exports show its JSON form. A recorder gets events from the server in
//! [`Frame`]s.

mod descriptor;
mod event;
mod frame;
mod json;

pub use descriptor::{MESSAGE_NAME, descriptor_set};
pub use event::{Event, Kind, Range, Region};
pub use frame::{DESTROYED, Frame, Header, MEDIA_TYPE, Module};
pub use json::{ValueTypes, write_json};
