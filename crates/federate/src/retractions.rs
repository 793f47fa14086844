//! Finds the update that a retraction handle belongs to. Most federates never retract, so the index is made on demand.

use foldhash::{HashMap, HashSet};
use wshla_client::*;

use crate::object::{Object, Objects};

#[derive(Default)]
pub(crate) struct Retractions {
    /// The objects that may have retractable updates which are not in `updates`.
    pub unindexed: HashSet<ObjectInstanceHandle>,
    /// Each update's object, [number](crate::own_updates::OwnUpdate::number) and timestamp.
    updates: HashMap<MessageRetractionHandle, (ObjectInstanceHandle, u64, LogicalTime)>,
    /// How many were left when those whose time had passed were last dropped.
    last_len: usize,
}

impl Retractions {
    /// The object and the number of an update, at the federate's time.
    pub fn find<'a>(
        &mut self,
        retraction: MessageRetractionHandle,
        objects: &'a Objects,
        now: LogicalTime,
    ) -> Option<(&'a Object, u64)> {
        if !self.updates.contains_key(&retraction) {
            self.index(objects, now);
        }
        let (object, number, _) = self.updates.get(&retraction)?;
        Some((objects.get(object)?, *number))
    }

    fn index(&mut self, objects: &Objects, now: LogicalTime) {
        if self.updates.len() > 2 * self.last_len {
            self.updates.retain(|_, (.., time)| *time > now);
            self.last_len = self.updates.len();
        }
        for handle in std::mem::take(&mut self.unindexed) {
            objects[&handle].note_indexed();
            objects[&handle].with_own_updates(|updates| {
                // Responses come in order, so if the last has come, all have.
                self.unindexed.extend(updates.last().is_some_and(|last| !last.is_answered()).then_some(handle));
                let latest_first = updates.iter().rev().filter_map(|it| Some((it.retraction()?, it.number, it.time?)));
                for (retraction, number, time) in latest_first {
                    if self.updates.insert(retraction, (handle, number, time)).is_some() {
                        break;
                    }
                }
            });
        }
    }
}
