//! The blocking and the async federate, which have the same methods.

use std::sync::Arc;
use std::time::Duration;

use wshla_client::generic::{Blocking, Yielding, block};
use wshla_client::*;
use wshla_fom::Fom;

use crate::{Event, InteractionClass, JoinedFederate, Object, ObjectClass, Payload, Region, Stamp, Step};

/// A joined federate, whose methods block. Any thread may use it. Dropping it closes it.
pub struct Federate {
    joined: JoinedFederate<Blocking>,
    rti: Ambassador,
}

/// As [`Federate`], for a Tokio runtime. Dropping it closes it on another thread, which the end of the process may cut
/// short, so prefer [`Self::close`].
pub struct AsyncFederate {
    joined: JoinedFederate<Yielding>,
    rti: AsyncAmbassador,
}

macro_rules! methods {
    ($($(#[$doc:meta])* fn $name:ident($this:ident $(, $argument:ident: $type:ty)*) -> $result:ty { $body:expr })*) => {
        impl Federate {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(&self $(, $argument: $type)*) -> Result<$result> {
                let $this = &self.joined;
                block($body)
            }
        )*}

        impl AsyncFederate {$(
            $(#[$doc])*
            pub async fn $name(&self $(, $argument: $type)*) -> Result<$result> {
                let $this = &self.joined;
                $body.await
            }
        )*}
    };
}

methods! {
    /// Subscribes to these attributes of a class, or to all if there are none. Their current values come first.
    fn subscribe_objects(joined, class: &str, attributes: &[&str]) -> () { joined.subscribe_objects(class, attributes) }

    fn subscribe_interactions(joined, class: &str) -> () { joined.subscribe_interactions(class) }

    /// Publishes these attributes of a class, or all if there are none. [`Self::register`] otherwise publishes all.
    fn publish_objects(joined, class: &str, attributes: &[&str]) -> () { joined.publish_objects(class, attributes) }

    /// Creates an object. Without a name, the RTI picks one.
    fn register(joined, class: &str, name: Option<&str>) -> Object { joined.register(class, name, None) }

    /// Creates an object for each name, in two round trips. If a name is taken, it creates none.
    fn register_all(joined, class: &str, names: &[impl AsRef<str>]) -> Vec<Object> { joined.register_all(class, names) }

    /// As [`Self::register`], for an object that only those discover whose regions overlap its own.
    fn register_in(joined, class: &str, name: Option<&str>, region: Region<'_>) -> Object {
        joined.register(class, name, Some(region))
    }

    /// Gives an object a region for this federate's updates, or moves it. A move does not wait for the RTI.
    fn place(joined, object: &Object, region: Region<'_>) -> () { joined.place(object, region) }

    /// As [`Self::subscribe_objects`], for what overlaps a region. Another call moves the class's region.
    fn subscribe_objects_in(joined, class: &str, attributes: &[&str], region: Region<'_>) -> () {
        joined.subscribe_objects_in(class, attributes, region)
    }

    /// Subscribes to the interactions that overlap a region. Another call moves the class's region.
    fn subscribe_interactions_in(joined, class: &str, region: Region<'_>) -> () {
        joined.subscribe_interactions_in(class, region)
    }

    /// As [`Self::send_with`], to those whose regions overlap this one.
    fn send_in(joined, class: &str, values: &(impl Payload<ParameterHandle> + ?Sized), region: Region<'_>, stamp: Stamp)
        -> Pending<Retraction> { joined.send_in(class, values, region, stamp) }

    /// Publishes these attributes, and asks for them. With none, it asks for all that [`Self::register`] would publish,
    /// and for the privilege to delete. It does not wait: the answer is an [`Event::Ownership`].
    fn acquire(joined, object: &Object, attributes: &[&str]) -> () { joined.acquire(object, attributes) }

    /// Gives up these attributes, or all that it owns if there are none. They go to whoever has asked for them.
    fn release(joined, object: &Object, attributes: &[&str]) -> () { joined.release(object, attributes) }

    /// The attributes of an object that this federate owns.
    fn owned(joined, object: &Object) -> Vec<String> { joined.owned(object) }

    /// Asks for a save of the federation. Each federate does its part when it next advances or, if it has no step or
    /// lookahead, takes events. The outcome is an event.
    fn save(joined, label: &str) -> () { joined.save(label) }

    /// Waits until this many federates have called it, and takes the federation back to a save.
    fn restore(joined, label: &str, federates: usize) -> () { joined.restore(label, federates) }

    /// Sends new values. Later subscribers get them too.
    fn update(joined, object: &Object, values: &(impl Payload<AttributeHandle> + ?Sized)) -> () {
        async { joined.update(object, values, Stamp::default()).await.map(drop) }
    }

    /// As [`Self::update`], with a time or a tag.
    fn update_with(joined, object: &Object, values: &(impl Payload<AttributeHandle> + ?Sized), stamp: Stamp)
        -> Pending<Retraction> { joined.update(object, values, stamp) }

    /// Sends an update for each object. If a value does not encode or is not this federate's to update, none is sent.
    fn update_all(joined, updates: &[(Object, impl Payload<AttributeHandle>)], stamp: Stamp) -> () {
        async {
            let (objects, mut rest) = (Vec::from_iter(updates.iter().map(|(object, _)| object)), updates.iter());
            joined.update_all(&objects, |encoder| rest.next().map_or(Ok(()), |(_, it)| it.encode(encoder)), stamp).await
        }
    }

    fn delete(joined, object: &Object) -> () { joined.delete(object, Stamp::default()) }

    /// As [`Self::delete`], with a time or a tag.
    fn delete_with(joined, object: &Object, stamp: Stamp) -> () { joined.delete(object, stamp) }

    /// Sends an interaction, after publishing its class if that is needed.
    fn send(joined, class: &str, values: &(impl Payload<ParameterHandle> + ?Sized)) -> () {
        async { joined.send(class, values, Stamp::default()).await.map(drop) }
    }

    /// As [`Self::send`], with a time or a tag.
    fn send_with(joined, class: &str, values: &(impl Payload<ParameterHandle> + ?Sized), stamp: Stamp)
        -> Pending<Retraction> { joined.send(class, values, stamp) }

    /// Takes the next event, or gives `None` if none comes in time.
    fn next_event(joined, timeout: Duration) -> Option<Event> { joined.next_event(timeout) }

    /// Advances to a time.
    fn advance(joined, time: impl Into<LogicalTime>) -> Step { joined.advance(time.into()) }

    /// Advances to the timestamp of the next message, or to the limit if that comes first.
    fn advance_to_next(joined, limit: impl Into<LogicalTime>) -> Step { joined.advance_to_next(limit.into()) }

    /// Waits until at least this many federates have joined, this one included, and all have reached the point.
    fn synchronize(joined, label: &str, federates: usize) -> () { joined.synchronize(label, federates) }

    /// A class with its handles, for the standard services.
    fn object_class(joined, name: &str) -> Arc<ObjectClass> { joined.object_class(name) }

    /// A class with its handles, for the standard services.
    fn interaction_class(joined, name: &str) -> Arc<InteractionClass> { joined.interaction_class(name) }

    /// Deletes the federate's objects, resigns and disconnects. It returns any failure that has not been reported.
    fn close(joined) -> () { joined.close() }
}

macro_rules! for_both {
    ($($federate:ident: $wait:ident, $ambassador:ident, $steps:ident;)*) => {$(
        impl $federate {
            pub(crate) fn new(joined: JoinedFederate<$wait>) -> Self {
                Self { rti: joined.rti().clone().into(), joined }
            }

            /// Every standard service. Take callbacks as events, and not from here.
            pub fn rti(&self) -> &$ambassador {
                &self.rti
            }

            pub fn name(&self) -> String {
                self.joined.name()
            }

            pub fn handle(&self) -> FederateHandle {
                self.joined.handle()
            }

            /// The time of the latest grant.
            pub fn time(&self) -> LogicalTime {
                self.joined.time()
            }

            /// The federation's FOM. Its handles are its own, and need not be the RTI's.
            pub fn fom(&self) -> Arc<Fom> {
                self.joined.fom()
            }

            pub fn object(&self, name: &str) -> Option<Object> {
                self.joined.object(name)
            }

            /// The known objects, the federate's own among them, sorted by name.
            pub fn objects(&self) -> Vec<Object> {
                self.joined.objects()
            }

            /// Gives each step from the current time on, and advances between them. It ends on reaching `until`.
            pub fn steps(&self, until: impl Into<LogicalTime>) -> $steps<'_> {
                $steps { joined: &self.joined, until: until.into(), is_first: true, is_over: false }
            }
        }

        /// A loop of time steps.
        pub struct $steps<'a> {
            joined: &'a JoinedFederate<$wait>,
            until: LogicalTime,
            is_first: bool,
            is_over: bool,
        }

        impl $steps<'_> {
            async fn next_step(&mut self) -> Result<Option<Step>> {
                if self.is_over {
                    return Ok(None);
                }
                let step = self.joined.step(self.is_first, Some(self.until)).await;
                (self.is_first, self.is_over) = (false, !matches!(step, Ok(Some(_))));
                step
            }
        }
    )*};
}

for_both! {
    Federate: Blocking, Ambassador, Steps;
    AsyncFederate: Yielding, AsyncAmbassador, AsyncSteps;
}

impl Iterator for Steps<'_> {
    type Item = Result<Step>;

    fn next(&mut self) -> Option<Result<Step>> {
        block(self.next_step()).transpose()
    }
}

impl AsyncSteps<'_> {
    pub async fn next(&mut self) -> Result<Option<Step>> {
        self.next_step().await
    }
}

fn close_on_drop(joined: &JoinedFederate<Blocking>) {
    joined.rti().limit_resume_window(Options::EXIT_RESUME_WINDOW);
    if let Err(error) = block(joined.close()) {
        tracing::error!("the federate {:?} was dropped before it could report this: {error}", joined.name());
    }
}

impl Drop for Federate {
    fn drop(&mut self) {
        close_on_drop(&self.joined);
    }
}

impl Drop for AsyncFederate {
    fn drop(&mut self) {
        if !self.joined.is_closed() {
            let joined = self.joined.waiting(Blocking);
            std::thread::spawn(move || close_on_drop(&joined));
        }
    }
}
