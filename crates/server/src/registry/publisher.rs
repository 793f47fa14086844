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

use super::Listing;
use crate::host::Host;

/// Changes gather for this long.
const PAUSE: Duration = Duration::from_millis(200);

pub struct Publisher {
    host: Arc<Host>,
    web: HttpClient,
    server: String,
    /// What the registry has been told, and when.
    told: BTreeMap<String, (Listing, Instant)>,
    /// Each is logged once.
    last_failure: String,
}

impl Publisher {
    /// `url` is the one that the server listens on.
    pub fn new(host: &Arc<Host>, url: String) -> Result<Option<Self>, String> {
        let Some(registry) = &host.config.registry else { return Ok(None) };
        let route = Route::new(registry, &host.config.network()).map_err(|cause| format!("--registry: {cause}"))?;
        let server = host.config.public_url.as_ref().map_or(url, ToString::to_string);
        if ["//0.0.0.0:", "//[::]:"].iter().any(|any| server.contains(any)) {
            return Err("--registry needs --public-url, which tells others where to find this server".into());
        }
        let (told, last_failure) = Default::default();
        Ok(Some(Self { host: Arc::clone(host), web: HttpClient::new(route), server, told, last_failure }))
    }

    pub async fn run(mut self) {
        let host = Arc::clone(&self.host);
        let mut changes = host.changes.subscribe();
        let publishing = async {
            loop {
                let listings = host.listings(None).await.map_err(io::Error::other);
                let outcome = async { self.tell(listings?).await }.await;
                let failure = outcome.err().map(|cause| cause.to_string()).unwrap_or_default();
                if std::mem::replace(&mut self.last_failure, failure) != self.last_failure
                    && !self.last_failure.is_empty()
                {
                    tracing::warn!(registry = self.web.route.authority, "not published: {}", self.last_failure);
                }
                _ = timeout(host.config.lease / 6, changes.changed()).await;
                sleep(PAUSE).await;
            }
        };
        let _: Option<()> = host.closing.run_until_cancelled(publishing).await;
        // The other nodes of a cluster go on publishing.
        if host.cluster.is_none() {
            _ = self.tell(Vec::new()).await;
        }
    }

    /// One that the registry refuses does not keep the others out.
    async fn tell(&mut self, listings: Vec<Listing>) -> io::Result<()> {
        let (lease, mut outcome) = (self.host.config.lease, Ok(()));
        let is_gone = |name: &String, _: &mut _| listings.binary_search_by(|listing| listing.name.cmp(name)).is_err();
        for (name, _) in self.told.extract_if(.., is_gone).collect::<Vec<_>>() {
            outcome = outcome.and(self.request("DELETE", &name, String::new()).await?);
        }
        for listing in listings {
            if self.told.get(&listing.name).is_none_or(|(told, when)| *told != listing || when.elapsed() > lease / 3) {
                let (mut body, now) = (json!(listing), Instant::now());
                body["lease"] = lease.as_secs_f64().into();
                let answer = self.request("PUT", &listing.name, body.to_string()).await?;
                self.told.insert(listing.name.clone(), (listing, now));
                outcome = outcome.and(answer);
            }
        }
        outcome
    }

    /// The inner error is the registry's refusal.
    async fn request(&mut self, method: &str, name: &str, body: String) -> io::Result<io::Result<()>> {
        let [path, server] = [name, &self.server].map(|text| utf8_percent_encode(text, NON_ALPHANUMERIC));
        let path = self.web.route.below(&format!("/v1/registry/federations/{path}?server={server}"));
        let bearer = self.host.config.registry_token.iter().map(|token| format!("Bearer {}", token.trim()));
        let request =
            bearer.fold(Request::builder().method(method), |request, bearer| request.header("authorization", bearer));
        let response = timeout(TIMEOUT, self.web.send(request, &path, body.into())).await??;
        let said = serde_json::from_slice::<Value>(response.body()).unwrap_or_default();
        Ok(match response.status() {
            StatusCode::NO_CONTENT => Ok(()),
            StatusCode::NOT_FOUND if method == "DELETE" => Ok(()),
            status => Err(io::Error::other(format!("{name:?}: {status} {}", said["message"]))),
        })
    }
}
