//! Responses, faults and callbacks as XML.

use std::io::Write;
use std::sync::{Arc, LazyLock};

use bytes::Bytes;
use serde_json::Value;
use wshla_api::catalogue::FieldEncoding;
use wshla_api::{CallbackKind, Edition};

use super::operation::Part;
use super::{ENVELOPE, HEADERS, NAMESPACE};
use crate::binding::named::{Datum, Payload, Shape, View, arguments_of_callback, callback_shapes, put_base64};
use wshla_engine::{NamedCallback, Rendering};

/// The elements of each callback that the 2010 API has.
pub static CALLBACKS: LazyLock<Vec<Option<Vec<Part>>>> = LazyLock::new(|| {
    let parts = |kind: &CallbackKind| Some(Part::all_of(kind.signature().soap.first()?, &callback_shapes(*kind)));
    CallbackKind::ALL.iter().map(parts).collect()
});

fn put(out: &mut Vec<u8>, parts: &[&str]) {
    parts.iter().for_each(|part| out.extend_from_slice(part.as_bytes()));
}

fn within(out: &mut Vec<u8>, name: &str, content: impl FnOnce(&mut Vec<u8>)) {
    put(out, &["<", name, ">"]);
    content(out);
    put(out, &["</", name, ">"]);
}

/// XML cannot carry most control characters at all, so they become U+FFFD.
pub fn escaped(text: &str) -> std::borrow::Cow<'_, str> {
    let is_illegal = |c: char| c < ' ' && !matches!(c, '\t' | '\n' | '\r') || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    match quick_xml::escape::escape(text) {
        text if text.contains(|c| c == '\r' || is_illegal(c)) => {
            text.replace(is_illegal, "\u{FFFD}").replace('\r', "&#13;").into()
        }
        text => text,
    }
}

fn envelope(headers: &[(&str, String)], body: impl FnOnce(&mut Vec<u8>)) -> Bytes {
    let mut out = Vec::with_capacity(1024);
    put(&mut out, &[r#"<?xml version="1.0" encoding="UTF-8"?><s:Envelope xmlns:s=""#, ENVELOPE, r#"">"#]);
    if !headers.is_empty() {
        within(&mut out, "s:Header", |out| {
            headers.iter().for_each(|(name, text)| {
                put(out, &["<", name, r#" xmlns=""#, HEADERS, r#"">"#, text, "</", name, ">"])
            });
        });
    }
    within(&mut out, "s:Body", body);
    put(&mut out, &["</s:Envelope>"]);
    out.into()
}

pub fn response(operation: &str, headers: &[(&str, String)], content: &[u8]) -> Bytes {
    envelope(headers, |out| {
        let instance = r#"" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">"#;
        put(out, &["<", operation, r#"Response xmlns=""#, NAMESPACE, instance]);
        out.extend_from_slice(content);
        put(out, &["</", operation, "Response>"]);
    })
}

/// `detail` is the name of an exception and its message.
pub fn fault(code: &str, text: &str, detail: Option<(&str, &str)>) -> Bytes {
    envelope(&[], |out| {
        put(out, &["<s:Fault><faultcode>s:", code, "</faultcode><faultstring>", &escaped(text), "</faultstring>"]);
        if let Some((name, message)) = detail {
            put(out, &["<detail><", name, r#"Exception xmlns=""#, NAMESPACE, r#"">"#, &escaped(message)]);
            put(out, &["</", name, "Exception></detail>"]);
        }
        put(out, &["</s:Fault>"]);
    })
}

pub fn part(out: &mut Vec<u8>, part: &Part, value: &Datum<'_>) {
    element(out, &part.name, part.shape, value);
}

fn element(out: &mut Vec<u8>, name: &str, shape: &Shape, value: &Datum<'_>) {
    match value {
        Datum::Nil => put(out, &["<", name, r#" xsi:nil="true"/>"#]),
        _ => within(out, name, |out| content(out, shape, value)),
    }
}

fn content(out: &mut Vec<u8>, shape: &Shape, value: &Datum<'_>) {
    match (shape, value) {
        (Shape::Optional(shape), _) => content(out, shape, value),
        (_, Datum::Flag(flag)) => _ = write!(out, "{flag}"),
        (_, Datum::Number(number)) => _ = write!(out, "{number}"),
        (_, Datum::Real(real)) => put(out, &[&format!("{real:?}").replace("inf", "INF")]),
        (_, Datum::Text(text)) => put(out, &[&escaped(text)]),
        (_, Datum::Bytes(bytes)) => put_base64(out, bytes),
        (_, Datum::Time(time)) => put_base64(out, &time.encode()),
        (Shape::List(list), Datum::List(items)) => {
            items.iter().for_each(|item| element(out, list.soap.1, list.item, item))
        }
        (Shape::Record(record), Datum::List(fields)) => {
            record.fields.iter().zip(fields).for_each(|(field, value)| element(out, field.soap, field.shape, value));
        }
        // The designator of a conveyed region holds its bounds, so that it stays valid with nothing kept for it.
        (Shape::Region, _) => put_base64(out, bounds(value).to_string().as_bytes()),
        (Shape::Values(names), Datum::Values(pairs)) => {
            for (name, payload) in pairs {
                let Payload::Bytes(bytes, _) = payload else { continue };
                within(out, names.pair, |out| {
                    within(out, names.name, |out| put(out, &[&escaped(name)]));
                    within(out, names.value, |out| put_base64(out, bytes));
                });
            }
        }
        _ => {}
    }
}

fn bounds(region: &Datum<'_>) -> Value {
    match region {
        Datum::List(items) => items.iter().map(bounds).collect(),
        Datum::Text(dimension) => dimension.as_ref().into(),
        Datum::Number(bound) => (*bound).into(),
        _ => Value::Null,
    }
}

pub fn evoked(out: &mut Vec<u8>, callbacks: &[Arc<NamedCallback>], pending: u64) {
    within(out, "evokeMultipleCallbacksReturn", |out| {
        within(out, "callbackArray", |out| {
            callbacks.iter().for_each(|named| named.render(Rendering::Soap, out, |out| callback(out, named)));
        });
        within(out, "pendingIndicator", |out| _ = write!(out, "{pending}"));
    });
}

/// Where the WSDL has room for one attribute and the callback has several, there is a callback for each.
fn callback(out: &mut Vec<u8>, named: &NamedCallback) {
    let kind = named.callback.kind();
    let (Some(form), Some(parts)) = (kind.signature().soap.first(), &CALLBACKS[kind as usize]) else { return };
    let arguments = arguments_of_callback(&named.callback, View { names: &named.names, edition: Edition::Evolved });
    let singles = form.elements.iter().find_map(|(_, field)| match (&arguments[field.position], field.encoding) {
        (Datum::List(items), FieldEncoding::Single) => Some(&items[..]),
        _ => None,
    });
    for single in singles.unwrap_or(&[Datum::Nil]) {
        within(out, "callback", |out| {
            within(out, form.name, |out| {
                for ((_, field), element) in form.elements.iter().zip(parts) {
                    part(
                        out,
                        element,
                        if field.encoding == FieldEncoding::Single { single } else { &arguments[field.position] },
                    );
                }
            });
        });
    }
}
