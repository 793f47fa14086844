//! The protobuf schema of an event, which a recording carries so that any MCAP tool can read it.

use prost::Message;
use prost_types::field_descriptor_proto::{Label, Type};
use prost_types::*;

use crate::Kind;

pub const MESSAGE_NAME: &str = "wshla.Event";

enum FieldType {
    Scalar(Type),
    /// A list of messages.
    List(&'static str),
    /// A field of the `oneof` named `time`.
    Time(Type),
    Kind,
}

/// The fields are numbered from 1.
fn message<const N: usize>(name: &str, fields: [(&str, FieldType); N]) -> DescriptorProto {
    let field = |(number, (name, field_type)): (i32, (&str, FieldType))| {
        let (label, kind, type_name) = match field_type {
            FieldType::Scalar(kind) | FieldType::Time(kind) => (Label::Optional, kind, None),
            FieldType::List(item) => (Label::Repeated, Type::Message, Some(item)),
            FieldType::Kind => (Label::Optional, Type::Enum, Some("Kind")),
        };
        FieldDescriptorProto {
            name: Some(name.into()),
            number: Some(number),
            label: Some(label.into()),
            r#type: Some(kind.into()),
            type_name: type_name.map(|name| format!(".wshla.{name}")),
            oneof_index: matches!(field_type, FieldType::Time(_)).then_some(0),
            ..Default::default()
        }
    };
    DescriptorProto { name: Some(name.into()), field: (1..).zip(fields).map(field).collect(), ..Default::default() }
}

/// An encoded `FileDescriptorSet` that holds [`MESSAGE_NAME`].
pub fn descriptor_set() -> Vec<u8> {
    use FieldType::{List, Scalar, Time};
    let mut event = message(
        "Event",
        [
            ("kind", FieldType::Kind),
            ("at", Scalar(Type::Fixed64)),
            ("class_name", Scalar(Type::String)),
            ("object", Scalar(Type::String)),
            ("federate", Scalar(Type::String)),
            ("values", List("Value")),
            ("tag", Scalar(Type::Bytes)),
            ("float_time", Time(Type::Double)),
            ("integer_time", Time(Type::Sfixed64)),
            ("timestamp_order", Scalar(Type::Bool)),
            ("transportation", Scalar(Type::String)),
            ("regions", List("Region")),
            ("retraction", Scalar(Type::Uint64)),
            ("depth", Scalar(Type::Uint32)),
        ],
    );
    event.oneof_decl.push(OneofDescriptorProto { name: Some("time".into()), options: None });
    let kinds = Kind::ALL.map(|kind| EnumValueDescriptorProto {
        name: Some(kind.name().to_uppercase()),
        number: Some(kind as i32),
        options: None,
    });
    let range = [("dimension", Scalar(Type::String)), ("lower", Scalar(Type::Uint32)), ("upper", Scalar(Type::Uint32))];
    let file = FileDescriptorProto {
        name: Some("wshla/event.proto".into()),
        package: Some("wshla".into()),
        syntax: Some("proto3".into()),
        message_type: vec![
            event,
            message("Value", [("name", Scalar(Type::String)), ("value", Scalar(Type::Bytes))]),
            message("Region", [("ranges", List("Range"))]),
            message("Range", range),
        ],
        enum_type: vec![EnumDescriptorProto { name: Some("Kind".into()), value: kinds.into(), ..Default::default() }],
        ..Default::default()
    };
    FileDescriptorSet { file: vec![file] }.encode_to_vec()
}
