//! Completes the OpenAPI document with the services and callbacks of the catalogue, and serves it.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::routing::get;
use serde_json::{Map, Value, json};
use wshla_api::{CallbackKind, Edition, Enumeration, Service};
use wshla_rti::TimeSchema;

use super::Options;
use super::schemas::{Class, Handle, Module};
use crate::binding::named::{Shape, call_shapes, callback_shapes, result_shape};
use crate::http::api::{Api, JSON, failure, parameter, query_parameters};
use crate::http::json_response;
use crate::http::schemas::{Bytes, Values};

/// Gives the API's routes, and `/openapi.json`.
pub fn serve(mut api: Api) -> Router {
    // `schema` refers to these by name.
    api.schema::<(Class, Handle, Bytes, TimeSchema, Module, Values)>();
    let (router, document) = api.finish();
    let document = Arc::new(LazyLock::new(|| bytes::Bytes::from(complete(document).to_string())));
    router.route("/openapi.json", get(move || async move { json_response(bytes::Bytes::clone(&document)) }))
}

fn complete(mut document: Value) -> Value {
    document["openapi"] = "3.1.0".into();
    document["info"] = json!({
        "title": "wshla",
        "version": env!("CARGO_PKG_VERSION"),
        "license": { "name": "Apache-2.0", "identifier": "Apache-2.0" },
        "description": "Every HLA service is a resource under /v1/rti. Call connect, and send the session that it \
            gives in the header Wshla-Session. Names stand in place of handles, and values have the types that the FOM \
            gives them.",
    });
    document["servers"] = json!([{ "url": "." }]);
    document["security"] = json!([{}, { "token": [] }]);
    document["components"]["securitySchemes"] = json!({ "token": { "type": "http", "scheme": "bearer" } });
    let sequence = json!({
        "type": "integer",
        "minimum": 0,
        "description": "A number that rises with each call. A call that is sent again with its number gets the same \
            answer, and is not run again.",
    });
    document["components"]["parameters"] = json!({
        "Session": parameter("header", "Wshla-Session", false, session_header()),
        "Sequence": parameter("header", "Wshla-Sequence", false, sequence),
    });
    for &service in Service::ALL {
        document["paths"][format!("/v1/rti/{}", service.name())]["post"] = operation(service);
    }
    let schemas = &mut document["components"]["schemas"];
    for &kind in CallbackKind::ALL {
        schemas[kind.name()] = callback(kind);
    }
    schemas["Callback"] = json!({
        "oneOf": Value::from_iter(CallbackKind::ALL.iter().map(|kind| schema_named(kind.name()))),
        "discriminator": { "propertyName": "callback" },
    });
    document
}

pub fn session_header() -> Value {
    json!({ "type": "string", "description": "The session that connect gave." })
}

fn reference(kind: &str, name: &str) -> Value {
    json!({ "$ref": format!("#/components/{kind}/{name}") })
}

fn schema_named(name: &str) -> Value {
    reference("schemas", name)
}

fn schema(shape: &Shape) -> Value {
    match shape {
        Shape::Nothing => json!({ "type": "null" }),
        Shape::Flag => json!({ "type": "boolean" }),
        Shape::Number => json!({ "type": "integer", "minimum": 0, "maximum": u32::MAX }),
        Shape::Real => json!({ "type": "number" }),
        Shape::Text => json!({ "type": "string" }),
        Shape::Class => schema_named("Class"),
        Shape::Choice(name, values) => json!({ "title": name, "type": "string", "enum": values() }),
        Shape::Handle => schema_named("Handle"),
        Shape::Tag => schema_named("Bytes"),
        Shape::Time => schema_named("Time"),
        Shape::Module => schema_named("Module"),
        Shape::Values(_) => schema_named("Values"),
        Shape::Region => json!({ "type": "array", "items": schema(Shape::RANGE) }),
        Shape::Optional(shape) => json!({ "anyOf": [schema(shape), { "type": "null" }] }),
        Shape::List(list) => json!({ "type": "array", "items": schema(list.item) }),
        Shape::Record(record) => {
            let fields = record.fields.iter().map(|field| (field.json, field.shape));
            object(fields, |name, shape| !record.is_partial && shape.default(name).is_none())
        }
    }
}

fn object<'a>(
    members: impl Iterator<Item = (&'a str, &'a Shape)>,
    is_required: impl Fn(&str, &Shape) -> bool,
) -> Value {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for (name, shape) in members {
        properties.insert(name.into(), schema(shape));
        required.extend(is_required(name, shape).then_some(name));
    }
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

/// Adds a member that is always there.
fn require(object: &mut Value, name: &str, schema: Value) {
    object["properties"][name] = schema;
    object["required"].as_array_mut().expect("an object's schema").push(name.into());
}

fn operation(service: Service) -> Value {
    let signature = service.signature();
    let arguments = signature.arguments.iter().copied().zip(call_shapes(service));
    let arguments = object(arguments, |name, shape| shape.default(name).is_none());
    let mut result = schema(result_shape(service));
    let mut parameters = vec![reference("parameters", "Session"), reference("parameters", "Sequence")];
    if service == Service::Connect {
        require(
            &mut result,
            "session",
            json!({ "type": "string", "description": "The secret that names the session." }),
        );
        parameters = query_parameters::<Options>();
    }
    let exceptions: Vec<_> = service.declared_exceptions(Edition::Hla4).collect();
    json!({
        "operationId": signature.name,
        "tags": [signature.group.name()],
        "summary": signature.description,
        "description": format!("Throws {}.", exceptions.join(", ")),
        "parameters": parameters,
        "requestBody": {
            "required": arguments["required"] != json!([]),
            "content": { JSON: { "schema": arguments } },
        },
        "responses": {
            "200": { "description": "The result.", "content": { JSON: { "schema": result } } },
            "4XX": failure(),
        },
    })
}

fn callback(kind: CallbackKind) -> Value {
    let arguments = kind.signature().arguments.iter().copied().zip(callback_shapes(kind));
    let mut callback = object(arguments, |_, shape| !matches!(shape, Shape::Optional(_)));
    require(&mut callback, "number", json!({ "type": "integer", "minimum": 1 }));
    require(&mut callback, "callback", json!({ "type": "string", "const": kind.name() }));
    callback["description"] = kind.signature().description.into();
    callback
}
