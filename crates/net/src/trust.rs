//! Verifying a server's certificate, against the system's authorities or the user's file.

use std::io;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};

static SYSTEM: LazyLock<Vec<CertificateDer<'static>>> =
    LazyLock::new(|| rustls_native_certs::load_native_certs().certs);

/// What to trust, and the name that the certificate must have.
pub type Tls = (Arc<ClientConfig>, ServerName<'static>);

pub fn config(ca: Option<&Path>) -> io::Result<Arc<ClientConfig>> {
    trusting(ca, ca.is_none())
}

/// The user's file is usually the server's own authority, so a proxy may have a certificate from the system's too.
pub fn config_for_proxy(ca: Option<&Path>) -> io::Result<Arc<ClientConfig>> {
    trusting(ca, true)
}

/// The items of one kind in a PEM file, which may start with a byte-order mark.
pub fn read_pem<T: PemObject>(path: &Path) -> Result<Vec<T>, pem::Error> {
    let text = std::fs::read(path).map_err(pem::Error::Io)?;
    T::pem_slice_iter(text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&text)).collect()
}

fn trusting(ca: Option<&Path>, trusts_system: bool) -> io::Result<Arc<ClientConfig>> {
    let source = ca.map_or("the system's certificates".into(), |path| path.display().to_string());
    let unusable = |cause: &dyn std::error::Error| io::Error::other(format!("cannot use {source}: {cause}"));
    let given: Option<Vec<CertificateDer>> = ca.map(read_pem).transpose().map_err(|cause| unusable(&cause))?;
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(given.iter().chain(trusts_system.then(|| &*SYSTEM)).flatten().cloned());
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let chains = WebPkiServerVerifier::builder_with_provider(roots.into(), Arc::clone(&provider)).build();
    let verifier = Verifier { pinned: given.unwrap_or_default(), chains: chains.map_err(|cause| unusable(&cause))? };
    let builder = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(io::Error::other)?;
    Ok(Arc::new(builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier)).with_no_client_auth()))
}

/// WebPKI's checks, except that a server may present a certificate from the user's file itself. `openssl req -x509`
/// makes a self-signed CA certificate, which WebPKI refuses as a server's certificate.
#[derive(Debug)]
struct Verifier {
    pinned: Vec<CertificateDer<'static>>,
    chains: Arc<WebPkiServerVerifier>,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.pinned.iter().any(|pinned| pinned[..] == certificate[..]) {
            return rustls::client::verify_server_name(&certificate.try_into()?, name)
                .map(|()| ServerCertVerified::assertion());
        }
        self.chains.verify_server_cert(certificate, chain, name, ocsp, now)
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.chains.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.chains.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.chains.supported_verify_schemes()
    }
}
