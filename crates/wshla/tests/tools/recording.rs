//! `record` and `replay`.

use std::sync::atomic::Ordering;

use super::*;

const STEPS: u8 = 20;

/// What a subscriber is given, by name.
fn describe(subscriber: &Federate, callback: &Callback) -> Option<String> {
    match callback {
        Callback::ReflectAttributeValues {
            object, values, tag, time, received_order, transportation, regions, ..
        } => {
            let name = subscriber.get_object_instance_name(*object).unwrap();
            Some(format!("{name} {time:?} {received_order:?} {transportation} {regions:?} {tag:?} {values:?}"))
        }
        Callback::ReceiveInteraction { values, tag, time, received_order, .. } => {
            Some(format!("{time:?} {received_order:?} {tag:?} {values:?}"))
        }
        Callback::ReceiveDirectedInteraction { object, values, time, .. } => {
            Some(format!("to {} {time:?} {values:?}", subscriber.get_object_instance_name(*object).unwrap()))
        }
        _ => None,
    }
}

fn subscriber(world: &World) -> Federate {
    let subscriber = world.join("subscriber").in_time(1.0);
    subscriber
        .subscribe_object_class_attributes(subscriber.car, [subscriber.place, subscriber.cargo], None, false)
        .unwrap();
    subscriber.subscribe_interaction_class(subscriber.chat, false).unwrap();
    subscriber.subscribe_object_class_directed_interactions(subscriber.car, [subscriber.chat], true).unwrap();
    subscriber.set_convey_region_designator_sets_switch(true).unwrap();
    subscriber
}

fn step(subscriber: &Federate, time: u8) -> Vec<String> {
    subscriber.time_advance_request(f64::from(time)).unwrap();
    let mut seen = Vec::new();
    loop {
        match subscriber.next_callback(LONG).unwrap().unwrap() {
            Callback::TimeAdvanceGrant { .. } => return seen,
            callback => seen.extend(describe(subscriber, &callback)),
        }
    }
}

/// Two federates send in the opposite order to that of their names, and out of the order of their timestamps. They also
/// change an order and a transportation, move a region, direct an interaction and retract one. Gives what a subscriber
/// got in each step.
fn record_a_run(world: &World) -> Vec<Vec<String>> {
    let recorder = world.record("run.mcap");
    let (subscriber, z, a) = (subscriber(world), world.join("z").in_time(0.5), world.join("a").in_time(0.25));
    let (one, two) = (z.register("one"), a.register("two"));
    z.change_attribute_order_type(one, [z.cargo], OrderType::Timestamp).unwrap();
    z.request_attribute_transportation_type_change(one, [z.cargo], TransportationTypeHandle::BEST_EFFORT).unwrap();
    a.publish_object_class_directed_interactions(a.car, [a.chat]).unwrap();
    let x = a.get_dimension_handle("X").unwrap();
    let region = a.create_region([x]).unwrap();
    let seen = (1..=STEPS).map(|number| {
        let time = f64::from(number);
        a.set_range_bounds(region, x, RangeBounds { lower: number.into(), upper: 100 }).unwrap();
        a.commit_region_modifications([region]).unwrap();
        a.associate_regions_for_updates(two, [AttributeRegions { attributes: vec![a.place], regions: vec![region] }])
            .unwrap();
        z.drive(one, number, Some(time));
        z.update_attribute_values(one, [(z.cargo, [number; 2000])], &[0xFF], time).unwrap();
        z.say("later", Some(time + 2.5));
        z.retract(z.say("never", Some(time + 1.0)).unwrap()).unwrap();
        a.drive(two, number, Some(time));
        a.say("=earlier", Some(time - 0.75));
        a.send_directed_interaction(a.chat, two, [(a.text, [0; 4])], "", time).unwrap();
        [&z, &a].iter().for_each(|federate| federate.time_advance_request(time).unwrap());
        let seen = step(&subscriber, number);
        [&z, &a].iter().for_each(|federate| _ = federate.until("timeAdvanceGrant"));
        seen
    });
    let seen: Vec<_> = seen.collect();
    world.destroy([subscriber, z, a]);
    assert!(recorder.end().unwrap().starts_with("Recorded 164 events in run.mcap"));
    seen
}

/// Starts a replay that waits for the subscriber.
fn replay(world: &World, subscriber: &Federate, arguments: &str) -> Running {
    subscriber.register_federation_synchronization_point("go", "", None).unwrap();
    let replay = world.start(&format!("replay {arguments} --after go"));
    eventually(|| subscriber.get_federate_handle("replay").is_ok());
    subscriber.synchronization_point_achieved("go", true).unwrap();
    subscriber.until("federationSynchronized");
    replay
}

#[test]
fn a_subscriber_with_a_region_gets_from_a_replay_what_it_got_live() {
    let world = World::new();
    let pairs = |federate: &Federate, region| {
        [AttributeRegions { attributes: vec![federate.place, federate.cargo], regions: vec![region] }]
    };
    let move_to = |federate: &Federate, region, lower| {
        let x = federate.get_dimension_handle("X").unwrap();
        federate.set_range_bounds(region, x, RangeBounds { lower, upper: lower + 1 }).unwrap();
        federate.commit_region_modifications([region]).unwrap();
    };
    let region_at = |federate: &Federate, lower| {
        let region = federate.create_region([federate.get_dimension_handle("X").unwrap()]).unwrap();
        move_to(federate, region, lower);
        region
    };
    let subscriber = || {
        let subscriber = world.join("subscriber");
        let regions = pairs(&subscriber, region_at(&subscriber, 5));
        subscriber.subscribe_object_class_attributes_with_regions(subscriber.car, regions, false, None).unwrap();
        subscriber.subscribe_interaction_class(subscriber.chat, false).unwrap();
        subscriber
    };
    let until_the_end = |subscriber: &Federate| {
        let callbacks = std::iter::repeat_with(|| subscriber.next_callback(LONG).unwrap().unwrap());
        let told = |callback| match callback {
            Callback::DiscoverObjectInstance { name, .. } => Some(name),
            Callback::ReflectAttributeValues { values, .. } => Some(values.iter().next()?.1[0].to_string()),
            _ => None,
        };
        Vec::from_iter(callbacks.take_while(|one| !matches!(one, Callback::ReceiveInteraction { .. })).filter_map(told))
    };

    let (recorder, live, a) = (world.record("run.mcap"), subscriber(), world.join("a"));
    let [near, far, coming] = [("near", 5), ("far", 50), ("coming", 60)].map(|(name, lower)| {
        a.reserve_object_instance_name(name).unwrap();
        let region = region_at(&a, lower);
        (a.register_object_instance_with_regions(a.car, pairs(&a, region), name).unwrap(), region)
    });
    let load = |(car, _), value| _ = a.update_attribute_values(car, [(a.cargo, [value])], "", None).unwrap();
    [(near, 1), (far, 2), (coming, 3)].into_iter().for_each(|(car, value)| load(car, value));
    move_to(&a, coming.1, 5);
    load(coming, 4);
    a.update_attribute_values(far.0, [(a.place, [5; 8])], "", None).unwrap();
    a.unassociate_regions_for_updates(far.0, pairs(&a, far.1)).unwrap();
    load(far, 6);
    a.say("the end", None);
    let expected = ["near", "1", "coming", "4", "far", "6"];
    assert_eq!(until_the_end(&live), expected);
    world.destroy([live, a]);
    recorder.end().unwrap();

    let again = subscriber();
    let replay = replay(&world, &again, "run.mcap --speed max");
    assert_eq!(until_the_end(&again), expected);
    replay.end().unwrap();
}

#[test]
fn a_replay_gives_a_subscriber_the_same_timestamps_and_bytes_in_the_same_order() {
    let world = World::new();
    let original = record_a_run(&world);
    assert_eq!(original.concat().len(), 6 * usize::from(STEPS) - 3);
    std::fs::write(world.file("version-1.mcap"), include_bytes!("version-1.mcap")).unwrap();
    for arguments in ["run.mcap --speed max", "run.mcap --speed 2", "version-1.mcap --speed max"] {
        let subscriber = subscriber(&world);
        let replay = replay(&world, &subscriber, arguments);
        assert_eq!((1..=STEPS).map(|time| step(&subscriber, time)).collect::<Vec<_>>(), original, "{arguments}");
        subscriber.disable_time_regulation().unwrap();
        assert!(replay.end().unwrap().starts_with("Played 164 events"));
        world.destroy([subscriber]);
    }
}

#[test]
fn a_replay_takes_part_in_a_save_and_goes_back_with_a_restore() {
    let world = World::new();
    let original = record_a_run(&world);
    let subscriber = subscriber(&world);
    let replay = replay(&world, &subscriber, "run.mcap --speed max");
    let mut seen: Vec<_> = (1..=5).flat_map(|time| step(&subscriber, time)).collect();
    subscriber.request_federation_save("five", 6.0).unwrap();
    subscriber.time_advance_request(6.0).unwrap();
    seen.extend(subscriber.until("initiateFederateSave").iter().filter_map(|callback| describe(&subscriber, callback)));
    subscriber.federate_save_begun().and_then(|()| subscriber.federate_save_complete()).unwrap();
    subscriber.until("federationSaved");
    subscriber.until("timeAdvanceGrant");
    seen.extend((7..=10).flat_map(|time| step(&subscriber, time)));
    assert_eq!(seen, original[..10].concat());
    subscriber.request_federation_restore("five").unwrap();
    subscriber.until("initiateFederateRestore");
    subscriber.federate_restore_complete().unwrap();
    subscriber.until("federationRestored");
    subscriber.until("timeAdvanceGrant");
    assert_eq!((7..=STEPS).map(|time| step(&subscriber, time)).collect::<Vec<_>>(), original[6..]);
    subscriber.disable_time_regulation().unwrap();
    replay.end().unwrap();
}

#[test]
fn a_reply_at_the_same_time_is_replayed_after_its_cause() {
    let world = World::new();
    let recorder = world.record("run.mcap");
    let (z, a) = (world.join("z").in_time(0.0), world.join("a").in_time(0.0));
    a.subscribe_interaction_class(a.chat, false).unwrap();
    z.say("question", Some(1.0));
    [&z, &a].iter().for_each(|federate| federate.time_advance_request_available(1.0).unwrap());
    a.until("timeAdvanceGrant");
    a.say("reply", Some(1.0));
    world.destroy([z, a]);
    recorder.end().unwrap();
    let subscriber = subscriber(&world);
    let _replay = replay(&world, &subscriber, "run.mcap");
    let seen = step(&subscriber, 1);
    assert!(seen[0].contains("question") && seen[1].contains("reply"), "{seen:?}");
}

#[test]
fn a_federation_that_has_passed_the_recording_is_refused_unless_untimed() {
    let world = World::new();
    record_a_run(&world);
    let subscriber = subscriber(&world);
    step(&subscriber, 50);
    assert!(world.run("replay run.mcap").unwrap_err().contains("has passed time 0.25, at which the recording starts"));
    world.run("replay run.mcap --untimed --speed max").unwrap();
    subscriber.time_advance_request(51.0).unwrap();
    let seen = subscriber.until("timeAdvanceGrant");
    assert_eq!(seen.iter().filter(|callback| matches!(callback, Callback::ReceiveInteraction { .. })).count(), 40);
}

#[test]
fn a_recording_begins_with_the_objects_that_exist_and_a_name_can_be_used_again() {
    let world = World::new();
    let a = world.join("a");
    let first = a.register("one");
    a.drive(first, 1, None);
    let recorder = world.record("run.mcap");
    a.delete_object_instance(first, "", None).unwrap();
    a.drive(a.register("one"), 2, None);
    world.destroy([a]);
    recorder.end().unwrap();
    let again = world.record("again.mcap --compress");
    world.run("replay run.mcap").unwrap();
    again.end().unwrap();
    let events = world.json_lines("export again.mcap");
    let brief = events
        .iter()
        .map(|event| format!("{} {} {}", event["event"], event["object"], event["values"]["Place"]["Metres"]));
    let expected = [
        "discover one null",
        "update one 1",
        "remove one null",
        "discover one null",
        "update one 2",
        "remove one null",
    ];
    assert_eq!(brief.map(|line| line.replace('"', "")).collect::<Vec<_>>(), expected);
}

#[test]
fn a_long_value_that_was_set_once_reaches_a_late_recorder_and_the_late_viewers_of_its_replay() {
    let (world, cargo) = (World::new(), [7; 2048]);
    let a = world.join("a");
    a.wait(a.update_attribute_values(a.register("one"), [(a.cargo, cargo)], "", None).unwrap()).unwrap();
    let recorder = world.record("run.mcap");
    let a = a.in_time(1.0);
    a.say("played", Some(1.0));
    a.time_advance_request(10.0).unwrap();
    a.until("timeAdvanceGrant");
    a.say("the end", Some(11.0));
    world.destroy([a]);
    recorder.end().unwrap();

    // The replay cannot end while this subscriber holds time back.
    let early = subscriber(&world);
    let _replay = replay(&world, &early, "run.mcap --speed max");
    assert!(step(&early, 1).iter().any(|seen| seen.contains("played")));
    let standard = world.join("standard");
    standard.subscribe_object_class_attributes(standard.car, [standard.cargo], None, false).unwrap();
    standard.request_class_attribute_value_update(standard.car, [standard.cargo], "").unwrap();
    let reflections = std::iter::repeat_with(|| standard.next_callback(LONG).unwrap().unwrap());
    let mut values = reflections.filter_map(|callback| match callback {
        Callback::ReflectAttributeValues { values, .. } => Some(values.get(standard.cargo)?.to_vec()),
        _ => None,
    });
    assert_eq!(values.next().unwrap(), cargo);

    let rti = Ambassador::open(&world.server.url(), &Options::default()).unwrap();
    let settings = "wshla.currentValues=true".into();
    rti.connect(Some(RtiConfiguration { settings, ..Default::default() }), None).unwrap();
    rti.join_federation_execution("served", "test", "road", []).unwrap();
    rti.subscribe_object_class_attributes(early.car, [early.cargo], None, false).unwrap();
    let [_, served] = [(); 2].map(|()| rti.next_callback(LONG).unwrap().unwrap());
    assert!(
        matches!(served, Callback::ReflectAttributeValues { values, .. } if values.get(early.cargo) == Some(&cargo))
    );
}

#[test]
fn a_recorder_that_is_killed_leaves_a_file_that_opens_and_no_file_is_overwritten() {
    let world = World::new();
    let (a, recorder) = (world.join("a"), world.record("run.mcap"));
    a.say("before the crash", None);
    eventually(|| world.run("export run.mcap").is_ok_and(|text| text.contains("before the crash")));
    drop(recorder);
    assert!(world.run("record road run.mcap").unwrap_err().contains("run.mcap exists"));
    assert!(world.run("replay run.mcap elsewhere").unwrap().starts_with("Played 1 events"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_recording_with_all_that_was_sent_before_it() {
    let world = World::new();
    let (a, recorder) = (world.join("a"), world.record("run.mcap"));
    let signal = |name: &str| {
        assert!(Command::new("kill").args([name, &recorder.0.id().to_string()]).status().unwrap().success())
    };
    signal("-STOP");
    let car = a.register("one");
    (0..2000).for_each(|_| _ = a.update_attribute_values(car, [(a.cargo, [7; 16_000])], "", None).unwrap());
    a.flush().unwrap();
    ["-INT", "-CONT"].into_iter().for_each(signal);
    assert!(recorder.end().unwrap().starts_with("Recorded 2001 events"));
}

#[test]
fn a_recorder_whose_link_is_cut_resumes_and_has_every_event_once() {
    let world = World::new();
    let (a, relay) = (world.join("a"), relay::Relay::to(world.server.address()));
    let recorder = world.record(&format!("run.mcap --url {}", relay.url("http")));
    // Most links then break in the middle of a frame.
    relay.state.most_bytes.store(400_000, Ordering::Relaxed);
    relay.cut();
    let texts = Vec::from_iter((0..300).map(|number| format!("{number:0>5000}")));
    texts.iter().for_each(|text| _ = a.say(text, None));
    world.destroy([a]);
    assert!(recorder.end().unwrap().starts_with("Recorded 300 events"));
    assert!(world.json_lines("export run.mcap").iter().map(|event| &event["values"]["Text"]).eq(&texts));
    assert!(relay.state.cuts.load(Ordering::Relaxed) > 3);
}

#[test]
fn a_recorder_that_cannot_resume_fails_and_leaves_a_finished_file() {
    let (world, other) = (World::new(), World::new());
    let (a, relay) = (world.join("a"), relay::Relay::to(world.server.address()));
    let recorder = world.record(&format!("run.mcap --url {}", relay.url("http")));
    a.say("before the cut", None);
    eventually(|| world.run("export run.mcap").is_ok_and(|text| text.contains("before the cut")));
    *relay.state.server.lock() = Some(other.server.address());
    relay.cut();
    let said = recorder.end().unwrap_err();
    assert!(said.contains("run.mcap ends early, after 1 events: the link to the server has broken: 404"), "{said}");
    assert!(std::fs::read(world.file("run.mcap")).unwrap().ends_with(mcap::MAGIC));
    assert_eq!(world.json_lines("export run.mcap --class HLAinteractionRoot").len(), 1);
}

#[test]
fn a_replay_destroys_only_a_federation_that_it_has_created() {
    let world = World::new();
    std::fs::write(world.file("run.mcap"), include_bytes!("version-1.mcap")).unwrap();
    world.join("a").resign_federation_execution(ResignAction::NoAction).unwrap();
    for federation in ["road", "new"] {
        world.run(&format!("replay run.mcap {federation} --speed max")).unwrap();
    }
    let listed = world.json_lines("ls --json").remove(0);
    assert_eq!(Vec::from_iter(listed.as_array().unwrap().iter().map(|one| &one["name"])), ["road"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_resigns_a_replay_and_another_process_fails_a_restore_of_its_save() {
    let world = World::new();
    std::fs::write(world.file("run.mcap"), include_bytes!("version-1.mcap")).unwrap();
    let a = world.join("a");
    let start = |point: &str| {
        let replay = world.start("replay run.mcap --untimed --after never");
        eventually(|| a.get_federate_handle("replay").is_ok());
        // The replay achieves a point only once its declarations are made.
        a.register_federation_synchronization_point(point, "", None).unwrap();
        a.until("announceSynchronizationPoint");
        a.synchronization_point_achieved(point, true).unwrap();
        a.until("federationSynchronized");
        replay
    };
    let first = start("first");
    a.request_federation_save("noon", None).unwrap();
    a.until("initiateFederateSave");
    a.federate_save_begun().and_then(|()| a.federate_save_complete()).unwrap();
    a.until("federationSaved");
    assert!(Command::new("kill").args(["-INT", &first.0.id().to_string()]).status().unwrap().success());
    assert!(first.end().unwrap_err().contains("the replay was interrupted"));
    assert!(a.get_federate_handle("replay").is_err());

    let _second = start("second");
    a.request_federation_restore("noon").unwrap();
    a.until("federationNotRestored");
}
