//! Joining and leaving.

use std::sync::Arc;

use wshla_api::ExceptionKind::{FederateOwnsAttributes, OwnershipAcquisitionPending};
use wshla_api::ResignAction::*;
use wshla_api::*;

use super::{Event, Federation, JoinRequest, Member};
use crate::time::{Control, TimeKey};
use crate::{MemberId, refuse};

fn cancels(action: ResignAction) -> bool {
    matches!(action, CancelPendingOwnershipAcquisitions | CancelThenDeleteThenDivest)
}

fn deletes(action: ResignAction) -> bool {
    matches!(action, DeleteObjects | DeleteObjectsThenDivest | CancelThenDeleteThenDivest)
}

fn divests(action: ResignAction) -> bool {
    matches!(action, UnconditionallyDivestAttributes | DeleteObjectsThenDivest | CancelThenDeleteThenDivest)
}

impl Federation {
    /// Adds a member and its FOM modules, or changes nothing.
    pub fn join(&mut self, joiner: JoinRequest) -> Result<(MemberId, Joined)> {
        let JoinRequest { name, federate_type, edition, extensions, modules } = joiner;
        if self.saves.is_under_way() {
            self.saves.check_idle()?;
        }
        let federate = self.members.federate_names.next()?;
        let name: Arc<str> = match name.filter(|name| !name.is_empty()) {
            Some(name) if self.members.named(&name).is_some() => refuse!(
                FederateNameAlreadyInUse,
                "{name:?} is already joined to {:?}; choose another name, or none",
                self.name
            ),
            Some(name) => name.into(),
            None => {
                let mut name = format!("HLAfederate{}", federate.0);
                while self.members.named(&name).is_some() {
                    name.push('+');
                }
                name.into()
            }
        };
        let known_modules = self.model.fom.modules().len();
        let extended = self.model.extend(&modules)?;
        if extended {
            self.resize_for_model();
            self.send_later_modules(known_modules);
        }

        let member = self.members.take_slot();
        self.add_federate_name(federate, name.clone());
        self.add_member(
            member,
            Member { federate, name, kind: federate_type, edition, extensions, ..Member::default() },
        );
        self.set_initial_switches(member);
        self.announce_points_to(member);
        self.register_federate_object(member, &modules, extended);
        self.propagate();
        Ok((member, Joined { federate: federate.handle(), time_type: self.time.kind }))
    }

    pub(crate) fn add_member(&mut self, slot: MemberId, member: Member) {
        let steps = member.extensions.step.and_then(|step| StepGrid::new(self.time.kind, step).ok());
        self.current.members += usize::from(member.extensions.current_values);
        self.members.insert(slot, Member { steps, ..member });
    }

    /// Resigns a member that can no longer be reached, by its automatic resign directive.
    pub fn lose(&mut self, member: MemberId, reason: &str) {
        if self.members.get(member).is_some() {
            self.report_lost(member, reason);
            self.leave(member, self.members[member].automatic_resign);
            self.propagate();
        }
    }

    /// Resigns a member that is still connected, by its automatic resign directive, and tells it why.
    pub fn evict(&mut self, member: MemberId, reason: String) {
        if let Some(action) = self.members.get(member).map(|member| member.automatic_resign) {
            self.force_resign(member, action, reason);
            self.propagate();
        }
    }

    /// The member with a name. A restore may give a member another name.
    pub fn member_named(&self, name: &str) -> Option<MemberId> {
        self.members.named(name)
    }

    pub(crate) fn resign(&mut self, member: MemberId, action: ResignAction) -> Result<()> {
        self.check_resignation(member, action)?;
        self.leave(member, action);
        Ok(())
    }

    pub(crate) fn check_resignation(&self, member: MemberId, action: ResignAction) -> Result<()> {
        let objects = self.objects_known_to(member);
        let live =
            || objects.iter().map(|id| (*id, &self.objects[*id].routing)).filter(|(_, routing)| routing.is_live());
        if !cancels(action) {
            if let Some(id) = self.members[member].acks.unannounced_acquisition() {
                refuse!(
                    OwnershipAcquisitionPending,
                    "an acquisition on object {} awaits its callback; take that, or resign with an action that cancels",
                    id.handle()
                );
            }
            let cause = "this federate is still acquiring {}; cancel that, or resign with an action that does";
            for (id, routing) in live() {
                self.check_none(id, routing.wanted_by(member), OwnershipAcquisitionPending, cause)?;
            }
        }
        if !divests(action) {
            let cause = "this federate still owns {}; resign with an action that deletes or divests it";
            for (id, owned) in live().map(|(id, routing)| (id, routing.owned_by(member))) {
                if !(self.deletes_on_leaving(action) && owned.intersects(&self.model.privilege)) {
                    self.check_none(id, owned, FederateOwnsAttributes, cause)?;
                }
            }
        }
        Ok(())
    }

    /// The last member takes its objects with it, unless it is of 2010, where they outlive it.
    fn deletes_on_leaving(&self, action: ResignAction) -> bool {
        deletes(action) || self.members.len() == 1 && self.members.iter().all(|(_, last)| last.edition == Edition::Hla4)
    }

    /// Resigns a member that has not asked for it, and tells it why.
    pub(crate) fn force_resign(&mut self, member: MemberId, action: ResignAction, reason: String) {
        let callback = match self.members[member].edition {
            Edition::Evolved => Callback::ConnectionLost { reason },
            Edition::Hla4 => Callback::FederateResigned { reason },
        };
        self.leave(member, action);
        self.tell(member, callback);
    }

    pub(super) fn evict_overfull(&mut self) {
        while let Some(member) = self.members.overfull.pop_first() {
            let Some(action) = self.members.get(member).map(|member| member.automatic_resign) else { continue };
            let reason = format!(
                "more than {} bytes of messages were waiting for this federate to advance its time or finish a save; \
                 advance more often, enable asynchronous delivery, or raise the server's limit",
                self.limits.held_bytes
            );
            self.report_lost(member, &reason);
            self.force_resign(member, action, reason);
        }
    }

    /// Removes a member, even if it still owns or is acquiring attributes.
    pub(crate) fn leave(&mut self, member: MemberId, action: ResignAction) {
        self.clear_switches(member);
        self.expire_retractions(member, TimeKey::NEVER);
        self.leave_declarations(member);
        // A stepped member releases its attributes at its next step, so it must still keep time.
        self.leave_objects(member, self.deletes_on_leaving(action));
        self.leave_current_values(member);
        self.leave_time(member);
        self.leave_regions(member);
        self.leave_leases(member);
        self.leave_points(member);
        self.continue_sweeps();
        self.delete_federate_object(member);
        self.members.remove(member);
        self.leave_save(member);
        if self.members.len() == 0 {
            self.time.control = Control::running();
        }
        self.federation_changed(&["HLAfederatesInFederation"]);
        self.events.push_back(Event::Left(member));
        self.must_propagate = true;
    }
}
