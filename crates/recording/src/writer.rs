//! Writes a recording, in whole chunks, so that a crash leaves all but the last readable.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufWriter;

use anyhow::Result;
use foldhash::HashMap;
use mcap::records::{MessageHeader, Metadata};
use mcap::{Attachment, Compression, WriteOptions};
use wshla_traffic::{Event, Header, Kind, MESSAGE_NAME, Module, descriptor_set};

use super::{FOM_TYPE, HEADING, MIM_TYPE, VERSION};

pub struct Writer {
    mcap: mcap::Writer<BufWriter<File>>,
    schema: u16,
    /// By class, for objects and for interactions.
    channels: [HashMap<String, u16>; 2],
    pub events: u64,
    /// The time of day of the latest event.
    at: u64,
}

impl Writer {
    pub fn new(file: File, header: Header, compress: bool) -> Result<Self> {
        let library = concat!("wshla ", env!("CARGO_PKG_VERSION"));
        let options = WriteOptions::new()
            .library(library)
            .compression(compress.then_some(Compression::Lz4))
            .disable_seeking(true);
        // Each chunk has a checksum of its own.
        let mut mcap = options.calculate_data_section_crc(false).create(BufWriter::new(file))?;
        let metadata = [
            ("version", VERSION.to_string()),
            ("federation", header.federation),
            ("timeImplementation", header.time_implementation),
            ("edition", header.edition.to_string()),
        ];
        mcap.write_metadata(&Metadata {
            name: HEADING.into(),
            metadata: metadata.map(|(key, value)| (key.into(), value)).into(),
        })?;
        let schema = mcap.add_schema(MESSAGE_NAME, "protobuf", &descriptor_set())?;
        Ok(Self { mcap, schema, channels: Default::default(), events: 0, at: 0 })
    }

    pub fn module(&mut self, Module { name, text, is_mim }: Module) -> Result<()> {
        let media_type = if is_mim { MIM_TYPE } else { FOM_TYPE }.into();
        // The byte order mark overrides whatever encoding the text declares.
        let data = format!("\u{feff}{text}").into_bytes().into();
        Ok(self.mcap.attach(&Attachment { log_time: self.at, create_time: 0, name, media_type, data })?)
    }

    #[inline]
    pub fn event(&mut self, event: &[u8]) -> Result<()> {
        let (kind, at, class) = Event::peek(event)?;
        let channels = &mut self.channels[usize::from(kind == Kind::Interaction)];
        let channel_id = match channels.get(class) {
            Some(channel) => *channel,
            None => {
                let topic = match kind {
                    Kind::Retract | Kind::Restore => "/federation".into(),
                    Kind::Interaction => format!("/interactions/{class}"),
                    _ => format!("/objects/{class}"),
                };
                let channel = self.mcap.add_channel(self.schema, &topic, "protobuf", &BTreeMap::new())?;
                *channels.entry(class.into()).or_insert(channel)
            }
        };
        (self.events, self.at) = (self.events + 1, at);
        let header = MessageHeader { channel_id, sequence: self.events as u32, log_time: at, publish_time: at };
        Ok(self.mcap.write_to_known_channel(&header, event)?)
    }

    /// Hands all that has been written to the operating system.
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.mcap.flush()?)
    }

    /// Writes the index, and waits for the disk.
    pub fn finish(mut self) -> Result<()> {
        self.mcap.finish()?;
        Ok(self.mcap.into_inner().into_inner()?.sync_all()?)
    }
}
