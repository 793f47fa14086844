//! The log: a stream of records in one file, whose blocks are used again once a checkpoint has made them needless.
//!
//! A *position* counts the bytes of the stream. The file has a header and then blocks, each of which starts with its number
//! in the stream. A record is its length, a checksum and its content, and may go on in the next block.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::fs::File;
use std::hash::BuildHasher;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use bytes::Bytes;
use foldhash::quality::FixedState;

use crate::folder::open_private;
use crate::mapping::{Mapping, guarded};

const HEADER_BYTES: u64 = 4 << 10;
/// The offsets in the header of the position after the last whole record, of a position up to which the log has been
/// synced, and of a byte that counts the attempts to replay it.
const END: u64 = 0;
const SYNCED: u64 = 8;
const ATTEMPTS: u64 = 16;

const BLOCK_BYTES: usize = 1 << 20;
const NUMBER_BYTES: usize = 8;
/// How much of the stream a block holds.
const ROOM: u64 = (BLOCK_BYTES - NUMBER_BYTES) as u64;
/// The length and the checksum.
const RECORD_HEAD: usize = 8;
/// Up to this size a record is hashed, since the tables of a CRC are seldom in the processor's cache under a light load.
const SHORT_BYTES: usize = 512;

/// A position as one word, so that it is stored at once: its low 48 bits, and above them a checksum that is never 0.
#[inline]
fn to_word(position: u64) -> u64 {
    let low = position << 16 >> 16;
    low | (low.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48 | 1) << 48
}

/// The position near `near` that a word stands for.
fn from_word(word: u64, near: u64) -> Option<u64> {
    (to_word(word) == word).then(|| near.checked_add_signed((word.wrapping_sub(near) << 16) as i64 >> 16)).flatten()
}

/// It depends on the position, so a record from the last use of its block is never taken for a new one. A short record must
/// be in one part.
#[inline]
fn checksum(position: u64, parts: [&[u8]; 2]) -> u32 {
    if parts[0].len() + parts[1].len() <= SHORT_BYTES {
        return FixedState::with_seed(position).hash_one(parts[0]) as u32;
    }
    let mut checksum = crc32fast::Hasher::new_with_initial((position ^ position >> 32) as u32);
    parts.into_iter().for_each(|part| checksum.update(part));
    checksum.finalize()
}

fn offset_of(block: usize) -> u64 {
    HEADER_BYTES + block as u64 * BLOCK_BYTES as u64
}

fn write_at(mut file: &File, offset: u64, bytes: &[u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(bytes))
}

fn read_at<const N: usize>(mut file: &File, offset: u64) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut bytes)).map(|()| bytes)
}

/// Waits until the log is on the disk, when its end was at this position.
pub fn sync(file: &File, end: u64) -> io::Result<()> {
    file.sync_data()?;
    write_at(file, SYNCED, &to_word(end).to_le_bytes())
}

pub struct LogWriter {
    file: File,
    header: Mapping,
    /// In their order in the file.
    blocks: Vec<Mapping>,
    /// Those that hold records which are needed, in their order in the stream, and the others.
    used: VecDeque<usize>,
    free: BTreeSet<usize>,
    /// How much of the last used block is filled.
    filled: usize,
    end: u64,
    /// For the start of a record.
    buffer: Vec<u8>,
}

impl LogWriter {
    pub fn create(path: &Path) -> io::Result<Self> {
        let file = open_private(path)?;
        let mut header = [to_word(0).to_le_bytes(); 2].concat();
        header.resize(HEADER_BYTES as usize, 0);
        write_at(&file, 0, &header)?;
        let header = Mapping::new(&file, 0, HEADER_BYTES as usize)?;
        let (blocks, used, free, end, buffer) = Default::default();
        let mut log = Self { file, header, blocks, used, free, filled: 0, end, buffer };
        log.start_block().map(|()| log)
    }

    /// The position after the last record.
    #[inline]
    pub fn end(&self) -> u64 {
        self.end
    }

    /// `content` appends the start of the record, and gives the remainder. After an error, the log must not be used.
    #[inline]
    pub fn append<'a>(&mut self, content: impl FnOnce(&mut Vec<u8>) -> &'a [u8]) -> io::Result<()> {
        let mut start = std::mem::take(&mut self.buffer);
        start.extend_from_slice(&[0; RECORD_HEAD]);
        let mut rest = content(&mut start);
        if rest.len() <= SHORT_BYTES {
            start.extend_from_slice(std::mem::take(&mut rest));
        }
        let len = u32::try_from(start.len() - RECORD_HEAD + rest.len());
        let len = len.map_err(|_| io::Error::other("an input has more than 4 GiB"))?;
        let head = u64::from(len) | u64::from(checksum(self.end, [&start[RECORD_HEAD..], rest])) << 32;
        start[..RECORD_HEAD].copy_from_slice(&head.to_le_bytes());
        self.put(&start)?;
        self.put(rest)?;
        start.clear();
        start.shrink_to(BLOCK_BYTES);
        self.buffer = start;
        guarded(|| self.header.publish(to_word(self.end)))
    }

    #[inline]
    fn put(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            if self.filled == BLOCK_BYTES {
                self.start_block()?;
            }
            let (part, rest) = bytes.split_at(bytes.len().min(BLOCK_BYTES - self.filled));
            let block = &mut self.blocks[*self.used.back().expect("one is always used")];
            guarded(|| block.write(self.filled, part))?;
            (self.filled, self.end, bytes) = (self.filled + part.len(), self.end + part.len() as u64, rest);
        }
        Ok(())
    }

    #[cold]
    fn start_block(&mut self) -> io::Result<()> {
        static ZEROS: [u8; BLOCK_BYTES] = [0; BLOCK_BYTES];
        let block = self.free.pop_first().unwrap_or(self.blocks.len());
        if block == self.blocks.len() {
            // This is where a full disk shows, on file systems that overwrite in place.
            write_at(&self.file, offset_of(block), &ZEROS)?;
            self.blocks.push(Mapping::new(&self.file, offset_of(block), BLOCK_BYTES)?);
        }
        self.used.push_back(block);
        self.filled = NUMBER_BYTES;
        guarded(|| self.blocks[block].write(0, &(self.end / ROOM + 1).to_le_bytes()))
    }

    /// Frees the blocks before a position. If the file is much longer than `wanted_bytes`, it is shortened a little.
    pub fn drop_before(&mut self, position: u64, wanted_bytes: u64) -> io::Result<()> {
        let first = (self.end + NUMBER_BYTES as u64 - self.filled as u64) / ROOM + 1 - self.used.len() as u64;
        let needless = ((position / ROOM).saturating_sub(first) as usize).min(self.used.len() - 1);
        self.free.extend(self.used.drain(..needless));
        let (before, wanted) = (self.blocks.len(), (2 * wanted_bytes / ROOM) as usize + 4);
        while self.blocks.len() > wanted.max(before.saturating_sub(8)) && self.free.remove(&(self.blocks.len() - 1)) {
            self.blocks.pop();
        }
        if self.blocks.len() < before { self.file.set_len(offset_of(self.blocks.len())) } else { Ok(()) }
    }
}

pub struct LogReader {
    stream: BufReader<Stream>,
    /// That of the next record.
    pub position: u64,
}

/// What a log's header says.
pub struct Header {
    pub end: u64,
    pub synced: u64,
    pub attempts: u8,
}

impl Header {
    /// `near` is the position of the checkpoint.
    pub fn read(file: &File, near: u64) -> io::Result<Self> {
        let position = |offset| {
            let word = u64::from_le_bytes(read_at(file, offset)?);
            from_word(word, near).ok_or_else(|| io::Error::other("its header has a wrong checksum"))
        };
        Ok(Self { end: position(END)?, synced: position(SYNCED)?, attempts: read_at::<1>(file, ATTEMPTS)?[0] })
    }

    pub fn count_attempt(&self, file: &File) -> io::Result<()> {
        write_at(file, ATTEMPTS, &[self.attempts.saturating_add(1)])
    }
}

impl LogReader {
    pub fn open(path: &Path, position: u64) -> io::Result<Self> {
        let (file, mut blocks) = (File::open(path)?, HashMap::new());
        for block in 0.. {
            match read_at(&file, offset_of(block)) {
                Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => break,
                number => blocks.insert(u64::from_le_bytes(number?), block),
            };
        }
        Ok(Self { stream: BufReader::with_capacity(256 << 10, Stream { file, blocks, position }), position })
    }

    /// The next record, which must not go past the position `end`.
    pub fn next(&mut self, end: u64) -> io::Result<Bytes> {
        let (mut head, position) = ([0; RECORD_HEAD], self.position);
        let damaged = || io::Error::new(io::ErrorKind::InvalidData, format!("the record at {position} is damaged"));
        let cut_short = |cause: io::Error| if cause.kind() == io::ErrorKind::UnexpectedEof { damaged() } else { cause };
        self.stream.read_exact(&mut head).map_err(cut_short)?;
        let (len, expected) = (u64::from_le_bytes(head) as u32, (u64::from_le_bytes(head) >> 32) as u32);
        let next = Some(position + RECORD_HEAD as u64 + u64::from(len)).filter(|next| len > 0 && *next <= end);
        let (next, mut content) = (next.ok_or_else(damaged)?, vec![0; len as usize]);
        self.stream.read_exact(&mut content).map_err(cut_short)?;
        if checksum(position, [&content, &[]]) != expected {
            return Err(damaged());
        }
        self.position = next;
        Ok(content.into())
    }
}

/// The bytes of the stream, until a block is missing.
struct Stream {
    file: File,
    /// The place of each block in the file, by its number.
    blocks: HashMap<u64, usize>,
    position: u64,
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(&block) = self.blocks.get(&(self.position / ROOM + 1)) else { return Ok(0) };
        self.file.seek(SeekFrom::Start(offset_of(block) + NUMBER_BYTES as u64 + self.position % ROOM))?;
        let len = (&self.file).take(ROOM - self.position % ROOM).read(buffer)?;
        self.position += len as u64;
        Ok(len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_found_again_past_its_48_bits_and_a_changed_word_is_refused() {
        for position in [0, 5, (1 << 48) - 1, (1 << 48) + 7, 1 << 60] {
            let word = to_word(position);
            assert_eq!(
                [position.saturating_sub(99), position + 99].map(|near| from_word(word, near)),
                [Some(position); 2]
            );
            assert!((0..64).all(|bit| from_word(word ^ 1 << bit, position).is_none()));
        }
        assert_eq!(from_word(0, 0), None);
    }

    #[test]
    fn records_of_any_size_are_read_back_while_the_blocks_are_used_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        let mut log = LogWriter::create(&path).unwrap();
        // The first round ends exactly with a block.
        for (round, len) in [ROOM as usize - 2 * RECORD_HEAD - 1, 1, 3 << 20, 700_000].repeat(4).into_iter().enumerate()
        {
            let (start, long) = (log.end(), vec![round as u8; len]);
            log.drop_before(start, 0).unwrap();
            [&[9][..], &long].into_iter().for_each(|content| log.append(|_| content).unwrap());
            assert_eq!(Header::read(&File::open(&path).unwrap(), start).unwrap().end, log.end());
            let mut reader = LogReader::open(&path, start).unwrap();
            assert!([(); 2].map(|()| reader.next(log.end()).unwrap()) == [&[9][..], &long]);
            assert!(reader.next(u64::MAX).is_err() && path.metadata().unwrap().len() < 6 << 20);
        }
    }
}
