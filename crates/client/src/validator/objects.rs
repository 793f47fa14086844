//! What the federate publishes, which objects it knows, and which of their attributes it owns.

use std::cell::Cell;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use wshla_api::*;

use super::discovered::Discovered;
use crate::object_hash::ObjectHash;

/// The handle of the privilege to delete, if it is known.
type Privilege = Option<AttributeHandle>;

#[derive(Default)]
pub struct Objects {
    published: HashMap<ObjectClassHandle, Attributes>,
    /// The classes that a registration has shown to be published. After a restore, `published` lacks them.
    registered: HashSet<ObjectClassHandle>,
    objects: IndexMap<ObjectInstanceHandle, Object, ObjectHash>,
    /// The position after that of the object which [`Self::owns`] last found.
    next: Cell<usize>,
    /// The other objects that have been discovered.
    discovered: Discovered,
    /// Set only for wshla's RTI, whose handles are numbers.
    pub follows_discoveries: bool,
    /// The federate may publish or own more than is recorded here.
    pub is_incomplete: bool,
    pub has_asked_to_acquire: bool,
}

#[derive(Clone, Default)]
struct Attributes {
    named: Arc<HashSet<AttributeHandle>>,
    /// Publishing includes the privilege to delete, even if the federate has never looked its handle up.
    has_privilege: bool,
}

impl Attributes {
    #[inline]
    fn contains(&self, attribute: &AttributeHandle, privilege: Privilege) -> bool {
        self.named.contains(attribute) || self.has_privilege && privilege == Some(*attribute)
    }

    fn extend(&mut self, attributes: impl Iterator<Item = AttributeHandle>) {
        attributes.for_each(|it| _ = self.named.contains(&it) || Arc::make_mut(&mut self.named).insert(it));
    }

    fn remove(&mut self, attributes: &[AttributeHandle], privilege: Privilege) {
        Arc::make_mut(&mut self.named).retain(|kept| !attributes.contains(kept));
        self.has_privilege &= privilege.is_some_and(|privilege| !attributes.contains(&privilege));
    }
}

#[derive(Default)]
struct Object {
    /// The class at which the federate knows it. Without one, the federate may own more than `owned`.
    class: Option<ObjectClassHandle>,
    owned: Attributes,
    /// The interactions that have been directed at it.
    directed: Vec<InteractionClassHandle>,
    /// The federate has offered some of its attributes, or asked for some. Those requests may still be pending.
    was_negotiated: bool,
    /// The attributes that it has asked for, once for each request whose answer it has not taken. It may own them already.
    wanted: Vec<AttributeHandle>,
    /// It has divested an attribute before taking the notification of its acquisition, so notifications may be outdated.
    has_divested_early: bool,
}

impl Objects {
    /// Whether the class is published, with these attributes among others.
    pub fn publishes(&self, class: &ObjectClassHandle, attributes: &[AttributeHandle], privilege: Privilege) -> bool {
        let has_all = |published: &Attributes| attributes.iter().all(|it| published.contains(it, privilege));
        self.published.get(class).is_some_and(|published| !published.named.is_empty() && has_all(published))
            || attributes.is_empty() && self.registered.contains(class)
    }

    #[inline]
    pub fn owns(
        &self,
        object: &ObjectInstanceHandle,
        mut attributes: impl Iterator<Item = AttributeHandle>,
        privilege: Privilege,
    ) -> bool {
        // Federates mostly update their objects in the order of registration, so trying the next one saves a look-up.
        let next = self.objects.get_index(self.next.get()).filter(|(handle, _)| *handle == object);
        let found =
            next.map(|(handle, known)| (self.next.get(), handle, known)).or_else(|| self.objects.get_full(object));
        let Some((position, _, known)) = found else { return false };
        self.next.set(position + 1);
        attributes.all(|it| known.owned.contains(&it, privilege))
    }

    /// Whether it is certain that the federate knows the object, and owns none of these attributes.
    pub fn owns_none(
        &self,
        object: &ObjectInstanceHandle,
        attributes: &[AttributeHandle],
        privilege: Privilege,
    ) -> bool {
        let may_own = |known: &Object| {
            known.owned.has_privilege && privilege.is_none()
                || attributes.iter().any(|attribute| known.owned.contains(attribute, privilege))
        };
        !self.is_incomplete && self.class_of(object).is_some() && !self.objects.get(object).is_some_and(may_own)
    }

    pub fn may_delete(&self, object: &ObjectInstanceHandle, privilege: Privilege) -> bool {
        let has_named = |owned: &Attributes| privilege.is_some_and(|privilege| owned.named.contains(&privilege));
        self.objects.get(object).is_some_and(|known| known.owned.has_privilege || has_named(&known.owned))
    }

    pub fn class_of(&self, object: &ObjectInstanceHandle) -> Option<ObjectClassHandle> {
        match self.objects.get(object) {
            Some(known) => known.class,
            None => self.discovered.get(object),
        }
    }

    pub fn is_acquiring(&self, object: &ObjectInstanceHandle) -> bool {
        self.objects.get(object).is_some_and(|known| !known.wanted.is_empty())
    }

    pub fn may_be_negotiating(&self, object: &ObjectInstanceHandle) -> bool {
        self.class_of(object).is_none() || self.objects.get(object).is_some_and(|known| known.was_negotiated)
    }

    #[inline]
    pub fn is_target(&self, object: &ObjectInstanceHandle, class: &InteractionClassHandle) -> bool {
        self.objects.get(object).is_some_and(|known| known.directed.contains(class))
    }

    fn entry(&mut self, object: ObjectInstanceHandle) -> &mut Object {
        self.objects
            .entry(object)
            .or_insert_with(|| Object { class: self.discovered.remove(&object), ..Object::default() })
    }

    fn forget(&mut self, object: &ObjectInstanceHandle) {
        if self.objects.swap_remove(object).is_none() {
            self.discovered.remove(object);
        }
    }

    fn note_owned(&mut self, object: ObjectInstanceHandle, attributes: impl Iterator<Item = AttributeHandle>) {
        self.entry(object).owned.extend(attributes);
    }

    /// Notes the answer to an acquisition. Returns false if a later call may have outdated it.
    fn note_answer(&mut self, object: &ObjectInstanceHandle, attributes: &[AttributeHandle]) -> bool {
        let Some(Object { wanted, has_divested_early, .. }) = self.objects.get_mut(object) else { return false };
        let mut remove = |it| wanted.iter().position(|one| one == it).map(|index| wanted.swap_remove(index));
        attributes.iter().filter_map(&mut remove).count() == attributes.len() && !*has_divested_early
    }

    pub fn on_send(&mut self, call: &Call) {
        match call {
            // The object's discovery may still be waiting to be taken, and would then be untrue.
            Call::DeleteObjectInstance { object, .. } | Call::LocalDeleteObjectInstance { object } => {
                self.follows_discoveries &= self.class_of(object).is_some();
            }
            Call::NegotiatedAttributeOwnershipDivestiture { object, .. } => self.entry(*object).was_negotiated = true,
            Call::AttributeOwnershipAcquisition { object, attributes, .. }
            | Call::AttributeOwnershipAcquisitionIfAvailable { object, attributes, .. } => {
                self.has_asked_to_acquire = true;
                let known = self.entry(*object);
                known.was_negotiated = true;
                // A repeated request has no answer of its own, so the list must not grow with each.
                let is_new = |it: &&AttributeHandle| known.wanted.iter().filter(|wanted| wanted == it).count() < 2;
                known.wanted.extend(Vec::from_iter(attributes.iter().filter(is_new)));
            }
            _ => {}
        }
    }

    /// Drops the facts that a call may end, whether it succeeds or not.
    pub fn invalidate(&mut self, call: &Call, privilege: Privilege) {
        match call {
            Call::UnpublishObjectClassAttributes { class, attributes } => {
                match (attributes, self.published.get_mut(class)) {
                    (Some(gone), Some(published)) => published.remove(gone, privilege),
                    _ => _ = self.published.remove(class),
                }
                self.registered.remove(class);
                self.objects.retain(|_, object| object.class.is_some_and(|known| known != *class));
                self.is_incomplete = true;
            }
            Call::UnpublishObjectClassDirectedInteractions { .. } => {
                self.objects.values_mut().for_each(|object| object.directed.clear());
            }
            Call::DeleteObjectInstance { object, .. } | Call::LocalDeleteObjectInstance { object } => {
                self.forget(object)
            }
            Call::UnconditionalAttributeOwnershipDivestiture { object, attributes, .. }
            | Call::ConfirmDivestiture { object, attributes, .. }
            | Call::AttributeOwnershipDivestitureIfWanted { object, attributes, .. } => {
                let Some(known) = self.objects.get_mut(object) else { return };
                known.has_divested_early |= attributes.iter().any(|attribute| known.wanted.contains(attribute));
                let may_keep_some = known.has_divested_early
                    || known.owned.has_privilege && privilege.is_none()
                    || call.service() == Service::AttributeOwnershipDivestitureIfWanted;
                known.class.take_if(|_| may_keep_some);
                known.owned.remove(attributes, privilege);
            }
            _ => {}
        }
    }

    pub fn on_success(&mut self, call: &Call, reply: &Reply) {
        match (call, reply) {
            (Call::PublishObjectClassAttributes { class, attributes }, _) if !attributes.is_empty() => {
                let published = self.published.entry(*class).or_default();
                published.extend(attributes.iter().copied());
                published.has_privilege = true;
            }
            (
                Call::RegisterObjectInstance { class, .. } | Call::RegisterObjectInstanceWithRegions { class, .. },
                Reply::Object(object),
            ) => {
                if self.is_incomplete {
                    self.registered.insert(*class);
                }
                let owned = self.published.get(class).cloned().unwrap_or_default();
                self.objects.insert(*object, Object { class: Some(*class), owned, ..Object::default() });
            }
            (Call::UpdateAttributeValues { object, values, .. }, _) => {
                self.note_owned(*object, values.handles());
                // A federate owns only attributes that it publishes at the object's known class.
                if let Some(class) = self.class_of(object).filter(|class| self.registered.contains(class)) {
                    self.published.entry(class).or_default().extend(values.handles());
                }
            }
            (Call::SendDirectedInteraction { class, object, .. }, _) => {
                let directed = &mut self.entry(*object).directed;
                directed.extend((!directed.contains(class)).then_some(*class));
            }
            _ => {}
        }
    }

    #[inline]
    pub fn on_callback(&mut self, callback: &Callback) {
        match callback {
            Callback::DiscoverObjectInstance { object, class, .. }
                if self.follows_discoveries && !self.objects.contains_key(object) =>
            {
                self.discovered.insert(object, class)
            }
            Callback::RemoveObjectInstance { object, .. } => self.forget(object),
            Callback::AttributeOwnershipAcquisitionNotification { object, attributes, .. } => {
                if self.note_answer(object, attributes) {
                    self.note_owned(*object, attributes.iter().copied());
                } else if self.class_of(object).is_some() {
                    self.entry(*object).class = None;
                }
            }
            Callback::AttributeOwnershipUnavailable { object, attributes, .. }
            | Callback::ConfirmAttributeOwnershipAcquisitionCancellation { object, attributes } => {
                self.note_answer(object, attributes);
            }
            _ => {}
        }
    }
}

#[test]
fn after_a_restore_a_registration_and_an_update_show_what_is_published_until_it_is_unpublished() {
    let (class, object) = (ObjectClassHandle::from_number(2), ObjectInstanceHandle::from_number);
    let [place, cargo] = [2, 3].map(AttributeHandle::from_number);
    let (mut objects, register) =
        (Objects { is_incomplete: true, ..Objects::default() }, Call::RegisterObjectInstance { class, name: None });
    assert!(!objects.publishes(&class, &[], None));
    objects.on_success(&register, &object(1).into());
    assert!(objects.publishes(&class, &[], None) && !objects.publishes(&class, &[place], None));

    let (values, tag) = ([(place, [0])].into(), Tag::default());
    objects.on_success(&Call::UpdateAttributeValues { object: object(1), values, tag, time: None }, &().into());
    objects.on_success(&register, &object(2).into());
    assert_eq!([place, cargo].map(|it| objects.owns(&object(2), [it].into_iter(), None)), [true, false]);
    assert!(!objects.owns_none(&object(2), &[cargo], None) && !objects.may_delete(&object(2), None));

    objects.invalidate(&Call::UnpublishObjectClassAttributes { class, attributes: Some(vec![place]) }, None);
    assert!(!objects.publishes(&class, &[], None));
}
