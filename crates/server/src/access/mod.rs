//! Who may do what.

mod tokens;

use std::sync::{Arc, LazyLock, Weak};

use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use tokens::Tokens;
use wshla_api::{Result, exception};

use crate::proxy::Mailbox;

/// Each role may do all that the one before it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Observer,
    Federate,
    Admin,
}

/// What a token allows.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Grant {
    /// Says whose the token is.
    #[serde(default)]
    pub name: String,
    pub role: Role,
    /// The federations that it is for. Null means all.
    pub federations: Option<Vec<String>>,
}

/// A token that has been accepted, shared by all who presented it.
pub struct Pass {
    pub id: String,
    pub grant: Grant,
    /// The sessions to end when it is revoked. `None` once it has been.
    holders: Mutex<Option<Vec<Weak<Mailbox>>>>,
}

/// What a program on this machine has, on a server that needs no tokens.
pub static LOCAL: LazyLock<Arc<Pass>> =
    LazyLock::new(|| Pass::new("local".into(), Grant { name: String::new(), role: Role::Admin, federations: None }));

const REVOKED: &str = "its token was revoked";

impl Pass {
    fn new(id: String, grant: Grant) -> Arc<Self> {
        Arc::new(Self { id, grant, holders: Mutex::new(Some(Vec::new())) })
    }

    pub fn covers(&self, federation: &str) -> bool {
        self.grant.federations.as_ref().is_none_or(|names| names.iter().any(|name| name == federation))
    }

    /// `action` completes "may not". With no federation, it needs a token for all of them.
    pub fn check(&self, role: Role, federation: Option<&str>, action: &str) -> Result<()> {
        let lack = match federation {
            _ if self.grant.role < role => format!("it needs the role {}", format!("{role:?}").to_lowercase()),
            Some(name) if !self.covers(name) => format!("it is not for the federation {name:?}"),
            None if self.grant.federations.is_some() => "it is for some federations only".into(),
            _ => return Ok(()),
        };
        Err(exception!(Unauthorized, "this token may not {action}: {lack}"))
    }

    /// Notes a session, which ends if the token is revoked.
    pub fn enrol(&self, mailbox: &Arc<Mailbox>) -> Result<()> {
        let mut holders = self.holders.lock();
        let holders = holders.as_mut().ok_or_else(|| exception!(InvalidCredentials, "the token has been revoked"))?;
        if holders.len() == holders.capacity() {
            holders.retain(|holder| holder.strong_count() > 0);
        }
        holders.push(Arc::downgrade(mailbox));
        Ok(())
    }

    pub fn is_revoked(&self) -> bool {
        self.holders.lock().is_none()
    }

    fn revoke(&self) {
        let holders = self.holders.lock().take().unwrap_or_default();
        holders.iter().filter_map(Weak::upgrade).for_each(|mailbox| mailbox.evict(REVOKED));
    }
}
