//! `wshla bridge`: one federate in each of two federations. Each sends on what the other one receives.
//!
//! Each `Side` runs by itself, and joins again when its session is lost. The two share only a `channel`, so a save or a
//! broken link on one side holds up the other only once that channel is full. On each side one federate both subscribes
//! and publishes, and an RTI gives no federate its own messages, so nothing echoes.

mod backoff;
mod channel;
mod clock;
mod data_types;
mod deadlock;
mod loop_detection;
mod mirrors;
mod mom;
mod regulators;
mod routes;
mod rti;
mod selection;
mod session;
mod side;
mod stats;
mod sync_points;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use selection::ClassSelection;
use serde_json::json;
use side::{Settings, Side};
use wshla_client::Edition;
use wshla_federate::Join;
use wshla_fom::{Fom, Module};
use wshla_net::{Network, Route};
use wshla_tool::block_on;
use wshla_tool::remote::Remote;
use wshla_tool::stop_signal;
use wshla_tool::terminal::{positive, print_line, printable};

/// Every bridge's federate type, by which bridges recognize each other. It also starts their federate names, and the
/// labels of their own synchronization points.
const NAME: &str = "wshla bridge";
/// How long to wait for a name that is taken. It is well past a server's default resume window.
const NAME_TIMEOUT: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
pub struct Options {
    /// The federation at --url
    federation: String,
    /// The federation at --other-url
    other: String,
    #[command(flatten)]
    selection: ClassSelection,
    /// Regulate and be constrained on both sides, and keep timestamp order
    #[arg(long)]
    timed: bool,
    /// As --timed, but either side may run this far ahead, and a message may be moved that much later
    #[arg(long, value_name = "TIME", value_parser = lookahead)]
    lookahead: Option<f64>,
    /// How long to try to resume a broken link before that side counts as lost [default: 600]
    #[arg(long, value_name = "SECONDS", value_parser = positive)]
    resume_window: Option<f64>,
    /// Join as "wshla bridge NAME" [default: "to" and the opposite federation]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    remote: Remote,
    /// The server of the other federation [default: the same]
    #[arg(long, env = "WSHLA_OTHER_URL", value_name = "URL")]
    other_url: Option<String>,
    /// The token for the other federation [default: --token if the URLs are the same, or else none]
    #[arg(long, env = "WSHLA_OTHER_TOKEN", hide_env_values = true, value_name = "TOKEN")]
    other_token: Option<String>,
    /// The certificates to trust for the other server [default: --ca if the URLs are the same, or else the system's]
    #[arg(long, env = "WSHLA_OTHER_CA", value_name = "FILE")]
    other_ca: Option<PathBuf>,
    /// A FOM module of the first federation, if its RTI has no MOM to tell the FOM (repeatable)
    #[arg(long, value_name = "FILE")]
    module: Vec<PathBuf>,
    /// The same for the other federation (repeatable)
    #[arg(long, value_name = "FILE")]
    other_module: Vec<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

fn lookahead(text: &str) -> Result<f64> {
    if text.parse() == Ok(0.0) { Ok(0.0) } else { positive(text) }
}

fn read_fom(paths: &[PathBuf]) -> Result<Arc<Fom>> {
    let modules = paths.iter().map(Module::open).collect::<Result<Vec<_>, _>>()?;
    Ok(Fom::new(None, Edition::Hla4, modules.concat())?.into())
}

/// Prints a message for the operator. It is escaped, since it may hold names that federates chose.
fn log(text: &str) {
    eprintln!("{}", printable(text));
}

impl Options {
    fn settings(&self) -> Result<[Settings; 2]> {
        let other = self.remote.second_server(self.other_url.clone(), self.other_token.clone(), self.other_ca.clone());
        ensure!(
            self.federation != self.other || self.remote.url() != other.url(),
            "both sides are the federation {:?} on one server; name another, or give --other-url",
            self.other
        );
        let id = rand::random();
        let settings = |remote: &Remote, federation: &str, opposite: &str, is_first| -> Result<_> {
            let given_window = self.resume_window.map(Duration::from_secs_f64);
            let resume_window = given_window.unwrap_or(wshla_client::Options::RESUME_WINDOW);
            let client = wshla_client::Options { resume_window, ..remote.client_options() };
            // The bridge waits for a server that is down, but a bad URL or certificate file is an error now.
            let route = Route::new(remote.url(), &Network { ca: client.ca.clone(), ..Network::default() })
                .with_context(|| format!("cannot reach the server of {federation:?}"))?;
            let place = if federation == opposite { format!(" at {}", route.authority) } else { String::new() };
            let name = format!("{NAME} {}", self.name.clone().unwrap_or_else(|| format!("to {opposite}")));
            let paths = if is_first { &self.module } else { &self.other_module };
            let given_fom = (!paths.is_empty()).then(|| read_fom(paths)).transpose()?;
            Ok(Settings {
                id,
                given_fom,
                description: format!("the bridge between {:?} and {:?}", self.federation, self.other),
                join: Join::new(federation).url(remote.url()).options(client).name(&name).federate_type(NAME),
                title: format!("{federation:?}{place}"),
                name,
                name_timeout: given_window.map_or(NAME_TIMEOUT, |window| 2 * window),
                selection: self.selection.clone(),
                is_first,
                lookahead: self.lookahead.or(self.timed.then_some(0.0)),
            })
        };
        Ok([
            settings(&self.remote, &self.federation, &self.other, true)?,
            settings(&other, &self.other, &self.federation, false)?,
        ])
    }
}

pub fn run(options: Options) -> Result<()> {
    let ([first, second], [near, far]) = (options.settings()?, channel::pair());
    let (mut one, mut other) = (Side::new(&first, &second, near), Side::new(&second, &first, far));
    block_on(async {
        let stop = stop_signal()?;
        let outcome = tokio::select! {
            () = stop => Ok(()),
            error = one.run() => Err(error),
            error = other.run() => Err(error),
        };
        tokio::join!(one.leave(), other.leave());
        outcome
    })?;
    let (forward, back) = (other.into_stats(), one.into_stats());
    if options.json {
        return print_line(&json!({ "forward": forward, "back": back }).to_string());
    }
    print_line(&format!("From {} to {}: {forward}.", first.title, second.title))?;
    print_line(&format!("From {} to {}: {back}.", second.title, first.title))
}
