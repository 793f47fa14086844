//! A wshla server's registry: finding federations, and being invited into them.

mod background;
mod found;
mod invitations;

use std::fmt;
use std::time::Duration;

use background::Background;
pub use found::{Endpoints, Found, FoundMember, Search};
pub use invitations::{AsyncInvitations, Invitation, Invitations, Offer};
use percent_encoding::{NON_ALPHANUMERIC, PercentEncode, utf8_percent_encode};
use serde::de::DeserializeOwned;
use serde_json::Value;
use wshla_client::generic::{Blocking, Wait, Yielding, block};
use wshla_client::{Exception, ExceptionKind, Options, Result, exception};
use wshla_net::http::Request;
use wshla_net::{HttpClient, Network, Route, TIMEOUT};

use crate::{Join, default_url};

/// The registry of a wshla server. The default is the one at [`default_url`].
///
/// ```no_run
/// use wshla_federate::{Registry, Search};
///
/// for found in Registry::new("https://hla.example").find(&Search::default().class("Car"))? {
///     let federate = found.join().name("counter").connect()?;
/// }
/// # Ok::<(), wshla_federate::Error>(())
/// ```
#[derive(Clone)]
pub struct Registry {
    pub url: String,
    pub options: Options,
}

impl Default for Registry {
    fn default() -> Self {
        Self::new(&default_url())
    }
}

/// Leaves out the token.
impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry").field("url", &self.url).finish_non_exhaustive()
    }
}

fn encoded(text: &str) -> PercentEncode<'_> {
    utf8_percent_encode(text, NON_ALPHANUMERIC)
}

impl Registry {
    pub fn new(url: &str) -> Self {
        Self { url: url.into(), options: Options::default() }
    }

    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    pub fn token(mut self, token: &str) -> Self {
        self.options.token = Some(token.into());
        self
    }

    /// The federations that match and that the token may see, the registry's own first.
    pub fn find(&self, search: &Search) -> Result<Vec<Found>> {
        block(self.find_with(Blocking, search))
    }

    /// As [`Self::find`], for a Tokio runtime.
    pub async fn find_async(&self, search: &Search) -> Result<Vec<Found>> {
        self.find_with(Yielding, search).await
    }

    /// As [`Self::find`], for any way to wait.
    pub async fn find_with(&self, wait: impl Wait, search: &Search) -> Result<Vec<Found>> {
        let (mut connection, path) = (self.connection()?, search.path());
        let background = Background::spawn(None, |background| async move {
            let answer = connection.request::<Vec<Found>>("GET", &path, None, TIMEOUT).await;
            background.update(|slot| *slot = Some(answer));
        })?;
        let mut all = background.until(&wait, Option::take).await.map_err(Failure::exception)?;
        all.iter_mut().for_each(|found| found.registry = self.clone());
        Ok(all)
    }

    /// Lists a federate, which stays listed for as long as the result is kept.
    pub fn offer(&self, offer: Offer) -> Result<Invitations> {
        block(self.offer_with(Blocking, offer)).map(Invitations)
    }

    /// As [`Self::offer`], for a Tokio runtime.
    pub async fn offer_async(&self, offer: Offer) -> Result<AsyncInvitations> {
        self.offer_with(Yielding, offer).await
    }

    /// As [`Self::offer`], for any way to wait.
    pub async fn offer_with<W: Wait>(&self, wait: W, offer: Offer) -> Result<AsyncInvitations<W>> {
        AsyncInvitations::open(self, wait, offer).await
    }

    /// One of the registry's own federations is joined at the URL for which the token was given.
    fn join(&self, federation: &str) -> Join {
        Join::new(federation).url(&self.url).options(self.options.clone())
    }

    fn connection(&self) -> Result<Connection> {
        let Options { token, ca, server_name, proxy, .. } = self.options.clone();
        let route = Route::new(&self.url, &Network { ca, server_name, proxy });
        Ok(Connection { http: HttpClient::new(route.map_err(|cause| exception!(ConnectionFailed, "{cause}"))?), token })
    }
}

/// A connection to a registry.
struct Connection {
    http: HttpClient,
    token: Option<String>,
}

enum Failure {
    /// The same request would be refused again.
    Permanent(Exception),
    Transient(Exception),
}

impl Failure {
    fn exception(self) -> Exception {
        let (Self::Permanent(exception) | Self::Transient(exception)) = self;
        exception
    }
}

impl Connection {
    async fn request<T: DeserializeOwned>(
        &mut self,
        method: &str,
        path: &str,
        body: Option<Value>,
        timeout: Duration,
    ) -> Result<T, Failure> {
        let mut request = Request::builder().method(method);
        if let Some(token) = self.token.as_deref().map(str::trim).filter(|token| !token.is_empty()) {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let (path, body) = (self.http.route.below(path), body.map(|body| body.to_string()).unwrap_or_default());
        let response = tokio::time::timeout(timeout, self.http.send(request, &path, body.into())).await;
        let authority = &self.http.route.authority;
        let failed = |cause: &dyn fmt::Display| {
            Failure::Transient(exception!(ConnectionFailed, "no answer from a registry at {authority}: {cause}"))
        };
        let (head, body) = response.map_err(Into::into).flatten().map_err(|cause| failed(&cause))?.into_parts();
        let foreign = || failed(&format_args!("{}; is that URL a wshla server?", head.status));
        if head.status.is_success() {
            return serde_json::from_slice(if body.is_empty() { b"null" } else { &body }).map_err(|_| foreign());
        }
        let answer: Value = serde_json::from_slice(&body).unwrap_or_default();
        let refusal =
            |kind| answer["message"].as_str().map(|message| Exception::new(kind, message)).ok_or_else(foreign);
        Err(match head.status.as_u16() {
            401 => Failure::Permanent(refusal(ExceptionKind::InvalidCredentials)?),
            403 => Failure::Permanent(refusal(ExceptionKind::Unauthorized)?),
            400 | 413 => Failure::Permanent(refusal(ExceptionKind::RtiInternalError)?),
            _ => Failure::Transient(refusal(ExceptionKind::RtiInternalError)?),
        })
    }
}
