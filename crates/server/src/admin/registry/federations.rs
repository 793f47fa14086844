//! Finding federations, and what each says of itself: its members, its FOM, and the JSON Schema of its classes.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::Path;
use axum::http::HeaderMap;
use axum::response::Response;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use wshla_api::Enumeration;
use wshla_fom::Fom;

use super::published::PUBLISHED;
use crate::auth::Role;
use crate::backend::Execution;
use crate::http::api::{Api, Empty, Json, JsonBody};
use crate::http::{Context, EditionQuery, Failure, Fault, InPath, InQuery, document_response, not_found};
use crate::registry::{About, Endpoints, Listing, Published, Search};
use crate::runtime::run_blocking;

#[derive(Serialize, JsonSchema)]
struct Registry {
    endpoints: Endpoints,
    /// Whether its federations run in an upstream RTI. They can then not be described, watched or steered here.
    gateway: bool,
}

#[derive(Serialize, JsonSchema)]
struct Federation {
    #[serde(flatten)]
    listing: Listing,
    endpoints: Endpoints,
    /// Whether another server has published it. A token for this server is not for that one.
    remote: bool,
}

/// A gateway leaves out the classes and warnings if it does not have the FOM.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct FederationDetails {
    #[serde(flatten)]
    federation: Federation,
    /// Whether this token may change its description and labels.
    may_describe: bool,
    #[serde(flatten)]
    fom: Option<FomSummary>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct FomSummary {
    object_classes: Vec<String>,
    interaction_classes: Vec<String>,
    warnings: Vec<String>,
}

/// A JSON Schema.
#[derive(Serialize, JsonSchema)]
#[schemars(inline, extend("type" = "object"))]
struct ClassSchema(Value);

pub fn routes(api: &mut Api) {
    api.route("GET /v1/registry", "getRegistry", server).summary("Describes this server.");
    api.route("GET /v1/federations", "listFederations", list).summary(
        "Finds the federations that the token is for and that match every parameter given: this server's own, and then \
         those that others have published.",
    );
    api.route("GET /v1/federations/{federation}", "getFederation", one).summary(
        "Describes one of this server's own federations, with its classes and the warnings about its modules.",
    );
    api.route("PUT /v1/federations/{federation}/about", "describeFederation", describe)
        .summary("Replaces a federation's description and labels. It needs the token that created it, or an admin's.");
    api.route("GET /v1/federations/{federation}/fom", "getFederationFom", merged)
        .summary("Gives the merged FOM as one document.")
        .returns::<String>("application/xml");
    api.route("GET /v1/federations/{federation}/objectClasses/{class}", "getObjectClassSchema", object_schema)
        .summary("Gives the JSON Schema of the attribute values of a class, by its dotted name.");
    api.route("GET /v1/federations/{federation}/objectClasses/{class}/orders", "getAttributeOrders", orders)
        .summary("Gives the order type that the FOM has for each attribute of a class: Receive or TimeStamp.");
    let route = "GET /v1/federations/{federation}/interactionClasses/{class}";
    api.route(route, "getInteractionClassSchema", interaction_schema)
        .summary("Gives the JSON Schema of the parameter values of a class, by its dotted name.");
}

fn shown(listing: Listing, server: &str, remote: bool) -> Federation {
    Federation { listing: listing.brief(), endpoints: Endpoints::of(server), remote }
}

pub fn fom_of(context: &Context, federation: &str) -> Result<Arc<Fom>, Failure> {
    context.check(Role::Observer, Some(federation), "look")?;
    context.server.backend.fom(federation).map_err(|refusal| context.not_found(refusal, federation))
}

async fn server(context: Context, headers: HeaderMap) -> Result<Json<Registry>, Failure> {
    context.principal()?;
    let (endpoints, gateway) = (Endpoints::of(&context.base_url(&headers)), context.server.config.upstream.is_some());
    Ok(Json::new(Registry { endpoints, gateway }))
}

async fn list(context: Context, search: InQuery<Search>, headers: HeaderMap) -> Result<Json<Vec<Federation>>, Failure> {
    let (principal, search, server) = (context.principal()?, search?.0, &context.server);
    let is_wanted = |listing: &Listing| principal.covers(&listing.name) && search.finds(listing);
    let (own, url) = (
        server.backend.listings(&context.info.identity).await?.into_iter().filter(is_wanted),
        context.base_url(&headers),
    );
    let mut others: Vec<Published> = server.registry.all(PUBLISHED).await;
    others.retain(|other| is_wanted(&other.listing));
    others.sort_by(|a, b| (&a.listing.name, &a.server).cmp(&(&b.listing.name, &b.server)));
    let others = others.into_iter().map(|other| shown(other.listing, &other.server, true));
    Ok(Json::new(own.map(|listing| shown(listing, &url, false)).chain(others).collect()))
}

async fn one(context: Context, name: InPath<String>, headers: HeaderMap) -> Result<Json<FederationDetails>, Failure> {
    let name = name?.0;
    context.check(Role::Observer, Some(&name), "look")?;
    let listing = context.listing(&name).await?;
    let fom = fom_of(&context, &name).ok().map(|fom| FomSummary {
        object_classes: fom.object_classes().iter().map(|class| class.path().into()).collect(),
        interaction_classes: fom.interaction_classes().iter().map(|class| class.path().into()).collect(),
        warnings: fom.warnings().iter().map(ToString::to_string).collect(),
    });
    let federation = shown(listing, &context.base_url(&headers), false);
    Ok(Json::new(FederationDetails { federation, may_describe: describable(&context, &name).is_ok(), fom }))
}

fn describable(context: &Context, name: &str) -> Result<Arc<Execution>, Failure> {
    let action = "describe a federation";
    let execution = context.federation(name, Role::Federate, action)?;
    context.server.backend.check_creator(context.principal()?, name, action)?;
    Ok(execution)
}

async fn describe(context: Context, name: InPath<String>, body: JsonBody<About>) -> Result<Empty<204>, Failure> {
    let execution = describable(&context, &name?.0)?;
    let about = context.read_json(body).await?;
    about.check().map_err(Fault::Malformed)?;
    execution.describe(about);
    context.server.backend.announce().await;
    Ok(Empty)
}

async fn merged(context: Context, name: InPath<String>, query: InQuery<EditionQuery>) -> Result<Response, Failure> {
    let (fom, edition) = (fom_of(&context, &name?.0)?, query?.edition);
    Ok(document_response("application/xml", run_blocking(move || Ok(fom.to_xml(edition))).await?))
}

/// The path's parameters: a federation, and a class in its FOM.
type ClassPath = InPath<(String, String)>;
type Edition = InQuery<EditionQuery>;

async fn object_schema(context: Context, path: ClassPath, query: Edition) -> Result<Json<ClassSchema>, Failure> {
    let Path((federation, class)) = path?;
    let fom = fom_of(&context, &federation)?;
    let class = fom.object_class_named(&class).map_err(not_found)?.handle();
    Ok(Json::new(ClassSchema(fom.object_schema(class, query?.edition).into())))
}

async fn orders(context: Context, path: ClassPath) -> Result<Json<BTreeMap<String, &'static str>>, Failure> {
    let Path((federation, class)) = path?;
    let fom = fom_of(&context, &federation)?;
    let class = fom.object_class_named(&class).map_err(not_found)?;
    let attributes = class.attributes().iter().filter_map(|attribute| fom.attribute(*attribute));
    Ok(Json::new(attributes.map(|attribute| (attribute.name().into(), attribute.order().name())).collect()))
}

async fn interaction_schema(context: Context, path: ClassPath, query: Edition) -> Result<Json<ClassSchema>, Failure> {
    let Path((federation, class)) = path?;
    let fom = fom_of(&context, &federation)?;
    let class = fom.interaction_class_named(&class).map_err(not_found)?.handle();
    Ok(Json::new(ClassSchema(fom.interaction_schema(class, query?.edition).into())))
}
