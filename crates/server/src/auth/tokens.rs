//! The tokens that have been issued. Only their hashes are kept.

use std::io;
use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use wshla_api::{Exception, Result, exception};

use super::{Permissions, Principal};
use crate::storage::{DataDir, random_hex, sha256_hex};

const FILE: &str = "tokens.json";
const VERSION: u32 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StoredToken {
    id: String,
    sha256: String,
    #[serde(rename = "grant")]
    permissions: Permissions,
}

/// Where tokens are kept: in a file, or in the cluster.
pub trait TokenStore: Send + Sync {
    /// As they were last read or written.
    fn all(&self) -> Vec<StoredToken>;

    /// Adds or removes the token with a hash. This blocks.
    fn set(&self, sha256: &str, token: Option<StoredToken>) -> io::Result<()>;
}

pub struct TokenFile {
    data_dir: Arc<DataDir>,
    tokens: Mutex<Vec<StoredToken>>,
    writing: Mutex<()>,
}

#[derive(Serialize, Deserialize)]
struct Content {
    version: u32,
    tokens: Vec<StoredToken>,
}

impl TokenFile {
    pub fn open(data_dir: Arc<DataDir>) -> io::Result<Self> {
        let content = data_dir.file(FILE)?.map(|bytes| serde_json::from_slice(&bytes)).transpose();
        let tokens = match content.map_err(|cause| io::Error::other(format!("{FILE} is damaged: {cause}")))? {
            Some(Content { version: VERSION, tokens }) => tokens,
            Some(Content { version, .. }) => {
                return Err(io::Error::other(format!("a later wshla wrote {FILE}, in format {version}")));
            }
            None => Vec::new(),
        };
        Ok(Self { data_dir, tokens: tokens.into(), writing: Mutex::default() })
    }
}

impl TokenStore for TokenFile {
    fn all(&self) -> Vec<StoredToken> {
        self.tokens.lock().clone()
    }

    fn set(&self, sha256: &str, token: Option<StoredToken>) -> io::Result<()> {
        let _writing = self.writing.lock();
        let tokens = self.all().into_iter().filter(|other| other.sha256 != sha256).chain(token).collect();
        let content = Content { version: VERSION, tokens };
        self.data_dir.put_file(FILE, &serde_json::to_vec_pretty(&content)?)?;
        *self.tokens.lock() = content.tokens;
        Ok(())
    }
}

/// A change takes effect only once it is stored.
pub struct Tokens {
    /// By the hash of the token. How long a look-up takes therefore tells nothing about any token.
    principals: Mutex<HashMap<String, Arc<Principal>>>,
    store: Box<dyn TokenStore>,
}

fn unknown() -> Exception {
    exception!(InvalidCredentials, "this server has no such token; it may have been revoked")
}

impl Tokens {
    pub fn new(store: Box<dyn TokenStore>) -> Arc<Self> {
        let tokens = Arc::new(Self { principals: Mutex::default(), store });
        tokens.reload();
        tokens
    }

    /// Takes over the store's tokens, and ends the sessions of those that it no longer has.
    pub fn reload(&self) {
        let mut principals = self.principals.lock();
        let mut revoked = std::mem::take(&mut *principals);
        for StoredToken { id, sha256, permissions } in self.store.all() {
            let principal = revoked.remove(&sha256).unwrap_or_else(|| Principal::new(id, permissions));
            principals.insert(sha256, principal);
        }
        // Ending a session waits for its federation, which must not hold up other look-ups.
        drop(principals);
        revoked.values().for_each(|principal| principal.revoke());
    }

    pub fn find(&self, token: &str) -> Result<Arc<Principal>> {
        self.principals.lock().get(&sha256_hex(token.trim())).cloned().ok_or_else(unknown)
    }

    pub fn with_id(&self, id: &str) -> Result<Arc<Principal>> {
        self.principals.lock().values().find(|principal| principal.id == id).cloned().ok_or_else(unknown)
    }

    /// In the order of their ids.
    pub fn all(&self) -> Vec<Arc<Principal>> {
        let mut all: Vec<_> = self.principals.lock().values().cloned().collect();
        all.sort_by(|a, b| a.id.cmp(&b.id));
        all
    }

    /// Gives the new token, which can never be had again, and its id. This blocks.
    pub fn issue(&self, permissions: Permissions) -> io::Result<(String, String)> {
        let id = random_hex::<6>()?;
        let token = format!("wshla_{id}_{}", random_hex::<24>()?);
        let sha256 = sha256_hex(&token);
        self.store.set(&sha256, Some(StoredToken { id: id.clone(), sha256: sha256.clone(), permissions }))?;
        self.reload();
        Ok((token, id))
    }

    /// Ends the token's sessions. Returns whether there was such a token. This blocks.
    pub fn revoke(&self, id: &str) -> io::Result<bool> {
        let Some(token) = self.store.all().into_iter().find(|token| token.id == id) else { return Ok(false) };
        self.store.set(&token.sha256, None)?;
        self.reload();
        Ok(true)
    }
}
