//! Federates that list themselves, and inviting them into a federation.

use std::time::Duration;

use axum::http::{HeaderMap, StatusCode};
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};
use wshla_net::HttpClient;

use crate::auth::Role;
use crate::http::api::{Api, Empty, JSON, Json, JsonBody, parameter};
use crate::http::{Context, Failure, Fault, InPath, InQuery, Refusal, excerpt, waiting_time, webhook};
use crate::registry::{self, About, Description, Endpoints, Entry, Labels, Lease, ListedFederate, Search, lease};
use crate::storage::random_hex;

const FEDERATES: &str = "federates";
const NAME_BYTES: usize = 255;

type Listed = Option<Entry<ListedFederate>>;

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(transform = without_class)]
struct FederateSearch(Search);

fn without_class(schema: &mut Schema) {
    schema.pointer_mut("/properties").and_then(Value::as_object_mut).map(|properties| properties.remove("class"));
}

#[derive(Serialize, JsonSchema)]
struct FederateListing {
    name: String,
    #[serde(flatten)]
    about: About,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Offer {
    #[serde(default)]
    #[schemars(with = "Description")]
    description: String,
    #[serde(default)]
    #[schemars(with = "Labels")]
    labels: Vec<String>,
    /// Where invitations are posted. The server must list its host with --push-host. Without one, they wait to be
    /// fetched.
    url: Option<String>,
    #[schemars(with = "Option<Lease>")]
    lease: Option<f64>,
    /// The longest to wait for an invitation, in seconds, up to half the lease.
    #[serde(default)]
    wait: f64,
    /// Acknowledges the invitations up to this number.
    #[serde(default)]
    after: u64,
}

#[derive(Serialize, JsonSchema)]
struct AcceptedOffer {
    #[schemars(with = "Lease")]
    lease: f64,
    /// Signs the invitations that are posted. It lasts as long as the listing.
    secret: String,
    /// Those not yet acknowledged, the oldest first.
    invitations: Vec<Invitation>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Guest {
    federate: String,
}

#[derive(Serialize, JsonSchema)]
struct Invitation {
    number: u64,
    federation: String,
    endpoints: Endpoints,
}

pub fn routes(api: &mut Api) {
    let name = json!({ "type": "string", "minLength": 1, "maxLength": NAME_BYTES, "description": "Counted in bytes." });
    let signature = "sha256= and the body's HMAC-SHA256 under the secret, in hexadecimal.";
    let signature = parameter("header", "Wshla-Signature", true, json!({ "type": "string", "description": signature }));
    let posted_invitation = json!({
        "parameters": [signature],
        "requestBody": { "required": true, "content": { JSON: { "schema": api.schema::<Invitation>() } } },
        "responses": { "2XX": { "description": "The federate accepts." } },
    });
    api.route("GET /v1/registry/federates", "listFederates", list)
        .summary("Finds the listed federates whose token has a federation in common with this one.");
    api.route("PUT /v1/registry/federates/{federate}", "offerFederate", put)
        .summary(
            "Lists a federate or renews its lease, and gives the invitations that wait for it. Until the lease lapses, \
             only this token or an admin's can change it.",
        )
        .parameter("path", "federate", name.clone())
        .status(503, "The server could not make a secret.")
        .set("callbacks", json!({ "invitation": { "{$request.body#/url}": { "post": posted_invitation } } }));
    api.route("DELETE /v1/registry/federates/{federate}", "withdrawFederate", delete)
        .summary("Unlists a federate. A request that waits for its invitations ends with 404.")
        .parameter("path", "federate", name);
    api.route("POST /v1/federations/{federation}/invite", "inviteFederate", invite)
        .summary("Invites a listed federate into a federation.")
        .status(202, "The invitation waits until the federate fetches it.")
        .status(204, "The federate's URL has accepted the invitation.")
        .status(424, "The federate's URL has not accepted it.");
}

fn shown(registry::Invitation { number, federation }: registry::Invitation, server: &str) -> Invitation {
    Invitation { number, federation, endpoints: Endpoints::of(server) }
}

fn unlisted(name: &str) -> Fault {
    Fault::Unknown(format!("no federate {:?} is listed; see /v1/registry/federates", excerpt(name)))
}

async fn list(context: Context, search: InQuery<FederateSearch>) -> Result<Json<Vec<FederateListing>>, Failure> {
    let (principal, search) = (context.principal()?, search?.0.0);
    if !search.class.is_empty() {
        return Err(Fault::Malformed("a listed federate has no classes; search by name or label".into()).into());
    }
    let mut all: Vec<ListedFederate> = context.server.registry.all(FEDERATES).await;
    all.retain(|one| one.is_seen_by(principal) && search.finds_by(&one.name, &one.about.labels));
    all.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(Json::new(all.into_iter().map(|one| FederateListing { name: one.name, about: one.about }).collect()))
}

async fn put(
    context: Context,
    name: InPath<String>,
    headers: HeaderMap,
    body: JsonBody<Offer>,
) -> Result<Json<AcceptedOffer>, Failure> {
    let (name, principal, server) = (name?.0, context.principal()?, &context.server);
    let federations = principal.permissions.federations.clone();
    context.check(Role::Federate, federations.iter().flatten().next().map(String::as_str), "list a federate")?;
    let Offer { description, labels, url, lease: seconds, wait, after } = context.read_json(body).await?;
    let (about, lease) = (About { description, labels }, lease(seconds).map_err(Fault::Malformed)?);
    about.check().map_err(Fault::Malformed)?;
    if name.len() > NAME_BYTES {
        return Err(Fault::Malformed(format!("a listed federate's name may have {NAME_BYTES} bytes")).into());
    }
    url.as_ref().map(|url| webhook::route(&server.config, url)).transpose()?;
    let secret = random_hex::<16>().map_err(|cause| Refusal(StatusCode::SERVICE_UNAVAILABLE, cause.to_string()))?;
    let new = ListedFederate {
        name: name.clone(),
        about,
        federations,
        url,
        secret,
        server: context.base_url(&headers),
        invitations: Vec::new(),
    };
    let renew = |entry: &mut Listed| {
        let mut listed = new.clone();
        entry.as_ref().map_or(Ok(()), |old| old.check_owner(principal))?;
        if let Some(old) = entry.take().filter(|old| old.is_owned_by(principal)) {
            (listed.secret, listed.invitations) = (old.content.secret, old.content.invitations);
            listed.invitations.retain(|invitation| invitation.number > after);
        }
        Ok(entry.insert(Entry::new(principal, lease, listed)).content.clone())
    };
    let (mut changes, deadline) = (server.registry.changes(), Instant::now() + waiting_time(wait).min(lease / 2));
    let mut listed = server.registry.change(FEDERATES, &name, renew).await?;
    let has_changed = async |changes: &mut tokio::sync::watch::Receiver<()>| {
        matches!(
            server.runtime.shutdown.run_until_cancelled(timeout_at(deadline, changes.changed())).await,
            Some(Ok(_))
        )
    };
    while listed.invitations.is_empty() && has_changed(&mut changes).await {
        let look = |entry: &mut Listed| {
            Ok(entry.as_ref().filter(|now| now.is_owned_by(principal)).map(|now| now.content.clone()))
        };
        listed = server.registry.change(FEDERATES, &name, look).await?.ok_or_else(|| unlisted(&name))?;
        // Every other listing's renewal wakes this too.
        tokio::time::sleep(Duration::from_millis(50) * u32::from(listed.invitations.is_empty())).await;
    }
    let invitations = listed.invitations.into_iter().map(|invitation| shown(invitation, &listed.server)).collect();
    Ok(Json::new(AcceptedOffer { lease: lease.as_secs_f64(), secret: listed.secret, invitations }))
}

async fn delete(context: Context, name: InPath<String>) -> Result<Empty<204>, Failure> {
    let name = name?.0;
    let was_there = context.server.registry.remove::<ListedFederate>(FEDERATES, &name, context.principal()?).await?;
    Ok(was_there.then_some(Empty).ok_or_else(|| unlisted(&name))?)
}

async fn invite(context: Context, name: InPath<String>, body: JsonBody<Guest>) -> Result<StatusCode, Failure> {
    let (federation, principal, server) = (name?.0, context.principal()?, &context.server);
    context.check(Role::Federate, Some(&federation), "invite")?;
    let Guest { federate } = context.read_json(body).await?;
    context.listing(&federation).await?;
    let invite = |entry: &mut Listed| {
        let listed = entry.as_mut().map(|entry| &mut entry.content).filter(|listed| listed.is_seen_by(principal));
        listed.map(|listed| Ok((listed.invite(&federation)?, listed.clone()))).transpose()
    };
    let (invitation, listed) =
        server.registry.change(FEDERATES, &federate, invite).await?.ok_or_else(|| unlisted(&federate))?;
    tracing::info!(federation, federate, token = principal.id, "invited");
    let Some(url) = &listed.url else { return Ok(StatusCode::ACCEPTED) };
    let (mut http, body) =
        (HttpClient::new(webhook::route(&server.config, url)?), json!(shown(invitation, &listed.server)).to_string());
    let refused =
        |cause| Refusal(StatusCode::FAILED_DEPENDENCY, format!("{federate:?} has not taken the invitation: {cause}"));
    webhook::post(&mut http, JSON, &listed.secret, &body.into()).await.map_err(refused)?;
    Ok(StatusCode::NO_CONTENT)
}
