//! The server's certificate.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use rcgen::{
    BasicConstraints, CertificateParams, DnType, ExtendedKeyUsagePurpose, IsCa, Issuer, KeyPair, KeyUsagePurpose,
};
use rustls::crypto::aws_lc_rs::default_provider;
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tokio_rustls::TlsAcceptor;
use wshla_net::read_pem;

use crate::config::Config;
use crate::error::Error;
use crate::storage::{DataDir, sha256_hex};

/// The authority's certificate, which clients are given, and its key. Both are in the data directory.
const AUTHORITY: &str = "tls/ca.pem";
const AUTHORITY_KEY: &str = "tls/ca-key.pem";
/// The same for a cluster, whose key is in NATS.
pub const CLUSTER_AUTHORITY: &str = "tls/cluster-ca.pem";
/// The name by which a node asks another for the certificate of the cluster's authority, whatever it shows to others.
pub const NODE_NAME: &str = "node.wshla.invalid";

type Certified = (Vec<CertificateDer<'static>>, PrivateKeyDer<'static>);
type Fallible<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The certificates that the server shows. They can be replaced while it runs.
#[derive(Debug, Default)]
pub struct Certificates(Mutex<Option<Loaded>>);

#[derive(Debug)]
struct Loaded {
    usual: Arc<CertifiedKey>,
    for_nodes: Option<Arc<CertifiedKey>>,
}

impl ResolvesServerCert for Certificates {
    fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let loaded = self.0.lock();
        let Loaded { usual, for_nodes } = loaded.as_ref()?;
        Some(Arc::clone(for_nodes.as_ref().filter(|_| hello.server_name() == Some(NODE_NAME)).unwrap_or(usual)))
    }
}

/// The certificate authority that issues the server's own certificate. The default is that of its data directory.
#[derive(Default)]
pub struct Authority {
    /// As PEM.
    cluster_key: Option<String>,
}

impl Authority {
    pub fn of_cluster(key: String) -> Self {
        Self { cluster_key: Some(key) }
    }

    /// The file that clients need in order to trust a certificate that the server has made.
    pub fn file(&self, data_dir: &DataDir) -> PathBuf {
        data_dir.path(if self.cluster_key.is_some() { CLUSTER_AUTHORITY } else { AUTHORITY })
    }
}

impl Certificates {
    pub fn load(&self, config: &Config, data_dir: &DataDir, authority: &Authority) -> Result<(), Error> {
        let (file, cluster_key) = (authority.file(data_dir), authority.cluster_key.as_deref());
        let unusable = |path: &Path, cause: &dyn std::error::Error| Error::File {
            path: path.into(),
            cause: io::Error::other(cause.to_string()),
        };
        let provider = default_provider();
        let certified = |source: &Path, (chain, key): Certified| {
            CertifiedKey::from_der(chain, key, &provider).map(Arc::new).map_err(|cause| unusable(source, &cause))
        };
        let issued =
            || certified(&file, issue(config, data_dir, cluster_key).map_err(|cause| unusable(&file, &*cause))?);
        let usual = match (&config.tls_cert, &config.tls_key) {
            (Some(certificate), Some(key)) => {
                let chain = read_pem(certificate).map_err(|cause| unusable(certificate, &cause))?;
                let first = read_pem(key).and_then(|keys| keys.into_iter().next().ok_or(pem::Error::NoItemsFound));
                certified(certificate, (chain, first.map_err(|cause| unusable(key, &cause))?))?
            }
            (None, None) => issued()?,
            _ => return Err(Error::Setting("--tls-cert and --tls-key go together".into())),
        };
        let for_nodes = cluster_key.is_some().then(issued).transpose()?;
        *self.0.lock() = Some(Loaded { usual, for_nodes });
        Ok(())
    }

    pub fn acceptor(self: Arc<Self>) -> TlsAcceptor {
        let builder = rustls::ServerConfig::builder_with_provider(default_provider().into());
        let builder = builder.with_safe_default_protocol_versions().expect("the provider has the default versions");
        Arc::new(builder.with_no_client_auth().with_cert_resolver(self)).into()
    }
}

/// As PEM.
pub fn new_key() -> io::Result<String> {
    KeyPair::generate().map(|key| key.serialize_pem()).map_err(io::Error::other)
}

/// The authority's certificate is made anew from its key each time. Clients accept any of these as the same authority.
fn authority_of(key: &str) -> Fallible<(CertificateParams, KeyPair)> {
    let (key, mut authority) = (KeyPair::from_pem(key)?, CertificateParams::default());
    let mark = sha256_hex(key.public_key_raw());
    authority.distinguished_name.push(DnType::CommonName, format!("wshla authority {}", &mark[..8]));
    (authority.is_ca, authority.key_usages) =
        (IsCa::Ca(BasicConstraints::Constrained(0)), vec![KeyUsagePurpose::KeyCertSign]);
    Ok((authority, key))
}

pub fn write_authority(data_dir: &DataDir, name: &str, key: &str) -> Fallible<()> {
    let (authority, key) = authority_of(key)?;
    Ok(data_dir.put_file(name, authority.self_signed(&key)?.pem().as_bytes())?)
}

fn own_authority_key(data_dir: &DataDir) -> Fallible<String> {
    let key = match data_dir.file(AUTHORITY_KEY)? {
        Some(pem) => String::from_utf8(pem)?,
        None => new_key().and_then(|key| data_dir.put_file(AUTHORITY_KEY, key.as_bytes()).map(|()| key))?,
    };
    // A certificate holds its public key as it is. One that was made for another key would verify nothing.
    let pair = KeyPair::from_pem(&key)?;
    let certificate = data_dir.file(AUTHORITY)?.and_then(|pem| CertificateDer::from_pem_slice(&pem).ok());
    let is_for_key = certificate.map(|certificate| memchr::memmem::find(&certificate, pair.public_key_raw()).is_some());
    if is_for_key == Some(false) {
        tracing::warn!(file = ?data_dir.path(AUTHORITY), "the authority has a new key, so clients need this file again");
    }
    if is_for_key != Some(true) {
        write_authority(data_dir, AUTHORITY, &key)?;
    }
    Ok(key)
}

/// The authority is made once, and the certificate at each start. Clients then need nothing new when an address changes.
fn issue(config: &Config, data_dir: &DataDir, cluster_key: Option<&str>) -> Fallible<Certified> {
    let (authority, authority_key) = match cluster_key {
        Some(key) => authority_of(key)?,
        None => authority_of(&own_authority_key(data_dir)?)?,
    };
    let mut names = names(config)?;
    names.extend(cluster_key.is_some().then(|| NODE_NAME.into()));
    let mut own = CertificateParams::new(names)?;
    own.distinguished_name.push(DnType::CommonName, "wshla");
    (own.extended_key_usages, own.use_authority_key_identifier_extension) =
        (vec![ExtendedKeyUsagePurpose::ServerAuth], true);
    let key = KeyPair::generate()?;
    let certificate = own.signed_by(&key, &Issuer::new(authority, authority_key))?;
    Ok((vec![certificate.into()], key.into()))
}

/// Every name and address by which this machine is known to be reached.
fn names(config: &Config) -> io::Result<Vec<String>> {
    let addresses = if_addrs::get_if_addrs()?.into_iter().map(|interface| interface.ip().to_string());
    let given =
        [config.public_url.as_ref().and_then(|url| url.host()), config.listen.rsplit_once(':').map(|(host, _)| host)];
    let hostname = gethostname::gethostname().into_string().unwrap_or_default();
    let named = given
        .into_iter()
        .flatten()
        .chain(["localhost", "127.0.0.1", &hostname])
        .map(|name| name.trim_matches(['[', ']']));
    Ok(named.filter(|name| name.is_ascii() && !name.is_empty()).map(String::from).chain(addresses).collect())
}
