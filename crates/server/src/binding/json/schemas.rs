//! Describes the JSON that `read`, `write` and `rpc` handle without serde's derives, for speed.

#![expect(dead_code, reason = "only the schemas of these types are used")]

use schemars::JsonSchema;
use serde_json::{Map, Value};

use crate::http::schemas::Bytes;

/// A dotted class name, or a last name that only one class has. The root may be left out, and is in callbacks.
#[derive(JsonSchema)]
pub struct Class(String);

/// Issued by the RTI, and sent back unchanged.
#[derive(JsonSchema)]
#[schemars(extend("contentEncoding" = "base64"))]
pub struct Handle(String);

/// The name of a module in the library or the FOM folder, a data: URL, or the module itself.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub enum Module {
    Designator(String),
    File { name: String, content: Bytes },
}

/// Its alternatives come from the service catalogue.
#[derive(JsonSchema)]
pub struct Callback;

#[derive(JsonSchema)]
pub struct Callbacks {
    callbacks: Vec<Callback>,
    /// The number to give as `after` next time.
    last: u64,
}

#[derive(JsonSchema)]
#[schemars(inline, untagged)]
pub enum OneOrBatch<T> {
    One(T),
    Batch(#[schemars(length(min = 1))] Vec<T>),
}

/// A JSON-RPC request. Without an id it is a notification, which is answered only if it fails.
#[derive(JsonSchema)]
pub struct Request {
    #[schemars(skip_serializing_if = "absent", extend("const" = "2.0"))]
    jsonrpc: String,
    #[schemars(skip_serializing_if = "absent", extend("type" = ["number", "string", "null"]))]
    id: Value,
    method: String,
    #[schemars(skip_serializing_if = "absent")]
    params: Map<String, Value>,
    /// As the header Wshla-Sequence.
    #[schemars(skip_serializing_if = "absent")]
    sequence: u64,
}

/// A JSON-RPC response. It has either a result or an error.
#[derive(JsonSchema)]
pub struct Response {
    #[schemars(extend("const" = "2.0"))]
    jsonrpc: String,
    id: Value,
    #[schemars(skip_serializing_if = "absent")]
    result: Value,
    #[schemars(skip_serializing_if = "absent")]
    error: RpcError,
}

#[derive(JsonSchema)]
struct RpcError {
    /// 1516 for an HLA exception, or else one of JSON-RPC's own.
    code: i32,
    message: String,
    #[schemars(skip_serializing_if = "absent")]
    data: RpcErrorData,
}

#[derive(JsonSchema)]
#[schemars(inline)]
struct RpcErrorData {
    method: String,
    exception: Option<String>,
}
