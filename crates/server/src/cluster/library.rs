//! The object store, and the FOM library in it. An object is never changed: a key names it once it is whole.

use std::io;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::io::AsyncReadExt;

use super::{Cluster, REQUEST_TIMEOUT, failed};
use crate::storage::{Library, random_hex, sha256_hex};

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
    pub(super) async fn put_object(&self, mut content: &[u8]) -> io::Result<String> {
        self.state.check_connected()?;
        let name = random_hex::<16>()?;
        self.objects.put(name.as_str(), &mut content).await.map_err(failed).map(|_| name)
    }

    /// A failure is ignored, since an object that no key names only wastes space.
    pub(super) async fn remove_object(&self, name: Option<String>) {
        if let Some(name) = name {
            _ = self.objects.delete(name).await;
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
            match self.read_object(&name).await {
                Ok(content) => return Ok(Some(content)),
                Err(cause) => failure = Some((name, cause)),
            }
        }
        Ok(None)
    }

    async fn read_object(&self, name: &str) -> io::Result<Vec<u8>> {
        let mut object = self.objects.get(name).await.map_err(failed)?;
        let mut content = Vec::with_capacity(object.info().size + 1);
        while tokio::time::timeout(REQUEST_TIMEOUT, object.read_buf(&mut content)).await?? > 0 {}
        Ok(content)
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
