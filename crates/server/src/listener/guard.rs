//! Who is asking, and whether a browser is asking for a page on another site.

use std::net::IpAddr;
use std::sync::Arc;

use axum::http::header::{self, AUTHORIZATION, HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use wshla_api::Credentials;

use crate::cluster::ForwardedIdentity;
use crate::config::Config;
use crate::http::Refusal;
use crate::proxy::ConnectionInfo;
use crate::runtime::Peer;
use crate::state::ServerState;

/// A request with any of these has come through a proxy, so its loopback peer says nothing about its sender.
const FORWARDING: [&str; 7] =
    ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "cf-connecting-ip"];

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

pub async fn identify(server: &ServerState, peer: Arc<Peer>, headers: &HeaderMap) -> Result<ConnectionInfo, Refusal> {
    let unknown = |refusal: wshla_api::Exception| Refusal(StatusCode::UNAUTHORIZED, refusal.message().into());
    if let Some(signed) = headers.get(ForwardedIdentity::HEADER) {
        let credentials = ForwardedIdentity::credentials(signed.as_bytes());
        let identity = server.backend.authenticate(credentials, &Default::default()).await.map_err(unknown)?;
        match identity.forwarded.as_ref().is_some_and(|forwarded| forwarded.has_failed) {
            true => peer.fail_response(),
            false => peer.confirm_response(),
        }
        peer.set_authenticated();
        return Ok(ConnectionInfo { peer, identity, binding: "" });
    }
    peer.confirm_response();
    let name = text(headers, HOST).unwrap_or("localhost");
    // Another site can point a name of its own at 127.0.0.1.
    if !server.config.tokens && !is_loopback(name) {
        let remedy = "to be reached by that name, start it with --public-url";
        return Err(Refusal(
            StatusCode::FORBIDDEN,
            format!("this server answers to localhost, not to {name:?}; {remedy}"),
        ));
    }
    let mut info = ConnectionInfo::direct(&server.config, peer);
    if FORWARDING.iter().any(|name| headers.contains_key(*name)) {
        info.identity.principal = None;
    }
    if let Some(token) = text(headers, AUTHORIZATION).map(token) {
        let credentials = Credentials::password(token.trim());
        info.identity = server.backend.authenticate(credentials, &info.identity).await.map_err(unknown)?;
        info.peer.set_authenticated();
    }
    Ok(info)
}

/// `Bearer TOKEN`, or `Basic` with the token as its password, which every SOAP toolkit can send.
fn token(authorization: &str) -> String {
    match authorization.split_once(' ').unwrap_or(("", authorization)) {
        (scheme, pair) if scheme.eq_ignore_ascii_case("basic") => {
            String::from_utf8_lossy(&BASE64.decode(pair.trim()).unwrap_or_default())
                .rsplit(':')
                .next()
                .unwrap_or_default()
                .into()
        }
        (_, token) => token.into(),
    }
}

fn is_loopback(host: &str) -> bool {
    host.parse().is_ok_and(|authority: Authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    })
}

/// Gives the origin if it is another site's, which the operator has listed.
pub fn check_origin(config: &Config, headers: &HeaderMap) -> Result<Option<HeaderValue>, Refusal> {
    // An image or a frame has no origin. A link that the user follows is let through.
    let said = |name| text(headers, HeaderName::from_static(name));
    let is_embedded = matches!(said("sec-fetch-site"), Some("cross-site" | "same-site"))
        && said("sec-fetch-dest") != Some("document");
    let Some(origin) = text(headers, ORIGIN).or(is_embedded.then_some("another site")) else { return Ok(None) };
    let own = [text(headers, HOST), config.public_url.as_ref().and_then(|url| Some(url.authority()?.as_str()))];
    if config.allow_origins.iter().any(|listed| listed.trim_end_matches('/').eq_ignore_ascii_case(origin)) {
        Ok(headers.get(ORIGIN).cloned())
    } else if origin.split_once("://").is_some_and(|(_, site)| own.contains(&Some(site))) {
        Ok(None)
    } else {
        let remedy = "to allow that, start it with --allow-origin and that origin";
        Err(Refusal(StatusCode::FORBIDDEN, format!("a page from {origin:?} may not use this server; {remedy}")))
    }
}

/// Tells a browser that a page from this origin may make its requests and read the responses.
pub fn allow(origin: HeaderValue, headers: &mut HeaderMap) {
    headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
    let fixed = [
        (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PUT, DELETE"),
        (
            header::ACCESS_CONTROL_ALLOW_HEADERS,
            "authorization, content-type, last-event-id, soapaction, wshla-session, wshla-sequence",
        ),
        (header::ACCESS_CONTROL_EXPOSE_HEADERS, "wshla-session"),
        (header::ACCESS_CONTROL_MAX_AGE, "600"),
    ];
    headers.extend(fixed.map(|(name, value)| (name, HeaderValue::from_static(value))));
}
