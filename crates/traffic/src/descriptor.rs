//! The protobuf schema of an event, which a recording carries so that any MCAP tool can read it.

use prost::Message;
use prost_types::field_descriptor_proto::{Label, Type};
use prost_types::*;

use crate::Kind;

pub const MESSAGE_NAME: &str = "wshla.Event";

fn field(name: &str, of: Type) -> FieldDescriptorProto {
    let label = Some(Label::Optional.into());
    FieldDescriptorProto { name: Some(name.into()), label, r#type: Some(of.into()), ..Default::default() }
}

/// A field that is a list of the messages named `item`.
fn list(name: &str, item: &str) -> FieldDescriptorProto {
    let (label, type_name) = (Some(Label::Repeated.into()), Some(format!(".wshla.{item}")));
    FieldDescriptorProto { label, type_name, ..field(name, Type::Message) }
}

/// The fields are numbered from 1.
fn message(name: &str, fields: impl IntoIterator<Item = FieldDescriptorProto>) -> DescriptorProto {
    let numbered = (1..).zip(fields).map(|(number, field)| FieldDescriptorProto { number: Some(number), ..field });
    DescriptorProto { name: Some(name.into()), field: numbered.collect(), ..Default::default() }
}

/// An encoded `FileDescriptorSet` that holds [`MESSAGE_NAME`].
pub fn descriptor_set() -> Vec<u8> {
    let fields = [
        FieldDescriptorProto { type_name: Some(".wshla.Kind".into()), ..field("kind", Type::Enum) },
        field("at", Type::Fixed64),
        field("class_name", Type::String),
        field("object", Type::String),
        field("federate", Type::String),
        list("values", "Value"),
        field("tag", Type::Bytes),
        FieldDescriptorProto { oneof_index: Some(0), ..field("float_time", Type::Double) },
        FieldDescriptorProto { oneof_index: Some(0), ..field("integer_time", Type::Sfixed64) },
        field("timestamp_order", Type::Bool),
        field("transportation", Type::String),
        list("regions", "Region"),
        field("retraction", Type::Uint64),
        field("depth", Type::Uint32),
    ];
    let mut event = message("Event", fields);
    event.oneof_decl.push(OneofDescriptorProto { name: Some("time".into()), options: None });
    let kinds = Kind::ALL.map(|kind| EnumValueDescriptorProto {
        name: Some(kind.name().to_uppercase()),
        number: Some(kind as i32),
        options: None,
    });
    let range = [field("dimension", Type::String), field("lower", Type::Uint32), field("upper", Type::Uint32)];
    let file = FileDescriptorProto {
        name: Some("wshla/event.proto".into()),
        package: Some("wshla".into()),
        syntax: Some("proto3".into()),
        message_type: vec![
            event,
            message("Value", [field("name", Type::String), field("value", Type::Bytes)]),
            message("Region", [list("ranges", "Range")]),
            message("Range", range),
        ],
        enum_type: vec![EnumDescriptorProto { name: Some("Kind".into()), value: kinds.into(), ..Default::default() }],
        ..Default::default()
    };
    FileDescriptorSet { file: vec![file] }.encode_to_vec()
}
