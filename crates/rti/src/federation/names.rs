//! The names of federates, which outlast their membership.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use wshla_api::*;

use super::Federation;
use crate::id::FederateId;

/// The names of at least this many resigned federates are kept. Older ones are dropped once in as many joins.
const REMEMBERED: usize = 5_000;

/// The names of joined and resigned federates, as they were at some moment. A clone is cheap.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct FederateNames {
    names: Arc<HashMap<FederateId, Arc<str>>>,
    /// The highest number in a federate's handle.
    pub(crate) issued: u32,
    /// How often the federation has been restored, which gives handles other names.
    pub restores: u32,
}

impl FederateNames {
    #[inline]
    pub fn name(&self, federate: FederateHandle) -> Option<&str> {
        self.names.get(&FederateId::of(federate)).map(|name| &**name)
    }

    /// Whether there has been no join and no restore between the two.
    #[inline]
    pub fn is_same(&self, other: &Self) -> bool {
        (self.issued, self.restores) == (other.issued, other.restores)
    }

    pub(super) fn next(&self) -> Result<FederateId> {
        let next = self.issued.checked_add(1).map(FederateId);
        next.ok_or_else(|| {
            exception!(RtiInternalError, "all 2^32 - 1 federate handles are spent; start a new federation")
        })
    }

    /// The name for each handle from 1 on, which is empty if it is forgotten.
    pub(crate) fn listed(&self) -> Vec<String> {
        (1..=self.issued).map(|number| self.name(FederateId(number).handle()).unwrap_or_default().into()).collect()
    }
}

impl Federation {
    #[inline]
    pub fn federate_names(&self) -> &FederateNames {
        &self.members.federate_names
    }

    /// Restores the result of [`FederateNames::listed`]. The members must be in their slots already.
    pub(crate) fn restore_federate_names(&mut self, listed: &[String], restores: u32) {
        let named = || (1..).map(FederateId).zip(listed).filter(|(_, name)| !name.is_empty());
        let names = Arc::new(named().map(|(federate, name)| (federate, name.as_str().into())).collect());
        self.members.federate_names = FederateNames { names, issued: listed.len() as u32, restores };
        let federates = named().map(|(federate, _)| federate);
        self.members.resigned = federates.filter(|federate| self.members.with_handle(*federate).is_none()).collect();
    }

    pub(super) fn add_federate_name(&mut self, federate: FederateId, name: Arc<str>) {
        Arc::make_mut(&mut self.members.federate_names.names).insert(federate, name);
        self.members.federate_names.issued = federate.0;
        if (federate.0 as usize).is_multiple_of(REMEMBERED) {
            self.forget_resigned();
        }
    }

    /// Drops the names of federates that resigned long ago, unless they produced an object or a queued message that
    /// still exists.
    fn forget_resigned(&mut self) {
        let registrants = self.objects.table.iter().map(|(_, object)| object.producer);
        let mut producers = BTreeSet::new();
        producers.extend(registrants.chain(self.time.held.iter().map(|(_, held)| held.message.producer)));
        let (names, resigned) = (Arc::make_mut(&mut self.members.federate_names.names), &mut self.members.resigned);
        let old = ..resigned.len().saturating_sub(REMEMBERED);
        resigned
            .extract_if(old, |federate| !producers.contains(federate))
            .for_each(|federate| _ = names.remove(&federate));
    }
}
