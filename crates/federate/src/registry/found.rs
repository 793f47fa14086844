//! A search of the registry, and what it finds.

use serde::Deserialize;

use super::{Registry, encoded};
use crate::Join;

/// All that is given must hold. The default finds every federation.
#[derive(Clone, Debug, Default)]
pub struct Search {
    /// A part of the name, in either case.
    pub name: String,
    pub labels: Vec<String>,
    /// An object or interaction class, by its dotted path or any end of that.
    pub class: String,
}

impl Search {
    pub fn name(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Adds a label.
    pub fn label(mut self, label: &str) -> Self {
        self.labels.push(label.into());
        self
    }

    pub fn class(self, class: &str) -> Self {
        Self { class: class.into(), ..self }
    }

    pub(super) fn path(&self) -> String {
        let labels = self.labels.join(",");
        let [name, label, class] = [&self.name, &labels, &self.class].map(|text| encoded(text));
        format!("/v1/federations?name={name}&label={label}&class={class}")
    }
}

/// A federation, as a registry lists it.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    pub name: String,
    pub description: String,
    pub labels: Vec<String>,
    pub time_implementation: String,
    pub members: Vec<FoundMember>,
    pub modules: Vec<String>,
    pub endpoints: Endpoints,
    /// Whether it is on another server, which has published it to the registry.
    pub remote: bool,
    #[serde(skip)]
    pub(super) registry: Registry,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FoundMember {
    pub name: String,
    pub federate_type: String,
}

/// The URLs of a federation's server.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Endpoints {
    pub server: String,
    pub federate_protocol: String,
    pub wsdl: String,
    pub openapi: String,
}

impl Found {
    /// The settings that join it. Another server is sent no token but one from [`Join::token`].
    pub fn join(&self) -> Join {
        let join = self.registry.join(&self.name);
        if self.remote { join.on_other_server(&self.endpoints.federate_protocol) } else { join }
    }
}
