//! The compression of modules and name tables.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use crate::read::size_text;

pub fn is_compressed(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1F, 0x8B])
}

pub fn compress(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}

/// Fails as soon as the result would have more than `most_bytes`.
pub fn decompress(compressed: &[u8], most_bytes: usize) -> Result<Vec<u8>, String> {
    let (mut bytes, mut decoder) = (Vec::new(), GzDecoder::new(compressed));
    match decoder.by_ref().take((most_bytes as u64).saturating_add(1)).read_to_end(&mut bytes) {
        Err(cause) => Err(format!("its gzip stream is damaged: {cause}")),
        Ok(size) if size > most_bytes => Err(format!("unpacked, it is larger than {}", size_text(most_bytes))),
        Ok(_) if !decoder.into_inner().is_empty() => Err("more bytes follow its gzip stream".into()),
        Ok(_) => Ok(bytes),
    }
}
