//! The console's files, embedded as they are written. They hold nothing of any federation, so they need no token.

use axum::extract::Path;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY};
use axum::response::{IntoResponse, Response};
use quick_xml::escape::escape;

use crate::config::Config;
use crate::http::Refusal;

/// Nothing comes from another host, nothing inline runs, no text can be parsed as HTML, and no site can frame the page.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

macro_rules! embed {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../../../console/page/", $name)))),*] };
}

const PAGE: &str = include_str!("../../../../console/page/index.html");
const FILES: &[(&str, &str)] = embed![
    "api.js",
    "base.css",
    "declarations.js",
    "dom.js",
    "editor.js",
    "federation.js",
    "fom.js",
    "format.js",
    "forms.js",
    "home.js",
    "icon.svg",
    "inspector.js",
    "interactions.js",
    "main.js",
    "objects.js",
    "overview.js",
    "steering.js",
    "timeline.js",
    "views.css",
    "why.js",
    "widgets.js"
];

fn respond(content_type: &'static str, content: impl IntoResponse) -> Response {
    ([(CONTENT_TYPE, content_type), (CONTENT_SECURITY_POLICY, POLICY), (REFERRER_POLICY, "no-referrer")], content)
        .into_response()
}

/// Behind a path prefix the links are made absolute, since the page may be visited without the prefix's last slash.
pub fn page(config: &Config) -> Response {
    let page = match config.prefix() {
        "" => PAGE.into(),
        prefix => PAGE.replace("\"console/", &format!("\"{}/console/", escape(prefix))),
    };
    respond("text/html; charset=utf-8", page)
}

pub async fn file(Path(wanted): Path<String>) -> Result<Response, Refusal> {
    let missing = || Refusal(StatusCode::NOT_FOUND, "the console has no such file".into());
    let (name, content) = FILES.iter().find(|(name, _)| *name == wanted).ok_or_else(missing)?;
    let content_type = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "image/svg+xml",
    };
    Ok(respond(content_type, *content))
}
