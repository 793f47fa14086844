//! A federate's side of the save and restore protocol, wherever it keeps its part.

use wshla_client::Call::*;
use wshla_client::generic::{Core, Wait};
use wshla_client::*;

/// Where a federate keeps its part of each save.
pub(crate) trait SaveStore {
    /// A save or a restore has begun. The RTI refuses most calls until it ends.
    fn suspend(&mut self);
    /// Writes the part, without replacing an earlier one with this label. Returns whether that succeeded.
    fn write_draft(&mut self, label: &str) -> bool;
    /// Keeps the draft if the whole federation was saved, and otherwise discards it.
    fn end_save(&mut self, is_saved: bool);
    /// Loads the part of the federate that this one is to become, and applies nothing. Returns whether that succeeded.
    fn load(&mut self, label: &str, name: &str, federate: FederateHandle) -> bool;
    /// Discards the loaded part, since the restore has failed.
    fn cancel_restore(&mut self);
}

/// Handles a callback about saves, and ignores any other. Returns whether the federation has been restored, after which
/// the caller applies the loaded part. After [`Error::Earlier`] it can be called again with the same callback.
pub(crate) async fn take_part(rti: &Core<impl Wait>, store: &mut impl SaveStore, callback: &Callback) -> Result<bool> {
    // The RTI refuses a report only if the save or the restore has failed meanwhile, and a callback will say so.
    let report = async |call| match rti.call_and_wait::<()>(call).await {
        Err(Error::Refused(_)) => Ok(()),
        outcome => outcome,
    };
    match callback {
        Callback::InitiateFederateSave { label, .. } => {
            store.suspend();
            report(FederateSaveBegun {}).await?;
            let is_done = store.write_draft(label);
            report(if is_done { FederateSaveComplete {} } else { FederateSaveNotComplete {} }).await?;
        }
        Callback::FederationSaved {} => store.end_save(true),
        Callback::FederationNotSaved { .. } => store.end_save(false),
        Callback::FederationRestoreBegun {} => store.suspend(),
        Callback::InitiateFederateRestore { label, name, federate } => {
            store.suspend();
            let is_done = store.load(label, name, *federate);
            report(if is_done { FederateRestoreComplete {} } else { FederateRestoreNotComplete {} }).await?;
        }
        Callback::FederationRestored {} => return Ok(true),
        Callback::FederationNotRestored { .. } => store.cancel_restore(),
        _ => {}
    }
    Ok(false)
}

#[inline]
pub(crate) fn is_about_saves(callback: &Callback) -> bool {
    use Callback::*;
    matches!(
        callback,
        InitiateFederateSave { .. }
            | FederationSaved {}
            | FederationNotSaved { .. }
            | FederationRestoreBegun {}
            | InitiateFederateRestore { .. }
            | FederationRestored {}
            | FederationNotRestored { .. }
    )
}
