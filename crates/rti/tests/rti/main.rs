//! The RTI's behaviour, as stories of a few federates. A test's name starts with the ids of the rules that it shows.

mod advancing;
mod control;
mod coverage;
mod current_values;
mod declaration;
mod endurance;
mod federate;
mod federation;
mod manager;
mod mom_arguments;
mod mom_objects;
mod mom_reports;
mod mom_services;
mod objects;
mod ownership;
mod regions;
mod saves;
mod simulation;
mod support;
mod taps;
mod time;
mod transcript;
mod world;

/// What every story uses.
mod story {
    pub use wshla_api::Call::*;
    pub use wshla_api::Edition::*;
    pub use wshla_api::ExceptionKind::*;
    pub use wshla_api::ResignAction::*;
    pub use wshla_api::*;

    pub use crate::federate::*;
    pub use crate::world::{World, class_module, module, town};
}
