//! What a recorder has not taken yet. It waits in memory, and past that in files in the data directory.
//!
//! An *offset* counts the bytes of a recorder's stream, without its ticks.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use bytes::Bytes;
use tokio::task::spawn_blocking;

use crate::storage::DataDir;

const FOLDER: &str = "spool";

/// The files come first, and the pieces follow each other without a gap.
#[derive(Default)]
pub struct Spool {
    files: VecDeque<Piece>,
    memory: VecDeque<Piece>,
    /// The offset after the last piece.
    pub end: u64,
}

#[derive(Clone)]
pub struct Piece {
    start: u64,
    pub end: u64,
    /// The time of day up to which the events are complete with it.
    pub tick: Option<u64>,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Memory(Bytes),
    File(Arc<SpoolFile>),
}

/// Dropping it deletes the file, unless the next server will need that.
struct SpoolFile {
    data_dir: Arc<DataDir>,
    name: String,
}

impl Drop for SpoolFile {
    fn drop(&mut self) {
        if !self.data_dir.is_suspended.load(Ordering::Relaxed) {
            _ = std::fs::remove_file(self.data_dir.path(&self.name));
        }
    }
}

impl Piece {
    /// The files that the last server has left, each with the key of its spool. This blocks.
    pub fn left_in(data_dir: &Arc<DataDir>) -> Vec<(String, Self)> {
        let entries = std::fs::read_dir(data_dir.path(FOLDER)).into_iter().flatten().flatten();
        let piece = |entry: std::fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let file = SpoolFile { data_dir: Arc::clone(data_dir), name: format!("{FOLDER}/{name}") };
            let (key, start) = name.split_once('-')?;
            let start: u64 = start.parse().ok()?;
            let end = start + entry.metadata().ok()?.len();
            Some((key.into(), Self { start, end, tick: None, content: Content::File(file.into()) }))
        };
        entries.filter_map(piece).collect()
    }

    /// Writes pieces of memory to one file. `key` must not come from a user.
    pub async fn store(pieces: Vec<Self>, data_dir: &Arc<DataDir>, key: &str) -> io::Result<Self> {
        let (start, &Self { end, tick, .. }) = (pieces[0].start, &pieces[pieces.len() - 1]);
        let file = SpoolFile { data_dir: Arc::clone(data_dir), name: format!("{FOLDER}/{key}-{start}") };
        spawn_blocking(move || {
            let parts = Vec::from_iter(pieces.iter().filter_map(Self::in_memory));
            file.data_dir.put_parts(&file.name, &parts)?;
            Ok(Self { start, end, tick, content: Content::File(file.into()) })
        })
        .await?
    }

    fn in_memory(&self) -> Option<&[u8]> {
        if let Content::Memory(bytes) = &self.content { Some(bytes) } else { None }
    }

    /// Its bytes from an offset on.
    pub async fn read(self, from: u64) -> io::Result<Bytes> {
        let bytes = match self.content {
            Content::Memory(bytes) => bytes,
            Content::File(file) => spawn_blocking(move || std::fs::read(file.data_dir.path(&file.name))).await??.into(),
        };
        match bytes.len() as u64 == self.end - self.start {
            true => Ok(bytes.slice((from - self.start) as usize..)),
            false => Err(io::Error::other("a file has changed its length")),
        }
    }
}

impl Spool {
    /// Its memory starts at `offset`. Of the files, it takes those that lead up to there.
    pub fn recovered(offset: u64, mut files: Vec<Piece>) -> Self {
        let mut spool = Self { end: offset, ..Self::default() };
        while let Some(before) = files.iter().position(|file| file.end == spool.start()) {
            spool.files.push_front(files.swap_remove(before));
        }
        spool
    }

    pub fn start(&self) -> u64 {
        self.files.front().map_or(self.start_of_memory(), |first| first.start)
    }

    pub fn start_of_memory(&self) -> u64 {
        self.memory.front().map_or(self.end, |first| first.start)
    }

    pub fn push(&mut self, bytes: Bytes, tick: Option<u64>) {
        let start = self.end;
        self.end += bytes.len() as u64;
        self.memory.extend((start < self.end).then_some(Piece {
            start,
            end: self.end,
            tick,
            content: Content::Memory(bytes),
        }));
    }

    /// The piece that has the byte at an offset, which must not be before [`Self::start`].
    pub fn piece_at(&self, offset: u64) -> Option<Piece> {
        let find = |pieces: &VecDeque<Piece>| pieces.get(pieces.partition_point(|piece| piece.end <= offset)).cloned();
        find(&self.files).or_else(|| find(&self.memory))
    }

    /// The oldest pieces in memory, which add up to at least so many bytes if they can.
    pub fn oldest_in_memory(&self, bytes: u64) -> Vec<Piece> {
        self.memory.iter().take_while(|piece| piece.start < self.start_of_memory() + bytes.max(1)).cloned().collect()
    }

    /// Puts a file in place of the pieces that it was [made of](Piece::store).
    pub fn replace_with(&mut self, file: Piece) {
        while self.memory.pop_front_if(|piece| piece.end <= file.end).is_some() {}
        self.files.extend((file.end == self.start_of_memory()).then_some(file));
    }

    pub fn drop_before(&mut self, offset: u64) {
        while self.memory.pop_front_if(|piece| piece.end <= offset).is_some() {}
        while let Some(file) = self.files.pop_front_if(|piece| piece.end <= offset) {
            spawn_blocking(move || drop(file));
        }
    }
}
