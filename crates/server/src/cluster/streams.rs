//! Connects to NATS, and creates the buckets' streams within what its servers and the account allow.

use std::io;
use std::time::{Duration, Instant};

use async_nats::jetstream::context::CreateStreamErrorKind;
use async_nats::jetstream::stream::{self, Stream};
use async_nats::jetstream::{self, Context, ErrorCode};
use async_nats::{Client, ConnectOptions, ServerAddr};
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::failed;
use crate::config::Config;

/// How long NATS may take to answer.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);
/// The fewest that outlast the loss of a server.
const REPLICAS: usize = 3;
/// How long a new node waits for a third server, before it makes do with two.
const THIRD_SERVER_TIMEOUT: Duration = Duration::from_secs(3);
const ADD_REPLICA_INTERVAL: Duration = Duration::from_secs(5);
/// The description of a stream that has fewer replicas only because NATS had too few servers.
const LACKS_REPLICAS: &str = "wshla adds a third replica once there is a third server";
const LEAST_STREAM_BYTES: i64 = 256 << 10;

/// The size of a stream, for an account that requires one. It is halved for as long as NATS has no room.
pub struct Size {
    pub most_bytes: i64,
    /// It is also at most the account's storage divided by this.
    pub divisor: i64,
}

pub struct Streams {
    pub context: Context,
    /// As the operator has set it.
    replicas: Option<usize>,
    connected_at: Instant,
}

impl Streams {
    pub async fn connect(config: &Config) -> io::Result<Self> {
        let client = connect(config).await?;
        let mut context = match &config.cluster_domain {
            Some(domain) => jetstream::with_domain(client.clone(), domain),
            None => jetstream::new(client.clone()),
        };
        context.set_timeout(REQUEST_TIMEOUT);
        let streams = Self { context, replicas: config.replicas.map(Into::into), connected_at: Instant::now() };
        // A leaf node may have no JetStream of its own, and pass requests on to its hub.
        match config.cluster_domain.is_some() || client.server_info().jetstream || streams.account().await.is_ok() {
            true => Ok(streams),
            false => Err(failed(
                "JetStream is off; start nats-server with --jetstream, or on a leaf node give the hub's --cluster-domain",
            )),
        }
    }

    /// The library's own type for this needs NATS 2.10.
    async fn account(&self) -> io::Result<Value> {
        self.context.request("INFO", &()).await.map_err(failed)
    }

    /// Gives the stream of this name, and creates it if there is none.
    pub async fn open(&self, mut config: stream::Config, size: Size) -> io::Result<Stream> {
        config.num_replicas = self.replicas.unwrap_or(REPLICAS);
        loop {
            let cause = match self.context.get_or_create_stream(config.clone()).await {
                Ok(stream) => return Ok(stream),
                Err(cause) => cause,
            };
            let refused = || failed(format!("{}: {cause}", config.name));
            let CreateStreamErrorKind::JetStream(refusal) = cause.kind() else { return Err(refused()) };
            let is_too_large = match refusal.kind() {
                ErrorCode::STORAGE_RESOURCES_EXCEEDED | ErrorCode::STREAM_MAX_STREAM_BYTES_EXCEEDED => true,
                code => code == ErrorCode::CLUSTER_NO_PEERS && refusal.to_string().contains("storage"),
            };
            let may_have_fewer = self.replicas.is_none() && config.num_replicas == REPLICAS && !is_too_large;
            match refusal.kind() {
                _ if is_too_large && config.max_bytes > LEAST_STREAM_BYTES => config.max_bytes /= 2,
                ErrorCode::STREAM_MAX_BYTES_REQUIRED if config.max_bytes <= 0 => {
                    let share = self.storage(config.num_replicas).await? / size.divisor;
                    config.max_bytes = share.clamp(LEAST_STREAM_BYTES, size.most_bytes);
                }
                // It is one server, or the account has no tier for more replicas.
                ErrorCode::STREAM_REPLICAS_NOT_SUPPORTED | ErrorCode::NO_LIMITS if may_have_fewer => {
                    config.num_replicas = 1;
                }
                ErrorCode::CLUSTER_NO_PEERS if may_have_fewer && self.connected_at.elapsed() > THIRD_SERVER_TIMEOUT => {
                    tracing::warn!("NATS has too few servers for 3 replicas of {}, and must lose none", config.name);
                    (config.num_replicas, config.description) = (REPLICAS - 1, Some(LACKS_REPLICAS.into()));
                }
                _ => return Err(refused()),
            }
        }
    }

    /// The account's storage for each of so many replicas.
    async fn storage(&self, replicas: usize) -> io::Result<i64> {
        let account = self.account().await?;
        let limits = account["tiers"].get(format!("R{replicas}")).unwrap_or(&account);
        let limit = limits["limits"]["max_storage"].as_i64().filter(|bytes| *bytes > 0);
        Ok(limit.unwrap_or(i64::MAX) / replicas as i64)
    }

    /// Returns once a stream that was created with too few servers has all its replicas, and at once for any other.
    pub async fn add_replica(&self, stream: &Stream) {
        let mut config = stream.cached_info().config.clone();
        while config.description.as_deref() == Some(LACKS_REPLICAS) && config.num_replicas < REPLICAS {
            tokio::time::sleep(ADD_REPLICA_INTERVAL).await;
            // An operator, or another node, may have changed it since.
            let Ok(now) = stream.get_info().await else { continue };
            config = now.config;
            let complete = stream::Config { num_replicas: REPLICAS, description: None, ..config.clone() };
            if config.num_replicas < REPLICAS && self.context.update_stream(complete).await.is_ok() {
                return tracing::info!("{} now has {REPLICAS} replicas in NATS", config.name);
            }
        }
    }
}

/// No error repeats a URL, which may hold a password.
async fn connect(config: &Config) -> io::Result<Client> {
    let urls = config.cluster.iter().flat_map(|urls| urls.split(',')).map(|url| url.trim().parse());
    let unusable =
        |_| io::Error::other("--cluster takes nats://[USER:PASSWORD@]HOST[:PORT] or tls://, parted by commas");
    let servers: Vec<ServerAddr> = urls.collect::<Result<_, _>>().map_err(unusable)?;
    let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let options = match servers.iter().find_map(|server| Some((server.username()?, server.password()))) {
        Some((user, Some(password))) => ConnectOptions::with_user_and_password(decoded(user), decoded(password)),
        Some((token, None)) => ConnectOptions::with_token(decoded(token)),
        None => ConnectOptions::new(),
    };
    let options = match &config.cluster_creds {
        Some(file) => options
            .credentials_file(file)
            .await
            .map_err(|cause| io::Error::other(format!("cannot use {} as NATS credentials: {cause}", file.display())))?,
        None => options,
    };
    let options = config.ca.iter().cloned().fold(options, ConnectOptions::add_root_certificates);
    let options =
        options.name("wshla").ping_interval(Duration::from_secs(2)).connection_timeout(Duration::from_secs(2));
    let connected = options.reconnect_delay_callback(|attempts| Duration::from_millis(100) * u32::from(attempts > 1));
    let place = servers.first().map(|first| format!("{}:{}", first.host(), first.port())).unwrap_or_default();
    connected
        .connect(servers)
        .await
        .map_err(|cause| io::Error::other(format!("cannot connect to NATS at {place}: {cause}")))
}
