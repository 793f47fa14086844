//! An event as JSON, with its values decoded by the FOM.

use std::io::Write;

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::Serialize;
use wshla_api::Edition;
use wshla_fom::{Codec, Fom, InteractionClass, ObjectClass};

use crate::{Event, Kind};

/// The class whose data types decode an event's values. With `Raw`, they stay bytes.
#[derive(Clone, Copy)]
pub enum ValueTypes<'a> {
    Object(&'a Fom, &'a ObjectClass),
    Interaction(&'a Fom, &'a InteractionClass),
    Raw,
}

impl<'a> ValueTypes<'a> {
    pub fn of(event: &Event<'_>, fom: Option<&'a Fom>) -> Self {
        let types = fom.filter(|_| !event.values.is_empty()).and_then(|fom| match event.kind {
            Kind::Interaction => {
                fom.interaction_class_named(event.class).map(|class| Self::Interaction(fom, class)).ok()
            }
            _ => fom.object_class_named(event.class).map(|class| Self::Object(fom, class)).ok(),
        });
        types.unwrap_or(Self::Raw)
    }

    fn codec(self, name: &str) -> Option<Codec<'a>> {
        match self {
            Self::Object(fom, class) => fom.attribute_codec(class.attribute_named(name).ok()?, Edition::Hla4),
            Self::Interaction(fom, class) => fom.parameter_codec(class.parameter_named(name).ok()?, Edition::Hla4),
            Self::Raw => None,
        }
    }

    /// Appends a value as JSON text.
    pub fn write(self, name: &str, value: &[u8], out: &mut Vec<u8>) {
        match self.codec(name) {
            Some(codec) => codec.decode_or_raw(value, out),
            None => append_raw(out, value),
        }
    }
}

pub(crate) fn append_json(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    serde_json::to_writer(out, value).expect("a vector takes any write");
}

fn append_raw(out: &mut Vec<u8>, bytes: &[u8]) {
    _ = write!(out, r#"{{"$base64":"{}"}}"#, Base64Display::new(bytes, &BASE64));
}

fn append_key<'a>(out: &'a mut Vec<u8>, name: &str) -> &'a mut Vec<u8> {
    [",\"", name, "\":"].iter().for_each(|part| out.extend_from_slice(part.as_bytes()));
    out
}

/// Appends one object on one line. Without a FOM, values stay bytes.
pub fn write_json(event: &Event<'_>, fom: Option<&Fom>, out: &mut Vec<u8>) {
    out.extend_from_slice(br#"{"event":"#);
    append_json(out, event.kind.name());
    append_json(append_key(out, "at"), &((event.at / 1000) as f64 / 1e6));
    let Event { class, object, federate, transportation, .. } = event;
    for (name, text) in
        [("class", class), ("object", object), ("federate", federate), ("transportation", transportation)]
    {
        if !text.is_empty() {
            append_json(append_key(out, name), text);
        }
    }
    if let Some(time) = &event.time {
        append_json(append_key(out, "time"), time);
        append_json(append_key(out, "order"), if event.is_timestamp_ordered { "TimeStamp" } else { "Receive" });
    }
    if event.retraction != 0 {
        append_json(append_key(out, "retraction"), &event.retraction.to_string());
    }
    if !event.regions.is_empty() {
        append_json(append_key(out, "regions"), &event.regions);
    }
    match str::from_utf8(event.tag) {
        Ok("") => {}
        Ok(text) => append_json(append_key(out, "tag"), text),
        Err(_) => append_raw(append_key(out, "tag"), event.tag),
    }
    if matches!(event.kind, Kind::Update | Kind::State | Kind::Interaction) {
        let types = ValueTypes::of(event, fom);
        append_key(out, "values").push(b'{');
        for (index, (name, value)) in event.values.iter().enumerate() {
            out.extend((index > 0).then_some(b','));
            append_json(out, name);
            out.push(b':');
            types.write(name, value, out);
        }
        out.push(b'}');
    }
    out.push(b'}');
}
