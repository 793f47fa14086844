//! Objects, events and steps as JSON.

use std::any::Any;
use std::convert::Infallible;

use base64::prelude::*;
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};
use wshla_api::catalogue::{Fallible, Writer};
use wshla_api::*;
use wshla_federate::{Change, Envelope, Event, FieldHandle, Named, Object, Step};

fn values(named: &Named<impl FieldHandle>) -> Box<RawValue> {
    RawValue::from_string(named.json()).expect("the codec writes JSON")
}

fn tag(tag: &Tag) -> Value {
    str::from_utf8(tag).map_or_else(|_| json!({ "$base64": BASE64_STANDARD.encode(&**tag) }), Value::from)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct JsonObject {
    name: String,
    class: String,
    is_local: bool,
    in_scope: bool,
    time: Option<LogicalTime>,
    values: Box<RawValue>,
}

impl JsonObject {
    pub fn new(object: &Object) -> Self {
        Self {
            name: object.name().into(),
            class: object.class().name().into(),
            is_local: object.is_local(),
            in_scope: object.is_in_scope(),
            time: object.time(),
            values: values(&object.values()),
        }
    }
}

#[derive(Serialize)]
pub struct JsonEnvelope {
    time: Option<LogicalTime>,
    tag: Value,
}

impl From<&Envelope> for JsonEnvelope {
    fn from(envelope: &Envelope) -> Self {
        Self { time: envelope.time, tag: tag(&envelope.tag) }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum JsonEvent<'a> {
    Discovered {
        object: &'a str,
        class: String,
    },
    Updated {
        object: &'a str,
        class: &'a str,
        values: Box<RawValue>,
        #[serde(flatten)]
        envelope: JsonEnvelope,
    },
    Removed {
        object: &'a str,
        #[serde(flatten)]
        envelope: JsonEnvelope,
    },
    Interaction {
        class: &'a str,
        target: Option<&'a str>,
        values: Box<RawValue>,
        #[serde(flatten)]
        envelope: JsonEnvelope,
    },
    Ownership {
        change: Change,
        object: &'a str,
        attributes: &'a [String],
        tag: Value,
    },
    Scope {
        object: &'a str,
        in_scope: bool,
    },
    Other {
        callback: &'static str,
        arguments: Map<String, Value>,
    },
}

impl<'a> JsonEvent<'a> {
    pub fn new(event: &'a Event) -> Self {
        match event {
            Event::Discovered(object) => {
                Self::Discovered { object: object.name(), class: object.class().name().into() }
            }
            Event::Updated { object, values: named, envelope } => Self::Updated {
                object: object.name(),
                class: named.class.name(),
                values: values(named),
                envelope: envelope.into(),
            },
            Event::Removed { object, envelope } => Self::Removed { object: object.name(), envelope: envelope.into() },
            Event::Interaction { values: named, target, envelope } => Self::Interaction {
                class: named.class.name(),
                target: target.as_ref().map(Object::name),
                values: values(named),
                envelope: envelope.into(),
            },
            Event::Ownership { change, object, attributes, tag: given } => {
                Self::Ownership { change: *change, object: object.name(), attributes, tag: tag(given) }
            }
            Event::Scope { object, is_in_scope } => Self::Scope { object: object.name(), in_scope: *is_in_scope },
            Event::Other(callback) => {
                let mut plain = PlainArguments(callback.kind(), Map::new());
                let Ok(()) = callback.write(&mut plain);
                Self::Other { callback: callback.kind().name(), arguments: plain.1 }
            }
        }
    }
}

/// Collects a callback's texts, tags, times and reasons. Handles mean nothing to a federate that works by names.
struct PlainArguments(CallbackKind, Map<String, Value>);

impl Fallible for PlainArguments {
    type Error = Infallible;
}

impl<T: Any> Writer<'_, T> for PlainArguments {
    fn write(&mut self, position: usize, value: &T) -> Result<(), Infallible> {
        let value: &dyn Any = value;
        let forms = [
            value.downcast_ref::<String>().map(|text| json!(text)),
            value.downcast_ref::<Tag>().map(tag),
            value.downcast_ref::<LogicalTime>().map(|time| json!(time)),
            value.downcast_ref::<Option<LogicalTime>>().map(|time| json!(time)),
            value.downcast_ref::<SaveFailureReason>().map(|reason| json!(reason.name())),
            value.downcast_ref::<RestoreFailureReason>().map(|reason| json!(reason.name())),
        ];
        let name = self.0.signature().arguments[position];
        self.1.extend(forms.into_iter().flatten().map(|json| (name.into(), json)));
        Ok(())
    }
}

#[derive(Serialize)]
pub struct JsonStep<'a> {
    time: LogicalTime,
    events: Vec<JsonEvent<'a>>,
}

impl<'a> JsonStep<'a> {
    pub fn new(step: &'a Step) -> Self {
        Self { time: step.time, events: step.events.iter().map(JsonEvent::new).collect() }
    }
}
