//! Federates that are killed, and started again under their names.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use wshla_client::*;

use crate::harness::*;

/// Nobody is resigned for staying away.
fn world(tokens: bool) -> World {
    World::with(|config| (config.resume_window, config.tokens) = (10 * LONG, tokens))
}

/// As the RTI has it, also when the federate is connected to a gateway or another node.
fn closed_link(world: &World, name: &str) -> Value {
    let rti = world.behind.server.as_ref().filter(|_| Front::of_run() != Front::Node);
    let mut status = rti.map_or_else(|| world.json(), |rti| Json::new(&rti.url())).get("/v1/federations/road/status").1;
    let federates = status["federates"].as_array_mut().unwrap();
    federates.iter_mut().find(|federate| federate["name"] == name).unwrap()["closedLink"].take()
}

fn wait_for_closure(world: &World, name: &str) {
    eventually(|| closed_link(world, name).is_object());
}

/// Makes a request, and gives its connection without reading the response.
fn waiting_for_callbacks(world: &World, client: &Json, accept: &str) -> TcpStream {
    let (mut stream, session) = (TcpStream::connect(world.server.address()).unwrap(), client.session());
    let head = format!("host: localhost\r\nwshla-session: {session}\r\naccept: {accept}");
    write!(stream, "GET /v1/callbacks?wait=300 HTTP/1.1\r\n{head}\r\n\r\n").unwrap();
    stream
}

#[test]
fn a_restarted_federate_gets_its_name_back_and_the_others_go_on() {
    let world = world(false);
    let (relay, other) = (Relay::to(world.server.address()), world.join("other").subscribed().in_time());
    let first = Federate::join(connect(&relay.url("ws")).unwrap(), "car").in_time();
    first.register_object_instance(first.car, None).unwrap();
    other.time_advance_request(10.0).unwrap();
    let join = || world.connect().join_federation_execution("car", "test", "road", []);
    assert_eq!(refusal(join()), ExceptionKind::FederateNameAlreadyInUse);
    assert!(closed_link(&world, "car").is_null());

    relay.state.is_down.store(true, std::sync::atomic::Ordering::Relaxed);
    relay.cut();
    wait_for_closure(&world, "car");
    let invalid = FomModule::File { name: "invalid.xml".into(), content: "<".into() };
    world.connect().join_federation_execution("car", "test", "road", [invalid]).unwrap_err();
    assert!(closed_link(&world, "car").is_object());
    let _second = world.join("car");
    other.until("removeObjectInstance");
    other.until("timeAdvanceGrant");
    assert!(closed_link(&world, "car").is_null());

    // Had the first one only lost its link, it would now find its session gone.
    relay.state.is_down.store(false, std::sync::atomic::Ordering::Relaxed);
    first.until("connectionLost");
}

#[test]
fn a_federate_that_has_resumed_keeps_its_name() {
    let world = world(false);
    let mut raw = Raw::join(world.server.address(), "car");
    raw.stream.shutdown(std::net::Shutdown::Both).unwrap();
    wait_for_closure(&world, "car");
    let link = closed_link(&world, "car");
    let total = link["seconds"].as_f64().unwrap() + link["resignedIn"].as_f64().unwrap();
    assert!((total - 10.0 * LONG.as_secs_f64()).abs() < 1e-3, "{link}");
    assert_eq!(raw.resume(world.server.address()).word(0), 0);
    eventually(|| closed_link(&world, "car").is_null());
    let refusal = Raw::try_join(world.server.address(), "car", None).err().unwrap();
    assert_eq!(refusal.kind(), ExceptionKind::FederateNameAlreadyInUse);
}

#[test]
fn only_the_same_token_or_an_admins_can_take_a_name() {
    let world = world(true);
    let [own, other] = [0; 2].map(|_| world.issue(json!({ "role": "federate" })));
    let join = |token: &str| Raw::try_join(world.server.address(), "car", Some(token));
    drop(join(&own).unwrap());
    for successor in [&own, world.token.as_ref().unwrap()] {
        wait_for_closure(&world, "car");
        assert_eq!(join(&other).err().unwrap().kind(), ExceptionKind::FederateNameAlreadyInUse);
        drop(join(successor).unwrap());
    }
}

#[test]
fn a_json_federate_gets_its_name_back_whichever_way_it_took_callbacks() {
    let world = world(false);
    drop(Socket::join(&world.url, "web"));
    wait_for_closure(&world, "web");
    let client = Json::join(&world.url, "web");
    let mut events = waiting_for_callbacks(&world, &client, "text/event-stream");
    events.read_exact(&mut [0]).unwrap();
    drop(events);
    wait_for_closure(&world, "web");
    let poll = waiting_for_callbacks(&world, &client, "application/json");
    eventually(|| closed_link(&world, "web").is_null());
    drop(poll);
    wait_for_closure(&world, "web");

    let client = Json::join(&world.url, "web");
    assert_eq!(client.get("/v1/callbacks?wait=0.001").0, 200);
    assert!(closed_link(&world, "web").is_null());
}

#[test]
fn the_calls_of_an_evicted_federate_fail_with_the_reason() {
    let world = world(false);
    let (federate, rti) = (world.join("car"), world.behind.server.as_ref().unwrap_or(&world.server));
    assert_eq!(Json::new(&rti.url()).request("POST", "/v1/federations/road/evict", r#"{"federate":"car"}"#).0, 204);
    let refusal = federate.query_logical_time().unwrap_err();
    assert_eq!(refusal.kind(), ExceptionKind::FederateNotExecutionMember);
    assert!(refusal.to_string().contains("an admin has evicted this federate"), "{refusal}");

    federate.join_federation_execution("car", "test", "road", []).unwrap();
    federate.resign_federation_execution(ResignAction::NoAction).unwrap();
    assert!(federate.query_logical_time().unwrap_err().to_string().contains("join a federation first"));
}
