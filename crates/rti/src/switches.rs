//! The switches of a federation, and those of each member.

use serde::{Deserialize, Serialize};
use wshla_api::*;
pub(crate) use wshla_fom::Switch;

use crate::model::Model;
use crate::{Federation, MemberId};

/// The switches that each member has for itself, with their names in the MOM.
pub(crate) const MEMBER_SWITCHES: [(Switch, &str); 9] = [
    (Switch::ObjectClassRelevanceAdvisory, "HLAobjectClassRelevanceAdvisory"),
    (Switch::AttributeRelevanceAdvisory, "HLAattributeRelevanceAdvisory"),
    (Switch::AttributeScopeAdvisory, "HLAattributeScopeAdvisory"),
    (Switch::InteractionRelevanceAdvisory, "HLAinteractionRelevanceAdvisory"),
    (Switch::ConveyRegionDesignatorSets, "HLAconveyRegionDesignatorSets"),
    (Switch::ConveyProducingFederate, "HLAconveyProducingFederate"),
    (Switch::ServiceReporting, "HLAserviceReporting"),
    (Switch::ExceptionReporting, "HLAexceptionReporting"),
    (Switch::SendServiceReportsToFile, "HLAsendServiceReportsToFile"),
];

/// The switches that are on for one member.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct SwitchSet(u16);

impl SwitchSet {
    #[inline]
    pub fn has(self, switch: Switch) -> bool {
        self.0 >> switch as u16 & 1 == 1
    }
}

/// The switches of the federation.
#[derive(Serialize, Deserialize)]
pub(crate) struct Switches {
    pub auto_provide: bool,
    pub delay_subscription_evaluation: bool,
    pub advisories_use_known_class: bool,
    pub non_regulated_grant: bool,
    pub allow_relaxed_ddm: bool,
    /// How many members have each of their own switches on.
    users: [usize; Switch::ALL.len()],
}

impl Switches {
    pub fn new(model: &Model) -> Self {
        Self::with(|switch| model.fom.switch(switch).unwrap_or(switch == Switch::NonRegulatedGrant))
    }

    pub fn turned_on(&self) -> impl Iterator<Item = Switch> {
        let all = [
            (Switch::AutoProvide, self.auto_provide),
            (Switch::DelaySubscriptionEvaluation, self.delay_subscription_evaluation),
            (Switch::AdvisoriesUseKnownClass, self.advisories_use_known_class),
            (Switch::NonRegulatedGrant, self.non_regulated_grant),
            (Switch::AllowRelaxedDdm, self.allow_relaxed_ddm),
        ];
        all.into_iter().filter_map(|(switch, on)| on.then_some(switch))
    }

    pub fn with(on: impl Fn(Switch) -> bool) -> Self {
        Self {
            auto_provide: on(Switch::AutoProvide),
            delay_subscription_evaluation: on(Switch::DelaySubscriptionEvaluation),
            advisories_use_known_class: on(Switch::AdvisoriesUseKnownClass),
            non_regulated_grant: on(Switch::NonRegulatedGrant),
            allow_relaxed_ddm: on(Switch::AllowRelaxedDdm),
            users: Default::default(),
        }
    }

    #[inline]
    pub fn anyone_has(&self, switch: Switch) -> bool {
        self.users_of(switch) > 0
    }

    #[inline]
    pub fn users_of(&self, switch: Switch) -> usize {
        self.users[switch as usize]
    }
}

impl Federation {
    pub(crate) fn set_initial_switches(&mut self, member: MemberId) {
        self.members[member].automatic_resign = self.model.fom.automatic_resign_action();
        for (switch, _) in MEMBER_SWITCHES {
            self.store_switch(member, switch, self.model.fom.switch(switch) == Some(true));
        }
    }

    pub(crate) fn clear_switches(&mut self, member: MemberId) {
        for (switch, _) in MEMBER_SWITCHES {
            self.switches.users[switch as usize] -= usize::from(self.members[member].has(switch));
        }
        self.members[member].switches = SwitchSet::default();
    }

    /// Sets a switch without sending callbacks, and tells whether it changed.
    pub(crate) fn store_switch(&mut self, member: MemberId, switch: Switch, on: bool) -> bool {
        let member = &mut self.members[member];
        // In 2025 there is no such switch: the producer is always named.
        let on = on || switch == Switch::ConveyProducingFederate && member.edition == Edition::Hla4;
        let changed = member.has(switch) != on;
        if changed {
            member.switches.0 ^= 1 << switch as u16;
            let users = &mut self.switches.users[switch as usize];
            *users = if on { *users + 1 } else { *users - 1 };
        }
        changed
    }

    pub(crate) fn check_switch(&self, member: MemberId, switch: Switch, on: bool) -> Result<()> {
        match (switch, on) {
            (Switch::ServiceReporting, true) => self.check_may_be_reported(member),
            _ => Ok(()),
        }
    }

    /// An advisory switch that is turned on reports the present state, so that nobody waits for a change that has
    /// already happened.
    pub(crate) fn set_switch(&mut self, member: MemberId, switch: Switch, on: bool) -> Result<()> {
        self.check_switch(member, switch, on)?;
        if self.store_switch(member, switch, on) {
            match switch {
                Switch::ObjectClassRelevanceAdvisory | Switch::InteractionRelevanceAdvisory => {
                    self.advise_publisher(member)
                }
                Switch::AttributeRelevanceAdvisory | Switch::AttributeScopeAdvisory => {
                    let classes: Vec<_> = self.members[member].classes_seen.iter().copied().collect();
                    self.reconsider_class_views(member, &classes);
                    self.reconsider_classes(classes, member);
                }
                _ => {}
            }
            let name = MEMBER_SWITCHES.iter().filter(|(known, _)| *known == switch).map(|(_, name)| *name);
            self.federate_changed(member, &name.collect::<Vec<_>>());
        }
        Ok(())
    }

    pub(crate) fn set_automatic_resign(&mut self, member: MemberId, action: ResignAction) {
        if std::mem::replace(&mut self.members[member].automatic_resign, action) != action {
            self.federate_changed(member, &["HLAautomaticResignAction"]);
        }
    }
}
