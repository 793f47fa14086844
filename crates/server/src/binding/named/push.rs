//! Callbacks that are posted to a web service of the federate's own.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use tokio::time::{sleep, timeout};
use wshla_api::{Result, exception};
use wshla_net::http::{Request, Uri};
use wshla_net::{HttpClient, Network, Route, TIMEOUT};

use super::session::{Session, Visit};
use crate::Config;
use crate::host::{Host, hex};
use crate::proxy::Letter;

const FIRST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// How a binding writes a push.
pub trait Pushed: Send + Sync + 'static {
    const CONTENT_TYPE: &'static str;

    /// The body for the letters that follow the one with this number.
    fn push_body(&self, after: u64, letters: &[Arc<Letter>], pending: u64) -> Bytes;
}

/// Refuses a URL whose host the operator has not listed.
pub fn route(config: &Config, url: &str) -> Result<Route> {
    let uri = url.parse().ok().filter(|uri: &Uri| matches!(uri.scheme_str(), Some("http" | "https")));
    let uri =
        uri.ok_or_else(|| exception!(ConnectionFailed, "the URL to push to must start with http:// or https://"))?;
    let (host, port) = (
        uri.host().unwrap_or_default(),
        uri.port_u16().unwrap_or(if uri.scheme_str() == Some("http") { 80 } else { 443 }),
    );
    let address = format!("{host}:{port}");
    if !config
        .push_hosts
        .iter()
        .any(|listed| listed.eq_ignore_ascii_case(host) || listed.eq_ignore_ascii_case(&address))
    {
        return Err(exception!(
            Unauthorized,
            "this server pushes only to hosts that its operator lists; start it with --push-host {address}"
        ));
    }
    Route::new(url, &Network::default()).map_err(|cause| exception!(ConnectionFailed, "the URL to push to: {cause}"))
}

/// Posts each batch until it is accepted, and only then the next. A post that is accepted counts as a visit, and with
/// nothing to say an empty one is made now and then, so the federate stays joined for as long as its service answers.
pub async fn run<T: Pushed>(session: Arc<Session<T>>, host: Arc<Host>, route: Route) {
    let (mailbox, mut web, mut after) = (&session.mailbox, HttpClient::new(route), 0);
    let idle_timeout = host.config.idle_timeout;
    loop {
        _ = timeout(idle_timeout / 3, mailbox.letters_after(after)).await;
        let _speaking = host.speakers.token();
        after = after.max(mailbox.dropped());
        let (is_last, letters) = (mailbox.why_closed().is_some(), mailbox.fetch(after, usize::MAX).unwrap_or_default());
        if session.is_ended() || is_last && letters.is_empty() {
            return;
        }
        let last = after + letters.len() as u64;
        let (body, mut pause) = (session.state.push_body(after, &letters, mailbox.count_after(last)), FIRST_PAUSE);
        while let Err(cause) = post(&mut web, T::CONTENT_TYPE, &session.id(), &body).await {
            if mailbox.why_closed().is_some() {
                return tracing::warn!(to = web.route.authority, "callbacks were not pushed: {cause}");
            }
            sleep(pause).await;
            pause = (pause * 2).min(LONGEST_PAUSE);
        }
        drop(Visit::new(Arc::clone(&session), idle_timeout));
        mailbox.acknowledge(last);
        session.seat.lock().await.0.catch_up();
        after = last;
    }
}

/// Posts a body with its signature.
pub async fn post(web: &mut HttpClient, content_type: &str, secret: &str, body: &Bytes) -> std::io::Result<()> {
    let signature =
        Hmac::<Sha256>::new_from_slice(secret.as_bytes()).expect("any key fits").chain_update(body).finalize();
    let request =
        Request::builder().method("POST").header("content-type", content_type).header("soapaction", r#""callbacks""#);
    let request = request.header("wshla-signature", format!("sha256={}", hex(&signature.into_bytes())));
    let target = web.route.target.clone();
    match timeout(TIMEOUT, web.send(request, &target, body.clone())).await??.status() {
        status if status.is_success() => Ok(()),
        status => Err(std::io::Error::other(format!("it answered {status}"))),
    }
}
