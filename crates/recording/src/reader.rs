//! Reads a recording from its start, so it needs no index, and stops at the last complete part.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use mcap::records::Record;
use mcap::sans_io::{LinearReadEvent, LinearReader, LinearReaderOptions};
use wshla_api::{Edition, FomModule, TimeType};
use wshla_fom::{Fom, Module};
use wshla_traffic::Event;

use super::{FOM_TYPE, HEADING, MIM_TYPE, VERSION};

/// No record that wshla writes is larger, unless the server's limit on messages is.
const RECORD_BYTES: usize = 1 << 30;

pub struct Reader {
    pub path: PathBuf,
    pub federation: String,
    pub time_type: TimeType,
    edition: Edition,
    /// The FOM modules that have been read so far, each with its name.
    modules: Vec<(String, Vec<u8>)>,
    mim: Option<(String, Vec<u8>)>,
    pub size: u64,
    /// How much of the file has been read.
    pub offset: u64,
    /// The file lacks the footer of a finished MCAP file.
    is_cut_short: bool,
    file: BufReader<File>,
    mcap: LinearReader,
    event: Vec<u8>,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self> {
        Self::try_open(path).with_context(|| format!("cannot read {}", path.display()))
    }

    fn try_open(path: &Path) -> Result<Self> {
        let mut file = File::open(path)?;
        let (size, mut magic) = (file.metadata()?.len(), [0; 8]);
        ensure!(file.read_exact(&mut magic).is_ok() && magic == mcap::MAGIC, "it is not an MCAP file");
        file.seek(SeekFrom::End(-8)).and_then(|_| file.read_exact(&mut magic)).and_then(|()| file.rewind())?;
        let options =
            LinearReaderOptions::default().with_prevalidate_chunk_crcs(true).with_record_length_limit(RECORD_BYTES);
        let mut reader = Self {
            path: path.into(),
            federation: String::new(),
            time_type: TimeType::default(),
            edition: Edition::default(),
            modules: Vec::new(),
            mim: None,
            size,
            offset: 0,
            is_cut_short: magic != mcap::MAGIC,
            file: BufReader::with_capacity(1 << 16, file),
            mcap: LinearReader::new_with_options(options),
            event: Vec::new(),
        };
        let header = reader.find(|_, record| match record {
            Record::Metadata(record) if record.name == HEADING => Some(Some(record.metadata)),
            Record::Message { .. } => Some(None),
            _ => None,
        });
        let header = header?.flatten().context("it does not start as a recording of wshla does")?;
        let field = |key: &str| header.get(key).map_or("", String::as_str);
        let version = field("version");
        ensure!(
            version == VERSION.to_string(),
            "it has format version {version:?}, and this release reads {VERSION}; use a later one"
        );
        (reader.federation, reader.time_type) =
            (field("federation").into(), TimeType::named(field("timeImplementation"))?);
        reader.edition = if field("edition") == "2010" { Edition::Evolved } else { Edition::Hla4 };
        Ok(reader)
    }

    /// Reads until `pick` returns a value for a record. `pick` also gets the buffer of the current event.
    #[inline]
    fn find<T>(&mut self, pick: impl Fn(&mut Vec<u8>, Record<'_>) -> Option<T>) -> Result<Option<T>> {
        loop {
            let record = match self.mcap.next_event() {
                None => return Ok(None),
                Some(Ok(LinearReadEvent::ReadRequest(wanted))) => {
                    let count = self.file.read(self.mcap.insert(wanted.min(1 << 24)))?;
                    self.mcap.notify_read(count);
                    self.offset += count as u64;
                    continue;
                }
                Some(Ok(LinearReadEvent::Record { opcode, data })) => mcap::parse_record(opcode, data),
                Some(Err(cause)) => Err(cause),
            };
            match record {
                // After a loss of power, the last part may have its length and not its content.
                Err(cause) if self.is_cut_short && !matches!(cause, mcap::McapError::UnsupportedCompression(_)) => {
                    return Ok(None);
                }
                Err(cause) => bail!("it is damaged before byte {}: {cause}", self.offset),
                Ok(Record::Attachment { header, data, .. }) if header.media_type == FOM_TYPE => {
                    self.modules.push((header.name, data.into()));
                }
                Ok(Record::Attachment { header, data, .. }) if header.media_type == MIM_TYPE => {
                    self.mim = Some((header.name, data.into()));
                }
                Ok(record) => {
                    if let Some(picked) = pick(&mut self.event, record) {
                        return Ok(Some(picked));
                    }
                }
            }
        }
    }

    /// Goes on to the next event, and tells whether there is one.
    pub fn advance(&mut self) -> Result<bool> {
        let found = self.find(|event, record| {
            let Record::Message { data, .. } = record else { return None };
            event.clear();
            event.extend_from_slice(&data);
            Some(())
        });
        Ok(found.with_context(|| format!("cannot read all of {}", self.path.display()))?.is_some())
    }

    pub fn encoded(&self) -> &[u8] {
        &self.event
    }

    pub fn event(&self) -> Result<Event<'_>> {
        Event::decode(&self.event).with_context(|| format!("{} holds a message that is no event", self.path.display()))
    }

    pub fn warn_if_cut_short(&self) {
        if self.is_cut_short {
            eprintln!("warning: {} was cut short, and is read up to its last complete part", self.path.display());
        }
    }

    pub fn module_count(&self) -> usize {
        self.modules.len()
    }

    /// The modules and the MIM, for an RTI.
    pub fn modules(&self) -> (Vec<FomModule>, Option<FomModule>) {
        let file = |(name, content): &(String, Vec<u8>)| FomModule::File {
            name: name.clone(),
            content: content.clone().into(),
        };
        (self.modules.iter().map(file).collect(), self.mim.as_ref().map(file))
    }

    /// The FOM as it was at the current event.
    pub fn fom(&self) -> Result<Fom> {
        let parse = |(name, content): &(String, Vec<u8>)| Module::parse(name, content);
        let modules = self.modules.iter().map(parse).collect::<Result<_, _>>()?;
        Ok(Fom::new(self.mim.as_ref().map(parse).transpose()?, self.edition, modules)?)
    }
}
