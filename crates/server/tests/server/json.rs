//! The JSON API.

use std::io::{BufRead, BufReader};
use std::time::Duration;

use serde_json::{Value, json};
use wshla_client::*;

use crate::harness::*;

fn chat(text: &str) -> Value {
    json!({ "class": "Chat", "values": { "Text": text } })
}

#[test]
fn typed_values_cross_to_and_from_bytes() {
    let world = World::new();
    let (rust, mut web) = (world.join("rust").subscribed(), Json::join(&world.url, "web"));
    let car = web.ok("registerObjectInstance", json!({ "class": "Car" }));
    web.ok(
        "updateAttributeValues",
        json!({ "object": car, "values": { "Place": { "Lane": 2, "Metres": -1 } }, "tag": "é" }),
    );
    let Callback::ReflectAttributeValues { values, tag, .. } = rust.until("reflectAttributeValues") else {
        unreachable!()
    };
    assert_eq!((values.get(rust.place), &*tag), (Some(&[2, 0, 0, 0, 255, 255, 255, 255][..]), "é".as_bytes()));

    let car = rust.register_object_instance(rust.car, None).unwrap();
    let name = rust.get_object_instance_name(car).unwrap();
    assert_eq!(
        web.next(),
        json!({ "number": 1, "callback": "discoverObjectInstance", "object": name, "class": "Car", "name": name, "producer": "rust" })
    );
    rust.update_attribute_values(car, [(rust.place, [1, 0, 0, 0, 0, 0, 1, 0])], &[0xFF], None).unwrap();
    let reflected = web.next();
    assert_eq!(reflected["values"], json!({ "Place": { "Lane": 1, "Metres": 256 } }));
    assert_eq!(
        (&reflected["tag"], &reflected["transportation"]),
        (&json!({ "$base64": "/w==" }), &json!("HLAreliable"))
    );
    rust.update_attribute_values(car, [(rust.place, [1])], "", None).unwrap();
    let undecodable = web.next()["values"]["Place"].take();
    assert!(undecodable["$base64"] == "AQ==" && undecodable["$error"].is_string(), "{undecodable}");
    rust.resign_federation_execution(ResignAction::DeleteObjects).unwrap();
    let removed = web.next();
    assert_eq!((&removed["object"], &removed["producer"]), (&json!(name), &json!("rust")));
}

#[test]
fn a_wrong_value_is_refused_with_its_path_and_nothing_is_sent() {
    let world = World::new();
    let (web, mut other) = (Json::join(&world.url, "web"), Json::join(&world.url, "other"));
    let car = web.ok("registerObjectInstance", json!({ "class": "Car" }));
    let values = json!({ "Cargo": { "$base64": "" }, "Place": { "Lane": 2, "Metres": "far" } });
    let (status, failure) = web.call("updateAttributeValues", json!({ "object": car, "values": values }));
    assert!(status == 400 && failure["message"].as_str().unwrap().starts_with("Place.Metres: "), "{failure}");
    web.ok("sendInteraction", chat("after"));
    assert_eq!(
        [other.next(), other.next()].map(|mut next| next["callback"].take()),
        ["discoverObjectInstance", "receiveInteraction"]
    );
}

#[test]
fn each_kind_of_bad_request_names_its_cause() {
    let world = World::with(|config| config.limits.message_bytes = 100_000);
    let web = Json::join(&world.url, "web");
    let deep = format!(r#"{{"class":"Chat","values":{{"Text":{}}}}}"#, "[".repeat(40_000) + &"]".repeat(40_000));
    let cases = [
        ("sendInteraction", r#"{"class": "#, 400, "line 1 column"),
        ("sendInteraction", "[1]", 400, "must be a JSON object"),
        ("sendInteraction", "{}", 400, "class is missing"),
        ("sendInteraction", r#"{"class":"Chat","timestamp":1}"#, 400, "it takes class, values, tag, time"),
        ("sendInteraction", r#"{"class":"Chat","class":"Chat"}"#, 400, "given twice"),
        ("sendInteraction", r#"{"class":7}"#, 400, "class: expected a string, got 7"),
        ("sendInteraction", &deep, 400, "Text"),
        ("sendInteraction", r#"{"class":"Chatt"}"#, 409, r#"did you mean \"Chat\""#),
        ("sendInteraction", r#"{"class":"Chat","values":{"Txt":""}}"#, 409, "InteractionParameterNotDefined"),
        ("updateAttributeValues", r#"{"object":"none"}"#, 409, "ObjectInstanceNotKnown"),
        ("timeAdvanceRequest", r#"{"time":-1}"#, 409, "InvalidLogicalTime"),
        ("resignFederationExecution", r#"{"action":"Flee"}"#, 409, "InvalidResignAction"),
        ("retract", r#"{"retraction":"*"}"#, 400, "bad base64"),
        ("sendInteractoin", "{}", 404, r#"did you mean \"sendInteraction\""#),
        ("sendInteraction", &" ".repeat(100_001), 413, "limit of 100000"),
    ];
    for (service, body, expected, cause) in cases {
        let (status, failure) = web.request("POST", &format!("/v1/rti/{service}"), body);
        assert!(status == expected && failure.to_string().contains(cause), "{cause}: {status} {failure}");
    }
    assert_eq!(web.request("POST", "/v1/rti/sendInteraction", b"{\"class\":\"\xFF\"}").0, 400);
    assert_eq!(Json::new(&world.url).call("queryLogicalTime", json!({})).1["exception"], "NotConnected");
    assert_eq!(web.ok("queryLogicalTime", json!({})), 0.0);
}

#[test]
fn a_body_as_windows_saves_it_reads_like_a_clean_one() {
    let world = World::new();
    let web = Json::join(&world.url, "web");
    let text = "\u{FEFF}{\r\n\t\"name\": \"HLAobjectRoot.Car\"\r\n}\r\n";
    for body in [text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()] {
        assert_eq!(web.request("POST", "/v1/rti/getObjectClassHandle", body), (200, json!("Car")));
    }
}

#[test]
fn a_module_given_as_text_is_not_decoded_again() {
    let world = World::empty(|_| {});
    let web = Json::new(&world.url).connected("");
    let content = FOM.replace("UTF-8", "ISO-8859-1").replace(">Car<", ">Café<");
    web.ok(
        "createFederationExecution",
        json!({ "federation": "f", "modules": [{ "name": "f.xml", "content": content }] }),
    );
    web.ok("joinFederationExecution", json!({ "federateType": "test", "federation": "f" }));
    assert!(web.get("/v1/federations/f").1["objectClasses"].as_array().unwrap().contains(&json!("Café")));
}

#[test]
fn integers_past_2_to_the_53_survive_on_every_binding() {
    const LARGE: i64 = (1 << 53) + 1;
    let world = World::empty(|_| {});
    let creator = world.connect();
    creator.create_federation_execution("road", [fom()], None, "HLAinteger64Time").unwrap();
    let (rust, soap) = (world.join("rust").subscribed(), Soap::join(&world.url, "soap"));
    let (mut web, mut other) = (Json::join(&world.url, "web"), Json::join(&world.url, "other"));
    web.ok("sendInteraction", json!({ "class": "Chat", "values": { "Count": LARGE }, "time": LARGE }));
    web.ok("timeAdvanceRequest", json!({ "time": LARGE.to_string() }));
    assert_eq!(web.next()["time"], LARGE.to_string());
    let received = other.next();
    assert_eq!([&received["time"], &received["values"]["Count"]], [&json!(LARGE.to_string()); 2]);
    assert!(matches!(rust.next(), Callback::ReceiveInteraction { time, .. } if time == Some(LARGE.into())));
    soap.await_callbacks(1);
    assert_eq!(Soap::texts(&soap.evoke(1), "timeStamp"), ["ACAAAAAAAAE="]);
}

#[test]
fn a_poll_whose_response_is_lost_loses_nothing() {
    let world = World::new();
    let (rust, web) = (world.join("rust"), Json::join(&world.url, "web"));
    assert_eq!(web.get("/v1/callbacks?wait=0").1, json!({ "callbacks": [], "last": 0 }));
    rust.say("one");
    rust.say("two");
    eventually(|| web.get("/v1/callbacks?after=0").1["last"] == 2);
    let first = web.get("/v1/callbacks?after=0");
    assert_eq!(first.1["callbacks"].as_array().unwrap().len(), 2);
    assert_eq!((web.get("/v1/callbacks?after=0"), web.get("/v1/callbacks")), (first.clone(), first));
    assert_eq!(web.get("/v1/callbacks?after=1").1["callbacks"][0]["values"]["Text"], "two");
    assert_eq!((web.get("/v1/callbacks?after=0").0, web.get("/v1/callbacks?after=3").0), (409, 409));
}

#[test]
fn a_grant_binds_a_polling_federate_once_it_has_fetched_it() {
    let world = World::new();
    let mut web = Json::join(&world.url, "web");
    web.ok("timeAdvanceRequest", json!({ "time": 1 }));
    assert_eq!(web.call("timeAdvanceRequest", json!({ "time": 2 })).1["exception"], "InTimeAdvancingState");
    assert_eq!(web.next()["time"], 1.0);
    web.ok("timeAdvanceRequest", json!({ "time": 2 }));
}

#[test]
fn an_event_stream_goes_on_from_the_last_event_id() {
    let world = World::new();
    let (rust, web) = (world.join("rust"), Json::join(&world.url, "web"));
    let events = |client: Json| {
        let response = client.with("accept", "text/event-stream").send(
            "GET",
            &format!("/v1/callbacks?session={}", web.session()),
            "",
        );
        let lines = BufReader::new(response.into_body().into_reader()).lines().map(Result::unwrap);
        lines.filter_map(|line| serde_json::from_str::<Value>(line.strip_prefix("data: ")?).ok())
    };
    let mut first = events(Json::new(&world.url));
    rust.say("line\nbreak");
    rust.say("two");
    assert_eq!(first.next().unwrap()["values"]["Text"], "line\nbreak");
    let mut second = events(Json::new(&world.url).with("last-event-id", 1));
    rust.say("three");
    assert_eq!([0; 2].map(|_| second.next().unwrap()["values"]["Text"].take()), ["two", "three"]);
    assert!(first.all(|event| event["number"] == 2));
}

#[test]
fn a_call_that_is_sent_again_with_its_number_runs_once() {
    let world = World::new();
    let web = Json::join(&world.url, "web");
    let register = |number| web.with("wshla-sequence", number).ok("registerObjectInstance", json!({ "class": "Car" }));
    let (first, second) = (register(1), register(2));
    assert!(first != second && (register(1), register(2)) == (first, second));
}

#[test]
fn a_batch_runs_in_order_and_hides_no_failure() {
    let world = World::new();
    let batch = json!([
        { "method": "connect" },
        { "method": "joinFederationExecution", "params": { "federation": "road", "federateType": "test" } },
        { "method": "sendInteraction", "params": chat("unpublished") },
        7,
        { "id": "x", "method": "nothing" },
        { "method": "timeAdvanceRequest", "params": { "time": 3 } },
        { "jsonrpc": "2.0", "id": 1, "method": "callbacks", "params": { "after": 0 } },
    ]);
    let responses = Json::new(&world.url).request("POST", "/v1/rpc", batch.to_string()).1;
    assert_eq!(
        responses[0]["error"]["data"],
        json!({ "method": "sendInteraction", "exception": "InteractionClassNotPublished" })
    );
    assert_eq!([1, 2].map(|index| responses[index]["error"]["code"].clone()), [-32600, -32601]);
    assert_eq!(
        responses[3]["result"]["callbacks"][0],
        json!({ "number": 1, "callback": "timeAdvanceGrant", "time": 3.0 })
    );
}

#[test]
fn a_websocket_resumes_with_nothing_lost_or_repeated() {
    let world = World::new();
    let (rust, mut first) = (world.join("rust").subscribed(), Socket::join(&world.url, "web"));
    first.send("{");
    assert_eq!(first.response()["error"]["code"], -32700);
    let send = |sequence, text| json!({ "id": sequence, "sequence": sequence, "method": "sendInteraction", "params": chat(text) });
    first.send(send(1, "once"));
    assert_eq!((first.response()["id"].take(), rust.hear()), (json!(1), "once".into()));
    rust.say("one");
    rust.say("two");
    assert_eq!(first.next()["number"], 1);
    let mut second = Socket::open(&world.url);
    second.ok("resume", json!({ "session": first.session, "after": 1 }));
    second.send(json!([send(1, "once"), send(2, "next")]));
    assert_eq!(second.response().as_array().unwrap().len(), 2);
    assert_eq!((rust.hear(), second.next()["values"]["Text"].take()), ("next".into(), json!("two")));
}

#[test]
fn a_websocket_that_is_still_sending_a_message_past_the_limit_learns_why_it_is_closed() {
    let world = World::with(|config| config.limits.message_bytes = 100_000);
    let (first, mut second) = (Socket::join(&world.url, "first"), Socket::join(&world.url, "second"));
    // In a cluster, this is not the node that has the session.
    let mut resumed = Socket::open(&world.home().url());
    resumed.ok("resume", json!({ "session": first.session, "after": 0 }));
    for web in [&mut second, &mut resumed] {
        web.send(" ".repeat(8 << 20));
        let tungstenite::Message::Close(Some(close)) = web.socket.read().unwrap() else { panic!() };
        assert!(u16::from(close.code) == 1009 && close.reason.contains("100000"), "{close}");
    }
}

#[test]
fn a_federate_that_stays_away_is_resigned_and_told_when_it_returns() {
    let world =
        World::with(|config| (config.idle_timeout, config.resume_window) = (Duration::from_secs(2), Duration::ZERO));
    let (mut web, soap) = (Json::join(&world.url, "web"), Soap::join(&world.url, "soap"));
    drop(Socket::join(&world.url, "socket"));
    eventually(|| world.members().is_empty());
    assert!(web.next()["reason"].as_str().unwrap().contains("stayed away"));
    assert_eq!(web.call("queryLogicalTime", json!({})).1["exception"], "NotConnected");
    assert!(soap.evoke(1).contains("<connectionLost>"));
    assert_eq!(soap.fault("queryLogicalTime", ""), "NotConnectedException");
}

#[test]
fn a_page_on_another_site_cannot_use_the_server() {
    let world = World::new();
    let client = Json::new(&world.url);
    assert_eq!(client.with("origin", &world.url).get("/v1/federations").0, 200);
    for path in ["/", "/v1/federations", "/v1/rpc", "/soap"] {
        for (header, value) in [("origin", "https://example.org"), ("origin", "null"), ("host", "example.org")] {
            assert_eq!(client.with(header, value).with("upgrade", "websocket").get(path).0, 403, "{path} {value}");
        }
    }
}

#[test]
fn the_openapi_document_has_every_service_and_callback() {
    let document = Json::new(&World::new().url).get("/openapi.json").1;
    assert!(Service::ALL.iter().all(|service| document["paths"][format!("/v1/rti/{}", service.name())].is_object()));
    assert_eq!(
        document["components"]["schemas"]["Callback"]["oneOf"].as_array().unwrap().len(),
        CallbackKind::ALL.len()
    );
}

#[test]
fn what_is_misspelt_or_not_json_is_never_run() {
    let world = World::new();
    let client = Json::join(&world.url, "a");
    let wrong = [
        ("/v1/rti/connect?editon=2010", "{}", "editon"),
        ("/v1/rti/timeAdvanceRequest", r#"{"time": +07}"#, "expected a number"),
        (
            "/v1/rti/sendInteraction",
            r#"{"class": "Chat", "values": {"Text": "a", "Text": "b"}}"#,
            "Text is given twice",
        ),
        ("/v1/rpc", r#"{"jsonrpc": @, "method": "disconnect"}"#, "expected value"),
        ("/healthz", "", "takes no POST"),
    ];
    for (path, body, cause) in wrong {
        let answer = client.request("POST", path, body).1.to_string();
        assert!(answer.contains(cause), "{answer}");
    }
}
