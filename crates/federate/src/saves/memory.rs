//! Saves that last only as long as the process.

use std::collections::VecDeque;

use wshla_client::generic::{Core, Wait};
use wshla_client::*;

use super::protocol::{SaveStore, take_part};

/// Takes part in saves and restores for a program that handles its callbacks itself, with a snapshot `T` for each save.
pub struct MemorySaves<T> {
    limit: usize,
    accepts_unknown: bool,
    is_suspended: bool,
    /// The label of the latest save or restore.
    label: String,
    draft: Option<T>,
    /// The newest first.
    snapshots: VecDeque<(String, T)>,
}

/// A restore that has succeeded. The program must go back to the snapshot.
pub struct Restored<T> {
    pub label: String,
    pub snapshot: Option<T>,
}

impl<T: Clone> MemorySaves<T> {
    /// Keeps the latest `limit` snapshots. A restore of any other save fails, unless `accepts_unknown` is set.
    pub fn new(limit: usize, accepts_unknown: bool) -> Self {
        let (label, draft, snapshots) = Default::default();
        Self { limit, accepts_unknown, is_suspended: false, label, draft, snapshots }
    }

    /// Whether a save or a restore is running, during which the RTI refuses most calls.
    pub fn is_suspended(&self) -> bool {
        self.is_suspended
    }

    /// Handles a callback about saves, and ignores any other. When a save begins, it takes a snapshot, if there is one.
    /// After [`Error::Earlier`] it can be called again with the same callback.
    pub async fn take_part(
        &mut self,
        rti: &Core<impl Wait>,
        callback: &Callback,
        snapshot: impl FnOnce() -> Option<T>,
    ) -> Result<Option<Restored<T>>> {
        if let Callback::InitiateFederateSave { .. } = callback {
            self.draft = snapshot();
        }
        Ok(take_part(rti, self, callback).await?.then(|| {
            self.is_suspended = false;
            Restored { label: self.label.clone(), snapshot: self.find().cloned() }
        }))
    }

    fn find(&self) -> Option<&T> {
        self.snapshots.iter().find(|(label, _)| *label == self.label).map(|(_, snapshot)| snapshot)
    }
}

impl<T: Clone> SaveStore for MemorySaves<T> {
    fn suspend(&mut self) {
        self.is_suspended = true;
    }

    fn write_draft(&mut self, label: &str) -> bool {
        self.label = label.into();
        true
    }

    fn end_save(&mut self, is_saved: bool) {
        let draft = self.draft.take();
        if std::mem::take(&mut self.is_suspended) && is_saved {
            self.snapshots.retain(|(label, _)| *label != self.label);
            draft.into_iter().for_each(|draft| self.snapshots.push_front((self.label.clone(), draft)));
            self.snapshots.truncate(self.limit);
        }
    }

    fn load(&mut self, label: &str, _: &str, _: FederateHandle) -> bool {
        self.label = label.into();
        self.accepts_unknown || self.find().is_some()
    }

    fn cancel_restore(&mut self) {
        self.is_suspended = false;
    }
}
