//! Names, discovery, updates, interactions, deletion, advisories, transportation and rates.

use crate::story::*;

const BEST_EFFORT: TransportationTypeHandle = TransportationTypeHandle::BEST_EFFORT;

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| name.to_string()).collect()
}

#[test]
fn om_1_om_2_a_reservation_is_answered_by_callback() {
    let [a, b] = World::new().federates();
    a.reserve("").fails(IllegalName);
    a.reserve("HLAcar").fails(IllegalName);
    a.call(ReserveMultipleObjectInstanceNames { names: vec![] }).fails(NameSetWasEmpty);
    a.call(ReserveMultipleObjectInstanceNames { names: names(&["one", "two", "three"]) });
    a.reserve("one");
    a.hears(&[
        "multipleObjectInstanceNameReservationSucceeded one,two,three",
        "objectInstanceNameReservationFailed one",
    ]);
    b.call(ReserveMultipleObjectInstanceNames { names: names(&["two", "four"]) });
    b.reserve("four");
    b.hears(&["multipleObjectInstanceNameReservationFailed two,four", "objectInstanceNameReservationSucceeded four"]);
    a.publish("Car", "speed");
    a.try_register("Car", Some("two"));
}

#[test]
fn om_3_om_4_a_name_must_be_held_to_be_used_or_released() {
    let [a, b] = World::new().federates();
    a.reserve("taxi");
    a.try_register("Car", Some("taxi")).fails(ObjectClassNotPublished);
    share_a_car(&[&a, &b], "speed");
    b.try_register("Car", Some("taxi")).fails(ObjectInstanceNameNotReserved);
    b.call(ReleaseObjectInstanceName { name: "taxi".into() }).fails(ObjectInstanceNameNotReserved);
    a.call(ReleaseMultipleObjectInstanceNames { names: names(&["taxi", "bus"]) }).fails(ObjectInstanceNameNotReserved);
    a.try_register("Car", Some("taxi"));
    a.try_register("Car", Some("taxi")).fails(ObjectInstanceNameInUse);
    a.reserve("bus");
    a.call(ReleaseObjectInstanceName { name: "bus".into() });
    b.reserve("bus");
    b.try_register("Car", Some("bus"));
}

#[test]
fn the_name_of_a_deleted_object_can_be_used_again_with_or_without_a_new_reservation() {
    let [a, b] = World::new().federates();
    share_a_car(&[&a, &b], "speed");
    a.reserve("taxi");
    a.delete(a.try_register("Car", Some("taxi")).get(), "");
    a.delete(a.try_register("Car", Some("taxi")).get(), "");
    b.reserve("taxi");
    a.try_register("Car", Some("taxi")).fails(ObjectInstanceNameNotReserved);
    let taxi: ObjectInstanceHandle = b.try_register("Car", Some("taxi")).get();
    assert_eq!(a.call(GetObjectInstanceHandle { name: "taxi".into() }).get::<ObjectInstanceHandle>(), taxi);
}

#[test]
fn a_resign_frees_only_the_names_that_the_federate_still_holds() {
    let [a, b, c] = World::new().federates();
    share_a_car(&[&a, &b], "speed");
    _ = ["taxi", "bus", "van"].map(|name| a.reserve(name));
    a.delete(a.try_register("Car", Some("taxi")).get(), "");
    a.call(ReleaseObjectInstanceName { name: "bus".into() });
    _ = ["taxi", "bus"].map(|name| b.reserve(name));
    a.resign(ResignAction::DeleteObjects);
    _ = ["taxi", "bus", "van"].map(|name| c.reserve(name));
    c.hears(&[
        "objectInstanceNameReservationFailed taxi",
        "objectInstanceNameReservationFailed bus",
        "objectInstanceNameReservationSucceeded van",
    ]);
}

#[test]
fn om_5_om_6_the_registrant_owns_what_it_publishes_and_all_agree_on_the_name() {
    let [a, b] = World::new().federates();
    share_a_car(&[&a, &b], "speed");
    let van = a.register("Car", "van");
    a.query_owners(van, "speed doors");
    a.hears(&["informAttributeOwnership van speed f1", "attributeIsNotOwned van doors"]);
    let own: String = a.call(GetObjectInstanceName { object: van }).get();
    assert!(
        matches!(&b.take()[..], [Callback::DiscoverObjectInstance { object, name, .. }] if (*object, name) == (van, &own))
    );
    b.reserve(&own).fails(IllegalName);
}

#[test]
fn om_7_om_10_om_11_om_12_an_object_is_known_at_the_nearest_subscribed_class_for_good() {
    let [a, b, c] = World::new().federates();
    a.publish("Car", "speed smoke doors");
    a.publish("Vehicle", "speed");
    b.subscribe("HLAobjectRoot", PRIVILEGE);
    b.subscribe("Vehicle", "speed");
    c.subscribe("Car", "speed");
    b.take();
    let (car, cart) = (a.register("Car", "car"), a.register("Vehicle", "cart"));
    b.hears(&["discoverObjectInstance car Vehicle", "discoverObjectInstance cart Vehicle"]);
    c.hears(&["discoverObjectInstance car Car"]);
    c.request_values(cart, "speed").fails(ObjectInstanceNotKnown);
    b.request_values(car, "doors").fails(AttributeNotDefined);
    b.subscribe("Car", "doors smoke");
    a.update(car, "speed=1 doors=4");
    a.update(car, "smoke=2");
    b.hears(&["reflectAttributeValues car speed=1"]);
}

#[test]
fn om_8_om_9_discovery_waits_for_an_owner_and_replays_nothing() {
    let world = World::new();
    let a = world.join("a");
    let car = share_a_car(&[&a], "speed");
    a.update(car, "speed=1");
    let late = world.join("late");
    late.subscribe("Car", "doors");
    late.hears(&[]);
    a.publish("Car", "doors");
    a.acquire(car, "doors");
    late.subscribe("Car", "speed");
    a.update(car, "speed=2");
    late.hears(&["discoverObjectInstance car Car", "reflectAttributeValues car speed=2"]);
}

#[test]
fn om_9_a_late_subscriber_discovers_many_objects_in_slices_and_each_before_its_update() {
    let world = World::new();
    let [a, late] = world.federates();
    a.publish("Car", "speed");
    let call = RegisterObjectInstance { class: a.class("Car"), name: None };
    let cars: Vec<ObjectInstanceHandle> = (0..200_000).map(|_| a.call(call.clone()).get()).collect();
    late.subscribe("Car", "speed");
    let first = late.take().len();
    assert!(first < 10_000, "{first} at once");
    a.update(a.label(cars[199_999], "last"), "speed=1");
    late.hears(&["discoverObjectInstance last Car", "reflectAttributeValues last speed=1"]);
    late.register_point("ready", Some(&[&late]));
    late.achieve("ready");
    // The sweep goes on from a checkpoint.
    world.host().reloads_every = Some(9);
    assert!(world.finish_slices() > 20);
    world.host().reloads_every = None;
    let mut rest = late.take();
    assert_eq!(rest.pop().unwrap().kind(), CallbackKind::FederationSynchronized);
    rest.retain(|callback| callback.kind() == CallbackKind::DiscoverObjectInstance);
    assert_eq!(first + 1 + rest.len(), cars.len());
}

#[test]
fn om_13_om_14_om_15_an_update_is_checked_whole_and_split_by_how_it_travels() {
    let [a, b] = with_roles(&World::new(), [(Some(1), false), (None, false)]);
    let car = share_a_car(&[&a, &b], "position speed smoke");
    assert!(a.update(car, "speed=1 doors=4").fails(AttributeNotOwned).contains("doors"));
    a.update(car, "position=1 speed=2 smoke=3 'tag'");
    b.hears(&[
        "reflectAttributeValues car position=1,speed=2 'tag'",
        "reflectAttributeValues car smoke=3 'tag' HLAbestEffort",
    ]);
    a.update(car, "position=1 speed=2 @4");
    b.hears(&["reflectAttributeValues car position=1 @4 sent-TSO", "reflectAttributeValues car speed=2 @4"]);
    a.associate(car, "speed", &[a.region(&[("x", 0, 1)])]);
    a.update(car, "position=é speed=");
    b.hears(&["reflectAttributeValues car position=\\xc3\\xa9", "reflectAttributeValues car speed="]);
    a.send("Chat", "");
    a.delete(car, "");
    a.hears(&[]);
}

#[test]
fn receivers_that_see_the_same_share_one_delivery_and_only_best_effort_values_are_expendable() {
    let world = World::new();
    let [a, b, c, d] = world.federates();
    let car = share_a_car(&[&a, &b, &c, &d], "position speed smoke");
    d.unsubscribe("Car", "position");
    world.host().deliveries.clear();
    assert_eq!(a.update(car, "position=1 speed=2").result(), Ok(Reply::Done(())));
    a.update(car, "smoke=3");
    assert_eq!(world.host().deliveries, [(1, false), (2, false), (3, true)]);
}

#[test]
fn a_run_of_like_updates_follows_every_change_at_once() {
    let world = World::new();
    let [a, b, c] = world.federates();
    let (car, van) = (share_a_car(&[&a, &b], "position speed"), a.register("Car", "van"));
    b.take();
    let run = |receivers: &[&Federate]| {
        for (object, name, words) in
            [(car, "car", "speed=1 'x'"), (car, "car", "speed=2"), (van, "van", "speed=3"), (car, "car", "position=4")]
                .repeat(2)
        {
            a.update(object, words);
            receivers.iter().for_each(|receiver| receiver.hears(&[&format!("reflectAttributeValues {name} {words}")]));
        }
        (0..3).for_each(|_| _ = a.update(car, "speed=0"));
        assert!(receivers.iter().all(|receiver| receiver.take().len() == 3));
    };
    run(&[&b]);
    b.update(car, "speed=0").fails(AttributeNotOwned);
    run(&[&b]);
    let tap = world.tap();
    assert_eq!(tap.heard()[1], "reflectAttributeValues car position=4,speed=0");
    run(&[&b, &tap]);
    world.close_tap(&tap);
    c.subscribe("Car", "position speed");
    c.take();
    run(&[&b, &c]);
    b.is_lost();
    run(&[&c]);
    assert_eq!((b.take(), tap.take()), (vec![], vec![]));
}

#[test]
fn a_class_may_have_hundreds_of_attributes() {
    let all: Vec<_> = (0..300).map(|number| format!("p{number}")).collect();
    let [a, b] = World::of(vec![class_module("Wide", &all)]).federates();
    a.publish("Wide", &all[..299].join(" "));
    b.subscribe("Wide", "p130 p298 p299");
    let wide = a.register("Wide", "wide");
    a.update(wide, "p299=0").fails(AttributeNotOwned);
    a.update(wide, "p1=1 p130=2 p131=3 p298=4");
    b.hears(&["discoverObjectInstance wide Wide", "reflectAttributeValues wide p130=2,p298=4"]);
}

#[test]
fn om_16_om_17_om_18_an_interaction_arrives_once_in_order_at_the_nearest_class() {
    let [a, b, c] = World::new().federates();
    a.publish_interaction("Event");
    a.send("Crash", "").fails(InteractionClassNotPublished);
    a.send("Event", "force=1").fails(InteractionParameterNotDefined);
    a.publish_interaction("Crash");
    b.subscribe_interaction("Event");
    c.subscribe_interaction("Event");
    c.subscribe_interaction("Crash");
    ["note=1 force=2", "force=3", ""].iter().for_each(|values| _ = a.send("Crash", values));
    b.hears(&["receiveInteraction Event note=1", "receiveInteraction Event", "receiveInteraction Event"]);
    c.hears(&[
        "receiveInteraction Crash note=1,force=2",
        "receiveInteraction Crash force=3",
        "receiveInteraction Crash",
    ]);
}

#[test]
fn om_19_the_producer_is_named_in_2025_and_by_switch_in_2010() {
    for (switch, edition, is_named) in
        [("", Hla4, true), ("", Evolved, false), ("conveyProducingFederate", Evolved, true)]
    {
        let world = World::switched(switch);
        let (a, b) = (world.join("a"), world.join_as("b", edition));
        a.publish_interaction("Chat");
        b.subscribe_interaction("Chat");
        let car = share_a_car(&[&a], "speed");
        b.subscribe("Car", "speed");
        a.update(car, "speed=1");
        a.send("Chat", "");
        a.delete(car, "");
        let named = |callback: &Callback| format!("{callback:?}").contains("producer: Some(FederateHandle(1))");
        assert_eq!(b.take().iter().map(named).collect::<Vec<_>>(), [is_named; 4]);
    }
}

#[test]
fn om_19_each_receiver_has_its_own_switch_whoever_has_come_and_gone() {
    let world = World::new();
    let (a, old, gone) = (world.join("a"), world.join_as("old", Evolved), world.join("gone"));
    [&a, &old].iter().for_each(|federate| join_in(federate, None, false));
    gone.resign(NoAction);
    a.send("Chat", "");
    assert!(matches!(old.take()[..], [Callback::ReceiveInteraction { producer: None, .. }]));
}

#[test]
fn om_20_om_21_a_deletion_binds_each_federate_once_it_has_seen_it() {
    let [a, b, c] = World::new().federates();
    let car = share_a_car(&[&a, &b, &c], "speed");
    a.divest(car, "speed");
    b.acquire(car, "speed");
    b.delete(car, "").fails(DeletePrivilegeNotHeld);
    forget(&[&b, &c]);
    b.lag();
    a.delete(car, "'bye'");
    a.known_class(car).fails(ObjectInstanceNotKnown);
    b.call(GetObjectInstanceName { object: car });
    b.update(car, "speed=1");
    b.query_owners(car, "speed");
    b.hears(&["removeObjectInstance car 'bye'"]);
    c.hears(&["removeObjectInstance car 'bye'"]);
    b.catch_up();
    b.update(car, "speed=1").fails(ObjectInstanceNotKnown);
}

#[test]
fn om_22_om_23_a_local_delete_leads_to_a_new_discovery() {
    let [a, b] = World::new().federates();
    let object = share_a_car(&[&a], "speed");
    b.subscribe("Vehicle", "speed");
    b.publish("Vehicle", "speed");
    b.acquire(object, "speed");
    a.call(LocalDeleteObjectInstance { object }).fails(FederateOwnsAttributes);
    b.call(LocalDeleteObjectInstance { object }).fails(OwnershipAcquisitionPending);
    b.cancel_acquisition(object, "speed");
    b.subscribe("Car", "speed");
    forget(&[&a, &b]);
    b.call(LocalDeleteObjectInstance { object });
    b.hears(&["discoverObjectInstance car Car"]);
    a.hears(&[]);
}

#[test]
fn om_24_om_25_each_other_owner_is_asked_for_its_share() {
    let [a, b, c] = World::new().federates();
    let car = share_a_car(&[&a, &b, &c], "position speed smoke");
    a.divest(car, "speed smoke");
    b.acquire(car, "speed");
    a.publish("Vehicle", "position");
    a.register("Vehicle", "cart");
    forget(&[&a, &b, &c]);
    c.request_values(car, "position speed smoke 'now'");
    a.hears(&["provideAttributeValueUpdate car position 'now'"]);
    b.hears(&["provideAttributeValueUpdate car speed 'now'"]);
    let (class, attributes) = (b.class("Vehicle"), b.attributes("position speed"));
    b.call(RequestClassAttributeValueUpdate { class, attributes, tag: Tag::default() });
    a.hears(&["provideAttributeValueUpdate cart position", "provideAttributeValueUpdate car position"]);
    b.hears(&[]);
    a.update(car, "position=1");
    c.hears(&["reflectAttributeValues car position=1"]);
}

#[test]
fn om_26_with_auto_provide_a_discovery_asks_for_what_is_in_scope() {
    let [a, b] = World::switched("autoProvide").federates();
    share_a_car(&[&a], "position speed");
    b.subscribe("Car", "speed doors");
    a.hears(&["provideAttributeValueUpdate car speed"]);
}

#[test]
fn om_27_om_28_scope_follows_owners_and_regions_but_not_the_federates_own_leaving() {
    let [a, b] = World::switched("attributeScopeAdvisory").federates();
    let car = share_a_car(&[&a], "position speed smoke");
    b.subscribe("Car", "position speed doors");
    b.hears(&["discoverObjectInstance car Car", "attributesInScope car position,speed"]);
    a.divest(car, "speed");
    b.hears(&["attributesOutOfScope car speed"]);
    b.subscribe_in("Car", "smoke", &[b.region(&[("x", 0, 5)])]);
    a.associate(car, "smoke", &[a.region(&[("x", 5, 9)])]);
    b.hears(&["attributesInScope car smoke", "attributesOutOfScope car smoke"]);
    b.unsubscribe("Car", "position");
    b.subscribe("Car", "position");
    a.delete(car, "");
    b.hears(&["attributesInScope car position", "removeObjectInstance car"]);
}

#[test]
fn om_29_om_36_updates_are_on_at_the_highest_rate_while_anyone_wants_them() {
    let [a, b, c] = World::switched("attributeRelevanceAdvisory").federates();
    share_a_car(&[&a], "speed smoke");
    b.subscribe_on_terms("Car", "smoke", Some("Slow"), false);
    c.subscribe_on_terms("Car", "smoke", Some("Fast"), false);
    a.hears(&["turnUpdatesOnForObjectInstance car smoke Slow", "turnUpdatesOnForObjectInstance car smoke Fast"]);
    b.subscribe("Car", "smoke");
    c.unsubscribe("Car", "*");
    a.hears(&["turnUpdatesOnForObjectInstance car smoke"]);
    b.unsubscribe("Car", "*");
    a.hears(&["turnUpdatesOffForObjectInstance car smoke"]);
}

#[test]
fn om_30_relevance_is_judged_at_the_known_class_only_by_switch() {
    for (switch, heard) in [("advisoriesUseKnownClass", &[][..]), ("", &["turnUpdatesOnForObjectInstance car doors"])] {
        let [a, b] = World::switched(&format!("attributeRelevanceAdvisory {switch}")).federates();
        share_a_car(&[&a], "speed doors");
        b.subscribe("Vehicle", "speed");
        a.take();
        b.subscribe("Car", "doors");
        a.hears(heard);
    }
}

#[test]
fn om_31_om_32_an_attributes_transportation_changes_at_its_confirmation_for_one_object() {
    let [a, b] = World::new().federates();
    let (object, van) = (share_a_car(&[&a, &b], "speed"), a.register("Car", "van"));
    let attributes = a.attributes("speed");
    let change = RequestAttributeTransportationTypeChange { object, attributes, transportation: BEST_EFFORT };
    b.call(change.clone()).fails(AttributeNotOwned);
    b.take();
    a.lag();
    a.call(change.clone());
    a.call(change).fails(AttributeAlreadyBeingChanged);
    a.update(object, "speed=1");
    a.catch_up();
    a.hears(&["confirmAttributeTransportationTypeChange car speed HLAbestEffort"]);
    a.update(object, "speed=2");
    a.update(van, "speed=3");
    b.call(QueryAttributeTransportationType { object, attribute: b.attribute("speed") });
    b.hears(&[
        "reflectAttributeValues car speed=1",
        "reflectAttributeValues car speed=2 HLAbestEffort",
        "reflectAttributeValues van speed=3",
        "reportAttributeTransportationType car speed HLAbestEffort",
    ]);
}

#[test]
fn om_31_om_32_an_interactions_transportation_changes_for_one_sender() {
    let [a, b] = with_roles(&World::new(), [(None, false); 2]);
    let change =
        |class| RequestInteractionTransportationTypeChange { class: a.interaction(class), transportation: BEST_EFFORT };
    a.call(change("Order")).fails(InteractionClassNotPublished);
    a.lag();
    a.call(change("Chat"));
    a.call(change("Chat")).fails(InteractionClassAlreadyBeingChanged);
    a.catch_up();
    a.send("Chat", "");
    b.send("Chat", "");
    b.call(QueryInteractionTransportationType { federate: a.handle, class: b.interaction("Chat") });
    a.hears(&["confirmInteractionTransportationTypeChange Chat HLAbestEffort", "receiveInteraction Chat"]);
    b.hears(&["receiveInteraction Chat HLAbestEffort", "reportInteractionTransportationType f1 Chat HLAbestEffort"]);
}

#[test]
fn om_33_class_defaults_apply_to_what_is_owned_afterwards() {
    let [a, b] = with_roles(&World::new(), [(Some(1), false), (None, false)]);
    let (car, class, attributes) = (share_a_car(&[&a, &b], "speed"), a.class("Car"), a.attributes("speed"));
    a.call(ChangeDefaultAttributeTransportationType {
        class,
        attributes: attributes.clone(),
        transportation: BEST_EFFORT,
    });
    a.call(ChangeDefaultAttributeOrderType { class, attributes, order: OrderType::Timestamp });
    let van = a.register("Car", "van");
    b.take();
    a.update(car, "speed=1 @5");
    a.update(van, "speed=1 @5");
    b.hears(&["reflectAttributeValues car speed=1 @5", "reflectAttributeValues van speed=1 HLAbestEffort @5 sent-TSO"]);
}

#[test]
fn om_34_om_35_a_slow_subscriber_gets_one_best_effort_value_a_second_and_every_reliable_one() {
    let world = World::new();
    let [a, slow, full] = world.federates();
    let car = share_a_car(&[&a, &slow, &full], "speed smoke");
    slow.subscribe_on_terms("Car", "smoke", Some("Glacial"), false).fails(InvalidUpdateRateDesignator);
    slow.subscribe_on_terms("Car", "speed smoke", Some("Slow"), false);
    full.subscribe_on_terms("Car", "speed smoke", Some("HLAdefault"), false);
    for _ in 0..150 {
        a.update(car, "speed=1 smoke=2");
        world.wait_ms(20);
    }
    let counts =
        |heard: Vec<String>| ["speed", "smoke"].map(|name| heard.iter().filter(|line| line.contains(name)).count());
    assert_eq!((counts(slow.heard()), counts(full.heard())), ([150, 3], [150, 150]));
    let rate = GetUpdateRateValueForAttribute { object: car, attribute: a.attribute("smoke") };
    assert_eq!([&slow, &full].map(|federate| federate.call(rate.clone()).get::<f64>()), [1.0, 0.0]);
    assert_eq!(a.call(GetUpdateRateValue { rate: "Fast".into() }).get::<f64>(), 10.0);
}

#[test]
fn om_37_om_38_om_39_a_directed_interaction_reaches_owners_and_universal_subscribers() {
    let [owner, sender, plain, universal] =
        with_roles(&World::new(), [(None, false), (Some(1), false), (None, false), (None, true)]);
    let car = share_a_car(&[&owner, &plain, &universal], "speed");
    sender.publish_directed("Vehicle", "Order");
    sender.direct("Order", car, "").fails(ObjectInstanceNotKnown);
    sender.subscribe_in("Car", "speed", &[sender.region(&[("x", 0, 1)])]);
    for (federate, universally) in [(&owner, false), (&sender, true), (&plain, false), (&universal, true)] {
        federate.subscribe_directed("Vehicle", "Order", universally);
        federate.subscribe_interaction("Order");
    }
    sender.take();
    sender.direct("Order", car, "task=stop @2");
    sender.retract(sender.direct("Order", car, "task=go @3").retraction());
    sender.hears(&[]);
    plain.hears(&[]);
    assert_eq!(owner.heard()[1..], ["receiveDirectedInteraction Order car task=go @3 sent-TSO", "requestRetraction"]);
    universal.flush(9);
    universal.hears(&["receiveDirectedInteraction Order car task=stop @2 TSO", "flushQueueGrant 1 2"]);
}

#[test]
fn objects_that_are_alike_follow_every_change_between_their_registrations() {
    let [a, b, c] = World::new().federates();
    a.publish("Car", "speed");
    b.subscribe("Car", "speed");
    // What b and c hear of one more object, and whether b then hears its update as best effort.
    let register = || {
        let car = a.register("Car", "car");
        a.update(car, "speed=1");
        let heard = b.heard();
        (heard.len(), c.take().len(), heard.concat().contains("HLAbestEffort"), a.owns(car, "doors"))
    };
    assert_eq!([register(), register()], [(2, 0, false, false); 2]);
    c.subscribe("Vehicle", "speed");
    c.take();
    assert_eq!(register(), (2, 2, false, false));
    a.publish("Car", "doors");
    assert_eq!(register(), (2, 2, false, true));
    c.call(SetAttributeScopeAdvisorySwitch { value: true });
    c.take();
    assert_eq!(register(), (2, 3, false, true));
    c.resign(NoAction);
    let (class, attributes) = (a.class("Car"), a.attributes("speed"));
    let transportation = TransportationTypeHandle::BEST_EFFORT;
    a.call(ChangeDefaultAttributeTransportationType { class, attributes, transportation });
    assert_eq!(register(), (2, 0, true, true));
}

#[test]
fn many_subscriptions_that_come_faster_than_their_slices_all_take_effect() {
    let world = World::new();
    let [a] = world.federates();
    a.publish("Car", "speed");
    let call = RegisterObjectInstance { class: a.class("Car"), name: None };
    let cars: Vec<ObjectInstanceHandle> = (0..12_000).map(|_| a.call(call.clone()).get()).collect();
    let mut crowd: Vec<_> = (0..80).map(|number| world.join(&format!("f{number}"))).collect();
    for (number, federate) in crowd.iter().enumerate() {
        federate.subscribe("Car", "speed");
        (number == 20).then(|| a.update(cars[11_998], "speed=0"));
    }
    crowd.remove(40).resign(ResignAction::NoAction);
    let heir = world.join("heir");
    world.finish_slices();
    let is_discovery = |callback: &Callback| callback.kind() == CallbackKind::DiscoverObjectInstance;
    assert!(crowd.iter().all(|federate| federate.take().into_iter().filter(is_discovery).count() == cars.len()));
    a.update(a.label(cars[11_999], "last"), "speed=1");
    crowd.iter().for_each(|federate| federate.hears(&["reflectAttributeValues last speed=1"]));
    heir.hears(&[]);
}

#[test]
fn in_a_crowd_each_resign_removes_one_object_and_leaves_the_others_reaching_all_who_stay() {
    let world = World::new();
    let mut crowd: Vec<_> = (0..70)
        .map(|number| {
            let federate = world.join(&format!("f{number}"));
            _ = [federate.publish("Car", "speed"), federate.subscribe("Car", "speed")];
            (federate.register("Car", &format!("car{number}")), number, federate)
        })
        .collect();
    crowd.iter().for_each(|(.., federate)| assert_eq!(federate.take().len(), 69));
    while crowd.len() > 1 {
        let (gone, number, leaver) = crowd.remove(crowd.len() / 3);
        leaver.resign(ResignAction::DeleteObjects);
        let ((car, sender, owner), others) = crowd.split_last().unwrap();
        let removal = format!("removeObjectInstance car{number}");
        owner.hears(&[&removal]);
        owner.update(*car, "speed=1");
        for (.., other) in others {
            other.hears(&[&removal, &format!("reflectAttributeValues car{sender} speed=1")]);
            other.known_class(gone).fails(ObjectInstanceNotKnown);
        }
    }
}
