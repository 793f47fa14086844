//! What an operator can set.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use axum::http::Uri;
use axum::http::uri::Authority;
use serde::{Deserialize, Deserializer};
pub use wshla_journal::Mode as JournalMode;

const LONGEST_SECONDS: u64 = 1_000_000_000;

/// The settings of a server. In a configuration file, each has its name in kebab case, and times are in seconds.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    /// `HOST:PORT`. Port 0 picks a free one.
    pub listen: String,
    /// Allows plain text on an address that other machines can reach.
    pub plaintext: bool,
    /// PEM files. Without them, the server makes a certificate under an authority of its own.
    pub tls_cert: Option<PathBuf>,
    pub tls_key: Option<PathBuf>,
    /// The URL at which others reach the server, through a reverse proxy or by a name. Its path is a prefix of all paths.
    #[serde(deserialize_with = "url")]
    pub public_url: Option<Uri>,
    /// Makes even programs on this machine show a token. A public URL, or an address that is not loopback, turns it on.
    pub tokens: bool,
    /// The origins of other sites' pages that may use the server, such as `https://example.org`.
    pub allow_origins: Vec<String>,
    /// The hosts that callbacks may be pushed to, each as `HOST` or `HOST:PORT`.
    pub push_hosts: Vec<String>,
    /// The only folder whose files a federate can name as FOM modules.
    pub fom_dir: Option<PathBuf>,
    /// Where saves, journals and the FOM library are kept. With none, they last only as long as the server.
    pub data_dir: Option<PathBuf>,
    /// How much a federation survives. The default is `local`, if the server can keep a journal.
    pub journal: Option<JournalMode>,
    /// How long a federate stays joined after its link has closed.
    #[serde(deserialize_with = "seconds")]
    pub resume_window: Duration,
    /// How long a federate on plain HTTP stays joined without a request.
    #[serde(deserialize_with = "seconds")]
    pub idle_timeout: Duration,
    /// How long a peer's machine may leave TCP unanswered before its link counts as closed.
    #[serde(deserialize_with = "seconds")]
    pub link_timeout: Duration,
    /// How often a quiet link is written to, so that middleboxes keep it open and clients know that the server is alive.
    #[serde(deserialize_with = "seconds")]
    pub ping_interval: Duration,
    /// How long the upstream RTI or another node may stay silent before its federates are told that it is lost.
    #[serde(deserialize_with = "seconds")]
    pub response_timeout: Duration,
    /// The threads that federations are spread over.
    pub threads: NonZeroUsize,
    /// Makes the server a gateway to the RTI at this URL.
    pub upstream: Option<String>,
    /// Makes the server a gateway to the RTI of this C++ library, another vendor's `librti1516e`.
    pub upstream_library: Option<PathBuf>,
    /// The local settings designator for that library's `connect`.
    pub upstream_settings: Option<String>,
    /// The program that loads that library. By default it is `libexec/wshla-adapter`, below the server's prefix.
    pub adapter: Option<PathBuf>,
    /// The password for the upstream RTI, unless a federate's own is passed on.
    pub upstream_token: Option<String>,
    /// Makes the server a node of the cluster on these NATS servers, which are parted by commas.
    pub cluster: Option<String>,
    /// A `.creds` file for NATS.
    pub cluster_creds: Option<PathBuf>,
    /// The JetStream domain that holds the buckets, if it is not that of those servers.
    pub cluster_domain: Option<String>,
    /// The `HOST:PORT` at which other nodes reach this one.
    pub advertise: Option<String>,
    /// How long a silent node keeps its federations. The first node of a cluster sets this and the replicas for all.
    #[serde(deserialize_with = "seconds")]
    pub lease: Duration,
    pub replicas: Option<NonZeroUsize>,
    /// Another server, in whose registry this one publishes its federations.
    pub registry: Option<String>,
    pub registry_token: Option<String>,
    /// A PEM file of the certificates to trust for the upstream RTI, NATS and the registry, in place of the system's.
    pub ca: Option<PathBuf>,
    /// A forward proxy for the upstream RTI and the registry, in place of `HTTPS_PROXY` and `HTTP_PROXY`.
    pub proxy: Option<String>,
    pub limits: Limits,
}

/// The sizes past which input is refused and federates are slowed.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Limits {
    /// One frame, request body or WebSocket message.
    #[serde(deserialize_with = "size")]
    pub message_bytes: usize,
    /// The callbacks that a federate has not taken, past which best-effort values give way to newer ones.
    #[serde(deserialize_with = "size")]
    pub best_effort_bytes: usize,
    /// The callbacks that a federate has not taken, past which those who send to it are slowed.
    #[serde(deserialize_with = "size")]
    pub slow_bytes: usize,
    /// What the server holds for one federate, past which the federate is evicted.
    #[serde(deserialize_with = "size")]
    pub evict_bytes: usize,
    /// What waits for one federate's time to come, or for a save to end, past which the federate is resigned. A federation
    /// also keeps at most this much of timestamped changes, for those who subscribe later.
    #[serde(deserialize_with = "size")]
    pub held_bytes: usize,
    /// The attribute values that one federation keeps, past which their owners are asked for them.
    #[serde(deserialize_with = "size")]
    pub cache_bytes: usize,
    /// The longest attribute value that is kept.
    #[serde(deserialize_with = "size")]
    pub cached_value_bytes: usize,
    /// What the data directory holds for one recorder that lags, past which its recording ends.
    #[serde(deserialize_with = "size")]
    pub spool_bytes: usize,
    /// One FOM module, and all that one ZIP archive unpacks to.
    #[serde(deserialize_with = "size")]
    pub fom_bytes: usize,
    /// Levels of elements in a FOM module or a SOAP envelope.
    pub nesting: usize,
    pub federations: usize,
    /// The federations that others have published to the registry, and apart from those, the federates.
    pub listings: usize,
    /// Open connections, and apart from those, the sessions of each binding.
    pub connections: usize,
    /// The processes that have loaded the upstream library. Each connected federate has one.
    pub adapters: usize,
    /// Connections that have shown no token yet. Past this, the oldest is closed.
    #[serde(rename = "strangers")]
    pub unauthenticated: usize,
    /// How long a new connection may take to say what it wants, and to show a token.
    #[serde(deserialize_with = "seconds")]
    pub handshake_time: Duration,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            listen: "127.0.0.1:15164".into(),
            plaintext: false,
            tls_cert: None,
            tls_key: None,
            public_url: None,
            tokens: false,
            allow_origins: Vec::new(),
            push_hosts: Vec::new(),
            fom_dir: None,
            data_dir: None,
            journal: None,
            resume_window: Duration::from_secs(30),
            idle_timeout: Duration::from_secs(300),
            link_timeout: Duration::from_secs(30),
            ping_interval: Duration::from_secs(20),
            response_timeout: wshla_client::Options::RESPONSE_TIMEOUT,
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            upstream: None,
            upstream_library: None,
            upstream_settings: None,
            adapter: None,
            upstream_token: None,
            cluster: None,
            cluster_creds: None,
            cluster_domain: None,
            advertise: None,
            lease: Duration::from_secs(15),
            replicas: None,
            registry: None,
            registry_token: None,
            ca: None,
            proxy: None,
            limits: Limits::default(),
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            message_bytes: 64 << 20,
            best_effort_bytes: 4 << 20,
            slow_bytes: 16 << 20,
            evict_bytes: 512 << 20,
            held_bytes: 512 << 20,
            cache_bytes: wshla_rti::Limits::default().cache_bytes,
            cached_value_bytes: wshla_rti::Limits::default().cached_value_bytes,
            spool_bytes: usize::try_from(8u64 << 30).unwrap_or(usize::MAX),
            fom_bytes: wshla_fom::limits::MODULE_BYTES,
            nesting: wshla_fom::limits::NESTING,
            federations: 1_000,
            listings: 1_000,
            connections: 50_000,
            adapters: 500,
            unauthenticated: 1_000,
            handshake_time: Duration::from_secs(30),
        }
    }
}

impl Config {
    /// The defaults, on a free port of the loopback address.
    pub fn on_any_port() -> Self {
        Self { listen: "127.0.0.1:0".into(), ..Self::default() }
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let times = [self.resume_window, self.idle_timeout, self.link_timeout, self.limits.handshake_time];
        if self.public_url.as_ref().is_some_and(|url| !matches!(url.scheme_str(), Some("http" | "https"))) {
            Err("the public URL must start with https:// or http://".into())
        } else if let Some(origin) =
            self.allow_origins.iter().find(|origin| !origin.contains("://") && *origin != "null")
        {
            Err(format!("the origin {origin:?} needs its scheme, as in https://example.org"))
        } else if self.upstream.is_some() && self.upstream_library.is_some() {
            Err("a gateway has one upstream RTI; give --upstream or --upstream-library, not both".into())
        } else if self.upstream_settings.is_some() && self.upstream_library.is_none() {
            Err("--upstream-settings are for the library that --upstream-library names".into())
        } else if self.is_gateway() && self.cluster.is_some() {
            Err("a gateway has no federations to share in a cluster; give an upstream RTI or --cluster, not both"
                .into())
        } else if self.cluster.is_none() && (self.advertise.is_some() || self.replicas.is_some()) {
            Err("advertise and replicas are for a node, which needs --cluster".into())
        } else if self.journal.is_some_and(|mode| mode != JournalMode::Off) && !self.can_keep_journal() {
            Err("a journal needs a data directory, and a server that is neither a gateway nor a node".into())
        } else if !(1..=300).contains(&self.lease.as_secs()) {
            Err(format!("a lease lasts from 1 to 300 seconds, not {}", self.lease.as_secs_f64()))
        } else if self
            .advertise
            .as_ref()
            .is_some_and(|given| !given.parse().is_ok_and(|at: Authority| at.port().is_some()))
        {
            Err("--advertise takes HOST:PORT".into())
        } else if !(0.01..=20.0).contains(&self.ping_interval.as_secs_f64()) {
            Err(format!("ping-interval is from 0.01 to 20 seconds, not {}", self.ping_interval.as_secs_f64()))
        } else if self.response_timeout.is_zero() {
            Err("response-timeout must be more than 0".into())
        } else if let Some(time) = times.iter().find(|time| time.as_secs() > LONGEST_SECONDS) {
            Err(format!("a timeout may be {LONGEST_SECONDS} seconds, not {}", time.as_secs()))
        } else {
            Ok(())
        }
    }

    pub fn is_gateway(&self) -> bool {
        self.upstream.is_some() || self.upstream_library.is_some()
    }

    pub(crate) fn can_keep_journal(&self) -> bool {
        self.data_dir.is_some() && !self.is_gateway() && self.cluster.is_none()
    }

    pub(crate) fn journal_mode(&self) -> JournalMode {
        if self.can_keep_journal() { self.journal.unwrap_or_default() } else { JournalMode::Off }
    }

    pub(crate) fn network(&self) -> wshla_net::Network {
        wshla_net::Network { ca: self.ca.clone(), server_name: None, proxy: self.proxy.clone() }
    }

    /// The public URL's path, without a slash at its end.
    pub(crate) fn prefix(&self) -> &str {
        self.public_url.as_ref().map_or("", |url| url.path().trim_end_matches('/'))
    }
}

impl Limits {
    pub(crate) fn of_modules(&self) -> wshla_fom::limits::Bounds {
        wshla_fom::limits::Bounds { bytes: self.fom_bytes, nesting: self.nesting }
    }

    pub(crate) fn of_session(&self) -> wshla_engine::Limits {
        let Self { best_effort_bytes, slow_bytes, evict_bytes, held_bytes: burst_bytes, .. } = *self;
        wshla_engine::Limits { best_effort_bytes, slow_bytes, evict_bytes, burst_bytes }
    }

    pub(crate) fn of_federation(&self) -> wshla_rti::Limits {
        let Self { held_bytes, cache_bytes, cached_value_bytes, .. } = *self;
        wshla_rti::Limits { held_bytes, cache_bytes, cached_value_bytes, ..wshla_rti::Limits::default() }
    }
}

fn url<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Uri>, D::Error> {
    String::deserialize(deserializer)?.parse().map(Some).map_err(serde::de::Error::custom)
}

fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    Duration::try_from_secs_f64(f64::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

/// A number of bytes, or text such as "64 MiB".
fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<usize, D::Error> {
    let size = match serde_json::Value::deserialize(deserializer)? {
        // Text that was copied from a web page has a no-break space.
        serde_json::Value::String(text) => text.replace(char::is_whitespace, " ").into(),
        number => number,
    };
    bytesize::ByteSize::deserialize(size)
        .map_err(serde::de::Error::custom)?
        .as_u64()
        .try_into()
        .map_err(serde::de::Error::custom)
}
