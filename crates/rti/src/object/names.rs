//! The names of objects, and their reservation.

use std::collections::BTreeMap;

use arcstr::ArcStr;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use wshla_api::extensions::UNRESERVED_NAMES;
use wshla_api::object_name::check_legal;
use wshla_api::*;
use wshla_checkpoint::Slab;
use wshla_checkpoint::as_list;

use crate::id::ObjectId;
use crate::{Federation, MemberId, refuse};

/// How many names of deleted objects stay reserved for one member, which may never release them. Further ones are
/// forgotten. From then on the member may use or release any name that nobody holds, since it may be a forgotten one.
const LAPSED: usize = 1_000;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Names {
    entries: HashMap<ArcStr, Name>,
    /// The members that have reserved any.
    holders: BTreeMap<MemberId, Holder>,
    /// How many objects have been registered under a name.
    pub uses: u32,
}

#[derive(Default, Serialize, Deserialize)]
struct Holder {
    names: Slab<ArcStr>,
    /// How many of its names have lapsed.
    lapsed: usize,
}

#[derive(Default)]
struct Name {
    /// With the name's key in [`Holder::names`].
    holder: Option<(MemberId, u32)>,
    /// Its object was deleted. The holder may still use or release the name, unless someone reserves it first.
    lapsed: bool,
    /// All but the last are deleted, and stay only while somebody knows them.
    objects: SmallVec<[ObjectId; 4]>,
    in_use: bool,
}

as_list!(Name { holder, lapsed, objects, in_use });

impl Names {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn objects(&self, name: &str) -> &[ObjectId] {
        self.entries.get(name).map_or(&[], |entry| &entry.objects)
    }

    fn is_free(&self, name: &str) -> bool {
        self.entries.get(name).is_none_or(|entry| !entry.in_use && (entry.holder.is_none() || entry.lapsed))
    }

    fn edit(&mut self, name: &str, change: impl FnOnce(&mut Name)) -> ArcStr {
        let (key, mut entry) = self.take(name);
        change(&mut entry);
        self.put_back(key.clone(), entry);
        key
    }

    fn take(&mut self, name: &str) -> (ArcStr, Name) {
        self.entries.remove_entry(name).unwrap_or_else(|| (name.into(), Name::default()))
    }

    fn put_back(&mut self, key: ArcStr, entry: Name) {
        if entry.holder.is_some() || !entry.objects.is_empty() {
            self.entries.insert(key, entry);
        }
    }

    /// Takes out a name's entry, and ends its reservation.
    fn take_released(&mut self, name: &str) -> (ArcStr, Name) {
        let (key, mut entry) = self.take(name);
        if let Some((member, place)) = entry.holder.take() {
            self.holders.entry(member).and_modify(|holder| _ = holder.names.remove(place as usize));
        }
        (key, entry)
    }

    pub fn reserve(&mut self, name: &str, member: MemberId, lapsed: bool) {
        let ((key, entry), holder) = (self.take_released(name), self.holders.entry(member).or_default());
        holder.lapsed += usize::from(lapsed);
        let place = holder.names.insert(key.clone()) as u32;
        self.put_back(key, Name { holder: Some((member, place)), lapsed, ..entry });
    }

    fn release(&mut self, name: &str) {
        let (key, entry) = self.take_released(name);
        self.put_back(key, entry);
    }

    /// A save does not say whose names were forgotten. They may be anyone's, if enough names have been used.
    pub fn allow_for_forgotten(&mut self, members: Vec<MemberId>, uses: u32) {
        self.uses = uses;
        if uses as usize > LAPSED {
            members.into_iter().for_each(|member| self.holders.entry(member).or_default().lapsed = LAPSED + 1);
        }
    }

    /// Each reservation, with whether it has lapsed, sorted by name.
    pub fn reservations(&self) -> Vec<(&str, MemberId, bool)> {
        let held = self.entries.iter().filter_map(|(name, entry)| Some((&**name, entry.holder?.0, entry.lapsed)));
        let mut held: Vec<_> = held.collect();
        held.sort_unstable();
        held
    }

    pub fn attach(&mut self, name: &str, id: ObjectId, in_use: bool) -> ArcStr {
        self.edit(name, |entry| {
            // A restore attaches objects by their handles, and a deleted one may have a higher handle than the live one.
            let position = entry.objects.len() - usize::from(entry.in_use && !in_use);
            entry.objects.insert(position, id);
            (entry.in_use, entry.lapsed) = (entry.in_use || in_use, false);
        })
    }

    /// Notes that the object with this name is deleted for good.
    pub(super) fn vacate(&mut self, name: &str) {
        let Some(entry) = self.entries.get_mut(name) else { return };
        (entry.in_use, entry.lapsed) = (false, true);
        if let Some(holder) = entry.holder.and_then(|(member, _)| self.holders.get_mut(&member)) {
            holder.lapsed += 1;
            if holder.lapsed > LAPSED {
                self.release(name);
            }
        }
    }

    pub(super) fn detach(&mut self, name: &str, id: ObjectId) {
        self.edit(name, |entry| entry.objects.retain(|named| *named != id));
    }

    pub fn release_all(&mut self, member: MemberId) {
        let names = self.holders.remove(&member).unwrap_or_default().names;
        names.iter().for_each(|(_, name)| self.release(name));
    }

    fn holds(&self, member: MemberId, name: &str) -> bool {
        match self.entries.get(name).and_then(|entry| entry.holder) {
            Some((holder, _)) => holder == member,
            None => self.holders.get(&member).is_some_and(|holder| holder.lapsed > LAPSED) && check_legal(name).is_ok(),
        }
    }

    /// Checks that a member can register an object under a name. If it `may_skip_reservation`, this reserves the name.
    pub(super) fn claim(&mut self, member: MemberId, name: &str, may_skip_reservation: bool) -> Result<()> {
        if self.entries.get(name).is_some_and(|entry| entry.in_use) {
            refuse!(ObjectInstanceNameInUse, "an object named {name:?} exists; choose another name, or none");
        }
        if self.holds(member, name) {
            return Ok(());
        }
        if !may_skip_reservation {
            refuse!(
                ObjectInstanceNameNotReserved,
                "this federate does not hold the name {name:?}; reserve it and wait for the callback, or connect with \
                 the setting {UNRESERVED_NAMES}=true, which wshla's C++ and Java libraries also take from WSHLA_SETTINGS"
            );
        }
        check_legal(name).map_err(|illegal| exception!(ObjectInstanceNameNotReserved, "{}", illegal.message()))?;
        if !self.is_free(name) {
            refuse!(ObjectInstanceNameInUse, "another federate has reserved {name:?}; choose another name, or none");
        }
        self.reserve(name, member, false);
        Ok(())
    }
}

impl Federation {
    pub(crate) fn reserve_name(&mut self, member: MemberId, name: String) -> Result<()> {
        check_legal(&name)?;
        if self.objects.names.is_free(&name) {
            self.objects.names.reserve(&name, member, false);
            self.tell(member, Callback::ObjectInstanceNameReservationSucceeded { name });
        } else {
            self.tell(member, Callback::ObjectInstanceNameReservationFailed { name });
        }
        Ok(())
    }

    /// The federate gets all the names or none, since it expects one callback.
    pub(crate) fn reserve_names(&mut self, member: MemberId, names: Vec<String>) -> Result<()> {
        if names.is_empty() {
            refuse!(NameSetWasEmpty, "the set of names to reserve is empty; give at least one");
        }
        names.iter().try_for_each(|name| check_legal(name))?;
        if names.iter().all(|name| self.objects.names.is_free(name)) {
            names.iter().for_each(|name| self.objects.names.reserve(name, member, false));
            self.tell(member, Callback::MultipleObjectInstanceNameReservationSucceeded { names });
        } else {
            self.tell(member, Callback::MultipleObjectInstanceNameReservationFailed { names });
        }
        Ok(())
    }

    pub(crate) fn release_names(&mut self, member: MemberId, names: &[String]) -> Result<()> {
        if let Some(name) = names.iter().find(|name| !self.objects.names.holds(member, name)) {
            refuse!(
                ObjectInstanceNameNotReserved,
                "this federate does not hold the name {name:?}, so it cannot release it"
            );
        }
        for name in names {
            self.objects.names.release(name);
        }
        Ok(())
    }
}
