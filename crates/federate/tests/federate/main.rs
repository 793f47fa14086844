//! Federates of the thin layer, against the built-in RTI.

#[path = "../../../server/tests/server/harness/adapter.rs"]
mod adapter;
mod leaving;
mod names;
mod ownership;
mod regions;
mod saves;
mod simulation;
mod steering;
mod updates;
mod values;

use std::time::Duration;

use wshla_federate::client::{ResignAction, TimeType};
use wshla_federate::*;
use wshla_server::{Config, Server};

const ROAD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/road.xml");
const TRUCKS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/trucks.xml");
const CARS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../clients/scenarios/cars.xml");
const STRETCHES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/stretches.xml");
/// No test waits this long unless it is failing.
const LONG: Duration = Duration::from_secs(60);

fn server() -> Server {
    Server::start(Config::on_any_port()).unwrap()
}

fn road(server: &Server, name: &str) -> Join {
    Join::new("road").url(&server.url()).name(name).module(ROAD)
}

/// The next event that is no mere advisory.
fn next(federate: &Federate) -> Event {
    loop {
        match federate.next_event(LONG).unwrap().expect("an event") {
            Event::Other(Callback::StartRegistrationForObjectClass { .. } | Callback::TurnInteractionsOn { .. }) => {}
            event => return event,
        }
    }
}

/// An event in a few words.
fn told(event: &Event) -> String {
    match event {
        Event::Discovered(object) => format!("found {}", object.name()),
        Event::Updated { object, values, .. } => format!("{} {}", object.name(), values.json()),
        Event::Removed { object, .. } => format!("lost {}", object.name()),
        Event::Interaction { values, .. } => values.json(),
        Event::Ownership { change, object, attributes, .. } => {
            format!("{change:?} {} of {}", attributes.join(" "), object.name())
        }
        Event::Scope { object, is_in_scope } => {
            format!("{} {}", object.name(), if *is_in_scope { "enters" } else { "leaves" })
        }
        Event::Other(callback) => callback.kind().name().into(),
    }
}

#[track_caller]
fn expect(federate: &Federate, events: &[&str]) {
    assert_eq!(Vec::from_iter(events.iter().map(|_| told(&next(federate)))), events);
}

/// Has some federates do something at the same time.
fn together<'a>(federates: impl IntoIterator<Item = &'a Federate>, work: impl Fn(&Federate) + Sync) {
    std::thread::scope(|scope| federates.into_iter().for_each(|federate| _ = scope.spawn(|| work(federate))));
}

fn refusal<T>(result: Result<T>) -> String {
    result.err().expect("a refusal").to_string()
}

#[test]
fn a_federate_without_modules_gets_the_fom_and_the_values_that_were_sent_before_it_came() {
    let server = server();
    let alice = road(&server, "alice").connect().unwrap();
    alice.subscribe_interactions("Radio").unwrap();
    let car = alice.register("Car", Some("red")).unwrap();
    alice.update(&car, &json!({ "Position": 2.5 })).unwrap();
    alice.rti().flush().unwrap();

    let bob = Join::new("road").url(&server.url()).connect().unwrap();
    bob.subscribe_objects("Car", &[]).unwrap();
    bob.send_with("Radio", &json!({ "Text": "héllo" }), Stamp { tag: "t".into(), time: None }).unwrap();
    let Event::Interaction { values, envelope, .. } = next(&alice) else { panic!("the request was shown") };
    assert_eq!(
        (values.class.name(), values.json(), &*envelope.tag),
        ("Radio", r#"{"Text":"héllo"}"#.into(), &b"t"[..])
    );
    assert_eq!(envelope.producer, Some(bob.handle()));

    let Event::Discovered(seen) = next(&bob) else { panic!("the MOM's object was shown") };
    assert!(matches!(next(&bob), Event::Updated { .. }));
    assert_eq!((seen.name(), seen.get("Position").unwrap(), seen.is_local()), ("red", Some(2.5), false));
    assert_eq!(bob.objects(), std::slice::from_ref(&seen));
    drop(alice);
    assert!(matches!(next(&bob), Event::Removed { object, .. } if object == seen && !object.exists()));
    assert_eq!(bob.objects(), []);
}

#[test]
fn a_federate_follows_the_fom_as_others_add_to_it() {
    let server = server();
    let alice = road(&server, "alice").connect().unwrap();
    alice.subscribe_objects("Car", &[]).unwrap();
    let bob = road(&server, "bob").module(TRUCKS).connect().unwrap();
    let truck = bob.register("Car.Truck", None).unwrap();
    bob.update(&truck, &Raw(&[("Position", &1f64.to_be_bytes())])).unwrap();
    assert!(matches!(next(&alice), Event::Discovered(object) if object.class().name() == "Car"));
    assert!(matches!(next(&alice), Event::Updated { values, .. } if values.get("Position") == Ok(Some(1.0))));

    let own = alice.register("Car.Truck", None).unwrap();
    let load = json!({ "Load": { "Goods": "Milk", "Cooled": true, "Axles": [1.5], "Seal": [1, 2, 3] } });
    alice.update(&own, &load).unwrap();
    assert_eq!(own.values().parse(), Ok(load));
}

#[test]
fn a_federate_that_does_not_follow_the_fom_leaves_the_mom_alone_and_one_that_asks_sees_it() {
    let server = server();
    let alice = road(&server, "alice").follow_fom(false).connect().unwrap();
    alice.update(&alice.register("Car", None).unwrap(), &json!({ "Position": 1 })).unwrap();
    assert!(alice.rti().get_object_instance_handle("HLAfederation").is_err());

    let bob = road(&server, "bob").connect().unwrap();
    bob.subscribe_objects("HLAmanager.HLAfederation", &["HLAfederationName"]).unwrap();
    let Event::Discovered(federation) = next(&bob) else { panic!("no discovery") };
    assert!(matches!(next(&bob), Event::Updated { .. }));
    assert_eq!(federation.get("HLAfederationName"), Ok(Some("road".to_owned())));
}

#[test]
fn federates_with_different_steps_see_each_value_at_its_time_even_after_its_sender_has_left() {
    let server = server();
    let run = |name: &str, step: f64, until: f64| {
        let federate = road(&server, name).step(step).connect().unwrap();
        federate.subscribe_objects("Car", &[]).unwrap();
        let car = federate.register("Car", Some(name)).unwrap();
        federate.synchronize("ready", 2).unwrap();
        let mut seen = Vec::new();
        for step in federate.steps(until).map(Result::unwrap) {
            for event in step.events {
                match event {
                    Event::Updated { values, .. } => {
                        seen.push((step.time.as_f64(), values.get::<f64>("Position").unwrap()))
                    }
                    Event::Removed { .. } => seen.push((step.time.as_f64(), None)),
                    _ => {}
                }
            }
            federate.update(&car, &json!({ "Position": step.time.as_f64() })).unwrap();
        }
        assert_eq!(federate.time().as_f64(), until);
        if name == "slow" {
            federate.update_with(&car, &json!({ "Position": 99 }), Stamp::at(1.3)).unwrap();
        }
        seen
    };
    let (fast, slow) = std::thread::scope(|scope| {
        let fast = scope.spawn(|| run("fast", 0.1, 2.0));
        let slow = run("slow", 0.3, 0.6);
        (fast.join().unwrap(), slow)
    });
    assert_eq!(fast, [(0.3, Some(0.0)), (0.6, Some(0.3)), (1.3, Some(99.0)), (1.3, None)]);
    assert_eq!(slow, [(0.3, Some(0.0)), (0.3, Some(0.1)), (0.3, Some(0.2))]);
}

#[test]
fn an_event_driven_federate_advances_to_each_message() {
    let server = server();
    let join = |name| road(&server, name).module(TRUCKS).time_type(TimeType::Integer64).lookahead(1).connect().unwrap();
    let (alice, bob) = (join("alice"), join("bob"));
    bob.subscribe_interactions("Stop").unwrap();
    let late = (1 << 60) + 1;
    alice.send_with("Stop", &json!({ "Why": "ice" }), Stamp::at(late)).unwrap();
    alice.close().unwrap();
    let step = bob.advance_to_next(i64::MAX - 1).unwrap();
    assert_eq!((step.time, step.events.len()), (LogicalTime::Integer(late), 1));
    assert!(refusal(bob.advance(1)).starts_with("LogicalTimeAlreadyPassed"));
    assert_eq!(bob.advance(late + 1).unwrap().time, LogicalTime::Integer(late + 1));
}

#[test]
fn mistakes_name_their_remedy() {
    let server = server();
    assert!(refusal(Join::new("road").url(&server.url()).connect()).ends_with("give FOM modules to create it"));
    assert!(refusal(road(&server, "x").module("absent.xml").connect()).starts_with("CouldNotOpenFOM: absent.xml"));
    assert!(refusal(road(&server, "x").step(0).connect()).ends_with("a step must be more than 0"));
    let (alice, bob) = (road(&server, "alice").connect().unwrap(), road(&server, "bob").connect().unwrap());
    assert!(refusal(alice.register("Carr", None)).ends_with(r#"did you mean "Car"?"#));
    let car = alice.register("Car", Some("red")).unwrap();
    assert!(refusal(bob.register("Car", Some("red"))).starts_with("ObjectInstanceNameInUse"));
    assert!(refusal(alice.update(&car, &json!({ "Positon": 1 }))).ends_with(r#"did you mean "Position"?"#));
    assert!(refusal(alice.update(&car, &json!({ "Position": "far" }))).contains("Position: expected HLAfloat64BE"));
    assert!(refusal(alice.update(&car, &[1, 2])).contains("must be a map or a struct"));
    assert!(refusal(bob.update(&car, &json!({}))).starts_with("ObjectInstanceNotKnown"));
    assert!(refusal(alice.steps(1).next().unwrap()).ends_with("join with a step"));
    alice.update(&car, &json!({ "Position": 1 })).unwrap();
    assert!(refusal(car.get::<String>("Position")).starts_with("CouldNotDecode: Position is no"));
    alice.delete(&car).unwrap();
    assert!(refusal(alice.update(&car, &json!({}))).ends_with(r#""red" has been deleted"#));
    assert_eq!(alice.register("Car", Some("red")).unwrap().name(), "red");
}

#[test]
fn the_last_federate_with_modules_destroys_the_federation_and_many_can_come_and_go_at_once() {
    let server = server();
    std::thread::scope(|scope| {
        for name in ["a", "b", "c", "d"] {
            scope.spawn(|| (0..10).for_each(|_| road(&server, name).connect().unwrap().close().unwrap()));
        }
    });
    assert!(refusal(Join::new("road").url(&server.url()).connect()).starts_with("FederationExecutionDoesNotExist"));
}

#[test]
fn what_is_declared_through_the_standard_services_comes_by_name_too() {
    let server = server();
    let join = |name| road(&server, name).module(TRUCKS).connect().unwrap();
    let (alice, bob) = (join("alice"), join("bob"));
    let rti = bob.rti();
    let (truck, stop) =
        (rti.get_object_class_handle("Car.Truck").unwrap(), rti.get_interaction_class_handle("Stop").unwrap());
    let own = bob.register("Car.Truck", None).unwrap();
    rti.subscribe_object_class_directed_interactions(truck, [stop], false).unwrap();
    alice
        .rti()
        .subscribe_object_class_attributes(truck, own.class().handles(&["Position"]).unwrap(), None, false)
        .unwrap();
    let Event::Discovered(target) = next(&alice) else { panic!("no discovery") };
    alice.rti().publish_object_class_directed_interactions(truck, [stop]).unwrap();
    let values = alice.interaction_class("Stop").unwrap().encode(&json!({ "Why": "ice" })).unwrap();
    alice.rti().send_directed_interaction(stop, target.handle(), values, "", None).unwrap();
    let heard = std::iter::repeat_with(|| next(&bob)).find_map(|event| match event {
        Event::Interaction { values, target, .. } => Some((values.get("Why").unwrap(), target)),
        _ => None,
    });
    assert_eq!(heard, Some((Some("ice".to_owned()), Some(own))));
    alice.rti().resign_federation_execution(ResignAction::NoAction).unwrap();
    alice.close().unwrap();
}

#[test]
fn a_lost_connection_is_one_event_and_then_an_error() {
    let server = server();
    let federate = road(&server, "alice").connect().unwrap();
    drop(server);
    assert!(matches!(next(&federate), Event::Other(Callback::ConnectionLost { .. })));
    assert!(refusal(federate.next_event(LONG)).starts_with("NotConnected"));
    federate.close().unwrap();
}

#[tokio::test]
async fn async_tasks_share_a_federate_and_a_cancelled_advance_loses_nothing() {
    let server = server();
    let alice = road(&server, "alice").step(1).connect_async().await.unwrap();
    let bob = road(&server, "bob").step(1).connect_async().await.unwrap();
    alice.subscribe_objects("Car", &[]).await.unwrap();
    let (first, second) = tokio::join!(bob.register("Car", Some("a")), bob.register("Car", Some("b")));
    bob.update(&first.unwrap(), &json!({ "Position": 1 })).await.unwrap();
    bob.update(&second.unwrap(), &json!({ "Position": 2 })).await.unwrap();
    assert!(tokio::time::timeout(Duration::from_millis(20), alice.advance(1)).await.is_err(), "bob holds it back");
    let (step, _) = tokio::join!(alice.advance(1), bob.advance(1));
    assert_eq!(step.unwrap().events.iter().filter(|event| matches!(event, Event::Updated { .. })).count(), 2);
    let alone = async move {
        bob.close().await?;
        alice.synchronize("alone", 1).await?;
        alice.send("Radio", &json!({})).await?;
        alice.steps(3).next().await
    };
    assert_eq!(tokio::spawn(alone).await.unwrap().unwrap().map(|step| step.time.as_f64()), Some(1.0));
}

#[test]
#[ignore = "needs clients/build-libraries cpp"]
fn on_an_rti_without_a_mom_the_modules_stand_for_the_fom() {
    let (rti, mut config) = (server(), Config::on_any_port());
    adapter::reach(&rti.url(), false, &mut config);
    let gateway = Server::start(config).unwrap();

    let (alice, bob) = (road(&gateway, "alice").connect().unwrap(), road(&gateway, "bob").connect().unwrap());
    bob.subscribe_objects("Car", &[]).unwrap();
    bob.rti().flush().unwrap();
    alice.update(&alice.register("Car", Some("red")).unwrap(), &json!({ "Position": 2.5 })).unwrap();
    expect(&bob, &["found red", r#"red {"Position":2.5}"#]);
    assert!(refusal(Join::new("road").url(&gateway.url()).connect()).contains("give all the FOM's modules"));
}
