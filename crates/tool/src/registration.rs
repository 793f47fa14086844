//! Rules for registering a copy of another federate's object, as the bridge and replay do.

use wshla_client::{Error, ExceptionKind};

/// A federate that publishes this attribute can register and delete objects of the class, even with no other attribute.
pub const PRIVILEGE: &str = "HLAprivilegeToDeleteObject";

/// The name, unless it is one that only an RTI can give.
pub fn reservable(name: &str) -> Option<&str> {
    (!name.starts_with("HLA")).then_some(name)
}

/// Whether a registration that did not wait for its reservation failed because another has the name.
pub fn is_name_taken(error: &Error) -> bool {
    matches!(error.kind(), ExceptionKind::ObjectInstanceNameInUse | ExceptionKind::ObjectInstanceNameNotReserved)
}
