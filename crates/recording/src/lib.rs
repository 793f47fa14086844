//! Recordings: MCAP files of a federation's traffic, with its FOM. `docs/recording.md` describes the format.

pub mod export;
mod reader;
pub mod record;
pub mod replay;
mod source;
mod writer;

use std::fs::File;
use std::path::Path;

use anyhow::{Result, anyhow};

const VERSION: u32 = 1;
/// The name of the metadata record that comes first.
const HEADING: &str = "wshla";
const FOM_TYPE: &str = "application/vnd.wshla.fom";
const MIM_TYPE: &str = "application/vnd.wshla.mim";

/// Creates a file, and never overwrites one.
fn create(path: &Path) -> Result<File> {
    File::create_new(path).map_err(|cause| match cause.kind() {
        std::io::ErrorKind::AlreadyExists => anyhow!("{} exists; remove it, or give another name", path.display()),
        _ => anyhow!("cannot create {}: {cause}", path.display()),
    })
}
