//! The federations that other servers publish here.

use axum::http::Uri;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::auth::Role;
use crate::http::api::{Api, Empty, JsonBody};
use crate::http::{Context, Failure, Fault, InPath, InQuery};
use crate::registry::{About, Entry, Lease, Listing, Published, lease};

pub const PUBLISHED: &str = "federations";
/// This keeps the whole list within what a client reads.
const SHOWN_BYTES: usize = 100 << 10;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Place {
    /// Where the federation is: `http://HOST[:PORT][/PATH]` or `https://`. The registry never connects to it.
    #[schemars(regex(pattern = "^https?://[^@?#]+$"))]
    server: String,
}

#[derive(Deserialize, JsonSchema)]
struct Publication {
    #[schemars(with = "Option<Lease>")]
    lease: Option<f64>,
    #[serde(flatten)]
    listing: Listing,
}

pub fn routes(api: &mut Api) {
    api.route("PUT /v1/registry/federations/{federation}", "publishFederation", put).summary(
        "Lists another server's federation, or renews its lease. Until that lapses, only this token or an admin's can \
         change it.",
    );
    api.route("DELETE /v1/registry/federations/{federation}", "withdrawFederation", delete)
        .summary("Unlists another server's federation.");
}

/// Gives the federation's name, its server, and the two as one.
fn identify(context: &Context, name: InPath<String>, place: InQuery<Place>) -> Result<[String; 3], Failure> {
    let (name, server) = (name?.0, place?.0.server.trim_end_matches('/').to_owned());
    context.check(Role::Federate, Some(&name), "publish a federation")?;
    let is_web = ["http://", "https://"].iter().any(|scheme| server.starts_with(scheme));
    if !is_web
        || server.contains(['@', '?', '#'])
        || !server.parse().is_ok_and(|url: Uri| url.host().is_some_and(|host| !host.is_empty()))
    {
        return Err(Fault::Malformed("the server must be http://HOST[:PORT][/PATH] or https://".into()).into());
    }
    let key = format!("{server} {name}");
    Ok([name, server, key])
}

async fn put(
    context: Context,
    name: InPath<String>,
    place: InQuery<Place>,
    body: JsonBody<Publication>,
) -> Result<Empty<204>, Failure> {
    let ([name, server, key], principal) = (identify(&context, name, place)?, context.principal()?);
    let Publication { lease: seconds, mut listing } = context.read_json(body).await?;
    About { description: listing.description.clone(), labels: listing.labels.clone() }
        .check()
        .map_err(Fault::Malformed)?;
    listing.name = name;
    if serde_json::json!(listing.clone().brief()).to_string().len() > SHOWN_BYTES {
        return Err(Fault::Malformed(format!("a listing may have {SHOWN_BYTES} bytes, apart from its classes")).into());
    }
    let new = Entry::new(principal, lease(seconds).map_err(Fault::Malformed)?, Published { server, listing });
    let publish = |entry: &mut Option<Entry<Published>>| {
        entry.replace(new.clone()).map_or(Ok(()), |old| old.check_owner(principal))
    };
    context.server.registry.change(PUBLISHED, &key, publish).await?;
    Ok(Empty)
}

async fn delete(context: Context, name: InPath<String>, place: InQuery<Place>) -> Result<Empty<204>, Failure> {
    let [.., key] = identify(&context, name, place)?;
    let was_there = context.server.registry.remove::<Published>(PUBLISHED, &key, context.principal()?).await?;
    Ok(was_there.then_some(Empty).ok_or(Fault::Unknown("that server has published no such federation".into()))?)
}
