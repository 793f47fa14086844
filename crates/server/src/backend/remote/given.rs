//! The modules that federates have given through this server, for an RTI that does not tell its FOM.
//!
//! A federation can be destroyed and created again with other modules, unknown to this server. So its modules are kept
//! only as long as a session that has created or joined it.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use parking_lot::Mutex;
use wshla_fom::Module;

/// Those of one federation.
#[derive(Default)]
pub struct GivenModules(Mutex<Vec<Module>>);

impl GivenModules {
    pub fn add(&self, modules: Vec<Module>) {
        let mut all = self.0.lock();
        for module in modules {
            if !all.iter().any(|old| old.digest() == module.digest()) {
                all.push(module);
            }
        }
    }

    pub fn get(&self) -> Vec<Module> {
        self.0.lock().clone()
    }
}

#[derive(Default)]
pub struct GivenByFederation(Mutex<HashMap<String, Weak<GivenModules>>>);

impl GivenByFederation {
    pub fn of(&self, federation: &str) -> Arc<GivenModules> {
        let mut all = self.0.lock();
        all.retain(|_, given| given.strong_count() > 0);
        let given = all.get(federation).and_then(Weak::upgrade).unwrap_or_default();
        all.insert(federation.into(), Arc::downgrade(&given));
        given
    }

    /// Call this when the federation is known to have ended.
    pub fn forget(&self, federation: &str) {
        self.0.lock().remove(federation);
    }
}
