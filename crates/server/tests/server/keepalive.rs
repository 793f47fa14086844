//! Clients that drop a silent link, as Pitch's do, must hear from the server whatever state it is in.

use std::net::TcpStream;
use std::time::Duration;

use wshla_client::*;
use wshla_fedpro::{FrameType, NO_NUMBER};
use wshla_server::{Config, Server};

use crate::harness::*;

const PING_INTERVAL: Duration = Duration::from_millis(10);

fn is_keepalive(frame: &Received) -> bool {
    frame.kind == FrameType::HeartbeatResponse && frame.word(0) == NO_NUMBER
}

fn chat(from: &Federate, text: Vec<u8>) -> Call {
    Call::SendInteraction { class: from.chat, values: [(from.text, text)].into(), tag: Tag::default(), time: None }
}

#[test]
fn a_sender_that_is_not_read_hears_from_the_server_and_loses_nothing() {
    let world = World::with(|config| (config.ping_interval, config.limits.slow_bytes) = (PING_INTERVAL, 1 << 20));
    let (slow, mut sender) = (world.join("slow").subscribed(), Raw::join(world.server.address(), "sender"));
    sender.call(Call::PublishInteractionClass { class: slow.chat }).unwrap();
    let (mut writer, text) = (sender.writer(), |number: u32| format!("{number:1000}"));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            (0..60_000).for_each(|number| _ = writer.send_call(&chat(&slow, ascii(&text(number)))));
            writer.send(FrameType::Heartbeat, &[]);
        });
        // The sender's own heartbeat waits behind its calls.
        let heartbeats =
            std::iter::from_fn(|| sender.read()).filter(|frame| frame.kind == FrameType::HeartbeatResponse);
        assert_eq!(heartbeats.take(10).filter(is_keepalive).count(), 10);
        (0..60_000).for_each(|number| assert_eq!(slow.hear(), text(number)));
    });
}

#[test]
fn a_websocket_gets_pongs_even_if_its_pings_are_not_read() {
    let world = World::with(|config| config.ping_interval = PING_INTERVAL);
    for path in ["/", "/v1/rpc"] {
        let stream = TcpStream::connect(world.server.address()).unwrap();
        stream.set_read_timeout(Some(LONG)).unwrap();
        let mut socket = tungstenite::client(format!("ws://localhost{path}"), stream).unwrap().0;
        if path == "/" {
            socket.send(wshla_fedpro::Frame::unnumbered(FrameType::NewSession, 0, &[1]).into()).unwrap();
        }
        assert!(std::iter::repeat_with(|| socket.read().unwrap()).take(100).any(|message| message.is_pong()));
    }
}

#[test]
fn a_federate_that_only_acknowledges_hears_from_the_server_unless_it_is_on_maks_client() {
    let world = World::with(|config| config.ping_interval = PING_INTERVAL);
    let [mut pitch, mut mak] = ["pitch", "mak"].map(|name| Raw::join(world.server.address(), name));
    let (mut pitch_writer, mut mak_writer) = (pitch.writer(), mak.writer());
    std::thread::scope(|scope| {
        let listening = scope.spawn(|| (0..5).all(|_| is_keepalive(&pitch.read().unwrap())));
        mak_writer.send(FrameType::CallbackResponse, &[]);
        // Anything that was sent before the server knew this client comes ahead of the response.
        mak.next = mak_writer.next;
        mak.call(Call::QueryLogicalTime {}).unwrap();
        eventually(|| {
            pitch_writer.send(FrameType::CallbackResponse, &0u32.to_be_bytes());
            mak.send(FrameType::CallbackResponse, &[]);
            listening.is_finished()
        });
        assert!(listening.join().unwrap());
    });
    mak.send_call(&Call::QueryLogicalTime {});
    assert_eq!(mak.read().unwrap().kind, FrameType::CallResponse);
}

#[test]
fn a_federate_whose_call_waits_for_a_gateways_rti_hears_from_the_gateway() {
    let world = World::new();
    let relay = Relay::to(world.server.address());
    let config = Config { upstream: Some(relay.url("tcp")), ping_interval: PING_INTERVAL, ..Config::on_any_port() };
    let gateway = Server::start(config).unwrap();
    let (mut raw, stalled) = (Raw::join(gateway.address(), "raw"), relay.state.flow.write());
    raw.send_call(&Call::ResignFederationExecution { action: ResignAction::NoAction });
    assert!((0..5).all(|_| is_keepalive(&raw.read().unwrap())));
    drop(stalled);
    let response = std::iter::from_fn(|| raw.read()).find(|frame| !is_keepalive(frame)).unwrap();
    assert_eq!(response.reply(Service::ResignFederationExecution), Ok(().into()));
}

#[test]
fn calls_that_were_unread_when_their_sender_exited_are_still_made() {
    let world = World::with(|config| (config.ping_interval, config.limits.slow_bytes) = (PING_INTERVAL, 1 << 10));
    let (slow, mut sender) = (world.join("slow").subscribed(), Raw::join(world.server.address(), "sender"));
    sender.call(Call::PublishInteractionClass { class: slow.chat }).unwrap();
    // The second call is as large as all that the server reads from a blocked sender.
    for size in [2 << 10, 8 << 20] {
        sender.send_call(&chat(&slow, ascii(&"x".repeat(size))));
    }
    eventually(|| world.json().get("/v1/federations/road/status").1["federates"][1]["interactionsSent"] == 2);
    sender.send_call(&chat(&slow, ascii("last")));
    // Closing with a response unread resets the connection, so the server's next write fails.
    drop(sender);
    eventually(|| world.json().get("/v1/federations/road/status").1["federates"][1]["closedLink"].is_object());
    assert_eq!([slow.hear(), slow.hear(), slow.hear()][2], "last");
}
