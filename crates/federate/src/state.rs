//! What a federate knows, and how each callback changes it. Nothing here waits.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::{HashMap, HashSet};
use wshla_client::extensions::RETRACTED_TAG;
use wshla_client::*;
use wshla_fom::{FddSubscription, Fom, Module, module_subscription};

use crate::class::Classes;
use crate::clock::Clock;
use crate::object::{Objects, Orders, Scope};
use crate::own_updates::{Outcome, has_failed};
use crate::region::{Purpose, Regions};
use crate::retractions::Retractions;
use crate::saves::SaveState;
use crate::saves::protocol::is_about_saves;
use crate::{Change, Envelope, Event, Named, Object};

pub(crate) struct State {
    /// Unique in the process, and the [holder](Object::holder) of each of `objects`.
    pub number: u64,
    /// A restore may give the federate another name and handle.
    pub name: String,
    pub handle: FederateHandle,
    pub fom: Arc<Fom>,
    /// An RTI that sends its modules is not asked for `HLAcurrentFDD`, but a restore can bring that subscription back.
    pub subscription: Option<FddSubscription>,
    /// The federate's own modules, until the RTI has sent the others.
    pub held_modules: Vec<Module>,
    pub object_classes: Classes<AttributeHandle>,
    pub interaction_classes: Classes<ParameterHandle>,
    /// The attributes of each class, by name.
    pub published_objects: BTreeMap<String, Vec<String>>,
    pub published_interactions: HashSet<InteractionClassHandle>,
    pub objects: Objects,
    pub objects_by_name: BTreeMap<Arc<str>, Object>,
    pub dimensions: HashMap<Box<str>, DimensionHandle>,
    pub regions: Regions,
    /// The attributes of a class that have some dimensions, in the present FOM.
    pub placeable: HashMap<(ObjectClassHandle, Vec<String>), Vec<AttributeHandle>>,
    /// Those that the RTI has applied. Another vendor's applies none.
    pub extensions: Extensions,
    /// This layer has turned the scope advisories on, so they are no events.
    pub hides_advisories: bool,
    pub retractions: Retractions,
    /// The order types that attributes get when this federate registers or acquires them.
    pub default_orders: HashMap<ObjectClassHandle, Orders>,
    /// For each attribute that this federate has provided, how many bytes of callbacks had arrived by then.
    pub provided: HashMap<(ObjectInstanceHandle, AttributeHandle), u64>,
    /// The greatest of those numbers.
    pub last_provided: u64,
    pub saves: SaveState,
    pub clock: Clock,
    /// The callbacks that methods are waiting for, each with its result once it has come.
    pub awaited: HashMap<Awaited, Option<usize>>,
    pub announced: HashSet<String>,
    /// Events that the program has not taken.
    pub backlog: VecDeque<Event>,
    /// Why this federate is no longer joined.
    pub end: Option<Exception>,
    pub is_closed: bool,
    /// One caller at a time takes callbacks, which keeps them in order.
    pub is_taking_callbacks: bool,
    /// One caller at a time sends an interaction in a region.
    pub is_sending_in_region: bool,
    /// A callback that has been taken from the RTI but not yet applied. It is kept here in case the caller is
    /// cancelled.
    pub current_callback: Option<Callback>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Awaited {
    Fom,
    TimeRole,
    /// Answered with 1 if the name was free.
    Reservation(String),
    /// Answered with the number of joined federates.
    Members,
    Registration(String),
    Synchronization(String),
    /// Answered with 1 if the restore begins.
    Restore,
}

impl State {
    pub fn new(fom: Arc<Fom>, Joined { federate, time_type }: Joined, extensions: Extensions) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self {
            number: NEXT.fetch_add(1, Ordering::Relaxed),
            name: String::new(),
            handle: federate,
            dimensions: HashMap::default(),
            regions: Regions::default(),
            placeable: HashMap::default(),
            extensions,
            hides_advisories: false,
            retractions: Retractions::default(),
            default_orders: HashMap::default(),
            provided: HashMap::default(),
            last_provided: 0,
            saves: SaveState::default(),
            is_sending_in_region: false,
            fom,
            subscription: None,
            held_modules: Vec::new(),
            object_classes: Classes::default(),
            interaction_classes: Classes::default(),
            published_objects: BTreeMap::new(),
            published_interactions: HashSet::default(),
            objects: Objects::default(),
            objects_by_name: BTreeMap::new(),
            clock: Clock::new(time_type),
            awaited: HashMap::default(),
            announced: HashSet::default(),
            backlog: VecDeque::new(),
            end: None,
            is_closed: false,
            is_taking_callbacks: false,
            current_callback: None,
        }
    }

    pub fn add(&mut self, object: &Object) {
        self.objects.insert(object.handle(), object.clone()).inspect(|replaced| replaced.set_holder(0));
        object.set_holder(self.number);
        self.objects_by_name.insert(object.shared_name(), object.clone());
    }

    pub fn remove(&mut self, handle: ObjectInstanceHandle) -> Option<Object> {
        let object = self.objects.remove(&handle)?;
        if self.objects_by_name.get(object.name()) == Some(&object) {
            self.objects_by_name.remove(object.name());
        }
        self.regions.release(handle);
        self.retractions.unindexed.remove(&handle);
        object.end();
        Some(object)
    }

    #[inline]
    fn is_hidden(&self, callback: &Callback) -> bool {
        self.subscription.as_ref().is_some_and(|subscription| subscription.hides(callback))
    }

    /// Whether the RTI must be called before the callback can be applied.
    #[inline]
    pub fn needs_calls(&self, callback: &Callback) -> bool {
        let has_class = |class| self.object_classes.by_handle.contains_key(&class);
        match callback {
            _ if self.is_hidden(callback) => false,
            Callback::DiscoverObjectInstance { class, .. } => !has_class(*class) || !self.extensions.current_values,
            Callback::AttributesInScope { .. } => !self.extensions.current_values,
            Callback::ReflectAttributeValues { object, .. } => {
                !self.objects.get(object).is_some_and(|object| has_class(object.class_handle()))
            }
            Callback::ReceiveInteraction { class, .. } | Callback::ReceiveDirectedInteraction { class, .. } => {
                !self.interaction_classes.by_handle.contains_key(class)
            }
            Callback::ProvideAttributeValueUpdate { .. } => module_subscription::records_in(callback).is_none(),
            _ => is_about_saves(callback),
        }
    }

    /// Updates the state by a callback, and queues its event. Fails only if the RTI has sent a FOM that does not load.
    #[inline]
    pub fn apply(&mut self, callback: Callback) -> Result<(), Exception> {
        if let Some(records) = module_subscription::records_in(&callback) {
            let held = std::mem::take(&mut self.held_modules);
            return self.adopt(module_subscription::merge(&self.fom, records, &held));
        }
        let is_hidden = self.is_hidden(&callback);
        let fdd = self.subscription.as_mut().and_then(|subscription| subscription.fdd_in(&callback));
        if !is_hidden && !self.answers(&callback) {
            let event = self.event(callback);
            self.backlog.push_back(event);
        }
        match fdd {
            Some(fdd) if !self.extensions.fom_modules => self.adopt(FddSubscription::load(&fdd, Edition::Hla4)),
            _ => Ok(()),
        }
    }

    #[cold]
    fn adopt(&mut self, loaded: Result<Fom, wshla_fom::Error>) -> Result<(), Exception> {
        // Ends a wait for the FOM even if loading has failed, so that the waiter gets the error.
        self.answer(Awaited::Fom, 0);
        self.fom = Arc::new(loaded?);
        self.object_classes.clear();
        self.interaction_classes.clear();
        self.placeable.clear();
        Ok(())
    }

    fn answer(&mut self, awaited: Awaited, answer: usize) -> bool {
        self.awaited.get_mut(&awaited).filter(|slot| slot.is_none()).map(|slot| *slot = Some(answer)).is_some()
    }

    /// Tracks time, membership, synchronization and scope. Returns whether the callback is meant only for the layer.
    #[inline]
    fn answers(&mut self, callback: &Callback) -> bool {
        use Callback::*;
        match callback {
            TimeAdvanceGrant { time } | FlushQueueGrant { time, .. } => {
                self.clock.now = *time;
                self.clock.requested.take().is_some()
            }
            TimeRegulationEnabled { time } | TimeConstrainedEnabled { time } => {
                self.clock.now = *time;
                self.answer(Awaited::TimeRole, 0)
            }
            ObjectInstanceNameReservationSucceeded { name } => self.answer(Awaited::Reservation(name.clone()), 1),
            ObjectInstanceNameReservationFailed { name } => self.answer(Awaited::Reservation(name.clone()), 0),
            ReportFederationExecutionMembers { members, .. } => self.answer(Awaited::Members, members.len()),
            SynchronizationPointRegistrationSucceeded { label }
            | SynchronizationPointRegistrationFailed { label, .. } => {
                self.answer(Awaited::Registration(label.clone()), 0)
            }
            AttributesInScope { object, attributes } => {
                self.change_scope(*object, |scope| scope.outside.retain(|outside| !attributes.contains(outside)));
                self.hides_advisories
            }
            AttributesOutOfScope { object, attributes } => {
                let is_new = |scope: &Scope, it| !scope.acquired.contains(it) && !scope.outside.contains(it);
                self.change_scope(*object, |scope| {
                    scope.outside.extend(Vec::from_iter(attributes.iter().filter(|it| is_new(scope, it))))
                });
                self.hides_advisories
            }
            ReflectAttributeValues { object, values, tag, producer: None, .. } if **tag == *RETRACTED_TAG => {
                self.objects.get(object).inspect(|object| object.forget(values));
                true
            }
            AnnounceSynchronizationPoint { label, .. } => {
                self.announced.insert(label.clone());
                false
            }
            FederationSynchronized { label, .. } => {
                self.announced.remove(label);
                self.answer(Awaited::Synchronization(label.clone()), 0)
            }
            RequestFederationRestoreSucceeded { .. } => self.answer(Awaited::Restore, 1),
            RequestFederationRestoreFailed { .. } => self.answer(Awaited::Restore, 0),
            ConnectionLost { reason } => {
                self.saves.is_suspended = false;
                self.end.get_or_insert_with(|| exception!(NotConnected, "the connection was lost: {reason}"));
                self.is_closed
            }
            FederateResigned { reason } => {
                self.saves.is_suspended = false;
                self.end = Some(exception!(FederateNotExecutionMember, "the RTI has resigned this federate: {reason}"));
                false
            }
            _ => false,
        }
    }

    /// Queues an event if the change takes an object out of scope or brings it back.
    fn change_scope(&mut self, handle: ObjectInstanceHandle, change: impl FnOnce(&mut Scope)) {
        let Some(object) = self.objects.get(&handle) else { return };
        let was_in_scope = object.is_in_scope();
        object.with_scope(change);
        if object.is_in_scope() != was_in_scope {
            self.backlog.push_back(Event::Scope { object: object.clone(), is_in_scope: !was_in_scope });
        }
    }

    /// Follows a call that the program has made through the standard services. Returns the calls that must follow it.
    pub fn observe(&mut self, call: &Call, outcome: Pending<()>) -> Vec<Call> {
        match call {
            Call::UpdateAttributeValues { object, values, time, .. } => {
                let time = time.and_then(|time| self.clock.time_type.convert(time));
                if let Some(known) = self.objects.get(object)
                    && known.note_sent(&known.class(), values.clone(), (time, self.clock.now), outcome)
                {
                    self.retractions.unindexed.insert(*object);
                }
            }
            Call::UnconditionalAttributeOwnershipDivestiture { object, attributes, .. }
            | Call::ConfirmDivestiture { object, attributes, .. } => {
                _ = self.objects.get(object).inspect(|object| object.note_released(attributes))
            }
            Call::AttributeOwnershipDivestitureIfWanted { object, attributes, .. } => {
                let divested = outcome.response().and_then(|response| Vec::from_reply(response.clone().ok()?).ok());
                self.objects
                    .get(object)
                    .inspect(|object| object.note_released(divested.as_ref().unwrap_or(attributes)));
            }
            Call::UnpublishObjectClassAttributes { class, attributes } => {
                for object in self.objects.values().filter(|object| object.class_handle() == *class) {
                    let all = || object.class().fields().map(|field| field.handle).collect();
                    object.note_released(&attributes.clone().unwrap_or_else(all));
                }
            }
            Call::ChangeAttributeOrderType { object, attributes, order } if !has_failed(&outcome) => {
                let change = |orders: &mut Orders| attributes.iter().for_each(|it| orders.set(*it, Some(*order)));
                self.objects.get(object).inspect(|object| object.with_orders(change));
            }
            Call::ChangeDefaultAttributeOrderType { class, attributes, order } if !has_failed(&outcome) => {
                let orders = self.default_orders.entry(*class).or_default();
                attributes.iter().for_each(|it| orders.set(*it, Some(*order)));
            }
            Call::Retract { retraction } => return self.note_retraction(*retraction, outcome),
            _ => {}
        }
        Vec::new()
    }

    /// Returns the calls that retract the update's copies.
    fn note_retraction(&mut self, retraction: MessageRetractionHandle, call: Pending<()>) -> Vec<Call> {
        let found = self.retractions.find(retraction, &self.objects, self.clock.now);
        let copies = found.and_then(|(object, number)| {
            object.with_own_updates(|updates| {
                let update = &mut updates[updates.binary_search_by_key(&number, |update| update.number).ok()?];
                update.retracted_by.take_if(|earlier| has_failed(earlier));
                update.retracted_by.get_or_insert(call);
                Some(update.copies.clone())
            })
        });
        let copies = copies.unwrap_or_default();
        copies.iter().filter_map(Outcome::retraction).map(|retraction| Call::Retract { retraction }).collect()
    }

    /// A callback about an unknown object or class becomes [`Event::Other`].
    #[inline]
    fn event(&mut self, mut callback: Callback) -> Event {
        use Callback::*;
        let named = match &mut callback {
            DiscoverObjectInstance { object, class, name, .. } => {
                let class = self.object_classes.by_handle.get(class);
                let object = class.map(|class| Object::new(*object, name, Arc::clone(class), false));
                object.inspect(|object| self.add(object)).map(Event::Discovered)
            }
            ReflectAttributeValues { object, values, time, .. } => self.objects.get(object).and_then(|object| {
                let class = self.object_classes.by_handle.get(&object.class_handle())?;
                object.reflect(class, values, *time);
                let values = Named { class: Arc::clone(class), encoded: std::mem::take(values) };
                Some(Event::Updated { object: object.clone(), values, envelope: Envelope::default() })
            }),
            RemoveObjectInstance { object, .. } => {
                self.remove(*object).map(|object| Event::Removed { object, envelope: Envelope::default() })
            }
            ReceiveInteraction { class, values, .. } => self.interaction(*class, values, None),
            ReceiveDirectedInteraction { class, object, values, .. } => {
                self.objects.get(object).and_then(|target| self.interaction(*class, values, Some(target.clone())))
            }
            RequestAttributeOwnershipRelease { object, attributes, tag } => {
                self.ownership(Change::Wanted, *object, attributes, tag)
            }
            RequestAttributeOwnershipAssumption { object, attributes, tag } => {
                self.ownership(Change::Offered, *object, attributes, tag)
            }
            AttributeOwnershipAcquisitionNotification { object, attributes, tag } => {
                self.ownership(Change::Acquired, *object, attributes, tag)
            }
            AttributeOwnershipUnavailable { object, attributes, tag } => {
                self.ownership(Change::Denied, *object, attributes, tag)
            }
            _ => None,
        };
        let Some(mut event) = named else { return Event::Other(callback) };
        if let Event::Updated { envelope, .. } | Event::Removed { envelope, .. } | Event::Interaction { envelope, .. } =
            &mut event
        {
            *envelope = envelope_of(callback);
        }
        event
    }

    fn ownership(
        &mut self,
        change: Change,
        handle: ObjectInstanceHandle,
        attributes: &[AttributeHandle],
        tag: &Tag,
    ) -> Option<Event> {
        let object = self.objects.get(&handle)?.clone();
        let class = object.class();
        if change == Change::Acquired {
            object.set_may_delete(object.may_delete() || attributes.contains(&class.privilege()));
            let default = |attribute| self.default_orders.get(&object.class_handle())?.get(attribute);
            object.with_orders(|orders| attributes.iter().for_each(|it| orders.set(*it, default(*it))));
            self.change_scope(handle, |scope| {
                scope.outside.retain(|outside| !attributes.contains(outside));
                scope.released.retain(|released| !attributes.contains(released));
                scope.acquired.extend(attributes);
            });
            // Attributes that this federate had given away are no longer associated with its region.
            self.regions.mark_unassociated(&Purpose::Object(handle));
        }
        Some(Event::Ownership { change, object, attributes: class.names(attributes), tag: tag.clone() })
    }

    fn interaction(
        &self,
        class: InteractionClassHandle,
        values: &mut ParameterValues,
        target: Option<Object>,
    ) -> Option<Event> {
        let class = Arc::clone(self.interaction_classes.by_handle.get(&class)?);
        let values = Named { class, encoded: std::mem::take(values) };
        Some(Event::Interaction { values, target, envelope: Envelope::default() })
    }
}

#[inline]
pub(crate) fn envelope_of(mut callback: Callback) -> Envelope {
    use Callback::*;
    let (transportation, regions) = match &mut callback {
        ReflectAttributeValues { transportation, regions, .. } | ReceiveInteraction { transportation, regions, .. } => {
            (Some(*transportation), regions.take())
        }
        ReceiveDirectedInteraction { transportation, .. } => (Some(*transportation), None),
        _ => (None, None),
    };
    match callback {
        ReflectAttributeValues { tag, time, producer, sent_order, received_order, retraction, .. }
        | ReceiveInteraction { tag, time, producer, sent_order, received_order, retraction, .. }
        | ReceiveDirectedInteraction { tag, time, producer, sent_order, received_order, retraction, .. }
        | RemoveObjectInstance { tag, time, producer, sent_order, received_order, retraction, .. } => {
            Envelope { tag, time, producer, sent_order, received_order, retraction, transportation, regions }
        }
        _ => Envelope::default(),
    }
}
