//! A known object, with the latest value of each attribute.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use smallvec::SmallVec;
use wshla_client::*;

use crate::own_updates::{Outcome, OwnUpdate, OwnUpdates};
use crate::{Attributes, ObjectClass, values};

/// An object that this federate has registered or discovered. Clones share its values, which follow the updates that
/// the federate sends and the events that it takes.
#[derive(Clone)]
pub struct Object(Arc<Shared>);

pub(crate) type Objects = std::collections::HashMap<ObjectInstanceHandle, Object, generic::ObjectHash>;

struct Shared {
    handle: ObjectInstanceHandle,
    class_handle: ObjectClassHandle,
    name: Arc<str>,
    is_local: bool,
    /// The number of the federate's state that holds it, or 0. It saves a look-up among all objects in each update.
    holder: AtomicU64,
    latest: Mutex<Latest>,
}

struct Latest {
    class: Arc<ObjectClass>,
    settled: SettledValues,
    /// They count for more than the settled values.
    own: OwnUpdates,
    exists: bool,
    /// It is known to be among the objects that are [unindexed](crate::retractions::Retractions::unindexed).
    is_unindexed: bool,
    /// This federate has registered it, or has acquired the privilege to delete it.
    may_delete: bool,
    scope: Scope,
    orders: Orders,
}

/// The order types that the federate has given to attributes, in place of the FOM's.
#[derive(Clone, Default)]
pub(crate) struct Orders(pub Vec<(AttributeHandle, OrderType)>);

impl Orders {
    #[inline]
    pub fn get(&self, attribute: AttributeHandle) -> Option<OrderType> {
        self.0.iter().find(|(handle, _)| *handle == attribute).map(|(_, order)| *order)
    }

    /// Without an order type, the attribute has the FOM's again.
    pub fn set(&mut self, attribute: AttributeHandle, order: Option<OrderType>) {
        self.0.retain(|(handle, _)| *handle != attribute);
        self.0.extend(order.map(|order| (attribute, order)));
    }
}

#[derive(Default)]
struct SettledValues {
    /// Sorted. They are copies, since a value as it arrives pins a whole read buffer.
    values: Vec<(AttributeHandle, SmallVec<[u8; 24]>)>,
    time: Option<LogicalTime>,
}

#[derive(Clone, Default)]
pub(crate) struct Scope {
    /// The attributes that have left this federate's scope.
    pub outside: Vec<AttributeHandle>,
    /// The attributes that it has acquired. By the standard they leave its scope, but the object has not moved.
    pub acquired: Vec<AttributeHandle>,
    /// The attributes that it has given up. A request for their values may still be on its way.
    pub released: Vec<AttributeHandle>,
}

impl SettledValues {
    fn get(&self, attribute: AttributeHandle) -> Option<&[u8]> {
        Some(&self.values[self.values.binary_search_by_key(&attribute, |(handle, _)| *handle).ok()?].1)
    }

    #[inline]
    fn store(&mut self, values: &AttributeValues, time: Option<LogicalTime>) {
        self.time = time.or(self.time);
        for (attribute, value) in values.iter() {
            match self.values.binary_search_by_key(&attribute, |(handle, _)| *handle) {
                Ok(index) => match &mut self.values[index].1 {
                    stored if stored.len() == value.len() => stored.copy_from_slice(value),
                    stored => *stored = SmallVec::from_slice(value),
                },
                Err(index) => {
                    // An object's first update mostly has all the attributes that it will ever have.
                    if self.values.is_empty() {
                        self.values.reserve_exact(values.len());
                    }
                    self.values.insert(index, (attribute, SmallVec::from_slice(value)));
                }
            }
        }
    }
}

impl Latest {
    #[inline]
    fn value(&mut self, attribute: AttributeHandle, time: Option<LogicalTime>) -> Option<&[u8]> {
        self.own.read().value(attribute, time).or_else(|| self.settled.get(attribute))
    }

    #[inline]
    fn is_receive_ordered(&self, attribute: AttributeHandle) -> bool {
        self.orders.get(attribute).or_else(|| self.class.order(attribute)) == Some(OrderType::Receive)
    }

    #[inline]
    fn has_both_orders(&self, values: &AttributeValues) -> bool {
        let mut orders = values.handles().map(|attribute| self.is_receive_ordered(attribute));
        values.handles().nth(1).is_some() && orders.next().is_some_and(|first| orders.any(|other| other != first))
    }

    fn settle(&mut self, has_passed: impl Fn(LogicalTime) -> bool) {
        self.own.take_final(has_passed, |update| self.settled.store(&update.values, update.time));
    }

    #[inline]
    fn set_class(&mut self, class: &Arc<ObjectClass>) {
        if !Arc::ptr_eq(&self.class, class) {
            self.class = Arc::clone(class);
        }
    }
}

impl Object {
    pub(crate) fn new(handle: ObjectInstanceHandle, name: &str, class: Arc<ObjectClass>, is_local: bool) -> Self {
        let class_handle = class.handle();
        let (settled, own, scope, orders) = Default::default();
        let latest = Mutex::new(Latest {
            class,
            settled,
            own,
            exists: true,
            is_unindexed: false,
            may_delete: is_local,
            scope,
            orders,
        });
        Self(Arc::new(Shared { handle, class_handle, name: name.into(), is_local, holder: AtomicU64::new(0), latest }))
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
    pub fn class_handle(&self) -> ObjectClassHandle {
        self.0.class_handle
    }

    #[inline]
    pub(crate) fn holder(&self) -> u64 {
        self.0.holder.load(Ordering::Relaxed)
    }

    pub(crate) fn set_holder(&self, holder: u64) {
        self.0.holder.store(holder, Ordering::Relaxed);
    }

    /// Whether this federate registered it.
    pub fn is_local(&self) -> bool {
        self.0.is_local
    }

    /// False once it has been deleted. Its last values stay.
    pub fn exists(&self) -> bool {
        self.0.latest.lock().exists
    }

    /// False while any of its attributes is outside the region of this federate's subscription. The values of those then
    /// stay as they were.
    pub fn is_in_scope(&self) -> bool {
        self.0.latest.lock().scope.outside.is_empty()
    }

    /// The timestamp of its latest update that had one.
    pub fn time(&self) -> Option<LogicalTime> {
        let mut latest = self.0.latest.lock();
        latest.own.read().latest_time().or(latest.settled.time)
    }

    /// The later of this time and that of its latest update.
    pub(crate) fn time_at_least(&self, earliest: LogicalTime) -> LogicalTime {
        self.time().filter(|last| *last > earliest).unwrap_or(earliest)
    }

    /// The latest value of an attribute, as a type that takes its typed JSON. `None` if there has been none yet.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let class = self.class();
        let field = class.field(name)?;
        self.encoded(field.handle).map(|value| values::decode(field, &value)).transpose()
    }

    /// The latest value of an attribute, as HLA encodes it.
    pub fn encoded(&self, attribute: AttributeHandle) -> Option<Vec<u8>> {
        self.encoded_at(attribute, None)
    }

    /// As [`Self::encoded`], without a copy. The object is locked meanwhile, so `read` must not use it.
    #[inline]
    pub fn with_encoded<T>(&self, attribute: AttributeHandle, read: impl FnOnce(&[u8]) -> T) -> Option<T> {
        self.0.latest.lock().value(attribute, None).map(read)
    }

    /// As [`Self::encoded`], without this federate's own updates after a time.
    pub(crate) fn encoded_at(&self, attribute: AttributeHandle, time: Option<LogicalTime>) -> Option<Vec<u8>> {
        self.0.latest.lock().value(attribute, time).map(Vec::from)
    }

    /// All the latest values, as they are now.
    pub fn values(&self) -> Attributes {
        let Latest { class, own, settled, .. } = &mut *self.0.latest.lock();
        let own = own.read();
        let mut attributes = Vec::from_iter(settled.values.iter().map(|(it, _)| *it).chain(own.attributes()));
        attributes.sort_unstable();
        attributes.dedup();
        let value = |attribute| Some((attribute, own.value(attribute, None).or_else(|| settled.get(attribute))?));
        Attributes { class: Arc::clone(class), encoded: attributes.into_iter().filter_map(value).collect() }
    }

    /// The values and the time without this federate's updates that are not final, and those updates.
    pub(crate) fn parts(&self) -> (Attributes, Option<LogicalTime>, Vec<OwnUpdate>) {
        let latest = &mut *self.0.latest.lock();
        latest.settle(|_| false);
        let settled = Attributes { class: Arc::clone(&latest.class), encoded: latest.settled.values[..].into() };
        (settled, latest.settled.time, latest.own.all().to_vec())
    }

    /// Replaces the object's values by [`Self::parts`].
    pub(crate) fn restore(&self, settled: &Attributes, time: Option<LogicalTime>, own: Vec<OwnUpdate>) {
        let latest = &mut *self.0.latest.lock();
        (latest.settled, latest.own, latest.is_unindexed) = Default::default();
        latest.set_class(&settled.class);
        latest.settled.store(&settled.encoded, time);
        own.into_iter().for_each(|update| latest.own.push(update));
    }

    /// Stores another federate's update. This federate's own with later timestamps still count for more.
    #[inline]
    pub(crate) fn reflect(&self, class: &Arc<ObjectClass>, values: &AttributeValues, time: Option<LogicalTime>) {
        let latest = &mut *self.0.latest.lock();
        latest.set_class(class);
        if !latest.own.all().is_empty() {
            latest.settle(|_| false);
            for update in latest.own.all().iter_mut().filter(|update| time.is_some() && update.due() <= time) {
                update.remove(|attribute| values.get(attribute).is_some());
            }
        }
        latest.settled.store(values, time);
    }

    /// Drops the values of attributes whose only updates have been retracted.
    pub(crate) fn forget(&self, attributes: &AttributeValues) {
        self.0.latest.lock().settled.values.retain(|(attribute, _)| attributes.get(*attribute).is_none());
    }

    /// Stores an update that this federate has sent at the time `now`. Returns whether the caller must add the object
    /// to the unindexed ones.
    #[inline]
    pub(crate) fn note_sent(
        &self,
        class: &Arc<ObjectClass>,
        values: AttributeValues,
        (time, now): (Option<LogicalTime>, LogicalTime),
        call: Pending<()>,
    ) -> bool {
        let latest = &mut *self.0.latest.lock();
        latest.set_class(class);
        latest.own.take_final_if_due(now, |update| latest.settled.store(&update.values, update.time));
        let is_final = time.is_none() && latest.own.all().is_empty() && matches!(call.response(), Some(Ok(_)));
        let update = |values, time, call| OwnUpdate::new(values, time, Outcome::Response(call));
        if is_final {
            latest.settled.store(&values, None);
        } else if time.is_some() && latest.has_both_orders(&values) {
            // The attributes that travel in receive order take effect at once, and a retraction leaves them.
            let [at_once, timed] =
                [true, false].map(|part| values.filtered(|it| latest.is_receive_ordered(it) == part));
            latest.own.push(update(at_once, None, call.clone()));
            latest.own.push(update(timed, time, call));
        } else {
            latest.own.push(update(values, time, call));
        }
        !is_final && latest.exists && !std::mem::replace(&mut latest.is_unindexed, true)
    }

    pub(crate) fn note_indexed(&self) {
        self.0.latest.lock().is_unindexed = false;
    }

    /// Notes that this federate gives some attributes up. From then on the RTI keeps their values right.
    pub(crate) fn note_released(&self, attributes: &[AttributeHandle]) {
        let latest = &mut *self.0.latest.lock();
        let own = latest.own.read();
        let values = attributes.iter().filter_map(|it| Some((*it, own.value(*it, None)?))).collect();
        latest.settled.store(&values, own.latest_time());
        latest.own.all().iter_mut().for_each(|update| update.remove(|attribute| attributes.contains(&attribute)));
        latest.scope.acquired.retain(|attribute| !attributes.contains(attribute));
        latest.scope.released.retain(|attribute| !attributes.contains(attribute));
        latest.scope.released.extend(attributes);
    }

    pub(crate) fn with_own_updates<T>(&self, work: impl FnOnce(&mut [OwnUpdate]) -> T) -> T {
        work(self.0.latest.lock().own.all())
    }

    pub(crate) fn with_orders<T>(&self, work: impl FnOnce(&mut Orders) -> T) -> T {
        work(&mut self.0.latest.lock().orders)
    }

    pub(crate) fn with_scope<T>(&self, work: impl FnOnce(&mut Scope) -> T) -> T {
        work(&mut self.0.latest.lock().scope)
    }

    pub(crate) fn may_delete(&self) -> bool {
        self.0.latest.lock().may_delete
    }

    pub(crate) fn set_may_delete(&self, may_delete: bool) {
        self.0.latest.lock().may_delete = may_delete;
    }

    pub(crate) fn end(&self) {
        self.set_holder(0);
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
