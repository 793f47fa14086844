//! The calls that a member's token may forbid.

use serde::{Deserialize, Serialize};
use wshla_api::*;
use wshla_rti::{Federation, MemberId};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Privilege {
    Save,
    Restore,
    ControlOthers,
}

impl Privilege {
    /// Completes "may not".
    pub fn action(self) -> &'static str {
        match self {
            Self::Save => "save a federation",
            Self::Restore => "restore a federation",
            Self::ControlOthers => "control others through the MOM",
        }
    }
}

/// The privileges that a member lacks, each with the exception that says why.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Denied(Vec<(Privilege, Exception)>);

impl Denied {
    pub fn by(check: impl Fn(Privilege) -> Result<()>) -> Self {
        let all = [Privilege::Save, Privilege::Restore, Privilege::ControlOthers];
        Self(all.into_iter().filter_map(|privilege| Some((privilege, check(privilege).err()?))).collect())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn check(&self, privilege: Privilege) -> Result<()> {
        self.0.iter().find(|(denied, _)| *denied == privilege).map_or(Ok(()), |(_, refusal)| Err(refusal.clone()))
    }

    /// Checks a request for a save or a restore. Any other call passes.
    #[inline]
    pub fn check_saving(&self, call: &Call) -> Result<()> {
        match call {
            Call::RequestFederationSave { .. } => self.check(Privilege::Save),
            Call::RequestFederationRestore { .. } => self.check(Privilege::Restore),
            _ => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn check_call(&self, call: &Call, federation: &Federation, sender: MemberId) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let Some((class, values)) = interaction_sent(call) else { return self.check_saving(call) };
        let Some(class) = federation.fom().interaction_class(class).filter(|class| class.is_mom()) else {
            return Ok(());
        };
        let own = federation.directory().federate_of(sender).number();
        let is_own = |value: &[u8]| FederateHandle::from_bytes(value).and_then(|given| given.number()) == own;
        let mut targets = values.iter().filter(|(parameter, _)| class.parameter_named("HLAfederate") == Ok(*parameter));
        match controls_others(class.path(), || targets.all(|(_, value)| is_own(value))) {
            true => self.check(Privilege::ControlOthers),
            false => Ok(()),
        }
    }
}

/// The class and the values of the interaction that a call sends.
#[inline]
pub fn interaction_sent(call: &Call) -> Option<(InteractionClassHandle, &ParameterValues)> {
    match call {
        Call::SendInteraction { class, values, .. }
        | Call::SendInteractionWithRegions { class, values, .. }
        | Call::SendDirectedInteraction { class, values, .. } => Some((*class, values)),
        _ => None,
    }
}

/// Whether an interaction of the class with this path makes the RTI change something, other than the sender's own
/// switches and how often the MOM reports.
pub fn controls_others(path: &str, is_about_sender: impl FnOnce() -> bool) -> bool {
    match path.split('.').collect::<Vec<_>>()[..] {
        ["HLAmanager", "HLAfederate", "HLAadjust", "HLAsetTiming", ..] => false,
        [
            "HLAmanager",
            "HLAfederate",
            "HLAadjust",
            "HLAsetSwitches" | "HLAsetServiceReporting" | "HLAsetExceptionReporting",
            ..,
        ] => !is_about_sender(),
        ["HLAmanager", _, "HLAadjust" | "HLAservice", ..] => true,
        _ => false,
    }
}
