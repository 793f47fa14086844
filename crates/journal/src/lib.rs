//! Keeps an engine's inputs and checkpoints on disk, and rebuilds the engine from them. `docs/journal.md` has the format.
//!
//! Each federation has a [`Journal`], which is a folder with a log and two checkpoints. An input goes into the log before
//! the engine handles it. The log is mapped into memory, so that takes no system call, and survives the death of the
//! process at once. To survive a power loss too, all output waits at a [`Gate`] until the logs are on the disk.

mod checkpoint_file;
mod folder;
mod gate;
mod journal;
mod log;
mod mapping;
mod recovery;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

pub use gate::{Gate, Ticket};
pub use journal::{Journal, Suspension};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

/// How much a federation survives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Nothing.
    Off,
    /// The death of the server's process.
    #[default]
    Local,
    /// A power loss.
    Sync,
}

/// The journals of one server.
pub struct Journals {
    root: PathBuf,
    mode: Mode,
    pub gate: Arc<Gate>,
    /// The threads that delete journals.
    removals: Mutex<Vec<JoinHandle<()>>>,
}

impl Journals {
    /// `root` is a folder for them alone, which need not exist.
    pub fn new(root: PathBuf, mode: Mode) -> io::Result<Arc<Self>> {
        let gate = if mode == Mode::Sync { Gate::with_group_commit()? } else { Arc::default() };
        Ok(Arc::new(Self { root, mode, gate, removals: Mutex::default() }))
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// If no thread can be started for that, the next recovery does it.
    fn remove_later(&self, remove: impl FnOnce() + Send + 'static) {
        let mut removals = self.removals.lock();
        removals.retain(|removal| !removal.is_finished());
        removals.extend(std::thread::Builder::new().name("wshla-journal".into()).spawn(remove));
    }

    /// Waits until the journals that have ended are deleted, and lets no more output through.
    pub fn finish(&self) {
        self.gate.close();
        std::mem::take(&mut *self.removals.lock()).into_iter().for_each(|removal| _ = removal.join());
    }
}
