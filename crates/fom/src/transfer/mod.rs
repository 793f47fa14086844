//! How a FOM travels between a federate and an RTI, since the Federate Protocol has no service that gives it.
//!
//! [`FddSubscription`] needs only the standard. The other modules are wshla's extensions, which
//! `docs/federate-protocol.md` describes. Their calls and callbacks are standard ones with a handle that no RTI issues,
//! so a gateway passes them on like any other.

mod fdd_subscription;
pub mod gzip;
pub mod module_reference;
pub mod module_subscription;
mod name_table;

pub use fdd_subscription::FddSubscription;
pub use name_table::NameTable;
