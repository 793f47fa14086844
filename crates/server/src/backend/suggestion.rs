//! "Did you mean" for the name of a federation.

use wshla_api::{Exception, ExceptionKind, exception};
use wshla_engine::does_not_exist;
use wshla_fom::did_you_mean;

use super::local::not_resumed;
use crate::auth::Principal;

/// Words a refusal anew if it says that a federation does not exist, with the nearest of the `names` that the token
/// covers. Another server's own words are dropped, since it may suggest a federation that this token must not see.
pub fn with_suggestion(refusal: Exception, federation: &str, principal: &Principal, names: &[String]) -> Exception {
    if refusal.kind() != ExceptionKind::FederationExecutionDoesNotExist || refusal == not_resumed(federation) {
        return refusal;
    }
    let visible = names.iter().map(String::as_str).filter(|name| *name != federation && principal.covers(name));
    match &*did_you_mean(federation, visible) {
        "" => does_not_exist(federation),
        suggestion => exception!(FederationExecutionDoesNotExist, "there is no federation {federation:?}{suggestion}"),
    }
}
