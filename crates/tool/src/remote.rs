//! The server that an operator's command talks to.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use bytes::Bytes;
use http_body_util::{BodyExt, Limited};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;
use tokio::time::timeout;
use wshla_client::Options;
use wshla_net::http::{Request, StatusCode};
use wshla_net::{HttpClient, Incoming, Network, Route, TIMEOUT};

use crate::block_on;
use crate::terminal::{positive, printable};

const SILENCE_PARTS: u32 = 8;

#[derive(Clone, clap::Args)]
pub struct Remote {
    /// The server
    #[arg(long, global = true, env = "WSHLA_URL", default_value = "http://127.0.0.1:15164")]
    url: String,
    /// Other users of this machine can see a flag, but not the variable
    #[arg(long, global = true, env = "WSHLA_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// A PEM file of the certificates to trust, in place of the system's
    #[arg(long, global = true, env = "WSHLA_CA", value_name = "FILE")]
    ca: Option<PathBuf>,
    /// How long a server that has been reached may stay silent before it counts as lost [default: 120]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = positive)]
    response_timeout: Option<f64>,
}

/// A response that is no success.
#[derive(Debug, thiserror::Error)]
#[error("{status}: {message}")]
pub struct Refused {
    pub status: StatusCode,
    message: String,
}

/// The path of one of a federation's resources, with the query parameters that have a value.
pub fn path(federation: &str, resource: &str, query: &[(&str, Option<String>)]) -> String {
    let encode = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
    let given = query.iter().filter_map(|(key, value)| Some(format!("{key}={}", encode(value.as_ref()?))));
    format!("/v1/federations/{}/{resource}?{}", encode(federation), given.collect::<Vec<_>>().join("&"))
}

impl Remote {
    /// Makes a request of the JSON API.
    pub fn request(&self, method: &str, path: &str, body: Option<Value>) -> Result<Value> {
        block_on(async {
            let answer = timeout(TIMEOUT, self.open(method, path, body).await?.collect()).await??.to_bytes();
            Ok(serde_json::from_slice(&answer).unwrap_or(Value::Null))
        })
    }

    pub fn get(&self, path: &str) -> Result<Value> {
        self.request("GET", path, None)
    }

    /// Makes a request, and gives the body of its response as it comes.
    pub async fn open(&self, method: &str, path: &str, body: Option<Value>) -> Result<Incoming> {
        let mut http = HttpClient::new(Route::new(&self.url, &Network { ca: self.ca.clone(), ..Network::default() })?);
        let mut request = Request::builder().method(method);
        if let Some(token) = self.token() {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let (path, body) = (http.route.below(path), body.map(|body| body.to_string()).unwrap_or_default());
        let response = timeout(TIMEOUT, http.stream(request, &path, body.into())).await.map_err(Into::into).flatten();
        let response = response.with_context(|| format!("no answer from a server at {}", http.route.authority))?;
        let status = response.status();
        if !status.is_success() {
            let answer = timeout(TIMEOUT, Limited::new(response.into_body(), 1 << 20).collect()).await?;
            let answer: Value =
                answer.ok().and_then(|body| serde_json::from_slice(&body.to_bytes()).ok()).unwrap_or_default();
            let message = printable(answer["message"].as_str().unwrap_or("is that URL a wshla server?")).into();
            return Err(Refused { status, message }.into());
        }
        Ok(response.into_body())
    }

    /// Waits for the next piece of a stream. Cancelling it loses nothing.
    pub async fn next_piece(&self, stream: &mut Incoming) -> Result<Bytes> {
        let limit = self.client_options().response_timeout;
        // It waits in several parts, so that a suspension of this process uses up only one of them.
        let mut piece = None;
        for _ in 0..SILENCE_PARTS {
            piece = timeout(limit / SILENCE_PARTS, stream.frame()).await.ok();
            if piece.is_some() {
                break;
            }
        }
        let piece = piece.with_context(|| format!("the server has not answered for {limit:?}"))?;
        let piece =
            piece.context("the server has closed the stream")?.ok().context("the link to the server has broken")?;
        Ok(piece.into_data().unwrap_or_default())
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn client_options(&self) -> Options {
        let given = self.response_timeout.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        let response_timeout = given.unwrap_or(Options::RESPONSE_TIMEOUT);
        Options { token: self.token().map(String::from), ca: self.ca.clone(), response_timeout, ..Options::default() }
    }

    /// A second server. It is given this one's token and certificates only if it has the same URL.
    pub fn second_server(&self, url: Option<String>, token: Option<String>, ca: Option<PathBuf>) -> Self {
        let other =
            Self { url: url.unwrap_or_else(|| self.url.clone()), token, ca, response_timeout: self.response_timeout };
        if other.url() != self.url() {
            return other;
        }
        Self { token: other.token.or(self.token.clone()), ca: other.ca.or(self.ca.clone()), ..other }
    }

    /// The federation that was named, or else the server's only one.
    pub fn federation(&self, named: Option<String>) -> Result<String> {
        if let Some(name) = named {
            return Ok(name);
        }
        let all = self.get("/v1/federations")?;
        let own = all.as_array().into_iter().flatten().filter(|one| one["remote"] != true);
        match &own.filter_map(|one| one["name"].as_str()).collect::<Vec<_>>()[..] {
            [] => bail!("the server has no federation"),
            [only] => Ok((*only).into()),
            names => bail!("name one of the server's federations: {names:?}"),
        }
    }

    fn token(&self) -> Option<&str> {
        self.token.as_deref().map(str::trim).filter(|token| !token.is_empty())
    }
}
