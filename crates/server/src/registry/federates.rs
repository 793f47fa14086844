//! A federate that has listed itself, and the invitations that wait for it.

use serde::{Deserialize, Serialize};
use wshla_api::{Result, exception};

use super::About;
use crate::auth::Principal;
use crate::runtime::wall_clock;

const MOST_INVITATIONS: usize = 100;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ListedFederate {
    pub name: String,
    pub about: About,
    /// The federations that its token is for. `None` means all.
    pub federations: Option<Vec<String>>,
    /// Where invitations are posted. Without one, the federate fetches them.
    pub url: Option<String>,
    /// The key that signs the invitations which are posted.
    pub secret: String,
    /// The URL at which it has reached the registry. An invitation leads there, whatever URL the inviter has used.
    pub server: String,
    pub invitations: Vec<Invitation>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Invitation {
    pub number: u64,
    pub federation: String,
}

impl ListedFederate {
    /// Whether some federation is open to both tokens.
    pub fn is_seen_by(&self, principal: &Principal) -> bool {
        self.federations.as_ref().is_none_or(|names| names.iter().any(|name| principal.covers(name)))
    }

    /// Numbers rise with the clock, so that they still do after a listing has lapsed.
    pub fn invite(&mut self, federation: &str) -> Result<Invitation> {
        if self.federations.as_ref().is_some_and(|names| !names.iter().any(|name| name == federation)) {
            return Err(exception!(
                Unauthorized,
                "the token of {:?} is not for the federation {federation:?}",
                self.name
            ));
        }
        if let Some(waiting) = self.invitations.iter().find(|waiting| waiting.federation == federation) {
            return Ok(waiting.clone());
        }
        if self.invitations.len() >= MOST_INVITATIONS {
            return Err(exception!(
                RtiInternalError,
                "{:?} has not fetched its last {MOST_INVITATIONS} invitations",
                self.name
            ));
        }
        let microseconds = wall_clock() / 1000;
        let number = self.invitations.last().map_or(microseconds, |last| microseconds.max(last.number + 1));
        let invitation = Invitation { number, federation: federation.into() };
        self.invitations.extend(self.url.is_none().then(|| invitation.clone()));
        Ok(invitation)
    }
}
