//! Counts of what was forwarded in one direction.

use std::fmt;

#[derive(Default, serde::Serialize)]
pub struct Stats {
    pub objects: u64,
    pub updates: u64,
    pub interactions: u64,
    pub deletions: u64,
    /// Objects whose name was taken.
    pub renamed: u64,
    /// Messages in timestamp order that were sent with a later timestamp.
    pub delayed: u64,
    /// Interactions that the bridge received, and that the other RTI did not confirm.
    pub lost: u64,
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { objects, updates, interactions, deletions, renamed, delayed, lost } = self;
        write!(
            f,
            "{objects} objects ({renamed} renamed), {updates} updates, {interactions} interactions ({lost} lost), "
        )?;
        write!(f, "{deletions} deletions, {delayed} timestamps moved")
    }
}
