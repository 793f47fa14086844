//! Two nodes that act as one server. `interop` kills, freezes and cuts them off.

mod nats_setups;

use std::io::Write;
use std::net::TcpStream;
use std::sync::atomic::Ordering;

use serde_json::json;
use wshla_client::*;
use wshla_server::{Config, Server};

use crate::harness::*;

/// The world's server has the federation, and the other node has not.
fn nodes(configure: impl FnOnce(&mut Config)) -> (World, Server) {
    let mut world = World::behind(Front::Node, configure);
    world.connect().create_federation_execution("road", [fom()], None, None).unwrap();
    let other = world.behind.server.take().unwrap();
    (world, other)
}

#[test]
#[ignore = "needs nats-server"]
fn a_session_of_the_federate_protocol_resumes_through_another_node() {
    let (world, other) = nodes(|_| {});
    for (name, first, then) in
        [("there", world.server.address(), other.address()), ("back", other.address(), world.server.address())]
    {
        let relay = Relay::to(first);
        let (listener, talker) =
            (Federate::join(connect(&relay.url("ws")).unwrap(), name).subscribed(), world.join(&format!("{name}!")));
        *relay.state.server.lock() = Some(then);
        relay.state.most_bytes.store(100_000, Ordering::Relaxed);
        relay.cut();
        (0..10_000).for_each(|number| talker.say(&number.to_string()));
        (0..10_000).for_each(|number| assert_eq!(listener.hear(), number.to_string()));
        assert!(relay.state.cuts.load(Ordering::Relaxed) > 3);
    }
    let mut unknown = Raw::join(world.server.address(), "raw");
    unknown.session += 1;
    assert_eq!(unknown.resume(other.address()).word(0), 1);
}

#[test]
#[ignore = "needs nats-server"]
fn json_and_soap_sessions_go_on_through_another_node() {
    let (world, other) = nodes(|_| {});
    let (talker, http, socket) =
        (world.join("talker"), Json::join(&world.url, "http"), Socket::join(&world.url, "socket"));
    let mut soap = Soap::join(&world.url, "soap");
    let (mut polling, mut resumed) =
        (Json::new(&other.url()).with("wshla-session", http.session()), Socket::open(&other.url()));
    resumed.ok("resume", json!({ "session": socket.session, "after": 0 }));
    soap.http = Json::new(&other.url()).with("cookie", &soap.http.headers[0].1);
    talker.say("hello");
    assert_eq!([&polling.next()["values"]["Text"], &resumed.next()["values"]["Text"]], ["hello"; 2]);
    assert_eq!(resumed.ok("queryLogicalTime", json!({})), 0.0);

    let body =
        soap.with("wait", 30).envelope("evokeMultipleCallbacks", "<maximumCallbackCount>9</maximumCallbackCount>");
    let mut unread = TcpStream::connect(other.address()).unwrap();
    let head = format!("POST /soap HTTP/1.1\r\nhost: localhost\r\ncookie: {}\r\n", soap.http.headers[0].1);
    write!(unread, "{head}content-length: {}\r\n\r\n{body}", body.len()).unwrap();
    unread.peek(&mut [0]).unwrap();
    drop(unread);
    eventually(|| soap.evoke(9).contains("receiveInteraction"));
}

#[test]
#[ignore = "needs nats-server"]
fn tokens_modules_listings_and_views_are_the_same_on_every_node() {
    let (world, other) = nodes(|config| config.tokens = true);
    let (here, there) = (world.json(), Json::new(&other.url()).bearing(world.token.as_ref().unwrap()));
    let token = world.issue(json!({ "role": "federate" }));
    let guest = Federate::join(
        connect_with(&other.url(), &Options { token: Some(token.clone()), ..world.options() }).unwrap(),
        "guest",
    );
    assert_eq!(undeclared_refusal(guest.request_federation_save("s", None)), ExceptionKind::Unauthorized);
    assert_eq!(there.get("/v1/federations/road/status").1["federates"][0]["binding"], "ws");
    assert_eq!(there.get("/v1/federations/road").1["endpoints"]["server"], other.url());
    assert_eq!(there.with("wshla-node", r#"{"password": ""}"#).get("/v1/me").0, 401);
    eventually(|| there.get("/v1/federations?class=Car").1[0]["members"][0]["name"] == "guest");

    assert_eq!(here.request("PUT", "/v1/foms/road.xml", FOM).0, 200);
    assert_eq!((there.get("/v1/foms").1, there.get("/v1/foms/road.xml").1), (json!(["road.xml"]), json!(FOM)));
    guest.create_federation_execution("lane", [FomModule::Designator("road.xml".into())], None, None).unwrap();
    world.connect().destroy_federation_execution("lane").unwrap();
    world.connect().create_federation_execution("lane", [], None, None).unwrap();

    assert_eq!(here.request("PUT", "/v1/registry/federates/weather", "").0, 200);
    assert_eq!(there.request("POST", "/v1/federations/lane/invite", r#"{"federate": "weather"}"#).0, 202);
    assert_eq!(there.request("PUT", "/v1/registry/federates/weather", "").1["invitations"][0]["federation"], "lane");

    assert_eq!(here.request("DELETE", &format!("/v1/tokens/{}", token.split('_').nth(1).unwrap()), "").0, 204);
    guest.until("connectionLost");
    eventually(|| Json::new(&other.url()).bearing(&token).get("/v1/me").0 == 401);
    drop(world.server);
    eventually(|| there.get("/v1/federations").1 == json!([]));
    there.connected("").ok("createFederationExecution", json!({ "federation": "road" }));
}

#[test]
#[ignore = "needs nats-server"]
fn a_constrained_federate_on_another_node_can_name_what_a_later_module_adds() {
    let (world, other) = nodes(|_| {});
    let mut web = Json::join(&other.url(), "web");
    web.ok("enableTimeConstrained", json!({}));
    web.until("timeConstrainedEnabled");
    let content = "(FED (interactions (class InteractionRoot reliable receive (class Horn reliable receive))))".into();
    let late = world.connect();
    late.join_federation_execution("late", "test", "road", [FomModule::File { name: "horn.fed".into(), content }])
        .unwrap();
    web.ok("subscribeInteractionClass", json!({ "class": "Horn" }));
    assert_eq!(
        web.call("subscribeInteractionClass", json!({ "class": "Corn" })).1["exception"],
        "InteractionClassNotDefined"
    );
}

#[test]
#[ignore = "needs nats-server"]
fn a_federation_needs_a_name_that_is_not_blank() {
    crate::blank_names::check_blank_names_are_refused(&nodes(|_| {}).0);
}
