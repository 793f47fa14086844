//! Tells the result of a timestamped send before its response comes.
//!
//! With [`Extensions::counted_retractions`], the handle follows from the last one. Whether the message has a handle
//! depends on the order that its attributes or its class prefer, which is learned from earlier responses. A send whose
//! result cannot be told waits for its response. So it is always safe to forget a fact.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;
use wshla_client::extensions::RETRACTION_COUNT_MASK;
use wshla_client::*;

#[derive(Default)]
pub struct Retractions {
    /// The handle that the last timestamped send had, or would have had in timestamp order.
    last: Option<u64>,
    /// For the attributes that prefer the FOM's order in every object.
    any_object: AttributeOrders,
    by_object: HashMap<ObjectInstanceHandle, AttributeOrders>,
    interactions: HashMap<InteractionClassHandle, OrderType>,
    /// The order of the privilege to delete, which all classes inherit.
    deletions: Option<OrderType>,
    /// The attributes whose order this federate has changed, in some object or by default.
    changed: HashSet<AttributeHandle>,
    /// A restore may bring back a change to any attribute.
    is_restored: bool,
    /// How many calls that change an order are in progress, on other threads.
    changes_in_progress: u32,
    /// The callback that ends it may be taken on another thread at any moment, and then changes every order.
    is_regulation_pending: bool,
    /// Rises with each change, so that nothing is learned from a send that a change has crossed.
    version: u64,
    /// A send whose response has not been compared with its predicted result. The MOM's commands can change an order
    /// unnoticed, and comparing one send at a time is enough to find that out.
    sample: Option<(Pending<Retraction>, Retraction)>,
}

/// The orders in which updates are sent. An update is in timestamp order if any of its attributes is.
#[derive(Default)]
struct AttributeOrders {
    receive: HashSet<AttributeHandle>,
    /// Each set has an attribute in timestamp order, and none contains another.
    timestamp: Vec<SmallVec<[AttributeHandle; 1]>>,
}

impl AttributeOrders {
    #[inline]
    fn order_of(&self, values: &AttributeValues) -> Option<OrderType> {
        if self.timestamp.iter().any(|set| set.iter().all(|attribute| values.get(*attribute).is_some())) {
            return Some(OrderType::Timestamp);
        }
        values.handles().all(|attribute| self.receive.contains(&attribute)).then_some(OrderType::Receive)
    }

    fn learn(&mut self, values: &AttributeValues, order: OrderType) {
        if order == OrderType::Receive {
            return self.receive.extend(values.handles());
        }
        let new: SmallVec<_> = values.handles().filter(|attribute| !self.receive.contains(attribute)).collect();
        if !new.is_empty() && self.order_of(values).is_none() {
            self.timestamp.retain(|old| !new.iter().all(|attribute| old.contains(attribute)));
            self.timestamp.push(new);
        }
    }
}

fn next_handle(last: u64) -> u64 {
    last >> 32 << 32 | u64::from((last as u32).wrapping_add(1) & RETRACTION_COUNT_MASK)
}

/// Whether the RTI counts the call in its retraction handles, if it succeeds.
#[inline]
pub fn is_counted(call: &Call) -> bool {
    call.is_timestamped_send() || matches!(call, Call::DeleteObjectInstance { time: Some(_), .. })
}

impl Retractions {
    #[inline]
    fn is_by_object(&self, values: &AttributeValues) -> bool {
        self.is_restored
            || !self.changed.is_empty() && values.handles().any(|attribute| self.changed.contains(&attribute))
    }

    fn is_changing(&self) -> bool {
        self.changes_in_progress > 0 || self.is_regulation_pending
    }

    #[inline]
    fn order_of(&self, call: &Call) -> Option<OrderType> {
        match call {
            Call::UpdateAttributeValues { object, values, .. } if self.is_by_object(values) => {
                self.by_object.get(object)?.order_of(values)
            }
            Call::UpdateAttributeValues { values, .. } => self.any_object.order_of(values),
            Call::DeleteObjectInstance { .. } => {
                self.deletions.filter(|_| self.changed.is_empty() && !self.is_restored)
            }
            _ => self.interactions.get(&interaction_class(call)?).copied(),
        }
    }

    /// Counts a send that is known to succeed, and gives its result if that can be told.
    #[inline]
    pub fn predict(&mut self, call: &Call, pending: &Pending<Retraction>, version: u64) -> Option<Retraction> {
        if let Some((sampled, predicted)) = self.sample.take_if(|(sampled, _)| sampled.response().is_some())
            && sampled.response() != Some(&Ok(predicted.into()))
        {
            self.last = None;
            self.forget_orders();
        }
        let order = self.order_of(call).filter(|_| version == self.version && !self.is_changing())?;
        let handle = match order {
            OrderType::Receive => None,
            OrderType::Timestamp => Some(next_handle(self.last?)),
        };
        self.count();
        let predicted = Retraction(handle.and_then(|handle| Handle::from_bytes(&handle.to_be_bytes())));
        self.sample.get_or_insert_with(|| (pending.clone(), predicted));
        Some(predicted)
    }

    fn count(&mut self) {
        self.last = self.last.map(next_handle);
    }

    /// Give this to [`Self::predict`] or [`Self::learn`], for a send that is made after this call.
    #[inline]
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Counts a send that has succeeded, and learns from its result.
    pub fn learn(&mut self, call: &Call, Retraction(handle): Retraction, version: u64) {
        self.count();
        if version != self.version || self.is_changing() {
            return;
        }
        let number = handle.and_then(|handle| handle.as_bytes().try_into().ok()).map(u64::from_be_bytes);
        self.last = number.or(self.last);
        let order = if handle.is_some() { OrderType::Timestamp } else { OrderType::Receive };
        match call {
            Call::UpdateAttributeValues { object, values, .. } if self.is_by_object(values) => {
                self.by_object.entry(*object).or_default().learn(values, order);
            }
            Call::UpdateAttributeValues { values, .. } => self.any_object.learn(values, order),
            Call::DeleteObjectInstance { .. } => self.deletions = Some(order),
            _ => self.interactions.extend(interaction_class(call).map(|class| (class, order))),
        }
    }

    fn forget_orders(&mut self) {
        (self.any_object, self.by_object, self.interactions, self.deletions) = Default::default();
        self.version += 1;
    }

    /// Forgets what a call may change. Call this before the call, and [`Self::after_call`] after it.
    pub fn before_call(&mut self, call: &Call) {
        self.changes_in_progress += 1;
        self.version += 1;
        match call {
            Call::ChangeAttributeOrderType { object, attributes, .. } => {
                self.changed.extend(attributes);
                self.by_object.remove(object);
            }
            Call::ChangeDefaultAttributeOrderType { attributes, .. } => self.changed.extend(attributes),
            Call::ChangeInteractionOrderType { class, .. } | Call::UnpublishInteractionClass { class } => {
                self.interactions.remove(class);
            }
            Call::DisableTimeRegulation {} => self.forget_orders(),
            Call::EnableTimeRegulation { .. } => self.is_regulation_pending = true,
            _ => {}
        }
    }

    pub fn after_call(&mut self, call: &Call, refusal: Option<ExceptionKind>) {
        if call.service() == Service::EnableTimeRegulation
            && refusal.is_some_and(|kind| kind != ExceptionKind::RequestForTimeRegulationPending)
        {
            self.is_regulation_pending = false;
        }
        self.changes_in_progress -= 1;
        self.version += 1;
    }

    /// Whether a call needs [`Self::before_call`].
    #[inline]
    pub fn is_changed_by(service: Service) -> bool {
        use Service::*;
        matches!(service, ChangeAttributeOrderType | ChangeDefaultAttributeOrderType | ChangeInteractionOrderType)
            || matches!(service, UnpublishInteractionClass | EnableTimeRegulation | DisableTimeRegulation)
    }

    pub fn forget_object(&mut self, object: &ObjectInstanceHandle) {
        self.by_object.remove(object);
    }

    pub fn forget_membership(&mut self) {
        let Self { version, changes_in_progress, .. } = *self;
        *self = Self { version: version + 1, changes_in_progress, ..Self::default() };
    }

    pub fn on_callback(&mut self, callback: &Callback) {
        match callback {
            Callback::TimeRegulationEnabled { .. } => {
                self.is_regulation_pending = false;
                self.forget_orders();
            }
            Callback::FederationRestored {} => {
                self.forget_membership();
                self.is_restored = true;
            }
            // The new owner starts from its own defaults.
            Callback::AttributeOwnershipAcquisitionNotification { object, .. } => {
                self.forget_object(object);
                self.version += 1;
            }
            _ => {}
        }
    }
}

fn interaction_class(call: &Call) -> Option<InteractionClassHandle> {
    match *call {
        Call::SendInteraction { class, .. }
        | Call::SendInteractionWithRegions { class, .. }
        | Call::SendDirectedInteraction { class, .. } => Some(class),
        _ => None,
    }
}
