//! `wshla top`.

use std::io::{IsTerminal, Write, stdout};
use std::time::Duration;

use anyhow::Result;
use foldhash::HashMap;
use indicatif::BinaryBytes;
use serde_json::{Value, json};
use wshla_tool::remote::{Remote, path};
use wshla_tool::terminal::{cell, items, positive, print_line, printable, table};

use super::{binding, time, why};

const COUNTS: [&str; 4] = ["updates", "reflections", "interactionsSent", "interactionsReceived"];

#[derive(clap::Args)]
pub struct Options {
    /// [default: the server's only one]
    federation: Option<String>,
    /// How often to look
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = positive)]
    interval: f64,
    /// End after this many looks [default: at Ctrl-C]
    #[arg(long, value_name = "N")]
    count: Option<u64>,
    #[command(flatten)]
    remote: Remote,
    /// Print each status as a line of JSON, with the rates and the stalls
    #[arg(long)]
    json: bool,
}

pub fn run(Options { federation, interval, count, remote, json }: Options) -> Result<()> {
    let federation = remote.federation(federation)?;
    let look = || remote.get(&path(&federation, "status", &[]));
    let (mut before, mut pause) = (look()?, interval.min(0.25));
    for _ in 0..count.unwrap_or(u64::MAX) {
        std::thread::sleep(Duration::from_secs_f64(std::mem::replace(&mut pause, interval)));
        let mut status = look()?;
        add_rates(&mut status, &before);
        status["stalls"] = remote.get(&path(&federation, "why", &[("seconds", Some("1".into()))]))?["stalls"].take();
        match terminal_size::terminal_size().filter(|_| stdout().is_terminal()) {
            _ if json => print_line(&status.to_string())?,
            Some((_, height)) => {
                let screen = screen(&status)?;
                let lines = screen.lines().take(usize::from(height.0).saturating_sub(1));
                writeln!(stdout(), "\x1b[H{}\x1b[J", lines.collect::<Vec<_>>().join("\x1b[K\n"))?;
            }
            None => writeln!(stdout(), "{}", screen(&status)?)?,
        }
        before = status;
    }
    Ok(())
}

fn add_rates(status: &mut Value, before: &Value) {
    let number = |value: &Value| value.as_f64().unwrap_or(0.0);
    let seconds = number(&status["at"]) - number(&before["at"]);
    let earlier: HashMap<_, _> = items(&before["federates"]).iter().map(|one| (one["name"].clone(), one)).collect();
    for federate in status["federates"].as_array_mut().into_iter().flatten() {
        let earlier = earlier.get(&federate["name"]).copied().unwrap_or(&Value::Null);
        let rate = |key| (key, json!((number(&federate[key]) - number(&earlier[key])).max(0.0) / seconds));
        federate["rates"] = COUNTS.map(rate).into_iter().collect();
    }
}

/// Stalls come first, since a short terminal cuts off the end.
fn screen(status: &Value) -> Result<String> {
    let federates = items(&status["federates"]);
    let [name, objects, mode] = [&status["name"], &status["objects"], &status["control"]["mode"]].map(cell);
    let title = format!("{name}: {} federates, {objects} objects, {mode}", federates.len());
    let row = |one: &Value| {
        let [updates, reflections, sent, received] =
            COUNTS.map(|key| format!("{:.0}", one["rates"][key].as_f64().unwrap_or(0.0)));
        let backlog = BinaryBytes(one["backlogBytes"].as_u64().unwrap_or(0)).to_string();
        [
            cell(&one["name"]),
            binding(one),
            updates,
            reflections,
            sent,
            received,
            backlog,
            time(one),
            cell(&one["requested"]),
        ]
    };
    let heads =
        ["FEDERATE", "BINDING", "UPDATES/S", "REFLECTS/S", "SENT/S", "RECEIVED/S", "BACKLOG", "TIME", "REQUESTED"];
    let stalls: String = items(&status["stalls"]).iter().take(3).map(|stall| why::paragraph(stall) + "\n").collect();
    Ok(format!("{}\n\n{stalls}{}", printable(&title), table(heads, federates.iter().map(row))?))
}
