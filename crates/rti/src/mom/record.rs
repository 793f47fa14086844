//! What the MOM keeps about each member.

use std::time::Duration;

use wshla_fom::Module;

use crate::id::{ObjectId, RegionId};

#[derive(Default)]
pub(crate) struct FederateRecord {
    /// Its `HLAfederate` object, and that object's region.
    pub object: Option<(ObjectId, RegionId)>,
    pub host: String,
    /// The modules that it joined with.
    pub modules: Vec<Module>,
    /// The serial number of its next service report.
    pub serial: u32,
    /// How often its periodic attributes are sent. Zero means never.
    pub period: Duration,
    /// How long it has been granted and advancing, up to `since`.
    pub spent: [Duration; 2],
    pub since: Duration,
}
