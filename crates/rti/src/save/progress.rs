//! How far a save or restore has come, for an operator.

use std::time::Duration;

use wshla_api::SaveStatus;

use super::{Activity, Plan};
use crate::time::Instant;
use crate::{Federation, MemberId};

/// A save or restore that has been asked for and has not ended.
pub(crate) struct Operation<'a> {
    pub is_restore: bool,
    pub label: &'a str,
    /// Set while a save waits for its time to come.
    pub due: Option<Instant>,
    pub since: Duration,
    pub steps: Vec<(MemberId, Step)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step {
    NotTold,
    Told,
    Begun,
    Done,
}

impl Federation {
    pub(crate) fn operation(&self) -> Option<Operation<'_>> {
        let (is_restore, label, due) = match (&self.saves.activity, &self.saves.scheduled) {
            (Activity::Saving(save), _) => (false, &save.plan.label, None),
            (Activity::Restoring(restore), _) => (true, &restore.label, None),
            (Activity::Idle, Some(Plan { label, time })) => (false, label, *time),
            (Activity::Idle, None) => return None,
        };
        let step = |id| match &self.saves.activity {
            Activity::Saving(save) => match save.statuses.get(&id) {
                None => Step::NotTold,
                Some(SaveStatus::FederateInstructedToSave) => Step::Told,
                Some(SaveStatus::FederateSaving) => Step::Begun,
                Some(_) => Step::Done,
            },
            Activity::Restoring(restore) if restore.completed.contains(&id) => Step::Done,
            Activity::Restoring(_) => Step::Begun,
            Activity::Idle => Step::NotTold,
        };
        let steps = self.members.iter().map(|(id, _)| (id, step(id))).collect();
        Some(Operation { is_restore, label, due, since: self.saves.since, steps })
    }
}
