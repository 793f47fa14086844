//! From JSON text to the arguments of a call. Attribute and parameter values stay text, for the FOM's codec.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;
use smallvec::SmallVec;
use wshla_api::{FomModule, LogicalTime, Service};

use super::caller::ValueForm;
use super::split::{self, Members, Unsplit};
use crate::binding::named::{Datum, Payload, Shape, call_shapes, from_base64};
use crate::http::{excerpt, excerpt_of};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Raw<'a> {
    #[serde(rename = "$base64", borrow)]
    base64: Cow<'a, str>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Upload<'a> {
    name: String,
    #[serde(borrow)]
    content: &'a RawValue,
}

type Data<'a> = SmallVec<[Datum<'a>; 5]>;

pub fn arguments(service: Service, json: Option<&str>, form: ValueForm) -> Result<Data<'_>, String> {
    let members = object(json.unwrap_or("{}"))
        .map_err(|cause| format!("the arguments of {} must be a JSON object: {cause}", service.name()))?;
    let expected = service.signature().arguments.iter().copied().zip(call_shapes(service));
    named(members, &expected.collect::<SmallVec<[_; 5]>>(), form)
        .map_err(|cause| format!("{}: {cause}", service.name()))
}

fn named<'a>(members: Members<'a>, expected: &[(&str, &Shape)], form: ValueForm) -> Result<Data<'a>, String> {
    let mut given: SmallVec<[Option<&str>; 5]> = smallvec::smallvec![None; expected.len()];
    for (name, value) in members {
        let Some(position) = expected.iter().position(|(expected, _)| *expected == name) else {
            let names: Vec<_> = expected.iter().map(|(name, _)| *name).collect();
            let takes = if names.is_empty() { "nothing".into() } else { names.join(", ") };
            return Err(format!("there is no {:?}; it takes {takes}", excerpt(&name)));
        };
        if given[position].replace(value).is_some() {
            return Err(format!("{name} is given twice"));
        }
    }
    let mut data = Data::new();
    for (&(name, shape), value) in expected.iter().zip(given) {
        data.push(match value {
            None | Some("null") => shape.default(name).ok_or_else(|| format!("{name} is missing"))?,
            Some(json) => datum(shape, json, form).map_err(|cause| format!("{name}: {cause}"))?,
        });
    }
    Ok(data)
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str, expected: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|_| unexpected(json, expected))
}

fn unexpected(json: &str, expected: &str) -> String {
    format!("expected {expected}, got {}", excerpt(json))
}

fn text<'a>(json: &'a str, expected: &str) -> Result<Cow<'a, str>, String> {
    split::text(json).ok_or_else(|| unexpected(json, expected))
}

fn object(json: &str) -> Result<Members<'_>, String> {
    split::members(json).map_err(|fault| unsplit(fault, json, "an object"))
}

pub fn unsplit(fault: Unsplit, json: &str, expected: &str) -> String {
    match fault {
        Unsplit::NotJson(cause) => excerpt_of(&cause),
        Unsplit::OtherKind => unexpected(json, expected),
        Unsplit::TooMany => format!("{expected} may have {} parts", split::MOST_PARTS),
    }
}

/// Text stands for its UTF-8.
fn bytes(json: &str) -> Result<Cow<'_, [u8]>, String> {
    if json.starts_with('{') {
        return from_base64(&parse::<Raw<'_>>(json, r#"{"$base64": "..."}"#)?.base64);
    }
    Ok(match text(json, r#"a string or {"$base64": "..."}"#)? {
        Cow::Borrowed(text) => text.as_bytes().into(),
        Cow::Owned(text) => text.into_bytes().into(),
    })
}

/// Whole numbers stay exact, and may come as strings since JavaScript cannot write all of them.
fn time(json: &str) -> Result<LogicalTime, String> {
    let number = json.strip_prefix('"').and_then(|json| json.strip_suffix('"')).unwrap_or(json);
    let whole = serde_json::from_str(number.strip_suffix(".0").unwrap_or(number)).map(LogicalTime::Integer);
    whole.or_else(|_| parse(number, "a number").map(LogicalTime::Float))
}

fn datum<'a>(shape: &Shape, json: &'a str, form: ValueForm) -> Result<Datum<'a>, String> {
    Ok(match shape {
        Shape::Nothing | Shape::Region => Datum::Nil,
        Shape::Flag => Datum::Flag(parse(json, "true or false")?),
        Shape::Number => Datum::Number(parse(json, "a whole number")?),
        Shape::Real => Datum::Real(parse(json, "a number")?),
        Shape::Text | Shape::Class | Shape::Choice(..) => Datum::Text(text(json, "a string")?),
        Shape::Handle => Datum::Bytes(from_base64(&text(json, "a handle, which is a string")?)?),
        Shape::Tag => Datum::Bytes(bytes(json)?),
        Shape::Time => Datum::Time(time(json)?),
        Shape::Module if json.starts_with('"') => Datum::Module(FomModule::Designator(parse(json, "a string")?)),
        Shape::Module => {
            let Upload { name, content } = parse(json, r#"a module's name, or {"name": "...", "content": "..."}"#)?;
            let mut content_bytes = bytes(content.get())?.into_owned();
            if content.get().starts_with('"') && !content_bytes.starts_with(UTF8_MARK) {
                // The text has been decoded already, whatever encoding its XML declaration names.
                content_bytes.splice(..0, UTF8_MARK.iter().copied());
            }
            Datum::Module(FomModule::File { name, content: content_bytes.into() })
        }
        Shape::Optional(shape) => datum(shape, json, form)?,
        Shape::List(list) => {
            let items = split::items(json).map_err(|fault| unsplit(fault, json, "an array"))?.into_iter().enumerate();
            let item = |(index, item): (usize, &'a str)| {
                datum(list.item, item, form).map_err(|cause| format!("item {index}: {cause}"))
            };
            Datum::List(items.map(item).collect::<Result<_, _>>()?)
        }
        Shape::Record(record) => {
            let expected: Vec<_> = record.fields.iter().map(|field| (field.json, field.shape)).collect();
            let mut members = object(json)?;
            for (name, _) in expected.iter().filter(|_| record.is_partial) {
                if !members.iter().any(|(given, _)| given == name) {
                    members.push(((*name).into(), r#""""#));
                }
            }
            Datum::List(named(members, &expected, form)?.into_vec())
        }
        Shape::Values(_) => {
            let pair = |(name, value): (Cow<'a, str>, &'a str)| match form {
                ValueForm::Typed => Ok((name, Payload::Json(value))),
                ValueForm::Raw => match text(value, "base64 text").and_then(|text| from_base64(&text)) {
                    Ok(bytes) => Ok((name, Payload::Bytes(bytes, None))),
                    Err(cause) => Err(format!("{}: {cause}", excerpt(&name))),
                },
            };
            let members = object(json)?;
            let mut names: SmallVec<[_; 8]> = members.iter().map(|(name, _)| &**name).collect();
            names.sort_unstable();
            if let Some(twice) = names.windows(2).find(|pair| pair[0] == pair[1]) {
                return Err(format!("{} is given twice", excerpt(twice[0])));
            }
            drop(names);
            Datum::Values(members.into_iter().map(pair).collect::<Result<_, _>>()?)
        }
    })
}

const UTF8_MARK: &[u8] = "\u{FEFF}".as_bytes();
