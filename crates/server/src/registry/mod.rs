//! The registry: this server's federations, those that other servers have published to it, and federates that can be
//! invited.

mod federates;
mod listing;
mod store;

pub use federates::{Invitation, ListedFederate};
pub use listing::{About, Description, Endpoints, Labels, Listing, Published, Search};
pub use store::{Entry, Lease, RegistryStore, lease};
