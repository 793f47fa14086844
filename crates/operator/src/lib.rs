//! The operator's commands, which inspect a running server and manage its tokens through its JSON API.

pub mod ls;
pub mod suspend;
pub mod tail;
pub mod token;
pub mod top;
pub mod why;

use serde_json::Value;
use wshla_tool::terminal::cell;

/// How a federate is connected, and whether its link has closed.
fn binding(federate: &Value) -> String {
    let tls = if federate["tls"] == true { "+tls" } else { "" };
    let resigned_in = federate["closedLink"]["resignedIn"].as_f64();
    let closed = resigned_in.map(|left| format!(" (link closed, resigned in {} s)", left.ceil())).unwrap_or_default();
    format!("{}{tls}{closed}", cell(&federate["binding"]))
}

/// A federate's time, if it takes part in time management.
fn time(federate: &Value) -> String {
    let is_timed = federate["constrained"] == true || !federate["lookahead"].is_null();
    cell(if is_timed { &federate["time"] } else { &Value::Null })
}
