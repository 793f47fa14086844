//! The standard's `RTIambassador` on the Rust client: everything about HLA that the C, C++ and Java libraries share.
//!
//! A [`StandardAmbassador`] exists before it connects, finds its RTI from any vendor's settings, reads modules from
//! their designators, and throws only what its edition declares. It pipelines as the client does, and still returns a
//! retraction handle from each timestamped send. [`handle`] turns handles into the numbers that those libraries hold.

mod ambassador;
mod caller;
mod connection;
mod designator;
pub mod exit;
pub mod handle;
mod local_deletions;
mod lookups;
mod regions;
mod retractions;
mod settings;

pub use ambassador::StandardAmbassador;
