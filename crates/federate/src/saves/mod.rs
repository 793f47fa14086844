//! A federate's own part of a save. `protocol` answers the RTI, `format` is the content of a file, and `memory` keeps
//! parts without files.

pub(crate) mod format;
pub(crate) mod memory;
pub(crate) mod protocol;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use wshla_client::*;

use self::format::SavedState;

/// Below what file systems allow. A longer name ends in its hash.
const NAME_BYTES: usize = 200;

/// A program's own state, which is saved and restored with its federate. That happens inside a call that takes events,
/// so a lock on the state must not be held across one.
pub trait Model: Send + Sync {
    fn save(&self) -> Result<Vec<u8>, String>;
    fn restore(&self, saved: &[u8]) -> Result<(), String>;
}

impl<T: Serialize + DeserializeOwned + Send> Model for Mutex<T> {
    fn save(&self) -> Result<Vec<u8>, String> {
        let json = serde_json::to_vec(&*self.lock().unwrap_or_else(PoisonError::into_inner));
        // JSON has no NaN, for one. That must show now, and not at the restore.
        json.and_then(|json| serde_json::from_slice::<T>(&json).map(|_| json)).map_err(|cause| cause.to_string())
    }

    fn restore(&self, saved: &[u8]) -> Result<(), String> {
        let restored = serde_json::from_slice(saved).map_err(|cause| cause.to_string())?;
        *self.lock().unwrap_or_else(PoisonError::into_inner) = restored;
        Ok(())
    }
}

#[derive(Clone, Default)]
pub(crate) struct SaveConfig {
    pub folder: Option<PathBuf>,
    pub model: Option<Arc<dyn Model>>,
    /// The federate has its own federate type, so it may be restored from the part of any federate of that type.
    pub is_typed: bool,
}

#[derive(Default)]
pub(crate) struct SaveState {
    /// A save or a restore is running. The RTI refuses most calls meanwhile, so no wait may end.
    pub is_suspended: bool,
    /// The label of a save that this federate has asked for, until its outcome.
    pub requested: Option<String>,
    /// The file of the running save.
    pub draft: Option<SaveFile>,
    /// The name and handle that the running restore gives this federate, and the files that may hold its part.
    pub loaded: Option<(String, FederateHandle, Arc<[SavedState]>)>,
    /// How many restores have succeeded, and how many have failed after they had begun.
    pub restores: u64,
    pub failed_restores: u64,
    /// Why this federate's part failed. The wait that met the save or the restore returns it.
    pub failure: Option<Exception>,
}

/// The file of one federate in one save. It is a draft until the whole save has succeeded, so that a failed one spares
/// an earlier one with its label.
pub(crate) struct SaveFile {
    pub path: PathBuf,
    draft: PathBuf,
}

/// Makes the names in a folder survive a power loss. Windows cannot open a folder, and has no need to.
fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { fs::File::open(folder)?.sync_all() } else { Ok(()) }
}

impl SaveFile {
    pub fn new(folder: &Path, federation: &str, label: &str, federate: &str) -> Self {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
        let mut name =
            [federation, label, federate].map(|part| utf8_percent_encode(part, ESCAPED).to_string()).join(".");
        if name.len() > NAME_BYTES {
            let hash = String::from_iter(Sha256::digest(&name).iter().map(|byte| format!("{byte:02x}")));
            name.replace_range(NAME_BYTES - hash.len().., &hash);
        }
        Self { path: folder.join(format!("{name}.json")), draft: folder.join(format!("{name}.draft")) }
    }

    /// A draft that a crash has cut short cannot be parsed, so a restore passes over it.
    pub fn write(&self, saved: &SavedState) -> io::Result<()> {
        let (mut builder, mut options) = (fs::DirBuilder::new(), fs::OpenOptions::new());
        // Only its owner can read the file.
        #[cfg(unix)]
        {
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let (content, folder) = (serde_json::to_vec(saved)?, self.folder()?);
        let new_folders = folder.ancestors().take_while(|folder| !folder.exists()).count();
        builder.recursive(true).create(&folder)?;
        let mut file = options.write(true).create(true).truncate(true).open(&self.draft)?;
        file.write_all(&content)?;
        file.sync_all()?;
        folder.ancestors().take(1 + new_folders).try_for_each(sync_folder)
    }

    pub fn finish(&self, is_saved: bool) -> io::Result<()> {
        if is_saved { fs::rename(&self.draft, &self.path) } else { fs::remove_file(&self.draft) }?;
        sync_folder(&self.folder()?)
    }

    fn folder(&self) -> io::Result<PathBuf> {
        Ok(std::path::absolute(&self.path)?.parent().expect("it is in a folder").into())
    }

    /// Reads the file and the draft, since a crash may have come between the RTI's save and `federationSaved`.
    pub fn read(&self) -> io::Result<Vec<SavedState>> {
        match [&self.path, &self.draft].map(|path| SavedState::parse(&fs::read(path)?)) {
            [Err(cause), Err(_)] => Err(cause),
            found => Ok(found.into_iter().flatten().collect()),
        }
    }
}
