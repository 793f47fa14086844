//! Cuts a JSON array or object into the texts of its parts, without reading them.
//!
//! A value lies four levels deep in a request. A parser would check each of its digits at every level, which took longer
//! than all the rest of a call. Whoever reads a part checks it.

use std::borrow::Cow;

use memchr::memchr3;
use smallvec::SmallVec;

pub type Members<'a> = SmallVec<[(Cow<'a, str>, &'a str); 6]>;

/// Why a text could not be cut.
pub enum Unsplit {
    NotJson(serde_json::Error),
    OtherKind,
    TooMany,
}

pub const MOST_PARTS: usize = 1_000_000;

pub fn items(json: &str) -> Result<Vec<&str>, Unsplit> {
    let mut items = Vec::new();
    each(json, ['[', ']'], |rest| value(rest).map(|item| items.push(item))).map(|()| items)
}

/// The members of an object in their order, including any that are repeated.
pub fn members(json: &str) -> Result<Members<'_>, Unsplit> {
    let mut members = Members::new();
    let member = |rest: &mut _| {
        let name = text(value(rest)?)?;
        take(rest, ':')?;
        value(rest).map(|value| members.push((name, value)))
    };
    each(json, ['{', '}'], member).map(|()| members)
}

/// The content of a part that is a string. It is borrowed unless it has escapes.
pub fn text(json: &str) -> Option<Cow<'_, str>> {
    match json.strip_prefix('"')?.strip_suffix('"')? {
        // Without an early exit, the loop takes many bytes at a time.
        plain if plain.bytes().fold(true, |is_plain, byte| is_plain & (byte >= b' ') & (byte != b'\\')) => {
            Some(plain.into())
        }
        _ => serde_json::from_str::<String>(json).ok().map(Cow::from),
    }
}

fn each<'a>(
    json: &'a str,
    [open, close]: [char; 2],
    mut part: impl FnMut(&mut &'a str) -> Option<()>,
) -> Result<(), Unsplit> {
    let (mut rest, mut count) = (json, 1);
    let mut cut = || {
        take(&mut rest, open)?;
        if take(&mut rest, close).is_none() {
            part(&mut rest)?;
            while take(&mut rest, ',').is_some() {
                count += 1;
                (count <= MOST_PARTS).then(|| part(&mut rest))??;
            }
            take(&mut rest, close)?;
        }
        rest.trim_ascii_start().is_empty().then_some(())
    };
    cut().ok_or_else(|| match count {
        ..=MOST_PARTS => {
            serde_json::from_str::<serde::de::IgnoredAny>(json).map_or_else(Unsplit::NotJson, |_| Unsplit::OtherKind)
        }
        _ => Unsplit::TooMany,
    })
}

#[inline]
fn take(rest: &mut &str, mark: char) -> Option<()> {
    rest.trim_ascii_start().strip_prefix(mark).map(|after| *rest = after)
}

fn value<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let json = rest.trim_ascii_start();
    let bytes = json.as_bytes();
    let end = match *bytes.first()? {
        b'"' => string_end(bytes, 0)?,
        b'[' => nest_end(bytes, b'[', b']')?,
        b'{' => nest_end(bytes, b'{', b'}')?,
        _ => {
            bytes.iter().position(|byte| b",]}".contains(byte) || byte.is_ascii_whitespace()).filter(|end| *end > 0)?
        }
    };
    *rest = &json[end..];
    Some(&json[..end])
}

/// The next delimiter is usually near, and a plain loop then finds it sooner than `memchr3` can start.
#[inline]
fn find(bytes: &[u8], [a, b, c]: [u8; 3]) -> Option<usize> {
    let (near, far) = bytes.split_at(bytes.len().min(24));
    let found = near.iter().position(|&byte| (byte == a) | (byte == b) | (byte == c));
    found.or_else(|| Some(near.len() + memchr3(a, b, c, far)?))
}

#[inline]
fn string_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += 1 + find(bytes.get(at + 1..)?, [b'"', b'\\', b'"'])?;
        if bytes[at] == b'"' {
            return Some(at + 1);
        }
        at += 1;
    }
}

fn nest_end(bytes: &[u8], open: u8, close: u8) -> Option<usize> {
    let (mut at, mut depth) = (1, 1);
    while depth > 0 {
        at += find(&bytes[at..], [b'"', open, close])?;
        (at, depth) = match bytes[at] {
            b'"' => (string_end(bytes, at)?, depth),
            mark => (at + 1, if mark == open { depth + 1 } else { depth - 1 }),
        };
    }
    Some(at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_end_where_a_parser_says() {
        let parts = ["-1.5e3", "null", r#""]\"\\""#, r#"[[], {"]": "["}]"#, r#"{"a": {"}": [1, "\"{"]}}"#, r#""é""#];
        assert_eq!(items(&format!(" [ {} ]\n", parts.join(" ,\r\n"))).ok().unwrap(), parts);
        for part in parts {
            let object = format!(r#"{{"\u0061" : {part},"b":{part}}}"#);
            assert_eq!(members(&object).ok().unwrap()[..], [("a".into(), part), ("b".into(), part)]);
            for end in (0..object.len()).filter(|end| object.is_char_boundary(*end)) {
                assert!(matches!(members(&object[..end]), Err(Unsplit::NotJson(_))));
            }
        }
        for broken in ["[1,]", "[,1]", "[1 2]", "[1]]", "[1}", r#"["\"]"#] {
            assert!(matches!(items(broken), Err(Unsplit::NotJson(_))), "{broken}");
        }
        assert!(matches!(items("{}"), Err(Unsplit::OtherKind)));
    }
}
