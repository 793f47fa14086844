//! Federates that list themselves, and inviting them into a federation.

use std::time::Duration;

use axum::body::Body;
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};
use wshla_net::HttpClient;

use crate::access::Role;
use crate::binding::http::{Context, Refusal, json_response};
use crate::binding::json::{Asked, Failure, Named, not_found};
use crate::binding::named::{Fault, excerpt, push, waiting_time};
use crate::host::random_hex;
use crate::registry::{About, Endpoints, Invitation, ListedFederate, Notice, Search, lease};

const FEDERATES: &str = "federates";
const NAME_BYTES: usize = 255;

type Listed = Option<Notice<ListedFederate>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Offer {
    description: String,
    labels: Vec<String>,
    url: Option<String>,
    lease: Option<f64>,
    /// Seconds to wait for an invitation.
    wait: f64,
    /// Acknowledges the invitations up to this number.
    after: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Guest {
    federate: String,
}

fn shown(invitation: &Invitation, server: &str) -> Value {
    json!({ "number": invitation.number, "federation": invitation.federation, "endpoints": Endpoints::of(server) })
}

fn unlisted(name: &str) -> Fault {
    Fault::Unknown(format!("no federate {:?} is listed; see /v1/registry/federates", excerpt(name)))
}

pub async fn list(context: Context, search: Asked<Search>) -> Result<Response, Failure> {
    let (pass, search) = (context.pass()?, search?.0);
    if !search.class.is_empty() {
        return Err(Fault::Malformed("a listed federate has no classes; search by name or label".into()).into());
    }
    let mut all: Vec<ListedFederate> = context.bindings.host.board.all(FEDERATES).await;
    all.retain(|one| one.is_seen_by(pass) && search.finds_by(&one.name, &one.about.labels));
    all.sort_by(|a, b| a.name.cmp(&b.name));
    let shown = |one: &ListedFederate| json!({ "name": one.name, "description": one.about.description, "labels": one.about.labels });
    Ok(json_response(Value::from_iter(all.iter().map(shown)).to_string()))
}

/// Lists a federate or renews its lease, and gives the invitations that wait for it.
pub async fn put(context: Context, name: Named<String>, headers: HeaderMap, body: Body) -> Result<Response, Failure> {
    let (name, pass, host) = (name?.0, context.pass()?, &context.bindings.host);
    let federations = pass.grant.federations.clone();
    context.check(Role::Federate, federations.iter().flatten().next().map(String::as_str), "list a federate")?;
    let Offer { description, labels, url, lease: seconds, wait, after } = context.read_json(body).await?;
    let (about, lease) = (About { description, labels }, lease(seconds).map_err(Fault::Malformed)?);
    about.check().map_err(Fault::Malformed)?;
    if name.len() > NAME_BYTES {
        return Err(Fault::Malformed(format!("a listed federate's name may have {NAME_BYTES} bytes")).into());
    }
    url.as_ref().map(|url| push::route(&host.config, url)).transpose()?;
    let secret = random_hex::<16>().map_err(|cause| Refusal(StatusCode::SERVICE_UNAVAILABLE, cause.to_string()))?;
    let server = context.base_url(&headers);
    let new = ListedFederate { name: name.clone(), about, federations, url, secret, server, invitations: Vec::new() };
    let renew = |notice: &mut Listed| {
        let mut listed = new.clone();
        notice.as_ref().map_or(Ok(()), |old| old.check_owner(pass))?;
        if let Some(old) = notice.take().filter(|old| old.is_of(pass)) {
            (listed.secret, listed.invitations) = (old.content.secret, old.content.invitations);
            listed.invitations.retain(|invitation| invitation.number > after);
        }
        Ok(notice.insert(Notice::new(pass, lease, listed)).content.clone())
    };
    let (mut changes, deadline) = (host.board.changes(), Instant::now() + waiting_time(wait).min(lease / 2));
    let mut listed = host.board.change(FEDERATES, &name, renew).await?;
    let patience = async |changes: &mut tokio::sync::watch::Receiver<()>| {
        matches!(host.closing.run_until_cancelled(timeout_at(deadline, changes.changed())).await, Some(Ok(_)))
    };
    while listed.invitations.is_empty() && patience(&mut changes).await {
        let look =
            |notice: &mut Listed| Ok(notice.as_ref().filter(|now| now.is_of(pass)).map(|now| now.content.clone()));
        listed = host.board.change(FEDERATES, &name, look).await?.ok_or_else(|| unlisted(&name))?;
        // Every other listing's renewal wakes this too.
        tokio::time::sleep(Duration::from_millis(50) * u32::from(listed.invitations.is_empty())).await;
    }
    let invitations = Value::from_iter(listed.invitations.iter().map(|invitation| shown(invitation, &listed.server)));
    Ok(json_response(
        json!({ "lease": lease.as_secs_f64(), "secret": listed.secret, "invitations": invitations }).to_string(),
    ))
}

pub async fn delete(context: Context, name: Named<String>) -> Result<StatusCode, Failure> {
    let name = name?.0;
    let was_there = context.bindings.host.board.take_down::<ListedFederate>(FEDERATES, &name, context.pass()?).await?;
    Ok(was_there.then_some(StatusCode::NO_CONTENT).ok_or_else(|| unlisted(&name))?)
}

pub async fn invite(context: Context, name: Named<String>, body: Body) -> Result<StatusCode, Failure> {
    let (federation, pass, host) = (name?.0, context.pass()?, &context.bindings.host);
    context.check(Role::Federate, Some(&federation), "invite")?;
    let Guest { federate } = context.read_json(body).await?;
    host.listing(&federation, context.introduction.lent.as_deref()).await.map_err(not_found)?;
    let invite = |notice: &mut Listed| {
        let listed = notice.as_mut().map(|notice| &mut notice.content).filter(|listed| listed.is_seen_by(pass));
        listed.map(|listed| Ok((listed.invite(&federation)?, listed.clone()))).transpose()
    };
    let (invitation, listed) =
        host.board.change(FEDERATES, &federate, invite).await?.ok_or_else(|| unlisted(&federate))?;
    tracing::info!(federation, federate, token = pass.id, "invited");
    let Some(url) = &listed.url else { return Ok(StatusCode::ACCEPTED) };
    let (mut web, body) =
        (HttpClient::new(push::route(&host.config, url)?), shown(&invitation, &listed.server).to_string());
    match push::post(&mut web, "application/json", &listed.secret, &body.into()).await {
        Ok(()) => Ok(StatusCode::NO_CONTENT),
        Err(cause) => {
            Err(Refusal(StatusCode::FAILED_DEPENDENCY, format!("{federate:?} has not taken the invitation: {cause}"))
                .into())
        }
    }
}
