//! How far a save or restore has come, for an operator.

use std::time::Duration;

use wshla_api::SaveStatus;

use super::{Activity, SaveRequest};
use crate::time::TimeKey;
use crate::{Federation, MemberId};

/// A save or restore that has been asked for and has not ended.
pub(crate) struct Operation<'a> {
    pub is_restore: bool,
    pub label: &'a str,
    /// Set while a save waits for its time to come.
    pub due: Option<TimeKey>,
    pub since: Duration,
    pub steps: Vec<(MemberId, SaveProgress)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SaveProgress {
    NotTold,
    Told,
    Begun,
    Done,
}

impl Federation {
    pub(crate) fn operation(&self) -> Option<Operation<'_>> {
        let (is_restore, label, due) = match (&self.saves.activity, &self.saves.scheduled) {
            (Activity::Saving(save), _) => (false, &save.request.label, None),
            (Activity::Restoring(restore), _) => (true, &restore.label, None),
            (Activity::Idle, Some(SaveRequest { label, time, .. })) => (false, label, *time),
            (Activity::Idle, None) => return None,
        };
        let step = |id| match &self.saves.activity {
            Activity::Saving(save) => match save.statuses.get(&id) {
                None => SaveProgress::NotTold,
                Some(SaveStatus::FederateInstructedToSave) => SaveProgress::Told,
                Some(SaveStatus::FederateSaving) => SaveProgress::Begun,
                Some(_) => SaveProgress::Done,
            },
            Activity::Restoring(restore) if restore.completed.contains(&id) => SaveProgress::Done,
            Activity::Restoring(_) => SaveProgress::Begun,
            Activity::Idle => SaveProgress::NotTold,
        };
        let steps = self.members.iter().map(|(id, _)| (id, step(id))).collect();
        Some(Operation { is_restore, label, due, since: self.saves.since, steps })
    }
}
