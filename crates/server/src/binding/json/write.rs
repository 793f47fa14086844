//! From results and callbacks to JSON text.

use std::sync::Arc;

use serde::Serialize;
use wshla_api::LogicalTime;

use super::caller::{Options, ValueForm};
use crate::binding::named::{Datum, Payload, Shape, View, arguments_of_callback, callback_shapes, put_base64};
use wshla_engine::{NamedCallback, Rendering};

/// The largest integer that JavaScript tells from its neighbours.
const SAFE_INTEGER: u64 = (1 << 53) - 1;

pub fn plain(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    serde_json::to_writer(out, value).expect("a vector takes any write");
}

fn quoted_base64(out: &mut Vec<u8>, bytes: &[u8]) {
    out.push(b'"');
    put_base64(out, bytes);
    out.push(b'"');
}

pub fn sequence<T>(
    out: &mut Vec<u8>,
    [open, close]: [u8; 2],
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Vec<u8>, T),
) {
    out.push(open);
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        write(out, item);
    }
    out.push(close);
}

/// The catalogue's names need no escapes.
fn key(out: &mut Vec<u8>, name: &'static str) {
    out.push(b'"');
    out.extend_from_slice(name.as_bytes());
    out.extend_from_slice(b"\":");
}

pub fn datum(out: &mut Vec<u8>, shape: &Shape, value: &Datum<'_>, form: ValueForm) {
    match (shape, value) {
        (_, Datum::Nil | Datum::Module(_)) => out.extend_from_slice(b"null"),
        (Shape::Optional(shape), _) => datum(out, shape, value, form),
        (_, Datum::Flag(flag)) => plain(out, flag),
        (_, Datum::Number(number)) => plain(out, number),
        (_, Datum::Real(real) | Datum::Time(LogicalTime::Float(real))) => plain(out, real),
        (_, Datum::Time(LogicalTime::Integer(whole))) if whole.unsigned_abs() > SAFE_INTEGER => {
            plain(out, &whole.to_string())
        }
        (_, Datum::Time(LogicalTime::Integer(whole))) => plain(out, whole),
        (Shape::Class, Datum::Text(name)) => {
            plain(out, name.split_once('.').map_or(&**name, |(_, below_root)| below_root))
        }
        (_, Datum::Text(text)) => plain(out, text),
        (Shape::Tag, Datum::Bytes(tag)) => match str::from_utf8(tag) {
            Ok(text) => plain(out, text),
            Err(_) => {
                out.extend_from_slice(br#"{"$base64":"#);
                quoted_base64(out, tag);
                out.push(b'}');
            }
        },
        (_, Datum::Bytes(bytes)) => quoted_base64(out, bytes),
        (Shape::List(list), Datum::List(items)) => {
            sequence(out, *b"[]", items, |out, item| datum(out, list.item, item, form))
        }
        (Shape::Record(record), Datum::List(fields)) => {
            sequence(out, *b"{}", record.fields.iter().zip(fields), |out, (field, value)| {
                key(out, field.json);
                datum(out, field.shape, value, form);
            });
        }
        (_, Datum::List(ranges)) => sequence(out, *b"[]", ranges, |out, range| datum(out, Shape::RANGE, range, form)),
        (_, Datum::Values(pairs)) => sequence(out, *b"{}", pairs, |out, (name, payload)| {
            plain(out, name);
            out.push(b':');
            match payload {
                Payload::Bytes(bytes, Some(codec)) if form == ValueForm::Typed => codec.decode_or_raw(bytes, out),
                Payload::Bytes(bytes, _) => quoted_base64(out, bytes),
                Payload::Json(json) => out.extend_from_slice(json.as_bytes()),
            }
        }),
    }
}

/// One object: the callback's number and name, and then those of its arguments that are given.
pub fn callback(out: &mut Vec<u8>, number: u64, named: &Arc<NamedCallback>, Options { values, edition }: Options) {
    out.extend_from_slice(br#"{"number":"#);
    plain(out, &number);
    named.render(Rendering::Json { edition, is_raw: values == ValueForm::Raw }, out, |out| {
        let kind = named.callback.kind();
        out.extend_from_slice(br#","callback":"#);
        plain(out, kind.name());
        let arguments = arguments_of_callback(&named.callback, View { names: &named.names, edition });
        for ((name, shape), value) in kind.signature().arguments.iter().zip(callback_shapes(kind)).zip(&arguments) {
            if !matches!(value, Datum::Nil) {
                out.push(b',');
                key(out, name);
                datum(out, shape, value, values);
            }
        }
        out.push(b'}');
    });
}
