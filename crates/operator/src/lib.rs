//! The operator's commands, which inspect a running server and manage its tokens through its JSON API.

pub mod ls;
pub mod tail;
pub mod token;
pub mod top;
pub mod why;

use serde_json::Value;
use wshla_tool::terminal::cell;

fn binding(federate: &Value) -> String {
    format!("{}{}", cell(&federate["binding"]), if federate["tls"] == true { "+tls" } else { "" })
}

/// A federate's time, if it takes part in time management.
fn time(federate: &Value) -> String {
    let is_timed = federate["constrained"] == true || !federate["lookahead"].is_null();
    cell(if is_timed { &federate["time"] } else { &Value::Null })
}
