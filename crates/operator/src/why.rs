//! `wshla why`.

use std::io::{Write, stdout};

use anyhow::Result;
use serde_json::Value;
use wshla_tool::remote::{Remote, path};
use wshla_tool::terminal::{cell, items, print_line, printable};

#[derive(clap::Args)]
pub struct Options {
    /// [default: the server's only one]
    federation: Option<String>,
    /// Leave out waits that are younger than this
    #[arg(long, conflicts_with = "federate")]
    seconds: Option<f64>,
    /// Explain why this federate does not receive an attribute
    #[arg(long, value_name = "NAME", requires_all = ["attribute", "source"])]
    federate: Option<String>,
    /// The attribute
    #[arg(long, value_name = "NAME", requires = "federate")]
    attribute: Option<String>,
    /// The object that has it
    #[arg(long, value_name = "NAME", group = "source", requires = "federate")]
    object: Option<String>,
    /// The class whose objects have it
    #[arg(long, value_name = "NAME", group = "source", requires = "federate")]
    class: Option<String>,
    #[command(flatten)]
    remote: Remote,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn lines(sentences: &Value) -> Vec<String> {
    items(sentences).iter().map(|sentence| printable(&cell(sentence)).into()).collect()
}

pub fn paragraph(stall: &Value) -> String {
    lines(&stall["sentences"]).join("\n  ") + "\n"
}

pub fn run(Options { federation, seconds, federate, attribute, object, class, remote, json }: Options) -> Result<()> {
    let (federation, seconds) = (remote.federation(federation)?, seconds.map(|seconds| seconds.to_string()));
    let query =
        [("seconds", seconds), ("federate", federate), ("attribute", attribute), ("object", object), ("class", class)];
    let answer = remote.get(&path(&federation, "why", &query))?;
    let text = match answer.get("stalls").map(items) {
        _ if json => return print_line(&answer.to_string()),
        None => lines(&answer["sentences"]).join("\n") + "\n",
        Some([]) => "No federate waits for time, a synchronization point, a save, a restore or ownership.\n".into(),
        Some(stalls) => stalls.iter().map(paragraph).collect::<Vec<_>>().join("\n"),
    };
    let remarks: String = lines(&answer["remarks"]).into_iter().map(|remark| remark + "\n").collect();
    Ok(stdout().write_all((text + &remarks).as_bytes())?)
}
