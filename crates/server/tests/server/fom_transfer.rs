//! Look-ups that need no round trip, and modules that travel once and compressed.

use std::sync::atomic::Ordering::Relaxed;

use serde_json::json;
use wshla_client::*;
use wshla_fom::{gzip, module_subscription};

use crate::harness::*;

fn fed(name: &str, classes: &str) -> FomModule {
    let content = format!("(FED (objects (class ObjectRoot {classes})))");
    FomModule::File { name: name.into(), content: content.into() }
}

/// A module of some 100 KB, with the classes `Kind0` to `Kind199`.
fn large() -> FomModule {
    let attributes: String = (0..15).map(|number| format!("(attribute Part{number} reliable receive)")).collect();
    fed("large.fed", &String::from_iter((0..200).map(|number| format!("(class Kind{number} {attributes})"))))
}

fn joined(url: &str, federation: &str, modules: Vec<FomModule>) -> Ambassador {
    let rti = connect_with(url, &Options::default()).unwrap();
    rti.join_federation_execution(None, "test", federation, modules).unwrap();
    rti
}

fn every_handle(rti: &Ambassador) -> Vec<AttributeHandle> {
    let of_class = |number| {
        let name = format!("HLAobjectRoot.Kind{number}");
        let class = rti.get_object_class_handle(&name).unwrap();
        assert_eq!(rti.get_object_class_name(class).unwrap(), name);
        (0..15).map(move |part| rti.get_attribute_handle(class, format!("Part{part}")).unwrap())
    };
    (0..200).flat_map(of_class).collect()
}

/// A federate that asks the RTI for each name.
fn joined_without_table(url: &str) -> Ambassador {
    let rti = Ambassador::open(url, &Options::default()).unwrap();
    rti.connect(RtiConfiguration { settings: "wshla.fomNames=false".into(), ..Default::default() }, None).unwrap();
    rti.join_federation_execution(None, "test", "road", []).unwrap();
    rti
}

#[test]
fn after_one_look_up_the_others_need_no_link_also_for_a_later_module_and_through_a_gateway() {
    for front in [Front::Nothing, Front::Gateway] {
        let world = World::behind(front, |_| {});
        world.connect().create_federation_execution("road", [fom()], None, None).unwrap();
        let relay = Relay::to(world.server.address());
        let far = joined(&relay.url("ws"), "road", vec![]);
        assert_eq!(refusal(far.get_object_class_handle("Kind0")), ExceptionKind::NameNotFound);
        let _late = joined(&world.url, "road", vec![large()]);
        far.get_object_class_handle("Kind0").unwrap();
        let _stopped = relay.state.flow.write();
        assert_eq!(every_handle(&far), every_handle(&joined_without_table(&world.url)));
    }
}

#[test]
fn a_gateway_answers_the_look_ups_of_a_federate_that_asks_for_no_extension() {
    let upstream = World::new();
    let (near, relay) = (joined(&upstream.url, "road", vec![large()]), Relay::to(upstream.server.address()));
    let gateway = World::empty(|config| config.upstream = Some(relay.url("ws")));
    let far = joined_without_table(&gateway.url);
    far.get_object_class_handle("Car").unwrap();
    let _stopped = relay.state.flow.write();
    assert_eq!(every_handle(&far), every_handle(&near));
}

#[test]
fn a_last_name_and_another_federation_get_the_answers_of_the_rti() {
    let world = World::new();
    let rti = joined(&world.url, "road", vec![fed("trucks.fed", "(class Car (class Truck))")]);
    let [car, truck] = ["Car", "Truck"].map(|name| rti.get_object_class_handle(name).unwrap());
    let toys = joined(&world.url, "road", vec![fed("toys.fed", "(class Truck)")]);
    assert_ne!(rti.get_object_class_handle("Truck").unwrap(), truck);
    assert_eq!(rti.get_object_class_handle("Truck").unwrap(), toys.get_object_class_handle("Truck").unwrap());

    // As many modules as the first federation has, so that the two tables have the same version.
    rti.create_federation_execution(
        "other",
        ["Boat", "Car", "Sail"].map(|it| fed(it, &format!("(class {it})"))),
        None,
        None,
    )
    .unwrap();
    rti.pipeline().resign_federation_execution(ResignAction::NoAction).unwrap();
    assert_eq!(refusal(rti.get_object_class_handle("Car")), ExceptionKind::FederateNotExecutionMember);
    rti.join_federation_execution(None, "test", "other", []).unwrap();
    assert_eq!(rti.get_object_class_name(car).unwrap(), "HLAobjectRoot.Boat");
    assert_ne!(rti.get_object_class_handle("Car").unwrap(), car);
}

#[test]
fn a_federate_that_turns_service_reporting_on_has_its_look_ups_reported_and_nothing_else() {
    let world = World::new();
    let (subject, watcher) = (world.join("subject"), world.join("watcher"));
    let report = "HLAmanager.HLAfederate.HLAreport.HLAreportServiceInvocation";
    let report = watcher.get_interaction_class_handle(report).unwrap();
    let service = watcher.get_parameter_handle(report, "HLAservice").unwrap();
    watcher.subscribe_interaction_class(report, false).and_then(|()| watcher.flush()).unwrap();
    subject.set_service_reporting_switch(true).unwrap();
    (0..2).for_each(|_| assert_eq!(subject.get_object_class_handle("Car").unwrap(), subject.car));
    for _ in 0..2 {
        let Callback::ReceiveInteraction { values, .. } = watcher.until("receiveInteraction") else { unreachable!() };
        assert_eq!(unicode::decode(values.get(service).unwrap()).unwrap(), "GetObjectClassHandle");
    }
}

#[test]
fn a_module_is_sent_once_and_compressed_whoever_creates_and_joins() {
    let FomModule::File { content, .. } = large() else { unreachable!() };
    let compressed = gzip::compress(&content).len();
    for front in [Front::Nothing, Front::Gateway] {
        let world = World::behind(front, |_| {});
        let relay = Relay::to(world.server.address());
        let creator = connect_with(&relay.url("tcp"), &Options::default()).unwrap();
        creator.create_federation_execution("road", [large()], None, None).unwrap();
        let _members = [(); 2].map(|()| joined(&relay.url("tcp"), "road", vec![large()]));
        let carried = relay.state.carried_bytes.load(Relaxed);
        assert!(carried < compressed + 3_000 && carried < content.len() / 10, "{carried} bytes");
    }
}

#[test]
fn another_vendors_rti_gets_the_modules_as_they_are() {
    let world = World::behind(Front::Foreign, |_| {});
    let rti = Ambassador::open(&world.url, &Options::default()).unwrap();
    let applied = Extensions::parse(&rti.connect(None, None).unwrap().message);
    assert!(!applied.fom_modules && !applied.fom_names);
    rti.create_federation_execution("road", [large()], None, None).unwrap();
    rti.join_federation_execution(None, "test", "road", [large()]).unwrap();
    assert_eq!(
        rti.get_object_class_name(rti.get_object_class_handle("Kind7").unwrap()).unwrap(),
        "HLAobjectRoot.Kind7"
    );
}

#[test]
fn compression_does_not_get_a_module_past_the_limits() {
    let world = World::empty(|config| (config.limits.fom_bytes, config.limits.message_bytes) = (200_000, 300_000));
    let refused = |modules: Vec<_>| {
        let error = world.connect().create_federation_execution("road", modules, None, None).unwrap_err();
        assert_eq!(error.kind(), ExceptionKind::ErrorReadingFom);
        error.to_string()
    };
    let too_large = refused(vec![fed("blank.fed", &" ".repeat(200_000))]);
    assert!(too_large.ends_with("blank.fed: unpacked, it is larger than 200000 bytes"), "{too_large}");
    assert!(refused(vec![fed("blank.fed", &" ".repeat(160_000)); 2]).contains("more than 300000 bytes"));
}

/// The names of the modules in the next callback.
fn next_modules(federate: &Federate, fom: &mut wshla_fom::Fom) -> Vec<String> {
    let (callback, known) = (federate.next(), fom.modules().len());
    *fom = module_subscription::merge(fom, module_subscription::records_in(&callback).unwrap(), &[]).unwrap();
    fom.modules()[known..].iter().map(|module| module.name().into()).collect()
}

#[test]
fn a_subscriber_is_sent_only_the_modules_that_a_join_or_a_restore_adds() {
    let data = tempfile::tempdir().unwrap();
    let world = World::with(|config| config.data_dir = Some(data.path().into()));
    let subscribed = |fom: &mut _| {
        let federate = world.join("a").in_time();
        federate.call(module_subscription::request(&[])).unwrap();
        assert_eq!(next_modules(&federate, fom), ["road.xml"]);
        federate
    };
    let mut copy = wshla_fom::Fom::standard().clone();
    let a = subscribed(&mut copy);
    for modules in [vec![fom()], vec![fom(), fed("toys.fed", "(class Toy)")]] {
        joined(&world.url, "road", modules).resign_federation_execution(ResignAction::NoAction).unwrap();
    }
    assert_eq!(next_modules(&a, &mut copy), ["toys.fed"]);
    a.publish_object_class_attributes(a.get_object_class_handle("Toy").unwrap(), [wshla_fom::Fom::PRIVILEGE_TO_DELETE])
        .unwrap();
    a.request_federation_save("noon", None).unwrap();
    a.time_advance_request(1.0).unwrap();
    a.until("initiateFederateSave");
    a.federate_save_begun().and_then(|()| a.federate_save_complete()).unwrap();
    a.until("federationSaved");
    a.resign_federation_execution(ResignAction::NoAction).unwrap();
    a.destroy_federation_execution("road").unwrap();

    a.create_federation_execution("road", [fom()], None, None).unwrap();
    let mut copy = wshla_fom::Fom::standard().clone();
    let a = subscribed(&mut copy);
    a.request_federation_restore("noon").unwrap();
    a.until("initiateFederateRestore");
    a.federate_restore_complete().unwrap();
    assert_eq!(next_modules(&a, &mut copy), ["toys.fed"]);
    assert_eq!(a.next(), Callback::FederationRestored {});
    assert_eq!(a.get_object_class_handle("Toy").unwrap(), copy.object_class_named("Toy").unwrap().handle());
    let _late = joined(&world.url, "road", vec![fed("boats.fed", "(class Boat)")]);
    a.until("timeAdvanceGrant");
    assert_eq!(next_modules(&a, &mut copy), ["boats.fed"]);
}

#[test]
fn a_constrained_json_federate_behind_a_gateway_can_name_a_later_class_without_advancing() {
    let world = World::behind(Front::Gateway, |_| {});
    world.connect().create_federation_execution("road", [fom()], None, None).unwrap();
    let mut web = Socket::join(&world.url, "web");
    web.ok("enableTimeConstrained", json!({}));
    assert_eq!(web.next()["callback"], "timeConstrainedEnabled");
    let _late = joined(&world.url, "road", vec![fed("toys.fed", "(class Toy (attribute Wheels reliable receive))")]);
    web.ok("publishObjectClassAttributes", json!({ "class": "Toy", "attributes": ["Wheels"] }));
}

#[test]
fn a_gateway_is_not_sent_the_modules_that_its_json_federates_have_brought() {
    // Compression cannot shrink this comment below 40 KB.
    let noise = String::from_iter((0..5_000).map(|_| format!("{:x}", rand::random::<u64>())));
    let (upstream, module) =
        (World::empty(|_| {}), json!({ "name": "road.xml", "content": format!("{FOM}<!--{noise}-->") }));
    let relay = Relay::to(upstream.server.address());
    let gateway = World::empty(|config| config.upstream = Some(relay.url("tcp")));
    let [creator, other] = [(); 2].map(|()| Json::new(&gateway.url).connected(""));
    creator.ok("createFederationExecution", json!({ "federation": "road", "modules": [module] }));
    let uploaded = relay.state.carried_bytes.load(Relaxed);
    for web in [&creator, &other] {
        web.ok("joinFederationExecution", json!({ "federateType": "test", "federation": "road" }));
        web.ok("publishObjectClassAttributes", json!({ "class": "Car", "attributes": ["Place"] }));
    }
    let carried = relay.state.carried_bytes.load(Relaxed) - uploaded;
    assert!(carried < 20_000, "{carried} bytes");
}
