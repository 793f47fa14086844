//! Objects that keys name, and the FOM library in them. An object is never changed: a key names it once it is whole.

use std::io;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Cluster;
use crate::storage::{Library, sha256_hex};

const MODULES: &str = "modules.";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Stored {
    name: String,
    object: String,
}

fn key(name: &str) -> String {
    format!("{MODULES}{}", sha256_hex(name))
}

impl Cluster {
    /// Gives the new object's name.
    pub(super) async fn put_object(&self, content: &[u8]) -> io::Result<String> {
        self.state.check_connected()?;
        self.objects.put(content).await
    }

    /// A failure is ignored, since an object that no key names only wastes space.
    pub(super) async fn remove_object(&self, name: Option<String>) {
        if let Some(name) = name {
            _ = self.objects.remove(&name).await;
        }
    }

    /// The object that a key names. If another node replaces it meanwhile, the new one is read.
    pub(super) async fn object<T: DeserializeOwned>(
        &self,
        key: &str,
        name_in: impl Fn(T) -> Option<String>,
    ) -> io::Result<Option<Vec<u8>>> {
        let mut failure = None;
        while let Some(name) = self.state.get(key).await?.1.and_then(&name_in) {
            if let Some((_, cause)) = failure.take_if(|(failed, _)| *failed == name) {
                return Err(cause);
            }
            match self.objects.get(&name).await {
                Ok(content) => return Ok(Some(content)),
                Err(cause) => failure = Some((name, cause)),
            }
        }
        Ok(None)
    }
}

impl Library for Arc<Cluster> {
    fn put_module(&self, name: &str, content: &[u8]) -> io::Result<()> {
        let (name, content) = (name.to_owned(), content.to_vec());
        self.block(|cluster| async move {
            let stored = Stored { object: cluster.put_object(&content).await?, name };
            let replaced = cluster.state.change(&key(&stored.name), |value| value.replace(stored.clone())).await?;
            cluster.remove_object(replaced.map(|old| old.object)).await;
            Ok(())
        })
    }

    fn module(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let key = key(name);
        self.block(|cluster| async move { cluster.object(&key, |stored: Stored| Some(stored.object)).await })
    }

    fn remove_module(&self, name: &str) -> io::Result<bool> {
        let key = key(name);
        self.block(|cluster| async move {
            let removed = cluster.state.change::<Stored, _>(&key, Option::take).await?.map(|old| old.object);
            cluster.remove_object(removed.clone()).await;
            Ok(removed.is_some())
        })
    }

    fn modules(&self) -> io::Result<Vec<String>> {
        self.block(|cluster| async move { cluster.state.catch_up().await })?;
        Ok(self.state.all_cached::<Stored>(MODULES).into_iter().map(|(_, stored, _)| stored.name).collect())
    }
}
