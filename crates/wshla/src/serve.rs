//! `wshla serve`.

use std::io::{IsTerminal, stderr, stdout};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;
use wshla_server::{Config, JournalMode, Server};
use wshla_tool::{block_on, stop_signal};

use crate::signals::Signals;

#[derive(clap::Args)]
pub struct Options {
    /// The address to listen on; port 0 picks one [default: 127.0.0.1:15164]
    #[arg(long, value_name = "HOST:PORT")]
    listen: Option<String>,
    /// A folder of FOM modules that federates can name
    #[arg(long, value_name = "DIR")]
    fom_dir: Option<PathBuf>,
    /// Where saves, journals and the FOM library are kept [default: wshla in the user's data directory]
    #[arg(long, value_name = "DIR", env = "WSHLA_DATA_DIR")]
    data_dir: Option<PathBuf>,
    /// What federations survive: nothing, a crash of the server, or a power loss too [default: local]
    #[arg(long, value_name = "off|local|sync", value_parser = journal_mode)]
    journal: Option<JournalMode>,
    /// A TOML file of settings and limits; flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// How long a federate stays joined after its link has closed [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    resume_window: Option<Duration>,
    /// How long a federate on plain HTTP stays joined without a request [default: 300]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    idle_timeout: Option<Duration>,
    /// Allow plain text on an address that other machines can reach
    #[arg(long)]
    plaintext: bool,
    /// A PEM file with the server's certificate and its chain [default: one that the server makes]
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// A PEM file with the certificate's private key
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// The URL at which others reach the server, with any path prefix; it turns tokens on
    #[arg(long, value_name = "URL")]
    public_url: Option<wshla_net::http::Uri>,
    /// Ask even programs on this machine for a token
    #[arg(long)]
    tokens: bool,
    /// Issue another admin token, for when the first is lost
    #[arg(long)]
    new_admin_token: bool,
    /// Let pages from this origin use the server, such as https://example.org (repeatable)
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
    /// Let federates have their callbacks pushed to this host (repeatable)
    #[arg(long, value_name = "HOST[:PORT]")]
    push_host: Vec<String>,
    /// Be a gateway to the RTI at this URL: tcp://, tls://, ws:// or wss://
    #[arg(long, value_name = "URL", conflicts_with = "cluster")]
    upstream: Option<String>,
    /// Be a gateway to the RTI of this C++ library, another vendor's librti1516e
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cluster", "upstream"])]
    upstream_library: Option<PathBuf>,
    /// The local settings designator for that library, such as rti://127.0.0.1:14321
    #[arg(long, value_name = "TEXT")]
    upstream_settings: Option<String>,
    /// The program that loads that library [default: libexec/wshla-adapter, below this program's prefix]
    #[arg(long, value_name = "FILE", env = "WSHLA_ADAPTER")]
    adapter: Option<PathBuf>,
    /// The password for the upstream RTI
    #[arg(long, value_name = "TOKEN", env = "WSHLA_TOKEN", hide_env_values = true)]
    upstream_token: Option<String>,
    /// Be a node of the cluster on these NATS servers, parted by commas
    #[arg(long, value_name = "NATS-URL", env = "WSHLA_CLUSTER", hide_env_values = true)]
    cluster: Option<String>,
    /// The .creds file of a NATS user
    #[arg(long, value_name = "FILE", env = "NATS_CREDS")]
    cluster_creds: Option<PathBuf>,
    /// The JetStream domain of the hub, if the NATS servers are leaf nodes
    #[arg(long, value_name = "NAME")]
    cluster_domain: Option<String>,
    /// Where the other nodes reach this one [default: the address that it listens on]
    #[arg(long, value_name = "HOST:PORT")]
    advertise: Option<String>,
    /// How long a silent node keeps its federations; the cluster's first node sets it [default: 15]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    lease: Option<Duration>,
    /// Publish this server's federations in the registry of another
    #[arg(long, value_name = "URL")]
    registry: Option<String>,
    /// The token for that registry
    #[arg(long, value_name = "TOKEN", env = "WSHLA_REGISTRY_TOKEN", hide_env_values = true)]
    registry_token: Option<String>,
    /// A PEM file of the certificates to trust for the upstream RTI, NATS and the registry
    #[arg(long, value_name = "FILE", env = "WSHLA_CA")]
    ca: Option<PathBuf>,
    /// A forward proxy for the upstream RTI and the registry [default: HTTPS_PROXY or HTTP_PROXY]
    #[arg(long, value_name = "URL")]
    proxy: Option<String>,
    /// The least important kind of message to log: error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: tracing_subscriber::filter::LevelFilter,
    /// Log one JSON object a line, in place of text
    #[arg(long)]
    log_json: bool,
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

fn journal_mode(text: &str) -> Result<JournalMode, String> {
    toml::Value::from(text).try_into().map_err(|_| "it must be off, local or sync".into())
}

fn read_config(path: &PathBuf) -> Result<Config> {
    let bytes = std::fs::read(path)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    // A comment may hold any bytes.
    let is_damaged = malformed && format!("{:?}", toml::from_str::<toml::Table>(&text)?).contains('\u{fffd}');
    anyhow::ensure!(!is_damaged, "a value is not valid UTF-8; save the file as UTF-8");
    let mut config: Config = toml::from_str(&text)?;
    // A path in the file is relative to the file.
    for named in [&mut config.fom_dir, &mut config.data_dir, &mut config.tls_cert, &mut config.tls_key, &mut config.ca]
        .into_iter()
        .chain([&mut config.cluster_creds, &mut config.upstream_library, &mut config.adapter])
        .flatten()
    {
        *named = path.with_file_name(&*named);
    }
    Ok(config)
}

impl Options {
    fn config(self) -> Result<Config> {
        let read = |path: PathBuf| read_config(&path).with_context(|| format!("cannot use {}", path.display()));
        let file = self.config.map(read).transpose()?.unwrap_or_default();
        let data_dir = self.data_dir.or(file.data_dir).or_else(|| Some(dirs::data_dir()?.join("wshla")));
        Ok(Config {
            listen: self.listen.unwrap_or(file.listen),
            plaintext: self.plaintext || file.plaintext,
            tls_cert: self.tls_cert.or(file.tls_cert),
            tls_key: self.tls_key.or(file.tls_key),
            public_url: self.public_url.or(file.public_url),
            tokens: self.tokens || file.tokens,
            allow_origins: if self.allow_origin.is_empty() { file.allow_origins } else { self.allow_origin },
            push_hosts: if self.push_host.is_empty() { file.push_hosts } else { self.push_host },
            fom_dir: self.fom_dir.or(file.fom_dir),
            data_dir: Some(data_dir.context("this user has no data directory; pass --data-dir")?),
            journal: self.journal.or(file.journal),
            resume_window: self.resume_window.unwrap_or(file.resume_window),
            idle_timeout: self.idle_timeout.unwrap_or(file.idle_timeout),
            upstream: self.upstream.or(file.upstream),
            upstream_library: self.upstream_library.or(file.upstream_library),
            upstream_settings: self.upstream_settings.or(file.upstream_settings),
            adapter: self.adapter.or(file.adapter),
            upstream_token: self.upstream_token.filter(|token| !token.is_empty()).or(file.upstream_token),
            cluster: self.cluster.or(file.cluster),
            cluster_creds: self.cluster_creds.or(file.cluster_creds),
            cluster_domain: self.cluster_domain.or(file.cluster_domain),
            advertise: self.advertise.or(file.advertise),
            lease: self.lease.unwrap_or(file.lease),
            registry: self.registry.or(file.registry),
            registry_token: self.registry_token.or(file.registry_token),
            ca: self.ca.or(file.ca),
            proxy: self.proxy.or(file.proxy),
            ..file
        })
    }
}

pub fn run(options: Options) -> Result<()> {
    let log = tracing_subscriber::fmt()
        .with_max_level(options.log)
        .with_target(false)
        .with_writer(stderr)
        .log_internal_errors(false);
    // The NATS client logs each attempt to reconnect, and at the debug level what it sends.
    let own = Targets::new().with_target("wshla", options.log);
    if options.log_json {
        log.json().flatten_event(true).finish().with(own).init()
    } else {
        log.finish().with(own).init()
    }
    rlimit::increase_nofile_limit(u64::MAX).context("cannot raise the limit on open files")?;
    let (wants_token, config) = (options.new_admin_token, options.config()?);
    if !config.is_gateway() {
        wshla_api::long_handles::refuse();
    }
    block_on(async {
        let (stop, signals) = (stop_signal()?, Signals::listen()?);
        let server = Server::start(config)?;
        let token = (wants_token || server.lacks_admin()).then(|| issue_admin_token(&server)).transpose()?;
        println!("wshla is ready at {}", server.url());
        token.inspect(|line| println!("{line}"));
        if let Some(authority) = server.certificate_authority().filter(|_| !server.address().ip().is_loopback()) {
            tracing::info!("clients can trust this server's certificate through the file {}", authority.display());
        }
        tokio::select! {
            biased;
            () = signals.follow(&server) => Ok(()),
            () = server.suspended() => Ok(()),
            () = stop => Ok(()),
        }
    })
}

/// Gives the line that tells the operator of it. Output that is no terminal may end up in a log that others read.
fn issue_admin_token(server: &Server) -> Result<String> {
    Ok(match stdout().is_terminal() {
        true => format!("The admin token is shown only this once: {}", server.issue_admin_token()?),
        false => format!("The admin token is in the file {}", server.issue_admin_token_file()?.display()),
    })
}
