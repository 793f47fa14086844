//! The data directory: saves, the FOM library, tokens, keys and the folder of the journals. Only their owner can read them. All of this blocks.
//!
//! Users' text never becomes a path. A file is named by the SHA-256 of the name that it stands for.

mod designator;
mod hex;
mod modules;

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

pub use hex::{hex, random_hex, sha256_hex};
pub use modules::{ModuleLoader, one_mim};
use tempfile::{NamedTempFile, TempDir};
use tokio_util::task::TaskTracker;
use wshla_net::CloseOnFork;

use crate::error::Error;

/// How long a new server waits for the directory, since the last one may still be shutting down.
const LOCK_TIMEOUT: Duration = Duration::from_secs(5);
/// The start of the name of a file that is being written.
const UNFINISHED: &str = ".tmp-wshla-";

pub struct DataDir {
    root: PathBuf,
    /// The saves that are being written.
    pub writers: TaskTracker,
    /// Set once the server has been suspended, so that its temporary files are left to the next.
    pub is_suspended: AtomicBool,
    _lock: (CloseOnFork, File),
    _temporary: Option<TempDir>,
}

/// Where the modules that federates can name are kept.
pub trait Library: Send + Sync {
    fn put_module(&self, name: &str, content: &[u8]) -> io::Result<()>;

    fn module(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Returns whether there was such a module.
    fn remove_module(&self, name: &str) -> io::Result<bool>;

    /// The names, in any order.
    fn modules(&self) -> io::Result<Vec<String>>;
}

/// The line of JSON in front of a module in the library.
#[derive(serde::Serialize, serde::Deserialize)]
struct ModuleHead {
    version: u32,
    name: String,
}

const LIBRARY_VERSION: u32 = 1;

/// Makes a missing file `None`.
fn found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    result.map(Some).or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(None) } else { Err(error) })
}

/// Replaces a file, so that a crash at any moment leaves either the old or the new one, whole.
fn replace(root: &Path, path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let folder = path.parent().expect("a file in the data directory");
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::with_prefix_in(UNFINISHED, folder)?;
    parts.iter().try_for_each(|part| file.write_all(part))?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    sync_folders(root, path)
}

/// Makes a file's name, or its absence, survive a power loss. The folders on the way may be new as well. Windows cannot
/// open a folder, and has no need to.
fn sync_folders(root: &Path, path: &Path) -> io::Result<()> {
    let mut folders = path.ancestors().skip(1).take_while(|folder| cfg!(unix) && folder.starts_with(root));
    folders.try_for_each(|folder| File::open(folder)?.sync_all())
}

/// Removes the files in a folder whose names have this prefix.
fn remove_prefixed(folder: &Path, prefix: &str) -> io::Result<()> {
    for entry in found(fs::read_dir(folder))?.into_iter().flatten() {
        let entry = entry?;
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes()) && entry.file_type()?.is_file() {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// Removes the files that a server was writing when it was killed. The top folder may also hold other programs' files.
fn remove_unfinished(root: &Path) -> io::Result<()> {
    remove_prefixed(root, UNFINISHED)?;
    let saves = found(fs::read_dir(root.join("saves")))?.into_iter().flatten().flatten().map(|entry| entry.path());
    let mut folders = saves.chain(["foms", "tls"].map(|name| root.join(name))).filter(|folder| folder.is_dir());
    folders.try_for_each(|folder| remove_prefixed(&folder, ".tmp"))
}

impl DataDir {
    pub fn open(path: Option<&Path>) -> Result<Self, Error> {
        let shown = path.map_or_else(std::env::temp_dir, Path::to_owned);
        let failed = |cause| Error::File { path: shown.clone(), cause };
        let temporary = path.is_none().then(TempDir::new).transpose().map_err(failed)?;
        let root = std::path::absolute(temporary.as_ref().map_or(&*shown, TempDir::path)).map_err(failed)?;
        let lock = fs::create_dir_all(&root).and_then(|()| File::create(root.join("lock"))).map_err(failed)?;
        let deadline = Instant::now() + LOCK_TIMEOUT;
        for attempt in 0.. {
            match lock.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(cause)) => return Err(failed(cause)),
                Err(_) if Instant::now() >= deadline => return Err(Error::Locked(root)),
                Err(_) if attempt == 0 => tracing::info!(directory = ?root, "waiting for another server to stop"),
                Err(_) => std::thread::sleep(Duration::from_millis(20)),
            }
        }
        remove_unfinished(&root).map_err(failed)?;
        Ok(Self {
            root,
            writers: TaskTracker::new(),
            is_suspended: false.into(),
            _lock: (CloseOnFork::new(&lock), lock),
            _temporary: temporary,
        })
    }

    /// Waits for the saves that are being written.
    pub async fn finish(&self) {
        self.writers.close();
        self.writers.wait().await;
    }

    /// The name must not come from a user.
    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn file(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        found(fs::read(self.path(name)))
    }

    pub fn put_file(&self, name: &str, content: &[u8]) -> io::Result<()> {
        self.put_parts(name, &[content])
    }

    pub fn put_parts(&self, name: &str, parts: &[&[u8]]) -> io::Result<()> {
        replace(&self.root, &self.path(name), parts)
    }

    fn save_path(&self, federation: &str, label: &str) -> PathBuf {
        self.root.join("saves").join(sha256_hex(federation)).join(sha256_hex(label)).with_extension("save")
    }

    pub fn put_save(&self, federation: &str, label: &str, snapshot: &[u8]) -> io::Result<()> {
        replace(&self.root, &self.save_path(federation, label), &[snapshot])
    }

    pub fn save(&self, federation: &str, label: &str) -> io::Result<Option<Vec<u8>>> {
        found(fs::read(self.save_path(federation, label)))
    }

    pub fn has_saves(&self, federation: &str) -> bool {
        self.save_path(federation, "").parent().is_some_and(Path::exists)
    }

    fn module_path(&self, name: &str) -> PathBuf {
        self.root.join("foms").join(sha256_hex(name)).with_extension("module")
    }
}

impl Library for Arc<DataDir> {
    fn put_module(&self, name: &str, content: &[u8]) -> io::Result<()> {
        let head = serde_json::to_vec(&ModuleHead { version: LIBRARY_VERSION, name: name.into() })?;
        replace(&self.root, &self.module_path(name), &[&head, b"\n", content])
    }

    fn module(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let Some((_, mut rest)) = found(open_module(&self.module_path(name)))? else { return Ok(None) };
        let mut content = Vec::new();
        rest.read_to_end(&mut content).map(|_| Some(content))
    }

    fn remove_module(&self, name: &str) -> io::Result<bool> {
        let path = self.module_path(name);
        let removed = found(fs::remove_file(&path))?;
        removed.map(|()| sync_folders(&self.root, &path)).transpose().map(|synced| synced.is_some())
    }

    fn modules(&self) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in found(fs::read_dir(self.root.join("foms")))?.into_iter().flatten() {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "module") {
                names.extend(found(open_module(&path))?.map(|(head, _)| head.name));
            }
        }
        Ok(names)
    }
}

fn open_module(path: &Path) -> io::Result<(ModuleHead, impl Read + use<>)> {
    let (mut file, mut line) = (BufReader::new(File::open(path)?), String::new());
    file.read_line(&mut line)?;
    match serde_json::from_str(&line)? {
        head @ ModuleHead { version: LIBRARY_VERSION, .. } => Ok((head, file)),
        ModuleHead { version, .. } => Err(io::Error::other(format!("a later wshla stored it, in format {version}"))),
    }
}
