//! Registering objects.

use std::sync::Arc;
use std::time::Duration;

use foldhash::HashSet;
use wshla_client::generic::Wait;
use wshla_client::*;

use super::JoinedFederate;
use super::regions::is_invalid_context;
use crate::region::Purpose;
use crate::state::Awaited;
use crate::{Object, ObjectClass, Region};

impl<W: Wait> JoinedFederate<W> {
    /// A class, of which all attributes are published unless some are already.
    async fn published_class(&self, class: &str) -> Result<Arc<ObjectClass>> {
        let named = self.object_class(class).await?;
        if !self.state().published_objects.contains_key(named.name()) {
            self.publish_objects(class, &[""; 0]).await?;
        }
        Ok(named)
    }

    pub async fn register(&self, class: &str, name: Option<&str>, region: Option<Region<'_>>) -> Result<Object> {
        let named = self.published_class(class).await?;
        let Some(region) = region else { return self.create(named, name, None).await };
        named.check_region(region)?;
        let published = named.handles(self.state().published_objects.get(named.name()).map_or(&[], Vec::as_slice))?;
        let (attributes, placeable) = (named.without_privilege(published), self.placeable(&named, region));
        if placeable.is_none_or(|placeable| attributes.iter().all(|attribute| placeable.contains(attribute))) {
            let mut managed = self.new_region(region).await?;
            let within = AttributeRegions { attributes, regions: vec![managed.handle] };
            let refusal = match self.create(Arc::clone(&named), name, Some(within)).await {
                Ok(object) => {
                    managed.associated = Some(Vec::new());
                    self.state().regions.used.insert(Purpose::Object(object.handle()), managed);
                    return Ok(object);
                }
                Err(refusal) => refusal,
            };
            self.state().regions.spare.push(managed);
            if !is_invalid_context(&refusal) {
                return Err(refusal);
            }
        }
        // Where some attributes lack the dimensions, their subscribers discover the object wherever it is.
        let object = self.create(named, name, None).await?;
        self.place(&object, region).await.map(|()| object)
    }

    pub async fn register_all(&self, class: &str, names: &[impl AsRef<str>]) -> Result<Vec<Object>> {
        let names = Vec::from_iter(names.iter().map(AsRef::as_ref));
        let named = self.published_class(class).await?;
        self.reserve_all(&names).await?;
        let register = |name: &&str| Call::RegisterObjectInstance { class: named.handle(), name: Some((*name).into()) };
        let handles = self.rti.call_all_and_wait::<ObjectInstanceHandle>(names.iter().map(register).collect()).await?;
        // Those that exist are added even if one has failed.
        let added = names.iter().zip(handles).map(|(name, handle)| Ok(self.add(handle?, name, Arc::clone(&named))));
        Vec::from_iter(added).into_iter().collect()
    }

    /// Reserves all of some names, or none.
    async fn reserve_all(&self, names: &[&str]) -> Result<()> {
        names.iter().try_for_each(|name| object_name::check_legal(name))?;
        let mut seen = HashSet::default();
        if let Some(name) = names.iter().find(|name| !seen.insert(**name)) {
            return Err(exception!(ObjectInstanceNameInUse, "the name {name:?} is given twice").into());
        }
        // With one call for all, wshla's RTI would not tell which name is taken.
        let reserve =
            |&name: &&str| (Call::ReserveObjectInstanceName { name: name.into() }, Awaited::Reservation(name.into()));
        let (calls, awaited): (_, Vec<_>) = names.iter().map(reserve).unzip();
        let answers = self.request_all(calls, &awaited, Duration::MAX).await?.unwrap_or_default();
        let (taken, reserved): (Vec<_>, Vec<_>) = names.iter().zip(answers).partition(|(_, answer)| *answer == 0);
        let Some((name, _)) = taken.first() else { return Ok(()) };
        if !reserved.is_empty() {
            let names = reserved.into_iter().map(|(&name, _)| name.into()).collect();
            self.call(Call::ReleaseMultipleObjectInstanceNames { names }).await?;
        }
        let others = if taken.len() > 1 { format!(", as are {} more", taken.len() - 1) } else { String::new() };
        Err(exception!(
            ObjectInstanceNameInUse,
            "the name {name:?} is in use or reserved{others}; nothing was registered"
        )
        .into())
    }

    async fn create(
        &self,
        named: Arc<ObjectClass>,
        name: Option<&str>,
        within: Option<AttributeRegions>,
    ) -> Result<Object> {
        if let Some(name) = name {
            let reserve = Call::ReserveObjectInstanceName { name: name.into() };
            self.request(reserve, Awaited::Reservation(name.into()), Duration::MAX).await?;
        }
        // A name that could not be reserved may be one that this federate holds already, so the RTI decides.
        let (class, reserved) = (named.handle(), name.map(String::from));
        let register = match within {
            Some(pair) => Call::RegisterObjectInstanceWithRegions { class, regions: vec![pair], name: reserved },
            None => Call::RegisterObjectInstance { class, name: reserved },
        };
        let object = match (self.rti.call_and_wait::<ObjectInstanceHandle>(register).await, name) {
            (Err(error), Some(name)) if error.kind() == ExceptionKind::ObjectInstanceNameNotReserved => {
                return Err(exception!(ObjectInstanceNameInUse, "another federate holds the name {name:?}").into());
            }
            (handle, _) => handle?,
        };
        let name = name.map(String::from).or_else(|| self.state().extensions.name_of(object));
        let name = match name {
            Some(name) => name,
            None => self.rti.call_and_wait::<String>(Call::GetObjectInstanceName { object }).await?,
        };
        Ok(self.add(object, &name, named))
    }

    /// Adds an object that this federate has registered.
    fn add(&self, handle: ObjectInstanceHandle, name: &str, named: Arc<ObjectClass>) -> Object {
        let (class, object) = (named.handle(), Object::new(handle, name, named, true));
        let state = &mut *self.state();
        state.default_orders.get(&class).inspect(|defaults| object.with_orders(|orders| orders.clone_from(defaults)));
        state.add(&object);
        object
    }
}
