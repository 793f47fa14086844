//! Folding entries out of the histories, once nobody needs them or they take too much memory.

use super::{EntryKind, History};
use crate::Federation;
use crate::id::{Id, ObjectId};
use crate::object::Body;
use crate::time::TimeKey;

impl Federation {
    pub(super) fn count_kept_bytes(&mut self, bytes: usize) {
        self.current.kept_bytes += bytes;
        self.must_propagate |= self.current.kept_bytes > self.limits.held_bytes;
    }

    /// The time before which nothing is to be kept: `reached`, unless too much is kept.
    pub(super) fn kept_from(&self, reached: TimeKey) -> TimeKey {
        if self.current.kept_bytes > self.limits.held_bytes { TimeKey::NEVER } else { reached }
    }

    /// Folds the entries that are final and that every member has reached: an update moves to the cache, and the rest is
    /// dropped. While the entries take more than their limit, the earliest are folded too.
    #[inline]
    pub(crate) fn fold_history(&mut self) {
        if self.current.entries.first().or(self.current.interactions.first()).is_none() {
            return;
        }
        let (reached, lbts) = (self.time.reached_by_all(), self.time.lbts());
        self.drop_interactions_before(reached);
        while let Some((time, number)) = self.current.entries.pop_before(self.kept_from(reached)) {
            let id = ObjectId::new(number as u32);
            while self.fold_first(id, time, time < lbts) {}
        }
    }

    /// Folds an object's first entry unless that is after a time, and tells whether another may follow. An update that is not
    /// final may be overtaken or retracted, so its attributes' values are forgotten.
    #[inline]
    fn fold_first(&mut self, id: ObjectId, through: TimeKey, is_final: bool) -> bool {
        let (Some(object), total) = (self.objects.table.get_mut(id), &mut self.objects.cached_bytes) else {
            return false;
        };
        let Some(entries) = object.history.as_deref().map(History::entries) else { return false };
        let Some(entry) = entries.front().filter(|entry| entry.time <= through) else { return false };
        let (has_more, is_deletion) = (entries.len() > 1, matches!(entry.kind, EntryKind::Deletion(_)));
        let held = &self.time.held[entry.held];
        if let Body::Reflection { class, ref values, .. } = held.message.body {
            if !is_final {
                object.cache.forget(&self.model.handles(class, &entry.attributes), total);
            } else if !held.is_replaced {
                object.cache.store(values, &self.limits, total);
            } else {
                object.cache.store(&self.model.select(class, values, &entry.attributes), &self.limits, total);
            }
        }
        self.remove_entry(id, 0);
        if is_deletion {
            self.keep_while_known(id);
        }
        has_more
    }
}
