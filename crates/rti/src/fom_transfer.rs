//! Serves wshla's extensions that send a member the FOM's names and modules.
//!
//! These are no HLA services, so the MOM does not report them, and a save or a restore does not hold them up.

use wshla_api::*;
use wshla_fom::{NameTable, module_subscription};

use crate::switches::Switch;
use crate::{Federation, MemberId};

impl Federation {
    /// Gives the result, if the call is a request of one of these extensions.
    #[inline(never)]
    pub(crate) fn transfer_fom(&mut self, id: MemberId, call: &Call) -> Option<Reply> {
        let member = self.members.get_mut(id)?;
        if let Some(held) = module_subscription::held_in(call).filter(|_| member.extensions.fom_modules) {
            member.gets_modules = true;
            self.tell(id, module_subscription::all_modules(&self.model.fom, held));
            return Some(().into());
        }
        let table = member.extensions.fom_names.then(|| NameTable::respond(call, &self.model.fom))??;
        // Look-ups that the client answered would be missing from the reports.
        Some(String::from(if member.has(Switch::ServiceReporting) { "" } else { table }).into())
    }

    /// Sends the subscribers the modules that follow the first `known`. This must precede any callback that uses them.
    pub(crate) fn send_later_modules(&mut self, known: usize) {
        let subscribers = Vec::from_iter(self.members.iter().filter(|(_, it)| it.gets_modules).map(|(id, _)| id));
        if !subscribers.is_empty() && self.model.fom.modules().len() > known {
            self.tell_all(subscribers, module_subscription::later_modules(&self.model.fom, known));
        }
    }
}
