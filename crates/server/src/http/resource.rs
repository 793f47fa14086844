//! What the handlers of the API's resources share.

use std::sync::Arc;

use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wshla_api::{Edition, Exception, ExceptionKind};

use super::api::JsonBody;
use super::{Context, Failure, Fault, excerpt_of, json_text, not_found};
use crate::auth::Role;
use crate::backend::{Execution, with_suggestion};
use crate::registry::Listing;

/// The longest body that describes a resource.
const BODY_BYTES: usize = 512 << 10;

pub type InPath<T> = Result<Path<T>, PathRejection>;
pub type InQuery<T> = Result<Query<T>, QueryRejection>;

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

impl Context {
    /// A federation, for a token that has a role there. `action` completes "may not".
    pub fn federation(&self, name: &str, role: Role, action: &str) -> Result<Arc<Execution>, Failure> {
        self.check(role, Some(name), action)?;
        self.server.backend.find(name).map_err(|refusal| self.not_found(refusal, name))
    }

    /// As [`Self::federation`], for a handler that goes on to read or change it.
    pub async fn enter_federation(&self, name: &str, role: Role, action: &str) -> Result<Arc<Execution>, Failure> {
        let execution = self.federation(name, role, action)?;
        execution.enter().await;
        Ok(execution)
    }

    /// What the registry says of a federation. The caller has checked the token.
    pub async fn listing(&self, name: &str) -> Result<Listing, Failure> {
        let (backend, viewer) = (&self.server.backend, &self.info.identity);
        let refusal = match backend.listing(name, viewer).await {
            Err(refusal) if refusal.kind() == ExceptionKind::FederationExecutionDoesNotExist => refusal,
            found => return Ok(found.map_err(not_found)?),
        };
        // A gateway knows of no federation until it has asked.
        let names: Vec<_> = backend.listings(viewer).await?.into_iter().map(|listing| listing.name).collect();
        Err(not_found(with_suggestion(refusal, name, self.principal()?, &names)).into())
    }

    /// Like [`not_found`], and suggests the nearest name if the federation does not exist.
    pub fn not_found(&self, refusal: Exception, federation: &str) -> Failure {
        match self.principal() {
            Ok(principal) => {
                not_found(with_suggestion(refusal, federation, principal, &self.server.backend.known_federations()))
                    .into()
            }
            Err(unauthorized) => unauthorized.into(),
        }
    }

    /// An empty body stands for an empty object.
    pub async fn read_json<T: DeserializeOwned>(&self, body: JsonBody<T>) -> Result<T, Failure> {
        let (head, body) = body.0.into_parts();
        let body = self.read_within(&head.headers, body, BODY_BYTES, |_| false).await?;
        let text = json_text(&body)?;
        let parsed = serde_json::from_str(Some(text.trim()).filter(|text| !text.is_empty()).unwrap_or("{}"));
        Ok(parsed.map_err(|cause| Fault::Malformed(excerpt_of(&cause)))?)
    }
}
