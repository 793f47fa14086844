//! What the holder of a token may do.

use std::sync::{Arc, LazyLock, Weak};

use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wshla_api::{Result, exception};

use crate::runtime::User;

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
#[schemars(rename = "Grant")]
pub struct Permissions {
    /// Says whose the token is.
    #[serde(default)]
    pub name: String,
    pub role: Role,
    /// The federations that it is for. Null means all.
    pub federations: Option<Vec<String>>,
}

/// A session that must end when its token is revoked.
pub trait Revocable: Send + Sync {
    fn revoke(self: Arc<Self>);
}

/// A token that has been accepted, shared by all who presented it. Where none is needed, a user of this machine.
pub struct Principal {
    pub id: String,
    pub permissions: Permissions,
    /// The sessions to end when it is revoked. `None` once it has been.
    sessions: Mutex<Option<Vec<Weak<dyn Revocable>>>>,
}

/// The id of the server's own user. Those of other users start with it, and no token's does.
const LOCAL: &str = "local";

impl Principal {
    /// The principal of a program on this machine, on a server that needs no tokens.
    pub fn of_user(user: User) -> Arc<Self> {
        static OWN: LazyLock<Arc<Principal>> = LazyLock::new(|| Principal::local(LOCAL.into()));
        match user {
            User::Own => Arc::clone(&OWN),
            User::Other(id) => Self::local(format!("{LOCAL} user {id}")),
            User::Unknown => Self::local(format!("{LOCAL} user")),
        }
    }

    /// The principal with this id, if it is that of a user and not of a token.
    pub fn of_user_with_id(id: &str) -> Option<Arc<Self>> {
        id.starts_with(LOCAL).then(|| Self::local(id.into()))
    }

    fn local(id: String) -> Arc<Self> {
        let role = if id == LOCAL { Role::Admin } else { Role::Federate };
        Self::new(id, Permissions { name: String::new(), role, federations: None })
    }

    pub(super) fn new(id: String, permissions: Permissions) -> Arc<Self> {
        Arc::new(Self { id, permissions, sessions: Mutex::new(Some(Vec::new())) })
    }

    pub fn covers(&self, federation: &str) -> bool {
        self.permissions.federations.as_ref().is_none_or(|names| names.iter().any(|name| name == federation))
    }

    /// `action` completes "may not". With no federation, it needs a token for all of them.
    pub fn check(&self, role: Role, federation: Option<&str>, action: &str) -> Result<()> {
        let lack = match federation {
            _ if self.permissions.role < role && self.id.starts_with(LOCAL) => {
                let remedy = "have its user run `wshla token issue --role admin`, or start it with --new-admin-token, \
                              and give that token in WSHLA_TOKEN";
                let rule = "without a token, only the server's own user and root";
                return Err(exception!(Unauthorized, "{rule} may {action}; {remedy}"));
            }
            _ if self.permissions.role < role => format!("it needs the role {}", format!("{role:?}").to_lowercase()),
            Some(name) if !self.covers(name) => {
                let own = self.permissions.federations.iter().flatten().map(String::as_str);
                format!("it is not for the federation {name:?}{}", wshla_fom::did_you_mean(name, own))
            }
            None if self.permissions.federations.is_some() => "it is for some federations only".into(),
            _ => return Ok(()),
        };
        Err(exception!(Unauthorized, "this token may not {action}: {lack}"))
    }

    /// Notes a session, which ends if the token is revoked.
    pub fn add_session(&self, session: Weak<dyn Revocable>) -> Result<()> {
        let mut sessions = self.sessions.lock();
        let sessions = sessions.as_mut().ok_or_else(|| exception!(InvalidCredentials, "the token has been revoked"))?;
        if sessions.len() == sessions.capacity() {
            sessions.retain(|session| session.strong_count() > 0);
        }
        sessions.push(session);
        Ok(())
    }

    pub fn is_revoked(&self) -> bool {
        self.sessions.lock().is_none()
    }

    pub(super) fn revoke(&self) {
        let sessions = self.sessions.lock().take().unwrap_or_default();
        sessions.iter().filter_map(Weak::upgrade).for_each(|session| session.revoke());
    }
}
