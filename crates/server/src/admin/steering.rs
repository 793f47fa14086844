//! What an admin does to a federation. Each is logged with the id of the token.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use wshla_engine::Input;
use wshla_rti::{TimeCommand, TimeControl};

use crate::auth::Role;
use crate::backend::Execution;
use crate::http::api::{Api, Empty, Json, JsonBody};
use crate::http::{Context, Failure, InPath, not_found};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Eviction {
    federate: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Save {
    label: String,
}

pub fn routes(api: &mut Api) {
    api.tag = "Steering";
    api.route("DELETE /v1/federations/{federation}", "destroyFederation", destroy)
        .summary("Ends a federation, and disconnects its federates.");
    api.route("POST /v1/federations/{federation}/evict", "evictFederate", evict)
        .summary("Resigns a federate by its automatic resign directive.");
    api.route("POST /v1/federations/{federation}/save", "saveFederation", save)
        .summary("Starts a save. The status tells how it goes.");
    api.route("POST /v1/federations/{federation}/restore", "restoreFederation", restore)
        .summary("Starts a restore. The status tells how it goes.");
    api.route("POST /v1/federations/{federation}/time", "controlTime", time)
        .summary("Pauses, steps or paces logical time, or lets it run.");
}

async fn accept<T: DeserializeOwned + std::fmt::Debug>(
    context: &Context,
    name: InPath<String>,
    body: JsonBody<T>,
    action: &str,
) -> Result<(Arc<Execution>, T), Failure> {
    let execution = context.enter_federation(&name?.0, Role::Admin, action).await?;
    let request = context.read_json(body).await?;
    tracing::info!(federation = execution.name, token = context.principal()?.id, action, ?request, "asked by an admin");
    Ok((execution, request))
}

async fn destroy(context: Context, name: InPath<String>) -> Result<Empty<204>, Failure> {
    let execution = context.enter_federation(&name?.0, Role::Admin, "destroy a federation").await?;
    execution.handle(Input::ForceDestroy)?;
    tracing::info!(federation = execution.name, token = context.principal()?.id, "destroyed by an admin");
    context.server.backend.announce().await;
    Ok(Empty)
}

async fn evict(context: Context, name: InPath<String>, body: JsonBody<Eviction>) -> Result<Empty<204>, Failure> {
    let (execution, Eviction { federate }) = accept(&context, name, body, "evict").await?;
    Ok(execution.handle(Input::Evict { federate: &federate }).map(|_| Empty).map_err(not_found)?)
}

async fn save(context: Context, name: InPath<String>, body: JsonBody<Save>) -> Result<Empty<202>, Failure> {
    let (execution, Save { label }) = accept(&context, name, body, "save").await?;
    Ok(execution.handle(Input::Save { label }).map(|_| Empty).map_err(not_found)?)
}

async fn restore(context: Context, name: InPath<String>, body: JsonBody<Save>) -> Result<Empty<202>, Failure> {
    let (execution, Save { label }) = accept(&context, name, body, "restore").await?;
    Ok(execution.restore(label).await.map(|()| Empty).map_err(not_found)?)
}

async fn time(
    context: Context,
    name: InPath<String>,
    body: JsonBody<TimeCommand>,
) -> Result<Json<TimeControl>, Failure> {
    let (execution, command) = accept(&context, name, body, "control time").await?;
    execution.handle(Input::ControlTime(command)).map_err(not_found)?;
    Ok(Json::new(execution.read_federation(|federation| Ok(federation.time_control())).map_err(not_found)?))
}
