//! Sends a federate the modules of its federation: at first those that it lacks, and then each that a join adds.
//!
//! The federate merges them as the RTI has, and so has the same model.

use bytes::{Buf, BufMut};
use foldhash::HashSet;
use wshla_api::{Call, Callback, Handle, ObjectInstanceHandle, Tag};

use super::gzip;
use crate::limits::{self, Bounds};
use crate::{Digest, Error, ErrorKind, Fom, Module};

/// The handle that marks the request and the callback.
const MARKER: &[u8] = &[0xA2];

/// The first byte of a module's record. The modules of one create or join are merged together, as a batch.
const MIM: u8 = 0;
const STARTS_BATCH: u8 = 1;
const CONTINUES_BATCH: u8 = 2;

fn marker() -> ObjectInstanceHandle {
    Handle::from_bytes(MARKER).expect("it is short")
}

/// The call that starts the subscription, for a federate that holds some of the modules already.
pub fn request(held: &[Module]) -> Call {
    let digests = Vec::from_iter(held.iter().flat_map(Module::digest).copied());
    Call::RequestInstanceAttributeValueUpdate { object: marker(), attributes: Vec::new(), tag: Tag::from(&digests) }
}

/// If the call is a [`request`], the digests of the modules that the federate holds.
pub fn held_in(call: &Call) -> Option<&[Digest]> {
    match call {
        Call::RequestInstanceAttributeValueUpdate { object, tag, .. } if object.as_bytes() == MARKER => {
            Some(tag.as_chunks().0)
        }
        _ => None,
    }
}

/// The callback that answers a [`request`].
pub fn all_modules(fom: &Fom, held: &[Digest]) -> Callback {
    let held = HashSet::from_iter(held);
    callback(fom.mim().map(|mim| (MIM, mim)).into_iter().chain(in_batches(fom, 0)), &held)
}

/// The callback for a federate that has been sent the first `known` modules.
pub fn later_modules(fom: &Fom, known: usize) -> Callback {
    callback(in_batches(fom, known), &HashSet::default())
}

fn in_batches(fom: &Fom, first: usize) -> impl Iterator<Item = (u8, &Module)> {
    let kind = |index| if fom.batch_starts.binary_search(&index).is_ok() { STARTS_BATCH } else { CONTINUES_BATCH };
    fom.modules().iter().enumerate().skip(first).map(move |(index, module)| (kind(index), module))
}

fn callback<'a>(modules: impl Iterator<Item = (u8, &'a Module)>, held: &HashSet<&Digest>) -> Callback {
    let mut records = Vec::new();
    for (kind, module) in modules {
        records.put_u8(kind);
        let (digest, compressed) = match held.get(module.digest()) {
            Some(digest) => (&digest[..], &[][..]),
            None => (&[][..], module.compressed()),
        };
        for field in [module.name().as_bytes(), digest, compressed] {
            records.put_u32(field.len() as u32);
            records.put_slice(field);
        }
    }
    Callback::ProvideAttributeValueUpdate { object: marker(), attributes: Vec::new(), tag: Tag::from(&records) }
}

/// The records for [`merge`], if the callback is one of this subscription.
#[inline]
pub fn records_in(callback: &Callback) -> Option<&[u8]> {
    match callback {
        Callback::ProvideAttributeValueUpdate { object, tag, .. } if object.as_bytes() == MARKER => Some(tag),
        _ => None,
    }
}

/// Adds the modules of a callback to the model that the earlier callbacks have given. The first goes to
/// [`Fom::standard`], with the modules that were `held` in the [`request`].
pub fn merge(fom: &Fom, mut records: &[u8], held: &[Module]) -> Result<Fom, Error> {
    let (mut fom, mut batches, mut bytes_left) = (fom.clone(), Vec::<Vec<_>>::new(), limits::UNPACKED_BYTES);
    let malformed = || Error::new(ErrorKind::ErrorReading, "the RTI's modules", "their records are malformed");
    for _ in 0..=limits::MODULES {
        let Ok(kind) = records.try_get_u8() else { break };
        let mut field = || records.try_get_u32().ok().and_then(|size| records.split_off(..size as usize));
        let [Some(name), Some(digest), Some(compressed)] = [field(), field(), field()] else { return Err(malformed()) };
        let name = String::from_utf8_lossy(name);
        let module = match held.iter().find(|module| module.digest() == digest) {
            Some(module) => module.renamed(&name),
            None => {
                let text = gzip::decompress(compressed, bytes_left);
                let text = text.map_err(|cause| Error::new(ErrorKind::ErrorReading, &name, cause))?;
                bytes_left -= text.len();
                // The RTI has applied its operator's limits.
                Module::parse_within(&name, &text, Bounds::WIDEST)?
            }
        };
        match (kind, batches.last_mut()) {
            (MIM, None) => fom = fom.with_mim(module)?,
            (STARTS_BATCH, _) => batches.push(vec![module]),
            (CONTINUES_BATCH, Some(batch)) => batch.push(module),
            _ => return Err(malformed()),
        }
    }
    if records.is_empty() { batches.into_iter().try_fold(fom, Fom::with_modules) } else { Err(malformed()) }
}
