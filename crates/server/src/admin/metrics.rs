//! Figures for Prometheus.

use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use wshla_engine::Stats;
use wshla_rti::inspect::{Federate, Status};

use crate::auth::Role;
use crate::backend::Execution;
use crate::http::{Context, Refusal};

/// What is measured of one federation.
struct Sample {
    stats: Stats,
    status: Status,
    longest_wait: f64,
    is_unprotected: bool,
    log_bytes: u64,
}

/// A name, a description, and how to get the figure. A name that ends in `_total` is a counter's.
type Family<T> = (&'static str, &'static str, fn(&T) -> f64);

const OF_FEDERATIONS: [Family<Sample>; 10] = [
    ("federates", "Joined federates.", |sample| sample.stats.members as f64),
    ("objects", "Objects that federates have registered.", |sample| sample.status.objects as f64),
    ("watchers", "Interest streams and recorders.", |sample| sample.stats.taps as f64),
    ("backlog_bytes", "Callbacks that federates have not taken.", |sample| sample.stats.backlog_bytes as f64),
    ("longest_wait_seconds", "The age of the oldest wait that wshla why explains.", |sample| sample.longest_wait),
    ("unprotected", "1 while its journal has failed.", |sample| u8::from(sample.is_unprotected).into()),
    ("journal_log_bytes", "The inputs that a recovery would replay.", |sample| sample.log_bytes as f64),
    ("calls_total", "Calls of joined federates.", |sample| sample.stats.calls as f64),
    ("callbacks_total", "Callbacks, counted for each receiver.", |sample| sample.stats.callbacks as f64),
    ("lost_federates_total", "Federates that were lost or evicted.", |sample| sample.stats.lost as f64),
];

const OF_FEDERATES: [Family<Federate>; 6] = [
    ("federate_logical_time", "Its logical time.", |federate| federate.time.as_f64()),
    ("federate_held_bytes", "What waits for its time to come.", |federate| federate.held_bytes as f64),
    ("federate_updates_total", "Updates that it has sent.", |federate| federate.updates as f64),
    ("federate_reflections_total", "Updates that it was sent.", |federate| federate.reflections as f64),
    ("federate_interactions_sent_total", "Interactions that it has sent.", |one| one.interactions_sent as f64),
    ("federate_interactions_received_total", "Interactions that it was sent.", |one| one.interactions_received as f64),
];

fn sample(execution: &Arc<Execution>) -> Option<Sample> {
    let journal = execution.read_journal(|journal| (journal.failure().is_some(), journal.log_bytes()));
    let (is_unprotected, log_bytes) = journal.unwrap_or_default();
    execution.read(|engine| {
        let (federation, now) = (engine.federation().ok()?, execution.now());
        let longest_wait = federation.stalls(Duration::ZERO, now).first().map_or(0.0, |oldest| oldest.seconds);
        Some(Sample { stats: engine.stats(), status: federation.status(now), longest_wait, is_unprotected, log_bytes })
    })
}

fn label(key: &str, name: &str) -> String {
    format!(r#"{key}="{}""#, name.replace('\\', r"\\").replace('"', r#"\""#).replace('\n', r"\n"))
}

fn family(text: &mut String, name: &str, help: &str, samples: impl IntoIterator<Item = (String, f64)>) {
    let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
    _ = writeln!(text, "# HELP wshla_{name} {help}\n# TYPE wshla_{name} {kind}");
    samples.into_iter().for_each(|(labels, value)| _ = writeln!(text, "wshla_{name}{labels} {value}"));
}

pub async fn serve(context: Context) -> Result<String, Refusal> {
    context.check(Role::Admin, None, "read the metrics")?;
    let (server, mut text) = (&context.server, String::new());
    let mut all = Vec::new();
    for execution in server.backend.local().executions() {
        execution.enter().await;
        all.extend(sample(&execution));
    }
    let federation = |sample: &Sample| label("federation", &sample.status.name);
    family(&mut text, "connections", "Open connections.", [(String::new(), server.peers.count() as f64)]);
    family(&mut text, "federations", "Federations.", [(String::new(), all.len() as f64)]);
    for (name, help, figure) in OF_FEDERATIONS {
        family(&mut text, name, help, all.iter().map(|sample| (format!("{{{}}}", federation(sample)), figure(sample))));
    }
    for (name, help, figure) in OF_FEDERATES {
        let federates = all.iter().flat_map(|sample| sample.status.federates.iter().map(move |one| (sample, one)));
        let labels = |sample, federate: &str| format!("{{{},{}}}", federation(sample), label("federate", federate));
        family(&mut text, name, help, federates.map(|(sample, one)| (labels(sample, &one.name), figure(one))));
    }
    Ok(text)
}
