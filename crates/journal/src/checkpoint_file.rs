//! A checkpoint on disk: a line of JSON, the state and each attachment behind its length, and a checksum of all that.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use wshla_checkpoint::Checkpoint;

use crate::Mode;
use crate::folder::open_private;

const VERSION: u32 = 1;
/// It is mostly the name of a federation.
const LONGEST_HEAD: u64 = 64 << 10;

#[derive(Clone, Serialize, Deserialize)]
pub struct Head {
    pub federation: String,
    /// `None` if the server was suspended, so that no input has followed.
    pub log: Option<LogHead>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LogHead {
    /// That of the first record that follows the checkpoint.
    pub position: u64,
    pub mode: Mode,
    pub rules: String,
    /// Differs after each start of the machine.
    pub boot: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Line<H> {
    version: u32,
    #[serde(flatten)]
    head: H,
    #[serde(default)]
    attachments: usize,
}

/// Overwrites the file in place, which needs no new room on the disk or in its cache. Gives its size.
pub fn write(path: &Path, head: &Head, checkpoint: &Checkpoint, is_durable: bool) -> io::Result<u64> {
    let (mut file, mut checksum) = (BufWriter::with_capacity(256 << 10, open_private(path)?), crc32fast::Hasher::new());
    let mut put = |bytes: &[u8]| {
        checksum.update(bytes);
        file.write_all(bytes)
    };
    put(&serde_json::to_vec(&Line { version: VERSION, head, attachments: checkpoint.attachments.len() })?)?;
    put(b"\n")?;
    for part in [&checkpoint.state[..]].into_iter().chain(checkpoint.attachments.iter().map(|bytes| &bytes[..])) {
        put(&(part.len() as u64).to_le_bytes())?;
        put(part)?;
    }
    file.write_all(&checksum.finalize().to_le_bytes())?;
    let mut file = file.into_inner()?;
    let size = file.stream_position()?;
    file.set_len(size)?;
    if is_durable {
        file.sync_data()?;
    }
    Ok(size)
}

/// A file of which only the head has been read.
pub struct Opened {
    pub head: Head,
    attachments: usize,
    file: BufReader<File>,
    checksum: crc32fast::Hasher,
}

pub fn open(path: &Path) -> io::Result<Opened> {
    let (mut file, mut line) = (BufReader::with_capacity(256 << 10, File::open(path)?), Vec::new());
    file.by_ref().take(LONGEST_HEAD).read_until(b'\n', &mut line)?;
    let Line::<serde::de::IgnoredAny> { version, .. } = serde_json::from_slice(&line)?;
    if version > VERSION {
        return Err(io::Error::other(format!("a later wshla wrote it, in format {version}")));
    }
    let (Line { head, attachments, .. }, mut checksum) = (serde_json::from_slice(&line)?, crc32fast::Hasher::new());
    checksum.update(&line);
    Ok(Opened { head, attachments, file, checksum })
}

impl Opened {
    pub fn read(mut self) -> io::Result<Checkpoint> {
        let size = self.file.get_ref().metadata()?.len();
        let mut take = || {
            let mut len = [0; 8];
            self.file.read_exact(&mut len)?;
            let mut part = vec![0; u64::from_le_bytes(len).min(size) as usize];
            self.file.read_exact(&mut part)?;
            [&len[..], &part].into_iter().for_each(|bytes| self.checksum.update(bytes));
            io::Result::Ok(part)
        };
        let state = take()?;
        let attachments = (0..self.attachments).map(|_| Ok(take()?.into())).collect::<io::Result<_>>()?;
        let mut expected = [0; 4];
        self.file.read_exact(&mut expected)?;
        match self.checksum.finalize() == u32::from_le_bytes(expected) {
            true => Ok(Checkpoint { state, attachments }),
            false => Err(io::Error::other("its checksum is wrong")),
        }
    }
}

/// `None` where that cannot be told.
pub fn this_boot() -> Option<String> {
    std::fs::read_to_string("/proc/sys/kernel/random/boot_id").ok().map(|id| id.trim().into())
}
