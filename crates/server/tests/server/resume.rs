//! Links that break, and sessions that resume.

use std::sync::atomic::Ordering;
use std::time::Duration;

use wshla_client::*;
use wshla_fedpro::{NO_NUMBER, ResumeStatus};

use crate::harness::*;

/// Both links are cut after a random number of bytes, up to `most_bytes`, again and again. Gives the number of cuts.
fn stream_through_cuts(relay: impl Fn(&World) -> (Relay, &'static str), count: u32, most_bytes: usize) -> usize {
    let world = World::new();
    let (relay, scheme) = relay(&world);
    let join = |name| Federate::join(connect_with(&relay.url(scheme), &world.options()).unwrap(), name);
    let (sender, receiver) = (join("sender"), join("receiver").subscribed());
    let car = sender.register_object_instance(sender.car, None).unwrap();
    receiver.until("discoverObjectInstance");
    relay.state.most_bytes.store(most_bytes, Ordering::Relaxed);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let send =
                |number: u32| sender.update_attribute_values(car, [(sender.cargo, number.to_be_bytes())], "", None);
            (0..count).for_each(|number| _ = send(number).unwrap());
            sender.say("done");
            sender.flush().unwrap();
        });
        for number in 0..count {
            let Callback::ReflectAttributeValues { values, .. } = receiver.next() else {
                panic!("{number} is missing")
            };
            assert_eq!(values.get(receiver.cargo), Some(&number.to_be_bytes()[..]));
        }
        assert_eq!(receiver.next().kind(), CallbackKind::ReceiveInteraction);
    });
    relay.state.most_bytes.store(0, Ordering::Relaxed);
    relay.state.cuts.load(Ordering::Relaxed)
}

#[test]
fn a_million_messages_come_once_and_in_order_through_a_thousand_cuts() {
    let cuts = stream_through_cuts(|world| (Relay::to(world.server.address()), "ws"), 1_000_000, 300_000);
    assert!(cuts >= 1000, "{cuts}");
}

#[test]
fn every_other_transport_resumes_too() {
    for scheme in ["tcp", "tls", "wss"] {
        assert!(stream_through_cuts(|world| (Relay::to(world.server.address()), scheme), 10_000, 100_000) >= 5);
    }
    let refusing = |world: &World| {
        let relay = Relay::to(world.server.address());
        relay.state.refuses_upgrades.store(true, Ordering::Relaxed);
        (relay, "ws")
    };
    assert!(stream_through_cuts(refusing, 50_000, 1_500_000) >= 3);
}

#[test]
fn a_federate_keeps_its_handle_and_objects_through_an_outage() {
    let world = World::new();
    let relay = Relay::to(world.server.address());
    let away = Federate::join(connect(&relay.url("ws")).unwrap(), "away").subscribed();
    let (home, car) = (world.join("home").subscribed(), away.register_object_instance(away.car, None).unwrap());
    let handle = home.get_federate_handle("away").unwrap();
    // The first of its kind waits for its response.
    away.say("before");
    assert_eq!(home.hear(), "before");
    relay.state.is_down.store(true, Ordering::Relaxed);
    relay.cut();
    away.say("from away");
    home.say("from home");
    home.flush().unwrap();
    eventually(|| relay.state.refusals.load(Ordering::Relaxed) >= 3);
    relay.state.is_down.store(false, Ordering::Relaxed);
    assert_eq!([away.hear(), home.hear()], ["from home", "from away"]);
    assert_eq!(away.get_federate_handle("away").unwrap(), handle);
    assert!(away.is_attribute_owned_by_federate(car, away.cargo).unwrap());
}

#[test]
fn a_federate_that_comes_back_too_late_or_never_is_told_so() {
    let world = World::with(|config| config.resume_window = Duration::ZERO);
    let relay = Relay::to(world.server.address());
    let join = |name, resume_window| {
        Federate::join(connect_with(&relay.url("tcp"), &Options { resume_window, ..Options::default() }).unwrap(), name)
    };
    let (late, never) = (join("late", LONG), join("never", Duration::from_millis(10)));
    relay.state.is_down.store(true, Ordering::Relaxed);
    relay.cut();
    assert!(matches!(never.next(), Callback::ConnectionLost { reason } if reason.contains(&relay.address.to_string())));
    eventually(|| world.members().is_empty());
    relay.state.is_down.store(false, Ordering::Relaxed);
    assert!(matches!(late.next(), Callback::ConnectionLost { reason } if reason.contains("no longer has the session")));
}

#[test]
fn one_refused_websocket_does_not_keep_a_federate_on_plain_requests() {
    let world = World::new();
    let relay = Relay::to(world.server.address());
    let rti = connect(&relay.url("ws")).unwrap();
    for is_refused in [true, false] {
        let before = relay.state.upgrades.load(Ordering::Relaxed);
        relay.state.refuses_upgrades.store(is_refused, Ordering::Relaxed);
        // A tunnel outlives a mere cut, since it repeats a request once.
        relay.state.awaits_upgrade.store(true, Ordering::Relaxed);
        relay.cut();
        rti.list_federation_executions().unwrap();
        assert!(relay.state.upgrades.load(Ordering::Relaxed) > before);
    }
}

#[tokio::test]
async fn an_async_federate_resumes() {
    let world = World::new();
    let relay = Relay::to(world.server.address());
    let rti = connect_async(&relay.url("ws")).await.unwrap();
    for _ in 0..20 {
        relay.cut();
        rti.list_federation_executions().await.unwrap();
        assert_eq!(rti.next_callback(LONG).await.unwrap().unwrap().kind(), CallbackKind::ReportFederationExecutions);
    }
    assert_eq!(rti.next_callback(Duration::ZERO).await, Ok(None));
}

#[test]
fn a_resume_is_refused_if_the_client_has_dropped_frames_that_the_server_lacks() {
    let world = World::with(|config| config.resume_window = 2 * LONG);
    let (accepted, refused) = (ResumeStatus::Accepted as u32, ResumeStatus::TooFewBuffered as u32);
    // How far the client's oldest frame is ahead of the last that the server has read.
    for (ahead, is_pitch, status) in
        [(0, true, accepted), (1, true, refused), (1000, true, refused), (1, false, accepted), (2, false, refused)]
    {
        let name = format!("{ahead} {is_pitch}");
        let mut raw = Raw::join(world.server.address(), &name);
        let in_header = if is_pitch { raw.last_received } else { NO_NUMBER };
        assert_eq!(
            raw.resume_keeping(world.server.address(), raw.next - 1 + ahead, in_header).word(0),
            status,
            "{name}"
        );
        assert_eq!(world.members().contains(&name), status == accepted, "{name}");
    }
}

#[test]
fn a_resume_request_that_a_later_one_has_overtaken_leaves_the_session_alone() {
    let world = World::new();
    let mut raw = Raw::join(world.server.address(), "raw");
    let mut overtaken = raw.writer();
    (0..2).for_each(|_| _ = raw.call(Call::QueryLogicalTime {}).unwrap());
    assert_eq!(overtaken.resume(world.server.address()).word(0), ResumeStatus::TooFewBuffered as u32);
    raw.call(Call::QueryLogicalTime {}).unwrap();
}
