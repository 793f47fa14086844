//! Stopping the server so that the next one carries on.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use axum::http::StatusCode;
use schemars::JsonSchema;
use serde::Serialize;

use crate::auth::Role;
use crate::http::api::{Api, Json};
use crate::http::{Context, Failure, Refusal};
use crate::runtime::run_blocking;

#[derive(Serialize, JsonSchema)]
struct Suspended {
    /// How many federations the next server will recover.
    federations: usize,
}

pub fn routes(api: &mut Api) {
    api.route("POST /v1/suspend", "suspend", suspend)
        .summary("Writes a checkpoint of each federation, and stops the server. The next one on its data directory carries on.")
        .status(409, "The server keeps no journal, or a checkpoint cannot be written. It goes on running.");
}

async fn suspend(context: Context) -> Result<Json<Suspended>, Failure> {
    context.check(Role::Admin, None, "suspend the server")?;
    tracing::info!(token = context.principal()?.id, "asked by an admin to suspend");
    let (server, peer) = (Arc::clone(&context.server), Arc::clone(&context.info.peer));
    let suspend = move || Ok(server.suspend().inspect(|_| peer.is_suspending.store(true, Ordering::Relaxed)));
    let suspended = run_blocking(suspend).await?;
    let federations = suspended.map_err(|cause| Refusal(StatusCode::CONFLICT, cause.to_string()))?;
    Ok(Json::new(Suspended { federations }))
}
