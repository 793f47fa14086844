//! Ownership: divesting, acquiring, and the races between them.

use crate::story::*;

/// Three federates that publish `position` and `speed`. The first owns them.
fn three_and_a_car() -> ([Federate; 3], ObjectInstanceHandle) {
    let federates = World::new().federates();
    let car = share_a_car(&federates.each_ref(), "position speed");
    (federates, car)
}

#[test]
fn own_1_own_2_a_call_is_checked_whole_and_then_each_attribute_goes_its_way() {
    let ([a, b, c], car) = three_and_a_car();
    a.divest(car, "speed doors").fails(AttributeNotOwned);
    a.acquire(car, "speed").fails(FederateOwnsAttributes);
    b.acquire(car, "speed doors").fails(AttributeNotPublished);
    c.unpublish("Car", "*");
    c.acquire_if_available(car, "speed").fails(ObjectClassNotPublished);
    a.hears(&[]);
    a.divest(car, "speed");
    b.take();
    b.acquire_if_available(car, "position speed");
    b.hears(&["attributeOwnershipAcquisitionNotification car speed", "attributeOwnershipUnavailable car position"]);
}

#[test]
fn own_3_own_4_own_22_what_is_divested_goes_to_an_acquirer_or_on_offer() {
    let ([a, b, c], car) = three_and_a_car();
    b.acquire(car, "speed");
    a.take();
    a.divest(car, "position speed 'free'");
    a.hears(&[]);
    b.hears(&[
        "attributeOwnershipAcquisitionNotification car speed 'free'",
        "requestAttributeOwnershipAssumption car position 'free'",
    ]);
    c.hears(&["requestAttributeOwnershipAssumption car position 'free'"]);
    assert!([&a, &b, &c].iter().all(|federate| !federate.owns(car, "position")));
}

#[test]
fn own_5_own_11_an_offer_stands_for_those_that_become_eligible() {
    let [a, b, c] = World::new().federates();
    let car = share_a_car(&[&a], "position speed");
    b.subscribe("Car", "position");
    c.publish("Car", "speed");
    a.divest(car, "speed");
    b.take();
    b.publish("Car", "speed");
    b.publish("Car", "speed doors");
    b.hears(&["requestAttributeOwnershipAssumption car speed"]);
    c.subscribe("Car", "position");
    c.acquire(car, "speed");
    c.update(car, "speed=1");
    c.hears(&[
        "discoverObjectInstance car Car",
        "requestAttributeOwnershipAssumption car speed",
        "attributeOwnershipAcquisitionNotification car speed",
    ]);
}

#[test]
fn own_6_own_7_own_8_own_21_a_negotiated_transfer_ends_with_the_confirmation() {
    let ([a, b, _], car) = three_and_a_car();
    a.offer(car, "speed 'offer'");
    a.offer(car, "speed").fails(AttributeAlreadyBeingDivested);
    a.confirm(car, "speed").fails(AttributeDivestitureWasNotRequested);
    b.acquire(car, "speed 'want'");
    a.hears(&["requestDivestitureConfirmation car speed 'want'"]);
    a.update(car, "speed=1");
    assert!(!b.owns(car, "speed"));
    a.confirm(car, "speed 'yours'");
    b.hears(&[
        "requestAttributeOwnershipAssumption car speed 'offer'",
        "reflectAttributeValues car speed=1",
        "attributeOwnershipAcquisitionNotification car speed 'yours'",
    ]);
    assert!(b.owns(car, "speed") && !a.owns(car, "speed"));
}

#[test]
fn own_7_own_9_own_18_after_a_cancellation_the_owner_is_offering_again() {
    let ([a, b, c], car) = three_and_a_car();
    b.acquire(car, "speed 'want'");
    a.offer(car, "speed");
    a.hears(&["requestAttributeOwnershipRelease car speed 'want'", "requestDivestitureConfirmation car speed 'want'"]);
    b.cancel_acquisition(car, "speed");
    assert_eq!(b.heard()[0], "confirmAttributeOwnershipAcquisitionCancellation car speed");
    a.confirm(car, "speed").fails(NoAcquisitionPending);
    a.confirm(car, "speed").fails(AttributeDivestitureWasNotRequested);
    c.acquire(car, "speed");
    a.hears(&["requestDivestitureConfirmation car speed"]);
}

#[test]
fn own_10_own_16_cancelling_an_offer_leaves_acquisitions_pending() {
    let ([a, b, c], car) = three_and_a_car();
    a.cancel_offer(car, "speed").fails(AttributeDivestitureWasNotRequested);
    a.offer(car, "speed");
    c.acquire_if_available(car, "speed");
    a.hears(&["requestDivestitureConfirmation car speed"]);
    b.acquire(car, "speed");
    c.take();
    a.cancel_offer(car, "speed");
    a.hears(&["requestAttributeOwnershipRelease car speed"]);
    c.hears(&["attributeOwnershipUnavailable car speed"]);
    a.divest(car, "speed");
    assert!(b.owns(car, "speed"));
}

#[test]
fn own_12_own_13_own_20_one_acquirer_wins_and_is_asked_on_behalf_of_the_other() {
    let ([a, b, c], car) = three_and_a_car();
    assert_eq!(a.divest_if_wanted(car, "position speed").get::<Vec<AttributeHandle>>(), []);
    b.acquire(car, "speed");
    b.acquire(car, "speed");
    a.hears(&["requestAttributeOwnershipRelease car speed"]);
    c.acquire(car, "speed");
    assert_eq!(a.divest_if_wanted(car, "position speed").get::<Vec<AttributeHandle>>(), a.attributes("speed"));
    let (winner, loser) = if b.owns(car, "speed") { (b, c) } else { (c, b) };
    winner
        .hears(&["attributeOwnershipAcquisitionNotification car speed", "requestAttributeOwnershipRelease car speed"]);
    loser.hears(&[]);
    assert!(a.owns(car, "position"));
}

#[test]
fn own_14_own_15_own_22_a_held_attribute_is_unavailable() {
    let ([a, b, c], car) = three_and_a_car();
    b.acquire_if_available(car, "speed 'maybe'");
    b.hears(&["attributeOwnershipUnavailable car speed 'maybe'"]);
    a.hears(&[]);
    b.acquire(car, "speed");
    c.acquire(car, "speed");
    a.deny(car, "speed 'mine'");
    b.hears(&["attributeOwnershipUnavailable car speed 'mine'"]);
    c.hears(&["attributeOwnershipUnavailable car speed 'mine'"]);
    assert_eq!(a.divest_if_wanted(car, "speed").get::<Vec<AttributeHandle>>(), []);
}

#[test]
fn own_17_own_19_a_regular_request_replaces_an_if_available_one() {
    let ([a, b, _], car) = three_and_a_car();
    a.offer(car, "speed");
    b.acquire_if_available(car, "speed");
    b.cancel_acquisition(car, "speed").fails(AttributeAcquisitionWasNotRequested);
    b.acquire(car, "speed");
    b.acquire_if_available(car, "speed").fails(AttributeAlreadyBeingAcquired);
    b.take();
    a.cancel_offer(car, "speed");
    b.hears(&[]);
    a.divest(car, "speed");
    b.cancel_acquisition(car, "speed").fails(AttributeAlreadyOwned);
}

#[test]
fn own_18_a_transfer_that_crosses_a_cancellation_wins() {
    let ([a, b, _], car) = three_and_a_car();
    b.acquire(car, "speed");
    b.lag();
    a.divest(car, "speed");
    b.resign(UnconditionallyDivestAttributes).fails(OwnershipAcquisitionPending);
    b.cancel_acquisition(car, "speed");
    b.hears(&["attributeOwnershipAcquisitionNotification car speed"]);
    assert!(b.owns(car, "speed"));
}

#[test]
fn own_23_answers_are_grouped_in_2025_and_single_in_2010() {
    let ([a, b, _], car) = three_and_a_car();
    b.query_owners(car, "position speed smoke doors");
    b.hears(&["informAttributeOwnership car position,speed f1", "attributeIsNotOwned car smoke,doors"]);
    let old = a.world.join_as("old", Evolved);
    old.subscribe("Car", "speed");
    old.take();
    old.query_owners(car, "position speed");
    old.hears(&["informAttributeOwnership car position f1", "informAttributeOwnership car speed f1"]);
}

#[test]
fn own_24_the_privilege_moves_alone() {
    let ([a, b, _], car) = three_and_a_car();
    a.divest(car, PRIVILEGE);
    a.delete(car, "").fails(DeletePrivilegeNotHeld);
    b.delete(car, "").fails(DeletePrivilegeNotHeld);
    b.acquire(car, PRIVILEGE);
    assert!(a.owns(car, "speed"));
    b.delete(car, "");
    a.hears(&["removeObjectInstance car"]);
}

#[test]
fn own_25_ddm_12_a_new_owner_starts_from_the_fom_and_its_own_regions() {
    let ([a, b, c], car) = three_and_a_car();
    c.call(SetConveyRegionDesignatorSetsSwitch { value: true });
    a.regulate(1);
    a.associate(car, "speed", &[a.region(&[("x", 0, 1)])]);
    b.associate(car, "speed", &[b.region(&[("x", 5, 6)])]);
    a.call(ChangeAttributeOrderType { object: car, attributes: a.attributes("speed"), order: OrderType::Timestamp });
    for (owner, next) in [(&a, &b), (&b, &a), (&a, &b)] {
        owner.update(car, "speed=1 @5");
        next.acquire(car, "speed");
        owner.divest(car, "speed");
    }
    c.hears(&[
        "reflectAttributeValues car speed=1 x[0,1) @5 sent-TSO",
        "reflectAttributeValues car speed=1 x[5,6) @5",
        "reflectAttributeValues car speed=1 @5",
    ]);
}

#[test]
fn own_26_a_removal_ends_every_negotiation() {
    let ([a, b, c], car) = three_and_a_car();
    b.acquire(car, "speed");
    c.lag();
    a.delete(car, "");
    c.acquire(car, "position");
    b.hears(&["removeObjectInstance car"]);
    c.hears(&["removeObjectInstance car"]);
    b.resign(NoAction);
    c.resign(NoAction);
}

#[test]
fn own_27_timestamped_updates_outlast_their_senders_ownership_and_membership() {
    for (action, last) in [(UnconditionallyDivestAttributes, None), (DeleteObjects, Some("removeObjectInstance car"))] {
        let [a, b] = with_roles(&World::new(), [(Some(1), false), (None, true)]);
        let car = share_a_car(&[&a, &b], "position doors");
        b.unpublish("Car", "*");
        a.update(car, "position=1 @2");
        a.update(car, "doors=4 @3");
        a.divest(car, "position");
        a.resign(action);
        b.tar(2);
        b.hears(&["reflectAttributeValues car position=1 @2 TSO", "timeAdvanceGrant 2"]);
        b.tar(3);
        b.hears(&[&["reflectAttributeValues car doors=4 @3 TSO"], last.as_slice(), &["timeAdvanceGrant 3"]].concat());
    }
}
