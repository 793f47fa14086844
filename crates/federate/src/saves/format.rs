//! The JSON file that holds a federate's part of a save. Classes, attributes and parameters are stored by name, since a
//! restore keeps only the handles of objects and regions.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use wshla_client::*;
use wshla_fedpro::message::{Encoded, decode_callback};

use crate::object::Scope;
use crate::own_updates::{Outcome, OwnUpdate};
use crate::region::{ManagedRegion, Purpose, Regions};
use crate::state::{State, envelope_of};
use crate::{Change, Class, Envelope, Event, FieldHandle, Named, Object, ObjectClass};

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedState {
    version: u32,
    /// The id that the RTI gave the save. It is empty if the RTI gave none.
    #[serde(default)]
    pub save_id: String,
    now: Time,
    requested: Option<Time>,
    /// The handle of the MOM's object that holds the FOM.
    followed: Option<Base64>,
    announced: Vec<String>,
    published: BTreeMap<String, Vec<String>>,
    /// The known objects, and then the deleted ones that events still refer to.
    objects: Vec<SavedObject>,
    regions: Vec<(Purpose, ManagedRegion)>,
    spare_regions: Vec<ManagedRegion>,
    hides_advisories: bool,
    /// Events that the program had not taken.
    events: Vec<SavedEvent>,
    pub model: Option<Base64>,
}

#[derive(Serialize, Deserialize)]
struct SavedObject {
    #[serde(with = "as_bytes")]
    handle: ObjectInstanceHandle,
    name: String,
    class: String,
    is_local: bool,
    may_delete: bool,
    exists: bool,
    time: Option<Time>,
    /// Without the federate's own updates that were not final.
    values: SavedValues,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    own_updates: Vec<SavedUpdate>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    out_of_scope: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    acquired: Vec<String>,
    /// The attributes whose order type the federate has changed, and whether that is receive order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    orders: Vec<(String, bool)>,
    /// In version 1, the attributes whose values were still to be requested.
    #[serde(default, skip_serializing)]
    stale: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct SavedUpdate {
    time: Time,
    values: SavedValues,
    /// Its retraction handle, and then those of its copies.
    retractions: Vec<Base64>,
}

type SavedValues = Vec<(String, Base64)>;

/// An object is stored as its index in [`SavedState::objects`], and an envelope as an encoded callback without values.
#[derive(Serialize, Deserialize)]
enum SavedEvent {
    Discovered(usize),
    Updated(usize, SavedValues, Base64),
    Removed(usize, Base64),
    Interaction(String, Option<usize>, SavedValues, Base64),
    Ownership(Change, usize, Vec<String>, Base64),
    Scope(usize, bool),
    Other(Base64),
}

/// The bits of a time's HLA encoding.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Time(u64);

impl Time {
    fn of(time: LogicalTime) -> Self {
        Self(u64::from_be_bytes(time.encode()))
    }

    fn read(self, time_type: TimeType) -> LogicalTime {
        time_type.decode(self.0.to_be_bytes())
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Base64(pub Vec<u8>);

impl From<Base64> for String {
    fn from(encoded: Base64) -> Self {
        base64::Engine::encode(&base64::prelude::BASE64_STANDARD, encoded.0)
    }
}

impl TryFrom<String> for Base64 {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        base64::Engine::decode(&base64::prelude::BASE64_STANDARD, text).map(Self)
    }
}

/// For `#[serde(with)]` on a handle.
pub(crate) mod as_bytes {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use wshla_client::Handle;

    use super::Base64;

    pub fn serialize<S: Serializer>(handle: &impl Handle, serializer: S) -> Result<S::Ok, S::Error> {
        Base64(handle.as_bytes().into()).serialize(serializer)
    }

    pub fn deserialize<'a, H: Handle, D: Deserializer<'a>>(deserializer: D) -> Result<H, D::Error> {
        H::from_bytes(&Base64::deserialize(deserializer)?.0).ok_or_else(|| D::Error::custom("a handle is too long"))
    }
}

fn by_name(values: &Named<impl FieldHandle>) -> SavedValues {
    values.iter().map(|(field, value)| (field.name.into(), Base64(value.into()))).collect()
}

fn by_handle<P: FieldHandle>(class: &Arc<Class<P>>, values: &SavedValues) -> Result<Named<P>, Exception> {
    let pairs = values.iter().map(|(name, value)| Ok((class.field(name)?.handle, &value.0[..])));
    Ok(Named { class: Arc::clone(class), encoded: pairs.collect::<Result<Vec<_>, Exception>>()?.into_iter().collect() })
}

fn handles(class: &ObjectClass, names: &[String]) -> Result<Vec<AttributeHandle>, Exception> {
    names.iter().map(|name| Ok(class.field(name)?.handle)).collect()
}

fn encode_callback(callback: &Callback) -> Base64 {
    Base64(Encoded::default().callback(callback).to_bytes().into())
}

fn encode_envelope(envelope: &Envelope) -> Base64 {
    let Envelope { tag, time, producer, sent_order, received_order, retraction, transportation, regions } =
        envelope.clone();
    let (class, values, object) = Default::default();
    encode_callback(&match transportation {
        Some(transportation) => Callback::ReceiveInteraction {
            class,
            values,
            tag,
            transportation,
            producer,
            regions,
            time,
            sent_order,
            received_order,
            retraction,
        },
        None => Callback::RemoveObjectInstance { object, tag, producer, time, sent_order, received_order, retraction },
    })
}

impl SavedState {
    pub fn of(state: &State, save_id: &str, model: Option<Vec<u8>>) -> Self {
        let mut objects = Vec::from_iter(state.objects.values().cloned());
        let key = |object: &Object| (object.handle(), object.exists());
        let mut positions: HashMap<_, usize> = objects.iter().map(key).zip(0..).collect();
        let mut position = |object: &Object| {
            *positions.entry(key(object)).or_insert_with(|| {
                objects.push(object.clone());
                objects.len() - 1
            })
        };
        let event = |event: &Event| match event {
            Event::Discovered(object) => SavedEvent::Discovered(position(object)),
            Event::Updated { object, values, envelope } => {
                SavedEvent::Updated(position(object), by_name(values), encode_envelope(envelope))
            }
            Event::Removed { object, envelope } => SavedEvent::Removed(position(object), encode_envelope(envelope)),
            Event::Interaction { values, target, envelope } => {
                let (class, target) = (values.class.name().into(), target.as_ref().map(&mut position));
                SavedEvent::Interaction(class, target, by_name(values), encode_envelope(envelope))
            }
            Event::Ownership { change, object, attributes, tag } => {
                SavedEvent::Ownership(*change, position(object), attributes.clone(), Base64(tag.to_vec()))
            }
            Event::Scope { object, is_in_scope } => SavedEvent::Scope(position(object), *is_in_scope),
            Event::Other(callback) => SavedEvent::Other(encode_callback(callback)),
        };
        let events = state.backlog.iter().map(event).collect();
        Self {
            version: VERSION,
            save_id: save_id.into(),
            now: Time::of(state.clock.now),
            requested: state.clock.requested.map(Time::of),
            followed: state
                .subscription
                .as_ref()
                .and_then(|subscription| Some(Base64(subscription.object?.as_bytes().into()))),
            announced: state.announced.iter().cloned().collect(),
            published: state.published_objects.clone(),
            objects: objects.iter().map(SavedObject::of).collect(),
            regions: state.regions.used.clone().into_iter().collect(),
            spare_regions: state.regions.spare.clone(),
            hides_advisories: state.hides_advisories,
            events,
            model: model.map(Base64),
        }
    }

    pub fn parse(json: &[u8]) -> io::Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        match serde_json::from_slice::<Head>(json)?.version {
            1..=VERSION => Ok(serde_json::from_slice(json)?),
            other => Err(io::Error::other(format!("its format has the version {other}, from a later release"))),
        }
    }

    pub fn object_classes(&self) -> impl Iterator<Item = &str> {
        self.objects.iter().map(|object| object.class.as_str())
    }

    pub fn interaction_classes(&self) -> impl Iterator<Item = &str> {
        self.events.iter().filter_map(|event| match event {
            SavedEvent::Interaction(class, ..) => Some(class.as_str()),
            _ => None,
        })
    }

    /// Whether this can be of the same save as the RTI's part, in which the federate has this time. The RTI may have
    /// granted an advance that the federate had not seen.
    pub fn matches_time(&self, time_type: TimeType, time: LogicalTime) -> bool {
        self.now.read(time_type) <= time && self.requested.is_none_or(|requested| time <= requested.read(time_type))
    }

    /// The state's caches must hold the classes that the save names. Returns the attributes whose values are still to be
    /// requested.
    pub fn apply(&self, state: &mut State) -> Result<Vec<(ObjectInstanceHandle, Vec<AttributeHandle>)>, Exception> {
        let time_type = state.clock.time_type;
        let mut before = std::mem::take(&mut state.objects);
        before.values().for_each(|object| object.set_holder(0));
        state.objects_by_name.clear();
        state.hides_advisories = self.hides_advisories;
        (state.retractions, state.provided) = Default::default();
        let (mut objects, mut missed) = (Vec::new(), Vec::new());
        for saved in &self.objects {
            let class = &Arc::clone(state.object_classes.at(&saved.class));
            // The program may hold the object, which then stays valid.
            let is_same = |known: &&Object| {
                (known.name(), known.is_local(), known.class_handle(), saved.exists)
                    == (&saved.name, saved.is_local, class.handle(), true)
            };
            let object = match before.get(&saved.handle).filter(is_same) {
                Some(_) => before.remove(&saved.handle).expect("it has been found"),
                None => Object::new(saved.handle, &saved.name, Arc::clone(class), saved.is_local),
            };
            saved.apply(&object, class, time_type)?;
            missed.push((saved.handle, handles(class, &saved.stale)?));
            state.retractions.unindexed.extend((saved.exists && !saved.own_updates.is_empty()).then_some(saved.handle));
            if saved.exists {
                state.add(&object)
            } else {
                object.end()
            }
            objects.push(object);
        }
        before.values().for_each(Object::end);
        let events = self.events.iter().map(|event| event.to_event(&objects, state));
        state.backlog = events.collect::<Result<_, _>>()?;
        state.regions = Regions { used: self.regions.iter().cloned().collect(), spare: self.spare_regions.clone() };
        (state.published_objects, state.published_interactions) = (self.published.clone(), Default::default());
        state.announced = self.announced.iter().cloned().collect();
        if let Some(subscription) = &mut state.subscription {
            subscription.object = self.followed.as_ref().and_then(|handle| Handle::from_bytes(&handle.0));
        }
        state.clock.now = self.now.read(time_type);
        state.clock.requested = self.requested.map(|time| time.read(time_type));
        state.clock.has_unreported_step = self.requested.is_some();
        Ok(missed)
    }
}

impl SavedObject {
    fn of(object: &Object) -> Self {
        let ((settled, time, own), Scope { outside, acquired, .. }) =
            (object.parts(), object.with_scope(|it| it.clone()));
        let class = &settled.class;
        let update = |update: OwnUpdate| {
            let handles =
                [update.retraction()?].into_iter().chain(update.copies.iter().filter_map(Outcome::retraction));
            Some(SavedUpdate {
                time: Time::of(update.time?),
                values: by_name(&Named { class: Arc::clone(class), encoded: update.values }),
                retractions: handles.map(|handle| Base64(handle.as_bytes().into())).collect(),
            })
        };
        let order = |(attribute, order): &(_, OrderType)| {
            Some((class.field_of(*attribute)?.name.into(), *order == OrderType::Receive))
        };
        Self {
            handle: object.handle(),
            name: object.name().into(),
            class: class.name().into(),
            is_local: object.is_local(),
            may_delete: object.may_delete(),
            exists: object.exists(),
            time: time.map(Time::of),
            values: by_name(&settled),
            own_updates: own.into_iter().filter_map(update).collect(),
            out_of_scope: class.names(&outside),
            acquired: class.names(&acquired),
            orders: object.with_orders(|orders| orders.0.iter().filter_map(order).collect()),
            stale: Vec::new(),
        }
    }

    fn apply(&self, object: &Object, class: &Arc<ObjectClass>, time_type: TimeType) -> Result<(), Exception> {
        let update = |saved: &SavedUpdate| {
            let mut handles = saved.retractions.iter().filter_map(|handle| Handle::from_bytes(&handle.0));
            let own = handles.next().ok_or_else(|| exception!(CouldNotDecode, "an update has no retraction handle"))?;
            let (values, time) = (by_handle(class, &saved.values)?.encoded, Some(saved.time.read(time_type)));
            Ok(OwnUpdate {
                copies: handles.map(Outcome::Retractable).collect(),
                ..OwnUpdate::new(values, time, Outcome::Retractable(own))
            })
        };
        let own = self.own_updates.iter().map(update).collect::<Result<_, Exception>>()?;
        object.restore(&by_handle(class, &self.values)?, self.time.map(|time| time.read(time_type)), own);
        object.set_may_delete(self.may_delete);
        let order = |(name, is_receive): &(String, bool)| {
            Ok((class.field(name)?.handle, if *is_receive { OrderType::Receive } else { OrderType::Timestamp }))
        };
        let saved = self.orders.iter().map(order).collect::<Result<_, Exception>>()?;
        object.with_orders(|orders| orders.0 = saved);
        let (outside, acquired) = (handles(class, &self.out_of_scope)?, handles(class, &self.acquired)?);
        object.with_scope(|scope| *scope = Scope { outside, acquired, released: Vec::new() });
        Ok(())
    }
}

impl SavedEvent {
    fn to_event(&self, objects: &[Object], state: &State) -> Result<Event, Exception> {
        let at = |position: &usize| {
            objects.get(*position).cloned().ok_or_else(|| exception!(CouldNotDecode, "an event names no object"))
        };
        let decode = |encoded: &Base64| {
            let bytes = encoded.0.clone().into();
            decode_callback(&bytes, &bytes, state.clock.time_type)
        };
        let envelope_in = |encoded| decode(encoded).map(envelope_of);
        Ok(match self {
            Self::Discovered(object) => Event::Discovered(at(object)?),
            Self::Updated(object, values, envelope) => {
                let object = at(object)?;
                let values = by_handle(&object.class(), values)?;
                Event::Updated { object, values, envelope: envelope_in(envelope)? }
            }
            Self::Removed(object, envelope) => Event::Removed { object: at(object)?, envelope: envelope_in(envelope)? },
            Self::Interaction(class, target, values, envelope) => Event::Interaction {
                values: by_handle(state.interaction_classes.at(class), values)?,
                target: target.as_ref().map(at).transpose()?,
                envelope: envelope_in(envelope)?,
            },
            Self::Ownership(change, object, attributes, tag) => {
                let (change, attributes, tag) = (*change, attributes.clone(), Tag::from(&tag.0));
                Event::Ownership { change, object: at(object)?, attributes, tag }
            }
            Self::Scope(object, is_in_scope) => Event::Scope { object: at(object)?, is_in_scope: *is_in_scope },
            Self::Other(callback) => Event::Other(decode(callback)?),
        })
    }
}
