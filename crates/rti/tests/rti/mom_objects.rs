//! The MOM's objects and their attributes.

use serde_json::json;
use wshla_fom::Fom;

use crate::manager::{Manager, fields};
use crate::story::*;

const FEDERATE: &str = "HLAmanager.HLAfederate";
const FEDERATION: &str = "HLAmanager.HLAfederation";

#[test]
fn mom_1_mom_2_own_23_the_rti_owns_an_object_for_the_federation_and_for_each_member() {
    let world = World::new();
    let manager = Manager::join(&world, Hla4);
    let class = manager.class(FEDERATION);
    let attribute = manager.call(GetAttributeHandle { class, name: PRIVILEGE.into() }).get();
    assert_eq!(manager.call(GetAttributeName { class, attribute }).get::<String>(), PRIVILEGE);
    let federation = manager.watch(FEDERATION, PRIVILEGE);
    assert_eq!((federation.len(), manager.watch(FEDERATE, "HLAfederateName").len()), (1, 1));
    manager.label(federation[0], "federation");
    manager.publish(FEDERATION, "HLAfederationName");
    manager.acquire(federation[0], "HLAfederationName");
    manager.query_owners(federation[0], "HLAfederationName");
    world.join("a").resign(NoAction);
    manager.hears(&[
        "attributeOwnershipUnavailable federation HLAfederationName",
        "attributeIsOwnedByRTI federation HLAfederationName",
        "discoverObjectInstance #3 HLAfederate",
        "removeObjectInstance #3",
    ]);
}

#[test]
fn mom_3_every_attribute_of_both_editions_resolves_and_has_a_value_of_its_type() {
    for edition in [Evolved, Hla4] {
        let manager = Manager::join(&World::new(), edition);
        for class in [FEDERATE, FEDERATION] {
            let fom = Fom::standard();
            let all =
                fom.object_class_named(class).unwrap().attributes().iter().map(|one| fom.attribute(*one).unwrap());
            let names: Vec<_> = all.filter(|one| one.in_edition(edition)).map(|one| one.name()).collect();
            let object = manager.watch(class, PRIVILEGE)[0];
            assert_eq!(manager.read(class, object, &names.join(" ")).as_object().unwrap().len(), names.len());
        }
    }
}

#[test]
fn mom_3_mom_19_conditional_attributes_are_sent_as_they_change_in_each_receivers_edition() {
    let world = World::new();
    let (a, new, old) = (world.join("a"), Manager::join(&world, Hla4), Manager::join(&world, Evolved));
    for manager in [&new, &old] {
        manager.watch(FEDERATE, "HLAtimeRegulating HLAtimeManagerState HLAautomaticResignAction HLAfederateHost");
    }
    a.regulate(1);
    a.tar(1);
    world.input(|rti| rti.set_host(a.id, "sim-1".into()));
    let changes = json!([
        {"HLAtimeRegulating": true},
        {"HLAtimeManagerState": "TimeAdvancing"},
        {"HLAtimeManagerState": "TimeGranted"},
        {"HLAfederateHost": "sim-1"},
    ]);
    assert_eq!([json!(new.all("reflect")), json!(old.all("reflect"))], [changes.clone(), changes]);
    a.call(SetAutomaticResignDirective { value: NoAction });
    new.hears(&["reflectAttributeValues #2 HLAautomaticResignAction=\\x00\\x00\\x00\\x05"]);
    old.hears(&["reflectAttributeValues #2 HLAautomaticResignAction=\\x00\\x00\\x00\\x06"]);
}

#[test]
fn mom_4_periodic_attributes_come_only_with_a_period() {
    let world = World::new();
    let ([a, _regulator], manager) =
        (with_roles(&world, [(None, true), (Some(1), false)]), Manager::join(&world, Hla4));
    manager.watch(FEDERATE, "HLAtimeGrantedTime HLAtimeAdvancingTime");
    world.wait_ms(3000);
    a.tar(5);
    assert_eq!(world.host().rti.next_timer(), None);
    manager.command("HLAsetTiming", Some(&a), json!({"HLAreportPeriod": 2}));
    world.wait_ms(1999);
    manager.hears(&[]);
    world.wait_ms(1);
    assert_eq!(manager.all("reflect"), [json!({"HLAtimeGrantedTime": 3000, "HLAtimeAdvancingTime": 2000})]);
    assert_eq!(world.host().rti.next_timer().unwrap().as_secs(), 7);
    manager.command("HLAsetTiming", Some(&a), json!({"HLAreportPeriod": 0}));
    world.wait_ms(9000);
    manager.hears(&[]);
}

#[test]
fn mom_5_an_undefined_time_is_an_empty_array() {
    let world = World::new();
    let manager = Manager::join(&world, Hla4);
    let (own, federation) = (manager.watch(FEDERATE, PRIVILEGE)[0], manager.watch(FEDERATION, PRIVILEGE)[0]);
    let (none, times) = (manager.bytes(&[]), "HLAGALT HLALITS HLAlookahead HLAlogicalTime");
    assert_eq!(fields(&manager.read(FEDERATE, own, times), times), json!([none, none, none, manager.time(0)]));
    manager.regulate(1);
    for (time, value) in [(Some(4), manager.time(4)), (None, none.clone())] {
        manager.request_save("one", time);
        complete_save(&[&manager]);
        manager.take();
        let saves = "HLAlastSaveName HLAlastSaveTime HLAnextSaveTime";
        assert_eq!(fields(&manager.read(FEDERATION, federation, saves), saves), json!(["one", value, none]));
    }
}

#[test]
fn mom_6_calls_and_distinct_objects_are_counted() {
    let world = World::new();
    let [a, b] = with_roles(&world, [(Some(1), false), (None, true)]);
    let (car, van) = (share_a_car(&[&a, &b], "position speed"), a.register("Car", "van"));
    (0..3).for_each(|_| _ = a.update(car, "position=1 speed=2"));
    b.tar(0);
    b.call(LocalDeleteObjectInstance { object: car });
    a.update(van, "position=1 @5");
    a.send("Chat", "");
    a.delete(car, "");

    let manager = Manager::join(&world, Hla4);
    let objects = manager.watch(FEDERATE, PRIVILEGE);
    let counts = |object, names| fields(&manager.read(FEDERATE, object, names), names);
    let sent = "HLAupdatesSent HLAinteractionsSent HLAobjectInstancesUpdated HLAobjectInstancesRegistered \
        HLAobjectInstancesDeleted HLAobjectInstancesThatCanBeDeleted";
    assert_eq!(counts(objects[0], sent), json!([4, 1, 2, 2, 1, 1]));
    let got =
        "HLAreflectionsReceived HLAobjectInstancesReflected HLAobjectInstancesDiscovered HLAROlength HLATSOlength";
    assert_eq!(counts(objects[1], got), json!([3, 1, 3, 2, 1]));
}

#[test]
fn mom_6_an_object_that_is_discovered_again_is_still_one_object() {
    let world = World::new();
    let [a, b] = world.federates();
    let car = share_a_car(&[&a, &b], "speed");
    a.update(car, "speed=1");
    b.call(LocalDeleteObjectInstance { object: car });
    a.update(car, "speed=2");
    let manager = Manager::join(&world, Hla4);
    let object = manager.watch(FEDERATE, PRIVILEGE)[1];
    assert_eq!(
        manager.read(FEDERATE, object, "HLAobjectInstancesReflected"),
        json!({"HLAobjectInstancesReflected": 1})
    );
}

#[test]
fn mom_7_a_region_selects_one_federate_and_one_service_group() {
    let world = World::switched("serviceReporting");
    let ([a, b], manager) = (world.federates(), Manager::join(&world, Hla4));
    manager.call(SetServiceReportingSwitch { value: false });
    let point: u32 = manager.call(NormalizeFederateHandle { federate: b.handle }).get();
    let just_b = ("HLAfederate", point, point + 1);
    manager.subscribe_in(FEDERATE, "HLAfederateName", &[manager.region(&[just_b])]);
    manager.hears(&["discoverObjectInstance #3 HLAfederate"]);
    manager.subscribe_interaction_in(
        "HLAreportServiceInvocation",
        &[manager.region(&[just_b, ("HLAserviceGroup", 4, 5)])],
    );
    for federate in [&a, &b] {
        federate.publish("Car", "speed");
        federate.call(QueryGalt {});
    }
    let reports = manager.all("HLAreportServiceInvocation");
    assert_eq!(
        Vec::from_iter(reports.iter().map(|one| fields(one, "HLAfederate HLAservice"))),
        [json!([manager.json(b.handle), "QueryGALT"])]
    );
}

#[test]
fn mom_12_modules_are_listed_once_and_can_be_fetched() {
    let world = World::new();
    let manager = Manager::with_reports(&world, Hla4);
    manager.watch(FEDERATION, "HLAFOMmoduleDesignatorList HLAcurrentFDD");
    world.try_join("same", "model", Hla4, vec![town()]).unwrap();
    manager.hears(&[]);
    let boat = class_module("Boat", &["sail"]);
    let a = world.try_join("a", "model", Hla4, vec![boat.clone(), town(), boat.clone()]).unwrap();
    let changed = manager.all("reflect").remove(0);
    assert_eq!(changed["HLAFOMmoduleDesignatorList"], json!(["town.xml", "Boat"]));
    assert!(changed["HLAcurrentFDD"].as_str().unwrap().contains("sail"));

    for (about, index) in [(None, 1), (Some(&a), 0)] {
        manager.command("HLArequestFOMmoduleData", about, json!({"HLAFOMmoduleIndicator": index}));
        assert_eq!(manager.all("HLAreportFOMmoduleData")[0]["HLAFOMmoduleData"], boat.text());
        manager.command("HLArequestFOMmoduleData", about, json!({"HLAFOMmoduleIndicator": 2}));
        assert_eq!(manager.all("HLAreportMOMexception").len(), 1);
    }
    manager.command("HLArequestMIMdata", None, json!({}));
    assert!(manager.all("HLAreportMIMdata")[0]["HLAMIMdata"].as_str().unwrap().contains("HLAsetTiming"));
}

#[test]
fn the_rti_answers_a_request_for_values_only_to_the_federate_that_asks() {
    for world in [World::new(), World::switched("autoProvide")] {
        let [a, b] = world.federates();
        a.subscribe(FEDERATION, "HLAcurrentFDD");
        a.take();
        b.subscribe(FEDERATION, "HLAcurrentFDD");
        b.take();
        let (class, attributes) = (b.class(FEDERATION), b.attributes("HLAcurrentFDD"));
        b.call(RequestClassAttributeValueUpdate { class, attributes, tag: Tag::default() });
        assert!(matches!(b.take()[..], [Callback::ReflectAttributeValues { .. }]));
        a.hears(&[]);
    }
}
