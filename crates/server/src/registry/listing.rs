//! What the registry says of a federation, and how it is searched.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wshla_api::{FederationInfo, MemberInfo};
use wshla_fom::Fom;

const DESCRIPTION_BYTES: usize = 2000;
const LABEL_BYTES: usize = 100;
const MOST_LABELS: usize = 50;

/// The limit counts bytes of UTF-8.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
pub struct Description(#[schemars(length(max = DESCRIPTION_BYTES))] String);

/// A label has no comma, and is not blank. Its limit counts bytes of UTF-8.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
pub struct Labels(
    #[schemars(length(max = MOST_LABELS), inner(length(min = 1, max = LABEL_BYTES), pattern("^[^,]+$")))] Vec<String>,
);

/// The description and labels that a user has given to a federation or a federate.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct About {
    #[schemars(with = "Description")]
    pub description: String,
    #[schemars(with = "Labels")]
    pub labels: Vec<String>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Listing {
    #[schemars(skip_deserializing)]
    pub name: String,
    #[schemars(with = "Description")]
    pub description: String,
    #[schemars(with = "Labels")]
    pub labels: Vec<String>,
    pub time_implementation: String,
    members: Vec<FederationMember>,
    modules: Vec<String>,
    counts: Counts,
    /// The dotted paths of its object and interaction classes, without the root or the MOM's, for the search.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(skip_serializing)]
    classes: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct FederationMember {
    name: String,
    federate_type: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
#[schemars(rename = "FomCounts")]
struct Counts {
    object_classes: usize,
    attributes: usize,
    interaction_classes: usize,
    parameters: usize,
}

/// Another server's federation.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Published {
    pub server: String,
    pub listing: Listing,
}

/// The URLs of a server.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Endpoints {
    /// The base of the JSON API and the console.
    server: String,
    federate_protocol: String,
    wsdl: String,
    openapi: String,
}

/// A listing must match every field that is given.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Search {
    /// A part of the name, in either case.
    name: String,
    /// Labels, separated by commas, in either case. All must be there.
    label: String,
    /// An object or interaction class, by its dotted path or any end of that. The MOM's do not count.
    pub class: String,
}

impl About {
    pub fn check(&self) -> Result<(), String> {
        let is_bad = |label: &String| label.trim().is_empty() || label.len() > LABEL_BYTES || label.contains(',');
        if self.description.len() > DESCRIPTION_BYTES {
            Err(format!("a description may have {DESCRIPTION_BYTES} bytes, not {}", self.description.len()))
        } else if self.labels.len() > MOST_LABELS || self.labels.iter().any(is_bad) {
            Err(format!("there may be {MOST_LABELS} labels, each of 1 to {LABEL_BYTES} bytes and without a comma"))
        } else {
            Ok(())
        }
    }
}

impl Listing {
    /// Until someone describes it, a federation of one module has that module's description.
    pub fn new(info: FederationInfo, members: Vec<MemberInfo>, fom: Option<&Fom>, about: Option<About>) -> Self {
        let About { description, labels } = about.unwrap_or_else(|| {
            let text =
                if let Some([only]) = fom.map(Fom::modules) { only.description().unwrap_or_default() } else { "" };
            About { description: text[..text.floor_char_boundary(DESCRIPTION_BYTES)].into(), labels: Vec::new() }
        });
        let members = members
            .into_iter()
            .map(|MemberInfo { name, federate_type }| FederationMember { name, federate_type })
            .collect();
        let FederationInfo { name, time_implementation } = info;
        let listing = Self { name, description, labels, time_implementation, members, ..Self::default() };
        let Some(fom) = fom else { return listing };
        let wshla_fom::Counts { object_classes, attributes, interaction_classes, parameters } = fom.counts();
        let objects = fom.object_classes().iter().filter(|class| !class.is_mom()).map(|class| class.path());
        let interactions = fom.interaction_classes().iter().filter(|class| !class.is_mom()).map(|class| class.path());
        Self {
            modules: fom.modules().iter().map(|module| module.name().into()).collect(),
            counts: Counts { object_classes, attributes, interaction_classes, parameters },
            classes: objects.chain(interactions).map(String::from).collect(),
            ..listing
        }
    }

    /// Without the classes, which serve only for searching.
    pub fn brief(self) -> Self {
        Self { classes: Vec::new(), ..self }
    }
}

impl Endpoints {
    /// For an `http://` or `https://` URL with no slash at its end.
    pub fn of(server: &str) -> Self {
        Self {
            federate_protocol: format!("{}/", server.replacen("http", "ws", 1)),
            wsdl: format!("{server}/soap?wsdl"),
            openapi: format!("{server}/openapi.json"),
            server: server.into(),
        }
    }
}

impl Search {
    pub fn finds(&self, listing: &Listing) -> bool {
        let class = self.class.trim().trim_start_matches("HLAobjectRoot.").trim_start_matches("HLAinteractionRoot.");
        let is_class =
            |path: &String| path.strip_suffix(class).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
        self.finds_by(&listing.name, &listing.labels) && (class.is_empty() || listing.classes.iter().any(is_class))
    }

    pub fn finds_by(&self, name: &str, labels: &[String]) -> bool {
        let mut wanted = self.label.split(',').map(str::trim).filter(|label| !label.is_empty());
        name.to_lowercase().contains(&self.name.to_lowercase())
            && wanted.all(|wanted| labels.iter().any(|label| label.trim().to_lowercase() == wanted.to_lowercase()))
    }
}
