//! The built-in RTI: one [`Federation`] as a state machine, with no I/O, threads or clock of its own.
//!
//! The host gives it calls, acknowledgements, lost federates, clock readings and the results of storage. After each
//! input the host takes out every [`Delivery`], and then every [`Event`]. The same inputs always give the same outputs.
//!
//! The modules are the standard's chapters. Each keeps its own state and adds its handlers to `Federation`.

mod attribute_set;
mod bits;
mod current;
mod ddm;
mod declaration;
mod directory;
mod federation;
mod fom_transfer;
mod id;
pub mod inspect;
mod lease;
mod member_set;
mod model;
mod mom;
mod object;
mod object_set;
mod ownership;
mod save;
mod support;
mod switches;
mod table;
mod time;

pub use directory::Directory;
pub use federation::{CallbackSeq, Delivery, Event, FederateNames, Federation, JoinRequest, Limits};
pub use id::MemberId;
pub use time::{TimeCommand, TimeControl, TimeSchema};

/// Returns an exception from a handler.
macro_rules! refuse {
    ($($exception:tt)+) => { return Err(wshla_api::exception!($($exception)+)) };
}

use refuse;
