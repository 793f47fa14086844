//! Leased handles, and the other changes that do not wait on a slow link.

use std::collections::HashSet;
use std::time::Duration;

use wshla_client::ExceptionKind::*;
use wshla_client::*;

use crate::harness::*;

fn join_far_away(world: &World, name: &str) -> (Federate, Relay) {
    let relay = Relay::to(world.server.address());
    *relay.state.delay.lock() = Duration::from_millis(6);
    (Federate::join(connect_with(&relay.url("ws"), &world.options()).unwrap(), name), relay)
}

fn register(federate: &Federate) -> ObjectInstanceHandle {
    federate.register_object_instance(federate.car, None).unwrap()
}

fn discovery(federate: &Federate) -> ObjectInstanceHandle {
    let Callback::DiscoverObjectInstance { object, .. } = federate.until("discoverObjectInstance") else { panic!() };
    object
}

fn save(all: &[&Federate]) {
    all[0].request_federation_save("one", None).unwrap();
    for federate in all {
        federate.until("initiateFederateSave");
        federate.federate_save_begun().and_then(|()| federate.federate_save_complete()).unwrap();
    }
    all.iter().for_each(|federate| _ = federate.until("federationSaved"));
}

fn restore(all: &[&Federate]) {
    all[0].request_federation_restore("one").unwrap();
    for federate in all {
        federate.until("initiateFederateRestore");
        federate.federate_restore_complete().unwrap();
    }
    all.iter().for_each(|federate| _ = federate.until("federationRestored"));
}

/// The link carries nothing meanwhile, so a call that waited would never return.
#[test]
fn changes_in_bulk_return_without_a_response() {
    let world = World::new();
    let ((a, relay), b) = (join_far_away(&world, "a"), world.join("b").subscribed());
    let (dimension, theirs) = (a.get_dimension_handle("X").unwrap(), register(&b));
    let in_region = |name: Option<&str>| {
        let region = a.create_region([dimension]).unwrap();
        a.set_range_bounds(region, dimension, RangeBounds { lower: 0, upper: 10 }).unwrap();
        a.commit_region_modifications([region]).unwrap();
        let pair = AttributeRegions { attributes: vec![a.place], regions: vec![region] };
        (a.register_object_instance_with_regions(a.car, [pair], name.map(String::from)).unwrap(), region)
    };
    let mut objects = vec![in_region(None).0];
    a.reserve_object_instance_name("red").unwrap();
    a.until("objectInstanceNameReservationSucceeded");
    a.subscribe_object_class_attributes(a.car, [a.cargo], None, false).unwrap();
    assert_eq!(discovery(&a), theirs);

    let stopped = relay.state.flow.write();
    a.subscribe_interaction_class(a.chat, false).unwrap();
    a.attribute_ownership_acquisition(theirs, [a.cargo], "").unwrap();
    for index in 0..500 {
        let (object, region) = in_region((index == 0).then_some("red"));
        a.update_attribute_values(object, [(a.place, [0; 8])], "", None).unwrap();
        a.unconditional_attribute_ownership_divestiture(object, [a.cargo], "").unwrap();
        let other = register(&a);
        a.delete_object_instance(other, "", None).unwrap();
        a.delete_region(a.create_region([dimension]).unwrap()).unwrap();
        a.commit_region_modifications([region]).unwrap();
        objects.extend([object, other]);
    }
    drop(stopped);
    a.flush().unwrap();
    assert_eq!(Vec::from_iter(objects.iter().map(|_| discovery(&b))), objects);
    assert_eq!(b.get_object_instance_handle("red"), Ok(objects[1]));

    assert_eq!(refusal(a.register_object_instance(a.car, "red")), ObjectInstanceNameInUse);
    assert_eq!(refusal(a.delete_object_instance(objects[2], "", None)), ObjectInstanceNotKnown);
    assert_eq!(refusal(a.unconditional_attribute_ownership_divestiture(objects[1], [a.cargo], "")), AttributeNotOwned);
}

#[test]
fn waiting_and_pipelined_registrations_mix_across_the_ends_of_leases() {
    let world = World::new();
    let (a, b) = (world.join("a"), world.join("b"));
    let mut all = HashSet::new();
    for round in 0..30 {
        let pending =
            Vec::from_iter((0..round * 7).map(|_| a.pipeline().register_object_instance(a.car, None).unwrap()));
        let waited = (0..400).map(|_| register(&a)).chain([register(&b)]).collect::<Vec<_>>();
        for object in pending.into_iter().map(|pending| a.wait(pending).unwrap()).chain(waited) {
            assert!(all.insert(object), "{object} was given twice");
        }
    }
    a.flush().unwrap();
    let c = world.join("c").subscribed();
    assert_eq!(HashSet::from_iter(all.iter().map(|_| discovery(&c))), all);
}

#[test]
fn federates_that_come_and_go_share_one_lease() {
    let world = World::new();
    let _stays = world.join("stays");
    let numbers = [(); 20].map(|()| {
        let federate = world.join("a");
        let number = register(&federate).number().unwrap();
        federate.resign_federation_execution(ResignAction::DeleteObjects).map(|()| number).unwrap()
    });
    assert_eq!(Vec::from(numbers), Vec::from_iter(numbers[0]..numbers[0] + 20));
}

#[test]
fn a_restore_gives_no_leased_handle_again_and_still_needs_names_reserved() {
    let world = World::new();
    let a = world.join("a");
    let saved = register(&a);
    save(&[&a]);
    let undone = Vec::from_iter((0..5000).map(|_| register(&a)));
    restore(&[&a]);
    let later = [(); 100].map(|()| register(&a));
    assert!(later.iter().all(|object| *object != saved && !undone.contains(object)));
    assert_eq!(refusal(a.register_object_instance(a.car, "red")), ObjectInstanceNameNotReserved);
}

#[test]
fn a_handle_from_outside_the_lease_is_refused() {
    let world = World::new();
    let (a, b) = (world.join("a"), world.join("b"));
    let (taken, register) = (register(&b).number().unwrap(), Call::RegisterObjectInstance { class: a.car, name: None });
    for number in [0, taken, taken + 1, u32::MAX] {
        let refused = a.call(lease::with_choice(&register, number).unwrap()).unwrap_err();
        assert!(refused.to_string().contains("is not in this federate's lease"), "{refused}");
    }
}

#[test]
fn a_name_stays_in_use_after_a_restore_although_a_deleted_object_had_it_under_a_higher_handle() {
    let world = World::new();
    let (low, high) = (world.join("low"), world.join("high"));
    // The deleted object stays for this one, which `low` keeps from reaching the time of the deletion.
    let slow = world.join("slow").subscribed().in_time();
    for federate in [&low, &high] {
        federate.enable_time_regulation(1.0).unwrap();
        federate.until("timeRegulationEnabled");
    }
    slow.time_advance_request(5.0).unwrap();
    let named = |federate: &Federate| {
        federate.reserve_object_instance_name("red").unwrap();
        federate.until("objectInstanceNameReservationSucceeded");
        federate.register_object_instance(federate.car, "red").unwrap()
    };
    register(&low);
    let deleted = named(&high);
    let privilege = high.get_attribute_handle(high.car, "HLAprivilegeToDeleteObject").unwrap();
    high.change_attribute_order_type(deleted, [privilege], OrderType::Timestamp).unwrap();
    high.delete_object_instance(deleted, "", 10.0).and_then(|_| high.disable_time_regulation()).unwrap();
    let live = named(&low);
    assert!(live < deleted);
    save(&[&low, &high, &slow]);
    restore(&[&low, &high, &slow]);
    assert_eq!(refusal(low.register_object_instance(low.car, "red")), ObjectInstanceNameInUse);
    assert_eq!(slow.get_object_instance_handle("red"), Ok(live));
}

#[test]
fn a_pipelined_resign_ends_the_lease() {
    let world = World::new();
    let a = world.join("a");
    register(&a);
    a.pipeline().resign_federation_execution(ResignAction::DeleteObjects).unwrap();
    a.pipeline().join_federation_execution("a", "test", "road", []).unwrap();
    a.pipeline().publish_object_class_attributes(a.car, [a.place]).unwrap();
    let pending = a.pipeline().register_object_instance(a.car, None).unwrap();
    let object = a.wait(pending).unwrap();
    assert_eq!(a.get_known_object_class_handle(object), Ok(a.car));
}
