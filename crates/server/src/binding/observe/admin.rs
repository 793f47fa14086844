//! What an admin does to a federation. Each is logged with the id of the token.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use wshla_rti::{TimeCommand, TimeControl};

use crate::access::Role;
use crate::binding::http::Context;
use crate::binding::http::api::{Empty, Json, JsonBody};
use crate::binding::json::{Failure, Named, not_found};
use crate::host::Execution;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Eviction {
    federate: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Save {
    label: String,
}

async fn accept<T: DeserializeOwned + std::fmt::Debug>(
    context: &Context,
    name: Named<String>,
    body: JsonBody<T>,
    action: &str,
) -> Result<(Arc<Execution>, T), Failure> {
    let execution = context.federation(&name?.0, Role::Admin, action)?;
    let request = context.read_json(body).await?;
    tracing::info!(federation = execution.name, token = context.pass()?.id, action, ?request, "asked by an admin");
    Ok((execution, request))
}

pub async fn destroy(context: Context, name: Named<String>) -> Result<Empty<204>, Failure> {
    let execution = context.federation(&name?.0, Role::Admin, "destroy a federation")?;
    execution.end("an admin has destroyed the federation");
    tracing::info!(federation = execution.name, token = context.pass()?.id, "destroyed by an admin");
    context.bindings.host.announce().await;
    Ok(Empty)
}

pub async fn evict(context: Context, name: Named<String>, body: JsonBody<Eviction>) -> Result<Empty<204>, Failure> {
    let (execution, Eviction { federate }) = accept(&context, name, body, "evict").await?;
    Ok(execution.evict(&federate).map(|()| Empty).map_err(not_found)?)
}

pub async fn save(context: Context, name: Named<String>, body: JsonBody<Save>) -> Result<Empty<202>, Failure> {
    let (execution, Save { label }) = accept(&context, name, body, "save").await?;
    Ok(execution.save(label).map(|()| Empty).map_err(not_found)?)
}

pub async fn restore(context: Context, name: Named<String>, body: JsonBody<Save>) -> Result<Empty<202>, Failure> {
    let (execution, Save { label }) = accept(&context, name, body, "restore").await?;
    Ok(execution.restore(label).await.map(|()| Empty).map_err(not_found)?)
}

pub async fn time(
    context: Context,
    name: Named<String>,
    body: JsonBody<TimeCommand>,
) -> Result<Json<TimeControl>, Failure> {
    let (execution, command) = accept(&context, name, body, "control time").await?;
    Ok(Json::new(execution.control_time(command).map_err(not_found)?))
}
