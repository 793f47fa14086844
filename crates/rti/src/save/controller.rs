//! Saves that hold a `wshla controller`: the federate through which the first release paused and paced time.
//!
//! Such a save is rebuilt with the controller in it, and the controller then resigns before the restore starts. So its
//! traces go as any federate's do, and a federate that had discovered its MOM object is sent the removal.

use std::collections::BTreeMap;
use std::mem::replace;

use wshla_api::ResignAction;

use super::{Activity, Save, SaveRequest, Snapshot, schema};
use crate::time::Control;
use crate::{Federation, MemberId};

const FEDERATE_TYPE: &str = "wshla controller";

impl Federation {
    /// The controller's position among a save's members. If a federate of that type is joined, the type is a user's.
    pub(super) fn saved_controller(&self, saved: &schema::Snapshot) -> Option<usize> {
        let is_in_use = self.members.iter().any(|(_, member)| member.kind == FEDERATE_TYPE);
        saved.members.iter().position(|member| !is_in_use && member.federate_type == FEDERATE_TYPE)
    }

    /// Replaces the controller of a rebuilt federation by a pause.
    pub(super) fn replace_controller(&mut self, controller: MemberId) {
        // The callbacks that this causes must wait with the saved ones, as they do while a save is being stored.
        let request = SaveRequest::default();
        let storing = Activity::Saving(Save { request, statuses: BTreeMap::new(), snapshot: Snapshot::WithHost });
        let activity = replace(&mut self.saves.activity, storing);
        self.leave(controller, ResignAction::NoAction);
        self.saves.activity = activity;
        self.time.control = Control::paused(self.latest_grant());
    }
}
