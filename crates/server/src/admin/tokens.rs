//! Issuing, listing and revoking tokens.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use wshla_api::exception;

use crate::auth::{Permissions, Role, Tokens};
use crate::http::api::{Api, Empty, Json, JsonBody};
use crate::http::{Context, Failure, Fault, InPath};
use crate::runtime::run_blocking;

/// A token, without its secret.
#[derive(Serialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Token {
    id: String,
    #[serde(flatten)]
    permissions: Permissions,
}

#[derive(Serialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct IssuedToken {
    /// The secret. The server cannot give it again.
    token: String,
    #[serde(flatten)]
    description: Token,
}

pub fn routes(api: &mut Api) {
    api.tag = "Tokens";
    api.route("GET /v1/me", "getOwnGrant", own_permissions).summary("Tells what the request's token allows.");
    api.route("GET /v1/tokens", "listTokens", list).summary("Lists the tokens, without their secrets.");
    api.route("POST /v1/tokens", "issueToken", issue)
        .summary("Issues a token. Its secret is in this response and nowhere else.");
    api.route("DELETE /v1/tokens/{id}", "revokeToken", revoke).summary("Revokes a token, and ends its sessions.");
}

async fn tokens(context: &Context) -> Result<Arc<Tokens>, Failure> {
    context.check(Role::Admin, None, "manage tokens")?;
    context.server.backend.refresh_tokens().await;
    Ok(Arc::clone(&context.server.tokens))
}

fn unstored(cause: std::io::Error) -> wshla_api::Exception {
    exception!(RtiInternalError, "the change may not have been stored, so list the tokens: {cause}")
}

async fn own_permissions(context: Context) -> Result<Json<Permissions>, Failure> {
    Ok(Json::new(context.principal()?.permissions.clone()))
}

async fn list(context: Context) -> Result<Json<Vec<Token>>, Failure> {
    let all = tokens(&context).await?.all().into_iter();
    Ok(Json::new(all.map(|one| Token { id: one.id.clone(), permissions: one.permissions.clone() }).collect()))
}

async fn issue(context: Context, body: JsonBody<Permissions>) -> Result<Json<IssuedToken>, Failure> {
    let (tokens, permissions) = (tokens(&context).await?, context.read_json(body).await?);
    let stored = permissions.clone();
    let (token, id) = run_blocking(move || tokens.issue(stored).map_err(unstored)).await?;
    tracing::info!(id, name = ?permissions.name, "a token was issued");
    Ok(Json::new(IssuedToken { token, description: Token { id, permissions } }))
}

async fn revoke(context: Context, id: InPath<String>) -> Result<Empty<204>, Failure> {
    let (tokens, id) = (tokens(&context).await?, id?.0);
    // What was given is not repeated, since it may be a token itself.
    let missing = Fault::Unknown("no token has that id; list the tokens to see their ids".into());
    let revoke = move || {
        let was_known = tokens.revoke(&id).map_err(unstored)?;
        Ok(was_known.then(|| tracing::info!(id, "a token was revoked")))
    };
    Ok(run_blocking(revoke).await?.map(|()| Empty).ok_or(missing)?)
}
