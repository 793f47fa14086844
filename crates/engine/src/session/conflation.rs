//! Conflation: while a federate is slow, its best-effort reflections wait unnumbered, and only the latest value of each
//! attribute is kept.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;
use wshla_api::{Callback, ObjectInstanceHandle};
use wshla_checkpoint::shared;

use crate::named_callback::{NamedCallback, object_of};

type Reflections = SmallVec<[Arc<NamedCallback>; 1]>;

/// An older reflection loses values, but is never merged into a newer one, because a value belongs with its own tag.
#[derive(Default)]
pub struct ConflationBuffer(IndexMap<ObjectInstanceHandle, Reflections, foldhash::fast::RandomState>);

impl ConflationBuffer {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn insert(&mut self, reflection: Arc<NamedCallback>) {
        let Callback::ReflectAttributeValues { object, values: newer, .. } = &reflection.callback else { return };
        let waiting = self.0.entry(*object).or_default();
        *waiting = waiting.iter().filter_map(|older| older.without(newer)).collect();
        waiting.push(reflection);
    }

    /// Takes out the reflections that this callback must not overtake.
    pub fn take_before(&mut self, callback: &Callback) -> Reflections {
        match object_of(callback) {
            Some(object) => self.0.swap_remove(&object).unwrap_or_default(),
            None if matches!(callback, Callback::ReceiveInteraction { .. }) => Reflections::new(),
            None => self.take_all(),
        }
    }

    pub fn take_all(&mut self) -> Reflections {
        std::mem::take(&mut self.0).into_values().flatten().collect()
    }
}

/// A list of the reflections, in the order in which [`ConflationBuffer::take_all`] gives them.
impl Serialize for ConflationBuffer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        shared::each::serialize(&Vec::from_iter(self.0.values().flatten().cloned()), serializer)
    }
}

impl<'de> Deserialize<'de> for ConflationBuffer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut buffer = Self::default();
        for named in shared::each::deserialize::<Vec<_>, NamedCallback, D>(deserializer)? {
            buffer.0.entry(object_of(&named.callback).unwrap_or_default()).or_default().push(named);
        }
        Ok(buffer)
    }
}
