//! A known object, with the latest value of each attribute.

use std::sync::Arc;

use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use wshla_client::*;

use crate::{Attributes, ObjectClass, values};

/// An object that this federate has registered or discovered. Clones share its values, which follow the updates that
/// the federate sends and the events that it takes.
#[derive(Clone)]
pub struct Object(Arc<Shared>);

struct Shared {
    handle: ObjectInstanceHandle,
    class_handle: ObjectClassHandle,
    name: Arc<str>,
    is_local: bool,
    latest: Mutex<Latest>,
}

struct Latest {
    class: Arc<ObjectClass>,
    /// Sorted. They are copies, since a value as it arrives pins a whole read buffer.
    values: Vec<(AttributeHandle, Vec<u8>)>,
    time: Option<LogicalTime>,
    exists: bool,
    /// This federate has registered it, or has acquired the privilege to delete it.
    may_delete: bool,
}

impl Object {
    pub(crate) fn new(handle: ObjectInstanceHandle, name: &str, class: Arc<ObjectClass>, is_local: bool) -> Self {
        let class_handle = class.handle();
        let latest = Mutex::new(Latest { class, values: Vec::new(), time: None, exists: true, may_delete: is_local });
        Self(Arc::new(Shared { handle, class_handle, name: name.into(), is_local, latest }))
    }

    #[inline]
    pub fn handle(&self) -> ObjectInstanceHandle {
        self.0.handle
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn shared_name(&self) -> Arc<str> {
        Arc::clone(&self.0.name)
    }

    /// The class at which this federate knows it.
    pub fn class(&self) -> Arc<ObjectClass> {
        Arc::clone(&self.0.latest.lock().class)
    }

    #[inline]
    pub(crate) fn class_handle(&self) -> ObjectClassHandle {
        self.0.class_handle
    }

    /// Whether this federate registered it.
    pub fn is_local(&self) -> bool {
        self.0.is_local
    }

    /// False once it has been deleted. Its last values stay.
    pub fn exists(&self) -> bool {
        self.0.latest.lock().exists
    }

    /// The timestamp of its latest update that had one.
    pub fn time(&self) -> Option<LogicalTime> {
        self.0.latest.lock().time
    }

    /// The later of this time and that of its latest update.
    pub(crate) fn time_at_least(&self, earliest: LogicalTime) -> LogicalTime {
        self.time().filter(|last| *last > earliest).unwrap_or(earliest)
    }

    /// The latest value of an attribute, by way of its typed JSON. `None` if there has been none yet.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let class = self.class();
        let field = class.field(name)?;
        self.encoded(field.handle).map(|value| values::decode(field, &value)).transpose()
    }

    /// The latest value of an attribute, as HLA encodes it.
    pub fn encoded(&self, attribute: AttributeHandle) -> Option<Vec<u8>> {
        let values = &self.0.latest.lock().values;
        values.binary_search_by_key(&attribute, |(handle, _)| *handle).ok().map(|index| values[index].1.clone())
    }

    /// All the latest values, as they are now.
    pub fn values(&self) -> Attributes {
        let latest = self.0.latest.lock();
        Attributes { class: Arc::clone(&latest.class), encoded: latest.values[..].into() }
    }

    #[inline]
    pub(crate) fn store(&self, class: &Arc<ObjectClass>, values: &AttributeValues, time: Option<LogicalTime>) {
        let latest = &mut *self.0.latest.lock();
        if !Arc::ptr_eq(&latest.class, class) {
            latest.class = Arc::clone(class);
        }
        latest.time = time.or(latest.time);
        for (attribute, value) in values.iter() {
            match latest.values.binary_search_by_key(&attribute, |(handle, _)| *handle) {
                Ok(index) => value.clone_into(&mut latest.values[index].1),
                Err(index) => latest.values.insert(index, (attribute, value.into())),
            }
        }
    }

    pub(crate) fn forget_values(&self) {
        let latest = &mut *self.0.latest.lock();
        (latest.values, latest.time) = (Vec::new(), None);
    }

    pub(crate) fn may_delete(&self) -> bool {
        self.0.latest.lock().may_delete
    }

    pub(crate) fn set_may_delete(&self, may_delete: bool) {
        self.0.latest.lock().may_delete = may_delete;
    }

    pub(crate) fn end(&self) {
        self.0.latest.lock().exists = false;
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Object {}

impl std::hash::Hash for Object {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.handle.hash(state);
    }
}

impl std::fmt::Debug for Object {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}: {:?}", self.name(), self.values())
    }
}
