//! What an admin does to a federation. Each is logged with the id of the token.

use std::sync::Arc;

use axum::body::Body;
use axum::http::StatusCode;
use axum::response::Response;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::answer;
use crate::access::Role;
use crate::binding::http::Context;
use crate::binding::json::{Failure, Named, not_found};
use crate::host::Execution;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Eviction {
    federate: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Save {
    label: String,
}

async fn accept<T: DeserializeOwned + std::fmt::Debug>(
    context: &Context,
    name: Named<String>,
    body: Body,
    action: &str,
) -> Result<(Arc<Execution>, T), Failure> {
    let execution = context.federation(&name?.0, Role::Admin, action)?;
    let request = context.read_json(body).await?;
    tracing::info!(federation = execution.name, token = context.pass()?.id, action, ?request, "asked by an admin");
    Ok((execution, request))
}

pub async fn destroy(context: Context, name: Named<String>) -> Result<StatusCode, Failure> {
    let execution = context.federation(&name?.0, Role::Admin, "destroy a federation")?;
    execution.end("an admin has destroyed the federation");
    tracing::info!(federation = execution.name, token = context.pass()?.id, "destroyed by an admin");
    context.bindings.host.announce().await;
    Ok(StatusCode::NO_CONTENT)
}

pub async fn evict(context: Context, name: Named<String>, body: Body) -> Result<StatusCode, Failure> {
    let (execution, Eviction { federate }) = accept(&context, name, body, "evict").await?;
    Ok(execution.evict(&federate).map(|()| StatusCode::NO_CONTENT).map_err(not_found)?)
}

pub async fn save(context: Context, name: Named<String>, body: Body) -> Result<StatusCode, Failure> {
    let (execution, Save { label }) = accept(&context, name, body, "save").await?;
    Ok(execution.save(label).map(|()| StatusCode::ACCEPTED).map_err(not_found)?)
}

pub async fn restore(context: Context, name: Named<String>, body: Body) -> Result<StatusCode, Failure> {
    let (execution, Save { label }) = accept(&context, name, body, "restore").await?;
    Ok(execution.restore(label).await.map(|()| StatusCode::ACCEPTED).map_err(not_found)?)
}

pub async fn time(context: Context, name: Named<String>, body: Body) -> Result<Response, Failure> {
    let (execution, command) = accept(&context, name, body, "control time").await?;
    answer(&execution.control_time(command).map_err(not_found)?)
}
