//! The JSON types that several parts of the API share.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

/// Why a request failed.
#[derive(Serialize, JsonSchema)]
pub struct ErrorBody<'a> {
    /// The name of the HLA exception, if there was one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub exception: Option<&'a str>,
    pub message: &'a str,
}

/// Text, which stands for its UTF-8, or any bytes as base64.
#[derive(JsonSchema)]
#[schemars(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
pub enum Bytes {
    Text(String),
    Encoded {
        #[schemars(rename = "$base64", extend("contentEncoding" = "base64"))]
        base64: String,
    },
}

/// Values by attribute or parameter. The registry gives the schema of each class.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
pub struct Values(Map<String, Value>);

/// A body that is not text.
#[derive(JsonSchema)]
#[schemars(inline, extend("format" = "binary"))]
#[expect(dead_code, reason = "only its schema is used")]
pub struct Binary(String);
