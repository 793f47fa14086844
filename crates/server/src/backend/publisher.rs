//! Keeps this server's federations listed in the registry of another.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout};
use wshla_net::http::{Request, StatusCode};
use wshla_net::{HttpClient, Route, TIMEOUT};

use super::{Backend, Identity};
use crate::config::Config;
use crate::registry::Listing;

/// Changes gather for this long.
const PAUSE: Duration = Duration::from_millis(200);

pub struct Publisher {
    backend: Arc<dyn Backend>,
    config: Arc<Config>,
    http: HttpClient,
    server: String,
    /// What has been published, and when.
    published: BTreeMap<String, (Listing, Instant)>,
    /// A failure that repeats is logged only once.
    last_failure: String,
}

impl Publisher {
    /// `url` is the one that the server listens on.
    pub fn new(backend: Arc<dyn Backend>, url: String) -> Result<Option<Self>, String> {
        let config = Arc::clone(&backend.local().config);
        let Some(registry) = &config.registry else { return Ok(None) };
        let route = Route::new(registry, &config.network()).map_err(|cause| format!("--registry: {cause}"))?;
        let server = config.public_url.as_ref().map_or(url, ToString::to_string);
        if ["//0.0.0.0:", "//[::]:"].iter().any(|any| server.contains(any)) {
            return Err("--registry needs --public-url, which tells others where to find this server".into());
        }
        let (published, last_failure) = Default::default();
        Ok(Some(Self { backend, config, http: HttpClient::new(route), server, published, last_failure }))
    }

    pub async fn run(mut self) {
        let backend = Arc::clone(&self.backend);
        let mut changes = backend.local().changes.subscribe();
        let publishing = async {
            loop {
                let listings = backend.listings(&Identity::default()).await.map_err(io::Error::other);
                let outcome = async { self.publish(listings?).await }.await;
                let failure = outcome.err().map(|cause| cause.to_string()).unwrap_or_default();
                if std::mem::replace(&mut self.last_failure, failure) != self.last_failure
                    && !self.last_failure.is_empty()
                {
                    tracing::warn!(registry = self.http.route.authority, "not published: {}", self.last_failure);
                }
                _ = timeout(self.config.lease / 6, changes.changed()).await;
                sleep(PAUSE).await;
            }
        };
        let _: Option<()> = backend.local().runtime.shutdown.run_until_cancelled(publishing).await;
        // The other nodes of a cluster go on publishing.
        if self.config.cluster.is_none() {
            _ = self.publish(Vec::new()).await;
        }
    }

    /// A listing that the registry refuses does not keep the others out.
    async fn publish(&mut self, listings: Vec<Listing>) -> io::Result<()> {
        let (lease, mut outcome) = (self.config.lease, Ok(()));
        let is_gone = |name: &String, _: &mut _| listings.binary_search_by(|listing| listing.name.cmp(name)).is_err();
        for (name, _) in self.published.extract_if(.., is_gone).collect::<Vec<_>>() {
            outcome = outcome.and(self.request("DELETE", &name, String::new()).await?);
        }
        for listing in listings {
            if self
                .published
                .get(&listing.name)
                .is_none_or(|(published, when)| *published != listing || when.elapsed() > lease / 3)
            {
                let (mut body, now) = (json!(listing), Instant::now());
                body["lease"] = lease.as_secs_f64().into();
                let answer = self.request("PUT", &listing.name, body.to_string()).await?;
                self.published.insert(listing.name.clone(), (listing, now));
                outcome = outcome.and(answer);
            }
        }
        outcome
    }

    /// The inner error is the registry's refusal.
    async fn request(&mut self, method: &str, name: &str, body: String) -> io::Result<io::Result<()>> {
        let [path, server] = [name, &self.server].map(|text| utf8_percent_encode(text, NON_ALPHANUMERIC));
        let path = self.http.route.below(&format!("/v1/registry/federations/{path}?server={server}"));
        let bearer = self.config.registry_token.iter().map(|token| format!("Bearer {}", token.trim()));
        let request =
            bearer.fold(Request::builder().method(method), |request, bearer| request.header("authorization", bearer));
        let response = timeout(TIMEOUT, self.http.send(request, &path, body.into())).await??;
        let said = serde_json::from_slice::<Value>(response.body()).unwrap_or_default();
        Ok(match response.status() {
            StatusCode::NO_CONTENT => Ok(()),
            StatusCode::NOT_FOUND if method == "DELETE" => Ok(()),
            status => Err(io::Error::other(format!("{name:?}: {status} {}", said["message"]))),
        })
    }
}
