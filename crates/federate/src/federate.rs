//! The blocking and the async federate, which have the same methods.

use std::sync::Arc;
use std::time::Duration;

use wshla_client::generic::{Blocking, Yielding, block};
use wshla_client::*;
use wshla_fom::Fom;

use crate::{Event, InteractionClass, JoinedFederate, Object, ObjectClass, Payload, Region, Stamp, Step};

/// A joined federate, whose methods block. Any thread may use it. Dropping it closes it.
pub struct Federate {
    member: JoinedFederate<Blocking>,
    rti: Ambassador,
}

/// As [`Federate`], for a Tokio runtime. Dropping it closes it on another thread, which the end of the process may cut
/// short, so prefer [`Self::close`].
pub struct AsyncFederate {
    member: JoinedFederate<Yielding>,
    rti: AsyncAmbassador,
}

macro_rules! methods {
    ($($(#[$doc:meta])* fn $name:ident($this:ident $(, $argument:ident: $type:ty)*) -> $result:ty { $body:expr })*) => {
        impl Federate {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(&self $(, $argument: $type)*) -> Result<$result> {
                let $this = &self.member;
                block($body)
            }
        )*}

        impl AsyncFederate {$(
            $(#[$doc])*
            pub async fn $name(&self $(, $argument: $type)*) -> Result<$result> {
                let $this = &self.member;
                $body.await
            }
        )*}
    };
}

methods! {
    /// Subscribes to these attributes of a class, or to all if there are none, and asks for their current values.
    fn subscribe_objects(member, class: &str, attributes: &[&str]) -> () { member.subscribe_objects(class, attributes) }

    fn subscribe_interactions(member, class: &str) -> () { member.subscribe_interactions(class) }

    /// Publishes these attributes of a class, or all if there are none. [`Self::register`] otherwise publishes all.
    fn publish_objects(member, class: &str, attributes: &[&str]) -> () { member.publish_objects(class, attributes) }

    /// Creates an object. Without a name, the RTI picks one.
    fn register(member, class: &str, name: Option<&str>) -> Object { member.register(class, name, None) }

    /// As [`Self::register`], for an object that only those discover whose regions overlap its own.
    fn register_in(member, class: &str, name: Option<&str>, region: Region<'_>) -> Object {
        member.register(class, name, Some(region))
    }

    /// Gives an object a region for this federate's updates, or moves it. A move does not wait for the RTI.
    fn place(member, object: &Object, region: Region<'_>) -> () { member.place(object, region) }

    /// As [`Self::subscribe_objects`], for what overlaps a region. Another call moves the class's region.
    fn subscribe_objects_in(member, class: &str, attributes: &[&str], region: Region<'_>) -> () {
        member.subscribe_objects_in(class, attributes, region)
    }

    /// Subscribes to the interactions that overlap a region. Another call moves the class's region.
    fn subscribe_interactions_in(member, class: &str, region: Region<'_>) -> () {
        member.subscribe_interactions_in(class, region)
    }

    /// As [`Self::send_with`], to those whose regions overlap this one.
    fn send_in(member, class: &str, values: &(impl Payload<ParameterHandle> + ?Sized), region: Region<'_>, stamp: Stamp)
        -> Pending<Retraction> { member.send_in(class, values, region, stamp) }

    /// Publishes these attributes, and asks for them. With none, it asks for all that [`Self::register`] would publish,
    /// and for the privilege to delete. It does not wait: the answer is an [`Event::Ownership`].
    fn acquire(member, object: &Object, attributes: &[&str]) -> () { member.acquire(object, attributes) }

    /// Gives up these attributes, or all that it owns if there are none. They go to whoever has asked for them.
    fn release(member, object: &Object, attributes: &[&str]) -> () { member.release(object, attributes) }

    /// The attributes of an object that this federate owns.
    fn owned(member, object: &Object) -> Vec<String> { member.owned(object) }

    /// Asks for a save of the federation. Each federate does its part when it next advances or, if it has no step or
    /// lookahead, takes events. The outcome is an event.
    fn save(member, label: &str) -> () { member.save(label) }

    /// Waits until this many federates have called it, and takes the federation back to a save.
    fn restore(member, label: &str, federates: usize) -> () { member.restore(label, federates) }

    /// Sends new values. The federate keeps them, and sends them again when another asks for them.
    fn update(member, object: &Object, values: &(impl Payload<AttributeHandle> + ?Sized)) -> () {
        async { member.update(object, values, Stamp::default()).await.map(drop) }
    }

    /// As [`Self::update`], with a time or a tag.
    fn update_with(member, object: &Object, values: &(impl Payload<AttributeHandle> + ?Sized), stamp: Stamp)
        -> Pending<Retraction> { member.update(object, values, stamp) }

    fn delete(member, object: &Object) -> () { member.delete(object, Stamp::default()) }

    /// As [`Self::delete`], with a time or a tag.
    fn delete_with(member, object: &Object, stamp: Stamp) -> () { member.delete(object, stamp) }

    /// Sends an interaction, after publishing its class if that is needed.
    fn send(member, class: &str, values: &(impl Payload<ParameterHandle> + ?Sized)) -> () {
        async { member.send(class, values, Stamp::default()).await.map(drop) }
    }

    /// As [`Self::send`], with a time or a tag.
    fn send_with(member, class: &str, values: &(impl Payload<ParameterHandle> + ?Sized), stamp: Stamp)
        -> Pending<Retraction> { member.send(class, values, stamp) }

    /// Takes the next event, or gives `None` if none comes in time.
    fn next_event(member, timeout: Duration) -> Option<Event> { member.next_event(timeout) }

    /// Advances to a time.
    fn advance(member, time: impl Into<LogicalTime>) -> Step { member.advance(time.into()) }

    /// Advances to the timestamp of the next message, or to the limit if that comes first.
    fn advance_to_next(member, limit: impl Into<LogicalTime>) -> Step { member.advance_to_next(limit.into()) }

    /// Waits until at least this many federates have joined, this one included, and all have reached the point.
    fn synchronize(member, label: &str, federates: usize) -> () { member.synchronize(label, federates) }

    /// A class with its handles, for the standard services.
    fn object_class(member, name: &str) -> Arc<ObjectClass> { member.object_class(name) }

    /// A class with its handles, for the standard services.
    fn interaction_class(member, name: &str) -> Arc<InteractionClass> { member.interaction_class(name) }

    /// Deletes the federate's objects, resigns and disconnects. It returns any failure that has not been reported.
    fn close(member) -> () { member.close() }
}

macro_rules! for_both {
    ($($federate:ident: $wait:ident, $ambassador:ident, $steps:ident;)*) => {$(
        impl $federate {
            pub(crate) fn new(member: JoinedFederate<$wait>) -> Self {
                Self { rti: member.rti().clone().into(), member }
            }

            /// Every standard service. Take callbacks as events, and not from here.
            pub fn rti(&self) -> &$ambassador {
                &self.rti
            }

            pub fn name(&self) -> String {
                self.member.name()
            }

            pub fn handle(&self) -> FederateHandle {
                self.member.handle()
            }

            /// The time of the latest grant.
            pub fn time(&self) -> LogicalTime {
                self.member.time()
            }

            /// The federation's FOM. Its handles are its own, and need not be the RTI's.
            pub fn fom(&self) -> Arc<Fom> {
                self.member.fom()
            }

            pub fn object(&self, name: &str) -> Option<Object> {
                self.member.object(name)
            }

            /// The known objects, the federate's own among them, sorted by name.
            pub fn objects(&self) -> Vec<Object> {
                self.member.objects()
            }

            /// Gives each step from the current time on, and advances between them. It ends on reaching `until`.
            pub fn steps(&self, until: impl Into<LogicalTime>) -> $steps<'_> {
                $steps { member: &self.member, until: until.into(), is_first: true, is_over: false }
            }
        }

        /// A loop of time steps.
        pub struct $steps<'a> {
            member: &'a JoinedFederate<$wait>,
            until: LogicalTime,
            is_first: bool,
            is_over: bool,
        }

        impl $steps<'_> {
            async fn turn(&mut self) -> Result<Option<Step>> {
                if self.is_over {
                    return Ok(None);
                }
                let step = self.member.step(self.is_first, Some(self.until)).await;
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
        block(self.turn()).transpose()
    }
}

impl AsyncSteps<'_> {
    pub async fn next(&mut self) -> Result<Option<Step>> {
        self.turn().await
    }
}

fn close_unasked(member: &JoinedFederate<Blocking>) {
    if let Err(error) = block(member.close()) {
        tracing::error!("the federate {:?} was dropped before it could report this: {error}", member.name());
    }
}

impl Drop for Federate {
    fn drop(&mut self) {
        close_unasked(&self.member);
    }
}

impl Drop for AsyncFederate {
    fn drop(&mut self) {
        if !self.member.is_closed() {
            let member = self.member.waiting(Blocking);
            std::thread::spawn(move || close_unasked(&member));
        }
    }
}
