//! Proxies in front of another RTI.

use std::sync::atomic::Ordering;

use serde_json::{Value, json};
use wshla_client::*;
use wshla_fedpro::message::Encoded;
use wshla_fedpro::{Frame, FrameType};
use wshla_server::{Config, Server};

use crate::harness::*;

/// Runs the tests of the bindings once more, with something in front of the RTI.
fn again(front: &str, skipped: &[&str]) {
    let mut tests = std::process::Command::new(std::env::current_exe().unwrap());
    tests.args(["catalogue::", "client::", "connection::", "frames::", "json::", "push::", "restart::", "soap::"]);
    tests.arg("current_values::").args(skipped.iter().map(|name| format!("--skip={name}")));
    let output = tests.env("WSHLA_TEST_FRONT", front).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.matches("... ok").count() > 50, "{report}");
}

/// These need an upstream RTI with wshla's extensions, or with HLA 4's list of members.
const NOT_IN_2010: [&str; 3] = ["current_values::", "restart::", "fm_6_"];

#[test]
#[ignore = "needs clients/build-libraries cpp"]
fn the_bindings_work_through_the_adapter() {
    again("adapter", &NOT_IN_2010);
}

#[test]
#[ignore = "needs clients/build-libraries cpp"]
fn the_bindings_work_through_the_adapter_without_a_mom() {
    // These use the MOM.
    again("adapter-without-mom", &[&NOT_IN_2010[..], &["fm_15_", "the_mom_", "catalogue::"]].concat());
}

#[test]
#[ignore = "needs clients/build-libraries cpp"]
fn a_long_retraction_handle_works_through_the_adapter() {
    let world = road(World::behind(Front::AdapterToForeign, |_| {}));
    let (a, b) = (world.join("a").in_time(), world.join("b").subscribed().in_time());
    let send = |time: f64| a.wait(a.send_interaction(a.chat, [(a.text, ascii("x"))], "", time).unwrap()).unwrap();
    let (kept, taken_back) = (send(5.0), send(6.0));
    assert!(kept.is_some() && kept != taken_back);
    a.retract(taken_back.unwrap()).unwrap();
    a.time_advance_request(10.0).unwrap();
    b.time_advance_request(10.0).unwrap();
    assert!(matches!(b.next(), Callback::ReceiveInteraction { time: Some(time), .. } if time == 5.0.into()));
    assert_eq!(b.next(), Callback::TimeAdvanceGrant { time: 10.0.into() });
}

#[test]
fn the_bindings_work_through_a_gateway() {
    again("gateway", &[]);
}

#[test]
fn the_bindings_work_through_a_gateway_to_an_rti_with_other_handles() {
    again("foreign", &[]);
}

#[test]
#[ignore = "needs nats-server"]
fn the_bindings_work_through_another_node() {
    again("node", &[]);
}

fn road(world: World) -> World {
    world.connect().create_federation_execution("road", [fom()], None, None).unwrap();
    world
}

#[test]
fn a_json_federate_follows_the_fom_and_sees_nothing_of_how() {
    let world = road(World::behind(Front::Foreign, |_| {}));
    let mut web = Socket::join(&world.url, "web");
    let horn =
        "(FED (interactions (class InteractionRoot reliable receive (class Horn reliable receive (parameter Pitch)))))";
    let late = world.connect();
    late.join_federation_execution(
        "late",
        "test",
        "road",
        [FomModule::File { name: "horn.fed".into(), content: horn.into() }],
    )
    .unwrap();
    web.ok("subscribeInteractionClass", json!({ "class": "Horn" }));
    let class = late.get_interaction_class_handle("Horn").unwrap();
    late.publish_interaction_class(class).unwrap();
    late.send_interaction(class, [(late.get_parameter_handle(class, "Pitch").unwrap(), [7])], "", None).unwrap();
    let heard = web.next();
    assert_eq!((&heard["number"], &heard["class"], &heard["producer"]), (&json!(1), &json!("Horn"), &json!("late")));
    assert_eq!(world.json().get("/v1/federations?class=Horn").1[0]["members"][1]["name"], "late");
    assert!(world.json().get("/v1/federations/road/objectClasses/Car").1["properties"]["Place"].is_object());
    assert!(world.json().get("/v1/federations/road/status").1["message"].as_str().unwrap().contains("gateway"));
}

#[test]
fn a_broken_link_to_the_upstream_loses_nothing_and_a_lost_upstream_is_reported() {
    let upstream = World::new();
    let relay = Relay::to(upstream.server.address());
    let gateway = World::empty(|config| config.upstream = Some(relay.url("ws")));
    let (direct, framed, mut web) =
        (upstream.join("direct").subscribed(), gateway.join("framed"), Socket::join(&gateway.url, "web"));
    relay.state.most_bytes.store(40_000, Ordering::Relaxed);
    (0..5_000).for_each(|number| framed.say(&number.to_string()));
    for number in 0..5_000 {
        assert_eq!(
            [direct.hear(), web.next()["values"]["Text"].as_str().unwrap().into()],
            [number.to_string(), number.to_string()]
        );
    }
    assert!(relay.state.cuts.load(Ordering::Relaxed) > 5);
    relay.state.most_bytes.store(0, Ordering::Relaxed);
    drop((direct, upstream));
    framed.until("connectionLost");
    assert_eq!(web.next()["callback"], "connectionLost");
}

#[test]
fn credentials_go_upstream_unless_the_gateway_has_tokens_of_its_own() {
    let upstream = World::with(|config| config.tokens = true);
    let beside = World::empty(|config| config.upstream = Some(upstream.url.clone()));
    assert_eq!(
        refusal(connect_with(&beside.url, &Options { token: None, ..beside.options() }).map(drop)),
        ExceptionKind::Unauthorized
    );
    Federate::join(connect_with(&beside.url, &upstream.options()).unwrap(), "own");
    let web = Json::new(&beside.url).bearing(upstream.token.as_ref().unwrap());
    assert_eq!(web.connected("").get("/v1/federations").1[0]["name"], "road");

    let guarded = World::empty(|config| {
        (config.upstream, config.upstream_token, config.tokens) =
            (Some(upstream.url.clone()), upstream.token.clone(), true);
    });
    assert_eq!(refusal(connect_with(&guarded.url, &upstream.options()).map(drop)), ExceptionKind::InvalidCredentials);
    upstream.connect().create_federation_execution("secret", [fom()], None, None).unwrap();
    let token = Some(guarded.issue(json!({ "role": "federate", "federations": ["road", "mine"] })));
    let guest = Federate::join(connect_with(&guarded.url, &Options { token, ..guarded.options() }).unwrap(), "guest");
    guest.list_federation_executions().unwrap();
    let Callback::ReportFederationExecutions { federations } = guest.until("reportFederationExecutions") else {
        panic!()
    };
    assert_eq!(Vec::from_iter(federations.iter().map(|found| &found.name)), ["road"]);
    let resign =
        guest.get_interaction_class_handle("HLAmanager.HLAfederate.HLAservice.HLAresignFederationExecution").unwrap();
    guest.publish_interaction_class(resign).unwrap();
    assert_eq!(
        undeclared_refusal(guest.send_interaction(resign, ParameterValues::default(), "", None)),
        ExceptionKind::Unauthorized
    );
    (0..2).for_each(|_| guest.say("hello"));
    assert_eq!(undeclared_refusal(guest.request_federation_save("s", None)), ExceptionKind::Unauthorized);
    assert_eq!(refusal(guest.destroy_federation_execution("secret")), ExceptionKind::Unauthorized);
    guest.create_federation_execution("mine", [fom()], None, None).unwrap();
    assert_eq!(refusal(guest.destroy_federation_execution("mine")), ExceptionKind::Unauthorized);
}

#[test]
fn a_gateway_that_is_its_own_upstream_says_so() {
    let relay = Relay::to(([127, 0, 0, 1], 0).into());
    let gateway = World::empty(|config| config.upstream = Some(relay.url("ws")));
    *relay.state.server.lock() = Some(gateway.server.address());
    assert!(connect(&gateway.url).map(drop).unwrap_err().to_string().contains("its own upstream"));
}

#[test]
fn what_was_sent_before_a_resign_still_gets_its_names() {
    let world = road(World::behind(Front::Gateway, |_| {}));
    for round in 0..10 {
        let (mut web, talker) = (Json::join(&world.url, "web"), world.join(&round.to_string()));
        talker.say("last words");
        web.ok("resignFederationExecution", json!({ "action": "NoAction" }));
        assert_eq!(web.next()["producer"], round.to_string());
    }
}

#[test]
fn sends_whose_responses_are_delayed_still_succeed_when_their_sender_resigns() {
    let world = road(World::behind(Front::Gateway, |config| config.limits.slow_bytes = 1 << 10));
    let (slow, mut sender) = (world.join("slow").subscribed(), Raw::join(world.server.address(), "sender"));
    sender.call(Call::PublishInteractionClass { class: slow.chat }).unwrap();
    let values = [(slow.text, [0; 2 << 10])].into();
    let send = Call::SendInteraction { class: slow.chat, values, tag: Tag::default(), time: None };
    let sends = [0; 10].map(|_| sender.send_call(&send));
    sender.send_call(&Call::ResignFederationExecution { action: ResignAction::NoAction });
    for _ in 0..=sends.len() {
        let response = sender.read().unwrap();
        let is_send = sends.contains(&response.word(0));
        response.reply(if is_send { Service::SendInteraction } else { Service::ResignFederationExecution }).unwrap();
    }
}

#[test]
fn the_rti_still_knows_of_a_closed_link_when_the_gateways_own_link_has_resumed() {
    let world = World::new();
    let relay = Relay::to(world.server.address());
    let config = Config { upstream: Some(relay.url("tcp")), resume_window: 10 * LONG, ..Config::on_any_port() };
    let gateway = Server::start(config).unwrap();
    drop(Raw::join(gateway.address(), "killed"));
    // The RTI's own resume window is far shorter than the gateway's.
    let is_reported = || {
        let status = world.json().get("/v1/federations/road/status").1;
        status["federates"][0]["closedLink"]["resignedIn"].as_f64() > Some(LONG.as_secs_f64())
    };
    eventually(is_reported);
    relay.state.is_down.store(true, Ordering::Relaxed);
    relay.cut();
    eventually(|| !is_reported());
    relay.state.is_down.store(false, Ordering::Relaxed);
    eventually(is_reported);
}

#[test]
fn an_acknowledgement_reaches_the_rti_before_the_call_in_the_next_websocket_message() {
    let world = road(World::behind(Front::Gateway, |_| {}));
    let (owner, mut raw) = (world.join("owner"), Raw::join(world.server.address(), "raw"));
    let (class, attributes) = (owner.car, vec![owner.cargo]);
    raw.call(Call::SubscribeObjectClassAttributes { class, attributes, rate: None, passive: false }).unwrap();
    let object = owner.register_object_instance(class, None).unwrap();
    owner.delete_object_instance(object, "", None).unwrap();
    let is_removal = |frame: &Received| frame.callback().kind() == CallbackKind::RemoveObjectInstance;
    let removal = std::iter::from_fn(|| raw.read()).find(is_removal).unwrap().number;

    let stream = Raw::dial(world.server.address()).stream;
    let mut socket = tungstenite::client("ws://localhost/", stream).unwrap().0;
    socket.send(Frame::unnumbered(FrameType::ResumeRequest, raw.session, &[removal, 0]).into()).unwrap();
    socket.read().unwrap();
    let call = Encoded::default().call(&Call::GetObjectInstanceName { object }, None).unwrap().to_bytes();
    let frames = [(FrameType::CallbackResponse, &removal.to_be_bytes()[..]), (FrameType::CallRequest, &call)];
    for (number, (kind, payload)) in (raw.next..).zip(frames) {
        let frame = Frame { kind, number, session: raw.session, last_received: removal, payload };
        socket.write(frame.to_bytes().into()).unwrap();
    }
    socket.flush().unwrap();
    // The name can be had only until the removal has been acknowledged.
    assert!(String::from_utf8_lossy(&socket.read().unwrap().into_data()).contains("ObjectInstanceNotKnown"));
}

fn requests(calls: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    let request = |(id, (method, params))| json!({ "id": id, "sequence": id, "method": method, "params": params });
    (1..).zip(calls).map(request).collect()
}

/// Each result, or else the exception's name.
fn outcomes(batch: &Value) -> Vec<Value> {
    let outcome = |it: &Value| it.get("result").unwrap_or(&it["error"]["data"]["exception"]).clone();
    batch.as_array().unwrap().iter().map(outcome).collect()
}

#[test]
fn the_calls_of_a_json_batch_go_upstream_before_any_is_answered() {
    let upstream = World::new();
    let (watcher, relay) = (upstream.join("watcher").subscribed(), Relay::to(upstream.server.address()));
    let gateway = World::empty(|config| config.upstream = Some(relay.url("ws")));
    let mut web = Socket::join(&gateway.url, "web");
    let names = || (0..500).map(|number| format!("car{number}"));
    let reserve = names().map(|name| ("reserveObjectInstanceName", json!({ "name": name })));
    let register = names().map(|name| ("registerObjectInstance", json!({ "class": "Car", "name": name })));
    let stopped = relay.state.return_flow.write();
    web.send(requests(reserve.chain(register)));
    (0..500).for_each(|_| _ = watcher.until("discoverObjectInstance"));
    drop(stopped);
    assert_eq!(outcomes(&web.response())[500..], Vec::from_iter(names().map(Value::from)));

    let stopped = relay.state.return_flow.write();
    let delete = |name| json!({ "id": 1, "method": "deleteObjectInstance", "params": { "object": name } });
    web.send(Value::from_iter(names().map(delete)));
    (0..500).for_each(|_| _ = watcher.until("removeObjectInstance"));
    drop(stopped);
    assert_eq!(outcomes(&web.response()), vec![Value::Null; 500]);
}

#[test]
fn a_json_batch_has_the_same_outcomes_through_a_gateway_and_when_it_is_sent_again() {
    let register = || ("registerObjectInstance", json!({ "class": "Car", "name": "red" }));
    let of_red = |method| (method, json!({ "object": "red" }));
    let update = || ("updateAttributeValues", json!({ "object": "red", "values": {} }));
    let batch = requests([
        register(),
        ("reserveObjectInstanceName", json!({ "name": "red" })),
        register(),
        register(),
        ("getObjectInstanceHandle", json!({ "name": "red" })),
        of_red("deleteObjectInstance"),
        update(),
        register(),
        update(),
        ("publishInteractionClass", json!({ "class": "Caht" })),
        ("publishInteractionClass", json!(["Chat"])),
        of_red("getKnownObjectClassHandle"),
        of_red("deleteObjectInstance"),
        ("resignFederationExecution", json!({ "action": "NoAction" })),
        register(),
    ]);
    let (not_known, none) = (json!("ObjectInstanceNotKnown"), Value::Null);
    let [direct, through_gateway, through_foreign] = [Front::Nothing, Front::Gateway, Front::Foreign].map(|front| {
        let world = road(World::behind(front, |_| {}));
        let mut web = Socket::join(&world.url, "web");
        (0..2).for_each(|_| web.send(&batch));
        let first = web.response();
        assert_eq!(web.response(), first);
        outcomes(&first)
    });
    assert_eq!(direct[5..9], [none.clone(), not_known, json!("red"), none]);
    assert_eq!([&through_gateway, &through_foreign], [&direct; 2]);
}
