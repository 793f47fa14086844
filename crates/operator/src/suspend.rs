//! `wshla suspend`.

use anyhow::Result;
use wshla_tool::remote::Remote;
use wshla_tool::terminal::print_line;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    remote: Remote,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Options { remote, json }: Options) -> Result<()> {
    let suspended = remote.request("POST", "/v1/suspend", None)?;
    let count = match suspended["federations"].as_u64().unwrap_or_default() {
        1 => "1 federation".into(),
        count => format!("{count} federations"),
    };
    match json {
        true => print_line(&suspended.to_string()),
        false => {
            print_line(&format!("Suspended {count}. Start a server on the same data directory and port to carry on."))
        }
    }
}
