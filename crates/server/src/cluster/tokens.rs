//! The cluster's tokens, each under a key of its own.

use std::io;
use std::sync::Arc;

use super::Cluster;
use crate::auth::{StoredToken, TokenStore};

const TOKENS: &str = "tokens.";

impl TokenStore for Arc<Cluster> {
    fn all(&self) -> Vec<StoredToken> {
        self.state.all_cached(TOKENS).into_iter().map(|(_, token, _)| token).collect()
    }

    fn set(&self, sha256: &str, token: Option<StoredToken>) -> io::Result<()> {
        let key = format!("{TOKENS}{sha256}");
        self.block(|cluster| async move {
            cluster.state.change(&key, |value| value.clone_from(&token)).await?;
            cluster.state.catch_up().await
        })
    }
}
