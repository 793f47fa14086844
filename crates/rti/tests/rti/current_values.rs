//! Current values, as members get them through the standard services. The federate layer's tests have the longer stories.

use wshla_rti::Limits;

use crate::story::*;

fn request(federate: &Federate, object: ObjectInstanceHandle, words: &str) {
    federate.call(RequestInstanceAttributeValueUpdate {
        object,
        attributes: federate.attributes(words),
        tag: Tag::default(),
    });
}

#[test]
fn only_a_member_that_has_asked_is_served_and_the_owner_is_asked_once_for_the_rest() {
    let world = World::new();
    let [owner, standard] = world.federates();
    let car = share_a_car(&[&owner], "position speed");
    owner.update(car, "position=1");
    let viewers = ["x", "y"].map(|name| world.join_with(name, "currentValues"));
    viewers.iter().chain([&standard]).for_each(|viewer| _ = viewer.subscribe("Car", "position speed"));
    standard.hears(&["discoverObjectInstance car Car"]);
    owner.hears(&["provideAttributeValueUpdate car speed"]);
    owner.update(car, "speed=2");
    for viewer in viewers {
        let [served, provided] = ["reflectAttributeValues car position=1", "reflectAttributeValues car speed=2"];
        viewer.hears(&["discoverObjectInstance car Car", served, provided]);
        viewer.subscribe("Car", "position");
        viewer.hears(&[]);
    }
}

#[test]
fn a_constrained_member_gets_the_value_at_its_time_and_then_the_later_ones() {
    let world = World::new();
    let [owner] = with_roles(&world, [(Some(1), false)]);
    let (car, viewer) = (share_a_car(&[&owner], "position"), world.join_with("viewer", "currentValues"));
    join_in(&viewer, None, true);
    ["position=9 @9", "position=1 @1", "position=5 @5", "position=2 @2"]
        .iter()
        .for_each(|it| _ = owner.update(car, it));
    owner.retract(owner.update(car, "position=7 @7").retraction());
    owner.tar(20);
    viewer.tar(3);
    viewer.take();
    viewer.subscribe("Car", "position");
    viewer.hears(&["discoverObjectInstance car Car", "reflectAttributeValues car position=2"]);
    viewer.tar(10);
    let [five, nine] = [5, 9].map(|time| format!("reflectAttributeValues car position={time} @{time} TSO"));
    viewer.hears(&[&five, &nine, "timeAdvanceGrant 10"]);
}

#[test]
fn a_member_that_has_waited_long_for_a_message_is_not_granted_a_time_that_others_have_passed() {
    let world = World::new();
    let [owner] = with_roles(&world, [(Some(1), true)]);
    let [viewer, laggard] = ["viewer", "laggard"].map(|name| world.join_with(name, "currentValues"));
    join_in(&viewer, Some(1), true);
    join_in(&laggard, None, true);
    let (car, region) = (share_a_car(&[&owner], "position"), owner.region(&[("x", 8, 9)]));
    owner.associate(car, "position", &[region]);
    viewer.subscribe_in("Car", "position", &[viewer.region(&[("x", 0, 5)])]);
    ["position=2 @2", "position=60 @60"].iter().for_each(|words| _ = owner.update(car, words));
    viewer.nmr(100);
    owner.tar(50);
    viewer.take();
    owner.move_region(region, &[("x", 1, 2)]);
    viewer.hears(&["discoverObjectInstance car Car", "reflectAttributeValues car position=2"]);
    owner.tar(70);
    viewer.hears(&["reflectAttributeValues car position=60 @60 TSO", "timeAdvanceGrant 60"]);
}

#[test]
fn the_rti_answers_in_an_owners_place_to_the_requester_alone() {
    let world = World::new();
    let (owner, [asker, other]) = (world.join_with("owner", "provideValues"), world.federates());
    join_in(&owner, Some(2), false);
    let car = share_a_car(&[&owner, &other], "position speed doors");
    ["position=1 @2", "position=9 @9", "speed=3"].iter().for_each(|words| _ = owner.update(car, words));
    asker.subscribe("Car", "position speed doors");
    forget(&[&owner, &asker, &other]);
    request(&asker, car, "position speed doors");
    asker.hears(&[
        "reflectAttributeValues car position=1 @2 sent-TSO",
        "reflectAttributeValues car position=9 @9 sent-TSO",
        "reflectAttributeValues car speed=3 @2",
    ]);
    owner.hears(&["provideAttributeValueUpdate car doors"]);
    other.hears(&[]);
}

#[test]
fn a_member_that_takes_no_callbacks_is_served_only_a_window_and_misses_no_update() {
    let world = World::new();
    let ([owner], viewer) = (world.federates(), world.join_with("viewer", "currentValues"));
    owner.publish("Car", "speed");
    let cars = Vec::from_iter((0..300).map(|index| owner.register("Car", &format!("car{index}"))));
    cars.iter().for_each(|car| _ = owner.update(*car, &format!("speed={}", "7".repeat(10_000))));
    viewer.lag();
    viewer.subscribe("Car", "speed");
    world.finish_slices();
    let first = viewer.take().len();
    assert!((200..220).contains(&first), "a window is 1 MiB, but {first} callbacks came");
    owner.update(cars[299], "speed=8");
    assert_eq!(viewer.take().len(), 3);
    owner.register_point("served", None);
    [&owner, &viewer].iter().for_each(|federate| _ = federate.achieve("served"));
    viewer.hears(&["announceSynchronizationPoint served 'why'"]);
    viewer.catch_up();
    world.finish_slices();
    let rest = viewer.heard();
    assert_eq!((rest.len(), rest.last().unwrap().as_str()), (600 - first - 2 + 1, "federationSynchronized served"));
}

#[test]
fn a_history_past_its_limit_is_dropped_and_the_owner_is_asked() {
    let world = World::create(vec![town()], TimeType::Integer64, Limits { held_bytes: 10_000, ..Limits::default() });
    let owner = world.join_with("owner", "provideValues");
    join_in(&owner, Some(1), false);
    let (car, viewer) = (share_a_car(&[&owner], "position doors"), world.join_with("viewer", "currentValues"));
    owner.update(car, "doors=4 @1");
    (2..200).for_each(|time| _ = owner.update(car, &format!("position={time} @{time}")));
    viewer.subscribe("Car", "position doors");
    viewer.hears(&["discoverObjectInstance car Car", "reflectAttributeValues car position=199"]);
    owner.hears(&["provideAttributeValueUpdate car doors"]);
}

#[test]
fn an_update_is_queued_once_however_often_its_object_comes_into_scope_or_is_requested() {
    let world = World::create(vec![town()], TimeType::Integer64, Limits { held_bytes: 10_000, ..Limits::default() });
    let [owner, viewer] = ["provideValues", "currentValues"].map(|settings| world.join_with(settings, settings));
    let [standard] = with_roles(&world, [(None, true)]);
    join_in(&owner, Some(1), false);
    join_in(&viewer, None, true);
    let car = share_a_car(&[&owner, &viewer, &standard], "position");
    owner.update(car, "position=9 @9");
    for _ in 0..100 {
        viewer.unsubscribe("Car", "position");
        viewer.subscribe("Car", "position");
        request(&standard, car, "position");
    }
    owner.tar(20);
    for member in [viewer, standard] {
        member.take();
        member.tar(10);
        member.hears(&["reflectAttributeValues car position=9 @9 TSO", "timeAdvanceGrant 10"]);
    }
}

#[test]
fn a_stepped_member_gets_an_interaction_by_its_subscription_at_the_time() {
    let world = World::new();
    let [sender, early, late] = ["a", "b", "c"].map(|name| world.join_with(name, "currentValues step=1"));
    let all = [&sender, &early, &late];
    all.iter().for_each(|member| join_in(member, Some(1), true));
    sender.publish_interaction("Crash");
    early.subscribe_interaction("Event");
    let region = late.region(&[("x", 0, 5)]);
    late.subscribe_interaction_in("Crash", &[region]);
    sender.send_in("Crash", &[sender.region(&[("x", 8, 9)])], "@5");
    sender.request_save("before", None);
    all.iter().for_each(|member| _ = member.tar(1));
    complete_save(&all);
    restore(&all, "before");
    early.subscribe_interaction("Crash");
    late.move_region(region, &[("x", 5, 9)]);
    forget(&all);
    all.iter().for_each(|member| _ = member.tar(5));
    [early, late].iter().for_each(|member| member.hears(&["receiveInteraction Crash @5 TSO", "timeAdvanceGrant 5"]));
}

#[test]
fn an_owner_whose_updates_were_turned_off_is_asked_once_for_the_viewers_that_come() {
    let world = World::switched("attributeRelevanceAdvisory");
    let [owner] = world.federates();
    let car = share_a_car(&[&owner], "speed");
    owner.update(car, "speed=1");
    let viewers = ["x", "y"].map(|name| world.join_with(name, "currentValues"));
    viewers.iter().for_each(|viewer| _ = viewer.subscribe("Car", "speed"));
    owner.hears(&["turnUpdatesOnForObjectInstance car speed", "provideAttributeValueUpdate car speed"]);
}

#[test]
fn a_member_that_stops_being_constrained_gets_the_updates_of_the_objects_that_it_discovers_then() {
    let world = World::new();
    let [owner, viewer] = ["a", "b"].map(|name| world.join_with(name, "currentValues step=1"));
    [&owner, &viewer].iter().for_each(|member| join_in(member, Some(1), true));
    viewer.subscribe("Car", "position");
    owner.update(share_a_car(&[&owner], "position"), "position=5 @5");
    viewer.call(DisableTimeConstrained {});
    viewer.hears(&["discoverObjectInstance car Car", "reflectAttributeValues car position=5 @5 sent-TSO"]);
}
