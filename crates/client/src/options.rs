//! How to reach an RTI.

use std::path::PathBuf;
use std::time::Duration;

use wshla_api::Credentials;

/// The default takes the token from `WSHLA_TOKEN` and the certificates from `WSHLA_CA`.
#[derive(Clone)]
pub struct Options {
    /// Sent as the password of a `connect` that has no credentials.
    pub token: Option<String>,
    /// A PEM file of the certificates to trust, in place of the system's.
    pub ca: Option<PathBuf>,
    /// The name that the server's certificate must have, if not the URL's host.
    pub server_name: Option<String>,
    /// A forward proxy, as `http://[USER:PASSWORD@]HOST:PORT`. Without one, `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`
    /// apply to web URLs that are not on loopback.
    pub proxy: Option<String>,
    /// How long to go on trying to resume after the link has broken.
    pub resume_window: Duration,
    /// How long the RTI may stay silent before the session is lost. A new link is tried after half of that time.
    pub response_timeout: Duration,
}

impl Default for Options {
    fn default() -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let (token, ca) = (variable("WSHLA_TOKEN"), variable("WSHLA_CA").map(PathBuf::from));
        let (resume_window, response_timeout) = (Self::RESUME_WINDOW, Self::RESPONSE_TIMEOUT);
        Self { token, ca, server_name: None, proxy: None, resume_window, response_timeout }
    }
}

impl Options {
    /// Long enough for a server to be restarted or upgraded.
    pub const RESUME_WINDOW: Duration = Duration::from_secs(600);
    /// The longest resume window once a federate has been dropped, so that a dead server does not hold up its exit.
    pub const EXIT_RESUME_WINDOW: Duration = Duration::from_secs(60);
    pub const RESPONSE_TIMEOUT: Duration = Duration::from_secs(120);

    pub(crate) fn credentials(&self) -> Option<Credentials> {
        self.token.as_deref().map(|token| Credentials::password(token.trim()))
    }
}
