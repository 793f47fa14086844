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

#[derive(Default)]
pub struct RemoteFoms {
    /// Each with the hash of the FDD or the modules that it was read from, if it was.
    loaded: Mutex<BTreeMap<Key, (String, Weak<Fom>)>>,
}

impl RemoteFoms {
    /// Reads the FDD that an RTI's MOM has given.
    pub async fn load_fdd(&self, federation: &str, fdd: String, edition: Edition) -> Result<Arc<Fom>> {
        self.load((federation.into(), edition), sha256_hex(&fdd), move || FddSubscription::load(&fdd, edition)).await
    }

    /// Merges modules that federates have given.
    pub async fn merge(&self, federation: &str, modules: Vec<Module>, edition: Edition) -> Result<Arc<Fom>> {
        let hash = format!("{:?}", Vec::from_iter(modules.iter().map(Module::digest)));
        self.load((federation.into(), edition), hash, move || Fom::new(None, edition, modules)).await
    }

    async fn load(
        &self,
        key: Key,
        hash: String,
        read: impl FnOnce() -> Result<Fom, wshla_fom::Error> + Send + 'static,
    ) -> Result<Arc<Fom>> {
        let known = self.loaded.lock().get(&key).filter(|(known, _)| *known == hash).and_then(|(_, fom)| fom.upgrade());
        match known {
            Some(fom) => Ok(fom),
            None => Ok(self.insert(key, hash, run_blocking(move || Ok(read()?)).await?)),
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
