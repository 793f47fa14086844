//! Members whose links have closed. Each stays joined until it resumes or is lost, unless it is replaced first.

use wshla_api::{Result, exception};
use wshla_fedpro::link_report::LinkClosure;

use super::Engine;
use crate::input::{Event, JoinInput};
use crate::privileges::Privilege;
use crate::session::ClosedLink;
use crate::session_table::SessionId;

/// Why a member is lost when its federate has been restarted.
pub const REPLACED: &str = "its link closed, and another federate has joined under its name";

impl Engine {
    pub(super) fn set_link(&mut self, id: SessionId, closure: Option<LinkClosure>) {
        if self.sessions[id].closed_link.map(|link| link.closure) == closure {
            return;
        }
        let session = self.sessions.mark_changed(id);
        session.closed_link = closure.map(|closure| ClosedLink { closure, since: self.now });
        let event = session.membership.as_ref().map(|joined| Event::Link { federate: joined.name.clone(), closure });
        self.events.extend(event);
        let is_member_if_any = self.sessions[id].membership.is_some() || self.delivery.sessions().next().is_none();
        if closure.is_none() && is_member_if_any && std::mem::take(&mut self.awaits_resume) {
            self.events.push_back(Event::Resumed);
        }
    }

    /// Resigns a member that has the joiner's name, if that member's process seems to have died, and the joiner has
    /// the same token or an admin's. After a network failure the old process may be alive, and keeps its name.
    pub(super) fn free_name(&mut self, JoinInput { joiner, principal, denied, .. }: &JoinInput) -> Result<()> {
        let (federation, name) = (self.federation()?, joiner.name.as_deref().unwrap_or_default());
        let Some(id) = federation.member_named(name).and_then(|member| self.delivery.get(member)) else {
            return Ok(());
        };
        let (Some(link), Some(holder)) = (self.sessions[id].closed_link, &self.sessions[id].membership) else {
            return Ok(());
        };
        let may_replace = holder.principal == *principal || denied.check(Privilege::ControlOthers).is_ok();
        if !(link.closure.is_by_peer && may_replace) {
            let (federation, left) = (&self.name, link.time_left(self.now).as_secs_f64().ceil());
            let cause = if may_replace { "and may be alive" } else { "with another token" };
            return Err(exception!(
                FederateNameAlreadyInUse,
                "{name:?} is still joined to {federation:?}, {cause}; its link is closed, so the name is free in \
                 {left} s unless it resumes"
            ));
        }
        // A join that is refused must resign nobody.
        federation.fom().extended(joiner.modules.clone())?;
        self.sessions.mark_changed(id).queue.close(REPLACED);
        self.handle_closed(id);
        self.deliver_until_idle();
        Ok(())
    }
}
