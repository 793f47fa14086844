//! A federate in a story. It names things in words: `"position speed"` is a list, `"position=1"` a value.

use std::cell::RefCell;
use std::rc::Rc;

use wshla_api::Call::*;
use wshla_api::*;
use wshla_rti::MemberId;

use crate::transcript;
use crate::world::{Inbox, World};

pub const PRIVILEGE: &str = "HLAprivilegeToDeleteObject";

type Object = ObjectInstanceHandle;

pub struct Federate {
    pub world: World,
    pub id: MemberId,
    pub handle: FederateHandle,
    pub inbox: Rc<RefCell<Inbox>>,
}

/// The outcome of a call. Unless the story looks at it, it must be a success.
pub struct Outcome(Option<Result<Reply>>);

impl Outcome {
    pub fn result(mut self) -> Result<Reply> {
        self.0.take().unwrap()
    }

    #[track_caller]
    pub fn get<T: FromReply>(self) -> T {
        T::from_reply(self.result().unwrap()).unwrap()
    }

    /// Gives the exception's message.
    #[track_caller]
    pub fn fails(self, kind: ExceptionKind) -> String {
        let exception = self.result().unwrap_err();
        assert_eq!(exception.kind(), kind, "{exception}");
        exception.message().into()
    }

    #[track_caller]
    pub fn retraction(self) -> MessageRetractionHandle {
        self.get::<Retraction>().0.unwrap()
    }
}

impl Drop for Outcome {
    fn drop(&mut self) {
        if let Some(outcome) = self.0.take() {
            outcome.unwrap();
        }
    }
}

/// Splits `"a=1 b=2 @5 'tag'"` into its values, its tag and its time.
fn message<H: Handle>(words: &str, handle: impl Fn(&str) -> H) -> (Values<H>, Tag, Option<LogicalTime>) {
    let words = || words.split_whitespace();
    let values = words().filter_map(|word| word.split_once('=')).map(|(name, value)| (handle(name), value)).collect();
    let tag = words().find_map(|word| word.strip_prefix('\'')?.strip_suffix('\'')).unwrap_or_default();
    let time = words().find_map(|word| word.strip_prefix('@')).map(|time| match time.parse::<i64>() {
        Ok(whole) => whole.into(),
        Err(_) => time.parse::<f64>().unwrap().into(),
    });
    (values, tag.into(), time)
}

/// Methods for the services that take an object, attributes and a tag.
macro_rules! attribute_services {
    ($($method:ident $service:ident,)*) => {$(
        pub fn $method(&self, object: Object, words: &str) -> Outcome {
            self.call($service { object, attributes: self.attributes(words), tag: self.tag(words) })
        }
    )*};
}

macro_rules! advances {
    ($($method:ident $service:ident,)*) => {$(
        pub fn $method(&self, time: i64) -> Outcome {
            self.call($service { time: time.into() })
        }
    )*};
}

impl Federate {
    pub fn call(&self, call: Call) -> Outcome {
        let service = call.service();
        let outcome = self.world.input(|rti| rti.call(self.id, call));
        if let Err(exception) = &outcome {
            assert!(service.exceptions().any(|kind| kind == exception.kind()), "{service:?} cannot throw {exception}");
        }
        Outcome(Some(outcome))
    }

    pub fn take(&self) -> Vec<Callback> {
        std::mem::take(&mut self.inbox.borrow_mut().callbacks)
    }

    pub fn heard(&self) -> Vec<String> {
        self.take().iter().map(|callback| transcript::line(&self.world.host(), callback)).collect()
    }

    /// Asserts that these callbacks, and no others, have come since the last look.
    #[track_caller]
    pub fn hears(&self, expected: &[&str]) {
        assert_eq!(self.heard(), expected);
    }

    /// From now on the RTI learns nothing of what this federate has seen, until it catches up.
    pub fn lag(&self) {
        self.inbox.borrow_mut().lags = true;
    }

    /// Its callbacks are on the wire, but not acknowledged.
    pub fn is_offered_all(&self) {
        let latest = self.inbox.borrow().latest;
        self.world.input(|rti| rti.acknowledge(self.id, latest, Default::default()));
    }

    pub fn catch_up(&self) {
        self.inbox.borrow_mut().lags = false;
        self.world.host().pump();
    }

    /// Classes are named by the end of their full name.
    pub fn class(&self, name: &str) -> ObjectClassHandle {
        let fom = self.world.fom();
        fom.object_classes().iter().find(|class| class.full_name().ends_with(name)).expect(name).handle()
    }

    pub fn interaction(&self, name: &str) -> InteractionClassHandle {
        let fom = self.world.fom();
        fom.interaction_classes().iter().find(|class| class.full_name().ends_with(name)).expect(name).handle()
    }

    pub fn attribute(&self, name: &str) -> AttributeHandle {
        self.world.fom().attributes().iter().find(|attribute| attribute.name() == name).expect(name).handle()
    }

    pub fn attributes(&self, words: &str) -> Vec<AttributeHandle> {
        words.split_whitespace().filter(|word| !word.starts_with('\'')).map(|name| self.attribute(name)).collect()
    }

    pub fn parameter(&self, name: &str) -> ParameterHandle {
        self.world.fom().parameters().iter().find(|parameter| parameter.name() == name).expect(name).handle()
    }

    pub fn dimension(&self, name: &str) -> DimensionHandle {
        self.world.fom().dimension_named(name).unwrap().handle()
    }

    fn tag(&self, words: &str) -> Tag {
        message(words, |name| self.attribute(name)).1
    }

    pub fn resign(&self, action: ResignAction) -> Outcome {
        self.call(ResignFederationExecution { action })
    }

    pub fn is_lost(&self) {
        self.world.input(|rti| rti.lose(self.id, "the link broke"));
    }

    pub fn register_point(&self, label: &str, federates: Option<&[&Federate]>) -> Outcome {
        let federates = federates.map(|set| set.iter().map(|federate| federate.handle).collect());
        self.call(RegisterFederationSynchronizationPoint { label: label.into(), tag: "why".into(), federates })
    }

    pub fn achieve(&self, label: &str) -> Outcome {
        self.call(SynchronizationPointAchieved { label: label.into(), successfully: true })
    }

    pub fn publish(&self, class: &str, attributes: &str) -> Outcome {
        self.call(PublishObjectClassAttributes { class: self.class(class), attributes: self.attributes(attributes) })
    }

    fn some_or_all(&self, attributes: &str) -> Option<Vec<AttributeHandle>> {
        (attributes != "*").then(|| self.attributes(attributes))
    }

    pub fn unpublish(&self, class: &str, attributes: &str) -> Outcome {
        self.call(UnpublishObjectClassAttributes { class: self.class(class), attributes: self.some_or_all(attributes) })
    }

    pub fn subscribe(&self, class: &str, attributes: &str) -> Outcome {
        self.subscribe_on_terms(class, attributes, None, false)
    }

    pub fn subscribe_on_terms(&self, class: &str, attributes: &str, rate: Option<&str>, passive: bool) -> Outcome {
        let (class, attributes) = (self.class(class), self.attributes(attributes));
        self.call(SubscribeObjectClassAttributes { class, attributes, rate: rate.map(String::from), passive })
    }

    pub fn unsubscribe(&self, class: &str, attributes: &str) -> Outcome {
        self.call(UnsubscribeObjectClassAttributes {
            class: self.class(class),
            attributes: self.some_or_all(attributes),
        })
    }

    pub fn publish_interaction(&self, class: &str) -> Outcome {
        self.call(PublishInteractionClass { class: self.interaction(class) })
    }

    pub fn subscribe_interaction(&self, class: &str) -> Outcome {
        self.call(SubscribeInteractionClass { class: self.interaction(class), passive: false })
    }

    pub fn unsubscribe_interaction(&self, class: &str) -> Outcome {
        self.call(UnsubscribeInteractionClass { class: self.interaction(class) })
    }

    pub fn publish_directed(&self, class: &str, interaction: &str) -> Outcome {
        let (class, interactions) = (self.class(class), vec![self.interaction(interaction)]);
        self.call(PublishObjectClassDirectedInteractions { class, interactions })
    }

    pub fn subscribe_directed(&self, class: &str, interaction: &str, universally: bool) -> Outcome {
        let (class, interactions) = (self.class(class), vec![self.interaction(interaction)]);
        self.call(SubscribeObjectClassDirectedInteractions { class, interactions, universally })
    }

    pub fn reserve(&self, name: &str) -> Outcome {
        self.call(ReserveObjectInstanceName { name: name.into() })
    }

    pub fn try_register(&self, class: &str, name: Option<&str>) -> Outcome {
        self.call(RegisterObjectInstance { class: self.class(class), name: name.map(String::from) })
    }

    /// The label is only what the story calls the object.
    #[track_caller]
    pub fn register(&self, class: &str, label: &str) -> Object {
        self.label(self.try_register(class, None).get(), label)
    }

    pub fn label(&self, object: Object, label: &str) -> Object {
        self.world.host().labels.insert(object, label.into());
        object
    }

    pub fn known_class(&self, object: Object) -> Outcome {
        self.call(GetKnownObjectClassHandle { object })
    }

    pub fn update(&self, object: Object, words: &str) -> Outcome {
        let (values, tag, time) = message(words, |name| self.attribute(name));
        self.call(UpdateAttributeValues { object, values, tag, time })
    }

    pub fn send(&self, class: &str, words: &str) -> Outcome {
        let (values, tag, time) = message(words, |name| self.parameter(name));
        self.call(SendInteraction { class: self.interaction(class), values, tag, time })
    }

    pub fn send_in(&self, class: &str, regions: &[RegionHandle], words: &str) -> Outcome {
        let (values, tag, time) = message(words, |name| self.parameter(name));
        self.call(SendInteractionWithRegions {
            class: self.interaction(class),
            values,
            regions: regions.into(),
            tag,
            time,
        })
    }

    pub fn direct(&self, class: &str, object: Object, words: &str) -> Outcome {
        let (values, tag, time) = message(words, |name| self.parameter(name));
        self.call(SendDirectedInteraction { class: self.interaction(class), object, values, tag, time })
    }

    pub fn delete(&self, object: Object, words: &str) -> Outcome {
        let (_, tag, time) = message(words, |name| self.attribute(name));
        self.call(DeleteObjectInstance { object, tag, time })
    }

    attribute_services! {
        request_values RequestInstanceAttributeValueUpdate,
        divest UnconditionalAttributeOwnershipDivestiture,
        offer NegotiatedAttributeOwnershipDivestiture,
        confirm ConfirmDivestiture,
        acquire AttributeOwnershipAcquisition,
        acquire_if_available AttributeOwnershipAcquisitionIfAvailable,
        deny AttributeOwnershipReleaseDenied,
        divest_if_wanted AttributeOwnershipDivestitureIfWanted,
    }

    pub fn cancel_offer(&self, object: Object, attributes: &str) -> Outcome {
        self.call(CancelNegotiatedAttributeOwnershipDivestiture { object, attributes: self.attributes(attributes) })
    }

    pub fn cancel_acquisition(&self, object: Object, attributes: &str) -> Outcome {
        self.call(CancelAttributeOwnershipAcquisition { object, attributes: self.attributes(attributes) })
    }

    pub fn query_owners(&self, object: Object, attributes: &str) -> Outcome {
        self.call(QueryAttributeOwnership { object, attributes: self.attributes(attributes) })
    }

    pub fn owns(&self, object: Object, attribute: &str) -> bool {
        self.call(IsAttributeOwnedByFederate { object, attribute: self.attribute(attribute) }).get()
    }

    pub fn regulate(&self, lookahead: i64) -> Outcome {
        self.call(EnableTimeRegulation { lookahead: lookahead.into() })
    }

    pub fn constrain(&self) -> Outcome {
        self.call(EnableTimeConstrained {})
    }

    advances! {
        tar TimeAdvanceRequest,
        tara TimeAdvanceRequestAvailable,
        nmr NextMessageRequest,
        nmra NextMessageRequestAvailable,
        flush FlushQueueRequest,
    }

    /// The answer to a query of a time or a lookahead.
    pub fn time_from(&self, query: Call) -> Option<i64> {
        match self.call(query).result().unwrap() {
            Reply::Time(time) | Reply::Lookahead(LogicalTimeInterval(time)) => Some(time),
            reply => TimeQuery::from_reply(reply).unwrap().0,
        }
        .map(|time| time.as_f64() as i64)
    }

    pub fn retract(&self, retraction: MessageRetractionHandle) -> Outcome {
        self.call(Retract { retraction })
    }

    /// A committed region, such as `[("x", 0, 5)]`.
    pub fn region(&self, ranges: &[(&str, u32, u32)]) -> RegionHandle {
        let dimensions = ranges.iter().map(|(name, ..)| self.dimension(name)).collect();
        let region = self.call(CreateRegion { dimensions }).get();
        self.move_region(region, ranges);
        region
    }

    pub fn set_range(&self, region: RegionHandle, (name, lower, upper): (&str, u32, u32)) -> Outcome {
        self.call(SetRangeBounds { region, dimension: self.dimension(name), bounds: RangeBounds { lower, upper } })
    }

    pub fn move_region(&self, region: RegionHandle, ranges: &[(&str, u32, u32)]) -> Outcome {
        ranges.iter().for_each(|range| _ = self.set_range(region, *range));
        self.call(CommitRegionModifications { regions: vec![region] })
    }

    pub fn pairs(&self, attributes: &str, regions: &[RegionHandle]) -> Vec<AttributeRegions> {
        vec![AttributeRegions { attributes: self.attributes(attributes), regions: regions.into() }]
    }

    pub fn associate(&self, object: Object, attributes: &str, regions: &[RegionHandle]) -> Outcome {
        self.call(AssociateRegionsForUpdates { object, regions: self.pairs(attributes, regions) })
    }

    pub fn unassociate(&self, object: Object, attributes: &str, regions: &[RegionHandle]) -> Outcome {
        self.call(UnassociateRegionsForUpdates { object, regions: self.pairs(attributes, regions) })
    }

    pub fn subscribe_in(&self, class: &str, attributes: &str, regions: &[RegionHandle]) -> Outcome {
        let (class, regions) = (self.class(class), self.pairs(attributes, regions));
        self.call(SubscribeObjectClassAttributesWithRegions { class, regions, passive: false, rate: None })
    }

    pub fn unsubscribe_in(&self, class: &str, attributes: &str, regions: &[RegionHandle]) -> Outcome {
        let (class, regions) = (self.class(class), self.pairs(attributes, regions));
        self.call(UnsubscribeObjectClassAttributesWithRegions { class, regions })
    }

    pub fn subscribe_interaction_in(&self, class: &str, regions: &[RegionHandle]) -> Outcome {
        let (class, regions) = (self.interaction(class), regions.into());
        self.call(SubscribeInteractionClassWithRegions { class, passive: false, regions })
    }

    pub fn request_save(&self, label: &str, time: Option<i64>) -> Outcome {
        self.call(RequestFederationSave { label: label.into(), time: time.map(LogicalTime::from) })
    }

    pub fn request_restore(&self, label: &str) -> Outcome {
        self.call(RequestFederationRestore { label: label.into() })
    }
}

/// Forgets what federates have heard so far.
pub fn forget(federates: &[&Federate]) {
    federates.iter().for_each(|federate| _ = federate.take());
}

/// Takes federates that have been told to save through to the end.
pub fn complete_save(federates: &[&Federate]) {
    for step in [FederateSaveBegun {}, FederateSaveComplete {}] {
        federates.iter().for_each(|federate| _ = federate.call(step.clone()));
    }
}

pub fn restore(federates: &[&Federate], label: &str) {
    federates[0].request_restore(label);
    assert_eq!(federates[0].world.host().refusal, None);
    forget(federates);
    federates.iter().for_each(|federate| _ = federate.call(FederateRestoreComplete {}));
}

/// Makes each federate publish and subscribe some attributes of `Car`. The first registers one.
pub fn share_a_car(federates: &[&Federate], attributes: &str) -> Object {
    for federate in federates {
        federate.publish("Car", attributes);
        federate.subscribe("Car", attributes);
    }
    let car = federates[0].register("Car", "car");
    forget(federates);
    car
}

/// Makes a federate send and receive `Event` and `Chat`, with a lookahead or none, and constrained or not.
pub fn join_in(federate: &Federate, lookahead: Option<i64>, constrained: bool) {
    for class in ["Event", "Chat"] {
        federate.publish_interaction(class);
        federate.subscribe_interaction(class);
    }
    lookahead.map(|lookahead| federate.regulate(lookahead));
    constrained.then(|| federate.constrain());
    federate.take();
}

/// Federates that [join in](join_in) with these roles.
pub fn with_roles<const N: usize>(world: &World, roles: [(Option<i64>, bool); N]) -> [Federate; N] {
    let federates = world.federates();
    federates
        .iter()
        .zip(roles)
        .for_each(|(federate, (lookahead, constrained))| join_in(federate, lookahead, constrained));
    federates
}
