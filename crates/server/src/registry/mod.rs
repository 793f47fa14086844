//! The registry: this server's federations, those that other servers have published to it, and federates that can be
//! invited.

mod board;
mod federates;
mod listing;
mod publisher;

use std::sync::Arc;

pub use board::{Board, Lease, Notice, lease};
pub use federates::{Invitation, ListedFederate};
pub use listing::{About, Description, Endpoints, Labels, Listing, Published, Search};
pub use publisher::Publisher;
use wshla_api::{Credentials, FederationInfo, Result};

use crate::host::Host;

impl Host {
    /// The federations that can be joined through this server, by name. `lent` is for a gateway's upstream.
    pub async fn listings(self: &Arc<Self>, lent: Option<&Credentials>) -> Result<Vec<Listing>> {
        let mut all: Vec<_> = self.executions().iter().filter_map(|execution| execution.listing().ok()).collect();
        if let Some(cluster) = &self.cluster {
            all.extend(cluster.listings().await);
        }
        if let Some(gateway) = &self.gateway {
            for (info, members) in gateway.survey(self, lent.cloned()).await? {
                let fom = self.foreign_fom(&info.name);
                all.push(Listing::new(info, members, fom.as_deref(), None));
            }
        }
        all.sort_by(|a, b| a.name.cmp(&b.name));
        all.dedup_by(|a, b| a.name == b.name);
        Ok(all)
    }

    pub async fn listing(self: &Arc<Self>, name: &str, lent: Option<&Credentials>) -> Result<Listing> {
        if self.gateway.is_none() {
            return self.find(name)?.listing();
        }
        self.listings(lent)
            .await?
            .into_iter()
            .find(|found| found.name == name)
            .ok_or_else(|| crate::host::does_not_exist(name))
    }

    pub async fn federations(self: &Arc<Self>) -> Result<Vec<FederationInfo>> {
        let info = |Listing { name, time_implementation, .. }| FederationInfo { name, time_implementation };
        Ok(self.listings(None).await?.into_iter().map(info).collect())
    }
}
