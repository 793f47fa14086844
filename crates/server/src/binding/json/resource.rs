//! What the handlers of the API's resources share.

use std::sync::Arc;

use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wshla_api::{Edition, Exception, ExceptionKind};

use super::Failure;
use super::read::excerpt_of;
use crate::access::Role;
use crate::binding::http::api::JsonBody;
use crate::binding::http::{self, Context};
use crate::binding::named::Fault;
use crate::host::Execution;

/// The longest body that describes a resource.
const BODY_BYTES: usize = 512 << 10;

pub type Named<T> = Result<Path<T>, PathRejection>;
pub type Asked<T> = Result<Query<T>, QueryRejection>;

/// The edition of IEEE 1516.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Edition")]
pub enum Year {
    #[serde(rename = "2010")]
    Evolved,
    #[serde(rename = "2025")]
    Hla4,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EditionQuery {
    #[serde(default, with = "Year")]
    pub edition: Edition,
}

/// Makes a name that stands for nothing a missing resource.
pub fn not_found(refusal: Exception) -> Fault {
    use ExceptionKind::*;
    match refusal.kind() {
        NameNotFound | ObjectInstanceNotKnown | FederationExecutionDoesNotExist => {
            Fault::Unknown(refusal.message().into())
        }
        _ => refusal.into(),
    }
}

impl Context {
    /// A federation, for a token that has a role there. `action` completes "may not".
    pub fn federation(&self, name: &str, role: Role, action: &str) -> Result<Arc<Execution>, Failure> {
        self.check(role, Some(name), action)?;
        Ok(self.bindings.host.find(name).map_err(not_found)?)
    }

    /// An empty body stands for an empty object.
    pub async fn read_json<T: DeserializeOwned>(&self, body: JsonBody<T>) -> Result<T, Failure> {
        let body = self.read_within(body.0, BODY_BYTES, |_| false).await?;
        let text = http::text(&body).map_err(Fault::Malformed)?;
        let parsed = serde_json::from_str(Some(text.trim()).filter(|text| !text.is_empty()).unwrap_or("{}"));
        Ok(parsed.map_err(|cause| Fault::Malformed(excerpt_of(&cause)))?)
    }
}
