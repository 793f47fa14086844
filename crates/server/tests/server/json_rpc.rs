//! The rules of JSON-RPC 2.0, in a POST and on a WebSocket.

use serde_json::{Value, json};
use tungstenite::Message;

use crate::harness::*;

/// Each response as its id and its error code, which is null for a result.
fn summary(response: &Value) -> Value {
    if let Some(batch) = response.as_array() {
        return batch.iter().map(summary).collect();
    }
    assert!(response["jsonrpc"] == "2.0" && response.get("id").is_some(), "{response}");
    assert_ne!(response.get("result").is_some(), response["error"]["message"].is_string(), "{response}");
    json!({ "id": response["id"], "code": response["error"]["code"] })
}

#[test]
fn each_request_gets_the_response_that_the_specification_gives() {
    let world = World::new();
    let (http, mut socket) = (Json::join(&world.url, "http"), Socket::join(&world.url, "socket"));
    let query = |members: &str| format!(r#"{{"jsonrpc": "2.0", "method": "queryLogicalTime"{members}}}"#);
    let ok = |id: Value| json!({ "id": id, "code": null });
    let error = |id: Value, code: i32| json!({ "id": id, "code": code });
    let null = || Value::Null;
    let cases = [
        (query(r#", "id": null"#), ok(null())),
        (query(r#", "id": 0"#), ok(json!(0))),
        (query(r#", "id": -1.5"#), ok(json!(-1.5))),
        (query(r#", "id": "\u00e9""#), ok(json!("é"))),
        (query(r#", "id": 18446744073709551615"#), ok(json!(u64::MAX))),
        (query(r#", "id": true"#), error(null(), -32600)),
        (query(r#", "id": {}"#), error(null(), -32600)),
        (query(r#", "id": [1]"#), error(null(), -32600)),
        (query(r#", "id": 01"#), error(null(), -32700)),
        (query(r#", "id": 1, "params": [ ]"#), ok(json!(1))),
        (query(r#", "id": 1, "params": {}"#), ok(json!(1))),
        (query(r#", "id": 1, "params": "bar""#), error(json!(1), -32600)),
        (query(r#", "id": 1, "params": [1]"#), error(json!(1), -32602)),
        (query(r#", "id": 1, "params": {"time": 1}"#), error(json!(1), -32602)),
        (query(r#", "id": 1, "params": {"time" 1}"#), error(json!(1), -32700)),
        (query(r#", "id": 1"#).replace("2.0", "1.0"), error(json!(1), -32600)),
        (query(r#", "id": 1"#).replace("query", "rpc."), error(json!(1), -32601)),
        (r#"{"jsonrpc": "2.0", "method": 1}"#.into(), error(null(), -32600)),
        (r#"{"jsonrpc": "2.0", "method": "a, "id": 1}"#.into(), error(null(), -32700)),
        ("".into(), error(null(), -32700)),
        ("[]".into(), error(null(), -32600)),
        ("[1, []]".into(), json!([error(null(), -32600), error(null(), -32600)])),
        (format!(r#"[{}, {{"method"]"#, query(r#", "id": 1"#)), error(null(), -32700)),
        (
            format!("[{},{},{}]", query(r#","id":null"#), query(""), query(r#","id":2"#)),
            json!([ok(null()), ok(json!(2))]),
        ),
    ];
    for (request, expected) in cases {
        assert_eq!(summary(&http.request("POST", "/v1/rpc", &request).1), expected, "{request}");
        socket.send(&request);
        assert_eq!(summary(&socket.response()), expected, "{request}");
    }

    for notifications in [query(""), format!("[{0}, {0}]", query(""))] {
        assert_eq!(http.request("POST", "/v1/rpc", &notifications), (204, json!("")));
        socket.send(&notifications);
        assert_eq!(socket.ok("queryLogicalTime", json!({})), 0.0);
    }

    socket.socket.send(Message::binary(&b"\xFF"[..])).unwrap();
    for response in [http.request("POST", "/v1/rpc", b"\xFF").1, socket.response()] {
        assert_eq!(summary(&response), error(null(), -32700));
        assert!(response.to_string().to_lowercase().contains("utf-8"), "{response}");
    }
}

#[test]
fn another_call_with_a_used_sequence_number_is_refused() {
    let world = World::new();
    let client = Json::join(&world.url, "web").with("wshla-sequence", 1);
    let car = client.ok("registerObjectInstance", json!({ "class": "Car" }));
    let rpc = json!({ "id": 1, "sequence": 1, "method": "deleteObjectInstance", "params": { "object": car } });
    for answer in [
        client.call("registerObjectInstance", json!({ "class": "HLAobjectRoot" })).1,
        client.call("queryLogicalTime", json!({})).1,
        client.request("POST", "/v1/rpc", rpc.to_string()).1["error"].take(),
    ] {
        assert!(answer["message"].as_str().unwrap().contains("another call has had the sequence number 1"), "{answer}");
    }
    assert_eq!(client.ok("registerObjectInstance", json!({ "class": "Car" })), car);
}
