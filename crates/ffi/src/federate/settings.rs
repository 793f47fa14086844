//! Reads the JSON arguments of a federate's functions.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use base64::prelude::*;
use serde::Deserialize;
use serde::de::IgnoredAny;
use wshla_client::*;
use wshla_federate::{Join, Stamp};

use crate::arguments::{in_argument, text};
use crate::types::Text;

pub unsafe fn parse<'a, T: Deserialize<'a>>(json: Text, name: &str) -> Result<T, Exception> {
    let json = unsafe { text(json) }.map_err(|cause| in_argument(cause, name))?;
    serde_json::from_str(json).map_err(|cause| exception!(CouldNotEncode, "{name}: {cause}"))
}

/// A number, or a whole number as text, which is how events give those that a double cannot hold.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "serde_json::Value")]
struct Time(LogicalTime);

impl TryFrom<serde_json::Value> for Time {
    type Error = String;

    fn try_from(json: serde_json::Value) -> Result<Self, String> {
        let whole = json.as_i64().or_else(|| json.as_str()?.parse().ok());
        let time = whole.map(LogicalTime::Integer).or(json.as_f64().map(LogicalTime::Float));
        time.map(Self).ok_or_else(|| format!("{json} is no logical time"))
    }
}

/// Text, or `{"$base64": "..."}`.
#[derive(Default, Deserialize)]
#[serde(try_from = "serde_json::Value")]
struct JsonTag(Tag);

impl TryFrom<serde_json::Value> for JsonTag {
    type Error = &'static str;

    fn try_from(json: serde_json::Value) -> Result<Self, Self::Error> {
        let decoded = || Some(Tag::from(&BASE64_STANDARD.decode(json["$base64"].as_str()?).ok()?));
        json.as_str().map(Tag::from).or_else(decoded).map(Self).ok_or(r#"a tag is text, or {"$base64": "..."}"#)
    }
}

/// A region: `{"X": [0, 500]}`.
#[derive(Deserialize)]
pub struct Ranges(BTreeMap<String, (u32, u32)>);

impl Ranges {
    pub fn as_region(&self) -> Vec<(&str, Range<u32>)> {
        self.0.iter().map(|(name, &(lower, upper))| (name.as_str(), lower..upper)).collect()
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Options {
    pub attributes: Vec<String>,
    pub name: Option<String>,
    pub region: Option<Ranges>,
    time: Option<Time>,
    tag: JsonTag,
}

impl Options {
    /// NULL and empty text both mean no options.
    pub unsafe fn parse(json: Text, allowed: &[&str]) -> Result<Self, Exception> {
        if unsafe { json.as_ref() }.is_none_or(|first| *first == 0) {
            return Ok(Self::default());
        }
        let keys: BTreeMap<String, IgnoredAny> = unsafe { parse(json, "options") }?;
        match keys.keys().find(|key| !allowed.contains(&key.as_str())) {
            Some(key) => Err(exception!(CouldNotEncode, "options: this function takes {allowed:?}, not {key:?}")),
            None => unsafe { parse(json, "options") },
        }
    }

    pub fn stamp(&self) -> Stamp {
        Stamp { time: self.time.map(|time| time.0), tag: self.tag.0.clone() }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    federation: String,
    url: Option<String>,
    name: Option<String>,
    federate_type: Option<String>,
    #[serde(default)]
    modules: Vec<PathBuf>,
    #[serde(default)]
    time_implementation: String,
    step: Option<Time>,
    lookahead: Option<Time>,
    follow_fom: Option<bool>,
    saves: Option<PathBuf>,
    token: Option<String>,
    ca: Option<PathBuf>,
    server_name: Option<String>,
    proxy: Option<String>,
}

impl Settings {
    pub fn into_join(self) -> Result<Join, Exception> {
        let mut join = self.modules.iter().fold(Join::new(&self.federation), Join::module);
        join = self.saves.iter().fold(join, Join::saves);
        join.url = self.url.unwrap_or(join.url);
        join.name = self.name;
        join.federate_type = self.federate_type.unwrap_or(join.federate_type);
        join.time_type = TimeType::named(&self.time_implementation)?;
        join.step = self.step.map(|step| step.0);
        join.lookahead = self.lookahead.map(|lookahead| lookahead.0.into());
        join.follows_fom = self.follow_fom.unwrap_or(join.follows_fom);
        join.options.token = self.token.or(join.options.token);
        join.options.ca = self.ca.or(join.options.ca);
        (join.options.server_name, join.options.proxy) = (self.server_name, self.proxy);
        Ok(join)
    }
}
