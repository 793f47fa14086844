//! `HLAunicodeString`, where it is needed without a FOM: in credentials and the MOM.

pub fn encode(text: &str) -> Vec<u8> {
    let count = (text.encode_utf16().count() as u32).to_be_bytes();
    count.into_iter().chain(text.encode_utf16().flat_map(u16::to_be_bytes)).collect()
}

/// The string at the start of some bytes, if there is one.
pub fn decode(bytes: &[u8]) -> Option<String> {
    split(bytes).map(|(text, _)| text)
}

/// The string at the start of some bytes, and the bytes that follow it.
pub fn split(bytes: &[u8]) -> Option<(String, &[u8])> {
    let (count, rest) = bytes.split_first_chunk()?;
    let (units, rest) = rest.split_at_checked((u32::from_be_bytes(*count) as usize).checked_mul(2)?)?;
    let units = without_mark(units).as_chunks().0.iter().copied().map(u16::from_be_bytes);
    Some((char::decode_utf16(units).collect::<Result<_, _>>().ok()?, rest))
}

/// A string's code units without the byte-order mark that Portico's encoder puts first. Every leading mark goes, so
/// that sending the text on gives the same text.
#[inline]
pub fn without_mark(mut units: &[u8]) -> &[u8] {
    while let [0xFE, 0xFF, rest @ ..] = units {
        units = rest;
    }
    units
}
