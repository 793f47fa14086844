//! Signed requests from the server to a web service of a federate's own.

use bytes::Bytes;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use tokio::time::timeout;
use wshla_api::{Result, exception};
use wshla_net::http::{Request, Uri};
use wshla_net::{HttpClient, Network, Route, TIMEOUT};

use crate::config::Config;
use crate::storage::hex;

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

/// Posts a body with its signature.
pub async fn post(http: &mut HttpClient, content_type: &str, secret: &str, body: &Bytes) -> std::io::Result<()> {
    let signature =
        Hmac::<Sha256>::new_from_slice(secret.as_bytes()).expect("any key fits").chain_update(body).finalize();
    let request =
        Request::builder().method("POST").header("content-type", content_type).header("soapaction", r#""callbacks""#);
    let request = request.header("wshla-signature", format!("sha256={}", hex(&signature.into_bytes())));
    let target = http.route.target.clone();
    match timeout(TIMEOUT, http.send(request, &target, body.clone())).await??.status() {
        status if status.is_success() => Ok(()),
        status => Err(std::io::Error::other(format!("it answered {status}"))),
    }
}
