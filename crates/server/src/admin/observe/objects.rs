//! The objects of a federation, from the values that the RTI keeps. This needs no tap, so it costs updates nothing.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use wshla_api::Edition;
use wshla_fom::Fom;
use wshla_rti::inspect::{self, Listing, Search};

use crate::auth::Role;
use crate::http::api::Json;
use crate::http::{Context, Failure, Fault, InPath, InQuery, not_found};

const USUAL_PAGE: usize = 100;
const LONGEST_PAGE: usize = 1000;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Page {
    /// Only the objects of this class and its subclasses.
    class: Option<String>,
    /// A part of the name.
    search: Option<String>,
    /// The `last` of the page before, or 0. Unlike `offset`, it skips no object when others are deleted. The counts are
    /// then of this page alone.
    #[schemars(range(max = u32::MAX))]
    after: Option<u32>,
    /// How many objects to skip.
    offset: Option<usize>,
    /// The size of the page.
    #[schemars(range(max = LONGEST_PAGE), extend("default" = USUAL_PAGE))]
    limit: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct One {
    /// The object's name. It is in the query, since a name such as `..` cannot be in a path.
    name: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Object<'a> {
    name: String,
    class: String,
    registered_by: String,
    attributes: Vec<Attribute<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct Attribute<'a> {
    name: &'a str,
    owner: Option<String>,
    /// Left out if the server has kept none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "serde_json::Value")]
    value: Option<Box<RawValue>>,
}

/// A page of the objects that match.
#[derive(Serialize, JsonSchema)]
pub struct Objects<'a> {
    /// How many objects match.
    total: usize,
    /// How many objects there are of each class.
    classes: std::collections::BTreeMap<String, usize>,
    objects: Vec<Object<'a>>,
    /// The value of `after` for the next page.
    last: u32,
}

fn decoded(inspect::Object { name, class, registered_by, attributes }: inspect::Object, fom: &Fom) -> Object<'_> {
    let attribute = |inspect::Attribute { handle, owner, value }| {
        let value = value.zip(fom.attribute_codec(handle, Edition::Hla4)).and_then(|(bytes, codec)| {
            let mut json = Vec::new();
            codec.decode_or_raw(&bytes, &mut json);
            serde_json::from_slice(&json).ok()
        });
        Some(Attribute { name: fom.attribute(handle)?.name(), owner, value })
    };
    Object { name, class, registered_by, attributes: attributes.into_iter().filter_map(attribute).collect() }
}

pub async fn list(
    context: Context,
    name: InPath<String>,
    page: InQuery<Page>,
) -> Result<Json<Objects<'static>>, Failure> {
    let (execution, page) = (context.enter_federation(&name?.0, Role::Observer, "look").await?, page?.0);
    let search = Search {
        class: page.class.as_deref(),
        text: page.search.as_deref().unwrap_or_default(),
        after: page.after,
        offset: page.offset.unwrap_or(0),
        limit: page.limit.unwrap_or(USUAL_PAGE),
    };
    if search.limit > LONGEST_PAGE {
        return Err(Fault::Malformed(format!("limit may be at most {LONGEST_PAGE}; use after for the rest")).into());
    }
    let listed =
        execution.read_federation(|federation| Ok((federation.list_objects(&search)?, Arc::clone(federation.fom()))));
    let (Listing { total, classes, objects, last }, fom) = listed.map_err(not_found)?;
    let objects = objects.into_iter().map(|object| decoded(object, &fom)).collect();
    Ok(Json::new(Objects { total, classes, objects, last }))
}

pub async fn one(context: Context, name: InPath<String>, one: InQuery<One>) -> Result<Json<Object<'static>>, Failure> {
    let (execution, one) = (context.enter_federation(&name?.0, Role::Observer, "look").await?, one?.0);
    let found = execution
        .read_federation(|federation| Ok((federation.object_with_name(&one.name)?, Arc::clone(federation.fom()))));
    let (object, fom) = found.map_err(not_found)?;
    Ok(Json::new(decoded(object, &fom)))
}
