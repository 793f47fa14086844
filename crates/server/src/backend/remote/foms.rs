//! The FOMs of federations on other RTIs. Each is parsed once, and kept only while a federate here uses names by it.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use wshla_api::{Edition, Result};
use wshla_fom::{FddSubscription, Fom, Module, module_subscription};

use crate::runtime::run_blocking;
use crate::storage::sha256_hex;

/// The federation's name, and the edition of the federates that use the FOM.
type Key = (String, Edition);

pub struct RemoteFoms {
    /// Each with the hash of the FDD that it was read from, if it was.
    loaded: Mutex<BTreeMap<Key, (String, Weak<Fom>)>>,
    /// The modules that each federation has been given through this server, for an RTI that does not tell its FOM. The
    /// federation that was given any last comes last.
    given: Mutex<Vec<(String, Vec<Module>)>>,
    most_federations: usize,
}

impl RemoteFoms {
    pub fn new(most_federations: usize) -> Self {
        Self { loaded: Mutex::default(), given: Mutex::default(), most_federations }
    }

    pub fn add_given(&self, federation: &str, modules: Vec<Module>) {
        let mut given = self.given.lock();
        let mut all = Vec::from_iter(given.extract_if(.., |(name, _)| name == federation).flat_map(|(_, old)| old));
        for module in modules {
            if !all.iter().any(|old| old.digest() == module.digest()) {
                all.push(module);
            }
        }
        given.push((federation.into(), all));
        let excess = given.len().saturating_sub(self.most_federations);
        given.drain(..excess);
    }

    pub fn given(&self, federation: &str) -> Vec<Module> {
        self.given.lock().iter().find(|(name, _)| name == federation).map(|(_, all)| all.clone()).unwrap_or_default()
    }

    /// Call this when the federation is known to have ended.
    pub fn forget_given(&self, federation: &str) {
        self.given.lock().retain(|(name, _)| name != federation);
    }

    /// Reads the FDD that an RTI's MOM has given.
    pub async fn load_fdd(&self, federation: &str, fdd: String, edition: Edition) -> Result<Arc<Fom>> {
        let (key, hash) = ((federation.to_owned(), edition), sha256_hex(&fdd));
        let known = self.loaded.lock().get(&key).filter(|(known, _)| *known == hash).and_then(|(_, fom)| fom.upgrade());
        match known {
            Some(fom) => Ok(fom),
            None => Ok(self.insert(key, hash, run_blocking(move || Ok(FddSubscription::load(&fdd, edition)?)).await?)),
        }
    }

    /// Adds the modules that an RTI has sent. Federates whose FOMs then have the same modules share one.
    pub async fn extend(
        &self,
        federation: &str,
        fom: Arc<Fom>,
        records: Vec<u8>,
        held: Vec<Module>,
        edition: Edition,
    ) -> Result<Arc<Fom>> {
        let fom = run_blocking(move || Ok(module_subscription::merge(&fom, &records, &held)?)).await?;
        let key = (federation.to_owned(), edition);
        let known = self.loaded.lock().get(&key).and_then(|(_, fom)| fom.upgrade());
        Ok(known.filter(|known| known.has_same_modules(&fom)).unwrap_or_else(|| self.insert(key, String::new(), fom)))
    }

    /// Merges modules that federates have given.
    pub async fn merge(&self, federation: &str, modules: Vec<Module>, edition: Edition) -> Result<Arc<Fom>> {
        let fom = run_blocking(move || Ok(Fom::new(None, edition, modules)?)).await?;
        Ok(self.insert((federation.into(), edition), String::new(), fom))
    }

    fn insert(&self, key: Key, hash: String, fom: Fom) -> Arc<Fom> {
        let (fom, mut foms) = (Arc::new(fom), self.loaded.lock());
        foms.retain(|_, (_, fom)| fom.strong_count() > 0);
        foms.insert(key, (hash, Arc::downgrade(&fom)));
        fom
    }

    pub fn get(&self, federation: &str) -> Option<Arc<Fom>> {
        let foms = self.loaded.lock();
        let in_edition = |edition| foms.get(&(federation.into(), edition))?.1.upgrade();
        [Edition::Hla4, Edition::Evolved].into_iter().find_map(in_edition)
    }
}
