//! The file around a snapshot: a magic number, a version, a length and a checksum.

use bytes::{Buf, Bytes};
use prost::Message;

use super::schema::{OBJECTS_FIELD, Object, Snapshot};

const MARK: &[u8; 8] = b"WSHLASAV";
const VERSION: u32 = 2;
const HEAD: usize = 20;
const CHECKSUM: usize = 4;

/// Why a snapshot cannot be restored.
pub(super) type Refusal = String;

pub(super) fn damaged(how: impl std::fmt::Display) -> Refusal {
    format!("the file is damaged ({how}); put back a copy of it")
}

pub(super) fn inconsistent(what: &str) -> Refusal {
    damaged(format!("it refers to {what} that it does not hold"))
}

/// A file that is being written. Its objects come first, since a protobuf message may have its fields in any order.
pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub fn new() -> Self {
        Self(vec![0; HEAD])
    }

    pub fn add_object(&mut self, object: &Object) {
        prost::encoding::message::encode(OBJECTS_FIELD, object, &mut self.0);
    }

    pub fn finish(self, rest: &Snapshot) -> Vec<u8> {
        let (Self(mut file), rest_length) = (self, rest.encoded_len());
        let length = file.len() - HEAD + rest_length;
        file.reserve_exact(rest_length + CHECKSUM);
        file[..HEAD].copy_from_slice(&[&MARK[..], &VERSION.to_be_bytes(), &(length as u64).to_be_bytes()].concat());
        rest.encode(&mut file).expect("a vector has room");
        file.extend(crc32fast::hash(&file).to_be_bytes());
        file
    }
}

pub(super) fn decode(file: Vec<u8>) -> Result<Snapshot, Refusal> {
    let Some(mut head) = file.get(..HEAD).and_then(|head| head.strip_prefix(MARK)) else {
        return Err(damaged("it does not start like a save"));
    };
    let (version, length) = (head.get_u32(), head.get_u64().saturating_add((HEAD + CHECKSUM) as u64));
    if length != file.len() as u64 {
        return Err(damaged(format!("it has {} bytes, but should have {length}", file.len())));
    }
    let (checked, checksum) = file.split_at(file.len() - CHECKSUM);
    if crc32fast::hash(checked).to_be_bytes() != checksum {
        return Err(damaged("its checksum is wrong"));
    }
    if !(1..=VERSION).contains(&version) {
        return Err(format!(
            "it has format version {version}, and this release reads up to {VERSION}; use a later one"
        ));
    }
    let body = HEAD..checked.len();
    Snapshot::decode(Bytes::from(file).slice(body)).map_err(damaged)
}
