//! Save and restore.

use crate::story::*;

/// Two federates that have saved under the label `one`.
fn saved_pair(world: &World) -> [Federate; 2] {
    let [a, b] = with_roles(world, [(None, false); 2]);
    a.request_save("one", None);
    complete_save(&[&a, &b]);
    forget(&[&a, &b]);
    [a, b]
}

#[test]
fn fm_26_fm_27_fm_37_a_save_runs_step_by_step() {
    let [a, b] = World::new().federates();
    let status = |expected: &str| {
        b.call(QueryFederationSaveStatus {});
        b.hears(&[&format!("federationSaveStatusResponse {expected}")]);
    };
    status("NoSaveInProgress,NoSaveInProgress");
    a.call(FederateSaveBegun {}).fails(SaveNotInitiated);
    a.request_save("one", None);
    b.hears(&["initiateFederateSave one"]);
    a.call(FederateSaveComplete {}).fails(FederateHasNotBegunSave);
    a.call(FederateSaveNotComplete {}).fails(FederateHasNotBegunSave);
    a.call(FederateSaveBegun {});
    status("FederateSaving,FederateInstructedToSave");
    a.call(FederateSaveComplete {});
    b.call(FederateSaveBegun {});
    status("FederateWaitingForFederationToSave,FederateSaving");
    b.call(FederateSaveComplete {});
    a.hears(&["initiateFederateSave one", "federationSaved"]);
    b.hears(&["federationSaved"]);
}

#[test]
fn fm_28_fm_29_during_a_save_or_restore_only_a_few_services_work() {
    let world = World::new();
    let [a, old] = [world.join("a"), world.join_as("old", Evolved)];
    let check = |kind| {
        assert_eq!(world.try_join("late", "model", Hla4, vec![]).err().unwrap().kind(), kind);
        let region = RegionHandle::default();
        for outcome in [
            a.register_point("p", None),
            a.request_save("two", None),
            a.request_restore("one"),
            a.publish("Car", "speed"),
            a.reserve("taxi"),
            a.divest(Default::default(), ""),
            a.tar(1),
            a.call(DeleteRegion { region }),
            a.set_range(region, ("x", 0, 1)),
            a.call(GetAutoProvideSwitch {}),
            a.call(GetAutomaticResignDirective {}),
        ] {
            outcome.fails(kind);
        }
        a.call(GetObjectClassHandle { name: "Vehicle".into() });
        old.call(SetAutomaticResignDirective { value: NoAction });
    };
    a.request_save("one", None);
    check(SaveInProgress);
    a.call(QueryFederationRestoreStatus {}).fails(SaveInProgress);
    complete_save(&[&a, &old]);
    a.request_restore("one");
    check(RestoreInProgress);
    a.call(FederateSaveBegun {}).fails(RestoreInProgress);
}

#[test]
fn fm_30_an_update_that_crosses_the_save_is_taken_saved_and_delivered_afterwards() {
    let [a, b] = World::new().federates();
    let car = share_a_car(&[&a, &b], "speed");
    a.lag();
    b.request_save("one", None);
    a.is_offered_all();
    a.update(car, "speed=1");
    a.call(FederateSaveBegun {});
    a.update(car, "speed=2").fails(SaveInProgress);
    a.call(FederateSaveComplete {});
    b.hears(&["initiateFederateSave one"]);
    complete_save(&[&b]);
    b.hears(&["federationSaved", "reflectAttributeValues car speed=1"]);
    restore(&[&a, &b], "one");
    b.hears(&["federationRestored", "reflectAttributeValues car speed=1"]);
}

#[test]
fn fm_31_fm_34_constrained_members_save_while_they_advance_and_the_others_after_them() {
    let [free, b, c] = with_roles(&World::new(), [(None, false), (None, true), (None, true)]);
    free.request_save("first", None);
    free.request_save("second", None);
    b.hears(&[]);
    b.tar(1);
    b.hears(&["initiateFederateSave second"]);
    free.hears(&[]);
    c.tar(1);
    free.hears(&["initiateFederateSave second"]);
    complete_save(&[&free, &b, &c]);
    b.hears(&["federationSaved", "timeAdvanceGrant 1"]);
}

#[test]
fn fm_32_a_timed_save_needs_a_time_that_nobody_has_passed() {
    let [a, b] = World::new().federates();
    b.request_save("one", Some(5)).fails(FederateUnableToUseTime);
    a.regulate(2);
    a.tar(10);
    a.request_save("one", Some(9)).fails(LogicalTimeAlreadyPassed);
    a.request_save("one", Some(11)).fails(InvalidLogicalTime);
    b.request_save("one", Some(12)).fails(LogicalTimeAlreadyPassed);
    b.request_save("one", Some(13));
    b.hears(&["initiateFederateSave one @13"]);
}

#[test]
fn fm_33_a_timed_save_comes_after_the_messages_up_to_its_time() {
    let [a, plain, available] = with_roles(&World::new(), [(Some(1), false), (None, true), (None, true)]);
    a.send("Event", "@5");
    a.send("Event", "@6");
    a.request_save("one", Some(5));
    a.tar(20);
    plain.tar(4);
    plain.tar(5);
    plain.hears(&["timeAdvanceGrant 4", "receiveInteraction Event @5 TSO", "initiateFederateSave one @5"]);
    available.tara(5);
    available.hears(&["receiveInteraction Event @5 TSO", "timeAdvanceGrant 5"]);
    available.tara(6);
    complete_save(&[&a, &plain, &available]);
    plain.hears(&["federationSaved", "timeAdvanceGrant 5"]);
    available.hears(&[
        "initiateFederateSave one @5",
        "federationSaved",
        "receiveInteraction Event @6 TSO",
        "timeAdvanceGrant 6",
    ]);
}

#[test]
fn fm_35_fm_36_a_failed_save_is_told_to_all_and_spares_the_one_before() {
    let ways: [(_, fn(&Federate)); 4] = [
        ("FederateReportedFailureDuringSave", |b| _ = b.call(FederateSaveNotComplete {})),
        ("FederateResignedDuringSave", |b| _ = b.resign(NoAction)),
        ("SaveAborted", |b| _ = b.call(AbortFederationSave {})),
        ("RtiUnableToSave", |b| {
            let disk = b.world.host().disk.take();
            b.call(FederateSaveComplete {});
            b.world.host().disk = disk;
        }),
    ];
    for (reason, fail) in ways {
        let world = World::new();
        let [a, b] = saved_pair(&world);
        let before = world.host().disk.clone();
        a.call(AbortFederationSave {}).fails(SaveNotInProgress);
        a.publish("Car", "speed");
        a.request_save("one", None);
        complete_save(&[&a]);
        b.call(FederateSaveBegun {});
        fail(&b);
        a.hears(&["initiateFederateSave one", &format!("federationNotSaved {reason}")]);
        a.register("Car", "car");
        assert_eq!(world.host().disk, before);
    }
}

#[test]
fn a_step_that_crosses_the_failure_of_a_save_is_no_error() {
    let [a, b] = World::new().federates();
    a.request_save("one", None);
    a.lag();
    b.call(AbortFederationSave {});
    complete_save(&[&a]);
    a.catch_up();
    a.call(FederateSaveBegun {}).fails(SaveNotInitiated);
}

#[test]
fn once_the_snapshot_is_being_stored_the_outcome_is_that_of_storing_it() {
    let world = World::new();
    let [a, b] = world.federates();
    world.host().disk_is_slow = true;
    a.request_save("one", None);
    complete_save(&[&a, &b]);
    b.call(AbortFederationSave {});
    b.resign(NoAction);
    a.hears(&["initiateFederateSave one"]);
    world.host().disk_is_slow = false;
    world.host().pump();
    a.hears(&["federationSaved"]);
}

#[test]
fn fm_38_a_restore_that_cannot_start_has_no_other_effect() {
    let world = World::new();
    let [a, b] = saved_pair(&world);
    let refusal = |label: &str| {
        a.request_restore(label);
        a.hears(&[&format!("requestFederationRestoreFailed {label}")]);
        a.send("Chat", "");
        world.host().refusal.clone().unwrap()
    };
    assert!(refusal("two").contains("no such save"));
    b.hears(&["receiveInteraction Chat"]);
    let extra = world.join("extra");
    assert!(refusal("one").contains(r#"2 federates of type "model", but 3"#));
    extra.resign(NoAction);
    b.resign(NoAction);
    assert!(refusal("one").contains("but 1"));
}

#[test]
fn a_damaged_save_is_refused_with_the_cause() {
    let world = World::new();
    let [a, _b] = saved_pair(&world);
    let whole = world.host().disk.as_ref().unwrap()["one"].clone();
    let refusal = |bytes: Vec<u8>| {
        world.host().disk.as_mut().unwrap().insert("bad".into(), bytes);
        a.request_restore("bad");
        a.hears(&["requestFederationRestoreFailed bad"]);
        world.host().refusal.clone().unwrap()
    };
    for at in (0..whole.len()).step_by(97).chain(0..24) {
        let mut flipped = whole.clone();
        flipped[at] ^= 4;
        assert!(refusal(flipped).contains("damaged") && refusal(whole[..at].into()).contains("damaged"));
    }
    let mut later = whole[..whole.len() - 4].to_vec();
    later[11] = 3;
    later.extend(crc32fast::hash(&later).to_be_bytes());
    assert!(refusal(later).contains("format version 3"));
}

#[test]
fn fm_39_fm_40_fm_41_a_new_federation_takes_on_the_saved_names_and_handles() {
    let world = World::new();
    let join = |world: &World, name, kind| world.try_join(name, kind, Hla4, vec![]).unwrap();
    let [a, b] = [join(&world, "a", "pilot"), join(&world, "b", "tower")];
    a.request_save("one", None);
    complete_save(&[&a, &b]);

    let world = world.succeeded_by(World::new());
    let [x, y] = [join(&world, "x", "tower"), join(&world, "y", "pilot")];
    x.request_restore("one");
    x.hears(&["requestFederationRestoreSucceeded one", "federationRestoreBegun", "initiateFederateRestore one b f2"]);
    x.call(FederateRestoreComplete {});
    y.call(QueryFederationRestoreStatus {});
    y.call(FederateRestoreComplete {});
    y.hears(&[
        "federationRestoreBegun",
        "initiateFederateRestore one a f1",
        "federationRestoreStatusResponse f1>f2:FederateWaitingForFederationToRestore,f2>f1:FederateRestoring",
        "federationRestored",
    ]);
    assert_eq!(world.host().rti.member_named("a"), Some(y.id));
    assert_eq!(x.call(GetFederateHandle { name: "b".into() }).get::<FederateHandle>(), b.handle);
}

/// Saves under `busy`, with something of every kind of state. The fixture was made by this very function.
fn save_a_busy_town(world: &World) -> [Federate; 2] {
    let [a, b] = with_roles(world, [(Some(1), false), (None, true)]);
    let car = share_a_car(&[&a, &b], "position speed smoke doors");
    b.unsubscribe("Car", "speed");
    b.subscribe_in("Car", "speed", &[b.region(&[("x", 0, 5)])]);
    b.subscribe_on_terms("Car", "smoke", Some("Slow"), false);
    b.call(SetConveyRegionDesignatorSetsSwitch { value: true });
    a.associate(car, "speed", &[a.region(&[("x", 4, 9), ("y", 0, 1)])]);
    a.publish_directed("Car", "Order");
    b.subscribe_directed("Car", "Order", true);
    a.reserve("taxi");
    a.register_point("pending", None);
    a.achieve("pending");
    b.acquire(car, "doors 'want'");
    a.update(car, "position=1 @5");
    a.send("Event", "note=doomed @8");
    a.direct("Order", car, "task=stop @6");
    a.lag();
    a.request_save("busy", None);
    b.tar(2);
    a.update(car, "speed=2 'crossing'");
    complete_save(&[&a, &b]);
    a.catch_up();
    [a, b]
}

fn check_the_busy_town([a, b]: [Federate; 2]) {
    let car = a.label(ObjectInstanceHandle::from_number(4), "car");
    restore(&[&a, &b], "busy");
    a.hears(&["federationRestored"]);
    b.hears(&["federationRestored", "reflectAttributeValues car speed=2 'crossing' x[4,9)y[0,1)"]);
    let kept = ["reflectAttributeValues car position=1", "reflectAttributeValues car speed=2 x[4,9)y[0,1)"];
    assert_eq!(a.world.tap().heard()[1..], kept);
    let handle = |number| MessageRetractionHandle::from_bytes(&[0, 0, 0, 1, 0, 0, 0, number]).unwrap();
    a.retract(handle(4)).fails(InvalidMessageRetractionHandle);
    a.retract(handle(2));
    a.update(car, "smoke=1");
    a.update(car, "smoke=2");
    a.tar(10);
    b.hears(&["reflectAttributeValues car smoke=1 HLAbestEffort", "timeAdvanceGrant 2"]);
    b.tar(10);
    b.achieve("pending");
    a.divest_if_wanted(car, "position doors");
    a.label(a.try_register("Car", Some("taxi")).get(), "taxi");
    b.hears(&[
        "reflectAttributeValues car position=1 @5 TSO",
        "receiveDirectedInteraction Order car task=stop @6 TSO",
        "timeAdvanceGrant 10",
        "federationSynchronized pending",
        "attributeOwnershipAcquisitionNotification car doors",
        "discoverObjectInstance taxi Car",
    ]);
}

#[test]
fn fm_42_fm_43_a_restore_brings_back_everything_and_discards_what_came_later() {
    let [a, b] = save_a_busy_town(&World::new());
    let car = ObjectInstanceHandle::from_number(4);
    a.send("Event", "@9");
    a.divest(car, "doors speed");
    a.register("Car", "van");
    b.unsubscribe("Car", "*");
    a.tar(50);
    a.delete(car, "");
    check_the_busy_town([a, b]);
}

#[test]
fn a_save_fits_a_federation_whose_handles_differ_and_brings_the_modules_that_it_needs() {
    let first = World::new();
    save_a_busy_town(&first);
    let chatter = "<interactions><interactionClass><name>HLAinteractionRoot</name><interactionClass><name>Noise</name>\
        <parameter><name>level</name></parameter></interactionClass></interactionClass></interactions>\
        <dimensions><dimension><name>depth</name></dimension></dimensions>";
    for modules in [
        vec![class_module("Boat", &["sail"]), module("noise.xml", chatter), town()],
        vec![class_module("Boat", &["sail"])],
    ] {
        let second = first.succeeded_by(World::of(modules));
        let [b, a] = [second.join("b"), second.join("a")];
        check_the_busy_town([a, b]);
    }
}

#[test]
fn a_save_of_each_format_version_restores() {
    for save in [&include_bytes!("version-1.save")[..], include_bytes!("version-2.save")] {
        let world = World::new();
        world.host().disk = Some([("busy".into(), save.into())].into());
        check_the_busy_town(world.federates());
    }
}

#[test]
fn fm_44_a_failed_restore_is_told_to_all_and_changes_nothing() {
    for (reason, call) in [
        ("FederateReportedFailureDuringRestore", FederateRestoreNotComplete {}),
        ("FederateResignedDuringRestore", ResignFederationExecution { action: NoAction }),
        ("RestoreAborted", AbortFederationRestore {}),
    ] {
        let [a, b] = saved_pair(&World::new());
        a.call(AbortFederationRestore {}).fails(RestoreNotInProgress);
        a.call(FederateRestoreComplete {}).fails(RestoreNotRequested);
        let car = share_a_car(&[&a], "speed");
        a.request_restore("one");
        a.call(FederateRestoreComplete {});
        a.take();
        b.call(call);
        a.hears(&[&format!("federationNotRestored {reason}")]);
        a.update(car, "speed=1");
    }
}
