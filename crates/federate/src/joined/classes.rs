//! Looking classes up, and declaring them.

use std::sync::Arc;

use wshla_client::generic::Wait;
use wshla_client::*;
use wshla_fom::FddSubscription;

use super::JoinedFederate;
use crate::class::Classes;
use crate::region::Purpose;
use crate::state::State;
use crate::{Class, Event, FieldHandle, InteractionClass, ObjectClass};

impl<W: Wait> JoinedFederate<W> {
    #[inline]
    async fn class<P: FieldHandle>(&self, name: &str, of: fn(&mut State) -> &mut Classes<P>) -> Result<Arc<Class<P>>> {
        if let Some(class) = of(&mut self.state()).by_name.get(name) {
            return Ok(Arc::clone(class));
        }
        let fom = self.fom();
        let earlier = of(&mut self.state()).earlier.get(name).cloned();
        let names = [earlier.as_deref().unwrap_or(name)];
        let class = Arc::new(Box::pin(Class::load_all(&self.rti, &fom, &names)).await?.remove(0));
        let state = &mut *self.state();
        if Arc::ptr_eq(class.fom(), &state.fom) {
            of(state).by_handle.insert(class.handle(), Arc::clone(&class));
            of(state).by_name.insert(name.into(), Arc::clone(&class));
        }
        Ok(class)
    }

    pub async fn object_class(&self, name: &str) -> Result<Arc<ObjectClass>> {
        self.class(name, |state| &mut state.object_classes).await
    }

    /// The class with this path, even if the federate has used the same text as the last name of another.
    async fn class_at<P: FieldHandle>(
        &self,
        root: &str,
        path: &str,
        of: fn(&mut State) -> &mut Classes<P>,
    ) -> Result<Arc<Class<P>>> {
        match self.class(path, of).await? {
            class if class.name() == path => Ok(class),
            _ => self.class(&format!("{root}.{path}"), of).await,
        }
    }

    pub(super) async fn object_class_at(&self, path: &str) -> Result<Arc<ObjectClass>> {
        self.class_at("HLAobjectRoot", path, |state| &mut state.object_classes).await
    }

    pub(super) async fn interaction_class_at(&self, path: &str) -> Result<Arc<InteractionClass>> {
        self.class_at("HLAinteractionRoot", path, |state| &mut state.interaction_classes).await
    }

    pub(super) async fn object_class_of(&self, class: ObjectClassHandle) -> Result<Arc<ObjectClass>> {
        self.object_class(&self.rti.call_and_wait::<String>(Call::GetObjectClassName { class }).await?).await
    }

    #[inline]
    pub async fn interaction_class(&self, name: &str) -> Result<Arc<InteractionClass>> {
        self.class(name, |state| &mut state.interaction_classes).await
    }

    pub async fn publish_objects(&self, class: &str, attributes: &[impl AsRef<str>]) -> Result<()> {
        let named = self.object_class(class).await?;
        let (class, attributes) = (named.handle(), named.handles(attributes)?);
        let names = named.names(&attributes);
        self.call(Call::PublishObjectClassAttributes { class, attributes }).await?;
        let state = &mut *self.state();
        let published = state.published_objects.entry(named.name().into()).or_default();
        published.retain(|name| !names.contains(name));
        published.extend(names);
        Ok(())
    }

    #[inline]
    pub(super) async fn publish_interactions(&self, class: InteractionClassHandle) -> Result<()> {
        if !self.state().published_interactions.contains(&class) {
            Box::pin(self.call(Call::PublishInteractionClass { class })).await?;
            self.state().published_interactions.insert(class);
        }
        Ok(())
    }

    pub async fn subscribe_objects(&self, class: &str, attributes: &[impl AsRef<str>]) -> Result<()> {
        let named = self.object_class(class).await?;
        let (class, attributes) = (named.handle(), named.handles(attributes)?);
        let subscribe =
            Call::SubscribeObjectClassAttributes { class, attributes: attributes.clone(), rate: None, passive: false };
        self.call(subscribe).await?;
        let hidden = self.state().subscription.as_mut().and_then(|subscription| subscription.reveal(class));
        if let Some(handle) = hidden {
            let object = self.look_up(handle).await?;
            self.state().backlog.push_back(Event::Discovered(object));
        }
        self.state().regions.mark_unassociated(&Purpose::SubscribedObjects(named.name().into()));
        let request = |attributes| Call::RequestClassAttributeValueUpdate { class, attributes, tag: Tag::default() };
        // wshla sends the FOM only on request.
        let fdd = named.field(FddSubscription::ATTRIBUTE).map(|field| field.handle);
        if let Some(fdd) = fdd.ok().filter(|fdd| attributes.contains(fdd) && self.state().extensions.current_values) {
            self.call(request(vec![fdd])).await?;
        }
        self.request_subscribed(request(named.without_privilege(attributes))).await
    }

    pub async fn subscribe_interactions(&self, class: &str) -> Result<()> {
        let class = self.interaction_class(class).await?;
        self.state().regions.mark_unassociated(&Purpose::SubscribedInteractions(class.name().into()));
        self.call(Call::SubscribeInteractionClass { class: class.handle(), passive: false }).await
    }
}
