//! What a peer can make the server hold before it has shown a token.

use std::io::{Read, Write};
use std::time::Duration;

use serde_json::json;
use wshla_client::*;
use wshla_fedpro::FrameType;

use crate::harness::*;

/// Waits for the server to close the connection.
fn is_closed(raw: &mut Raw) -> bool {
    raw.stream.read_to_end(&mut Vec::new()).err().is_none_or(|error| error.kind() != std::io::ErrorKind::WouldBlock)
}

#[test]
fn a_stranger_that_lingers_is_closed_and_a_member_is_not() {
    let world = World::empty(|config| (config.tokens, config.limits.handshake_time) = (true, Duration::from_secs(2)));
    let (address, member) = (world.server.address(), world.connect());
    let mut strangers = [Raw::dial(address), Raw::open(address), Raw::dial(address)];
    strangers[2].stream.write_all(b"GET /healthz HTTP/1.1\r\n").unwrap();
    assert!(strangers.iter_mut().all(is_closed));
    member.list_federation_executions().unwrap();
}

#[test]
fn a_stranger_can_send_only_a_little_but_a_session_any_amount() {
    let world = World::with(|config| config.tokens = true);
    let mut raw = Raw::open(world.server.address());
    let frame = wshla_fedpro::Frame {
        kind: FrameType::CallRequest,
        number: 1,
        session: raw.session,
        last_received: 0,
        payload: &[0; 1 << 20],
    };
    _ = raw.stream.write_all(&frame.to_bytes());
    assert!(raw.read().is_none());

    let padded = format!("{}{{}}", " ".repeat(40 << 10));
    assert_eq!(Json::new(&world.url).request("POST", "/v1/rti/connect", &padded).0, 401);
    let session = Json::new(&world.url).with("wshla-session", world.json().connected("").session());
    assert_eq!(
        session.request("POST", "/v1/rti/listFederationExecutions", padded.replace(' ', &" ".repeat(50))).0,
        200
    );
}

#[test]
fn a_crowd_of_strangers_loses_its_oldest_and_keeps_nobody_out() {
    let world = World::with(|config| (config.tokens, config.limits.unauthenticated) = (true, 4));
    let mut crowd = Vec::from_iter((0..20).map(|_| Raw::open(world.server.address())));
    assert!(crowd[..16].iter_mut().all(is_closed));
    world.join("member").query_logical_time().unwrap();
}

#[test]
fn a_connection_past_the_limit_is_told_so() {
    let world = World::empty(|config| config.limits.connections = 2);
    let members = [world.connect(), world.connect()];
    let error = connect(&world.url.replace("http", "tcp")).err().unwrap();
    assert!(error.to_string().contains("as many connections as it allows"), "{error}");
    assert_eq!(world.json().get("/healthz"), (503, json!({ "message": "this server has its limit of 2 connections" })));
    drop(members);
    eventually(|| connect(&world.url).is_ok());
}

#[test]
fn the_limits_on_a_module_can_be_set() {
    let refusal_within = |configure: fn(&mut wshla_server::Config)| {
        let error =
            World::empty(configure).connect().create_federation_execution("x", [fom()], None, None).unwrap_err();
        assert_eq!(error.kind(), ExceptionKind::ErrorReadingFom);
        error.to_string()
    };
    assert!(refusal_within(|config| config.limits.fom_bytes = 1001).contains("1001 bytes"));
    assert!(refusal_within(|config| config.limits.nesting = 3).contains("3 deep"));
}

#[test]
fn a_batch_stops_at_its_limits() {
    let world = World::new();
    let batch = |count: usize| world.json().request("POST", "/v1/rpc", format!("[{}1]", "1,".repeat(count - 1))).1;
    assert!(batch(5000)[1000]["error"]["message"].as_str().unwrap().contains("from request 1000 on, none was run"));
    assert_eq!(batch(1_000_001)["error"]["message"], "a batch may have 1000000 requests");
}

#[test]
fn a_revoked_session_is_a_stranger_again() {
    let world = World::with(|config| config.tokens = true);
    let token = world.issue(json!({ "role": "observer" }));
    let session = Json::new(&world.url).bearing(&token).connected("");
    world.json().request("DELETE", &format!("/v1/tokens/{}", token.split('_').nth(1).unwrap()), "");
    let revoked = Json::new(&world.url).with("wshla-session", session.session());
    assert_eq!(revoked.request("POST", "/v1/rpc", " ".repeat(40 << 10)).0, 401);
}
