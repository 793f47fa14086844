//! Link reports, by which a gateway or a node tells the RTI that its federate's own link has closed or opened again.
//!
//! A report is a heartbeat with a payload. Another vendor's RTI could not read it, so it is sent only to a server that
//! has repeated [`SETTING`] in the result of `connect`.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Frame;

pub const SETTING: &str = "wshla.linkReports=true";

/// How a link has closed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkClosure {
    /// The federate is lost unless it resumes within this time.
    pub resume_window: Duration,
    /// The federate's machine has closed the connection, as it does when a process dies. If not, the network has failed.
    pub is_by_peer: bool,
}

/// The payload that reports a closed link, or with `None` an open one.
pub fn encode(closure: Option<LinkClosure>) -> Vec<u8> {
    let words = closure.map_or([0, 0], |LinkClosure { resume_window, is_by_peer }| {
        [1 + u32::from(is_by_peer), resume_window.as_millis().try_into().unwrap_or(u32::MAX)]
    });
    words.map(u32::to_be_bytes).concat()
}

/// `None` if the heartbeat is an ordinary one.
pub fn decode(heartbeat: &Frame<'_>) -> Option<Option<LinkClosure>> {
    let ([state, milliseconds], _) = heartbeat.words().ok()?;
    let resume_window = Duration::from_millis(milliseconds.into());
    Some((state > 0).then_some(LinkClosure { resume_window, is_by_peer: state == 2 }))
}
