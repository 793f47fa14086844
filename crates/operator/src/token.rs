//! `wshla token`.

use anyhow::Result;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;
use wshla_tool::remote::Remote;

#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    remote: Remote,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Issue a token and print it. It cannot be shown again
    Issue {
        #[arg(long, default_value = "federate", value_parser = ["observer", "federate", "admin"])]
        role: String,
        /// A federation that it is for (repeatable) [default: all]
        #[arg(long, value_name = "NAME")]
        federation: Option<Vec<String>>,
        /// Says whose it is
        #[arg(long, default_value = "")]
        name: String,
    },
    /// List the tokens, without their secrets
    List,
    /// Revoke a token, and end its sessions
    Revoke {
        /// Its id, or the token itself
        id: String,
    },
}

pub fn run(Options { action, remote, json }: Options) -> Result<()> {
    match action {
        Action::Issue { role, federation, name } => {
            let issued = remote.request(
                "POST",
                "/v1/tokens",
                Some(json!({ "role": role, "federations": federation, "name": name })),
            )?;
            println!("{}", issued["token"].as_str().filter(|_| !json).map_or_else(|| issued.to_string(), String::from));
        }
        Action::List if json => println!("{}", remote.request("GET", "/v1/tokens", None)?),
        Action::List => {
            let tokens = remote.request("GET", "/v1/tokens", None)?;
            println!("{:<14}{:<10}{:<24} federations", "id", "role", "name");
            for token in tokens.as_array().into_iter().flatten() {
                let [id, role, name] = ["id", "role", "name"]
                    .map(|key| token[key].as_str().unwrap_or_default().escape_debug().to_string());
                let federations =
                    token["federations"].as_array().map_or("all".into(), |_| token["federations"].to_string());
                println!("{id:<14}{role:<10}{name:<24} {federations}");
            }
        }
        Action::Revoke { id } => {
            // A token holds its id. The rest of it must not get into a URL.
            let id = id.strip_prefix("wshla_").and_then(|token| token.split('_').next()).unwrap_or(&id);
            remote.request("DELETE", &format!("/v1/tokens/{}", utf8_percent_encode(id, NON_ALPHANUMERIC)), None)?;
        }
    }
    Ok(())
}
