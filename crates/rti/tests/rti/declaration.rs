//! Publishing, subscribing, and the advisories about classes.

use crate::story::*;

#[test]
fn dm_1_declarations_add_up_and_an_empty_set_changes_nothing() {
    let [a, b] = World::new().federates();
    a.publish("Car", "");
    a.try_register("Car", None).fails(ObjectClassNotPublished);
    for attributes in ["speed", "doors", ""] {
        a.publish("Car", attributes);
        b.subscribe("Car", attributes);
    }
    a.update(a.register("Car", "car"), "speed=1 doors=4");
    b.hears(&["discoverObjectInstance car Car", "reflectAttributeValues car speed=1,doors=4"]);
}

#[test]
fn dm_2_dm_6_declarations_are_per_class() {
    let [a] = World::new().federates();
    a.publish("Vehicle", "speed");
    a.try_register("Car", None).fails(ObjectClassNotPublished);
    a.try_register("HLAobjectRoot", None).fails(ObjectClassNotPublished);
    a.unpublish("Car", "*");
    a.unpublish("Vehicle", "smoke");
    a.unsubscribe("Car", "doors");
    a.unsubscribe_interaction("Chat");
    a.call(UnpublishInteractionClass { class: a.interaction("Chat") });
    assert!(a.owns(a.register("Vehicle", "cart"), "speed"));
}

#[test]
fn dm_3_an_attribute_of_a_subclass_spoils_the_whole_call() {
    let [a, b] = World::new().federates();
    let message = a.publish("Vehicle", "speed doors").fails(AttributeNotDefined);
    assert_eq!(message, "Vehicle has no attribute doors; that handle belongs to Vehicle.Car");
    a.try_register("Vehicle", None).fails(ObjectClassNotPublished);
    b.subscribe("Vehicle", "speed doors").fails(AttributeNotDefined);
    a.publish("Car", "speed");
    a.register("Car", "car");
    b.hears(&[]);
}

#[test]
fn dm_4_dm_5_the_privilege_is_published_with_the_rest_and_can_be_withdrawn() {
    let [a] = World::new().federates();
    let car = share_a_car(&[&a], "speed");
    assert!(a.owns(car, PRIVILEGE));
    a.unpublish("Car", PRIVILEGE);
    assert!(!a.owns(a.register("Car", "van"), PRIVILEGE));
    a.publish("Car", "doors");
    let bus = a.register("Car", "bus");
    a.unpublish("Car", "*");
    a.delete(bus, "").fails(DeletePrivilegeNotHeld);
    a.try_register("Car", None).fails(ObjectClassNotPublished);
}

#[test]
fn dm_7_dm_8_unpublishing_ends_ownership_but_not_an_acquisition() {
    let [a, b] = World::new().federates();
    let car = share_a_car(&[&a, &b], "speed doors");
    b.acquire(car, "doors");
    b.unpublish("Car", "*").fails(OwnershipAcquisitionPending);
    a.unpublish("Car", "speed");
    a.update(car, "speed=1").fails(AttributeNotOwned);
    a.update(car, "doors=4");
    b.hears(&["requestAttributeOwnershipAssumption car speed", "reflectAttributeValues car doors=4"]);
}

#[test]
fn dm_9_unsubscribing_stops_even_queued_messages() {
    let [a, b] = with_roles(&World::new(), [(Some(1), false), (None, true)]);
    let car = share_a_car(&[&a, &b], "position doors");
    a.update(car, "position=1 doors=4 @2");
    a.send("Event", "@3");
    a.send("Chat", "");
    b.unsubscribe("Car", "doors");
    b.unsubscribe_interaction("Event");
    b.unsubscribe_interaction("Chat");
    a.tar(9);
    b.tar(5);
    b.hears(&["reflectAttributeValues car position=1 @2 TSO", "timeAdvanceGrant 5"]);
    b.unsubscribe("Car", "*");
    b.hears(&[]);
    b.known_class(car);
}

#[test]
fn dm_10_dm_11_a_passive_subscriber_gets_data_but_asks_for_none() {
    let switches = "objectClassRelevanceAdvisory attributeRelevanceAdvisory interactionRelevanceAdvisory";
    let [a, b] = World::switched(switches).federates();
    a.publish_interaction("Chat");
    let car = share_a_car(&[&a], "speed");
    let subscribe = |passive| {
        b.subscribe_on_terms("Car", "speed", None, passive);
        b.call(SubscribeInteractionClass { class: b.interaction("Chat"), passive });
    };
    subscribe(true);
    a.update(car, "speed=1");
    a.send("Chat", "");
    a.hears(&[]);
    b.hears(&["discoverObjectInstance car Car", "reflectAttributeValues car speed=1", "receiveInteraction Chat"]);
    subscribe(false);
    a.hears(&[
        "startRegistrationForObjectClass Car",
        "turnUpdatesOnForObjectInstance car speed",
        "turnInteractionsOn Chat",
    ]);
    subscribe(true);
    a.hears(&[
        "stopRegistrationForObjectClass Car",
        "turnUpdatesOffForObjectInstance car speed",
        "turnInteractionsOff Chat",
    ]);
}

#[test]
fn dm_12_dm_14_registration_starts_with_the_first_subscriber_and_stops_with_the_last() {
    let [a, b, c, deaf] = World::switched("objectClassRelevanceAdvisory").federates();
    deaf.call(SetObjectClassRelevanceAdvisorySwitch { value: false });
    deaf.publish("Car", "speed");
    a.publish("Car", "speed");
    a.subscribe("Car", "speed");
    deaf.hears(&[]);
    b.subscribe("Vehicle", "smoke");
    a.hears(&[]);
    b.subscribe("Vehicle", "speed");
    c.subscribe("Car", "speed");
    b.unsubscribe("Vehicle", "*");
    a.hears(&["startRegistrationForObjectClass Car"]);
    c.unsubscribe("Car", "speed");
    a.hears(&["stopRegistrationForObjectClass Car"]);
    c.publish("Car", "speed");
    c.hears(&["startRegistrationForObjectClass Car"]);
    deaf.call(SetObjectClassRelevanceAdvisorySwitch { value: true });
    deaf.hears(&["startRegistrationForObjectClass Car"]);
}

#[test]
fn dm_13_dm_15_interactions_are_on_while_anyone_subscribes_above_in_any_region() {
    let [a, b] = World::switched("interactionRelevanceAdvisory objectClassRelevanceAdvisory").federates();
    a.publish_interaction("Crash");
    a.publish("Car", "speed");
    let region = b.region(&[("x", 0, 1)]);
    b.subscribe_interaction_in("Event", &[region]);
    b.subscribe_in("Car", "speed", &[region]);
    b.call(UnsubscribeInteractionClassWithRegions { class: b.interaction("Event"), regions: vec![region] });
    a.hears(&["turnInteractionsOn Crash", "startRegistrationForObjectClass Car", "turnInteractionsOff Crash"]);
}

#[test]
fn dm_16_dm_17_directed_interactions_are_declared_by_pair() {
    let [a, b] = World::new().federates();
    let (car, class) = (share_a_car(&[&a, &b], "speed"), a.class("Car"));
    b.publish_directed("Radio", "Order").fails(InteractionClassNotDefined);
    b.publish_interaction("Order");
    b.direct("Order", car, "").fails(InteractionClassNotPublished);
    b.publish_directed("Car", "Order");
    a.subscribe_directed("Car", "Order", false);
    b.call(UnpublishObjectClassDirectedInteractions { class, interactions: Some(vec![]) });
    a.call(UnsubscribeObjectClassDirectedInteractions { class, interactions: Some(vec![]) });
    b.direct("Order", car, "task=1");
    a.call(UnsubscribeObjectClassDirectedInteractions { class, interactions: None });
    b.direct("Order", car, "task=2");
    a.hears(&["receiveDirectedInteraction Order car task=1"]);
    b.call(UnpublishObjectClassDirectedInteractions { class, interactions: None });
    b.direct("Order", car, "").fails(InteractionClassNotPublished);
}
