//! Finds the RTI and the options in what a federate gives to `connect`, whichever vendor that was written for.

use std::net::IpAddr;
use std::time::Duration;

use wshla_client::extensions::{STEP, setting};
use wshla_client::*;

const DEFAULT_HOST: &str = "127.0.0.1";
const DEFAULT_PORT: u16 = 15164;
const SCHEMES: [&str; 6] = ["ws", "wss", "http", "https", "tcp", "tls"];
/// OpenRTI's. The first two name a host.
const FOREIGN_SCHEMES: [&str; 7] = ["rti", "rtic", "thread", "pipe", "file", "trace", "rtinode"];
const MOM: &str = "wshla.mom";
/// wshla's settings, other than the flags of [`Extensions`].
const KEYS: [&str; 8] = [
    "wshla.token",
    "wshla.ca",
    "wshla.proxy",
    "wshla.serverName",
    "wshla.resumeWindow",
    "wshla.responseTimeout",
    STEP,
    MOM,
];

/// `WSHLA_URL` and `WSHLA_SETTINGS`, with which an operator overrides a federate that cannot be changed.
#[derive(Default)]
pub struct Overrides {
    url: String,
    settings: String,
}

impl Overrides {
    pub fn from_environment() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        Self { url: variable("WSHLA_URL"), settings: variable("WSHLA_SETTINGS") }
    }

    /// Whether the operator gives a token, which replaces the credentials that the federate has for another RTI.
    pub fn has_token(&self) -> bool {
        setting(&self.settings, "wshla.token").is_some_and(|token| !token.is_empty())
    }
}

pub struct Settings {
    pub url: String,
    pub options: Options,
    pub extensions: Extensions,
    /// The settings that turn off extensions, some of which the client asks for by itself.
    pub declined: Vec<String>,
    /// If not, subscriptions to the MOM's classes have no effect, as on an RTI that has only the classes.
    pub has_mom: bool,
    /// Whether the URL comes from the configuration's address.
    pub is_address_used: bool,
}

/// It quotes only the value's first word, since a secret may follow.
fn invalid(key: &str, value: &str, wanted: &str) -> Exception {
    let value = value.split_whitespace().next().unwrap_or_default();
    exception!(InvalidLocalSettingsDesignator, "the setting {key} must be {wanted}, not {value:?}")
}

fn entries(settings: &str) -> impl Iterator<Item = &str> {
    settings.split(['\n', ',', ';']).map(str::trim)
}

/// Refuses a setting of wshla's that would otherwise be ignored.
fn check_own(settings: &str) -> Result<(), Exception> {
    for entry in entries(settings) {
        let is_own = |word: &&str| word.starts_with("wshla.") && word.contains('=');
        if let Some((key, _)) = entry.split_whitespace().skip(1).find(is_own).and_then(|word| word.split_once('=')) {
            let cause = "must follow a comma, a semicolon or a line break";
            return Err(exception!(InvalidLocalSettingsDesignator, "the setting {key} {cause}"));
        }
        match entry.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
            Some((key, value)) if (Extensions::is_flag(key) || key == MOM) && !["true", "false"].contains(&value) => {
                return Err(invalid(key, value, "true or false"));
            }
            Some((key, _)) if key.starts_with("wshla.") && !Extensions::is_flag(key) && !KEYS.contains(&key) => {
                return Err(exception!(InvalidLocalSettingsDesignator, "there is no setting {key:?}"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// The scheme, in lower case, of an entry that is a URL.
fn scheme(entry: &str) -> Option<String> {
    let scheme = entry.split_once("://")?.0;
    scheme.chars().all(|letter| letter.is_ascii_alphanumeric()).then(|| scheme.to_ascii_lowercase())
}

/// A host and a port, either of which may be missing.
#[derive(Clone, Copy, Default, PartialEq)]
struct Address<'a> {
    host: Option<&'a str>,
    port: Option<&'a str>,
}

impl<'a> Address<'a> {
    /// Reads `HOST`, `HOST:PORT` or `[HOST]:PORT`. Pitch's addresses may start with `NAME@`.
    fn parse(text: &'a str) -> Self {
        let text = text.rsplit('@').next().unwrap_or(text);
        let has_port = |(host, _): &(&str, &str)| host.ends_with(']') || !host.contains(':');
        let (host, port) = text.rsplit_once(':').filter(has_port).unwrap_or((text, ""));
        Self::new(Some(host.trim_matches(['[', ']'])), Some(port))
    }

    fn new(host: Option<&'a str>, port: Option<&'a str>) -> Self {
        Self { host: host.filter(|host| !host.is_empty()), port: port.filter(|port| !port.is_empty()) }
    }

    /// An entry that is no `key=value`. Other vendors name files so, which is why a host's name needs a port here.
    fn in_bare_entry(entry: &'a str) -> Option<Self> {
        if scheme(entry).is_some_and(|scheme| FOREIGN_SCHEMES[..2].contains(&&*scheme)) {
            return entry.split(['/', '?']).nth(2).map(Self::parse);
        }
        let address = Self::parse(entry);
        let is_address = address.port.map_or_else(
            || address.host.is_some_and(|host| host == "localhost" || host.parse::<IpAddr>().is_ok()),
            |port| port.bytes().all(|digit| digit.is_ascii_digit()),
        );
        (is_address && !entry.contains(['=', ' ', '/'])).then_some(address)
    }

    fn or(self, other: Self) -> Self {
        Self { host: self.host.or(other.host), port: self.port.or(other.port) }
    }

    fn is_local(self) -> bool {
        self.host.is_none_or(|host| {
            host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
        })
    }

    fn url(self, scheme: &str) -> Result<String, Exception> {
        let port = |text: &str| text.parse().map_err(|_| invalid("for the port", text, "a number up to 65535"));
        let (host, port) = (self.host.unwrap_or(DEFAULT_HOST), self.port.map_or(Ok(DEFAULT_PORT), port)?);
        Ok(if host.contains(':') { format!("{scheme}://[{host}]:{port}") } else { format!("{scheme}://{host}:{port}") })
    }
}

/// `has_secret` says that a token or a password will be sent, which must not cross a network in plain text by default.
fn find_url(address: &str, settings: &str, has_secret: bool) -> Result<String, Exception> {
    let entries = || [address.trim()].into_iter().chain(entries(settings));
    for (url, scheme) in entries().filter_map(|entry| Some((entry, scheme(entry)?))) {
        if SCHEMES.contains(&&*scheme) {
            return Ok(url.into());
        } else if !FOREIGN_SCHEMES.contains(&&*scheme) {
            return Err(invalid("for the URL's scheme", &scheme, "ws, wss, http, https, tcp or tls"));
        }
    }
    if address.contains('/') && scheme(address.trim()).is_none() {
        return Err(exception!(InvalidLocalSettingsDesignator, "the RTI's address must be a URL, HOST or HOST:PORT"));
    }
    let given = |key| setting(settings, key);
    let fedpro = Address::new(given("FedPro.connect.hostname"), given("FedPro.connect.port"));
    let others = [
        entries().find_map(Address::in_bare_entry),
        Some(Address::parse(address.trim())).filter(|_| !address.contains('/')),
        given("crcAddress").map(Address::parse),
        given("crcHost").map(Address::parse),
        Some(Address::new(None, given("crcPort"))),
    ];
    let found = others.into_iter().flatten().fold(fedpro, Address::or);
    let is_secure = has_secret && !found.is_local();
    found.url(match given("FedPro.connect.protocol").map(str::to_ascii_lowercase).as_deref() {
        Some("tcp") => "tcp",
        Some("tls") => "tls",
        Some("websocket") => "ws",
        Some("websocketsecure") => "wss",
        Some(other) => return Err(invalid("FedPro.connect.protocol", other, "tcp, tls, websocket or websocketsecure")),
        // These settings may name another vendor's server, of which only TCP can be expected.
        None if fedpro != Address::default() => ["tcp", "tls"][usize::from(is_secure)],
        None => ["ws", "wss"][usize::from(is_secure)],
    })
}

impl Settings {
    /// `options` are those of the environment, and `has_password` says that the federate gives credentials.
    pub fn new(
        configuration: &RtiConfiguration,
        overrides: &Overrides,
        mut options: Options,
        has_password: bool,
    ) -> Result<Self, Exception> {
        // Of two entries with one key, the first counts.
        let settings = format!("{}\n{}", overrides.settings, configuration.settings);
        check_own(&settings)?;
        let given = |key| setting(&settings, key).filter(|value| !value.is_empty());
        let seconds = |key| {
            let parse = |text: &str| text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            given(key).map(|text| parse(text).ok_or_else(|| invalid(key, text, "a number of seconds"))).transpose()
        };
        options.token = given("wshla.token").map(String::from).or(options.token);
        options.ca = given("wshla.ca").map(Into::into).or(options.ca);
        options.proxy = given("wshla.proxy").map(String::from);
        options.server_name = given("wshla.serverName").or(given("FedPro.tls.sniHostname")).map(String::from);
        options.resume_window = seconds("wshla.resumeWindow")?.unwrap_or(options.resume_window);
        options.response_timeout = seconds("wshla.responseTimeout")?.unwrap_or(options.response_timeout);
        if options.response_timeout.is_zero() {
            return Err(invalid("wshla.responseTimeout", "0", "more than 0"));
        }
        let has_secret = has_password || options.token.is_some() || options.ca.is_some();
        let is_overridden = !overrides.url.trim().is_empty();
        Ok(Self {
            url: match is_overridden {
                true => overrides.url.clone(),
                false => find_url(&configuration.address, &settings, has_secret)?,
            },
            options,
            extensions: Extensions {
                exact_acknowledgements: true,
                counted_retractions: true,
                attribute_dimensions: true,
                ..Extensions::parse(&settings)
            },
            declined: Extensions::declined(&settings).collect(),
            has_mom: given(MOM) != Some("false"),
            is_address_used: !is_overridden && !configuration.address.trim().is_empty(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(address: &str, settings: &str, overrides: &Overrides) -> Result<Settings, Exception> {
        let configuration = RtiConfiguration { address: address.into(), settings: settings.into(), name: "".into() };
        Settings::new(&configuration, overrides, Options { token: None, ca: None, ..Options::default() }, false)
    }

    #[test]
    fn each_vendors_settings_give_a_url() {
        for (address, settings, url) in [
            ("", "", "ws://127.0.0.1:15164"),
            ("", " wss://rti.example/hla \nwshla.token=x", "wss://rti.example/hla"),
            ("tls://rti.example", "crcHost=other", "tls://rti.example"),
            ("rti.example", "", "ws://rti.example:15164"),
            ("rti.example:9", "crcPort=8", "ws://rti.example:9"),
            ("", "crcHost = localhost\r\n crcPort = 8989", "ws://localhost:8989"),
            ("", "crcPort=8989", "ws://127.0.0.1:8989"),
            ("", "crcAddress=10.0.0.1:8989", "ws://10.0.0.1:8989"),
            ("", "crcAddress=MyCrc@booster:8688", "ws://booster:8688"),
            ("", "crcAddress=[::1]:7", "ws://[::1]:7"),
            ("", "crcHost=::1", "ws://[::1]:15164"),
            ("", "crcAddress=", "ws://127.0.0.1:15164"),
            ("", "FedPro.connect.hostname=a,FedPro.connect.port=5,crcAddress=b:6", "tcp://a:5"),
            ("a:5", "FedPro.connect.protocol=websocketsecure", "wss://a:5"),
            ("", "rti://node:14321/path", "ws://node:14321"),
            ("rti://node", "", "ws://node:15164"),
            ("", "node:14321", "ws://node:14321"),
            ("", "10.0.0.1", "ws://10.0.0.1:15164"),
            ("", "(setqb RTI_tcpForwarderAddr \"10.0.0.1:4000\") (setqb RTI_tcpPort 4000)", "ws://127.0.0.1:15164"),
            ("", "rid.mtl", "ws://127.0.0.1:15164"),
            ("", "C:\\MAK\\rid.mtl", "ws://127.0.0.1:15164"),
            ("WSS://h:9", "", "WSS://h:9"),
            ("", "RTI://node?x=1", "ws://node:15164"),
            ("", "thread://", "ws://127.0.0.1:15164"),
            // A token crosses no network in plain text, unless the settings ask for that.
            ("", "crcHost=rti.example;wshla.token=x", "wss://rti.example:15164"),
            ("", "FedPro.connect.hostname=rti.example;wshla.token=x", "tls://rti.example:15164"),
            ("", "crcHost=localhost;wshla.token=x", "ws://localhost:15164"),
        ] {
            assert_eq!(parse(address, settings, &Overrides::default()).unwrap().url, url, "{address:?} {settings:?}");
        }
    }

    #[test]
    fn the_environment_overrides_the_federate() {
        let overrides =
            Overrides { url: "tcp://a:1".into(), settings: "wshla.unreservedNames=true,wshla.token=new".into() };
        let settings = parse("b:2", "crcPort=none\nwshla.token=old\nwshla.resumeWindow=1.5", &overrides).unwrap();
        assert_eq!((&*settings.url, settings.options.token.as_deref()), ("tcp://a:1", Some("new")));
        assert!(overrides.has_token() && !Overrides::default().has_token());
        assert_eq!(settings.options.resume_window, Duration::from_millis(1500));
        assert!(settings.extensions.unreserved_names && !settings.is_address_used);
    }

    #[test]
    fn a_bad_value_is_named() {
        for (settings, cause) in [
            ("crcPort=99999", "up to 65535, not \"99999\""),
            ("FedPro.connect.protocol=udp", "FedPro.connect.protocol must be tcp"),
            ("wshla.resumeWindow=-1", "wshla.resumeWindow must be a number of seconds"),
            ("wshla.responseTimeout=0", "wshla.responseTimeout must be more than 0"),
            ("host:99999", "up to 65535"),
            ("wws://host:9", "not \"wws\""),
            ("wshla.unreservedNames=1", "must be true or false"),
            ("wshla.unreservedName=true", "no setting \"wshla.unreservedName\""),
            ("wshla.ca=ca.pem wshla.token=SECRET", "wshla.token must follow a comma"),
            ("crcAddress=host:9 password=SECRET", "up to 65535"),
        ] {
            let refusal = parse("", settings, &Overrides::default()).err().unwrap();
            assert!(refusal.message().contains(cause) && !refusal.message().contains("SECRET"), "{refusal}");
        }
        assert!(parse("host/path", "", &Overrides::default()).is_err());
    }
}
