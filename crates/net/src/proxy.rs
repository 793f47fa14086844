//! A forward proxy, and which one the environment's variables name for a server.

use std::io;
use std::net::IpAddr;
use std::path::Path;

use hyper::Uri;
use hyper::header::HeaderValue;
use hyper_util::client::proxy::matcher::Matcher;
use ipnet::IpNet;

use crate::trust::{self, Tls};

#[derive(Clone)]
pub(crate) struct Proxy {
    /// `HOST:PORT`.
    pub address: String,
    pub credentials: Option<HeaderValue>,
    /// For the connection to the proxy itself.
    pub tls: Option<Tls>,
}

impl Proxy {
    /// `source` says where the URL comes from. No error quotes the URL, which may hold a secret.
    pub fn new(url: &str, source: &str, ca: Option<&Path>) -> io::Result<Self> {
        let unusable = || {
            let form = "http://[USER:PASSWORD@]HOST:PORT, or the same with https://; SOCKS is not supported";
            io::Error::new(io::ErrorKind::InvalidInput, format!("{source} must be {form}"))
        };
        let matcher = Matcher::builder().all(url.trim()).build_lossy();
        let found = matcher.intercept(&Uri::from_static("http://any")).ok_or_else(unusable)?;
        let host = found.uri().host().ok_or_else(unusable)?;
        let (default_port, tls) = match found.uri().scheme_str() {
            Some("http") => (80, None),
            Some("https") => {
                let name = host.trim_matches(['[', ']']).to_owned().try_into().map_err(|_| unusable())?;
                (443, Some((trust::config_for_proxy(ca)?, name)))
            }
            _ => return Err(unusable()),
        };
        let address = format!("{host}:{}", found.uri().port_u16().unwrap_or(default_port));
        Ok(Self { address, credentials: found.basic_auth().cloned(), tls })
    }

    /// The proxy that the variables name for a server. An IPv6 `host` has no brackets.
    pub fn from_variables(
        variable: impl Fn(&str) -> Option<String>,
        (is_secure, host, port): (bool, &str, u16),
        ca: Option<&Path>,
    ) -> io::Result<Option<Self>> {
        let first_set = |names: &[&'static str]| {
            names.iter().find_map(|name| Some((*name, variable(name).filter(|value| !value.trim().is_empty())?)))
        };
        let exceptions = first_set(&["no_proxy", "NO_PROXY"]).unwrap_or_default().1.to_ascii_lowercase();
        let host = host.trim_end_matches('.').to_ascii_lowercase();
        if exceptions.replace(',', " ").split_whitespace().any(|entry| covers(entry, &host, port)) {
            return Ok(None);
        }
        let names: &[_] = match is_secure {
            true => &["https_proxy", "HTTPS_PROXY"],
            // In a CGI program, the sender of the request sets HTTP_PROXY.
            false if variable("REQUEST_METHOD").is_some() => &[],
            false => &["http_proxy", "HTTP_PROXY"],
        };
        let found = first_set(names).or_else(|| first_set(&["all_proxy", "ALL_PROXY"]));
        found.map(|(name, url)| Self::new(&url, name, ca)).transpose()
    }

    pub fn refusal(&self, status: u16) -> io::Error {
        let remedy = if status == 407 { "; give its user and password, as http://USER:PASSWORD@HOST:PORT" } else { "" };
        io::Error::new(
            io::ErrorKind::PermissionDenied,
            format!("the proxy at {} refused with {status}{remedy}", self.address),
        )
    }
}

/// Whether an entry of `NO_PROXY` stands for a host and port.
fn covers(entry: &str, host: &str, port: u16) -> bool {
    let pattern = match entry.rsplit_once(':').filter(|(rest, _)| rest.ends_with(']') || !rest.contains(':')) {
        Some((pattern, given)) if given.parse() == Ok(port) => pattern,
        Some(_) => return false,
        None => entry,
    };
    let pattern = pattern.trim_matches(['[', ']']).trim_end_matches('.');
    match (host.parse::<IpAddr>(), pattern.strip_prefix('*')) {
        (_, Some(suffix)) => host.ends_with(suffix),
        (Ok(ip), _) => pattern.parse() == Ok(ip) || pattern.parse().is_ok_and(|range: IpNet| range.contains(&ip)),
        (Err(_), _) => format!(".{host}").ends_with(&format!(".{}", pattern.trim_start_matches('.'))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variables_are_read_as_curl_and_go_read_them() {
        for case in include_str!("../tests/proxy-variables.txt").lines().filter(|line| !line.starts_with('#')) {
            let [url, variables, expected] = case.split(" | ").collect::<Vec<_>>()[..] else { panic!("{case}") };
            let variable =
                |name: &str| Some(variables.split("; ").find_map(|it| it.strip_prefix(&format!("{name}=")))?.into());
            let url: Uri = url.parse().unwrap();
            let is_secure = url.scheme_str() == Some("https");
            let (host, port) = (url.host().unwrap(), url.port_u16().unwrap_or(if is_secure { 443 } else { 80 }));
            let outcome = match Proxy::from_variables(variable, (is_secure, host.trim_matches(['[', ']']), port), None)
            {
                Ok(None) => "direct".into(),
                Ok(Some(proxy)) => format!("http{}://{}", if proxy.tls.is_some() { "s" } else { "" }, proxy.address),
                Err(error) => error.to_string(),
            };
            assert!(outcome.starts_with(expected) && !outcome.contains("secret"), "{case}: {outcome}");
        }
    }
}
