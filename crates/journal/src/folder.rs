//! The folder of one journal. Only its owner can read it.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const LOG: &str = "log";
/// Each checkpoint overwrites the older of the two.
const CHECKPOINTS: [&str; 2] = ["checkpoint-0", "checkpoint-1"];
/// The first checkpoint, until it is whole.
const UNFINISHED: &str = "unfinished";
/// The extension of a folder that could not be recovered.
const FAILED: &str = "failed";

#[derive(Clone)]
pub struct Folder(PathBuf);

impl Folder {
    /// Its name is a number, which is higher than that of `after`.
    pub fn create(root: &Path, after: Option<&Self>) -> io::Result<Self> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(root)?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
        let mut number = now.max(after.and_then(Self::number).map_or(0, |last| last + 1));
        loop {
            let folder = Self(root.join(number.to_string()));
            match builder.recursive(false).create(&folder.0) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => number += 1,
                other => return other.map(|()| folder),
            }
        }
    }

    /// The newest comes first.
    pub fn all_in(root: &Path) -> io::Result<Vec<Self>> {
        if !root.try_exists()? {
            return Ok(Vec::new());
        }
        let mut all = fs::read_dir(root)?.map(|entry| Ok(Self(entry?.path()))).collect::<io::Result<Vec<_>>>()?;
        all.retain(|folder| folder.number().is_some());
        all.sort_by_key(|folder| std::cmp::Reverse(folder.number()));
        Ok(all)
    }

    fn number(&self) -> Option<u64> {
        self.0.file_name()?.to_str()?.parse().ok()
    }

    pub fn log(&self) -> PathBuf {
        self.0.join(LOG)
    }

    pub fn checkpoints(&self) -> [PathBuf; 2] {
        CHECKPOINTS.map(|name| self.0.join(name))
    }

    pub fn unfinished(&self) -> PathBuf {
        self.0.join(UNFINISHED)
    }

    /// Makes the first checkpoint count.
    pub fn finish(&self) -> io::Result<()> {
        fs::rename(self.unfinished(), &self.checkpoints()[0])
    }

    /// Makes its name, and the names in it, survive a power loss. Windows cannot open a folder, and has no need to.
    pub fn sync(&self) -> io::Result<()> {
        let mut folders = self.0.ancestors().take(3).filter(|_| cfg!(unix));
        folders.try_for_each(|folder| File::open(folder)?.sync_all())
    }

    /// Without its log, a journal is never replayed.
    pub fn remove_log(&self, is_durable: bool) -> io::Result<()> {
        let removed = fs::remove_file(self.log()).and_then(|()| if is_durable { self.sync() } else { Ok(()) });
        removed.or_else(|cause| if cause.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(cause) })
    }

    /// Renames it, so that it is never recovered, and gives its new path.
    pub fn set_aside(&self) -> io::Result<PathBuf> {
        let path = self.0.with_extension(FAILED);
        fs::rename(&self.0, &path).map(|()| path)
    }

    /// The checkpoints go first, since a crash may come meanwhile and a journal without them is taken for unfinished.
    pub fn remove(&self) -> io::Result<()> {
        self.checkpoints().iter().for_each(|path| _ = fs::remove_file(path));
        fs::remove_dir_all(&self.0)
    }

    /// As [`Self::remove`], and no power loss brings it back.
    pub fn remove_durably(&self) -> io::Result<()> {
        self.remove()?;
        self.0.parent().filter(|_| cfg!(unix)).map_or(Ok(()), |root| File::open(root)?.sync_all())
    }
}

/// Opens a file, which may exist, for reading and writing.
pub fn open_private(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).write(true).create(true).truncate(false).open(path)
}
