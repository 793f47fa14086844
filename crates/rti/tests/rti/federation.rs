//! Joining, resigning, synchronization points, and modules that come with a joiner.

use wshla_rti::Limits;

use crate::story::*;
use crate::world::real_modules;

#[test]
fn fm_5_names_are_unique_and_a_rejoin_starts_afresh() {
    let world = World::new();
    let a = world.join("a");
    assert_eq!(world.try_join("a", "other", Hla4, vec![]).err().unwrap().kind(), FederateNameAlreadyInUse);
    world.join("HLAfederate3");
    world.join("");
    let names: Vec<_> = world.host().rti.members().into_iter().map(|member| member.name).collect();
    assert_eq!(names, ["a", "HLAfederate3", "HLAfederate3+"]);

    a.publish("Car", "speed");
    a.regulate(1);
    a.tar(7);
    a.resign(NoAction);
    a.tar(8).fails(FederateNotExecutionMember);
    let again = world.join("a");
    assert_ne!(again.handle, a.handle);
    again.try_register("Car", None).fails(ObjectClassNotPublished);
    again.call(QueryLookahead {}).fails(TimeRegulationIsNotEnabled);
    assert_eq!(again.time_from(QueryLogicalTime {}), Some(0));
}

#[test]
fn fm_7_fm_10_an_owner_cannot_resign_without_giving_up_what_it_owns() {
    let [a, b] = World::new().federates();
    let car = share_a_car(&[&a, &b], "speed");
    b.acquire(car, "speed");
    for action in [NoAction, CancelPendingOwnershipAcquisitions] {
        assert!(a.resign(action).fails(FederateOwnsAttributes).contains("speed"));
    }
    a.update(car, "speed=1");
    b.hears(&["reflectAttributeValues car speed=1"]);
    b.resign(CancelPendingOwnershipAcquisitions);
    assert_eq!(a.divest_if_wanted(car, "speed").get::<Vec<AttributeHandle>>(), []);
}

#[test]
fn fm_8_divested_objects_live_on_and_are_offered() {
    let [a, b] = World::new().federates();
    let car = share_a_car(&[&a, &b], "speed");
    a.resign(UnconditionallyDivestAttributes);
    b.query_owners(car, "speed");
    b.hears(&["requestAttributeOwnershipAssumption car privilege,speed", "attributeIsNotOwned car speed"]);
}

#[test]
fn fm_9_fm_11_deleting_follows_the_privilege_and_comes_before_divesting() {
    let [a, b] = World::new().federates();
    let car = share_a_car(&[&a, &b], "speed");
    let van = a.register("Car", "van");
    b.acquire(car, PRIVILEGE);
    b.acquire(van, "speed");
    a.divest(car, PRIVILEGE);
    a.divest(van, "speed");
    forget(&[&a, &b]);

    b.resign(DeleteObjects).fails(FederateOwnsAttributes);
    a.hears(&[]);
    b.resign(DeleteObjectsThenDivest);
    a.hears(&["removeObjectInstance car", "requestAttributeOwnershipAssumption van speed"]);
}

#[test]
fn fm_11_fm_12_only_an_action_that_cancels_ends_an_acquisition() {
    for if_available in [false, true] {
        let [a, b] = World::new().federates();
        let car = share_a_car(&[&a, &b], "speed");
        b.register("Car", "van");
        a.offer(car, "speed");
        _ = if if_available { b.acquire_if_available(car, "speed") } else { b.acquire(car, "speed") };
        for action in [UnconditionallyDivestAttributes, DeleteObjects, DeleteObjectsThenDivest, NoAction] {
            b.resign(action).fails(OwnershipAcquisitionPending);
        }
        a.take();
        b.resign(CancelThenDeleteThenDivest);
        a.hears(&["removeObjectInstance van"]);
        a.confirm(car, "speed").fails(NoAcquisitionPending);
    }
}

#[test]
fn fm_13_the_last_member_of_2025_takes_its_objects_with_it() {
    for (edition, action, left) in [(Hla4, NoAction, 0), (Evolved, UnconditionallyDivestAttributes, 1)] {
        let world = World::new();
        let a = world.join_as("a", edition);
        share_a_car(&[&a], "speed");
        a.resign(action);
        assert_eq!(world.tap().take().len(), left);
    }
}

#[test]
fn fm_14_resigning_frees_names_and_turns_advisories_off() {
    let [a, b] = World::switched("objectClassRelevanceAdvisory attributeRelevanceAdvisory").federates();
    share_a_car(&[&a, &b], "speed");
    b.reserve("taxi");
    b.resign(NoAction);
    a.reserve("taxi");
    a.hears(&[
        "stopRegistrationForObjectClass Car",
        "turnUpdatesOffForObjectInstance car speed",
        "objectInstanceNameReservationSucceeded taxi",
    ]);
}

#[test]
fn fm_15_a_lost_federate_is_resigned_by_its_directive_and_the_survivors_are_granted() {
    let [a, b, c] = with_roles(&World::new(), [(Some(1), true); 3]);
    share_a_car(&[&a, &b, &c], "speed");
    b.tar(5);
    c.tar(5);
    a.is_lost();
    a.hears(&[]);
    b.hears(&["removeObjectInstance car", "timeAdvanceGrant 5"]);
    c.hears(&["removeObjectInstance car", "timeAdvanceGrant 5"]);
}

#[test]
fn fm_16_a_forced_resign_cannot_be_refused() {
    let [a, b] = World::new().federates();
    let car = share_a_car(&[&a, &b], "speed");
    let van = b.register("Car", "van");
    a.acquire(van, "speed");
    a.call(SetAutomaticResignDirective { value: NoAction });
    b.take();
    a.is_lost();
    b.hears(&["requestAttributeOwnershipAssumption car privilege,speed"]);
    assert!(!b.owns(car, "speed"));
    assert_eq!(b.divest_if_wanted(van, "speed").get::<Vec<AttributeHandle>>(), []);
}

#[test]
fn fm_17_a_federate_that_the_rti_resigns_is_told_and_may_rejoin() {
    let world = World::new();
    let [a, b] = world.federates();
    let old = world.join_as("old", Evolved);
    for federate in [&a, &old] {
        world.input(|rti| rti.evict(federate.id, "enough".into()));
    }
    b.resign(NoAction);
    a.hears(&["federateResigned enough"]);
    old.hears(&["connectionLost enough"]);
    b.hears(&[]);
    world.join("a");
}

#[test]
fn a_member_whose_queue_passes_the_limit_is_resigned_and_slows_nobody() {
    let world = World::create(vec![town()], TimeType::Integer64, Limits { held_bytes: 10_000, ..Limits::default() });
    let [a, stuck, c] = with_roles(&world, [(None, false), (None, true), (None, false)]);
    (0..100).for_each(|_| _ = a.send("Chat", "text=hello"));
    assert!(stuck.heard()[0].starts_with("federateResigned more than 10000 bytes"));
    assert_eq!(c.take().len(), 100);
}

#[test]
fn twenty_federates_resign_under_traffic_again_and_again() {
    let world = World::new();
    let watcher = world.join("watcher");
    watcher.subscribe_interaction("HLAreportFederateLost");
    for _ in 0..100 {
        let federates: [_; 20] = world.federates();
        let mut cars = Vec::new();
        for federate in &federates {
            cars.push(share_a_car(&[federate], "speed"));
            federate.lag();
        }
        for (leaving, federate) in federates.iter().enumerate() {
            federates[19].update(cars[19], "speed=1");
            federate.resign(CancelThenDeleteThenDivest);
            assert_eq!(world.host().rti.members().len(), 20 - leaving);
        }
    }
    watcher.hears(&[]);
}

#[test]
fn fm_18_fm_19_fm_20_a_point_is_announced_to_all_and_its_label_is_taken_until_it_is_reached() {
    let [a, b] = World::new().federates();
    a.register_point("start", None);
    b.register_point("start", Some(&[&b]));
    a.hears(&["synchronizationPointRegistrationSucceeded start", "announceSynchronizationPoint start 'why'"]);
    b.hears(&[
        "announceSynchronizationPoint start 'why'",
        "synchronizationPointRegistrationFailed start SynchronizationPointLabelNotUnique",
    ]);
    b.achieve("start");
    b.achieve("start");
    b.hears(&[]);
    a.achieve("start");
    a.register_point("start", Some(&[]));
    b.hears(&["federationSynchronized start", "announceSynchronizationPoint start 'why'"]);
}

#[test]
fn fm_20_fm_24_only_the_set_takes_part() {
    let [a, b] = World::new().federates();
    a.register_point("pair", Some(&[&b]));
    a.achieve("pair").fails(SynchronizationPointLabelNotAnnounced);
    b.achieve("pair");
    b.achieve("pair").fails(SynchronizationPointLabelNotAnnounced);
    a.hears(&["synchronizationPointRegistrationSucceeded pair"]);
    b.hears(&["announceSynchronizationPoint pair 'why'", "federationSynchronized pair"]);
}

#[test]
fn fm_21_a_set_needs_joined_federates() {
    let [a, mut b] = World::new().federates();
    b.resign(NoAction);
    a.register_point("pair", Some(&[&a, &b]));
    a.hears(&["synchronizationPointRegistrationFailed pair SynchronizationSetMemberNotJoined"]);
    b.handle = FederateHandle::from_number(99);
    a.register_point("pair", Some(&[&b])).fails(InvalidFederateHandle);
}

#[test]
fn fm_22_fm_23_fm_25_joiners_enter_open_points_and_resigners_leave_them() {
    let world = World::new();
    let [a, b] = world.federates();
    a.register_point("open", None);
    a.register_point("closed", Some(&[&a]));
    let late = world.join("late");
    late.hears(&["announceSynchronizationPoint open 'why'"]);
    a.achieve("open");
    b.call(SynchronizationPointAchieved { label: "open".into(), successfully: false });
    forget(&[&a]);
    late.resign(NoAction);
    a.hears(&["federationSynchronized open f2"]);
}

#[test]
fn fom_3_a_failed_join_adds_neither_member_nor_module() {
    let world = World::new();
    let a = world.join("a");
    let clash =
        module("clash.xml", "<dimensions><dimension><name>x</name><upperBound>7</upperBound></dimension></dimensions>");
    let boat = || class_module("Boat", &["sail"]);
    assert_eq!(world.try_join("b", "model", Hla4, vec![boat(), clash]).err().unwrap().kind(), InconsistentFom);
    assert_eq!(world.try_join("a", "model", Hla4, vec![boat()]).err().unwrap().kind(), FederateNameAlreadyInUse);
    assert_eq!(world.host().rti.members().len(), 1);
    a.call(GetObjectClassHandle { name: "Boat".into() }).fails(NameNotFound);
}

#[test]
fn fom_4_sup_2_a_joiners_module_serves_all_in_any_start_order_and_stays() {
    for order in [["Boat", "Kite"], ["Kite", "Boat"]] {
        let world = World::new();
        let a = world.join("a");
        let car = share_a_car(&[&a], "speed");
        let before = (a.class("Car"), a.attribute("speed"));
        let modules = |[first, second]: [&str; 2]| {
            vec![class_module(first, &[format!("{first}Size")]), class_module(second, &[format!("{second}Size")])]
        };
        let b = world.try_join("b", "model", Hla4, modules(order)).unwrap();
        let c = world.try_join("c", "model", Hla4, modules(["Boat", "Kite"])).unwrap();
        assert_eq!((c.class("Car"), c.attribute("speed")), before);
        a.subscribe("Boat", "BoatSize");
        c.publish("Boat", "BoatSize");
        b.resign(NoAction);
        c.update(c.register("Boat", "boat"), "BoatSize=3");
        a.hears(&["discoverObjectInstance boat Boat", "reflectAttributeValues boat BoatSize=3"]);
        a.update(car, "speed=1");
    }
}

#[test]
fn fom_10_fom_17_an_attribute_that_a_join_adds_is_unowned_on_old_objects_whatever_its_sharing_says() {
    let world = World::new();
    let a = world.join("a");
    let car = share_a_car(&[&a], "speed doors");
    let more = "<objects><objectClass><name>HLAobjectRoot</name><objectClass><name>Vehicle</name><attribute>\
        <name>colour</name><sharing>Neither</sharing><ownership>NoTransfer</ownership>\
        </attribute></objectClass></objectClass></objects>";
    let b = world.try_join("b", "model", Hla4, vec![module("more.xml", more)]).unwrap();
    a.subscribe("Car", "colour");
    b.subscribe("Vehicle", "speed");
    b.publish("Vehicle", "colour");
    b.acquire_if_available(car, "colour");
    b.update(car, "colour=red");
    a.hears(&["reflectAttributeValues car colour=red"]);
    assert!(a.owns(car, "doors") && !a.owns(car, "colour"));
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn real_modules_that_come_with_joiners_can_be_published() {
    for (folder, class, names) in [
        ("rpr2-modules", ".Aircraft", ["EntityType", "Spatial"].as_slice()),
        ("restaurant-2010-modules", ".Soda", &["Flavor"]),
    ] {
        let modules = real_modules(folder);
        let world = World::new();
        let (a, b) = (world.join_as("a", Evolved), world.try_join("b", "model", Evolved, modules).unwrap());
        let handle = |name: &&str| a.call(GetAttributeHandle { class: a.class(class), name: name.to_string() }).get();
        let (class, attributes): (_, Vec<AttributeHandle>) = (a.class(class), names.iter().map(handle).collect());
        a.call(SubscribeObjectClassAttributes { class, attributes: attributes.clone(), rate: None, passive: false });
        b.call(PublishObjectClassAttributes { class, attributes: attributes.clone() });
        let object = b.call(RegisterObjectInstance { class, name: None }).get();
        let values: AttributeValues = attributes.iter().map(|attribute| (*attribute, b"1")).collect();
        b.call(UpdateAttributeValues { object, values: values.clone(), tag: Tag::default(), time: None });
        assert!(matches!(&a.take()[1], Callback::ReflectAttributeValues { values: got, .. } if *got == values));
    }
}
