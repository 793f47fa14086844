//! `wshla ls`.

use std::io::{Write, stdout};

use anyhow::{Result, bail};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;
use wshla_tool::remote::{Remote, path};
use wshla_tool::terminal::{cell, items, print_line, table};

use super::{binding, time};

const PAGE: usize = 1000;
const DESCRIPTION_CHARACTERS: usize = 60;

#[derive(clap::Args)]
pub struct Options {
    /// List its federates [default: list the federations]
    federation: Option<String>,
    /// List who publishes and subscribes to what
    #[arg(long, requires = "federation", conflicts_with = "objects")]
    declarations: bool,
    /// List the objects
    #[arg(long, requires = "federation")]
    objects: bool,
    /// Only the federations with this in their name
    #[arg(long, value_name = "TEXT", conflicts_with = "federation")]
    name: Option<String>,
    /// Only the federations with this label; repeat it for more
    #[arg(long, conflicts_with = "federation")]
    label: Vec<String>,
    /// Only the federations whose FOM has this class, or the objects of this class and its subclasses
    #[arg(long)]
    class: Option<String>,
    #[command(flatten)]
    remote: Remote,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Options { federation, declarations, objects, name, label, class, remote, json }: Options) -> Result<()> {
    if federation.is_some() && class.is_some() && !objects {
        bail!("with a federation's name, --class needs --objects");
    }
    let (list, show): (_, fn(&[Value]) -> _) = match federation {
        None => (search(&remote, [name, Some(label.join(",")), class])?, federations_table),
        Some(name) if declarations => (remote.get(&path(&name, "declarations", &[]))?, declarations_table),
        Some(name) if objects => (all_objects(&remote, &name, class)?, objects_table),
        Some(name) => (remote.get(&path(&name, "status", &[]))?["federates"].take(), federates_table),
    };
    if json { print_line(&list.to_string()) } else { Ok(stdout().write_all(show(items(&list))?.as_bytes())?) }
}

fn search(remote: &Remote, terms: [Option<String>; 3]) -> Result<Value> {
    let [name, label, class] =
        terms.each_ref().map(|term| utf8_percent_encode(term.as_deref().unwrap_or_default(), NON_ALPHANUMERIC));
    remote.get(&format!("/v1/federations?name={name}&label={label}&class={class}"))
}

fn all_objects(remote: &Remote, federation: &str, class: Option<String>) -> Result<Value> {
    let (mut all, mut after) = (Vec::new(), Value::from(0));
    loop {
        let query = [("class", class.clone()), ("after", Some(after.to_string())), ("limit", Some(PAGE.to_string()))];
        let mut answer = remote.get(&path(federation, "objects", &query))?;
        let mut page: Vec<_> = serde_json::from_value(answer["objects"].take())?;
        after = answer["last"].take();
        let is_last = page.len() < PAGE;
        all.append(&mut page);
        if is_last {
            return Ok(Value::Array(all));
        }
    }
}

fn joined<'a>(values: impl IntoIterator<Item = &'a Value>) -> String {
    let text = values.into_iter().map(cell).collect::<Vec<_>>().join(", ");
    if text.is_empty() { "-".into() } else { text }
}

/// The start of a description, on one line.
fn summary(description: &Value) -> String {
    let line = description.as_str().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(DESCRIPTION_CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None if line.is_empty() => "-".into(),
        None => line,
    }
}

fn federations_table(all: &[Value]) -> Result<String> {
    let row = |one: &Value| {
        let federates = items(&one["members"]).len().to_string();
        let [name, time, server] = [&one["name"], &one["timeImplementation"], &one["endpoints"]["server"]].map(cell);
        let modules = match items(&one["modules"]) {
            [first, rest @ ..] if rest.len() > 2 => format!("{} and {} more", cell(first), rest.len()),
            few => joined(few),
        };
        let labels = joined(items(&one["labels"]));
        [name, server, federates, time, modules, labels, summary(&one["description"])]
    };
    table(["FEDERATION", "SERVER", "FEDERATES", "TIME", "MODULES", "LABELS", "DESCRIPTION"], all.iter().map(row))
}

fn federates_table(all: &[Value]) -> Result<String> {
    let row = |one: &Value| {
        let [name, kind, edition, address, lookahead, requested] =
            ["name", "federateType", "edition", "address", "lookahead", "requested"].map(|key| cell(&one[key]));
        [name, kind, binding(one), edition, address, time(one), lookahead, requested]
    };
    table(["FEDERATE", "TYPE", "BINDING", "EDITION", "ADDRESS", "TIME", "LOOKAHEAD", "REQUESTED"], all.iter().map(row))
}

fn declarations_table(all: &[Value]) -> Result<String> {
    let mut rows = Vec::new();
    for class in all {
        for (list, verb) in [("publishers", "publishes"), ("subscribers", "subscribes")] {
            let row = |one: &Value| {
                [cell(&class["class"]), cell(&one["federate"]), verb.into(), joined(items(&one["attributes"]))]
            };
            rows.extend(items(&class[list]).iter().map(row));
        }
    }
    table(["CLASS", "FEDERATE", "ROLE", "ATTRIBUTES"], rows)
}

fn objects_table(all: &[Value]) -> Result<String> {
    let row = |one: &Value| {
        let owners =
            items(&one["attributes"]).iter().map(|attribute| &attribute["owner"]).filter(|owner| !owner.is_null());
        [cell(&one["name"]), cell(&one["class"]), joined(owners.collect::<indexmap::IndexSet<_>>())]
    };
    table(["OBJECT", "CLASS", "OWNERS"], all.iter().map(row))
}
