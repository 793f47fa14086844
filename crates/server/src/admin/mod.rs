//! The HTTP API for those who are no federates: operators, watchers, the registry and the console.

pub mod console;
mod library;
pub mod metrics;
mod observe;
mod registry;
mod steering;
mod suspend;
mod tokens;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::http::api::Api;
use crate::http::{Context, Refusal};

pub fn routes(api: &mut Api) {
    api.tag = "Server";
    api.route("GET /healthz", "health", health)
        .summary("Tells that the server is up.")
        .returns::<String>("text/plain")
        .status(503, "This node has lost its lease in the cluster.");
    suspend::routes(api);
    observe::routes(api);
    steering::routes(api);
    registry::routes(api);
    library::routes(api);
    tokens::routes(api);
}

async fn health(context: Context) -> Result<Response, Refusal> {
    context.server.backend.check_health().map_err(|cause| Refusal(StatusCode::SERVICE_UNAVAILABLE, cause.into()))?;
    Ok("ok\n".into_response())
}
