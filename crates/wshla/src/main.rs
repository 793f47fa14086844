//! The command line.

mod fom;
mod serve;
mod signals;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use wshla_operator::{ls, suspend, tail, token, top, why};
use wshla_recording::{export, record, replay};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// An HLA run-time infrastructure that federates reach through web services.
#[derive(Parser)]
#[command(name = "wshla", version)]
enum Command {
    /// Start an RTI and a sample federation, and show it running.
    Demo(wshla_demo::Options),
    /// Run the RTI: the Federate Protocol, SOAP and JSON, on one port.
    Serve(Box<serve::Options>),
    /// Stop a server, and leave its federations to the next one on its data directory.
    Suspend(suspend::Options),
    /// Check, show and merge FOM modules, or generate types from them.
    #[command(subcommand)]
    Fom(fom::Command),
    /// List federations, or the federates, declarations or objects of one.
    Ls(ls::Options),
    /// Show a federation's federates with their rates, backlog and time, as they change.
    Top(top::Options),
    /// Explain what a federation waits for, or why a federate does not receive an attribute.
    Why(why::Options),
    /// Print a federation's objects, and then its updates and interactions as they are sent.
    Tail(tail::Options),
    /// Record a federation's traffic to an MCAP file.
    Record(record::Options),
    /// Play a recording into a federation.
    Replay(replay::Options),
    /// Convert a recording to JSON Lines or CSV.
    Export(export::Options),
    /// Join two federations, and mirror objects, interactions and synchronization points between them.
    Bridge(wshla_bridge::Options),
    /// Issue, list and revoke the tokens of a running server.
    Token(token::Options),
    /// Measure round trips, update rates, time steps, objects and joins.
    Bench(wshla_bench::Options),
    /// Print the script that completes these commands in a shell.
    Completions { shell: clap_complete::Shell },
    #[command(hide = true)]
    BenchFederate(wshla_bench::FederateOptions),
    #[command(hide = true)]
    BenchRelay(wshla_bench::relay::Options),
}

fn complete(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "wshla", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Demo(options) => wshla_demo::run(options),
        Command::Serve(options) => serve::run(*options),
        Command::Suspend(options) => suspend::run(options),
        Command::Fom(command) => fom::run(command),
        Command::Ls(options) => ls::run(options),
        Command::Top(options) => top::run(options),
        Command::Why(options) => why::run(options),
        Command::Tail(options) => tail::run(options),
        Command::Record(options) => record::run(options),
        Command::Replay(options) => replay::run(options),
        Command::Export(options) => export::run(options),
        Command::Bridge(options) => wshla_bridge::run(options),
        Command::Completions { shell } => complete(shell),
        Command::Token(options) => token::run(options),
        Command::Bench(options) => wshla_bench::run(options),
        Command::BenchFederate(options) => wshla_bench::run_federate(options),
        Command::BenchRelay(options) => wshla_bench::relay::run(options),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads the output, such as `head`, has had enough.
        Err(error)
            if error.downcast_ref().is_some_and(|cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
