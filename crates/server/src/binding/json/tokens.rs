//! Issuing, listing and revoking tokens.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use wshla_api::exception;

use super::{Failure, Named};
use crate::access::{Grant, Pass, Role};
use crate::binding::http::Context;
use crate::binding::http::api::{Api, Empty, Json, JsonBody};
use crate::binding::named::Fault;
use crate::host::{Host, aside};

/// A token, without its secret.
#[derive(Serialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Token {
    id: String,
    #[serde(flatten)]
    grant: Grant,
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
    api.route("GET /v1/me", "getOwnGrant", own_grant).summary("Tells what the request's token allows.");
    api.route("GET /v1/tokens", "listTokens", list).summary("Lists the tokens, without their secrets.");
    api.route("POST /v1/tokens", "issueToken", issue)
        .summary("Issues a token. Its secret is in this response and nowhere else.");
    api.route("DELETE /v1/tokens/{id}", "revokeToken", revoke).summary("Revokes a token, and ends its sessions.");
}

async fn host(context: &Context) -> Result<Arc<Host>, Failure> {
    context.check(Role::Admin, None, "manage tokens")?;
    context.bindings.host.refresh_tokens().await;
    Ok(Arc::clone(&context.bindings.host))
}

fn describe(pass: &Arc<Pass>) -> Token {
    Token { id: pass.id.clone(), grant: pass.grant.clone() }
}

fn unstored(cause: std::io::Error) -> wshla_api::Exception {
    exception!(RtiInternalError, "the change may not have been stored, so list the tokens: {cause}")
}

async fn own_grant(context: Context) -> Result<Json<Grant>, Failure> {
    Ok(Json::new(context.pass()?.grant.clone()))
}

async fn list(context: Context) -> Result<Json<Vec<Token>>, Failure> {
    Ok(Json::new(host(&context).await?.tokens.all().iter().map(describe).collect()))
}

async fn issue(context: Context, body: JsonBody<Grant>) -> Result<Json<IssuedToken>, Failure> {
    let (host, grant) = (host(&context).await?, context.read_json(body).await?);
    let (token, pass) = aside(move || host.tokens.issue(grant).map_err(unstored)).await?;
    tracing::info!(id = pass.id, name = ?pass.grant.name, "a token was issued");
    Ok(Json::new(IssuedToken { token, description: describe(&pass) }))
}

async fn revoke(context: Context, id: Named<String>) -> Result<Empty<204>, Failure> {
    let (host, id) = (host(&context).await?, id?.0);
    // What was given is not repeated, since it may be a token itself.
    let missing = Fault::Unknown("no token has that id; list the tokens to see their ids".into());
    let revoke = move || {
        let was_known = host.tokens.revoke(&id).map_err(unstored)?;
        host.executions().iter().for_each(|execution| execution.evict_closed());
        Ok(was_known.then(|| tracing::info!(id, "a token was revoked")))
    };
    Ok(aside(revoke).await?.map(|()| Empty).ok_or(missing)?)
}
