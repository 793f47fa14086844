//! Who waits for what, and on whom.

use std::collections::BTreeMap;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use super::NAMED;
use crate::attribute_set::AttributeSet;
use crate::id::ObjectId;
use crate::object::RoutingState;
use crate::save::{Operation, SaveProgress};
use crate::time::{Constraint, TimeKey};
use crate::{Federation, MemberId, TimeControl};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Kind {
    Save,
    Restore,
    Time,
    Synchronization,
    Ownership,
}

pub(super) struct Wait {
    pub kind: Kind,
    /// Completes "waits for".
    pub subject: String,
    pub waiting: Vec<MemberId>,
    pub since: Duration,
    pub holders: Vec<(MemberId, MissingCall)>,
    /// What holds it back, other than a federate.
    pub remark: Option<String>,
}

/// The call that a holder has not made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MissingCall {
    Advance,
    Achievement,
    AdvanceToSave,
    SaveBegun,
    SaveComplete,
    RestoreComplete,
    Release,
    Confirmation,
}

/// The attributes of one or more objects that one member wants from another, or offers to all.
struct Transfer {
    first: (ObjectId, AttributeSet),
    objects: usize,
    since: Duration,
}

impl Federation {
    /// Every wait. The kinds that surely block a federate come first.
    pub(super) fn waits(&self, now: Duration) -> Vec<Wait> {
        let points = self.points.iter().filter(|(_, point)| !point.moving.is_empty()).map(|(label, point)| Wait {
            kind: Kind::Synchronization,
            subject: format!("the synchronization point {label:?}"),
            waiting: point.waiting.keys().copied().collect(),
            since: point.since,
            holders: point.moving.iter().map(|id| (*id, MissingCall::Achievement)).collect(),
            remark: None,
        });
        let operation = self.operation().filter(|operation| operation.due.is_none());
        let operation = operation.map(|operation| self.operation_wait(operation));
        operation.into_iter().chain(self.time_waits(now)).chain(points).chain(self.ownership_waits()).collect()
    }

    fn operation_wait(&self, Operation { is_restore, label, since, steps, .. }: Operation<'_>) -> Wait {
        let missing = |id: MemberId, step| match step {
            SaveProgress::NotTold => self.members[id].time.is_constrained().then_some(MissingCall::AdvanceToSave),
            SaveProgress::Told => Some(MissingCall::SaveBegun),
            SaveProgress::Begun if is_restore => Some(MissingCall::RestoreComplete),
            SaveProgress::Begun => Some(MissingCall::SaveComplete),
            SaveProgress::Done => None,
        };
        let holders: Vec<_> = steps.iter().filter_map(|&(id, step)| Some((id, missing(id, step)?))).collect();
        Wait {
            kind: if is_restore { Kind::Restore } else { Kind::Save },
            subject: format!("the {} {label:?}", if is_restore { "restore of" } else { "save" }),
            waiting: steps.iter().filter(|(_, step)| *step == SaveProgress::Done).map(|(id, _)| *id).collect(),
            since,
            remark: holders.is_empty().then(|| "All have saved, and the server is writing its file.".into()),
            holders,
        }
    }

    fn time_waits(&self, now: Duration) -> Vec<Wait> {
        // By the LBTS that they need, and the time that they would be granted.
        let mut groups = BTreeMap::<(TimeKey, Option<TimeKey>), Vec<MemberId>>::new();
        let (mut running, mut advancing) = (Vec::new(), Vec::new());
        for (id, member) in self.members.iter() {
            let state = &member.time;
            let regulators = if state.request.is_some() { &mut advancing } else { &mut running };
            regulators.extend(state.bound.map(|bound| (bound, id)));
            let key = match state.request {
                _ if member.withheld.is_some() => continue,
                Some(request) => (request.kind.needs(self.target(id, request)), Some(self.target(id, request))),
                None if state.constraint == Constraint::Requested => (state.now, None),
                None => continue,
            };
            groups.entry(key).or_default().push(id);
        }
        running.sort_unstable();
        advancing.sort_unstable();
        let wait = |((needed, target), waiting): ((TimeKey, Option<TimeKey>), Vec<MemberId>)| {
            let holders = running.iter().take_while(|(bound, _)| *bound < needed);
            // Regulators that are advancing only lead on to other waits, so the earliest few will do.
            let intermediaries = advancing.iter().take_while(|(bound, _)| *bound < needed).take(NAMED);
            let holders: Vec<_> = holders.chain(intermediaries).map(|(_, id)| (*id, MissingCall::Advance)).collect();
            let is_past_ceiling =
                target.is_some_and(|target| target > self.time.control.ceiling_at(now, self.time.kind));
            let remark = match self.time_control_at(now) {
                TimeControl::Paused { time } if is_past_ceiling => {
                    Some(format!("An operator has paused time at {time}."))
                }
                // Without a holder, the pace has only just reached them, and its timer is about to fire.
                TimeControl::Paced { rate, .. }
                    if is_past_ceiling || holders.is_empty() && !self.lacks_regulator(waiting[0]) =>
                {
                    Some(format!("An operator has paced time at {rate} a second."))
                }
                _ if holders.is_empty() => {
                    Some("No other federate regulates time, and the FOM turns nonRegulatedGrant off.".into())
                }
                _ => None,
            };
            Wait {
                kind: Kind::Time,
                subject: target
                    .map_or("its time constraint".into(), |target| format!("time {}", self.time.logical(target))),
                since: waiting.iter().map(|id| self.members[*id].record.since).min().unwrap_or(self.clock),
                remark,
                waiting,
                holders,
            }
        };
        groups.into_iter().map(wait).collect()
    }

    fn ownership_waits(&self) -> Vec<Wait> {
        let is_negotiated = |routing: &RoutingState| {
            !routing.acquisitions.is_empty() || routing.offers.all().intersects(&routing.ownerships.all())
        };
        if !self.objects.any_routing(is_negotiated) {
            return Vec::new();
        }
        let mut transfers = BTreeMap::<(MemberId, Option<(MemberId, MissingCall)>), Transfer>::new();
        for (id, object) in self.objects.table.iter().filter(|(_, object)| is_negotiated(&object.routing)) {
            let routing = &object.routing;
            let mut note = |key, attributes| {
                let new = Transfer { first: (id, attributes), objects: 0, since: self.clock };
                let transfer = transfers.entry(key).or_insert(new);
                (transfer.objects, transfer.since) = (transfer.objects + 1, transfer.since.min(object.negotiated()));
            };
            for (acquisition, wanted) in routing.acquisitions.iter() {
                for (owner, share) in routing.owners(wanted) {
                    let is_confirming = share.is_subset(&routing.confirming);
                    let missing = if is_confirming { MissingCall::Confirmation } else { MissingCall::Release };
                    note((acquisition.acquirer, Some((owner, missing))), share);
                }
            }
            let unwanted = &routing.offers.all() - &routing.acquisitions.all();
            routing.owners(&unwanted).into_iter().for_each(|(owner, share)| note((owner, None), share));
        }
        transfers.into_iter().map(|((member, holder), transfer)| self.transfer_wait(member, holder, transfer)).collect()
    }

    fn transfer_wait(&self, member: MemberId, holder: Option<(MemberId, MissingCall)>, transfer: Transfer) -> Wait {
        let Transfer { first: (id, attributes), objects, since } = transfer;
        let more = if objects > 1 { format!(" and of {} more", objects - 1) } else { String::new() };
        let what = format!("{}{more}", self.describe(id, &attributes));
        let offered = self.objects[id].routing.offered.among(&attributes).map(|(told, _)| *told);
        let remark = match &offered.filter(|told| *told != member).collect::<Vec<_>>()[..] {
            [] => "No other federate both knows the object and publishes that, so none was asked.".into(),
            told => format!("It was offered to {}, but nobody has asked to acquire it.", self.list(told)),
        };
        Wait {
            kind: Kind::Ownership,
            subject: format!("{} {what}", if holder.is_some() { "ownership of" } else { "a taker of" }),
            waiting: vec![member],
            since,
            holders: holder.into_iter().collect(),
            remark: holder.is_none().then_some(remark),
        }
    }
}
