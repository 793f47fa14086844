//! A server that has no RTI of its own, and stands in front of another.

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use wshla_api::*;
use wshla_client::Options;
use wshla_net::Route;

use super::{Target, Upstream};
use crate::Config;
use crate::host::Host;
use crate::proxy::setting;

/// The setting that counts the gateways which a session has come through.
const HOPS: &str = "wshla.hops";
const MOST_HOPS: u8 = 8;
const PATIENCE: Duration = Duration::from_secs(10);

type Survey = Vec<(FederationInfo, Vec<MemberInfo>)>;

pub struct Gateway {
    target: Target,
    /// The session through which the registry asks.
    own: tokio::sync::Mutex<Option<Arc<Upstream>>>,
}

impl Gateway {
    pub fn new(url: &str, config: &Config) -> Result<Self, String> {
        Route::new(url, &config.network()).map_err(|cause| format!("--upstream: {cause}"))?;
        let options = Options { token: None, ca: config.ca.clone(), proxy: config.proxy.clone(), ..Options::default() };
        let credentials = config.upstream_token.as_deref().map(|token| Credentials::password(token.trim()));
        let (configuration, gone) = (RtiConfiguration::default(), CancellationToken::new());
        let target = Target { url: url.into(), options, configuration, credentials, gone, node: None };
        Ok(Self { target, own: Default::default() })
    }

    /// For a federate that has connected with these. Settings for wshla end here.
    pub fn target(&self, configuration: Option<RtiConfiguration>, credentials: Option<Credentials>) -> Result<Target> {
        let hops = setting(configuration.as_ref(), HOPS).and_then(|hops| hops.parse().ok()).unwrap_or(0u8);
        if hops >= MOST_HOPS {
            return Err(exception!(ConnectionFailed, "{MOST_HOPS} gateways lead to no RTI; is one its own upstream?"));
        }
        let mut configuration = RtiConfiguration { address: String::new(), ..configuration.unwrap_or_default() };
        let is_ours = |setting: &&str| ["wshla.", "API.version"].iter().any(|key| setting.trim().starts_with(key));
        let others: String =
            configuration.settings.split_inclusive(['\n', ',', ';']).filter(|one| !is_ours(one)).collect();
        configuration.settings = format!("{}\n{HOPS}={}", others.trim_end_matches([',', ';']), hops + 1);
        let credentials = credentials.or_else(|| self.target.credentials.clone());
        Ok(Target { configuration, credentials, ..self.target.clone() })
    }

    /// The upstream RTI's federations, each with its members, as the gateway or the owner of the credentials sees them.
    pub async fn survey(&self, host: &Arc<Host>, credentials: Option<Credentials>) -> Result<Survey> {
        let surveyed = async {
            if credentials.is_some() {
                return survey(&*Upstream::open_aside(host, self.target(None, credentials)?).await?).await;
            }
            let mut own = self.own.lock().await;
            // A session that has failed or been too slow is not kept.
            let upstream = match own.take().filter(|upstream| !upstream.is_over()) {
                Some(upstream) => upstream,
                None => Upstream::open_aside(host, self.target(None, None)?).await?,
            };
            survey(&upstream).await.inspect(|_| *own = Some(upstream))
        };
        let silent =
            |_| exception!(ConnectionFailed, "the upstream RTI has not listed its federations in {PATIENCE:?}");
        tokio::time::timeout(PATIENCE, surveyed).await.map_err(silent)?
    }

    pub fn close(&self) {
        self.own.try_lock().into_iter().for_each(|mut own| *own = None);
    }
}

async fn survey(upstream: &Upstream) -> Result<Survey> {
    let mut all = Vec::new();
    if let Callback::ReportFederationExecutions { federations } =
        upstream.report(&Call::ListFederationExecutions {}).await?
    {
        for info in federations {
            let call = Call::ListFederationExecutionMembers { federation: info.name.clone() };
            if let Callback::ReportFederationExecutionMembers { members, .. } = upstream.report(&call).await? {
                all.push((info, members));
            }
        }
    }
    Ok(all)
}
