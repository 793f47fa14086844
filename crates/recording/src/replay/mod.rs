//! `wshla replay`. A [`Prescan`] reads the recording once. The [`Player`] then paces it and handles callbacks, the
//! [`ReplayState`] puts its events in order, and the [`Emitter`] turns each into calls.

mod emitter;
mod player;
mod prescan;
mod regions;
mod state;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use emitter::Emitter;
use player::Player;
use prescan::Prescan;
use serde_json::json;
use state::ReplayState;
use wshla_client::Extensions;
use wshla_client::generic::{Blocking, block};
use wshla_federate::{Join, leave};
use wshla_tool::model::Model;
use wshla_tool::remote::Remote;
use wshla_tool::stop_signal;
use wshla_tool::terminal::{positive, print_line};

use super::reader::Reader;

/// How long a replay waits after Ctrl-C for a server that does not answer.
const INTERRUPTED_RESUME_WINDOW: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Options {
    /// The recording
    file: PathBuf,
    /// It is created if it does not exist [default: the one that was recorded]
    federation: Option<String>,
    /// How many times faster than it was recorded, or max
    #[arg(long, default_value = "1", value_parser = speed)]
    speed: f64,
    /// Start once the federation has achieved this synchronization point
    #[arg(long, value_name = "LABEL")]
    after: Option<String>,
    /// Take no part in time management, and send everything in receive order
    #[arg(long)]
    untimed: bool,
    /// The name to join with
    #[arg(long, default_value = "replay")]
    name: String,
    #[command(flatten)]
    remote: Remote,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

fn speed(text: &str) -> Result<f64> {
    if text == "max" { Ok(f64::INFINITY) } else { positive(text) }
}

/// A flag that Ctrl-C sets, so that the replay can resign. If the process simply ended, the RTI would hold time back
/// until the resume window closed.
fn interruption(give_up_soon: impl FnOnce() + Send + 'static) -> Result<Arc<AtomicBool>> {
    let (runtime, flag) = (tokio::runtime::Builder::new_current_thread().enable_all().build()?, Arc::default());
    let (signal, is_interrupted): (_, Arc<AtomicBool>) =
        (runtime.block_on(async { stop_signal() })?, Arc::clone(&flag));
    std::thread::spawn(move || {
        runtime.block_on(signal);
        is_interrupted.store(true, Ordering::Relaxed);
        give_up_soon();
    });
    Ok(flag)
}

pub fn run(options: Options) -> Result<()> {
    let mut reader = Reader::open(&options.file)?;
    let prescan = Prescan::read(&mut reader, !options.untimed)?;
    reader.warn_if_cut_short();
    if prescan.ends_at_restore {
        eprintln!("warning: time goes back at a restore, so the replay ends there; --untimed plays it all");
    }
    let (fom, (modules, mim), remote) = (Arc::new(reader.fom()?), reader.modules(), &options.remote);
    let federation = options.federation.as_ref().unwrap_or(&reader.federation);
    let mut join = Join::new(federation).url(remote.url()).options(remote.client_options()).name(&options.name);
    (join.federate_type, join.modules, join.time_type) = ("wshla replay".into(), modules, reader.time_type);
    // The replay keeps no values, so the RTI answers the requests of late joiners.
    let extensions = Extensions { provide_values: true, ..Extensions::default() };
    let (core, _) = block(join.open_with(Blocking, extensions))?;
    let for_signal = core.clone();
    let is_interrupted = interruption(move || for_signal.limit_resume_window(INTERRUPTED_RESUME_WINDOW))?;
    let mut has_created = false;
    let mut play = || {
        let joined;
        (joined, has_created) = block(join.join_or_create(&core, mim.clone()))?;
        let [recorded, found] = [join.time_type, joined.time_type].map(|time_type| time_type.name());
        ensure!(found == recorded, "the recording has {recorded}, but the federation has {found}");
        let objects = Vec::from_iter(prescan.attributes.keys().map(String::as_str));
        let interactions = prescan.interactions.iter().chain(prescan.directed.iter().map(|(_, name)| name));
        let model = block(Model::load(&core, &fom, &objects, &Vec::from_iter(interactions.map(String::as_str))))?;
        let state = ReplayState::new(&prescan, Emitter::new(core.clone().into(), &prescan, &model)?);
        let mut player = Player::new(&core, &prescan, Reader::open(&options.file)?, state, &is_interrupted);
        player.prepare(options.after.as_deref())?;
        let began = Instant::now();
        player.play(options.speed).map(|()| began.elapsed().as_secs_f64())
    };
    let (outcome, left) = (play(), block(leave(&core, has_created.then_some(federation))));
    let (seconds, events) = (outcome?, prescan.events);
    left?;
    match options.json {
        true => print_line(&json!({ "events": events, "seconds": seconds }).to_string()),
        false => print_line(&format!("Played {events} events into {federation:?} in {seconds:.1} s.")),
    }
}
