//! The rules for registering an object in another federate's place, as the bridge and a replay do.

use wshla_client::{Error, ExceptionKind};

/// Whoever publishes this can register and delete an object, whatever else it has.
pub const PRIVILEGE: &str = "HLAprivilegeToDeleteObject";

/// The name, unless it is one that only an RTI can give.
pub fn reservable(name: &str) -> Option<&str> {
    (!name.starts_with("HLA")).then_some(name)
}

/// Whether a registration that did not wait for its reservation failed because another has the name.
pub fn is_name_taken(error: &Error) -> bool {
    matches!(error.kind(), ExceptionKind::ObjectInstanceNameInUse | ExceptionKind::ObjectInstanceNameNotReserved)
}
