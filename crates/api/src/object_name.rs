//! The names that federates may give to objects, and those that wshla's RTI gives.

use crate::{Result, exception};

/// Unless its registrant is stepped, wshla's RTI names an object by this prefix and the number of its handle.
pub const PREFIX: &str = "HLAobject";

/// Checks that a federate may reserve a name.
pub fn check_legal(name: &str) -> Result<()> {
    match name.is_empty() || name.starts_with("HLA") {
        true => {
            Err(exception!(IllegalName, "{name:?} cannot be reserved; a name must not be empty or start with \"HLA\""))
        }
        false => Ok(()),
    }
}
